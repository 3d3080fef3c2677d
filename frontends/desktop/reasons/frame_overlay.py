"""Draws a reason's frame over a board: the signs that point at what its words speak of."""

from collections.abc import Collection
from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell
from lamplighter.engine.interface.basics import CountKind
from lamplighter.engine.interface.explaining import Role
from lamplighter.frontends.desktop.board.camera import Camera
from lamplighter.frontends.desktop.board.floors import SMALLEST_ROOMY
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.reasons import frame_drawings as drawings
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.smooth_drawing import stamp
from lamplighter.frontends.desktop.ui.theme import Colour, Theme
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.places import SIDES, TOTAL


@dataclass
class FrameOverlay(Widget):
    """Goes after the view, in the same box. It is repainted wherever the view is."""

    reason: Reason
    view: BoardView = field(compare=False)

    def draw(self, canvas: Canvas, state: State) -> None:
        surface, camera, theme = canvas.surface, self.view.camera, canvas.theme
        clip, frame = surface.get_clip(), self.reason.frame
        ink = theme.alarm if frame.role is Role.BREAK else theme.text
        if area := camera.visible.clip(clip):
            surface.set_clip(area)
            for count in frame.counts:
                if count.kind is not CountKind.WALL:
                    _draw_boundary(surface, camera, self.reason.extent_of(count), theme, ink)
            self._draw_marks(surface, theme, ink)
            if camera.size < SMALLEST_ROOMY:
                self._draw_finder(surface, theme)
        for place in self.reason.subjects:
            gutters = camera.gutter_rects()
            area = gutters[place[0] == TOTAL] if TOTAL in place else camera.visible
            surface.set_clip(area.clip(clip))
            self._draw_subject(surface, camera.rect_of(place), theme)
        surface.set_clip(clip)

    def _draw_marks(self, surface: Surface, theme: Theme, ink: Colour) -> None:
        reason, size = self.reason, self.view.camera.size
        frame, board = reason.frame, reason.board
        has_courtyards = bool(board.puzzle.regions)
        is_conclusion = frame.role is Role.CONCLUDE
        marked = {mark[:2] for mark in frame.marks}
        for cell in frame.cells:
            if is_conclusion or (frame.role is Role.FOLLOW and cell in marked):
                colour = theme.good if is_conclusion else ink
                square = drawings.surround(size, theme, colour, is_inset=has_courtyards)
                self._stamp(surface, square, cell)
            elif cell != frame.unlit and frame.role is not Role.SUPPOSE:  # a ghost stands out
                self._stamp(surface, drawings.outline(size, theme, ink), cell)
        for row, column, mark in frame.marks:
            if board.mark_at(row, column) is not mark:
                unplaced = drawings.unplaced(size, theme, mark, is_lantern=has_courtyards)
                self._stamp(surface, unplaced, (row, column))
        for cell in reason.supposed:
            self._stamp(surface, drawings.badge(size, theme, Role.SUPPOSE), cell)
        # A broken courtyard has no number to put the burst on.
        if is_conclusion or (frame.role is Role.BREAK and not reason.subjects):
            for cell in frame.cells:
                self._stamp(surface, drawings.badge(size, theme, frame.role), cell)

    def _draw_finder(self, surface: Surface, theme: Theme) -> None:
        """A wide loop round what the frame cites, whose signs are lost among many small cells."""
        reason, camera = self.reason, self.view.camera
        cited = [cell for count in reason.frame.counts for cell in count.cells]
        places = *reason.frame.cells, *reason.subjects, *cited
        if rects := [camera.rect_of(place) for place in places if TOTAL not in place]:
            line = camera.rim // 2
            margin = max(camera.size, 6 * line)
            loop = rects[0].unionall(rects).inflate(margin, margin).clip(camera.visible)
            rounded(surface, loop, None, margin // 2, theme.panel, 2 * line)
            rounded(surface, loop.inflate(-line, -line), None, margin // 2, theme.focus, line)

    def _draw_subject(self, surface: Surface, rect: Rect, theme: Theme) -> None:
        if self.reason.frame.role is Role.BREAK:
            stamp(surface, drawings.burst(rect.width, theme), rect.topleft)
        else:
            stamp(surface, drawings.ring(rect.width, theme, theme.text), rect.topleft)

    def _stamp(self, surface: Surface, drawing: Surface, cell: Cell) -> None:
        stamp(surface, drawing, self.view.camera.rect_of(cell).topleft)


def _draw_boundary(
    surface: Surface, camera: Camera, cells: Collection[Cell], theme: Theme, ink: Colour
) -> None:
    """A line round some cells, far enough inside them to leave a courtyard's border showing."""
    size = camera.size
    inset, line = max(2, round(size * 0.11)), max(1, round(size * 0.045))
    strips = []
    for row, column in cells:
        x, y = camera.rect_of((row, column)).topleft
        for down, right in SIDES:
            if (row + down, column + right) in cells:
                continue
            ends = []
            for way in (-1, 1):
                beside = row + way * abs(right), column + way * abs(down)
                turns_out = (beside[0] + down, beside[1] + right) in cells
                ends.append(inset if beside not in cells else -(inset + line) * turns_out)
            offset, length = (inset if down + right < 0 else size - inset - line), size - sum(ends)
            if down:
                strips.append(Rect(x + ends[0], y + offset, length, line))
            else:
                strips.append(Rect(x + offset, y + ends[0], line, length))
    for colour, growth in ((theme.panel, 2), (ink, 0)):
        for strip in strips:
            pygame.draw.rect(surface, colour, strip.inflate(growth, growth))
