"""Undo and redo for a set of named sequences. A step keeps only the slices that it changed."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, Self

State = Mapping[str, Any]
"""Each value is a string or a tuple."""

_SAVED_WEIGHT = 100_000
"""About how many cells' worth of steps are saved, so that saving after each edit stays quick."""


class Splice(NamedTuple):
    key: str
    start: int
    before: Any
    after: Any


Step = tuple[Splice, ...]


class Revisions:
    """Steps before `position` have led to `state`; those from it on can be redone."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.steps: list[Step] = []
        self.position = 0
        self._gesture: object = None

    def record(self, state: State, gesture: object = None) -> bool:
        """Changes that follow one another with an equal gesture make one step."""
        if state == self.state:
            return False
        if gesture is not None and gesture == self._gesture:
            self.undo()
        step = tuple(_splices(self.state, state))
        self.steps[self.position :] = [step] if step else []
        self.state, self.position = state, len(self.steps)
        self._gesture = gesture if step else None
        return True

    def undo(self) -> bool:
        if self.position == 0:
            return False
        self.position -= 1
        self._apply(self.steps[self.position], is_backward=True)
        return True

    def redo(self) -> bool:
        if self.position == len(self.steps):
            return False
        self._apply(self.steps[self.position], is_backward=False)
        self.position += 1
        return True

    def _apply(self, step: Step, *, is_backward: bool) -> None:
        state, self._gesture = dict(self.state), None
        for key, start, before, after in step:
            old, new = (after, before) if is_backward else (before, after)
            end = start + len(old)
            if state[key][start:end] != old:
                raise ValueError("a step does not fit")
            state[key] = state[key][:start] + new + state[key][end:]
        self.state = state

    def to_dict(self) -> dict[str, Any]:
        """The steps nearest to the present state, ready for JSON."""
        behind = _lightest(self.steps[: self.position][::-1])
        return {"undo": behind, "redo": _lightest(self.steps[self.position :])}

    @classmethod
    def from_dict(cls, state: State, saved: Mapping[str, Any]) -> Self:
        """The steps are not checked until they are undone or redone."""
        revisions = cls(state)
        revisions.steps = [
            tuple(Splice(*_frozen(splice)) for splice in step)
            for step in (*reversed(saved["undo"]), *saved["redo"])
        ]
        revisions.position = len(saved["undo"])
        return revisions


def _splices(old: State, new: State) -> Iterator[Splice]:
    for key, after in new.items():
        if (before := old[key]) != after:
            start = _shared_start(before, after)
            end = _shared_start(before[start:][::-1], after[start:][::-1])
            yield Splice(
                key, start, before[start : len(before) - end], after[start : len(after) - end]
            )


def _shared_start(first: Any, second: Any) -> int:
    unlike = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def _lightest(steps: list[Step]) -> list[Step]:
    """The first steps, as far as they are light enough; and the very first, whatever it weighs."""
    weight = 0
    for count, step in enumerate(steps):
        for *_, before, after in step:
            weight += 100 + _weight(before) + _weight(after)
        if count and weight > _SAVED_WEIGHT:
            return steps[:count]
    return steps


def _weight(items: Any) -> int:
    return len(items) * (len(items[0]) if items and isinstance(items[0], str | tuple) else 1)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
