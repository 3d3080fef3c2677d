"""`lamplighter solve`: verdicts, counts and lists of solutions.

The status is unique, multiple, none, or unknown if time ran out. Marks on a board constrain the
search, and the status counts their completions. A count that runs out of time is a lower bound,
with `exhaustive` false, and makes the exit status 1. --all writes solutions as they are found; in
CSV each has a row, and a last row has the count.
"""

import argparse
from collections.abc import Iterator
from itertools import chain, islice
from operator import attrgetter
from time import perf_counter
from typing import Any

from lamplighter.engine import Cancel, Game, SearchStats, SolveResult, SolveStatus
from lamplighter.engine.interface.basics import MEMORY
from lamplighter.engine.interface.drawing import draw_board
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.fields import LARGEST_EXACT_FLOAT, Fields, as_json
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask, heading
from lamplighter.frontends.cli.runner.task import Answer, StreamedAnswer, Write
from lamplighter.frontends.cli.settings import ReportSettings
from lamplighter.puzzles.reading.items import Block, Item

NO_LIMIT = 1 << 62
MOST_SAMPLES = 1_000_000
MEGABYTE = 1_000_000
_STATUS = attrgetter("status")
_SOLUTION_FOR = {"jsonl": "solution", "csv": "solution_line", "text": "first_symbols"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_report_options(parser)
    parser.add_argument(
        "--count",
        nargs="?",
        const=NO_LIMIT,
        type=options.whole_number(1, NO_LIMIT),
        metavar="LIMIT",
        help="count the solutions, stopping at LIMIT",
    )
    parser.add_argument(
        "--all", action="store_true", help="list every solution, or with --count the first LIMIT"
    )
    parser.add_argument(
        "--sample",
        type=options.whole_number(1, MOST_SAMPLES),
        metavar="N",
        help="pick N solutions at random, with every solution equally likely",
    )
    parser.add_argument(
        "--seed", type=options.whole_number(0), default=0, help="the seed for --sample (default: 0)"
    )
    parser.add_argument(
        "--shares",
        action="store_true",
        help="give, for each cell, the share of the solutions that have a bulb there",
    )
    parser.add_argument(
        "--memory",
        type=options.whole_number(0),
        default=MEMORY // MEGABYTE,
        metavar="MB",
        help="the most memory for counting one puzzle's solutions (default: %(default)s)",
    )
    parser.add_argument(
        "--stats", action="store_true", help="add each puzzle's time and search counters"
    )
    parser.add_argument(
        "--require-unique",
        action="store_true",
        help="exit with status 1 unless every puzzle has exactly one solution",
    )


def rewrite_arguments(words: list[str]) -> list[str]:
    """Keep `--count FILE` from taking the file for its limit."""
    end = words.index("--") if "--" in words else len(words)
    return [
        f"--count={NO_LIMIT}"
        if word == "--count" and at + 1 < end and not words[at + 1].lstrip("-").isdecimal()
        else word
        for at, word in enumerate(words)
    ]


def run(arguments: argparse.Namespace) -> int:
    if arguments.all and (arguments.sample or arguments.shares):
        raise UsageError("--all lists every solution, and does not go with --sample or --shares")
    settings = options.report_settings(arguments)
    task = (ListSolutionsTask if arguments.all else SolveTask)(settings, arguments)
    return run_batch(task, options.sources(arguments), settings.run)


class SolveTask(ReportTask):
    def __init__(self, settings: ReportSettings, arguments: argparse.Namespace) -> None:
        self._arguments, self._has_stats = arguments, arguments.stats
        self._limit: int | None = arguments.count or (NO_LIMIT if arguments.all else None)
        self._memory = arguments.memory * MEGABYTE
        self._extras = ("samples",) * bool(arguments.sample) + ("shares",) * arguments.shares
        self.columns = (
            "solution",
            *(("count", "exhaustive") if self._limit else ()),
            *(("seconds", *SearchStats._fields) if self._has_stats else ()),
            *self._extras,
        )
        self._is_plain = not (self._limit or self._has_stats or self._extras)
        self._failing = {"unknown", "none", "multiple"} if arguments.require_unique else {"unknown"}
        super().__init__(settings)
        self.fails_by_status = self._is_plain
        self.has_raw_floats |= self._has_stats or arguments.shares

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        start = perf_counter()
        if self._limit is None:
            result = game.solve(timeout=self.timeout, cancel=cancel)
        elif self._limit == NO_LIMIT:
            result = game.count_solutions(memory=self._memory, timeout=self.timeout, cancel=cancel)
        else:
            # One more than the limit tells "exactly this many" from "at least".
            result = game.count_solutions(self._limit + 1, timeout=self.timeout, cancel=cancel)
        seconds = perf_counter() - start
        fields: Fields = {"status": result.status}
        if solution := result.solution:
            fields["solution"] = solution
        if self._limit or self._has_stats:
            fields |= self._figures(result, seconds)
        return fields | self._extra_fields(game, start, cancel) if self._extras else fields

    def examine_together(self, block: Block, cancel: Cancel) -> list[Fields | None]:
        if not self._is_plain:
            return super().examine_together(block, cancel)
        from lamplighter.engine import solve_many  # which a single puzzle does not wait for

        results = [*solve_many(block.records, keep_going=True, timeout=self.timeout, cancel=cancel)]
        # A solution's list of rows costs a third as much as its search, and only JSON needs it.
        solutions = map(attrgetter(_SOLUTION_FOR[self.format]), results)
        return [
            {"id": id, "status": status, "solution": solution}
            if solution and status != "unknown"
            else ({"id": id, "status": status} if status == "none" else None)
            for id, status, solution in zip(
                block.ids(), map(_STATUS, results), solutions, strict=True
            )
        ]

    def _extra_fields(self, game: Game, start: float, cancel: Cancel | None) -> Fields:
        """The samples and the shares, in the time that is left. Each is None if that runs out."""

        def limits() -> dict[str, Any]:
            left = self.timeout and max(0, self.timeout - (perf_counter() - start))
            return {"memory": self._memory, "timeout": left, "cancel": cancel}

        fields: Fields = {}
        if count := self._arguments.sample:
            fields["samples"] = game.sample_solutions(count, self._arguments.seed, **limits())
        if self._arguments.shares:
            shares = game.bulb_shares(**limits())
            fields["shares"] = shares and [[float(f"{s:.12g}") for s in row] for row in shares]
        return fields

    def lines(self, rows: list[Fields]) -> str:
        text = super().lines(rows)
        for digits in {row.get("count_text") for row in rows} - {None} if self._limit else ():
            text = text.replace(f'"count":"{digits}"', f'"count":{digits}')  # JSON had it in quotes
        return text

    def describe(self, game: Game, fields: Fields) -> str:
        board = draw_board(game.puzzle, fields.get("solution") or game.symbols, self.style)
        if self._is_plain and fields["status"] == "unique":
            return board
        parts = [board, self._remarks(game, fields)]
        for number, sample in enumerate(fields.get("samples") or (), 1):
            parts.append(f"Sample {number}\n{draw_board(game.puzzle, sample, self.style)}")
        if fields.get("shares"):
            parts.append("The share of the solutions with a bulb on each cell, in percent:\n")
            parts += map(_row_of_shares, game.puzzle.grid, fields["shares"])
        if any(fields[key] is None for key in self._extras):
            parts.append("The solutions were not all counted; raise --timeout or --memory.\n")
        return "".join(parts)

    def has_failed(self, fields: Fields) -> bool:
        if self._extras and None in map(fields.get, self._extras):
            return True
        if self._limit and not self._arguments.require_unique:
            return not fields["exhaustive"] and fields["count"] != self._limit
        return fields["status"] in self._failing

    def _figures(self, result: SolveResult, seconds: float) -> Fields:
        fields: Fields = {}
        if self._limit:
            count = result.count if self._limit == NO_LIMIT else min(result.count, self._limit)
            fields["count"] = count
            fields["exhaustive"] = result.is_exhaustive and count == result.count
            if count > LARGEST_EXACT_FLOAT:
                from decimal import Decimal  # unlike int, it prints any number of digits

                fields["count"] = Decimal(count)
                fields["count_text"] = str(fields["count"])
        if self._has_stats:
            stats = {"seconds": round(seconds, 7), **result.stats._asdict()}
            fields |= stats if self.format == "csv" else {"stats": stats}
        return fields

    def _remarks(self, game: Game, fields: Fields) -> str:
        lines = []
        status, count = fields["status"], fields.get("count")
        marks = " with these marks" if game.has_marks else ""
        if status is SolveStatus.NONE:
            lines.append(f"There is no solution{marks}.")
        elif count:
            bound = "Exactly" if fields["exhaustive"] else "At least"
            lines.append(f"{bound} {count:,} solution{'' if count == 1 else 's'}{marks}.")
        elif status is SolveStatus.MULTIPLE:
            lines.append(f"This is one of several solutions{marks}.")
        if status is SolveStatus.UNKNOWN or (
            count and not fields["exhaustive"] and count != self._limit
        ):
            lines.append("The search ran out of time; raise --timeout.")
        if stats := fields.get("stats"):
            counters = (f"{name.replace('_', ' ')} {stats[name]:,}" for name in SearchStats._fields)
            lines.append(f"{stats['seconds'] * 1000:.3f} ms; {', '.join(counters)}")
        return "".join(f"{line}\n" for line in lines)


def _row_of_shares(symbols: str, shares: list[float]) -> str:
    """A row of percentages. Only a cell on which all solutions agree shows 0 or 100."""
    cells = (
        f"[{symbol}]"
        if symbol != "."
        else f"{100 * share if share in (0, 1) else min(99, max(1, 100 * share)):.0f}"
        for symbol, share in zip(symbols, shares, strict=True)
    )
    return "".join(f"{cell:>5}" for cell in cells) + "\n"


class ListSolutionsTask(SolveTask):
    """Writes solutions as they are found, since there may be more than memory holds."""

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Answer | StreamedAnswer:
        return self.streamed(self._list, item, cancel)

    def _list(self, item: Item, cancel: Cancel | None, write: Write) -> Answer:
        game = item.load()
        start = perf_counter()
        search = game.solutions(timeout=self.timeout, cancel=cancel)
        first_two = list(islice(search, 2))
        status = search.result.status
        name = game.puzzle.id or item.default_id
        kept = self.kept_record(item, game, {"status": status, "solutions": None})
        head: Fields = {"id": name, **kept, "status": status}
        count = 0
        try:
            write(self._opening(game, head, first_two))
            for text in self._entries(game, head, islice(chain(first_two, search), self._limit)):
                count += 1
                write(text)
            next(search, None)  # to learn whether the limit left any out
        except KeyboardInterrupt:
            if self.format == "jsonl":
                write(f'],"count":{count},"exhaustive":false}}\n')
            raise
        figures = self._figures(search.result, perf_counter() - start)
        write(self._closing(game, head, figures))
        return Answer(str(status), "", self.has_failed(head | figures))

    def _opening(self, game: Game, head: Fields, found: list[list[str]]) -> str:
        if self.format == "text":
            return heading(head["id"], game.puzzle.title, head["status"])
        if self.format == "csv":
            return ""
        return as_json(head | {"solution": found[0]} if found else head)[:-1] + ',"solutions":['

    def _entries(self, game: Game, head: Fields, solutions: Iterator[list[str]]) -> Iterator[str]:
        for number, solution in enumerate(solutions, 1):
            if self.format == "text":
                yield f"Solution {number}\n{draw_board(game.puzzle, solution, self.style)}"
            elif self.format == "csv":
                yield self.line(head | {"solution": solution})
            else:
                yield ("," if number > 1 else "") + as_json(solution)

    def _closing(self, game: Game, head: Fields, figures: Fields) -> str:
        if self.format == "text":
            return self._remarks(game, head | figures)
        return self.line(head | figures) if self.format == "csv" else f"],{self.line(figures)[1:]}"
