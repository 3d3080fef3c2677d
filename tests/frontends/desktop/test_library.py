"""The library: collections, filters and Next."""

import datetime
import json
import threading
from contextlib import contextmanager

import pygame
import pytest

from lamplighter.engine import Game, rate
from lamplighter.frontends.desktop.player import dailies, entries, library
from lamplighter.frontends.desktop.shell import importing
from lamplighter.frontends.desktop.ui import window_layers
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.packs.daily import daily_puzzle
from lamplighter.puzzles.reading.text import read_text
from lamplighter.puzzles.writing import write
from tests.frontends.desktop.test_getting_to_a_puzzle import finish, paste
from tests.support.window import Window

EXTRA_RULES = "https://puzz.link/p?akari/v:/4/3/hc.ka"
PLAIN_LINK = "https://puzz.link/p?akari/4/3/hc.ka"
GRIDS = [
    puzzle.grid[::-1]  # turned over, so that they are not the bundled ones
    for number in range(10)
    for grade in ("expert", "easy", "hard", "medium")
    for puzzle in [catalogue.find(f"classic-{grade}")[number]]
]


def link(grid):
    return write(Game.from_dict({"grid": grid}), "puzzlink").text.strip()


def records(*grids):
    return "\n".join(json.dumps({"grid": grid}) for grid in grids)


def choose(window, field, option):
    window.click(field)
    window.click(option)


def numbers(window):
    return [entry.number for entry in window.screen.entries]


@pytest.fixture
def forty(window, copied, monkeypatch):
    monkeypatch.setattr(dailies, "today", lambda: datetime.date(2027, 1, 4))
    paste(window, copied, "\n".join(map(link, GRIDS)))
    return window


def test_forty_links_are_kept_as_a_named_collection_with_numbers_and_grades(forty, copied):
    assert {"Pasted 4 Jan", "40 puzzles, none solved", "No. 2"} <= set(forty.text.splitlines())
    assert [entry.grade for entry in forty.screen.entries[:4]] == [
        "expert",
        "easy",
        "hard",
        "medium",
    ]
    forty.keys("f2", "ctrl+u")
    forty.type("Club night")
    forty.keys("enter")
    paste(forty, copied, copied[-1])
    assert list(forty.app.store.collections().values()) == ["Club night"]
    with Window() as later:
        later.keys("l")
        later.click("Club night")
        later.click("Puzzle 2")
        assert later.screen.game.puzzle.grid == GRIDS[1]
        assert "No. 2 in Club night" in later.text


def test_it_filters_by_variant_grade_and_state_and_finds_a_number(forty):
    forty.click("Puzzle 2")
    forty.wait(61)
    finish(forty)
    forty.keys("n", "x", "escape")
    assert "Solved in 1:01" in forty.text
    for state, wanted in (("Solved", [2]), ("In progress", [3]), ("Not begun", [1, *range(4, 41)])):
        choose(forty, "State", state)
        assert numbers(forty) == wanted
    choose(forty, "Grade", "Easy")
    assert numbers(forty) == list(range(6, 41, 4))
    choose(forty, "Variant", "Regional")
    assert "No puzzle here matches" in forty.text
    forty.click("Show them all")
    forty.keys("ctrl+f")
    forty.type("37")
    forty.keys("enter", "enter")
    assert forty.screen.game.puzzle.grid == GRIDS[36]


@pytest.mark.parametrize("collection", ["Pasted 4 Jan", "Patterns"])
def test_it_sorts_by_rating(forty, collection):
    forty.click(collection)
    for order, is_reversed in (("Easiest first", False), ("Hardest first", True)):
        choose(forty, "Order", order)
        ratings = [rate(entries.game_of(entry)).value for entry in forty.screen.entries]
        assert ratings == sorted(ratings, reverse=is_reversed)
        assert ratings[0] != ratings[-1]


def test_it_shows_what_was_solved_and_when_and_sorts_by_that(forty, monkeypatch):
    for number, day in ((4, 1), (2, 3), (6, 2)):
        noon = datetime.datetime(2027, 1, day, 12).timestamp()
        monkeypatch.setattr("time.time", lambda noon=noon: noon)
        forty.click(f"Puzzle {number}")
        finish(forty)
        forty.keys("escape")
    choose(forty, "Order", "Last played")
    assert numbers(forty)[:4] == [2, 6, 4, 1]
    forty.click("Solved")
    days = [line.split(" · ")[1] for line in forty.text.splitlines() if "Solved in" in line]
    assert days == ["yesterday", "2 Jan", "1 Jan"]


def test_next_goes_through_the_list_as_shown_and_after_a_restart_through_the_collection(forty):
    choose(forty, "Grade", "Medium")
    forty.click("Puzzle 1")
    forty.keys("n", "x")
    assert forty.screen.game.puzzle.grid == GRIDS[7]
    with Window() as later:
        later.keys("enter")
        finish(later)
        later.keys("escape")
        assert "Up next\nNo. 9 in Pasted 4 Jan" in later.text
        later.keys("enter", "n")
        assert later.screen.game.puzzle.grid == GRIDS[9]


