import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Scanner;
import java.util.TreeMap;

public class Dice {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter seed: ");
        Random random = new Random(in.nextLong());
        List<Integer> dice = new ArrayList<>();
        Map<Integer, Integer> seen = new TreeMap<>();
        for (int face = 1; face <= 6; face++) seen.put(face, 0);
        while (dice.size() < 5) {
            int die = random.nextInt(6) + 1;
            dice.add(die);
            seen.merge(die, 1, Integer::sum);
        }
        list("The rolled dice:", dice);
        list("The frequencies:", new ArrayList<>(seen.values()));
        System.out.println("The dice totaled " + dice.stream().mapToInt(x -> x).sum());
        List<Integer> order = new ArrayList<>(seen.keySet());
        order.sort((x, y) -> seen.get(x).equals(seen.get(y)) ? y - x : seen.get(y) - seen.get(x));
        int top = order.get(0), second = order.get(1);
        switch (seen.get(top) * 10 + seen.get(second)) {
            case 50:
                System.out.println("Five of a kind with " + top + "s");
                break;
            case 41:
                System.out.println("Four of a kind with " + top + "s");
                break;
            case 32:
                System.out.println("Full house with three " + top + "s and two " + second + "s");
                break;
            case 31:
                System.out.println("Three of a kind with " + top + "s");
                break;
            case 22:
                System.out.println("Two pair with " + top + "s and " + second + "s");
                break;
            case 21:
                System.out.println("Two of a kind with " + top + "s");
                break;
            default:
                System.out.println("Nothing");
        }
    }

    static void list(String name, List<Integer> values) {
        System.out.print(name);
        int n = 0;
        for (int v : values) System.out.print("  " + ++n + "-> " + v);
        System.out.println();
    }
}
