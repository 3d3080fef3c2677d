"""Finds the puzzles in a stream of lines, and the format of each, without parsing them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.formats.base import LONGEST_TEXT, TOO_LONG, Line, Piece, ReadOptions
from lamplighter.puzzles.formats.registry import FORMATS

_JSON = r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[]{]|$)|\[\s*(?:null|\d+|"[^"]*"),\s*\{)'
_REMARK = r"\s*(?:#(?!\d)|//|;|%|```|[-=_*]{3,}\s*$)"
_LABEL = r"\s*(?:id|title|author|source|difficulty|seed|game_id) *:"
_TITLE = r"[^\W\d_]{3}|\d\s*[x×]\s*\d|^\s*#?\d[\d .-]*$"
_MOST_HELD = 1000
_LONGEST_SEARCH = 500_000


def split(lines: Iterator[Line], options: ReadOptions) -> Iterator[Piece]:
    if options.format in FORMATS["jsonl"].names:
        return jsonl.split(lines)
    return _Scanner(lines, options).pieces()


def is_puzzle_text(text: str) -> bool:
    """Whether something typed in place of a file's name is meant as a puzzle."""
    is_text = "\n" in text or re.match(r'\s*(https?://|\[?\s*\{\s*")', text)
    return bool(is_text or _pattern("opening", None).match(text) or any(_links_in(text, None)))


@cache
def _pattern(field: str, forced: str | None) -> re.Pattern[str]:
    """The links or the openings of all formats, or of the forced one, in groups of their names."""
    choices = [
        f"(?P<{name}>{getattr(entry, field)})"
        for name, entry in FORMATS.items()
        if getattr(entry, field) and (forced is None or forced in entry.names)
    ]
    start = r"(?<![\w.:/~%+-])" if field == "link" else r"\s*"
    return re.compile(f"{start}(?:{'|'.join(choices) or '(?!)'})", re.IGNORECASE)


def _links_in(line: str, forced: str | None) -> Iterator[tuple[str | None, str]]:
    if "](" in line:  # Markdown, where the text of a link is often the link again
        line = re.sub(r"\[[^][]*\]\(", " ", line)
    links = _pattern("link", forced).finditer(line, 0, _LONGEST_SEARCH)
    return ((link.lastgroup, link[0]) for link in links)


