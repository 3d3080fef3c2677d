"""The setter's findings, held to brute force."""

import json
import random
import threading
from itertools import combinations

import pytest

from lamplighter.engine import Game, generate
from lamplighter.engine.explanation.grading import grade
from lamplighter.engine.setting.analysis.findings import analyse, stages
from lamplighter.engine.setting.clues import clues_of
from lamplighter.puzzles.packs import catalogue
from tests.support import reference
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record

SEEDS = range(3)


def cases(seed, status, count=60, marks=True):
    """Random records with one status, each with its solutions and its analysis."""
    rng = random.Random(f"{status}{seed}")
    while count:
        record = random_record(rng, 5, marks=marks and seed % 3 == 0, smallest_side=1 + seed % 3)
        solutions = reference.completions(record)
        if ("none", "unique", "multiple")[min(2, len(solutions))] == status:
            count -= 1
            found = analyse(Game.from_dict(record))
            assert (found.status, found.unfinished) == (status, ())
            yield record, solutions, found


def places(clues):
    return {(clue.kind, clue.region, clue.row, clue.column) for clue in clues}


def all_places(record):
    grid, marks = record["grid"], record.get("marks") or ()
    found = {("wall", None, *cell) for cell in reference.cells_with(grid, "01234")}
    found |= {("bulb", None, *cell) for cell in reference.cells_with(marks, "*")}
    found |= {("cross", None, *cell) for cell in reference.cells_with(marks, "x")}
    for line, total in enumerate(record.get("row_totals") or ()):
        found |= set() if total is None else {("row", None, line, None)}
    for line, total in enumerate(record.get("column_totals") or ()):
        found |= set() if total is None else {("column", None, None, line)}
    totals = record.get("region_totals")
    for number, cells in regions_of(record).items():
        if not totals or totals[number] is not None:
            found.add(("region", number, *min(cells)))
    return found


def regions_of(record):
    regions = {}
    for r, row in enumerate(record.get("regions") or ()):
        for c, number in enumerate(row):
            if number is not None:
                regions.setdefault(number, set()).add((r, c))
    return regions


def without(record, dropped):
    record = json.loads(json.dumps(record))
    grid = [list(row) for row in record["grid"]]
    marks = [list(row) for row in record.get("marks") or grid]
    for kind, region, row, column in dropped:
        if kind == "wall":
            grid[row][column] = "#"
        elif kind in ("bulb", "cross"):
            marks[row][column] = "."
        elif kind == "region":
            record.setdefault("region_totals", [1] * 99)[region] = None
        else:
            record[f"{kind}_totals"][row if kind == "row" else column] = None
    return {**record, "grid": ["".join(row) for row in grid], "marks": marks}


def solution_count(record, dropped=()):
    return len(reference.completions(without(record, dropped)))


def pieces(record):
    count = 0
    for cells in regions_of(record).values():
        while cells:
            count += 1
            edge = [cells.pop()]
            for r, c in edge:
                near = cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
                cells -= near
                edge += near
    return count


@pytest.mark.parametrize("seed", SEEDS)
def test_a_conflict_cannot_hold_and_has_no_clue_to_spare(seed):
    for record, _, found in cases(seed, "none"):
        conflict = places(found.conflict)
        others = all_places(record) - conflict
        assert conflict <= all_places(record)
        assert solution_count(record, others) == 0
        assert all(solution_count(record, others | {clue}) for clue in conflict)
        if not reference.completions({**record, "marks": None}):
            assert not {kind for kind, *_ in conflict} & {"bulb", "cross"}


@pytest.mark.parametrize("seed", SEEDS)
def test_differing_and_forced_cells_are_exact(seed):
    for record, solutions, found in cases(seed, "multiple"):
        always, ever = frozenset.intersection(*solutions), frozenset.union(*solutions)
        never = reference.cells_with(record["grid"], ".") - ever
        assert list(found.differing) == sorted(ever - always)
        assert found.forced == reference.with_marks(record, always, never)["marks"]
        assert reference.cells_with(found.solution, "*") in solutions


