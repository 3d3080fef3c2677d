"""What lies round a board: panels, buttons, captions and prose."""

from benchmarks.training.styles.fonts import text_mask
from benchmarks.training.styles.sheet import CELL
from lamplighter.frontends.scene.theme import BLACK, mix

_WORDS = (
    *("Akari", "Light Up", "Puzzle", "Easy", "Hard", "7x7", "10 x 10", "Undo", "Reset", "No. 12"),
    *("0:42", "Level 3", "Figure 1:", "ID 8,204,113", "Check", "the bulbs", "Solution", "New game"),
    *("Next", "Hint", "Puzzle 2 of 5", "(a)", "(b) Solved", "Moves: 14", "File", "Help", "<", "+"),
)


def draw_clutter(sheet):
    rng = sheet.rng
    clear = 1.1 if sheet.has_totals or sheet.has_headings else rng.uniform(0.1, 0.8)
    ink = sheet.against([sheet.page], 90)
    if sheet.chance(0.35):
        _draw_panel(sheet, clear, ink)
    if sheet.chance(0.15):
        sheet.image.paste(sheet.roughen(sheet.image, rng.randint(4, 30)))
    if sheet.chance(0.15):  # a title bar
        bottom = sheet.at(-clear - rng.uniform(0, 0.5), 0)[1]
        bar = 0, bottom - rng.uniform(0.4, 2) * CELL, sheet.image.width, bottom
        sheet.pen.rectangle(bar, rng.choice([sheet.wall, sheet.colour(0, 1)]))
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        _draw_line_of_words(sheet, clear, ink)
    for _ in range(rng.choice([0, 0, 2, 4, 8])):
        height, text = rng.uniform(0.15, 0.6), rng.choice(_WORDS)
        gap = clear + height * 0.8 + rng.uniform(0, 0.7)
        half = _half_width(sheet.font, text, height) + 0.2
        row, column = rng.choice(
            [
                (-gap, rng.uniform(0, sheet.columns)),
                (sheet.rows + gap, rng.uniform(0, sheet.columns)),
                (rng.uniform(0, sheet.rows), -gap - half),
                (rng.uniform(0, sheet.rows), sheet.columns + gap + half),
            ]
        )
        look = _button_look(sheet, ink, 0.4)
        _draw_word(sheet, text, (row, column), (height, half), sheet.font, look)


def _draw_panel(sheet, clear, ink):
    rng = sheet.rng
    reach = rng.uniform(clear, clear + 1) * CELL
    ways = (way * reach * rng.choice([1, 1, 1, 3]) for way in (-1, -1, 1, 1))
    panel = [side + way for side, way in zip(sheet.whole(), ways, strict=True)]
    outside = rng.choice([sheet.page, sheet.colour(0, 1)])
    sheet.pen.rectangle((0, 0, *sheet.image.size), outside)
    if sheet.chance(0.3):
        sheet.pen.rounded_rectangle([side + 5 for side in panel], 12, mix(outside, BLACK, 0.25))
    radius, width = rng.choice([0, 0, 14]), rng.choice([0, 0, 1, 2, 5])
    sheet.pen.rounded_rectangle(panel, radius, sheet.page, ink, width)


def _draw_line_of_words(sheet, clear, ink):
    """A row of buttons, or a line of prose, above the board or below it."""
    rng, font = sheet.rng, sheet.any_font()
    height, look = rng.uniform(0.18, 0.45), _button_look(sheet, ink, 0.6)
    gap = clear + height + rng.uniform(0, 0.4)
    row, column = rng.choice([-gap, sheet.rows + gap]), rng.uniform(-2, 1)
    padding, space = (rng.uniform(0.05, 0.3), rng.uniform(0, 0.3)) if look[0] else (0, height / 2)
    while column < sheet.columns:
        text = rng.choice(_WORDS)
        half = _half_width(font, text, height) + padding
        _draw_word(sheet, text, (row, column + half), (height, half), font, look)
        column += 2 * half + space


def _half_width(font, text, height):
    return text_mask(font, text).width * height / 128


def _button_look(sheet, ink, chance):
    """A fill, or None for bare words; the colours of the edge and the words; radius and width."""
    rng = sheet.rng
    fill = rng.choice([sheet.wall, sheet.floor, sheet.colour(0, 1)])
    fill = fill if sheet.chance(chance) else None
    words = sheet.against([fill or sheet.page], 90, ink)
    return fill, ink, words, rng.choice([0, 3, 6, 16]), rng.randint(0, 2)


def _draw_word(sheet, text, middle, size, font, look):
    (row, column), (height, half), (fill, edge, ink, radius, width) = middle, size, look
    if fill:
        corners = *sheet.at(row - height, column - half), *sheet.at(row + height, column + half)
        sheet.pen.rounded_rectangle([*map(round, corners)], radius, fill, edge, width)
    sheet.write(text, row, column, height, ink, font)
