"""Puzzles that are set for one technique, on new walls and on a template."""

from itertools import takewhile

import pytest

from lamplighter.engine import (
    GenerationError,
    Puzzle,
    TemplateError,
    Variant,
    explain,
    fill_template,
    generate,
    grade,
)
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.interface.generating import techniques_to_set

VARIANTS = Variant.CLASSIC, Variant.AKAGRAM, Variant.REGIONAL
WALLS = Puzzle(".......# ..#..#.. #....... ...#..#. .#..#... .......# ..#..#.. #.......".split())  # noqa: SIM905


def assert_turns_on(puzzle, code, opens_with):
    earlier = list(TECHNIQUES)[: list(TECHNIQUES).index(code)]
    assert grade(puzzle, earlier) is None
    assert grade(puzzle, [*earlier, code])
    assert puzzle.difficulty == grade(puzzle).difficulty == TECHNIQUES[code].difficulty
    if opens_with:
        before = takewhile(lambda step: step.technique != code, explain(puzzle).steps)
        assert all(mark == "cross" for step in before for _, _, mark in step.marks)


@pytest.mark.parametrize(
    ("variant", "code"), [(each, code) for each in VARIANTS for code in techniques_to_set(each)]
)
def test_a_puzzle_needs_its_technique_and_no_later_one(variant, code):
    (puzzle,) = generate(variant, 8, 8, technique=code)
    assert puzzle.variant == variant
    assert_turns_on(puzzle, code, opens_with=False)


@pytest.mark.parametrize(
    ("variant", "code"),
    [("classic", "C5"), ("classic", "C14"), ("akagram", "T6"), ("regional", "R8")],
)
def test_it_can_open_with_it_on_new_walls_or_given_ones(variant, code):
    for puzzle in generate(variant, 8, 8, technique=code, opens_with=True, count=3):
        assert_turns_on(puzzle, code, opens_with=True)
    for opens_with in (False, True):
        (puzzle,) = fill_template(WALLS, variant=variant, technique=code, opens_with=opens_with)
        assert [[c == "." for c in row] for row in puzzle.grid] == [
            [c == "." for c in row] for row in WALLS.grid
        ]
        assert_turns_on(puzzle, code, opens_with)


@pytest.mark.parametrize(
    ("variant", "request_", "reason"),
    [
        ("classic", {"technique": "T3"}, "needs row and column totals; use C3, C4"),
        ("akagram", {"technique": "R8"}, "needs courtyards"),
        ("regional", {"technique": "C9"}, "needs numbered walls"),
        ("classic", {"technique": "C2"}, "only rules cells out"),
        ("classic", {"technique": "C99"}, "'C99' is not a technique"),
        ("classic", {"technique": "C12", "difficulty": "easy"}, "is hard, not easy"),
        ("classic", {"difficulty": "easy", "opens_with": True}, "name the technique"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_with_the_reason(variant, request_, reason):
    with pytest.raises(GenerationError, match=reason):
        generate(variant, 10, 10, **request_)
    with pytest.raises(GenerationError, match=reason):
        fill_template(WALLS, variant=variant, **request_)


def test_walls_with_no_room_for_the_technique_are_refused():
    with pytest.raises(TemplateError, match=r"Short count \(C14\) as its hardest.*in its place$"):
        next(fill_template(Puzzle(["..#", "..."]), technique="C14"))
