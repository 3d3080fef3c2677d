"""Escapes users' text for terminals and spreadsheets."""

# Control characters, line separators, and the marks that reorder text.
_ACTIVE = (
    *range(0x20),
    *range(0x7F, 0xA0),
    *range(0x2028, 0x202F),
    *range(0x2066, 0x206A),
)
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _ACTIVE}
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
HARMLESS = bytes(code for code in range(128) if code not in _ESCAPES)
HARMFUL_STARTS = b" " + "".join(_FORMULA_STARTS).encode("ascii", "ignore")
"""`spreadsheet_text` leaves a text of HARMLESS characters as it is, unless it starts so."""


def printable(text: str) -> str:
    """The text on one line, with control characters written as escapes."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def spreadsheet_text(text: str) -> str:
    """The text as a cell that no spreadsheet takes for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
