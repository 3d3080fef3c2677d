"""Opening sources in the window: unreadable entries, questions, and the Open button."""

import zipfile

import pygame
import pytest

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player import entries, imported
from lamplighter.frontends.desktop.shell import importing, navigation
from tests.frontends.desktop.test_getting_to_a_puzzle import paste
from tests.frontends.desktop.test_library import (
    EXTRA_RULES,
    GRIDS,
    PLAIN_LINK,
    choose,
    link,
    records,
)
from tests.support.window import Window

# What cannot be read, or needs a word from the player


def test_an_entry_that_cannot_be_read_keeps_its_place_and_its_reason(window, tmp_path):
    (path := tmp_path / "mine.jsonl").write_text(records(GRIDS[0], ["..", "."], [".1"]))
    window.post(pygame.DROPFILE, file=str(path))
    window.settle()
    assert "1 of 3 was left out" in window.app.notice
    with Window() as later:
        later.keys("l")
        later.click("mine.jsonl")
        assert "2 puzzles, none solved, 1 left out" in later.text
        choose(later, "State", "Left out")
        later.click("Puzzle 1")
        assert "mine.jsonl, line 2: grid, row 2" in later.text


def test_a_source_past_the_limit_says_where_it_was_cut(window, copied, monkeypatch):
    monkeypatch.setattr(imported, "MOST_ENTRIES", 3)
    paste(window, copied, records(*GRIDS))
    assert "only the first 3 puzzles" in window.screen.entries[-1].text


@pytest.mark.parametrize("in_editor", [False, True])
def test_a_link_with_extra_rules_is_opened_only_if_the_player_says_so(window, copied, in_editor):
    window.keys(*["e"] * in_editor)
    screen = window.screen
    paste(window, copied, EXTRA_RULES)
    assert "This puzzle may have extra rules" in window.text
    assert "v:" in window.text
    assert "--" not in window.text
    window.click("Cancel")
    assert window.screen is screen
    paste(window, copied, EXTRA_RULES)
    window.click("Open it without the rules")
    window.settle()
    puzzle = window.screen.draft.puzzle if in_editor else window.screen.game.puzzle
    assert link(puzzle.grid) == PLAIN_LINK


@pytest.mark.parametrize(
    ("answer", "readable"),
    [("Open them without the rules", [True] * 3), ("Leave them out", [False, True, False])],
)
def test_links_with_extra_rules_among_others_are_asked_about_once(window, copied, answer, readable):
    paste(window, copied, "\n".join((EXTRA_RULES, link(GRIDS[0]), EXTRA_RULES)))
    window.click(answer)
    window.settle()
    assert [bool(entry.fingerprint) for entry in window.screen.entries] == readable


@pytest.mark.parametrize("in_editor", [False, True])
@pytest.mark.parametrize(("answer", "row"), [("x is a wall", "#.."), ("x is a cross", "...")])
def test_an_ambiguous_text_is_read_again_as_the_player_chooses(
    window, copied, in_editor, answer, row
):
    window.keys(*["e"] * in_editor)
    paste(window, copied, "x..\n.#.\n..x")
    assert "the symbols of this grid are not clear." in window.text
    assert "--" not in window.text
    window.click(answer)
    window.settle()
    assert (window.screen.draft.puzzle if in_editor else window.screen.game.puzzle).grid[0] == row


def test_a_choice_for_one_of_several_files_leaves_the_others_as_they_were(window, tmp_path):
    texts = {"a.txt": "x..\n.#.\n..x", "b.txt": "x...\n.#..\n..x."}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    importing.open_files(window.app, [tmp_path / name for name in texts])
    for answer in ("x is a wall", "x is a cross"):
        window.settle()
        window.click(answer)
    window.settle()
    assert [entries.game_of(entry).marks[0] for entry in window.screen.entries] == ["#..", "x..."]


def test_several_puzzles_pasted_in_the_editor_are_offered_to_choose_from(window, copied):
    window.keys("e")
    paste(window, copied, records(*GRIDS[:3]))
    window.click("Puzzle 3")
    assert window.screen.draft.board.grid == GRIDS[2]
    assert window.app.store.collections() == {}


# The Open button


@pytest.fixture
def files(tmp_path, monkeypatch):
    (folder := tmp_path / "files" / "inner").mkdir(parents=True)
    for number in (0, 1):
        (folder / f"{number}.jsonl").write_text(records(*GRIDS[3 * number : 3 * number + 3]))
    monkeypatch.chdir(folder.parent)
    return folder


def test_open_finds_a_file_by_clicks_and_remembers_the_folder(window, files):
    for target in ("Open", "inner", "1.jsonl", "Open"):
        window.click(target)
    window.settle()
    assert "1.jsonl\n3 puzzles" in window.text
    for target in ("Open", "Open the whole folder"):
        window.click(target)
    window.settle()
    assert "inner\n6 puzzles" in window.text
    assert len(window.app.screens) == 2


def test_open_takes_a_typed_path_and_an_archive(window, files):
    with zipfile.ZipFile(path := files / "both.zip", "w") as archive:
        for name in ("0.jsonl", "1.jsonl"):
            archive.write(files / name, name)
    window.keys("ctrl+o")
    for wrong in ("missing", "x" * 5000, "~nobody-at-all/a"):
        window.type(wrong)
        window.keys("enter")
        assert "no file of that name" in window.text
        window.keys("ctrl+u")
    window.type(f'"{path}"')
    window.keys("enter")
    window.settle()
    assert "both.zip\n6 puzzles" in window.text


def test_a_source_on_the_command_line_opens_in_the_library(window, files):
    navigation.play(window.app, Game.from_dict({"grid": GRIDS[0]}))
    importing.opener_of(str(files / "0.jsonl"))(window.app)
    window.step()
    assert "0.jsonl\n3 puzzles" in window.text
