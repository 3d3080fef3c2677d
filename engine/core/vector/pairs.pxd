# The rules of pairs, which are tried when the others find nothing. They spare most decisions.
#
# A pair is two candidates of which one at least holds a bulb: any two beside a wall that can spare
# just one, or the last two that can light a cell. They touch at a corner, are adjacent, or have one
# cell between them. If a pair also holds one at most, the wall that made it needs its other cells.

from ..bits cimport Index
from ..board cimport ACROSS, DOWN
from .beams cimport cast_through, reached_along
from .lanes cimport Vector, repeat
from .planes cimport (BACKWARD, CANDIDATES, CLAIMED, DARK, DUE, FORWARD, NEEDS_ONE, NEW_BULBS,
                      NEW_CROSSES, ONE_SPARE, OPEN_CELLS, PAIR_PLANES, SCRATCH, SEEN, Planes,
                      beside, direction_of, nearby, plane, size_of)

cdef enum:
    # For each corner of a cell, whether the two neighbours on either side of it are:
    PAIRED = PAIR_PLANES        # a pair
    WALL_PAIRED = PAIRED + 4    # a pair of the wall in that corner
    EXACT = WALL_PAIRED + 4     # such a pair, with exactly one bulb
    # For each axis:
    ADJACENT = EXACT + 4        # the first cells of the adjacent pairs along it
    SPLIT = ADJACENT + 2        # the cells that split a pair along it
    # For each direction:
    ENDS = SPLIT + 2            # the candidates with none behind them
    BARS = ENDS                 # then the cells that rule out their neighbour
    FORCES = BARS + 4           # the walls that need their neighbour
    CROSSED = FORCES            # before that, the dark cells that are no candidates
    CENTRES = FORCES + 4        # open cells with pairs at two opposite corners

cdef enum:  # while one axis is searched for pairs that share two beams
    TRACK = SCRATCH + 4
    RUNGS, NARROW, WIDE
    OUTER = SCRATCH  # two planes

cdef struct Spot:  # one vector of the board, seen along an axis
    Planes planes
    Index y
    Index x
    int axis


cdef inline Vector at(Spot spot, int name, int along, int aside) noexcept nogil:
    """For each cell, a plane's bit up to one step along the axis and one to the side."""
    if spot.axis == ACROSS:
        return nearby(spot.planes, plane(spot.planes, name), spot.y, spot.x, aside, along)
    return nearby(spot.planes, plane(spot.planes, name), spot.y, spot.x, along, aside)


cdef inline Vector* here(Spot spot, int name) noexcept nogil:
    return plane(spot.planes, name) + spot.y * spot.planes.wide + spot.x


cdef inline int corner(Spot spot, int along, int aside) noexcept nogil:
    return (along > 0) << spot.axis | (aside > 0) << (1 - spot.axis)


cdef inline void apply_pairs(Planes planes) noexcept nogil:
    """Find NEW_BULBS, NEW_CROSSES and CLAIMED, after a round that changed nothing."""
    cdef Index index, y, x
    cdef int direction
    for index in range(size_of(planes)):
        for direction in range(4):
            plane(planes, ENDS + direction)[index] = (
                plane(planes, CANDIDATES)[index] & ~plane(planes, SEEN + direction)[index])
        plane(planes, CROSSED)[index] = (
            plane(planes, DARK)[index] & ~plane(planes, CANDIDATES)[index])
    for y in range(planes.tall):
        for x in range(planes.wide):
            find_straight_pairs(Spot(planes, y, x, ACROSS))
            find_straight_pairs(Spot(planes, y, x, DOWN))
            find_corner_pairs(Spot(planes, y, x, ACROSS))
    share_beams(planes, ACROSS)
    share_beams(planes, DOWN)
    for y in range(planes.tall):
        for x in range(planes.wide):
            bar_and_force(Spot(planes, y, x, ACROSS), FORWARD)
            bar_and_force(Spot(planes, y, x, ACROSS), BACKWARD)
            bar_and_force(Spot(planes, y, x, DOWN), FORWARD)
            bar_and_force(Spot(planes, y, x, DOWN), BACKWARD)
    for y in range(planes.tall):
        for x in range(planes.wide):
            conclude(Spot(planes, y, x, ACROSS))
            conclude(Spot(planes, y, x, DOWN))


