"""Exporting all progress, and merging it in on another computer."""

import datetime
import gzip
import json
import random
import shutil
from contextlib import closing
from pathlib import Path

import pygame
import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player import entries, library, progress_file
from lamplighter.frontends.desktop.player.dailies import DailyRecord
from lamplighter.frontends.desktop.player.store import FILE_NAME, GameResult, Store
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from tests.frontends.desktop.test_versions import PUZZLE, cross, open_game
from tests.support.window import Window

DATA = Path(__file__).parent / "data"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export(window, name):
    window.keys("l", "ctrl+e", "ctrl+u")
    window.type(name)
    window.keys("enter")
    window.settle()
    window.keys("escape")
    return Path(f"{name}.lamplighter")


def merge(window, path):
    window.post(pygame.DROPFILE, file=str(path))
    window.click("Merge")
    window.settle()
    text = window.text
    window.keys("escape")
    return text


def held(store):
    """Every row, though without the date of an entry, as each computer keeps its own."""
    tables = {table: set(rows) for table, rows in store.export().items()}
    return tables | {"entries": {(*row[:3], *row[4:]) for row in tables["entries"]}}


def test_two_computers_exchange_files_and_neither_loses_anything(home, tmp_path):
    home.mkdir()
    shutil.copy(DATA / "store-3.sqlite3", home / FILE_NAME)
    (other := tmp_path / "other").mkdir()
    shutil.copy(DATA / "store-2.sqlite3", other / FILE_NAME)
    with Window() as here, Window(folder=other) as there:
        for column, window in enumerate((here, there)):
            open_game(window)
            cross(window, (0, column))
            window.keys("escape")
        files = export(here, "here"), export(there, "there")
        ours, theirs = held(here.app.store), held(there.app.store)
        assert "2 results, 1 collection and 1 draft" in merge(there, files[0])
        merge(here, files[1])
        both = {table: ours[table] | theirs[table] for table in ours}
        assert held(here.app.store) == held(there.app.store) == both
        assert len(here.app.store.versions(Kind.GAME, PUZZLE.fingerprint)) == 2
        before = here.app.store.export()
        for file in files:
            assert "already had everything" in merge(here, file)
        assert here.app.store.export() == before


def test_a_game_carried_there_and_back_stays_one_game_and_an_old_file_does_not_undo_it(tmp_path):
    with Window() as here, Window(folder=tmp_path / "other") as there:
        files = []
        for column, (window, other) in enumerate(((here, there), (there, here), (here, there))):
            open_game(window)
            cross(window, (0, column))
            window.keys("escape")
            files.append(export(window, f"trip-{column}"))
            merge(other, files[-1])
        merge(there, files[0])
        open_game(there)
        assert there.screen.game.marks[0] == "xxx......"


def test_any_order_of_merges_gives_the_same_store(tmp_path):
    chance = random.Random(1)
    stores, exports = [Store(tmp_path / name) for name in "abc"], []
    for number in range(120):
        store, key = chance.choice(stores), chance.choice("xy")
        if exports and chance.random() < 0.4:
            store.merge(chance.choice(exports))
        stored = store.versions(Kind.GAME, key)
        start = chance.choice(stored) if stored else None
        store.save(
            Writer(Kind.GAME, key, start, stored), [*(start.content if start else ()), number]
        )
        store.add_outcome("C6", str(number))
        exports.append(store.export())
    for store in stores:
        for tables in chance.sample(exports, len(exports)):
            store.merge(tables)
        kept = [v.content for key in "xy" for v in store.versions(Kind.GAME, key)]
        assert set().union(*kept) == set(range(120))
    assert held(stores[0]) == held(stores[1]) == held(stores[2])
    for store in stores:
        store.close()


def test_dailies_from_two_computers_make_one_true_streak(tmp_path):
    with closing(Store()) as here, closing(Store(tmp_path / "other")) as there:
        for store, ago in ((here, 3), (there, 9), (there, 2), (here, 0), (there, 1), (here, 6)):
            day = datetime.datetime.now() - datetime.timedelta(days=ago)
            store.add_daily(f"{ago}", f"daily-classic-{day.date()}")
            store.add_result(GameResult(f"{ago}", "classic", 7, 7, "easy", 9.0, 0, day.timestamp()))
        here.merge(there.export())
        assert DailyRecord(here).streak.days == 4


