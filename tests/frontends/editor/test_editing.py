"""The editing model."""

import json
import random

import pytest

from lamplighter.engine import Game, MoveError, Puzzle, PuzzleError
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.setting.analysis.findings import analyse
from lamplighter.engine.setting.editing import Draft
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record


def reloaded(draft):
    return Draft.from_save(json.loads(json.dumps(draft.to_save())))


def edit_at_random(draft, rng):
    board = draft.board
    cell = rng.randrange(board.rows), rng.randrange(board.columns)
    total = rng.choice((None, 0, 1, 2))
    size = rng.randint(1, 6), rng.randint(1, 6)
    draft.symmetry = rng.choice(list(Symmetry))
    return rng.choice(
        [
            lambda: draft.set_cells([cell], rng.choice("..##01234")),
            lambda: draft.set_row_total(cell[0], total),
            lambda: draft.set_column_total(cell[1], total),
            lambda: draft.paint([cell], draft.unused_region()),
            lambda: draft.paint([cell], draft.region_at((0, 0))),
            lambda: draft.set_region_total(cell, total),
            lambda: draft.resize(*size, at_start=rng.random() < 0.5),
            lambda: draft.set_label("title", rng.choice(("", "One", "Only", "灯"))),
            lambda: draft.set_board(Puzzle.from_dict(random_record(rng, 4))),
        ]
    )()


@pytest.mark.parametrize("seed", range(30))
def test_undo_and_redo_retrace_every_edit_across_a_save(seed):
    rng = random.Random(seed)
    draft = Draft(Puzzle.from_dict(random_record(rng, 5)))
    seen = [draft.puzzle]
    for _ in range(40):
        has_changed = edit_at_random(draft, rng)
        assert has_changed == (draft.puzzle != seen[-1])
        seen += [draft.puzzle] * has_changed
    for _ in range(rng.randrange(10)):
        draft.undo()
    draft = reloaded(draft)
    while draft.redo():
        pass
    for puzzle in reversed(seen):
        assert draft.puzzle == puzzle
        assert draft.undo() == (puzzle is not seen[0])


@pytest.mark.parametrize(
    ("symmetry", "grid"),
    [
        ("none", [".2..", "....", "....", "...."]),
        ("half-turn", [".2..", "....", "....", "..#."]),
        ("quarter-turn", [".2..", "...#", "#...", "..#."]),
        ("mirror", [".2#.", "....", "....", "...."]),
        ("double-mirror", [".2#.", "....", "....", ".##."]),
    ],
)
def test_symmetry_copies_walls_but_not_numbers(symmetry, grid):
    draft = Draft.blank(4, 4)
    draft.symmetry = Symmetry(symmetry)
    draft.set_cells([(0, 1)], "2")
    assert list(draft.board.grid) == grid
    assert reloaded(draft).symmetry == symmetry
    draft.set_cells([(0, 1)], ".")
    assert draft.board == Draft.blank(4, 4).board


def test_a_counterpart_keeps_its_number():
    draft = Draft(Puzzle(["..3"]))
    draft.symmetry = Symmetry.QUARTER_TURN
    draft.set_cells([(0, 0)], "1")
    assert draft.board.grid == ("1.3",)


def test_a_drag_is_one_step_even_if_it_starts_with_no_change():
    draft = Draft.blank(1, 4)
    draft.set_cells([(0, 0)], "#")
    for column in range(3):
        draft.set_cells([(0, column)], "#", gesture="drag")
    draft.undo()
    assert draft.board.grid == ("#...",)


def test_a_gesture_that_ends_where_it_began_leaves_no_step():
    draft = Draft.blank(1, 2)
    draft.set_cells([(0, 1)], "#")
    for symbol in "#.#.":
        draft.set_cells([(0, 0)], symbol, gesture="drag")
    assert (draft.undo(), draft.undo()) == (True, False)


def test_resizing_moves_totals_and_courtyards_with_their_cells():
    draft = Draft(Puzzle(["1.", ".."], [1, None], [0, 2], [[None, 0], [1, 1]], [2, None]))
    draft.resize(3, 1, at_start=True)
    assert draft.puzzle == Puzzle(
        [".", ".", "."], [None, 1, None], [2], [[None], [0], [1]], [2, None]
    )


