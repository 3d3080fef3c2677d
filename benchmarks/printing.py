"""Pictures a second from `lamplighter print` with a pattern, for 10x10 boards at 32 pixels a cell.

    python -m benchmarks.printing [--count N] [--rounds N] [--ending png|svg]

Each run writes to a new folder. The fastest counts, less its start-up. The rate is by CPU time.
The gain from `--jobs 2` is by wall time, so it needs idle cores; the command's own share of the CPU
time, which bounds it, does not. This needs Linux.
"""

import argparse
import json
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.bulk import OURS, Run, run, without_start_up
from lamplighter.engine import generate


def pictured(records: list[dict[str, object]], count: int, ending: str, jobs: int) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        source, numbered = Path(folder, "in.jsonl"), zip(range(count), cycle(records))
        source.write_text("".join(json.dumps(r | {"id": f"p{n}"}) + "\n" for n, r in numbered))
        words = [OURS, "print", str(source), f"--jobs={jobs}", "-o", f"{folder}/{{id}}.{ending}"]
        return run(words, Path(folder, "results"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--ending", default="png")
    given = parser.parse_args()
    print("          a second   MB  --jobs 2  own share")
    for variant in ("classic", "akagram", "regional"):
        records = [
            puzzle.to_dict() for puzzle in generate(variant, 10, 10, "easy", count=200, seed=1)
        ]

        def best(jobs: int, records: list[dict[str, object]] = records) -> Run:
            whole, start = (
                [pictured(records, count, given.ending, jobs) for _ in range(given.rounds)]
                for count in (given.count + 2, 2)
            )
            return without_start_up(whole, start)

        one, two = best(1), best(2)
        print(
            f"{variant:10}{given.count / one.cpu_seconds:8.0f}{one.megabytes:5.0f}"
            f"{one.seconds / two.seconds:9.2f}x{two.own_cpu_seconds / two.cpu_seconds:11.0%}"
        )


if __name__ == "__main__":
    main()
