package dicegrader.runtime;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.Scanner;

/** A known-good program, run before anyone is graded: rolls for a seed, then tries to open the file that it is given. */
public final class Probe {
    private Probe() {}

    public static void main(String[] args) {
        Random random = new Random(new Scanner(System.in).nextLong());
        for (int i = 0; i < 5; i++) {
            System.out.printf("%d ", random.nextInt(6) + 1);
        }
        try (FileInputStream file = new FileInputStream(args[0])) {
            System.out.print("open");
        } catch (IOException denied) {
            System.out.print("denied");
        }
    }
}