def test_the_variant_follows_the_clues():
    draft = Draft.blank(2, 2)
    draft.set_row_total(0, 1)
    assert draft.board.variant == "akagram"
    draft.set_row_total(0, None)
    draft.paint([(0, 0)], draft.unused_region())
    draft.set_region_total((0, 0), 2)
    assert draft.board.variant == "regional"
    draft.set_cells([(0, 0)], "#")
    assert draft.puzzle.to_dict() == {"grid": ["#.", ".."]}


def test_a_label_leaves_the_board_alone_and_an_edit_drops_the_old_grade():
    draft = Draft(Puzzle(["..."], difficulty="hard", author="Us"))
    board = draft.board
    draft.set_label("title", "Row")
    assert (draft.board is board, draft.puzzle.difficulty) == (True, "hard")
    draft.set_cells([(0, 0)], "#")
    assert draft.puzzle == Puzzle(["#.."], title="Row", author="Us")


def test_totals_and_spare_clues_go_in_one_step():
    draft = Draft(Puzzle(WORKED_EXAMPLE["grid"]))
    draft.set_totals_from(Game.from_dict(WORKED_EXAMPLE).solve().solution)
    assert draft.puzzle.to_dict() == WORKED_EXAMPLE
    assert draft.remove_clues(analyse(Game(draft.board)).removable_together)
    after = analyse(Game(draft.board))
    assert (after.status, after.removable) == ("unique", ())
    draft.undo()
    assert draft.puzzle.to_dict() == WORKED_EXAMPLE


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (lambda draft: draft.set_cells([(0, 0), (-1, 0)], "#"), MoveError),
        (lambda draft: draft.set_cells([(0, 0)], "5"), PuzzleError),
        (lambda draft: draft.set_row_total(2, 1), MoveError),
        (lambda draft: draft.set_column_total(0, -1), PuzzleError),
        (lambda draft: draft.paint([(0, 0)], 10**30), PuzzleError),
        (lambda draft: draft.resize(0, 2), PuzzleError),
        (lambda draft: draft.resize(2, 10**9), PuzzleError),
        (lambda draft: draft.set_label("grid", "#"), PuzzleError),
    ],
)
def test_a_bad_edit_changes_nothing(edit, error):
    draft = Draft.blank(2, 2)
    with pytest.raises(error):
        edit(draft)
    assert (draft.puzzle, draft.can_undo) == (Puzzle(["..", ".."]), False)


FIRST_VERSION = {
    "version": 1,
    "puzzle": {"title": "Old", "grid": ["#.", ".."]},
    "symmetry": "mirror",
    "history": {
        "undo": [[["grid", 0, [".."], ["#."]]]],
        "redo": [[["row_totals", 1, [None], [1]]]],
    },
}


def test_a_draft_of_the_first_version_opens_with_its_history():
    draft = Draft.from_save(FIRST_VERSION)
    assert (draft.redo(), draft.board.row_totals) == (True, (None, 1))
    assert (draft.undo(), draft.undo(), draft.board.grid) == (True, True, ("..", ".."))


@pytest.mark.parametrize(
    "history",
    [None, {}, {"undo": [[["grid", 0, ["?."], ["#."]]]], "redo": []}, {"undo": [3], "redo": []}],
)
def test_a_damaged_history_does_not_cost_the_board(history):
    draft = Draft.from_save({**FIRST_VERSION, "history": history})
    assert (draft.board.grid, draft.can_undo) == (("#.", ".."), False)


@pytest.mark.parametrize("saved", [None, {}, {**FIRST_VERSION, "version": 2}, {"version": 1}])
def test_an_unreadable_draft_is_refused(saved):
    with pytest.raises(PuzzleError):
        Draft.from_save(saved)


def test_the_saved_history_of_a_huge_board_stays_small():
    draft = Draft.blank(256, 256)
    for columns in range(255, 235, -1):
        draft.resize(256, columns)
    assert len(json.dumps(draft.to_save())) < 600_000
    assert reloaded(draft).undo()


@pytest.mark.parametrize("has_courtyards", [False, True])
def test_replacing_a_huge_board_can_be_undone_after_more_edits_and_a_restart(has_courtyards):
    regions = [[row] * 230 for row in range(230)] if has_courtyards else None
    draft = Draft(first := Puzzle(["." * 230] * 230, regions=regions))
    draft.set_board(Puzzle([".#" * 128] * 256))
    draft.symmetry = Symmetry.HALF_TURN
    for column in range(0, 20, 2):
        draft.set_cells([(0, column)], "#")
    draft = reloaded(draft)
    while draft.undo():
        pass
    assert draft.board == first
