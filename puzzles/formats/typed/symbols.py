"""What the symbols of a typed grid mean. Where two readings are likely, neither is taken."""

import re
from collections import Counter
from functools import lru_cache

from lamplighter.engine import words
from lamplighter.engine.errors import shown
from lamplighter.puzzles.formats.base import ReadError
from lamplighter.puzzles.formats.typed.rows import OPEN_SYMBOLS

Meanings = dict[str, str]
"""From a typed symbol to the record's: . # * x or a digit."""

_CLUES = {clue: clue for clue in "01234"}
_MEANING_OF = {"open": ".", "wall": "#", "bulb": "*", "cross": "x", **_CLUES}
_WORDS = {"blank": "", "comma": ",", "equals": "="}
_OURS = {**_CLUES, ".": ".", "#": "#", "*": "*", "x": "x", "X": "x"}
_TATHAM = {**_CLUES, "": ".", ".": ".", "#": "#", "L": "*", "x": "x"}
_UNMISTAKABLE = {
    **_CLUES,
    **{wall + clue: clue for wall in "BbXx#" for clue in _CLUES},
    **dict.fromkeys("■█◼▪⬛", "#"),
    **dict.fromkeys("●○◯💡", "*"),
    **dict.fromkeys("×✕✗", "x"),
}
_ALIKE = dict.fromkeys("·•∙⋅・", ".") | dict.fromkeys("–\u2212", "-")


@lru_cache(maxsize=16)
def named_symbols(text: str | None, offset: int = 0) -> Meanings:
    """Read "open=E wall=B,5". Either way round will do, and letters stand for both cases."""
    named = {}
    pairs = re.split(r"[\s,;]+(?=[^\s,;=]+=)", (text or "").strip())
    for pair in filter(None, pairs):
        name, _, symbols = pair.partition("=")
        if symbols.lower() in _MEANING_OF and not (
            symbols in _CLUES and name.lower() in _MEANING_OF
        ):
            name, symbols = (
                (name, symbols) if name in _CLUES and symbols in _CLUES else (symbols, name)
            )
        if name.lower() not in _MEANING_OF or not symbols.strip(", "):
            raise ReadError(
                f'{shown(pair)} does not name a symbol; write, for example, "open=E wall=B,5", '
                "with open, wall, bulb, cross, or a wall's number from 0 to 4",
                offset,
            )
        for symbol in symbols.replace(",", " ").split():
            named[_WORDS.get(symbol.lower(), symbol)] = _MEANING_OF[name.lower()]
    return {symbol.swapcase(): meaning for symbol, meaning in named.items()} | named


def meanings_of(
    seen: Counter[str], named: Meanings, is_declared: bool, is_boxed: bool
) -> tuple[Meanings, list[str]]:
    """The meanings that can be told, and warnings. `is_boxed` is for Tatham's copied text."""
    if is_declared:
        return _UNMISTAKABLE | dict.fromkeys(_ALIKE, ".") | _OURS | named, []
    if is_boxed and seen.keys() <= _TATHAM.keys() and ("L" in seen or "." not in seen):
        return _TATHAM | named, []
    meanings = {s: m for s, m in (_UNMISTAKABLE | named).items() if s in seen}
    warnings = _find_open(seen, meanings)
    return meanings, warnings + _find_walls_and_marks(seen, meanings)


def _find_open(seen: Counter[str], meanings: Meanings) -> list[str]:
    if "." in meanings.values():
        return []
    left = seen.keys() - meanings.keys()
    opens = sorted(left & OPEN_SYMBOLS) or sorted(left & {""})
    if len({_ALIKE.get(symbol, symbol) for symbol in opens}) > 1:
        symbols = words.listed(map(repr, opens))
        raise _ambiguous(
            f"{symbols} could each be the open cell", f"open={opens[1]} wall={opens[0]}"
        )
    commonest, count = seen.most_common(1)[0]
    is_most = 2 * count > seen.total()
    if opens and not (
        commonest == "0" and is_most and seen.total() > 9 and "0" in _CLUES.keys() & meanings.keys()
    ):
        meanings.update(dict.fromkeys(opens, "."))
        return []
    if is_most and commonest in left and commonest in ("W", "w", "E", "e", "-1"):
        meanings[commonest] = "."
        return [f"{commonest} was read as an open cell"]
    raise _ambiguous(
        "it is not clear which symbol is the open cell", f"open={commonest or 'blank'}"
    )


def _find_walls_and_marks(seen: Counter[str], meanings: Meanings) -> list[str]:
    left = seen.keys() - meanings.keys()
    if "#" in left:
        meanings["#"] = "#"
    exes = sorted(left & {"x", "X"})
    if "#" in meanings.values():
        meanings.update({symbol: _OURS[symbol] for symbol in left & {"*", *exes[-1:]}})
        is_guess = exes and "*" not in left
        return (
            [f"{exes[-1]} was read as a cross, as the walls have another symbol"]
            if is_guess
            else []
        )
    if "*" in left or len(exes) > 1:
        if exes:
            raise _ambiguous(
                f"{exes[0]} may be a wall or a cross", f"wall={exes[0]}", f"cross={exes[0]} bulb=*"
            )
        raise _ambiguous("* may be a wall or a bulb", "wall=*", "bulb=*")
    for wall in (
        *exes,
        "B",
        "b",
        "5",
        *(s for s in left if meanings.get("-1") == "." and s[:1] == "-"),
    ):
        if wall in left:
            meanings[wall] = "#"
            if wall in exes and meanings.get("-") == ".":  # a solution from janko.at
                meanings.update(dict.fromkeys(left & {"o", "O"}, "*"))
            return [] if wall.isalpha() else [f"{wall} was read as a wall without a number"]
    return []


def unknown_symbol(symbol: str, column: int, offset: int) -> ReadError:
    what = f"{shown(symbol)} in column {column + 1} is not a known cell"
    if not symbol:
        what = f"column {column + 1} is empty, while other open cells are typed"
    example = symbol if symbol.isprintable() and 0 < len(symbol) < 9 else "S" if symbol else "blank"
    return ReadError(
        f'{what}; correct it, or name it as open, wall, bulb or cross: --symbols "wall={example}"',
        offset,
    )


def _ambiguous(cause: str, *examples: str) -> ReadError:
    options = " or ".join(f'--symbols "{e[:20]}"' for e in examples if e.isprintable())
    return ReadError(f"{cause}; name the symbols, as in {options or '--symbols'}")
