"""Finds the puzzles in a stream of lines, and the format of each, without parsing them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.formats.base import LONGEST_TEXT, TOO_LONG, Line, Piece, ReadOptions
from lamplighter.puzzles.formats.links import links_in, listed_links, opening_pattern, sole_link
from lamplighter.puzzles.formats.notation import HEADER, HEADER_LINE
from lamplighter.puzzles.formats.registry import FORMATS
from lamplighter.puzzles.formats.strays import Strays
from lamplighter.puzzles.reading.lines import Lines

MOST_SEARCHED_LINES = 20_000
"""How many lines are read in search of the next puzzle."""

# These are compiled on first use, which a file of JSON mostly never comes to.
_OBJECT = r'\{\s*(?:"[^"\n]*"\s*:|\})'
_JSON = rf'\s*(?:{_OBJECT}|\[\s*(?:(?:null|\d+|"[^"]*"),\s*)?{_OBJECT}|\[\s*\]\s*$)'
_RUN_ON = rf'(?<=[\w./=+])(?:{HEADER}$|\{{")'
_ROW_RUN_ON = (
    r"(?!\s*[#\d]\d*\.h)[-.#*_xXB\d ]{3,999}+(?<! )"
    rf'(?=https?://|lamplighter\d+/|{HEADER}$|\{{")'
)
_NEAR_HEADER = r"amp|ghter|^l[a-z]*$|er 1$"
_HEADER_RUN_ON = rf"{HEADER}(?!\.\d| +[a-z]+ )"
_HEADER_LINE = f"{HEADER}\n"


def split(lines: Lines, options: ReadOptions) -> Iterator[Piece]:
    if options.format in FORMATS["jsonl"].names:
        return jsonl.split(lines, options.in_blocks, lambda _: False)
    return _Scanner(lines, options).pieces()


def is_puzzle_text(text: str) -> bool:
    """Whether something typed in place of a file's name is meant as a puzzle."""
    from lamplighter.puzzles.formats import task

    is_text = "\n" in text or re.match(r"""\s*(https?://|[\[{]\s*[\[{"']|\d+x\d+:$)""", text)
    is_link = opening_pattern(None).match(text) or links_in(text, None)
    return bool(is_text or is_link or task.find(text))


