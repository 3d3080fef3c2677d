"""Puts a step into frames: what is observed or supposed, what follows, and the conclusion."""

from collections.abc import Callable, Iterator, Sequence

from lamplighter.engine.explanation.counting_frames import counting_frames, with_tallies
from lamplighter.engine.explanation.frame_parts import (
    citing,
    conclude,
    marking,
    needs,
    observe,
    outcome,
    these,
    these_places,
    this,
)
from lamplighter.engine.explanation.frames import Frame, Role, imagined_marks
from lamplighter.engine.explanation.phrases import (
    Phrases,
    amount,
    by_number,
    by_pair,
)
from lamplighter.engine.explanation.reasoning import ChainLink, Fact, Placement, Reasoning, cells_of
from lamplighter.engine.explanation.steps import Step
from lamplighter.engine.explanation.techniques import COUNTING_CODES, TECHNIQUES
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell

Frames = Iterator[Frame]


def frames_of(step: Step) -> tuple[Frame, ...]:
    """The step's reason. The last frame concludes, with the step's own marks."""
    return tuple(_FRAMES_OF[step.technique](step.phrases, step.reasoning))


def where_to_look(step: Step) -> Frame:
    """Points at what a step starts from, and says nothing of what follows."""
    say, reasoning = step.phrases, step.reasoning
    if TECHNIQUES[step.technique].is_what_if:
        return observe(f"look at this {say.cell}", cells_of(step.marks))
    if step.technique in COUNTING_CODES:
        return observe(f"look at {these(say, reasoning.demands)}", (), *reasoning.demands)
    facts = [fact for fact in reasoning.facts[:2] if fact.axis is None]
    names = (this(say, fact, facts[0]) for fact in facts)
    return observe(f"look at {' and '.join(names)}", (), *facts)


# Parts of suppositions


def _suppose_bulb(say: Phrases, cell: Cell) -> Frame:
    return marking(Role.SUPPOSE, f"suppose a {say.bulb} stood here", [(*cell, Mark.BULB)])


def _left_short(
    say: Phrases, fact: Fact, imagined: Sequence[Placement], beside: Fact | None = None
) -> Frame:
    """The rule that the imagined marks leave with too few places."""
    bulbs = cells_of(imagined, Mark.BULB)
    places = [cell for cell in fact.candidates if cell not in bulbs]
    if fact.rule is not None:
        left = set(places).difference(cells_of(imagined), *map(say.seen_from, bulbs))
        met = (*fact.bulbs, *(cell for cell in fact.candidates if cell in bulbs))
        has = by_number(left, "only one place", f"only {amount(len(left))} places")
        need, places = say.need(fact._replace(bulbs=met)), sorted(left) or places
        text = f"{this(say, fact, beside)} needs {need}, and has {has if left else 'no place'} left"
    elif fact.cell is not None:
        text = f"nothing can light this {say.cell}: every place that could is lit or ruled out"
    else:
        line = ("row", "column")[fact.axis or 0]
        text = f"this stretch has no place left, and its {line} cannot reach its total"
    frame = citing(Role.BREAK, f"but now {text}", places, fact)
    return frame if fact.axis is None else frame._replace(counts=say.total_along(fact))


def _refuted(say: Phrases, step: Reasoning) -> Frame:
    """The conclusion of an argument that showed one cell as an example of all."""
    is_one = len(step.marks) == 1
    return conclude(say, step, lead="so" if is_one else "each would do the same, so")


# The techniques


def _lit(say: Phrases, step: Reasoning) -> Frames:
    assert step.bulb is not None
    text = f"this {say.bulb} lights its row and column, as far as a wall"
    yield observe(text, [step.bulb])
    yield conclude(say, step, lead=f"no {say.bulb} may stand in its light, so")


def _full(say: Phrases, step: Reasoning) -> Frames:
    fact = step.facts[0]
    state = f"allows no {say.bulb}s{' beside it' if fact.cell else ''}"
    if fact.bulbs:
        bulbs = by_number(fact.bulbs, say.bulb, f"{amount(len(fact.bulbs))} {say.bulb}s")
        state = f"already has its {bulbs}"
    yield observe(f"{this(say, fact)} {state}", fact.bulbs, fact)
    yield conclude(say, step, fact)


def _tight(say: Phrases, step: Reasoning) -> Frames:
    yield needs(say, step.facts[0])
    yield conclude(say, step, step.facts[0])


