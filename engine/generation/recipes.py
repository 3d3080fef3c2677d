"""What can be asked of the generator."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from lamplighter.engine.errors import GenerationError, shown
from lamplighter.engine.generation.aims import grade_for
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.puzzle import Difficulty, Variant

Member = TypeVar("Member", bound=StrEnum)

# In the order of the core's enumeration, in planted_puzzle.pxd.
VARIANTS = (Variant.CLASSIC, Variant.AKAGRAM, Variant.REGIONAL)
DEFAULT_DENSITY = 20
DENSITY_TOLERANCE = 5
RELIABLE_SIDE = 7
RELIABLE_DENSITIES = range(10, 41)
"""The densities at which there are puzzles of every kind, from RELIABLE_SIDE up."""

_LARGEST_SIDE = {Variant.CLASSIC: 200, Variant.AKAGRAM: 100, Variant.REGIONAL: 60}
_LOWEST_DENSITY = {Variant.CLASSIC: 5, Variant.AKAGRAM: 5, Variant.REGIONAL: 0}
_HIGHEST_DENSITY = 60
# Short beams leave so little to suppose that a what-if is almost never needed.
_HIGHEST_EXPERT_DENSITY = {Variant.CLASSIC: 50, Variant.AKAGRAM: 50, Variant.REGIONAL: 40}
_LARGE_AREA = 1600  # on more cells, learning that a density does not work would take minutes
_TINY_AREA = 40  # on fewer cells, a symmetric set of four walls can exceed the whole tolerance


class Style(StrEnum):
    """A family of wall patterns."""

    MIXED = "mixed"
    """One of the others for each puzzle."""
    DIAGONALS = "diagonals"
    RINGS = "rings"
    PINWHEELS = "pinwheels"
    LATTICES = "lattices"
    MOTIF = "motif"
    BLOCKS = "blocks"
    BARS = "bars"
    STARS = "stars"
    SNAKES = "snakes"


def largest_side(variant: Variant | str) -> int:
    return _LARGEST_SIDE[as_choice("variant", variant, VARIANTS)]


def reliable_sides(variant: Variant | str) -> range:
    """The numbers of rows or columns at which every grade can be made, up to the largest."""
    return range(RELIABLE_SIDE, largest_side(variant) + 1)


def densities(variant: Variant, difficulty: Difficulty) -> range:
    """The percentages of walls that may be asked for."""
    highest = (
        _HIGHEST_EXPERT_DENSITY[variant] if difficulty is Difficulty.EXPERT else _HIGHEST_DENSITY
    )
    return range(_LOWEST_DENSITY[variant], highest + 1)


@dataclass(frozen=True, init=False)
class Recipe:
    """A kind of puzzle. Raises GenerationError, which says what would work, if there is none."""

    variant: Variant
    rows: int
    columns: int
    difficulty: Difficulty
    density: int | None
    """The percentage of cells that are walls; None for the default, or the style's choice."""
    symmetry: Symmetry | None
    """None only with a style, which then chooses."""
    style: Style | None
    """None for scattered walls."""
    symmetric_courtyards: bool
    technique: str | None
    """The code of a technique that it needs, while it needs no later one."""
    opens_with: bool
    """Whether no bulb can be placed before that technique is used."""

    def __init__(
        self,
        variant: Variant | str,
        rows: int,
        columns: int,
        difficulty: Difficulty | str | None,
        density: int | None = None,
        symmetry: Symmetry | str | None = None,
        style: Style | str | None = None,
        symmetric_courtyards: bool = False,
        technique: str | None = None,
        opens_with: bool = False,
    ) -> None:
        variant = as_choice("variant", variant, VARIANTS)
        grade = None
        if difficulty is not None or technique is None:
            grade = as_choice("difficulty", difficulty, tuple(Difficulty))
        if style is None and symmetric_courtyards:
            style = Style.MIXED
        if style is None and symmetry is None:
            symmetry = Symmetry.HALF_TURN if variant is Variant.CLASSIC else Symmetry.NONE
        vars(self).update(
            variant=variant,
            rows=rows,
            columns=columns,
            difficulty=grade_for(variant, grade, technique, opens_with),
            density=density,
            symmetry=None if symmetry is None else as_choice("symmetry", symmetry, tuple(Symmetry)),
            style=None if style is None else as_choice("style", style, tuple(Style)),
            symmetric_courtyards=bool(symmetric_courtyards),
            technique=technique,
            opens_with=bool(opens_with),
        )
        self._check_shape()
        self._check_density()
        self._check_courtyards()

    def __str__(self) -> str:
        walls = "" if self.density is None else f" with {self.density}% walls"
        style = "" if self.style is None else f" in the {self.style} style"
        if self.symmetric_courtyards:
            style += f", with {self.symmetry or 'symmetric'} courtyards"
        if self.technique is not None:
            style += f", {'opening with' if self.opens_with else 'turning on'} {self.technique}"
        return f"{self.difficulty} {self.variant} {self.size}{walls}{style}"

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def wall_share(self) -> int:
        return DEFAULT_DENSITY if self.density is None else self.density

    @property
    def is_small(self) -> bool:
        return min(self.rows, self.columns) < RELIABLE_SIDE

    def allows(self, symmetry: Symmetry) -> bool:
        """Whether a board of this shape, with these courtyards, can have a symmetry."""
        if symmetry is Symmetry.QUARTER_TURN:
            return self.rows == self.columns
        mirrored = {Symmetry.MIRROR: self.columns, Symmetry.DOUBLE_MIRROR: self.area}
        return not self.symmetric_courtyards or mirrored.get(symmetry, 1) % 2 == 1

    def walls_at(self, density: int) -> int:
        return (self.area * density + 50) // 100

    @cached_property
    def wall_counts(self) -> range:
        return self.wall_counts_at(self.wall_share)

    def wall_counts_at(self, density: int) -> range:
        """The numbers of walls that are within the tolerance of a density."""
        fewest = -(self.area * (DENSITY_TOLERANCE - density) // 100)
        most = self.area * (density + DENSITY_TOLERANCE) // 100
        if self.density is None and self.area < _TINY_AREA:
            fewest, most = fewest - 2, most + 2
        return range(max(fewest, 0), min(most + 1, self.area))

    def _check_shape(self) -> None:
        largest = largest_side(self.variant)
        if not all(_is_among(side, range(1, largest + 1)) for side in (self.rows, self.columns)):
            raise GenerationError(
                f"cannot generate {shown(self.rows)}x{shown(self.columns)}: {self.variant} "
                f"puzzles go up to {largest}x{largest}, "
                f"and every grade works from {RELIABLE_SIDE}x{RELIABLE_SIDE}"
            )
        if self.symmetry is Symmetry.QUARTER_TURN and self.rows != self.columns:
            raise GenerationError(
                f"quarter-turn symmetry needs a square board, not {self.size}; "
                f"half-turn would work, and so would {self.rows}x{self.rows}"
            )

    def _check_density(self) -> None:
        allowed = densities(self.variant, self.difficulty)
        if self.area > _LARGE_AREA:
            allowed = RELIABLE_DENSITIES
        if not _is_among(self.wall_share, allowed):
            raise GenerationError(
                f"cannot generate with {shown(self.density)}% walls: {self.difficulty} "
                f"{self.variant} {self.size} takes a whole percentage from {allowed[0]} to "
                f"{allowed[-1]}, and {DEFAULT_DENSITY} is the default"
            )
        if not self.wall_counts:
            raise GenerationError(
                f"no number of walls on {self.size} is within {DENSITY_TOLERANCE} points of "
                f"{self.density}%; leave the density out, or ask for "
                f"{RELIABLE_SIDE}x{RELIABLE_SIDE} or larger"
            )

    def _check_courtyards(self) -> None:
        if self.symmetric_courtyards and self.variant is not Variant.REGIONAL:
            raise GenerationError(f"only regional puzzles have courtyards, not {self.variant} ones")
        if self.symmetric_courtyards and self.symmetry is Symmetry.NONE:
            raise GenerationError(
                "symmetric courtyards take the symmetry of the walls, so that cannot be none; "
                "half-turn would work"
            )
        if self.symmetry is not None and not self.allows(self.symmetry):
            raise GenerationError(
                f"symmetric courtyards on {self.size} cannot be in {self.symmetry} symmetry: "
                "a mirror must run through cells, or nothing could light those beside it; "
                "half-turn would work, and so would an odd number of rows and of columns"
            )


def _is_among(value: object, allowed: range) -> bool:
    return type(value) is int and value in allowed


def as_choice(name: str, value: object, choices: tuple[Member, ...]) -> Member:
    for choice in choices:
        if choice == value:
            return choice
    raise GenerationError(f"{name} must be one of {', '.join(choices)}, not {shown(value)}")
