"""A board's marks and notes with their undo and redo history, and trials."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple, Self

from lamplighter.engine.marks import MARK_OF, SYMBOL_OF, Mark

Change = tuple[int, int, int]
"""A cell, its symbol before and its symbol after."""

Note = frozenset[int]
"""Cells that the player has tied together, as "one of these"."""


class Move(NamedTuple):
    changes: tuple[Change, ...]
    notes: frozenset[Note] = frozenset()
    """Those that it makes or removes."""

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.notes)

    def taken_back(self) -> "Move":
        changes = tuple((cell, after, before) for cell, before, after in reversed(self.changes))
        return Move(changes, self.notes)


class History:
    """Marks and their moves: those before `position` are on the board, the rest can be redone."""

    def __init__(self, marks: bytes) -> None:
        self.marks = marks
        self.notes: frozenset[Note] = frozenset()
        self.moves: list[Move] = []
        self.position = 0
        self.trial_starts: list[int] = []
        """The position at which each trial under way began, the outermost first."""

    def play(
        self, symbols: Mapping[int, int], notes: Iterable[Note] = (), *, extend: bool = False
    ) -> bool:
        """Put symbols on cells and toggle notes, as one move or as more of the last.

        False if nothing changes.
        """
        changes = tuple(
            (cell, self.marks[cell], symbol)
            for cell, symbol in symbols.items()
            if self.marks[cell] != symbol
        )
        move = Move(changes, frozenset(notes))
        if move.is_empty:
            return False
        self._apply(move)
        self.moves[self.position :] = [move]
        self.position += 1
        if extend and self.position - 2 >= max(self.trial_starts, default=0):
            self._merge_from(self.position - 2)
        return True

    def undo(self) -> bool:
        """Take back the last move. Going back past the start of a trial ends it."""
        if self.position == 0:
            return False
        self._apply(self.moves[self.position - 1].taken_back())
        self.position -= 1
        self.trial_starts = [start for start in self.trial_starts if start <= self.position]
        return True

    def redo(self) -> bool:
        if self.position == len(self.moves):
            return False
        self._apply(self.moves[self.position])
        self.position += 1
        return True

    def start_trial(self) -> None:
        """Begin a trial, within any other. One that has no move yet serves as it is."""
        if self.position not in self.trial_starts:
            self.trial_starts.append(self.position)

    def trial_move(self) -> Move:
        """All that the trials under way have changed."""
        return self._net_move(min(self.trial_starts, default=self.position))

    def trial_guesses(self) -> list[int | None]:
        """For each trial, the first cell that it marked and that still has the mark."""
        guesses = []
        for start, end in pairwise([*self.trial_starts, self.position]):
            own = {cell for move in self.moves[start:end] for cell, _, _ in move.changes}
            changes = self._net_move(start).changes
            marked = (cell for cell, _, now in changes if now != SYMBOL_OF[Mark.UNDECIDED])
            guesses.append(next((cell for cell in marked if cell in own), None))
        return guesses

    def end_trial(self, *, keep: bool) -> None:
        """Fold the innermost trial into one move, and undo that unless it is to be kept."""
        if self.trial_starts and (start := self.trial_starts.pop()) < self.position:
            self._merge_from(start)
            if not keep and start < self.position:  # its marks may have cancelled out
                self.undo()

    def _apply(self, move: Move) -> None:
        symbols = bytearray(self.marks)
        for cell, _, after in move.changes:
            symbols[cell] = after
        self.marks = bytes(symbols)
        if move.notes:
            self.notes ^= move.notes

    def _net_move(self, start: int) -> Move:
        first_symbols: dict[int, int] = {}
        notes: frozenset[Note] = frozenset()
        for move in self.moves[start : self.position]:
            notes ^= move.notes
            for cell, before, _ in move.changes:
                first_symbols.setdefault(cell, before)
        changes = tuple(
            (cell, before, self.marks[cell])
            for cell, before in first_symbols.items()
            if before != self.marks[cell]
        )
        return Move(changes, notes)

    def _merge_from(self, start: int) -> None:
        move = self._net_move(start)
        self.moves[start:] = [] if move.is_empty else [move]
        self.position = len(self.moves)

    def to_dict(self) -> dict[str, Any]:
        """The keys for notes and for nested trials are left out where there are none."""
        saved: dict[str, Any] = {
            "moves": [move.changes for move in self.moves],
            "position": self.position,
            "trial_start": min(self.trial_starts, default=None),
        }
        if inner := self.trial_starts[1:]:
            saved["inner_trial_starts"] = inner
        if noting := [(number, move.notes) for number, move in enumerate(self.moves) if move.notes]:
            saved["notes"] = [[number, sorted(map(sorted, notes))] for number, notes in noting]
        return saved

    @classmethod
    def from_dict(cls, marks: bytes, saved: Mapping[str, Any]) -> Self:
        """The history that leads to these marks. Raises ValueError if it does not."""
        history = cls(marks)
        history.moves = moves = [Move(tuple(map(tuple, move))) for move in saved["moves"]]
        history.position = position = saved["position"]
        outermost = [] if saved["trial_start"] is None else [saved["trial_start"]]
        history.trial_starts = starts = [*outermost, *saved.get("inner_trial_starts", ())]
        positions = [0, *starts, position, len(moves)]
        if any(type(number) is not int for number in positions) or positions != sorted(positions):
            raise ValueError("its position is not among its moves")
        _verify(marks, map(Move.taken_back, reversed(moves[:position])))
        _verify(marks, moves[position:])
        for number, notes in dict(saved.get("notes", ())).items():
            if number not in range(len(moves)):
                raise ValueError("a note belongs to no move")
            moves[number] = Move(moves[number].changes, frozenset(_note(marks, n) for n in notes))
            if number < position:
                history.notes ^= moves[number].notes
        return history


def _note(marks: bytes, cells: Iterable[int]) -> Note:
    note = frozenset(cells)
    if len(note) < 2 or not all(0 <= cell < len(marks) and marks[cell] in MARK_OF for cell in note):
        raise ValueError("a note does not fit the board")
    return note


def _verify(marks: bytes, moves: Iterable[Move]) -> None:
    symbols = bytearray(marks)
    for cell, before, after in (change for move in moves for change in move.changes):
        is_on_board = 0 <= cell < len(symbols)
        if not (is_on_board and symbols[cell] == before in MARK_OF and after in MARK_OF):
            raise ValueError("a move does not fit the board")
        symbols[cell] = after
