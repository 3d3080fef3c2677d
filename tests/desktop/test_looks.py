"""Contrast, greyscale, courtyard colours, and repainting."""

import random
from itertools import combinations, product

import pygame
import pytest

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.editing import Draft
from lamplighter.engine.lighting import CountState
from lamplighter.frontends.desktop.board.floors import floor_colour
from lamplighter.frontends.desktop.board.looks import MANY, TOTAL, Highlight, Look, Looks
from lamplighter.frontends.desktop.board.tiles import Tiles, paint_total
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.theme import BLACK, THEMES, luminance
from lamplighter.frontends.desktop.ui.widget import State
from lamplighter.frontends.desktop.ui.widgets import control_fill
from lamplighter.puzzles import packs
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record
from tests.support.window import solution_of

in_both_themes = pytest.mark.parametrize("theme", THEMES.values(), ids=list(THEMES))
SHADES = [None, *range(12)]
SIZE = 40


def contrast(first, second):
    darker, lighter = sorted((first, second))
    return (lighter + 0.05) / (darker + 0.05)


def luminances(surface, step=1):
    width, height = surface.get_size()
    places = product(range(0, width, step), range(0, height, step))
    return [luminance(surface.get_at(place)[:3]) for place in places]


def total_tile(look, theme, ground):
    tile = pygame.Surface((SIZE, SIZE))
    tile.fill(ground)
    paint_total(tile, tile.get_rect(), look, theme)
    return tile


def test_luminance_is_that_of_wcag():
    assert contrast(luminance((255, 255, 255)), luminance((0, 0, 0))) == pytest.approx(21)
    assert contrast(1, luminance((0x76, 0x76, 0x76))) == pytest.approx(4.54, abs=0.01)


@in_both_themes
def test_text_has_contrast_on_every_ground(theme):
    states = [State(*flags) for flags in product((False, True), repeat=3)]
    grounds = theme.sky, theme.horizon, theme.panel, theme.control
    pairs = [
        *product(
            (theme.text, theme.muted, theme.warm, theme.good, theme.bad, theme.focus), grounds
        ),
        *((theme.text, control_fill(theme, state)) for state in states),
        *((theme.on_accent, control_fill(theme, state, is_accented=True)) for state in states),
        *product((theme.digit, theme.finished_digit), [theme.wall]),
        (theme.on_alarm, theme.alarm),
    ]
    for ink, ground in pairs:
        assert contrast(luminance(ink), luminance(ground)) >= 4.5, (ink, ground)


@in_both_themes
def test_digits_as_painted_have_contrast_in_every_state(window, theme):
    tiles, middle = Tiles(SIZE, theme, has_lanterns=False), pygame.Rect(13, 12, 14, 16)
    for state, highlight in product(CountState, (None, *Highlight)):
        look = Look("3", state, highlight)
        totals = (total_tile(look, theme, ground) for ground in (theme.sky, theme.horizon))
        for tile in (tiles[look], *totals):
            values = luminances(tile.subsurface(middle))
            assert contrast(min(values), max(values)) >= 4.5, look


@in_both_themes
def test_marks_and_borders_stand_out_on_every_floor(window, theme):
    tiles = Tiles(SIZE, theme, has_lanterns=True)
    for shade, rays in product(SHADES, ((0, 0, 0, 0), (0, 0, 0, 5), (1, 1, 0, 0))):
        bare = Look(".", is_lit=any(rays), rays=rays, shade=shade)
        floor = luminances(tiles[bare], 2)
        for change in ({"symbol": "x"}, {"symbol": "x", "is_trial": True}, {"borders": 1}):
            marked = luminances(tiles[bare._replace(**change)], 2)
            assert max(map(contrast, floor, marked)) >= 3, (bare, change)


@in_both_themes
def test_without_colour_any_lit_floor_is_brighter_than_any_dark_one(theme):
    dark, lit = ([luminance(floor_colour(theme, s, is_lit)) for s in SHADES] for is_lit in (0, 1))
    assert contrast(max(dark), min(lit)) > 1.35
    assert max(dark) < min(lit)


@in_both_themes
def test_without_colour_every_state_has_a_look_of_its_own(window, theme):
    tiles = Tiles(SIZE, theme, has_lanterns=False)
    bulb, floor = Look("*", is_lit=True), Look(".", shade=0)
    families = [
        [tiles[Look("2", state)] for state in CountState],
        [total_tile(Look("2", state), theme, theme.sky) for state in CountState],
        [tiles[bulb._replace(is_clashing=c, is_trial=t)] for c, t in product((0, 1), repeat=2)],
        [tiles[look] for look in (Look("#"), Look("."), Look("x"), Look("x", is_trial=True))],
        [tiles[floor._replace(state=s)] for s in CountState if s is not CountState.MET]
        + [tiles[floor._replace(borders=1)], tiles[floor._replace(label="A")]],
        [tiles[floor._replace(highlight=h)] for h in Highlight],
    ]
    for number, family in enumerate(families):
        for first, second in combinations(map(luminances, family), 2):
            differing = sum(contrast(a, b) > 1.35 for a, b in zip(first, second, strict=True))
            assert differing >= 25, number


