import java.util.Scanner;

public class Bill {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Bill: ");
        double total = keyboard.nextInt();
        System.out.print("People: ");
        int guests = keyboard.nextInt();
        if (guests < 6) {
            System.out.println("Small party");
            total = total * (1 + 0.15);
        } else {
            System.out.println("Large party");
            total = total * (1 + 0.2);
        }
        System.out.printf("Each pays %.2f%n", total / guests);
    }
}
