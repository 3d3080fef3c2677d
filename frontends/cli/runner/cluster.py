"""A pool of workers on a Dask cluster.

The client runs on an event loop in a thread of its own, so that the command never waits on the
network for longer than it chooses: Dask's blocking client can hang when its scheduler is gone.
"""

import asyncio
import logging
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any
from uuid import uuid4

from distributed import Client, KilledWorker, get_worker
from distributed.comm.addressing import get_address_host_port
from distributed.utils import silence_logging_cmgr
from distributed.versions import VersionMismatchWarning

from lamplighter.frontends.cli.failures import Failure, UsageError
from lamplighter.frontends.cli.runner.chunks import ChunkResult, Compute, Reply, run_chunk
from lamplighter.frontends.cli.runner.cluster_versions import version_differences

CONNECT_SECONDS = 5.0
RECOUNT_SECONDS = 1.0
DISCONNECT_SECONDS = 0.3


@contextmanager
def open_cluster(address: str, warn: Callable[[str], None]) -> Iterator["ClusterPool"]:
    """While the pool is open, a fault is told in one sentence, and not in Dask's tracebacks."""
    with (
        silence_logging_cmgr(logging.CRITICAL + 1),
        warnings.catch_warnings(action="ignore", category=VersionMismatchWarning),
        closing(ClusterPool(address, warn)) as pool,
    ):
        yield pool


class ClusterPool:
    """A connection to a scheduler that the user runs. Its workers may come and go."""

    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            get_address_host_port(address)
        except ValueError:
            raise UsageError(f"--scheduler takes tcp://HOST:PORT, not {address!r}") from None
        self._address = address
        self._warn = warn
        self._threads: int | None = None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._client = asyncio.run_coroutine_threadsafe(self._connect(), self._loop).result()
        self._counting = asyncio.run_coroutine_threadsafe(self._count_threads(), self._loop)

    @property
    def size(self) -> int:
        return self._threads or 1

    def submit(
        self, compute: Compute, inputs: Sequence[Any], reply: Callable[[Reply], None]
    ) -> None:
        running = asyncio.run_coroutine_threadsafe(
            self._run(_ChunkCall(compute, inputs)), self._loop
        )
        running.add_done_callback(lambda done: reply(done.result()))

    def close(self) -> None:
        self._counting.cancel()
        with suppress(Exception):
            asyncio.run_coroutine_threadsafe(self._leave(), self._loop).result(DISCONNECT_SECONDS)

    async def _connect(self) -> Any:
        try:
            client = await _Client(  # type: ignore[no-untyped-call]
                self._address, timeout=CONNECT_SECONDS, asynchronous=True, set_as_default=False
            )
        except Exception as error:
            unreached = f"cannot reach a Dask scheduler at {self._address}: {error}"
            raise await self._failure(unreached) from None
        if differences := await version_differences(self._address):
            if "lamplighter is" in differences:  # another release may give other results
                await client.close()
                raise await self._failure(differences)
            self._warn(f"the cluster's versions differ, and it may fail: {differences}")
        return client

    async def _failure(self, message: str) -> Failure:
        """A failure that names the versions, if they differ, and otherwise has the message."""
        if differences := await version_differences(self._address):
            message = f"the cluster at {self._address} needs the same versions: {differences}"
        return Failure(message)

    async def _count_threads(self) -> None:
        while True:
            with suppress(Exception):  # if the scheduler is gone, the chunks will say so
                threads = sum((await self._client.nthreads()).values())
                if threads == 0 and self._threads != 0:
                    self._warn(f"the scheduler at {self._address} has no workers; waiting for one")
                self._threads = threads
            await asyncio.sleep(RECOUNT_SECONDS)

    async def _run(self, call: "_ChunkCall") -> Reply:
        try:
            result: ChunkResult = await self._client.submit(call, key=f"lamplighter-{uuid4().hex}")
        except KilledWorker:
            return None
        except (Exception, asyncio.CancelledError) as error:
            if self._client.status != "running":
                lost = f"lost the connection to the Dask scheduler at {self._address}"
                return await self._failure(lost)
            return await self._failure(
                f"the cluster at {self._address} could not do the work ({error!r}); "
                "its scheduler and workers need this version of lamplighter"
            )
        return result

    async def _leave(self) -> None:
        await self._client.close()


class _Client(Client):
    def __del__(self) -> None:
        """Dask would wait here, as Python exits, for a loop that no longer runs."""


class _ChunkCall:
    """A chunk as one opaque callable, so that Dask does not search its inputs for tasks."""

    def __init__(self, compute: Compute, inputs: Sequence[Any]) -> None:
        self._compute = compute
        self._inputs = inputs

    def __call__(self) -> ChunkResult:
        # Dask cannot stop a running task, so the search asks whether its client still wants it.
        worker = get_worker()
        state = worker.state.tasks.get(worker.get_current_task())
        return run_chunk(
            self._compute, self._inputs, lambda: state is None or state.state == "cancelled"
        )
