"""Maps a function over a stream of inputs: in this process, in worker processes, or on Dask."""

from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, closing
from typing import TypeVar

from lamplighter.engine import Cancel
from lamplighter.frontends.cli.failures import UsageError
from lamplighter.frontends.cli.runner.chunks import PartlyDone, Pool
from lamplighter.frontends.cli.settings import Parallelism
from lamplighter.puzzles.extras import extra_advice

Input = TypeVar("Input")
Result = TypeVar("Result")


def run_in_order(
    parallelism: Parallelism,
    compute: Callable[[Input, Cancel | None], Result | PartlyDone],
    inputs: Iterable[Input],
    *,
    if_worker_dies: Callable[[Input], Result | PartlyDone],
    warn: Callable[[str], None],
    size_of: Callable[[Input], int] = lambda _: 0,
    on_wait: Callable[[], None] = lambda: None,
) -> Generator[Result, None, None]:
    """The result of each input, in order, as soon as it is known. Close it to stop the workers.

    `compute` must be picklable and repeatable, and pass its second argument on to its searches.
    It may return a PartlyDone in place of a result. `if_worker_dies` gives the result for an input
    that keeps killing its worker, and `size_of` the bytes that an input holds. `warn` tells the
    user, and `on_wait` is called before waiting for workers.
    """
    if not parallelism.has_workers:
        yield from _in_this_process(compute, inputs)
        return

    from lamplighter.frontends.cli.runner.scheduling import ChunkScheduler

    with open_pool(parallelism, warn) as pool:
        yield from ChunkScheduler(compute, pool, if_worker_dies, warn).results(
            inputs, size_of, on_wait
        )


def _in_this_process(
    compute: Callable[[Input, Cancel | None], Result | PartlyDone], inputs: Iterable[Input]
) -> Generator[Result, None, None]:
    for item in inputs:
        if isinstance(result := compute(item, None), PartlyDone):
            yield from result.results
            yield from _in_this_process(compute, result.inputs)
        else:
            yield result


def open_pool(
    parallelism: Parallelism, warn: Callable[[str], None]
) -> AbstractContextManager[Pool]:
    if parallelism.scheduler is None:
        from lamplighter.frontends.cli.runner.processes import ProcessPool

        return closing(ProcessPool(parallelism.jobs))
    try:
        from lamplighter.frontends.cli.runner.cluster import open_cluster
    except ImportError:
        raise UsageError(f"--scheduler needs {extra_advice('cluster', 'distributed')}") from None
    return open_cluster(parallelism.scheduler, warn)
