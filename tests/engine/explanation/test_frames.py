"""Frames are short, and what they imagine follows from the rules and breaks the one they show."""

import random
import re
from functools import cache

from lamplighter.engine import Game, explain
from lamplighter.engine.explanation.frames import imagined_marks
from lamplighter.engine.explanation.framing import frames_of
from lamplighter.engine.explanation.phrases import amount
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.puzzles.packs import catalogue
from tests.support import reference
from tests.support.random_boards import random_record
from tests.support.technique_boards import TECHNIQUE_BOARDS

LEVEL_ONE_WORDS = "is full|nothing|one place only|every place|too many| place.? left"


class Board:
    """Marks under a plain reading of the rules."""

    def __init__(self, record, marks):
        self.open = reference.cells_with(record["grid"], ".")
        self.bulbs = {(row, column) for row, column, mark in marks if mark == "bulb"}
        self.lit = reference.lit_cells(record, self.bulbs)
        self.free = self.open - self.lit - {(row, column) for row, column, _ in marks}

    def need_and_places(self, frame):
        """What the count or the unlit cell that a frame cites still needs, and where it can go."""
        if frame.unlit:
            (unlit,) = frame.unlit
            assert unlit not in self.lit
            return 1, self.free & {unlit, *reference.seen_from(unlit, self.open)}
        (count,) = frame.counts
        return count.target - len(self.bulbs & set(count.cells)), self.free & set(count.cells)


@cache
def sample():
    """Each step with its record, the marks before it and its frames."""
    records = [record for record, _ in TECHNIQUE_BOARDS.values()]
    records += [random_record(random.Random(seed), 7, smallest_side=4) for seed in range(300)]
    for variant in ("classic", "akagram", "regional"):
        records += [puzzle.to_dict() for puzzle in catalogue.find(f"{variant}-expert")[:12]]
    found = []
    for record in records:
        marks = [
            (*cell, mark)
            for symbol, mark in (("*", "bulb"), ("x", "cross"))
            for cell in reference.cells_with(record.get("marks", ()), symbol)
        ]
        for step in explain(Game.from_dict(record)).steps:
            found.append((step, record, marks, frames_of(step)))
            marks = [*marks, *step.marks]
    return found


def test_frames_are_short_and_point_and_end_in_the_steps_marks():
    assert {step.technique for step, *_ in sample()} == set(TECHNIQUES)
    for step, _, _, frames in sample():
        roles = "".join(frame.role[0] for frame in frames)
        assert re.fullmatch("o*(sf*b)*o?c", roles), step
        assert frames[-1].marks == step.marks
        assert not imagined_marks(frames)
        for frame in frames:
            assert len(frame.text.split()) <= 25, frame
            assert not re.search(r"r\d+c\d|(row|column) \d", frame.text), frame
            assert frame.cells or frame.counts or frame.places, frame


def test_every_supposition_played_out_breaks_the_rule_that_is_shown():
    what_ifs = 0
    for step, record, marks, frames in sample():
        if TECHNIQUES[step.technique].is_what_if:
            what_ifs += 1
            assert re.fullmatch("sf*bc", "".join(frame.role[0] for frame in frames))
            ((*supposed, opposite),), ((*concluded, mark),) = frames[0].marks, step.marks
            assert (supposed, {opposite, mark}) == (concluded, {"bulb", "cross"})
        for index, frame in enumerate(frames):
            if frame.role not in ("follow", "break"):
                continue
            if step.technique == "W3" and not re.search(LEVEL_ONE_WORDS, frame.text):
                continue  # test_steps.py checks these against their sentence
            board = Board(record, [*marks, *imagined_marks(frames[:index])])
            need, places = board.need_and_places(frame)
            if frame.role == "follow":
                assert all(
                    need <= 0
                    if mark == "cross"
                    else need >= len(places) and (row, column) in places
                    for row, column, mark in frame.marks
                ), (step, frame)
            elif "stretch" in frame.text:
                assert not board.free & set(frame.cells), step
            else:
                assert need < 0 if "too many" in frame.text else need > len(places), step
                if said := re.search(r"needs (\w+) .* has (?:only )?(\w+) place", frame.text):
                    assert said.groups() == (amount(need), amount(len(places))), frame
    assert what_ifs > 50
