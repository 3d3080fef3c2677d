"""Bulbs and crosses: drawn from shapes, or taken from a font."""

import math

from PIL import Image, ImageDraw, ImageOps

from benchmarks.training.styles import colours
from benchmarks.training.styles.fonts import icon
from benchmarks.training.styles.sheet import CELL
from lamplighter.frontends.scene.theme import BLACK, WHITE


def draw_marks(sheet):
    """Stamps are made at twice the size, to be smooth."""
    for sign, make in (("*", _bulb), ("x", _cross)):
        cells = [cell for cell in sheet.cells if sheet.sign(*cell) == sign]
        if cells and not (sign == "*" and sheet.has_bulb_tiles):
            stamp = Image.new("RGBA", (2 * CELL, 2 * CELL))
            make(sheet, stamp, sorted({sheet.fills[cell] for cell in cells}))
            stamps = [stamp.reduce(2)] * 2
            if sheet.chance(0.2):  # some are shown to be wrong
                red = ImageOps.colorize(stamps[0].convert("L"), (90, 0, 0), colours.red(sheet.rng))
                stamps.append(Image.merge("RGBA", (*red.split(), stamps[0].getchannel("A"))))
            for cell in cells:
                is_clear = sheet.fills[cell][1] > 120 or sheet.fills[cell][0] < 120
                stamp = sheet.rng.choice(stamps) if is_clear else stamps[0]
                sheet.image.paste(stamp, sheet.at(*cell), stamp)


def _bulb(sheet, stamp, grounds):
    rng = sheet.rng
    kind = sheet.pick({"drawn": 55, "icon": 40 * bool(sheet.fonts.bulbs), "letter": 7})
    if kind == "drawn":
        _drawn_bulb(sheet, ImageDraw.Draw(stamp), grounds)
        return
    ink = sheet.against(grounds, 45, rng.choice([BLACK, (255, 200, 0), (240, 150, 0), None]))
    if kind == "icon":
        _place(sheet, stamp, icon(*rng.choice(sheet.fonts.bulbs), ink), rng.uniform(0.42, 0.95))
    else:
        _place(sheet, stamp, icon(sheet.font, rng.choice("***@LLBOOo"), ink), rng.uniform(0.3, 0.6))


def _place(sheet, stamp, picture, size):
    rng, side = sheet.rng, round(2 * CELL * size * sheet.room)
    picture = ImageOps.contain(picture, (side, side))
    if sheet.chance(0.1):  # on a white square, as a picture without transparency is
        stamp.paste((*WHITE, 255), (6, 6, 2 * CELL - 6, 2 * CELL - 6))
    if sheet.chance(0.3):
        picture = picture.resize((round(picture.width * rng.uniform(0.9, 1.25)), picture.height))
    if sheet.chance(0.06):
        picture = picture.rotate(rng.uniform(-35, 35), Image.Resampling.BILINEAR, expand=True)
    stamp.alpha_composite(picture, [CELL - n // 2 + rng.randint(-4, 4) for n in picture.size])


def _drawn_bulb(sheet, pen, grounds):
    rng = sheet.rng
    size = rng.uniform(0.42, 0.97) * CELL * sheet.room
    x, y = CELL + rng.uniform(-4, 4), CELL + rng.uniform(-5, 5)
    fill = rng.choice(
        [WHITE, (255, 230, 20), (255, 190, 50), (255, 245, 170), sheet.colour(0, 1), BLACK]
    )
    edge, width = sheet.against(grounds, 70, rng.choice([BLACK, None])), rng.randint(2, 6)
    if sheet.chance(0.45):
        fill = edge = sheet.against(grounds, 35, fill)

    def disc(down, radius, colour=fill):
        middle, radius = y + down * size, radius * size
        pen.ellipse((x - radius, middle - radius, x + radius, middle + radius), colour, edge, width)

    def shape(points, colour=fill):
        points = [(x + a * size, y + b * size) for a, b in points]
        pen.polygon(points, colour)
        pen.line([*points, points[0]], edge, width)

    def rays(down, inner, angles):
        for angle in map(math.radians, angles):
            a, b = math.cos(angle) * size, math.sin(angle) * size
            middle = y + down * size
            pen.line((x + a * inner, middle + b * inner, x + a, middle + b), edge, width)

    kind = rng.choices(["disc", "bulb", "sun", "star", "lantern"], [5, 8, 2, 1, 1])[0]
    if kind == "disc":
        disc(0, 0.95)
        if sheet.chance(0.15):
            disc(0, 0.5, sheet.colour(0, 1))
        elif sheet.chance(0.15):  # a gleam
            pen.ellipse((x - size / 2, y - size / 2, x, y), WHITE)
    elif kind == "sun":
        rays(0, 0.6, range(0, 360, rng.choice([30, 45])))
        disc(0, rng.uniform(0.45, 0.65))
    elif kind == "star":
        tips = rng.choice([5, 5, 8])
        turns = [(math.pi * n / tips, 0.5 if n % 2 else 1) for n in range(2 * tips)]
        shape([(math.sin(turn) * reach, -math.cos(turn) * reach) for turn, reach in turns])
    elif kind == "lantern":
        shape([(-0.55, -0.45), (0.55, -0.45), (0.4, 0.8), (-0.4, 0.8)])
        shape([(-0.65, -0.45), (0, -0.95), (0.65, -0.45)], edge)
        disc(0.2, 0.2, sheet.colour(0.3, 0.7))
    else:
        radius, neck = rng.uniform(0.48, 0.7), rng.uniform(0.17, 0.3)
        if sheet.chance(0.35):
            rays(-0.15, radius + 0.15, range(135, 406, 45))
        base = rng.choice([edge, fill, (140, 140, 140)])
        shape([(-neck, 0.4), (neck, 0.4), (neck, 0.85), (0, 0.97), (-neck, 0.85)], base)
        if sheet.chance(0.7):
            shape([(-radius * 0.8, 0.05), (radius * 0.8, 0.05), (neck, 0.55), (-neck, 0.55)])
        disc(-0.25, radius)
        if sheet.chance(0.4):
            coil = [(-0.1, 0.4), (-0.2, -0.15), (0, 0), (0.2, -0.15), (0.1, 0.4)]
            pen.line([(x + a * size, y + b * size) for a, b in coil], sheet.colour(0, 0.6), 2)


def _cross(sheet, stamp, grounds):
    rng, pen = sheet.rng, ImageDraw.Draw(stamp)
    ink = sheet.against(grounds, 45, rng.choice([BLACK, None, colours.red(rng, 0.4, 0.55)]))
    kind = sheet.pick({"cross": 4, "dot": 3, "square": 3, "icon": 2.5})
    reach = rng.uniform(*{"dot": (0.07, 0.28), "square": (0.12, 0.36)}.get(kind, (0.15, 0.75)))
    low, high = CELL * (1 - reach), CELL * (1 + reach)
    if kind == "icon":
        letter = sheet.font, rng.choice("xX")
        font, sign = rng.choice(sheet.fonts.crosses + [letter] * 8)
        _place(sheet, stamp, icon(font, sign, ink), rng.uniform(0.25, 0.65))
    elif kind == "cross":
        width = rng.randint(2, 4 + int(reach * 14))
        pen.line((low, low, high, high), ink, width)
        pen.line((low, high, high, low), ink, width)
    else:
        (pen.ellipse if kind == "dot" else pen.rectangle)((low, low, high, high), ink)
