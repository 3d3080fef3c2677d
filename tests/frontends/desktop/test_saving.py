"""Nothing is lost."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player import database, progress, schema
from lamplighter.frontends.desktop.player.store import FILE_NAME, Store
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.puzzles.packs import catalogue
from tests.support.boards import WORKED_EXAMPLE
from tests.support.window import Window

HERE = Path(__file__).parent
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes and limits")


def make_a_move(window, record=WORKED_EXAMPLE, cell=(0, 0)):
    navigation.play(window.app, Game.from_dict(record))
    window.step()
    window.click(cell)
    return window.screen.game


def saved_marks(folder=None, record=WORKED_EXAMPLE):
    with closing(Store(folder)) as store:
        return progress.with_saved_marks(store, Game.from_dict(record).puzzle).marks


def save_draft(store, name):
    store.save(Writer(Kind.DRAFT, name), {})


def draft_names(store):
    return {draft.key for draft in store.drafts()}


def change_file(home, statement):
    with closing(sqlite3.connect(home / FILE_NAME)) as connection, connection:
        connection.execute(statement)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def played(home):
    with Window() as window:
        make_a_move(window)
    return home


def test_every_puzzle_keeps_its_marks_history_and_clock_and_settings_last():
    puzzles = [catalogue.find(f"{variant}-easy-1")[0] for variant in catalogue.VARIANTS]
    states = []
    with Window() as window:
        for seconds, puzzle in enumerate(puzzles, 10):
            navigation.play(window.app, Game(puzzle))
            window.keys("space", "right", "t", "x", "right", "x", "u")
            window.wait(seconds)
            states.append((window.screen.game.to_save(), f"0:{seconds}"))
        for target in ("More", "Settings", "Light"):
            window.click(target)
    with Window() as window:
        assert not window.app.theme.is_dark
        window.click("Continue")
        assert window.screen.game.puzzle == puzzles[-1]
        for puzzle, state in zip(puzzles, states, strict=True):
            navigation.play(window.app, Game(puzzle))
            window.step()
            assert (window.screen.game.to_save(), window.widget("Clock").label) == state


def test_kills_lose_at_most_the_move_under_way():
    kills = 100 if sys.platform == "linux" else 5
    run = subprocess.run(
        [sys.executable, "-m", "tests.frontends.desktop.kills", str(kills)],
        cwd=HERE.parents[2],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stderr
    rounds = [tuple(map(int, line.split())) for line in run.stdout.splitlines()]
    assert len(rounds) == kills
    for begun, moves, seconds in rounds:
        assert moves in (begun - 1, begun)
        assert moves - 1 <= seconds <= moves
    assert rounds[-1][1] > 2 * kills


def test_two_windows_lose_nothing_of_each_others():
    other_record = {"grid": ["...", ".#."]}
    with Window() as first, Window() as second:
        for cell in ((0, 0), (0, 2)):
            mine, theirs = make_a_move(first, cell=cell), make_a_move(second, other_record, cell)
        first.app.change_settings(theme="light")
        second.app.change_settings(animates=False)
    assert (saved_marks(), saved_marks(record=other_record)) == (mine.marks, theirs.marks)
    with Window() as window:
        assert (window.app.settings.theme, window.app.settings.animates) == ("light", False)


def test_a_window_that_only_stands_open_does_not_undo_anothers_moves():
    with Window() as idle, Window() as busy:
        make_a_move(idle)
        game = make_a_move(busy, cell=(4, 4))
        idle.wait(30)
    assert saved_marks() == game.marks


def test_closing_waits_for_a_lock_that_moves_did_not(played, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0)
    store = Store()
    with closing(sqlite3.connect(played / FILE_NAME, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        save_draft(store, "late")
        assert not store.can_save
        monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 60)
        (release := threading.Timer(0.1, other.rollback)).start()
        store.close()
        release.join()
    with closing(Store()) as store:
        assert draft_names(store) == {"late"}


def test_processes_that_start_together_all_save(home):
    script = (
        "import sys; from lamplighter.frontends.desktop.player.store import Store\n"
        "from lamplighter.frontends.desktop.player import database\n"
        "database._LOCK_WAIT_SECONDS = 60\n"
        "print(flush=True); input(); store = Store()\n"
        "from lamplighter.frontends.desktop.player.versions import Writer\n"
        "for n in range(50): store.save(Writer('draft', f'{sys.argv[1]}{n}'), {})\n"
        "store.close()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    runs = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abc"]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n")
    for run in runs:
        run.communicate()
    with closing(Store()) as store:
        assert len(store.drafts()) == 150


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"played_at", b"played_on"),
        lambda data: data.replace(b"CREATE TABLE games", b"CREATE T\xffBLE games"),
    ],
)
def test_a_damaged_store_is_set_aside_with_a_message(played, damage):
    damaged = damage((played / FILE_NAME).read_bytes())
    (played / FILE_NAME).write_bytes(damaged)
    with Window() as window:
        (aside,) = played.glob("*damaged*.sqlite3")
        assert aside.name in window.app.notice
        game = make_a_move(window, cell=(4, 4))
    assert aside.read_bytes() == damaged
    assert saved_marks() == game.marks


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE versions SET text = 'nonsense'",
        "UPDATE versions SET text = CAST(x'ff' AS TEXT)",
        "UPDATE versions SET text = replace(text, '\"position\":1', '\"position\":9')",
    ],
)
def test_a_damaged_game_is_kept_and_the_puzzle_starts_afresh(played, statement):
    change_file(played, statement)
    with Window() as window:
        game = make_a_move(window, cell=(4, 4))
        assert "damaged" in window.app.notice
    assert saved_marks() == game.marks
    with closing(sqlite3.connect(played / FILE_NAME)) as connection:
        assert connection.execute("SELECT count(*) FROM versions").fetchone() == (2,)


def test_nonsense_in_settings_clocks_and_results_is_passed_over(played):
    for name in ("theme", "window", "recipe", "controls"):
        change_file(played, f"INSERT OR REPLACE INTO settings VALUES ('{name}', '[[], 7]')")
    change_file(played, "UPDATE versions SET seconds = 9e999")
    change_file(played, "INSERT INTO results VALUES ('f', x'00', 'tall', 3, 'easy', 'slow', 0, 0)")
    with Window() as window:
        window.keys("n", "escape", "b", "escape", "enter")
        assert window.app.theme.is_dark
        assert window.screen.game.has_marks


def test_a_newer_store_is_left_untouched(played):
    change_file(played, f"PRAGMA user_version = {schema.SCHEMA_VERSION + 1}")
    before = contents(played)
    with Window() as window:
        assert "newer" in window.app.notice
        assert make_a_move(window).has_marks
        assert "Cannot save" in window.text
    assert contents(played) == before


@contextmanager
def without_privileges():
    """Root may write to anything, so it could never meet a read-only folder."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@needs_posix
