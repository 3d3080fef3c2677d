"""Nothing is written over unread: by a second window, after an outage, or by an older release."""

import json
import os
import random
import shutil
import sqlite3
from contextlib import ExitStack, closing
from itertools import count, permutations
from pathlib import Path

import pytest

from lamplighter.engine import Game, Puzzle
from lamplighter.frontends.desktop.player import database, progress
from lamplighter.frontends.desktop.player.library import Library
from lamplighter.frontends.desktop.player.store import FILE_NAME, Store
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from lamplighter.frontends.desktop.shell import navigation
from tests.support.window import Window

DATA = Path(__file__).parent / "data"
PUZZLE = Puzzle(["." * 9] * 9)
needs_posix = pytest.mark.skipif(os.name != "posix", reason="moves a folder that is in use")


def open_game(window, puzzle=PUZZLE):
    navigation.play(window.app, Game(puzzle))
    window.step()


def cross(window, *cells):
    for cell in cells:
        window.click(cell, button=3)


def first_rows(puzzle=PUZZLE):
    with closing(Store()) as store:
        saved = progress.saved_games(store, puzzle.fingerprint)
    return sorted(Game.from_save(version.content).marks[0] for version in saved)


class Folder:
    """A data folder that can be taken away, leaving an obstacle or nothing, and brought back."""

    def __init__(self, path):
        self.path, self.elsewhere = path, path.with_name("away")

    @property
    def is_away(self):
        return self.elsewhere.exists()

    def take_away(self, leaves_obstacle=True):
        self.path.rename(self.elsewhere)
        if leaves_obstacle:
            self.path.touch()

    def bring_back(self):
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.unlink(missing_ok=True)
        self.elsewhere.rename(self.path)


def test_two_windows_on_one_puzzle_keep_both_games_and_either_can_be_opened():
    with Window() as first, Window() as second:
        open_game(first)
        open_game(second)
        cross(first, (0, 0), (0, 1), (0, 2), (0, 3))
        assert first.app.notice == ""
        cross(second, (0, 8))
        assert "both versions are kept" in second.app.notice
    assert first_rows() == ["........x", "xxxx....."]
    with Window() as window:
        for button, row in (("Open 1", "........x"), ("Open 2", "xxxx.....")):
            open_game(window)
            window.click(button)
            assert window.screen.game.marks[0] == row
        cross(window, (0, 4))
        assert window.app.notice == "", "the player knows of the other one already"
        assert first_rows() == ["........x", "xxxxx...."]
        open_game(window)
        for target in ("Delete 2", "Delete", "Close"):
            window.click(target)
        open_game(window)
        assert window.screen.game.marks[0] == "xxxxx...."


def test_two_editors_on_one_draft_keep_both_and_either_can_be_opened():
    with Window() as window:
        window.keys("e", "space")
    with Window() as first, Window() as second:
        first.keys("e")
        second.keys("e")
        first.keys(*["right", "space"] * 4)
        second.keys("down", "space")
        assert "Both versions are kept in Drafts" in second.app.notice
    with Window() as window:
        window.keys("e")
        assert "another version" in window.app.notice
        assert window.screen.draft.board.grid[:2] == ("#.........", "#.........")
        window.keys("ctrl+o")
        assert "Version 2 of 2" in window.text
        window.click("Draft 2")
        assert window.screen.draft.board.grid[:2] == ("#####.....", "..........")


def test_a_game_that_one_window_takes_over_from_another_stays_one_game():
    with Window() as first, Window() as second:
        for column, window in enumerate((first, second, first, second)):
            open_game(window)
            cross(window, (0, column))
            window.wait(5)
            assert window.app.notice == ""
    assert first_rows() == ["xxxx....."]


