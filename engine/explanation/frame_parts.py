"""The parts from which frames are put together."""

from collections import Counter
from collections.abc import Iterable, Sequence, Sized

from lamplighter.engine import words
from lamplighter.engine.explanation.frames import Frame, Role
from lamplighter.engine.explanation.phrases import Phrases, amount, by_number
from lamplighter.engine.explanation.reasoning import Fact, Placement, Reasoning, cells_of
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell, CountKind


def citing(
    role: Role, text: str, cells: Iterable[Cell], *facts: Fact, marks: Iterable[Placement] = ()
) -> Frame:
    counts = tuple(fact.rule for fact in facts if fact.rule)
    unlit = tuple(fact.cell for fact in facts if fact.cell and not fact.rule)
    stretches = tuple(sorted({fact.cells for fact in facts if fact.axis is not None}))
    shown = tuple(marks), tuple(sorted(cells)), counts, unlit, stretches
    return Frame(role, words.sentence(text), *shown)


def observe(text: str, cells: Iterable[Cell], *facts: Fact) -> Frame:
    return citing(Role.OBSERVE, text, cells, *facts)


def marking(role: Role, text: str, marks: Iterable[Placement], *facts: Fact) -> Frame:
    marks = tuple(marks)
    return citing(role, text, cells_of(marks), *facts, marks=marks)


def conclude(say: Phrases, step: Reasoning, *facts: Fact, lead: str = "so") -> Frame:
    return marking(Role.CONCLUDE, f"{lead} {outcome(say, step.marks)}", step.marks, *facts)


def outcome(say: Phrases, marks: tuple[Placement, ...]) -> str:
    bulbs, crosses = cells_of(marks, Mark.BULB), cells_of(marks, Mark.CROSS)
    placed = by_number(bulbs, f"a {say.bulb} goes here", f"{say.bulb}s go here")
    if bulbs and crosses:
        others = by_number(crosses, f"{say.cell} is", f"{say.cell}s are")
        return f"{placed}, and the crossed {others} ruled out"
    if bulbs:
        return placed
    return f"{by_number(crosses, f'this {say.cell} is', f'these {say.cell}s are')} ruled out"


def this(say: Phrases, fact: Fact, beside: Fact | None = None) -> str:
    """How to point at a fact; `beside` is one that has just been named, and may sound the same."""
    if beside and beside.rule != fact.rule and this(say, beside) == this(say, fact):
        return this(say, fact).replace("this", "this other")
    if fact.rule is None:
        return f"this unlit {say.cell}"
    if fact.rule.kind is CountKind.WALL:
        return f"this {fact.rule.target}"
    return "this courtyard" if fact.rule.kind is CountKind.REGION else f"this {fact.rule.kind}"


def these(say: Phrases, facts: Sequence[Fact]) -> str:
    """How to point at several facts: "these four 1s", or "this 2 and these two unlit cells"."""
    nouns = [this(say, fact).removeprefix("this ") for fact in facts]
    if len({noun for noun in nouns if noun.isdigit()}) > 1 and len(facts) > 2:
        nouns = ["number" if noun.isdigit() else noun for noun in nouns]
    if len(set(nouns)) > 2:
        nouns = [noun if noun.startswith("unlit") else "clue" for noun in nouns]
    return " and ".join(
        f"this {noun}" if size == 1 else f"these {amount(size)} {noun}s"
        for noun, size in Counter(nouns).items()
    )


def these_places(cells: Sized) -> str:
    return by_number(cells, "this place", f"these {amount(len(cells))} places")


def needs(say: Phrases, fact: Fact) -> Frame:
    """What a count, an unlit cell or a beam needs, and where that can go."""
    places = these_places(fact.candidates)
    if fact.rule is not None:
        only = "only " if len(fact.candidates) == fact.need else ""
        text = f"{this(say, fact)} needs {say.need(fact)}, and has {only}{places} left"
    elif fact.cell is not None:
        where = by_number(fact.candidates, places, f"one of {places}")
        text = f"{this(say, fact)} can get its light only from a {say.bulb} in {where}"
    else:
        line = ("row", "column")[fact.axis or 0]
        text = f"this {line} needs a {say.bulb} in every open stretch, so one is in {places}"
        return observe(text, fact.candidates)._replace(counts=say.total_along(fact))
    return observe(text, fact.candidates, fact)
