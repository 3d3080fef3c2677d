"""A slow, plain reading of the graded techniques, on sets, that shares no code with the product."""

from collections import Counter
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from tests.support import reference

CODES = """
    C2 C3 T1 T2 R1 R2 C4 C5 C6 T3 R3 R4 C7 C8 R5 T4 C9 T5 R6 R7 R8 C12 C10 R9 T6 C13 W1 W2
""".split()  # noqa: SIM905
"""The others are too slow to look for in this way at every step; see test_counting.py."""


class Count(NamedTuple):
    kind: str  # C for a wall, T for a total, R for a region
    cells: set
    target: int


class Rules:
    def __init__(self, record):
        self.open = reference.cells_with(record["grid"], ".")
        self.reach = {c: reference.seen_from(c, self.open) | {c} for c in self.open}
        self.beams = [
            {frozenset(o for o in self.reach[c] if o[axis] == c[axis]) for c in self.open}
            for axis in (0, 1)
        ]
        grid = {"grid": record["grid"]}
        blank = {"grid": ["".join(c if c == "." else "#" for c in row) for row in record["grid"]]}
        parts = {
            "C": grid,
            "T": blank | {key: record.get(key) for key in ("row_totals", "column_totals")},
            "R": blank | {key: record.get(key) for key in ("regions", "region_totals")},
        }
        self.counts = [
            Count(kind, *count) for kind, part in parts.items() for count in reference.counts(part)
        ]


