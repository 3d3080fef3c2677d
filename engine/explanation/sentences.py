"""Puts a step into one sentence: what is observed, which rule applies, and what follows."""

from collections import Counter
from collections.abc import Callable, Iterable

from lamplighter.engine import words
from lamplighter.engine.explanation.phrases import (
    Phrases,
    all_of,
    amount,
    any_of,
    by_number,
    by_pair,
    line,
    shared_places,
    shortage,
    stretch,
)
from lamplighter.engine.explanation.reasoning import ChainLink, Fact, Reasoning, cells_of
from lamplighter.engine.explanation.techniques import COUNTING_CODES
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell


def sentence(say: Phrases, step: Reasoning) -> str:
    return words.sentence(_SENTENCE_OF[step.technique](say, step))


def _lit(say: Phrases, step: Reasoning) -> str:
    assert step.bulb is not None
    return (
        f"the {say.bulb} at {words.place(step.bulb)} already lights {all_of(step.marks)}, "
        f"so no {say.bulb} can go there"
    )


def _full(say: Phrases, step: Reasoning) -> str:
    fact = step.facts[0]
    if not fact.bulbs:
        state = f"allows no {say.bulb}s{' beside it' if fact.cell else ''}"
    else:
        bulbs = by_number(fact.bulbs, say.bulb, f"{amount(len(fact.bulbs))} {say.bulb}s")
        state = f"already has its {bulbs}, at {all_of(fact.bulbs)}"
    return f"{say.name(fact)} {state}, so {say.outcome(step)}"


def _tight(say: Phrases, step: Reasoning) -> str:
    fact = step.facts[0]
    if fact.need > 1:
        places = f"only {amount(fact.need)} places left"
        return f"{say.needs(fact)} and has {places}, so {say.outcome(step)}"
    return (
        f"{say.name(fact)} has one place left for its {'last ' if fact.bulbs else ''}{say.bulb}, "
        f"so it goes at {words.place(fact.candidates[0])}"
    )


def _lonely(say: Phrases, step: Reasoning) -> str:
    return (
        f"the {say.cell} at {words.place(cells_of(step.marks)[0])} is unlit and nothing else can "
        f"reach it, so it needs its own {say.bulb}"
    )


def _only_lighter(say: Phrases, step: Reasoning) -> str:
    fact = step.facts[0]
    assert fact.cell is not None
    return (
        f"the unlit {say.cell} at {words.place(fact.cell)} is crossed out and can be lit only "
        f"from {words.place(fact.candidates[0])}, so a {say.bulb} goes there"
    )


def _diagonal(say: Phrases, step: Reasoning) -> str:
    fact = step.facts[0]
    loss = by_pair(fact.candidates, "both", "two of them and leave too few")
    return (
        f"{say.needs_among(fact)}, but a {say.bulb} at {any_of(step.marks)} "
        f"would light {loss}, so {say.outcome(step)}"
    )


def _every_beam(say: Phrases, step: Reasoning) -> str:
    fact, cells = step.facts[0], cells_of(step.marks)
    alone = by_number(cells, "is the only place in its", "are each the only place in their")
    return (
        f"{say.needs(fact)} and has just {amount(fact.need)} open stretches between walls, which "
        f"hold one each; {all_of(cells)} {alone} stretch, so {say.bulbs_at(cells)} "
        f"{by_number(cells, 'goes', 'go')} there"
    )


def _in_one_beam(say: Phrases, step: Reasoning) -> str:
    courtyard, beam = step.facts
    return (
        f"{say.must(courtyard)}, and from {by_pair(courtyard.candidates, 'either', 'any of them')} "
        f"it shines along {line(beam)}, so {say.outcome(step)}"
    )


def _blackout(say: Phrases, step: Reasoning) -> str:
    fact = step.facts[0]
    loss = "the courtyard with no place" if fact.rule else say.nothing_for(fact)
    return (
        f"{say.must(fact)}, but a {say.bulb} at {any_of(step.marks)} would light "
        f"{by_pair(fact.candidates, 'both', 'them all')} and leave {loss}, so {say.outcome(step)}"
    )


