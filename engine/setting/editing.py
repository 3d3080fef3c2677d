"""A puzzle being set: every edit, with undo and redo. Rows and columns count from 0."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, TypeVar

from lamplighter.engine.core.compiled import LARGEST_SIDE
from lamplighter.engine.errors import MoveError, PuzzleError, shown
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.puzzle import LABELS, Cell, Puzzle
from lamplighter.engine.setting.clues import Clue, ClueKind
from lamplighter.engine.setting.revisions import Revisions, Snapshot

DRAFT_VERSION = 1
SIDES = (1, LARGEST_SIDE)
"""The fewest and the most rows or columns."""
_RULES = ("grid", "row_totals", "column_totals", "regions", "region_totals")
_Item = TypeVar("_Item")


class Draft:
    """A puzzle in the editor. Each edit returns whether it changed anything, and can be undone.

    Edits that follow one another with an equal `gesture`, as in a drag, make one step together.
    An edit raises MoveError for a place off the board, and PuzzleError for a value that no puzzle
    can have; either way nothing changes.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.symmetry = Symmetry.NONE
        """The symmetry of walls that are placed and removed from now on, not of their numbers."""
        self._start_from(puzzle.renumbered())

    @classmethod
    def blank(cls, rows: int, columns: int) -> Self:
        _check_size(rows, columns)
        return cls(Puzzle(["." * columns] * rows))

    @property
    def board(self) -> Puzzle:
        """The rules without the labels. It is the same object until they change."""
        return self._board

    @property
    def puzzle(self) -> Puzzle:
        return self._board.replace(**{key: self.label(key) or None for key in LABELS})

    @property
    def state(self) -> Snapshot:
        """The rules and labels in a form that is equal for equal puzzles, and quick to compare."""
        return self._revisions.state

    def label(self, key: str) -> str:
        return str(self.state[key])

    def region_at(self, cell: Cell) -> int | None:
        regions = self._board.regions
        return regions[cell[0]][cell[1]] if regions and self._board.is_open(*cell) else None

    def unused_region(self) -> int:
        used = self._board.compiled.region_numbers or ()
        return min(set(range(len(used) + 1)).difference(used))

    # Edits

    def set_cells(self, cells: Iterable[Cell], symbol: str, gesture: object = None) -> bool:
        """Make cells open (.), blank walls (#) or numbered walls (0 to 4)."""
        board, chosen = self._board, self._on_board(cells)
        symbols = {
            (row, column): "." if symbol == "." else "#"
            for cell in chosen
            for row, column in self.symmetry.images(cell, board.rows, board.columns)
            if symbol == "." or board.is_open(row, column)
        } | dict.fromkeys(chosen, symbol)
        walls = {} if symbol == "." or not board.regions else dict.fromkeys(symbols)
        grid = ["".join(row) for row in _changed(board.grid, symbols)]
        return self._edit(gesture, grid=grid, regions=_changed(board.regions or (), walls))

    def set_row_total(self, row: int, total: int | None, gesture: object = None) -> bool:
        """Set a row's total, or with None hide it."""
        self._on_board([(row, 0)])
        return self._edit(gesture, row_totals=_put(self.state["row_totals"], row, total))

    def set_column_total(self, column: int, total: int | None, gesture: object = None) -> bool:
        self._on_board([(0, column)])
        return self._edit(gesture, column_totals=_put(self.state["column_totals"], column, total))

    def set_totals_from(self, solution: Sequence[str] | None) -> bool:
        """Show every total, as a solution has them; with None, hide them all."""
        if solution is None:
            return self._edit(None, row_totals=(), column_totals=())
        across = [row.count("*") for row in solution]
        down = [column.count("*") for column in zip(*solution, strict=True)]
        return self._edit(None, row_totals=across, column_totals=down)

    def paint(self, cells: Iterable[Cell], region: int | None, gesture: object = None) -> bool:
        """Put open cells in a courtyard, or with None in none. A new one wants one lantern."""
        board, totals = self._board, self.state["region_totals"]
        if region is not None and not 0 <= region <= max(len(totals), self.unused_region()):
            raise PuzzleError(f"regions: {shown(region)} is neither a courtyard nor the next one")
        painted = {cell: region for cell in self._on_board(cells) if board.is_open(*cell)}
        regions = board.regions or [(None,) * board.columns] * board.rows
        return self._edit(gesture, regions=_changed(regions, painted), region_totals=(*totals, 1))

    def set_region_total(self, cell: Cell, total: int | None, gesture: object = None) -> bool:
        """Set the count of the courtyard that holds a cell, if one does. None is any number."""
        region = self.region_at(*self._on_board([cell]))
        totals = self.state["region_totals"]
        return region is not None and self._edit(gesture, region_totals=_put(totals, region, total))

    def remove_clues(self, clues: Iterable[Clue]) -> bool:
        """Take numbers off their walls, hide totals and free courtyards of their counts."""
        gesture, before = object(), self.state
        for kind, row, column, *_ in clues:
            cell = row or 0, column or 0
            if kind is ClueKind.WALL:
                self.set_cells([cell], "#", gesture)
            elif kind is ClueKind.ROW:
                self.set_row_total(cell[0], None, gesture)
            elif kind is ClueKind.COLUMN:
                self.set_column_total(cell[1], None, gesture)
            elif kind is ClueKind.REGION:
                self.set_region_total(cell, None, gesture)
        return self.state != before

    def set_board(self, puzzle: Puzzle) -> bool:
        """Take over the rules of another puzzle, and keep the labels."""
        return self._edit(None, **_rules_of(puzzle.renumbered()))

    def resize(self, rows: int, columns: int, *, at_start: bool = False) -> bool:
        """Add or cut lines at the bottom and right, or with `at_start` at the top and left."""
        _check_size(rows, columns)
        state = self.state

        def fitted(items: Sequence[_Item], length: int, filler: _Item) -> tuple[_Item, ...]:
            more = (filler,) * (length - len(items))
            return (*more, *items)[-length:] if at_start else (*items, *more)[:length]

        grid = ["".join(fitted(row, columns, ".")) for row in fitted(state["grid"], rows, "")]
        regions = [fitted(row, columns, None) for row in fitted(state["regions"], rows, ())]
        return self._edit(
            None,
            grid=grid,
            row_totals=fitted(state["row_totals"], rows, None),
            column_totals=fitted(state["column_totals"], columns, None),
            regions=regions,
        )

    def clear(self) -> bool:
        return self.set_board(Puzzle(["." * self._board.columns] * self._board.rows))

    def set_label(self, key: str, text: str, gesture: object = None) -> bool:
        """Set the title, the author or another of the record's labels."""
        if key not in LABELS or not isinstance(text, str):
            raise PuzzleError(f"{shown(key)} is not a label, or {shown(text)} is not text")
        return self._revisions.record({**self.state, key: text}, gesture)

    def undo(self) -> bool:
        before = self.state
        return self._revisions.undo() and self._catch_up(before)

    def redo(self) -> bool:
        before = self.state
        return self._revisions.redo() and self._catch_up(before)

    @property
    def can_undo(self) -> bool:
        return self._revisions.position > 0

    @property
    def can_redo(self) -> bool:
        return self._revisions.position < len(self._revisions.edits)

    # Saving

    def to_save(self) -> dict[str, Any]:
        """The puzzle, the symmetry and the history, ready for JSON."""
        return {
            "version": DRAFT_VERSION,
            "puzzle": self.puzzle.to_dict(),
            "symmetry": self.symmetry.value,
            "history": self._revisions.to_dict(),
        }

    @staticmethod
    def saved_puzzle(saved: object) -> Puzzle:
        """The puzzle in what `to_save` gave. Raises PuzzleError if it cannot be read."""
        if not isinstance(saved, Mapping) or type(saved.get("version")) is not int:
            raise PuzzleError("the draft is damaged")
        if saved["version"] > DRAFT_VERSION:
            raise PuzzleError("the draft is from a later version of Lamplighter")
        return Puzzle.from_dict(saved.get("puzzle", {}))

    @classmethod
    def from_save(cls, saved: Mapping[str, Any]) -> Self:
        """The draft that `to_save` gave, less a damaged history. Raises as `saved_puzzle` does."""
        puzzle = cls.saved_puzzle(saved)
        draft = cls(puzzle)
        with suppress(ValueError):
            draft.symmetry = Symmetry(saved.get("symmetry", ""))
        if max(puzzle.compiled.region_numbers or [0]) < LARGEST_SIDE**2:
            draft._start_from(puzzle)  # the history knows the courtyards by these numbers
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            draft._revisions = _checked_history(draft.state, saved["history"])
        return draft

    def _start_from(self, puzzle: Puzzle) -> None:
        rules = _rules_of(puzzle)
        self._board = _board_of(rules)
        self._revisions = Revisions(rules | {key: getattr(puzzle, key) or "" for key in LABELS})

    def _edit(self, gesture: object, **changes: Any) -> bool:
        before = self.state
        rules = _rules_of(_board_of({**before, **changes}))
        if all(rules[key] == before[key] for key in _RULES):
            return False
        # A grade that came with the puzzle does not hold for another board.
        self._revisions.record({**before, **rules, "difficulty": ""}, gesture)
        return self._catch_up(before)

    def _catch_up(self, before: Snapshot) -> bool:
        if any(self.state[key] != before[key] for key in _RULES):
            self._board = _board_of(self.state)
        return True

    def _on_board(self, cells: Iterable[Cell]) -> list[Cell]:
        board, chosen = self._board, list(cells)
        for row, column in chosen:
            if not (0 <= row < board.rows and 0 <= column < board.columns):
                raise MoveError(f"({row}, {column}) is off the {board.rows}x{board.columns} board")
        return chosen


