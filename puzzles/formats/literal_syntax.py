"""A list or mapping in Python, Java, C, JavaScript or the like, rewritten as JSON.

The JSON parser then reads it. Nothing is run.
"""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain

from lamplighter.engine.errors import shown
from lamplighter.puzzles.formats.base import LONGEST_TEXT, Line
from lamplighter.puzzles.formats.json_cutting import DEEPEST_NESTING
from lamplighter.puzzles.reading.lines import Lines

LIST_MAKER = (
    r"new [\w.]+ ?(?:\[\w*\])*|vec!|&|\b(?:\w+\.)*(?:list|tuple|array|Some|asList|of|\w+Of)(?=\()"
)
_TOKEN = re.compile(
    rf"""(?P<skip>\s+|//.*|/\*.*?(?:\*/|$)|#(?!\d?\s*[,\]}})]|[-.\d#]+["',]).*|{LIST_MAKER})"""
    r"""|(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')|(?P<open>[\[{(])|(?P<close>[]})])"""
    r"|(?P<sign>[,:])|(?P<word>-?[\w.]+|#\d?|[*?-]|[^\x00-\x7f])|(?P<other>.)"
)
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,17})(?:\.\d+)?", re.ASCII).fullmatch
_CELL = r"""(?:"[^"]{0,2}"|'[^']{0,2}'|-?\w{1,2}|null|None|[.#*?-]|[^\x00-\x7f])"""
is_row = re.compile(
    rf"""\s*(?:[\[{{(]\s*(?:{_CELL}\s*,\s*){{2}}|["'][ .#_xX\d-]{{3,}}["'])"""
).match
_CONSTANTS = {"None": "null", "nil": "null", "null": "null", "true": "true", "false": "false"}
_CLOSER_OF = {"[": "]", "{": "}", "(": ")"}
_QUOTES = {"\\'": "'", '"': '\\"'}
TOO_DEEP = f"it is nested more than {DEEPEST_NESTING} deep"


def parse(text: str) -> object:
    """The value of a whole literal, or None."""
    literal = Literal()
    literal.take("", Lines.of_text(text), lambda _: False)
    return literal.value() if not literal.rest.strip() else None


def is_whole_list(text: str) -> bool:
    """Whether a line is a list of rows all by itself, as in JSON Lines."""
    is_balanced = text.endswith("]\n") and text.count("[") == text.count("]")
    return is_balanced and bool(re.match(r"""\[(?:\[|["'][^"']{3})""", text))


class Literal:
    """One literal, rewritten as JSON while it is read."""

    def __init__(self) -> None:
        self._json: list[str] = []
        self._opened: list[int] = []  # where in `_json` each open bracket is
        self._closers: list[str] = []
        self._is_after_value = False
        self.is_closed = False
        self.size = 0
        self.offset = 0
        self.fault = ""
        self.rest = ""
        """What follows it on its last line."""

    def take(self, first: str, lines: Lines, starts_puzzle: Callable[[str], bool]) -> list[Line]:
        """Read to its end or to a fault. Returns the lines taken after the first."""
        taken: list[Line] = []
        for text in chain([first], self._more(lines, taken, starts_puzzle)):
            self.size += len(text)
            if first.startswith("[|"):  # MiniZinc has bars round and between its rows
                text = text.replace("[|", "[[").replace("|]", "]]").replace("|", "],[")
            for token in _TOKEN.finditer(text):
                if token.lastgroup != "skip":
                    self._add(str(token.lastgroup), token[0])
                if self.fault or self.is_closed:
                    self.rest, self.offset = text[token.end() :], len(taken)
                    return taken
        self.fault = "it is not closed, so it may be cut short"
        return taken

    def _more(
        self, lines: Lines, taken: list[Line], starts_puzzle: Callable[[str], bool]
    ) -> Iterator[str]:
        for line in lines:
            is_record = line[1].startswith('{"') and line[1].endswith("}\n")
            is_inside = line[1].lstrip().startswith(("{", "[", '"', "'"))
            is_record |= len(taken) == 0 and len(self._json) > 3 and is_whole_list(line[1])
            if is_record or (not is_inside and starts_puzzle(line[1])) or self.size > LONGEST_TEXT:
                lines.put_back([line])
                return
            taken.append(line)
            yield line[1]

    def _add(self, kind: str, text: str) -> None:
        out = self._json
        if kind == "open" and self._is_after_value and out[-1] == "]":
            out.append(",")  # rows on lines of their own may have none between them
            self._is_after_value = False
        is_value = kind in ("open", "string", "word")
        is_in_place = is_value != self._is_after_value and kind != "other"
        if not (self._closers[-1:] == [text] if kind == "close" else is_in_place):
            self.fault = f"{shown(text)} is out of place"
        elif kind == "open":
            self._opened.append(len(out))
            self._closers.append(_CLOSER_OF[text])
            out.append("(" if text == "(" else "[")
            if len(self._opened) > DEEPEST_NESTING:
                self.fault = TOO_DEEP
        elif kind == "close":
            self._close()
        elif not self._opened:
            self.fault = "it has no opening bracket"
        elif kind == "sign":
            if text == ":":
                out[self._opened[-1]] = "{"
                out[-1] = out[-1] if out[-1][:1] == '"' else json.dumps(out[-1])
            out.append(text)
        else:
            out.append(_as_json(kind, text))
        self._is_after_value = kind not in ("open", "sign")

    def _close(self) -> None:
        out, start = self._json, self._opened.pop()
        self._closers.pop()
        if out[start] == "(" and len(out) == start + 2:  # brackets round one value make no list
            del out[start]
        else:
            if out[-1] == ",":
                out.pop()
            out[start] = out[start].replace("(", "[")
            out.append("}" if out[start] == "{" else "]")
        self.is_closed = not self._opened

    def value(self) -> object:
        try:
            return json.loads("".join(self._json)) if self.is_closed else None
        except ValueError:
            return None

    def has_rows(self, lines: Lines) -> bool:
        """Whether it is a list of rows, though it broke off, and not some other code."""
        lists = [start for start in self._opened[-2:] if self._json[start] != "{"]
        if any(is_row("".join(self._json[start + 1 : start + 9])) for start in lists):
            return True
        has_cells = len(lists) == 2 and lists[1] == lists[0] + 1 and "," in self._json[lists[1] :]
        is_in_first_row = has_cells or (len(lists) > 0 and len(self._json) - lists[0] < 4)
        is_spaced = len(self._json) > 1 and "," not in self._json and "," not in self.rest
        return is_in_first_row and not is_spaced and any(map(is_row, lines.peek()))


def _as_json(kind: str, text: str) -> str:
    if kind == "word":
        return text if _NUMBER(text) else _CONSTANTS.get(text) or json.dumps(text)
    if "\\" not in text:
        return json.dumps(text[1:-1])
    inner = re.sub(r"""\\.|\"""", lambda sign: _QUOTES.get(sign[0], sign[0]), text[1:-1])
    return f'"{inner}"'
