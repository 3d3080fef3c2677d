"""The puzzle record: what is accepted, and what each fault says."""

import pickle

import pytest
from hypothesis import given

from lamplighter.engine import Game, Puzzle, PuzzleError
from tests.support.boards import WORKED_EXAMPLE, records

GRID = ["..", ".#"]


@given(records(6))
def test_a_record_comes_back_as_it_went_in(record):
    if record.get("marks") == record["grid"]:
        del record["marks"]
    assert Game.from_dict(record).to_dict() == record


def test_unknown_keys_are_ignored_and_null_is_absent():
    record = {"grid": GRID, "colour": "red", "title": None, "marks": None, "regions": None}
    assert Game.from_dict(record).to_dict() == {"grid": GRID}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([], "a puzzle record is an object"),
        ({}, "grid: is missing"),
        ({"grid": ".."}, "grid: must be a list"),
        ({"grid": []}, "grid: the board is 0x0"),
        ({"grid": ["." * 257]}, "grid: the board is 1x257"),
        ({"grid": ["."] * 257}, "grid: the board is 257x1"),
        ({"grid": ["..", "."]}, "grid, row 2: has length 1"),
        ({"grid": ["..", 7]}, "grid, row 2: must be a string"),
        ({"grid": ["..", ".5"]}, "grid, row 2, column 2: '5' is not a cell"),
        ({"grid": [".é"]}, "grid, row 1, column 2: 'é' is not a cell"),
        ({"grid": GRID, "title": 3}, "title: must be a string"),
        ({"grid": GRID, "row_totals": [1]}, "row_totals: has length 1"),
        ({"grid": GRID, "row_totals": [1, True]}, "row_totals, row 2: a total is"),
        ({"grid": GRID, "column_totals": [1, -1]}, "column_totals, column 2: a total is"),
        ({"grid": GRID, "regions": [[0, 0], [0]]}, "regions, row 2: has length 1"),
        ({"grid": GRID, "regions": [[0, 0], [0, 0]]}, "regions, row 2, column 2: a wall"),
        ({"grid": GRID, "regions": [[0, -1], [0, None]]}, "regions, row 1, column 2: a region"),
        ({"grid": GRID, "regions": [[0, 1], [0, None]], "region_totals": [1]}, "region 1 has no"),
        ({"grid": GRID, "region_totals": [1]}, "region_totals: is given, but"),
        ({"grid": GRID, "marks": ["..", ".*"]}, "marks, row 2, column 2: '*' stands where"),
        ({"grid": GRID, "marks": ["o.", ".#"]}, "marks, row 1, column 1: 'o' is not a mark"),
        ({"grid": GRID, "marks": [".."]}, "marks: has length 1"),
    ],
)
def test_a_malformed_record_names_the_key_the_place_and_the_cause(record, message):
    with pytest.raises(PuzzleError) as caught:
        Game.from_dict(record)
    assert message in str(caught.value)


def test_a_puzzle_does_not_change_with_the_record_it_came_from():
    record = {"grid": list(GRID), "regions": [[0, 0], [1, None]]}
    puzzle = Puzzle.from_dict(record)
    record["grid"][0], record["regions"][0][0] = "##", 5
    assert puzzle.to_dict() == {"grid": GRID, "regions": [[0, 0], [1, None]]}


def test_a_puzzle_survives_pickling():
    puzzle = Puzzle.from_dict({**WORKED_EXAMPLE, "title": "Example"})
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("record", "variant"),
    [
        ({"grid": [".1"]}, "classic"),
        ({"grid": [".1"], "row_totals": [None]}, "classic"),
        (WORKED_EXAMPLE, "akagram"),
        ({"grid": [".#"], "regions": [[0, None]]}, "regional"),
        ({"grid": [".1"], "regions": [[0, None]]}, "mixed"),
    ],
)
def test_the_variant_follows_from_the_counts(record, variant):
    assert Puzzle.from_dict(record).variant == variant


def test_identity_ignores_labels_and_the_numbering_of_regions():
    puzzle = Puzzle(GRID, regions=[[0, 0], [1, None]])
    assert Puzzle(GRID, regions=[[7, 7], [2, None]], title="A").fingerprint == puzzle.fingerprint
    assert Puzzle(GRID, regions=[[0, 1], [1, None]]).fingerprint != puzzle.fingerprint


def test_identity_is_the_same_in_every_release():
    assert Puzzle.from_dict(WORKED_EXAMPLE).fingerprint == "10f1d01c68d5eacb3801c619"


def test_region_numbers_of_any_size_stay_apart_and_come_back():
    record = {"grid": ["......"], "regions": [[10**30, 6, 10**30 + 1, 5, 10**30, 6]]}
    puzzle = Puzzle.from_dict(record)
    assert puzzle.to_dict() == record
    assert [len(count.cells) for count in puzzle.counts] == [2, 2, 1, 1]


@given(records(5))
def test_the_canonical_fingerprint_is_the_least_of_the_eight_turns_and_mirrorings(record):
    def mirrored(puzzle):
        return puzzle.replace(
            grid=[row[::-1] for row in puzzle.grid],
            column_totals=puzzle.column_totals and puzzle.column_totals[::-1],
            regions=puzzle.regions and [row[::-1] for row in puzzle.regions],
        )

    def turned(puzzle):
        return puzzle.replace(
            grid=["".join(column) for column in zip(*puzzle.grid[::-1], strict=True)],
            row_totals=puzzle.column_totals,
            column_totals=puzzle.row_totals and puzzle.row_totals[::-1],
            regions=puzzle.regions and list(zip(*puzzle.regions[::-1], strict=True)),
        )

    eight = [Puzzle.from_dict(record)]
    eight += [turned(eight[0]), turned(turned(eight[0])), turned(turned(turned(eight[0])))]
    eight += list(map(mirrored, eight))
    least = min(puzzle.fingerprint for puzzle in eight)
    assert {puzzle.canonical_fingerprint for puzzle in eight} == {least}
