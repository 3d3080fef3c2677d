"""The widget that shows a board, with zoom and pan. What a click means is up to its screen."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import repeat
from typing import Protocol

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell, Game
from lamplighter.frontends.desktop.board.appearance_cache import MOST_CHANGES, AppearanceCache
from lamplighter.frontends.desktop.board.camera import Camera, Pixel
from lamplighter.frontends.desktop.board.floors import inside_borders
from lamplighter.frontends.desktop.board.margins import draw_names, ruler_strips
from lamplighter.frontends.desktop.board.overview import Overview
from lamplighter.frontends.desktop.board.tiles import Tiles, paint_total
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.command import Command, keys_of
from lamplighter.frontends.desktop.ui.keys import ARROWS
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.board_layout import BoardLayout
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import Appearance, Highlight, Highlights, PathStep
from lamplighter.frontends.scene.geometry import Box, Point
from lamplighter.frontends.scene.places import TOTAL, gutters_of
from lamplighter.frontends.scene.spotlight import Spotlight, inside, outside
from lamplighter.frontends.scene.theme import WHITE, Theme, mix

_ZOOM_STEP = 1.3
_FADE_SECONDS = 0.14
_FADE_DELAY_PER_CELL = 0.018
_MOST_FADES = 160
_MOST_MARKS_THAT_FADE = 4
_DRAG_SHARE_OF_CELL, _LEAST_DRAG = 0.35, 4  # a press that travels less is still a click
_SCROLL_STEP = 60
_CELLS_ROUND_A_SUBJECT = 4
_PINCH_GAP_SECONDS = 0.15


class BoardInput(Protocol):
    """What a screen does with a board. A place is a cell or a total, as in scene/places.py."""

    def press(self, place: Cell, button: int) -> None: ...

    def enter(self, place: Cell) -> None:
        """The press was dragged into another place. None on the way is skipped."""

    def release(self, *, is_cancelled: bool) -> None: ...

    def key(self, key: str) -> bool: ...


class BoardView(Widget):
    """A board. Its screen keeps it, calls `show` from `update`, and lays it out in a `Slot`."""

    is_control = True
    is_focused_by_click = True
    is_never_covered = True
    __eq__ = object.__eq__

    def __init__(self, handler: BoardInput | None = None, *, is_editor: bool = False) -> None:
        """Make a view. In an editor's, a hidden total has a place, and no clue shows its state."""
        super().__init__(Box(0, 0, 0, 0), name="Board")
        self.cursor: Cell | None = None
        """The place that is outlined while the keyboard is in use."""
        self.hides_cursor = False
        """Whether to hide the cursor until it moves, so that it is not taken for a highlight."""
        self.hovered: Cell | None = None
        self.camera = Camera(0, 0, (False, False))
        self._handler = handler
        self._is_editor = is_editor
        self._appearances: AppearanceCache | None = None
        self._tiles: dict[Theme, Tiles] = {}
        self._style: object = None
        self._spotlight: Spotlight | None = None
        self._overview = Overview()
        self._scale = 1.0
        self._now = 0.0
        self._animates = False
        self._changed: dict[Cell, Appearance] = {}
        self._named: set[Cell] = set()
        """The places whose rows and columns are named, since sentences speak of r2c5."""
        self._drawn_names: set[Cell] = set()
        self._fades: dict[Cell, tuple[Appearance, float]] = {}
        self._drawn: object = None
        self.drawn_cursor: Cell | None = None
        """The cursor, if the last frame showed it."""
        self._is_layout_stale = False
        """Whether drawing changed `pointed_at` or `is_cropped`, so that another frame is due."""
        self._to_reveal: tuple[Cell, ...] = ()
        self._reveal_margin = 1
        self._pressed_at: Pixel | None = None
        self._pressed_place: Cell | None = None
        self._is_dragging = False
        self._is_on_overview = False
        self._pinched_at: tuple[Pixel, float] | None = None

    def show(
        self,
        game: Game,
        highlights: Highlights,
        shows_errors: bool = True,
        animates: bool = False,
        path: Mapping[Cell, PathStep] | None = None,
        shares: Mapping[Cell, int] | None = None,
        spotlight: Spotlight | None = None,
        named: Iterable[Cell] | None = None,
        framed: Iterable[Cell | None] = (),
    ) -> None:
        """Take a new scene. Zoom and pan are kept for as long as the board keeps its shape.

        The lines of the `named` places get their names; by default, those of the highlights.
        """
        puzzle, cache, is_edit = game.puzzle, self._appearances, self._is_editor
        layout = cache.scene.layout if cache else None
        if layout is None or layout.puzzle is not puzzle:
            cache, layout = None, BoardLayout(puzzle, layout if is_edit else None)
            gutters = (True, True) if is_edit else gutters_of(puzzle)
            if self.camera.shape != (shape := (puzzle.rows, puzzle.columns, gutters)):
                self.camera, self.hovered, self._pressed_place = Camera(*shape), None, None
        scene = Scene(
            game,
            highlights,
            layout,
            shows_errors=shows_errors,
            shows_counts=not is_edit,
            path=path,
            shares=shares,
            framed=framed,
        )
        self._appearances = cache or AppearanceCache(scene)
        changed = cache.follow(scene) if cache else None
        self._changed = (changed or {}) | self._changed
        if changed is None or len(self._changed) > MOST_CHANGES:
            self._changed, self._fades, self._drawn = {}, {}, None
        pointed_at = (at for at, kind in scene.highlights.items() if kind is not Highlight.BEAM)
        self._named = set(pointed_at if named is None else named)
        self._animates, self._spotlight = animates, spotlight

    @property
    def appearances(self) -> AppearanceCache:
        assert self._appearances is not None, "nothing is shown yet"
        return self._appearances

    @property
    def pointed_at(self) -> Cell | None:
        """The place under the pointer, or else under the keyboard's cursor if that shows."""
        return self.hovered or (self.cursor if self.drawn_cursor else None)

    def move_cursor(self, place: Cell) -> None:
        self.cursor, self.hides_cursor = place, False
        self._to_reveal, self._reveal_margin = (place,), 1

    def reveal(self, *places: Cell) -> None:
        """Bring places into view by the next frame. If they do not all fit, the last wins."""
        self._to_reveal, self._reveal_margin = places, _CELLS_ROUND_A_SUBJECT

    def zoom(self, steps: int) -> None:
        anchor = self.camera.rect_of(self.drawn_cursor).center if self.drawn_cursor else None
        self.camera.zoom(_ZOOM_STEP**steps, anchor)

    def zoom_commands(self, key_to_fit: str = "0") -> list[Command]:
        return [
            Command("Zoom out", "minus", ("-",), partial(self.zoom, -1)),
            Command("Whole board", "fit", (key_to_fit,), lambda: self.camera.fit()),
            Command("Zoom in", "plus", ("+", "="), partial(self.zoom, 1)),
        ]

    # Drawing

    @property
    def is_animating(self) -> bool:
        return bool(self._fades) or self._is_layout_stale or self._overview.is_behind

    def visible_state(self, state: State) -> State:
        return State()

    def advance(self, canvas: Canvas, state: State, now: float) -> list[Rect]:
        camera, viewport = self.camera, canvas.rect(self.box)
        self._scale, self._now = canvas.scale, now
        was_cropped = camera.is_cropped
        camera.place(viewport, canvas.scale)
        camera.close_up(self._spotlight.span if self._spotlight else None)
        for place in self._to_reveal:
            camera.reveal(place, self._reveal_margin)
        self._to_reveal = ()
        has_lanterns = bool(self.appearances.scene.puzzle.regions)
        if (style := (camera.size, canvas.theme, has_lanterns)) != self._style:
            themes = canvas.theme, inside(canvas.theme), outside(canvas.theme)
            self._tiles = {t: Tiles(camera.size, t, has_lanterns=has_lanterns) for t in themes}
            self._style = style
        self._start_fades()
        places = {*self._changed, *self._fades}
        self._changed = {}
        self._fades = {
            at: fade for at, fade in self._fades.items() if now < fade[1] + _FADE_SECONDS
        }
        cursor = self.cursor if state.is_focused and not self.hides_cursor else None
        has_cursor_changed = bool(cursor) != bool(self.drawn_cursor)
        self._is_layout_stale = has_cursor_changed or camera.is_cropped != was_cropped
        if cursor != self.drawn_cursor:
            places.update(place for place in (cursor, self.drawn_cursor) if place)
            self.drawn_cursor = cursor
        overview = self._overview.follow(self.appearances.scene, camera)
        is_ringed = state.is_focused and not cursor
        drawn = style, camera.origin, tuple(camera.visible), is_ringed, self._spotlight
        if drawn != self._drawn:
            self._drawn, self._drawn_names = drawn, self._named
            return [viewport]
        rects = self._rects_of(places) + overview
        if self._named != self._drawn_names:
            self._drawn_names = self._named
            rects += ruler_strips(camera, viewport)
        return [rect.clip(viewport) for rect in rects]

    def _start_fades(self) -> None:
        """Make light spread from a new mark, which itself shows at once."""
        appearances, changed = self.appearances, self._changed
        marked = [at for at, old in changed.items() if old.symbol != appearances[at].symbol]
        for place in marked:
            self._fades.pop(place, None)
        if (
            self._animates
            and 0 < len(marked) <= _MOST_MARKS_THAT_FADE
            and len(changed) <= _MOST_FADES
        ):
            for place, old in changed.items():
                if old.rays != appearances[place].rays and place not in marked:
                    distance = min(8, *(math.dist(place, mark) for mark in marked))
                    self._fades[place] = old, self._now + (distance - 2) * _FADE_DELAY_PER_CELL

    def _rects_of(self, places: Iterable[Cell]) -> list[Rect]:
        """Few rectangles that cover the places: joined along rows, and then down columns."""
        runs: list[Rect] = []
        for place in sorted(places):
            rect = self.camera.rect_of(place)
            if runs and runs[-1].topright == rect.topleft and runs[-1].height == rect.height:
                runs[-1].width += rect.width
            else:
                runs.append(rect)
        blocks: dict[tuple[int, int, int], Rect] = {}
        for run in runs:
            above = blocks.pop((run.left, run.width, run.top), run)
            blocks[run.left, run.width, run.bottom] = above.union(run)
        return list(blocks.values())

    def draw(self, canvas: Canvas, state: State) -> None:
        surface, camera, theme = canvas.surface, self.camera, canvas.theme
        clip = surface.get_clip()
        if not camera.visible.contains(clip):
            _draw_frame(surface, camera, theme, is_focused=state.is_focused and not self.cursor)
            draw_names(canvas, camera, self._named)
            self._overview.draw(surface, camera, theme)
        for index, area in enumerate((camera.visible, *camera.gutter_rects())):
            if visible := area.clip(clip):
                surface.set_clip(visible)
                rows, columns = camera.lines_in(visible)
                if index == 0:
                    self._draw_cells(surface, theme, rows, columns)
                elif index == 1:
                    self._draw_totals(surface, theme, [(row, TOTAL) for row in rows])
                else:
                    self._draw_totals(surface, theme, [(TOTAL, column) for column in columns])
                if self.drawn_cursor:
                    rect = camera.rect_of(self.drawn_cursor)
                    has_courtyards = bool(self.appearances.scene.puzzle.regions)
                    _draw_cursor(surface, inside_borders(rect) if has_courtyards else rect, theme)
        surface.set_clip(clip)

    def _draw_cells(self, surface: Surface, theme: Theme, rows: range, columns: range) -> None:
        spotlight, appearances = self._spotlight, self.appearances
        tiles = self._tiles[outside(theme) if spotlight else theme]
        size, (x, y) = self.camera.size, self.camera.origin
        lefts = range(x + columns.start * size, x + columns.stop * size, size)
        for row in rows:
            line = map(tiles.__getitem__, appearances.row(row)[columns.start : columns.stop])
            surface.blits(list(zip(line, zip(lefts, repeat(y + row * size)), strict=True)), False)
        for (row, column), (old, start) in self._fades.items():
            if row in rows and column in columns:
                fading = tiles[old].copy()
                fading.set_alpha(round(255 * min(1, 1 - (self._now - start) / _FADE_SECONDS)))
                surface.blit(fading, (x + column * size, y + row * size))
        if spotlight:
            spotlit = self._tiles[inside(theme)]
            for row, column in spotlight.cells:
                if row in rows and column in columns:
                    appearance = spotlight.applied((row, column), appearances[row, column])
                    surface.blit(spotlit[appearance], (x + column * size, y + row * size))

    def _draw_totals(self, surface: Surface, theme: Theme, places: list[Cell]) -> None:
        for place in places:
            rect, appearance = self.camera.rect_of(place), self.appearances[place]
            if self._spotlight:
                appearance = self._spotlight.applied(place, appearance)
            if self._is_editor and not appearance.symbol:
                slot = rect.inflate(-rect.width // 2, -rect.width // 2)
                rounded(surface, slot, None, slot.width // 4, theme.edge, 1 + slot.width // 16)
            paint_total(surface, rect, appearance, theme)

    # Input

    def _pixel(self, point: Point) -> Pixel:
        return math.floor(point[0] * self._scale), math.floor(point[1] * self._scale)

    def hover(self, point: Point | None) -> None:
        self.hovered = self.camera.place_at(self._pixel(point)) if point else None

    def press(self, point: Point, button: int) -> None:
        """Begin a click or a drag. The middle button pans, as does a press that hits nothing."""
        self._pressed_at, self._is_dragging = self._pixel(point), False
        self._is_on_overview = self.camera.overview.collidepoint(self._pressed_at)
        if self._is_on_overview:
            self.drag(point)
        elif self._handler and button != pygame.BUTTON_MIDDLE:
            self._pressed_place = self.camera.place_at(self._pressed_at)
            if self._pressed_place:
                self._handler.press(self._pressed_place, button)

    def drag(self, point: Point) -> None:
        if self._pressed_at is None:
            return
        (x, y), (to_x, to_y) = self._pressed_at, self._pixel(point)
        distance = math.hypot(to_x - x, to_y - y)
        threshold = max(_LEAST_DRAG * self._scale, _DRAG_SHARE_OF_CELL * self.camera.size)
        if self._is_on_overview:
            if area := self.camera.overview:  # a key may have shown the whole board meanwhile
                self.camera.centre_on((to_x - area.x) / area.width, (to_y - area.y) / area.height)
        elif not (self._pressed_place and self._handler):
            self.camera.pan(to_x - x, to_y - y)
        elif self._is_dragging or distance >= threshold:
            self._is_dragging = True
            steps = math.ceil(2 * distance / self.camera.size)
            for step in range(1, steps + 1):
                pixel = x + (to_x - x) * step // steps, y + (to_y - y) * step // steps
                if (place := self.camera.place_at(pixel)) and place != self._pressed_place:
                    self._pressed_place = place
                    self._handler.enter(place)
        else:
            return
        self._pressed_at = to_x, to_y

    def release(self, point: Point | None) -> None:
        held, self._pressed_place, self._pressed_at = self._pressed_place, None, None
        if held and self._handler:
            self._handler.release(is_cancelled=point is None)

    def scroll(self, point: Point, across: float, down: float) -> bool:
        self.camera.pan(*(round(-_SCROLL_STEP * turn * self._scale) for turn in (across, down)))
        self.hover(point)
        return self.camera.is_cropped

    def pinch(self, point: Point, factor: float) -> None:
        """Zoom; and as two fingers travel together, pan."""
        pixel = self._pixel(point)
        if self._pinched_at and self._now - self._pinched_at[1] < _PINCH_GAP_SECONDS:
            (x, y), _ = self._pinched_at
            self.camera.pan(pixel[0] - x, pixel[1] - y)
        self._pinched_at = pixel, self._now
        self.camera.zoom(factor, pixel)

    def key(self, key: str) -> bool:
        if self._handler and self._handler.key(key):
            return True
        plain = key.removeprefix("ctrl+")
        if action := keys_of(self.zoom_commands()).get(plain):
            action()
        elif plain in ARROWS and plain != key:
            down, right = ARROWS[plain]
            self.camera.pan(-right * self.camera.visible.w // 4, -down * self.camera.visible.h // 4)
        else:
            return False
        return True


def _draw_frame(surface: Surface, camera: Camera, theme: Theme, *, is_focused: bool) -> None:
    rim = camera.rim
    if theme.is_plain:
        frame = camera.visible.inflate(rim // 2 * 2, rim // 2 * 2)
        pygame.draw.rect(surface, theme.focus if is_focused else theme.frame, frame)
    else:
        edge, line = (theme.focus, rim // 2) if is_focused else (mix(theme.frame, WHITE, 0.2), 1)
        frame = camera.visible.inflate(2 * rim, 2 * rim)
        rounded(surface, frame, theme.frame, rim * 3 // 2, edge, line)


def _draw_cursor(surface: Surface, rect: Rect, theme: Theme) -> None:
    """Draw the keyboard's cursor as two rings, so that one stands out on any ground."""
    line, radius = max(2, rect.width // 13), rect.width // 7
    rounded(surface, rect, None, radius, theme.panel, line + max(1, line // 3))
    rounded(surface, rect, None, radius, theme.text, line)
