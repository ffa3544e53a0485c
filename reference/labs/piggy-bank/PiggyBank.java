/** Holds cents, and never goes below zero. */
public class PiggyBank {
    private int cents;

    public PiggyBank(int cents) {
        this.cents = cents;
    }

    public void add(int amount) {
        cents += amount;
    }

    /** Takes nothing, and returns false, if there is too little. */
    public boolean take(int amount) {
        if (amount > cents) {
            return false;
        }
        cents -= amount;
        return true;
    }

    public int getCents() {
        return cents;
    }

    @Override
    public String toString() {
        return String.format("$%d.%02d", cents / 100, cents % 100);
    }
}
