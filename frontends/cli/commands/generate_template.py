"""`lamplighter generate --template`: puzzles on the walls of each board of a source."""

import argparse
from collections.abc import Sequence

from lamplighter.engine import (
    Cancel,
    Cell,
    Difficulty,
    Game,
    GenerationError,
    Puzzle,
    TemplateError,
    fill_template,
)
from lamplighter.engine.interface.drawing import Terminal, draw_board
from lamplighter.engine.interface.generating import rating_value
from lamplighter.engine.interface.setting import ALL_DIGITS, bare_walls
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.failures import UsageError, tell
from lamplighter.frontends.cli.output.fields import cell_fields
from lamplighter.frontends.cli.output.records import PuzzleWriter
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.task import ERROR, Answer, PuzzleTask
from lamplighter.frontends.cli.settings import RunSettings
from lamplighter.puzzles.base import CannotHoldError, Written
from lamplighter.puzzles.reading.items import Item

_FOR_TEMPLATES = {
    "digits": "--digits",
    "ignore_clues": "--ignore-clues",
    "source_format": "--from",
    "symbols": "--symbols",
    "ignore_extra_rules": "--ignore-extra-rules",
}
_FOR_NEW_WALLS = {
    "size": "--size",
    "density": "--density",
    "style": "--style",
    "symmetric_courtyards": "--symmetric-courtyards",
}
_WIDEST_DRAWN = 60  # columns; a wider board would only wrap
_NO_DIGITS = "none"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "your own walls",
        "With --template, --variant says which clues to add (default: the board's own\n"
        "kind), --symmetry applies to the numbers, and --difficulty defaults to any.",
    )
    group.add_argument(
        "--template",
        dest="sources",
        nargs="+",
        metavar="SOURCE",
        help="add clues to each board of the source, keeping its walls and the clues it has",
    )
    group.add_argument(
        "--digits", type=_digits, help=f"the digits that may be written, as in 012, or {_NO_DIGITS}"
    )
    group.add_argument(
        "--ignore-clues",
        action="store_true",
        help="take the numbers, totals and courtyards off the boards first",
    )
    options.add_reading(group)


def check_arguments(arguments: argparse.Namespace) -> None:
    """Refuse the options that would have no effect, with or without a template."""
    if arguments.sources is None:
        for name, option in _FOR_TEMPLATES.items():
            if _is_given(getattr(arguments, name)):
                raise UsageError(f"{option} needs --template")
        return
    for name, option in _FOR_NEW_WALLS.items():
        if _is_given(getattr(arguments, name)):
            raise UsageError(f"{option} cannot go with --template, which keeps the walls drawn")
    if arguments.difficulty not in (None, *Difficulty):
        raise UsageError("--template takes one grade, not a range")
    if "," in (arguments.variant or ""):
        raise UsageError("--template takes one variant")


def _is_given(value: object) -> bool:
    return value is not None and value is not False


def run(
    arguments: argparse.Namespace, seed: int, writer: PuzzleWriter, settings: RunSettings
) -> int:
    status = run_batch(TemplateTask(arguments, seed, writer), options.sources(arguments), settings)
    if arguments.seed is None and not arguments.quiet:
        tell(f"from --seed {seed}")
    return status


def written(puzzle: Puzzle, writer: PuzzleWriter, cancel: Cancel | None = None) -> Written:
    """A new puzzle's text, with its rating where the format has a place for that."""
    rating = rating_value(puzzle, cancel=cancel) if writer.holds_fields else None
    return writer.write(Game(puzzle), {"rating": rating})


class TemplateTask(PuzzleTask):
    def __init__(self, arguments: argparse.Namespace, seed: int, writer: PuzzleWriter) -> None:
        self._arguments, self._seed, self._writer = arguments, seed, writer
        self.header, self.between = writer.header, writer.between

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Answer:
        given = self._arguments
        template = bare_walls(game.puzzle) if given.ignore_clues else game.puzzle
        name = template.id or item.default_id
        texts: list[str] = []
        warnings: list[str] = []
        try:
            for puzzle in fill_template(
                template.replace(id=name),
                given.difficulty,
                variant=given.variant,
                digits=given.digits,
                symmetry=given.symmetry,
                technique=given.technique,
                opens_with=given.opens_with,
                count=given.count,
                seed=self._seed,
                cancel=cancel,
            ):
                text, losses = written(puzzle, self._writer, cancel)
                texts.append(text)
                warnings += [f"{item.place()}: {loss}" for loss in losses]
        except (GenerationError, CannotHoldError) as error:
            cells = error.cells if isinstance(error, TemplateError) else ()
            refusal = self.error_answer(name, f"{item.place()}: {error}", cells)
            notes = (*dict.fromkeys(warnings), *refusal.warnings, *self._drawn(template, cells))
            text = self.between.join(filter(None, (*texts, refusal.text)))
            return Answer({"made": len(texts), ERROR: 1} if texts else ERROR, text, True, notes)
        text = self.between.join(texts)
        return Answer({"made": len(texts)}, text, warnings=tuple(dict.fromkeys(warnings)))

    def error_answer(self, name: str, cause: str, cells: Sequence[Cell] = ()) -> Answer:
        text = self._writer.error(name, cause, cells=list(map(cell_fields, cells)))
        return Answer(ERROR, text, True, (cause,))

    def _drawn(self, template: Puzzle, cells: Sequence[Cell]) -> list[str]:
        """The lines of the board with these cells in brackets, unless a record lists them."""
        if not cells or self._writer.format == "jsonl" or template.columns > _WIDEST_DRAWN:
            return []
        drawn = draw_board(
            template, None, Terminal("ascii"), highlights=cells, has_coordinates=True
        )
        return drawn.splitlines()


def _digits(text: str) -> str:
    digits = text.replace(",", "").replace(" ", "")
    if text == _NO_DIGITS:
        return ""
    if digits and not digits.strip(ALL_DIGITS):
        return digits
    raise argparse.ArgumentTypeError(f"must be digits from 0 to 4, as in 012, not {text!r}")
