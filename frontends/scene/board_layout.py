"""The part of a scene that no move changes."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Self

from lamplighter.engine import Cell, Puzzle
from lamplighter.engine.interface.drawing import Borders, courtyards
from lamplighter.frontends.scene.places import places_of

NO_COUNT = -1


class BoardLayout:
    """A puzzle's courtyards and counts, as they are drawn.

    `former` is the layout before an edit, whose shades are kept where they can be.
    """

    def __init__(self, puzzle: Puzzle, former: Self | None = None) -> None:
        self.puzzle = puzzle
        self.shape = puzzle.rows, puzzle.columns
        self.shades: courtyards.Shades
        if former and former.shape == self.shape and former.puzzle.regions and puzzle.regions:
            self.shades = courtyards.shades_after_edit(puzzle, former.puzzle, former.shades)
        else:
            self.shades = courtyards.shades_of(puzzle)

    @cached_property
    def borders(self) -> Borders:
        return Borders(self.puzzle)

    @cached_property
    def courtyard_layers(self) -> tuple[Sequence[Any], ...]:
        """Five layers: each cell's shade, borders, outline, letter and total."""
        puzzle = self.puzzle
        if not puzzle.regions:
            return tuple(self.layer({}, blank) for blank in (None, 0, 0, "", ""))
        return (
            list(map(self.shades.get, chain.from_iterable(puzzle.regions))),
            self.borders.of_each_cell(),
            self.borders.outline_of_each_cell(),
            self.layer(courtyards.letters_of(puzzle, self.borders), ""),
            self.layer(courtyards.totals_of(puzzle), ""),
        )

    @cached_property
    def count_at(self) -> dict[Cell, int]:
        """For each place that shows a count, the index of that in `Puzzle.counts`."""
        counts = enumerate(self.puzzle.counts)
        return {place: index for index, count in counts for place in places_of(self.puzzle, count)}

    @cached_property
    def zeros(self) -> list[int]:
        """The indexes in `Puzzle.counts` of those that want no bulb."""
        return [index for index, count in enumerate(self.puzzle.counts) if not count.target]

    @cached_property
    def count_layer(self) -> list[int]:
        return self.layer(self.count_at, NO_COUNT)

    def layer(self, values: Mapping[Cell, Any], blank: object) -> list[Any]:
        """An entry for each cell in reading order. Places that are not cells are left out."""
        rows, columns = self.shape
        layer = [blank] * (rows * columns)
        for (row, column), value in values.items():
            if 0 <= row < rows and 0 <= column < columns:
                layer[row * columns + column] = value
        return layer
