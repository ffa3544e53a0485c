import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.handout.hints.formats import FORMATS, HintRow
from dicegrader.handout.hints.reading import read_table
from dicegrader.model.errors import InputError
from dicegrader.parts.dice.hands import HINT_ROWS

FIVE, BOTH = "5 of a kind", "Short straight and 2 of a kind"
TWO_ROWS = [(407, FIVE), (651, FIVE), (2907, FIVE), (1, BOTH), (15, BOTH)]
PLAIN = f"{FIVE}: 407, 651, 2907\n{BOTH}: 1, 15\n"


def listed(text):
    return [(seed, row) for seed, row, _ in read_table(text.encode()).seeds]


@pytest.mark.parametrize(
    "text",
    [
        f"Seed Hints for Lab 3\nCS 161, Spring 2009\n\n{PLAIN}\nPage 1 of 2\nUpdated: 2009-04-01",
        f"Lab #3\nSection: 2\nApril 1, 2009\n{FIVE}{'.' * 9000}407, 651, 2907\nShort straight (with a pair): 1, 15",
        f"Nothing here is secret\nFrom five of a kind to nothing\n{PLAIN}",
        "FIVE OF A KIND: 407; 651; 2907 (rare)\rshort straight & two of a kind: 1; 15",
        "Yahtzee \u2013 407 651 and 2907\u2026\nSmall straight with a pair = 1 or 15.",
        "Five-of-a-kind\t407\t651\t2907\nPair + short straight\t1\t15",
        f"{FIVE} (6 rolls): 407 [6 6 6 6 6], 651 (not a full house), 2907\u00b9\n{BOTH}: 1, 15 # see 2",
        f"{FIVE}: 407,\n    651,\n\n2907\n{BOTH}:\n1\n15",
        f"{FIVE}: 407, 651, 2907\nShort straight and\n2 of a kind: 1, 15",
        "5 of\na kind: 407, 651, 2907 Short straight and 2\nof a kind: 1, 15",
        f"{FIVE}: 407, 651, 2907 (rare) {BOTH}: 1, 15",
        f"1. **{FIVE}:** 407, 651, 2907\n2. _{BOTH}_: 1, 15",
        f"## {FIVE}\n- 407\n- 651\n- 2907\n## {BOTH}\n* 1\n* 15",
        f"{FIVE}: [407, 651, 2907]\n{BOTH}: (1, 15)",
        f"{FIVE}: 407, 651, 2,907\n{BOTH}: 1,15",
        f"{FIVE}: 407/651/2907L 1/1296\n{BOTH} 9,26 %: 1, 15",
        f"{FIVE}:\u00a0407,\u200b \uff16\uff15\uff11, 2907\n{BOTH}: 1, 15",
        f"{FIVE},407.0,651.0,2907.0\n{BOTH},1,15,\n,,,",
        f',Hand,Rolls,Seeds,Note\n0,{FIVE},6,"407, 651, 2907",\n1,{BOTH},720,"1,\n15",',
        f"Hand;Seed 1;Seed 2;Seed 3;Chance\n{FIVE};407;651;2907;0,0008\n{BOTH};1;15;;0,0926",
        f"hand,seeds,odds\n{FIVE},407,651,2907,6 in 7776\n{BOTH},1,15,720 in 7776",
        f"seed,hand\n407,{FIVE}\n651,{FIVE}\n2907,{FIVE}\n1,{BOTH}\n15,{BOTH}",
        f"407: {FIVE}\n651: {FIVE}\n2907: {FIVE}\n1: {BOTH}\n15: {BOTH}",
        f"{FIVE}\t{BOTH}\n407\t1\n651\t15\n2907\t",
        f'{{"title": "Hints", "{FIVE}": [407, 651], "{FIVE}": "2907", "{BOTH}": [1, 15]}}',
        f'{{"rows": [{{"seeds": [407, 651, 2907], "label": "{FIVE}"}}, {{"seeds": [1, 15], "label": "{BOTH}"}}]}}',
        f'```json\n// For week 2\n{{"{FIVE}": [407, 651, 2907,], "{BOTH}": [1, 15],}}\n```',
        f"```\n\x1b[1;31m{FIVE}\x1b[0m: 407, 651, 2907\n{BOTH}: 1, 15\n```",
        f"<style>p{{margin:0}}</style><p><b>{FIVE}</b>: 407,&nbsp;651<sup>2</sup>, 2907<br>{BOTH}: 1, 15",
        f"<table>\n<tr>\n<td><p>{FIVE}</p>\n<td>407<br>651<td>2907<tr><td>{BOTH}<td>1, 15</table>",
    ],
)
def test_a_table_as_people_write_it(text):
    assert sorted(listed(text)) == sorted(TWO_ROWS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_as_windows_saves_it(encoding):
    data = ("S\u00e9ances\n" + PLAIN).replace("\n", "\r\n").encode(encoding)
    assert [(seed, row) for seed, row, _ in read_table(data).seeds] == TWO_ROWS


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("2 of a kind: 105,112,124", [(105, "2 of a kind"), (112, "2 of a kind"), (124, "2 of a kind")]),
        ("Nothing: 104,137, 142", [(104, "Nothing"), (137, "Nothing"), (142, "Nothing")]),
        ("Nothing: -5, 0", [(-5, "Nothing"), (0, "Nothing")]),
        ("Long straight: 2\nPair: 5", [(2, "Long straight"), (5, "2 of a kind")]),
        ("Full house: 32\nPair: 5", [(32, "Full house"), (5, "2 of a kind")]),
        ("Short straight:\n2 of a kind: 5", [(5, "2 of a kind")]),
        ("Short straight, no pair: 37", [(37, "Short straight")]),
        ("Two pair: 3\n2 pairs: 4", [(3, "Two pair"), (4, "Two pair")]),
    ],
)
def test_a_seed_is_not_taken_for_part_of_its_neighbour(text, seeds):
    assert listed(text) == seeds


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "no hint table"),
        ("Seed Hints\nFull house:\nNothing:", "no hint table"),
        ("Dear class,\nnothing is due in week 3.", "no hint table"),
        ("Yatzee: 407\n" + PLAIN, "Line 1: 'Yatzee: 407' is none of the rows"),
        (PLAIN + "Straight 2 68 (rare)", "Line 3: .* is none of the rows"),
        (PLAIN + "Short straight and 3 of a kind: 1", "Line 3: cannot tell which row"),
        ("Long straight: 2 Pair: 5", "could be a row, or a seed and a row"),
        (PLAIN + "Straight\n2", "Line 4: cannot tell which row"),
        (PLAIN + "4 (45) of a kind: 55", "Line 3: .* is none of the rows"),
        ("407, 651\n" + PLAIN, "Line 1: cannot tell which row"),
        ("Nothing: 1O4\nPair: 43-44\nFull house: 3.2", "(?s)Line 1: '1O4'.*Line 2: '43-44'.*Line 3: '3.2'"),
        ("Nothing: 9223372036854775808", "Java long"),
        ("Nothing: 266, 104,137, 142", "104,137 could be one seed or several"),
        ('[{"hand": "Nothing", "seeds": [104', "not valid JSON"),
        ("PK\x03\x04", "Save the table as text"),
    ],
)
def test_what_cannot_be_read_is_an_error(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_table(text.encode())


def test_numbers_in_titles_and_remarks_are_reported():
    table = read_table(b"Lab 3\nNothing: 104 (and maybe 32)\n")
    assert table.unchecked == [(1, "Lab 3"), (2, "(and maybe 32)")]


def written(table_format, seeds_by_row):
    return FORMATS[table_format]([HintRow(name, seeds, 6, 7776) for name, seeds in seeds_by_row.items()])


@given(
    st.sampled_from(list(FORMATS)),
    st.dictionaries(st.sampled_from(HINT_ROWS), st.lists(st.integers(1, 2**63 - 1), min_size=1), min_size=1),
)
def test_whatever_we_write_is_read_back(table_format, table):
    assert listed(written(table_format, table)) == [(seed, row) for row, seeds in table.items() for seed in seeds]


PIECES = [
    *HINT_ROWS,
    *"\n\n\n\t ,,;:|()[]{}\"'-./%#*_5",
    "hand",
    "seeds",
    "odds",
    " and ",
    "pair",
    "<tr>",
    "<td>",
    "<![",
]
scraps = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@settings(max_examples=300)
@given(st.binary() | scraps.map(str.encode))
def test_any_input_gives_seeds_or_our_own_error(data):
    try:
        table = read_table(data)
    except InputError as error:
        assert str(error)
    else:
        assert table.seeds


@settings(max_examples=300)
@given(st.sampled_from(list(FORMATS)), st.data())
def test_a_number_added_anywhere_is_never_passed_over(table_format, data):
    text = written(table_format, {FIVE: [407, 651], BOTH: [1, 15]})
    # Only what a browser shows is part of an HTML table.
    hidden = [match.span() for match in re.finditer(r"<(title|style)>.*?</\1>|<[^>]*>", text)]
    at = data.draw(st.sampled_from([at for at in range(len(text) + 1) if not any(a < at < b for a, b in hidden)]))
    around = st.sampled_from([" ", ",", ", ", ";", "\n", "\t", "|", "(", ")", '"'])
    try:
        table = read_table((text[:at] + data.draw(around) + "987654" + data.draw(around) + text[at:]).encode())
    except InputError:
        return
    assert "987654" in str(table)