def _spoken_for(say: Phrases, step: Reasoning) -> str:
    must, count = step.facts
    return (
        f"{say.must(must)}, {by_pair(must.candidates, 'both', 'all')} "
        f"{'beside' if count.cell else 'in'} {say.name(count)}, which has room for just "
        f"{say.need(count)}, so {say.outcome(step)}"
    )


def _owed_beams(say: Phrases, step: Reasoning) -> str:
    total, *musts = step.facts
    debts = [
        f"at {any_of(must.candidates)} {'for' if must.rule else 'to light'} {say.name(must)}"
        for must in musts
    ]
    if len(debts) == 1:
        return f"{say.needs(total)}, which must go {debts[0]}, so {say.outcome(step)}"
    return (
        f"{say.needs(total)}, and {by_pair(debts, 'both', 'all')} are spoken for: "
        f"one {'; one '.join(debts)}; so {say.outcome(step)}"
    )


def _overlap(say: Phrases, step: Reasoning) -> str:
    wall, other = step.facts
    shared = [cell for cell in wall.candidates if cell in other.candidates]
    private = [cell for cell in wall.candidates if cell not in shared]
    share = f"{amount(other.need)} at {(any_of if other.need == 1 else all_of)(shared)}"
    if not cells_of(step.marks, Mark.CROSS):
        limit = f"{say.name(other)} allows only {share}"
        return f"{say.needs(wall)}, but {limit}, so {say.outcome(step)}"
    observed = say.needs_among(wall)
    if private:
        observed = (
            f"{say.needs(wall)} and can get only {amount(len(private))} from {all_of(private)}, "
            f"which leaves {share}"
        )
    return f"{observed}; that is all that {say.name(other)} has room for, so {say.outcome(step)}"


def _courtyard_blackout(say: Phrases, step: Reasoning) -> str:
    must, courtyard = step.facts
    inside = set(courtyard.candidates)
    outside = [cell for cell in must.candidates if cell not in inside]
    rest = "the other" if len(must.candidates) - len(outside) == 1 else "the others"
    return (
        f"{say.must(must)}, but a {say.bulb} at {all_of(step.marks)} would light "
        f"{all_of(outside)} and fill {say.name(courtyard)}, which holds {rest}, "
        f"so {say.outcome(step)}"
    )


def _cases(say: Phrases, step: Reasoning) -> str:
    wall = step.facts[0]
    choices: dict[Fact, list[str]] = {}
    for case in step.cases:
        choice = " with ".join(map(words.short_place, case.bulbs))
        choices.setdefault(case.ruined, []).append(choice)
    failures = ", and ".join(
        f"choosing {words.listed(failed, conjunction='or')} would leave {say.nothing_for(ruined)}"
        for ruined, failed in choices.items()
    )
    corners = [cell for cell in cells_of(step.marks) if cell not in wall.candidates]
    if corners:
        failures += f"; every other choice lights {all_of(corners)}"
    return f"{say.needs_among(wall)}, but {failures}, so {say.outcome(step)}"


def _claimed_beams(say: Phrases, step: Reasoning) -> str:
    first, second, *beams = step.facts
    one, other = map(stretch, sorted(beams, key=lambda beam: beam.cells))
    return (
        f"{say.name(first)} and {say.name(second)} have places left only in the stretches {one} "
        f"and {other}, so their two {say.bulb}s light both stretches, and {say.outcome(step)}"
    )


