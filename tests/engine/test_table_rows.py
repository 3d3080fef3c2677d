"""A row of a pandas table is a record, with its arrays, NumPy numbers and missing values."""

import io
import json
import subprocess
import sys

import pytest

from lamplighter import dumps
from lamplighter.engine import Game, Puzzle, PuzzleError, solve_many

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")

RECORDS = [
    {"id": "classic", "grid": ["..2.", ".#..", "...0"], "marks": ["*.2.", ".#..", "...0"]},
    {"title": "Totals", "grid": ["..", ".#"], "row_totals": [1, None], "column_totals": [1, 1]},
    {"grid": ["..", ".#"], "regions": [[0, 1], [0, None]], "region_totals": [None, 1]},
]


def as_arrays(value):
    """A list as pandas reads it from Parquet: arrays within arrays, of floats if it has a gap."""
    if not isinstance(value, list):
        return value
    if isinstance(value[0], list | str):
        return np.fromiter(map(as_arrays, value), dtype=object)
    return np.array(value, dtype=float if None in value else np.int64)


TABLES = {
    "lists": lambda: pd.DataFrame(RECORDS),
    "json": lambda: pd.read_json(io.StringIO("\n".join(map(json.dumps, RECORDS))), lines=True),
    "nullable": lambda: pd.DataFrame(RECORDS).convert_dtypes().fillna(pd.NA),
    "arrays": lambda: pd.DataFrame([{k: as_arrays(v) for k, v in r.items()} for r in RECORDS]),
}


@pytest.mark.parametrize("convert", [lambda row: row, dict, lambda row: row.to_dict()])
@pytest.mark.parametrize("table", TABLES)
def test_a_row_gives_the_same_game_as_its_record(table, convert):
    rows = [convert(row) for _, row in TABLES[table]().iterrows()]
    for row, record in zip(rows, RECORDS, strict=True):
        assert json.loads(json.dumps(Game.from_dict(row).to_dict())) == record
        assert Puzzle.from_dict(row).fingerprint == Puzzle.from_dict(record).fingerprint
    expected = [(result.status, result.solution) for result in solve_many(RECORDS)]
    for source, threads in ((rows, 1), (iter(rows), 1), (rows, 2)):
        assert [(each.status, each.solution) for each in solve_many(source, threads)] == expected


@pytest.mark.parametrize("gap", [float("nan"), np.float32("nan"), pd.NA, pd.NaT])
def test_a_missing_value_is_a_hidden_total_or_an_absent_key(gap):
    totals = [np.uint8(1), gap]
    puzzle = Puzzle(["..", ".#"], totals, gap, [[np.int32(0), gap], [0.0, gap]], gap, title=gap)
    assert repr(puzzle) == repr(Puzzle(["..", ".#"], [1, None], None, [[0, None], [0, None]]))
    assert Puzzle(["..", ".#"], pd.array([1, None], dtype="Int64")).row_totals == (1, None)
    with pytest.raises(PuzzleError, match="grid: is missing"):
        Puzzle(gap)


@pytest.mark.parametrize("total", [np.float64(1.5), np.int64(-1), np.True_, np.inf, np.array([1])])
def test_what_is_no_total_is_still_refused(total):
    with pytest.raises(PuzzleError, match="row_totals, row 1: a total is a whole number"):
        Puzzle(["."], [total])


def test_the_engine_imports_neither_library():
    code = (
        "import sys; from lamplighter.engine import Puzzle; Puzzle(['.'], [float('nan')]); "
        "assert not {'numpy', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_dumps_takes_a_row_as_one_record_and_a_column_as_several():
    games = list(map(Game.from_dict, RECORDS))
    assert dumps(pd.DataFrame(RECORDS).iloc[0], "jsonl") == dumps(games[0], "jsonl")
    assert dumps(pd.Series(games), "jsonl") == dumps(games, "jsonl")
