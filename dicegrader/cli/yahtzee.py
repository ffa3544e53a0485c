"""The `best-score` command."""

from __future__ import annotations

from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command("best-score")(best_score)


def best_score(
    hands: Annotated[
        list[str],
        typer.Argument(metavar="HAND...", help='Seven hands such as 12345, or one pasted list: { "66666", ... }'),
    ],
    explain: Annotated[bool, typer.Option("--explain", help="Also show the card that reaches the total.")] = False,
) -> None:
    """Print the highest Yahtzee total for seven hands."""
    from dicegrader.parts.yahtzee.reading import read_arguments
    from dicegrader.parts.yahtzee.solver import best_card, card_lines

    card = best_card(read_arguments(hands))
    print(sum(entry.points for entry in card))
    if explain:
        print("\n".join(card_lines(card)))
