"""The painters that the engine's objects draw themselves with."""

import codecs
import sys
from collections.abc import Mapping
from typing import Any

from lamplighter.engine import Game
from lamplighter.frontends.cli.output.drawing import Style, draw_board
from lamplighter.frontends.printing.figure import figure_svg
from lamplighter.frontends.printing.svg import board_svg


def as_text(record: Mapping[str, Any]) -> str:
    """The board as the commands draw it; in ASCII where `print` could not write the rest."""
    game, encoding = Game.from_dict(record), getattr(sys.stdout, "encoding", None) or "utf-8"
    return draw_board(game.puzzle, game.marks, Style(codecs.lookup(encoding).name)).rstrip("\n")


def as_svg(record: Mapping[str, Any], **notes: Any) -> str:
    """The board under its title; or, with any of the keywords of `figure_svg`, as a figure."""
    game = Game.from_dict(record)
    return figure_svg(game, **notes) if notes else board_svg(game)
