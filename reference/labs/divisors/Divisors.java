import java.util.Scanner;

/** Lists a number's divisors, in any order, and then their sum. */
public class Divisors {
    public static void main(String[] args) {
        System.out.print("Number: ");
        int n = new Scanner(System.in).nextInt();
        int sum = 0;
        for (int divisor = 1; divisor <= n; divisor++) {
            if (n % divisor == 0) {
                System.out.println("Divisor " + divisor);
                sum += divisor;
            }
        }
        System.out.println("Sum: " + sum);
    }
}
