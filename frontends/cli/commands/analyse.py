"""`lamplighter analyse`: the editor's findings, without the window.

The status is as for `solve`. With no solution it names clues that conflict. With several it shows
where they differ, and suggests clues that leave one. With one it gives the grade, and the clues
that could be removed.
"""

import argparse
import textwrap
from collections.abc import Iterable, Sequence

from lamplighter.engine import Analysis, Cancel, Cell, Clue, Game, Puzzle, SolveStatus, analyse
from lamplighter.engine.interface.drawing import draw_board
from lamplighter.engine.interface.setting import clue_name, sentences
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.output.fields import Fields, cell_fields
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask
from lamplighter.frontends.cli.settings import ReportSettings

_MOST_CLUES_NAMED = 60
_LINE_CHARACTERS = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_report_options(parser)
    parser.add_argument(
        "--ignore-marks",
        action="store_true",
        help="analyse the bare puzzle (default: bulbs and crosses in the source count as given)",
    )


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    task = AnalyseTask(settings, ignores_marks=arguments.ignore_marks)
    return run_batch(task, options.sources(arguments), settings.run)


class AnalyseTask(ReportTask):
    columns = ("difficulty", "technique", "text", "solution", "unfinished", "rating")

    def __init__(self, settings: ReportSettings, *, ignores_marks: bool) -> None:
        super().__init__(settings)
        self._ignores_marks = ignores_marks

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        if self._ignores_marks:
            game = Game(game.puzzle)
        found = analyse(game, timeout=self.timeout, cancel=cancel)
        fields: Fields = {"status": found.status, "unfinished": list(found.unfinished)}
        fields["rating"] = found.rating
        if self.format == "text":
            return {**fields, "text": self._drawn(game, found)}
        if found.solution:
            fields["solution"] = found.solution
        return fields | _findings(game.puzzle, found) | {"text": " ".join(_sentences(game, found))}

    def describe(self, game: Game, fields: Fields) -> str:
        return str(fields["text"])

    def _drawn(self, game: Game, found: Analysis) -> str:
        puzzle = game.puzzle
        if found.status is SolveStatus.MULTIPLE:
            text = self._board(puzzle, found.forced or game.marks, found.differing)
        else:
            text = self._board(
                puzzle, found.solution or game.marks, _places(found.conflict or found.removable)
            )
        text += "".join(
            f"{textwrap.fill(line, _LINE_CHARACTERS)}\n" for line in _sentences(game, found)
        )
        if found.suggestion:
            clues, puzzle, solution = found.suggestion
            text += self._board(puzzle, solution, _places(clues))
        return text

    def _board(self, puzzle: Puzzle, marks: Sequence[str], highlights: Sequence[Cell]) -> str:
        return draw_board(puzzle, marks, self.style, highlights=highlights, has_coordinates=True)


def _findings(puzzle: Puzzle, found: Analysis) -> Fields:
    if found.status is SolveStatus.NONE:
        return {"conflict": _clue_fields(puzzle, found.conflict)}
    if found.status is SolveStatus.MULTIPLE:
        suggestion = found.suggestion
        return {
            "differing": list(map(cell_fields, found.differing)),
            "forced": found.forced,
            "suggestion": suggestion
            and {
                "clues": _clue_fields(suggestion.puzzle, suggestion.clues),
                "puzzle": suggestion.puzzle.to_dict(),
            },
        }
    if found.status is SolveStatus.UNIQUE:
        return {
            "difficulty": found.difficulty,
            "technique": found.technique,
            "removable": _clue_fields(puzzle, found.removable),
            "removable_together": _clue_fields(puzzle, found.removable_together),
        }
    return {}


def _clue_fields(puzzle: Puzzle, clues: Iterable[Clue]) -> list[Fields]:
    return [
        {
            "kind": clue.kind,
            "row": None if clue.row is None else clue.row + 1,
            "column": None if clue.column is None else clue.column + 1,
            "value": clue.value,
            "text": clue_name(puzzle, clue),
        }
        for clue in clues
    ]


def _places(clues: Iterable[Clue]) -> list[Cell]:
    """The cells to put in brackets. Totals stand outside the board, and are only named."""
    return [place for clue in clues for place in clue.places if -1 not in place]


def _sentences(game: Game, found: Analysis) -> list[str]:
    puzzle = game.puzzle
    lines = [f"{sentences.VERDICTS[found.status]}{' with these marks' * game.has_marks}."]
    if found.status is SolveStatus.NONE:
        lines.append(sentences.conflict_text(puzzle, found, _MOST_CLUES_NAMED))
    elif found.status is SolveStatus.MULTIPLE:
        lines.append(sentences.ambiguity_text(puzzle, found))
    elif found.status is SolveStatus.UNIQUE and "difficulty" not in found.unfinished:
        lines.append(sentences.grade_text(found))
        if found.rating:
            lines.append(f"Rating {found.rating:.2f}.")
        lines.append(sentences.removable_text(puzzle, found, _MOST_CLUES_NAMED))
    if found.suggestion:
        lines.append(sentences.suggestion_text(found.suggestion, _MOST_CLUES_NAMED))
    if found.unfinished:
        lines.append("The search ran out of time before its end; raise --timeout.")
    return lines
