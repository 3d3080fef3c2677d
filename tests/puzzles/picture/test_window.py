"""Dropping and pasting a picture, and the review of a doubtful reading."""

import threading

import numpy as np
import pygame
import pytest

from benchmarks.training.own_boards import printed
from lamplighter.engine import Game
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.ui import clipboard, picture_clipboard
from lamplighter.puzzles.packs import catalogue
from tests.support.commands import PATIENCE
from tests.support.pictures import book_of, encoded, same_rules
from tests.support.window import Window

GAME = Game(catalogue.find("classic-easy-1")[0])
GRID = list(GAME.puzzle.grid)
ROW = next(index for index, row in enumerate(GRID) if "1" in row)
WRONG = ROW, GRID[ROW].index("1")
MISPRINT = Game.from_dict({"grid": [*GRID[:ROW], GRID[ROW].replace("1", "4", 1), *GRID[ROW + 1 :]]})


def picture_of(*games):
    return encoded(np.hstack([printed(game, 40)[0] for game in games]))


@pytest.fixture
def window():
    with Window() as opened:
        yield opened


@pytest.fixture
def paste(window, monkeypatch):
    def paste_picture(*games, text="", waits=True):
        def copied():
            assert threading.current_thread() is not threading.main_thread()
            assert waits or is_over.wait(PATIENCE)
            return data

        data = picture_of(*games)
        monkeypatch.setattr(clipboard, "paste", lambda: text)
        monkeypatch.setattr(picture_clipboard, "paste", copied)
        window.keys("ctrl+v")
        if waits:
            settle(window)

    is_over = threading.Event()
    yield paste_picture
    is_over.set()


def settle(window):
    for _ in range(2):
        window.settle()
        window.step()


def drop(window, path, game):
    path.write_bytes(picture_of(game))
    window.post(pygame.DROPFILE, file=str(path))
    window.post(pygame.DROPCOMPLETE)
    settle(window)


def test_a_pasted_picture_is_played_with_its_marks(window, paste):
    game = Game(GAME.puzzle)
    game.hint()
    paste(game)
    assert window.screen.has_saved_game
    assert window.screen.game.marks == game.marks != GRID


def test_a_doubtful_reading_is_corrected_by_clicks_and_then_played(window, tmp_path):
    drop(window, tmp_path / "shot.png", MISPRINT)
    assert "has no solution" in window.text
    assert WRONG in window.board.appearances.scene.highlights
    for _ in range(3):
        window.click(WRONG, pygame.BUTTON_RIGHT)
    settle(window)
    assert "exactly one solution" in window.text
    window.keys("enter")
    assert same_rules(window.screen.game, GAME)


def test_the_editor_takes_a_picture_into_its_draft(window, paste, tmp_path):
    navigation.resume_editing(window.app)
    editor = window.screen
    paste(MISPRINT)
    window.click("Accept")
    assert window.screen is editor
    assert editor.draft.board.grid == MISPRINT.puzzle.grid
    drop(window, tmp_path / "shot.png", GAME)
    assert window.screen is editor
    assert editor.draft.board.grid == GAME.puzzle.grid


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/akari/10/10/board.png",
        "/home/me/Screenshot 2026-01-02 at 10.11.12.png",
        "file:///home/me/10x10.png",
        "01.png",
        "Akari 12",
        '<img src="board.png">',
    ],
)
def test_the_text_that_comes_with_a_picture_is_passed_over(window, paste, text):
    paste(GAME, text=text)
    assert same_rules(window.screen.game, GAME)


def test_the_editor_takes_a_picture_while_its_title_has_the_focus(window, paste):
    navigation.resume_editing(window.app)
    window.keys("f2")
    paste(GAME)
    assert window.screen.draft.board.grid == GAME.puzzle.grid


@pytest.mark.parametrize("waits", [True, False], ids=["in review", "being read"])
def test_a_second_picture_takes_the_place_of_the_first(window, paste, waits):
    navigation.resume_editing(window.app)
    screens = list(window.app.screens)
    paste(MISPRINT, waits=waits)
    paste(GAME)
    assert window.app.screens == screens
    assert window.screen.draft.board.grid == GAME.puzzle.grid


def test_corrections_are_not_lost_to_a_second_picture_unasked(window, paste):
    paste(MISPRINT)
    review = window.screen
    window.keys("2")
    paste(GAME)
    window.click("Keep them")
    assert window.screen is review
    paste(GAME)
    window.click("Discard")
    assert review not in window.app.screens
    assert same_rules(window.screen.game, GAME)


def test_refusals_do_not_pile_up(window, tmp_path):
    (path := tmp_path / "cut.png").write_bytes(picture_of(GAME)[:200])
    for _ in range(2):
        window.post(pygame.DROPFILE, file=str(path))
        settle(window)
        assert "damaged" in window.text
    window.keys("enter")
    assert len(window.app.screens) == 1


def test_giving_up_one_board_of_several_keeps_the_others(window, paste):
    paste(MISPRINT, GAME, MISPRINT)
    assert "Board 1 of 3" in window.text
    window.keys("enter")
    assert "Board 3 of 3" in window.text
    window.keys("escape")
    fingerprints = [entry.fingerprint for entry in window.screen.entries]
    assert fingerprints == [MISPRINT.puzzle.fingerprint, GAME.puzzle.fingerprint, ""]
    assert "You left this board out" in window.text


def test_a_dropped_book_offers_every_board(window, tmp_path):
    games = [Game(puzzle) for puzzle in catalogue.find("akagram-easy")[:3]]
    (path := tmp_path / "book.pdf").write_bytes(book_of(games, ["--per-page", "2"])[0])
    window.post(pygame.DROPFILE, file=str(path))
    window.post(pygame.DROPCOMPLETE)
    settle(window)
    offered = [entry.fingerprint for entry in window.screen.entries]
    assert offered == [game.puzzle.fingerprint for game in games]


def test_the_editor_offers_every_board_of_a_picture(window, paste):
    navigation.resume_editing(window.app)
    paste(other := Game(catalogue.find("classic-easy-2")[0]), GAME)
    window.click("Puzzle 1")
    assert window.screen.draft.board.grid == other.puzzle.grid


def test_marks_that_a_picture_replaces_can_be_brought_back(window, paste):
    paste(GAME)
    window.keys("down", "x")
    own, further = window.screen.game.marks, Game(GAME.puzzle)
    further.hint()
    paste(further)
    assert window.screen.game.marks == further.marks != own
    assert "Undo brings back" in window.app.notice
    window.keys("ctrl+z")
    assert window.screen.game.marks == own
