import pytest

from lamplighter.engine import Game, explain, grade
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.packs.campaign import rounds

every_variant = pytest.mark.parametrize("variant", catalogue.VARIANTS)


def techniques_in(puzzle):
    return {step.technique for step in explain(Game(puzzle)).steps}


@every_variant
def test_a_round_needs_what_it_teaches_and_nothing_taught_later(variant):
    taught = {"C1"}
    for stage in rounds(variant):
        assert taught.isdisjoint(stage.techniques)
        taught.update(stage.techniques)
        assert len(stage.puzzles) == 4
        for puzzle in stage.puzzles:
            assert grade(puzzle, taught)
            assert not any(grade(puzzle, taught - {code}) for code in stage.techniques)
            assert set(stage.techniques) <= techniques_in(puzzle) <= taught


@every_variant
def test_rounds_are_named_and_climb_the_whole_ladder(variant):
    stages = rounds(variant)
    levels = [TECHNIQUES[stage.techniques[0]].level for stage in stages]
    assert levels == sorted(levels)
    assert set(levels) == {1, 2, 3, 4, 5, 6}
    assert len({stage.title for stage in stages}) == len(stages)
    assert all(0 < len(stage.lesson) < 180 for stage in stages)
    assert all(catalogue.find(stage.name) == stage.puzzles for stage in stages)
    assert [p for stage in stages for p in stage.puzzles] == catalogue.find(f"{variant}-campaign")


def test_the_campaigns_teach_every_technique_that_a_variant_can_use():
    taught = {code for v in catalogue.VARIANTS for stage in rounds(v) for code in stage.techniques}
    # C1 is taken as read, and R6 sets a wall's number against a courtyard: no variant has both.
    # W3 is a last resort.
    assert set(TECHNIQUES) - taught == {"C1", "R6", "W3"}


def test_regional_lessons_speak_of_lanterns():
    assert not any("bulb" in stage.lesson for stage in rounds("regional"))


def test_regional_opens_with_six_courtyards_on_5x5():
    puzzle = rounds("regional")[0].puzzles[0]
    sizes = [len(count.cells) for count in puzzle.counts]
    assert (puzzle.rows, puzzle.columns, len(sizes), sizes.count(1)) == (5, 5, 6, 1)
    assert techniques_in(puzzle) <= {"R2", "C1", "C4", "C5"}


def test_akagram_opens_at_6x6():
    puzzle = rounds("akagram")[0].puzzles[0]
    assert (puzzle.rows, puzzle.columns) == (6, 6)
