"""Lamplighter's own notation: its version, the names of regions, and the naming of symbols."""

import re
from functools import lru_cache
from string import ascii_uppercase

from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions

VERSION = "1"
HEADER = f"lamplighter {VERSION}"
HEADER_LINE = re.compile(r"[\s>]*+lamplighter +(\d+)[\s,;]*", re.IGNORECASE)
LONGEST_NAME = 3000
"""The most letters in a region's name: its number stays within the digits that JSON can print."""

Meanings = dict[str, str]
"""A map from a typed symbol to the record's: . # * x or a digit."""
_KINDS = {"open": ".", "wall": "#", "bulb": "*", "cross": "x"}
_CLUES = {clue: clue for clue in "01234"}
_MEANING_OF = _KINDS | _CLUES
_WORDS = {"blank": "", "comma": ",", "equals": "="}


@lru_cache(maxsize=16)
def named_symbols(text: str | None, offset: int = 0) -> Meanings:
    """Read "open=E wall=B,5". Either way round will do, and letters stand for both cases."""
    named = {}
    pairs = re.split(r"(?<![\s,;])[\s,;]++(?=[^\s,;=]+=)", (text or "").strip())
    for pair in filter(None, pairs):
        name, _, symbols = pair.partition("=")
        if name.lower() not in _KINDS and symbols.lower() in (
            _KINDS if name in _CLUES else _MEANING_OF
        ):
            name, symbols = symbols, name
        if name.lower() not in _MEANING_OF or not symbols.strip(", "):
            raise ReadError(
                f'{shown(pair)} does not name a symbol; write, for example, "open=E wall=B,5", '
                "with open, wall, bulb, cross, or a wall's number from 0 to 4",
                offset,
            )
        for symbol in symbols.replace(",", " ").split():
            named[_WORDS.get(symbol.lower(), symbol)] = _MEANING_OF[name.lower()]
    return {symbol.swapcase(): meaning for symbol, meaning in named.items()} | named


def with_symbols(options: ReadOptions, symbols: str) -> ReadOptions:
    return options._replace(symbols=f"{options.symbols or ''} {symbols}".strip())


def check_symbols(text: str) -> str:
    """The text for `ReadOptions.symbols`, unchanged. Raises a ValueError if it is malformed."""
    named_symbols(text)
    return text


def check_version(version: str, offset: int = 0) -> None:
    if version != VERSION:
        cause = (
            f"this is version {shown(version)} of Lamplighter's format, and needs a later release"
        )
        raise ReadError(cause, offset)


def region_number(name: str, offset: int = 0) -> int:
    if not (name.isascii() and name.isalpha() and len(name) <= LONGEST_NAME):
        raise ReadError(f"{shown(name)} is not the name of a region; use letters", offset)
    number = 0
    for letter in name.upper():
        number = number * 26 + ascii_uppercase.index(letter) + 1
    return number - 1
