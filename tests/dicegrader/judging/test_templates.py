from dicegrader.judging.lines import Line, lines_of
from dicegrader.judging.templates import Row, Templates, Use
from dicegrader.model.runs import Outcome


def test_a_line_is_cut_where_input_was_asked_for():
    outcome = Outcome("Caf\u00e9?\n\nx: 7\n".encode(), reads=(8, 11))
    assert lines_of(outcome) == [
        Line(1, 0, "Caf\u00e9?\n", True),
        Line(2, 0, "\n", start=7),
        Line(3, 0, "x: ", True, 1, 8),
        Line(3, 3, "7\n", False, 2, 11),
    ]


def test_what_never_moves_is_wording_and_what_follows_the_input_is_an_echo():
    runs = [([n], [Row("# of #: #", (row, n, row * n)) for row in (1, 2)]) for n in range(2, 9)]
    templates = Templates(runs, min_sightings=5)
    first, second, unseen = templates.of([Row("# of #: #", (0, 0, 0))] * 3)
    assert first.slots == (Use.WORDING, Use.ECHO, Use.ECHO)
    assert second.slots == (Use.WORDING, Use.ECHO, Use.VALUE)
    assert (second.is_usual, unseen.is_usual, unseen.slots) == (True, False, (Use.VALUE,) * 3)
