"""The calm play screen: what is on show, what keeps off the board, and the tools for trials."""

from itertools import product

import pygame
import pytest

from lamplighter.engine import Game, Mark
from lamplighter.engine.interface.coaching import frames_of_mistake
from lamplighter.engine.interface.explaining import Frame, Role
from lamplighter.frontends.desktop import launch
from lamplighter.frontends.desktop.board import tiles
from lamplighter.frontends.desktop.player.settings import CHOICES
from lamplighter.frontends.desktop.reasons import frame_drawings
from lamplighter.frontends.desktop.reasons.frame_overlay import FrameOverlay
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.reasons.side_panel import MAIN_BUTTON
from lamplighter.frontends.desktop.screens.play.trials import GUESS_COLOUR
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.ui import window_layers
from lamplighter.frontends.desktop.ui.widgets import Label, Panel
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.theme import THEMES
from lamplighter.puzzles.packs import catalogue
from tests.frontends.desktop.test_advice import highlighted
from tests.support.boards import WORKED_EXAMPLE
from tests.support.technique_boards import TECHNIQUE_BOARDS
from tests.support.window import Window, solution_of

OPEN = {"grid": ["...."] * 4}
RULES = "lights its row and column"


def press(window, keys):
    for key in keys.split():
        window.keys(key)
        window.settle()


def controls(window):
    return {widget.label for widget in window.screen.widgets if hasattr(widget, "label")}


# What is on show


def test_an_expert_board_has_seven_buttons_and_no_rules_even_for_a_newcomer(window, play):
    play(catalogue.find("classic-expert-1")[0])
    assert controls(window) == {"Back", "0:00", "Undo", "Redo", "Check", "Help", "More"}
    assert RULES not in window.text


def test_the_rules_stand_beside_the_first_easy_puzzles_of_each_variant(window, play):
    shown = []
    for name in [*(f"classic-easy-{number}" for number in range(1, 6)), "regional-easy-1"]:
        game = play(catalogue.find(name)[0])
        shown.append(RULES in window.text)
        game.set_marks(solution_of(game.puzzle), "bulb")
        window.step()
    assert shown == [True, True, True, True, False, True]


@pytest.mark.parametrize("way", ["closing them", "a hard finish"])
def test_the_rules_stay_away_from_a_player_who_knows_them(window, play, way):
    if way == "closing them":
        play(catalogue.find("classic-easy-1")[0])
        window.click("Close")
    else:
        game = play(catalogue.find("classic-hard-1")[0])
        game.set_marks(solution_of(game.puzzle), "bulb")
        window.step()
    play(catalogue.find("classic-easy-2")[0])
    assert RULES not in window.text
    play(catalogue.find("regional-easy-1")[0])
    assert RULES in window.text


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (2560, 1440)])
def test_a_menu_spells_out_each_key_on_one_line(window, play, monkeypatch, size):
    window.resize(size)
    play(WORKED_EXAMPLE)
    canvas, lines = window.app.canvas, {}
    monkeypatch.setattr(
        canvas,
        "text",
        lambda text, box, size, *_, bold=False, **__: lines.update(
            {text: canvas.fit(text, box, size, bold=bold).lines}
        ),
    )
    window.click("More")
    assert all(lines[key] == [key] for key in ("T", "Comma", "Ctrl+Shift+C"))


def test_a_frame_about_a_whole_courtyard_outlines_it_once(window, play, monkeypatch):
    monkeypatch.setattr(
        frame_drawings, "picture_of", lambda *_, **__: pytest.fail("a cell has a sign")
    )
    game = play({"grid": ["..", ".."], "regions": [[0, 0], [1, 1]]})
    frame = Frame(Role.OBSERVE, "", (), ((0, 0), (0, 1)), game.puzzle.counts[:1])
    window.screen.adviser.play(Reason("", [frame], game, game), "g")
    window.step()
    assert any(isinstance(widget, FrameOverlay) for widget in window.screen.widgets)


def test_more_leads_on_to_the_next_puzzle(window, play):
    play(catalogue.find("classic-easy-1")[0])
    window.click("More")
    window.click("Next puzzle")
    assert window.screen.game.puzzle.id == "classic-easy-2"


@pytest.mark.parametrize("key", ["enter", "space"])
def test_while_a_reason_hides_the_cursor_its_card_has_enter_and_space(window, play, key):
    game = play({"grid": ["....", "..4.", "...."]})
    press(window, f"g {key} {key} {key}")
    assert "Apply" in controls(window)
    assert not game.has_marks
    press(window, key)
    assert game.marks == ["..*.", ".*4*", "..*."]


