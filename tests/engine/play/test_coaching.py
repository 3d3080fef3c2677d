"""Nudges, wrong marks, the crosses of met counts, and notes."""

import json
import random
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from lamplighter.engine import Game, MoveError, explain
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.play.mistakes import wrong_marks
from lamplighter.engine.play.nudges import Nudge, find_nudge
from lamplighter.puzzles.packs import catalogue
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record
from tests.support.technique_boards import TECHNIQUE_BOARDS

OBVIOUS = {"C1", "C2", "T1", "R1"}


def test_nudges_alone_solve_puzzles_and_never_dwell_on_a_met_count():
    games = [Game.from_dict(record) for record, _ in TECHNIQUE_BOARDS.values()]
    for variant in ("classic", "akagram", "regional"):
        games += map(Game, catalogue.find(f"{variant}-expert")[:4])
    named = set()
    for game in games:
        saved, is_unique = game.to_save(), game.solve().status == "unique"
        while isinstance(nudge := find_nudge(game), Nudge):
            assert game.to_save() == saved
            named.add(nudge.technique)
            for frame in (nudge.where, nudge.question, *nudge.frames):
                assert len(frame.text.split()) <= 25
                assert frame.cells or frame.counts or frame.unlit or frame.places
            assert nudge.where.marks == nudge.question.marks == ()
            for row, column, mark in nudge.frames[-1].marks:
                denied = Game(game.puzzle, game.marks)
                denied.set_mark(row, column, "cross" if mark == "bulb" else "bulb")
                assert denied.check().status == "mistake"
                assert game.set_mark(row, column, mark)
            saved = game.to_save()
        assert game.is_complete or not is_unique
    assert named - {"search"} == set(TECHNIQUES) - OBVIOUS


def test_a_nudge_shows_the_obvious_crosses_that_its_step_relies_on():
    game = Game.from_dict(WORKED_EXAMPLE)
    assert explain(game).steps[0].technique == "C2"
    nudge = find_nudge(game)
    assert (nudge.where.text, nudge.technique) == ("Look at this row.", "T2")
    assert nudge.frames[0].cells == ((1, 5),)
    assert reference.cells_with(nudge.board.marks, "x") == {(1, 5)}
    assert nudge.frames[-1].marks == ((1, 0, "bulb"),)


def test_a_nudge_says_why_there_is_none():
    assert find_nudge(Game.from_dict({"grid": [".."]})).status == "none"
    assert find_nudge(Game.from_dict({"grid": [".."], "marks": ["**"]})).status == "mistake"
    assert find_nudge(Game.from_dict(WORKED_EXAMPLE), budget=0).status == "inconclusive"


def test_the_wrong_marks_are_as_few_as_brute_force_finds():
    with_choice = 0
    for seed in range(500):
        rng = random.Random(seed)
        record = random_record(rng, 5, marks=False, smallest_side=3)
        cells = sorted(reference.cells_with(record["grid"], "."))
        bulbs = {cell for cell in cells if rng.random() < 0.3}
        crosses = {cell for cell in cells if rng.random() < 0.5} - bulbs
        game = Game.from_dict(reference.with_marks(record, bulbs, crosses))
        costs = [len(bulbs - one) + len(crosses & one) for one in reference.completions(record)]
        wrong = wrong_marks(game)
        if not costs:
            assert wrong is None
            continue
        assert wrong[1:] == (True, len(costs) == 1)
        assert len(wrong.cells) == min(costs), seed
        game.set_marks(wrong.cells, "undecided")
        assert game.check().status in ("ok", "complete")
        with_choice += len(set(costs)) > 2
    assert with_choice > 50


def test_wrong_marks_that_are_cut_short_still_mend_the_board_and_say_so():
    game = Game.from_dict({"grid": ["." * 7] * 7, "marks": ["*" * 7] * 7})
    asked = count()
    wrong = wrong_marks(game, cancel=SimpleNamespace(is_set=lambda: next(asked) > 50))
    assert not wrong.is_smallest
    game.set_marks(wrong.cells, "undecided")
    assert game.is_complete


def click(game, *cell, move="cycle"):
    getattr(game, move)(*cell)
    game.cross_out_after_move(*cell)
    return game.marks


def test_the_crosses_of_a_met_count_come_and_go_with_its_bulbs():
    game = Game.from_dict({"grid": ["....", ".2..", "...."]})
    assert click(game, 0, 1) == [".*..", ".2..", "...."]
    met = click(game, 1, 0)
    assert met == [".*..", "*2x.", ".x.."]
    assert click(game, 1, 0) == [".*..", "x2..", "...."]
    game.undo()
    assert game.marks == met
    game.undo()
    assert game.marks == [".*..", ".2..", "...."]
    game.redo()
    assert click(game, 0, 1, move="toggle_bulb") == ["....", "*2..", "...."]


def test_a_cross_stays_if_the_player_made_it_or_another_count_needs_it():
    game = Game.from_dict({"grid": [".....", ".1.1.", "....."]})
    game.toggle_cross(2, 1)
    click(game, 1, 0)
    click(game, 1, 4)
    assert click(game, 1, 0, move="toggle_bulb") == ["...x.", ".1x1*", ".x.x."]
    assert click(game, 1, 4, move="toggle_bulb") == [".....", ".1.1.", ".x..."]


def test_a_note_is_a_move_that_no_rule_looks_at():
    game = Game.from_dict(WORKED_EXAMPLE)
    false = ((0, 0), (0, 1))
    assert game.add_note(reversed(false))
    assert not game.add_note(false)
    assert (game.notes, game.check().status, game.has_marks) == ([false], "ok", False)
    for remove in (game.reset, lambda: game.remove_notes(0, 1)):
        assert remove()
        assert game.notes == []
        game.undo()
    game.start_trial()
    game.add_note([(4, 0), (4, 1), (5, 0)])
    game.reject_trial()
    assert game.notes == [false]
    for cells in ([(0, 0), (0, 0)], [(0, 0), (1, 1)]):
        with pytest.raises(MoveError):
            game.add_note(cells)


@pytest.mark.parametrize(("version", "notes", "undos"), [(1, [], 3), (2, [((1, 3), (2, 3))], 6)])
def test_stored_saves_open_whole(version, notes, undos):
    saved = json.loads((Path(__file__).parents[1] / f"stored/save-{version}.json").read_text())
    game = Game.from_save(saved)
    assert (game.marks, game.notes) == ([".*..", "x1#.", ".x.*"], notes)
    assert (game.trial_cells, game.can_redo) == ({(2, 3)}, True)
    assert json.loads(json.dumps(game.to_save()))["history"] == saved["history"]
    assert sum(iter(game.undo, False)) == undos
    assert (game.has_marks, game.notes) == (False, [])
