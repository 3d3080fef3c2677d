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
# For each byte: ! if it needs escaping or quoting, = if it may start a formula, and else a space.
_KINDS = bytes(
    ord("!" if code in _ESCAPES or code == ord('"') else "=" if code in b"=+-@" else " ")
    for code in range(256)
)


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
        kinds = "".join(values).encode("ascii").translate(_KINDS)
    except (TypeError, UnicodeError):
        return False
    if b"!" in kinds:
        return False
    return b"=" not in kinds or not re.search(r"\n *[=+@-]", "\n".join(["", *values]))
