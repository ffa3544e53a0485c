import java.util.Scanner;

public class Square {
    public static void main(String[] args) {
        System.out.print("Side: ");
        int length = new Scanner(System.in).nextInt();
        System.out.println("Area: " + length * length);
    }
}
