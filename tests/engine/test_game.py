"""Marks, history, trials, saves, and the reasons why a board is not complete."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

from lamplighter.engine import Game, Mark, MoveError, PuzzleError
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE, WORKED_SOLUTION, records


@pytest.fixture
def game():
    return Game.from_dict(WORKED_EXAMPLE)


def marked(grid, marks, **rules):
    return Game.from_dict({"grid": grid, "marks": marks, **rules})


def play_at_random(game, rng):
    cells = sorted(reference.cells_with(game.puzzle.grid, "."))
    if not cells or rng.random() < 0.1:
        return game.reset()
    if len(cells) > 1 and rng.random() < 0.2:
        return game.add_note(rng.sample(cells, 2))
    if rng.random() < 0.1:
        return game.remove_notes(*rng.choice(cells))
    if rng.random() < 0.2:
        return game.set_marks(rng.choices(cells, k=4), rng.choice(list(Mark)))
    return rng.choice((game.cycle, game.toggle_bulb, game.toggle_cross))(*rng.choice(cells))


def test_cycling_goes_bulb_cross_undecided(game):
    seen = []
    for _ in range(3):
        game.cycle(0, 0)
        seen.append(game.mark_at(0, 0))
    assert seen == ["bulb", "cross", "undecided"]


def test_toggling_places_a_bulb_over_a_cross_and_takes_it_away(game):
    game.toggle_cross(0, 0)
    game.toggle_bulb(0, 0)
    assert game.mark_at(0, 0) == "bulb"
    game.toggle_bulb(0, 0)
    assert game.mark_at(0, 0) == "undecided"


@pytest.mark.parametrize("cell", [(1, 1), (1, 4), (-1, 0), (0, 6), (10**30, 0)])
def test_a_move_off_the_open_cells_is_refused_whole(game, cell):
    with pytest.raises(MoveError):
        game.set_marks([(0, 0), cell], "cross")
    assert not game.has_marks
    assert not game.can_undo


def test_the_board_is_complete_with_its_last_bulb_and_needs_no_crosses(game):
    for cell in sorted(WORKED_SOLUTION):
        assert not game.is_complete
        game.cycle(*cell)
    assert game.is_complete
    assert game.problems() == []


@settings(max_examples=150)
@given(records(5), strategies.integers(0, 2**32))
def test_any_moves_undo_to_the_start_and_redo_to_the_end(record, seed):
    rng, game = random.Random(seed), Game.from_dict(record)
    positions = [game.marks]
    positions += (game.marks for _ in range(15) if play_at_random(game, rng))
    for marks in reversed(positions[:-1]):
        assert game.undo()
        assert game.marks == marks
        assert game.is_complete == reference.is_complete(record, reference.cells_with(marks, "*"))
    assert not game.undo()
    for marks in positions[1:]:
        assert game.redo()
        assert game.marks == marks
    assert not game.redo()


@settings(max_examples=400)
@given(records(6))
def test_problems_are_exactly_the_broken_rules(record):
    game = Game.from_dict(record)
    bulbs = reference.cells_with(game.marks, "*")
    open_cells = reference.cells_with(record["grid"], ".")
    problems = game.problems()

    def cells_of(kind):
        return {cell for problem in problems if problem.kind == kind for cell in problem.cells}

    assert cells_of("dark") == open_cells - reference.lit_cells(record, bulbs)
    assert cells_of("clash") == {b for b in bulbs if reference.seen_from(b, open_cells) & bulbs}
    wrong_counts = sum(len(cells & bulbs) != total for cells, total in reference.counts(record))
    assert sum(problem.kind not in ("dark", "clash") for problem in problems) == wrong_counts
    assert game.is_complete == (not problems) == reference.is_complete(record, bulbs)


def test_problems_name_their_places_from_one():
    game = marked(["...", ".2#", "#.."], ["*.*", ".2#", "#.."], row_totals=[1, None, None])
    assert [problem.text for problem in game.problems()] == [
        "The bulbs at r1c1 and r1c3 light each other.",
        "The 2 at r2c2 has no bulbs but needs 2.",
        "Row 1 has 2 bulbs but needs 1.",
        "2 cells are dark: r3c2 and r3c3.",
    ]


def test_light_passes_crosses_and_courtyard_borders_but_not_walls():
    lighting = marked(["...#."], ["*x.#."], regions=[[0, 1, 1, None, 2]]).lighting
    assert [lighting.is_lit(0, column) for column in range(5)] == [True] * 3 + [False] * 2


def test_bulbs_clash_across_and_down_but_not_through_walls():
    lighting = marked(["...#.", "....."], ["*.*#*", "*...."]).lighting
    places = [(row, column) for row in range(2) for column in range(5)]
    assert [place for place in places if lighting.is_clashing(*place)] == [(0, 0), (0, 2), (1, 0)]


@pytest.mark.parametrize("place", [(0, 2), (0, -1), (-1, 0), (2, 0), (10**30, 0)])
def test_a_place_off_the_board_is_not_taken_for_another(place):
    lighting = marked(["..", ".."], ["**", "**"]).lighting
    assert not lighting.is_lit(*place)
    assert not lighting.is_clashing(*place)


@pytest.mark.parametrize(
    ("marks", "state"),
    [(".1.", "under"), ("*1.", "met"), ("*1*", "over"), ("x1x", "unreachable")],
)
def test_the_state_of_a_count(marks, state):
    assert marked([".1."], [marks]).lighting.count_states == [state]


def test_a_new_move_ends_redo(game):
    game.cycle(0, 0)
    game.undo()
    game.cycle(0, 1)
    assert not game.can_redo


def test_reset_clears_marks_that_came_with_the_record_and_can_be_undone():
    game = marked([".."], ["*x"])
    game.reset()
    assert game.to_dict() == {"grid": [".."]}
    game.undo()
    assert game.to_dict() == {"grid": [".."], "marks": ["*x"]}


def test_a_drag_is_one_move(game):
    game.cycle(5, 0)
    for column in range(4):
        game.set_marks([(0, column)], "cross", extend=column > 0)
    game.undo()
    assert reference.cells_with(game.marks, "*x") == {(5, 0)}


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_trial_is_accepted_or_rejected_in_one_step(game, is_kept):
    game.cycle(1, 0)
    before = game.marks
    game.start_trial()
    game.cycle(0, 2)
    game.toggle_cross(4, 4)
    assert game.trial_cells == {(0, 2), (4, 4)}
    assert game.check().status == "mistake"
    tried = game.marks
    if is_kept:
        game.accept_trial()
        assert game.marks == tried
        game.undo()
    else:
        game.reject_trial()
    assert not game.is_in_trial
    assert game.marks == before
    game.redo()
    assert game.marks == tried


def test_the_way_back_from_a_mistake_ends_at_the_last_sound_position(game):
    game.cycle(1, 0)
    assert game.moves_since_mistake() == 0
    for cell in ((0, 2), (3, 3), (5, 4)):
        game.cycle(*cell)
    assert game.moves_since_mistake() == 3
    assert marked([".."], ["**"]).moves_since_mistake() is None


@settings(max_examples=60)
@given(records(5), strategies.integers(0, 2**32))
def test_a_save_keeps_marks_and_history(record, seed):
    rng, game = random.Random(seed), Game.from_dict(record)
    for _ in range(10):
        play_at_random(game, rng)
    game.undo()
    restored = Game.from_save(json.loads(json.dumps(game.to_save())))
    for step in ("redo", *["undo"] * 11):
        assert (restored.to_dict(), restored.notes) == (game.to_dict(), game.notes)
        assert getattr(restored, step)() == getattr(game, step)()


@pytest.mark.parametrize(
    "damage",
    [
        *({"position": 5}, {"moves": [[[7, 46, 42]]]}, {"moves": [[1]]}, {"trial_start": "x"}),
        *(
            {"trial_start": 1, "inner_trial_starts": inner}
            for inner in (1, [0], [2], ["1"], [None])
        ),
        *({"notes": notes} for notes in (3, [[1, [[0, 1]]]], [[0, [[0]]]], [[0, [[0, -1]]]])),
        *({"notes": [[0, [[0, cell]]]]} for cell in (8, 99, 1.5, "1", None)),
    ],
)
def test_a_damaged_save_is_refused(game, damage):
    game.cycle(0, 0)
    saved = game.to_save()
    with pytest.raises(PuzzleError, match="damaged"):
        Game.from_save({**saved, "history": {**saved["history"], **damage}})


def test_a_total_too_large_for_any_board_is_named_as_it_was_given():
    problems = marked(["."], ["*"], row_totals=[10**6]).problems()
    assert [problem.text for problem in problems] == ["Row 1 has 1 bulb but needs 1000000."]


def test_trials_nest_and_each_knows_its_first_guess():
    game = Game.from_dict({"grid": ["...."] * 2})
    game.start_trial()
    game.start_trial()
    assert game.trial_guesses == [None]
    for cell in [(0, 0)] * 3 + [(0, 1)] * 2 + [(0, 2)]:  # a slip put right, a cross, a bulb
        game.cycle(*cell)
    outer = game.marks
    for end in (game.reject_trial, game.accept_trial):
        game.start_trial()
        assert game.trial_guesses == [(0, 1), None]
        game.set_marks([(1, 3)], "cross", extend=True)
        game.cycle(1, 0)
        assert (game.trial_depth, game.trial_guesses) == (2, [(0, 1), (1, 3)])
        end()
        assert game.trial_guesses == [(0, 1)]
        assert (game.marks == outer) == (end == game.reject_trial)
    game.start_trial()
    game.undo()
    assert (game.trial_depth, game.marks) == (1, outer)
    game.reject_trial()
    assert (game.trial_depth, game.has_marks) == (0, False)


def test_a_stored_save_keeps_its_nested_trials():
    saved = json.loads((Path(__file__).parent / "stored/save-3.json").read_text())
    game = Game.from_save(saved)
    assert json.loads(json.dumps(game.to_save())) == saved
    assert game.trial_guesses == [(1, 0), (2, 3), (2, 1)]
    for marks in ([".*..", "x1#.", "...*"], [".*..", "x1#.", "...."], [".*..", ".1#.", "...."]):
        game.reject_trial()
        assert game.marks == marks


def test_rejecting_a_trial_that_came_to_nothing_keeps_the_move_before_it():
    game = Game.from_dict({"grid": ["..."]})
    game.toggle_cross(0, 0)
    game.start_trial()
    game.toggle_bulb(0, 1)
    game.toggle_bulb(0, 1)
    game.reject_trial()
    assert (game.marks, game.can_redo) == (["x.."], False)
