"""Brings the bundled puzzles into line with the ladder: python -m benchmarks.packs.update

No puzzle is dropped, because players have results on them. One that no longer has the grade of
its place, or no longer teaches its round, moves to the end of its grade's pack. A new puzzle takes
the empty place, and a new round in `lessons.py` gets its puzzles.
"""

import itertools
import json

from benchmarks.packs.exercises import exercises, teaches
from benchmarks.packs.titles import titles
from lamplighter.engine import Difficulty, Symmetry, grade
from lamplighter.engine.interface.generating import Recipe, make_puzzle
from lamplighter.puzzles.packs import bundled, catalogue
from lamplighter.puzzles.packs.campaign import round_name
from lamplighter.puzzles.packs.lessons import LESSONS

SEED = 2
SOURCE = "Lamplighter"
ROUND_SIZE = 4
STYLES = ("diagonals", "rings", "lattices", "motif", "blocks", "bars", "stars", "snakes")


def regraded(puzzle):
    return puzzle.replace(difficulty=grade(puzzle).difficulty.value)


def like(puzzle, index, style):
    """A new puzzle with another's variant, size, grade and name."""
    size = puzzle.rows, puzzle.columns
    recipe = Recipe(puzzle.variant, *size, puzzle.difficulty, None, Symmetry.HALF_TURN, style)
    # `generate` counts from index 0, so it never gives one of these away.
    return make_puzzle(recipe, SEED, -2 - index).replace(id=puzzle.id)


def campaign(variant, spare):
    """The rounds' puzzles. It takes those that fit out of `spare`."""
    for number, lesson in enumerate(LESSONS[variant], 1):
        kept = [puzzle for puzzle in spare if teaches(puzzle, variant, number)][:ROUND_SIZE]
        spare[:] = [puzzle for puzzle in spare if puzzle not in kept]
        puzzles = [*kept, *exercises(variant, number, skipped=len(kept))]
        for place, puzzle in enumerate(sorted(puzzles, key=lambda puzzle: puzzle.rows), 1):
            name = f"{round_name(variant, number)}-{place}"
            yield regraded(puzzle).replace(id=name, title=f"{lesson.title} {place}")


def updated_packs(variant):
    """Each kind of pack with its puzzles."""
    kinds = (*Difficulty, catalogue.PATTERNS, catalogue.CAMPAIGN)
    packs = {kind: list(bundled.puzzles_of(catalogue.pack_name(variant, kind))) for kind in kinds}
    used = {puzzle.title for pack in packs.values() for puzzle in pack}
    unused = (title for title in titles(variant) if title not in used)
    moved, styles = [], itertools.cycle(STYLES)
    for kind in kinds[:-1]:
        for index, puzzle in enumerate(packs[kind]):
            if regraded(puzzle) != puzzle:
                moved.append(regraded(puzzle))
                style = next(styles) if kind == catalogue.PATTERNS else None
                packs[kind][index] = like(puzzle, index, style).replace(title=next(unused))
    spare = packs[catalogue.CAMPAIGN]
    packs[catalogue.CAMPAIGN] = list(campaign(variant, spare))
    moved += [regraded(puzzle).replace(title=next(unused)) for puzzle in spare]
    for puzzle in sorted(moved, key=lambda puzzle: puzzle.rows * puzzle.columns):
        pack = packs[puzzle.difficulty]
        name = catalogue.pack_name(variant, puzzle.difficulty)
        pack.append(puzzle.replace(id=f"{name}-{len(pack) + 1}"))
    return packs


def main():
    for variant in catalogue.VARIANTS:
        for kind, puzzles in updated_packs(variant).items():
            records = (puzzle.replace(source=SOURCE).to_dict() for puzzle in puzzles)
            lines = (json.dumps(record, separators=(",", ":")) for record in records)
            path = bundled.FOLDER / bundled.file_name(catalogue.pack_name(variant, kind))
            path.write_bytes("".join(f"{line}\n" for line in lines).encode())
            print(f"{path.name}: {len(puzzles)} puzzles", flush=True)


if __name__ == "__main__":
    main()
