import java.util.Scanner;

/** Reads a list of prices, and then commands until "done". */
public class Till {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("How many articles? ");
        int[] prices = new int[in.nextInt()];
        System.out.print("Their prices: ");
        for (int i = 0; i < prices.length; i++) {
            prices[i] = in.nextInt();
        }
        int due = 0;
        while (true) {
            System.out.print("Command: ");
            String command = in.next();
            if (command.equals("done")) {
                break;
            } else if (command.equals("sell")) {
                due += prices[in.nextInt() - 1];
            } else if (in.next().startsWith("A")) {
                due = Math.max(0, due - 5);
            }
            System.out.println("Due: " + due);
        }
    }
}
