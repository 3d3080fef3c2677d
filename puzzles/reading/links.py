"""Recognising links, and the first lines of files, by the patterns in the registry."""

import re
from functools import cache

from lamplighter.puzzles.registry import FORMATS

COMMENT = r"\s*(?:#(?!\d)|//|;|%|```)"
PLAIN_LINKS = re.compile(
    r"(?P<puzzlink>(?:(?:https?://(?:puzz\.link/p|pzv\.jp/p\.html)\?)?"
    r"(?:akari|lightup)/\d+/\d+/[0-9A-Za-z_.]*+/?\n){1,400}+)"
    r"|(?P<tatham>(?:[1-9]\d*x\d+:[0-9A-Za-z_]++\n){1,400}+)"
    r"|(?P<line>(?:lamplighter\d+/[0-9A-Za-z_%=/:-]*+\n){1,400}+)",
    re.ASCII,
)
"""Lines that are each one link or game ID of a common kind. `lastgroup` names their format.

The boards of 400 links fit in the processor's cache. Ranges are matched faster than \\w is.
"""

_LONGEST_PROSE = 5000  # characters; trying every place in a longer line would be slow
_BETWEEN_WORDS = r"""(?:[\s,"'`<>|]|(?<!&amp);)+"""
# A link that starts a field of a table is never commented out, whatever the first field is.
_COMMENTED_OUT = r"\s*(?:#(?![\d#]|\w+\s)|//|%|;\s)(?!.*[,;\t]\"?(?:https?://|\S*[/:]\S))"
_LABEL = r"(?i:\s*(?:id|title|author|source|difficulty|seed|game_id) *:)"
_TEXT_AND_TARGET = r"\[[^][]*+\]\(([^\s)]++)|(<a [^<>]*+>)[^<]*"  # in Markdown, and in HTML


def links_in(line: str) -> list[tuple[str, str]]:
    """The format and the text of each link on a line."""
    if not re.search(r"\w[/:#%]|[:#]\w|[#?]m=", line):
        return []
    pattern = _pattern("link")
    if "](" in line or "</a>" in line:
        line = re.sub(_TEXT_AND_TARGET, _target_if_link, line)
    if len(line) <= _LONGEST_PROSE:
        return [(str(link.lastgroup), link[0]) for link in pattern.finditer(line)]
    words = (word.lstrip("([*_") for word in re.split(_BETWEEN_WORDS, line) if word[4:])
    return [(str(link.lastgroup), link[0]) for link in map(pattern.match, words) if link]


def listed_links(line: str) -> list[tuple[str, str]]:
    """The links on a line, unless it is a comment; or a label, which may be a typed grid's."""
    links = links_in(line)
    return [] if links and re.match(f"{_COMMENTED_OUT}|{_LABEL}", line) else links


def opening_of(text: str) -> str | None:
    """The format of the file that starts with this text, if its first line names it."""
    opening = _pattern("opening").match(text)
    return opening and opening.lastgroup


def _target_if_link(markup: re.Match[str]) -> str:
    """Markup without its text, which is often the link again, unless it leads to no puzzle."""
    target = markup[1] or markup[2]
    return f" {target}" if _pattern("link").search(target[:_LONGEST_PROSE]) else markup[0]


@cache
def _pattern(field: str) -> re.Pattern[str]:
    """One pattern for a field of all the formats. A match's `lastgroup` names the format."""
    entries = ((name, getattr(entry, field)) for name, entry in FORMATS.items())
    choices = "|".join(f"(?P<{name}>{pattern})" for name, pattern in entries if pattern)
    before = r"(?<![\w.:/~%+-])" if field == "link" else r"\s*+"
    return re.compile(f"{before}(?:{choices})", re.IGNORECASE | re.MULTILINE)