class _Scanner:
    """Reads on from `self._line`, which is the first line that nothing has taken."""

    def __init__(self, lines: Iterator[Line], options: ReadOptions) -> None:
        self._lines = lines
        self._options = options
        self._forced = options.format
        self._line: Line | None = None
        self._has_found = False
        self._held: list[Line] = []
        """Lines above the first puzzle. What follows them tells whether they are titles."""

    def pieces(self) -> Iterator[Piece]:
        self._line = next(self._lines, None)
        while self._line is not None:
            number, text = self._line
            if self._starts_json(text):
                strays = (line for line in self._held if not re.match(_REMARK, line[1]))
                yield from ((at, "jsonl", stray) for at, stray in strays)
                yield from jsonl.split(chain([self._line], self._lines))
                return
            if len(text) >= LONGEST_TEXT:
                yield from self._first([(number, None, TOO_LONG)])
                self._line = next((line for line in self._lines if line[0] != number), None)
            elif opening := _pattern("opening", self._forced).match(text):
                yield from self._first([(number, *self._file(str(opening.lastgroup)))])
            elif links := self._links(text):
                yield from self._first([(number, *link) for link in links])
                yield from self._list_of_links()
            elif text.strip():
                yield from self._typed()
            else:
                self._line = next(self._lines, None)
        if self._held:
            yield self._held[0][0], *self._without_puzzle()

    def _first(self, pieces: list[Piece]) -> Iterator[Piece]:
        """Yield pieces, after an error for each line above them that was no title."""
        self._has_found = True
        for number, text in self._held:
            is_title = re.search(_TITLE, text) and not re.fullmatch(r"\S*[/:?]\S+", text.strip())
            if not (is_title or re.match(_REMARK, text)):
                yield number, "foreign", text
        self._held = []
        yield from pieces

    def _without_puzzle(self) -> tuple[str | None, str]:
        """The text reader takes a grid of one row, and otherwise says what it found."""
        if self._forced not in (None, *FORMATS["text"].names):
            return None, f"there is no puzzle here in the format {self._forced}"
        first, last = self._held[0][0], self._held[-1][0]
        texts = dict(self._held)
        numbers = range(first, min(last, first + _MOST_HELD) + 1)
        return "text", "\n".join(texts.get(number, "") for number in numbers)

    def _starts_json(self, text: str) -> bool:
        if self._forced or text.lstrip()[:1] not in ("{", "["):
            return False
        return '"grid"' in text or bool(not self._has_found and re.match(_JSON, text))

    def _links(self, text: str) -> list[tuple[str | None, str]]:
        if not ("/" in text or ":" in text or "#" in text or "%" in text):
            return []
        if re.match(_REMARK, text) or re.match(_LABEL, text, re.IGNORECASE):
            return []
        return list(_links_in(text, self._forced))

    def _list_of_links(self) -> Iterator[Piece]:
        """The fast path: lines that are one link and nothing else."""
        match = _pattern("link", self._forced).fullmatch
        for line in self._lines:
            text = line[1].strip()
            if len(text) < _LONGEST_SEARCH and (link := match(text)):
                yield line[0], link.lastgroup, text
            elif text:
                self._line = line
                return
        self._line = None

    def _file(self, name: str) -> tuple[str | None, str]:
        """One file of another program, up to the next such file, or a blank line and a puzzle."""
        assert self._line is not None
        opening = _pattern("opening", self._forced).match
        texts, size = [self._line[1]], len(self._line[1])
        is_preface = texts[0].strip().lower().startswith(("v:", "[setup]", "begin"))
        is_after_blank = False
        self._line = None
        for line in self._lines:
            text = line[1]
            if opening(text) and is_preface:
                is_preface = False
            elif opening(text) or (is_after_blank and self._starts_puzzle(text)):
                self._line = line
                break
            is_after_blank, size = not text.strip(), size + len(text)
            if size <= LONGEST_TEXT:
                texts.append(text)
        return (name, "".join(texts)) if size <= LONGEST_TEXT else (None, TOO_LONG)

    def _starts_puzzle(self, text: str) -> bool:
        is_link = _pattern("link", self._forced).fullmatch(text[:_LONGEST_SEARCH].strip())
        return bool(is_link) or text.lower().startswith(("lamplighter ", '{"'))

    def _typed(self) -> Iterator[Piece]:
        from lamplighter.puzzles.formats.typed.splitting import STRAY, split

        if self._forced in (None, *FORMATS["text"].names):
            pieces = split(self._typed_lines(), self._options)
        else:
            pieces = ((n, STRAY, text.rstrip()) for n, text in self._typed_lines() if text.strip())
        for number, name, text in pieces:
            if name != STRAY:
                yield from self._first([(number, name, text)])
            elif re.match(_REMARK, text) and self._has_found:
                continue
            elif not re.match(_REMARK, text) and (links := list(_links_in(text, self._forced))):
                yield from self._first([(number, *link) for link in links])
            elif not self._has_found:
                if len(self._held) < _MOST_HELD:
                    self._held.append((number, text[:4000]))
            elif not text.rstrip().endswith(":"):  # a heading in a list
                yield number, "foreign", text

    def _typed_lines(self) -> Iterator[Line]:
        opening = _pattern("opening", self._forced).match
        while self._line is not None:
            yield self._line
            self._line = next(self._lines, None)
            text = self._line[1] if self._line else ""
            if len(text) >= LONGEST_TEXT or self._starts_json(text):
                return
            if opening(text) or self._links(text):
                return
