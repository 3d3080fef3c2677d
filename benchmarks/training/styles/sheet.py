"""The page on which one board is drawn, with its colours and its labels."""

from itertools import product

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from benchmarks.training.labels import labels_of
from benchmarks.training.styles import colours
from benchmarks.training.styles.colours import brightness
from benchmarks.training.styles.fonts import blocky_mask, text_mask
from lamplighter.frontends.scene.theme import BLACK, WHITE, mix

CELL = 48
_THEMES = {"paper": 25, "light": 27, "pale": 14, "dark": 22, "inverse": 12, "hatched": 4}


class Sheet:
    """Places are in cells from the board's corner. `fills` is the colour behind each sign."""

    def __init__(self, rng, fonts, record, margin, other):
        self.rng, self.fonts, self.record, self.margin = rng, fonts, record, margin
        self.other, self.grid = other, record.get("marks") or record["grid"]
        self.rows, self.columns = len(self.grid), len(self.grid[0])
        self.cells = list(product(range(self.rows), range(self.columns)))
        self.labels = labels_of(record, margin)
        self.font, self._sized = self.any_font(), {}
        self.is_blocky = self.chance(0.06)
        self.has_numbers = any(sign.isdigit() for row in self.grid for sign in row)
        self.has_totals = "row_totals" in record or "column_totals" in record
        self.has_headings = not self.has_totals and self.chance(0.1)
        self._choose_colours()
        self.fills, self.room, self.has_bulb_tiles = {}, 1.0, False
        size = [(side + 2 * margin) * CELL for side in (self.columns, self.rows)]
        self.image = Image.new("RGB", size, self.page)
        self.pen = ImageDraw.Draw(self.image)

    def chance(self, probability):
        return self.rng.random() < probability

    def pick(self, weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def any_font(self):
        return self.rng.choice(self.rng.choice(self.fonts.families))

    def colour(self, *limits):
        return colours.between(self.rng, *limits)

    def against(self, grounds, least, first=None):
        return colours.against(self.rng, grounds, least, first)

    def _choose_colours(self):
        rng, colour, theme = self.rng, self.colour, self.pick(_THEMES)
        self.is_hatched = theme == "hatched"
        if self.is_hatched:
            self.floor = rng.choice([WHITE, WHITE, colour(0.88, 1)])
            self.wall = rng.choice([WHITE, self.floor])
        elif theme == "paper":
            self.floor, self.wall = WHITE, colour(0, rng.choice([0.02, 0.25]), 0.1)
        elif theme == "light":
            self.floor, self.wall = colour(0.6, 1), colour(0, 0.35, 0.8)
        elif theme == "pale":
            self.floor, self.wall = colour(0.92, 1), colour(0.35, 0.75, 0.6)
        elif theme == "dark" or not self.has_numbers:
            self.floor = colour(0.15, 0.55, 0.6)
            self.wall = mix(colour(0, 0.12), BLACK, brightness(self.floor) < 60)
        else:
            self.floor = colour(0.03, 0.25, 0.5)
            self.wall = mix(self.floor, colour(0.6, 1, 0.6), rng.uniform(0.22, 1))
        self.page = rng.choice(
            [self.floor, self.floor, WHITE, colour(0.9, 1), colour(0, 0.2), colour(0, 1), self.wall]
        )
        if theme in ("paper", "hatched") and self.chance(0.6):
            self.page = WHITE
        hue = rng.uniform(0.09, 0.18) if self.chance(0.78) else rng.uniform(0.05, 0.65)
        self.light = colours.from_hls(hue, rng.uniform(0.48, 0.9), rng.uniform(0.7, 1))
        if brightness(self.floor) < 130 and self.chance(0.5):
            self.light = mix(self.floor, self.light, rng.uniform(0.2, 0.8))
        if 60 < brightness(self.floor) < 215 and theme != "inverse" and self.chance(0.12):
            self.light = WHITE
        if self.chance(0.22):
            self.light = self.floor

    def at(self, row, column):
        return (column + self.margin) * CELL, (row + self.margin) * CELL

    def box(self, row, column, inset=0, rows=1, columns=1):
        x, y = self.at(row, column)
        return x + inset, y + inset, x + columns * CELL - 1 - inset, y + rows * CELL - 1 - inset

    def whole(self, reach=0):
        return self.box(0, 0, -reach, self.rows, self.columns)

    def sign(self, row, column):
        is_inside = 0 <= row < self.rows and 0 <= column < self.columns
        return self.grid[row][column] if is_inside else " "

    def is_open(self, row, column):
        return self.sign(row, column) in ".*x"

    def label(self, row, column):
        return self.labels[:, row + self.margin, column + self.margin]

    def write(self, text, row, column, height, ink, font=None, stretch=1.0):
        """Write a text, this many cells high, about a point."""
        key = font or self.font, text, height, stretch
        if key not in self._sized:
            mask, scale = text_mask(*key[:2]), height * CELL / 64
            if self.is_blocky and text.isdecimal():
                mask = blocky_mask(key[0], text)
            size = max(1, round(mask.width * scale * stretch)), max(1, round(mask.height * scale))
            self._sized[key] = mask.resize(size, Image.Resampling.BILINEAR)
        mask, (x, y) = self._sized[key], self.at(row, column)
        self.image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def roughen(self, image, strength):
        """An image with the grain of wood, grass or stone, or with a slow change of shade."""
        noise = np.random.default_rng(self.rng.getrandbits(32))
        shape = [max(2, side // self.rng.choice([2, 4, 9, 30, 400])) for side in image.size]
        grain = Image.fromarray(noise.integers(128 - strength, 128 + strength, shape, np.uint8))
        grain = grain.resize(image.size, Image.Resampling.BILINEAR).convert("RGB")
        return ImageChops.add(image, grain, offset=-128)
