"""`solve_many`: the results of `Game.solve`, in order, from any iterable, on any threads."""

import itertools
import math
import pickle
import random
import sys
import threading
import time
from types import MappingProxyType

import pytest

from lamplighter.engine import Game, Puzzle, PuzzleError, solve_many
from tests.support import tough_boards
from tests.support.boards import WORKED_EXAMPLE
from tests.support.random_boards import random_record

LOOSE = {"grid": WORKED_EXAMPLE["grid"]}
MALFORMED = {"grid": ["..", ".5"]}
CAUSE = "grid, row 2, column 2: '5' is not a cell; use . for open, # for a wall, or 0 to 4"


def lazily(items):
    yield from items


every_way = pytest.mark.parametrize(
    ("source", "threads"), [(list, 1), (lazily, 1), (list, 3), (lazily, 2)]
)


def whole(result):
    return result.status, result.solution, result.count, result.is_exhaustive, result.stats


def statuses(results):
    return [result.status for result in results]


@every_way
@pytest.mark.parametrize("budget", [0, 40, 3000, 400_000])
def test_each_result_is_that_of_solve(source, threads, budget):
    rng = random.Random(1)
    records = [random_record(rng, 12) for _ in range(150)]
    records = [*records, *map(tough_boards.stubborn, (8, 10, 12, 9))] * 9
    expected = [whole(Game.from_dict(record).solve(budget=budget)) for record in records]
    assert list(map(whole, solve_many(source(records), threads, budget=budget))) == expected


@every_way
def test_records_puzzles_and_games_may_be_mixed(source, threads):
    game = Game.from_dict(LOOSE)
    game.set_marks([(0, 0), (0, 1)], "bulb")
    marked = MappingProxyType(game.to_dict())
    items = [WORKED_EXAMPLE, Puzzle.from_dict(LOOSE), game, game.puzzle, marked]
    expected = ["unique", "multiple", "none", "multiple", "none"]
    assert statuses(solve_many(source(items), threads)) == expected


@every_way
def test_a_malformed_record_raises_in_its_turn_and_the_rest_can_still_be_read(source, threads):
    results = solve_many(source([LOOSE, MALFORMED, None, WORKED_EXAMPLE]), threads)
    assert next(results).status == "multiple"
    with pytest.raises(PuzzleError) as caught:
        next(results)
    assert str(caught.value) == f"record 2: {CAUSE}"
    with pytest.raises(PuzzleError, match="record 3: a puzzle record is an object, not null"):
        next(results)
    assert statuses(results) == ["unique"]


@every_way
def test_keep_going_puts_an_error_in_the_place_of_a_malformed_record(source, threads):
    records = [MALFORMED, LOOSE, {**LOOSE, "marks": []}, "text"]
    results = list(solve_many(source(records), threads, keep_going=True))
    assert statuses(results) == ["error", "multiple", "error", "error"]
    assert (results[0].error, results[0].solution, results[1].error) == (CAUSE, None, None)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_fault_of_the_source_comes_after_the_results_before_it(threads):
    results = solve_many(({"grid": ["." * (2 // n)]} for n in (2, 1, 0)), threads)
    assert statuses(itertools.islice(results, 2)) == ["unique", "multiple"]
    with pytest.raises(ZeroDivisionError):
        next(results)


@pytest.mark.parametrize("threads", [1, 2])
def test_an_endless_source_is_read_only_a_little_ahead(threads):
    numbers = itertools.count()
    results = solve_many(({**LOOSE, "id": str(number)} for number in numbers), threads)
    assert statuses(itertools.islice(results, 3)) == ["multiple"] * 3
    assert next(numbers) < 10_000


def test_the_next_record_may_depend_on_the_last_result():
    seen = []
    records = ({"grid": ["." * (len(seen) + 1)]} for _ in range(3))
    for result in solve_many(records):
        seen.append(result.solution)
    assert [len(rows[0]) for rows in seen] == [1, 2, 3]


def test_a_slow_source_does_not_fill_a_batch_before_any_result_comes():
    numbers = itertools.count()
    next(solve_many((time.sleep(0.01) or LOOSE for _ in numbers), threads=2))
    assert next(numbers) < 10


@every_way
def test_a_timeout_is_for_each_puzzle(source, threads):
    records = [tough_boards.stubborn(), WORKED_EXAMPLE] * 2
    assert statuses(solve_many(source(records), threads, timeout=0.05)) == ["unknown", "unique"] * 2
    assert statuses(solve_many(source(records), threads, timeout=0)) == ["unknown"] * 4


@every_way
def test_results_before_a_long_search_come_at_once_and_it_can_be_cancelled(source, threads):
    cancel = threading.Event()
    records = [WORKED_EXAMPLE, tough_boards.stubborn()]
    results = solve_many(source(records), threads, timeout=math.inf, cancel=cancel)
    assert next(results).status == "unique"
    threading.Timer(0.02, cancel.set).start()
    assert statuses(results) == ["unknown"]


def test_long_searches_of_one_batch_run_side_by_side():
    class Meeting:
        """Cancels a search only once both threads have been seen in a row of slices."""

        def __init__(self):
            self.calls = []

        def is_set(self):
            self.calls.append(threading.get_ident())
            return len(set(self.calls[5:])) == 2 or len(self.calls) > 2000

    meeting = Meeting()
    list(solve_many([tough_boards.stubborn()] * 2, threads=2, timeout=math.inf, cancel=meeting))
    assert len(meeting.calls) < 2000


def test_dropping_the_results_stops_the_threads():
    before = set(threading.enumerate())
    records = [tough_boards.stubborn(10), *[tough_boards.stubborn()] * 4, *[LOOSE] * 1000]
    results = solve_many(records, threads=2, timeout=math.inf)
    next(results)
    started = set(threading.enumerate()) - before
    del results
    for thread in started:
        thread.join(60)
    assert {thread.is_alive() for thread in started} == {False}


def test_no_more_threads_start_than_there_is_work_for():
    before = threading.active_count()
    results = solve_many([LOOSE] * 1000, threads=100_000)
    assert next(results).status == "multiple"
    assert threading.active_count() < before + 10


def test_a_list_is_solved_with_no_python_run_for_each_record():
    calls = []
    results = solve_many([WORKED_EXAMPLE] * 5000)
    sys.setprofile(lambda *event: calls.append(event))
    try:
        assert len(list(results)) == 5000
    finally:
        sys.setprofile(None)
    assert len(calls) < 1000


def test_a_result_can_be_pickled():
    for result in solve_many([WORKED_EXAMPLE, MALFORMED], keep_going=True):
        copy = pickle.loads(pickle.dumps(result))
        assert (whole(copy), copy.error) == (whole(result), result.error)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"records": WORKED_EXAMPLE}, TypeError),
        ({"records": "puzzles.jsonl"}, TypeError),
        ({"records": [], "threads": 0}, ValueError),
        ({"records": [], "timeout": -1}, ValueError),
    ],
)
def test_a_wrong_call_is_refused_at_once(arguments, error):
    with pytest.raises(error):
        solve_many(**arguments)
