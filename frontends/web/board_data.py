"""A puzzle's board as the script reads it. The types are in script/data.js."""

from typing import Any

from lamplighter.engine import Cell, Puzzle, Variant, words
from lamplighter.engine.interface.basics import Count, CountKind
from lamplighter.engine.interface.drawing import line_label
from lamplighter.frontends.scene.board_layout import BoardLayout
from lamplighter.frontends.scene.places import TOTAL, gutters_of, places_of
from lamplighter.frontends.web.legend import legend_of

Data = dict[str, Any]


def place_number(puzzle: Puzzle, place: Cell) -> int:
    """The cells count in reading order; after them come the rows' totals, and then the columns'."""
    (row, column), cells = place, puzzle.rows * puzzle.columns
    if TOTAL not in place:
        return row * puzzle.columns + column
    return cells + (row if column == TOTAL else puzzle.rows + column)


def board_data(puzzle: Puzzle) -> Data:
    shades, borders, outlines, letters, totals = BoardLayout(puzzle).courtyard_layers
    has_left, has_top = gutters_of(puzzle)
    courtyards = {
        "shades": shades,
        "borders": list(borders),
        "outlines": list(outlines),
        "labels": [" ".join(pair).strip() for pair in zip(letters, totals, strict=True)],
    }
    return {
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "symbols": puzzle.symbols.decode(),
        "beams": [list(beam) for beam in puzzle.beams],
        "counts": [_count_data(puzzle, count) for count in puzzle.counts],
        "rowTotals": list(map(line_label, puzzle.row_totals or ())) * has_left,
        "columnTotals": list(map(line_label, puzzle.column_totals or ())) * has_top,
        "courtyards": courtyards if puzzle.regions else None,
        "words": {
            "bulb": words.bulb_word(puzzle),
            "cell": words.cell_word(puzzle),
            "clash": "dazzle" if puzzle.regions else "light",
        },
        "legend": legend_of(puzzle),
        "controls": "toggle" if puzzle.variant is Variant.REGIONAL else "cycle",
    }


def _count_data(puzzle: Puzzle, count: Count) -> Data:
    return {
        "name": words.count_name(puzzle, count),
        "noun": {CountKind.WALL: "number", CountKind.REGION: "courtyard"}.get(count.kind, "total"),
        "target": count.target,
        "cells": [place_number(puzzle, cell) for cell in count.cells],
        "places": [place_number(puzzle, place) for place in places_of(puzzle, count)],
    }
