"""`lamplighter print -o 'FOLDER/{id}.png'`: workers draw, and the command names and writes."""

import argparse
import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.commands.pygame_import import without_pygame_extras
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.destination import writing_to
from lamplighter.frontends.cli.output.escaping import printable
from lamplighter.frontends.cli.output.fields import Fields
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask
from lamplighter.frontends.cli.runner.task import ERROR, Answer
from lamplighter.frontends.cli.settings import Destination, ReportSettings
from lamplighter.frontends.printing.board import board_picture
from lamplighter.frontends.printing.entries import FLAWS
from lamplighter.frontends.printing.file_names import FileNames
from lamplighter.frontends.printing.inks import BLACK, COLOUR, Inks
from lamplighter.puzzles.reading.items import Item
from lamplighter.puzzles.reading.sources import files_in

USUAL_CELL = 32  # pixels, on boards of every size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("with a pattern")
    group.add_argument(
        "--overwrite",
        action="store_true",
        help="replace a file that holds something else, which is otherwise an error",
    )
    group.add_argument("--keep-record", action="store_true", help="put each puzzle in its result")
    options.add_workers(group)


def refuse_its_options(arguments: argparse.Namespace) -> None:
    """For a call that writes one file."""
    for option, is_given in {
        "--overwrite": arguments.overwrite,
        "--keep-record": arguments.keep_record,
        "--jobs": arguments.jobs > 1,
        "--scheduler": arguments.scheduler,
        f"--format {arguments.format}": arguments.format in options.REPORT_FORMATS,
    }.items():
        if is_given:
            raise UsageError(f"{option} is only for a pattern, as in -o 'pictures/{{id}}.png'")


def run(arguments: argparse.Namespace, pictures: Destination) -> int:
    if pictures.format == "pdf" or arguments.number:
        raise UsageError("a pattern is for a PNG or SVG of every puzzle; name one file")
    try:
        names = FileNames(arguments.output)
    except ValueError as error:
        raise UsageError(f"{arguments.output}: {error}") from None
    format = arguments.format if arguments.format in options.REPORT_FORMATS else None
    results = argparse.Namespace(**vars(arguments) | {"output": None, "format": format})
    with closing(names):
        settings = options.report_settings(results)
        if arguments.overwrite:
            _refuse_to_replace_sources(names, arguments.sources)
    task = _PictureTask(settings, arguments, pictures)
    return run_batch(task, options.sources(arguments), settings.run)


def _refuse_to_replace_sources(names: FileNames, sources: Iterable[str]) -> None:
    folder = names.folder.resolve()
    for file in (Path(file) for source in sources for file in files_in(source)):
        is_alike = file.name.lower().endswith(names.ending.lower()) and os.path.lexists(file)
        if is_alike and file.resolve().parent == folder:
            raise UsageError(f"{file} is also an input of this run; write to another folder")


class Look(NamedTuple):
    """How a board is drawn."""

    format: str
    cell: int | None
    title: str | None
    inks: Inks

    def picture(self, game: Game) -> bytes:
        """Raises ValueError if it would be too large."""
        if self.format == "svg":
            from lamplighter.frontends.printing.svg import board_svg

            return board_svg(game, cell=self.cell, title=self.title, inks=self.inks).encode()
        with without_pygame_extras():
            from lamplighter.frontends.printing import png

        picture = board_picture(game, is_lit=True, inks=self.inks)
        return png.png_bytes(picture, self.cell or png.usual_cell_size(picture.bounds))


class _Drawn(NamedTuple):
    id: str
    content: bytes
    record: Fields
    warnings: tuple[str, ...]


class _PictureTask(ReportTask):
    columns = ("file",)

    def __init__(
        self, settings: ReportSettings, given: argparse.Namespace, pictures: Destination
    ) -> None:
        super().__init__(settings)
        self.between = ""
        inks = BLACK if given.black else COLOUR
        self._look = Look(pictures.format, given.cell_size or USUAL_CELL, given.title, inks)
        self._pattern, self._is_compressed = given.output, pictures.is_compressed
        self._shows_solution, self._shows_marks = given.solutions, given.marks
        self._may_replace = given.overwrite

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Any:
        id = game.puzzle.id or item.default_id
        shown = game if self._shows_marks else Game(game.puzzle)
        warnings: tuple[str, ...] = ()
        if self._shows_solution:
            verdict = Game(game.puzzle).solve(timeout=self.timeout, cancel=cancel)
            if verdict.solution is None:
                raise item.error(f"this puzzle {FLAWS[verdict.status]}", id=id)
            if flaw := FLAWS.get(verdict.status):
                warnings = (f"{id}: this puzzle {flaw}",)
            shown = Game(game.puzzle, verdict.solution)
        try:
            content = self._look.picture(shown)
        except ValueError as error:
            raise item.error(str(error), id=id) from None
        if self._is_compressed:
            content = gzip.compress(content, mtime=0)
        return _Drawn(id, content, self.kept_record(item, game, {"status": None}), warnings)

    def arrange(self, answers: Iterable[Any]) -> Iterator[Answer]:
        with closing(FileNames(self._pattern)) as names:
            with writing_to(str(names.folder)):
                names.folder.mkdir(parents=True, exist_ok=True)
            for number, answer in enumerate(answers, 1):
                if isinstance(answer, _Drawn):
                    answer = self._saved(answer, names.take(answer.id, number))
                yield answer

    def _saved(self, drawn: _Drawn, file: Path) -> Answer:
        with writing_to(str(file)):
            status = _write(file, drawn.content, self._may_replace)
        if status == ERROR:
            cause = f"{file} holds something else; write to another folder, or give --overwrite"
            return self.error_answer(drawn.id, cause)
        if self.format == "text":
            text = printable(f"{drawn.id}: {file}") + "\n"
        else:
            fields = {"status": status, "file": file.as_posix()}
            text = self.line({"id": drawn.id, **drawn.record, **fields})
        return Answer(status, text, warnings=drawn.warnings)


def _write(file: Path, content: bytes, may_replace: bool) -> str:
    """Write a whole file or none, and never through a link. Returns the puzzle's status."""
    if is_there := os.path.lexists(file):
        if file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content:
            return "unchanged"
        if not may_replace:
            return ERROR
    new = file.with_name(f".{os.urandom(6).hex()}.tmp") if is_there else file
    stream = new.open("xb")
    try:
        with stream:
            stream.write(content)
        if is_there:
            new.replace(file)
    except BaseException:
        new.unlink(missing_ok=True)
        raise
    return "written"
