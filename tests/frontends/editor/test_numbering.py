"""Numbering the walls in the editor, and the solving path on the board."""

from itertools import takewhile

import pytest

from lamplighter.engine import Game, Puzzle, explain, generate, grade, rate
from lamplighter.engine.setting.templates.blanks import bare_walls
from lamplighter.frontends.desktop.screens.editor import solving_path

STAR = ["..#...#..", ".........", "#.......#", "...#.#...", "....2....", "...#.#..."]
STAR += STAR[2::-1]
ROOM = ["....#.", "....##", "....#.", "....##", "#####."]


def finish(window):
    window.settle()
    window.step()
    window.settle()


def board(window):
    return window.screen.draft.board


def appearances(window):
    cells = ((r, c) for r in range(board(window).rows) for c in range(board(window).columns))
    return {cell: window.board.appearances[cell] for cell in cells}


def outlined(window, highlight):
    return {cell for cell, shown in appearances(window).items() if shown.highlight == highlight}


def test_the_walls_are_numbered_as_asked_and_again_in_another_way(edit):
    window = edit({"grid": STAR, "title": "Star"})
    window.click("Number the walls")
    for control in ("Hard", "Digit 3", "Digit 4", "Half turn", "Number it"):
        window.click(control)
    seen = []
    for _ in range(3):
        finish(window)
        symbols = "".join(board(window).grid)
        numbered = [symbol.isdigit() for symbol in symbols]
        assert bare_walls(board(window)) == bare_walls(Puzzle(STAR))
        assert (grade(board(window)).difficulty, symbols[40]) == ("hard", "2")
        assert set(symbols) <= set(".#012")
        assert numbered == numbered[::-1]
        assert symbols not in seen
        seen.append(symbols)
        window.keys("shift+a")
    finish(window)
    window.keys(*"uuuu")
    assert window.screen.draft.puzzle == Puzzle(STAR, title="Star")


def test_the_walls_are_numbered_to_open_with_a_technique(edit):
    window = edit({"grid": STAR})
    window.click("Number the walls")
    window.click("Expert")
    cancel = window.pixel("Cancel")
    colour = window.surface.get_at(cancel)
    window.click("Technique")
    assert window.surface.get_at(cancel) == colour
    assert window.app.canvas.area.contains(window.widget("Options").box)
    window.keys(*["down"] * 8, "enter")
    assert window.widget("Technique").label == "Shared beams"
    window.click("Open with it")
    window.click("Number it")
    finish(window)
    assert grade(board(window)).technique == "C12"
    for step in takewhile(lambda step: step.technique != "C12", explain(board(window)).steps):
        assert {mark for _, _, mark in step.marks} == {"cross"}


def test_a_new_request_starts_from_the_board_as_it_was_drawn(edit):
    window = edit(STAR)
    for choices, variant in (
        (["Easy", "Numbers and totals"], "akagram"),
        (["Expert", "Add: Numbers"], "classic"),
        (["Medium", "Digit 0", "Courtyards", "Start from bare walls"], "regional"),
    ):
        window.keys("shift+n")
        for control in (*choices, "Number it"):
            window.click(control)
        finish(window)
        assert board(window).variant == variant
        assert grade(board(window)).difficulty == choices[0].lower()


def test_running_out_of_puzzles_leaves_the_last(edit):
    window = edit(["...", ".#.", "..."])
    window.keys("shift+n", "enter")
    finish(window)
    window.keys("shift+a")
    finish(window)
    assert board(window).grid[1] == ".4."
    window.keys("u")
    assert not window.screen.draft.can_undo


def test_a_refusal_says_why_and_marks_the_cells_until_the_next_edit(edit):
    window = edit(ROOM)
    window.keys("shift+n", "enter")
    finish(window)
    assert "leaves 4 cells unsettled" in window.text
    window.click("Show the cells")
    assert board(window).grid == tuple(ROOM)
    assert len(outlined(window, "problem")) == 4
    window.click((1, 1))
    assert not outlined(window, "problem")


def test_make_it_unique_asks_before_it_adds_walls(edit):
    window = edit(ROOM)
    assert "No way was found without new walls" in window.text
    window.keys("a")
    finish(window)
    assert "1 new wall, at r" in window.text
    window.click("Cancel")
    finish(window)
    assert board(window).grid == tuple(ROOM)
    window.keys("a")
    window.click("Add walls")
    assert Game(board(window)).solve().status == "unique"
    assert "".join(board(window).grid).count(".") == "".join(ROOM).count(".") - 1


def test_the_rating_follows_the_board(edit):
    window = edit(["1.#", "..."])
    before = rate(board(window)).value
    assert f"Rating {before:.2f}" in window.text
    window.point((0, 2))
    window.keys("2")
    assert f"Rating {rate(board(window)).value:.2f}" in window.text
    assert rate(board(window)).value < before
    window.keys("3")
    assert "Rating" not in window.text


@pytest.mark.parametrize("seconds_in_frame", [0, 600])
def test_the_path_shows_each_round_and_the_bottlenecks(edit, monkeypatch, seconds_in_frame):
    monkeypatch.setattr(solving_path, "_SECONDS_IN_FRAME", seconds_in_frame)
    puzzle = next(p for p in generate("classic", 9, 9, "expert", count=20) if rate(p).bottlenecks)
    rating, solution = rate(puzzle), Game(puzzle).solve().solution
    window = edit(puzzle.to_dict())
    plain = window.pixels(window.board.camera.visible)
    window.keys("o")
    finish(window)
    shown = appearances(window)
    for number, each in enumerate(rating.rounds, 1):
        for row, column in each.moves:
            assert shown[row, column].path[1:4] == (
                number,
                each.difficulty,
                solution[row][column] == "*",
            )
        assert all(shown[cell].path.round == 0 for cell in each.lit)
    narrow = [rating.rounds[index] for index in rating.bottlenecks]
    assert outlined(window, "target") == {cell for each in narrow for cell in each.moves} != set()
    assert outlined(window, "target") == {
        c for c in shown if shown[c].path and shown[c].path.is_bottleneck
    }
    assert window.pixels(window.board.camera.visible) != plain
    window.keys("o")
    assert window.pixels(window.board.camera.visible) == plain
    window.keys("o")
    finish(window)
    window.point(narrow[0].moves[0])
    assert f"Round {rating.bottlenecks[0] + 1} of {len(rating.rounds)} is expert" in window.text
    window.keys("ctrl+delete")
    assert not any(each.path for each in appearances(window).values())
