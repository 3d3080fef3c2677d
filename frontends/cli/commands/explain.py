"""`lamplighter explain`: a solution in steps that a person can follow.

It starts from the marks on the board, and always takes the easiest step. The status is solved,
stuck, mistake or inconclusive. CSV leaves out the steps, and is the quick way to grade a
collection. --timeout applies once to the search, and once more to wording the steps.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from lamplighter.engine import (
    Cancel,
    Cell,
    ExplainStatus,
    Explanation,
    Game,
    Puzzle,
    Step,
    explain,
    words,
)
from lamplighter.engine.interface.basics import Count, CountKind
from lamplighter.engine.interface.steps import steps_as_json
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.fields import Fields, cell_fields, mark_fields
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask, heading
from lamplighter.frontends.cli.runner.task import Answer, StreamedAnswer, Write
from lamplighter.frontends.cli.settings import ReportSettings
from lamplighter.puzzles.reading.items import Item

if TYPE_CHECKING:
    from lamplighter.engine.interface.explaining import Frame

CROSSING_LIT_CELLS = "C1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_report_options(parser)
    parser.add_argument(
        "--boards", action="store_true", help="draw the board after each step, in text output"
    )
    parser.add_argument(
        "--frames",
        action="store_true",
        help="also break each step into frames, which each show one idea",
    )
    parser.add_argument(
        "--no-lit-steps",
        dest="lit_steps",
        action="store_false",
        help="leave out the steps that only cross lit cells",
    )


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    format = settings.run.output.format
    if format == "text":
        task: ReportTask = ExplainInTextTask(
            settings,
            has_boards=arguments.boards,
            has_frames=arguments.frames,
            lit_steps=arguments.lit_steps,
        )
    elif arguments.boards:
        raise UsageError("--boards draws boards, so it needs --format text")
    elif arguments.frames and format == "csv":
        raise UsageError("--frames adds to the steps, which --format csv leaves out")
    else:
        task = ExplainTask(settings, has_frames=arguments.frames, lit_steps=arguments.lit_steps)
    return run_batch(task, options.sources(arguments), settings.run)


class ExplainTask(ReportTask):
    """The task for JSON, with every step, and for CSV, which has only the grade and is quick."""

    columns: tuple[str, ...] = ("difficulty", "technique", "step_count", "text", "rating")

    def __init__(self, settings: ReportSettings, *, has_frames: bool, lit_steps: bool) -> None:
        if settings.keeps_record:
            self.columns += ("solution",)
        super().__init__(settings)
        self._has_frames = has_frames
        self._lit_steps = lit_steps
        # Steps that nothing is added to, or compared with, stay the text that the engine wrote.
        self._has_steps_as_text = not (has_frames or settings.keeps_record)

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        explanation = explain(game, lit_steps=self._lit_steps, timeout=self.timeout, cancel=cancel)
        if self.format != "csv":
            explanation = _with_sentences(explanation, self.timeout)
        fields: Fields = {
            "status": explanation.status,
            "difficulty": explanation.difficulty,
            "rating": explanation.rating,
            "technique": explanation.technique,
            "text": explanation.text,
        }
        if self.keeps_record and (
            solution := game.solve(timeout=self.timeout, cancel=cancel).solution
        ):
            fields["solution"] = solution
        if self.format == "csv":
            fields["step_count"] = len(explanation.steps)
            return fields
        steps = steps_as_json(explanation.steps)
        fields["steps"] = steps if self._has_steps_as_text else json.loads(steps)
        if self._has_frames:
            for record, step in zip(fields["steps"], explanation.steps, strict=True):
                record["frames"] = [_frame_fields(game.puzzle, frame) for frame in _frames(step)]
        return fields

    def lines(self, rows: list[Fields]) -> str:
        if not (self._has_steps_as_text and "steps" in rows[0]):  # CSV and errors have none
            return super().lines(rows)
        steps = [row.pop("steps") for row in rows]
        pairs = zip(super().lines(rows).splitlines(), steps, strict=True)
        return "".join([f'{line[:-1]},"steps":{text}}}\n' for line, text in pairs])


class ExplainInTextTask(ReportTask):
    def __init__(
        self, settings: ReportSettings, *, has_boards: bool, has_frames: bool, lit_steps: bool
    ) -> None:
        super().__init__(settings)
        self._has_boards = has_boards
        self._has_frames = has_frames
        self._lit_steps = lit_steps

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Answer | StreamedAnswer:
        return self.streamed(self._narrate, item, cancel)

    def _narrate(self, item: Item, cancel: Cancel | None, write: Write) -> Answer:
        game = item.load()
        explanation = explain(game, lit_steps=self._lit_steps, timeout=self.timeout, cancel=cancel)
        explanation = _with_sentences(explanation, self.timeout)
        status = explanation.status.value
        write(heading(game.puzzle.id or item.default_id, game.puzzle.title, status))
        for text in self._paragraphs(game, explanation):
            write(text)
        return Answer(status, "", self.has_failed({"status": status}))

    def _paragraphs(self, game: Game, explanation: Explanation) -> Iterator[str]:
        yield self.lit_board(game)
        puzzle, marks = game.puzzle, game.marks
        width = len(str(len(explanation.steps)))
        for number, step in enumerate(explanation.steps, 1):
            yield f"{number:>{width}}. {step.technique:3} {step.text}\n"
            for frame in _frames(step) if self._has_frames else ():
                places = " ".join(map(words.short_place, _cells_in(puzzle, frame)))
                yield f"{'':{width + 6}}{frame.role:9}{frame.text} [{places}]\n"
            marked = _after(step, marks)
            if self._has_boards:
                yield self.lit_board(Game(puzzle, marked), [mark[:2] for mark in step.marks])
            if step.technique != CROSSING_LIT_CELLS:  # later boards show these cells lit instead
                marks = marked
        if explanation.steps and not self._has_boards:
            yield self.lit_board(Game(puzzle, marks))
        if explanation.steps and explanation.rating:
            yield f"Rating {explanation.rating:.2f}.\n"
        yield f"{explanation.text}\n"


def _with_sentences(explanation: Explanation, timeout: float | None) -> Explanation:
    """The explanation, with as many steps as can be put into words in `timeout` seconds.

    The clock starts afresh, so that a search that ran out of time still shows its steps.
    """
    if timeout is None:
        return explanation
    deadline = monotonic() + timeout
    worded: list[Step] = []
    for step in explanation.steps:
        if monotonic() > deadline:
            total = words.quantity(len(explanation.steps), "step")
            text = f"Out of time after putting {len(worded)} of {total} into words."
            return Explanation(ExplainStatus.INCONCLUSIVE, None, worded, text)
        _ = step.cells  # this is the slow part of a sentence, and the step caches it
        worded.append(step)
    return explanation._replace(steps=worded)


def _after(step: Step, marks: list[str]) -> list[str]:
    marks = marks.copy()
    for row, column, mark in step.marks:
        marks[row] = marks[row][:column] + mark.symbol + marks[row][column + 1 :]
    return marks


def _frames(step: Step) -> "Sequence[Frame]":
    from lamplighter.engine.interface.explaining import frames_of  # only --frames waits for it

    return frames_of(step)


def _frame_fields(puzzle: Puzzle, frame: "Frame") -> Fields:
    return {
        "role": frame.role.value,
        "text": frame.text,
        "marks": [mark_fields(*placement) for placement in frame.marks],
        "cells": list(map(cell_fields, _cells_in(puzzle, frame))),
        "counts": [_count_fields(puzzle, count) for count in frame.counts],
        "stretches": [list(map(cell_fields, stretch)) for stretch in frame.stretches],
    }


def _cells_in(puzzle: Puzzle, frame: "Frame") -> list[Cell]:
    """All the cells that a frame points at, numbered walls included."""
    walls = (divmod(c.place, puzzle.columns) for c in frame.counts if c.kind is CountKind.WALL)
    return sorted({*frame.cells, *frame.places, *walls, *frame.unlit})


def _count_fields(puzzle: Puzzle, count: Count) -> Fields:
    if count.kind is CountKind.WALL:
        place = cell_fields(divmod(count.place, puzzle.columns))
    else:  # a region keeps the number that it has in the record
        place = {count.kind.value: count.place + (count.kind is not CountKind.REGION)}
    return {"kind": count.kind.value, **place}
