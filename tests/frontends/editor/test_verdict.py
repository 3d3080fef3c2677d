"""The live verdict."""

import threading

import pytest

from lamplighter.engine.setting.analysis.findings import stages
from lamplighter.frontends.desktop.screens.editor import live_analysis
from lamplighter.frontends.scene.places import TOTAL
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION


def places(window):
    board = window.screen.draft.board
    return [(r, c) for r in range(TOTAL, board.rows) for c in range(TOTAL, board.columns)][1:]


def highlighted(window, *kinds):
    return {place for place in places(window) if window.board.appearances[place].highlight in kinds}


def showing(window, symbol):
    return {place for place in places(window) if window.board.appearances[place].symbol == symbol}


@pytest.fixture
def background_only(monkeypatch):
    monkeypatch.setattr(live_analysis, "_SECONDS_IN_FRAME", 0)


def test_no_solution_highlights_the_conflict(edit):
    window = edit({"grid": ["1..", "...", "..1"], "column_totals": [None, None, None]})
    window.point((TOTAL, 1))
    window.keys("2")
    window.settle()
    assert "No solution" in window.text
    assert "The 2 for column 2 cannot be met." in window.text
    assert highlighted(window, "problem") == {(TOTAL, 1)}
    window.keys("delete")
    window.point((2, 2))
    window.keys("3")
    window.settle()
    assert "cannot be met" in window.text
    assert highlighted(window, "problem") == {(2, 2), (1, 2), (2, 1)}


def test_several_solutions_show_doubts_and_what_is_forced_until_made_unique(edit):
    window = edit(["..#."])
    assert "2 solutions" in window.text
    assert (highlighted(window, "evidence"), showing(window, "*")) == ({(0, 0), (0, 1)}, {(0, 3)})
    window.keys("d", "f")
    assert (highlighted(window, "evidence"), showing(window, "*")) == (set(), set())
    window.click("Offer a")
    window.settle()
    assert "One solution" in window.text
    assert highlighted(window, "target") == {(0, 2)}
    assert len(reference.completions(window.screen.draft.puzzle.to_dict())) == 1
    window.keys("u")
    assert window.screen.draft.board.grid == ("..#.",)


def test_one_solution_shows_its_grade_and_the_rest_on_request(edit):
    window = edit(WORKED_EXAMPLE)
    assert "Medium. The hardest technique is Every beam" in window.text
    assert not showing(window, "*") | highlighted(window, "evidence", "target")
    window.keys("s", "r")
    assert showing(window, "*") == WORKED_SOLUTION
    assert highlighted(window, "evidence", "target") == {p for p in places(window) if TOTAL in p}
    window.keys("shift+r")
    window.settle()
    assert "No clue could be removed." in window.text
    assert showing(window, "*") == WORKED_SOLUTION


@pytest.mark.usefixtures("background_only")
def test_a_slow_analysis_blocks_nothing_and_is_never_shown_for_a_later_board(edit, monkeypatch):
    window = edit([".1"])
    let_go, cancels = threading.Event(), []

    def slow_stages(game, timeout, cancel=None):
        if cancel:
            cancels.append(cancel)
            assert let_go.wait(60)
        # It ignores being cancelled, so that its stale answer does arrive.
        yield from stages(game, timeout=timeout)

    monkeypatch.setattr(live_analysis, "stages", slow_stages)
    window.keys("right", "3")
    assert "Searching…" in window.text
    assert "solution" not in window.text
    window.keys("delete")
    assert window.screen.draft.board.grid == ("..",)
    let_go.set()
    while window.app.threads.is_busy:
        window.step()
        assert "No solution" not in window.text
    assert "Several solutions" in window.text
    assert [cancel.is_set() for cancel in cancels].count(True) == len(cancels) - 1


@pytest.mark.usefixtures("background_only")
def test_running_out_is_said_and_the_search_can_go_on(edit, monkeypatch):
    monkeypatch.setattr(live_analysis, "_SECONDS_IN_BACKGROUND", 0)
    window = edit(WORKED_EXAMPLE)
    assert "Undecided" in window.text
    assert "stopped before its end" in window.text
    window.keys("k")
    window.settle()
    assert "One solution" in window.text


def test_clues_asked_for_early_are_added_when_found_unless_the_board_has_changed(edit):
    window = edit(["..#."])
    draft, screen = window.screen.draft, window.screen
    draft.resize(1, 5)
    screen.key("a")
    window.step()
    window.settle()
    assert "One solution" in window.text
    draft.undo()
    screen.key("a")
    draft.undo()
    window.step()
    window.settle()
    assert draft.board.grid == ("..#.",)


def test_g_brings_a_distant_conflict_into_view(edit):
    grid = ["#" * 120] * 119 + ["#" * 119 + "4"]
    window = edit(grid)
    assert not window.board.camera.visible.contains(window.board.camera.rect_of((119, 119)))
    window.keys("g")
    assert window.board.camera.visible.contains(window.board.camera.rect_of((119, 119)))


def test_a_play_test_comes_back_to_the_same_draft_and_leaves_no_record(edit):
    window = edit([".."])
    window.keys("right", "1", "p")
    window.click((0, 0))
    assert window.screen.game.to_dict() == {"grid": [".1"], "marks": ["*1"]}
    assert window.screen.game.is_complete
    window.keys("escape", "u")
    assert window.screen.draft.board.grid == ("..",)
    assert (window.app.store.results(), window.app.store.latest_game()) == ([], None)
