"""The labs that need no file."""

from __future__ import annotations

from dicegrader.grading.lab import Lab
from dicegrader.parts.dice.suite import DiceSuite
from dicegrader.parts.running.built_in import BuiltInPart
from dicegrader.parts.yahtzee.suite import YahtzeeSuite


def built_in_lab(name: str) -> Lab:
    if name == "dice":
        return Lab(name, name, name, (BuiltInPart(DiceSuite()),), input_name="seed")
    return Lab(name, name, name, (BuiltInPart(YahtzeeSuite()),))
