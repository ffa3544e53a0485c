import java.util.Scanner;

/** Reads a weight and a height, and prints the body mass index and its class. */
public class Bmi {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Weight in kilograms: ");
        double weight = in.nextDouble();
        System.out.print("Height in centimetres: ");
        double height = in.nextInt() / 100.0;

        double index = weight / (height * height);
        System.out.printf("BMI: %.1f%n", index);
        System.out.println("Class: " + classOf(index));
    }

    private static String classOf(double index) {
        if (index < 18.5) {
            return "underweight";
        }
        if (index < 25) {
            return "normal";
        }
        return index < 30 ? "overweight" : "obese";
    }
}
