"""Where a puzzle of several lines starts and ends, in the formats whose first lines name them."""

import re
from collections.abc import Iterator

from lamplighter.puzzles.base import LONGEST_TEXT, TOO_LONG, Entry, ReadError
from lamplighter.puzzles.notation import HEADER
from lamplighter.puzzles.reading import links
from lamplighter.puzzles.reading.lines import Lines
from lamplighter.puzzles.registry import FORMATS

_TEXT_AS_WRITTEN = re.compile(
    rf"{HEADER}\n(?:(?:id|title|author|source|difficulty): .*\n)*+"
    rf"(?:[ .#*x?\d]++\n|(?:row|column|region) totals:.*\n|regions:\n(?:[ .#A-Z]++\n)++)++"
    rf"\n*+(?={HEADER}\n)"
)
_PREFACE = r"\s*(?:v:|\[setup\]|begin)"  # the line that usually opens such a file is yet to come
_FIELD = r"""\s*["<]|source |[\s>]*(?!http)[a-zA-Z _]{2,13}:"""  # in which a link is no puzzle


def format_opened(lines: Lines, named: str | None) -> str | None:
    """The format of the file that starts here, if one does."""
    line = lines.line()
    if re.fullmatch(r"\s*\d{1,9}\s*", line):
        from lamplighter.puzzles.formats.coordinates import is_opening

        if is_opening(lines.peek(6), named == "coordinates"):
            return "coordinates"
    return links.opening_of("".join(lines.peek(2)) if line.startswith(("v:", "begin")) else line)


def read_file(name: str, lines: Lines) -> Iterator[Entry]:
    """The puzzle that starts here, with all up to the next, so that its reader sees any damage."""
    number = lines.number
    while name == "text" and (text := lines.take_match(_TEXT_AS_WRITTEN)):  # the fast path
        yield number, name, text, ""
        number = lines.number
    texts, size, closing = [lines.take_line()], 0, FORMATS[name].closing
    is_preface = bool(re.match(_PREFACE, texts[0]))
    while (line := lines.line()) and not (closing and re.search(closing, texts[-1] + line)):
        if format_opened(lines, None) if name == "coordinates" else links.opening_of(line):
            if not is_preface:
                break
            is_preface = False
        elif _starts_line_format(line):
            if name == "pzprv3" and line.startswith("http:"):
                from lamplighter.puzzles.formats.pzprv3 import has_board_of

                if has_board_of("".join(texts), line.strip()):  # as old files end
                    lines.take_line()
            break
        texts.append(lines.take_line())
        if (size := size + len(line)) > LONGEST_TEXT:
            raise ReadError(f"{TOO_LONG}, so the rest was not read", number)
    yield number, name, "".join(texts), ""


def _starts_line_format(line: str) -> bool:
    is_link = not re.match(_FIELD, line) and links.listed_links(line)
    return bool(is_link) or line.startswith(("{", "```"))
