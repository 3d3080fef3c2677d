"""Telling a misspelt rule from the other keys of a record, which are passed over."""

import re
from collections.abc import Mapping, Sized

_TOTALS = r"(?:totals?|sums?|counts?|clues?|hints?|targets?|constraints?|bulbs|lights)"
_REGIONS = r"(?:regions?|rooms?|areas?|courtyards?|zones?)"
_SPELLINGS = {
    "row_totals": rf"rows?{_TOTALS}|{_TOTALS}(?:by|per)?rows?|rows|totals|sums",
    "column_totals": rf"col(?:umn)?s?{_TOTALS}|{_TOTALS}(?:by|per)?col(?:umn)?s?|cols|columns",
    "region_totals": rf"{_REGIONS}{_TOTALS}",
    "regions": rf"{_REGIONS}(?:map|grid|ids)?",
    "marks": "marks?",
}
_MOST_REMEMBERED = 1000
_GROUPS = ("clues", "totals", "sums", "hints", "constraints", "rules")

harmless_keys: set[object] = {
    *("grid", "id", "title", "author", "source", "difficulty", "solution", *_SPELLINGS)
}
"""Ours, and others that have proved to resemble no rule, so that a data set pays only once."""


def misspelt_rule(key: object, value: object) -> str | None:
    """The rule that a key may stand for, by its name and its value."""
    if key in _GROUPS and isinstance(value, Mapping):  # as in "clues": {"rows": [1, 2]}
        return next(filter(None, (misspelt_rule(*pair) for pair in value.items())), None)
    if not (rule := _rule_like(key)):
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


def _rule_like(key: object) -> str | None:
    """The rule whose name this one resembles."""
    from difflib import get_close_matches

    letters = re.sub("[^a-z]", "", str(key).lower())[:40]
    named = [rule for rule, spelling in _SPELLINGS.items() if re.fullmatch(spelling, letters)]
    close = get_close_matches(str(key).lower()[:40], _SPELLINGS, cutoff=0.85)
    return next(iter(named or close), None)
