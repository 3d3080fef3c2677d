"""`lamplighter generate --template`."""

import json

import pytest

from lamplighter.engine import Game, Puzzle, grade

STAR = ["..#...#..", ".........", "#..#.#..#", "....#....", "#..#.#..#", ".........", "..#...#.."]


@pytest.fixture(autouse=True)
def boards(folder):
    records = [{"id": "star", "grid": STAR}, {"grid": ["..", ".."]}, {"grid": 1}, {"grid": [".#."]}]
    (folder / "boards.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (folder / "star.txt").write_text("\n".join(STAR))
    (folder / "room.txt").write_text("...\n.#.\n...\n")


def records(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_each_board_gets_a_puzzle_or_an_error_in_its_place(run):
    outcome = run("generate --template boards.jsonl --format jsonl --seed 1")
    star, room, unread, line = records(outcome)
    assert outcome.status == 1
    assert (star["id"], line["id"], line["grid"]) == ("star", "boards.jsonl:4", [".#."])
    assert Game.from_dict(star).solve().status == "unique"
    assert (line["difficulty"], int(line["rating"])) == ("easy", 1)
    assert (room["status"], unread["status"]) == ("error", "error")
    assert room["cells"] == [{"row": row, "column": column} for row in (1, 2) for column in (1, 2)]
    assert "line 2" in room["error"]


def test_the_options_reach_the_puzzles_whatever_the_jobs(run):
    call = "generate --template star.txt --format jsonl --seed 3 --count 3 --variant akagram"
    call += " --difficulty hard --digits 0,1 --symmetry half-turn"
    outcome = run(call)
    puzzles = [Puzzle.from_dict(record) for record in records(outcome)]
    assert (outcome.status, len({puzzle.fingerprint for puzzle in puzzles})) == (0, 3)
    for puzzle in puzzles:
        symbols = "".join(puzzle.grid)
        assert (puzzle.variant, grade(puzzle).difficulty) == ("akagram", "hard")
        assert set(symbols) <= set(".#01")
        assert symbols.replace("0", "1") == symbols.replace("0", "1")[::-1]
    assert run(f"{call} --jobs 2").out == outcome.out


def test_the_seed_is_told_and_brings_the_same_puzzle_back(run):
    outcome = run("generate --template star.txt")
    assert run(f"generate --template star.txt --seed {outcome.err.split()[-1]}").out == outcome.out


def test_clues_are_kept_unless_they_are_to_be_ignored(run):
    assert run("generate --template classic-easy-20 --difficulty medium").status == 1
    assert run("generate --template classic-easy-20 --difficulty medium --ignore-clues").status == 0


def test_a_refusal_in_text_draws_the_unsettled_cells_beside_the_results(run):
    outcome = run("generate --template room.txt --digits 01")
    assert (outcome.status, outcome.out) == (1, "")
    assert "all digits would work" in outcome.err
    assert outcome.err.count("[.]") == 4


def test_puzzles_made_before_they_run_out_are_kept(run):
    outcome = run("generate --template room.txt --count 2 --format jsonl")
    made, error = records(outcome)
    assert (outcome.status, made["grid"][1], error["status"]) == (1, ".4.", "error")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("--digits 01", "--digits needs --template"),
        ("--template star.txt --digits 015", "must be digits from 0 to 4"),
        ("--template star.txt --size 7x7", "--size cannot go with --template"),
        ("--template star.txt --density 0", "--density cannot go with --template"),
        ("--template star.txt --difficulty easy-hard", "one grade"),
    ],
)
def test_a_wrong_call_is_refused(run, call, cause):
    outcome = run(f"generate {call}")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
