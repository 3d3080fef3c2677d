"""What a setter asks for when the editor is to number the walls."""

from typing import NamedTuple

from lamplighter.engine import Difficulty, Symmetry, Variant
from lamplighter.engine.interface.setting import ALL_DIGITS


class NumberingRequest(NamedTuple):
    """The arguments of `fill_template`, and whether the board's clues are part of the template."""

    variant: Variant = Variant.CLASSIC
    difficulty: Difficulty | None = None
    digits: str = ALL_DIGITS
    symmetry: Symmetry = Symmetry.NONE
    keeps_clues: bool = True
    technique: str | None = None
    opens_with: bool = False
