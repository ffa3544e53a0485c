import math

import pytest

from javarand._core.calls import Call, parse_call, parse_literal


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-42", -42),
        ("+1_000L", 1000),
        ("0xCAFEBABE", -889275714),
        ("0xCAFEBABEL", 3405691582),
        ("0xFFFFFFFFFFFFFFFFL", -1),
        ("-0x10", -16),
        ("1d", 1.0),
        (".5", 0.5),
        ("1.0E-4", 0.0001),
        ("-0.0", -0.0),
        ("0.1f", 0.10000000149011612),
        # Above the midpoint of 1 and the next float by less than a double can tell.
        ("1.00000005960464477539062500001f", 1 + 2**-23),
        ("Long.MIN_VALUE", -(2**63)),
        ("-Double.MAX_VALUE", -1.7976931348623157e308),
        ("Double.NEGATIVE_INFINITY", -math.inf),
        ("Float.NaN", math.nan),
        ("true", True),
    ],
)
def test_literals_mean_what_they_do_in_java(text, value):
    assert repr(parse_literal(text)) == repr(value)


@pytest.mark.parametrize("text", ["", "-", "--1", "1_", "1.5L", "010", "1e999", "1e39f", "-true", "2**3", "٣", "1 2"])
def test_what_is_no_literal(text):
    with pytest.raises(ValueError, match="Java"):
        parse_literal(text)


def test_spaces_a_semicolon_and_missing_brackets_are_allowed():
    assert parse_call(" nextInt ( 1 , 7 ) ; ") == Call("nextInt", (1, 7))
    assert parse_call("nextLong") == Call("nextLong", ())
