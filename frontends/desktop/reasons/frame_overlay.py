"""Draws a reason's frame over a board: the signs that point at what its words speak of."""

from collections.abc import Collection, Sequence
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
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.smooth_drawing import stamp
from lamplighter.frontends.desktop.ui.theme import Colour, Theme
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.places import SIDES, TOTAL


@dataclass
class FrameOverlay(Widget):
    """It is laid over the view, in the same box, and is repainted wherever the view is."""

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
                    cells = self.reason.extent_of(count)
                    is_inset = count.kind is CountKind.REGION
                    _draw_boundary(surface, camera, cells, theme, ink, is_inset=is_inset)
            for stretch in frame.stretches:
                _draw_stretch(surface, camera, stretch, theme)
            self._draw_marks(surface, theme, ink)
            if frame.role is Role.OBSERVE and len(frame.stretches) > 1:
                self._number_stretches(surface, theme)
            if camera.size < SMALLEST_ROOMY:
                self._draw_loop(surface, theme)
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
        courtyards = (count for count in frame.counts if count.kind is CountKind.REGION)
        has_boundary = any(set(count.cells) == set(frame.cells) for count in courtyards)
        for cell in frame.cells:
            if is_conclusion or (frame.role is Role.FOLLOW and cell in marked):
                colour = theme.good if is_conclusion else ink
                square = drawings.surround(size, theme, colour, is_inset=has_courtyards)
                self._stamp(surface, square, cell)
            elif not (has_boundary or cell in frame.all_unlit or frame.role is Role.SUPPOSE):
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

    def _number_stretches(self, surface: Surface, theme: Theme) -> None:
        """A number at the start of each, so that they can be counted where they cross."""
        camera = self.view.camera
        radius = max(7, round(camera.size * 0.17))
        for number, stretch in enumerate(self.reason.frame.stretches, 1):
            first = camera.rect_of(stretch[0])
            is_across = stretch[0][0] == stretch[-1][0]
            x, y = first.midleft if is_across else first.midtop
            centre = (x + radius, y) if is_across else (x, y + radius)
            pygame.draw.circle(surface, theme.panel, centre, radius + 1)
            pygame.draw.circle(surface, theme.text, centre, radius)
            label = text.rendered(str(number), round(radius * 1.3), theme.panel, bold=True)
            surface.blit(label, label.get_rect(center=centre))

    def _draw_loop(self, surface: Surface, theme: Theme) -> None:
        """A loop round what the frame cites, which is easy to lose among many small cells.

        It runs along the grid's lines, so that it crosses no number and no mark.
        """
        reason, camera = self.reason, self.view.camera
        cited = [cell for count in reason.frame.counts for cell in count.cells]
        places = *reason.frame.cells, *reason.subjects, *cited
        if rects := [camera.rect_of(place) for place in places if TOTAL not in place]:
            half = max(1, camera.size // 14)
            around = rects[0].unionall(rects).inflate(2 * camera.size, 2 * camera.size)
            loop = around.clip(camera.whole).inflate(2 * half, 2 * half)
            pygame.draw.rect(surface, theme.focus, loop, 2 * half)

    def _draw_subject(self, surface: Surface, rect: Rect, theme: Theme) -> None:
        if self.reason.frame.role is Role.BREAK:
            stamp(surface, drawings.burst(rect.width, theme), rect.topleft)
        else:
            stamp(surface, drawings.ring(rect.width, theme, theme.text), rect.topleft)

    def _stamp(self, surface: Surface, drawing: Surface, cell: Cell) -> None:
        stamp(surface, drawing, self.view.camera.rect_of(cell).topleft)


def _draw_stretch(surface: Surface, camera: Camera, cells: Sequence[Cell], theme: Theme) -> None:
    """A rounded loop from wall to wall, clear of the marks inside it."""
    size = camera.size
    inset, line = round(size * 0.05), max(2, round(size * 0.045))
    loop = camera.rect_of(cells[0]).union(camera.rect_of(cells[-1])).inflate(-2 * inset, -2 * inset)
    corner = round(size * 0.35)
    pygame.draw.rect(surface, theme.panel, loop.inflate(2, 2), line + 2, border_radius=corner + 1)
    pygame.draw.rect(surface, theme.text, loop, line, border_radius=corner)


def _draw_boundary(
    surface: Surface,
    camera: Camera,
    cells: Collection[Cell],
    theme: Theme,
    ink: Colour,
    *,
    is_inset: bool,
) -> None:
    """A line round some cells: along their edge, or inset to leave a courtyard's border showing."""
    size = camera.size
    inset, line = max(2, round(size * 0.11)) * is_inset, max(1, round(size * 0.045))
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