@pytest.mark.parametrize("name", ["classic-easy-1", "regional-easy-1"])
def test_a_fully_lit_board_is_still_dim_at_night(window, play, name):
    for cell in solution_of(play(packs.find(name)[0]).puzzle):
        window.click(cell)
    window.wait(5)
    values = luminances(window.surface.subsurface(window.board.camera.window), 5)
    assert sum(values) / len(values) < 0.22  # of white; mid grey is 0.22


@in_both_themes
def test_neighbouring_courtyards_never_share_a_colour(theme):
    chance = random.Random(1)
    scattered = [[chance.randrange(20) for _ in range(20)] for _ in range(20)]
    for puzzle in (*packs.find("regional-hard"), Puzzle(["." * 20] * 20, regions=scattered)):
        looks, regions = Looks(puzzle), puzzle.regions
        for row, column, is_lit in product(range(puzzle.rows), range(puzzle.columns), (0, 1)):
            for side, (down, right) in ((1, (row, column + 1)), (2, (row + 1, column))):
                if puzzle.is_open(row, column) and puzzle.is_open(down, right):
                    here, there = looks[row, column], looks[down, right]
                    colours = {floor_colour(theme, look.shade, is_lit) for look in (here, there)}
                    is_border = regions[row][column] != regions[down][right]
                    assert (len(colours) - 1, here.borders >> side & 1) == (is_border, is_border)


def all_looks(looks):
    places = product(range(TOTAL, looks.puzzle.rows), range(TOTAL, looks.puzzle.columns))
    return {place: looks[place] for place in list(places)[1:]}


def test_light_is_drawn_from_the_nearest_bulb_on_each_side():
    looks = Looks(puzzle := Puzzle(["." * 9 + "#."] * 2))
    looks.follow(Game(puzzle, ["*x......*#.", ".*.......#."]), {}, shows_errors=True)
    assert [look.rays[3] for look in looks.row(0)] == [0, 1, 2, 3, 4, 5, 5, 5, 5, 0, 0]
    assert (looks[0, 1].rays, looks[1, 0].rays) == ((0, 5, 1, 1), (1, 1, 0, 0))
    assert [looks[cell].is_clashing for cell in ((0, 0), (1, 1))] == [True, False]


@pytest.mark.parametrize("many", [3, MANY])
def test_looks_that_follow_a_game_match_a_fresh_start_and_name_each_change(monkeypatch, many):
    monkeypatch.setattr(f"{Looks.__module__}.MANY", many)
    chance = random.Random(2)
    for _ in range(40):
        game = Game.from_dict(random_record(chance, 6))
        looks = Looks(puzzle := game.puzzle)
        before = all_looks(looks)
        for _ in range(12):
            place = chance.choice(list(before))
            chance.choice((game.undo, game.reset, game.start_trial, *[tuple] * 6))()
            if puzzle.is_open(*place):
                game.cycle(*place)
            highlights = {chance.choice(list(before)): chance.choice(list(Highlight))}
            fresh, shows_errors = Looks(puzzle), chance.random() < 0.8
            fresh.follow(game, highlights, shows_errors=shows_errors)
            changed = looks.follow(game, highlights, shows_errors=shows_errors)
            after = all_looks(looks)
            assert after == all_looks(fresh)
            assert len(changed) > many or changed.items() >= before.items() - after.items()
            before = after


def test_a_reset_and_its_undo_repaint_all_of_a_large_board(window, play):
    game = play({"grid": ["." * 40] * 40})
    blank = window.pixels(window.board.camera.window)
    game.set_marks([(n, n) for n in range(39)], "bulb")
    window.post(pygame.WINDOWEXPOSED)
    lit = window.pixels(window.board.camera.window)
    assert lit != blank
    for key, expected in (("r", blank), ("u", lit)):
        window.keys(key)
        assert window.pixels(window.board.camera.window) == expected