@needs_posix
@pytest.mark.parametrize("leaves_obstacle", [True, False])
@pytest.mark.parametrize("moves", [[], [(0, 8)]])
def test_a_puzzle_opened_while_the_folder_is_away_does_not_erase_its_game(
    home, leaves_obstacle, moves
):
    with Window() as window:
        open_game(window)
        cross(window, (0, 0))
    (folder := Folder(home)).take_away(leaves_obstacle)
    with Window() as window:
        open_game(window)
        cross(window, *moves)
        folder.bring_back()
        for _ in range(3):
            window.wait(2.5)
        assert window.app.store.can_save
        assert ("both versions" in window.app.notice) == bool(moves)
    assert first_rows() == ["........x"] * len(moves) + ["x........"]


def test_deleting_a_version_spares_what_another_window_has_added_since():
    with Window() as playing, closing(Store()) as other:
        open_game(playing)
        cross(playing, (0, 0))
        (seen,) = other.versions(Kind.GAME, PUZZLE.fingerprint)
        cross(playing, (0, 1))
        other.delete_version(seen)
    assert first_rows() == ["xx......."]


class Player:
    """A writer whose every save adds a new number to a list, so that lost work can be counted."""

    def __init__(self, chance):
        self.chance, self.store, self.unconfirmed = chance, Store(), set()
        self.open()

    def open(self):
        kind, key = self.chance.choice(list(Kind)), self.chance.choice("ab")
        stored = self.store.versions(kind, key)
        start = self.chance.choice(stored) if stored else None
        self.writer, self.work = Writer(kind, key, start, stored), start.content if start else []

    def edit(self, number):
        self.work = [*self.work, number]
        self.store.save(self.writer, self.work)
        self.unconfirmed.add(number)

    def be_killed(self):
        self.store._database._connection.close()


@needs_posix
@pytest.mark.parametrize("seed", range(25))
def test_no_interleaving_of_writers_kills_and_outages_loses_a_save(home, monkeypatch, seed):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0)
    chance, folder, numbers, owed = random.Random(seed), Folder(home), count(), set()
    players, lock = [Player(chance), Player(chance)], None
    for _ in range(150):
        player = chance.choice(players)
        action = chance.choices(
            ("edit", "open", "retry", "kill", "folder", "lock"), (20, 6, 4, 2, 3, 2)
        )[0]
        if action == "edit":
            player.edit(next(numbers))
            if player.store.can_save and not folder.is_away:  # so the player was told it is saved
                owed |= player.unconfirmed
        elif action == "open":
            player.open()
        elif action == "retry":
            player.store.catch_up()
        elif action == "kill":
            player.be_killed()
            players[players.index(player)] = Player(chance)
        elif lock:
            lock = lock.close()
        elif folder.is_away:
            folder.bring_back()
        elif action == "folder":
            folder.take_away(leaves_obstacle=chance.random() < 0.5)
        else:
            lock = sqlite3.connect(home / FILE_NAME)
            lock.execute("BEGIN IMMEDIATE")
    if lock:
        lock.close()
    if folder.is_away:
        folder.bring_back()
    for player in players:
        player.store.close()
        owed |= player.unconfirmed
    with closing(Store()) as store:
        assert store.take_notice() == ""
        kept = [set(v.content) for kind in Kind for key in "ab" for v in store.versions(kind, key)]
    assert len(owed) > 30
    assert set().union(*kept) >= owed
    assert not any(one <= other for one, other in permutations(kept, 2)), "a needless version"


