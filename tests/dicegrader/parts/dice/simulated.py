"""Programs as edits of the right output, so that the rules can be tested on every hand without a JVM."""

import re
from itertools import accumulate

from dicegrader.judging import scorer
from dicegrader.judging.suite import Evidence
from dicegrader.model.runs import Ending, Outcome
from dicegrader.parts.dice.suite import DiceSuite
from dicegrader.parts.dice.wording import DiceWording

LAB = DiceSuite()
READ = "\x05"


def right_output(seed):
    """With the seed echoed. test_roll.py holds this text to the handout and to the Java solution."""
    return DiceWording().transcript(seed)


def outcome(output, ending=Ending.FINISHED):
    """The program asks for input at each READ, and after the handout's prompt."""
    pieces = re.sub(f"(?<=Enter seed: )(?!{READ})", READ, output).encode().split(READ.encode())
    return Outcome(b"".join(pieces), ending, reads=tuple(accumulate(map(len, pieces[:-1]))) or (0,))


def edited(*pairs, ending=Ending.FINISHED):
    """A program that prints the right output with each (pattern, replacement) applied."""

    def program(seed):
        output = right_output(seed)
        for pattern, replacement in zip(pairs[::2], pairs[1::2], strict=True):
            filled = replacement.replace("SEED", str(seed)) if isinstance(replacement, str) else replacement
            output = re.sub(pattern, filled, output, flags=re.MULTILINE)
        return outcome(output, ending)

    return program


def buffered(program):
    """The same program, showing nothing until it ends."""
    return lambda seed: program(seed)._replace(reads=(0,))


def rolling(dice_for):
    """A program that is right about the dice that `dice_for(seed)` gives it."""
    return lambda seed: outcome("Enter seed: " + "\n".join(DiceWording().report_lines(dice_for(seed))) + "\n")


def judge(program, lab=LAB, strict=False, quick=True):
    return scorer.judge(lab, Evidence({case: program(int(case.input)) for case in lab.cases(quick)}), strict)


def lost(judgement):
    return {name for name, result in judgement.criteria.items() if result.points < result.max}


def points(judgement):
    return {name: result.points for name, result in judgement.criteria.items()}