@pytest.mark.parametrize("seed", SEEDS)
def test_a_suggestion_leaves_one_of_the_solutions_and_has_no_number_to_spare(seed):
    for record, solutions, found in cases(seed, "multiple"):
        clues, puzzle, solution = found.suggestion
        suggested = {**puzzle.to_dict(), "marks": record.get("marks")}
        bulbs = reference.cells_with(solution, "*")
        assert reference.completions(suggested) == [bulbs]
        assert bulbs in solutions
        numbers = places(c for c in clues if c.kind not in ("new_wall", "region_cell"))
        assert all(solution_count(suggested, {place}) > 1 for place in numbers)
        if len(numbers) == len(clues):
            assert set(reference.completions(without(suggested, numbers))) == set(solutions)


@pytest.mark.parametrize("seed", SEEDS)
def test_walls_are_only_added_when_no_numbers_would_do(seed):
    for record, solutions, found in cases(seed, "multiple", marks=False):
        if set(record) != {"grid"} or len(solutions) > 64:
            continue
        walls = sorted(reference.cells_with(record["grid"], "#"))
        numberings = [
            [len(bulbs & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}) for r, c in walls]
            for bulbs in solutions
        ]
        can_number = any(numberings.count(numbers) == 1 for numbers in numberings)
        assert can_number == all(clue.kind == "wall" for clue in found.suggestion.clues)


@pytest.mark.parametrize("seed", SEEDS)
def test_removable_clues_are_exact(seed):
    for record, solutions, found in cases(seed, "unique"):
        clues = {place for place in all_places(record) if place[0] not in ("bulb", "cross")}
        assert [reference.cells_with(found.solution, "*")] == solutions
        assert places(found.removable) == {c for c in clues if solution_count(record, {c}) == 1}
        together = places(found.removable_together)
        assert solution_count(record, together) == 1
        assert all(solution_count(record, together | {c}) > 1 for c in clues - together)


def test_the_grade_is_that_of_the_bare_puzzle():
    for record, _, found in cases(0, "unique"):
        graded = grade(Game.from_dict(record).puzzle)
        expected = (graded.difficulty, graded.technique) if graded else (None, None)
        assert (found.difficulty, found.technique) == expected


def test_a_large_board_gets_the_same_findings_as_its_parts():
    """Large boards take short cuts that the boards within reach of brute force never see."""
    parts = [record for record, _, _ in cases(2, "unique", 400) if set(record) == {"grid"}]
    grid, expected = [["#"] * 42 for _ in range(42)], set()
    for number in range(49):
        part, top, left = parts[number % len(parts)], number // 7 * 6, number % 7 * 6
        for row, line in enumerate(part["grid"]):
            grid[top + row][left : left + len(line)] = line
        spare = [clue for clue in all_places(part) if solution_count(part, {clue}) == 1]
        expected |= {("wall", None, top + row, left + column) for *_, row, column in spare}
    found = analyse(Game.from_dict({"grid": ["".join(row) for row in grid]}))
    assert places(found.removable) == expected


def spare_by_solving(record, clues, together):
    """One whole solve for each clue."""
    spare = []
    for clue in clues:
        trial = without(record, places([*spare, clue] if together else [clue]))
        if Game.from_dict({**trial, "marks": None}).solve().status == "unique":
            spare.append(clue)
    return tuple(spare)


@pytest.mark.parametrize("patience", [None, 0, 300])
@pytest.mark.parametrize(("variant", "side"), [("classic", 30), ("akagram", 24), ("regional", 16)])
def test_removable_clues_agree_with_a_solve_for_each(variant, side, patience, monkeypatch):
    """With little patience, the search near the solution hands over to one of the whole board."""
    if patience is not None:
        module = "lamplighter.engine.setting.analysis.removable"
        monkeypatch.setattr(f"{module}._LEAST_PATIENCE", patience)
        monkeypatch.setattr(f"{module}._PATIENCE_PER_CELL", 0)
    for difficulty in ("easy", "expert"):
        puzzle = next(generate(variant, side, side, difficulty, seed=3))
        found, record = analyse(Game(puzzle)), puzzle.to_dict()
        assert found.removable == spare_by_solving(record, clues_of(puzzle), together=False)
        in_turn = dict.fromkeys([*found.removable_together, *found.removable])
        assert found.removable_together == spare_by_solving(record, in_turn, together=True)


