import java.util.Scanner;

public class Bill {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.print("Bill: ");
        int bill = scan.nextInt();
        System.out.print("People: ");
        int people = scan.nextInt();
        double tip = bill * 0.15;
        String size = "Small party";
        if (people > 6) {
            tip = bill * 0.2;
            size = "Large party";
        }
        System.out.println(size);
        System.out.printf("Each pays %.2f%n", (bill + tip) / people);
    }
}
