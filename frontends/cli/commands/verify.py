"""`lamplighter verify`: whether other people's answers are right, by the rules.

A record's `answer` may be free text, in which the final grid or list of places is found. Without
that key, its `solution` or else its marks are judged, and must be the grid with * for bulbs. Any
solution is right. The status is right, wrong or unreadable, with `problems` saying why and a
`score` from 0 to 1. An answer that is not right makes the exit status 1.
"""

import argparse

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.output.escaping import printable
from lamplighter.frontends.cli.output.fields import Fields, as_json, problem_fields
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask
from lamplighter.puzzles.answers.judging import read_answer, read_grid
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.reading.items import Item

add_arguments = options.add_report_options


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    return run_batch(VerifyTask(settings), options.sources(arguments), settings.run)


class VerifyTask(ReportTask):
    columns = ("score", "problems")
    has_raw_floats = True

    def load(self, item: Item) -> Game:
        """Marks that do not fit the grid make a wrong answer here, and not a bad record."""
        try:
            return item.load()
        except ReadError:
            if (record := item.record()).get("marks") is None:
                raise
            return item._replace(text=as_json(record | {"marks": None}), parsed=None).load()

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Fields:
        record = item.record()
        if "answer" in record:  # even if it is null, since `solution` is then the answer key
            reading = read_answer(game.puzzle, record["answer"])
        else:
            own_marks = game.marks if game.has_marks else None
            grids = (record.get("solution"), record.get("marks"), own_marks)
            reading = read_grid(game.puzzle, next((one for one in grids if one is not None), None))
        fields = {
            "status": reading.status,
            "score": reading.score(timeout=self.timeout, cancel=cancel),
            "problems": problem_fields(reading.problems, self.format),
        }
        return self.answer_with(fields, item, game)

    def describe(self, game: Game, fields: Fields) -> str:
        return "".join(f"- {printable(problem['text'])}\n" for problem in fields["problems"])

    def has_failed(self, fields: Fields) -> bool:
        return bool(fields["problems"])