def test_right_and_left_turn_the_pages_of_a_nudge_and_place_nothing(window, play):
    game = play(WORKED_EXAMPLE)
    press(window, "g left right")
    assert "Line tight" in window.text
    press(window, "right right")
    assert window.screen.adviser.advice.reason.position == 1
    press(window, "left left")
    assert window.screen.adviser.advice.reason.position == 0
    assert (window.screen.focus, window.board.cursor) == ("Board", (0, 0))
    press(window, "right " * 6)
    assert "A bulb goes at r2c1." in window.text
    assert not game.has_marks


@pytest.mark.parametrize("key", ["right", "g", "w"])
def test_why_is_paged_to_its_end_and_leads_back_to_the_hint(window, play, key):
    play(WORKED_EXAMPLE)
    press(window, "h w")
    adviser = window.screen.adviser
    for position in range(len(adviser.advice.reason.frames)):
        assert adviser.advice.reason.position == position
        press(window, key)
    assert adviser.advice.title == "Hint"
    assert not window.screen.attempt.help


def test_a_menu_over_a_reason_keeps_the_arrows(window, play):
    play(WORKED_EXAMPLE)
    press(window, "g / right")
    assert "Line tight" not in window.screen.adviser.advice.title


@pytest.mark.parametrize("side", [5, 17])
def test_in_a_wide_window_the_card_stands_beside_the_board_until_that_is_zoomed(window, play, side):
    window.resize((2560, 1440))
    play({"grid": ["." * side] * side})
    press(window, "c")
    camera = window.board.camera
    assert abs(camera.visible.centerx - 1280) < 40
    card = next(widget for widget in window.screen.widgets if isinstance(widget, Panel))
    assert 0 < window.app.canvas.rect(card.box).left - camera.visible.right < 100
    width = camera.visible.width
    press(window, "+ " * 4)
    assert camera.visible.width > 1.1 * width


@pytest.mark.parametrize("keys", ["t enter", "c enter enter", "c enter enter escape s"])
def test_practice_a_lesson_and_a_walkthrough_keep_their_card_by_the_board(window, keys):
    window.resize((2560, 1440))
    press(window, keys)
    window.step()
    card = next(widget for widget in window.screen.widgets if isinstance(widget, Panel))
    assert 0 < window.app.canvas.rect(card.box).left - window.board.camera.visible.right < 250


def test_a_long_reason_for_a_mistake_is_abridged_and_can_be_had_in_full(window, play):
    game = play(catalogue.find("classic-expert-25")[0])
    wrong = ((*cell, Mark.CROSS) for cell in solution_of(game.puzzle))
    mark, frames = next((m, f) for m in wrong if len(f := frames_of_mistake(game, m)) > 30)
    game.set_mark(*mark)
    press(window, "c m w")
    assert "gives away" in window.text
    assert len(window.screen.adviser.advice.reason.frames) <= 12
    window.click("Every step")
    assert window.screen.adviser.advice.reason.frames == frames


@pytest.mark.parametrize("highlight", [Highlight.TARGET, Highlight.PROBLEM])
def test_an_outline_cuts_no_bulb(window, play, highlight, monkeypatch):
    def pixels_of_bulb():
        tile = tiles.Tiles(80, plain, has_lanterns=False)[bulb._replace(highlight=highlight)]
        return pygame.mask.from_threshold(tile, plain.wall, (8, 8, 8)).count()

    play(OPEN).set_mark(0, 0, "bulb")
    window.step()
    bulb, plain = window.board.appearances[0, 0], THEMES["plain"]
    outlined = pixels_of_bulb()
    monkeypatch.setattr(tiles, "_paint_outline", lambda *_: None)
    assert outlined == pixels_of_bulb() > 0


