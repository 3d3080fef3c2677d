"""`lamplighter convert`: the same puzzles in another format, or a selection of them.

A puzzle whose rules the format cannot hold is left out with a message, and the exit status is 1.
In JSON, an entry that cannot be read has an error in its place, and a picture with doubts is
written with its `doubts`. CSV has the columns of the first record. --sort and --pick hold the
collection in memory, write errors first, and add each puzzle's `rating`.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from lamplighter.engine import Cancel, Game, rate
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands.selection import Candidate, Selection
from lamplighter.frontends.cli.commands.splitting import Split
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.fields import Fields, as_json, cell_fields, csv_line, csv_row
from lamplighter.frontends.cli.output.records import (
    PUZZLE_FORMATS,
    RECORD_KEYS,
    PuzzleWriter,
    other_keys,
)
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.task import (
    ERROR,
    NOT_PICKED,
    Answer,
    PuzzleTask,
    StreamedAnswer,
    Write,
)
from lamplighter.puzzles import writing
from lamplighter.puzzles.base import CannotHoldError
from lamplighter.puzzles.formats import dimacs
from lamplighter.puzzles.reading.items import Item

_MOST_CELLS_HELD = 1024  # the formula of a larger board is written as it is made


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser)
    parser.add_argument(
        "--to",
        dest="format",
        choices=PUZZLE_FORMATS,
        help="the format to write (default: by the ending of FILE). "
        "jsonl, json and csv keep a data set's other keys",
    )
    parser.add_argument(
        "--distinct",
        action="store_true",
        help="leave out a puzzle that repeats an earlier one, even turned or mirrored",
    )
    parser.add_argument(
        "--split",
        type=options.argument_type(Split.parse),
        metavar="SHARES",
        help="add a `split` to each puzzle by these shares, as in train=90,test=10. "
        "It is the same in every run, and for all turns and mirrorings",
    )
    parser.add_argument("--only", metavar="NAME", help="with --split, keep only this part")
    parser.add_argument(
        "--sort",
        choices=["rating"],
        help="sort from the easiest up; puzzles without a rating come last",
    )
    parser.add_argument(
        "--pick",
        type=options.whole_number(1),
        metavar="N",
        help="keep N puzzles whose ratings rise evenly, the same number of each grade",
    )
    parser.add_argument(
        "--exclude-solution",
        action="store_true",
        help="with --to dimacs, forbid one solution, so that the formula is unsatisfiable "
        "exactly when that solution is the only one",
    )
    options.add_output(parser)
    options.add_timeout(parser)
    options.add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    output = options.destination(arguments, PUZZLE_FORMATS, default=None)
    if arguments.exclude_solution and output.format != "dimacs":
        raise UsageError("--exclude-solution needs --to dimacs")
    split, only = arguments.split, arguments.only
    if only is not None and only not in (split.names if split else ()):
        raise UsageError("--only takes one of the names in --split")
    if split and only is None and output.format not in ("jsonl", "csv"):
        raise UsageError(f"{output.format} has no place for a split; choose a part with --only")
    selection = Selection(
        arguments.distinct, bool(arguments.sort), arguments.pick, not arguments.quiet, split, only
    )
    task = ConvertTask(output.format, selection, arguments.exclude_solution, arguments.timeout)
    return run_batch(task, options.sources(arguments), options.run_settings(arguments, output))


class ConvertTask(PuzzleTask):
    def __init__(
        self, format: str, selection: Selection, excludes_solution: bool, timeout: float | None
    ) -> None:
        self._excludes_solution, self._timeout = excludes_solution, timeout
        self._format = format
        self._selection = selection
        # The columns of CSV are known only when the first record is, so workers write JSON.
        self._writer = PuzzleWriter("jsonl" if format == "csv" else format)
        self.between = self._writer.between
        if format == "dimacs":
            self.warning_if_several = writing.SEVERAL_FORMULAS

    def load(self, item: Item) -> Game:
        if self._format == "jsonl" and item.reading and item.reading.doubts:
            return Game.from_dict(item.reading.record)
        return item.load()

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Any:
        """An Answer, or a Candidate that `arrange` turns into one."""
        if item.reading and item.reading.doubts:  # it may be wrong, so it is not rated or compared
            doubts = list(map(cell_fields, item.reading.doubts))
            text = self._writer.write(game, {"doubts": doubts}).text
            return Answer("doubtful", text, True, (f"{item.place()}: {item.reading.problem}",))
        selection = self._selection
        if selection.split and selection.only not in (None, selection.split.part_of(game.puzzle)):
            return Answer(NOT_PICKED, "")
        name = game.puzzle.id or item.default_id
        rated = selection.needs_ratings and rate(game.puzzle, timeout=self._timeout, cancel=cancel)
        rating = rated.value if rated else None
        try:
            if self._format == "dimacs":
                answer = self._formula(item, game, cancel)
            else:
                answer = self._converted(item, game, rating)
        except CannotHoldError as error:
            return self.error_answer(name, f"{item.place()}: {error}")
        if selection.is_distinct:
            return Candidate(answer, name, game.puzzle.canonical_fingerprint, rating)
        return Candidate(answer, name, None, rating) if selection.needs_ratings else answer

    def _formula(self, item: Item, game: Game, cancel: Cancel | None) -> Answer | StreamedAnswer:
        excluded = None
        if self._excludes_solution:
            result = game.solve(timeout=self._timeout, cancel=cancel)
            if (excluded := result.solution) is None:
                cause = "there is none" if result.is_exhaustive else "the search ran out of time"
                raise CannotHoldError(f"no solution can be excluded: {cause}")
        if game.puzzle.rows * game.puzzle.columns > _MOST_CELLS_HELD:
            return partial(_stream_formula, item, excluded)
        parts: list[str] = []
        dimacs.stream(game, parts.append, excluded)
        return Answer("converted", "".join(parts))

    def _converted(self, item: Item, game: Game, rating: float | None) -> Answer:
        fields: Fields = {"rating": rating} if self._selection.needs_ratings else {}
        if split := self._selection.split:
            fields["split"] = split.part_of(game.puzzle)
            fields["canonical_fingerprint"] = game.puzzle.canonical_fingerprint
        if self._writer.holds_fields:
            fields = other_keys(item, game, fields) | fields
        text, warnings = self._writer.write(game, fields)
        placed = (f"{item.place()}: {warning}" for warning in warnings)
        return Answer("converted", text, warnings=tuple(placed))

    def arrange(self, answers: Iterable[Any]) -> Iterable[Answer | StreamedAnswer]:
        selected = self._selection.apply(answers)
        return _as_csv(selected) if self._format == "csv" else selected

    def error_answer(self, name: str, cause: str) -> Answer:
        text = self._writer.error(name, cause) if self._format == "jsonl" else ""
        return Answer(ERROR, text, True, (cause,))


def _as_csv(answers: Iterable[Any]) -> Iterator[Answer]:
    """The answers with rows in place of JSON. The first record's other keys become columns too."""
    columns: list[str] = []
    for answer in map(Answer._make, answers):
        if not answer.text:
            yield answer
            continue
        record, header = json.loads(answer.text), ""
        if not columns:
            columns = list(dict.fromkeys((*RECORD_KEYS, *record)))
            header = csv_line(columns)
        if lost := [key for key in record if key not in columns and record[key] is not None]:
            cause = (
                f"{record.get('id', 'a record')} is left out: the first record has no "
                f"{as_json(lost[0])}, so the CSV has no column for it; write JSON Lines instead"
            )
            yield Answer(ERROR, "", True, (cause,))
        else:
            yield answer._replace(text=header + csv_row(record, columns))


def _stream_formula(item: Item, excluded: list[str] | None, write: Write) -> Answer:
    dimacs.stream(item.load(), write, excluded)
    return Answer("converted", "")
