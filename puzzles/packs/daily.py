"""The daily puzzles, each generated from its date."""

import datetime
import itertools
import re
from functools import lru_cache

from lamplighter.engine import Puzzle, Style, Symmetry, Variant
from lamplighter.engine.interface.generating import Recipe, make_puzzle

# From Monday to Sunday.
_GRADES = ("easy", "easy", "medium", "medium", "hard", "hard", "expert")
_SIDES = {
    Variant.CLASSIC: (7, 9, 9, 10, 10, 12, 12),
    Variant.AKAGRAM: (7, 8, 8, 9, 9, 10, 10),
    Variant.REGIONAL: (7, 8, 8, 9, 9, 10, 10),
}
# No pattern has a quarter turn, because some of those resemble a swastika.
_STYLES = [style for style in Style if style not in (Style.MIXED, Style.PINWHEELS)]
_SYMMETRIES = Symmetry.HALF_TURN, Symmetry.DOUBLE_MIRROR, Symmetry.HALF_TURN
_ALWAYS_MIRRORED = Style.MOTIF, Style.BARS, Style.SNAKES  # under a half turn they may form hooks
_NAME = re.compile(rf"daily-({'|'.join(_SIDES)})-([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})")


@lru_cache(maxsize=32)
def daily_puzzle(variant: Variant | str, date: datetime.date) -> Puzzle:
    """A date's puzzle, made on the spot: easy on Monday, expert by Sunday."""
    variant = Variant(variant)
    side = _SIDES[variant][date.weekday()]
    day = datetime.date(date.year, date.month, date.day)
    number = day.toordinal()
    symmetry, style = _SYMMETRIES[number % len(_SYMMETRIES)], _STYLES[number % len(_STYLES)]
    look = None, Symmetry.DOUBLE_MIRROR if style in _ALWAYS_MIRRORED else symmetry, style
    recipe = Recipe(variant, side, side, _GRADES[date.weekday()], *look)
    # `generate` counts from index 0, so it never gives a daily puzzle away.
    puzzles = (make_puzzle(recipe, number, index) for index in itertools.count(-1, -1))
    puzzle = next(puzzle for puzzle in puzzles if not _has_quarter_turn(puzzle))
    return puzzle.replace(id=f"daily-{variant}-{day}", title=f"Daily {variant.title()}, {day}")


def _has_quarter_turn(puzzle: Puzzle) -> bool:
    walls = [tuple(symbol != "." for symbol in row) for row in puzzle.grid]
    return walls == list(zip(*reversed(walls), strict=True))


def parse_name(name: str) -> tuple[Variant, datetime.date] | None:
    """The variant and the date in a daily puzzle's id; None for any other text."""
    match = _NAME.fullmatch(name)
    try:
        return match and (Variant(match[1]), datetime.date.fromisoformat(match[2]))
    except ValueError:
        return None


def is_daily(puzzle: Puzzle) -> bool:
    """Whether it has both the id and the rules of a daily puzzle."""
    named = parse_name(puzzle.id or "")
    return named is not None and daily_puzzle(*named).fingerprint == puzzle.fingerprint
