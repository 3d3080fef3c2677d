"""Puts a step into frames: what is observed or supposed, what follows, and the conclusion."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized

from lamplighter.engine import words
from lamplighter.engine.explanation.frames import Frame, Role, imagined_marks
from lamplighter.engine.explanation.phrases import (
    Phrases,
    amount,
    by_number,
    by_pair,
    shared_places,
)
from lamplighter.engine.explanation.reasoning import ChainLink, Fact, Placement, Reasoning, cells_of
from lamplighter.engine.explanation.steps import Step
from lamplighter.engine.explanation.techniques import COUNTING_CODES, TECHNIQUES
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell, CountKind

Frames = Iterator[Frame]


def frames_of(step: Step) -> tuple[Frame, ...]:
    """The step's reason. The last frame concludes, with the step's own marks."""
    return tuple(_FRAMES_OF[step.technique](step.phrases, step.reasoning))


def where_to_look(step: Step) -> Frame:
    """Points at what a step starts from, and says nothing of what follows."""
    say, reasoning = step.phrases, step.reasoning
    if TECHNIQUES[step.technique].is_what_if:
        return _observe(f"look at this {say.cell}", cells_of(step.marks))
    if step.technique in COUNTING_CODES:
        return _observe(f"look at {_these(say, reasoning.demands)}", (), *reasoning.demands)
    facts = [fact for fact in reasoning.facts[:2] if fact.axis is None]
    names = (_this(say, fact, facts[0]) for fact in facts)
    return _observe(f"look at {' and '.join(names)}", (), *facts)


# Parts of frames


def _frame(
    role: Role, text: str, cells: Iterable[Cell], *facts: Fact, marks: Iterable[Placement] = ()
) -> Frame:
    counts = tuple(fact.rule for fact in facts if fact.rule)
    unlit = tuple(fact.cell for fact in facts if fact.cell and not fact.rule)
    stretches = tuple(sorted({fact.cells for fact in facts if fact.axis is not None}))
    shown = tuple(marks), tuple(sorted(cells)), counts, next(iter(unlit), None), unlit[1:]
    return Frame(role, words.sentence(text), *shown, stretches)


def _observe(text: str, cells: Iterable[Cell], *facts: Fact) -> Frame:
    return _frame(Role.OBSERVE, text, cells, *facts)


def _marking(role: Role, text: str, marks: Iterable[Placement], *facts: Fact) -> Frame:
    marks = tuple(marks)
    return _frame(role, text, cells_of(marks), *facts, marks=marks)


def _conclude(say: Phrases, step: Reasoning, *facts: Fact, lead: str = "so") -> Frame:
    return _marking(Role.CONCLUDE, f"{lead} {_outcome(say, step.marks)}", step.marks, *facts)


def _outcome(say: Phrases, marks: tuple[Placement, ...]) -> str:
    bulbs, crosses = cells_of(marks, Mark.BULB), cells_of(marks, Mark.CROSS)
    placed = by_number(bulbs, f"a {say.bulb} goes here", f"{say.bulb}s go here")
    if bulbs and crosses:
        others = by_number(crosses, f"{say.cell} is", f"{say.cell}s are")
        return f"{placed}, and the crossed {others} ruled out"
    if bulbs:
        return placed
    return f"{by_number(crosses, f'this {say.cell} is', f'these {say.cell}s are')} ruled out"


def _this(say: Phrases, fact: Fact, beside: Fact | None = None) -> str:
    """How to point at a fact; `beside` is one that has just been named, and may sound the same."""
    if beside and beside.rule != fact.rule and _this(say, beside) == _this(say, fact):
        return _this(say, fact).replace("this", "this other")
    if fact.rule is None:
        return f"this unlit {say.cell}"
    if fact.rule.kind is CountKind.WALL:
        return f"this {fact.rule.target}"
    return "this courtyard" if fact.rule.kind is CountKind.REGION else f"this {fact.rule.kind}"


def _these(say: Phrases, facts: Sequence[Fact]) -> str:
    """How to point at several facts: "these four 1s", or "this 2 and these two unlit cells"."""
    nouns = [_this(say, fact).removeprefix("this ") for fact in facts]
    if len({noun for noun in nouns if noun.isdigit()}) > 1 and len(facts) > 2:
        nouns = ["number" if noun.isdigit() else noun for noun in nouns]
    if len(set(nouns)) > 2:
        nouns = [noun if noun.startswith("unlit") else "clue" for noun in nouns]
    return " and ".join(
        f"this {noun}" if size == 1 else f"these {amount(size)} {noun}s"
        for noun, size in Counter(nouns).items()
    )


def _places(cells: Sized) -> str:
    return by_number(cells, "this place", f"these {amount(len(cells))} places")


def _needs(say: Phrases, fact: Fact) -> Frame:
    """What a count, an unlit cell or a beam needs, and where that can go."""
    places = _places(fact.candidates)
    if fact.rule is not None:
        only = "only " if len(fact.candidates) == fact.need else ""
        text = f"{_this(say, fact)} needs {say.need(fact)}, and has {only}{places} left"
    elif fact.cell is not None:
        text = f"{_this(say, fact)} can get its light only from a {say.bulb} in {places}"
    else:
        line = ("row", "column")[fact.axis or 0]
        text = f"this {line} needs a {say.bulb} in every open stretch, so one is in {places}"
        return _observe(text, fact.candidates)._replace(counts=say.total_along(fact))
    return _observe(text, fact.candidates, fact)


def _suppose_bulb(say: Phrases, cell: Cell) -> Frame:
    return _marking(Role.SUPPOSE, f"suppose a {say.bulb} stood here", [(*cell, Mark.BULB)])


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
        text = (
            f"{_this(say, fact, beside)} needs {need}, and has {has if left else 'no place'} left"
        )
    elif fact.cell is not None:
        text = f"nothing can light this {say.cell}: every place that could is lit or ruled out"
    else:
        line = ("row", "column")[fact.axis or 0]
        text = f"this stretch has no place left, and its {line} cannot reach its total"
    frame = _frame(Role.BREAK, f"but now {text}", places, fact)
    return frame if fact.axis is None else frame._replace(counts=say.total_along(fact))


def _refuted(say: Phrases, step: Reasoning) -> Frame:
    """The conclusion of an argument that showed one cell as an example of all."""
    is_one = len(step.marks) == 1
    return _conclude(say, step, lead="so" if is_one else "each would do the same, so")


# The techniques


def _lit(say: Phrases, step: Reasoning) -> Frames:
    assert step.bulb is not None
    text = f"this {say.bulb} lights its row and column, as far as a wall"
    yield _observe(text, [step.bulb])
    yield _conclude(say, step, lead=f"no {say.bulb} may stand in its light, so")


def _full(say: Phrases, step: Reasoning) -> Frames:
    fact = step.facts[0]
    state = f"allows no {say.bulb}s{' beside it' if fact.cell else ''}"
    if fact.bulbs:
        bulbs = by_number(fact.bulbs, say.bulb, f"{amount(len(fact.bulbs))} {say.bulb}s")
        state = f"already has its {bulbs}"
    yield _observe(f"{_this(say, fact)} {state}", fact.bulbs, fact)
    yield _conclude(say, step, fact)


def _tight(say: Phrases, step: Reasoning) -> Frames:
    yield _needs(say, step.facts[0])
    yield _conclude(say, step, step.facts[0])


def _lonely(say: Phrases, step: Reasoning) -> Frames:
    text = f"this {say.cell} is unlit, and no other place is left from which light could reach it"
    yield _observe(text, cells_of(step.marks), *step.facts)
    yield _marking(Role.CONCLUDE, f"so it needs its own {say.bulb}", step.marks)


def _blackout(say: Phrases, step: Reasoning) -> Frames:
    yield _needs(say, step.facts[0])
    yield (supposed := _suppose_bulb(say, cells_of(step.marks)[0]))
    yield _left_short(say, step.facts[0], supposed.marks)
    yield _refuted(say, step)


def _every_beam(say: Phrases, step: Reasoning) -> Frames:
    fact = step.facts[0]
    stretches = f"just {amount(fact.need)} open stretches between walls"
    text = f"{_this(say, fact)} needs {say.need(fact)}, and its places lie in {stretches}"
    yield _observe(text, fact.candidates, fact)
    alone = by_number(step.marks, "this place is alone in its", "these places are alone in their")
    text = f"a stretch holds one {say.bulb} at most, so each gets one, and {alone} stretch"
    yield _observe(text, cells_of(step.marks), fact)
    yield _conclude(say, step, fact)


def _in_one_beam(say: Phrases, step: Reasoning) -> Frames:
    courtyard, beam = step.facts
    yield _needs(say, courtyard)
    text = f"from {by_pair(courtyard.candidates, 'either', 'any of them')}, it lights this stretch"
    yield _observe(text, beam.cells, courtyard)
    yield _conclude(say, step, courtyard)


def _spoken_for(say: Phrases, step: Reasoning) -> Frames:
    must, count = step.facts
    yield _needs(say, must)
    where = f"{by_pair(must.candidates, 'both', 'all')} are {'beside' if count.cell else 'in'}"
    text = f"{where} {_this(say, count, must)}, which has room for just {say.need(count)}"
    yield _observe(text, must.candidates, count)
    yield _conclude(say, step, count, lead=f"that {say.bulb} is spoken for, so")


def _owed_beams(say: Phrases, step: Reasoning) -> Frames:
    total, *musts = step.facts
    yield _needs(say, total)
    yield from (_needs(say, must) for must in musts)
    lead = f"that takes every {say.bulb} that {_this(say, total)} has room for, so"
    yield _conclude(say, step, total, lead=lead)


def _overlap(say: Phrases, step: Reasoning) -> Frames:
    wall, other = step.facts
    shared = [cell for cell in wall.candidates if cell in other.candidates]
    private = [cell for cell in wall.candidates if cell not in shared]
    yield _needs(say, wall)
    text = f"it shares {_places(shared)} with {_this(say, other, wall)}, which has room for just"
    yield _observe(f"{text} {say.need(other)}", shared, wall, other)
    if private:
        text = f"the {say.bulb}s that it cannot get there must come from {_places(private)}"
        yield _observe(f"{text}, with none to spare", private, wall)
    lead = f"the shared places use up {_this(say, other, wall)}, so"
    yield _conclude(say, step, other, lead=lead)


def _courtyard_blackout(say: Phrases, step: Reasoning) -> Frames:
    must, courtyard = step.facts
    yield _needs(say, must)
    yield (supposed := _suppose_bulb(say, cells_of(step.marks)[0]))
    crosses = tuple((*at, Mark.CROSS) for at in must.candidates if at in courtyard.candidates)
    yield _link(say, ChainLink("R1", crosses, courtyard.cells, courtyard), courtyard)
    yield _left_short(say, must, supposed.marks + crosses)
    yield _refuted(say, step)


def _cases(say: Phrases, step: Reasoning) -> Frames:
    wall = step.facts[0]
    yield _needs(say, wall)
    for number, case in enumerate(step.cases):
        marks = [(*at, Mark.BULB if at in case.bulbs else Mark.CROSS) for at in wall.candidates]
        choice = by_number(case.bulbs, f"its {say.bulb} here", f"its {say.bulb}s like this")
        text = f"suppose {'instead ' if number else ''}that {_this(say, wall)} had {choice}"
        yield _frame(Role.SUPPOSE, text, case.bulbs, wall, marks=marks)
        yield _left_short(say, case.ruined, marks, wall)
    if corners := [cell for cell in cells_of(step.marks) if cell not in wall.candidates]:
        lit = by_number(corners, "this corner", "these corners")
        yield _observe(f"every other way to fill {_this(say, wall)} lights {lit}", corners, wall)
    yield _conclude(say, step, wall, lead="whichever way is left,")


def _claimed_beams(say: Phrases, step: Reasoning) -> Frames:
    first, second, *beams = step.facts
    yield _needs(say, first)
    yield _needs(say, second)
    text = f"all those places lie in these two stretches, so the two {say.bulb}s light one each"
    yield _observe(text, {*first.candidates, *second.candidates}, first, second, *beams)
    yield _conclude(say, step, first, second, *beams)


def _counting(say: Phrases, step: Reasoning) -> Frames:
    """What needs bulbs, where they can go, that the numbers match, and what follows."""
    places = {cell for fact in step.demands for cell in fact.candidates}
    total = sum(fact.need for fact in step.demands)
    yield from _demands(say, step)
    if shared := shared_places(step):
        where = by_number(shared, "here", "in one of these places")
        text = f"a {say.bulb} {where} would serve two of them, so it has to be counted twice"
        yield _observe(text, shared, *step.demands)
    yield from _supplies(say, step, places)
    is_beams = not any(fact.rule for fact in step.supplies)
    has_doubles = bool(shared) or len(set(step.supplies)) < len(step.supplies)
    doubles = f", if a shared {say.bulb} counts twice" * has_doubles
    result = "each stretch gets one" if is_beams else "all of that room is taken"
    text = (
        f"{say.bulbs(total)} {'are' if total > 1 else 'is'} needed, and there is room for just "
        f"{amount(total)}{doubles}, so {result}"
    )
    yield _observe(text, places, *step.facts)
    bulbs, crosses = cells_of(step.marks, Mark.BULB), cells_of(step.marks, Mark.CROSS)
    if bulbs and is_beams:
        lead = f"{by_number(bulbs, 'one stretch has', 'some stretches have')} only one place, so"
    elif bulbs:
        lead = f"that room cannot be filled without {_places(bulbs)}, so"
    elif places.isdisjoint(crosses):
        lead = f"that leaves no room for any other {say.bulb}, so"
    else:
        idle = "" if places.issuperset(crosses) else " or meet none of the need"
        lead = f"a {say.bulb} here would take up room twice over{idle}, so"
    yield _conclude(say, step, *step.facts, lead=lead)


def _demands(say: Phrases, step: Reasoning) -> Frames:
    """The counts in one frame, and then each unlit cell, with a running total."""
    counts = [fact for fact in step.demands if fact.rule]
    total = sum(fact.need for fact in counts)
    if len(counts) == 1:
        yield _needs(say, counts[0])
    elif counts:
        still = "still " if any(fact.bulbs for fact in counts) else ""
        text = f"{_these(say, counts)} {still}need {say.bulbs(total)} in all, in these places"
        yield _observe(text, {cell for fact in counts for cell in fact.candidates}, *counts)
    for number, fact in enumerate(fact for fact in step.demands if not fact.rule):
        total += 1
        where = by_number(fact.candidates, "here", f"in one of {_places(fact.candidates)}")
        text = f"this {'other ' * bool(number)}unlit {say.cell} needs a {say.bulb} {where}"
        so_far = f". That makes {say.bulbs(total)}"
        yield _observe(text + so_far * (total > 1), fact.candidates, fact)


def _supplies(say: Phrases, step: Reasoning, places: set[Cell]) -> Frames:
    """Each count in a frame, then the beams, and then any that are counted twice."""
    times = Counter(step.supplies)
    groups = [[fact] for fact in times if fact.rule]
    groups += [[f for f in times if not f.rule and times[f] == each] for each in (1, 2)]
    groups = [group for group in groups if group]
    for number, group in enumerate(groups):
        inside = places.intersection(cell for fact in group for cell in fact.candidates)
        which = "all those places are"
        if len(groups) > 1:
            which = f"{_places(inside)} {by_number(inside, 'is', 'are')}"
        first, before = group[0], groups[number - 1][0] if number else None
        if first.rule:
            home = f"{'beside' if first.cell else 'in'} {_this(say, first, before)}"
            text = f"{which} {home}, which has room for just {say.need(first)}"
        else:
            home = by_number(group, "this stretch", f"these {amount(len(group))} stretches")
            text = f"{which} in {home}, and a stretch holds one {say.bulb} at most"
            if times[first] == 2:
                each = "each " * (len(group) > 1)
                text = f"{which} in {home}, {each}with room for one {say.bulb} that counts twice"
        yield _observe(text, inside, *group)


def what_if_frames(say: Phrases, step: Reasoning) -> Frames:
    (row, column, mark), breach = step.marks[0], step.facts[0]
    if mark is Mark.BULB:
        text = f"suppose this {say.cell} had no {say.bulb}"
        supposed = _marking(Role.SUPPOSE, text, [(row, column, Mark.CROSS)])
    else:
        supposed = _suppose_bulb(say, (row, column))
    chain = [supposed, *(_link(say, link, link.fact) for link in step.chain if link.fact)]
    yield from chain
    if step.is_hopeless:
        text = f"but now every way to finish {_this(say, breach)} breaks another rule"
        yield _frame(Role.BREAK, text, breach.candidates, breach)
    elif step.is_overfull:
        imagined = set(cells_of(imagined_marks(chain), Mark.BULB))
        bulbs = imagined.intersection(breach.candidates).union(breach.bulbs)
        text = f"but now {_this(say, breach)} has too many {say.bulb}s"
        yield _frame(Role.BREAK, text, bulbs, breach)
    else:
        yield _left_short(say, breach, imagined_marks(chain))
    yield _conclude(say, step, lead="that broke a rule, so")


def _link(say: Phrases, link: ChainLink, fact: Fact) -> Frame:
    this, outcome = _this(say, fact), _outcome(say, link.marks)
    if link.reasoning is not None:
        text = f"then {_gist(say, link.reasoning)}, so {outcome}"
        return _marking(Role.FOLLOW, text, link.marks, *link.reasoning.facts[:2])
    if link.marks[0][2] is Mark.CROSS:
        text = f"then {this} is full, so {outcome}"
    elif link.technique == "C4":
        text = f"then nothing else can light this {say.cell}, so it needs its own {say.bulb}"
    elif link.technique == "C5":
        text = f"then {this} can be lit from one place only, so {outcome}"
    elif fact.rule and fact.rule.target == 1:
        text = f"then {this} has only one place left, so {outcome}"
    else:
        text = f"then {this} needs every place that it has left, so {outcome}"
    return _marking(Role.FOLLOW, text, link.marks, fact)


def _gist(say: Phrases, step: Reasoning) -> str:
    """A step above level 1 in a few words, for the chain of a deep what-if."""
    first, last = step.facts[0], step.facts[min(1, len(step.facts) - 1)]
    this = "this line" if first.axis is not None else _this(say, first)
    if step.technique in ("C6", "R4", "C7", "R7"):
        return f"a {say.bulb} here would leave {this} with too few places"
    if step.technique == "C10":
        return f"some ways to finish {this} break a rule"
    if step.technique == "T3":
        return f"{this} needs every stretch that it has left"
    if step.technique == "T4":
        return f"every {say.bulb} of {this} is spoken for"
    if TECHNIQUES[step.technique].is_what_if:
        return f"the other mark here would soon spoil {this}"
    return f"{this} uses up {'this stretch' if last.axis is not None else _this(say, last, first)}"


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
    **dict.fromkeys(COUNTING_CODES, _counting),
    **dict.fromkeys(("W1", "W2", "W3"), what_if_frames),
}