class Position:
    """Each technique is a method that yields (bulbs, crosses) wherever it applies."""

    def __init__(self, rules, bulbs, crosses):
        self.rules, self.bulbs, self.crosses = rules, bulbs, crosses
        self.dark = rules.open.difference(*(rules.reach[bulb] for bulb in bulbs))
        self.free = self.dark - crosses

    def easiest(self):
        return next((code for code in CODES if any(self.marks_by(code))), None)

    def marks_by(self, code):
        for bulbs, crosses in getattr(self, code.lower())():
            yield from ((cell, "bulb") for cell in bulbs)
            yield from ((cell, "cross") for cell in crosses)

    def tallies(self, kinds):
        return [
            (count.cells & self.free, count.target - len(count.cells & self.bulbs), count)
            for count in self.rules.counts
            if count.kind in kinds
        ]

    def lighters(self):
        return [self.rules.reach[cell] & self.free for cell in self.dark]

    def open_beams(self, line):
        axis = 0 if len({row for row, _ in line.cells}) == 1 else 1
        return [b & self.free for b in self.rules.beams[axis] if b & line.cells & self.free]

    @cached_property
    def courtyards(self):
        return [free for free, need, count in self.tallies("R") if need == count.target == 1]

    @cached_property
    def needed_beams(self):
        lines = [(self.open_beams(line), need) for _, need, line in self.tallies("T")]
        return [beam for beams, need in lines if len(beams) == need for beam in beams]

    @cached_property
    def must_sets(self):
        return self.lighters() + self.courtyards + self.needed_beams

    def full(self, kind):
        return [((), free) for free, need, _ in self.tallies(kind) if need == 0]

    def tight(self, kind):
        return [(free, ()) for free, need, _ in self.tallies(kind) if need == len(free)]

    def seeing_all(self, cells):
        return {cell for cell in self.free - cells if cells <= self.rules.reach[cell]}

    def spoken_for(self, groups):
        return [((), group - must) for group in groups for must in self.must_sets if must <= group]

    def overlap(self, others):
        for free, need, count in self.tallies("C"):
            for other_free, other_need, other in others:
                if other is not count and free & other_free:
                    if need - len(free - other_free) >= other_need:
                        yield (), other_free - free
                    if need - min(other_need, len(free & other_free)) == len(free - other_free):
                        yield free - other_free, ()

    def c2(self):
        return self.full("C")

    def c3(self):
        return self.tight("C")

    def t1(self):
        return self.full("T")

    def t2(self):
        return self.tight("T")

    def r1(self):
        return self.full("R")

    def r2(self):
        return self.tight("R")

    def c4(self):
        return [({c}, ()) for c in self.free if self.rules.reach[c] & self.free == {c}]

    def c5(self):
        sources = [self.rules.reach[cell] & self.free for cell in self.dark - self.free]
        return [(cells, ()) for cells in sources if len(cells) == 1]

    def c6(self):
        for free, need, _ in self.tallies("C"):
            if len(free) == need + 1:
                yield from (((), self.seeing_all(set(pair))) for pair in combinations(free, 2))

    def t3(self):
        return [(beam, ()) for beam in self.needed_beams if len(beam) == 1]

    def r3(self):
        beams = self.rules.beams[0] | self.rules.beams[1]
        return [((), b & self.free - home) for home in self.courtyards for b in beams if home <= b]

    def r4(self):
        return [((), self.seeing_all(home)) for home in self.courtyards]

    def c7(self):
        return [((), self.seeing_all(cells)) for cells in self.lighters()]

    def c8(self):
        return self.spoken_for([free for free, need, _ in self.tallies("C") if need == 1])

    def r5(self):
        return self.spoken_for(self.courtyards)

    def t4(self):
        for _, need, line in self.tallies("T"):
            beams = self.open_beams(line)
            unowed = [beam for beam in beams if not any(must <= beam for must in self.must_sets)]
            if len(beams) - len(unowed) == need:
                yield (), set().union(*unowed)

    def c9(self):
        return self.overlap(self.tallies("C"))

    def t5(self):
        return self.overlap(self.tallies("T"))

    def r6(self):
        return self.overlap([tally for tally in self.tallies("R") if tally[2].target == 1])

    def r7(self):
        for home in self.courtyards:
            for cell in home:
                removed = home | self.rules.reach[cell]
                if any(cell not in must and must <= removed for must in self.must_sets):
                    yield (), {cell}

    def c10(self):
        for free, need, _ in self.tallies("C"):
            cases = [
                self.after(set(bulbs), free - set(bulbs)) for bulbs in combinations(free, need)
            ]
            cases = [
                case
                for case in cases
                if all(case.lighters()) and all(n <= len(f) for f, n, _ in case.tallies("C"))
            ]
            yield (
                free.intersection(*(case.bulbs for case in cases)),
                self.free.difference(*(case.free | case.bulbs for case in cases)),
            )

    def demands(self, kinds):
        """Each as (candidates, need, the count or None). D is for dark cells, Y for courtyards."""
        found = [tally for tally in self.tallies(kinds) if tally[1]]
        found += [t for t in self.tallies("R") if "Y" in kinds and t[1] == t[2].target == 1]
        lighters = set(map(frozenset, self.lighters())) if "D" in kinds else ()
        return found + [(cells, 1, None) for cells in lighters]

    def arguments(self, demand_kinds, supply_kinds, most_demands, most_bulbs, most_counts):
        """Every choice of demands, with every way to cover them. B is for beams."""
        supplies = self.demands(supply_kinds)
        beams = (beam & self.free for axis in self.rules.beams for beam in axis)
        supplies += [(cells, 1, None) for cells in beams if cells and "B" in supply_kinds]

        def covers(cover, room, usable, chosen):
            short = next((cell for cell, depth in cover.items() if depth < 0), None)
            if short is None:
                yield cover, chosen
            for index, supply in enumerate(usable):
                cells, holds, _ = supply
                counts = sum(each[2] is not None for each in (*chosen, supply))
                if short in cells and holds <= room and counts <= most_counts:
                    more = cover | {cell: cover.get(cell, 0) + 1 for cell in cells}
                    rest = usable[:index] + usable[index + 1 :]
                    yield from covers(more, room - holds, rest, (*chosen, supply))

        def has_own_argument(demand, chosen):
            """Whether it is two arguments, one after the other."""
            parts = (part for n in range(demand[1]) for part in combinations(chosen, n + 1))
            return any(
                sum(holds for _, holds, _ in part) == demand[1]
                and demand[0] <= set().union(*(cells for cells, _, _ in part))
                for part in parts
            )

        for size in range(1, most_demands + 1):
            for demands in combinations(self.demands(demand_kinds), size):
                if (need := sum(need for _, need, _ in demands)) > most_bulbs:
                    continue
                wanted = Counter(cell for cells, _, _ in demands for cell in cells)
                own = [count for _, _, count in demands if count]
                usable = [s for s in supplies if not any(s[2] is count for count in own)]
                for cover, chosen in covers({c: -n for c, n in wanted.items()}, need, usable, ()):
                    if size == 2 and any(has_own_argument(each, chosen) for each in demands):
                        continue
                    crosses = {cell for cell, depth in cover.items() if depth}
                    left = [cells - crosses for cells, _, count in chosen if count is None]
                    bulbs = set().union(*(cells for cells in left if len(cells) == 1))
                    lit = set().union(*(self.rules.reach[bulb] for bulb in bulbs))
                    yield bulbs, crosses | (lit & self.free - bulbs)

    def r8(self):
        return self.arguments("Y", "B", 2, 2, 0)

    def c12(self):
        return self.arguments("DCTR", "B", 2, 6, 0)

    def r9(self):
        return self.arguments("D", "Y", 2, 2, 2)

    def t6(self):
        return self.arguments("DCR", "T", 2, 4, 2)

    def c13(self):
        return self.arguments("DCTR", "BCTR", 2, 6, 6)

    def c14(self):
        return self.arguments("DCR", "BCTR", 4, 6, 2)

    def w1(self):
        return self.what_if(2)

    def w2(self):
        return self.what_if(len(self.free))

    def what_if(self, rounds):
        for cell in sorted(self.free):
            if self.after({cell}, set()).fails_within(rounds):
                yield (), {cell}
            if self.after(set(), {cell}).fails_within(rounds):
                yield {cell}, ()

    def fails_within(self, rounds):
        if (
            not all(self.lighters())
            or any(not 0 <= need <= len(free) for free, need, _ in self.tallies("CTR"))
            or any(len(self.rules.reach[bulb] & self.bulbs) > 1 for bulb in self.bulbs)
            or self.bulbs & self.crosses
        ):
            return True
        steps = self.full("CTR") + self.tight("CTR") + self.c4() + self.c5()
        bulbs, crosses = (set().union(*(step[side] for step in steps)) for side in (0, 1))
        if rounds == 0 or not (bulbs or crosses):
            return False
        return self.after(bulbs, crosses).fails_within(rounds - 1)

    def after(self, bulbs, crosses):
        return Position(self.rules, self.bulbs | bulbs, self.crosses | crosses)
