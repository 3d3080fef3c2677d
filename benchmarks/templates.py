"""Takes the clues off puzzles, and times filling their walls in again at each grade.

    python -m benchmarks.templates [FILE.jsonl ...] [--largest CELLS] [--every N] [--digits 012]

Every puzzle made is checked by the search and the grader. Times are CPU time.
"""

import argparse
import statistics
import sys
from pathlib import Path
from time import process_time

from benchmarks.sets import read_sets
from lamplighter.engine import Difficulty, Game, Puzzle, TemplateError, fill_template, grade
from lamplighter.engine.setting.templates.blanks import bare_walls


def attempt(
    walls: Puzzle, wanted: Difficulty | None, call: argparse.Namespace
) -> tuple[bool, float]:
    """Whether a puzzle was made, and the milliseconds until the answer."""
    start = process_time()
    try:
        [puzzle] = fill_template(
            walls, wanted, variant=call.variant, digits=call.digits, symmetry=call.symmetry
        )
    except TemplateError:
        return False, 1000 * (process_time() - start)
    milliseconds = 1000 * (process_time() - start)
    graded = grade(puzzle)
    is_right = Game(puzzle).solve().status == "unique" and bare_walls(puzzle).grid == walls.grid
    if not is_right or (wanted and (graded and graded.difficulty) != wanted):
        sys.exit(f"a wrong puzzle: {puzzle}")
    return True, milliseconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, help="default: the project's own sets")
    parser.add_argument("--largest", type=int, default=400, metavar="CELLS")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth board")
    parser.add_argument("--grades", nargs="+", default=["any", *Difficulty])
    for option in ("--variant", "--digits", "--symmetry"):
        parser.add_argument(option)
    call = parser.parse_args()
    print(f"{'':20}{'boards':>8}{'made':>8}{'share':>8}{'median ms':>11}{'worst ms':>10}")
    for name, records in read_sets(call.files).items():
        boards = [bare_walls(Puzzle.from_dict(record)) for record in records]
        boards = [b for b in boards if b.rows * b.columns <= call.largest][:: call.every]
        for level in call.grades if boards else ():
            wanted = None if level == "any" else Difficulty(level)
            made, times = zip(*(attempt(walls, wanted, call) for walls in boards), strict=True)
            print(
                f"{f'{name} {level}':20}{len(made):8}{sum(made):8}{sum(made) / len(made):8.1%}"
                f"{statistics.median(times):11.1f}{max(times):10.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
