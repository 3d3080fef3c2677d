import pygame
import pytest

from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION

CELL = 40


@pytest.fixture
def colours(printed):
    """Prints a record, and gives the colour at any place on it, measured in cells."""

    def draw(record, *options):
        run = printed([record], "--cell-size", CELL, *options, name="out.png")
        assert run.status == 0
        image = pygame.image.load(run.path)
        # Totals widen the picture at the top and left, so measure from the other corner.
        margin = round(0.345 * CELL)
        left = image.get_width() - margin - len(record["grid"][0]) * CELL
        top = image.get_height() - margin - len(record["grid"]) * CELL
        return lambda y, x: name_of(image.get_at((left + int(x * CELL), top + int(y * CELL))))

    return draw


def name_of(colour):
    red, green, blue, _ = colour
    if max(red, green, blue) < 60:
        return "black"
    if red - blue > 80:
        return "red" if green < 100 else "bulb" if blue < 100 else "lit"
    return "pale" if min(red, green, blue) > 200 else "grey"


def test_a_picture_shows_walls_marks_and_light(colours):
    at = colours({"grid": ["..#.", "...."], "marks": ["*.#x", "...."]})
    assert [at(0.5, column + 0.5) for column in range(4)] == ["bulb", "lit", "black", "grey"]
    assert [at(1.5, column + 0.5) for column in range(4)] == ["lit", "pale", "pale", "pale"]


def test_bulbs_that_light_each_other_are_red(colours):
    at = colours({"grid": ["..#."], "marks": ["**#*"]})
    assert [at(0.5, column + 0.5) for column in (0, 1, 3)] == ["red", "red", "bulb"]


def test_the_solution_takes_the_place_of_the_marks(colours):
    marks = ["*.....", *WORKED_EXAMPLE["grid"][1:]]
    at = colours({**WORKED_EXAMPLE, "marks": marks}, "--solutions")
    cells = [(row, column) for row in range(6) for column in range(6)]
    assert {(r, c) for r, c in cells if at(r + 0.5, c + 0.5) == "bulb"} == WORKED_SOLUTION


def test_a_thick_border_runs_between_courtyards_and_not_within_them(colours):
    at = colours({"grid": ["...", "..."], "regions": [[0, 0, 1], [2, 0, 1]]})
    assert [at(0.5, 1.03), at(0.5, 2.03), at(1.03, 0.5), at(1.03, 1.5)] == [
        "pale",
        "black",
        "black",
        "pale",
    ]


def test_a_png_is_of_one_board(printed):
    run = printed([WORKED_EXAMPLE] * 2, name="out.png")
    assert (run.status, run.path.exists()) == (2, False)
    assert "one board" in run.messages


def test_a_picture_too_large_to_draw_is_refused(printed):
    run = printed([{"grid": ["." * 256]}], "--cell-size", 512, name="out.png")
    assert (run.status, run.path.exists()) == (2, False)
    assert "at most 46" in run.messages
