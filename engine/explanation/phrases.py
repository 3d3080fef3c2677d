"""The parts from which the sentence of a step is put together."""

from collections import Counter
from collections.abc import Sequence, Sized

from lamplighter.engine import words
from lamplighter.engine.explanation.reasoning import (
    MARK_NAMES,
    Fact,
    Placement,
    Reasoning,
    cells_of,
)
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle

# Amounts are spelt out, so that they are not taken for the number on a wall.
_NUMBERS = """
    no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty twenty-one twenty-two twenty-three twenty-four
""".split()  # noqa: SIM905
_MOST_PLACES = 12  # that a list names
_CROSS, _BULB = MARK_NAMES  # looking one up in its enum takes as long as wording it


class Phrases:
    """One puzzle's phrases. With courtyards they say lantern and square, not bulb and cell."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.bulb = words.bulb_word(puzzle)
        self.cell = words.cell_word(puzzle)

    def name(self, fact: Fact) -> str:
        cell, rule = fact.cell, fact.rule
        if cell is None:
            return stretch(fact) if rule is None else words.count_name(self._puzzle, rule)
        return words.short_place(cell) if rule is None else words.wall_name(cell, rule.target)

    def total_along(self, beam: Fact) -> tuple[Count, ...]:
        """The total of the row or column in which a beam lies, if that is shown."""
        assert beam.axis is not None
        wanted = (CountKind.ROW, CountKind.COLUMN)[beam.axis], beam.cells[0][beam.axis]
        return tuple(count for count in self._puzzle.counts if (count.kind, count.place) == wanted)

    def seen_from(self, cell: Cell) -> list[Cell]:
        return self._puzzle.cells_seen_from(*cell)

    def bulbs_at(self, cells: Sized) -> str:
        return by_number(cells, f"a {self.bulb}", f"{self.bulb}s")

    def bulbs(self, number: int) -> str:
        return f"{amount(number)} {self.bulb}{'s' * (number > 1)}"

    def need(self, fact: Fact) -> str:
        """What a count or a cell still needs, such as "two more bulbs"."""
        more, need = " more" if fact.bulbs else "", fact.need
        return f"{amount(need)}{more} {self.bulb}{'s' if need > 1 else ''}"

    def needs(self, fact: Fact) -> str:
        return f"{self.name(fact)} needs {self.need(fact)}"

    def needs_among(self, fact: Fact) -> str:
        if fact.need == 1:
            return f"{self.needs(fact)}, at {any_of(fact.candidates)}"
        return f"{self.needs(fact)} among {all_of(fact.candidates)}"

    def must(self, fact: Fact) -> str:
        """Why a must-set holds a bulb."""
        places = any_of(fact.candidates)
        if fact.rule is not None:
            return f"{self.name(fact)} must have its {self.bulb} at {places}"
        if fact.cell is not None:
            return f"the unlit {self.cell} {self.name(fact)} needs a {self.bulb} at {places}"
        return f"{line(fact)} needs a {self.bulb} in every open stretch, so one at {places}"

    def nothing_for(self, fact: Fact) -> str:
        """The fault of a dark cell or a count that has lost too many candidates."""
        if fact.rule is None:
            return f"nothing to light {self.name(fact)}"
        return f"{self.name(fact)} with {shortage(fact)}"

    def outcome(self, step: Reasoning) -> str:
        parts = []
        if bulbs := cells_of(step.marks, _BULB):
            verb = by_number(bulbs, "goes", "go")
            parts.append(f"{self.bulbs_at(bulbs)} {verb} at {all_of(bulbs)}")
        if crosses := cells_of(step.marks, _CROSS):
            parts.append(f"{all_of(crosses)} {by_number(crosses, 'is', 'are')} ruled out")
        return ", and ".join(parts)


def amount(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def all_of(cells: Sequence[Cell | Placement]) -> str:
    return words.places(cells, _MOST_PLACES)


def any_of(cells: Sequence[Cell | Placement]) -> str:
    return words.places(cells, _MOST_PLACES, "or")


def by_number(cells: Sized, one: str, several: str) -> str:
    return one if len(cells) == 1 else several


def by_pair(cells: Sized, two: str, more: str) -> str:
    return two if len(cells) == 2 else more


def shared_places(step: Reasoning) -> list[Cell]:
    """The candidates at which one bulb would serve several demands of a counting argument."""
    served = Counter(cell for fact in step.demands for cell in fact.candidates)
    return [cell for cell, demands in served.items() if demands > 1]


def shortage(fact: Fact) -> str:
    return "no place" if fact.need == 1 else "too few places"


def line(beam: Fact) -> str:
    assert beam.axis is not None
    return f"{('row', 'column')[beam.axis]} {beam.cells[0][beam.axis] + 1}"


def stretch(beam: Fact) -> str:
    return " to ".join(map(words.short_place, sorted({beam.cells[0], beam.cells[-1]})))
