"""The generator beside Simon Tatham's Light Up, then its time for each variant, grade and size.

    python -m benchmarks.generation [--peer /usr/games/sgt-lightup] [--sizes 10 20 40] [--count N]
    python -m benchmarks.generation --against OTHER/bin/lamplighter [--largest]
    python -m benchmarks.generation --styles [--sizes 10 17] [--count N]
    python -m benchmarks.generation --techniques [--count N]

The race is between commands, on one core each, in CPU time without start-up. Both make half-turn
boards with 20% walls at their hardest setting. The table is the CPU time of make_puzzle. With
--against, the race is against another Lamplighter, on patterns and Regional boards.
With --styles there is only a table, with a row for each style, and with --techniques
a row for each technique that a 10x10 can be set for.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from contextlib import suppress
from time import process_time

from lamplighter.engine.errors import GenerationError
from lamplighter.engine.generation.aims import techniques_to_set
from lamplighter.engine.generation.generating import make_puzzle
from lamplighter.engine.generation.recipes import VARIANTS, Recipe, Style, largest_side
from lamplighter.engine.puzzle import Difficulty

RACES = ((14, 100), (25, 20))  # the side of the board, and how many puzzles the peer makes
COMPARED = (  # with how many puzzles we make, and how many the other program does
    ("--size 10 --style mixed", 3000, 400),
    ("--size 10 --variant regional", 1000, 300),
    ("--size 60 --variant regional --style mixed", 8, 1),
)


def cpu_seconds(command: list[str], lines: int) -> float:
    before = os.times()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    after = os.times()
    if len(output.splitlines()) != lines:
        sys.exit(f"{command[0]} did not write {lines} puzzles")
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def seconds_each(program: str, options: str, count: int) -> float:
    """The CPU time of a puzzle from `generate`, without start-up."""

    def run(options: str, count: int) -> float:
        call = f"generate {options} --count {count} --seed 1 --jobs 1 --quiet"
        return cpu_seconds([program, *call.split()], count)

    start_up = min(run("--size 3 --difficulty easy --format jsonl", 1) for _ in range(3))
    return (run(options, count) - start_up) / count


def race(ours: str, peer: str) -> None:
    print(f"{'classic expert':16}{'ours ms':>10}{'peer ms':>10}{'ratio':>8}")
    for side, count in RACES:
        size = f"{side}x{side}"
        options = f"--size {size} --difficulty expert --format tatham"
        our_time = seconds_each(ours, options, 10 * count)
        peer_time = cpu_seconds([peer, "--generate", str(count), f"{size}b20s2d2"], count) / count
        each = "".join(f"{1000 * seconds:10.1f}" for seconds in (our_time, peer_time))
        print(f"{size:16}{each}{peer_time / our_time:7.0f}x", flush=True)


def compare(ours: str, other: str, with_largest: bool) -> None:
    print(f"{'hard':44}{'ours ms':>10}{'other ms':>10}{'ratio':>8}")
    for options, our_count, other_count in COMPARED[: None if with_largest else -1]:
        call = f"{options} --difficulty hard --format jsonl"
        times = seconds_each(ours, call, our_count), seconds_each(other, call, other_count)
        each = "".join(f"{1000 * seconds:10.2f}" for seconds in times)
        print(f"{options:44}{each}{times[1] / times[0]:7.1f}x", flush=True)


def milliseconds(recipe: Recipe, index: int) -> float:
    start = process_time()
    make_puzzle(recipe, 1, index)
    return 1000 * (process_time() - start)


def cell(recipe: Recipe, count: int) -> str:
    runs = max(3, count * 100 // max(100, recipe.area))
    times = [milliseconds(recipe, index) for index in range(runs)]
    return f"{f'{statistics.median(times):.1f} / {max(times):.0f}':>16}"


def style_table(sides: list[int], count: int) -> None:
    print(f"{'median / worst ms':36}{''.join(f'{grade:>16}' for grade in Difficulty)}")
    kinds = [(variant, style, False) for variant in VARIANTS for style in Style]
    for side in sides:
        for variant, style, is_symmetric in (*kinds, ("regional", Style.MIXED, True)):
            recipes = (
                Recipe(variant, side, side, grade, style=style, symmetric_courtyards=is_symmetric)
                for grade in Difficulty
            )
            name = f"{variant} {side}x{side} {style}{' symmetric' * is_symmetric}"
            print(f"{name:36}{''.join(cell(recipe, count) for recipe in recipes)}", flush=True)


def technique_table(count: int) -> None:
    print(f"{'median / worst ms':18}{'anywhere':>16}{'as the opening':>16}")
    for variant in VARIANTS:
        for code in techniques_to_set(variant):
            print(f"{f'{variant} {code}':18}", end="")
            for opens_with in (False, True):
                with suppress(GenerationError):
                    recipe = Recipe(variant, 10, 10, None, technique=code, opens_with=opens_with)
                    print(cell(recipe, count), end="")
            print(flush=True)


def table(sides: list[int], count: int) -> None:
    print(f"{'median / worst ms':18}{''.join(f'{grade:>16}' for grade in Difficulty)}")
    for side in sides:
        for variant in VARIANTS:
            if side > largest_side(variant):
                continue
            print(f"{f'{variant} {side}x{side}':18}", end="")
            for grade in Difficulty:
                print(cell(Recipe(variant, side, side, grade), count), end="")
            print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", default="sgt-lightup", help="from Debian's sgt-puzzles")
    parser.add_argument("--sizes", type=int, nargs="*", metavar="SIDE")
    parser.add_argument("--count", type=int, default=50, help="at 10x10; fewer on larger boards")
    parser.add_argument("--styles", action="store_true", help="time each style instead")
    parser.add_argument("--techniques", action="store_true", help="time each technique instead")
    parser.add_argument("--against", metavar="PROGRAM", help="race another Lamplighter instead")
    parser.add_argument("--largest", action="store_true", help="also on a styled Regional 60x60")
    arguments = parser.parse_args()
    if arguments.techniques:
        technique_table(arguments.count)
        return
    if arguments.styles:
        style_table(arguments.sizes or [10, 17], arguments.count)
        return
    ours = shutil.which("lamplighter")
    if ours and arguments.against:
        compare(ours, arguments.against, arguments.largest)
        return
    peer = shutil.which(arguments.peer) or shutil.which(arguments.peer, path="/usr/games")
    if ours and peer:
        race(ours, peer)
    else:
        print(f"No race: {arguments.peer if ours else 'lamplighter'} is not on the PATH.")
    print()
    table([10, 20, 40] if arguments.sizes is None else arguments.sizes, arguments.count)


if __name__ == "__main__":
    main()
