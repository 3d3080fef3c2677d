"""A worker process: chunks arrive on standard input, and results leave on standard output."""

import os
import pickle
import signal
import sys
import threading
from contextlib import redirect_stdout
from queue import SimpleQueue
from typing import IO

from lamplighter.frontends.cli.memory import prepare_for_blocks
from lamplighter.frontends.cli.output.streams import noticing_a_closed_pipe
from lamplighter.frontends.cli.runner.chunks import run_chunk


def send(stream: IO[bytes], message: object) -> None:
    with noticing_a_closed_pipe(stream):
        pickle.dump(message, stream)
        stream.flush()


def serve(replies: IO[bytes]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides when work stops
    prepare_for_blocks()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        send(replies, b"ready")
        while True:
            send(replies, run_chunk(*pickle.loads(requests.get())))
    except BrokenPipeError:
        os._exit(0)


def _listen(requests: "SimpleQueue[bytes]") -> None:
    """The pipe closes however the command ends, and then so does this worker, even mid-search."""
    with open(0, "rb", closefd=False) as stream:
        try:
            while True:
                requests.put(pickle.load(stream))
        finally:
            os._exit(0)


if __name__ == "__main__":
    results = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # a stray print must not land among the results
        serve(results)