def test_a_beam_that_a_rival_has_changed_is_not_probed():
    puzzle = next(p for p in catalogue.find("akagram-medium") if p.id == "akagram-medium-29")
    assert not analyse(puzzle, budget=60_000).unfinished  # it takes 74,000 to probe every beam


def test_totals_go_first_and_clues_that_are_hard_to_settle_last():
    """Without either rule, this takes more than twice the budget."""
    puzzle = next(generate("akagram", 63, 63, "hard", seed=5))
    assert not analyse(puzzle, budget=80_000_000).unfinished


def test_the_work_on_removable_clues_grows_with_the_board_and_not_its_square():
    puzzle = next(generate("classic", 80, 80, "hard", seed=1))
    found = analyse(Game(puzzle), budget=400 * 80 * 80)
    assert found.removable_together
    assert not found.unfinished


def test_a_regional_puzzle_stays_regional_with_whole_courtyards():
    record = {"grid": ["...."] * 4, "regions": [[row] * 4 for row in range(4)]}
    suggested = analyse(Game.from_dict(record)).suggestion.puzzle
    assert suggested.variant == "regional"
    assert pieces(suggested.to_dict()) == 4
    assert len(reference.completions(suggested.to_dict())) == 1


def test_a_suggestion_keeps_the_labels_but_not_the_grade():
    record = {"grid": ["...", ".#.", "..."], "title": "Ring", "difficulty": "hard"}
    suggested = analyse(Game.from_dict(record)).suggestion.puzzle
    assert suggested.to_dict().keys() == {"grid", "title"}


def test_a_conflict_is_nearly_always_a_smallest_one():
    larger = 0
    for record, _, found in cases(2, "none", count=100):
        clues = all_places(record)
        fewer = combinations(clues, min(2, len(found.conflict) - 1))
        larger += any(not solution_count(record, clues.difference(kept)) for kept in fewer)
    assert larger <= 2


def test_huge_region_numbers_and_totals_are_no_trouble():
    regional = {"grid": [".#."], "regions": [[10**30, None, 7]]}
    assert len(analyse(Game.from_dict(regional)).removable) == 2
    [clue] = analyse(Game.from_dict({"grid": [".."], "row_totals": [10**30]})).conflict
    assert clue.value == 10**30


@pytest.mark.parametrize("status", ["none", "multiple", "unique"])
def test_any_budget_gives_only_what_is_true(status):
    cut_short = 0
    for record, _, whole in cases(2, status, count=15):
        for budget in (0, 10, 30, 100, 300, 1000):
            found = analyse(Game.from_dict(record), budget=budget)
            cut_short += bool(found.unfinished) and found.status == status
            if found.status != status:
                assert (found.status, found.unfinished) == ("unknown", ("status",))
                continue
            for name in ("differing", "forced", "difficulty", "removable"):
                assert name in found.unfinished or getattr(found, name) == getattr(whole, name)
            assert set(found.differing) <= set(whole.differing)
            if status == "none":
                assert solution_count(record, all_places(record) - places(found.conflict)) == 0
            if found.suggestion:
                assert solution_count(found.suggestion.puzzle.to_dict()) == 1
    assert cut_short


def test_the_verdict_comes_first_and_cancelling_stops_the_rest():
    cancel = threading.Event()
    findings = stages(Game.from_dict(WORKED_EXAMPLE), cancel=cancel)
    first = next(findings)
    assert (first.status, first.removable) == ("unique", ())
    assert "removable" in first.unfinished
    cancel.set()
    assert list(findings) == []
