"""Counts the instructions of `Game.from_dict(record).solve()`, with Valgrind.

The count is the same on a busy machine, so it can compare two builds: run it under each.
"""

import argparse
import gc
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.sets import Record, read_sets
from lamplighter.engine import Game


def solve(sets: dict[str, list[Record]]) -> None:
    """Valgrind writes out its count at each call of getppid, which nothing else here makes."""
    gc.freeze()
    for records in sets.values():
        os.getppid()
        for record in records:
            Game.from_dict(record).solve()
    os.getppid()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="JSON Lines (default: our own sets)")
    parser.add_argument("--solve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    sets = read_sets(arguments.files)
    if arguments.solve:
        solve(sets)
        return
    with tempfile.TemporaryDirectory() as folder:
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--dump-before=getppid"]
        valgrind.append(f"--callgrind-out-file={folder}/count")
        command = [sys.executable, "-m", "benchmarks.instructions", "--solve", *arguments.files]
        subprocess.run(valgrind + command, env={**os.environ, "PYTHONHASHSEED": "0"}, check=True)
        # The first dump is of starting up.
        for number, name in enumerate(sets, 2):
            dump = Path(folder, f"count.{number}").read_text()
            count = int(re.findall(r"^totals: (\d+)", dump, re.MULTILINE)[0])
            print(f"{name:12}{count:>18,}")


if __name__ == "__main__":
    main()
