public class Money {
    public static String shown(double amount) {
        return String.format("%.2f", amount);
    }
}
