import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        int mark = new Scanner(System.in).nextInt();
        System.out.println(mark >= 5 ? "Pass" : "Fail");
    }
}
