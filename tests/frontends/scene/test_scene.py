"""The description of a board that every frontend paints."""

import random
import subprocess
import sys
from itertools import product

from hypothesis import given

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.interface.drawing import Borders, draw_board
from lamplighter.engine.setting.editing import Draft
from lamplighter.frontends.printing.board import board_picture
from lamplighter.frontends.scene.board_layout import BoardLayout
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import LONGEST_RAY
from lamplighter.frontends.scene.places import CORNERS, SIDES, TOTAL
from tests.support.boards import records


def distance_to_bulb(game, cell, step):
    (row, column), distance = cell, 0
    while game.puzzle.is_open(row := row + step[0], column := column + step[1]):
        distance += 1
        if game.marks[row][column] == "*":
            return distance
    return 0


@given(records())
def test_light_comes_from_the_nearest_bulb_on_each_side(record):
    game = Game.from_dict(record)
    for cell, appearance in Scene(game).cells().items():
        distances = (distance_to_bulb(game, cell, step) * appearance.is_open for step in SIDES)
        assert appearance.rays == tuple(min(distance, LONGEST_RAY) for distance in distances)
        assert appearance.is_lit == game.lighting.is_lit(*cell)
        assert appearance.is_clashing == game.lighting.is_clashing(*cell)


def test_a_ray_crosses_the_widest_board():
    game = Game(Puzzle(["." * 256]), ["*" + "x" * 254 + "*"])
    assert list(game.lighting.rays[3]) == list(range(256))
    assert Scene(game)[0, 255].rays == (0, 0, 0, LONGEST_RAY)


def test_a_scene_does_not_follow_later_moves():
    game = Game(Puzzle([".."], row_totals=[1]))
    scene = Scene(game)
    game.cycle(0, 0)
    assert (scene[0, 0].symbol, scene[0, 1].is_lit, scene[0, TOTAL].state) == (".", False, "under")


@given(records())
def test_every_form_of_the_borders_parts_the_same_cells(record):
    puzzle = Puzzle.from_dict(record)
    regions = puzzle.regions or [[None] * puzzle.columns] * puzzle.rows
    scene, lines = Scene(Game(puzzle)), list(Borders(puzzle).lines())
    for (row, column), (bit, (down, right)) in product(scene.cells(), enumerate(SIDES)):
        if puzzle.is_open(row, column) and puzzle.is_open(row + down, column + right):
            is_border = regions[row][column] != regions[row + down][column + right]
            x, y = column + (1 + right) / 2, row + (1 + down) / 2
            assert any(x0 <= x <= x1 and y0 <= y <= y1 for (x0, y0), (x1, y1) in lines) == is_border
            assert scene[row, column].borders >> bit & 1 == is_border


def test_a_border_passes_through_the_corner_of_the_cell_inside_its_bend():
    regions = [[1, 0, 2], [0, 0, 0], [3, 0, None]]
    scene = Scene(Game(Puzzle(["...", "...", "..#"], regions=regions)))
    touched = [way for bit, way in enumerate(SIDES + CORNERS) if scene[1, 1].borders >> bit & 1]
    assert touched == [(-1, 1), (1, -1), (-1, -1)]


def test_edited_courtyards_keep_their_shades_apart():
    chance, draft = random.Random(3), Draft.blank(7, 7)
    layout, cells = BoardLayout(draft.board), list(product(range(7), repeat=2))
    for _ in range(300):
        cell, roll = chance.choice(cells), chance.random()
        if roll < 0.8:
            draft.paint([cell], chance.randint(0, draft.unused_region()))
        elif roll < 0.9:
            draft.set_cells([cell], chance.choice("#.."))
        else:
            draft.undo()
        layout = BoardLayout(draft.board, layout)
        shown = Scene(Game(draft.board), layout=layout).cells()
        for here in cells:
            assert (shown[here].shade is None) == (draft.region_at(here) is None)
            for there in {(here[0] + 1, here[1]), (here[0], here[1] + 1)} & shown.keys():
                is_same = draft.region_at(here) == draft.region_at(there)
                assert (shown[here].shade == shown[there].shade) == is_same


def test_every_frontend_gives_the_same_labels():
    puzzle = Puzzle(["...."], [10**30], regions=[[0, 1, 0, 2]], region_totals=[2, 1, None])
    scene = Scene(Game(puzzle))
    shown = [cell.letter + cell.total for cell in scene.cells().values()]
    assert (scene[0, TOTAL].symbol, shown) == ("999+", ["A2", "", "A", "?"])
    assert draw_board(puzzle).split()[:2] == ["┌A2─┬───┬A──┬?──┐", "999+"]
    shapes = board_picture(Game(puzzle), is_lit=False).shapes
    assert [s.text for s in shapes if hasattr(s, "text")] == ["999+", "2", "?", "A", "A"]


def test_a_total_that_a_courtyard_could_hold_is_shown_in_full():
    scene = Scene(Game(Puzzle([".."], regions=[[0, 1]], region_totals=[32_768, 10**9])))
    assert [cell.total for cell in scene.cells().values()] == ["32768", "99999+"]


def test_a_scene_needs_no_pygame():
    code = (
        "import importlib, pkgutil, sys, lamplighter.frontends.scene as scene\n"
        "for module in pkgutil.iter_modules(scene.__path__, f'{scene.__name__}.'):\n"
        "    importlib.import_module(module.name)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert Scene.__module__ in loaded
    assert [name for name in loaded if "pygame" in name or ".desktop" in name] == []


def test_a_zero_is_met_only_once_its_cells_are_lit_or_crossed_out():
    game = Game(Puzzle([".0.", "..."], row_totals=[0, None]))
    states = []
    for cell, mark in (((0, 0), "cross"), ((0, 2), "cross"), ((1, 0), "bulb"), ((0, 2), "bulb")):
        game.set_mark(*cell, mark)
        states.append((Scene(game)[0, 1].state, Scene(game)[0, TOTAL].state))
    assert states == [("under", "under"), ("under", "met"), ("met", "met"), ("over", "over")]


def test_light_is_on_trial_only_where_no_settled_bulb_reaches():
    game = Game(Puzzle(["...", "...", "..."]), ["*..", "...", "..."])
    game.start_trial()
    game.set_mark(1, 1, "bulb")
    on_trial = {cell for cell, shown in Scene(game).cells().items() if shown.is_lit_on_trial}
    assert on_trial == {(1, 1), (1, 2), (2, 1)}
    game.accept_trial()
    assert not any(shown.is_lit_on_trial for shown in Scene(game).cells().values())


@given(records())
def test_a_courtyards_outline_follows_walls_and_edges_too(record):
    puzzle = Puzzle.from_dict(record)
    regions = {(r, c): n for r, row in enumerate(puzzle.regions or ()) for c, n in enumerate(row)}
    for (row, column), shown in Scene(Game(puzzle)).cells().items():
        for bit, (down, right) in enumerate(SIDES if shown.shade is not None else ()):
            is_outside = regions.get((row + down, column + right)) != regions[row, column]
            assert shown.outline >> bit & 1 == is_outside
