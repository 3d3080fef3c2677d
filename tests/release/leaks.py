"""Measures what solving leaves behind: python -m tests.release.leaks [--solves N]. Needs glibc."""

import argparse
import ctypes
import gc
import json
import random
import sys

from lamplighter.engine import Game
from tests.release.workloads import COUNTING, LEARNING, WORKLOADS
from tests.support.random_boards import random_record

BOARDS = 500
# Python's own caches move a little. In the tests, one object lost in each round is more.
SLACK_BYTES, SLACK_OBJECTS = 16_384, 30

process = ctypes.CDLL(None)


class MallocInfo(ctypes.Structure):
    _fields_ = [("numbers", ctypes.c_size_t * 10)]


def in_use():
    """Bytes from the C allocator, and blocks from Python's."""
    gc.collect()
    getattr(sys, "_clear_internal_caches", getattr(sys, "_clear_type_cache", None))()
    if sanitizer := getattr(process, "__sanitizer_get_current_allocated_bytes", None):
        sanitizer.restype = ctypes.c_size_t
        return sanitizer(), 0
    process.mallinfo2.restype = MallocInfo
    numbers = process.mallinfo2().numbers
    mapped, on_heap = numbers[4], numbers[7]
    return mapped + on_heap, sys.getallocatedblocks()


def growth(job, times):
    for _ in range(3):
        job()
        before = in_use()
    for _ in range(times):
        job()
    return tuple(now - then for now, then in zip(in_use(), before, strict=True))


def is_leak(grown):
    return grown[0] > SLACK_BYTES or grown[1] > SLACK_OBJECTS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solves", type=int, default=1_000_000)
    rounds = parser.parse_args().solves // BOARDS
    rng = random.Random(0)
    records = [LEARNING, COUNTING, *(random_record(rng, 7) for _ in range(BOARDS - 2))]
    # Parsed afresh for each solve, so that a reference kept to any part of one shows.
    lines = [json.dumps(record) for record in records]

    def one_round():
        for line in lines:
            Game.from_dict(json.loads(line)).solve()
        for workload in WORKLOADS:
            workload()

    kept = []
    if not is_leak(growth(lambda: kept.append(process.malloc(1024)), 40)):
        sys.exit("the measurement does not see a deliberate leak")
    grown = growth(one_round, rounds)
    print(f"{rounds * BOARDS:,} solves: {grown[0]:+,} bytes, {grown[1]:+,} Python objects")
    return is_leak(grown)


if __name__ == "__main__":
    sys.exit(main())