def _lonely(say: Phrases, step: Reasoning) -> Frames:
    text = f"this {say.cell} is unlit, and no other place is left from which light could reach it"
    yield observe(text, cells_of(step.marks), *step.facts)
    yield marking(Role.CONCLUDE, f"so it needs its own {say.bulb}", step.marks)


def _blackout(say: Phrases, step: Reasoning) -> Frames:
    yield needs(say, step.facts[0])
    yield (supposed := _suppose_bulb(say, cells_of(step.marks)[0]))
    yield _left_short(say, step.facts[0], supposed.marks)
    yield _refuted(say, step)


def _every_beam(say: Phrases, step: Reasoning) -> Frames:
    fact = step.facts[0]
    stretches = f"just {amount(fact.need)} open stretches between walls"
    text = f"{this(say, fact)} needs {say.need(fact)}, and its places lie in {stretches}"
    yield observe(text, fact.candidates, fact)
    alone = by_number(step.marks, "this place is alone in its", "these places are alone in their")
    text = f"a stretch holds one {say.bulb} at most, so each gets one, and {alone} stretch"
    yield observe(text, cells_of(step.marks), fact)
    yield conclude(say, step, fact)


def _in_one_beam(say: Phrases, step: Reasoning) -> Frames:
    courtyard, beam = step.facts
    yield needs(say, courtyard)
    text = f"from {by_pair(courtyard.candidates, 'either', 'any of them')}, it lights this stretch"
    yield observe(text, beam.cells, courtyard)
    yield conclude(say, step, courtyard)


def _spoken_for(say: Phrases, step: Reasoning) -> Frames:
    must, count = step.facts
    yield needs(say, must)
    where = f"{by_pair(must.candidates, 'both', 'all')} are {'beside' if count.cell else 'in'}"
    text = f"{where} {this(say, count, must)}, which has room for just {say.need(count)}"
    yield observe(text, must.candidates, count)
    yield conclude(say, step, count, lead=f"that {say.bulb} is spoken for, so")


def _owed_beams(say: Phrases, step: Reasoning) -> Frames:
    total, *musts = step.facts
    yield needs(say, total)
    yield from (needs(say, must) for must in musts)
    lead = f"that takes every {say.bulb} that {this(say, total)} has room for, so"
    yield conclude(say, step, total, lead=lead)


def _overlap(say: Phrases, step: Reasoning) -> Frames:
    wall, other = step.facts
    shared = [cell for cell in wall.candidates if cell in other.candidates]
    private = [cell for cell in wall.candidates if cell not in shared]
    yield needs(say, wall)
    text = (
        f"it shares {these_places(shared)} with {this(say, other, wall)}, which has room for just"
    )
    yield observe(f"{text} {say.need(other)}", shared, wall, other)
    lead = f"the shared places use up {this(say, other, wall)}, so"
    if private:
        text = f"the {say.bulb}s that it cannot get there must come from {these_places(private)}"
        if cells_of(step.marks, Mark.CROSS):
            yield observe(f"{text}, with none to spare", private, wall)
        else:
            lead = f"{text}, so"
    yield conclude(say, step, other, lead=lead)


def _courtyard_blackout(say: Phrases, step: Reasoning) -> Frames:
    must, courtyard = step.facts
    yield needs(say, must)
    yield (supposed := _suppose_bulb(say, cells_of(step.marks)[0]))
    crosses = tuple((*at, Mark.CROSS) for at in must.candidates if at in courtyard.candidates)
    yield _link(say, ChainLink("R1", crosses, courtyard.cells, courtyard), courtyard)
    yield _left_short(say, must, supposed.marks + crosses)
    yield _refuted(say, step)


def _cases(say: Phrases, step: Reasoning) -> Frames:
    wall = step.facts[0]
    yield needs(say, wall)
    for number, case in enumerate(step.cases):
        marks = [(*at, Mark.BULB if at in case.bulbs else Mark.CROSS) for at in wall.candidates]
        choice = by_number(case.bulbs, f"its {say.bulb} here", f"its {say.bulb}s like this")
        text = f"suppose {'instead ' if number else ''}that {this(say, wall)} had {choice}"
        yield citing(Role.SUPPOSE, text, case.bulbs, wall, marks=marks)
        yield _left_short(say, case.ruined, marks, wall)
    if corners := [cell for cell in cells_of(step.marks) if cell not in wall.candidates]:
        lit = by_number(corners, "this corner", "these corners")
        yield observe(f"every other way to fill {this(say, wall)} lights {lit}", corners, wall)
    is_one_case = len(step.cases) == 1 == wall.need and not corners
    lead = "that broke a rule, so" if is_one_case else "whichever way is left,"
    yield conclude(say, step, wall, lead=lead)


