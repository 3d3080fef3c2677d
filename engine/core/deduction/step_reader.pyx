"""Reads the working of a walkthrough's steps, in any order."""

cimport cython
from libc.stdlib cimport free

from ..bits cimport has_bit, popcount
from ..board cimport ABSENT, MAX_SIDE, WALL_COUNT, Board, Count, beam_of
from ..groups cimport list_members, size_of
from ..literal cimport says_bulb
from .basics cimport ALL_ROUNDS, basic_technique, follow
from .cell_lists cimport as_cell, as_cells, new_numbers, sort_numbers
from .clues cimport WallClue, arrange, clue_at
from .deduction cimport C1, C10, is_what_if
from .position cimport Position, light_of, literal_at, put, take_back
from .walkthrough cimport LoggedStep, Walkthrough

cdef object new_tuple = tuple.__new__


@cython.final
cdef class StepReader:
    """A reader of one walkthrough. Only one thread at a time may read cases or consequences.

    Subjects are numbered as in position.pxd, and literals as in literal.pxd. The other
    arguments give the caller's forms: its named tuples for a step and a fact, what makes a count of
    its kind, place, target and cells, its codes for the techniques, and its names for a cross and a
    bulb.
    """

    cdef Walkthrough walkthrough
    cdef const Board* board
    cdef object step_type
    cdef tuple step_defaults  # of the fields after the five that `read` fills
    cdef object fact_type
    cdef object make_count
    cdef object codes
    cdef tuple names
    cdef dict counts  # those made so far, by subject

    def __cinit__(self, Walkthrough walkthrough not None, step_type, fact_type, make_count,
                  codes, tuple names not None):
        self.walkthrough, self.board = walkthrough, walkthrough.ladder.position.board
        self.step_type, self.fact_type, self.make_count = step_type, fact_type, make_count
        self.step_defaults = step_type(None, None)[5:]
        self.codes, self.names, self.counts = codes, names, {}

    def read(self, int step):
        """A step: its code, marks and facts; the bulb of C1; and how many facts are demands."""
        cdef const LoggedStep* logged = self.walkthrough.logged(step)
        cdef const int* grounds = self.walkthrough.grounds + logged.first_ground
        cdef int index
        code, marks = self.codes[<int>logged.technique], self.walkthrough.marks(step, self.names)
        facts = tuple([self.fact(step, grounds[index]) for index in range(logged.ground_count)])
        bulb = as_cell(logged.subject, self.board.columns) if logged.technique == C1 else None
        return new_tuple(self.step_type, (code, marks, facts, bulb, logged.demand_count)
                         + self.step_defaults)

    cpdef fact(self, int step, int subject):
        """A subject just before a step: (cell, count, beam axis, bulbs, candidates, all its cells).

        The cell is a dark one or a numbered wall, which is then the last of all its cells.
        """
        cdef const Board* board = self.board
        cdef const Count* count = NULL
        cdef int start = self.walkthrough.logged(step).start, columns = board.columns
        cdef int size, index, turn
        if not 0 <= subject < board.variable_count + board.count_count or (
                subject < board.cell_count and not has_bit(board.open, subject)):
            raise IndexError("no such subject")
        if subject >= board.variable_count:
            count = &board.counts[subject - board.variable_count]
        cdef int most = 2 * MAX_SIDE if count == NULL else size_of(count.cells)
        cdef int* members = new_numbers(3 * most)
        cdef int* undecided = members + most
        cdef int* filled = undecided + most
        cdef int undecided_count = 0, filled_count = 0
        try:
            size = list_cells(board, subject, members)
            for index in range(size):
                turn = self.walkthrough.turns[members[index]]
                undecided[undecided_count] = filled[filled_count] = members[index]
                undecided_count += turn >= start
                filled_count += turn < start and says_bulb(self.walkthrough.history[turn].literal)
            cells = as_cells(members, size, columns)
            bulbs = as_cells(filled, filled_count, columns)
            candidates = as_cells(undecided, undecided_count, columns)
        finally:
            free(members)
        rule = axis = cell = None
        if subject < board.cell_count:
            cell = as_cell(subject, columns)
        elif count == NULL:
            axis = beam_of(board, subject).axis
        elif (rule := self.counts.get(subject)) is None:
            rule = self.make_count(<int>count.kind, count.place, count.target, cells)
            self.counts[subject] = rule
        if count != NULL and count.kind == WALL_COUNT:
            cell = as_cell(count.place, columns)
            cells += (cell,)
        return new_tuple(self.fact_type, (cell, rule, axis, bulbs, candidates, cells))

    def failed_cases(self, int step):
        """The arrangements that a C10 step rejects: the bulbs of each, and the subject it ruins."""
        cdef const LoggedStep* logged = self.walkthrough.logged(step)
        cdef list cases = []
        cdef int arrangement, ruined, index
        if logged.technique != C10:
            raise ValueError("not a step with cases")
        cdef Position* position = self.walkthrough.wind_to(step)
        cdef WallClue clue = clue_at(position, logged.subject)
        cdef tuple cells = as_cells(clue.cells, clue.size, self.board.columns)
        for arrangement in range(1 << clue.size):
            if popcount(arrangement) == clue.need:
                ruined = arrange(position, &clue, arrangement)
                take_back(position, logged.start)
                if ruined != ABSENT:
                    cases.append((tuple([cells[index] for index in range(clue.size)
                                         if arrangement >> index & 1]), ruined))
        return cases

    def consequences(self, int step):
        """The subject that a what-if breaks, and each (literal, round, technique, cause) before.

        The first is the supposition. The cause of a lit cell is its bulb.
        """
        cdef const LoggedStep* logged = self.walkthrough.logged(step)
        cdef list found = [(logged.subject, 0, <int>logged.technique, ABSENT)]
        cdef int index, cause, literal, rounds = 0
        if not is_what_if(logged.technique):
            raise ValueError("not a what-if")
        cdef Position* position = self.walkthrough.wind_to(step)
        put(position, logged.subject, ABSENT)
        follow(position, ALL_ROUNDS)
        try:
            for index in range(logged.start + 1, position.decided):
                rounds += rounds < position.rounds and index == position.round_starts[rounds]
                literal, cause = literal_at(position, index), position.trail[index].cause
                found.append((literal, rounds, <int>basic_technique(position, cause, literal),
                              cause if cause >= 0 else light_of(cause)))
            return position.broken, found
        finally:
            take_back(position, logged.start)


cdef int list_cells(const Board* board, int subject, int* cells) noexcept:
    """Write a subject's cells in reading order, and return how many there are."""
    if subject >= board.variable_count:
        return list_members(board.counts[subject - board.variable_count].cells, cells)
    if subject >= board.cell_count:
        return list_members(&beam_of(board, subject).cells, cells)
    cdef const int* beams = board.cells[subject].beams
    cdef int size = list_members(&beam_of(board, beams[0]).cells, cells) - 1
    cells[subject - cells[0]] = cells[size]  # the beam down has it too
    size += list_members(&beam_of(board, beams[1]).cells, cells + size)
    sort_numbers(cells, size)
    return size
