"""The floor, the walls, the light, the grid's lines and the courtyards' borders."""

from itertools import product

from PIL import Image, ImageFilter

from benchmarks.training.styles import colours
from benchmarks.training.styles.colours import brightness
from benchmarks.training.styles.records import SIDES
from benchmarks.training.styles.sheet import CELL
from benchmarks.training.styles.tiles import FINISHES, WALL_FINISHES, Tiles
from lamplighter.frontends.scene.theme import BLACK, WHITE, mix

_LOOKS = {"lines": 52, "dashes": 4, "tiles": 36, "chequers": 8, "bare": 4}


def draw_ground(sheet):
    rng, regions, lit = sheet.rng, sheet.record.get("regions"), _lit_cells(sheet)
    has_borders = bool(regions) and sheet.chance(0.7)
    is_tinted = bool(regions) and (not has_borders or sheet.chance(0.5))
    look, has_beams = sheet.pick(_LOOKS), sheet.chance(0.1)
    _fill_floors(sheet, {} if has_beams else lit, is_tinted, has_borders)
    _fill_walls(sheet)
    if look == "chequers" and is_tinted:
        look = "lines"
    if look == "chequers":
        shade = rng.choice([BLACK, WHITE]) if brightness(sheet.floor) < 170 else BLACK, 0.1
        for row, column in sheet.cells:
            if (row + column) % 2 and sheet.is_open(row, column):
                sheet.fills[row, column] = mix(sheet.fills[row, column], *shade)

    width = rng.choice([1, 1, 2] if has_borders else [1, 1, 1, 2, 2, 3, 4, 5])
    line = sheet.against([sheet.floor], 25, rng.choice([sheet.wall, sheet.wall, BLACK, None]))
    line = mix(sheet.floor, line, rng.choice([1, 1, 0.6, 0.35, 0.2]))
    if look == "tiles" and sheet.chance(0.6):
        line = sheet.against([sheet.floor], 8, sheet.page)
    rim = sheet.against([sheet.page], 25, rng.choice([line, line, sheet.wall]))
    frame = rng.choice([0, 0, width // 2, 2, 3, 4, 6, 9, 9 if sheet.has_totals else 20])
    if look == "tiles" and sheet.chance(0.6):
        rim = line
    if look == "bare" and abs(brightness(sheet.page) - brightness(sheet.floor)) < 15:
        frame = max(frame, 2)
    sheet.pen.rounded_rectangle(sheet.whole(frame), rng.choice([0, 0, frame]), rim)
    sheet.pen.rectangle(sheet.whole(), line)

    floors, walls, inset = _tiles(sheet, look == "tiles", is_narrow=bool(regions))
    wall_cells = [cell for cell in sheet.cells if not sheet.is_open(*cell)]
    for cell in sheet.cells:
        floors.paint(cell, sheet.floor if cell in wall_cells else sheet.fills[cell])
    if has_beams:
        _draw_beams(sheet, lit)
    if sheet.is_hatched:
        walls = Tiles(sheet, finish="pen strokes")
    for cell in wall_cells:
        walls.paint(cell, sheet.fills[cell])
    if look in ("lines", "dashes"):
        _draw_lines(sheet, line, width, look == "dashes")
        for cell in wall_cells if sheet.chance(0.5) and not sheet.is_hatched else ():
            walls.paint(cell, sheet.fills[cell])
    if has_borders:
        grounds = [sheet.floor, line] if look == "tiles" else [sheet.floor]
        ink = sheet.against(grounds, 70, rng.choice([sheet.wall, sheet.wall, None]))
        _draw_borders(sheet, regions, ink, max(width, inset) * 2 + rng.randint(1, 3))
    if sheet.chance(0.2):
        _draw_glow(sheet)
    if sheet.chance(0.15):  # a cursor
        box = sheet.box(*rng.choice(sheet.cells), 4 if regions else 1)
        sheet.pen.rectangle(box, None, sheet.colour(0.3, 0.7), rng.randint(1, 3))


def _tiles(sheet, has_gaps, is_narrow):
    """The stamps of floors and of walls, and half the gap between two floors."""
    rng = sheet.rng
    if not has_gaps:
        floors = Tiles(sheet, finish=sheet.pick({"flat": 25, "grain": 2, "gradient": 1}))
        shapes = [(2, 2, 0), (4, 4, 0), (2, 2, 6), (3, 3, 10), (5, 10, 0)]
        *insets, radius = rng.choice([(0, 0, 0)] * 11 + shapes)
        finish = sheet.pick(WALL_FINISHES | {"flat": 50, "boulder": 1.5})
        sheet.room = 1 - 2 * insets[1] / CELL
        return floors, Tiles(sheet, insets, radius, finish), 0
    inset = rng.randint(1, 3) if is_narrow else rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6])
    insets = rng.sample([inset, inset + rng.randint(1, 4) * sheet.chance(0.12)], 2)
    radius = rng.choice([0, 0, 0, 0, 3, 4, 6, 8, 12, 12 if is_narrow else 18])
    floors = Tiles(sheet, insets, radius, sheet.pick(FINISHES))
    walls = Tiles(sheet, insets, radius, sheet.pick(WALL_FINISHES)) if sheet.chance(0.4) else floors
    sheet.room = 1 - 2 * insets[1] / CELL
    return floors, walls, inset


