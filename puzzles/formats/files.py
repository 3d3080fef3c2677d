"""Where another program's file ends, when more follows it in the same source."""

import re
from collections.abc import Callable

from lamplighter.engine import PuzzleError
from lamplighter.puzzles.formats import registry
from lamplighter.puzzles.formats.base import LONGEST_TEXT, TOO_LONG, Line, Piece, ReadOptions
from lamplighter.puzzles.formats.links import listed_links, opening_pattern, sole_link
from lamplighter.puzzles.reading.lines import Lines

_PREFACE = re.compile(r"(?is)\s*(?:v:|\[setup\]|begin|<(?!.*<Legup))")
_FIELD = re.compile(r'\s*["<]|source ')  # a line in which a link is a credit, and no puzzle
_ROWS_ON_ONE_LINE = 4  # slashes


def cut(name: str, first: Line, lines: Lines, starts_puzzle: Callable[[str], bool]) -> Piece:
    """The file that opens on this line, up to its end or to whatever starts another puzzle."""
    closing = registry.FORMATS[name].closing
    number, text = first
    is_one_line = text.count("/") >= _ROWS_ON_ONE_LINE and not text.rstrip().endswith("{")
    if name == "pzprv3" and is_one_line:
        return number, name, text
    is_preface = bool(_PREFACE.match(text))
    texts: list[str] = []
    size = 0
    lines.put_back([first])
    for at, text in lines:
        if texts and is_preface and opening_pattern(None).match(text):
            is_preface = False
        elif texts and _is_another(text, starts_puzzle):
            if not (name == "pzprv3" and _repeats("".join(texts), text)):
                lines.put_back([(at, text)])
            break
        if closing and closing in text:
            text, _, rest = text.partition(closing)
            lines.put_back([(at, rest)] if rest.strip() else [])
            return number, name, "".join([*texts, text, closing])
        size += len(text)
        if size > LONGEST_TEXT:
            return number, None, f"{TOO_LONG}, so the rest was not read"
        texts.append(text)
    return number, name, "".join(texts)


def _is_another(text: str, starts_puzzle: Callable[[str], bool]) -> bool:
    if text[0].isspace() and text.lstrip().startswith(("{", "[")):  # inside a history of moves
        return False
    is_link = not _FIELD.match(text) and (listed_links(text, None) or text.startswith("https://"))
    return bool(is_link) or starts_puzzle(text)


def _repeats(file: str, line: str) -> bool:
    """Whether the line is a link to the same board, with which old pzprv3 files end."""
    link = sole_link(line, None) if line.startswith("http://") else None
    if link is None:
        return False
    try:
        texts = (("pzprv3", file), link)
        games = [registry.reader(str(name))(text, ReadOptions()).game for name, text in texts]
    except PuzzleError:
        return False
    return games[0].puzzle.grid == games[1].puzzle.grid
