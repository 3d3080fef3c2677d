# cython: boundscheck=True
"""Checks the fields of a puzzle record and lays them out for the core, in one pass.

Nothing else in the core checks a puzzle: what gets past this module is trusted.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_Clear
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject
from libc.stdint cimport uintptr_t
from libc.string cimport memcpy

from .board cimport (ABSENT, ACROSS, BULB, CROSS, DOWN, MAX_SIDE, OPEN, WALL, ZERO, Beam, Count,
                     beam_of, build_board, free_board)
from .groups cimport list_members, size_of

from .other_keys import harmless_keys, misspelt_rule

cdef extern from "Python.h":
    """
    #ifdef Py_LIMITED_API
      #define ll_item_at PyList_GetItem
    #else
      #define ll_item_at PyList_GET_ITEM
    #endif
    """
    PyObject* item_at "ll_item_at" (list items, Py_ssize_t index)  # borrowed, and not checked
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size)

LARGEST_SIDE = MAX_SIDE
LABELS = ("id", "title", "author", "source", "difficulty")
cdef set HARMLESS_KEYS = harmless_keys

cdef enum:
    BEYOND_REACH = MAX_SIDE * MAX_SIDE + 1
    INVALID = -2
    UNSEEN = -3
    KNOWN_SLOTS = 512

# Python keeps one object for each small number, so its address tells its value without a branch.
cdef struct Known:
    PyObject* value
    int number

cdef Known KNOWN[KNOWN_SLOTS]
cdef tuple KNOWN_VALUES = (*range(256, -1, -1), None)  # where two share a slot, the later has it
cdef object small
for small in KNOWN_VALUES:
    slot_of(<PyObject*>small)[0] = Known(<PyObject*>small, ABSENT if small is None else small)


class Malformed(Exception):
    """A fault as data, for the engine to put into words. Places count from 0."""

    def __init__(self, fault, key, row=None, column=None, found=None, expected=None):
        self.fault = fault
        self.key = key
        self.row = row
        self.column = column
        self.found = found
        self.expected = expected


@cython.final
@cython.no_gc
cdef class CompiledPuzzle:
    """A checked, immutable copy of a puzzle's rules and labels."""

    def __cinit__(self, record):
        cdef dict fields = as_dict(record)
        cdef Py_ssize_t unread = len(fields)
        cdef Layout* layout = &self.layout
        cdef int* spare
        cdef int cells
        read_grid(self, field(fields, "grid", &unread))
        # The commonest keys come first.
        self.id = read_label(fields, "id", &unread)
        regions = field(fields, "regions", &unread)
        row_totals = field(fields, "row_totals", &unread)
        column_totals = field(fields, "column_totals", &unread)
        self.source = read_label(fields, "source", &unread)
        self.title = read_label(fields, "title", &unread)
        self.author = read_label(fields, "author", &unread)
        self.difficulty = read_label(fields, "difficulty", &unread)
        region_totals = field(fields, "region_totals", &unread)
        layout.rows = self.rows
        layout.columns = self.columns
        layout.cells = self.cells
        if row_totals is not None or column_totals is not None:
            self.totals = new_ints(self.rows + self.columns)
        if row_totals is not None:
            self.row_totals = read_totals("row_totals", row_totals, self.rows, self.totals)
            layout.totals[ACROSS] = self.totals
        if column_totals is not None:
            self.column_totals = read_totals(
                "column_totals", column_totals, self.columns, self.totals + self.rows)
            layout.totals[DOWN] = self.totals + self.rows
        if regions is not None:
            cells = self.rows * self.columns
            layout.region_of = self.region_of = new_ints(3 * cells + 2)
            layout.region_totals = spare = self.region_of + cells + 1
            self.numbers = spare + cells
            layout.region_count = read_regions(self, as_list("regions", regions, self.rows), spare)
            read_region_totals(self, region_totals, spare)
        elif region_totals is not None and as_list("region_totals", region_totals):
            raise Malformed("no_regions", "region_totals")
        if unread:
            check_other_keys(fields, self.columns)

    def __dealloc__(self):
        free_board(&self.built_board)
        PyMem_Free(self.totals)
        PyMem_Free(self.region_of)

    cdef const Board* board(self) except NULL:
        """The beams and counts, built when first asked for: the vector search needs none."""
        if self.built_board.memory == NULL and not build_board(&self.built_board, &self.layout):
            raise MemoryError
        return &self.built_board

    @property
    def labels(self):
        """In the order of LABELS."""
        return self.id, self.title, self.author, self.source, self.difficulty

    @property
    def grid(self):
        """Rebuilt when first asked for: solving never needs it."""
        if self.grid_rows is None:
            text = self.cells.decode("ascii")
            self.grid_rows = tuple([text[start : start + self.columns]
                                    for start in range(0, len(text), self.columns)])
        return self.grid_rows

    @property
    def region_numbers(self):
        """The regions' numbers in order of appearance. Made when first asked for."""
        cdef int index
        if self.number_objects is None and self.region_of != NULL:
            self.number_objects = tuple(
                [self.numbers[index] for index in range(self.layout.region_count)])
        return self.number_objects

    @property
    def regions(self):
        """Rebuilt when first asked for: solving never needs it."""
        cdef int start, cell
        cdef list rows = []
        if self.region_rows is None and self.region_of != NULL:
            numbers = self.region_numbers
            for start in range(0, len(self.cells), self.columns):
                rows.append(tuple([
                    None if self.region_of[cell] == ABSENT else numbers[self.region_of[cell]]
                    for cell in range(start, start + self.columns)]))
            self.region_rows = tuple(rows)
        return self.region_rows

    cdef const char* symbols_of(self, bytes marks) except NULL:
        """The characters of marks, which must be these cells with bulbs and crosses on them."""
        if marks is not self.cells and not (len(marks) == len(self.cells)
                                            and all_fit(marks, self.cells, len(marks))):
            raise ValueError("these marks belong to another board")
        return marks

    cpdef bytes read_marks(self, marks):
        """Check a record's marks, if any, against the grid, and return one byte for each cell."""
        if marks is None or (marks := from_table(marks)) is None:
            return self.cells
        cdef list rows = as_list("marks", marks, self.rows)
        cdef bytes joined = join_rows("marks", rows, self.rows, self.columns)
        cdef const char* symbols = joined
        cdef const char* cells = self.cells
        cdef int cell = 0, row, column
        if all_fit(symbols, cells, len(self.cells)):
            return joined
        while fits(symbols[cell], cells[cell]):
            cell += 1
        row, column = divmod(cell, self.columns)
        raise Malformed("mark" if cells[cell] == OPEN else "marked_wall", "marks",
                        row, column, rows[row][column], chr(cells[cell]))

    def beams(self):
        """The cells of every beam, each as a range: those across first, and then those down."""
        cdef const Board* board = self.board()
        cdef int index
        return [cells_of(&board.beams[index]) for index in range(board.beam_count)]

    def beams_through(self, int cell):
        """The beam across and the beam down that an open cell lies in."""
        cdef const Board* board = self.board()
        if not 0 <= cell < board.cell_count or self.layout.cells[cell] != OPEN:
            raise ValueError("not an open cell")
        cdef const int* beams = board.cells[cell].beams
        return cells_of(beam_of(board, beams[0])), cells_of(beam_of(board, beams[1]))

    def counts(self):
        """Each count as (kind, place, target, cells). A region's place indexes region_numbers."""
        cdef Count* count
        cdef int index, size
        cdef list found = []
        cdef const Board* board = self.board()
        cdef int* members = new_ints(board.cell_count)
        try:
            for index in range(board.count_count):
                count = &board.counts[index]
                size = list_members(count.cells, members)
                found.append((<int>count.kind, count.place, count.target,
                              [members[position] for position in range(size)]))
        finally:
            PyMem_Free(members)
        return found


