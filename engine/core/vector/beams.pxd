# Casts beams from every cell of a plane at once.
#
# The cells at one place in a line of vectors are neighbours on the board: a block. One pass along
# the vectors finds the light that leaves each block, a prefix scan within one vector carries that
# from block to block, and a second pass spreads it inside the blocks.

from ..bits cimport Index
from ..board cimport ACROSS, DOWN
from .lanes cimport BIT_STEPS, LANE_STEPS, Vector, add, move_bits, repeat, scan_lanes
from .planes cimport (BACKWARD, BARRIERS, FORWARD, OPEN_CELLS, TRACK_BARRIERS, Planes, direction_of,
                      plane)

# What a cast goes through.
cdef struct Medium:
    const Vector* open_cells
    int barriers  # the first of its planes of them

# The vectors that a beam passes through, for each line of them.
cdef struct Route:
    Index lines
    Index line_step
    Index first
    Index length
    Index step


cdef inline Route route_of(Planes planes, int axis, int sense) noexcept nogil:
    cdef Route route = Route(planes.wide, 1, 0, planes.tall, planes.wide)
    if axis == ACROSS:
        route = Route(planes.tall, planes.wide, 0, planes.wide, 1)
    if sense == BACKWARD:
        route.first = (route.length - 1) * route.step
        route.step = -route.step
    return route


cdef inline int scan_steps(int axis) noexcept nogil:
    return <int>LANE_STEPS if axis == ACROSS else <int>BIT_STEPS


cdef inline Vector scan(Vector blocks, int axis, int distance) noexcept nogil:
    return scan_lanes(blocks, distance) if axis == ACROSS else move_bits(blocks, distance)


cdef inline Vector* barriers(Planes planes, Medium medium, int axis, int sense,
                             int step) noexcept nogil:
    """For each line of vectors, the blocks that a wall shields from this step of a scan."""
    return plane(planes, medium.barriers + 4 * step + direction_of(axis, sense))


cdef inline Medium floor_of(Planes planes) noexcept nogil:
    return Medium(plane(planes, OPEN_CELLS), BARRIERS)


cdef inline void find_barriers(Planes planes) noexcept nogil:
    find_barriers_towards(planes, floor_of(planes), ACROSS, FORWARD)
    find_barriers_towards(planes, floor_of(planes), ACROSS, BACKWARD)
    find_barriers_towards(planes, floor_of(planes), DOWN, FORWARD)
    find_barriers_towards(planes, floor_of(planes), DOWN, BACKWARD)


cdef inline void find_barriers_towards(Planes planes, Medium medium, int axis,
                                       int sense) noexcept nogil:
    cdef Route route = route_of(planes, axis, FORWARD)
    cdef const Vector* open_cells = medium.open_cells
    cdef Vector shielded
    cdef Index line, place
    cdef int step, last = scan_steps(axis) - 1
    for line in range(route.lines):
        shielded = repeat(0)
        for place in range(route.length):
            shielded |= ~open_cells[line * route.line_step + place * route.step]
        for step in range(last):
            barriers(planes, medium, axis, sense, step)[line] = shielded
            shielded |= scan(shielded, axis, sense * (1 << step))
        barriers(planes, medium, axis, sense, last)[line] = scan(shielded, axis, sense)


cdef inline Vector carried(Planes planes, Medium medium, Vector leaving, Index line, int axis,
                           int sense) noexcept nogil:
    """The blocks that light enters, given those that it starts in and leaves."""
    cdef Vector passing
    cdef int step, last = scan_steps(axis) - 1
    if axis == DOWN and sense == FORWARD:  # an addition's carries do the whole scan
        passing = leaving | ~barriers(planes, medium, axis, sense, 0)[line]
        return add(passing, leaving) ^ passing ^ leaving
    for step in range(last):
        leaving |= (scan(leaving, axis, sense * (1 << step))
                    & ~barriers(planes, medium, axis, sense, step)[line])
    # The last step also moves on by one block. A round waits for three casts in a row.
    return (scan(leaving, axis, sense * ((1 << last) + 1))
            & ~barriers(planes, medium, axis, sense, last)[line] | scan(leaving, axis, sense))


cdef inline void cast(Planes planes, Medium medium, int reached, const Vector* sources, int axis,
                      int sense) noexcept nogil:
    """Find the open cells that have a source behind them, with no wall between."""
    cdef Route route = route_of(planes, axis, sense)
    cdef const Vector* open_cells = medium.open_cells
    cdef Vector light
    cdef Index line, place, first, index
    for line in range(route.lines):
        first = line * route.line_step + route.first
        light = sources[first]
        for place in range(1, route.length):
            index = first + place * route.step
            light = light & open_cells[index] | sources[index]
        light = carried(planes, medium, light, line, axis, sense)
        for place in range(route.length):
            index = first + place * route.step
            light &= open_cells[index]
            plane(planes, reached + direction_of(axis, sense))[index] = light
            light |= sources[index]


cdef inline void cast_both_ways(Planes planes, int reached, const Vector* sources,
                                int axis) noexcept nogil:
    """Cast into two of the four planes from `reached` on, which stand in order of direction."""
    cast(planes, floor_of(planes), reached, sources, axis, FORWARD)
    cast(planes, floor_of(planes), reached, sources, axis, BACKWARD)


cdef inline void cast_through(Planes planes, int reached, const Vector* sources,
                              const Vector* track, int axis, int sense) noexcept nogil:
    """Cast one way, as if only the cells of a track were open."""
    cdef Medium medium = Medium(track, TRACK_BARRIERS)
    find_barriers_towards(planes, medium, axis, sense)
    cast(planes, medium, reached, sources, axis, sense)


cdef inline Vector reached_along(Planes planes, int reached, Index index, int axis) noexcept nogil:
    """What cast_both_ways reached from either side, in one vector."""
    return (plane(planes, reached + direction_of(axis, FORWARD))[index]
            | plane(planes, reached + direction_of(axis, BACKWARD))[index])
