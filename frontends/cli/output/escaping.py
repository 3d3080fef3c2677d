"""Escapes users' text for terminals and spreadsheets."""

import re
from typing import Any

# Control characters, line separators, and the marks that reorder text.
_ACTIVE = (
    *range(0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
)
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _ACTIVE}
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_HARMLESS_ANYWHERE = bytes(range(0x20, 0x7F)).translate(None, b'"=+-@')


def printable(text: str) -> str:
    """The text on one line, with control characters written as escapes."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def spreadsheet_text(text: str) -> str:
    """The text as a cell that no spreadsheet takes for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def are_harmless(values: list[Any]) -> bool:
    """Whether all are ASCII text that `spreadsheet_text` leaves as it is, with no double quote."""
    try:
        text = "\n".join(["", *values]).encode("ascii")
    except (TypeError, UnicodeError):
        return False
    rest = text.translate(None, _HARMLESS_ANYWHERE)
    if len(rest.translate(None, b"=+-@")) != len(values):  # more than the line ends
        return False
    return len(rest) == len(values) or not re.search(rb"\n *[=+@-]", text)
