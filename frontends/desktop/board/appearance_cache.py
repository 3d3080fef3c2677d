"""Remembers how the rows of a board appear, and finds the places that a new scene changes."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, product, repeat, starmap
from operator import is_not, ne

from lamplighter.engine import Cell
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import Appearance, cell_appearance
from lamplighter.frontends.scene.places import TOTAL, places_of

MOST_CHANGES = 600
"""Beyond this many changed places, it is quicker to paint the whole board than to list them."""

_remembered_appearance = lru_cache(maxsize=20_000)(cell_appearance)


class AppearanceCache:
    """The appearances of the latest scene of one puzzle. A row is kept once it is asked for."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._rows: dict[int, list[Appearance]] = {}

    def __getitem__(self, place: Cell) -> Appearance:
        return self.scene[place] if TOTAL in place else self.row(place[0])[place[1]]

    def row(self, row: int) -> list[Appearance]:
        if row not in self._rows:
            self._rows[row] = list(starmap(_remembered_appearance, self.scene.facts(row, row + 1)))
        return self._rows[row]

    def follow(self, scene: Scene) -> dict[Cell, Appearance] | None:
        """Move on to a scene, and give the former appearance of each known place that changes.

        Gives None if there are too many to list.
        """
        former, columns = self.scene, scene.puzzle.columns
        places = set[Cell]()
        for row, column in self._differing_places(former, scene):
            # The pointer may be on a column that a resize has just cut off.
            if (row == TOTAL or row in self._rows) and column < columns:
                places.add((row, column))
            if len(places) > MOST_CHANGES:
                break
        self.scene = scene
        if len(places) > MOST_CHANGES or scene.shows_errors != former.shows_errors:
            self._rows = {}
            return None
        changed = {}
        for row, column in places:
            if TOTAL in (row, column):
                old, new = former[row, column], scene[row, column]
            else:
                facts, old = scene.facts_at(row, column), self._rows[row][column]
                new = self._rows[row][column] = _remembered_appearance(*facts)
            if old != new:
                changed[row, column] = old
        return changed

    def _differing_places(self, old: Scene, new: Scene) -> Iterator[Cell]:
        """The places whose facts differ between two scenes; some more than once."""
        yield from old.ringed ^ new.ringed
        if old.highlights != new.highlights:
            yield from {place for place, _ in old.highlights.items() ^ new.highlights.items()}
        if old.path is not new.path:
            yield from {cell for cell, _ in old.path.items() ^ new.path.items()}
        if old.shares is not new.shares:
            yield from {cell for cell, _ in old.shares.items() ^ new.shares.items()}
        puzzle, width = new.puzzle, new.puzzle.columns
        if old.lighting is new.lighting and old.trial == new.trial:
            return
        if old.trial or new.trial:
            yield from _differing_cells(old.settled_light, new.settled_light, width)
        cells = range(puzzle.rows * width)
        marked = _differing_cells(old.lighting.symbols, new.lighting.symbols, width)
        yield from marked
        # A mark changes rays only along its row and column, and rays settle light and clashes.
        lines = [slice(row * width, (row + 1) * width) for row in {row for row, _ in marked}]
        lines += [slice(column, None, width) for column in {column for _, column in marked}]
        for line, (before, after) in product(lines, zip(old.rays, new.rays, strict=True)):
            if before[line] != after[line]:
                differing = compress(cells[line], map(ne, before[line], after[line]))
                yield from map(divmod, differing, repeat(width))
        if new.count_states:
            for count in compress(puzzle.counts, map(is_not, old.count_states, new.count_states)):
                yield from places_of(puzzle, count)


def _differing_cells(old: bytes, new: bytes, width: int) -> list[Cell]:
    differences = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(old))
    return [divmod(at.start(), width) for at in re.finditer(b"[^\0]", differences)]
