import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from dicegrader.model.results import ReviewItem, SubmissionResult, Wording
from dicegrader.report.html_diff import side_by_side
from dicegrader.report.review_list import accept_block, review_groups

short_output = st.lists(st.sampled_from(["a", "b", "12", " ", "\t", "\r", "\n", "\n"]), max_size=8).map("".join)


def marked(diff, side):
    return [part for row in diff.rows if row[side] for part in row[side].parts[1::2] if part]


@given(short_output, short_output)
def test_both_sides_are_shown_whole_and_any_difference_is_marked(expected, actual):
    diff = side_by_side(expected, actual)
    for side, text in enumerate((expected, actual)):
        assert "".join(part for row in diff.rows if row[side] for part in row[side].parts) == text
    assert bool(marked(diff, 0) + marked(diff, 1)) == (expected != actual)


def test_an_extra_line_does_not_shift_the_others():
    diff = side_by_side("one\ntwo\n", "Welcome\none\ntwo\n")
    assert (marked(diff, 0), marked(diff, 1)) == ([], ["Welcome\n"])


def test_a_difference_deep_in_long_output_is_what_is_shown():
    lines = "".join(f"line {number}\n" for number in range(500))
    diff = side_by_side(lines + "x " * 900 + "right\n" + lines, lines + "x " * 900 + "wrong\n" + lines * 2)
    assert (marked(diff, 0), marked(diff, 1)) == (["right\n"], ["wrong\n"])
    assert (diff.lines_before, len(diff.rows), diff.lines_after) == (492, 40, (469, 969))


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(["nothing", "two_pair"]), st.text()), min_size=1))
def test_accepted_wordings_merge_into_valid_toml(wordings):
    items = tuple(ReviewItem("unreadable-line", "", "line", wording=Wording(*each)) for each in wordings)
    block = accept_block(review_groups([SubmissionResult(review=items)]))
    accepted = tomli.loads(block)["accept"]
    assert sorted((key, text) for key, texts in accepted.items() for text in texts) == sorted(set(wordings))
    assert block.replace("\n", "").isprintable()
