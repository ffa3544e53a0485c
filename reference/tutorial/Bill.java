import java.util.Scanner;

/** Adds a tip to a bill and splits it. A party of six or more pays 20%, and any other 15%. */
public class Bill {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Bill: ");
        int bill = in.nextInt();
        System.out.print("People: ");
        int people = in.nextInt();

        double rate = people >= 6 ? 0.20 : 0.15;
        System.out.println(people >= 6 ? "Large party" : "Small party");
        System.out.printf("Each pays %.2f%n", bill * (1 + rate) / people);
    }
}