def test_the_library_turns_to_the_puzzle_that_next_has_reached(forty):
    forty.keys("enter", *"n" * 30, "escape", "enter")
    assert forty.screen.game.puzzle.grid == GRIDS[30]


def test_a_paste_is_opened_also_from_an_empty_list(window, copied):
    window.keys("g")
    paste(window, copied, records(*GRIDS[:2]))
    assert "2 puzzles" in window.text


def test_next_passes_over_solved_repeated_and_unreadable_entries(window, copied):
    paste(window, copied, records(GRIDS[1], GRIDS[5], 3, GRIDS[1], GRIDS[9]))
    window.click("Puzzle 2")
    finish(window)
    for wanted in (9, 1, 9):
        window.keys("n")
        assert window.screen.game.puzzle.grid == GRIDS[wanted]


@pytest.mark.parametrize("way", ["left off", "named", "past day"])
def test_next_after_a_daily_is_another_daily_however_it_was_opened(window, play, way):
    day = dailies.today() - datetime.timedelta(days=3 * (way == "past day"))
    play(daily_puzzle("akagram", day))
    if way == "left off":
        window.keys("x", "x", "escape", "enter")
    for variant in ("regional", "classic"):
        finish(window)
        window.keys("n")
        assert window.screen.game.puzzle == daily_puzzle(variant, day)


def test_a_glance_at_a_puzzle_does_not_displace_the_game_in_progress(window, play):
    begun, glanced = catalogue.find("classic-hard")[:2]
    play(begun)
    window.keys("x")
    play(glanced)
    window.wait(60)
    window.keys("escape")
    assert f"Where you left off\n{begun.title}" in window.text
    window.keys("g")
    assert [entry.title for entry in window.screen.entries] == [begun.title]
    play(glanced)
    assert window.screen.attempt.seconds == 60, "time spent looking still counts"


def test_a_new_puzzle_has_a_plain_title_and_outlasts_its_game(window):
    window.keys("n", "enter")
    window.settle()
    window.keys("x", "escape", "g")
    assert "No. 1 in New puzzles" in window.text
    assert "10x10" not in window.text
    window.keys("delete")
    for target in ("Delete 1", "Delete", "Close"):
        window.click(target)
    assert "No game is in progress" in window.text
    for target in ("New puzzles", "Details 1", "Remove from the library"):
        window.click(target)
    assert "New puzzles" not in [row.text for row in window.widget("Collections").rows]


def test_removing_a_collection_keeps_what_was_begun_in_it(forty):
    forty.click("Puzzle 3")
    forty.keys("x", "escape")
    for target in ("Remove collection", "Remove", "Single puzzles", "Puzzle 1"):
        forty.click(target)
    assert forty.app.store.collections() == {}
    assert (forty.screen.game.puzzle.grid, forty.screen.game.has_marks) == (GRIDS[2], True)


def test_the_marks_that_came_with_an_entry_are_not_laid_over_later_work(window, copied):
    paste(window, copied, '{"grid": ["...", "..."], "marks": ["x..", "..."]}\n{"grid": [".."]}')
    window.click("Puzzle 1")
    window.click((1, 1))
    window.keys("escape", "enter")
    assert window.screen.game.marks == ["x..", ".*."]


def test_a_pack_is_paged_to_its_end(window):
    for target in ("Library", "Packs", "Next page"):
        window.click(target)
    assert window.widget("Puzzle 1") is None
    window.keys("end")
    window.click(f"Puzzle {len(window.screen.entries)}")
    assert window.screen.game.puzzle == catalogue.find("regional-expert")[-1]


def test_of_ten_thousand_puzzles_only_those_on_the_page_are_parsed(window, monkeypatch):
    entry = entries.graded_entry(Game.from_dict({"grid": GRIDS[1]}))
    many = [entry._replace(fingerprint=f"{n}", rating=1 + n % 97 / 100) for n in range(10_000)]
    key, parsed, decoded = (
        library.add_collection(window.app.store, "Many", many),
        [],
        entries.decoded,
    )
    monkeypatch.setattr(entries, "decoded", lambda text: parsed.append(text) or decoded(text))
    window.app.go_to.library(library.Selection(key))
    window.step()
    choose(window, "Order", "Hardest first")
    window.keys("end")
    assert "10,000 puzzles" in window.text
    assert 0 < len(parsed) < 100


def test_a_long_list_of_collections_scrolls(window):
    for number, grid in enumerate(GRIDS):
        entry = entries.graded_entry(Game.from_dict({"grid": grid}))
        library.add_collection(window.app.store, "Same name", [entry._replace(title=f"T{number}")])
    window.keys("l")
    window.point("Packs")
    window.post(pygame.MOUSEWHEEL, x=0, y=-40)
    window.click("Same name")
    assert "1. T0" in window.text
    window.tab_to("Collections")
    window.keys("up", "enter")
    assert "Same name (2)" in window.text


