"""Steps that are prepared for a page hold on any board that has the marks they need."""

import random

import pytest

from lamplighter import Game, Mark, explain, load
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.explanation.steps import Deductions
from lamplighter.engine.explanation.techniques import RUNG_OF, TECHNIQUES
from lamplighter.engine.interface.coaching import find_nudge, prepared_steps
from tests.support.technique_boards import TECHNIQUE_BOARDS

NAMES = [f"{v}-{d}-2" for v in ("classic", "akagram", "regional") for d in ("hard", "expert")]


def steps_of(puzzle):
    return prepared_steps(puzzle, Game(puzzle).solve().solution)


def is_free(game, cell):
    return game.mark_at(*cell) is Mark.UNDECIDED and not game.lighting.is_lit(*cell)


def useful(steps, game):
    return [
        step
        for step in steps
        if not any(is_free(game, need[:2]) for need in step.needs)
        and any(is_free(game, mark[:2]) for mark in step.marks)
    ]


@pytest.mark.parametrize("name", NAMES)
def test_the_engine_finds_each_harder_step_from_only_the_marks_it_needs(name):
    puzzle = next(load(name)).puzzle
    harder = [step for step in steps_of(puzzle) if TECHNIQUES[step.technique].level > 1]
    assert harder
    for step in harder:
        game, (row, column, mark) = Game(puzzle), step.marks[0]
        for need in step.needs:
            game.set_mark(*need)
        literal = 2 * (row * puzzle.columns + column) + (mark is Mark.BULB)
        wanted = RUNG_OF[step.technique], literal
        assert Deductions(puzzle, game.symbols, Allowance(), wanted=wanted).core.step_count


@pytest.mark.parametrize("name", NAMES)
def test_steps_in_any_order_lead_to_the_solution_and_plain_ones_have_the_windows_words(name):
    puzzle, rng, compared = next(load(name)).puzzle, random.Random(3), 0
    game, steps = Game(puzzle), steps_of(puzzle)
    while not game.is_complete:
        nudge, options = find_nudge(game), useful(steps, game)
        if TECHNIQUES[nudge.technique].level == 1 and len(nudge.frames) == 2:
            left = len(nudge.frames[-1].marks)
            alike = (s for s in options if s.technique == nudge.technique and len(s.marks) >= left)
            texts = [frame.text for frame in nudge.frames]
            assert texts in ([frame.text for frame in s.tellings[left - 1]] for s in alike)
            compared += 1
        marks = [mark for mark in rng.choice(options).marks if is_free(game, mark[:2])]
        game.set_mark(*rng.choice(marks))
    assert compared


def test_paths_from_a_lucky_bulb_add_steps():
    puzzle = next(load("classic-expert-2")).puzzle
    on_path, prepared = explain(puzzle).steps, steps_of(puzzle)
    harder = [
        [s for s in steps if TECHNIQUES[s.technique].level > 1] for steps in (on_path, prepared)
    ]
    assert len(harder[0]) < len(harder[1])


def test_where_no_technique_leads_on_the_search_gives_a_bulb_and_the_techniques_go_on():
    # A corner with two solutions stands in for what is too hard. W3 is not tried until it is lit.
    record = TECHNIQUE_BOARDS["W3"][0]
    grid, totals = ["#..###", "######", *record["grid"]], [None, None, *record["row_totals"]]
    game = Game.from_dict(record | {"grid": grid, "row_totals": totals})
    assert explain(game).status == "stuck"
    steps, used = steps_of(game.puzzle), []
    while not game.is_complete:
        used.append((step := useful(steps, game)[0]).technique)
        for mark in step.marks:
            game.set_mark(*mark)
    assert used.count("search") == 1
    assert "W3" in used[used.index("search") :]
