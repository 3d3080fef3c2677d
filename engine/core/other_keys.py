"""Telling a misspelt rule from the other keys of a record, which are passed over."""

import re
from collections.abc import Mapping, Sized
from functools import lru_cache
from typing import Any

_TOTALS = r"(?:totals?|sums?|counts?|clues?|hints?|targets?|constraints?|bulbs|lights)"
_REGIONS = r"(?:regions?|rooms?|areas?|courtyards?|zones?|cages|blocks|groups)"
_COLUMNS = "col(?:umn)?s?"
_ROW_SIDES = "rows|totals|sums|left|right|horizontal"
_COLUMN_SIDES = "cols|columns|top|bottom|vertical"
_SPELLINGS = {
    "row_totals": rf"rows?{_TOTALS}|{_TOTALS}(?:by|per)?rows?|{_ROW_SIDES}",
    "column_totals": rf"{_COLUMNS}{_TOTALS}|{_TOTALS}(?:by|per)?{_COLUMNS}|{_COLUMN_SIDES}",
    "region_totals": rf"{_REGIONS}{_TOTALS}",
    "regions": rf"{_REGIONS}(?:map|grid|ids)?",
    "marks": "marks?",
}
_MOST_REMEMBERED = 1000
_GROUPS = ("clues", "totals", "sums", "hints", "constraints", "rules", "metadata", "meta", "info")

harmless_keys: set[object] = {
    *("grid", "id", "title", "author", "source", "difficulty", "solution", *_SPELLINGS)
}
"""Ours, and others that have proved to resemble no rule, so that a data set pays only once."""


def misspelt_rule(key: object, fields: Mapping[Any, Any]) -> str | None:
    """The rule that one of these keys may stand for, by its name and its value."""
    value = fields[key]
    if key in _GROUPS and isinstance(value, Mapping):  # as in "clues": {"rows": [1, 2]}
        return next(filter(None, (misspelt_rule(inner, value) for inner in value)), None)
    if key in _GROUPS and isinstance(value, str):  # the same as JSON in a string
        names = re.findall(r"""["'](\w+)["']: *\[+ *[\dnN]""", value)
        return next(filter(None, map(_rule_like, names)), None)
    if not (rule := _rule_like(key)):
        if value is None or _are_numbers(value):
            return "row_totals" if value and _has_counterpart(key, fields) else None
        if len(harmless_keys) < _MOST_REMEMBERED and key not in (*_GROUPS, "width"):
            harmless_keys.add(key)
        return None
    if isinstance(value, str):
        return rule if re.match(r"\W*\d+[\s,]+\d", value) else None
    if not (isinstance(value, Sized) and len(value)):
        return None
    first = next(iter(value))  # type: ignore[call-overload]
    if rule.endswith("totals"):  # "rows" may also be the board, or a list of anything
        return None if isinstance(first, Sized) and not str(first).isdecimal() else rule
    return None if isinstance(first, str) and re.search("[a-z]{3}", first) else rule


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(part) is int for part in value)


def _has_counterpart(key: object, fields: Mapping[Any, Any]) -> bool:
    """Whether it has a number for each row, and another key as many bulbs in the columns."""
    grid, value = fields.get("grid"), fields[key]
    if not isinstance(grid, list) or not len(grid) == len(value) > 2:
        return False
    others = (other for name, other in fields.items() if name != key and name not in _SPELLINGS)
    return any(_are_numbers(o) and (len(o), sum(o)) == (len(grid[0]), sum(value)) for o in others)


@lru_cache(_MOST_REMEMBERED)
def _rule_like(key: object) -> str | None:
    """The rule whose name this one resembles."""
    from difflib import get_close_matches

    letters = re.sub("[^a-z]", "", str(key).lower())[:40]
    named = [rule for rule, spelling in _SPELLINGS.items() if re.fullmatch(spelling, letters)]
    close = get_close_matches(str(key).lower()[:40], _SPELLINGS, cutoff=0.85)
    return next(iter(named or close), None)
