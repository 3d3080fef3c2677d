"""Reads inputs ahead in a thread, so that waiting for a slow pipe never holds back a result."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

MOST_INPUTS = 1000
MOST_BYTES = 500_000


class ReadAhead:
    """The inputs that are read but not yet taken: at most about one full chunk.

    `wake` is called when inputs arrive, and when they end.
    """

    def __init__(
        self, inputs: Iterable[Any], size_of: Callable[[Any], int], wake: Callable[[], None]
    ) -> None:
        self._waiting: deque[Any] = deque()
        self._size_of = size_of
        self._wake = wake
        self._is_drained = threading.Event()
        self._has_ended = self._is_closed = False
        self._error: Exception | None = None
        threading.Thread(target=self._read, args=(inputs,), daemon=True).start()

    def take(self, most: int) -> list[Any]:
        """The inputs that have arrived, without waiting for more."""
        waiting = self._waiting
        taken = [waiting.popleft() for _ in range(min(most, len(waiting)))]
        if not waiting:
            self._is_drained.set()
        return taken

    def is_finished(self) -> bool:
        """Whether every input has been taken. Raises whatever ended the reading early."""
        if not self._has_ended or self._waiting:
            return False
        if self._error:
            raise self._error
        return True

    def close(self) -> None:
        self._is_closed = True
        self._is_drained.set()

    def _read(self, inputs: Iterable[Any]) -> None:
        waiting, size_of = self._waiting, self._size_of
        count = weight = 0
        try:
            for item in inputs:
                waiting.append(item)
                if len(waiting) == 1:
                    self._wake()
                count += 1
                weight += size_of(item)
                if count == MOST_INPUTS or weight >= MOST_BYTES:
                    count = weight = 0
                    self._is_drained.clear()
                    if waiting and not self._is_closed:
                        self._is_drained.wait()
                    if self._is_closed:
                        return
        except Exception as error:
            self._error = error
        finally:
            self._has_ended = True
            self._wake()
