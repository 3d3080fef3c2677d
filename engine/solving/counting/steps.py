"""A part as the steps of a sweep: the order of its beams, and the masks that `Sweep` applies."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lamplighter.engine.core.counting.ordering import WEIGHT_OF_A_BIT, Ordering
from lamplighter.engine.solving.counting.parts import Part, holders_of

# The logarithms of the states that a group has while it is half done
_BEAM_WEIGHT = WEIGHT_OF_A_BIT * 5 // 4
_DUE_BEAM_WEIGHT = WEIGHT_OF_A_BIT
_COUNT_BIT_WEIGHT = WEIGHT_OF_A_BIT * 3 // 4
_WORD_BITS = 64


class SweepPlan(NamedTuple):
    masks: list[list[int]]
    cells: list[list[int]]
    """For each step, the cells that may take its bulb."""
    key_bits: int


def ordering_of(part: Part) -> Ordering:
    cells = sorted({cell for beam in part.beams for cell in beam.cells})
    number_of = {cell: number for number, cell in enumerate(cells)}
    groups = [[number_of[cell] for cell in group.cells] for group in part.beams + part.counts]
    weights = [_DUE_BEAM_WEIGHT if beam.need else _BEAM_WEIGHT for beam in part.beams]
    for group in part.counts:
        sums = 1 + min(group.need, len(group.cells) - group.need)
        weights.append(_COUNT_BIT_WEIGHT * ((sums * sums).bit_length() - 1) // 2)
    return Ordering(groups, weights, len(part.beams), len(cells))


def plan_sweep(part: Part, order: list[int]) -> SweepPlan:
    """The steps that finish these beams in turn."""
    key = _Key(part)
    masks, cells = zip(*map(key.finish, order), strict=True)
    return SweepPlan(list(masks), list(cells), key.bits)


class _Key:
    """The fields of a state's key, which are given out and taken back as the sweep goes on."""

    def __init__(self, part: Part) -> None:
        self._groups = part.beams + part.counts
        self._beam_count, self._candidates = len(part.beams), part.candidates
        self._groups_of = holders_of(group.cells for group in self._groups)
        self._left = [dict.fromkeys(group.cells) for group in self._groups]
        self._unit: dict[int, int] = {}  # the lowest bit of each field
        self._used = 0
        self.bits = 0

    def finish(self, beam: int) -> tuple[list[int], list[int]]:
        """The masks of the step that finishes a beam, and the cells that may take its bulb."""
        cells = list(self._left[beam])
        touched = list(dict.fromkeys(group for cell in cells for group in self._groups_of[cell]))
        opening = sum(self._open(group) for group in touched if group not in self._unit)
        unit = self._unit
        crossing = sum(unit[group] for group in touched if beam != group < self._beam_count)
        candidates = [cell for cell in cells if cell in self._candidates]
        placing = [mask for cell in candidates for mask in self._placing(beam, cell)]
        for cell in cells:
            for group in self._groups_of[cell]:
                del self._left[group][cell]
        forbidden = slack = guards = 0
        for group in touched:
            if group >= self._beam_count:
                guards += unit[group] << self._width(group) - 1
                slack += unit[group] * (1 + min(self._groups[group].need, self._room(group)))
            elif self._candidates.isdisjoint(self._left[group]):
                forbidden += 2 * unit[group]
            if not self._left[group]:
                self._used -= unit[group] * (2 ** self._width(group) - 1)
        masks = [opening, unit[beam], crossing, forbidden + guards, slack, guards, self._used]
        return masks + placing, candidates

    def _width(self, group: int) -> int:
        return 2 if group < self._beam_count else self._groups[group].need.bit_length() + 1

    def _open(self, group: int) -> int:
        """Give a group a field within one word. Returns the field's first value, shifted."""
        width, need = self._width(group), self._groups[group].need
        field = 2**width - 1
        shift = next(
            shift
            for shift in count()
            if not self._used & field << shift and shift % _WORD_BITS + width <= _WORD_BITS
        )
        self._used |= field << shift
        self._unit[group] = 1 << shift
        self.bits = max(self.bits, shift + width)
        return (2 * need if group < self._beam_count else field // 2 - need) << shift

    def _placing(self, beam: int, cell: int) -> Iterator[int]:
        groups = self._groups_of[cell]
        yield self._unit[groups[0]] + self._unit[groups[1]]
        yield sum(self._unit[group] for group in groups if group != beam)

    def _room(self, group: int) -> int:
        """The most bulbs that a count can still take: one for each beam, across or down."""
        beams: tuple[set[int], set[int]] = (set(), set())
        for cell in self._left[group]:
            beams[0].add(self._groups_of[cell][0])
            beams[1].add(self._groups_of[cell][1])
            if min(map(len, beams)) >= self._groups[group].need:
                break
        return min(map(len, beams))
