"""`lamplighter check`: whether each board can still be completed, and why it is not complete."""

import argparse

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.output.fields import Fields, problem_fields
from lamplighter.frontends.cli.runner.batch import Answer, run_batch
from lamplighter.frontends.cli.runner.report import Report
from lamplighter.puzzles.reading.items import Item

HAS_SOLUTION = 'check looks at "marks" and passes over "solution"; lamplighter verify judges that'

add_arguments = options.add_report_options


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    return run_batch(Checking(settings), options.sources(arguments), settings.run)


class Checking(Report):
    columns = ("text", "problems")

    def answer(self, item: Item, game: Game, cancel: Cancel | None) -> Answer:
        if '"solution"' in item.text and item.record().get("solution") is not None:
            raise item.error(HAS_SOLUTION, id=game.puzzle.id)
        return self.answer_with(self.examine(game, cancel), item, game)

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        result = game.check(timeout=self.timeout, cancel=cancel)
        problems = problem_fields(game.problems())
        return {"status": result.status, "text": result.text, "problems": problems}

    def describe(self, game: Game, fields: Fields) -> str:
        problems = "".join(f"- {problem['text']}\n" for problem in fields["problems"])
        board = self.lit_board(game, has_coordinates=bool(problems))
        return f"{board}{fields['text']}\n" + (problems and f"It is not complete:\n{problems}")
