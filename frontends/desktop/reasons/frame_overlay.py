"""Draws a reason's frame over a board: the signs that point at what its words speak of."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell, Mark
from lamplighter.engine.interface.basics import CountKind
from lamplighter.engine.interface.explaining import Role
from lamplighter.frontends.desktop.board.camera import Camera
from lamplighter.frontends.desktop.board.floors import SMALLEST_ROOMY
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.reasons import frame_drawings as drawings
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.smooth_drawing import stamp
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.counting_signs import TallyLabel, label_of, rod_pieces
from lamplighter.frontends.scene.places import SIDES, TOTAL
from lamplighter.frontends.scene.theme import Colour, Theme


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
            for count in self.reason.bounded:
                cells, is_inset = self.reason.extent_of(count), count.kind is CountKind.REGION
                _draw_boundary(surface, camera, cells, theme, ink, is_inset=is_inset)
            self._draw_rods(surface, theme)
            self._draw_marks(surface, theme, ink)
            if camera.size < SMALLEST_ROOMY:
                self._draw_loop(surface, theme)
        for place in self.reason.subjects:
            surface.set_clip(self._area_of(place).clip(clip))
            self._draw_subject(surface, camera.rect_of(place), theme)
        for label in (label_of(self.reason.before.puzzle, tally) for tally in frame.tallies):
            area, rect = self._area_of(label.place), camera.rect_of(label.place)
            if area.colliderect(rect):
                surface.set_clip(clip)
                _draw_label(
                    surface, rect, area.inflate(2 * camera.rim, 2 * camera.rim), label, theme
                )
        surface.set_clip(clip)

    def _area_of(self, place: Cell) -> Rect:
        camera = self.view.camera
        return camera.gutter_rects()[place[0] == TOTAL] if TOTAL in place else camera.visible

    def _draw_marks(self, surface: Surface, theme: Theme, ink: Colour) -> None:
        reason, size = self.reason, self.view.camera.size
        frame, board = reason.frame, reason.board
        has_courtyards = bool(board.puzzle.regions)
        is_conclusion = frame.role is Role.CONCLUDE
        marked = {mark[:2] for mark in frame.marks}
        courtyards = (count for count in frame.counts if count.kind is CountKind.REGION)
        has_boundary = any(set(count.cells) == set(frame.cells) for count in courtyards)
        for cell, times in Counter(frame.places).items():
            if cell not in marked:
                self._stamp(surface, drawings.dot(size, theme, is_ringed=times > 1), cell)
        for cell in frame.cells:
            if is_conclusion or (frame.role is Role.FOLLOW and cell in marked):
                colour = theme.good if is_conclusion else ink
                square = drawings.surround(size, theme, colour, is_inset=has_courtyards)
                self._stamp(surface, square, cell)
            elif not (has_boundary or cell in frame.unlit or frame.role is Role.SUPPOSE):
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

    def _draw_rods(self, surface: Surface, theme: Theme) -> None:
        frame, board, camera = self.reason.frame, self.reason.board, self.view.camera
        (left, top), size = camera.origin, camera.size
        marked = {mark[:2] for mark in frame.marks}
        line, strips = max(1, round(size * 0.035)), []
        for stretch in frame.stretches:
            marked.update(at for at in stretch if board.mark_at(*at) is not Mark.UNDECIDED)
            for (x0, y0), (x1, y1) in rod_pieces(stretch, marked):
                strip = Rect(left + x0 * size, top + y0 * size, (x1 - x0) * size, (y1 - y0) * size)
                strips.append(strip.inflate(2 * line, 2 * line))
        _draw_strips(surface, strips, theme, theme.text)

    def _draw_loop(self, surface: Surface, theme: Theme) -> None:
        """A loop round what the frame cites, which is easy to lose among many small cells.

        It runs along the grid's lines, so that it crosses no number and no mark.
        """
        reason, camera = self.reason, self.view.camera
        cited = [cell for count in reason.frame.counts for cell in count.cells]
        places = *reason.frame.cells, *reason.frame.places, *reason.subjects, *cited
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


def _draw_label(
    surface: Surface, place: Rect, within: Rect, label: TallyLabel, theme: Theme
) -> None:
    ground, ink = (theme.text, theme.panel) if label.is_room else (theme.panel, theme.text)
    height = max(14, round(place.width * 0.34))
    figures = text.rendered(label.text, round(height * 0.72), ink, bold=True)
    rect = Rect(0, 0, max(height, figures.get_width() + height // 2), height)
    x, y = (round(share * place.width) for share in label.centre)
    rect.center = place.x + x, place.y + y
    rect.clamp_ip(within)
    rounded(surface, rect, ground, height // (2 if label.is_room else 6), ink, 1)
    surface.blit(figures, figures.get_rect(center=rect.center))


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
    _draw_strips(surface, strips, theme, ink)


def _draw_strips(surface: Surface, strips: list[Rect], theme: Theme, ink: Colour) -> None:
    """Straight lines, with one rim round them all."""
    for colour, growth in ((theme.panel, 2), (ink, 0)):
        for strip in strips:
            pygame.draw.rect(surface, colour, strip.inflate(growth, growth))
