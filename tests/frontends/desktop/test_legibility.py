"""Walls, light, courtyards and marks, measured on the tiles as they are painted."""

from itertools import combinations, product

import pygame
import pytest

from lamplighter.engine.play.lighting import CountState
from lamplighter.frontends.desktop.board.tiles import Tiles
from lamplighter.frontends.scene.cell_appearance import WRONG, Appearance, Highlight
from lamplighter.frontends.scene.spotlight import inside, outside
from lamplighter.frontends.scene.theme import DARK, DIM, LIGHT, PLAIN, luminance
from lamplighter.puzzles.packs import catalogue
from tests.support.contrast import contrast, in_every_coloured_theme, in_every_theme, luminances
from tests.support.window import solution_of

pytestmark = pytest.mark.usefixtures("window")

SIZE = 40
DARK_FLOORS = [
    Appearance(".", state, shade=shade)
    for shade, state in product([None, *range(12)], (CountState.UNDER, CountState.MET))
]
LIT_FLOORS = [
    floor._replace(is_lit=True, rays=rays)
    for floor, rays in product(DARK_FLOORS, ((0, 0, 0, 2), (1, 1, 0, 0)))
]
TRIAL_FLOORS = [floor._replace(is_lit_on_trial=True) for floor in LIT_FLOORS]
FLOORS = DARK_FLOORS + LIT_FLOORS + TRIAL_FLOORS


def ground(tile):
    """The luminances of a tile at four points, clear of the grid and of a trial's dashes."""
    near, far = tile.get_width() // 4, tile.get_width() * 3 // 4 - 1
    return [luminance(tile.get_at(point)[:3]) for point in product((near, far), repeat=2)]


def differing(first, second, ratio=1.35):
    pairs = zip(luminances(first), luminances(second), strict=True)
    return sum(contrast(*pair) > ratio for pair in pairs)


@in_every_theme
@pytest.mark.parametrize("size", [6, 24, SIZE])
def test_walls_stand_out_from_every_floor(theme, size):
    tiles = Tiles(size, theme, has_lanterns=True)
    wall = max(ground(tiles[Appearance("#")]))
    for floor, highlight in product(FLOORS, (None, *Highlight)):
        if size == SIZE or highlight in (None, Highlight.BEAM):  # a small outline fills its cell
            darkest = min(ground(tiles[floor._replace(highlight=highlight)]))
            assert contrast(wall, darkest) >= 3, (floor, highlight)


@pytest.mark.parametrize(("theme", "least"), [(DARK, 3), (LIGHT, 1.8), (DIM, 1.4)])
def test_without_colour_any_lit_floor_is_brighter_than_any_dark_one(theme, least):
    tiles = Tiles(SIZE, theme, has_lanterns=True)
    dark = max(max(ground(tiles[floor])) for floor in DARK_FLOORS)
    lit = min(min(ground(tiles[floor])) for floor in LIT_FLOORS + TRIAL_FLOORS)
    assert lit > dark
    assert contrast(dark, lit) >= least


@in_every_theme
@pytest.mark.parametrize("part", [inside, outside])
def test_under_a_reason_walls_still_stand_out_and_light_is_no_darker(theme, part):
    plain, tiles = (Tiles(SIZE, t, has_lanterns=True) for t in (theme, part(theme)))
    wall = max(ground(tiles[Appearance("#")]))
    assert all(contrast(wall, min(ground(tiles[floor]))) >= 3 for floor in FLOORS)
    assert min(ground(tiles[LIT_FLOORS[0]])) >= 0.9 * min(ground(plain[LIT_FLOORS[0]]))


def test_courtyards_are_paler_where_many_show_at_once():
    small, large = (Tiles(size, DARK, has_lanterns=True) for size in (24, SIZE))
    for shade in range(8):
        pale, full = (
            tiles[Appearance(".", shade=shade)].get_at((9, 9)) for tiles in (small, large)
        )
        assert 10 < pale.hsla[1] < 0.8 * full.hsla[1]


def test_the_sparks_of_the_finish_show_on_light(window, play):
    play({"grid": ["." * 5] * 5}).set_marks([(n, n) for n in range(5)], "bulb")
    window.step()
    window.wait(1)
    sparkling = window.surface.subsurface(window.board.camera.visible).copy()
    window.wait(5)
    assert differing(sparkling, window.surface.subsurface(window.board.camera.visible), 3) > 400


@in_every_theme
def test_light_is_the_same_in_every_courtyard(theme):
    tiles = Tiles(SIZE, theme, has_lanterns=True)
    for floor in LIT_FLOORS:
        bare = floor._replace(shade=None, state=CountState.UNDER)
        assert pygame.image.tobytes(tiles[floor], "RGB") == pygame.image.tobytes(tiles[bare], "RGB")


@in_every_theme
def test_crosses_and_borders_stand_out_on_every_floor(theme):
    tiles = Tiles(SIZE, theme, has_lanterns=True)
    middle, top = pygame.Rect(14, 14, 12, 12), pygame.Rect(8, 0, 1, 6)
    changes = [
        (middle, {"symbol": "x"}),
        (middle, {"symbol": "x", "is_trial": True}),
        (top, {"borders": 1, "outline": 1}),
    ]
    for floor, (part, change) in product(FLOORS, changes):
        before, after = (tiles[a].subsurface(part) for a in (floor, floor._replace(**change)))
        assert differing(before, after, 3), (floor, change)


