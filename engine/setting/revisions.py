"""Undo and redo for a set of named sequences. An edit keeps only the slices that it changed."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

Snapshot = Mapping[str, Any]
"""The sequences by name. Each is a string or a tuple."""

# A draft is saved after every edit, so only so much of its history is: about 800 small edits,
# and among them a few large ones, such as a paste or a resize of a big board.
_MOST_SAVED_CELLS = 100_000
_LARGE_EDIT_CELLS, _MOST_SAVED_LARGE_EDITS = 10_000, 4
_EDIT_CELLS = 100  # what an edit costs to save, besides its cells


class Splice(NamedTuple):
    key: str
    start: int
    before: Any
    after: Any


Edit = tuple[Splice, ...]


class Revisions:
    """A state and its edits: those before `position` have led to it, the rest can be redone."""

    def __init__(self, state: Snapshot) -> None:
        self.state = state
        self.edits: list[Edit] = []
        self.position = 0
        self._gesture: object = None

    def record(self, state: Snapshot, gesture: object = None) -> bool:
        """Go to a new state. Changes in a row with an equal gesture make one edit."""
        if state == self.state:
            return False
        if gesture is not None and gesture == self._gesture:
            self.undo()
        edit = tuple(_splices(self.state, state))
        self.edits[self.position :] = [edit] if edit else []
        self.state, self.position = state, len(self.edits)
        self._gesture = gesture if edit else None
        return True

    def undo(self) -> bool:
        if self.position == 0:
            return False
        self.position -= 1
        self._apply(self.edits[self.position], is_backward=True)
        return True

    def redo(self) -> bool:
        if self.position == len(self.edits):
            return False
        self._apply(self.edits[self.position], is_backward=False)
        self.position += 1
        return True

    def _apply(self, edit: Edit, *, is_backward: bool) -> None:
        state, self._gesture = dict(self.state), None
        for key, start, before, after in edit:
            old, new = (after, before) if is_backward else (before, after)
            end = start + len(old)
            if state[key][start:end] != old:
                raise ValueError("an edit does not fit")
            state[key] = state[key][:start] + new + state[key][end:]
        self.state = state

    def to_dict(self) -> dict[str, Any]:
        """The edits nearest to the present state, ready for JSON."""
        behind = _affordable(self.edits[: self.position][::-1])
        return {"undo": behind, "redo": _affordable(self.edits[self.position :])}

    @classmethod
    def from_dict(cls, state: Snapshot, saved: Mapping[str, Any]) -> Self:
        """The history that `to_dict` gave. Its edits are checked only when undone or redone."""
        revisions = cls(state)
        revisions.edits = [
            tuple(Splice(*_frozen(splice)) for splice in edit)
            for edit in (*reversed(saved["undo"]), *saved["redo"])
        ]
        revisions.position = len(saved["undo"])
        return revisions


def _splices(old: Snapshot, new: Snapshot) -> Iterator[Splice]:
    for key, after in new.items():
        if (before := old[key]) == after:
            continue
        if len(before) == len(after) and _is_rows(after):
            # Row by row, since an edit with a symmetry changes rows that are far apart.
            for row, (was, now) in enumerate(zip(before, after, strict=True)):
                if was != now:
                    yield Splice(key, row, (was,), (now,))
        else:
            start = _shared_start(before, after)
            end = _shared_start(before[start:][::-1], after[start:][::-1])
            yield Splice(
                key, start, before[start : len(before) - end], after[start : len(after) - end]
            )


def _shared_start(first: Any, second: Any) -> int:
    unlike = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def _affordable(edits: list[Edit]) -> list[Edit]:
    """The first edits, as far as the limits on what is saved allow."""
    cells = large_edits = 0
    for count, edit in enumerate(edits):
        weight = _EDIT_CELLS + sum(_weight(before) + _weight(after) for *_, before, after in edit)
        if weight > _LARGE_EDIT_CELLS:
            large_edits += 1
        else:
            cells += weight
        if cells > _MOST_SAVED_CELLS or large_edits > _MOST_SAVED_LARGE_EDITS:
            return edits[:count]
    return edits


def _weight(items: Any) -> int:
    return len(items) * (len(items[0]) if _is_rows(items) else 1)


def _is_rows(items: Any) -> bool:
    return isinstance(items, tuple) and bool(items) and isinstance(items[0], str | tuple)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
