"""Contrast, greyscale, courtyard colours, and repainting."""

import random
from itertools import combinations, product

import pygame
import pytest

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.play.lighting import CountState
from lamplighter.frontends.desktop.board import appearance_cache
from lamplighter.frontends.desktop.board.tiles import Tiles, paint_total
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.widget import State
from lamplighter.frontends.desktop.ui.widgets import control_fill
from lamplighter.frontends.scene.board_scene import Scene
from lamplighter.frontends.scene.cell_appearance import Appearance, Highlight
from lamplighter.frontends.scene.floor_colours import floor_colour
from lamplighter.frontends.scene.places import TOTAL
from lamplighter.frontends.scene.theme import BLACK, THEMES, luminance
from lamplighter.puzzles.packs import catalogue
from tests.support.boards import WORKED_EXAMPLE
from tests.support.contrast import contrast, in_every_coloured_theme, in_every_theme, luminances
from tests.support.random_boards import random_record

SIZE = 40


def total_tile(appearance, theme, ground):
    tile = pygame.Surface((SIZE, SIZE))
    tile.fill(ground)
    paint_total(tile, tile.get_rect(), appearance, theme)
    return tile


def test_luminance_is_that_of_wcag():
    assert contrast(luminance((255, 255, 255)), luminance((0, 0, 0))) == pytest.approx(21)
    assert contrast(1, luminance((0x76, 0x76, 0x76))) == pytest.approx(4.54, abs=0.01)


@in_every_theme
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


@in_every_theme
def test_digits_as_painted_have_contrast_in_every_state(window, theme):
    tiles, middle = Tiles(SIZE, theme, has_lanterns=False), pygame.Rect(13, 12, 14, 16)
    for state, highlight in product(CountState, (None, *Highlight)):
        appearance = Appearance("3", state, highlight)
        totals = (total_tile(appearance, theme, ground) for ground in (theme.sky, theme.horizon))
        for tile in (tiles[appearance], *totals):
            values = luminances(tile.subsurface(middle))
            assert contrast(min(values), max(values)) >= 4.5, appearance


@in_every_theme
def test_without_colour_every_state_has_a_look_of_its_own(window, theme):
    tiles = Tiles(SIZE, theme, has_lanterns=False)
    bulb, floor = Appearance("*", is_lit=True), Appearance(".", shade=0)
    families = [
        [tiles[Appearance("2", state)] for state in CountState],
        [total_tile(Appearance("2", state), theme, theme.sky) for state in CountState],
        [tiles[bulb._replace(is_clashing=c, is_trial=t)] for c, t in product((0, 1), repeat=2)],
        [
            tiles[appearance]
            for appearance in (
                Appearance("#"),
                Appearance("."),
                Appearance("x"),
                Appearance("x", is_trial=True),
            )
        ],
        [tiles[floor._replace(state=s)] for s in CountState if s is not CountState.MET]
        + [tiles[floor._replace(borders=1, outline=1)], tiles[floor._replace(letter="A")]],
        [tiles[floor._replace(highlight=h)] for h in Highlight],
    ]
    for number, family in enumerate(families):
        for first, second in combinations(map(luminances, family), 2):
            differing = sum(contrast(a, b) > 1.35 for a, b in zip(first, second, strict=True))
            assert differing >= 25, number


@in_every_theme
def test_neighbouring_courtyards_never_share_a_colour(theme):
    chance = random.Random(1)
    scattered = [[chance.randrange(20) for _ in range(20)] for _ in range(20)]
    for puzzle in (*catalogue.find("regional-hard"), Puzzle(["." * 20] * 20, regions=scattered)):
        scene, regions = Scene(Game(puzzle)), puzzle.regions
        for row, column in product(range(puzzle.rows), range(puzzle.columns)):
            for side, (down, right) in ((1, (row, column + 1)), (2, (row + 1, column))):
                if puzzle.is_open(row, column) and puzzle.is_open(down, right):
                    here, there = scene[row, column], scene[down, right]
                    colours = {floor_colour(theme, appearance) for appearance in (here, there)}
                    is_border = regions[row][column] != regions[down][right]
                    assert here.borders >> side & 1 == is_border
                    assert len(colours) - 1 == (is_border and not theme.is_plain)


