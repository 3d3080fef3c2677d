import random
from itertools import product
from math import comb

import pytest

from lamplighter.engine import Game
from lamplighter.puzzles.writing import write
from tests.support import reference
from tests.support.random_boards import random_record

formula = pytest.importorskip("pysat.formula")
solvers = pytest.importorskip("pysat.solvers")


def models(record):
    """The bulbs of every model. Two models with the same bulbs would both be listed."""
    text = write(Game.from_dict(record), "dimacs").text
    cnf = formula.CNF(from_string=text)
    assert f"\np cnf {cnf.nv} {len(cnf.clauses)}\n" in text
    columns = len(record["grid"][0])
    size = len(record["grid"]) * columns
    with solvers.Minisat22(bootstrap_with=cnf.clauses) as solver:
        return sorted(
            [divmod(variable - 1, columns) for variable in model[:size] if variable > 0]
            for model in solver.enum_models()
        )


def test_models_are_the_solutions_one_to_one():
    rng = random.Random(3)
    for _ in range(200):
        record = random_record(rng, 5)
        assert models(record) == sorted(map(sorted, reference.completions(record))), record


@pytest.mark.parametrize(
    ("pairs", "total"), [*product((7, 8, 9, 11), (0, 1, 2, 3, 6)), (7, 7), (7, 8)]
)
def test_a_long_total_allows_each_choice_once(pairs, total):
    """Each upright pair of cells has its bulb in the top row or not."""
    record = {"grid": ["#".join("." * pairs)] * 2, "row_totals": [total, None]}
    assert len(models(record)) == comb(pairs, total)


def test_a_long_beam_holds_one_bulb():
    assert models({"grid": ["." * 50]}) == [[(0, column)] for column in range(50)]


def test_a_label_stays_inside_its_comment():
    assert models({"id": "a\n1 0\n-1 0", "grid": ["."]}) == [[(0, 0)]]
