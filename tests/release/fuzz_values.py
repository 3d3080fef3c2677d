"""What the fuzzer passes: sound values by the name of the parameter, and absurd ones."""

import itertools
import math
from fractions import Fraction

from lamplighter.engine import Mark, Style
from lamplighter.engine.generation.symmetry import Symmetry
from tests.support.random_boards import random_record

# Widths on both sides of a machine word's ends, and the largest.
EDGES = (1, 2, 63, 64, 65, 127, 128, 129, 255, 256)
RING = {"grid": ["...", ".#.", "..."]}  # in place of a board that could take seconds to refuse


class LyingText(str):
    def __len__(self):
        return 3


class LyingList(list):
    def __len__(self):
        return 2

    def __iter__(self):
        return iter(["..", "...", None])


class Number:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


ABSURD = (
    *(None, True, False, object(), int, ..., 1j, Fraction(1, 3), 0.5, -0.0, math.nan, -math.inf),
    *(-1, 0, 1, 5, 255, 256, 257, 65_536, 65_537, 10**400, -(10**400), 10**5000),
    *(sign * 2**bits - less for bits in (31, 32, 63, 64) for sign in (1, -1) for less in (0, 1)),
    *("", ".", "*", "x", "5", "\0", "é", "光", "\ud800", "." * 257, b"..", bytearray(2)),
    *([], (), {}, set(), [None], [[]], [""], ["."] * 257, [(0,)], [(0, 0, 0)], {"grid": 1}),
    *(LyingText("."), LyingText("." * 9), LyingList("ab"), Number(-1), Number(2**70), Number("1")),
)


def absurd(rng):
    return rng.choice(ABSURD)


def damaged(rng, value):
    """A copy with one thing wrong somewhere inside it."""
    if isinstance(value, dict) and value:
        key = rng.choice(list(value))
        return {**value, key: damaged(rng, value[key])}
    if not (isinstance(value, list | tuple | str) and value) or rng.random() < 0.15:
        return absurd(rng)
    index = rng.randrange(len(value))
    if isinstance(value, str):
        new = rng.choice("*x#.0459 \0é\ud800")
    else:
        value, new = list(value), [damaged(rng, value[index])]
    return value[:index] + new * rng.choice((0, 1, 1, 1, 1, 2)) + value[index + 1 :]


def sound_record(rng):
    kind = rng.random()
    if kind < 0.8:
        return random_record(rng, 6 if kind < 0.5 else 16)
    rows, columns = rng.sample((rng.choice(EDGES), rng.randint(1, 4)), 2)
    if kind > 0.995:
        rows, columns = rng.choices(EDGES[2:], k=2)
    symbols = rng.choice((".", "#", "....#", "......#1", "..........#012", ".4"))
    grid = ["".join(rng.choices(symbols, k=columns)) for _ in range(rows)]
    record = {"grid": grid}
    totals = rng.choice(((1,), (None, 1, 2), (0, 1, 10**30)))
    if rng.random() < 0.4:
        record["row_totals"] = rng.choices(totals, k=rows)
        record["column_totals"] = rng.choices(totals, k=columns)
    if rng.random() < 0.4:
        regions = rng.choice((1, 3, rows * columns))
        record["regions"] = [
            [rng.randrange(regions) if symbol == "." else None for symbol in line] for line in grid
        ]
        record["region_totals"] = rng.choice((None, rng.choices(totals, k=regions)))
    return record


def sound_argument(rng, name, game, function):
    """A new parameter anywhere in the public API needs a line here."""
    puzzle = game.puzzle

    def cell():
        return rng.randrange(puzzle.rows), rng.randrange(puzzle.columns)

    if name in ("grid", "row_totals", "column_totals", "regions", "region_totals"):
        return puzzle.to_dict().get(name)
    makers = {
        "game": lambda: game,
        "puzzle": lambda: puzzle,
        "template": lambda: puzzle if puzzle.rows * puzzle.columns < 40 else puzzle.from_dict(RING),
        "digits": lambda: rng.choice((None, None, "", "012", [1, 2])),
        "record": game.to_dict,
        "records": lambda: [game, puzzle, *(sound_record(rng) for _ in range(rng.randrange(4)))],
        "threads": lambda: rng.choice((1, 1, 2)),
        "keep_going": lambda: rng.random() < 0.5,
        "saved": game.to_save,
        "marks": lambda: game.marks,
        "clock": lambda: itertools.count().__next__,
        "row": lambda: cell()[0],
        "column": lambda: cell()[1],
        "cells": lambda: [cell() for _ in range(rng.randrange(4))],
        "mark": lambda: rng.choice(list(Mark)),
        "tells_why": lambda: rng.random() < 0.5,
        "lit_steps": lambda: rng.random() < 0.5,
        "extend": lambda: rng.random() < 0.5,
        "region": lambda: 0,
        "limit": lambda: rng.choice((None, 1, 2, 50)),
        "answer": lambda: rng.choice((game.marks, "/".join(game.marks), None)),
        "memory": lambda: rng.choice((0, 300, 5000, 10**8)),
        "budget": lambda: rng.choice((None, None, 0, 1, 100, 5000, 10**6)),
        "variant": lambda: rng.choice(("classic", "akagram", "regional")),
        "rows": lambda: rng.choice((1, 2, 3, 5, 7, 7, 9)),
        "columns": lambda: rng.choice((1, 2, 4, 7, 7, 8, 20)),
        "count": lambda: rng.randrange(3),
        "seed": lambda: rng.randrange(2**70),
        "density": lambda: rng.choice((None, None, rng.randrange(101))),
        "symmetry": lambda: rng.choice((None, *Symmetry)),
        "style": lambda: rng.choice((None, rng.choice(list(Style)))),
        "symmetric_courtyards": lambda: rng.random() < 0.2,
        "technique": lambda: rng.choice((None, None, None, "C5", "C6", "T3", "R3")),
        "opens_with": lambda: rng.random() < 0.1,
        "techniques": lambda: rng.sample(("C2", "C3", "C5", "C6", "W1", "W2"), 3),
        "difficulty": lambda: rng.choice(("easy", "medium", "hard", "expert")),
        **dict.fromkeys(("id", "title", "author", "source"), lambda: "光"),
    }
    assert name in makers, f"the fuzzer does not know what to pass as {name} to {function}"
    return makers[name]()