def _rules_of(puzzle: Puzzle) -> dict[str, Any]:
    """One form for equal rules: totals always listed, and nothing kept of an empty courtyard."""
    used = set(puzzle.compiled.region_numbers or ())
    numbers = range(max(used, default=-1) + 1)
    return {
        "grid": puzzle.grid,
        "row_totals": puzzle.row_totals or (None,) * puzzle.rows,
        "column_totals": puzzle.column_totals or (None,) * puzzle.columns,
        "regions": puzzle.regions if used else (),
        "region_totals": tuple(puzzle.region_total(n) if n in used else 1 for n in numbers),
    }


def _board_of(state: Snapshot) -> Puzzle:
    """The puzzle of a state, without whatever says nothing, so that its variant is the plainest."""
    grid, across, down, regions, counts = (state[key] for key in _RULES)
    has_totals = any(total is not None for total in itertools.chain(across, down))
    has_counts = regions and any(count != 1 for count in counts)
    return Puzzle(
        grid,
        across if has_totals else None,
        down if has_totals else None,
        regions or None,
        counts if has_counts else None,
    )


def _checked_history(state: Snapshot, saved: Mapping[str, Any]) -> Revisions:
    """The saved history. Raises unless it leads only to states that editing could have made."""
    for travel in (Revisions.undo, Revisions.redo):
        trial = Revisions.from_dict(state, saved)
        while travel(trial):
            if not _rules_of(_board_of(trial.state)).items() <= trial.state.items():
                raise ValueError("an edit leads to no puzzle")
    return Revisions.from_dict(state, saved)


def _check_size(rows: int, columns: int) -> None:
    if not (1 <= rows <= LARGEST_SIDE and 1 <= columns <= LARGEST_SIDE):
        raise PuzzleError(
            f"a board cannot be {shown(rows)}x{shown(columns)}: "
            f"boards go from 1x1 to {LARGEST_SIDE}x{LARGEST_SIDE}"
        )


def _changed(
    rows: Sequence[Sequence[_Item]], values: Mapping[Cell, _Item]
) -> list[Sequence[_Item]]:
    changed = list(rows)
    for (row, column), value in values.items():
        changed[row] = _put(changed[row], column, value)
    return changed


def _put(items: Sequence[_Item], index: int, value: _Item) -> tuple[_Item, ...]:
    return (*items[:index], value, *items[index + 1 :])
