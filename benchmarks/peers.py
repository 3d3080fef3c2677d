"""General solvers, each asked for a solution and then for a second one.

They get the model that our engine uses: a variable for each open cell and for each beam, with
row and column totals counting beams. It is read from the record here, without the engine.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations
from time import perf_counter
from typing import Any, NamedTuple

STATUSES = ("none", "unique", "multiple")
CONFLICT_LIMIT = 200_000
CP_SAT_SECONDS = 30.0
LONGEST_PAIRWISE_BEAM = 12

Record = Mapping[str, Any]


class Answer(NamedTuple):
    status: str
    seconds: float
    """Loading and search, without the time that Python takes to build the encoding."""
    search_seconds: float


class Model:
    """Variables count from 1, the cells first."""

    def __init__(self, record: Record) -> None:
        grid = record["grid"]
        places = [(r, c) for r, row in enumerate(grid) for c, s in enumerate(row) if s == "."]
        self.cells = {place: variable for variable, place in enumerate(places, 1)}
        self.beams: dict[int, list[int]] = {}
        self.counts: list[tuple[list[int], int]] = []
        self._add_lines(grid, record.get("row_totals"), across=True)
        columns = ["".join(column) for column in zip(*grid, strict=True)]
        self._add_lines(columns, record.get("column_totals"), across=False)
        self._add_walls(grid)
        self._add_regions(record.get("regions") or (), record.get("region_totals"))

        beams_through = defaultdict(list)
        for beam, cells in self.beams.items():
            for cell in cells:
                beams_through[cell].append(beam)
        self.clauses = [list(beams) for beams in beams_through.values()]
        for r, row in enumerate(record.get("marks") or ()):
            for mark in re.finditer("[*x]", row):
                cell = self.cells[r, mark.start()]
                self.clauses.append([cell if mark[0] == "*" else -cell])

    @property
    def variable_count(self) -> int:
        return len(self.cells) + len(self.beams)

    @property
    def has_unreachable_count(self) -> bool:
        return any(total > len(terms) for terms, total in self.counts)

    def _add_lines(self, lines: list[str], totals: list[int | None] | None, across: bool) -> None:
        for index, line in enumerate(lines):
            first = self.variable_count + 1
            for run in re.finditer(r"\.+", line):
                places = [(index, at) if across else (at, index) for at in range(*run.span())]
                self.beams[self.variable_count + 1] = [self.cells[place] for place in places]
            if totals and (total := totals[index]) is not None:
                self.counts.append((list(range(first, self.variable_count + 1)), total))

    def _add_walls(self, grid: list[str]) -> None:
        for r, row in enumerate(grid):
            for number in re.finditer("[0-4]", row):
                c = number.start()
                around = ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
                cells = [self.cells[place] for place in around if place in self.cells]
                self.counts.append((cells, int(number[0])))

    def _add_regions(self, regions: Any, totals: list[int | None] | None) -> None:
        members = defaultdict(list)
        for (r, c), cell in self.cells.items():
            if regions and regions[r][c] is not None:
                members[regions[r][c]].append(cell)
        for number, cells in members.items():
            if (total := totals[number] if totals else 1) is not None:
                self.counts.append((cells, total))


def minicard(record: Record, is_compact: bool = True) -> Answer:
    """Beams and counts are native at-most constraints.

    The usual encoding has a clause for each cell that says "a bulb here fills its beam". The
    compact one folds those into the beam's at-most constraint, and so loads far less.
    """
    from pysat.solvers import Minicard

    model = Model(record)
    if model.has_unreachable_count:
        return Answer("none", 0, 0)
    clauses, at_most = list(model.clauses), []
    for beam, cells in model.beams.items():
        clauses.append([-beam, *cells])
        if is_compact:
            at_most.append(([-beam, *cells], 1))
        else:
            clauses += ([beam, -cell] for cell in cells)
            at_most.append((cells, 1))
    for terms, total in model.counts:
        at_most += [(terms, total), ([-term for term in terms], len(terms) - total)]

    start = perf_counter()
    with Minicard(bootstrap_with=clauses) as solver:
        for literals, most in at_most:
            solver.add_atmost(literals, most)
        return _two_searches(solver, model, perf_counter() - start, CONFLICT_LIMIT)


def cadical(record: Record, conflict_limit: int = CONFLICT_LIMIT) -> Answer:
    """Short beams and wall numbers are plain clauses; the rest are sequential counters."""
    from pysat.card import CardEnc
    from pysat.solvers import Cadical195

    model = Model(record)
    if model.has_unreachable_count:
        return Answer("none", 0, 0)
    clauses, top = list(model.clauses), model.variable_count
    for beam, cells in model.beams.items():
        clauses += [[-beam, *cells], *([beam, -cell] for cell in cells)]
    for literals, most in (
        *((cells, 1) for cells in model.beams.values()),
        *model.counts,
        *(([-term for term in terms], len(terms) - total) for terms, total in model.counts),
    ):
        is_short = len(literals) <= (LONGEST_PAIRWISE_BEAM if most == 1 else 4)
        if is_short or most == 0 or most >= len(literals) - 1:
            clauses += ([-one for one in some] for some in combinations(literals, most + 1))
        else:
            counter = CardEnc.atmost(literals, most, top_id=top)
            clauses += counter.clauses
            top = max(top, counter.nv)

    start = perf_counter()
    with Cadical195(bootstrap_with=clauses) as solver:
        return _two_searches(solver, model, perf_counter() - start, conflict_limit)


def _two_searches(solver: Any, model: Model, loading: float, conflict_limit: int) -> Answer:
    searching, found = 0.0, 0
    while True:
        solver.conf_budget(conflict_limit)
        start = perf_counter()
        verdict = solver.solve_limited()
        searching += perf_counter() - start
        found += bool(verdict)
        if not verdict or found == 2 or not model.cells:
            status = "unknown" if verdict is None else STATUSES[found]
            return Answer(status, loading + searching, searching)
        blocking = [-cell for cell in solver.get_model()[: len(model.cells)] if cell > 0]
        start = perf_counter()
        solver.add_clause(blocking)
        loading += perf_counter() - start


def cp_sat(record: Record, has_full_relaxation: bool = False) -> Answer:
    """Linear equations, on one worker. Its own clock covers loading, presolve and search.

    With every constraint in its linear relaxation it is slower on puzzles, but can always count.
    """
    from ortools.sat.python import cp_model

    model, program = Model(record), cp_model.CpModel()
    variables = [program.new_bool_var("") for _ in range(model.variable_count)]

    def literals(numbers: list[int]) -> list[Any]:
        return [variables[n - 1] if n > 0 else ~variables[-n - 1] for n in numbers]

    for clause in model.clauses:
        program.add_bool_or(literals(clause))
    for beam, cells in model.beams.items():
        program.add_exactly_one(literals([-beam, *cells]))
    for terms, total in model.counts:
        program.add(cp_model.LinearExpr.sum(literals(terms)) == min(total, len(terms) + 1))

    seconds, found = 0.0, 0
    while found < 2:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = CP_SAT_SECONDS
        if has_full_relaxation:
            solver.parameters.linearization_level = 2
        verdict = solver.solve(program)
        seconds += solver.wall_time
        if verdict == cp_model.UNKNOWN:
            return Answer("unknown", seconds, seconds)
        if verdict == cp_model.INFEASIBLE:
            break
        found += 1
        cells = variables[: len(model.cells)]
        program.add_bool_or([~cell for cell in cells if solver.value(cell)])
    return Answer(STATUSES[found], seconds, seconds)


PEERS: dict[str, Callable[[Record], Answer]] = {
    "minicard": minicard,
    "minicard-usual": partial(minicard, is_compact=False),
    "cadical": cadical,
    "cp-sat": cp_sat,
}
