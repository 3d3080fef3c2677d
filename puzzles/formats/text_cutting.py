"""Where a puzzle under `lamplighter 1` ends.

A line that may be a damaged part of the puzzle is kept with it, so that the reader refuses the
puzzle and does not read the rest as a smaller one. Any other line is left for what follows.
"""

import re
from collections.abc import Callable
from difflib import SequenceMatcher

from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LABELS
from lamplighter.puzzles.formats.base import LONGEST_TEXT, TOO_LONG, Line, Piece
from lamplighter.puzzles.formats.notation import HEADER, HEADER_LINE
from lamplighter.puzzles.formats.sections import key_line
from lamplighter.puzzles.formats.text import COMMENT
from lamplighter.puzzles.reading.lines import Lines

_MOST_HELD_LINES = 100
_RULE_KEYS = ("regions:", "row totals:", "column totals:", "region totals:")
_ROW_SIGNS = frozenset(".#*xX?0123456789·■●×")
_REGION_ROW = re.compile(r"(?=.*[A-WYZ])(?:[A-Z]{1,3}+(?: ++|$)|[#.](?: ++|$))++")
_SPACED_ROW = re.compile(r"(?: *+(?:[.#*x?]|\d++|[A-Z]++)(?!\S))++")
_NO_ROW = re.compile(
    r"""\d+x\d*$|\d+x\d+[a-z:]|\d[^:]{0,9}:(?:\w{3}|[a-wyzB])|[-=_*]{3,}$|`|.*"[],]"""
)
_RUN_ON = re.compile(rf'(?<=[.#*x?\dA-Z])(?:{HEADER}$|https?://|lamplighter\d+/|\{{")')
_UP_TO_NEXT_HEADER = re.compile(
    rf"(?:(?:{'|'.join(LABELS)}): .*+\n)*+(?:(?:[ .#*?0-9]++|(?<![^ \n])x)++(?<! )\n)++"
    r"(?:(?:row|column) totals: [ \d?]*+\n)*+"
    r"(?:regions:\n(?:(?: *+(?:[A-Z]{1,3}+|[#.])(?!\S))++\n)++(?:region totals:[ A-Z=?\d]*+\n)*+)?"
    rf"\n*+(?={HEADER}\n)"
)


def cut(header: Line, lines: Lines, starts_puzzle: Callable[[str], bool]) -> Piece:
    """The puzzle under a header, which may be a damaged one."""
    number, first = header
    text = first + (lines.take_at_hand(_UP_TO_NEXT_HEADER) or _Cutter(lines).body(starts_puzzle))
    if len(text) > LONGEST_TEXT:
        return number, None, TOO_LONG
    if not HEADER_LINE.fullmatch(first):
        return number, None, f'{shown(first.strip())} looks like the line "{HEADER}", damaged'
    return number, "text", text


def is_damaged_header(text: str) -> bool:
    """Whether a short line is nearly a header. With a capital, the name is only a title."""
    text = text.strip()
    if text[:1] == "L" or not text or re.match(r"\d+x\d+:", text):
        return False
    return _resembles(text, HEADER) or (len(text) > 2 and HEADER.endswith(text))


def _resembles(text: str, phrase: str) -> bool:
    return phrase.startswith(text) or SequenceMatcher(None, text, phrase).ratio() >= 0.8