@pytest.mark.parametrize("theme", [DARK, LIGHT])
@pytest.mark.parametrize("state", WRONG)
def test_a_wrong_courtyards_pattern_stands_out_on_every_floor(theme, state):
    tiles = Tiles(24, theme, has_lanterns=True)
    for floor in FLOORS[::3]:
        waiting, wrong = (tiles[floor._replace(state=s)] for s in (CountState.UNDER, state))
        assert differing(waiting, wrong, 3) >= 16, floor


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_a_border_is_never_as_dark_as_a_wall(theme):
    tiles = Tiles(SIZE, theme, has_lanterns=True)
    for floor in FLOORS:
        border = tiles[floor._replace(borders=1, outline=1)].get_at((SIZE // 2, 0))
        assert contrast(luminance(border[:3]), luminance(theme.wall)) >= 1.8, floor


@pytest.mark.parametrize("size", [36, 48, 72])
def test_a_done_courtyards_pale_border_is_clear_of_the_light_beside_it(size):
    tiles, bare = Tiles(size, DARK, has_lanterns=True), Appearance(".", CountState.MET, shade=0)
    tile, floor = tiles[bare._replace(borders=1, outline=1)], tiles[bare].get_at((size // 2, 0))
    is_line = [tile.get_at((size // 2, y)) != floor for y in range(size // 2)]
    assert is_line.index(True) >= size // 20 + 1


def test_in_the_plain_theme_light_and_a_done_courtyard_differ_from_white_without_colour():
    tiles = Tiles(24, PLAIN, has_lanterns=True)
    waiting = Appearance(".", shade=0)
    for other in (waiting._replace(is_lit=True), waiting._replace(state=CountState.MET)):
        assert differing(tiles[waiting], tiles[other], 1.25) > 500


@in_every_coloured_theme
def test_without_colour_a_courtyard_with_its_lantern_looks_done(theme):
    tiles = Tiles(24, theme, has_lanterns=True)
    for is_lit, borders in product((False, True), (0, 1)):
        waiting = Appearance(".", is_lit=is_lit, shade=0, borders=borders, outline=1)
        assert differing(tiles[waiting], tiles[waiting._replace(state=CountState.MET)], 2) >= 23


@in_every_theme
def test_without_colour_trial_light_is_neither_real_light_nor_darkness(theme):
    tiles = Tiles(SIZE, theme, has_lanterns=False)
    for first, second in combinations((DARK_FLOORS[0], LIT_FLOORS[0], TRIAL_FLOORS[0]), 2):
        assert differing(tiles[first], tiles[second]) >= 25


@in_every_theme
def test_a_cross_recedes_once_its_cell_is_lit(theme):
    tiles = Tiles(SIZE, theme, has_lanterns=False)
    dark, lit = (
        differing(tiles[floor], tiles[floor._replace(symbol="x")])
        for floor in (DARK_FLOORS[0], LIT_FLOORS[0])
    )
    assert 0 < lit < dark * 0.6


@pytest.mark.parametrize("size", [26, 40, 104])
@pytest.mark.parametrize("label", [{"total": "?"}, {"total": "12"}, {"letter": "A", "total": "2"}])
def test_a_courtyards_tag_and_its_lantern_do_not_overlap(size, label):
    tiles, floor = Tiles(size, DARK, has_lanterns=True), Appearance(".", shade=0)
    tagged = floor._replace(**label)
    bare, tag, both = (luminances(tiles[a]) for a in (floor, tagged, tagged._replace(symbol="*")))
    under_tag = {at for at in range(size**2) if tag[at] != bare[at]}
    under_lantern = {at for at in range(size**2) if both[at] != tag[at]}
    assert min(len(under_tag), len(under_lantern)) > size**2 / 20
    assert not under_tag & under_lantern


@pytest.mark.parametrize("name", ["classic-easy-1", "regional-easy-1"])
def test_a_fully_lit_board_is_still_dim_in_the_dim_theme(window, play, name):
    window.app.change_settings(theme="dim")
    for cell in solution_of(play(catalogue.find(name)[0]).puzzle):
        window.click(cell)
    window.wait(5)
    values = luminances(window.surface.subsurface(window.board.camera.visible), 5)
    assert sum(values) / len(values) < 0.22  # of white; mid grey is 0.22


def test_the_cursor_hides_no_border_of_a_courtyard(window, play):
    play(catalogue.find("regional-easy-1")[0].to_dict())
    window.keys("down")
    cell = window.board.camera.rect_of((3, 3))
    sides = [pygame.Rect(x, cell.top, 2, cell.height) for x in (cell.left, cell.right - 2)]
    sides += [pygame.Rect(cell.left, y, cell.width, 2) for y in (cell.top, cell.bottom - 2)]
    bare = [window.pixels(rect) for rect in (cell, *sides)]
    window.board.move_cursor((3, 3))
    window.step()
    assert window.pixels(cell) != bare[0]
    assert [window.pixels(rect) for rect in sides] == bare[1:]
