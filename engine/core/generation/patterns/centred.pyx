"""The families that go round a centre: rings and pinwheels. Each fills a sketch."""

from .dice cimport Dice
from .shapes cimport FLIP_COLUMNS, HALF_TURN, QUARTER_TURN, ROTATIONS, Shape, path
from .sketch cimport CLEAR, Sketch, is_full

cdef enum:
    SMALL_RINGS_FROM = 13   # the side of a board that has room for rings off its centre
    SMALL_WHEELS_FROM = 14  # and for wheels
    WIDEST_WHEEL = 21
    WHEEL_TRIES = 8         # at blades that do not run together

cdef dict RING_FORMS = {"diamond": 4, "square": 3, "round": 4}


def rings(Sketch sketch not None):
    """Diamonds, squares and circles, broken so that the open cells stay joined."""
    cdef Dice dice = sketch.dice
    cdef int rows = sketch.rows, columns = sketch.columns, side = sketch.side, inset
    cdef bint may_spin = sketch.turns == ROTATIONS
    form = dice.weighted(RING_FORMS)
    if side >= SMALL_RINGS_FROM and dice.chance(35):
        width = dice.between(4, 6)
        shape = ring(dice, form, width, width, may_spin).at_origin()
        sketch.add_at_centre(shape, CLEAR)
        sketch.spread([shape], CLEAR)
        if 2 * sketch.walls > sketch.wanted:
            return
    # A diamond may be larger than the board, and show only in its corners.
    insets = range(-((side + 2) // 3) if form == "diamond" else 0, side // 2 - 1)
    boldest = range(min(2, side // 5) + 1)  # tried first, since large rings stand out
    for inset in dice.shuffled(boldest) + dice.shuffled(insets) + dice.shuffled(insets):
        if is_full(sketch):
            return
        if dice.chance(15):
            form = dice.weighted(RING_FORMS)
        if form == "square" and inset <= 0 and side >= SMALL_RINGS_FROM:
            continue  # it would spend the walls on a frame
        shape = ring(dice, form, rows - 2 * inset, columns - 2 * inset, may_spin)
        sketch.add(shape.inside(rows, columns, inset, inset), CLEAR)


cdef Shape ring(Dice dice, str form, int rows, int columns, bint may_spin):
    """A broken ring that touches the four sides of a box."""
    cdef int radius = (min(rows, columns) - 1) // 2, bevel = 0 if form == "square" else radius
    if form == "round":
        bevel = min(radius, (radius + 1 + dice.roll(2)) // 2)
    cdef bint is_spun = may_spin and dice.chance(50)
    cdef Shape arc = quarter(rows, columns, bevel), cells = dashes(dice, arc, is_spun)
    cells.add_all(cells.turned(QUARTER_TURN if is_spun else FLIP_COLUMNS, rows, columns), 0, 0)
    cells.add_all(cells.turned(HALF_TURN, rows, columns), 0, 0)
    return cells


cdef Shape quarter(int rows, int columns, int bevel):
    """A box's outline from the middle of its top to that of its left side, with the corner cut."""
    cdef Shape arc = Shape()
    cdef int step
    for step in range((columns - 1) // 2, bevel, -1):
        arc.add(0, step)
    for step in range(bevel + 1):
        arc.add(step, bevel - step)
    for step in range(bevel + 1, (rows + 1) // 2):
        arc.add(step, 0)
    return arc


cdef Shape dashes(Dice dice, Shape arc, bint is_lopsided):
    """The cells of an arc that are walls: some but not all, and alike from either end."""
    cdef int dash = dice.pick((1, 2, 2, 3, 3, 4, 5, 6, 7)), length = arc.size, index, place
    cdef int period = dash + 1 + (dash >= 3 and dice.roll(3) == 0), phase = dice.roll(period)
    cdef Shape walls = Shape()
    places = [index if is_lopsided else min(index, length - 1 - index) for index in range(length)]
    kept = [(place + phase) % period < dash for place in places]
    if all(kept) or not any(kept):
        gap = dice.pick(places)
        kept = [place != gap or length < 3 for place in places]
    for index in range(length):
        if kept[index]:
            walls.add(arc.cells[index].row, arc.cells[index].column)
    return walls


def pinwheels(Sketch sketch not None):
    """One great wheel or several small ones, and then loose blades that turn the same way."""
    cdef Dice dice = sketch.dice
    cdef int side = sketch.side, handedness = dice.roll(2) * FLIP_COLUMNS
    has_hub = sketch.turns & ~ROTATIONS == 0 and (sketch.rows - sketch.columns) % 2 == 0
    if has_hub and (side < SMALL_WHEELS_FROM or dice.chance(80)):
        for _ in range(WHEEL_TRIES):
            shape = wheel(sketch, min(side, WIDEST_WHEEL - 1 + side % 2), handedness)
            if shape is not None and sketch.add_at_centre(shape, CLEAR):
                break
    for _ in range(WHEEL_TRIES if sketch.walls == 0 or side > WIDEST_WHEEL else 0):
        shape = wheel(sketch, dice.between(5, 7), handedness)
        if shape is not None:
            sketch.add_at_centre(shape, CLEAR)
            sketch.spread([shape], CLEAR)
            break
    for longest in (min(3, 1 + side // 7), 1):
        shape = blade(dice.roll(2), dice.between(1, longest), dice.between(longest > 1, longest))
        sketch.spread(shape.turned(handedness).orientations(ROTATIONS), CLEAR)


cdef Shape wheel(Sketch sketch, int width, int handedness):
    """Four blades that start near the centre of a square; None if they do not look like a wheel."""
    cdef Dice dice = sketch.dice
    cdef int longest = max(1, width // 3), shortest = (longest + 1) // 2, hub = (width - 1) // 2
    cdef Shape cells = blade(dice.between(-1, 2), dice.between(shortest, longest),
                             dice.between(shortest, longest))
    cells = cells.inside(width, width, hub - dice.roll(2 + width // 8) - width % 2,
                         hub + dice.between(-2, 1))
    cdef Sketch square = Sketch(width, width, ROTATIONS, dice, sketch.allowance)
    square.most = width * width
    if not square.add(cells, CLEAR) or square.walls <= 4:
        return None
    cells.add_all(cells.turned(QUARTER_TURN, width, width), 0, 0)
    cells.add_all(cells.turned(HALF_TURN, width, width), 0, 0)
    if cells.equals(cells.turned(FLIP_COLUMNS, width, width)):
        return None
    return cells.turned(handedness).at_origin()


cdef Shape blade(int heading, int root_length, int tip_length):
    """A bend of 45 degrees, with no long tip on a slanting root: four must not be a swastika."""
    if heading % 2:
        tip_length = min(tip_length, 1)
    return path([(heading, root_length), (heading + 1, tip_length)])
