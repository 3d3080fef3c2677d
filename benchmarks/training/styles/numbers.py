"""The writing on a board and beside it: clues, other puzzles' signs, totals and headings."""

from benchmarks.training.labels import UNLABELLED
from benchmarks.training.styles import colours
from benchmarks.training.styles.sheet import CELL
from lamplighter.frontends.scene.theme import BLACK, WHITE, mix
from lamplighter.puzzles.picture.network import Symbol

_KANJI = ("O一二三四", "O一二三四", "零一二三四")  # few fonts have the round zero itself
_LETTERS = "ABCEFHKMNPRSTWY"


def draw_clues(sheet):
    rng, font, numerals = sheet.rng, sheet.font, "01234"
    height, stretch = rng.uniform(0.24, 0.76) * sheet.room, rng.uniform(0.85, 1.2)
    if sheet.chance(0.08):  # cells that were far from square
        stretch = rng.choice([0.65, 1.5 if height < 0.5 else 0.75])
    if sheet.fonts.kanji and not sheet.other and sheet.chance(0.1):
        font, numerals, stretch = rng.choice(sheet.fonts.kanji), rng.choice(_KANJI), 1
        height = rng.uniform(0.33, 0.68) * sheet.room
    slack = max(0, 0.9 * sheet.room - height) / 2 * rng.choice([0.15, 0.15, 0.3, 0.9])
    slack *= not sheet.is_hatched
    down, across = (0.5 + rng.uniform(-slack, slack) for _ in range(2))
    plate = sheet.colour(0.6, 1) if sheet.chance(0.05) and slack < 0.05 < 0.55 - height else None
    ring = not plate and sheet.chance(0.03) and slack < 0.05 < 0.5 - height
    blank = rng.choice("X#") if sheet.chance(0.02) and not sheet.other else ""
    has_shadow, halo_radius, inks = sheet.chance(0.06), rng.choice([0, 12]), {}
    for row, column in sheet.cells:
        sign, fill = sheet.sign(row, column), sheet.fills[row, column]
        text = numerals[int(sign)] if sign.isdigit() else blank * (sign == "#")
        fill = plate if plate and text else fill
        if not sheet.is_open(row, column) and fill not in inks:
            inks[fill] = _inks(sheet, fill)
        ink = rng.choice(inks.get(fill, [BLACK]))
        if text and (plate or ring):
            sheet.pen.ellipse(sheet.box(row, column, 5), plate, ink if ring else None, 2)
        if text and sheet.is_hatched:
            inset = max(7, round((0.4 - height / 2) * CELL))
            sheet.pen.rounded_rectangle(sheet.box(row, column, inset), halo_radius, fill)
        if sheet.other:
            text, ink = _other_sign(sheet, row, column, text, ink)
        if text and has_shadow:
            sheet.write(
                text, row + down + 0.04, column + across + 0.04, height, BLACK, font, stretch
            )
        if text:
            sheet.write(text, row + down, column + across, height, ink, font, stretch)


def _inks(sheet, fill):
    """The colours of digits on a wall; a met number is often dim or green, and a wrong one red."""
    rng = sheet.rng
    usual = sheet.against([fill], 60, rng.choice([WHITE] * 5 + [BLACK, BLACK, None]))
    usual = usual if sheet.chance(0.85) else sheet.against([fill], 45, mix(fill, usual, 0.5))
    others = colours.green(rng), colours.red(rng), mix(fill, usual, rng.uniform(0.25, 0.5)), None
    others = rng.sample(others, rng.choice([0, 0, 1, 2]))
    return [usual, usual, *(sheet.against([fill], 35, other) for other in others)]


def _other_sign(sheet, row, column, text, ink):
    """Draw what another kind of puzzle has in a cell, and give the text for its middle."""
    rng, label, other = sheet.rng, sheet.label(row, column), sheet.other
    pencil = BLACK if colours.brightness(sheet.floor) > 110 else WHITE
    is_chosen = sheet.sign(row, column) == "." and sheet.chance(0.4)
    if other == "kakuro" and not sheet.is_open(row, column):
        sheet.pen.line(sheet.box(row, column), ink, 2)
        for y, x in rng.sample([(0.28, 0.7), (0.72, 0.3)], rng.randint(0, 2)):
            sheet.write(str(rng.randint(3, 30)), row + y, column + x, 0.24, ink)
        text, label[1] = "", Symbol.DIAGONAL
    elif other == "letters" and text:
        text = rng.choice(f"5678956789?{_LETTERS}=+%&")
        label[1] = int(text) if text.isdigit() else Symbol.LETTER
    elif other == "digits" and is_chosen:
        text, ink = rng.choice("0123456789"), pencil
        label[1] = int(text)
    elif other == "crossword" and is_chosen:
        if sheet.rows % 2 and sheet.chance(0.6):
            text, ink, label[1] = rng.choice(_LETTERS), pencil, Symbol.LETTER
        else:
            sheet.write(str(rng.randint(0, 20)), row + 0.22, column + 0.26, 0.2, pencil)
            label[1] = Symbol.CORNER_LABEL
    return text, ink


def draw_totals(sheet):
    """Totals or headings, bare or each on a plate, which may be as large as a cell."""
    rng = sheet.rng
    height, gap = rng.uniform(0.22, 0.55), rng.uniform(0.36, 0.68)
    plate = sheet.against([sheet.page], 12) if sheet.chance(0.3) else None
    inks = [sheet.against([plate or sheet.page], least) for least in (100, 100, 50)]
    inset, radius = rng.randint(1, 7), rng.choice([0, 0, 6, 16])
    gap, inks = max(gap, 0.5) if plate else gap, inks[: 1 if sheet.has_headings else 3]
    first = rng.choice([0, 1])
    for is_rows, count in ((True, sheet.columns), (False, sheet.rows)):
        is_far = sheet.chance(0.25)
        for index, text in enumerate(_line(sheet, is_rows, first)):
            near, far = (index, -1), (index, count)
            row, column = index + 0.5, count + gap if is_far else -gap
            if not is_rows:
                near, far, row, column = near[::-1], far[::-1], column, row
            sheet.label(*near)[1:3] = Symbol.NOTHING, UNLABELLED
            if text:
                meaning = divmod(int(text), 10)[::-1] if text.isdigit() else None
                sheet.label(*far if is_far else near)[1:3] = meaning or (Symbol.LETTER, UNLABELLED)
                if plate:
                    box = [*map(round, sheet.box(row - 0.5, column - 0.5, inset))]
                    sheet.pen.rounded_rectangle(box, radius, plate)
                size = min(height, 0.42) if len(text) > 1 else height
                sheet.write(text, row, column, size, rng.choice(inks))


def _line(sheet, is_rows, first):
    """What is written along one side."""
    if not sheet.has_headings:
        totals = sheet.record.get("row_totals" if is_rows else "column_totals") or ()
        return ["" if total is None else str(total) for total in totals]
    count = sheet.rows if is_rows else sheet.columns
    if not is_rows and sheet.chance(0.4):
        return [chr(ord("Aa"[first]) + index) for index in range(count)]
    step = sheet.rng.choice([1, 1, 1, 2])  # as on a plot's axes
    return [str(first + index) * (index % step == 0) for index in range(count)]
