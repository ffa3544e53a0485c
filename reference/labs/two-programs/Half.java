import java.util.Scanner;

public class Half {
    public static void main(String[] args) {
        System.out.print("Length: ");
        int length = new Scanner(System.in).nextInt();
        System.out.println("Half: " + length / 2.0);
    }
}
