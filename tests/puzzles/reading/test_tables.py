"""Data sets: no entry vanishes, and no rule is dropped."""

import csv
import io
import json
import random

import pytest

from lamplighter.engine import Game, PuzzleError, solve_many
from lamplighter.frontends.cli.main import main
from lamplighter.puzzles.reading.text import read_text
from tests.support.random_boards import random_record
from tests.support.texts import grids_in, read_all, read_one, refusal

ROWS = ["..#..", "1....", "...2.", ".#..0"]
AKAGRAM = {"id": "007", "grid": ROWS, "row_totals": [1, None, 2, 1]}
LINK = "https://puzz.link/p?akari/5/4/h.hbkc.ha"


def table(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("grid", "totals"),
    [
        (repr(ROWS), "[1, None, 2, 1]"),
        (repr(ROWS).replace(",", ""), "[ 1. nan  2.  1.]"),
        (json.dumps(ROWS), "[1,null,2,1]"),
        ("/".join(ROWS), "[1.0, nan, 2.0, 1.0]"),
        ("\n".join(ROWS), "[1,null,2,1]"),
    ],
)
def test_a_table_with_a_record_in_each_row(grid, totals, delimiter):
    rows = [
        ["", "ID", "Grid", "Row totals", "regions"],
        *([n, "007", grid, totals, ""] for n in "01"),
    ]
    assert read_all(table(rows, delimiter)) == [AKAGRAM] * 2
    assert read_all(f"My puzzles\n\n{table(rows, delimiter)}{delimiter * 4}\n") == [AKAGRAM] * 2


def test_a_table_keeps_its_other_columns_and_reports_each_bad_row():
    text = table([["url", "split", "stars"], [LINK, "test", 3], ["", "dev", 1], [LINK, "a", 1, 2]])
    first, *others = read_text(text)
    assert first.record() == {"url": LINK, "split": "test", "stars": 3}
    assert [item.line for item in others] == [3, 4]
    assert [type(outcome) for outcome in read_all(text)] == [dict, str, str]


def test_a_row_that_is_cut_before_a_rule_is_an_error():
    assert "it has 2 cells, but the heading has 3" in refusal("id,grid,row_totals\na,../..")


@pytest.mark.parametrize("command", ["solve", "explain", "analyse"])
def test_our_own_table_reads_back(command, tmp_path):
    rng = random.Random(1)
    titles = ("=1+1", "-", "a, b", 'say "b"', "12", "[1]", "nan")
    records = [random_record(rng, 5) | {"id": f"{n}", "title": t} for n, t in enumerate(titles * 6)]
    records = [Game.from_dict(record).to_dict() for record in records]
    (source := tmp_path / "in.json").write_text(json.dumps(records))
    main([command, str(source), "--keep-record", "-q", "-o", str(tmp_path / "out.csv")])
    found = read_all((tmp_path / "out.csv").read_text(encoding="utf-8"))
    for record in found:
        record.pop("difficulty", None)
    assert found == records


def spoilt(rng, board):
    """A board with a slip in it, or something else in its place."""
    text = json.dumps(board)
    at = rng.randrange(len(text))
    try:
        return json.loads(text[:at] + rng.choice(("", " ", "q", ".", "\\n")) + text[at + 1 :])
    except ValueError:
        return rng.choice((None, "", 7, [], "n/a", [[]]))


@pytest.mark.parametrize(
    "collect",
    [
        lambda entries: json.dumps(entries),
        lambda entries: "\n".join(map(json.dumps, entries)),
        lambda entries: json.dumps({"name": "Mine", "about": {"v": 1}, "all": entries}, indent=1),
        lambda entries: json.dumps({"count": 5, "data": dict(enumerate(entries))}, indent=2),
        lambda entries: table([["name", "problem"], *(entry.values() for entry in entries)]),
    ],
)
def test_no_entry_of_a_data_set_vanishes(collect):
    rng = random.Random(2)
    forms = (ROWS, LINK, "4 5\n" + "\n".join(map(" ".join, ROWS)), [*map(list, ROWS)])
    for _ in range(150):
        board, good = rng.choice(forms), rng.randrange(5)
        boards = [
            spoilt(rng, board) if n != good and rng.random() < 0.5 else board for n in range(5)
        ]
        found = grids_in(text := collect([{"name": "a", "problem": each} for each in boards]))
        assert len(found) == 5, text
        assert all(grid == ROWS for grid, each in zip(found, boards, strict=True) if each == board)


def test_an_error_in_a_document_names_its_keys():
    text = json.dumps({"easy": {"a": {"board": ROWS}, "b": {"board": [*ROWS[:2], "."]}}})
    assert read_all(text)[1].startswith("in.txt, line 1, under 'easy/b': row 3")


@pytest.mark.parametrize(
    "grid", [[*"".join(ROWS)], [c if c in ".#" else f"#{c}" for c in "".join(ROWS)], "".join(ROWS)]
)
def test_flat_cells_are_cut_by_their_width(grid):
    assert read_one(json.dumps({"width": 5, "height": 4, "grid": grid})) == {"grid": ROWS}


