"""Fits text into a space: wraps it, then shrinks it, and only then cuts it short."""

import re
from bisect import bisect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, NamedTuple, TypeVar

Size = TypeVar("Size", int, float)
_WidthOf = Callable[[str], float]

_LONGEST_LINE = 400  # characters
# A line may break after a space, or after a character of Chinese or Japanese.
_PIECE = "[^ \u2e80-\u9fff]*(?:[\u2e80-\u9fff][、。」』ー]* ?| |$)"


class FittedText(NamedTuple, Generic[Size]):
    size: Size
    lines: list[str]
    is_whole: bool


def fit_text(
    text: str,
    width: float,
    most_lines: Mapping[Size, int],
    measure: Callable[[Size, str], float],
) -> FittedText[Size]:
    """The text at the first size in `most_lines` at which it fits, or else cut at the last."""
    lines: list[str] = []
    for size in most_lines:
        width_of = partial(measure, size)
        paragraphs = (_wrapped(part, width, width_of) for part in text.split("\n"))
        lines = [line for paragraph in paragraphs for line in paragraph]
        if len(lines) <= most_lines[size]:
            return FittedText(size, lines, is_whole=True)
    room: int = most_lines[size]
    last = " ".join(lines[room - 1 : room + 1])
    last = last[: _fitting(last, width - width_of("…"), width_of)].rstrip()
    return FittedText(size, [*lines[: room - 1], f"{last}…"], is_whole=False)


def fit_ending(line: str, width: float, width_of: _WidthOf) -> str:
    """As much of the end of a line as fits."""
    return line[len(line) - _fitting(line[::-1], width, lambda part: width_of(part[::-1])) :]


def _wrapped(paragraph: str, width: float, width_of: _WidthOf) -> list[str]:
    lines = []
    while (end := _fitting(paragraph, width, width_of)) < len(paragraph):
        if paragraph[end] != " ":  # go back to the start of the word, unless that starts the line
            pieces = re.finditer(_PIECE, paragraph)
            end = next(piece.start() for piece in pieces if piece.end() > end) or end
        lines.append(paragraph[:end].rstrip())
        paragraph = paragraph[end:].lstrip(" ")
    return [*lines, paragraph]


def _fitting(line: str, width: float, width_of: _WidthOf) -> int:
    """How many characters fit the width; at least one."""
    most = min(len(line), _LONGEST_LINE)
    if width_of(line[:most]) <= width:
        return most
    return 1 + bisect(range(2, most), width, key=lambda count: width_of(line[:count]))
