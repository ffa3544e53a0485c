/** Prints two factors above 1 whose product is the argument. Any such two will do. */
public class Factors {
    public static void main(String[] args) {
        int n = Integer.parseInt(args[0]);
        int factor = 2;
        while (n % factor != 0) {
            factor++;
        }
        System.out.println(factor + " x " + n / factor);
    }
}