def test_a_menu_opens_by_key_and_closes_on_escape_a_move_or_a_choice(window, play):
    game = play(WORKED_EXAMPLE)
    for keys in (". escape", ". .", ". c", ". enter"):
        press(window, keys.split()[0])
        assert "Reset" in controls(window)
        press(window, keys.split()[1])
        assert "Reset" not in controls(window)
        assert window.screen.focused is window.board
    assert game.is_in_trial
    window.click("Help")
    window.click((0, 0))
    assert "Nudge" not in controls(window)
    window.click("More")
    window.click("Zoom in")
    assert "Zoom in" in controls(window)


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (1080, 720), (700, 1000)])
@pytest.mark.parametrize("shape", [(6, 6), (10, 40), (60, 60)])
def test_no_card_menu_tip_or_notice_covers_the_board_or_moves_it(window, play, size, shape):
    rows, columns = shape
    window.resize(size)
    play({"grid": ["2" + "." * (columns - 1), *["." * columns] * (rows - 1)]})
    box, canvas = window.board.box, window.app.canvas
    for keys in ("", "/", ".", "g", "g", "g", "g", "h", "t x", "o", "escape l down l c", "m", "w"):
        press(window, keys)
        assert window.board.box == box
        assert "Read it all" not in window.text, keys
        widgets = window.screen.widgets
        others = [widget for widget in widgets if widget.box != box]
        tips = [window_layers.tip(widget, widgets, canvas.area) for widget in others if widget.tip]
        notices = [
            window_layers.notice("word " * count, widgets, canvas.area) for count in (3, 20, 80)
        ]
        for widget in (*others, *tips, *notices):
            assert not widget.box.overlaps(box), (keys, widget)
        for notice in notices:
            assert canvas.fit(notice.text, notice.box.inset(10, 2), notice.size).is_whole
        for label in (w for w in others if isinstance(w, Label) and "·" not in w.text):
            assert canvas.fit(label.text, label.box, label.size, bold=label.bold).is_whole, label


def test_a_notice_stays_on_its_own_screen(window, play):
    play(WORKED_EXAMPLE)
    press(window, "h h")
    assert "The next hint" in window.app.notice
    press(window, "escape")
    assert "Why?" not in controls(window)
    assert window.app.notice
    press(window, "escape")
    assert window.app.notice == ""


