"""Small jobs that between them reach every part of the core. Each returns what it found."""

import contextlib
import random

from lamplighter.engine import (
    Game,
    Puzzle,
    PuzzleError,
    analyse,
    explain,
    fill_template,
    grade,
    rate,
    solve_many,
)
from lamplighter.engine.generation.generating import generate
from lamplighter.engine.interface.tables import Table
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record
from tests.support.tough_boards import counted


def first_record(is_wanted):
    """Picked by what the search does with it, so that it still fits when the search is tuned."""
    rng = random.Random(1)
    for _ in range(20_000):
        record = random_record(rng, 14, marks=False, smallest_side=8)
        result = Game.from_dict(record).solve(budget=300_000)
        if result.status != "unknown" and is_wanted(result):
            return record
    raise AssertionError("no random board makes the search do this any more")


LEARNING = first_record(lambda result: result.stats.learnt_clauses > 20 and result.count == 2)
COUNTING = first_record(lambda result: result.stats.flow_checks)
STALLING, _ = counted(random.Random(0), 18, 1, "fewer")
REGIONAL = {"grid": ["...", ".#."], "regions": [[0, 0, 1], [0, None, 1]], "marks": ["x..", ".#."]}


def read():
    with contextlib.suppress(PuzzleError):
        Game.from_dict({**REGIONAL, "region_totals": [1, "one"]})
    return Game.from_dict(REGIONAL).puzzle.counts


def play():
    game = Game.from_dict(WORKED_EXAMPLE)
    game.set_marks([(0, 0), (0, 1)], "bulb")
    return game.problems(), game.check(), game.moves_since_mistake()


def solve():
    records = (LEARNING, COUNTING, STALLING, REGIONAL)
    return [Game.from_dict(record).solve().status for record in records]


def solve_in_bulk():
    records = [LEARNING, COUNTING, {"grid": 1}, REGIONAL]
    results = [*solve_many(records, keep_going=True), *solve_many(r for r in records[:2])]
    return [(result.status, result.solution) for result in results]


def list_solutions():
    return sorted(Game.from_dict({"grid": WORKED_EXAMPLE["grid"]}).solutions())


def count():
    game = Game.from_dict(
        {"grid": ["......", "..#...", "....#.", "#.....", "...#..", ".#...."] * 2}
    )
    return game.count_solutions().count, game.sample_solutions(2), game.bulb_shares()


def hint():
    return [Game.from_dict(record).hint() for record in (WORKED_EXAMPLE, {"grid": ["..", ".."]})]


def deduce():
    games = [Game.from_dict(record) for record in (WORKED_EXAMPLE, REGIONAL, LEARNING)]
    return [
        (rate(game.puzzle), grade(game.puzzle), [step.to_dict() for step in explain(game).steps])
        for game in games
    ]


def write_rows():
    return Table(b"ab", b"b", repr).lines([{"id": "a" * 600, "count": 2}] * 3, ("id", "count"))


def inspect_drafts():
    drafts = (WORKED_EXAMPLE, {"grid": ["...", ".#.", "..."]}, {"grid": [".2.", "0.."]})
    return [analyse(Game.from_dict(record)) for record in drafts]


def make_puzzles():
    return [
        *(next(generate(kind, 5, 5, "medium")) for kind in ("classic", "akagram", "regional")),
        next(generate("regional", 5, 5, "easy", symmetric_courtyards=True)),
    ]


def fill_templates():
    template = Puzzle(["1...", "..#.", "#..."])
    return [next(fill_template(template, variant=kind)) for kind in ("akagram", "regional")]


WORKLOADS = (
    read,
    play,
    solve,
    solve_in_bulk,
    list_solutions,
    count,
    hint,
    deduce,
    write_rows,
    inspect_drafts,
    make_puzzles,
    fill_templates,
)
