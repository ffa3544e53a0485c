import java.io.File;
import java.io.PrintWriter;
import java.util.Scanner;

public class Fare {
    public static void main(String[] args) throws Exception {
        double rate = new Scanner(new File("rate.txt")).nextDouble();
        double toll = new Scanner(new File("toll.txt")).nextDouble();
        System.out.print("Miles: ");
        int miles = new Scanner(System.in).nextInt();
        double fare = miles * rate + toll + (args[0].equals("night") ? 3 : 0);
        System.out.println("Zone: " + (miles <= 20 ? "town" : "country"));
        System.out.println("Fare: " + Money.shown(fare));
        try (PrintWriter receipt = new PrintWriter("receipt.txt")) {
            receipt.println("Paid: " + Money.shown(fare + tip(fare)));
        }
    }

    public static double tip(double fare) {
        return fare * 0.15;
    }
}
