import java.util.Scanner;

public class Bill {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Bill: ");
        int amount = in.nextInt();
        System.out.print("People: ");
        int n = in.nextInt()
        boolean large = n >= 6;
        System.out.println((large ? "Large" : "Small") + " party");
        System.out.printf("Each pays %.2f%n", amount * (large ? 1.2 : 1.15) / n);
    }
}
