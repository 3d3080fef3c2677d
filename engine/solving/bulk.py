"""Solving many puzzles in order, in batches and on threads."""

import operator
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, count, starmap
from typing import Any, TypeVar

from lamplighter.engine.core.compiled import CompiledPuzzle, Malformed
from lamplighter.engine.core.result import SolveResult
from lamplighter.engine.core.solving.batch import Batch, BulkSolver, error_result
from lamplighter.engine.core.solving.batch_queue import BatchQueue, Ticket
from lamplighter.engine.errors import PuzzleError, puzzle_error, shown
from lamplighter.engine.limits import Cancel
from lamplighter.engine.position import Position
from lamplighter.engine.puzzle import Puzzle

_Item = TypeVar("_Item")
_Refuse = Callable[[Malformed, int], SolveResult]

_CELLS_ON_ONE_THREAD = 30_000  # in a batch: few enough to stay in the processor's cache
_CELLS_ON_THREADS = 60_000  # enough to pay for passing it between threads
_MOST_THREADS = 256
_BATCHES_AHEAD = 2  # for each thread
_PARTS_AHEAD = 8  # for each thread: puzzles that need a long search, and the runs between them


def solve_many(
    records: Iterable[Mapping[str, Any] | Puzzle | Position],
    threads: int = 1,
    *,
    keep_going: bool = False,
    timeout: float | None = None,
    budget: int | None = None,
    cancel: Cancel | None = None,
) -> Iterator[SolveResult]:
    """What `Game.solve` gives for each record, Puzzle or Game, in order.

    A malformed record raises PuzzleError in its turn, after which the iterator can be read on. With
    `keep_going` its result has the status `error` instead. `timeout` and `budget` are for each
    puzzle; once `cancel` is set, all the rest are `unknown`.

    A source that knows its length is solved in batches, with the GIL released. On one thread any
    other source is never read ahead, so a record may depend on the last result. `threads` includes
    the caller's, and at most 256 are used. They read a few batches ahead, and stop when the
    iterator is dropped. Memory does not grow with the number of records, unless the results are
    kept.
    """
    if isinstance(records, Mapping | str | bytes):
        raise TypeError(f"solve_many takes an iterable of records, not {type(records).__name__}")
    if operator.index(threads) < 1:
        raise ValueError(f"threads must be at least 1, not {shown(threads)}")
    refuse = _as_result if keep_going else _as_exception
    stop = _Stop(cancel)
    solver = BulkSolver(_unpacked, refuse, timeout, budget, stop if threads > 1 else cancel)
    source = iter(records)
    may_be_slow = not operator.length_hint(source)
    # Neither map nor chain ends at an exception, so the caller can go on after one.
    if threads > 1:
        batches = _batches(solver, source, _CELLS_ON_THREADS, may_be_slow)
        return chain.from_iterable(_on_threads(batches, refuse, min(threads, _MOST_THREADS), stop))
    if may_be_slow:  # asking for the next record could keep this one's result waiting
        return map(solver.solve, source)
    batches = _batches(solver, source, _CELLS_ON_ONE_THREAD, may_be_slow)
    return chain.from_iterable(
        [batch.finish(part)] if isinstance(part, int) else part
        for batch in batches
        for part in _parts(batch.run(), refuse)
    )


class _Stop:
    """Cancels searches when the caller says so, or has stopped reading results."""

    def __init__(self, cancel: Cancel | None) -> None:
        self._cancel = cancel
        self.is_abandoned = False

    def is_set(self) -> bool:
        return self.is_abandoned or (self._cancel is not None and self._cancel.is_set())


def _unpacked(record: Any) -> tuple[CompiledPuzzle, bytes]:
    if isinstance(record, Position):
        return record.puzzle.compiled, record.symbols
    if isinstance(record, Puzzle):
        return record.compiled, record.symbols
    compiled = CompiledPuzzle(record)
    return compiled, compiled.read_marks(record.get("marks"))


def _as_result(fault: Malformed, _number: int) -> SolveResult:
    return error_result(str(puzzle_error(fault)))


def _as_exception(fault: Malformed, number: int) -> SolveResult:
    raise PuzzleError(f"record {number}: {puzzle_error(fault)}") from None


def _batches(
    solver: BulkSolver, source: Iterator[object], cells: int, may_be_slow: bool
) -> Iterator[Batch]:
    while True:
        yield (batch := solver.read_batch(source, cells, may_be_slow))
        if batch.is_last:
            return


def _parts(batch: Batch, refuse: _Refuse) -> Iterator[Iterable[SolveResult] | int]:
    """Lists of results, and indexes of unfinished puzzles. An error is raised when reached."""
    yield from batch.parts()
    if batch.refusal is not None:
        yield starmap(refuse, [batch.refusal])
    if batch.failure is not None:
        yield map(_raise, [batch.failure])


def _raise(error: Exception) -> SolveResult:
    raise error


def _on_threads(
    batches: Iterator[Batch], refuse: _Refuse, threads: int, stop: _Stop
) -> Iterator[Iterable[SolveResult]]:
    """The caller's thread reads the records, and shares the batches with the other threads.

    Long searches go to a pool one by one, so that a batch of them is shared out too.
    """
    from concurrent.futures import Future, ThreadPoolExecutor  # slow to import

    queue, pool = BatchQueue(), ThreadPoolExecutor(threads, thread_name_prefix="solve_many")

    def submit(number: int, batch: Batch) -> Ticket:
        if number < threads and not batch.is_last:  # a thread starts when there is work for it
            threading.Thread(target=queue.serve, name="solve_many", daemon=True).start()
        return queue.submit(batch)

    try:
        tickets = _read_ahead(map(submit, count(1), batches), _BATCHES_AHEAD * threads, Ticket.done)
        parts = (
            pool.submit(batch.finish, part) if isinstance(part, int) else part
            for batch in map(Ticket.result, tickets)
            for part in _parts(batch, refuse)
        )
        for part in _read_ahead(
            parts, _PARTS_AHEAD * threads, lambda one: not isinstance(one, Future) or one.done()
        ):
            yield [part.result()] if isinstance(part, Future) else part
    finally:
        stop.is_abandoned = True
        queue.close()
        pool.shutdown(wait=False, cancel_futures=True)


def _read_ahead(
    items: Iterable[_Item], most: int, is_ready: Callable[[_Item], bool]
) -> Iterator[_Item]:
    """The same items in order. While the first is not ready, up to `most` more are fetched."""
    waiting: deque[_Item] = deque()
    for item in items:
        waiting.append(item)
        while waiting and (len(waiting) > most or is_ready(waiting[0])):
            yield waiting.popleft()
    yield from waiting
