"""`lamplighter verify`: whether other people's answers are right, by the rules.

A record's `answer` may be free text, in which the final grid or list of places is found. Without
that key, its `solution` or else its marks are judged, and must be the grid with * for bulbs. Any
solution is right. The status is right, wrong or unreadable, with `problems` saying why and a
`score` from 0 to 1, and `judged` names the key. Any status but right makes the exit status 1.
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
from lamplighter.puzzles.reading.data_sets import REPLY_NAME
from lamplighter.puzzles.reading.items import Item

add_arguments = options.add_report_options


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    return run_batch(VerifyTask(settings), options.sources(arguments), settings.run)


class VerifyTask(ReportTask):
    columns = ("score", "problems", "judged")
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
            key, reading = "answer", read_answer(game.puzzle, record["answer"])
        elif reply := next((key for key in record if _holds_reply(key, record[key])), None):
            cause = f'{as_json(reply)} looks like a reply; rename it to "answer" to have it judged'
            raise item.error(cause, id=game.puzzle.id)
        else:
            marks = record.get("marks")
            own_marks = game.marks if game.has_marks else None
            grids = {
                "solution": record.get("solution"),
                "marks": own_marks if marks is None else marks,
            }
            key = next((key for key, grid in grids.items() if grid is not None), "")
            reading = read_grid(game.puzzle, grids.get(key))
        fields = {
            "status": reading.status,
            "score": reading.score(timeout=self.timeout, cancel=cancel),
            "problems": problem_fields(reading.problems, self.format),
            "judged": key or None,
        }
        return self.answer_with(fields, item, game)

    def describe(self, game: Game, fields: Fields) -> str:
        lines = [f"- {printable(problem['text'])}\n" for problem in fields["problems"]]
        return "".join(lines) + ("Judged: solution\n" if fields["judged"] == "solution" else "")

    def has_failed(self, fields: Fields) -> bool:
        return bool(fields["problems"])


def _holds_reply(key: str, value: object) -> bool:
    """A null is a reply that never came, but a number under such a key is a count."""
    return bool(REPLY_NAME.fullmatch(key)) and (
        value != value or not isinstance(value, int | float)
    )
