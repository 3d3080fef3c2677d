"""A pool of workers on this machine. Each has its own pipe, so it can die, or be killed, alone.

The standard library's pools fail all their work when one worker dies, and cannot stop a running
task. loky 3.7 does the first as well, so sound puzzles are blamed with the one that kills workers.
Both it and pebble 5.2 leave workers searching after the command is killed, unless given a watchdog,
and with two jobs took twice the processor time on 30 puzzles and a quarter more on 60,000.
"""

import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from lamplighter.frontends.cli.failures import Failure
from lamplighter.frontends.cli.runner import worker
from lamplighter.frontends.cli.runner.chunks import Compute, Reply

_START_ATTEMPTS = 3
_PIPE_BYTES = 1 << 18
_CLOSED = "the workers have been stopped"
_Request = tuple[bytes, Callable[[Reply], None]]


class ProcessPool:
    """Up to `size` workers, each started when there is first work for it."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._requests: SimpleQueue[_Request | None] = SimpleQueue()
        self._idle = threading.Semaphore(0)
        self._workers: list[_Worker] = []
        self._changing = threading.Lock()  # the thread that reads pictures submits too
        self._is_closed = False

    def submit(
        self, compute: Compute, inputs: Sequence[Any], reply: Callable[[Reply], None]
    ) -> None:
        message = pickle.dumps((compute, inputs), pickle.HIGHEST_PROTOCOL)
        with self._changing:
            if self._is_closed:
                raise Failure(_CLOSED)
            self._requests.put((message, reply))
            if len(self._workers) < self.size and not self._idle.acquire(blocking=False):
                self._workers.append(_Worker())
                threading.Thread(
                    target=self._serve_requests, args=(self._workers[-1],), daemon=True
                ).start()

    def close(self) -> None:
        with self._changing:
            self._is_closed = True
        for each in self._workers:
            each.kill()
            self._requests.put(None)

    def _serve_requests(self, process: "_Worker") -> None:
        if sys.platform != "win32":
            # A worker inherits this, so Ctrl-C cannot catch it while it starts.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        while request := self._requests.get():
            message, reply = request
            try:
                result = process.run(message)
                reply(Failure(_CLOSED) if self._is_closed else result)
            except Exception as error:
                reply(error)
            self._idle.release()
        process.release()


class _Worker:
    """A process that is replaced when it dies."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._starting = threading.Lock()
        self._is_killed = False

    def run(self, message: bytes) -> Reply:
        process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        try:
            worker.send(process.stdin, message)
            reply: Reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.release()
            return None
        return reply

    def kill(self) -> None:
        with self._starting:
            self._is_killed = True
            if process := self._process:
                process.kill()
                process.wait()

    def release(self) -> None:
        """Reap the process, and close its pipes."""
        if process := self._process:
            with suppress(OSError), process:
                process.kill()
            self._process = None

    def _start(self) -> subprocess.Popen[bytes]:
        # -P keeps the user's own files, such as a random.py, from standing in for modules.
        command = [sys.executable, "-P", "-m", worker.__name__]
        cause = "it ended at once"
        for _ in range(_START_ATTEMPTS):
            try:
                with self._starting:
                    if self._is_killed:
                        break
                    self._process = process = subprocess.Popen(
                        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                    )
                assert process.stdout
                _enlarge_pipes(process.stdin, process.stdout)
                pickle.load(process.stdout)  # it is ready
                return process
            except EOFError:
                self.release()
            except OSError as error:
                cause = error.strerror or str(error)
        raise Failure(f"cannot start a worker: {cause}; try fewer --jobs")


def _enlarge_pipes(*pipes: IO[bytes] | None) -> None:
    """A chunk that fits its pipe crosses in one call, and neither side waits for the other."""
    if sys.platform == "linux":
        import fcntl

        for pipe in filter(None, pipes):
            with suppress(OSError):  # past the user's quota, the usual size will do
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
