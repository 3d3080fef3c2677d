"""A small, still picture of a board."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from lamplighter.engine import Cell, Game, Puzzle
from lamplighter.frontends.desktop.board.overview import plan_of
from lamplighter.frontends.desktop.board.tiles import Tiles, paint_total
from lamplighter.frontends.desktop.ui.canvas import Canvas, rounded
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import Highlight, Highlights
from lamplighter.frontends.scene.places import TOTAL, gutters_of
from lamplighter.frontends.scene.theme import Theme

_LONGEST_DETAILED_SIDE = 32
_SMALLEST_TILE = 20
_SMALLEST_TOTAL = 13


@dataclass
class Thumbnail(Widget):
    game: Game
    shows_errors: bool = False
    highlights: Highlights | None = None

    def draw(self, canvas: Canvas, state: State) -> None:
        puzzle, theme = self.game.puzzle, canvas.theme
        rim = max(1, canvas.pixels(1.5 if theme.is_plain else 3))
        radius = 0 if theme.is_plain else rim * 3 // 2
        room = canvas.rect(self.box).inflate(-2 * rim, -2 * rim)
        left, top = gutters_of(puzzle)
        size = min(room.width / (puzzle.columns + left), room.height / (puzzle.rows + top))
        if size < _SMALLEST_TOTAL:
            left = top = False
            size = min(room.width / puzzle.columns, room.height / puzzle.rows)
        size = int(size) if size >= _SMALLEST_TILE else size
        cells = Rect(0, 0, max(1, int(size * puzzle.columns)), max(1, int(size * puzzle.rows)))
        cells.center = room.centerx + int(size * left / 2), room.centery + int(size * top / 2)
        marks, highlights = tuple(self.game.marks), tuple((self.highlights or {}).items())
        image, scene = _image(puzzle, marks, highlights, cells.size, theme, self.shows_errors)
        rounded(canvas.surface, cells.inflate(2 * rim, 2 * rim), theme.frame, radius)
        canvas.surface.blit(image, cells)
        if scene is not None:
            side = int(size)
            for row in range(puzzle.rows * left):
                rect = Rect(cells.left - side - rim, cells.top + int(row * size), side, side)
                paint_total(canvas.surface, rect, scene[row, TOTAL], theme)
            for column in range(puzzle.columns * top):
                rect = Rect(cells.left + int(column * size), cells.top - side - rim, side, side)
                paint_total(canvas.surface, rect, scene[TOTAL, column], theme)


@lru_cache(maxsize=48)
def _image(
    puzzle: Puzzle,
    marks: tuple[str, ...],
    highlights: tuple[tuple[Cell, Highlight], ...],
    size: tuple[int, int],
    theme: Theme,
    shows_errors: bool,
) -> tuple[Surface, Scene | None]:
    game = Game(puzzle, marks)
    if max(puzzle.rows, puzzle.columns) > _LONGEST_DETAILED_SIDE:
        return plan_of(game.lighting, puzzle.columns, size, theme), None
    scene = Scene(game, dict(highlights), shows_errors=shows_errors)
    side = max(_SMALLEST_TILE, size[0] // puzzle.columns)
    tiles = _tiles(side, theme, bool(puzzle.regions))
    image = Surface((side * puzzle.columns, side * puzzle.rows))
    for (row, column), appearance in scene.cells().items():
        image.blit(tiles[appearance], (column * side, row * side))
    return pygame.transform.smoothscale(image, size), scene


@lru_cache(maxsize=4)
def _tiles(size: int, theme: Theme, has_lanterns: bool) -> Tiles:
    return Tiles(size, theme, has_lanterns=has_lanterns)
