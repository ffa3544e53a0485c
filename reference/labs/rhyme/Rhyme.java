/** Two verses are given. The third is the student's own, with the same refrain. */
public class Rhyme {
    public static void main(String[] args) {
        verse("The kettle sings at dawn,", "the toaster hums along,");
        verse("The porridge starts to yawn,", "the coffee comes on strong,");
        verse("(Your own first line,", "and your own second)");
    }

    static void verse(String first, String second) {
        System.out.println(first);
        System.out.println(second);
        System.out.println("and breakfast carries on.");
    }
}