class _Scanner:
    """Offers each line to the exact formats. What none of them takes goes to the typed grids."""

    def __init__(self, lines: Lines, options: ReadOptions) -> None:
        self._lines = lines
        self._options = options
        self._as_format = options.format
        self._takes_grids = self._takes("text")
        self._strays = Strays(options.format, self._takes_grids)
        self._searched = 0  # lines since the last puzzle
        self._given_up_at = 0
        self._after_typed: Iterable[Piece] = ()

    def pieces(self) -> Iterator[Piece]:
        for line in self._lines:
            if not line[1].isspace():
                exact = self._exact(line)
                yield from self._typed(line) if exact is None else exact
            if self._given_up_at:
                cause = f"the {MOST_SEARCHED_LINES:,} lines up to here hold no puzzle"
                yield self._given_up_at, None, f"{cause}, so reading stopped"
                return
        yield from self._strays.at_end()

    def _takes(self, name: str) -> bool:
        return self._as_format is None or self._as_format in FORMATS[name].names

    def _exact(self, line: Line) -> Iterable[Piece] | None:
        """The pieces from this line on, if an exact format starts on it."""
        number, text = line
        if self._as_format is None and self._starts_json(text):
            return self._json(line)
        if len(text) >= LONGEST_TEXT:
            self._lines.skip_rest_of(number)
            return self._found([(number, None, TOO_LONG)])
        if self._takes_grids and _is_header(text):
            return self._texts(line)
        if opening := opening_pattern(self._as_format).match(text):
            from lamplighter.puzzles.formats import files

            name = str(opening.lastgroup)
            return self._found([files.cut(name, line, self._lines, self._starts_puzzle)])
        if (pieces := self._told_by_shape(line)) is not None:
            return self._found(pieces)
        if links := listed_links(text, self._as_format):
            run_on = re.search(_RUN_ON, text)
            if run_on and (before := links_in(text[: run_on.start()], self._as_format)):
                self._lines.put_back([(number, text[run_on.start() :])])
                links = before
            elif '"grid":' in text:  # a damaged record, whose link need not be its puzzle
                return self._found([(number, "jsonl", text)])
            return self._links(line, [(number, *link) for link in links])
        return None

    def _told_by_shape(self, line: Line) -> list[Piece] | None:
        """The puzzles of the formats that have no mark of their own, and are told by shape."""
        from lamplighter.puzzles.formats import coordinates, task

        number, text = line
        is_named = self._as_format is not None
        if self._takes("task") and (found := task.find(text, is_named)):
            return [(number, "task", found)]
        if self._takes("literals") and re.search(r"""[\[{("']""", text):
            from lamplighter.puzzles.formats import literals

            return literals.cut(line, self._lines, self._starts_puzzle)
        if self._takes("coordinates") and (piece := coordinates.cut(line, self._lines, is_named)):
            return [piece]
        return None

    def _found(self, pieces: list[Piece], line: str = "") -> Iterator[Piece]:
        """Puzzles, after an error for each stray line before them that may have been one."""
        if pieces:
            self._searched = 0
            yield from self._strays.before(pieces[0], line)
            yield from pieces

    def _starts_puzzle(self, text: str) -> bool:
        """Whether a line is surely the start of a puzzle, and so ends whatever is being cut."""
        from lamplighter.puzzles.formats import task

        if _is_header(text) or re.match(rf"\s*\[?{_OBJECT}", text):
            return True
        is_link = sole_link(text, self._as_format) or task.find(text)
        return bool(is_link or opening_pattern(self._as_format).match(text))

    def _starts_json(self, text: str) -> bool:
        if text.lstrip()[:1] not in ("{", "["):
            return False
        if len(text) < 200 and not text.strip(" \t\n[{"):
            text += "".join(self._lines.peek(2))
        return bool(re.match(_JSON, text))

    def _json(self, first: Line) -> Iterator[Piece]:
        is_fenced = self._strays.ends_in_fence()

        def starts_other(text: str) -> bool:
            start = text.lstrip()[:1]
            if start in '"[]{}':
                return False
            return is_fenced if start == "`" else self._starts_puzzle(text)

        is_document = is_fenced or not first[1].strip(" \t\n[{")
        yield from self._strays.before_json(is_document)
        self._lines.put_back([first])
        self._searched = 0
        yield from jsonl.split(self._lines, self._options.in_blocks, starts_other)

    def _texts(self, header: Line) -> Iterator[Piece]:
        """Our own text, for as long as one puzzle follows another."""
        from lamplighter.puzzles.formats.text_cutting import cut

        yield from self._found([cut(header, self._lines, self._starts_puzzle)])
        for line in self._lines:
            if line[1] != _HEADER_LINE:
                self._lines.put_back([line])
                return
            yield cut(line, self._lines, self._starts_puzzle)

    def _links(self, first: Line, pieces: list[Piece]) -> Iterator[Piece]:
        """A line's links, and then the fast path: lines that are one more link and nothing else."""
        yield from self._found(pieces, first[1])
        last, count, name = first, 0, pieces[-1][1]
        for line in self._lines:
            if link := sole_link(line[1], name):
                last, count = line, count + 1
                yield line[0], *link
            elif not line[1].isspace():
                self._lines.put_back([line])
                break
        if count:
            self._strays.note_list(last[0])

    def _typed(self, first: Line) -> Iterator[Piece]:
        from lamplighter.puzzles.formats.typed.splitting import STRAY, split

        self._after_typed = ()
        lines = chain([first], self._typed_lines())
        if self._takes_grids:
            pieces = split(lines, self._options)
        else:
            pieces = ((number, STRAY, text.rstrip()) for number, text in lines if text.strip())
        for number, name, text in pieces:
            if name != STRAY:
                yield from self._found([(number, name, text)])
            elif links := listed_links(text, self._as_format, in_labels=True):
                yield from self._found([(number, *link) for link in links], text)
            else:
                yield from self._strays.add(number, text)
        yield from self._after_typed

    def _typed_lines(self) -> Iterator[Line]:
        self._searched += 1
        for line in self._lines:
            if self._searched >= MOST_SEARCHED_LINES:
                self._given_up_at = line[0]
                return
            if last_row := re.match(_ROW_RUN_ON, line[1]):  # of a file with no last line end
                self._lines.put_back([(line[0], line[1][last_row.end() :])])
                line = line[0], last_row[0]
            if not line[1].isspace() and (exact := self._exact(line)) is not None:
                self._after_typed = exact
                return
            self._searched += 1
            yield line


def _is_header(text: str) -> bool:
    """Whether it is the line above a puzzle in our text, whole or damaged."""
    if len(text) < 20 and re.search(_NEAR_HEADER, text) and text != _HEADER_LINE:
        from lamplighter.puzzles.formats.text_cutting import is_damaged_header

        if is_damaged_header(text):
            return True
    return bool(HEADER_LINE.fullmatch(text) or re.match(_HEADER_RUN_ON, text))
