"""Recognising links, and the first lines of files, by the patterns in the registry."""

import re
from functools import cache

from lamplighter.puzzles.formats.registry import FORMATS

Link = tuple[str | None, str]
"""A format's name, and the text of the link."""

_LONGEST_PROSE = 5000


def links_in(line: str, forced: str | None) -> list[Link]:
    """`forced` is a name for `--from`, and leaves only its formats."""
    if not any(sign in line for sign in "/:#%"):
        return []
    pattern = link_pattern(forced)
    if len(line) > _LONGEST_PROSE:  # trying every place in it would be slow
        words = (word for word in re.split(r"""[\s,;"]+""", line) if len(word) > 4)
        return [(link.lastgroup, link[0]) for link in map(pattern.match, words) if link]
    if "](" in line:  # Markdown, where the text of a link is often the link again
        line = re.sub(r"\[[^][]*\]\(", " ", line)
    return [(link.lastgroup, link[0]) for link in pattern.finditer(line)]


@cache
def link_pattern(forced: str | None) -> re.Pattern[str]:
    """A match's `lastgroup` names its format."""
    return re.compile(rf"(?<![\w.:/~%+-])(?:{_choices('link', forced)})", re.IGNORECASE)


@cache
def opening_pattern(forced: str | None) -> re.Pattern[str]:
    return re.compile(rf"\s*+(?:{_choices('opening', forced)})", re.IGNORECASE)


def _choices(field: str, forced: str | None) -> str:
    choices = (
        f"(?P<{name}>{getattr(entry, field)})"
        for name, entry in FORMATS.items()
        if getattr(entry, field) and forced in (None, *entry.names)
    )
    return "|".join(choices) or "(?!)"
