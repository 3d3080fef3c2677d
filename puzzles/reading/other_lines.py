"""Lines that belong to no puzzle: prose is passed over, and what may be a lost puzzle reported."""

import re
from collections.abc import Iterator

from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import Entry, Line, NoPuzzleError, ReadError, ReadOptions
from lamplighter.puzzles.reading.links import COMMENT, links_in
from lamplighter.puzzles.reading.typed.kinds import LIKE_RULE
from lamplighter.puzzles.reading.typed.splitting import split

_OPEN_IT = "links are never fetched; open it in a browser, and paste {} or a screenshot"
_KNOWN = {
    r"tinyurl\.com/|bit\.ly/|is\.gd/": "this is a shortened link, and "
    + _OPEN_IT.format("the long address that it leads to"),
    r"^\s*(?:https?://|www\.)\S*\s*$": "this address holds no board itself, and "
    + _OPEN_IT.format("the puzzle's long address, if it has one,"),
    r"^p cnf ": "this is DIMACS CNF, which can be written but not read",
    r"^\s*(?:<[!?][^>]*>\s*)*<svg\b": "an SVG picture cannot be read; save it as PNG",
    r"^\W*\d+x\d+[a-z\d]*:\s*$": "this game ID is cut short: it has a size and no board",
    r"^\s*(size|wall|black)\w*\(.*\)\.": "these are Prolog facts, which cannot be read",
    r'^"?id"?,"?status\b': "this is a command's result, written without --keep-record",
}
_LIKE_PUZZLE = (
    r"""puzz\.link/p\b|pzv\.jp/p|(?:akari|lightup)/\S*\d|lamplighter\d+/|"grid"|^\{["']"""
    r"|^\W*\d+x\d+[a-z\d]*: \w*[B\d]\w+$|^(?:[^\W\d]+\W+){0,3}(?<!\()https?://\S*\W*(?:\w+\W*){0,2}$"
    r"|^(?!\.\.\.$|\. \. \.$|#?\d[\d.-]*$)(?=.*[.?])(?:[.#?*xX\d] *){3,}$"  # a row
    r"|^(?!.*\]\()(?:\w*[/:?]\S*[\d/]\S*|\d+x\d+\w{3,}|(?=.*\d[a-z.].)[\da-zB.]{7,})$"  # a code
)
_SENTENCE_OR_MARKUP = r"[^\W\d].*[.!?:>*_)]\s*$|^\s*[-*>|<]"
_SAMPLE = 300  # characters


def entries_among(lines: list[Line], is_in_list: bool = False) -> Iterator[Entry]:
    """The entries for lines between puzzles. In a list, even bare words stand for a puzzle."""
    is_in_list &= not any(text.startswith("```") for _, text in lines)
    for number, line in lines:
        text = re.sub(r"<[!?/]?[a-zA-Z-][^<>]*>", "", line[:_SAMPLE]).strip()
        if re.match(COMMENT, text) and not re.fullmatch(r"[.#\d ]*\.[.#\d ]*", text):
            continue
        if links := links_in(line):  # in a label
            yield from ((number, *link, "") for link in links)
        elif re.match(LIKE_RULE, text) and not text.endswith(":"):
            yield NoPuzzleError(f"{shown(text)} looks like a rule, but has no puzzle", number)
        elif cause := _known_cause(text):
            yield NoPuzzleError(cause, number)
        elif re.search(_LIKE_PUZZLE, text) or (
            is_in_list and not re.search(_SENTENCE_OR_MARKUP, line)
        ):
            yield NoPuzzleError(f"{shown(text)} is not a record, a link or a grid", number)


def entries_if_alone(lines: list[Line], options: ReadOptions) -> Iterator[Entry]:
    """The entries for a source that has nothing else. It may still be a grid of one row."""
    number = lines[0][0]
    others = [line for line in lines if not re.match(r"\s*(?://|# *[^\W\d_]{2}|```)", line[1])]
    if links := [entry for entry in entries_among(lines) if not isinstance(entry, ReadError)]:
        yield from links
    elif cause := _known_cause("\n".join(text for _, text in lines[:20])):
        yield NoPuzzleError(cause, number)
    elif len(others) == 1 and isinstance(row := next(split(others, options, None), None), tuple):
        yield row
    else:
        cause = "there is no puzzle here in any known format"
        if len(others) > 1 and len({len(text) for _, text in others}) == 1:
            cause += "; if these lines are a grid, name its symbols with --symbols"
        yield NoPuzzleError(cause, number)


def _known_cause(text: str) -> str | None:
    found = (cause for sign, cause in _KNOWN.items() if re.search(f"(?im){sign}", text[:500]))
    return next(found, None)