def _counting(say: Phrases, step: Reasoning) -> str:
    names = [
        say.name(fact) if fact.rule else f"the unlit {say.cell} {say.name(fact)}"
        for fact in step.demands
    ]
    total = sum(fact.need for fact in step.demands)
    needs = f"{words.listed(names, most=len(names))} need {say.bulbs(total)} in all"
    if len(names) == 1:
        needs = say.needs(step.demands[0]) if step.demands[0].rule else f"{names[0]} needs light"
    beams = [
        stretch(fact) + " (counted twice)" * (times > 1)
        for fact, times in Counter(step.supplies).items()
        if fact.rule is None
    ]
    homes = [
        f"{'beside' if fact.cell else 'in'} {say.name(fact)}" for fact in step.supplies if fact.rule
    ]
    if beams:
        listed = words.listed(beams, most=len(beams))
        homes.insert(0, f"in the {by_number(beams, 'stretch', 'stretches')} {listed}")
    twice = f", counting twice a {say.bulb} that serves two" if shared_places(step) else ""
    return (
        f"{needs}, but {by_number(names, 'its', 'their')} places all lie "
        f"{words.listed(homes, most=len(homes), conjunction='or')}, where there is room for just "
        f"{amount(total)}{twice}, so {say.outcome(step)}"
    )


def _what_if(say: Phrases, step: Reasoning) -> str:
    (row, column, mark), breach = step.marks[0], step.facts[0]
    lit = {link.cells[0]: cells_of(link.marks) for link in step.chain if link.fact is None}
    supposed = f"suppose {words.short_place((row, column))} has"
    if mark is Mark.BULB:
        clauses = [f"{supposed} no {say.bulb}"]
    else:
        clauses = [f"{supposed} a {say.bulb}{_lighting([(row, column)], lit)}"]
    for link in step.chain:
        if link.reasoning is not None:
            reason = _SENTENCE_OF[link.technique](say, link.reasoning)
            clauses.append(f"then ({reason})" if link.reasoning.chain else f"then {reason}")
        elif link.fact is not None:
            light = _lighting(cells_of(link.marks), lit)
            clauses.append(_link(say, link, link.fact, breach) + light)
    if breach.rule is None:
        ending = f"nothing can light {say.name(breach)}"
    elif step.is_hopeless:
        ending = f"no way to finish {say.name(breach)} works"
    elif step.is_overfull:
        ending = f"{say.name(breach)} has too many {say.bulb}s"
    else:
        ending = f"{say.name(breach)} has {shortage(breach)} left"
    return f"{'; '.join(clauses)}; but now {ending}, so {say.outcome(step)}"


def _link(say: Phrases, link: ChainLink, fact: Fact, breach: Fact) -> str:
    name, cells = say.name(fact), cells_of(link.marks)
    if link.marks[0][2] is Mark.CROSS:
        return f"{name} is then full, which rules out {all_of(cells)}"
    if link.technique == "C4":
        return f"{name} then needs its own {say.bulb}"
    if link.technique == "C5":
        return f"{name} can then be lit only by a {say.bulb} at {all_of(cells)}"
    if fact == breach:
        return f"{name} then needs every place it has left, including {all_of(cells)}"
    return f"{name} then needs {say.bulbs_at(cells)} at {all_of(cells)}"


def _lighting(bulbs: Iterable[Cell], lit: dict[Cell, list[Cell]]) -> str:
    cells = sorted(cell for bulb in bulbs for cell in lit.get(bulb, ()))
    return f", lighting {all_of(cells)}" if cells else ""


_SENTENCE_OF: dict[str, Callable[[Phrases, Reasoning], str]] = {
    "C1": _lit,
    **dict.fromkeys(("C2", "T1", "R1"), _full),
    **dict.fromkeys(("C3", "T2", "R2"), _tight),
    "C4": _lonely,
    "C5": _only_lighter,
    "C6": _diagonal,
    "T3": _every_beam,
    "R3": _in_one_beam,
    **dict.fromkeys(("R4", "C7"), _blackout),
    **dict.fromkeys(("C8", "R5"), _spoken_for),
    "T4": _owed_beams,
    **dict.fromkeys(("C9", "T5", "R6"), _overlap),
    "R7": _courtyard_blackout,
    "C10": _cases,
    "R8": _claimed_beams,
    **dict.fromkeys(COUNTING_CODES, _counting),
    **dict.fromkeys(("W1", "W2", "W3"), _what_if),
}
