"""The look of one cell: flat, or a button, a brick or a boulder."""

import math

from PIL import Image, ImageDraw

from benchmarks.training.styles.sheet import CELL
from lamplighter.frontends.scene.theme import BLACK, WHITE, mix

FINISHES = {"flat": 10, "edged": 4, "bevel": 3, "shadow": 2, "gradient": 2, "grain": 1}
WALL_FINISHES = FINISHES | {"bricks": 1, "hatching": 1, "panel": 1, "grain": 2}


class Tiles:
    """Stamps of one shape and finish, in any colour. `insets` are in pixels, across and down."""

    def __init__(self, sheet, insets=(0, 0), radius=0, finish="flat"):
        rng = sheet.rng
        self._sheet, self._radius, self._finish, self._stamps = sheet, radius, finish, {}
        self._box = (*insets, *(CELL - 1 - inset for inset in insets))
        self._depth, self._width = rng.uniform(0.15, 0.6), rng.randint(1, 4)
        self._edge = rng.choice([None, None, BLACK, sheet.colour(0.3, 0.8)])
        self._slopes = rng.choice([slice(1), slice(1, 2), slice(2)])
        self._mask = Image.new("L", (CELL, CELL))
        pen = ImageDraw.Draw(self._mask)
        if finish == "boulder":
            turns = ((n * math.pi / 6, rng.uniform(0.36, 0.5) * CELL) for n in range(12))
            corners = [(math.sin(turn) * reach, math.cos(turn) * reach) for turn, reach in turns]
            pen.polygon([(x + CELL / 2, y + CELL / 2) for x, y in corners], 255)
        else:
            pen.rounded_rectangle(self._box, radius, 255)

    def paint(self, cell, fill):
        if fill not in self._stamps:
            self._stamps[fill] = self._stamp(fill)
        self._sheet.image.paste(self._stamps[fill], self._sheet.at(*cell), self._mask)

    def _stamp(self, fill):
        stamp, finish, width = Image.new("RGB", (CELL, CELL), fill), self._finish, self._width
        pen, (left, top, right, bottom) = ImageDraw.Draw(stamp), self._box
        pale, deep = mix(fill, WHITE, self._depth * 0.7), mix(fill, BLACK, self._depth)
        if finish == "edged":
            pen.rounded_rectangle(self._box, self._radius, None, self._edge or deep, min(width, 2))
        if finish == "bevel":
            pen.line((left, bottom, left, top, right, top), pale, 2 * width)
            pen.line((left, bottom, right, bottom, right, top), deep, 2 * width)
        if finish == "shadow":
            pen.rectangle((left, bottom - width, right, bottom), deep)
        if finish == "gradient":
            for y in range(CELL):
                pen.line((0, y, CELL, y), mix(mix(fill, pale, 0.5), deep, y / CELL / 2))
        if finish == "bricks":
            for course, y in enumerate(range(0, CELL, 12)):
                for x in range(-12 * (course % 2), CELL, 24):
                    pen.rectangle((x, y, x + 24, y + 12), None, deep if width % 2 else pale)
        if finish == "hatching":
            for x in range(0, 2 * CELL, 4 + 2 * width):
                pen.line((x, 0, x - CELL, CELL), mix(fill, pale, 0.6), 2)
        if finish == "pen strokes":
            for x in range(0, 2 * CELL, 3 + 2 * width):
                for start, end in [(x, x - CELL), (x - CELL, x)][self._slopes]:
                    pen.line(
                        (start, 0, end, CELL), mix(fill, BLACK, 0.4 + self._depth), 1 + width // 3
                    )
        if finish == "panel":
            inner = left + 4, top + 4, right - 4, bottom - 4
            pen.rounded_rectangle(inner, self._radius // 2, None, pale, min(width, 2))
        if finish in ("grain", "boulder"):
            return self._sheet.roughen(stamp, round(self._depth * 60))
        return stamp
