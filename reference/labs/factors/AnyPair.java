import java.util.regex.Matcher;
import java.util.regex.Pattern;

public class AnyPair {
    /** Null if the output is right. Otherwise the student is told what this returns. */
    public static String check(String input, String output) {
        Matcher lastTwo = Pattern.compile("([0-9]{1,9})[^0-9]+([0-9]{1,9})[^0-9]*$").matcher(output);
        if (!lastTwo.find()) {
            return "It should end with two numbers.";
        }
        long one = Long.parseLong(lastTwo.group(1));
        long other = Long.parseLong(lastTwo.group(2));
        if (one * other != Long.parseLong(input)) {
            return one + " times " + other + " is not " + input + ".";
        }
        return one > 1 && other > 1 ? null : "Both factors must be above 1.";
    }
}
