"""Hands inputs out in chunks, with bounded work in flight, and puts the results back in order."""

from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from lamplighter.frontends.cli.runner.chunks import (
    HAND_BACK_SECONDS,
    ChunkResult,
    Compute,
    PartlyDone,
    Pool,
    Reply,
)
from lamplighter.frontends.cli.runner.read_ahead import MOST_INPUTS, ReadAhead

CHUNK_SECONDS = HAND_BACK_SECONDS / 4  # the work that a chunk should hold
RUNNING_PER_WORKER = 2  # chunks, so that the next is at hand when one ends
HELD_PER_WORKER = 24  # chunks, counting finished ones that wait behind a slow one
ATTEMPTS = 2  # for an input that runs alone and whose worker dies
WAKE_SECONDS = 0.2  # Windows notices Ctrl-C only between waits


class _Chunk:
    def __init__(self, inputs: list[Any], results: list[Any] | None = None, deaths: int = 0):
        self.inputs = inputs
        self.results = results
        self.deaths = deaths
        self.is_waiting = results is None


class ChunkScheduler:
    """One run of a function on a pool of workers. The arguments are those of `run_in_order`."""

    def __init__(
        self,
        compute: Compute,
        pool: Pool,
        if_worker_dies: Callable[[Any], Any],
        warn: Callable[[str], None],
    ) -> None:
        self._compute = compute
        self._pool = pool
        self._if_worker_dies = if_worker_dies
        self._warn = warn
        self._chunks: list[_Chunk] = []
        self._running = 0
        self._chunk_size = 1  # until inputs prove quick, so that a few hard ones are spread out
        self._events: SimpleQueue[tuple[_Chunk, Reply] | None] = SimpleQueue()

    def results(
        self, inputs: Iterable[Any], size_of: Callable[[Any], int], on_wait: Callable[[], None]
    ) -> Generator[Any, None, None]:
        read_ahead = ReadAhead(inputs, size_of, wake=lambda: self._events.put(None))
        chunks = self._chunks
        try:
            while chunks or not read_ahead.is_finished():
                self._start_more(read_ahead)
                if chunks and (results := chunks[0].results) is not None:
                    del chunks[0]
                    yield from results
                else:
                    on_wait()
                    self._await_event()
        finally:
            read_ahead.close()

    def _start_more(self, read_ahead: ReadAhead) -> None:
        """Start the earliest chunks that wait, and then new ones, as far as there is room."""
        chunks, size = self._chunks, self._pool.size
        for place in range(HELD_PER_WORKER * size):
            if self._running >= RUNNING_PER_WORKER * size:
                return
            if place == len(chunks):
                if not (taken := read_ahead.take(self._chunk_size)):
                    return
                chunks.append(_Chunk(taken))
            if chunks[place].is_waiting:
                self._start(chunks[place])

    def _start(self, chunk: _Chunk) -> None:
        self._running += 1
        chunk.is_waiting = False
        self._pool.submit(
            self._compute, chunk.inputs, lambda reply: self._events.put((chunk, reply))
        )

    def _await_event(self) -> None:
        with suppress(Empty):
            if event := self._events.get(timeout=WAKE_SECONDS):
                chunk, reply = event
                if isinstance(reply, Exception):
                    raise reply
                self._running -= 1
                place = self._chunks.index(chunk)
                parts = (
                    self._after_death(chunk) if reply is None else self._after_result(chunk, reply)
                )
                self._chunks[place : place + 1] = parts

    def _after_result(self, chunk: _Chunk, result: ChunkResult) -> list[_Chunk]:
        done = len(result.results)
        fitting = int(CHUNK_SECONDS * done / max(result.seconds, 1e-6))
        self._chunk_size = max(1, min(fitting, max(self._chunk_size, 4 * done), MOST_INPUTS))
        parts = self._finished(result.results)
        if rest := chunk.inputs[done:]:
            parts += [_Chunk(rest[:1]), *self._spread(rest[1:])]
        return parts

    def _after_death(self, chunk: _Chunk) -> list[_Chunk]:
        if len(chunk.inputs) == 1 and chunk.deaths + 1 == ATTEMPTS:
            return self._finished([self._if_worker_dies(chunk.inputs[0])])
        self._warn("a worker died; its puzzles are tried again")
        if len(chunk.inputs) > 1:
            return self._spread(chunk.inputs)
        return [_Chunk(chunk.inputs, deaths=chunk.deaths + 1)]

    def _finished(self, results: list[Any]) -> list[_Chunk]:
        """Chunks that hold these results, and new ones for whatever is only partly done."""
        chunks = [_Chunk([], done := [])]
        for result in results:
            if not isinstance(result, PartlyDone):
                done.append(result)
                continue
            done += result.results
            if result.inputs:
                chunks += [*self._spread(result.inputs), _Chunk([], done := [])]
        return chunks

    def _spread(self, inputs: list[Any]) -> list[_Chunk]:
        share = len(inputs) // (RUNNING_PER_WORKER * self._pool.size)
        size = max(1, min(share, self._chunk_size))
        return [_Chunk(inputs[start : start + size]) for start in range(0, len(inputs), size)]
