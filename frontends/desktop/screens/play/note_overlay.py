"""Draws "one of these" notes over a board, as rings joined by dotted lines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from pygame import Surface

from lamplighter.engine import Cell, Game, Mark
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing, stamp
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.desktop.ui.widgets import Widgets
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.theme import Colour, Theme

# In cells. Notes that share a cell lie in different lanes, so that two are not read as one.
_LANES = (0.5, 0.5), (0.76, 0.76), (0.24, 0.76), (0.76, 0.24), (0.24, 0.24)
_RING, _DOT, _DOT_SPACING = 0.14, 0.045, 0.15
_CLEARANCE = 0.42  # from the middle of a cell that has a number or a mark

Note = tuple[Cell, ...]


class Bead(NamedTuple):
    x: float
    y: float
    is_ring: bool


@dataclass
class NoteOverlay(Widget):
    """It is laid over the view, in the same box, and is repainted wherever the view is."""

    notes: Sequence[Note]
    picked: Note
    view: BoardView = field(compare=False)
    game: Game = field(compare=False)

    def draw(self, canvas: Canvas, state: State) -> None:
        surface, camera, theme = canvas.surface, self.view.camera, canvas.theme
        clip, size, (left, top) = surface.get_clip(), camera.size, camera.origin
        if not (area := camera.visible.clip(clip)):
            return
        surface.set_clip(area)
        notes = [*self.notes, self.picked]
        for note, lane in zip(notes, _lanes(tuple(notes)), strict=True):
            is_picked = note is self.picked
            ink = theme.focus if is_picked else theme.good if theme.is_plain else theme.text
            for bead in _beads(note, lane):
                x, y = left + round(bead.x * size), top + round(bead.y * size)
                is_near = area.colliderect(x - size, y - size, 2 * size, 2 * size)
                if is_near and ((is_picked and bead.is_ring) or not self._hides_something(bead)):
                    drawing = _drawing(size, theme, ink, is_ring=bead.is_ring)
                    stamp(surface, drawing, drawing.get_rect(center=(x, y)).topleft)
        surface.set_clip(clip)

    def _hides_something(self, bead: Bead) -> bool:
        row, column, puzzle = int(bead.y), int(bead.x), self.game.puzzle
        if max(abs(bead.x % 1 - 0.5), abs(bead.y % 1 - 0.5)) > _CLEARANCE:
            return False
        if puzzle.is_open(row, column):
            return self.game.mark_at(row, column) is not Mark.UNDECIDED
        return puzzle.grid[row][column].isdigit()


def note_overlay(box: Box, view: BoardView, game: Game, picked: frozenset[Cell]) -> Widgets:
    notes = game.notes
    return [NoteOverlay(box, notes, tuple(sorted(picked)), view, game)] if notes or picked else []


@lru_cache(maxsize=2)
def _lanes(notes: tuple[Note, ...]) -> list[Point]:
    taken: set[tuple[Cell, int]] = set()
    lanes = []
    for note in notes:
        lane = next(lane for lane in count() if taken.isdisjoint((cell, lane) for cell in note))
        taken.update((cell, lane) for cell in note)
        lanes.append(_LANES[lane % len(_LANES)])
    return lanes


@lru_cache(maxsize=512)
def _beads(note: Note, lane: Point) -> list[Bead]:
    beads = [Bead(column + lane[0], row + lane[1], True) for row, column in note]
    for start, end in _shortest_links(note):
        route = _route(start, end, lane)
        for (x, y), (to_x, to_y) in pairwise(route):
            steps = round(math.hypot(to_x - x, to_y - y) / _DOT_SPACING)
            dots = ((x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps))
            beads += [
                Bead(*dot, False)
                for dot in dots
                if min(math.dist(dot, route[0]), math.dist(dot, route[-1])) > _RING + _DOT
            ]
    return beads


def _route(start: Cell, end: Cell, lane: Point) -> list[Point]:
    """The corners of a line between two rings. Past other cells it keeps to the grid's lines."""
    (row, column), (to_row, to_column) = start, end
    first, last = ((cell[1] + lane[0], cell[0] + lane[1]) for cell in (start, end))
    if max(abs(to_row - row), abs(to_column - column)) == 1:
        return [first, last]

    def facing_edges(line: int, to_line: int, share: float) -> tuple[int, int]:
        if line == to_line:
            return (line + (share >= 0.5),) * 2
        return line + (to_line > line), to_line + (line > to_line)

    (x, to_x), (y, to_y) = (
        facing_edges(column, to_column, lane[0]),
        facing_edges(row, to_row, lane[1]),
    )
    return [first, (x, y), (to_x, y), (to_x, to_y), last]


def _shortest_links(note: Note) -> Iterator[tuple[Cell, Cell]]:
    """A tree that joins the cells with the least line."""
    nearest = {cell: (math.dist(cell, note[0]), note[0]) for cell in note[1:]}
    while nearest:
        joined = min(nearest, key=nearest.__getitem__)
        yield nearest.pop(joined)[1], joined
        nearest = {at: min(old, (math.dist(at, joined), joined)) for at, old in nearest.items()}


@lru_cache(maxsize=16)
def _drawing(size: int, theme: Theme, ink: Colour, *, is_ring: bool) -> Surface:
    """A ring or a dot, rimmed in the colour of panels to stand out from any floor."""
    radius = max(3.2, _RING * size) if is_ring else max(1.1, _DOT * size)
    rim, line = max(0.7, size * 0.018), max(1.3, size * 0.05)
    side = math.ceil(2 * (radius + rim))
    drawing, middle = SmoothDrawing(side, side), side / 2
    drawing.disc(theme.panel, middle, middle, radius + rim)
    drawing.disc(ink, middle, middle, radius)
    if is_ring:
        drawing.disc(theme.panel, middle, middle, radius - line)
    return drawing.finish()
