import java.util.Scanner;

public class Bill {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.println("How much was the meal?");
        int meal = input.nextInt();
        System.out.println("How many of you are there?");
        int count = input.nextInt();
        int percent = count > 5 ? 20 : 15;
        if (percent == 20) {
            System.out.println("That is a large party.");
        } else {
            System.out.println("Just a few friends.");
        }
        System.out.println("Per head: $" + meal * (100 + percent) / 100.0 / count);
    }
}
