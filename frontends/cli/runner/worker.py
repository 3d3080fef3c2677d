"""A worker process: chunks arrive on standard input, and results leave on standard output."""

import os
import pickle
import signal
import sys
import threading
from contextlib import redirect_stdout
from queue import SimpleQueue
from typing import IO

from lamplighter.frontends.cli.output.streams import noticing_a_closed_pipe
from lamplighter.frontends.cli.runner.chunks import run_chunk

_LENGTH_BYTES = 8


def send(stream: IO[bytes], message: bytes) -> None:
    with noticing_a_closed_pipe(stream):
        stream.write(len(message).to_bytes(_LENGTH_BYTES))
        stream.write(message)
        stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """Raises EOFError if the other end is gone."""
    header = stream.read(_LENGTH_BYTES)
    size = int.from_bytes(header)
    if len(header) < _LENGTH_BYTES or len(message := stream.read(size)) < size:
        raise EOFError
    return message


def serve(replies: IO[bytes]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command decides when work stops
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    try:
        send(replies, b"ready")
        while True:
            send(replies, pickle.dumps(run_chunk(*pickle.loads(requests.get()))))
    except BrokenPipeError:
        os._exit(0)


def _listen(requests: "SimpleQueue[bytes]") -> None:
    """The pipe closes however the command ends, and then so does this worker, even mid-search."""
    with open(0, "rb", closefd=False) as stream:
        try:
            while True:
                requests.put(receive(stream))
        finally:
            os._exit(0)


if __name__ == "__main__":
    results = sys.stdout.buffer
    with redirect_stdout(sys.stderr):  # a stray print must not land among the results
        serve(results)
