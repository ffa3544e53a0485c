from dicegrader.jvm.whereabouts import is_in_loop_of, passes_through, place_of
from dicegrader.model.submissions import SourceFile

SOURCE = """class Lab { public static void main(String[] args) {
    int n = new java.util.Scanner(System.in).nextInt();
    while (n > 0) {
        n += 2;
        n -= 2;
    }
} }
"""
SOURCES = {"Lab": SourceFile("Lab.java", SOURCE)}
STARTING, LOOPING = [2] * 12, [4, 5] * 4


def place(lines, late_share):
    samples = b"".join(b"\0at Lab/main/%d\n" % line for line in lines)
    return place_of(samples, SOURCES, late_share)


def test_a_brief_run_is_placed_by_its_end():
    assert place(STARTING + LOOPING, 0.2) == "    at Lab.main(Lab.java:3)"
    assert place(STARTING + LOOPING, 0.5) == "    at Lab.main(Lab.java:2)"


def test_a_program_that_is_still_starting_is_in_the_method_but_not_in_the_loop():
    stuck, starting = place(LOOPING, 0.5), place(STARTING, 0.2)
    assert passes_through(starting, stuck)
    assert not is_in_loop_of(starting, stuck, SOURCES)
    assert is_in_loop_of(place(STARTING + LOOPING, 0.2), stuck, SOURCES)


def test_a_heap_that_fills_in_a_call_from_the_loop_counts_as_that_loop():
    thrown = "java.lang.OutOfMemoryError: Java heap space\n    at Lab.<init>(Lab.java:1)\n    at Lab.main(Lab.java:5)"
    assert is_in_loop_of(place(LOOPING, 0.2), thrown, SOURCES)


def test_no_place_is_in_the_loop_of_an_unknown_one():
    assert not is_in_loop_of(place(LOOPING, 0.5), place([], 0.5), SOURCES)
