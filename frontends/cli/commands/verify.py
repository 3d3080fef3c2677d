"""`lamplighter verify`: whether other people's answers are right, by the rules.

An answer is the grid with * for bulbs: a list of rows, or one string with a line end or / between
rows. Any solution is right. The status is right or wrong, with `problems` saying why, and a wrong
answer makes the exit status 1.
"""

import argparse

from lamplighter.engine import Cancel, Game, verify
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.output.escaping import printable
from lamplighter.frontends.cli.output.fields import Fields, as_json, problem_fields
from lamplighter.frontends.cli.runner.batch import Answer, run_batch
from lamplighter.frontends.cli.runner.report import ReportTask
from lamplighter.puzzles.base import ReadError
from lamplighter.puzzles.reading.items import Item

add_arguments = options.add_report_options


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    return run_batch(VerifyTask(settings), options.sources(arguments), settings.run)


class VerifyTask(ReportTask):
    columns = ("problems",)

    def load(self, item: Item) -> Game:
        """Marks that do not fit the grid make a wrong answer here, and not a bad record."""
        try:
            return item.load()
        except ReadError:
            if (record := item.record()).get("marks") is None:
                raise
            return item._replace(text=as_json(record | {"marks": None})).load()

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Answer:
        record = item.record()
        own_marks = game.marks if game.has_marks else None
        answers = (record.get("solution"), record.get("marks"), own_marks)
        problems = verify(game, next((one for one in answers if one is not None), None))
        fields = {"status": "wrong" if problems else "right", "problems": problem_fields(problems)}
        return self.answer_with(fields, item, game)

    def describe(self, game: Game, fields: Fields) -> str:
        return "".join(f"- {printable(problem['text'])}\n" for problem in fields["problems"])

    def has_failed(self, fields: Fields) -> bool:
        return bool(fields["problems"])
