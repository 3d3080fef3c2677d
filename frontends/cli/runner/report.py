"""The commands that give a verdict on each puzzle, as text, JSON Lines or CSV."""

import codecs
import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from io import StringIO
from itertools import count, groupby
from typing import Any

from lamplighter.engine import Cancel, Cell, Game
from lamplighter.engine.interface.drawing import Terminal, draw_board
from lamplighter.frontends.cli.output.escaping import printable
from lamplighter.frontends.cli.output.fields import Fields, csv_line, csv_rows, json_lines
from lamplighter.frontends.cli.output.records import RECORD_KEYS, other_keys
from lamplighter.frontends.cli.runner.task import ERROR, Answer, PuzzleTask, StreamedAnswer, Write
from lamplighter.frontends.cli.settings import ReportSettings
from lamplighter.puzzles.reading.items import Block, Item

LONGEST_BUFFERED = 1_000_000  # characters

_TEXT = "as text"  # the key under which a row has its heading and description

WriteAnswer = Callable[[Item, Cancel | None, Write], Answer]


class ReportTask(PuzzleTask):
    """A task that gives a verdict. A subclass finds a puzzle's fields, and puts them in words.

    Its answers are rows, which are written many at a time.
    """

    columns: tuple[str, ...] = ()
    """The fields for CSV, besides the id, the status and the error."""
    has_raw_floats = False
    """Whether a field may hold a float that is not rounded to a few places."""
    fails_by_status = False
    """Whether `has_failed` needs only the status, and so is asked once for each."""

    def __init__(self, settings: ReportSettings) -> None:
        self.format = settings.run.output.format
        self.timeout = settings.timeout
        self.keeps_record = settings.keeps_record
        self.has_raw_floats |= settings.keeps_record
        self.style = _terminal_of(settings.run.output.file)
        self._has_workers = settings.run.parallelism.has_workers
        self._columns = ("id", "status", *self.columns, "error")
        if self.keeps_record:
            self._columns += tuple(key for key in RECORD_KEYS if key not in self._columns)
        if self.format == "text":
            self.between = "\n"
        elif self.format == "csv":
            self.header = csv_line(self._columns)

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        """The fields for JSON, `status` first. Searches get `self.timeout` and `cancel`."""
        raise NotImplementedError

    def examine_together(self, block: Block, cancel: Cancel) -> list[Fields | None]:
        """Each puzzle's `id` and fields, if they come faster so. None leaves it to `examine`."""
        return super().answer_together(block, cancel)

    def describe(self, game: Game, fields: Fields) -> str:
        """Whole lines of text, which go under the heading with the name and the status."""
        raise NotImplementedError

    def has_failed(self, fields: Fields) -> bool:
        """Whether this result makes the exit status 1."""
        return fields["status"] in ("unknown", "inconclusive")

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Any:
        return self.answer_with(self.examine(game, cancel), item, game)

    def answer_with(self, fields: Fields, item: Item, game: Game) -> Fields:
        """The row for a puzzle with these fields."""
        name = game.puzzle.id or item.default_id
        if self.format == "text":
            return self._with_text({"id": name, **fields}, game)
        return {"id": name, **self.kept_record(item, game, fields), **fields}

    def answer_together(self, block: Block, cancel: Cancel) -> list[Any]:
        rows, records = self.examine_together(block, cancel), block.records
        if self.format == "text":
            pairs = zip(rows, records, strict=True)
            return [row and self._with_text(row, Game.from_dict(record)) for row, record in pairs]
        if self.keeps_record:
            items = map(block.part, count(), records)
            pairs = zip(rows, items, strict=True)
            return [row and self.answer_with(row, item, item.load()) for row, item in pairs]
        return rows

    def _with_text(self, row: Fields, game: Game) -> Fields:
        row[_TEXT] = heading(row["id"], game.puzzle.title, row["status"]) + self.describe(game, row)
        return row

    def joined(self, answers: list[Any]) -> list[Any]:
        joined: list[Any] = []
        for kind, group in groupby(answers, type):
            run = list(group)
            joined += [self._written(run)] if kind is dict else run
        return joined

    def _written(self, rows: list[Fields]) -> Answer:
        statuses = [row["status"] for row in rows]
        counts = {str(status): statuses.count(status) for status in dict.fromkeys(statuses)}
        judged = [{"status": status} for status in counts] if self.fails_by_status else rows
        return Answer(counts, self.lines(rows), any(map(self.has_failed, judged)))

    def kept_record(self, item: Item, game: Game, fields: Fields) -> Fields:
        """What --keep-record adds: the puzzle, and the other keys of its entry."""
        if not self.keeps_record:
            return {}
        ours = dict.fromkeys(("error", *self.columns)) | fields
        record = other_keys(item, game, ours) if self.format == "jsonl" else {}
        record |= game.to_dict()
        record.pop("id", None)
        return record

    def lit_board(
        self, game: Game, cells: Collection[Cell] = (), has_coordinates: bool = True
    ) -> str:
        """The game's board with its light, and with `cells` in brackets."""
        return draw_board(
            game.puzzle,
            game.symbols,
            self.style,
            lit=game.lighting.flags,
            highlights=cells,
            has_coordinates=has_coordinates,
        )

    def streamed(
        self, produce: WriteAnswer, item: Item, cancel: Cancel | None
    ) -> Answer | StreamedAnswer:
        """An answer whose text may be more than memory holds, and is written as it is produced.

        A worker collects the text in memory. If it is too long, the main process starts over.
        """
        if self._has_workers:
            buffer = StringIO()
            with suppress(_TooLong):
                answer = produce(item, cancel, partial(_write_unless_too_long, buffer))
                return answer._replace(text=buffer.getvalue())
        return partial(produce, item, None)

    def error_answer(self, name: str, cause: str) -> Answer:
        if self.format == "text":
            text = f"{heading(name, None, ERROR)}{printable(cause)}\n"
        else:
            text = self.line({"id": name, "status": ERROR, "error": cause})
        return Answer(ERROR, text, has_failed=True, error=cause)

    def line(self, fields: Fields) -> str:
        return self.lines([fields])

    def lines(self, rows: list[Fields]) -> str:
        if self.format == "jsonl":
            return json_lines(rows, has_raw_floats=self.has_raw_floats)
        if self.format == "csv":
            return csv_rows(rows, self._columns)
        return self.between.join([row[_TEXT] for row in rows])


def _terminal_of(file: str | None) -> Terminal:
    """The encoding of a named file, or of standard output, and whether it takes colour."""
    if file is not None or sys.stdout is None:
        return Terminal()
    kind = os.environ.get("TERM", "xterm" if "WT_SESSION" in os.environ else "dumb")
    has_colour = sys.stdout.isatty() and kind != "dumb" and not os.environ.get("NO_COLOR")
    return Terminal(codecs.lookup(sys.stdout.encoding).name, has_colour)


class _TooLong(Exception):
    pass


def _write_unless_too_long(buffer: StringIO, text: str) -> None:
    if buffer.tell() + len(text) > LONGEST_BUFFERED:
        raise _TooLong
    buffer.write(text)


def heading(name: str, title: str | None, status: str) -> str:
    return printable(f"{name} ({title})" if title else name) + ": " + status + "\n"
