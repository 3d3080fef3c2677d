"""The steps of a solution. A step's reasoning and its sentence are made when first asked for."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import Any, overload

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.core.deduction.step_json import step_json
from lamplighter.engine.core.deduction.walkthrough import Walkthrough
from lamplighter.engine.explanation.phrases import Phrases
from lamplighter.engine.explanation.reasoning import (
    MARK_NAMES,
    ChainLink,
    Placement,
    Reasoning,
    ReasoningReader,
)
from lamplighter.engine.explanation.sentences import sentence
from lamplighter.engine.explanation.techniques import CODES
from lamplighter.engine.marks import SYMBOL_OF
from lamplighter.engine.puzzle import Cell, Puzzle


class Deductions:
    """The deductions from one set of marks, easiest first."""

    def __init__(
        self,
        puzzle: Puzzle,
        marks: bytes,
        allowance: Allowance,
        is_first_enough: bool = False,
        wanted: tuple[int, int] | None = None,
    ) -> None:
        self.puzzle = puzzle
        self._first_marks = marks
        self.core = Walkthrough(puzzle.compiled, marks, allowance, is_first_enough, wanted)

    def steps(self, lit_steps: bool = True) -> "Steps":
        count = self.core.step_count
        if self.core.is_solved:  # the last bulb completes the board; no need to cross its light
            while count and CODES[self.core.technique(count - 1)] == "C1":
                count -= 1
        if lit_steps:
            return Steps(self, range(count))
        return Steps(self, [index for index in range(count) if self.core.technique(index)])

    @cached_property
    def reader(self) -> ReasoningReader:
        return ReasoningReader(self.puzzle, self.core)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.puzzle)

    def marks_after(self, count: int) -> bytes:
        """The board after so many steps. Light is left uncrossed, unless the last step cast it."""
        marks, columns = bytearray(self._first_marks), self.puzzle.columns
        for index, step in enumerate(Steps(self, range(count)), 1):
            if step.technique != "C1" or index == count:
                for row, column, mark in step.marks:
                    marks[row * columns + column] = SYMBOL_OF[mark]
        return bytes(marks)


class Step:
    """One deduction. Its marks are true in every completion of the marks before it."""

    __slots__ = ("_deductions", "_index", "_read")

    def __init__(self, deductions: Deductions, index: int) -> None:
        self._deductions = deductions
        self._index = index
        self._read: Reasoning | None = None

    @property
    def technique(self) -> str:
        """Its code, such as C2."""
        return CODES[self._deductions.core.technique(self._index)]

    @property
    def marks(self) -> tuple[Placement, ...]:
        """What it concludes, as (row, column, mark) from 0, in reading order."""
        return self._deductions.core.marks(self._index, MARK_NAMES)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """What it observes and what it marks, numbered walls included."""
        return self.reasoning.cells

    @property
    def text(self) -> str:
        """The reason and the conclusion in a sentence, where rows and columns count from 1."""
        return sentence(self._deductions.phrases, self.reasoning)

    @property
    def chain(self) -> tuple[ChainLink, ...]:
        """For a what-if, what would follow from the opposite of its mark. Otherwise empty."""
        return self.reasoning.chain

    @property
    def phrases(self) -> Phrases:
        """The wording for its puzzle."""
        return self._deductions.phrases

    @property
    def reasoning(self) -> Reasoning:
        """Its reasoning as data, from which its sentence and its frames are made."""
        if self._read is None:
            self._read = self._deductions.reader.read(self._index)
        return self._read

    def to_dict(self) -> dict[str, Any]:
        """The step as the `explain` command writes it in JSON, where places count from 1."""
        record: dict[str, Any] = json.loads(_as_json(self.phrases, self.reasoning))
        return record

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and (self._deductions, self._index) == (
            other._deductions,
            other._index,
        )

    def __hash__(self) -> int:
        return hash((self._deductions, self._index))

    def __repr__(self) -> str:
        return f"<Step {self.technique}: {self.text}>"

    def _repr_svg_(self) -> str:
        """The board after this step, for a notebook. Evidence is blue, and new marks orange."""
        from lamplighter.engine.core.drawing.figure import figure_svg

        marks = self._deductions.marks_after(self._index + 1)
        targets = [(row, column) for row, column, _ in self.marks]
        return figure_svg(self._deductions.puzzle.compiled, marks, self.text, self.cells, targets)


class Steps(Sequence[Step]):
    """The steps, each made on request: a large board has tens of thousands."""

    def __init__(self, deductions: Deductions, indexes: Sequence[int]) -> None:
        self.deductions = deductions
        self.indexes = indexes

    def __len__(self) -> int:
        return len(self.indexes)

    def __iter__(self) -> Iterator[Step]:
        return map(Step, repeat(self.deductions), self.indexes)

    @overload
    def __getitem__(self, place: int) -> Step: ...
    @overload
    def __getitem__(self, place: slice) -> "Steps": ...
    def __getitem__(self, place: int | slice) -> "Step | Steps":
        if isinstance(place, slice):
            return Steps(self.deductions, self.indexes[place])
        return Step(self.deductions, self.indexes[place])

    def last_marks(self) -> bytes:
        """The board after the last of them."""
        return self.deductions.marks_after(self.indexes[-1] + 1 if self.indexes else 0)

    def __repr__(self) -> str:
        return f"<{words.quantity(len(self), 'step')}>"


def steps_as_json(steps: Sequence[Step]) -> str:
    """The list of each step's `to_dict`, as compact JSON in ASCII."""
    if isinstance(steps, Steps):  # this way makes no Step
        say, read = steps.deductions.phrases, steps.deductions.reader.read
        records = [_as_json(say, read(index)) for index in steps.indexes]
    else:
        records = [_as_json(step.phrases, step.reasoning) for step in steps]
    return f"[{','.join(records)}]"


def _as_json(say: Phrases, step: Reasoning) -> str:
    return step_json(step.technique, sentence(say, step), step.marks, step.cells)