def test_edited_courtyards_keep_their_colours_apart_and_their_borders_and_labels_right():
    chance, draft = random.Random(3), Draft.blank(7, 7)
    looks, cells = Looks(draft.board), list(product(range(7), repeat=2))
    for _ in range(300):
        cell, roll = chance.choice(cells), chance.random()
        if roll < 0.7:
            draft.paint([cell], chance.randint(0, draft.unused_region()))
        elif roll < 0.8:
            draft.set_cells([cell], chance.choice("#.."))
        elif roll < 0.9:
            draft.set_region_total(cell, chance.choice((None, 1, 1, 2)))
        else:
            draft.undo()
        looks, fresh = Looks(draft.board, looks), Looks(draft.board)
        for here in cells:
            assert looks[here]._replace(shade=None) == fresh[here]._replace(shade=None)
            assert (looks[here].shade is None) == (draft.region_at(here) is None)
            for there in ((here[0] + 1, here[1]), (here[0], here[1] + 1)):
                if max(there) < 7:
                    is_same = draft.region_at(here) == draft.region_at(there)
                    assert (looks[here].shade == looks[there].shade) == is_same


def test_split_courtyards_get_letters_and_unusual_totals_are_shown():
    looks = Looks(Puzzle(["...."], regions=[[0, 1, 0, 2]], region_totals=[2, 1, None]))
    assert [looks[0, column].label for column in range(4)] == ["A 2", "", "A", "any"]


@in_both_themes
def test_a_setters_first_courtyard_differs_in_hue_from_the_bare_floor(theme):
    shade = Looks(Puzzle([".."], regions=[[0, None]]))[0, 0].shade
    first, bare = (pygame.Color(floor_colour(theme, s, False)).hsva[0] for s in (shade, None))
    assert abs(first - bare) > 30


def test_a_courtyards_count_is_large_enough_to_read(window):
    theme = THEMES["dark"]
    tile = Tiles(SIZE, theme, has_lanterns=True)[Look(".", shade=0, label="2")]
    rows = {
        y for x, y in product(range(SIZE), repeat=2) if luminance(tile.get_at((x, y))[:3]) > 0.3
    }
    assert len(rows) >= 8


def test_small_tiles_are_shared_unless_they_would_differ(window):
    tiles, lit = Tiles(7, THEMES["dark"], has_lanterns=True), Look(".", is_lit=True, shade=0)
    assert tiles[lit._replace(rays=(1, 0, 4, 0), borders=0b1001, label="A")] is tiles[lit]
    for other in (lit._replace(borders=0b10), lit._replace(is_lit=False)):
        assert luminances(tiles[other]) != luminances(tiles[lit])


def test_small_text_keeps_its_descenders(window):
    for size in range(8, 24):
        small, large = (
            text.rendered("gyp", size, BLACK),
            text.font(4 * size).render("gyp", 1, BLACK),
        )
        assert 4 * small.get_bounding_rect().height >= large.get_bounding_rect().height


def test_an_idle_window_repaints_only_its_clock_and_sleeps_between(window, play):
    window.settle()
    assert window.wait(1) > 10
    assert window.app.repainted == []
    play(WORKED_EXAMPLE)
    assert window.wait(0.25) == pytest.approx(0.75, abs=0.01)
    assert window.app.repainted == []
    window.wait(1)
    assert window.app.repainted == [window.app.canvas.rect(window.widget("Clock").box.inset(-5))]


def test_a_move_repaints_only_the_cells_that_it_changes(window, play):
    play({"grid": ["." * 20] * 20})
    window.keys("space")
    cells = window.board.camera.window
    repainted = sum(rect.clip(cells).w * rect.clip(cells).h for rect in window.app.repainted)
    assert 0 < repainted <= 39 * window.board.camera.size**2


@pytest.mark.parametrize("animates", [True, False])
def test_animations_are_short_and_can_be_turned_off(window, play, animates):
    window.app.change_settings(animates=animates)
    play({"grid": ["...", "..."]})
    window.click((0, 0))
    assert (window.step() < 0.1) == animates
    assert window.wait(0.3) > 0.1
    window.click((1, 1))
    assert "All lit!" in window.text
    assert (window.wait(1) < 0.1) == animates
    assert window.wait(1.5) > 10


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (700, 1000), (3840, 2160)])
def test_every_screen_fits_the_window_with_no_text_cut_short(window, size):
    window.resize(size)
    window.settle()
    canvas = window.app.canvas
    longest_campaign = "c shift+tab right"
    for keys in f"|c|{longest_campaign}|c enter|p|n|,|b|f1|f1 right|enter|enter s".split("|"):
        window.keys(*keys.split())
        window.settle()
        for widget in window.screen.widgets:
            if widget.is_control:
                assert window.surface.get_rect().contains(canvas.rect(widget.box)), keys
            elif words := getattr(widget, "text", ""):
                assert canvas.fit(words, widget.box, widget.size, bold=widget.bold).is_whole, words
                assert widget.box.height >= widget.size, words
        while len(window.app.screens) > 1:
            window.app.back()
        window.screen.focus = "Continue"