cdef cells_of(const Beam* beam):
    cdef int first = beam.cells.first, step = beam.cells.step
    return range(first, first + size_of(&beam.cells) * step, step)


cdef int* new_ints(Py_ssize_t count) except NULL:
    cdef int* ints = <int*>PyMem_Malloc(count * sizeof(int))
    if ints == NULL:
        raise MemoryError
    return ints


cdef inline bint fits(char mark, char cell) noexcept nogil:
    return (mark == cell) | ((cell == OPEN) & ((mark == BULB) | (mark == CROSS)))


cdef bint all_fit(const char* marks, const char* cells, Py_ssize_t size) noexcept nogil:
    """With no early exit, this loop is vectorised."""
    cdef char faults = 0
    cdef Py_ssize_t cell
    for cell in range(size):
        faults |= not fits(marks[cell], cells[cell])
    return not faults


cdef inline bint is_cell(char symbol) noexcept nogil:
    return (symbol == OPEN) | (symbol == WALL) | (<unsigned char>(symbol - ZERO) <= 4)


cdef dict as_dict(record):
    if type(record) is dict:
        return record
    if not hasattr(type(record), "items"):  # a pandas row has them, but is no Mapping
        raise Malformed("record", "", found=record)
    return dict(record.items())


cdef from_table(value):
    """Python's own value for an array or scalar of NumPy or pandas, and None for a missing one."""
    if type(value) is str or type(value) is list or type(value) is tuple:
        return value
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return value if value == value else None
    return None if type(value).__name__ in ("NAType", "NaTType") else value


