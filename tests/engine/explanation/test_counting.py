"""Counting arguments add up, are true, are the smallest there are, and are shown in full."""

import json
import random
from collections import Counter
from functools import cache

import pytest

from lamplighter.engine import Game, Puzzle, explain, generate, grade, rate
from lamplighter.engine.explanation.framing import frames_of, where_to_look
from lamplighter.engine.explanation.phrases import amount
from lamplighter.engine.explanation.techniques import COUNTING_CODES, TECHNIQUES
from lamplighter.puzzles.packs import catalogue
from tests.engine.explanation.test_grading import flipped, turned
from tests.engine.explanation.test_steps import marked, steps_with_marks
from tests.support import ladder, reference
from tests.support.random_boards import random_record
from tests.support.technique_boards import TECHNIQUE_BOARDS, board

# Each bulb between two of these 1s serves both, so a beam has to count twice.
LATTICE = board("....... .1.1.1. ....... .1.1.1. ....... .1.1.1. .......")


@cache
def arguments():
    """Each counting step with its record, and the bulbs and crosses before it."""
    records = [LATTICE, *(TECHNIQUE_BOARDS[code][0] for code in COUNTING_CODES)]
    records += [random_record(random.Random(seed), 7, smallest_side=4) for seed in range(1500)]
    for variant in catalogue.VARIANTS:
        records += [puzzle.to_dict() for puzzle in catalogue.find(f"{variant}-campaign")[-36:]]
    return [
        (step, record, bulbs, crosses)
        for record in records
        if any(step.technique in COUNTING_CODES for step in explain(Game.from_dict(record)).steps)
        for step, bulbs, crosses in steps_with_marks(record)
        if step.technique in COUNTING_CODES
    ]


def read(fact, position):
    """A fact's candidates and its number of bulbs, worked out afresh from the rules."""
    if fact.rule:
        cells = set(fact.rule.cells)
        return cells & position.free, fact.rule.target - len(cells & position.bulbs)
    if fact.cell:
        assert fact.cell in position.dark
        return position.rules.reach[fact.cell] & position.free, 1
    assert frozenset(fact.cells) in position.rules.beams[fact.axis]
    return set(fact.cells) & position.free, 1


def test_every_argument_adds_up():
    assert {step.technique for step, *_ in arguments()} == set(COUNTING_CODES)
    for step, record, bulbs, crosses in arguments():
        position, reasoning = ladder.Position(ladder.Rules(record), bulbs, crosses), step.reasoning
        assert all(fact.axis is None for fact in reasoning.demands)
        assert all(fact.rule or fact.axis is not None for fact in reasoning.supplies)
        cover, balance = Counter(), 0
        for facts, sign in ((reasoning.demands, -1), (reasoning.supplies, 1)):
            for cells, number in (read(fact, position) for fact in facts):
                cover.update(dict.fromkeys(cells, sign))
                balance += sign * number
        assert balance == 0, step
        assert min(cover.values()) == 0, step
        assert all(cover[cell] > 0 for cell in marked(step, "cross")), step
        beams = [read(fact, position)[0] for fact in reasoning.supplies if not fact.rule]
        places = [{cell for cell in beam if cover[cell] == 0} for beam in beams]
        assert all({bulb} in places for bulb in marked(step, "bulb")), step


def test_a_beam_can_count_twice():
    steps = (step.reasoning.supplies for step, *_ in arguments())
    assert any(len(set(supplies)) < len(supplies) for supplies in steps)


def test_every_argument_agrees_with_brute_force():
    small = [each for each in arguments() if len("".join(each[1]["grid"])) <= 36]
    assert len(small) > 40
    for step, record, bulbs, crosses in small:
        completions = reference.completions(reference.with_marks(record, bulbs, crosses))
        assert completions
        for solution in completions:
            assert marked(step, "bulb") <= solution, step
            assert not marked(step, "cross") & solution, step


def test_no_ring_count_is_missed_or_larger_than_need_be():
    puzzles = [generate("classic", 5, 5, technique=code, count=2) for code in ("C14", "W1")]
    for record in (puzzle.to_dict() for each in puzzles for puzzle in each):
        steps = steps_with_marks(record)
        step, bulbs, crosses = next(s for s in steps if s[0].technique in ("C14", "W1"))
        position = ladder.Position(ladder.Rules(record), bulbs, crosses)
        if step.technique == "W1":
            assert not any(position.marks_by("C14"))
            continue
        assert marked(step, "cross") <= {cell for cell, _ in position.marks_by("C14")}
        smaller = position.arguments("DCR", "BCTR", step.reasoning.demand_count - 1, 6, 2)
        assert not any(bulbs or crosses for bulbs, crosses in smaller)


