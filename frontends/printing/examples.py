"""A small puzzle of each variant, for the title page and to go with the rules."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lamplighter.engine import Cell, Game, Puzzle, Variant, explain
from lamplighter.engine.interface.basics import CountKind

# Each takes five easy steps, which use its variant's own rule.
EXAMPLES = {
    Variant.CLASSIC: Puzzle(("..1..", "..#2.", ".....", ".22..", "..#..")),
    Variant.AKAGRAM: Puzzle(
        (".....", ".....", "...3.", "0.#..", "..#.#"),
        row_totals=(1, 1, 2, 0, 2),
        column_totals=(1, 1, 1, 2, 1),
    ),
    Variant.REGIONAL: Puzzle(
        ("....#", ".....", "..##.", "#.#..", "....."),
        regions=(
            (0, 1, 1, 1, None),
            (0, 2, 1, 1, 1),
            (2, 2, None, None, 1),
            (None, 2, None, 1, 1),
            (1, 1, 1, 1, 3),
        ),
    ),
    Variant.MIXED: Puzzle(
        ("#....", "..2..", ".....", ".#...", "##..#"),
        row_totals=(1, 2, 1, 1, 0),
        regions=(
            (None, 0, 2, 2, 2),
            (1, 1, None, 2, 4),
            (1, 1, 3, 3, 4),
            (1, None, 3, 4, 4),
            (None, None, 3, 3, None),
        ),
    ),
}


class Stage(NamedTuple):
    text: str
    game: Game
    courtyard: Sequence[Cell] = ()
    """The one that the text speaks of."""


def solved_example(variant: Variant) -> Game:
    puzzle = EXAMPLES[variant]
    return Game(puzzle, Game(puzzle).solve().solution)


def worked_example(variant: Variant, highlight: str = "highlighted") -> Iterator[Stage]:
    """Each of the engine's steps in words, with the board after it.

    Places are all written as r2c3, and a courtyard is called by the colour of its `highlight`.
    """
    game = Game(EXAMPLES[variant])
    for step in explain(game.puzzle).steps:
        if step.technique != "C1":  # which only crosses cells that are shown as lit
            for row, column, mark in step.marks:
                game.set_mark(row, column, mark)
            text = re.sub(r"row (\d+), column (\d+)", r"r\1c\2", step.text)
            counts = (fact.rule for fact in step.reasoning.facts if fact.rule)
            courtyard = next((c.cells for c in counts if c.kind is CountKind.REGION), ())
            text = re.sub(r"courtyard at \w+", f"{highlight} courtyard", text)
            yield Stage(text, Game(game.puzzle, game.marks), courtyard)