cdef inline field(dict fields, str key, Py_ssize_t* unread):
    """A value, or None. `unread` counts the record's keys down, to save look-ups once it is 0."""
    value = fields.get(key) if unread[0] else None
    unread[0] -= value is not None
    return value if value is None or type(value) is list else from_table(value)


cdef inline read_label(dict fields, str key, Py_ssize_t* unread):
    label = field(fields, key, unread)
    if label is not None and not isinstance(label, str):
        raise Malformed("text", key, found=label)
    return label


cdef inline list as_list(str key, value, Py_ssize_t length=-1, Py_ssize_t row=-1):
    """A list is not copied, so index it with bounds checks: another thread could change it."""
    if type(value) is list and (length < 0 or len(<list>value) == length):
        return <list>value
    return other_list(key, value, length, row)


cdef list other_list(str key, value, Py_ssize_t length, Py_ssize_t row):
    if not isinstance(value, list) and not isinstance(value := from_table(value), (list, tuple)):
        raise Malformed("list", key, None if row < 0 else row, found=value)
    cdef list items = list(value)
    if length >= 0 and len(items) != length:
        raise Malformed("length", key, None if row < 0 else row, found=len(items), expected=length)
    return items


cdef bytes join_rows(str key, list rows, int row_count, int columns):
    cdef bytes joined = PyBytes_FromStringAndSize(NULL, row_count * columns)
    cdef char* target = joined
    cdef const char* symbols = NULL
    cdef Py_ssize_t size = 0
    cdef int row
    for row in range(row_count):
        text = rows[row]
        if not isinstance(text, str):
            raise Malformed("text", key, row, found=text)
        if len(<str>text) != columns:
            raise Malformed("ragged", key, row, found=len(<str>text), expected=columns)
        symbols = PyUnicode_AsUTF8AndSize(text, &size)
        if symbols == NULL or size != columns:
            PyErr_Clear()  # half a surrogate pair; a `try` would cost more than the copying
            # One question mark for each foreign character keeps its place for the caller's check.
            narrowed = str.encode(text, "ascii", "replace")
            symbols = narrowed
        copy_row(target + row * columns, symbols, columns)
    return joined


cdef inline void copy_row(char* target, const char* symbols, Py_ssize_t size) noexcept:
    """Most rows are two moves that overlap, which cost less than a call."""
    if 8 <= size <= 16:
        memcpy(target, symbols, 8)
        memcpy(target + size - 8, symbols + size - 8, 8)
    else:
        memcpy(target, symbols, size)


cdef int read_grid(CompiledPuzzle puzzle, grid) except -1:
    if grid is None:
        raise Malformed("no_grid", "grid")
    cdef list rows = as_list("grid", grid)
    cdef int cell, row, column
    cdef char faults = 0
    if rows and not isinstance(rows[0], str):
        raise Malformed("text", "grid", 0, found=rows[0])
    cdef Py_ssize_t width = len(<str>rows[0]) if rows else 0
    if not (0 < len(rows) <= MAX_SIDE and 0 < width <= MAX_SIDE):
        raise Malformed("size", "grid", found=(len(rows), width), expected=MAX_SIDE)
    puzzle.rows = len(rows)
    puzzle.columns = width
    puzzle.cells = join_rows("grid", rows, puzzle.rows, puzzle.columns)
    cdef const char* cells = puzzle.cells
    for cell in range(puzzle.rows * puzzle.columns):
        faults |= not is_cell(cells[cell])
    if faults:
        cell = 0
        while is_cell(cells[cell]):
            cell += 1
        row, column = divmod(cell, puzzle.columns)
        raise Malformed("cell", "grid", row, column, rows[row][column])
    return 0


cdef inline Known* slot_of(PyObject* value) noexcept:
    return &KNOWN[(<uintptr_t>value >> 5) % KNOWN_SLOTS]


cdef int whole_number(value) except -3:
    """A whole number from 0, capped at BEYOND_REACH; ABSENT for a missing value; else INVALID."""
    cdef int overflow = 0
    if type(value) is not int:
        if value is None or (value := from_table(value)) is None:
            return ABSENT
        # Programs save a column of numbers with gaps in it as 1.0, 2.0.
        if type(value) is not int and not (type(value) is float and value.is_integer()):
            return INVALID
        value = int(value)
    cdef long long number = PyLong_AsLongLongAndOverflow(value, &overflow)
    return BEYOND_REACH if overflow > 0 else INVALID if number < 0 else min(number, BEYOND_REACH)


