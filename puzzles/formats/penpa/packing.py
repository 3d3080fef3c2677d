"""How text is packed into a link: common words shortened, then raw DEFLATE, then base64."""

import base64
import json
import re
import zlib
from typing import Any

from lamplighter.puzzles.base import ReadError

LONGEST_UNPACKED = 8 * 1024 * 1024
"""In bytes. The fullest drawing of a 256x256 board takes four fifths of it."""
_MOST_VALUES = 1_500_000  # a parsed value takes far more memory than its text

_WORDS = {
    "9": "qa",
    "Q": "pu_q",
    "A": "pu_a",
    "G": "grid",
    "M": "edit_mode",
    "S": "surface",
    "L": "line",
    "E": "lineE",
    "W": "wall",
    "C": "cage",
    "N": "number",
    "Y": "symbol",
    "P": "special",
    "B": "board",
    "R": "command_redo",
    "U": "command_undo",
    "8": "command_replay",
    "1": "numberS",
    "F": "freeline",
    "2": "freelineE",
    "T": "thermo",
    "3": "arrows",
    "D": "direction",
    "0": "squareframe",
    "5": "polygon",
    "4": "deletelineE",
    "6": "killercages",
    "7": "nobulbthermo",
    "_": "__a",
}
# A literal z is escaped first and restored last, so that it starts no short form.
_SHORT_FORMS = (
    ("z", "zZ"),
    *((f'"{w}"', f"z{sign}") for sign, w in _WORDS.items()),
    ("null", "zO"),
)


def damaged(part: str) -> ReadError:
    return ReadError(f"this Penpa+ link is damaged: its {part} cannot be read")


def shorten(text: str) -> str:
    for long, short in _SHORT_FORMS:
        text = text.replace(long, short)
    return text


def lengthen(text: str) -> str:
    for long, short in reversed(_SHORT_FORMS):
        text = text.replace(short, long)
    return text


def fits(text: str) -> bool:
    """Whether a text is small enough to be unpacked and parsed."""
    return len(text.encode()) <= LONGEST_UNPACKED and sum(map(text.count, ",[{z")) <= _MOST_VALUES


def pack(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def unpack(packed: str, part: str) -> str:
    """The text, unless it is too large. `part` is what a message calls it."""
    packed = packed.rstrip("=")
    if not re.fullmatch(r"[A-Za-z0-9+/]*", packed):
        raise damaged(part)
    if len(packed) % 4 == 1:  # no whole byte, so the link was cut here
        packed = packed[:-1]
    inflater = zlib.decompressobj(wbits=-15)
    try:
        data = inflater.decompress(base64.b64decode(f"{packed}=="), LONGEST_UNPACKED + 1)
        if len(data) <= LONGEST_UNPACKED and not inflater.eof:
            raise ReadError(f"this Penpa+ link is cut short, or damaged, in its {part}")
        text = data.decode() if inflater.eof else None
    except (zlib.error, UnicodeDecodeError):
        raise damaged(part) from None
    if text is None or not fits(text):
        raise ReadError(f"the {part} of this Penpa+ link unpacks to more than any board needs")
    if inflater.unused_data:
        raise damaged(part)
    return text


def from_json(text: str, part: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise damaged(part) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """DEFLATE has no checksum, and a slip that moves one clue onto another would hide it."""
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise ValueError("a key is repeated")
    return entries


def to_json(value: object) -> str:
    """As JavaScript writes it: the answer check compares texts."""
    return json.dumps(value, separators=(",", ":"))