class _Cutter:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._taken: list[str] = []
        self._held: list[Line] = []  # these are the puzzle's only if more of it follows them
        self._rows: list[str] = []
        self._regions_due = 0
        self._has_regions = False

    def body(self, starts_puzzle: Callable[[str], bool]) -> str:
        size = 0
        for number, line in self._lines:
            is_keyed = key_line(number, line) is not None
            line = self._without_run_on(number, line, is_keyed)
            self._held.append((number, line))
            text = line.lstrip("> \t").strip()
            if text.startswith("```") or (not is_keyed and starts_puzzle(line)):
                break
            is_own = self._judge(text)
            if is_own is False or len(self._held) > _MOST_HELD_LINES:
                break
            if is_own:
                size += sum(len(held) for _, held in self._held)
                if size <= 2 * LONGEST_TEXT:
                    self._taken += (held for _, held in self._held)
                self._held = []
        self._take_last_labels()
        self._lines.put_back(self._held)
        return "".join(self._taken)

    def _without_run_on(self, number: int, line: str, is_keyed: bool) -> str:
        """Part a file's last line from the next file's first, if they were joined with no end."""
        start = _RUN_ON.search(line)
        if not start or _is_label(line):
            return line
        own = line[: start.start()]
        is_in_column = self._taken[-1:] == [f"{row}\n" for row in self._rows[-1:] if len(row) == 1]
        is_due = self._regions_due or not self._rows or (is_in_column and own in _ROW_SIGNS)
        is_one_cell = len(own) == 1 and start[0] != '{"' and is_due
        if not (is_keyed or is_one_cell or (" " in own and _SPACED_ROW.fullmatch(own))):
            return line
        self._lines.put_back([(number, line[start.start() :])])
        return f"{own}\n"

    def _judge(self, text: str) -> bool | None:
        """Whether the last line held is the puzzle's. None if the lines after it must tell."""
        if not text or (COMMENT.match(text) and not self._regions_due):
            return None
        between = [line.lstrip("> \t").strip() for _, line in self._held[:-1]]
        key = key_line(0, text)
        if key and key.key in LABELS:
            return None if self._rows else True
        if any(map(_is_label, between)) and not (key and all(between) and _are_credits(between)):
            return False
        if key or (self._rows and any(_resembles(text[: len(k)], k) for k in _RULE_KEYS)):
            if key and key.key == "regions":
                self._has_regions, self._regions_due = True, self._height()
            return True
        if (self._regions_due and not _NO_ROW.match(text)) or not self._rows:
            self._regions_due -= bool(self._regions_due and not COMMENT.match(text))
        elif not self._is_like_row(text):
            return None
        elif not (all(map(COMMENT.match, between)) or self._is_as_wide(text)):
            return False
        self._rows.append(text)
        return True

    def _height(self) -> int:
        """The rows of the grid, without any line of column totals."""
        top, second, *_ = (*self._rows[:2], "", "")
        return len(self._rows) - (len(top.split()) + 1 == len(second.split()))

    def _is_like_row(self, text: str) -> bool:
        tokens = text.split()
        signs = sum(sign in _ROW_SIGNS for sign in text)
        if _NO_ROW.match(text) and not (" " not in self._rows[-1] and signs == len(text)):
            return False
        if len(tokens) == 1 and " " in self._rows[-1]:
            return signs == len(text) or (len(text) == 2 and signs == 1)
        starts_alike = len(tokens) > 2 and _ROW_SIGNS.issuperset("".join(tokens[:3]))
        is_spaced = max(map(len, tokens)) == 1 < len(tokens)
        is_mostly_signs = 2 * signs >= len("".join(tokens))
        return starts_alike or is_spaced or is_mostly_signs or bool(_REGION_ROW.fullmatch(text))

    def _is_as_wide(self, text: str) -> bool:
        """Whether a row that is set apart could go on from the last, or be a row of regions."""
        last = self._rows[-1]
        if len(self._rows) == 1 or (_REGION_ROW.fullmatch(text) and not self._has_regions):
            return True
        if " " in text and " " in last:
            return len(text.split()) == len(last.split())
        return len(text.replace(" ", "")) == len(last.replace(" ", ""))

    def _take_last_labels(self) -> None:
        """Keep labels that touch the puzzle from below, unless they stand on another grid."""
        texts = [line for _, line in self._held]
        count = next((at for at, text in enumerate(texts) if not _is_label(text)), len(texts))
        if count == len(texts) or texts[count].isspace() or HEADER_LINE.fullmatch(texts[count]):
            self._taken += texts[:count]
            del self._held[:count]


def _is_label(text: str) -> bool:
    key = key_line(0, text.lstrip("> "))
    return key is not None and key.key in LABELS


def _are_credits(texts: list[str]) -> bool:
    """Whether they lack an id or a title, either of which opens another puzzle."""
    return not any(text.lower().startswith(("id", "title")) for text in texts)
