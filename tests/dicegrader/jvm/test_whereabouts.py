from dicegrader.jvm.whereabouts import is_at, passes_through, place_of
from dicegrader.model.submissions import SourceFile

SOURCE = """class Lab { public static void main(String[] args) {
    int n = new java.util.Scanner(System.in).nextInt();
    while (n > 0) {
        n += 2;
        n -= 2;
    }
} }
"""
STARTING, LOOPING = [2] * 12, [4, 5] * 4


def place(lines, late_share):
    samples = b"".join(b"\0at Lab/main/%d\n" % line for line in lines)
    return place_of(samples, {"Lab": SourceFile("Lab.java", SOURCE)}, late_share)


def test_a_brief_run_is_placed_by_its_end():
    assert place(STARTING + LOOPING, 0.2) == "    at Lab.main(Lab.java:3)"
    assert place(STARTING + LOOPING, 0.5) == "    at Lab.main(Lab.java:2)"


def test_a_program_that_is_still_starting_is_in_the_method_but_not_at_the_loop():
    stuck, starting = place(LOOPING, 0.5), place(STARTING, 0.2)
    assert passes_through(starting, stuck)
    assert not is_at(starting, stuck)
    assert is_at(place(STARTING + LOOPING, 0.2), stuck)


def test_no_place_is_at_an_unknown_one():
    assert not is_at(place(LOOPING, 0.5), place([], 0.5))
