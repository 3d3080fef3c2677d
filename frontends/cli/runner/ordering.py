"""Deals inputs out in chunks, with bounded work in flight, and puts the results back in order."""

from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from lamplighter.frontends.cli.runner.chunks import PATIENCE, Progress, Reply, Task, Workers
from lamplighter.frontends.cli.runner.feed import MOST_INPUTS, Feed

CHUNK_SECONDS = PATIENCE / 4
RUNNING_PER_WORKER = 2
HELD_PER_WORKER = 24  # with those that are done, and wait behind a slow one
ATTEMPTS = 2  # for an input that runs alone and whose worker dies


class _Chunk:
    def __init__(self, inputs: list[Any], results: list[Any] | None = None, deaths: int = 0):
        self.inputs = inputs
        self.results = results
        self.deaths = deaths


class Dealer:
    """One run of a task on workers. The arguments are those of `run_in_order`."""

    def __init__(
        self, task: Task, workers: Workers, lose: Callable[[Any], Any], warn: Callable[[str], None]
    ) -> None:
        self._task = task
        self._workers = workers
        self._lose = lose
        self._warn = warn
        self._chunks: list[_Chunk] = []
        self._running = 0
        self._chunk_size = 1  # until inputs prove quick, so that a few hard ones are spread out
        self._events: SimpleQueue[tuple[_Chunk, Reply] | None] = SimpleQueue()

    def results(
        self, inputs: Iterable[Any], weigh: Callable[[Any], int]
    ) -> Generator[Any, None, None]:
        feed = Feed(inputs, weigh, wake=lambda: self._events.put(None))
        chunks = self._chunks
        try:
            while chunks or not feed.is_finished():
                while self._has_room() and (taken := feed.take(self._chunk_size)):
                    chunks.append(self._start(_Chunk(taken)))
                if chunks and (results := chunks[0].results) is not None:
                    del chunks[0]
                    yield from results
                else:
                    self._await_event()
        finally:
            feed.close()

    def _has_room(self) -> bool:
        size = self._workers.size
        return (
            self._running < RUNNING_PER_WORKER * size and len(self._chunks) < HELD_PER_WORKER * size
        )

    def _start(self, chunk: _Chunk) -> _Chunk:
        self._running += 1
        self._workers.submit(
            self._task, chunk.inputs, lambda reply: self._events.put((chunk, reply))
        )
        return chunk

    def _await_event(self) -> None:
        with suppress(Empty):  # Windows notices Ctrl-C only between waits
            if event := self._events.get(timeout=0.2):
                chunk, reply = event
                if isinstance(reply, Exception):
                    raise reply
                self._running -= 1
                place = self._chunks.index(chunk)
                parts = self._after_death(chunk) if reply is None else self._after(chunk, reply)
                self._chunks[place : place + 1] = parts

    def _after(self, chunk: _Chunk, progress: Progress) -> list[_Chunk]:
        done = len(progress.results)
        fitting = int(CHUNK_SECONDS * done / max(progress.seconds, 1e-6))
        self._chunk_size = max(1, min(fitting, max(self._chunk_size, 4 * done), MOST_INPUTS))
        parts = [_Chunk([], progress.results)]
        if rest := chunk.inputs[done:]:
            parts += [self._start(_Chunk(rest[:1])), *self._spread(rest[1:])]
        return parts

    def _after_death(self, chunk: _Chunk) -> list[_Chunk]:
        if len(chunk.inputs) == 1 and chunk.deaths + 1 == ATTEMPTS:
            return [_Chunk([], [self._lose(chunk.inputs[0])])]
        self._warn("a worker died; its puzzles are tried again")
        if len(chunk.inputs) > 1:
            return self._spread(chunk.inputs)
        return [self._start(_Chunk(chunk.inputs, deaths=chunk.deaths + 1))]

    def _spread(self, inputs: list[Any]) -> list[_Chunk]:
        size = max(1, len(inputs) // (RUNNING_PER_WORKER * self._workers.size))
        starts = range(0, len(inputs), size)
        return [self._start(_Chunk(inputs[start : start + size])) for start in starts]
