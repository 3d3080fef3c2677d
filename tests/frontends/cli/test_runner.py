import sys
from contextlib import closing
from itertools import count

import pytest

from lamplighter.frontends.cli.failures import Failure
from lamplighter.frontends.cli.runner import run_in_order
from lamplighter.frontends.cli.settings import Parallelism
from tests.support import tasks


@pytest.fixture
def on_workers(monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))

    def results(task, inputs, **options):
        two = Parallelism(jobs=2)
        return run_in_order(
            two, task, inputs, if_worker_dies=lambda _: "lost", warn=print, **options
        )

    return results


def test_an_input_that_kills_workers_costs_only_itself(on_workers):
    inputs = [*range(20), -1, *range(20)]
    expected = ["lost" if number < 0 else 2 * number for number in inputs]
    assert list(on_workers(tasks.double_or_die, inputs)) == expected


@pytest.mark.parametrize("quick", [0, 3000])
def test_slow_inputs_are_spread_over_the_workers(on_workers, quick):
    inputs = [*range(quick), "a", "b", *range(quick)]
    assert list(on_workers(tasks.meet, inputs)) == inputs


@pytest.mark.parametrize(("weight", "most"), [(0, 55_000), (100_000, 300)])
def test_work_in_flight_is_bounded_behind_a_slow_input(on_workers, weight, most):
    inputs = count()
    with closing(on_workers(tasks.wait_at_zero, inputs, size_of=lambda _: weight)) as results:
        assert next(results) == 0
        assert next(inputs) < most


def test_a_fault_in_reading_comes_after_the_results_before_it(on_workers):
    results = on_workers(tasks.double_or_die, (6 // number for number in (3, 2, 0)))
    assert [next(results), next(results)] == [4, 6]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_workers_that_cannot_start_end_the_run(on_workers, monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with pytest.raises(Failure, match="cannot start a worker"):
        list(on_workers(tasks.double_or_die, [1]))