def _lit_cells(sheet):
    """For each lit cell, the directions in which light crosses it, and how far it has come."""
    lit = {}
    for start in sheet.cells:
        for down, across in SIDES if sheet.sign(*start) == "*" else ():
            (row, column), distance = start, 0
            while sheet.is_open(row, column):
                ways = lit.setdefault((row, column), {})
                ways[abs(down)] = min(distance, ways.get(abs(down), distance))
                row, column, distance = row + down, column + across, distance + 1
    return lit


def _fill_floors(sheet, lit, is_tinted, has_borders):
    rng, regions, order = sheet.rng, sheet.record.get("regions"), {}
    level = min(0.88, max(0.3, brightness(sheet.floor) / 255 - rng.uniform(0, 0.25)))
    strength, turn = rng.uniform(0.35, 0.9), rng.random()
    glow = rng.uniform(0.2, 1 if has_borders else 0.4) if regions else 1
    fading, crossing = (0, 1) if regions else rng.choice([(0, 1)] * 6 + [(0.12, 1), (0, 0.55)])
    socket, alarm = _bulb_fills(sheet)
    for cell in sheet.cells:
        fill = sheet.floor
        if is_tinted and (region := regions[cell[0]][cell[1]]) is not None:
            index = order.setdefault(region, len(order))
            fill = colours.from_hls(turn + index * 0.382, level + 0.04 * (index % 3 - 1), strength)
        if ways := lit.get(cell):
            share = glow * max(0.3, 1 - fading * min(ways.values()))
            fill = mix(fill, sheet.light, share * (1 if len(ways) > 1 else crossing))
        if sheet.sign(*cell) == "*" and not is_tinted:
            fill = alarm if alarm and sheet.chance(0.3) else socket or fill
        sheet.fills[cell] = fill


def _bulb_fills(sheet):
    """The colours of a bulb's own cell and of a wrong one's, if they have any."""
    rng = sheet.rng
    strong = colours.from_hls(rng.uniform(0.07, 0.17), rng.uniform(0.48, 0.6), 1)
    if sheet.chance(0.05) and sheet.light != sheet.floor and "regions" not in sheet.record:
        sheet.has_bulb_tiles = True
        vivid = colours.from_hls(rng.choice([0, 0, 0.08, rng.random()]), 0.5, 1)
        is_distinct = abs(brightness(strong) - brightness(sheet.light)) > 35
        return strong if is_distinct else vivid, None
    socket = rng.choice([strong, strong, sheet.floor, WHITE]) if sheet.chance(0.25) else None
    return socket, colours.red(rng, 0.5) if sheet.chance(0.15) else None


def _fill_walls(sheet):
    """Numbered walls may have a colour of their own, and others for being met or exceeded."""
    rng = sheet.rng
    plain = sheet.wall
    if sheet.chance(0.16) and sheet.other != "digits":
        plain = sheet.against([sheet.floor], 22, sheet.colour(0.2, 0.9))
    choices = [plain]
    if sheet.chance(0.18):
        choices += [
            colours.green(rng),
            rng.choice([plain, colours.red(rng), sheet.colour(0.3, 0.6)]),
        ]
    for cell in sheet.cells:
        if not sheet.is_open(*cell):
            sheet.fills[cell] = rng.choice(choices) if sheet.sign(*cell) != "#" else sheet.wall


def _draw_beams(sheet, lit):
    reach = sheet.rng.randint(10, 22)
    for cell, ways in lit.items():
        left, top, right, bottom = sheet.box(*cell)
        for way in ways:
            x, y = (reach, 0) if way else (0, reach)
            sheet.pen.rectangle((left + x, top + y, right - x, bottom - y), sheet.light)


def _draw_glow(sheet):
    """A halo round each bulb, which spills on its neighbours."""
    rng, halo = sheet.rng, Image.new("L", (2 * CELL,) * 2)
    halo.paste(rng.randint(120, 255), (28, 28, 68, 68))
    halo = halo.filter(ImageFilter.GaussianBlur(rng.uniform(5, 14)))
    colour = colours.from_hls(rng.uniform(0.1, 0.16), rng.uniform(0.5, 0.9), 1)
    for row, column in sheet.cells:
        if sheet.sign(row, column) == "*":
            sheet.image.paste(colour, [*map(round, sheet.at(row - 0.5, column - 0.5))], halo)


def _draw_lines(sheet, ink, width, is_dashed):
    left, top, right, bottom = sheet.whole()
    before, after = width // 2, (width - 1) // 2
    for x in range(left, right + 2, CELL):
        for y in range(top, bottom, 8) if is_dashed else [top]:
            sheet.pen.rectangle((x - before, y, x + after, y + 4 if is_dashed else bottom), ink)
    for y in range(top, bottom + 2, CELL):
        for x in range(left, right, 8) if is_dashed else [left]:
            sheet.pen.rectangle((x, y - before, x + 4 if is_dashed else right, y + after), ink)


def _draw_borders(sheet, regions, ink, width):
    half = width / 2
    for (row, column), (down, across) in product(sheet.cells, SIDES[:2]):
        r, c = row + down, column + across
        if r < sheet.rows and c < sheet.columns and regions[r][c] != regions[row][column]:
            x, y = sheet.at(r, c)
            end = x + down * CELL + half - 1, y + across * CELL + half - 1
            sheet.pen.rectangle((x - half, y - half, *end), ink)