cdef inline void find_straight_pairs(Spot spot) noexcept nogil:
    cdef int first = ENDS + direction_of(spot.axis, FORWARD)
    cdef int last = ENDS + direction_of(spot.axis, BACKWARD)
    cdef Vector before_last = at(spot, DUE + spot.axis, 0, 0) & at(spot, last, 1, 0)
    here(spot, ADJACENT + spot.axis)[0] = before_last & at(spot, first, 0, 0)
    here(spot, SPLIT + spot.axis)[0] = (
        before_last & ~at(spot, CANDIDATES, 0, 0) & at(spot, first, -1, 0)
        | at(spot, ONE_SPARE, 0, 0) & at(spot, CANDIDATES, -1, 0) & at(spot, CANDIDATES, 1, 0))


cdef inline void find_corner_pairs(Spot spot) noexcept nogil:
    """A cell between a pair would light both. Between two, it has its beams' bulbs beside it."""
    find_corner_pair(spot, 1, 1)
    find_corner_pair(spot, 1, -1)
    find_corner_pair(spot, -1, 1)
    find_corner_pair(spot, -1, -1)
    cdef Vector crosses = repeat(0), centres = repeat(0), opposite
    cdef int index
    for index in range(4):
        opposite = at(spot, OPEN_CELLS, 0, 0) & at(spot, PAIRED + 3 - index, 0, 0)
        crosses |= opposite
        centres |= opposite & at(spot, PAIRED + index, 0, 0)
        here(spot, EXACT + index)[0] = at(spot, WALL_PAIRED + index, 0, 0) & (
            opposite | at(spot, NEEDS_ONE, 0, 0))
    here(spot, NEW_CROSSES)[0] = crosses
    here(spot, CENTRES)[0] = centres


cdef inline void find_corner_pair(Spot spot, int along, int aside) noexcept nogil:
    cdef int other_axis = 1 - spot.axis
    cdef Vector of_wall = (at(spot, ONE_SPARE, along, aside) & at(spot, CANDIDATES, along, 0)
                           & at(spot, CANDIDATES, 0, aside))
    here(spot, WALL_PAIRED + corner(spot, along, aside))[0] = of_wall
    here(spot, PAIRED + corner(spot, along, aside))[0] = of_wall | (
        at(spot, CROSSED, along, aside) & alone(spot, other_axis, along, 0)
        & alone(spot, spot.axis, 0, aside))


cdef inline Vector alone(Spot spot, int axis, int along, int aside) noexcept nogil:
    """The cells whose neighbour is the only candidate of its beam on this axis."""
    return (at(spot, ENDS + direction_of(axis, FORWARD), along, aside)
            & at(spot, ENDS + direction_of(axis, BACKWARD), along, aside))


cdef inline void share_beams(Planes planes, int axis) noexcept nogil:
    """Two pairs that lie across the same two beams, like rungs, have both of those beams' bulbs.

    A rung of neighbouring beams stands for the first of them, and a split one for the line between.
    """
    cdef Index y, x
    cdef Spot spot
    cdef Vector track
    for y in range(planes.tall):
        for x in range(planes.wide):
            spot = Spot(planes, y, x, axis)
            here(spot, TRACK)[0] = track = at(spot, OPEN_CELLS, 0, 0) & at(spot, OPEN_CELLS, 0, 1)
            here(spot, RUNGS)[0] = at(spot, ADJACENT + 1 - axis, 0, 0) | track & (
                at(spot, WALL_PAIRED + corner(spot, 1, 1), 0, 0)
                | at(spot, WALL_PAIRED + corner(spot, -1, 1), 0, 0)
                | at(spot, WALL_PAIRED + corner(spot, 1, -1), 0, 1)
                | at(spot, WALL_PAIRED + corner(spot, -1, -1), 0, 1))
    match_rungs(planes, NARROW, RUNGS, axis)
    for y in range(planes.tall):
        for x in range(planes.wide):
            spot = Spot(planes, y, x, axis)
            here(spot, TRACK)[0] = at(spot, OPEN_CELLS, 0, -1) & at(spot, OPEN_CELLS, 0, 1)
    match_rungs(planes, WIDE, SPLIT + 1 - axis, axis)
    for y in range(planes.tall):
        for x in range(planes.wide):
            spot = Spot(planes, y, x, axis)
            here(spot, OUTER)[0] = matched_corners(spot, 1)
            here(spot, OUTER + 1)[0] = matched_corners(spot, -1)
    for y in range(planes.tall):
        for x in range(planes.wide):
            spot = Spot(planes, y, x, axis)
            here(spot, CLAIMED + axis)[0] = (
                at(spot, NARROW, 0, 0) | at(spot, NARROW, 0, -1) | at(spot, OUTER, -1, 0)
                | at(spot, OUTER + 1, 1, 0) | beside(planes, plane(planes, WIDE), y, x, 1 - axis))
            here(spot, FORCES + 2 * axis)[0] = here(spot, FORCES + 2 * axis + 1)[0] = (
                at(spot, WIDE, 0, 0) & at(spot, ONE_SPARE, 0, 0))


