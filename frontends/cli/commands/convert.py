"""`lamplighter convert`: the same puzzles in another format, or a selection of them."""

import argparse
from collections.abc import Iterable
from functools import partial
from typing import Any

from lamplighter.engine import Cancel, Game, rate
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands.selection import Candidate, Selection
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.fields import Fields, as_json, cell_fields
from lamplighter.frontends.cli.runner.batch import (
    ERROR,
    Answer,
    PuzzleTask,
    Streamed,
    Write,
    run_batch,
)
from lamplighter.puzzles import writing
from lamplighter.puzzles.formats import dimacs
from lamplighter.puzzles.formats.base import CannotHoldError
from lamplighter.puzzles.orientations import fingerprint_any_way_up
from lamplighter.puzzles.reading.items import Item

_MOST_CELLS_HELD = 1024  # the formula of a larger board is written as it is made


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_sources(parser)
    parser.add_argument(
        "--to", required=True, choices=writing.WRITE_FORMATS, help="the format to write"
    )
    parser.add_argument(
        "--distinct",
        action="store_true",
        help="leave out a puzzle that repeats an earlier one, even turned or mirrored",
    )
    parser.add_argument(
        "--sort", choices=["rating"], help="from the easiest up, and last those without a grade"
    )
    parser.add_argument(
        "--pick",
        type=options.whole_number(1),
        metavar="N",
        help="keep N puzzles that rise evenly by rating, as many of each grade",
    )
    parser.add_argument(
        "--exclude-solution",
        action="store_true",
        help="with --to dimacs, rule out one solution: unsatisfiable then means that it is unique",
    )
    options.add_output(parser)
    options.add_timeout(parser)
    options.add_workers(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.exclude_solution and arguments.to != "dimacs":
        raise UsageError("--exclude-solution needs --to dimacs")
    selection = Selection(
        arguments.distinct, bool(arguments.sort), arguments.pick, not arguments.quiet
    )
    task = Converting(arguments.to, selection, arguments.exclude_solution, arguments.timeout)
    return run_batch(task, options.sources(arguments), options.run_settings(arguments))


class Converting(PuzzleTask):
    def __init__(
        self, format: str, selection: Selection, excludes_solution: bool, timeout: float | None
    ) -> None:
        self._excludes_solution, self._timeout = excludes_solution, timeout
        self._format = format
        self._selection = selection
        self.between = writing.between(format)
        if format == "dimacs":
            self.warning_if_several = writing.SEVERAL_FORMULAS

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Any:
        """An Answer, or a Candidate that `arrange` turns into one."""
        selection = self._selection
        name = game.puzzle.id or item.default_id
        rated = (
            rate(game.puzzle, timeout=self._timeout, cancel=cancel)
            if selection.needs_ratings
            else None
        )
        rating = rated and rated.value
        try:
            answer = (
                self._formula(item, game, cancel)
                if self._format == "dimacs"
                else self._converted(item, game, rating)
            )
        except CannotHoldError as error:
            return self.refuse(name, f"{item.place()}: {error}")
        if selection.is_distinct:
            return Candidate(answer, name, fingerprint_any_way_up(game.puzzle), rating)
        return Candidate(answer, name, None, rating) if selection.needs_ratings else answer

    def _formula(self, item: Item, game: Game, cancel: Cancel | None) -> Answer | Streamed:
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
        if item.reading and item.reading.doubts:
            fields["doubts"] = [cell_fields(place) for place in item.reading.doubts]
        text, warnings = writing.write_with(game, self._format, **fields)
        placed = (f"{item.place()}: {warning}" for warning in warnings)
        return Answer("converted", text, warnings=tuple(placed))

    def arrange(self, answers: Iterable[Any]) -> Iterable[Answer | Streamed]:
        return self._selection.apply(answers)

    def refuse(self, name: str, cause: str) -> Answer:
        """A warning; and in JSON Lines, which alone can, an error in the puzzle's place."""
        record = as_json({"id": name, "status": ERROR, "error": cause}) + "\n"
        return Answer(ERROR, record if self._format == "jsonl" else "", True, (cause,))


def _stream_formula(item: Item, excluded: list[str] | None, write: Write) -> Answer:
    game = item.load()
    dimacs.stream(game, write, excluded)
    return Answer("converted", "")
