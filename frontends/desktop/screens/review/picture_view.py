"""The widget that shows a board as it is in its picture."""

import io

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.places import TOTAL
from lamplighter.frontends.scene.theme import Colour


class PictureView(Widget):
    """The cells that a board's view shows, and one more all round, in the board's picture.

    It passes zooming, panning and keys to that view, and is laid out after it.
    """

    is_control = True
    __eq__ = object.__eq__

    def __init__(self, data: bytes, shape: tuple[int, int], board: BoardView) -> None:
        """`data` is a reading's view, and `shape` the size of the board as it was read."""
        super().__init__(Box(0, 0, 0, 0), name="Picture")
        self._picture = pygame.image.load(io.BytesIO(data))
        self._shape = shape
        self._board = board
        self._origin = 0, 0
        self._doubts: tuple[Cell, ...] = ()
        self._selected: Cell | None = None
        self._scale = self._zoom = 1.0
        """Pixels to a layout unit; and pixels here to one of the board's."""
        self._area = Rect(0, 0, 0, 0)
        self._part = Surface((0, 0))
        self._held_at: Point = 0, 0
        self._outlines_board = False
        self._framing: object = None
        self._drawn: object = None

    def show(
        self, origin: Cell, doubts: tuple[Cell, ...], selected: Cell, *, outlines_board: bool
    ) -> None:
        """Take the places to outline. `origin` is where the reading's first cell now is."""
        self._origin, self._doubts, self._selected = origin, doubts, selected
        self._outlines_board = outlines_board

    def rect_of(self, cell: Cell) -> Rect:
        """The pixels of a cell, counted as on the board. It may lie beyond the board's edge."""
        camera = self._board.camera
        (x, y), side = camera.origin, camera.size * self._zoom
        left = self._area.centerx + (x - camera.visible.centerx) * self._zoom + cell[1] * side
        top = self._area.centery + (y - camera.visible.centery) * self._zoom + cell[0] * side
        return Rect(round(left), round(top), round(side), round(side))

    # Drawing

    def advance(self, canvas: Canvas, state: State, now: float) -> list[Rect]:
        camera, room = self._board.camera, canvas.rect(self.box)
        framing = tuple(room), tuple(camera.visible), tuple(camera.whole), self._origin
        if framing != self._framing:
            self._framing, self._scale = framing, canvas.scale
            shown = camera.visible.inflate(2 * camera.size, 2 * camera.size)
            self._area = shown.fit(room)
            self._zoom = self._area.width / shown.width
            self._part = self._cut_out()
        outlines = self._doubts, self._selected, self._outlines_board
        drawn, self._drawn = self._drawn, (framing, outlines)
        return [room] * (drawn != self._drawn)

    def _cut_out(self) -> Surface:
        """The part of the picture that shows, scaled; and grey where the picture ends."""
        (row, column), (rows, columns), area = self._origin, self._shape, self._area
        whole = self.rect_of((row - 1, column - 1))
        whole.union_ip(self.rect_of((row + rows, column + columns)))
        part = Surface(area.size)
        part.fill("grey50")
        seen, (width, height) = whole.clip(area), self._picture.get_size()
        across, down = width / max(1, whole.width), height / max(1, whole.height)
        corner = (seen.x - whole.x) * across, (seen.y - whole.y) * down
        if source := Rect(corner, (seen.width * across, seen.height * down)):
            scaled = pygame.transform.smoothscale(self._picture.subsurface(source), seen.size)
            part.blit(scaled, (seen.x - area.x, seen.y - area.y))
        return part

    def draw(self, canvas: Canvas, state: State) -> None:
        surface, theme = canvas.surface, canvas.theme
        clip, (rows, columns, _) = surface.get_clip(), self._board.camera.shape
        surface.set_clip(clip.clip(self._area))
        surface.blit(self._part, self._area)
        if self._outlines_board:
            board = self.rect_of((0, 0)).union(self.rect_of((rows - 1, columns - 1)))
            _outline(canvas, board, theme.accent)
        inks = [(place, theme.highlight) for place in self._doubts]
        inks += [(self._selected, theme.alarm)] if self._selected else []
        for (row, column), ink in inks:
            far_side = rows if row == TOTAL else row, columns if column == TOTAL else column
            for cell in {(row, column), far_side}:  # a total may be on either
                _outline(canvas, self.rect_of(cell), ink)
        surface.set_clip(clip)
        self.draw_focus(canvas, state)

    # Input

    def _on_board(self, point: Point) -> Point:
        (x, y), (to_x, to_y) = self._area.center, self._board.camera.visible.center
        across, down = point[0] * self._scale - x, point[1] * self._scale - y
        return (to_x + across / self._zoom) / self._scale, (to_y + down / self._zoom) / self._scale

    def hover(self, point: Point | None) -> None:
        if point:
            self._board.hover(self._on_board(point))

    def press(self, point: Point, button: int) -> None:
        self._held_at = point

    def drag(self, point: Point) -> None:
        (x, y), (to_x, to_y) = self._on_board(self._held_at), self._on_board(point)
        self._board.camera.pan(round((to_x - x) * self._scale), round((to_y - y) * self._scale))
        self._held_at = point

    def scroll(self, point: Point, across: float, down: float) -> bool:
        return self._board.scroll(self._on_board(point), across, down)

    def pinch(self, point: Point, factor: float) -> None:
        self._board.pinch(self._on_board(point), factor)

    def key(self, key: str) -> bool:
        return self._board.key(key)


def _outline(canvas: Canvas, rect: Rect, ink: Colour) -> None:
    """Draw outside a rectangle, to hide none of it; and in two colours, to show on any ground."""
    line = canvas.pixels(2)
    rect = rect.inflate(2 * line, 2 * line)
    rounded(canvas.surface, rect.inflate(2, 2), None, 0, canvas.theme.panel, line + 2)
    rounded(canvas.surface, rect, None, 0, ink, line)
