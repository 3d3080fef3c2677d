"""The engine chooses among the readings of a board, and confirms the one chosen."""

import heapq
import math
from collections import ChainMap, defaultdict
from collections.abc import Iterator
from itertools import chain, combinations, islice
from typing import Any

from lamplighter.engine import Game, SolveStatus
from lamplighter.puzzles.picture import guesses
from lamplighter.puzzles.picture.board import Board
from lamplighter.puzzles.picture.guesses import Guesses, Layer, Where

LEGIBLE = 0.9
"""A value at least this likely is never altered. A less likely one needs the engine's word."""
BUDGET = 30_000_000
"""Steps of the engine's work, for a reading that is likely to stand."""
_TRIAL_BUDGET = 300_000
_LEGIBLE_BORDER = 0.97  # higher, since a cursor can pass for a border
_FAIR = 0.6  # the least chance of a value that the engine can confirm
_LONGEST_ODDS = 60  # against a reading that is worth trying
_MOST_TRIALS, _MOST_RIVALS, _MOST_CHANGES = 150, 400, 3

Values = dict[Where, Any]


def is_legible(kept: Guesses, where: Where) -> bool:
    return kept[where][0][0] >= (LEGIBLE if len(where) == 1 else _LEGIBLE_BORDER)


def status_of(values: Values, shape: tuple[int, int], budget: int = _TRIAL_BUDGET) -> SolveStatus:
    return Game.from_dict(guesses.record_of(values, shape)).solve(budget=budget).status


def choose(
    cells: Guesses, layers: list[Layer], shape: tuple[int, int]
) -> tuple[Guesses, Values, SolveStatus]:
    """The likeliest reading that has one solution; failing that, the likeliest."""
    plain = cells | {k: v for layer in layers if layer.is_plain for k, v in layer.guesses.items()}
    optional = [layer.guesses for layer in layers if not layer.is_plain]
    choices = [
        plain | {where: ranked for layer in some for where, ranked in layer.items()}
        for count in range(len(optional) + 1)
        for some in combinations(optional, count)
    ]
    likeliest = [{where: ranked[0][1] for where, ranked in each.items()} for each in choices]
    readings = [
        (kept, values, status_of(values, shape, BUDGET))
        for kept, values in zip(choices, likeliest, strict=True)
    ]
    for reading in readings:
        if reading[2] is SolveStatus.UNIQUE:
            return reading
    for kept, values, _ in readings:
        for changes in islice(_changes(kept), _MOST_TRIALS // len(readings)):
            if status_of(values | changes, shape) is SolveStatus.UNIQUE:
                return kept, values | changes, SolveStatus.UNIQUE
    solvable = [reading for reading in readings if reading[2] is SolveStatus.MULTIPLE]
    return solvable[-1] if solvable else readings[0]


def other_ground(board: Board, cells: Guesses, values: Values) -> Values:
    """Cells of one colour as walls and not floor, or the reverse, if that gives one solution."""
    if any(len(where) == 2 for where in values):
        return {}
    others = list(islice(_changes(cells), _MOST_TRIALS // 10))
    for group in guesses.tints(board, cells):
        flips = dict.fromkeys(group, "#" if cells[group[0]][0][1] == "." else ".")
        for changes in ({}, *others):
            if status_of(values | changes | flips, board.span.shape) is SolveStatus.UNIQUE:
                return changes | flips
    return {}


def unconfirmed(kept: Guesses, values: Values, shape: tuple[int, int]) -> set[Where]:
    """The places that stay doubtful in a reading with one solution.

    The others are legible, or else fairly likely with no rival value that gives one solution too.
    """
    unsure = {where for where in kept if not is_legible(kept, where)}
    rivals = list(islice(_changes(kept), _MOST_RIVALS))
    if len(rivals) == _MOST_RIVALS or len(unsure) > len(kept) / 2:
        return unsure
    doubtful = {x for x in unsure if kept[x][0][0] < _FAIR or kept[x][0][1] != values[x]}
    record = guesses.record_of(values, shape)
    for changes in rivals:
        rival = values | changes
        is_new = doubtful.isdisjoint(changes) and guesses.record_of(rival, shape) != record
        if is_new and status_of(rival, shape) in (SolveStatus.UNIQUE, SolveStatus.UNKNOWN):
            doubtful |= set(changes)
    return doubtful


def _options(kept: Guesses) -> list[tuple[float, Values]]:
    """Other values for places that are not legible, each with the logarithm of its odds.

    One sign is misread in one way wherever it stands, so like changes are also made together.
    """
    by_mistake: dict[tuple[Any, Any], list[tuple[float, Values]]] = defaultdict(list)
    for where, ((best, read), *others) in kept.items():
        for chance, value in () if is_legible(kept, where) else others:
            if chance * _LONGEST_ODDS >= best:
                by_mistake[read, value].append((math.log(best / chance), {where: value}))
    together = [
        (min(cost for cost, _ in alike), dict(ChainMap(*(change for _, change in alike))))
        for alike in by_mistake.values()
        if len(alike) > 1
    ]
    return sorted(chain(*by_mistake.values(), together), key=lambda option: option[0])


def _changes(kept: Guesses) -> Iterator[Values]:
    """A few of the options at once, the likeliest first."""
    options = _options(kept)[:_MOST_RIVALS]
    queue: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    while queue:
        cost, chosen = heapq.heappop(queue)
        if cost > math.log(_LONGEST_ODDS):
            return
        if chosen:
            yield dict(ChainMap(*(options[index][1] for index in chosen)))
        if len(chosen) < _MOST_CHANGES:
            for index in range(chosen[-1] + 1 if chosen else 0, len(options)):
                heapq.heappush(queue, (cost + options[index][0], (*chosen, index)))
