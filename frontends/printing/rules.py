"""The rules in brief, in the words of each variant."""

from collections.abc import Iterator, Sequence

from lamplighter.engine import Puzzle, words
from lamplighter.engine.interface.basics import CountKind
from lamplighter.engine.interface.drawing import Borders, courtyards


def rules_in_brief(puzzles: Sequence[Puzzle]) -> str:
    return " ".join(rules_of(puzzles))


def rules_of(puzzles: Sequence[Puzzle]) -> list[str]:
    """The rules that these puzzles call for, each once, in the words of the first."""
    bulb, cell = words.bulb_word(puzzles[0]), words.cell_word(puzzles[0])
    ranked = sorted({rule for puzzle in puzzles for rule in _counting_rules(puzzle)})
    rules = (
        "Place {bulb}s so that every open {cell} is lit.",
        "A {bulb} lights its row and column as far as a black wall, and no {bulb} may light "
        "another.",
        *(sentence for _, sentence in ranked),
    )
    return [rule.format(bulb=bulb, cell=cell) for rule in rules]


def _counting_rules(puzzle: Puzzle) -> Iterator[tuple[int, str]]:
    """The sentences on a puzzle's counts, each with its place in the paragraph."""
    kinds = {count.kind for count in puzzle.counts}
    if CountKind.WALL in kinds:
        yield 1, "A number on a wall counts the {bulb}s that share a side with it."
    if kinds & {CountKind.ROW, CountKind.COLUMN}:
        yield 2, "A number outside the board counts the {bulb}s in that whole row or column."
    if all(region is None for line in puzzle.regions or () for region in line):
        return
    yield 3, "Each outlined courtyard holds exactly one {bulb}; its border does not stop light."
    if courtyards.totals_of(puzzle):
        yield 4, "A number in a courtyard’s corner asks for that many instead, and ? for any."
    if courtyards.letters_of(puzzle, Borders(puzzle)):
        yield 5, "Pieces with the same letter are one courtyard."
    if courtyards.cells_outside(puzzle):
        yield 6, "Dotted {cell}s are in no courtyard."
