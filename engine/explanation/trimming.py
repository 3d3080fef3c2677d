"""Leaves out the steps that a solution turns out not to use, as a solver would in telling it."""

from collections.abc import Sequence

from lamplighter.engine.explanation.reasoning import cells_of
from lamplighter.engine.explanation.steps import Step
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell


def steps_that_matter(steps: Sequence[Step]) -> list[Step]:
    """Of the steps of a whole solution, those of level 1, and the others that lead to a bulb.

    Each step that stays finds the cells that it observes as they were, so its reason still holds.
    """
    kept: list[Step] = []
    observed: set[Cell] = set()
    for index, step in reversed(list(enumerate(steps))):
        if step.technique == "W3":  # it may rest on more than it shows
            return [*steps[: index + 1], *reversed(kept)]
        bulbs = cells_of(step.marks, Mark.BULB)
        for bulb in bulbs:  # later steps see its light there, with or without a cross
            observed.difference_update(step.phrases.seen_from(bulb))
        is_used = not observed.isdisjoint(cells_of(step.marks))
        if bulbs or is_used or TECHNIQUES[step.technique].level == 1:
            kept.append(step)
            observed.update(step.cells)
    return kept[::-1]
