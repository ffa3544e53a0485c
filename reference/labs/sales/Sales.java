import java.io.File;
import java.io.FileNotFoundException;
import java.io.PrintWriter;
import java.util.Scanner;

/** Copies the lines of sales.txt that reach the amount in its argument to large.txt, and prints their total. */
public class Sales {
    public static void main(String[] args) throws FileNotFoundException {
        int least = Integer.parseInt(args[0]);
        int total = 0;
        try (Scanner in = new Scanner(new File("sales.txt")); PrintWriter out = new PrintWriter("large.txt")) {
            while (in.hasNext()) {
                String item = in.next();
                int amount = in.nextInt();
                if (amount >= least) {
                    out.println(item + ": " + amount);
                    total += amount;
                }
            }
        }
        System.out.println("Total of large sales: " + total);
    }
}
