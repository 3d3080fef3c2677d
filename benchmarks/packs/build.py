"""Rebuilds the bundled puzzles, byte for byte: python -m benchmarks.packs.build"""

import argparse
import itertools
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.packs.exercises import exercises
from benchmarks.packs.titles import titles
from lamplighter.engine import Difficulty, Puzzle, Style, Symmetry, Variant
from lamplighter.engine.interface.generating import Recipe, make_puzzle
from lamplighter.puzzles.packs import bundled, catalogue
from lamplighter.puzzles.packs.campaign import round_name
from lamplighter.puzzles.packs.lessons import LESSONS

SEED = 1
SOURCE = "Lamplighter"

# Rows, columns and how many, for each grade's pack.
_CLASSIC_SIZES = (
    (7, 7, 6), (8, 8, 4), (10, 10, 8), (10, 14, 3), (12, 12, 3), (14, 14, 3), (14, 20, 1),
    (20, 20, 1), (25, 25, 1),
)  # fmt: skip
_OTHER_SIZES = (
    (7, 7, 6), (8, 8, 6), (9, 9, 4), (10, 10, 6), (10, 14, 2), (12, 12, 3), (14, 14, 2), (20, 20, 1)
)  # fmt: skip
# Densities and symmetries take turns, so that neighbours in a pack look different.
_DENSITIES = (20, 17, 23, 20, 15)
_SYMMETRIES = (Symmetry.HALF_TURN, Symmetry.QUARTER_TURN, Symmetry.HALF_TURN, Symmetry.MIRROR)

# A pack of patterns has each family at each grade. The sides take turns within a grade.
_FAMILIES = [style for style in Style if style is not Style.MIXED]
_PATTERN_SIDES = {
    Variant.CLASSIC: (10, 11, 13, 17),
    Variant.AKAGRAM: (9, 10, 11, 13),
    Variant.REGIONAL: (9, 10, 11, 12),
}
# For each grade and family, which of six candidates looked best on a sheet (model-labelled).
_PATTERN_PICKS = {
    Variant.CLASSIC: ("256526641", "363445342", "214155314", "226662632"),
    Variant.AKAGRAM: ("535454456", "263111233", "645214525", "422446646"),
    Variant.REGIONAL: ("422643541", "235661444", "544541313", "516234153"),
}
_GRADED_TITLES = 120  # the titles that the four graded packs use


def graded_pack(variant: Variant, difficulty: Difficulty) -> Iterator[Puzzle]:
    counted = _CLASSIC_SIZES if variant is Variant.CLASSIC else _OTHER_SIZES
    sizes = [(rows, columns) for rows, columns, count in counted for _ in range(count)]
    skipped = list(Difficulty).index(difficulty) * len(sizes)
    names = itertools.islice(titles(variant), skipped, None)
    for index, (rows, columns) in enumerate(sizes):
        symmetry = _SYMMETRIES[index % len(_SYMMETRIES)] if rows == columns else None
        density = _DENSITIES[index % len(_DENSITIES)]
        recipe = Recipe(variant, rows, columns, difficulty, density, symmetry)
        name = f"{catalogue.pack_name(variant, difficulty)}-{index + 1}"
        # `generate` counts from index 0, so it never gives one of these away.
        yield make_puzzle(recipe, SEED, -2 - index).replace(id=name, title=next(names))


def pattern_pack(variant: Variant) -> Iterator[Puzzle]:
    names = itertools.islice(titles(variant), _GRADED_TITLES, None)
    kinds = itertools.product(Difficulty, _FAMILIES)
    picks = map(int, "".join(_PATTERN_PICKS[variant]))
    for index, ((grade, family), pick) in enumerate(zip(kinds, picks, strict=True)):
        side = _PATTERN_SIDES[variant][index % len(_PATTERN_SIDES[variant])]
        is_symmetric = variant is Variant.REGIONAL and index % 5 > 0
        recipe = Recipe(variant, side, side, grade, style=family, symmetric_courtyards=is_symmetric)
        name = f"{catalogue.pack_name(variant, catalogue.PATTERNS)}-{index + 1}"
        yield make_puzzle(recipe, SEED, -1 - pick).replace(id=name, title=next(names))


def campaign_pack(variant: Variant) -> Iterator[Puzzle]:
    for number, lesson in enumerate(LESSONS[variant], 1):
        for place, puzzle in enumerate(exercises(variant, number), 1):
            name = f"{round_name(variant, number)}-{place}"
            yield puzzle.replace(id=name, title=f"{lesson.title} {place}")


def pack_file(puzzles: Iterable[Puzzle]) -> bytes:
    records = (puzzle.replace(source=SOURCE).to_dict() for puzzle in puzzles)
    return "".join(f"{json.dumps(record, separators=(',', ':'))}\n" for record in records).encode()


def build(folder: Path, variants: Iterable[Variant] = catalogue.VARIANTS) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for variant in variants:
        contents = {
            catalogue.CAMPAIGN: campaign_pack(variant),
            catalogue.PATTERNS: pattern_pack(variant),
        }
        contents.update((grade, graded_pack(variant, grade)) for grade in Difficulty)
        for kind, puzzles in contents.items():
            path = folder / bundled.file_name(catalogue.pack_name(variant, kind))
            path.write_bytes(pack_file(puzzles))
            print(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Rebuild the bundled puzzles.")
    parser.add_argument(
        "folder", type=Path, help="puzzles/packs/data, to replace those of a checkout"
    )
    build(parser.parse_args().folder)
