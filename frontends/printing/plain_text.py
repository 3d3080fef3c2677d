"""Cleans users' text for printing."""

import unicodedata

MOST_CHARACTERS = 1000
_NOT_IN_XML = "\ufffe\uffff"


def plain(text: str, most: int | None = MOST_CHARACTERS) -> str:
    """The text on one line, without control or other invisible characters."""
    text = unicodedata.normalize("NFC", " ".join(text.split())[:most])
    return "".join(
        character
        for character in text
        if unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        and not "\ufe00" <= character <= "\ufe0f"
        and character not in _NOT_IN_XML
    ).strip()
