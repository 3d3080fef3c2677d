"""What can be asked of a template, and the blanks on it that this leaves to be filled in."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from lamplighter.engine.errors import GenerationError, shown
from lamplighter.engine.generation.aims import grade_for
from lamplighter.engine.generation.recipes import VARIANTS, as_choice
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.puzzle import Cell, CountKind, Difficulty, Puzzle, Variant

ALL_DIGITS = "01234"


class Blank(NamedTuple):
    """Walls that show their numbers together or not at all, or one total or courtyard."""

    kind: CountKind
    places: Sequence[int]
    """As in a Count."""
    is_required: bool = False


class FillOptions(NamedTuple):
    """How a template is to be filled in."""

    variant: Variant = Variant.CLASSIC
    """What is added: wall numbers, those and every total, or courtyards."""
    difficulty: Difficulty | None = None
    digits: str = ALL_DIGITS
    """Those that may be written on walls, in order."""
    symmetry: Symmetry = Symmetry.NONE
    """Of the places of the wall numbers."""
    technique: str | None = None
    opens_with: bool = False

    @classmethod
    def checked(
        cls,
        template: Puzzle,
        variant: Variant | str | None,
        difficulty: Difficulty | str | None,
        digits: str | Iterable[int] | None,
        symmetry: Symmetry | str | None,
        technique: str | None = None,
        opens_with: bool = False,
    ) -> Self:
        """The options for these arguments of `fill_template`. Raises GenerationError."""
        if variant is None:
            variant = Variant.CLASSIC if template.variant is Variant.MIXED else template.variant
        options = cls(
            as_choice("variant", variant, VARIANTS),
            None if difficulty is None else as_choice("difficulty", difficulty, tuple(Difficulty)),
            ALL_DIGITS if digits is None else _digits(digits),
            as_choice("symmetry", Symmetry.NONE if symmetry is None else symmetry, tuple(Symmetry)),
            technique,
            bool(opens_with),
        )
        grade = grade_for(options.variant, options.difficulty, technique, opens_with)
        options = options._replace(difficulty=grade)
        if options.variant is Variant.REGIONAL and options.limits_numbers:
            raise GenerationError(
                "digits and symmetry are for wall numbers, and a regional puzzle is given none"
            )
        if options.symmetry is Symmetry.QUARTER_TURN and template.rows != template.columns:
            raise GenerationError(
                "quarter-turn symmetry needs a square board, "
                f"not {template.rows}x{template.columns}; half-turn would work"
            )
        return options

    def with_grade(self, difficulty: Difficulty | None) -> Self:
        """The same options with this grade, and no particular technique."""
        return self._replace(difficulty=difficulty, technique=None, opens_with=False)

    @property
    def limits_numbers(self) -> bool:
        return self.digits != ALL_DIGITS or self.symmetry is not Symmetry.NONE


def _digits(digits: str | Iterable[int]) -> str:
    allowed = set()
    for digit in digits:
        if digit not in (*ALL_DIGITS, *range(len(ALL_DIGITS))):
            raise GenerationError(f"digits must be from 0 to 4, not {shown(digit)}")
        allowed.add(str(int(digit)))
    return "".join(sorted(allowed))


def blanks_of(template: Puzzle, options: FillOptions) -> list[Blank]:
    """The blanks of a template whose courtyards are numbered from 0, with none unused."""
    counts = enumerate(template.region_totals or ())
    blanks = [Blank(CountKind.REGION, [region]) for region, count in counts if count is None]
    if options.variant is not Variant.REGIONAL:
        blanks += _wall_blanks(template, options.symmetry)
    if options.variant is Variant.AKAGRAM:
        for kind, totals in (
            (CountKind.ROW, template.row_totals or [None] * template.rows),
            (CountKind.COLUMN, template.column_totals or [None] * template.columns),
        ):
            blanks += [Blank(kind, [i], True) for i, total in enumerate(totals) if total is None]
    return blanks


def _wall_blanks(template: Puzzle, symmetry: Symmetry) -> Iterable[Blank]:
    """A blank for each symmetric set of walls. If one has a number, the rest need one too."""
    for cell in _cells_with(template, "#"):
        images = symmetry.images(cell, template.rows, template.columns)
        bare = sorted((row, column) for row, column in images if template.grid[row][column] == "#")
        if cell == bare[0] and not any(template.is_open(*image) for image in images):
            places = [row * template.columns + column for row, column in bare]
            yield Blank(CountKind.WALL, places, len(bare) < len(images))


def lays_courtyards(template: Puzzle, options: FillOptions) -> bool:
    """Whether courtyards are wanted, and some open cells are in none."""
    drawn = sum(region is not None for row in template.regions or () for region in row)
    return options.variant is Variant.REGIONAL and drawn < template.symbols.count(b".")


def unmatched_numbers(template: Puzzle, symmetry: Symmetry) -> list[Cell]:
    """The numbered walls that have an open cell for a counterpart."""
    size = template.rows, template.columns
    return [
        cell
        for cell in _cells_with(template, ALL_DIGITS)
        if any(template.is_open(*image) for image in symmetry.images(cell, *size))
    ]


def bare_walls(puzzle: Puzzle) -> Puzzle:
    """The puzzle's walls and labels, without numbers, totals or courtyards."""
    blanked = str.maketrans(dict.fromkeys(ALL_DIGITS, "#"))
    clues = dict.fromkeys(("row_totals", "column_totals", "regions", "region_totals"))
    return puzzle.replace(grid=[row.translate(blanked) for row in puzzle.grid], **clues)


def _cells_with(template: Puzzle, symbols: str) -> list[Cell]:
    return [
        (row, column)
        for row, line in enumerate(template.grid)
        for column, symbol in enumerate(line)
        if symbol in symbols
    ]
