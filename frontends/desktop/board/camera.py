"""Where a board lies in its viewport. All is in whole pixels, so cells never drift off the grid."""

from pygame import Rect

from lamplighter.engine import Cell
from lamplighter.frontends.scene.places import TOTAL

Pixel = tuple[int, int]

_RULER = 18
"""The room, in layout units, for the names of columns below the board. Rows get more."""
_GUTTER_SHARE = 0.72
# In layout units.
LARGEST_FITTED_CELL = 104
_LARGEST_CELL = 140
_SMALLEST_PLAYABLE_CELL = 10
COMFORTABLE_CELL = 26
_SMALLEST_READABLE_CELL, _CLOSE_UP_CELL = 20, 36  # for the signs of a reason
_CLOSE_UP_MARGIN = 2  # cells
_OVERVIEW_DEPTH = 120
"""The most that the overview map takes from the board's width or height."""
_FEWEST_PLAYABLE_PIXELS = 11


class Camera:
    """The zoom and pan of a board. `gutters` tells whether totals stand left of it, and above."""

    def __init__(self, rows: int, columns: int, gutters: tuple[bool, bool]) -> None:
        self.shape = rows, columns, gutters
        self.size = 1
        """The side of a cell."""
        self.visible = Rect(0, 0, 0, 0)
        """The part of the viewport that shows cells."""
        self.origin = 0, 0
        """The corner of the first cell, which may lie outside that part."""
        self.overview = Rect(0, 0, 0, 0)
        """Where the map of a cropped board goes; empty if all the board shows. It hides no cell."""
        self._viewport = Rect(0, 0, 0, 0)
        self._scale = 1.0
        self._wanted: float | None = None
        """The side of a cell in layout units, or None to show the whole board."""
        self.has_been_zoomed = False
        """Until the player zooms, the whole board shows in any window that has room for it."""
        self._close_up: tuple[range, range] | None = None
        self._before_close_up: tuple[float | None, Pixel] | None = None

    @property
    def gutter(self) -> int:
        return self._gutter_at(self.size)

    @property
    def whole(self) -> Rect:
        return Rect(self.origin, (self.shape[1] * self.size, self.shape[0] * self.size))

    @property
    def is_cropped(self) -> bool:
        return bool(self.overview)

    def place(self, viewport: Rect, scale: float) -> None:
        if (viewport, scale) == (self._viewport, self._scale):
            return
        is_first = not self._viewport
        self._viewport, self._scale = viewport, scale
        self.close_up(None)
        if not self.has_been_zoomed:
            smallest = max(_FEWEST_PLAYABLE_PIXELS, _SMALLEST_PLAYABLE_CELL * scale)
            self._wanted = COMFORTABLE_CELL if self._fitting_size() < smallest else None
        if is_first:
            self.origin = viewport.bottomright  # which settles on the board's top left corner
        self._settle()

    def zoom(self, factor: float, anchor: Pixel | None = None) -> None:
        """Magnify, keeping what is under the anchor where it is."""
        x, y = anchor or self.visible.center
        across, down = (x - self.origin[0]) / self.size, (y - self.origin[1]) / self.size
        wanted = min((self._wanted or self.size / self._scale) * factor, _LARGEST_CELL)
        self._wanted = wanted if wanted * self._scale > self._fitting_size() else None
        self.has_been_zoomed, self._before_close_up = True, None
        self._settle()
        self.origin = round(x - across * self.size), round(y - down * self.size)
        self._settle()

    def fit(self) -> None:
        self._wanted, self.has_been_zoomed, self._before_close_up = None, True, None
        self._settle()

    def close_up(self, span: tuple[range, range] | None) -> None:
        """Magnify some rows and columns if the cells are small; with None, go back.

        A zoom that the player makes meanwhile is kept.
        """
        if span == self._close_up:
            return
        self._close_up = span
        if self._before_close_up:
            (self._wanted, self.origin), self._before_close_up = self._before_close_up, None
            self._settle()
        if span is None or self.size >= _SMALLEST_READABLE_CELL * self._scale:
            return
        before, least = (self._wanted, self.origin), self.size
        height, width = (len(lines) + 2 * _CLOSE_UP_MARGIN for lines in span)
        self._wanted = _CLOSE_UP_CELL
        self._settle()
        size = min(self.size, self.visible.width // width, self.visible.height // height)
        self._wanted, self._before_close_up = max(size, least) / self._scale, before
        self._settle()
        down, across = ((lines.start + lines.stop) / 2 for lines in span)
        self.centre_on(across / self.shape[1], down / self.shape[0])

    def pan(self, across: int, down: int) -> None:
        self.origin = self.origin[0] + across, self.origin[1] + down
        self._settle()

    def centre_on(self, across: float, down: float) -> None:
        """Pan to a point, given as shares of the board's width and height."""
        whole, (x, y) = self.whole, self.visible.center
        self.origin = round(x - across * whole.width), round(y - down * whole.height)
        self._settle()

    def reveal(self, place: Cell, margin: int = 1) -> None:
        """If a place or a neighbour is out of view, pan to show `margin` cells all round it."""
        cell, step = self._cell_rect(*place), 2 * self.size
        if self.visible.contains(cell.inflate(step, step).clip(self.whole)):
            return
        around = cell.inflate(margin * step, margin * step)
        inside = around.clamp(self.visible)
        self.pan(inside.x - around.x, inside.y - around.y)

    def rect_of(self, place: Cell) -> Rect:
        rect = self._cell_rect(*place)
        if TOTAL in place:
            gap = self.gutter // 2 + self.rim
            x = self.visible.left - gap if place[1] == TOTAL else rect.centerx
            y = self.visible.top - gap if place[0] == TOTAL else rect.centery
            rect.size = self.gutter, self.gutter
            rect.center = x, y
        return rect

    @property
    def rim(self) -> int:
        """The width of the frame around the cells."""
        return max(2, round(6 * self._scale))

    def gutter_rects(self) -> list[Rect]:
        """The gutters of the row totals and of the column totals; empty where there is none."""
        visible, gutter, (left, top) = self.visible, self.gutter, self.shape[2]
        return [
            Rect(visible.left - self.rim - gutter, visible.top, gutter * left, visible.height),
            Rect(visible.left, visible.top - self.rim - gutter, visible.width, gutter * top),
        ]

    def place_at(self, pixel: Pixel) -> Cell | None:
        row = (pixel[1] - self.origin[1]) // self.size
        column = (pixel[0] - self.origin[0]) // self.size
        places = (row, column), (row, TOTAL), (TOTAL, column)
        areas = self.visible, *self.gutter_rects()
        return next((p for p, a in zip(places, areas, strict=True) if a.collidepoint(pixel)), None)

    def lines_in(self, rect: Rect) -> tuple[range, range]:
        """The rows and the columns that a rectangle touches."""

        def span(start: int, end: int, count: int) -> range:
            return range(max(0, start // self.size), min(count, -(-end // self.size)))

        x, y = self.origin
        return (
            span(rect.top - y, rect.bottom - y, self.shape[0]),
            span(rect.left - x, rect.right - x, self.shape[1]),
        )

    def _cell_rect(self, row: int, column: int) -> Rect:
        size = self.size
        return Rect(self.origin[0] + column * size, self.origin[1] + row * size, size, size)

    def _gutter_at(self, size: int) -> int:
        return max(round(size * _GUTTER_SHARE), min(size, round(COMFORTABLE_CELL * self._scale)))

    def _room(self, size: int) -> Rect:
        room = self._viewport.inflate(-2 * self.rim, -2 * self.rim)
        ruler = round(_RULER * self._scale)
        room.size = room.width - ruler * 3 // 2, room.height - ruler
        left, top = (self._gutter_at(size) * is_there for is_there in self.shape[2])
        width, height = max(1, room.width - left), max(1, room.height - top)
        return Rect(room.left + left, room.top + top, width, height)

    def _fitting_size(self) -> int:
        rows, columns, _ = self.shape
        size = min(self._viewport.width // columns, self._viewport.height // rows)
        size = min(size, round(LARGEST_FITTED_CELL * self._scale))
        while size > 1 and ((room := self._room(size)).w < size * columns or room.h < size * rows):
            size -= 1
        return max(1, size)

    def _cells_in(self, room: Rect) -> Rect:
        cells = Rect(0, 0, min(room.width, self.whole.width), min(room.height, self.whole.height))
        cells.center = room.center
        return cells

    def _with_overview(self, room: Rect, *, is_below: bool) -> tuple[Rect, Rect]:
        """The cells and the map, if the map goes below the board, or else to its right."""
        (rows, columns, _), rim = self.shape, self.rim
        depth = min(_OVERVIEW_DEPTH * self._scale, min(room.size) / 4)
        width, height = (2 * depth, depth) if is_below else (depth, 2 * depth)
        cell = min(width / columns, height / rows)
        overview = Rect(0, 0, max(rim, round(cell * columns)), max(rim, round(cell * rows)))
        rest = room.copy()
        if is_below:
            rest.height = max(1, room.height - overview.height - 2 * rim)
        else:
            rest.width = max(1, room.width - overview.width - 2 * rim)
        cells = self._cells_in(rest)
        ruler = self._viewport.right - room.right, self._viewport.bottom - room.bottom
        if is_below:
            overview.topright = cells.right, cells.bottom + ruler[1] + rim
        else:
            overview.topleft = cells.right + ruler[0] + rim, cells.top
        return cells, overview

    def _settle(self) -> None:
        self.size = max(self._fitting_size(), round((self._wanted or 0) * self._scale))
        room, whole = self._room(self.size), self.whole
        if whole.width > room.width or whole.height > room.height:
            ways = (self._with_overview(room, is_below=is_below) for is_below in (False, True))
            self.visible, self.overview = max(ways, key=lambda way: way[0].width * way[0].height)
        else:
            self.visible, self.overview = self._cells_in(room), Rect(0, 0, 0, 0)
        self.origin = (
            min(self.visible.left, max(whole.left, self.visible.right - whole.width)),
            min(self.visible.top, max(whole.top, self.visible.bottom - whole.height)),
        )
