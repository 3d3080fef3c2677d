"""Workers on a Dask cluster."""

import logging
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any
from uuid import uuid4

from lamplighter.frontends.cli.failures import Failure, WrongCall
from lamplighter.frontends.cli.runner.chunks import Progress, Reply, Task, run_chunk

CONNECT_SECONDS = 5
RECOUNT_SECONDS = 1


class Cluster:
    """A connection to a scheduler that the user runs. Its workers may come and go."""

    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError:
            raise WrongCall("--scheduler needs Dask: pip install 'lamplighter[cluster]'") from None
        # Every fault reaches the user as one of our sentences, not as Dask's tracebacks.
        logging.disable()
        self._dask: Any = distributed
        self._address = address
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise WrongCall(f"--scheduler: {address} is not an address: {error}") from None
        except (OSError, RuntimeError, TypeError) as error:
            raise Failure(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._warn = warn
        self._futures: set[Any] = set()  # Dask drops work whose future nobody holds
        self._threads: int | None = None
        self._recount_at = 0.0

    @property
    def size(self) -> int:
        if monotonic() >= self._recount_at:
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise self._failure(error) from None
            if threads == 0 and self._threads != 0:
                self._warn(f"the scheduler at {self._address} has no workers; waiting for one")
            self._threads, self._recount_at = threads, monotonic() + RECOUNT_SECONDS
        return self._threads or 1

    def submit(self, task: Task, inputs: Sequence[Any], reply: Callable[[Reply], None]) -> None:
        def on_done(future: Any) -> None:
            reply(self._reply_of(future))
            self._futures.discard(future)
            future.release()

        try:
            future = self._client.submit(_Job(task, inputs), key=f"lamplighter-{uuid4().hex}")
        except Exception as error:
            raise self._failure(error) from None
        self._futures.add(future)
        future.add_done_callback(on_done)

    def close(self) -> None:
        self._client.close()

    def _reply_of(self, future: Any) -> Reply:
        try:
            progress: Progress = future.result()
        except self._dask.KilledWorker:
            return None
        except BaseException as error:  # some of Dask's cancellations are not Exceptions
            return self._failure(error)
        return progress

    def _failure(self, error: BaseException) -> Failure:
        if self._client.status != "running" or isinstance(error, OSError):
            return Failure(f"lost the connection to the Dask scheduler at {self._address}")
        return Failure(
            f"the cluster at {self._address} could not do the work ({error!r}); "
            "its scheduler and workers need this version of lamplighter"
        )


class _Job:
    """A chunk as one opaque callable, so that Dask does not search its inputs for tasks."""

    def __init__(self, task: Task, inputs: Sequence[Any]) -> None:
        self._task = task
        self._inputs = inputs

    def __call__(self) -> Progress:
        from distributed import get_worker

        # Dask cannot stop a running task, so the search asks whether its client still wants it.
        worker = get_worker()
        state = worker.state.tasks.get(worker.get_current_task())
        return run_chunk(
            self._task, self._inputs, lambda: state is None or state.state == "cancelled"
        )
