"""Half-played games, as Lamplighter's own window and printer draw them."""

import io
from functools import cache

from tests.support.window import Window, solution_of  # before pygame, which it keeps quiet

# isort: split
import cv2
import numpy as np
import pygame

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player.attempt import Attempt, Origin
from lamplighter.frontends.printing import inks
from lamplighter.frontends.printing.board import MARGIN, board_picture
from lamplighter.frontends.printing.png import png_bytes
from lamplighter.puzzles.packs import catalogue

VARIANTS = ("classic", "akagram", "regional")


@cache
def puzzles(variant, *, for_training):
    """Every other puzzle of the graded packs, so that none is both learnt and measured."""
    names = (f"{variant}-{grade}" for grade in ("easy", "medium", "hard", "expert"))
    return [puzzle for name in names for puzzle in catalogue.find(name)][for_training::2]


def half_played(rng, puzzle, slips=0):
    """A game with some of its bulbs and crosses, and this many bulbs that may be wrong."""
    game, bulbs = Game(puzzle), solution_of(puzzle)
    cells = [(r, c) for r in range(puzzle.rows) for c in range(puzzle.columns)]
    others = [cell for cell in cells if puzzle.is_open(*cell) and cell not in bulbs]
    game.set_marks(rng.sample(bulbs, round(len(bulbs) * rng.uniform(0.2, 0.8))), "bulb")
    game.set_marks(rng.sample(others, round(len(others) * rng.uniform(0, 0.3))), "cross")
    game.set_marks(rng.sample(others, slips), "bulb")
    return game


class Screenshots(Window):
    def take(self, rng, game, theme, size, cursor=None):
        """The window as a BGR array, with the left, the top and the cell size of its board."""
        app = self.app
        while len(app.screens) > 1:
            app.back()
        app.change_settings(theme=theme, animates=False)
        if size != self.surface.get_size():
            self.resize(size)
        app.go_to.play(Attempt(game, app.store, Origin.IMPORTED), None, "")
        self.step()
        if rng.random() < 0.5:
            self.point((rng.randrange(game.puzzle.rows), rng.randrange(game.puzzle.columns)))
        if rng.random() < 0.25:
            self.keys("down", "right")
        if cursor:
            self.keys("down")
            self.board.move_cursor(cursor)
        self.wait(1)
        corner = self.board.camera.rect_of((0, 0))
        return _array(self.surface), (corner.left, corner.top, corner.width)


def printed(game, cell, *, is_black=False, is_lit=False):
    """A printed board as a BGR array, with its left, its top and its cell size."""
    picture = board_picture(game, is_lit=is_lit, inks=inks.BLACK if is_black else inks.COLOUR)
    surface = pygame.image.load(io.BytesIO(png_bytes(picture, cell)))
    left, top = (round((MARGIN - edge) * cell) for edge in picture.bounds[:2])
    return _array(surface), (left, top, cell)


def _array(surface):
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8)
    return cv2.cvtColor(pixels.reshape(*surface.get_size()[::-1], 3), cv2.COLOR_RGB2BGR)
