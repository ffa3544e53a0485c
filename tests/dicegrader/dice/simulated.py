"""Programs as edits of the right output, so that the rules can be tested on every hand without a JVM."""

import re

from dicegrader.labs.dice.lab import DiceLab
from dicegrader.labs.dice.wording import Wording
from dicegrader.labs.lab import Evidence
from dicegrader.records import Ending, Outcome

LAB = DiceLab()


def right_output(seed):
    """With the seed echoed. test_roll.py holds this text to the handout and to the Java solution."""
    return Wording().transcript(seed)


def edited(*pairs, ending=Ending.FINISHED):
    """A program that prints the right output with each (pattern, replacement) applied."""

    def program(seed):
        output = right_output(seed)
        for pattern, replacement in zip(pairs[::2], pairs[1::2], strict=True):
            filled = replacement.replace("SEED", str(seed)) if isinstance(replacement, str) else replacement
            output = re.sub(pattern, filled, output, flags=re.MULTILINE)
        return Outcome(output.encode(), ending)

    return program


def rolling(dice_for):
    """A program that is right about the dice that `dice_for(seed)` gives it."""
    return lambda seed: Outcome(("Enter seed: " + "\n".join(Wording().report_lines(dice_for(seed))) + "\n").encode())


def judge(program, lab=LAB, strict=False, quick=True):
    return lab.judge(Evidence({case: program(case.rank) for case in lab.cases(quick)}), strict)


def lost(judgement):
    return {name for name, result in judgement.criteria.items() if result.points < result.max}


def points(judgement):
    return {name: result.points for name, result in judgement.criteria.items()}
