"""The text inside a janko.at page. Its bare grids are read as any typed grid is."""

import re

from lamplighter.puzzles.formats import text as text_format
from lamplighter.puzzles.formats.base import Loaded, ReadError, ReadOptions

_SECTION = re.compile(r"\[\w+\]|solution|moves|end", re.IGNORECASE)


def read(text: str, options: ReadOptions) -> Loaded:
    """Only the problem is read: the page's solution is not the player's marks."""
    lines = text.split("\n")
    names = [line.strip().strip("[]").lower() for line in lines]
    for offset, name in enumerate(names):
        key, _, genre = name.partition(" ")
        if key == "puzzle" and genre.isalpha() and genre not in ("akari", "lightup"):
            raise ReadError(f"this page is for another kind of puzzle, {genre[:40]}", offset)
    if "problem" not in names:
        raise ReadError("this janko.at text has no [problem] section")
    start = names.index("problem") + 1
    ends = (end for end in range(start, len(lines)) if _SECTION.fullmatch(lines[end].strip()))
    grid = "\n" * start + "\n".join(lines[start : next(ends, None)])
    return text_format.read(grid, options)
