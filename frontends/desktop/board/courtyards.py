"""How courtyards are told apart: colours, borders, and letters for those in several pieces."""

import colorsys
from collections import Counter
from functools import lru_cache
from string import ascii_uppercase

from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.frontends.desktop.ui.theme import BLACK, WHITE, Colour, Theme, luminance, mix

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
_HUES = (215, 345, 150, 275, 25, 185, 75, 310)
_GOLDEN_ANGLE = 137.5


class Courtyards:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.region_at: dict[Cell, int] = {
            (row, column): region
            for row, line in enumerate(puzzle.regions or ())
            for column, region in enumerate(line)
            if region is not None
        }
        self.shades = self._shades()
        """A number for each region's colour, which no neighbour shares."""
        self.labels = self._labels()
        """The small print in the first cell of a piece: its letter, and a total other than 1."""

    def borders(self, cell: Cell) -> int:
        """A bit for each of SIDES and then CORNERS that a border runs along or through."""
        if not self.region_at:
            return 0
        (row, column), region_at, is_open = cell, self.region_at.get, self._puzzle.is_open
        own, bits = region_at(cell), 0
        for bit, (down, right) in enumerate(SIDES + CORNERS):
            other = row + down, column + right
            if region_at(other) != own and is_open(*other):
                is_cut_off = not (is_open(other[0], column) and is_open(row, other[1]))
                bits |= (not is_cut_off) << bit
        return bits

    def _shades(self) -> dict[int, int]:
        neighbours: dict[int, set[int]] = {region: set() for region in self.region_at.values()}
        for (row, column), region in self.region_at.items():
            for down, right in ((0, 1), (1, -1), (1, 0), (1, 1)):
                other = self.region_at.get((row + down, column + right), region)
                if other != region:
                    neighbours[region].add(other)
                    neighbours[other].add(region)
        shades: dict[int, int] = {}
        uses: Counter[int] = Counter()
        for region in sorted(neighbours, key=lambda region: -len(neighbours[region])):
            taken = {shades.get(other) for other in neighbours[region]}
            free = [shade for shade in range(len(_HUES)) if shade not in taken]
            free = free or [next(n for n in range(len(taken) + 1) if n not in taken)]
            shades[region] = min(free, key=uses.__getitem__)
            uses[shades[region]] += 1
        return shades

    def _labels(self) -> dict[Cell, str]:
        labels: dict[Cell, str] = {}
        lettered = 0
        for region, firsts in self._pieces().items():
            total = self._puzzle.region_total(region)
            number = "" if total == 1 else "any" if total is None else short_number(total)
            letter = _letters(lettered) if len(firsts) > 1 else ""
            lettered += bool(letter)
            labels.update(dict.fromkeys(firsts, letter))
            labels[firsts[0]] = f"{letter} {number}".strip()
        return labels

    def _pieces(self) -> dict[int, list[Cell]]:
        """The first cell of each connected piece of each region."""
        pieces: dict[int, list[Cell]] = {}
        unseen = dict(self.region_at)
        for first, region in self.region_at.items():
            if unseen.pop(first, None) is None:
                continue
            pieces.setdefault(region, []).append(first)
            frontier = [first]
            while frontier:
                row, column = frontier.pop()
                for down, right in SIDES:
                    if unseen.get(cell := (row + down, column + right)) == region:
                        del unseen[cell]
                        frontier.append(cell)
        return pieces


def short_number(number: int) -> str:
    return str(number) if number < 1000 else "999+"


def _letters(index: int) -> str:
    rest, last = divmod(index, 26)
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]


@lru_cache(maxsize=256)
def floor_colour(theme: Theme, shade: int | None, is_lit: bool) -> Colour:
    if shade is None:
        return theme.lit_floor if is_lit else theme.floor
    hue = _HUES[shade] if shade < len(_HUES) else shade * _GOLDEN_ANGLE
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue / 360, 0.5, 0.45))
    colour = mix((red, green, blue), theme.beam, 0.42 if is_lit else 0)
    return _with_luminance(colour, theme.courtyard_luminance[is_lit])


def _with_luminance(colour: Colour, wanted: float) -> Colour:
    towards = WHITE if luminance(colour) < wanted else BLACK
    shades = (mix(colour, towards, step / 100) for step in range(100))
    return min(shades, key=lambda shade: abs(luminance(shade) - wanted))
