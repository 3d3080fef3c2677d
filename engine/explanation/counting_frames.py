"""A counting argument in frames: the need, the room, that the two match, and what follows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lamplighter.engine.explanation.frame_parts import (
    conclude,
    needs,
    observe,
    these,
    these_places,
    this,
)
from lamplighter.engine.explanation.frames import Frame, Tally
from lamplighter.engine.explanation.phrases import Phrases, amount, by_number, shared_places
from lamplighter.engine.explanation.reasoning import Fact, Reasoning, cells_of
from lamplighter.engine.marks import Mark
from lamplighter.engine.puzzle import Cell

_MOST_SQUARES = 8  # more would bury the stretches


def counting_frames(say: Phrases, step: Reasoning) -> Iterator[Frame]:
    """The places stay on the board throughout, and each fact keeps its numbers."""
    demands = sorted(step.demands, key=lambda fact: (not fact.rule, fact.cell or fact.cells[0]))
    places = _places(demands)
    groups = _supply_groups(step.supplies, set(places))
    supplies = [fact for group in groups for fact in group]
    need, room = _tallies(demands, is_room=False), _tallies(supplies, is_room=True)

    yield from _need_frames(say, demands)
    if shared := shared_places(step):
        where = by_number(shared, "here", "in a ringed place")
        text = f"a {say.bulb} {where} would serve two of them, so it counts twice"
        yield with_tallies(observe(text, (), *demands), demands)
    for number, group in enumerate(groups):
        frame = _room_frame(say, groups, number, set(places))
        yield frame._replace(places=places, tallies=tuple(t for t in room if t.fact in group))
    total, is_beams = need[-1].numbers[-1], not any(fact.rule for fact in supplies)
    text = (
        f"{say.bulbs(total)} {'are' if total > 1 else 'is'} needed, and there is room for just "
        f"{amount(total)}, so {'each stretch must give one' if is_beams else 'none can be wasted'}"
    )
    yield with_tallies(observe(text, (), *demands, *supplies), demands, supplies)
    yield from (frame._replace(places=places) for frame in _results(say, step, supplies))


def with_tallies(frame: Frame, demands: Sequence[Fact], supplies: Sequence[Fact] = ()) -> Frame:
    """The frame with the demands' places, and with the need and the room each counted up."""
    tallies = *_tallies(demands, is_room=False), *_tallies(supplies, is_room=True)
    return frame._replace(places=_places(demands), tallies=tallies)


def _places(demands: Sequence[Fact]) -> tuple[Cell, ...]:
    return tuple(sorted(cell for fact in demands for cell in fact.candidates))


def _tallies(facts: Sequence[Fact], *, is_room: bool) -> list[Tally]:
    tallies, first = [], 1
    for fact, times in Counter(facts).items():
        tallies.append(Tally(fact, range(first, first := first + times * fact.need), is_room))
    return tallies


def _need_frames(say: Phrases, demands: Sequence[Fact]) -> Iterator[Frame]:
    """The counts in one frame, and then each unlit cell, with a running total."""
    counts = [fact for fact in demands if fact.rule]
    total = sum(fact.need for fact in counts)
    if len(counts) == 1:
        yield with_tallies(needs(say, counts[0])._replace(cells=()), counts)
    elif counts:
        still = "still " if any(fact.bulbs for fact in counts) else ""
        text = f"{these(say, counts)} {still}need {say.bulbs(total)} in all, in the dotted places"
        yield with_tallies(observe(text, (), *counts), counts)
    for number, fact in enumerate(demands[len(counts) :], 1):
        where = by_number(fact.candidates, "here", f"in one of {these_places(fact.candidates)}")
        text = f"this {'other ' * (number > 1)}unlit {say.cell} needs a {say.bulb} {where}"
        text += f". That makes {say.bulbs(total + number)}" * (total + number > 1)
        yield with_tallies(observe(text, fact.candidates, fact), demands[: len(counts) + number])


def _supply_groups(supplies: Sequence[Fact], places: set[Cell]) -> list[list[Fact]]:
    """Each count alone, then the beams, and then those that count twice, which are there twice.

    Two beams that cross at the only place of both are told as one that counts twice.
    """
    beams: dict[frozenset[Cell], list[Fact]] = {}
    for fact in sorted(supplies, key=lambda fact: -len(fact.candidates)):
        if not fact.rule:
            beams.setdefault(frozenset(places.intersection(fact.candidates)), []).append(fact)
    alike = sorted(beams.values(), key=lambda same: same[0].cells)
    groups = [[fact] * times for fact, times in Counter(supplies).items() if fact.rule]
    groups += [[same[0] for same in alike if len(same) == 1]]
    groups += [[same[0] for same in alike if len(same) > 1 for _ in same]]
    return [group for group in groups if group]


def _room_frame(say: Phrases, groups: list[list[Fact]], number: int, places: set[Cell]) -> Frame:
    group = list(dict.fromkeys(groups[number]))
    first, before = group[0], groups[number - 1][0] if number else None
    inside = places.intersection(cell for fact in group for cell in fact.candidates)
    which = f"{these_places(inside)} {by_number(inside, 'is', 'are')}"
    if len(groups) == 1:
        which, inside = "all those places are", set()
    elif len(inside) > _MOST_SQUARES:
        which, inside = f"{'most' if 2 * len(inside) > len(places) else 'some'} places are", set()
    home = by_number(group, "this stretch", f"these {amount(len(group))} stretches")
    if first.rule:
        home = f"{'beside' if first.cell else 'in'} {this(say, first, before)}"
        text = f"{which} {home}, which has room for just {say.need(first)}"
    elif len(group) < len(groups[number]):
        its = by_number(group, "Its", "In each, the")
        text = f"{which} in {home}. {its} one {say.bulb} may count twice, which is room for two"
    else:
        text = f"{which} in {home}, and a stretch holds one {say.bulb} at most"
    return observe(text, inside, *group)


def _results(say: Phrases, step: Reasoning, supplies: Sequence[Fact]) -> Iterator[Frame]:
    """Why a bulb would waste room in each kind of cell, and what that leaves."""
    served = Counter(_places(step.demands))
    used = Counter(cell for fact in step.supplies for cell in fact.candidates)
    idle = {cell for fact in supplies for cell in fact.candidates if cell not in served}
    costly = [cell for cell in served if used[cell] > served[cell]]
    room = "room" if any(fact.rule for fact in supplies) else "a stretch"
    reasons = [
        observe(f"a {say.bulb} here {waste}", cells, *supplies)
        for cells, waste in (
            (idle, f"is not one of those needed, and would waste {room}"),
            (costly, "would take the room of two and count only once"),
        )
        if cells
    ]
    if bulbs := cells_of(step.marks, Mark.BULB):
        lead = f"{by_number(bulbs, 'one stretch has', 'some stretches have')} only one place left"
    elif len(reasons) == 1:
        lead = reasons.pop().text.removesuffix(".")
    else:
        lead = "there is no room to spare"
    yield from reasons
    yield conclude(say, step, *supplies, lead=f"{lead}, so")