cdef inline void match_rungs(Planes planes, int matched, int rungs, int axis) noexcept nogil:
    """Find the rungs that have another on their stretch of track."""
    cdef Index index
    cast_through(planes, SCRATCH, plane(planes, rungs), plane(planes, TRACK), axis, FORWARD)
    cast_through(planes, SCRATCH, plane(planes, rungs), plane(planes, TRACK), axis, BACKWARD)
    for index in range(size_of(planes)):
        plane(planes, matched)[index] = (
            plane(planes, rungs)[index] & reached_along(planes, SCRATCH, index, axis))


cdef inline Vector matched_corners(Spot spot, int along) noexcept nogil:
    """Note the walls' pairs that are matched. Returns the cells that have one of theirs ahead."""
    cdef int first = corner(spot, along, 1), second = corner(spot, along, -1)
    cdef Vector on_first = at(spot, WALL_PAIRED + first, 0, 0) & at(spot, NARROW, 0, 0)
    cdef Vector on_second = at(spot, WALL_PAIRED + second, 0, 0) & at(spot, NARROW, 0, -1)
    here(spot, EXACT + first)[0] |= on_first
    here(spot, EXACT + second)[0] |= on_second
    return on_first | on_second | at(spot, CENTRES, 0, 0)


cdef inline void bar_and_force(Spot spot, int sense) noexcept nogil:
    """A bulb that would meet a wall's number must not thereby leave a pair without one."""
    cdef int direction = direction_of(spot.axis, sense), adjacent = ADJACENT + 1 - spot.axis
    cdef Vector on_left = at(spot, PAIRED + corner(spot, -sense, -1), 0, 0)
    cdef Vector on_right = at(spot, PAIRED + corner(spot, -sense, 1), 0, 0)
    here(spot, BARS + direction)[0] = (
        at(spot, NEEDS_ONE, 0, 0) & (on_left | on_right)
        | at(spot, OPEN_CELLS, 0, 0) & (
            at(spot, NEEDS_ONE, sense, -1) & (on_left | at(spot, adjacent, 0, -1))
            | at(spot, NEEDS_ONE, sense, 1) & (on_right | at(spot, adjacent, 0, 0))))
    here(spot, FORCES + direction)[0] |= (at(spot, EXACT + corner(spot, sense, 1), -sense, -1)
                                          | at(spot, EXACT + corner(spot, sense, -1), -sense, 1))


cdef inline void conclude(Spot spot) noexcept nogil:
    cdef int forward = direction_of(spot.axis, FORWARD), back = direction_of(spot.axis, BACKWARD)
    here(spot, NEW_CROSSES)[0] |= at(spot, BARS + forward, -1, 0) | at(spot, BARS + back, 1, 0)
    here(spot, NEW_BULBS)[0] |= at(spot, CANDIDATES, 0, 0) & (
        at(spot, FORCES + forward, -1, 0) | at(spot, FORCES + back, 1, 0))