@needs_posix
@pytest.mark.parametrize("seed", range(3))
def test_no_interleaving_of_two_real_windows_loses_a_mark(home, seed):
    chance, folder = random.Random(seed), Folder(home)
    cells = [(row, column) for row in range(6) for column in range(9)]

    def reopen(window):
        open_game(window)
        if choices := [w.identity for w in window.screen.widgets if "Open " in w.identity]:
            window.click(chance.choice(choices))

    with ExitStack() as stack:
        windows = [stack.enter_context(Window()) for _ in range(2)]
        for window in windows:
            reopen(window)
        for cell in cells:
            window, roll = chance.choice(windows), chance.random()
            if roll < 0.3:
                reopen(window)
            elif roll < 0.45:
                folder.bring_back() if folder.is_away else folder.take_away(roll < 0.38)
            cross(window, cell)
            chance.choice(windows).wait(2.5)
        if folder.is_away:
            folder.bring_back()
    with closing(Store()) as store:
        games = [Game.from_save(v.content) for v in progress.saved_games(store, PUZZLE.fingerprint)]
    assert all(any(game.mark_at(*cell) == "cross" for game in games) for cell in cells)


# Older stores


def copy_store(name, home):
    home.mkdir()
    return shutil.copy(DATA / name, home / FILE_NAME)


@pytest.mark.parametrize(
    "name",
    ["store-1.sqlite3", "store-1-dailies.sqlite3", "store-2.sqlite3", "store-2-drafts.sqlite3"],
)
def test_an_older_store_opens_whole(home, name):
    with closing(sqlite3.connect(copy_store(name, home))) as old:
        games = old.execute("SELECT fingerprint, seconds, origin, game FROM games").fetchall()
        drafts = old.execute("SELECT name, draft FROM drafts").fetchall()
        results = old.execute("SELECT * FROM results").fetchall()
    with closing(Store()) as store:
        for key, *saved in games:
            assert [[v.seconds, v.origin, v.text] for v in store.versions(Kind.GAME, key)] == [
                saved
            ]
        assert sorted((draft.key, draft.text) for draft in store.drafts()) == sorted(drafts)
        assert store.results() == results
        listed = {entry.fingerprint for entry in Library(store).collections["everything"].entries}
    assert listed >= {key for key, *_, text in games if "marks" in json.loads(text)} != set()


def test_the_game_and_the_draft_of_a_released_window_go_on_where_they_were(home):
    copy_store("store-2-drafts.sqlite3", home)
    with Window() as window:
        window.keys("enter", "u")
        assert window.screen.game.marks == ["*..", "...", "..."]
        window.keys("escape", "e", "u")
        assert window.screen.draft.board.grid[0] == "#........."
        assert (window.app.notice, len(window.app.store.drafts())) == ("", 1)


def test_a_window_of_the_last_release_goes_on_saving_and_replaces_only_its_own(home):
    """That window opened the file before the upgrade, and saves with this statement."""
    game, times = Game(PUZZLE), count(1_800_000_000)

    def move_in_old_window(column):
        game.set_mark(0, column, "cross")
        row = PUZZLE.fingerprint, 1.0, False, next(times), "imported", json.dumps(game.to_save())
        with old:
            old.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row)

    with closing(sqlite3.connect(copy_store("store-2.sqlite3", home))) as old:
        move_in_old_window(0)
        with Window() as window:
            move_in_old_window(1)
            assert first_rows() == ["xx......."]
            open_game(window)
            cross(window, (0, 8))
            assert first_rows() == ["xx......x"]
            move_in_old_window(2)
            move_in_old_window(3)
            cross(window, (0, 7))
            assert "both versions" in window.app.notice
    assert first_rows() == ["xx.....xx", "xxxx....."]


def test_the_store_of_version_3_opens_with_all_that_it_holds(home):
    copy_store("store-3.sqlite3", home)
    with Window() as window:
        store = window.app.store
        assert (window.app.notice, window.app.settings.theme) == ("", "light")
        assert [result.seconds for result in store.results()] == [12, None]
        assert [draft.content["puzzle"]["grid"][0] for draft in store.drafts()] == ["#........."]
        window.keys("l")
        window.click("Club night")
        for words in ("3 puzzles, 1 solved, 1 left out", "Solved in 0:12", "Saved in 2 versions"):
            assert words in window.text
        window.click("Puzzle 2")
        window.click("Open 2")
        assert window.screen.game.marks == ["x..", "...", "..."]
