"""What a search found, without the memory that the search held."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DecodeLatin1
from libc.string cimport memcpy

from .verdicts import SearchStats, SolveStatus

# By the number of solutions found
cdef tuple FINISHED = (SolveStatus.NONE, SolveStatus.UNIQUE, SolveStatus.MULTIPLE)
cdef tuple UNFINISHED = (SolveStatus.UNKNOWN, SolveStatus.UNKNOWN, SolveStatus.MULTIPLE)

cdef tuple RULES = ("grid", "row_totals", "column_totals", "regions", "region_totals")


@cython.final
@cython.no_gc
cdef class SolveResult:
    """What a search found: `status`, the first `solution`, and the `count` of solutions."""

    @property
    def status(self):
        """`unique`, `multiple` or `none`; `unknown` if the search ran out; or `error`."""
        if self.error is not None:
            return SolveStatus.ERROR
        return (FINISHED if self.is_exhaustive else UNFINISHED)[min(self.found, 2)]

    @property
    def count(self):
        """The solutions found: all of them if `is_exhaustive`, and otherwise a lower bound."""
        return self.found if self.recount is None else self.recount

    @property
    def solution(self):
        """The first solution found, or None: the grid, with * for bulbs."""
        if self.first_symbols is None:
            return None
        cdef const char* cells = self.first_symbols
        cdef Py_ssize_t row, width = self.columns
        cdef list rows = [None] * (len(self.first_symbols) // width)  # so it need not grow
        for row in range(len(rows)):
            rows[row] = PyUnicode_DecodeLatin1(<char*>cells + row * width, width, NULL)
        return rows

    @property
    def solution_line(self):
        """The same as one string, with / between the rows."""
        if self.first_symbols is None:
            return None
        cdef Py_ssize_t row, rows = len(self.first_symbols) // self.columns
        cdef const char* cells = self.first_symbols
        cdef bytes line = PyBytes_FromStringAndSize(NULL, rows * (self.columns + 1))
        cdef char* target = line
        for row in range(rows):
            memcpy(target + row * (self.columns + 1), cells + row * self.columns, self.columns)
            target[row * (self.columns + 1) + self.columns] = b"/"
        return PyUnicode_DecodeLatin1(target, max(0, len(line) - 1), NULL)

    @property
    def stats(self):
        """What the search did, as SearchStats."""
        return SearchStats(**self.counted)

    def __repr__(self):
        return f"<SolveResult {self.status}: {self.error or self.solution}>"

    def _repr_svg_(self):
        """The solution above the verdict, as a notebook shows it. None for an error."""
        from .drawing.figure import figure_svg

        puzzle = self.puzzle
        if puzzle is None and self.first_symbols is not None:
            puzzle = CompiledPuzzle({"grid": [row.replace("*", ".") for row in self.solution]})
        return puzzle and figure_svg(puzzle, self.first_symbols or puzzle.cells, self.status)

    def __reduce__(self):
        return SolveResult, (), (self.count, self.is_exhaustive, self.error, self.first_symbols,
                                 self.columns, self.counted, rules_of(self.puzzle))

    def __setstate__(self, state):
        (count, self.is_exhaustive, self.error, self.first_symbols, self.columns, self.counted,
         rules) = state
        self.puzzle = None if rules is None else CompiledPuzzle(rules)
        self.found, self.recount = max(0, min(count, 2)), count


def recounted(SolveResult result not None, count, bint is_exhaustive, int64_t more_work):
    """A copy of a result that has several solutions, with their full count."""
    cdef SolveResult copy = SolveResult.__new__(SolveResult)
    copy.__setstate__(
        (count, is_exhaustive, None, result.first_symbols, result.columns, result.counted, None))
    copy.puzzle = result.puzzle
    copy.counted.work += more_work
    return copy


cdef dict rules_of(CompiledPuzzle puzzle):
    return None if puzzle is None else {key: getattr(puzzle, key) for key in RULES}
