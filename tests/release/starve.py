"""Fails each of the core's allocations in turn. Runs with failing_malloc.c preloaded."""

import ctypes
import gc
from pathlib import Path

from lamplighter.engine import Game
from tests.release.workloads import LEARNING, WORKLOADS

MOST_TRIALS = 200

process = ctypes.CDLL(None)
attempts, fail_at, live = (
    ctypes.c_long.in_dll(process, name) for name in ("attempts", "fail_at", "live")
)


def watch_core():
    for line in Path("/proc/self/maps").read_text().splitlines():
        if "/engine/core/" in line and " r-xp " in line:
            process.watch(*(ctypes.c_size_t(int(end, 16)) for end in line.split()[0].split("-")))


def list_after_a_failure():
    """A search that has run out of memory may refuse to go on, but may not skip or repeat."""
    solutions, found, failures = Game.from_dict(LEARNING).solutions(), [], 0
    while len(found) < 2:
        try:
            found.append(tuple(next(solutions)))
        except MemoryError:
            if (failures := failures + 1) > 1:
                raise
    return len(set(found)), [Game(Game.from_dict(LEARNING).puzzle, s).is_complete for s in found]


def starve(workload):
    """How many of the trials ended in MemoryError. The others must have found the same."""
    attempts.value, fail_at.value = 0, -1
    expected = repr(workload())  # as text, which keeps no board alive
    total, errors = attempts.value, 0
    for attempt in range(0, total, 1 + total // MOST_TRIALS):
        attempts.value, fail_at.value = 0, attempt
        try:
            assert repr(workload()) == expected, f"a wrong answer when allocation {attempt} fails"
        except MemoryError:
            errors += 1
        gc.collect()
        assert live.value == 0, f"a leak when allocation {attempt} fails"
    return errors


if __name__ == "__main__":
    for job in WORKLOADS:
        job()  # loads every module of the core
    watch_core()
    gc.freeze()
    for job in (*WORKLOADS, list_after_a_failure):
        print(job.__name__, starve(job), flush=True)