def _claimed_beams(say: Phrases, step: Reasoning) -> Frames:
    first, second, *beams = step.facts
    yield needs(say, first)
    yield needs(say, second)
    text = f"all those places lie in these two stretches, so the two {say.bulb}s light one each"
    yield with_tallies(observe(text, (), *step.facts), (first, second), beams)
    yield with_tallies(conclude(say, step, *beams), (first, second))._replace(tallies=())


def what_if_frames(say: Phrases, step: Reasoning) -> Frames:
    (row, column, mark), breach = step.marks[0], step.facts[0]
    if mark is Mark.BULB:
        text = f"suppose this {say.cell} had no {say.bulb}"
        supposed = marking(Role.SUPPOSE, text, [(row, column, Mark.CROSS)])
    else:
        supposed = _suppose_bulb(say, (row, column))
    chain = [supposed, *(_link(say, link, link.fact) for link in step.chain if link.fact)]
    last = next((link.fact for link in reversed(step.chain) if link.fact), None)
    yield from chain
    if step.is_hopeless:
        text = f"but now every way to finish {this(say, breach)} breaks another rule"
        yield citing(Role.BREAK, text, breach.candidates, breach)
    elif step.is_overfull:
        imagined = set(cells_of(imagined_marks(chain), Mark.BULB))
        bulbs = imagined.intersection(breach.candidates).union(breach.bulbs)
        text = f"but now {this(say, breach, last)} has too many {say.bulb}s"
        yield citing(Role.BREAK, text, bulbs, breach)
    else:
        yield _left_short(say, breach, imagined_marks(chain), last)
    yield conclude(say, step, lead="that broke a rule, so")


def _link(say: Phrases, link: ChainLink, fact: Fact) -> Frame:
    it, result = this(say, fact), outcome(say, link.marks)
    if link.reasoning is not None:
        text = f"then {_gist(say, link.reasoning)}, so {result}"
        return marking(Role.FOLLOW, text, link.marks, *link.reasoning.facts[:2])
    if link.marks[0][2] is Mark.CROSS:
        text = f"then {it} is full, so {result}"
    elif link.technique == "C4":
        text = f"then nothing else can light this {say.cell}, so it needs its own {say.bulb}"
    elif link.technique == "C5":
        text = f"then {it} can be lit from one place only, so {result}"
    elif fact.rule and fact.rule.target == 1:
        text = f"then {it} has only one place left, so {result}"
    else:
        text = f"then {it} needs every place that it has left, so {result}"
    return marking(Role.FOLLOW, text, link.marks, fact)


def _gist(say: Phrases, step: Reasoning) -> str:
    """A step above level 1 in a few words, for the chain of a deep what-if."""
    first, last = step.facts[0], step.facts[min(1, len(step.facts) - 1)]
    it = "this line" if first.axis is not None else this(say, first)
    if step.technique in ("C6", "R4", "C7", "R7"):
        return f"a {say.bulb} here would leave {it} with too few places"
    if step.technique == "C10":
        return f"some ways to finish {it} break a rule"
    if step.technique == "T3":
        return f"{it} needs every stretch that it has left"
    if step.technique == "T4":
        return f"every {say.bulb} of {it} is spoken for"
    if TECHNIQUES[step.technique].is_what_if:
        return f"the other mark here would soon spoil {it}"
    return f"{it} uses up {'this stretch' if last.axis is not None else this(say, last, first)}"


_FRAMES_OF: dict[str, Callable[[Phrases, Reasoning], Frames]] = {
    "C1": _lit,
    **dict.fromkeys(("C2", "T1", "R1"), _full),
    **dict.fromkeys(("C3", "T2", "R2", "C5"), _tight),
    "C4": _lonely,
    **dict.fromkeys(("C6", "R4", "C7"), _blackout),
    "T3": _every_beam,
    "R3": _in_one_beam,
    **dict.fromkeys(("C8", "R5"), _spoken_for),
    "T4": _owed_beams,
    **dict.fromkeys(("C9", "T5", "R6"), _overlap),
    "R7": _courtyard_blackout,
    "C10": _cases,
    "R8": _claimed_beams,
    **dict.fromkeys(COUNTING_CODES, counting_frames),
    **dict.fromkeys(("W1", "W2", "W3"), what_if_frames),
}
