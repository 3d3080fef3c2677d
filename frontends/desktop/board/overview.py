"""The map beside a board that is larger than its view: all of it in small, with the view framed."""

from functools import lru_cache
from itertools import compress, repeat
from operator import contains

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell, Lighting
from lamplighter.frontends.desktop.board.camera import Camera
from lamplighter.frontends.desktop.ui.canvas import rounded
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing, stamp
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import WRONG
from lamplighter.frontends.scene.places import places_of
from lamplighter.frontends.scene.theme import BLACK, WHITE, Colour, Theme

_LIT = 128  # added to the code of a lit cell's symbol
_LIGHT_CODES = bytes(_LIT * bool(flags) for flags in range(256))
_MOST_ERRORS = 40
_VEIL_OPACITY = 70  # over what is out of view


class Overview:
    """The map of one view. It follows a move a frame late, so that the mark never waits for it."""

    def __init__(self) -> None:
        self.is_behind = False
        """Whether it needs another frame to show the latest move."""
        self._scene: Scene | None = None
        self._picture: Surface | None = None
        self._errors: list[Cell] = []
        self._style: object = None

    def follow(self, scene: Scene, camera: Camera) -> list[Rect]:
        """Move on to a scene, and name the pixels that this changes."""
        old = self._scene
        if old and old.lighting is scene.lighting and old.shows_errors == scene.shows_errors:
            self.is_behind = False
            return []
        if old and old.layout is scene.layout and camera.overview and not self.is_behind:
            self.is_behind = True
            return []
        self._scene, self._picture, self.is_behind = scene, None, False
        return [camera.overview.inflate(camera.rim, camera.rim)] if camera.overview else []

    def draw(self, surface: Surface, camera: Camera, theme: Theme) -> None:
        scene, area, line = self._scene, camera.overview, max(1, camera.rim // 3)
        frame = area.inflate(4 * line, 4 * line)
        if not (scene and area and frame.colliderect(surface.get_clip())):
            return
        if self._picture is None or self._style != (area.size, theme):
            self._picture = plan_of(scene.lighting, scene.puzzle.columns, area.size, theme)
            self._errors = _errors_of(scene) if scene.shows_errors else []
            self._style = area.size, theme
        rounded(surface, frame, theme.frame, 2 * line, theme.edge, 1)
        surface.blit(self._picture, area)
        view, veil = view_on_map(camera), Surface(area.size, pygame.SRCALPHA)
        veil.fill((*theme.wall, _VEIL_OPACITY))
        veil.fill((0, 0, 0, 0), view.move(-area.x, -area.y).clip(veil.get_rect()))
        surface.blit(veil, area)
        rows, columns = scene.layout.shape
        image = _error_spot(4 * line + 2, theme)
        spot = image.get_rect()
        for row, column in self._errors:
            spot.centerx = area.x + (2 * column + 1) * area.width // (2 * columns)
            spot.centery = area.y + (2 * row + 1) * area.height // (2 * rows)
            stamp(surface, image, spot.clamp(area).topleft)
        # Two rings, so that one stands out on any ground.
        pygame.draw.rect(surface, BLACK, view.inflate(4 * line, 4 * line), line)
        pygame.draw.rect(surface, WHITE, view.inflate(2 * line, 2 * line), line)


def view_on_map(camera: Camera) -> Rect:
    """The part of the map that stands for the cells in view."""
    area, whole, visible = camera.overview, camera.whole, camera.visible
    across, down = area.width / whole.width, area.height / whole.height
    corner = area.x + (visible.x - whole.x) * across, area.y + (visible.y - whole.y) * down
    return Rect(corner, (max(1, visible.width * across), max(1, visible.height * down)))


def plan_of(lighting: Lighting, columns: int, size: tuple[int, int], theme: Theme) -> Surface:
    """A board's walls and light, with a plain spot of colour for each cell."""
    symbols, light = lighting.symbols, lighting.flags.translate(_LIGHT_CODES)
    codes = (int.from_bytes(symbols) | int.from_bytes(light)).to_bytes(len(symbols))
    image = pygame.image.frombuffer(codes, (columns, len(codes) // columns), "P")
    image.set_palette(_palette(theme))
    # Stretched smoothly, a board of few cells would be a blur.
    times = -(-size[0] // columns)
    sharp = pygame.transform.scale(image, (columns * times, image.get_height() * times))
    return pygame.transform.smoothscale(sharp.convert(), size)


@lru_cache(maxsize=4)
def _palette(theme: Theme) -> list[Colour]:
    dark = [theme.floor if chr(code) in ".x" else theme.wall for code in range(_LIT)]
    return dark + [theme.lit_floor] * _LIT


@lru_cache(maxsize=4)
def _error_spot(size: int, theme: Theme) -> Surface:
    drawing = SmoothDrawing(size)
    drawing.disc(WHITE, 0.5, 0.5, 0.5)
    drawing.disc(theme.alarm, 0.5, 0.5, 0.38)
    return drawing.finish()


def _errors_of(scene: Scene) -> list[Cell]:
    """Where the first few clashes and wrong counts are."""
    puzzle, clashes = scene.puzzle, scene.lighting.clashes
    cells: list[Cell] = []
    at = clashes.find(1)
    while at >= 0 and len(cells) < _MOST_ERRORS:
        cells.append(divmod(at, puzzle.columns))
        at = clashes.find(1, at + 1)
    wrong = compress(puzzle.counts, map(contains, repeat(frozenset(WRONG)), scene.count_states))
    for count in list(wrong)[:_MOST_ERRORS]:
        cells += [(max(0, row), max(0, column)) for row, column in places_of(puzzle, count)[:1]]
    return cells
