"""Files, links and drafts."""

from pathlib import Path

import pytest

from lamplighter.engine import Game, Puzzle
from lamplighter.frontends.desktop.player.versions import Kind, Writer
from lamplighter.frontends.desktop.ui import clipboard
from lamplighter.puzzles.reading.sources import open_source
from lamplighter.puzzles.reading.text import read_text
from lamplighter.puzzles.writing import write

GRID = ["..#", "..."]


def read(path):
    [item] = open_source(str(path))
    return item.load().puzzle


def save_as(window, name):
    window.keys("ctrl+shift+s")
    window.type(name)
    window.keys("enter")


@pytest.fixture
def own_file(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text(write(Game(Puzzle(GRID)), "text").text, newline="")
    return path


@pytest.mark.parametrize(
    ("variant", "keys"),
    [
        ("classic", "down right space"),
        ("akagram", "down right space t"),
        ("regional", "c shift+right shift+right down shift+left shift+left"),
    ],
)
def test_each_variant_is_built_saved_reloaded_and_played(edit, variant, keys):
    window = edit(["..."] * 3)
    window.keys(*keys.split())
    window.settle()
    window.keys("a")
    window.settle()
    if window.widget("Add walls"):
        window.click("Add walls")
        window.settle()
    window.keys("ctrl+s", "enter")
    puzzle = read("puzzle.txt")
    assert puzzle.difficulty
    assert (puzzle.variant, puzzle.replace(difficulty=None)) == (
        variant,
        window.screen.draft.puzzle,
    )

    window = edit(puzzle.to_dict())
    window.keys("p")
    solution = Game(puzzle).solve().solution
    first, *others = [(r, c) for r in range(3) for c in range(3) if solution[r][c] == "*"]
    crossed = puzzle.cells_seen_from(*first)[0]
    window.click(crossed, 3)
    window.click(first)
    window.keys("u")
    assert window.screen.game.mark_at(*crossed) == "cross"
    for cell in (first, *others):
        window.click(cell)
    assert window.screen.game.is_complete
    assert window.screen.game.mark_at(*crossed) == "cross"


def test_another_file_is_only_replaced_when_asked(edit):
    Path("puzzle.txt").write_text("notes")
    window = edit(GRID)
    window.keys("ctrl+s")
    assert window.screen.name == "puzzle-2.txt"
    window.keys("escape")
    save_as(window, "puzzle")
    window.keys("enter", "escape")
    assert Path("puzzle.txt").read_text() == "notes"
    save_as(window, "puzzle")
    window.click("Replace")
    assert read("puzzle.txt") == Puzzle(GRID)


def test_its_own_file_is_saved_at_once_unless_somebody_else_changed_it(edit, own_file):
    window = edit(GRID, own_file)
    window.keys("space")
    assert "mine.txt, changed" in window.text
    window.keys("ctrl+s")
    assert read(own_file).grid == ("#.#", "...")
    assert "changed" not in window.text
    own_file.write_text("theirs")
    window.keys("ctrl+s")
    assert "changed outside the editor" in window.text
    assert own_file.read_text() == "theirs"


def test_a_typed_file_is_not_rewritten_unasked(edit, own_file):
    own_file.write_text("..#\n...\n")
    window = edit(GRID, own_file)
    window.keys("ctrl+s")
    assert "Replace mine.txt?" in window.text


def test_typing_replaces_the_suggested_name_and_no_ending_hides_that_it_is_text(edit):
    window = edit(GRID)
    save_as(window, "mine.pdf")
    assert read("mine.pdf.txt") == Puzzle(GRID)
    window.keys("ctrl+shift+s", "right", "backspace")
    assert window.screen.name == "puzzle.tx"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Choose a file"),
        ("missing/folder.txt", "no such folder"),
        ("x" * 400, "It was not saved"),
        ("~nobody-at-all/a", "no such folder"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_with_the_cause(edit, name, cause):
    window = edit(GRID)
    save_as(window, name)
    assert cause in window.text
    assert [path.name for path in Path().iterdir()] == ["home"]


def test_copy_gives_a_link_that_holds_the_rules_and_paste_is_one_step(edit, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy", lambda text: copied.append(text) or True)
    monkeypatch.setattr(clipboard, "paste", lambda: copied[0])
    window = edit(GRID)
    window.keys("ctrl+c", "left", "1", "ctrl+shift+c")
    assert "puzz.link" not in window.text
    window.click("Penpa+")
    window.settle()
    assert "no answer check" in window.app.notice
    assert copied[0].startswith("https://puzz.link/")
    linked = next(read_text(copied[1])).load().puzzle
    assert linked.fingerprint == window.screen.draft.puzzle.fingerprint
    window.keys("ctrl+v")
    window.settle()
    assert window.screen.draft.puzzle == Puzzle(GRID)
    window.keys("u")
    assert window.screen.draft.board.row_totals == (1, None)


def test_a_draft_comes_back_with_its_history_and_symmetry(edit):
    edit(["#"]).keys("s")
    assert edit().screen.draft.board.rows == 10
    edit(GRID).keys("m", "space")
    window = edit()
    assert (window.screen.draft.board.grid, window.screen.draft.symmetry) == (
        ("#.#", "..#"),
        "half-turn",
    )
    window.keys("u")
    assert window.screen.draft.puzzle == Puzzle(GRID)


def test_unsaved_changes_to_a_file_come_back_while_the_file_is_unchanged(edit, own_file):
    edit(GRID, own_file).keys("space")
    window = edit(GRID, own_file)
    assert window.screen.draft.board.grid == ("#.#", "...")
    assert "not yet in mine.txt" in window.app.notice
    own_file.write_text("...\n...\n")
    assert edit(["...", "..."], own_file).screen.draft.board.grid == ("...", "...")


def test_drafts_are_listed_opened_and_deleted(edit):
    for number in range(9):
        edit({"grid": GRID, "title": f"Draft {number}"}).keys("space")
    window = edit(size=(640, 480))
    window.app.store.save(Writer(Kind.DRAFT, "later"), {"version": 99})
    window.keys("ctrl+o")
    window.click("Draft 1")
    assert "later version" in window.text
    window.keys("escape", "page down", "enter")
    assert window.screen.draft.label("title") == "Draft 1"

    name = window.screen.document.version.key
    window.keys("ctrl+o", "page down")
    window.click("Delete Draft 9")
    window.click("Delete")
    window.keys("escape")
    assert window.screen.draft.label("title") == ""
    assert len(window.app.store.drafts()) == 9
    assert name not in [draft.key for draft in window.app.store.drafts()]


def test_the_keys_can_quit(edit):
    window = edit(GRID)
    assert window.app.is_running
    window.keys("ctrl+q")
    assert not window.app.is_running
