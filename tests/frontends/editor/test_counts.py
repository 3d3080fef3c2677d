"""The count of solutions, the shading by shares, and what a number on a wall would leave."""

import pytest

from lamplighter.frontends.desktop.screens.editor import count_display, live_count
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import DARK
from tests.support import reference

RING = ["...", ".#.", "..."]


def shares(window):
    return [
        [window.board.appearances[row, column].share for column in range(3)] for row in range(3)
    ]


def test_the_heading_has_the_count_and_follows_edits(edit):
    window = edit(["." * 10] * 9 + ["#" * 10])
    assert "3,628,800 solutions" in window.text
    window.click((8, 9))
    assert "3,628,800" not in window.text
    window.settle()
    assert "3,265,920 solutions" in window.text


def test_a_long_count_is_shortened(edit):
    assert "1.22 × 10¹⁹ solutions" in edit(["...#" * 8, "#" * 32] * 5).text  # 3 to the 40th


@pytest.mark.parametrize(
    ("solutions", "is_exact", "text"),
    [
        (999_999, True, "999,999"),
        (9_170_000, True, "9.2 million"),
        (9_170_000, False, "9.1 million+"),
        (345_000_001, True, "350 million"),
        (999_999_999, True, "1.0 billion"),
        (10**15 - 1, True, "1.0 × 10¹⁵"),
    ],
)
def test_the_table_has_large_counts_in_words(solutions, is_exact, text):
    counts = [live_count.SolutionCount(solutions, is_exact)] * 5
    table = count_display.numbers_table(Box(0, 0, 244, 86), (0, 0), counts, DARK)
    assert text in [getattr(widget, "text", "") for widget in table]


def test_cells_are_shaded_by_their_share(edit):
    window = edit(RING)
    assert shares(window) == [[29, 43, 29], [43, 0, 43], [29, 43, 29]]
    shaded = window.pixels()
    window.keys("h")
    assert shares(window) == [[0] * 3] * 3
    assert window.pixels() != shaded


def test_the_shading_outlasts_an_edit_only_for_a_moment(edit, monkeypatch):
    window = edit(RING)
    monkeypatch.setattr(live_count.LiveCount, "start_search_if_due", lambda self: None)
    window.click((0, 0))
    assert shares(window)[2] == [29, 43, 29]
    window.wait(0.3)
    assert shares(window)[2] == [0, 0, 0]


def test_a_wall_shows_what_each_number_would_leave(edit):
    grid = ["....", ".#..", "....", "...."]
    window = edit(grid)
    assert "Solutions left" not in window.text
    window.point((1, 1))
    window.settle()
    counts = [
        len(reference.completions({"grid": [row.replace("#", number) for row in grid]}))
        for number in "01234"
    ]
    names = {0: "none", 1: "one"}
    table = " ".join(f"{number} {names.get(n, n)}" for number, n in enumerate(counts))
    assert f"at r2c2 {table}" in " ".join(window.text.split())


def test_a_count_out_of_reach_is_shown_as_a_bound(edit, monkeypatch):
    monkeypatch.setattr(live_count, "_SECONDS", 0.5)
    window = edit(["#" + "." * 29] + ["." * 30] * 29)
    window.point((0, 0))
    window.settle()
    assert "+ solutions" in window.text
    assert "Solutions left" not in window.text
