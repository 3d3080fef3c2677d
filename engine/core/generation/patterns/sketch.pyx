"""A sketch of a wall pattern, to which shapes are added with their symmetric images."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from ...bits cimport lowest_bit, popcount
from ...board cimport MAX_SIDE, OPEN
from ...memory cimport Arena, reserve, take
from ..walls cimport FIXED_WALL, LOOSE_WALL
from .shapes cimport ALL_TURNS, TRANSPOSE, TURN_COUNT, from_text, image_of

from ...allowance import LimitReached

cdef enum:
    EDGE = 0
    PLACES_TRIED = 16    # for one shape
    PLACES_COMPARED = 4  # of those where it fits, the most that are compared
    MISSES = 4           # shapes in a row that find no place, after which the board counts as full
    MOST_REPEATS = 3     # each way
    LONGEST_DETOUR = 300  # cells searched for a way round a new wall
    POLL_TRIES = 10_000  # about a millisecond
    CORNER_PERCENT = 30  # how often dots go in the corners first

cdef Shape DOT = from_text("#")
# The steps by which a shape may be repeated, in groups from the shortest.
cdef list REPEAT_STEPS = [
    [(r, c) for r in range(5) for c in range(-4, 5) if (r, c) > (0, 0) and max(3, r + abs(c)) == n]
    for n in range(3, 9)
]


@cython.final
cdef class Sketch:
    """Walls that keep a symmetry, stay within a number, and leave the open cells in one piece.

    `turns` has a bit for each turn of the symmetry. Drawing raises LimitReached if the allowance
    ends.
    """

    def __cinit__(self, int rows, int columns, int turns, Dice dice not None,
                  Allowance allowance not None):
        cdef Arena arena = Arena(NULL, 0)
        cdef int stride = columns + 2, size = (rows + 2) * stride, turn, row
        if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE and 0 < turns <= ALL_TURNS):
            raise ValueError("there is no such board")
        for turn in range(TURN_COUNT):
            if turns >> turn & 1 and turn & TRANSPOSE and rows != columns:
                raise ValueError("this symmetry needs a square board")
        place_arrays(self, size, &arena)
        if not reserve(&arena):
            raise MemoryError
        self.memory = arena.base
        place_arrays(self, size, &arena)
        self.rows, self.columns, self.side, self.stride = rows, columns, min(rows, columns), stride
        self.turns, self.dice, self.allowance = turns, dice, allowance
        self.steps[:] = [-stride, 1, stride, -1, 1 - stride, stride + 1, stride - 1, -stride - 1]
        memset(self.seen, 0, size * sizeof(int64_t))
        memset(self.cells, EDGE, size)
        for row in range(rows):
            memset(self.cells + index_of(self, row, 0), OPEN, columns)

    def __dealloc__(self):
        free(self.memory)

    def pattern(self):
        """In reading order: `.` open, `#` a wall of the shapes, `+` a dot that fills in."""
        cdef int row
        return b"".join([(self.cells + index_of(self, row, 0))[:self.columns]
                         for row in range(self.rows)])

    def add_dot(self, int row, int column):
        self.add(DOT, CLEAR, row, column)

    def fill_with_dots(self, int walls, int fewest, int most, bint covers_board, bint is_crowded):
        """Add dots clear of other walls, and let them touch only if there are still too few.

        Only a crowded board may have its open cells cut in pieces.
        """
        cdef int size = (self.rows + 2) * self.stride, cell
        cdef bytes before = self.cells[:size]
        cdef const char* was = before
        self.wanted, self.most = walls - popcount(self.turns) // 2, most
        if self.dice.chance(CORNER_PERCENT):
            self.add(DOT, CLEAR, 0, self.dice.roll(2) * (self.columns - 1))
        if covers_board:
            self.dot_empty_squares()
        self.add_dots(CLEAR)
        self.wanted = fewest
        self.add_dots(CORNERS)
        self.add_dots(NO_GAP)
        self.allows_pockets = is_crowded
        self.add_dots(NO_GAP)
        for cell in range(size):
            if self.cells[cell] != was[cell]:
                self.cells[cell] = LOOSE_WALL

    def count_empty_squares(self):
        """The squares of 3x3 cells that have no wall, those that overlap included."""
        cdef int total = 0, row, column
        for row in range(self.rows - 2):
            for column in range(self.columns - 2):
                total += is_bare(self, row, column, 3)
        return total

    cdef bint add(self, Shape shape, Gap gap, int down=0, int across=0) except -1:
        """Wall a shape's cells and their images, or else none of them and return False."""
        return self.fits(shape, gap, down, across) and self.add_new_walls()

    cdef bint add_at_centre(self, Shape shape, Gap gap) except -1:
        """The same, if the shape is its own image there."""
        cdef int down = (self.rows - shape.height) // 2, across = (self.columns - shape.width) // 2
        return (self.fits(shape, gap, down, across) and self.new_size == self.own_size
                and self.add_new_walls())

    cdef int spread(self, list shapes, Gap gap, int repeat_percent=0) except -1:
        """Add these shapes until the sketch is full, each in the emptiest of a few places.

        With `repeat_percent`, a shape is that often repeated at even steps, which gives a rhythm.
        """
        cdef list steps = []
        cdef int misses = 0
        cdef Point place = Point(0, 0)
        while not is_full(self) and misses < MISSES:
            shape = self.dice.pick(shapes)
            misses = 0 if self.add_where_empty(shape, gap, &place) else misses + 1
            if misses == 0 and self.dice.chance(repeat_percent):
                for group in () if steps else REPEAT_STEPS:
                    steps += self.dice.shuffled(group)
                self.repeat(shape, place, steps, gap)
        return 0

    cdef int add_dots(self, Gap gap) except -1:
        """Add lone walls until the sketch is full, or there is no place for one."""
        cdef int cell
        self.spread([DOT], gap)
        for cell in () if is_full(self) else self.dice.shuffled(range(self.rows * self.columns)):
            if not is_full(self):
                self.add(DOT, gap, cell // self.columns, cell % self.columns)
        return 0

    cdef int dot_empty_squares(self) except -1:
        """Put a dot in each bare square of 4x4 cells, even one that overhangs the edge by one."""
        cdef int width = self.columns - 1, square, row, column, middle
        for square in self.dice.shuffled(range((self.rows - 1) * width)):
            row, column = square // width, square % width
            if is_bare(self, row - 1, column - 1, 4):
                for middle in self.dice.shuffled(range(4)):
                    if self.add(DOT, CLEAR, row + middle // 2, column + middle % 2):
                        break
        return 0

    cdef bint add_where_empty(self, Shape shape, Gap gap, Point* place) except -1:
        cdef Point places[PLACES_COMPARED]  # the emptiest first
        cdef int scores[PLACES_COMPARED]
        cdef int found = 0, down, across, score, index
        for _ in range(PLACES_TRIED):
            down = self.dice.roll(max(1, self.rows - shape.height + 1))
            across = self.dice.roll(max(1, self.columns - shape.width + 1))
            if self.fits(shape, gap, down, across):
                index, score = found, self.emptiness()
                while index and scores[index - 1] < score:
                    places[index], scores[index] = places[index - 1], scores[index - 1]
                    index -= 1
                places[index], scores[index] = Point(down, across), score
                found += 1
                if found == PLACES_COMPARED:
                    break
        for index in range(found):
            place[0] = places[index]
            if self.add(shape, gap, place.row, place.column):
                return True
        return False

    cdef int repeat(self, Shape shape, Point place, list steps, Gap gap) except -1:
        """Repeat a shape by the first step that fits, which then moves to the front of `steps`."""
        cdef int before = self.walls, index, down, across, way, count
        for index in range(0 if is_full(self) else len(steps)):
            down, across = steps[index]
            for way in range(1, -2, -2):
                for count in range(1, MOST_REPEATS + 1):
                    if is_full(self) or not self.add(shape, gap, place.row + way * count * down,
                                                     place.column + way * count * across):
                        break
            if self.walls > before:
                steps.insert(0, steps.pop(index))
                break
        return 0

    cdef bint fits(self, Shape shape, Gap gap, int down, int across) except -1:
        """Whether a shape and its images are on open cells and keep their distance.

        If so, they are in `listed`. The shape is seen at stamp - 1, and the rest at stamp.
        """
        cdef Point point
        cdef int cell, step, turns = self.turns & ~1
        self.unpolled += 1
        if self.unpolled % POLL_TRIES == 0 and self.allowance.next_slice() == 0:
            raise LimitReached
        self.new_size = 0
        self.stamp += 2
        for point in shape.cells[:shape.size]:
            if not (0 <= point.row + down < self.rows
                    and 0 <= point.column + across < self.columns):
                return False
            cell = index_of(self, point.row + down, point.column + across)
            if (self.cells[cell] != OPEN) | has_wall_near(self, cell, gap):
                return False
            list_new(self, cell, self.stamp - 1)
        self.own_size = self.new_size
        while turns:
            for point in shape.cells[:shape.size]:
                point = image_of(Point(point.row + down, point.column + across), lowest_bit(turns),
                                 self.rows, self.columns)
                list_new(self, index_of(self, point.row, point.column), self.stamp)
            turns &= turns - 1
        for cell in self.listed[:self.own_size]:
            for step in self.steps[:<int>gap]:
                if self.seen[cell + step] == self.stamp:
                    return False
        return self.walls + self.new_size <= self.most

    cdef int emptiness(self) noexcept:
        """How many pairs of cells the shape that fits would hide from each other."""
        cdef int reach[4]
        cdef int total = 0, cell, side, other
        for cell in self.listed[:self.own_size]:
            for side in range(4):
                other, reach[side] = cell + self.steps[side], 1
                while self.cells[other] == OPEN and self.seen[other] < self.stamp - 1:
                    other += self.steps[side]
                    reach[side] += 1
                reach[side] += self.cells[other] == EDGE  # which counts as one more cell
            total += reach[0] * reach[2] + reach[1] * reach[3]
        return total

    cdef bint add_new_walls(self) noexcept:
        cdef int index, cell
        for index in range(self.new_size):
            self.cells[self.listed[index]] = FIXED_WALL
            if not (self.allows_pockets or self.keeps_connected(self.listed[index])):
                for cell in self.listed[:index + 1]:
                    self.cells[cell] = OPEN
                return False
        self.walls += self.new_size
        return True

    cdef bint keeps_connected(self, int wall) noexcept:
        """Whether the open cells beside a wall can all reach each other, and not by a long way."""
        cdef const char* around = self.cells + wall
        cdef int sought = 0, pieces = 0, head = 0, tail = 1, side, step, cell
        self.stamp += 2
        for side in range(4):
            if around[self.steps[side]] == OPEN:
                self.queue[0] = wall + self.steps[side]
                self.seen[self.queue[0]] = self.stamp - 1
                sought += 1
                pieces += (around[self.steps[4 + side]] != OPEN
                           or around[self.steps[(side + 1) % 4]] != OPEN)
        if pieces <= 1:  # they are joined among the eight cells round it
            return True
        self.seen[self.queue[0]] = self.stamp
        while sought > 1 and head < tail <= LONGEST_DETOUR:
            for step in self.steps[:4]:
                cell = self.queue[head] + step
                if self.cells[cell] == OPEN and self.seen[cell] != self.stamp:
                    sought -= self.seen[cell] == self.stamp - 1
                    self.seen[cell], self.queue[tail] = self.stamp, cell
                    tail += 1
            head += 1
        return sought == 1


cdef void place_arrays(Sketch sketch, int size, Arena* arena) noexcept:
    sketch.cells = <char*>take(arena, size)
    sketch.seen = <int64_t*>take(arena, size * sizeof(int64_t))
    sketch.listed = <int*>take(arena, size * sizeof(int))
    sketch.queue = <int*>take(arena, size * sizeof(int))


cdef inline int index_of(Sketch sketch, int row, int column) noexcept:
    return (row + 1) * sketch.stride + column + 1


cdef inline void list_new(Sketch sketch, int cell, int64_t stamp) noexcept:
    if sketch.seen[cell] < sketch.stamp - 1:
        sketch.seen[cell], sketch.listed[sketch.new_size] = stamp, cell
        sketch.new_size += 1


cdef inline bint has_wall_near(Sketch sketch, int cell, Gap gap) noexcept:
    cdef int step, walls = 0
    for step in sketch.steps[:<int>gap]:
        walls += sketch.cells[cell + step] == FIXED_WALL
    return walls > 0


cdef inline bint is_bare(Sketch sketch, int top, int left, int side) noexcept:
    """Whether a square, which may take in the frame, has no wall."""
    cdef int row, walls = 0
    cdef char symbol
    for row in range(top, top + side):
        for symbol in (sketch.cells + index_of(sketch, row, left))[:side]:
            walls += (symbol != OPEN) & (symbol != EDGE)
    return walls == 0
