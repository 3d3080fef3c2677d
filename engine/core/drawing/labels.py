"""The words for the totals and regions on a board."""

from functools import lru_cache

ANY_NUMBER = "?"
# No line, and no courtyard, can hold even this many bulbs, so a puzzle loses nothing by the cut.
_LARGEST_LINE_TOTAL = 999
_LARGEST_COURTYARD_TOTAL = 99_999


@lru_cache(maxsize=256)
def line_label(total: int | None) -> str:
    return "" if total is None else _capped(total, _LARGEST_LINE_TOTAL)


def courtyard_label(total: int | None) -> str:
    return ANY_NUMBER if total is None else _capped(total, _LARGEST_COURTYARD_TOTAL)


def region_name(number: int) -> str:
    """A region's letters: A to Z, then AA and on, as a spreadsheet names its columns."""
    name = ""
    while number >= 0:
        number, letter = divmod(number, 26)
        name, number = chr(ord("A") + letter) + name, number - 1
    return name


def _capped(number: int, largest: int) -> str:
    return str(number) if number <= largest else f"{largest}+"