@pytest.mark.parametrize(
    "keys",
    [
        *({key: [1, 1]} for key in ("col_totals", "row_sums", "rowTotals", "colum_totals", "rows")),
        *({key: [[0, 0], [1, 1]]} for key in ("region", "Regions", "regoins", "rooms")),
        {"courtyards": ["AA", "BB"]},
        {"row totals": "1 1"},
        {"mark": ["*.", ".."]},
        {"clues": {"rows": [1, 1]}},
    ],
    ids=str,
)
def test_a_misspelt_rule_is_an_error_that_names_it(keys):
    record = {"grid": ["..", ".."], **keys}
    assert repr(*keys) in refusal(json.dumps(record))
    with pytest.raises(PuzzleError, match="looks like a rule"):
        Game.from_dict(record)
    assert [result.status for result in solve_many([record], keep_going=True)] == ["error"]


@pytest.mark.parametrize(
    "keys",
    [
        {"region": "Europe", "rows": 2, "columns": 2, "mark": "bulb", "totals": None},
        {"remarks": [1, 2], "reasons": [[1]], "areas": ["north"], "hints": [[0, 1]], "rooms": []},
    ],
)
def test_other_keys_are_passed_over(keys):
    assert read_one(json.dumps({"grid": ["..", ".."], **keys})) == {"grid": ["..", ".."]}


@pytest.mark.parametrize(
    "text",
    [
        '{"id": "a", "status": "unique", "solution": ["*"]}\n' * 50,
        '{"level": "info", "message": "started"}\n' * 50,
        json.dumps([{"name": "a"}] * 50),
        "https://example.org/a\n" * 50,
        "int f(int x) {\n  int t[2][2] = {{0, 1},\n  {1, 0}};\n  return\n    0;\n}\n}\n" * 50,
    ],
    ids=range(5),
)
def test_a_file_with_no_puzzle_is_one_error(text):
    assert [type(outcome) for outcome in read_all(text)] == [str]


@pytest.mark.parametrize(
    "keys",
    [
        {"metadata": {"row_totals": [1, 1, 2, 1]}},
        {"metadata": '{"row_totals": [1, 1, 2, 1]}'},
        {"left": [1, None, 2, 1]},
        {"zeilen": [1, 1, 2, 1], "spalten": [1, 1, 1, 0, 2]},
        {"cages": [[0] * 5] * 4},
    ],
    ids=str,
)
def test_a_rule_under_another_name_is_never_dropped(keys):
    absent = json.dumps({"grid": ROWS, **dict.fromkeys(keys)})
    plain, error = read_all(f"{absent}\n{json.dumps({'grid': ROWS, **keys})}")
    assert plain == {"grid": ROWS}
    assert "looks like a rule" in error


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({key: {"0": value, "1": value} for key, value in AKAGRAM.items()}),
        json.dumps({"columns": [*AKAGRAM], "index": [0, 1], "data": [[*AKAGRAM.values()]] * 2}),
        table([["id", "p.grid", "p.row_totals", "regions"], *[[*AKAGRAM.values(), "NULL"]] * 2]),
        table([[*AKAGRAM], *[AKAGRAM.values()] * 2], "|"),
        "| id | grid | row_totals |\n|:--|---|---|\n"
        + f"| 007 | {'/'.join(ROWS)} | [1, null, 2, 1] |\n" * 2
        + "\nThat is all.\n",
    ],
    ids=["columns", "split", "nested", "bars", "markdown"],
)
def test_the_other_tables_of_pandas_keep_their_rules(text):
    assert read_all(text) == [AKAGRAM] * 2


@pytest.mark.parametrize("rule", [[1, None, 2, 1], [[0] * 5] * 4])
def test_a_table_without_names_is_refused(rule):
    assert "rules need their names" in refusal(json.dumps([["007", ROWS, rule]]))


@pytest.mark.parametrize("missing", [None, ""])
def test_an_empty_place_among_named_puzzles_is_an_error(missing):
    first, error, last = read_all(json.dumps({"a": ROWS, "b": missing, "c": ROWS}))
    assert first == last == {"grid": ROWS}
    assert "under 'b'" in error


@pytest.mark.parametrize("name", ["Row sums", "Bulbs per row", "Left", "Across"])
def test_totals_under_a_typed_grid_are_never_dropped(name):
    assert "looks like a rule" in refusal("\n".join([*ROWS, "", *[f"{name}: 1 1 2 1"] * 2]))


def test_a_hashtag_does_not_comment_a_link_out():
    assert len(read_all(f"#akari {LINK}\n# {LINK}\n#{LINK}\n{LINK}")) == 2


def test_tuples_in_a_program_are_no_boards():
    assert "no puzzle" in refusal("mix((40, 80, 120), (1, 2, 3))\nreturn ((a, b, c), (a, b, c))\n")
