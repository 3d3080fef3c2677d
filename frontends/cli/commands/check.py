"""`lamplighter check`: whether each board can still be completed, and why it is not complete.

The status is complete, ok (it can still be completed), mistake or inconclusive. `problems` says
why the board is not complete. Only marks are checked: a record with a `solution` and no marks is
an error, since `lamplighter verify` judges solutions.
"""

import argparse

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.output.fields import Fields, problem_fields
from lamplighter.frontends.cli.output.records import other_keys
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask
from lamplighter.puzzles.reading.items import Item

ONLY_A_SOLUTION = (
    'this record has a "solution" and no marks to check; `lamplighter verify` judges solutions'
)

add_arguments = options.add_report_options


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    return run_batch(CheckTask(settings), options.sources(arguments), settings.run)


class CheckTask(ReportTask):
    columns = ("text", "problems")

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Fields:
        # "No mistakes" about the bare board would be taken for a verdict on that solution.
        is_suspect = "solution" in item.text and not game.has_marks  # spares a second parse
        if is_suspect and other_keys(item, game, {}).get("solution"):
            raise item.error(ONLY_A_SOLUTION, id=game.puzzle.id)
        return self.answer_with(self.examine(game, cancel), item, game)

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        result = game.check(timeout=self.timeout, cancel=cancel)
        problems = problem_fields(game.problems(), self.format)
        return {"status": result.status, "text": result.text, "problems": problems}

    def describe(self, game: Game, fields: Fields) -> str:
        problems = "".join(f"- {problem['text']}\n" for problem in fields["problems"])
        board = self.lit_board(game, has_coordinates=bool(problems))
        return f"{board}{fields['text']}\n" + (problems and f"It is not complete:\n{problems}")
