"""Puzzles, games, results and steps draw themselves."""

import pickle
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest

from lamplighter import Game, Puzzle, analyse, explain, load, solve_many
from lamplighter.engine.core.drawing import figure
from lamplighter.engine.interface.drawing import draw_board
from lamplighter.frontends.printing.svg import board_svg
from tests.support.reference import cells_with

PUZZLE = Puzzle(["..2.", ".#..", "...0"])
VARIANTS = ["classic-easy-1", "akagram-easy-1", "regional-easy-1"]


def figure_svg(game, *notes):
    return figure.figure_svg(game.puzzle.compiled, game.symbols, *notes)


def words_of(svg):
    return " ".join(text.text for text in fromstring(svg).findall("{*}text"))


def words_in(thing):
    return words_of(thing._repr_svg_())


@pytest.mark.parametrize("name", VARIANTS)
def test_a_game_and_a_puzzle_look_as_the_commands_draw_them(name):
    [game] = load(name)
    played = Game(game, game.solve().solution)
    assert f"{played}\n" == draw_board(game.puzzle, played.marks)
    assert str(game.puzzle) == str(game) != str(played)
    assert game.puzzle._repr_svg_() == game._repr_svg_()
    assert words_in(played).split() == words_in(game).split()
    assert sorted(words_in(game).split()) == sorted(words_of(board_svg(game)).split())
    bulbs = fromstring(played._repr_svg_()).findall("{*}circle")
    places = {(int(bulb.get("cy")) // 40, int(bulb.get("cx")) // 40) for bulb in bulbs}
    assert places == cells_with(played.marks, "*")


def test_only_the_counts_with_too_many_bulbs_are_red():
    puzzle = Puzzle([".1.", ".#2"], [1, 3], [None, None, 0], [[7, None, 7], [5, None, None]])
    game = Game(puzzle.replace(region_totals=[4] * 7 + [0]), ["*1*", ".#2"])
    labels = fromstring(game._repr_svg_()).findall("{*}text")
    assert [text.text for text in labels if text.get("fill") == "#d62828"] == ["1", "1", "0", "0"]


def test_a_title_stays_text():
    title = '</text><script>"&\x00\ud800\ufffe'
    assert words_in(Puzzle(["."], title=title)) == '</text><script>"&'


def test_drawing_loads_no_frontend():
    code = (
        "import sys; from lamplighter.engine import *\n"
        "game = Game(Puzzle(['.1'])); found = explain(game)\n"
        "for it in game, game.puzzle, game.solve(), found, found.steps[0], analyse(game):\n"
        "    assert str(it) and it._repr_svg_()\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    ours = [name for name in loaded if name.startswith("lamplighter.")]
    assert "lamplighter.engine.core.drawing.figure" in ours
    assert [name for name in ours if not name.startswith("lamplighter.engine")] == []


@pytest.mark.parametrize("name", VARIANTS)
def test_a_result_has_all_its_clues_however_it_came(name):
    [game] = load(name)
    solutions = game.solutions()
    expected = figure_svg(Game(game, *solutions), "unique")
    results = [game.solve(), game.count_solutions(), solutions.result]
    for threads in (1, 2):
        results += [*solve_many([game.to_dict()], threads), *solve_many(load(name), threads)]
    results += pickle.loads(pickle.dumps(results))
    assert {result._repr_svg_() for result in results} == {expected}


def test_a_result_is_drawn_whatever_its_verdict():
    none, error = solve_many([{"grid": ["4."]}, {}], keep_going=True)
    counted = Game(Puzzle(["." * 9] * 9, row_totals=[1] * 9)).count_solutions()
    assert words_in(none) == "4 none"
    assert words_in(Game(PUZZLE).solve(budget=0)) == "2 0 unknown"
    assert words_in(counted) == "1 " * 9 + "multiple"
    assert error._repr_svg_() is None


def test_a_step_shows_the_board_so_far_with_its_cells_and_its_sentence():
    game = Game(PUZZLE, ["..2.", "x#..", "...0"])
    explanation = explain(game)
    for step in explanation.steps:
        shown = Game(game)
        for placement in step.marks:
            shown.set_mark(*placement)
        targets = [placement[:2] for placement in step.marks]
        assert step._repr_svg_() == figure_svg(shown, step.text, step.cells, targets)
        assert words_in(step).endswith(f"r1 r2 r3 c1 c2 c3 c4 {step.text}")
        game = game if step.technique == "C1" else shown
    assert game.is_complete
    assert explanation._repr_svg_() == figure_svg(game, explanation.text)
    assert explain(Puzzle(["4."]))._repr_svg_() is None


@pytest.mark.parametrize(
    ("grid", "marks", "caption", "cells"),
    [
        (["..#."], ["..#*"], "multiple: the solutions differ on these cells", [(0, 0), (0, 1)]),
        ([".2#."], None, "none: these clues conflict", [(0, 1)]),
        ([".1"], ["*1"], "unique: any one of these clues could go", [(0, 1)]),
    ],
)
def test_an_analysis_outlines_its_finding(grid, marks, caption, cells):
    puzzle = Puzzle(grid)
    assert analyse(puzzle)._repr_svg_() == figure_svg(Game(puzzle, marks), caption, (), cells)


def test_a_total_is_outlined_where_it_is_written():
    puzzle = Puzzle([".#."], row_totals=[2], column_totals=[None, None, 1])
    solved, caption = Game(puzzle, ["*#*"]), "unique: any one of these clues could go"
    assert analyse(puzzle)._repr_svg_() == figure_svg(solved, caption, (), [(-1, 2), (0, -1)])
