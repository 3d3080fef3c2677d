"""Draws a reason's frame over a board: the signs that point at what its words speak of."""

from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell, Mark
from lamplighter.engine.interface.explaining import Role
from lamplighter.frontends.desktop.board.floors import SMALLEST_ROOMY
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.reasons import frame_drawings as drawings
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.smooth_drawing import stamp
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.counting_signs import TallyLabel, label_of, rod_pieces
from lamplighter.frontends.scene.frame_signs import (
    boundary_of,
    bounded_by,
    cited_by,
    signs_of,
    subjects_of,
)
from lamplighter.frontends.scene.places import TOTAL
from lamplighter.frontends.scene.theme import Colour, Theme


@dataclass
class FrameOverlay(Widget):
    """It is laid over the view, in the same box, and is repainted wherever the view is."""

    reason: Reason
    view: BoardView = field(compare=False)

    def draw(self, canvas: Canvas, state: State) -> None:
        surface, camera, theme = canvas.surface, self.view.camera, canvas.theme
        clip, frame, puzzle = surface.get_clip(), self.reason.frame, self.reason.before.puzzle
        if area := camera.visible.clip(clip):
            surface.set_clip(area)
            for count in bounded_by(frame):
                strips = boundary_of(puzzle, count, camera.size)
                ink = theme.alarm if frame.role is Role.BREAK else theme.text
                _draw_strips(surface, [Rect(s).move(camera.origin) for s in strips], theme, ink)
            self._draw_rods(surface, theme)
            self._draw_unplaced(surface, theme)
            if camera.size < SMALLEST_ROOMY:
                self._draw_loop(surface, theme)
        for sign, place in signs_of(puzzle, self.reason.played):
            surface.set_clip(self._area_of(place).clip(clip))
            rect, has_courtyards = camera.rect_of(place), bool(puzzle.regions)
            picture = drawings.picture_of(sign, rect.width, theme, has_courtyards=has_courtyards)
            stamp(surface, picture, rect.topleft)
        for label in (label_of(puzzle, tally) for tally in frame.tallies):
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

    def _draw_unplaced(self, surface: Surface, theme: Theme) -> None:
        board, camera = self.reason.board, self.view.camera
        for row, column, mark in self.reason.frame.marks:
            if board.mark_at(row, column) is not mark:
                is_lantern = bool(board.puzzle.regions)
                unplaced = drawings.unplaced(camera.size, theme, mark, is_lantern=is_lantern)
                stamp(surface, unplaced, camera.rect_of((row, column)).topleft)

    def _draw_rods(self, surface: Surface, theme: Theme) -> None:
        frame, board, camera = self.reason.frame, self.reason.board, self.view.camera
        (left, top), size = camera.origin, camera.size
        marked = {mark[:2] for mark in frame.marks}
        line, strips = max(1, round(size * 0.042)), []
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
        places = *cited_by(reason.frame), *subjects_of(reason.before.puzzle, reason.frame)
        if rects := [camera.rect_of(place) for place in places if TOTAL not in place]:
            half = max(1, camera.size // 14)
            around = rects[0].unionall(rects).inflate(2 * camera.size, 2 * camera.size)
            loop = around.clip(camera.whole).inflate(2 * half, 2 * half)
            pygame.draw.rect(surface, theme.focus, loop, 2 * half)


def _draw_label(
    surface: Surface, place: Rect, within: Rect, label: TallyLabel, theme: Theme
) -> None:
    ground, ink = (theme.text, theme.panel) if label.is_room else (theme.panel, theme.text)
    height = max(17, round(place.width * 0.34))
    figures = text.rendered(label.text, round(height * 0.72), ink, bold=True)
    rect = Rect(0, 0, max(height, figures.get_width() + height // 2), height)
    x, y = (round(share * place.width) for share in label.centre)
    rect.center = place.x + x, place.y + y
    rect.clamp_ip(within)
    rounded(surface, rect, ground, height // (2 if label.is_room else 6), ink, 1)
    surface.blit(figures, figures.get_rect(center=rect.center))


def _draw_strips(surface: Surface, strips: list[Rect], theme: Theme, ink: Colour) -> None:
    """Straight lines, with one rim round them all."""
    for colour, growth in ((theme.panel, 2), (ink, 0)):
        for strip in strips:
            pygame.draw.rect(surface, colour, strip.inflate(growth, growth))