def test_it_sorts_by_size_and_shows_ratings_where_it_sorts_by_them(forty):
    rating = f"{max(entry.rating for entry in forty.screen.entries):.2f}"
    choose(forty, "Order", "Hardest first")
    assert f"Expert {rating}" in forty.text
    choose(forty, "Order", "Smallest first")
    sizes = [entry.rows * entry.columns for entry in forty.screen.entries]
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[-1]


@pytest.fixture
def as_another_release(monkeypatch):
    """Within it, the techniques are others, and every puzzle is easy."""

    @contextmanager
    def release():
        with monkeypatch.context() as patch:
            patch.setattr(entries, "TECHNIQUES", {})
            patch.setattr(entries, "graded", lambda p, *_: (p.replace(difficulty="easy"), 1.5))
            entries._grader.cache_clear()
            yield
        entries._grader.cache_clear()

    return release


def test_grades_from_other_techniques_are_renewed_once(
    window, copied, as_another_release, monkeypatch
):
    links = "\n".join(map(link, GRIDS[:3]))
    with as_another_release():
        paste(window, copied, link(GRIDS[3]))
        paste(window, copied, links)
        assert {entry.grade for entry in window.screen.entries} == {"easy"}
    with Window() as later:
        later.keys("l")
        later.settle()
        ratings = [rate(Game.from_dict({"grid": grid})) for grid in GRIDS[:4]]
        shown = [(entry.grade, entry.rating) for entry in later.screen.entries[:4]]
        assert shown == [(rating.difficulty, rating.value) for rating in ratings]
        monkeypatch.setattr(entries, "regraded", None)
        paste(later, copied, links)
        assert len(later.app.store.collections()) == 1


def test_a_game_saved_under_an_older_grade_is_recorded_under_the_present_one(
    window, copied, as_another_release
):
    with as_another_release():
        paste(window, copied, link(GRIDS[0]))
        window.keys("x", "escape")
    with Window() as later:
        later.keys("enter", "r")
        finish(later)
        assert [result.difficulty for result in later.app.store.results()] == ["expert"]


def test_the_reading_box_counts_what_it_has_found(window):
    is_waiting, may_go_on = threading.Event(), threading.Event()

    def source(options):
        yield from read_text(records(*GRIDS[:3]), "slow", options)
        is_waiting.set()
        may_go_on.wait(60)

    importing.opener_of("slow", source=source, seconds=-1)(window.app)
    assert is_waiting.wait(60)
    window.wait(1)
    may_go_on.set()
    assert "slow: 3 puzzles so far" in window.text


def test_a_lone_link_has_the_title_that_the_library_gives_it(forty, copied):
    for text, title in (
        (PLAIN_LINK, "No. 1 in Single puzzles"),
        (link(["..", ".1"]), "No. 2 in Single puzzles"),
        (link(GRIDS[4]), "No. 5 in Pasted 4 Jan"),
    ):
        paste(forty, copied, text)
        assert title in forty.text.splitlines()
    for target in ("Back", "Single puzzles", "Puzzle 2"):
        forty.click(target)
    assert "No. 2 in Single puzzles" in forty.text.splitlines()


def test_a_finish_from_imported_marks_shows_no_time_in_its_details(window, copied):
    paste(window, copied, json.dumps({"grid": ["..", ".."], "marks": ["*.", ".."]}))
    window.click((1, 1))
    window.keys("escape", "l")
    for target in ("Solved", "Details 1"):
        window.click(target)
    assert {"Finished", "Solved from imported marks"} <= set(window.text.splitlines())


def test_a_slow_source_on_the_command_line_is_read_on_in_the_window(window, tmp_path):
    (path := tmp_path / "slow.jsonl").write_text(records(*GRIDS[:3]))
    importing.opener_of(str(path), seconds=-1)(window.app)
    assert window.screen.title == "Reading"
    window.settle()
    window.step()
    assert numbers(window) == [1, 2, 3]


@pytest.mark.parametrize("size", [(800, 600), (2560, 1440)])
def test_what_was_left_out_is_told_in_full_and_covers_no_control(window, copied, size):
    window.resize(size)
    paste(window, copied, "\n".join((link(GRIDS[0]), link(GRIDS[1])[:-6], EXTRA_RULES)))
    assert "1 of these 3 puzzles may have extra rules" in window.text
    window.click("Leave it out")
    widgets, canvas = window.screen.widgets, window.app.canvas
    notice = window_layers.notice(window.app.notice, widgets, canvas.area)
    assert not any(w.is_control and w.box.overlaps(notice.box) for w in widgets)
    reasons = [w for w in widgets if getattr(w, "text", "").startswith("This ")]
    assert [canvas.fit(w.text, w.box, w.size).is_whole for w in reasons] == [True, True]
    assert [row.note for row in window.widget("Collections").rows][-1] == "1"
