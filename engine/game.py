"""The game state that every frontend plays through."""

import math
import operator
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, Unpack

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.search.solver import Solver
from lamplighter.engine.core.solving.job import solve
from lamplighter.engine.errors import MoveError, PuzzleError, shown
from lamplighter.engine.limits import MEMORY, Cancel, Limits
from lamplighter.engine.marks import MARK_OF, SYMBOL_OF, Mark
from lamplighter.engine.play.history import History
from lamplighter.engine.play.lighting import Lighting, Problem
from lamplighter.engine.position import Position, as_position, read_marks
from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.engine.solving.checking import CheckResult, can_be_completed, check
from lamplighter.engine.solving.solutions import Solutions, SolveResult

if TYPE_CHECKING:  # hints and counting are imported when used, so that solving starts fast
    from lamplighter.engine.play.hints import HintResult

HINT_WAIT = 5.0
Clock = Callable[[], float]

_LISTED_BEFORE_COUNTING = 2000  # so few solutions are listed faster than a count is prepared
_CYCLE = {Mark.UNDECIDED: Mark.BULB, Mark.BULB: Mark.CROSS, Mark.CROSS: Mark.UNDECIDED}

# A move takes microseconds, so one lock serves all games and costs a new one nothing.
# Searches run outside it, on marks that cannot change.
_MOVING = threading.RLock()


