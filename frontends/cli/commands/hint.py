"""`lamplighter hint`: one forced mark for each board.

The status is hint, with `row`, `column` and `mark`; none, if nothing is forced or the board is
complete; mistake; or inconclusive.
"""

import argparse

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.output.fields import Fields, cell_fields
from lamplighter.frontends.cli.runner.batch import run_batch
from lamplighter.frontends.cli.runner.report import ReportTask
from lamplighter.frontends.cli.settings import ReportSettings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_report_options(parser)
    parser.add_argument("--why", action="store_true", help="add the reason for each hint")


def run(arguments: argparse.Namespace) -> int:
    settings = options.report_settings(arguments)
    task = HintTask(settings, tells_why=arguments.why)
    return run_batch(task, options.sources(arguments), settings.run)


class HintTask(ReportTask):
    def __init__(self, settings: ReportSettings, *, tells_why: bool) -> None:
        self._tells_why = tells_why
        reason = ("technique", "reason") if self._tells_why else ()
        self.columns = ("row", "column", "mark", "text", *reason)
        super().__init__(settings)

    def examine(self, game: Game, cancel: Cancel | None) -> Fields:
        hint = game.hint(tells_why=self._tells_why, timeout=self.timeout, cancel=cancel)
        if hint.row is None or hint.column is None or hint.mark is None:
            return {"status": hint.status, "text": hint.text}
        place = cell_fields((hint.row, hint.column))
        fields = {"status": hint.status, **place, "mark": hint.mark, "text": hint.text}
        if self._tells_why:
            cells = list(map(cell_fields, hint.cells))
            fields |= {"technique": hint.technique, "reason": hint.reason, "cells": cells}
        return fields

    def describe(self, game: Game, fields: Fields) -> str:
        hinted = [(fields["row"] - 1, fields["column"] - 1)] if "row" in fields else []
        lines = (f"{fields[key]}\n" for key in ("text", "reason") if key in fields)
        return self.lit_board(game, hinted) + "".join(lines)
