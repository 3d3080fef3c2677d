"""The engine and general solvers side by side, each proving uniqueness.

python -m benchmarks.solvers [FILE.jsonl ...] [--peers NAME ...] [--rounds 5]
                             [--up-to SIDE] [--plot FILE]

Our total is one call of solve_many on the whole set, from records to verdicts. Our percentiles
and our curve in the plot are from timing each puzzle on its own, which adds the clock's own time.
"""

import argparse
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from benchmarks.peers import PEERS, Answer
from benchmarks.sets import Record, read_sets
from lamplighter.engine import solve_many, vector_path
from lamplighter.frontends.cli.commands.plot import plot_solved
from lamplighter.frontends.cli.commands.race.percentiles import percentile

OURS = "lamplighter"
LONG_ROUND = 5.0  # seconds; a solver that takes longer over a set runs it once
HEADINGS = ("total ms", "search ms", "median ms", "p99 ms", "worst ms", "undecided")


class Pass(NamedTuple):
    """One solver's run over a set."""

    answers: list[Answer]
    seconds: float
    search_seconds: float

    @property
    def undecided(self) -> int:
        return sum(answer.status == "unknown" for answer in self.answers)


def our_pass(records: list[Record]) -> Pass:
    answers, results = [], solve_many(record for record in records)
    for _ in records:
        start = perf_counter()
        status = next(results).status
        seconds = perf_counter() - start
        answers.append(Answer(status.value, seconds, seconds))
    start = perf_counter()
    statuses = [result.status for result in solve_many(records)]
    seconds = perf_counter() - start
    if statuses != [answer.status for answer in answers]:
        sys.exit("solve_many gives other verdicts in batches than one by one")
    return Pass(answers, seconds, seconds)


def peer_pass(name: str, records: list[Record]) -> Pass:
    answers = [PEERS[name](record) for record in records]
    seconds = sum(answer.seconds for answer in answers)
    return Pass(answers, seconds, sum(answer.search_seconds for answer in answers))


def race(peers: list[str], records: list[Record], rounds: int) -> dict[str, Pass]:
    """Each solver's fastest pass over the whole set. They take turns, to share any noise."""
    best: dict[str, Pass] = {}
    for _ in range(rounds):
        for name in (OURS, *peers):
            if name not in best or best[name].seconds < LONG_ROUND:
                found = our_pass(records) if name == OURS else peer_pass(name, records)
                best[name] = min(best.get(name, found), found, key=lambda one: one.seconds)
    return best


def print_table(results: dict[str, Pass]) -> None:
    ours = results[OURS].seconds
    print(f"  {'':14}", *(f"{heading:>10}" for heading in (*HEADINGS, "ratio", "to search")))
    for name, found in results.items():
        times = [answer.seconds for answer in found.answers]
        seconds = (found.seconds, found.search_seconds)
        spread = (percentile(times, 50), percentile(times, 99), max(times))
        print(
            f"  {name:14}",
            *(f"{1000 * value:10,.2f}" for value in seconds),
            *(f"{1000 * value:10,.4f}" for value in spread),
            f"{found.undecided:10}",
            *(f"{value / ours:9,.1f}x" for value in seconds),
        )
    deciders = [name for name in results if name != OURS and not results[name].undecided]
    if deciders:
        rival = min(deciders, key=lambda name: results[name].seconds)
        print(
            f"  {results[rival].seconds / ours:,.1f}x the fastest peer that decides them all, "
            f"{rival}, and {results[rival].search_seconds / ours:,.1f}x its search alone"
        )


def pooled_up_to(side: int, sets: dict[str, list[Record]]) -> dict[str, list[Record]]:
    records = [
        record
        for records in sets.values()
        for record in records
        if max(len(record["grid"]), len(record["grid"][0])) <= side
    ]
    return {f"{', '.join(sets)}, up to {side}x{side}": records} if records else {}


def disagreements(results: dict[str, Pass], records: list[Record]) -> list[str]:
    lines = []
    for index, record in enumerate(records):
        verdicts = {name: found.answers[index].status for name, found in results.items()}
        if len(set(verdicts.values()) - {"unknown"}) > 1:
            lines.append(f"  DISAGREEMENT on {record.get('id', index + 1)!r}: {verdicts}")
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="default: the project's own puzzles")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--up-to", type=int, metavar="SIDE", help="the small boards, as one set")
    parser.add_argument("--plot", metavar="FILE", help="puzzles solved against time, .svg or .png")
    arguments = parser.parse_args()
    sets = read_sets(arguments.files)
    if arguments.up_to:
        sets = pooled_up_to(arguments.up_to, sets)
    faults, times = 0, {name: [] for name in (OURS, *arguments.peers)}
    for name, records in sets.items():
        print(f"{name}: {len(records):,} puzzles, on {vector_path()}", flush=True)
        results = race(arguments.peers, records, max(1, arguments.rounds))
        print_table(results)
        wrong = disagreements(results, records)
        print(*wrong or ["  all verdicts agree"], sep="\n", end="\n\n", flush=True)
        faults += len(wrong)
        for solver, found in results.items():
            times[solver] += [one.seconds for one in found.answers if one.status != "unknown"]
    if arguments.plot:
        plot_solved(times, arguments.plot, puzzles=sum(map(len, sets.values())))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