class Game(Position):
    """A puzzle in play: marks, history, Check and Hint. Rows and columns count from 0.

    A move raises MoveError for a wall or a place off the board, and returns whether it changed
    anything. Threads may share a game, and searches release the GIL.

    Every search keeps the marks on the board, and takes three keywords, each for the whole call:
    `timeout` in seconds (`math.inf` for none), `budget` in steps of work that are the same on every
    machine, and `cancel`, a `threading.Event` or anything with `is_set()`. With neither `timeout`
    nor `budget` it stops after three billion steps, which take about half a minute.
    """

    # A game that is only solved never builds any of these.
    _history: History | None = None
    _lighting: Lighting | None = None
    _next_hint_at = -math.inf
    _hints_used = 0

    def __init__(
        self,
        puzzle: Puzzle | Position,
        marks: Sequence[str] | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        """Start with these marks, which are the grid with * for bulbs and x for crosses.

        Given another Game, it starts from that game's marks by default. `clock` gives seconds, for
        the wait between hints.
        """
        if not isinstance(puzzle, Puzzle):
            other = as_position(puzzle, "Game")
            puzzle, marks = other.puzzle, other.marks if marks is None else marks
        self._puzzle, self._clock = puzzle, clock
        self._first_marks = puzzle.compiled.cells if marks is None else read_marks(puzzle, marks)

    @classmethod
    def from_dict(cls, record: Mapping[str, Any], clock: Clock = time.monotonic) -> Self:
        """The puzzle and the `marks` of a record. Otherwise as `Puzzle.from_dict`."""
        return cls(Puzzle.from_dict(record), record.get("marks"), clock)

    def to_dict(self) -> dict[str, Any]:
        """The puzzle record, with `marks` if there are any, ready for JSON."""
        record = self._puzzle.to_dict()
        if self.has_marks:
            record["marks"] = self.marks
        return record

    def to_save(self) -> dict[str, Any]:
        """The record, with the history and the hints used, ready for JSON."""
        with _MOVING:
            history = self._moves.to_dict()
            return {**self.to_dict(), "history": history, "hints_used": self._hints_used}

    @classmethod
    def from_save(cls, saved: Mapping[str, Any], clock: Clock = time.monotonic) -> Self:
        """The game that `to_save` described. Raises PuzzleError if that is damaged."""
        game = cls.from_dict(saved, clock)
        try:
            game._history = History.from_dict(game._first_marks, saved["history"])
            game._hints_used = operator.index(saved["hints_used"])
        except (KeyError, TypeError, ValueError) as error:
            raise PuzzleError(f"history: the saved game is damaged: {error}") from None
        return game

    # The board

    def mark_at(self, row: int, column: int) -> Mark:
        """The mark on an open cell."""
        return MARK_OF[self.symbols[self._index(row, column)]]

    @property
    def lighting(self) -> Lighting:
        """Light, clashes and the state of each count. The same object until the marks change."""
        marks, lighting = self.symbols, self._lighting
        if lighting is None or lighting.symbols is not marks:
            lighting = self._lighting = Lighting(self._puzzle, marks)
        return lighting

    @property
    def is_complete(self) -> bool:
        """Whether the bulbs light every cell and break no rule."""
        return self.lighting.is_complete

    def problems(self) -> list[Problem]:
        """Every reason why the board is not complete."""
        return self.lighting.problems()

    # Moves

    def set_mark(self, row: int, column: int, mark: Mark | str) -> bool:
        """Make a cell "bulb", "cross" or "undecided", as one move."""
        return self.set_marks([(row, column)], mark)

    def set_marks(self, cells: Iterable[Cell], mark: Mark | str, *, extend: bool = False) -> bool:
        """Mark many cells as one move; with `extend`, as more of the last move, as in a drag."""
        symbols = dict.fromkeys((self._index(*cell) for cell in cells), SYMBOL_OF[Mark(mark)])
        with _MOVING:
            return self._moves.play(symbols, extend=extend)

    def cycle(self, row: int, column: int) -> bool:
        """Move a cell on from undecided to bulb, from bulb to cross, or from cross to undecided."""
        with _MOVING:
            return self.set_mark(row, column, _CYCLE[self.mark_at(row, column)])

    def toggle_bulb(self, row: int, column: int) -> bool:
        """Place a bulb, or take it off."""
        return self._toggle(row, column, Mark.BULB)

    def toggle_cross(self, row: int, column: int) -> bool:
        """Place a cross, or take it off."""
        return self._toggle(row, column, Mark.CROSS)

    def cross_out_after_move(self, row: int, column: int) -> None:
        """After a bulb is placed or removed here, update the automatic crosses in the same move."""
        from lamplighter.engine.play.met_counts import cross_out_after_move

        with _MOVING:
            cross_out_after_move(self._puzzle, self._moves, (row, column))

    def reset(self) -> bool:
        """Clear all marks and notes, as one move that can be undone."""
        with _MOVING:
            blank = dict(enumerate(self._puzzle.symbols))
            return self._moves.play(blank, self._moves.notes)

    def undo(self) -> bool:
        """Take back the last move. False if there is none."""
        with _MOVING:
            return self._moves.undo()

    def redo(self) -> bool:
        """Make the last undone move again. False if there is none."""
        with _MOVING:
            return self._moves.redo()

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return self._moves.position > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is an undone move to make again."""
        return self._moves.position < len(self._moves.moves)

    def moves_since_mistake(self, **limits: Unpack[Limits]) -> int | None:
        """How many undos lead back to the last position that could be completed.

        None if the history has no such position, or if the search runs out.
        """
        allowance = Allowance(**limits)
        with _MOVING:
            past = History.from_dict(self.symbols, self._moves.to_dict())
        # A move can also remove a mistake, so a binary search of the history would not work.
        for undos in range(past.position + 1):
            verdict = can_be_completed(self._puzzle, past.marks, allowance)
            if verdict is not False:
                return undos if verdict else None
            past.undo()
        return None

    # Notes: cells tied together as "one of these". No rule and no search looks at them.

    @property
    def notes(self) -> list[tuple[Cell, ...]]:
        """The cells of each note, all in reading order."""
        columns, notes = self._puzzle.columns, self._moves.notes
        return sorted(tuple(divmod(cell, columns) for cell in sorted(note)) for note in notes)

    def add_note(self, cells: Iterable[Cell]) -> bool:
        """Note that one of these two or more cells has a bulb, as one move. No rule reads notes."""
        note = frozenset(self._index(*cell) for cell in cells)
        if len(note) < 2:
            raise MoveError("a note ties two or more cells")
        with _MOVING:
            return self._moves.play({}, {note} - self._moves.notes)

    def remove_notes(self, row: int, column: int) -> bool:
        """Remove every note that has this cell, as one move."""
        cell = self._index(row, column)
        with _MOVING:
            return self._moves.play({}, [note for note in self._moves.notes if cell in note])

    # Trials: marks made on approval. They count like any others until they are rejected.

    def start_trial(self) -> None:
        """Make the next moves on approval. In a trial that has moves, this begins one within it."""
        with _MOVING:
            self._moves.start_trial()

    def accept_trial(self) -> None:
        """Keep the innermost trial's marks, as one move."""
        with _MOVING:
            self._moves.end_trial(keep=True)

    def reject_trial(self) -> None:
        """Go back to the board as it was when the innermost trial began."""
        with _MOVING:
            self._moves.end_trial(keep=False)

    @property
    def is_in_trial(self) -> bool:
        """Whether a trial has begun and not ended."""
        return self.trial_depth > 0

    @property
    def trial_depth(self) -> int:
        """How many trials are under way, one within another."""
        return len(self._moves.trial_starts)

    @property
    def trial_guesses(self) -> list[Cell | None]:
        """The cell of each trial's first mark, outermost first; None for a trial with no mark."""
        with _MOVING:
            cells = self._moves.trial_guesses()
        return [None if cell is None else divmod(cell, self._puzzle.columns) for cell in cells]

    @property
    def trial_cells(self) -> set[Cell]:
        """The cells whose marks the trials have changed."""
        with _MOVING:
            changes = self._moves.trial_move().changes
        return {divmod(cell, self._puzzle.columns) for cell, _, _ in changes}

    # Searches

    def solve(
        self,
        *,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> SolveResult:
        """Find a solution, and whether it is the only one.

        If there are several, the one that comes first may change between releases, and need not be
        the first of `solutions()`. If a limit is reached first, the status is `unknown`.
        """
        return solve(self._puzzle.compiled, self.symbols, Allowance(timeout, budget, cancel))

    def count_solutions(
        self, limit: int | None = None, *, memory: int = MEMORY, **limits: Unpack[Limits]
    ) -> SolveResult:
        """Count the solutions. The count is a lower bound unless the result `is_exhaustive`.

        With a `limit`, they are listed up to that. `memory` caps the tables, in bytes.
        """
        if limit is not None and operator.index(limit) < 1:
            raise ValueError(f"limit must be at least 1, not {shown(limit)}")
        marks, allowance, memory = self.symbols, Allowance(**limits), _at_least_0("memory", memory)
        solver = Solver(self._puzzle.compiled, marks)
        found = solver.find(min(limit or _LISTED_BEFORE_COUNTING, 1 << 62), allowance)
        if limit is not None or found < _LISTED_BEFORE_COUNTING:
            return solver.report()
        from lamplighter.engine.solving.counting.all_solutions import count_all

        return count_all(solver.report(), self._puzzle, marks, allowance, memory)

    def sample_solutions(
        self, count: int = 1, seed: int = 0, *, memory: int = MEMORY, **limits: Unpack[Limits]
    ) -> list[list[str]] | None:
        """Solutions drawn uniformly and independently, the same for a seed on every platform.

        The list is empty if there is no solution. None if the search runs out.
        """
        from lamplighter.engine.solving.counting.all_solutions import sample

        count, memory = _at_least_0("count", count), _at_least_0("memory", memory)
        seed = operator.index(seed)
        return sample(self._puzzle, self.symbols, count, seed, Allowance(**limits), memory)

    def bulb_shares(
        self, *, memory: int = MEMORY, **limits: Unpack[Limits]
    ) -> list[list[float]] | None:
        """For each cell, row by row, the share of the solutions that have a bulb on it.

        All are 0 if there is no solution. None if the search runs out.
        """
        from lamplighter.engine.solving.counting.all_solutions import bulb_shares

        memory = _at_least_0("memory", memory)
        return bulb_shares(self._puzzle, self.symbols, Allowance(**limits), memory)

    def solutions(self, **limits: Unpack[Limits]) -> Solutions:
        """Every solution that keeps the marks, each found when it is asked for.

        When the iterator ends, its `result.is_exhaustive` is false if a limit cut it short.
        """
        return Solutions(self._puzzle, self.symbols, Allowance(**limits))

    def check(self, **limits: Unpack[Limits]) -> CheckResult:
        """Whether the board can still be completed."""
        return check(self._puzzle, self.symbols, Allowance(**limits))

    def hint(self, *, tells_why: bool = True, **limits: Unpack[Limits]) -> "HintResult":
        """Place one forced mark, or say why not.

        Without `tells_why` it is faster, and may leave out the `reason` and its `cells`.
        If another thread moves while this searches, it starts again on the new board.
        """
        from lamplighter.engine.play.hints import HintResult, HintStatus, find_hint

        allowance = Allowance(**limits)
        while (wait := self.hint_wait) == 0:
            marks = self.symbols
            hint = find_hint(self._puzzle, marks, allowance, tells_why)
            with _MOVING:
                if marks != self.symbols or self.hint_wait:
                    continue
                if hint.row is not None and hint.column is not None and hint.mark is not None:
                    cell = hint.row * self._puzzle.columns + hint.column
                    self._moves.play({cell: SYMBOL_OF[hint.mark]})
                    self._next_hint_at = self._clock() + HINT_WAIT
                    self._hints_used += 1
                return hint
        seconds = words.quantity(math.ceil(wait), "second")
        return HintResult(HintStatus.WAIT, f"The next hint is ready in {seconds}.")

    @property
    def hint_wait(self) -> float:
        """Seconds until the next hint."""
        return max(0.0, self._next_hint_at - self._clock())

    @property
    def hints_used(self) -> int:
        """How many marks Hint has placed."""
        return self._hints_used

    def __repr__(self) -> str:
        return f"Game.from_dict({self.to_dict()!r})"

    @property
    def symbols(self) -> bytes:
        """The grid with its marks, as one byte for each cell in reading order."""
        return self._first_marks if self._history is None else self._history.marks

    @property
    def _moves(self) -> History:
        with _MOVING:
            if self._history is None:
                self._history = History(self._first_marks)
            return self._history

    def _toggle(self, row: int, column: int, mark: Mark) -> bool:
        with _MOVING:
            is_there = self.mark_at(row, column) is mark
            return self.set_mark(row, column, Mark.UNDECIDED if is_there else mark)

    def _index(self, row: int, column: int) -> int:
        puzzle = self._puzzle
        row, column = operator.index(row), operator.index(column)
        if not puzzle.is_open(row, column):
            is_on_board = 0 <= row < puzzle.rows and 0 <= column < puzzle.columns
            cause = "a wall" if is_on_board else f"off the {puzzle.rows}x{puzzle.columns} board"
            raise MoveError(f"({shown(row)}, {shown(column)}) is {cause}")
        return row * puzzle.columns + column


def _at_least_0(name: str, number: int) -> int:
    if operator.index(number) < 0:
        raise ValueError(f"{name} must be 0 or more, not {shown(number)}")
    return operator.index(number)