cdef inline int read_total(str key, total, Py_ssize_t index) except -2:
    cdef int number = whole_number(total)
    if number == INVALID:
        raise Malformed("total", key, index, found=total)
    return number


cdef tuple read_totals(str key, value, int length, int* totals):
    cdef list items = as_list(key, value, length)
    cdef tuple copy
    cdef int index
    if read_known_numbers(items, totals, length):
        return tuple(items)
    copy = tuple(items)
    for index in range(length):
        totals[index] = read_total(key, copy[index], index)
    return as_integers(copy)


cdef tuple as_integers(tuple totals):
    for total in totals:
        if total is not None and type(total) is not int:
            return tuple([None if from_table(entry) is None else int(entry) for entry in totals])
    return totals


cdef int read_regions(CompiledPuzzle puzzle, list rows, int* places) except -1:
    """Renumber the regions as they appear, and count them. `places` is indexed from ABSENT."""
    cdef const char* cells = puzzle.cells
    cdef int* region_of = puzzle.region_of
    cdef int* numbers = puzzle.numbers
    cdef Py_ssize_t columns = puzzle.columns, row, cell, index, number, place, count = 0
    cdef int cell_count = puzzle.rows * columns, is_odd = 0
    for row in range(puzzle.rows):
        entries = as_list("regions", rows[row], columns, row)
        if not read_known_numbers(entries, region_of + row * columns, columns):
            for index in range(columns):
                region_of[row * columns + index] = whole_number(entries[index])
    for cell in range(cell_count):  # walls fall at random, so this does not branch on them
        places[cell] = UNSEEN
        is_odd |= <unsigned>(region_of[cell] + 1) > <unsigned>(cell_count & -(cells[cell] == OPEN))
    if is_odd:
        return read_odd_regions(puzzle, rows)
    places[ABSENT] = ABSENT
    for cell in range(cell_count):
        number = region_of[cell]
        if (place := places[number]) == UNSEEN:
            places[number] = place = count
            numbers[count] = number
            count += 1
        region_of[cell] = place
    return count


cdef int read_odd_regions(CompiledPuzzle puzzle, list rows) except -1:
    """Report a region's number that is at fault, or renumber ones that are too large to index."""
    cdef dict places = {}
    cdef int row, column, cell = 0, number
    for row in range(puzzle.rows):
        entries = as_list("regions", rows[row], puzzle.columns, row)
        for column in range(puzzle.columns):
            entry = entries[column]
            if (number := whole_number(entry)) == INVALID:
                raise Malformed("region", "regions", row, column, entry)
            if number != ABSENT:
                if puzzle.layout.cells[cell] != OPEN:
                    raise Malformed("region_on_wall", "regions", row, column, entry)
                number = places.setdefault(int(entry), len(places))
            puzzle.region_of[cell] = number
            cell += 1
    puzzle.number_objects = tuple(places)
    return len(places)


cdef inline bint read_known_numbers(list items, int* numbers, Py_ssize_t count) noexcept:
    """False if any is not in KNOWN. The list must just have been measured."""
    cdef const Known* known
    cdef PyObject* item
    cdef uintptr_t strangers = 0
    cdef Py_ssize_t index
    for index in range(count):
        known = slot_of(item := item_at(items, index))
        numbers[index] = known.number
        strangers |= <uintptr_t>known.value ^ <uintptr_t>item
    return not strangers


cdef int read_region_totals(CompiledPuzzle puzzle, value, int* totals) except -1:
    cdef Py_ssize_t index
    if value is None:
        for index in range(puzzle.layout.region_count):
            totals[index] = 1
        return 0
    cdef list items = as_list("region_totals", value)
    for index in range(len(items)):
        read_total("region_totals", items[index], index)
    for index, number in enumerate(puzzle.region_numbers):
        if number >= len(items):
            raise Malformed("missing_total", "region_totals", found=len(items), expected=number)
        totals[index] = read_total("region_totals", items[number], number)
    puzzle.region_totals = as_integers(tuple(items))
    return 0


cdef check_other_keys(dict fields, int columns):
    """Refuse a key that would change the puzzle if it were read: it must not be lost in silence."""
    for key, value in fields.items():
        if key in HARMLESS_KEYS:
            continue
        if type(value) is int and key in ("width", "columns", "cols"):
            if columns == 1 and value > 1:
                raise Malformed("flat", key, found=value)
        elif rule := misspelt_rule(key, fields):
            raise Malformed("misspelt", ascii(key)[:40], expected=rule)
