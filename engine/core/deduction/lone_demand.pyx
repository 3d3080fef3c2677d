"""The counting arguments with one demand, which the technique's finder chooses.

They need no solution, so they also hold after a supposition.
"""

from ..board cimport ABSENT, Board
from .argument cimport (COURTYARDS, LINES, WALLS, Argument, add_subject, amount_of, begin_argument,
                        end_argument, kind_of_count)
from .conclusions cimport draw_conclusions
from .deduction cimport C8, C9, R3, R5, R6, T5, TECHNIQUE_COUNT, rests_on
from .position cimport MOST_COUNTS, list_counts, subject_of

cdef struct Supplies:  # those that a technique may use
    int axes  # of beams. A wall's neighbours share none, so for a wall one axis is enough
    int kind  # of its one count

cdef Supplies SUPPLIES[<int>TECHNIQUE_COUNT]
SUPPLIES[<int>R3] = Supplies(2, 0)
SUPPLIES[<int>C8] = Supplies(0, WALLS)
SUPPLIES[<int>R5] = Supplies(0, COURTYARDS)
SUPPLIES[<int>C9] = Supplies(1, WALLS)
SUPPLIES[<int>T5] = Supplies(1, LINES)
SUPPLIES[<int>R6] = Supplies(1, COURTYARDS)


cdef bint argue_from(Position* position, int demand, Deduction* deduction) noexcept nogil:
    cdef Argument argument
    begin_argument(&argument, position, deduction)
    add_subject(&argument, demand, True)
    cdef bint is_found = extend(&argument, amount_of(position, demand), ABSENT)
    end_argument(&argument)
    return is_found


cdef bint extend(Argument* argument, int room, int count) noexcept nogil:
    """Cover the first candidate that lacks it, in each way, with supplies that hold `room` bulbs.

    `count` is the supply that is one, if there is such yet.
    """
    cdef int index, cell
    for index in range(argument.listed):
        cell = argument.deduction.cells[index]
        if argument.deduction.cover[cell] < 0:
            return room > 0 and cover_cell(argument, cell, room, count)
    if room > 0:
        argument.position.broken = argument.subjects[0]
        return False
    draw_conclusions(argument)
    return rests_on(argument.deduction, argument.subjects[0],
                    argument.subjects[1] if count == ABSENT and argument.size == 2 else count)


cdef inline bint cover_cell(Argument* argument, int cell, int room, int count) noexcept nogil:
    cdef Position* position = argument.position
    cdef const Board* board = position.board
    cdef const Supplies* supplies = &SUPPLIES[<int>argument.deduction.technique]
    cdef int counts[MOST_COUNTS]
    cdef int index, subject
    for index in range(supplies.axes):
        if try_supply(argument, board.cells[cell].beams[index], room, count):
            return True
    for index in range(list_counts(board, cell, counts) if count == ABSENT else 0):
        subject = subject_of(position, counts[index])
        if (kind_of_count(board, counts[index]) == supplies.kind
                and try_supply(argument, subject, room, subject)):
            return True
    return False


cdef bint try_supply(Argument* argument, int subject, int room, int count) noexcept nogil:
    cdef int start = argument.listed, index
    room -= amount_of(argument.position, subject)
    if room < 0 or subject == argument.subjects[0]:
        return False
    add_subject(argument, subject, False)
    if extend(argument, room, count):
        return True
    for index in range(start, argument.listed):
        argument.deduction.cover[argument.deduction.cells[index]] -= 1
    argument.size -= 1
    argument.listed = start
    return False