def test_a_result_that_was_removed_does_not_come_back_with_a_merge():
    with closing(Store()) as store:
        store.add_result(GameResult("f", "classic", 7, 7, "easy", 2.0, 0))
        earlier = store.export()
        store.remove_result(store.results()[0])
        store.merge(earlier)
        assert store.results() == []


def test_a_deleted_collection_comes_back_as_promised_and_apart_from_its_namesake(window):
    def add(grid):
        entry = entries.graded_entry(Game.from_dict({"grid": grid}))
        return library.add_collection(window.app.store, "Mine", [entry])

    key = add([".1"])
    path = export(window, "old")
    window.app.store.remove_collection(key)
    add(["1."])
    text = merge(window, path)
    assert "brought 1 collection." in text
    assert "deleted since the export comes back" in text
    assert sorted(window.app.store.collections().values()) == ["Mine", "Mine (2)"]


def test_the_file_of_the_first_version_merges_whole(window):
    text = merge(window, DATA / "progress-1.lamplighter")
    assert "3 games, 2 results, 1 collection and 1 draft" in text
    assert list(window.app.store.collections().values()) == ["Club night"]


def test_a_file_that_is_cut_or_altered_anywhere_is_refused_or_reads_the_same(tmp_path):
    whole = (DATA / "progress-1.lamplighter").read_bytes()
    tables, path, refusals = progress_file.read(DATA / "progress-1.lamplighter"), tmp_path / "f", 0
    for place in range(0, len(whole), 5):
        for damaged in (
            whole[:place],
            whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :],
        ):
            path.write_bytes(damaged)
            try:
                assert progress_file.read(path) == tables
            except progress_file.ProgressFileError:
                refusals += 1
    assert refusals > len(whole) // 3


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.update(version=2), "newer Lamplighter"),
        (lambda file: file.update(format="other"), "damaged"),
        (lambda file: file["tables"].pop("entries"), "damaged"),
        (lambda file: file["tables"]["entries"][-1].pop(), "damaged"),
        *(
            (
                lambda file, at=at, v=value: file["tables"]["entries"][-1].__setitem__(at, v),
                "damaged",
            )
            for at, value in ((1, 10**30), (1, True), (1, "1"), (3, float("nan")), (4, "\ud800"))
        ),
    ],
)
def test_a_damaged_file_changes_nothing(window, spoil, words):
    content = json.loads(gzip.decompress((DATA / "progress-1.lamplighter").read_bytes()))
    spoil(content)
    (path := Path("spoilt.lamplighter")).write_bytes(gzip.compress(json.dumps(content).encode()))
    assert words in merge(window, path)
    assert not any(window.app.store.export().values())


def test_nonsense_in_a_well_formed_file_breaks_no_screen(window):
    content = json.loads(gzip.decompress((DATA / "progress-1.lamplighter").read_bytes()))
    for table in ("entries", "versions"):
        for row, text in zip(content["tables"][table], ("[]", "{", "3", "null") * 9, strict=False):
            row[-1] = text
    (path := Path("odd.lamplighter")).write_bytes(gzip.compress(json.dumps(content).encode()))
    merge(window, path)
    window.keys("s", "2", "3", "4", "escape", "e", "ctrl+o", "escape", "escape", "l")
    window.click("Club night")
    window.click("Puzzle 2")
    assert "Its record is damaged" in window.text


def test_export_asks_before_it_replaces_a_file_and_tells_why_it_cannot_write(window):
    (path := Path("mine.lamplighter")).write_text("precious")
    window.keys("l", "ctrl+e")
    for target in ("mine.lamplighter", "Export", "Keep it"):
        window.click(target)
    assert path.read_text() == "precious"
    window.tab_to("File name")
    window.keys("ctrl+u")
    window.type("x" * 400)
    window.keys("enter")
    window.settle()
    assert "Nothing was exported" in window.text
