"""The answer that a link carries for Penpa+ to check against."""

from collections.abc import Iterable
from typing import NamedTuple

from lamplighter.puzzles.formats.penpa.packing import damaged, from_json, pack, to_json, unpack
from lamplighter.puzzles.formats.penpa.styles import BULB_IN_ANSWER

_PARTS = ("shading", "lines", "borders", "bars", "numbers", "other shapes")


class Answer(NamedTuple):
    bulbs: list[list[int]]
    """Each answer that it accepts and that may be made of bulbs, as points of the sheet."""
    others: list[str]
    """What else it asks the solver to draw, in words."""


def pack_answer(bulbs: Iterable[int]) -> str:
    shapes = sorted(f"{point},{BULB_IN_ANSWER}" for point in bulbs)  # as text, like Penpa+
    return pack(to_json([*([] for _ in _PARTS[:-1]), shapes]))


def unpack_answer(packed: str, is_choice: bool) -> Answer:
    """`is_choice` is whether it accepts any one of its lists, and does not ask for them all."""
    parts = from_json(unpack(packed, "answer"), "answer")
    if not (isinstance(parts, list) and all(isinstance(part, list) for part in parts)):
        raise damaged("answer")
    if is_choice or len(parts) != len(_PARTS):  # these lists do not say what they are made of
        return Answer([[*map(int, part)] for part in parts if all(map(_is_point, part))], [])
    points = [str(entry).removesuffix(f",{BULB_IN_ANSWER}") for entry in parts[-1]]
    bulbs = [int(point) for point in points if _is_point(point)]
    named = zip(_PARTS, (*parts[:-1], len(points) - len(bulbs)), strict=True)
    return Answer([bulbs] if bulbs else [], [name for name, part in named if part])


def _is_point(entry: object) -> bool:
    return str(entry).isdecimal() and len(str(entry)) < 10
