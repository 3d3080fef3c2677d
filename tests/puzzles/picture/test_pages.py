"""A page gives all its boards in reading order, and none vanishes."""

import random

import cv2
import pytest

import lamplighter
from lamplighter.engine import Game
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.picture.result import PictureError
from tests.support import pictures
from tests.support.pictures import book_of, encoded, outcomes, scanned, sheet_of, trimmed


def games(pack, count):
    return [Game(puzzle) for puzzle in catalogue.find(pack)[:count]]


FIRST, SECOND, THIRD = games("classic-easy", 3)


def assert_exact(data, wanted):
    found = pictures.readings(data)
    read = [Game.from_dict(reading.record) for reading in found]
    assert [(x.puzzle.fingerprint, x.marks) for x in read] == [
        (x.puzzle.fingerprint, x.marks) for x in wanted
    ]
    assert [reading.problem for reading in found] == [""] * len(wanted)


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("gap", [3, 6, 15, 24, 27, 33, 57])
def test_a_puzzle_and_its_answer_are_two_boards_at_any_gap(gap, columns):
    pair = [FIRST, Game(FIRST.puzzle, FIRST.solve().solution)]
    assert_exact(encoded(sheet_of([trimmed(game, 30) for game in pair], gap, columns)), pair)


def test_totals_between_two_boards_go_with_the_second():
    sheet = [FIRST, *games("akagram-easy", 3)]
    assert_exact(encoded(sheet_of([trimmed(game, 28) for game in sheet], 8, 2)), sheet)


def test_boards_may_be_of_unlike_sizes():
    large = Game(catalogue.find("classic-medium-10")[0])
    drawings = [trimmed(FIRST, 16), trimmed(large, 70), trimmed(SECOND, 24)]
    assert_exact(encoded(sheet_of(drawings, 20, 2)), [FIRST, large, SECOND])


def test_small_boards_stacked_beside_a_large_one_come_from_the_top():
    stack = sheet_of([trimmed(FIRST, 20), trimmed(SECOND, 24)], 30, 1)
    assert_exact(encoded(sheet_of([stack, trimmed(THIRD, 64)], 10, 2)), [FIRST, SECOND, THIRD])


def test_a_slanted_page_keeps_its_order():
    wanted = games("classic-easy", 6)
    page = sheet_of([trimmed(game, 28) for game in wanted], 24, 3)
    page = cv2.copyMakeBorder(page, *[60] * 4, cv2.BORDER_REPLICATE)
    turn = cv2.getRotationMatrix2D((page.shape[1] / 2, len(page) / 2), 8, 1)
    assert_exact(encoded(cv2.warpAffine(page, turn, page.shape[1::-1])), wanted)


@pytest.mark.parametrize("bar", ["#", "##"])
def test_a_line_of_walls_does_not_part_a_board(bar):
    halves = zip(FIRST.puzzle.grid, SECOND.puzzle.grid, strict=True)
    game = Game.from_dict({"grid": [left + bar + right for left, right in halves]})
    assert_exact(encoded(sheet_of([trimmed(game, 30)], 0, 1)), [game])


def test_small_boards_with_few_open_cells_are_found_by_their_frames():
    puzzles = lamplighter.generate("classic", 8, 8, "easy", count=6, seed=4, density=45)
    solved = [Game(puzzle, Game(puzzle).solve().solution) for puzzle in puzzles]
    assert_exact(encoded(sheet_of([trimmed(game, 17) for game in solved], 32, 3)), solved)


def test_a_board_that_cannot_be_read_is_an_error_in_its_place():
    bare = Game.from_dict({"grid": ["..#..", ".....", "#...#", ".....", "..#.."]})
    found = outcomes(encoded(sheet_of([trimmed(x, 30) for x in (FIRST, bare, SECOND)], 40, 3)))
    assert [isinstance(each, PictureError) for each in found] == [False, True, False]
    assert "no digits" in str(found[1])


def test_a_page_number_under_a_board_is_not_a_total():
    page = sheet_of([trimmed(FIRST, 30)], 20, 1)
    cv2.putText(page, "3", (131, 266), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (0, 0, 0), 1, cv2.LINE_AA)
    assert_exact(encoded(page), [FIRST])


def test_an_empty_table_beside_a_board_is_no_board():
    table = Game.from_dict({"grid": ["......"] * 5})
    assert_exact(encoded(sheet_of([trimmed(x, 30) for x in (table, FIRST)], 40, 2)), [FIRST])


@pytest.mark.parametrize(
    ("variant", "options", "dpi"),
    [
        ("classic", "--paper 6x9in --per-page 6", None),
        ("akagram", "--paper a5 --title Lights --sections", 100),
        ("regional", "--paper 6x9in --per-page 6 --black", 100),
        ("regional", "--paper 6x9in --black --title Lights --sections", None),
    ],
)
def test_our_books_read_back_exactly(variant, options, dpi):
    chosen = random.Random(variant).sample(games(f"{variant}-easy", 16), 6)
    pdf, boards = book_of(chosen, ["--solutions", *options.split()])
    assert_exact(scanned(pdf, dpi) if dpi else pdf, boards)