def test_a_read_only_store_is_read_and_the_game_says_it_cannot_save(played):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        Path(shutil.copy(played / FILE_NAME, folder)).chmod(0o444)
        folder.chmod(0o555)
        before = contents(folder)
        with without_privileges(), closing(Store(folder)) as store:
            old = store.latest_game()
            store.save(Writer(Kind.GAME, "new"), {})
            assert "cannot save" in store.take_notice()
            assert [key for key, *_ in store.game_summaries()] == [old.key, "new"]
        assert contents(folder) == before


def test_with_no_folder_at_all_the_game_plays_and_remembers_until_it_ends(tmp_path):
    (tmp_path / "file").touch()
    with Window(folder=tmp_path / "file" / "home") as window:
        assert "cannot save" in window.app.notice
        game = make_a_move(window)
        window.keys("escape", "enter")
        assert window.screen.game.marks == game.marks


@needs_posix
def test_a_file_that_is_made_writable_again_is_saved_to(played):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (file := Path(shutil.copy(played / FILE_NAME, folder))).chmod(0o444)
        folder.chmod(0o777)
        with without_privileges():
            store = Store(folder)
            save_draft(store, "missed")
        assert "read-only" in store.take_notice()
        file.chmod(0o666)
        with without_privileges(), closing(store):
            save_draft(store, "next")
            assert store.can_save
        with closing(Store(folder)) as store:
            assert draft_names(store) == {"missed", "next"}


@needs_posix
def test_a_store_that_is_deleted_in_play_is_written_again_whole(played):
    with Window() as window:
        shutil.rmtree(played)
        game = make_a_move(window, other := {"grid": ["...", ".#."]})
        assert saved_marks(record=other) == game.marks
        assert saved_marks()[0][0] == "*"


@contextmanager
def full_disk():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@needs_posix
def test_a_game_started_on_a_full_disk_saves_unasked_once_there_is_room():
    with ExitStack() as stack:
        with full_disk():
            window = stack.enter_context(Window())
            game = make_a_move(window)
            window.keys("escape")
        assert not window.app.store.can_save
        assert window.app.step([]) <= 2
        window.wait(2)
        assert "works again" in window.app.notice
        assert saved_marks() == game.marks


@needs_posix
def test_on_a_full_disk_play_goes_on_and_saving_catches_up_afterwards(played):
    with Window() as window:
        make_a_move(window)
        with full_disk():
            game = make_a_move(window, cell=(4, 4))
            window.step()
            notice, text = window.app.notice, window.text
        assert "cannot save" in notice
        assert "Cannot save" in text
        make_a_move(window, {"grid": ["..", ".."]})
        assert window.app.store.can_save
        assert saved_marks() == game.marks


def test_the_store_of_version_1_opens_with_all_that_it_holds(home):
    home.mkdir()
    shutil.copy(HERE / "data" / "store-1.sqlite3", home / FILE_NAME)
    with Window() as window:
        assert window.app.notice == ""
        assert (window.app.settings.theme, window.app.settings.live_errors) == ("light", False)
        assert window.app.store.drafts()[0].content["grid"] == [".#", ".."]
        window.keys("b", "3")
        assert "Classic · 1 × 2 · Easy\n1\n0:42" in window.text
        window.keys("escape", "enter")
        game = window.screen.game
        assert (game.marks, game.trial_cells) == (["*..x", ".#..", "..1."], {(0, 3)})
        assert window.widget("Clock").label == "1:15"
        window.keys("y")
        assert game.marks[2] == ".*1."


@needs_posix
def test_a_folder_that_links_to_an_unplugged_drive_is_said_to_be_out_of_reach(tmp_path):
    (folder := tmp_path / "link").symlink_to(tmp_path / "drive")
    with Window(folder=folder) as window:
        assert "(its folder is out of reach)" in window.app.notice
        make_a_move(window)
        (tmp_path / "drive").mkdir()
    assert saved_marks(folder)[0] == "*....."