def every_appearance(source, puzzle):
    places = product(range(TOTAL, puzzle.rows), range(TOTAL, puzzle.columns))
    return {place: source[place] for place in list(places)[1:]}


@pytest.mark.parametrize("most", [3, appearance_cache.MOST_CHANGES])
def test_a_cache_that_follows_a_game_matches_its_scene_and_names_each_change(monkeypatch, most):
    monkeypatch.setattr(appearance_cache, "MOST_CHANGES", most)
    chance, listed = random.Random(2), 0
    for _ in range(40):
        game = Game.from_dict(random_record(chance, 6))
        cache, puzzle = appearance_cache.AppearanceCache(Scene(game)), game.puzzle
        before = every_appearance(cache, puzzle)
        for _ in range(12):
            place = chance.choice(list(before))
            chance.choice((game.undo, game.reset, game.start_trial, *[tuple] * 4))()
            chance.choice((game.accept_trial, game.reject_trial, *[tuple] * 12))()
            if puzzle.is_open(*place) and chance.random() < 0.8:
                game.cycle(*place)
            highlights = {chance.choice(list(before)): chance.choice(list(Highlight))}
            scene = Scene(game, highlights, shows_errors=chance.random() < 0.8)
            changed = cache.follow(scene)
            after = every_appearance(cache, puzzle)
            assert after == every_appearance(scene, puzzle)
            if changed is not None:
                assert changed == dict(before.items() - after.items())
                listed += 1
            before = after
    assert listed > 50


def test_a_reset_and_its_undo_repaint_all_of_a_large_board(window, play):
    game = play({"grid": ["." * 40] * 40})
    blank = window.pixels(window.board.camera.visible)
    game.set_marks([(n, n) for n in range(39)], "bulb")
    window.post(pygame.WINDOWEXPOSED)
    lit = window.pixels(window.board.camera.visible)
    assert lit != blank
    for key, expected in (("r", blank), ("u", lit)):
        window.keys(key)
        assert window.pixels(window.board.camera.visible) == expected


@in_every_coloured_theme
def test_a_setters_first_courtyard_differs_in_hue_from_the_bare_floor(theme):
    shade = Scene(Game(Puzzle([".."], regions=[[0, None]])))[0, 0].shade
    floors = (floor_colour(theme, Appearance(".", shade=s)) for s in (shade, None))
    first, bare = (pygame.Color(floor).hsva[0] for floor in floors)
    assert abs(first - bare) > 30


def test_a_courtyards_count_is_large_enough_to_read(window):
    theme = THEMES["dark"]
    tile = Tiles(SIZE, theme, has_lanterns=True)[Appearance(".", shade=0, total="2")]
    rows = {
        y for x, y in product(range(SIZE), repeat=2) if luminance(tile.get_at((x, y))[:3]) > 0.3
    }
    assert len(rows) >= 8


def test_small_tiles_are_shared_unless_they_would_differ(window):
    tiles, lit = Tiles(7, THEMES["dark"], has_lanterns=True), Appearance(".", is_lit=True, shade=0)
    assert tiles[lit._replace(rays=(1, 0, 4, 0), borders=0b1001, letter="A")] is tiles[lit]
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
    cells = window.board.camera.visible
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
    learning = "d|t|t shift+tab right|t enter|enter|enter n escape"
    helps = "f1|f1 right|f1 k|f1 right right k"
    library = "l|l i|ctrl+o|s|s 2|s 3"
    for keys in f"|c|{longest_campaign}|c enter|{library}|n|,|{helps}|{learning}|enter s".split(
        "|"
    ):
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
