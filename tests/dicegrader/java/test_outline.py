import pytest

from dicegrader.java.outline import outline


@pytest.mark.parametrize(
    "source",
    [
        'package cs.lab; class Dice { String s = """\n class Fake { " \n"""; public static void main(String[] a) {} }',
        "package cs.lab; import module java.base; /* class Fake {} */ class Dice { void main() {} }",
        "package cs.lab; public class Dice { public static void main(String[] a) { int x = 1 if (x) {",
    ],
    ids=["text block", "module import", "does not compile"],
)
def test_only_code_declares_anything(source):
    assert outline(source)[:3] == ("cs.lab", {"Dice"}, True)
