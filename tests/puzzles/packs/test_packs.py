import datetime
from collections import Counter
from pathlib import Path

import pytest

from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.packs.daily import daily_puzzle
from tests.support import reference
from tests.support.good_puzzles import assert_fair, is_connected, walls_of

PACKS = catalogue.all_packs()
PUZZLES = [puzzle for pack in PACKS for puzzle in pack.puzzles]


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
def test_every_puzzle_is_unique_and_of_its_grade(pack):
    for puzzle in pack.puzzles:
        assert_fair(puzzle, pack.variant, puzzle.difficulty)
        assert pack.name.endswith(("campaign", "patterns", puzzle.difficulty))
        assert is_connected(reference.cells_with(puzzle.grid, "."))


@pytest.mark.parametrize("variant", catalogue.VARIANTS)
def test_each_variant_has_30_or_more_of_each_grade_across_sizes(variant):
    graded = [p for p in PUZZLES if p.id.startswith(f"{variant}-{p.difficulty}-")]
    grades = Counter(puzzle.difficulty for puzzle in graded)
    assert all(grades[grade] >= 30 for grade in ("easy", "medium", "hard", "expert"))
    assert len({(puzzle.rows, puzzle.columns) for puzzle in graded}) >= 8
    assert len({puzzle.title for puzzle in graded} - {None}) == len(graded)


@pytest.mark.parametrize("variant", catalogue.VARIANTS)
def test_each_variant_has_36_patterns_that_rise_in_grade(variant):
    puzzles = catalogue.find(f"{variant}-patterns")
    grades = [grade for grade in ("easy", "medium", "hard", "expert") for _ in range(9)]
    assert [puzzle.difficulty for puzzle in puzzles] == grades
    assert len({frozenset(walls_of(puzzle)) for puzzle in puzzles}) == 36
    titles = Counter(puzzle.title for puzzle in PUZZLES)
    assert all(titles[puzzle.title] == 1 for puzzle in puzzles)


def test_no_puzzle_or_name_comes_twice():
    assert len({p.fingerprint for p in PUZZLES}) == len({p.id for p in PUZZLES}) == len(PUZZLES)


def test_no_released_puzzle_has_gone():
    """Players' results are kept by fingerprint. The file has the start of each."""
    released = Path(__file__).with_name("released_fingerprints.txt").read_text().split()
    assert len(released) == 616
    assert set(released) <= {puzzle.fingerprint[:8] for puzzle in PUZZLES}


def test_packs_and_puzzles_are_found_by_name():
    assert all(catalogue.find(pack.name) == list(pack.puzzles) for pack in PACKS)
    assert all(catalogue.find(puzzle.id) == [puzzle] for puzzle in PUZZLES)


def test_daily_puzzles_are_found_by_name():
    day = datetime.date(2027, 3, 1)
    assert catalogue.find("daily-akagram-2027-03-01") == [daily_puzzle("akagram", day)]
    assert catalogue.find("daily-2027-03-01") == [
        daily_puzzle(each, day) for each in catalogue.VARIANTS
    ]
    before = datetime.date.today()
    (today,) = catalogue.find("daily-classic")
    assert today.id in {f"daily-classic-{date}" for date in (before, datetime.date.today())}


@pytest.mark.parametrize(
    "name",
    ["", "classic", "classic-easy-", "classic-easy-31", "classic-easy-../x", "daily-2027-02-30"],
)
def test_other_names_are_not_ours(name):
    assert catalogue.find(name) is None
