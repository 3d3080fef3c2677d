"""Every step is true, is the easiest there is, and follows from what its sentence says."""

import random
import re

import pytest

from lamplighter.engine import Game, explain, words
from lamplighter.engine.explanation.techniques import RUNG_OF, TECHNIQUES
from lamplighter.engine.generation.generating import make_puzzle
from lamplighter.engine.generation.recipes import Recipe
from tests.support import ladder, reference
from tests.support.random_boards import random_record
from tests.support.technique_boards import TECHNIQUE_BOARDS


def sample(count, largest_side):
    yield from (record for record, _ in TECHNIQUE_BOARDS.values())
    for seed in range(count):
        yield random_record(
            random.Random(seed), largest_side, smallest_side=1 if seed % 8 == 0 else 3
        )


def steps_with_marks(record):
    """Each step, with the bulbs and the crosses that come before it."""
    bulbs, crosses = (reference.cells_with(record.get("marks", ()), symbol) for symbol in "*x")
    for step in explain(Game.from_dict(record)).steps:
        yield step, bulbs, crosses
        bulbs, crosses = bulbs | marked(step, "bulb"), crosses | marked(step, "cross")


def marked(step, wanted):
    return {(row, column) for row, column, mark in step.marks if mark == wanted}


@pytest.mark.parametrize("code", TECHNIQUES)
def test_each_technique_has_its_sentence(code):
    record, sentence = TECHNIQUE_BOARDS[code]
    steps = explain(Game.from_dict(record)).steps
    assert next(step.text for step in steps if step.technique == code) == sentence


def test_every_step_and_status_agrees_with_brute_force():
    statuses = set()
    for record in sample(700, 5):
        completions = reference.completions(record)
        decided = reference.cells_with(record.get("marks", ()), "*x")
        explanation = explain(Game.from_dict(record))
        for step in explanation.steps:
            assert step.marks, record
            for row, column, mark in step.marks:
                assert (row, column) not in decided, (record, step)
                decided.add((row, column))
                assert {(row, column) in bulbs for bulbs in completions} == {mark == "bulb"}, step
        if explanation.status == "solved":
            assert len(completions) == 1
            assert completions[0] <= decided
        else:
            assert explanation.status == ("stuck" if completions else "mistake"), record
            assert explanation.difficulty is None
        statuses.add(explanation.status)
    assert statuses == {"solved", "stuck", "mistake"}


def test_every_step_is_the_easiest_and_none_is_missed():
    for record in sample(500, 6):
        if Game.from_dict(record).check().status == "mistake":
            continue
        rules = ladder.Rules(record)
        position = ladder.Position(
            rules, *(reference.cells_with(record.get("marks", ()), symbol) for symbol in "*x")
        )
        for step, _, crosses in steps_with_marks(record):
            if step.technique == "C1":
                assert not marked(step, "cross") & position.dark, (record, step)
                continue
            assert rules.open - position.dark <= position.bulbs | crosses, "light comes first"
            easiest = position.easiest()
            if step.technique in ladder.CODES:
                assert step.technique == easiest, (record, step)
                concluded = {((row, column), str(mark)) for row, column, mark in step.marks}
                assert concluded <= set(position.marks_by(step.technique)), (record, step)
            else:
                assert easiest is None or RUNG_OF[easiest] > RUNG_OF[step.technique], (record, step)
            position = position.after(marked(step, "bulb"), marked(step, "cross"))
        assert position.easiest() is None, record


def places_in(text):
    found = re.findall(r"r(\d+)c(\d+)", text) + re.findall(r"row (\d+), column (\d+)", text)
    return {(int(row) - 1, int(column) - 1) for row, column in found}


def counts_in(text, puzzle):
    text = re.sub(r"row \d+, column \d+", "", text.lower())
    return [c for c in puzzle.counts if re.search(rf"{words.count_name(puzzle, c)}\b", text)]


def test_every_step_follows_from_the_rules_it_names_and_the_cells_it_shows():
    solvers, card = pytest.importorskip("pysat.solvers"), pytest.importorskip("pysat.card")
    for record in sample(250, 6):
        puzzle, rules = Game.from_dict(record).puzzle, ladder.Rules(record)
        variable = {cell: number for number, cell in enumerate(sorted(rules.open), 1)}
        apart = [[-variable[a], -variable[b]] for a in rules.open for b in rules.reach[a] if a < b]
        for step, bulbs, crosses in steps_with_marks(record):
            with solvers.Minisat22(bootstrap_with=apart) as solver:
                for cell in places_in(step.text) & rules.open:
                    solver.add_clause([variable[other] for other in rules.reach[cell]])
                top = len(variable)
                for count in counts_in(step.text, puzzle):
                    literals = [variable[cell] for cell in count.cells]
                    formula = card.CardEnc.equals(literals, count.target, top_id=top)
                    solver.append_formula(formula.clauses)
                    top = max(top, formula.nv)
                shown = [variable[cell] for cell in bulbs.intersection(step.cells)]
                shown += [-variable[cell] for cell in crosses.intersection(step.cells)]
                assert solver.solve(shown), (record, step)
                for row, column, mark in step.marks:
                    opposite = variable[row, column] * (-1 if mark == "bulb" else 1)
                    assert not solver.solve([*shown, opposite]), (record, step)


def test_a_what_if_keeps_only_the_marks_that_its_chain_uses():
    step = next(s for s in explain(Game.from_dict(TECHNIQUE_BOARDS["W1"][0])).steps if s.chain)
    assert step.marks == ((3, 2, "cross"),)
    assert [(link.technique, link.marks) for link in step.chain] == [
        ("C1", ((2, 2, "cross"), (3, 1, "cross"), (3, 3, "cross"))),
        ("C3", ((1, 3, "bulb"),)),
        ("C1", ((1, 1, "cross"),)),
    ]


def test_sentences_are_single_and_use_the_words_of_the_variant():
    for record in sample(200, 6):
        foreign = r"bulb|\bcell|region" if record.get("regions") else "lantern|square|courtyard"
        for step in explain(Game.from_dict(record)).steps:
            assert re.fullmatch(r"[A-Z][^.{}]+\.", step.text)
            assert not re.search(rf"{foreign}|  | ,", step.text), step


def test_steps_read_the_same_in_any_order():
    for record in sample(60, 7):
        game = Game.from_dict(record)
        shuffled = list(enumerate(explain(game).steps))
        random.Random(0).shuffle(shuffled)
        read = sorted((number, step.text, step.cells) for number, step in shuffled)
        assert read == [(n, step.text, step.cells) for n, step in enumerate(explain(game).steps)]


def test_a_large_board_misses_no_easier_step_far_from_its_last_marks():
    """A solution looks again only where something changed; a hint looks everywhere afresh."""
    recipe, checked = Recipe("classic", 40, 40, "expert"), 0
    for seed in range(6):
        record = make_puzzle(recipe, seed).to_dict()
        for step, bulbs, crosses in steps_with_marks(record):
            if TECHNIQUES[step.technique].level > 2:
                hint = Game.from_dict(reference.with_marks(record, bulbs, crosses)).hint()
                assert hint.technique == step.technique
                checked += 1
    assert checked > 50