def test_frames_show_the_demands_then_the_supplies_then_that_they_match():
    for step, *_ in arguments():
        reasoning, frames = step.reasoning, frames_of(step)
        assert all(len(frame.text.split()) <= 25 for frame in (*frames, where_to_look(step))), step
        total = sum(fact.need for fact in reasoning.demands)
        (index,) = (n for n, frame in enumerate(frames) if "there is room for just" in frame.text)
        match = frames[index]
        assert match.text.lower().startswith(amount(total))
        assert f"room for just {amount(total)}" in match.text
        assert {tally for frame in frames[:index] for tally in frame.tallies} == set(match.tallies)
        need, room = ([t for t in match.tallies if t.is_room is side] for side in (False, True))
        for tallies in (need, room):
            assert [n for tally in tallies for n in tally.numbers] == list(range(1, total + 1))
        assert {tally.fact for tally in need} == set(reasoning.demands)
        assert {tally.fact for tally in room} <= set(reasoning.supplies)
        # What is drawn proves it: each dot lies in as much room as it meets need.
        held = Counter()
        for fact, numbers, _ in room:
            held.update(dict.fromkeys(fact.candidates, len(numbers) // fact.need))
        assert held >= Counter(match.places), step
        wasteful = {
            c
            for f in frames[index:]
            if "here is" in f.text or "here would" in f.text
            for c in f.cells
        }
        assert marked(step, "cross") <= wasteful, step
        left = [set(tally.fact.candidates) - wasteful for tally in room if not tally.fact.rule]
        assert all({bulb} in left for bulb in marked(step, "bulb")), step


def test_four_ones_share_four_beams():
    record = TECHNIQUE_BOARDS["C14"][0]
    step = next(s for s in explain(Game.from_dict(record)).steps if s.technique == "C14")
    assert [frame.text for frame in frames_of(step)] == [
        "These four 1s need four bulbs in all, in the dotted places.",
        "All those places are in these four stretches, and a stretch holds one bulb at most.",
        "Four bulbs are needed, and there is room for just four, so each stretch must give one.",
        "A bulb here is not one of those needed, and would waste a stretch, so these cells are "
        "ruled out.",
    ]


def test_grades_and_ratings_do_not_depend_on_which_way_up_the_board_is():
    records = [TECHNIQUE_BOARDS["W3"][0], *{id(each[1]): each[1] for each in arguments()}.values()]
    for record in records:
        record, seen = record | {"marks": None}, set()
        for turn in range(8):
            record = flipped(record) if turn == 4 else turned(record)
            puzzle = Puzzle.from_dict(record)
            rating = rate(puzzle)
            seen.add((grade(puzzle), rating and (rating.value, len(rating.rounds))))
        assert len(seen) == 1, record


def test_the_last_resort_is_not_tried_on_a_board_with_several_solutions():
    record = TECHNIQUE_BOARDS["W3"][0]
    assert grade(Puzzle.from_dict(record)).technique == "W3"
    beside = {
        "grid": [*record["grid"], "######", "#..###"],
        "row_totals": [*record["row_totals"], None, None],
    }
    explanation = explain(Puzzle.from_dict(record | beside))
    assert explanation.status == "stuck"
    assert "W3" not in {step.technique for step in explanation.steps}


@pytest.mark.parametrize(
    ("name", "most_what_ifs"),
    [("rated", 60), ("community", 500), ("published", 300), ("akagram", 120), ("regional", 6)],
)
def test_the_corpus_is_finished_with_few_what_ifs(shared, name, most_what_ifs):
    what_ifs = 0
    for line in (shared / "corpus" / f"{name}.jsonl").read_text().splitlines():
        game = Game.from_dict(json.loads(line))
        explanation = explain(game)
        assert explanation.status == "solved" or game.solve().status != "unique"
        what_ifs += sum(TECHNIQUES[step.technique].is_what_if for step in explanation.steps)
        short_counts = (step for step in explanation.steps if step.technique == "C14")
        assert all(step.reasoning.demand_count > 2 for step in short_counts)  # or it is a pair
    assert what_ifs <= most_what_ifs
