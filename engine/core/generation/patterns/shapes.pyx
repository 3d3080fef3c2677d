"""Shapes of walls, before they have a place on a board."""

cimport cython
from libc.stdlib cimport free, realloc

# The eight headings, clockwise from the top.
cdef tuple COMPASS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


@cython.final
cdef class Shape:
    """A list of cells, in which one may come twice."""

    def __cinit__(self):
        self.grow()

    def __dealloc__(self):
        free(self.cells)

    cdef int grow(self) except -1:
        cdef void* grown = realloc(self.cells, (2 * self.size + 8) * sizeof(Point))
        if grown == NULL:
            raise MemoryError
        self.cells, self.capacity = <Point*>grown, 2 * self.size + 8
        return 0

    cdef int add(self, int row, int column) except -1:
        if self.size == self.capacity:
            self.grow()
        self.cells[self.size] = Point(row, column)
        self.size += 1
        return 0

    cdef int add_all(self, Shape other, int down, int across) except -1:
        cdef Point cell
        for cell in other.cells[:other.size]:
            self.add(cell.row + down, cell.column + across)
        return 0

    cdef bint has(self, Point cell) noexcept:
        cdef Point own
        for own in self.cells[:self.size]:
            if own.row == cell.row and own.column == cell.column:
                return True
        return False

    cdef bint equals(self, Shape other) noexcept:
        """Whether one of the shape's images has the same cells as it has."""
        cdef Point cell
        for cell in other.cells[:other.size]:
            if not self.has(cell):
                return False
        return True

    cdef Shape turned(self, int turn, int rows=1, int columns=1):
        """Its image on a board of this size."""
        cdef Shape image = Shape()
        cdef Point cell
        for cell in self.cells[:self.size]:
            cell = image_of(cell, turn, rows, columns)
            image.add(cell.row, cell.column)
        return image

    cdef Shape inside(self, int rows, int columns, int down, int across):
        """The part that is on a board of this size, once it is moved."""
        cdef Shape part = Shape()
        cdef Point cell
        for cell in self.cells[:self.size]:
            if 0 <= cell.row + down < rows and 0 <= cell.column + across < columns:
                part.add(cell.row + down, cell.column + across)
        return part

    cdef Shape at_origin(self):
        """A copy that touches the top row and the left column, and has no cell twice."""
        cdef Shape moved = Shape()
        cdef Point cell, corner = self.cells[0] if self.size else Point(0, 0)
        for cell in self.cells[:self.size]:
            corner = Point(min(corner.row, cell.row), min(corner.column, cell.column))
        for cell in self.cells[:self.size]:
            cell = Point(cell.row - corner.row, cell.column - corner.column)
            if not moved.has(cell):
                moved.add(cell.row, cell.column)
                moved.height = max(moved.height, cell.row + 1)
                moved.width = max(moved.width, cell.column + 1)
        return moved

    cdef list orientations(self, int turns):
        """Its different images under these turns, each at the origin."""
        cdef list found = []
        cdef Shape image, other
        cdef int turn
        for turn in range(TURN_COUNT):
            if turns >> turn & 1:
                image = self.turned(turn).at_origin()
                for other in found:
                    if other.equals(image):
                        break
                else:
                    found.append(image)
        return found


cdef Shape from_text(str text):
    """A shape from rows of `#` and `.`, separated by slashes."""
    cdef Shape shape = Shape()
    for row, symbols in enumerate(text.split("/")):
        for column, symbol in enumerate(symbols):
            if symbol == "#":
                shape.add(row, column)
    return shape.at_origin()


cdef Shape line(int down, int across, int length):
    cdef Shape shape = Shape()
    cdef int index
    for index in range(length):
        shape.add(down * index, across * index)
    return shape.at_origin()


cdef Shape path(legs):
    """A walk from the origin. Each leg is a heading, as an index of COMPASS, and its steps."""
    cdef Shape shape = Shape()
    cdef int row = 0, column = 0, heading, steps, down, across
    shape.add(row, column)
    for heading, steps in legs:
        down, across = COMPASS[heading & 7]
        for _ in range(steps):
            row, column = row + down, column + across
            shape.add(row, column)
    return shape


cdef Shape random_shape(Dice dice, int size):
    """A made-up shape of about this many cells, joined by sides or corners, and symmetric."""
    cdef int turn = dice.pick((HALF_TURN, FLIP_COLUMNS, TRANSPOSE)), down, across
    cdef Shape shape = path(())
    cdef Point cell
    while shape.size < size:
        cell = shape.cells[dice.roll(shape.size)]
        down, across = dice.pick(COMPASS)
        cell = Point(cell.row + down, cell.column + across)
        for _ in range(2):
            if not shape.has(cell):
                shape.add(cell.row, cell.column)
            cell = image_of(cell, turn, 1, 1)
    return shape.at_origin()