def numbers_as_drawn(window):
    """The middle of each numbered wall, which holds its digit."""
    grid, camera = window.board.appearances.scene.puzzle.grid, window.board.camera
    cells = product(range(len(grid)), range(len(grid[0])))
    inset = -2 * (camera.size // 6 + 1)
    rects = (camera.rect_of(at).inflate(inset, inset) for at in cells if grid[at[0]][at[1]] in "01")
    return [window.pixels(rect) for rect in rects]


def test_a_note_keeps_off_the_numbers_between_its_cells(window, play):
    game = play({"grid": [".1.1.", "11111", ".111."]})
    bare, whole = numbers_as_drawn(window), window.pixels(window.board.camera.visible)
    for note in product([(0, 0)], [(0, 2), (0, 4), (2, 0), (2, 4)]):
        game.add_note(note)
    window.step()
    assert window.pixels(window.board.camera.visible) != whole
    assert numbers_as_drawn(window) == bare


def test_the_loop_of_a_nudge_keeps_off_numbers(window, play, monkeypatch):
    grid = ["0" * 25] * 11 + ["#" * 25, "#" * 12 + "1." + "#" * 11, "#" * 25] + ["0" * 25] * 11
    play({"grid": grid})
    press(window, "g")
    looped, whole = numbers_as_drawn(window), window.pixels()
    monkeypatch.setattr(FrameOverlay, "_draw_loop", lambda *_: None)
    window.post(pygame.WINDOWEXPOSED)
    assert window.pixels() != whole
    assert numbers_as_drawn(window) == looped


# Size, and what a click places


@pytest.mark.parametrize("shape", [(50, 80), (80, 50)])
def test_a_large_window_shows_all_of_a_large_board_even_if_it_opened_small(window, play, shape):
    play({"grid": ["." * shape[1]] * shape[0]})
    window.click("Close")  # the warning that it has several solutions
    assert "Whole board" in controls(window)
    window.resize((2560, 1440))
    window.step()
    assert not window.board.camera.is_cropped
    assert window.board.camera.size >= 15
    assert "Whole board" not in controls(window)


def test_the_interface_size_changes_buttons_at_once_and_is_kept(tmp_path):
    heights = []
    with Window(size=(1920, 1080), folder=tmp_path) as window:
        window.keys(",")
        for label in CHOICES["interface_size"].values():
            window.click(label)
            heights.append(window.app.canvas.rect(window.widget("Done").box).height)
        scale = window.app.canvas.scale
    assert heights == sorted(set(heights))
    with Window(size=(1920, 1080), folder=tmp_path) as window:
        assert window.app.canvas.scale == scale


def test_a_click_can_place_crosses_and_then_a_right_click_or_a_hold_places_bulbs(window, play):
    game = play(OPEN)
    for target in ("More", "Click for crosses", (0, 0), (0, 1), (0, 1)):
        window.click(target)
    window.drag((1, 0), (1, 3), button=3)
    window.press((2, 1))
    window.wait(1)
    window.release((2, 1))
    window.drag((3, 0), (3, 2))
    assert game.marks == ["x...", "*...", ".*..", "xxx."]
    window.click("Bulbs")
    window.click((0, 3))
    window.keys("v")
    window.click((0, 2))
    assert game.marks[0] == "x.x*"


# Tools for hard puzzles


def test_trials_nest_mark_their_guesses_and_offer_the_opposite(window, play):
    game = play(OPEN)
    window.keys("t")
    window.click((0, 0))
    window.click((1, 1))
    window.click("Deeper")
    window.click((2, 2), button=3)
    window.click((2, 3), button=3)
    window.post(pygame.WINDOWLEAVE)
    window.wait(1)
    assert "Trial, level 2" in window.text
    frame = bytes(GUESS_COLOUR)
    edges = {
        cell: pygame.Rect(window.board.camera.rect_of(cell).topleft, (1, 1))
        for cell in ((0, 0), (1, 1), (2, 2), (2, 3))
    }
    assert [at for at, edge in edges.items() if window.pixels(edge) == frame] == [(0, 0), (2, 2)]
    assert [at for at in edges if window.board.appearances[at].is_trial] == [(1, 1), (2, 3)]
    window.keys("d")
    assert highlighted(window, Highlight.TARGET) == {(2, 2)}
    window.keys("k")
    assert (game.marks[2], game.trial_depth) == ("..*.", 1)
    window.keys("d")
    assert not game.has_marks
    assert "Place the cross" in controls(window)
    window.click(MAIN_BUTTON)
    assert (game.marks, game.is_in_trial) == (["x...", *OPEN["grid"][1:]], False)
    assert not window.screen.attempt.help_used


def test_nested_trials_outlast_a_restart_and_all_end_at_the_finish(tmp_path):
    def start(app):
        launch.open_home(app)
        navigation.play(app, Game.from_dict(OPEN))

    with Window(start, folder=tmp_path) as window:
        press(window, "t l t")
    with Window(start, folder=tmp_path) as window:
        game = window.screen.game
        assert game.trial_guesses == [(0, 0), None]
        for line in (1, 2, 3):
            window.click((line, line))
        assert (game.is_complete, game.is_in_trial) == (True, False)


@pytest.mark.parametrize("code", ["C3", "C9", "C10", "T3", "R4", "W1"])
def test_a_nudge_is_applied_from_its_last_frame_as_one_move(window, play, code):
    game = play(TECHNIQUE_BOARDS[code][0])
    while "Apply" not in controls(window):
        assert not game.has_marks
        press(window, "g")
    concluded = window.screen.adviser.advice.reason.frame.marks
    window.click(MAIN_BUTTON)
    assert all(game.mark_at(row, column) is mark for row, column, mark in concluded)
    assert sum(map("".join(game.marks).count, "*x")) == len(concluded)
    assert game.check().status != "mistake"
    assert (game.hints_used, game.hint_wait) == (0, 0)
    window.keys("u")
    assert not game.has_marks


@pytest.mark.parametrize("name", ["classic-expert-1", "akagram-expert-1", "regional-expert-1"])
def test_a_shown_mistake_plays_its_reason_and_can_then_be_removed(window, play, name):
    game = play(catalogue.find(name)[0])
    right, *_, wrong = solution_of(game.puzzle)
    game.set_mark(*right, "bulb")
    game.set_mark(*wrong, "cross")
    saved = game.to_save()
    press(window, "c m w")
    while "Remove" not in controls(window):
        assert "Why it is wrong" in window.text
        assert window.board.appearances[right].symbol == "*"
        press(window, "w")
    assert "So your cross cannot stay here" in window.text
    assert game.to_save() == saved
    press(window, "w")
    assert highlighted(window, Highlight.PROBLEM) == {wrong}
    press(window, "k")
    assert game.check().status == "ok"
    assert window.screen.attempt.help_used == 1


def test_the_move_that_go_back_points_at_can_be_asked_why(window, play):
    game = play(WORKED_EXAMPLE)
    window.click((1, 0), button=3)
    window.click((0, 5))
    press(window, "c b w")
    assert "Suppose this cell had no bulb" in window.text
    while "Done" not in controls(window):
        press(window, "w")
    press(window, "w")
    assert "Went back 2 moves" in window.text
    assert (game.has_marks, game.can_redo) == (False, True)


def test_a_guess_gets_its_ring_when_its_trial_is_accepted_into_another(window, play):
    play(OPEN)
    press(window, "t space t down right space")
    assert not window.board.appearances[1, 1].is_trial
    press(window, "a")
    assert window.board.appearances[1, 1].is_trial
