"""The reason for a mistake is true, frame by frame, by the plain reading of the rules."""

import random
from collections import Counter

import pytest

from lamplighter.engine import Game, Mark
from lamplighter.engine.interface.coaching import abridged, frames_of_mistake, wrong_marks
from lamplighter.engine.interface.explaining import imagined_marks
from lamplighter.puzzles.packs import catalogue
from tests.support import reference
from tests.support.random_boards import random_record


def free_and_bulbs(game, placements):
    """The cells that can still take a bulb, and those that have one."""
    bulbs = reference.cells_with(game.marks, "*") | {m[:2] for m in placements if m[2] == "bulb"}
    free = reference.cells_with(game.marks, ".") - {mark[:2] for mark in placements}
    return free - reference.lit_cells(game.to_dict(), bulbs), bulbs


def need_and_places(game, frame, placements):
    """What the rule that a frame cites still needs, and where that can go."""
    free, bulbs = free_and_bulbs(game, placements)
    if frame.unlit:
        open_cells = reference.cells_with(game.puzzle.grid, ".")
        cells, target = {*frame.unlit} | reference.seen_from(*frame.unlit, open_cells), 1
    else:
        cells, target = set(frame.counts[0].cells), frame.counts[0].target
    return target - len(cells & bulbs), cells & free


def assert_true(sound, wrong, frames):
    game = Game(sound)
    for index, frame in enumerate(frames):
        imagined = imagined_marks(frames[:index])
        assert len(frame.text.split()) <= 25, frame.text
        if frame.role == "follow" and "each forced" not in frame.text:
            need, places = need_and_places(game, frame, imagined)
            if frame.marks[0][2] == "bulb":
                assert (need, set(frame.cells) - places) == (len(places), set())
            else:
                assert (need, set(frame.cells) - set(frame.counts[0].cells)) == (0, set())
        elif frame.role == "break" and "each other" in frame.text:
            assert set(frame.cells) <= free_and_bulbs(game, imagined)[1]
            assert frame.cells[0] in game.puzzle.cells_seen_from(*frame.cells[1])
        elif frame.role == "break" and "stretch" not in frame.text:
            need, places = need_and_places(game, frame, imagined)
            assert need < 0 if "too many" in frame.text else need > len(places)
        elif frame.role == "observe" and (" left." in frame.text or "only from" in frame.text):
            assert need_and_places(game, frame, [])[1] == set(frame.cells or frame.places)
        elif frame.role == "conclude":
            for row, column, mark in frame.marks:
                other = Game(sound)
                other.set_mark(row, column, "cross" if mark == "bulb" else "bulb")
                assert other.check().status == "mistake"
                game.set_mark(row, column, mark)
    assert frames[-1].cells == (wrong[:2],)
    if len(frames) > 1 and frames[-2].role == "break":
        assert imagined_marks(frames[:-1])[0] == wrong
    elif len(frames) > 1:
        assert frames[-1].marks[0] in frames[-2].marks


def assert_abridged(sound, wrong, frames):
    """The short telling is true in itself, and imagines just what the whole one does."""
    brief = abridged(frames)
    assert len(brief) <= 12
    assert_true(sound, wrong, brief)
    assert imagined_marks(brief[:-1]) == imagined_marks(frames[:-1])
    assert brief[-2:] == frames[-2:]
    assert (brief == frames) == (len(frames) <= 12)


def kind_of(frames):
    if len(frames) == 1:
        return "search"
    return "at once" if frames[0].role == "suppose" else f"steps, then {frames[-2].role}"


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_every_mistake_in_a_bundled_puzzle_has_a_true_argument(variant):
    chance, kinds = random.Random(variant), Counter()
    for puzzle in (
        *catalogue.find(f"{variant}-hard")[:8],
        *catalogue.find(f"{variant}-expert")[:8],
    ):
        bulbs = reference.cells_with(Game(puzzle).solve().solution, "*")
        cells = sorted(reference.cells_with(puzzle.grid, "."))
        for share in (0, 0, 0, 0, 0.1, 0.1, 0.3, 0.6):
            cell = chance.choice(chance.choice((cells, sorted(bulbs))))
            sound = Game(puzzle)
            for other in set(chance.sample(cells, int(share * len(cells)))) - {cell}:
                sound.set_mark(*other, "bulb" if other in bulbs else "cross")
            wrong = (*cell, Mark.CROSS if cell in bulbs else Mark.BULB)
            frames = frames_of_mistake(sound, wrong)
            assert_true(sound, wrong, frames)
            assert_abridged(sound, wrong, frames)
            kinds.update([kind_of(frames), "long" if len(frames) > 12 else "short"])
    assert {"at once", "steps, then break", "long"} <= set(kinds)
    assert "search" not in kinds


def test_on_boards_with_several_solutions_and_mixed_rules_the_argument_is_true():
    chance, argued = random.Random(3), 0
    for _ in range(400):
        game = Game.from_dict(random_record(chance, 6))
        if found := wrong_marks(game):
            sound = Game(game)
            sound.set_marks(found.cells, "undecided")
            for cell in found.cells:
                wrong = (*cell, game.mark_at(*cell))
                assert_true(sound, wrong, frames_of_mistake(sound, wrong))
                argued += 1
    assert argued > 30


def test_a_mark_that_can_stay_gets_no_argument():
    assert frames_of_mistake(Game.from_dict({"grid": ["..", ".."]}), (0, 0, Mark.BULB)) is None


def test_a_mistake_beyond_the_techniques_is_put_down_to_search():
    """Seven rows need all of the first seven columns, which is too many to count."""
    side = 14
    regions = [[row] * side for row in range(side)]
    grid = ["." * side] * side
    marks = ["." * 7 + "x" * 7] * 7 + ["." * side] * 7
    sound = Game.from_dict({"grid": grid, "regions": regions, "marks": marks})
    wrong = (13, 0, Mark.BULB)
    frames = frames_of_mistake(sound, wrong)
    assert_true(sound, wrong, frames)
    assert "a full search" in frames[0].text
