"""`lamplighter list`: the bundled packs, or the puzzles in them."""

import argparse
from collections.abc import Sequence
from difflib import get_close_matches

from lamplighter.engine import Puzzle
from lamplighter.frontends.cli import options
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.output.aligned_columns import table
from lamplighter.frontends.cli.output.destination import open_output
from lamplighter.frontends.cli.output.fields import Fields, as_json, csv_line
from lamplighter.puzzles.packs import catalogue

FOOTER = """
Any command takes these names, and `lamplighter list PACK` shows a pack's puzzles.
Today's puzzles are daily-classic, daily-akagram and daily-regional, or daily for all three.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("packs", nargs="*", metavar="PACK", help="show the puzzles of this pack")
    options.add_format(parser)
    options.add_output(parser, has_progress=False)


def run(arguments: argparse.Namespace) -> int:
    destination = options.report_destination(arguments)
    if arguments.packs:
        rows = [_puzzle_fields(puzzle) for name in arguments.packs for puzzle in _puzzles_in(name)]
    else:
        rows = [_pack_fields(pack) for pack in catalogue.all_packs()]
    lines = [list(rows[0]), *(list(row.values()) for row in rows)]
    if destination.format == "jsonl":
        text = "".join(f"{as_json(row)}\n" for row in rows)
    elif destination.format == "csv":
        text = "".join(map(csv_line, lines))
    else:
        text = table([[str(value or "") for value in line] for line in lines])
        text += "" if arguments.packs else FOOTER
    with open_output(destination) as output:
        output.write(text)
    return 0


def _puzzles_in(name: str) -> Sequence[Puzzle]:
    if puzzles := catalogue.find(name):
        return puzzles
    close = get_close_matches(name, [pack.name for pack in catalogue.all_packs()], 1)
    advice = f"did you mean {close[0]}?" if close else "`lamplighter list` shows them all"
    raise UsageError(f"there is no pack called {name}; {advice}")


def _pack_fields(pack: catalogue.Pack) -> Fields:
    by_area = sorted(pack.puzzles, key=lambda puzzle: puzzle.rows * puzzle.columns)
    return {
        "name": pack.name,
        "variant": pack.variant,
        "puzzles": len(by_area),
        "smallest": _size(by_area[0]),
        "largest": _size(by_area[-1]),
        "title": pack.title,
    }


def _puzzle_fields(puzzle: Puzzle) -> Fields:
    return {
        "id": puzzle.id,
        "variant": puzzle.variant,
        "size": _size(puzzle),
        "difficulty": puzzle.difficulty,
        "title": puzzle.title,
    }


def _size(puzzle: Puzzle) -> str:
    return f"{puzzle.rows}x{puzzle.columns}"
