"""A list of rows to choose from, which scrolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.keys import ACTIVATE
from lamplighter.frontends.desktop.ui.text import width_of
from lamplighter.frontends.desktop.ui.widget import State
from lamplighter.frontends.desktop.ui.widgets import Control
from lamplighter.frontends.scene.geometry import Box, Point

ROW_HEIGHT = 34
_BAR_WIDTH = 14
_ROWS_A_NOTCH = 2


class Row(NamedTuple):
    key: str
    text: str
    icon: str = ""
    note: str = ""


@dataclass
class ListState:
    """What a list remembers from one layout to the next. Its screen keeps it."""

    top: int = 0
    cursor: int = 0
    hovered: int | None = None
    is_dragging: bool = False
    wants_cursor_in_view: bool = True
    drawn: object = None


@dataclass
class ListBox(Control):
    """`chosen` is the key of the row to mark. A click, Enter or Space gives a key to `on_pick`."""

    rows: Sequence[Row]
    chosen: str
    memory: ListState = field(compare=False)
    on_pick: Callable[[str], object] = field(compare=False)

    is_focused_by_click = True

    @property
    def _capacity(self) -> int:
        return max(1, int(self.box.height / ROW_HEIGHT + 0.01))

    @property
    def _scrolls(self) -> bool:
        return len(self.rows) > self._capacity

    def row_boxes(self) -> dict[int, Box]:
        """The place of each row that is in view, by its index."""
        room = self.box.cut_right(_BAR_WIDTH * self._scrolls)[1]
        indexes = range(self.memory.top, len(self.rows))
        return dict(zip(indexes, room.rows(self._capacity), strict=False))

    def advance(self, canvas: Canvas, state: State, now: float) -> list[Rect]:
        memory = self.memory
        memory.cursor = min(memory.cursor, len(self.rows) - 1)
        if memory.wants_cursor_in_view:
            memory.top = min(max(memory.top, memory.cursor - self._capacity + 1), memory.cursor)
            memory.wants_cursor_in_view = False
        self._scroll_to(memory.top)
        before, memory.drawn = memory.drawn, (memory.top, memory.cursor, memory.hovered)
        return [] if before == memory.drawn else [canvas.rect(self.box)]

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, memory = canvas.theme, self.memory
        for index, place in self.row_boxes().items():
            row, box = self.rows[index], place.inset(0, 1)
            is_chosen = row.key == self.chosen
            if is_chosen or (state.is_hovered and index == memory.hovered):
                canvas.panel(box, theme.accent if is_chosen else theme.control_hover, 8)
            if state.is_focused and index == memory.cursor:
                canvas.panel(box, None, 8, theme.focus, 3)
            ink, faint = (theme.on_accent,) * 2 if is_chosen else (theme.text, theme.muted)
            icon, words = box.inset(9, 0).cut_left(18 * bool(row.icon), 8 * bool(row.icon))
            note, words = words.cut_right(width_of(row.note, 13) * 1.1 + 2, 4)
            if row.icon:
                canvas.icon(row.icon, icon, faint, 17)
            canvas.text(row.text, words.centred(words.width, 22), 15, ink, bold=is_chosen)
            canvas.text(row.note, note, 13, faint, align="right")
        if self._scrolls:
            track = self.box.cut_right(_BAR_WIDTH)[0].inset(4, 2)
            height = max(24, track.height * self._capacity / len(self.rows))
            y = track.y + (track.height - height) * memory.top / (len(self.rows) - self._capacity)
            canvas.panel(track._replace(y=y, height=height), theme.muted, 3)

    def hover(self, point: Point | None) -> None:
        self.memory.hovered = self._row_at(point)

    def press(self, point: Point, button: int) -> None:
        self.memory.is_dragging = self._scrolls and point[0] > self.box.right - _BAR_WIDTH
        self.drag(point)

    def drag(self, point: Point) -> None:
        if self.memory.is_dragging:
            share = (point[1] - self.box.y) / self.box.height
            self._scroll_to(round(share * len(self.rows) - self._capacity / 2))

    def release(self, point: Point | None) -> None:
        was_dragging, self.memory.is_dragging = self.memory.is_dragging, False
        if not was_dragging and (index := self._row_at(point)) is not None:
            self.memory.cursor = index
            self.on_pick(self.rows[index].key)

    def scroll(self, point: Point, across: float, down: float) -> bool:
        self._scroll_to(self.memory.top + round(down * _ROWS_A_NOTCH))
        self.hover(point)
        return True

    def key(self, key: str) -> bool:
        memory, count, page = self.memory, len(self.rows), self._capacity
        steps = {
            "up": -1,
            "down": 1,
            "page up": -page,
            "page down": page,
            "home": -count,
            "end": count,
        }
        before = min(memory.cursor, count - 1)
        if key in ACTIVATE:
            self.on_pick(self.rows[before].key)
            return True
        memory.cursor = min(max(before + steps.get(key, 0), 0), count - 1)
        memory.wants_cursor_in_view = key in steps
        return memory.cursor != before  # past either end, an arrow moves the focus on

    def _row_at(self, point: Point | None) -> int | None:
        return next((n for n, box in self.row_boxes().items() if point and box.holds(point)), None)

    def _scroll_to(self, top: int) -> None:
        self.memory.top = max(0, min(top, len(self.rows) - self._capacity))
