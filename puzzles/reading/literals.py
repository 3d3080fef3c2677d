"""Lists of rows as Python, Java, C, JavaScript and the like write them. Nothing is run."""

import ast
import re
from itertools import islice

from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import Entry, ReadError
from lamplighter.puzzles.reading import data_sets
from lamplighter.puzzles.reading.lines import Lines
from lamplighter.puzzles.reading.typed.kinds import LIKE_RULE

_LONGEST = 1 << 20  # characters; the syntax tree takes far more memory than its text
_DEEPEST = 200  # as Python's parser allows
_NO_VALUE = r"//.*|/\*.*?\*/|new [\w.]+ ?(?:\[\w*\])*|vec!|&"
_TOKEN = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')(?P<unparted>(?=\s+["']))?"""
    r"|(?P<cell>(?<![\w.])(?:#\d?|[.*?-]|[^\x00-\x7f])(?=\s*[,\]})])|\b\d[\d.]*[^\W\d]\w*)"
    rf"|(?P<skip>{_NO_VALUE}|#.*)|(?P<open>[\[{{(])|(?P<close>[]}})])(?P<row_end>(?=\s+[\[{{(]))?"
)
_GAP = rf"(?:\s|# .*|{_NO_VALUE}|[\w.]+(?=\())*+"
_START = rf"""(?<![\w)\]])(?:[\w.]+(?=\())?[\[{{(]{_GAP}(?:[\[{{("'|]|\w+ ?:)|(?<=\])\{{{_GAP}\{{"""
_CELL = r"""(?:"[^"]{0,2}"|'[^']{0,2}'|-?\w{1,2}|null|None|[.#*?-]|[^\x00-\x7f])"""
_ROW = rf"""[\[{{(]\s*(?:{_CELL}\s*,\s*){{2}}|["'][ .#_xX\d-]{{3,}}["']"""
_MORE_ROWS = re.compile(rf"""(?:['"\d-]|[\s,\]]*(?:{_ROW}))(?s:.*?)(?:[]}})]\s*[]}})]|\n\n|$)""")


def read_lists(lines: Lines, is_quiet: bool = False) -> list[Entry] | None:
    """Take the literal that starts on this line, if it holds puzzles, and return their entries.

    A broken list of rows is taken too, and is an error unless `is_quiet`.
    """
    number, line = lines.number, lines.line()
    if not re.search(r"[\[{(]", line) or re.match(r"\s*(?:#|//)", line):
        return None
    goes_on = re.search(r"[\[{(]\s*(?:$|//|# )", line)
    head = "".join(islice(lines.ahead(), 5)) if goes_on else line
    for start in (match.start() for match in islice(re.finditer(_START, head[:9999]), 3)):
        text = _literal_at(lines, start) if start < len(line) else ""
        value, end = parse(text), lines.position + start + len(text)
        entries = data_sets.entries_in(value, number)
        is_one_row = isinstance(value, list) and all(len(str(cell)) < 3 for cell in value)
        has_rows = len(
            re.findall(_ROW, text[:9999] + lines.text[end : end + 20])
        ) > 1 and not re.match(r"\{\s*\S+ ?:", text)
        near = lines.text[max(0, lines.position - 2000) : end + 2000]
        is_other_tuple = not re.search(r"""[\[{]|["'][.\s_-]|\.["']|-1|\b6, ?6""", text)
        if (
            is_one_row
            or is_other_tuple
            or not (entries or (value is None and has_rows and not is_quiet))
        ):
            continue
        if (more := _MORE_ROWS.match(lines.text, end)) or not entries:
            cause = "this list of rows cannot be read: its brackets, commas or quotes do not match"
            entries, end = [ReadError(cause, number)], more.end() if more else end
        elif data_sets.ANSWER_NAME.search(
            re.sub(r".*\W(?=\w+[^\w=:]*[=:])", "", line[:start][-99:])
        ):
            entries = []
        elif rule := re.search(f"(?m)^(?=.*=){LIKE_RULE}", near):
            cause = f"{shown(rule[0].strip())} looks like a rule; give the puzzle as a JSON record"
            entries = [ReadError(cause, number)]
        fault = lines.decoding_fault(lines.take(end - lines.position), number)
        return [fault] if fault else entries
    return None


def _literal_at(lines: Lines, start: int) -> str:
    """The text from so far along this line to the bracket that closes it, or to the next record."""
    text, depth = "", 0
    for line in lines.ahead():
        if text and (line.startswith('{"') or len(text) > _LONGEST):
            break
        line = line[0 if text else start : _LONGEST]
        for token in _TOKEN.finditer(line):
            depth += bool(token["open"]) - bool(token["close"])
            if (token["close"] and depth <= 0) or depth > _DEEPEST:
                return text + line[: token.end()]
        text += line
    return text


def parse(text: str) -> object:
    """The value of a whole literal, or None."""
    if text.startswith("[|"):  # MiniZinc has bars round and between its rows
        text = text.replace("[|", "[[").replace("|]", "]]").replace("|", "],[")
    try:
        return _value_of(ast.parse(_TOKEN.sub(_as_python, text[:_LONGEST]), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _as_python(token: re.Match[str]) -> str:
    """A token in Python's syntax. Rows on lines of their own may have no comma between them."""
    if token["cell"] or token["skip"]:
        return repr(token["cell"]) if token["cell"] else ""
    text = re.sub(r"""(\\[\\nt'"]|\\u[\da-fA-F]{4})|\\""", r"\1", token[0])
    return f"{text}," if "" in (token["unparted"], token["row_end"]) else text


def _value_of(node: ast.expr | None) -> object:
    match node:
        case ast.Call(args=[only]):
            return _value_of(only)
        case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.Call(args=parts):
            return [*map(_value_of, parts)]
        case ast.Dict(keys, values):
            return {str(_value_of(k)): _value_of(v) for k, v in zip(keys, values, strict=True)}
        case ast.Name(name):
            return None if name in ("null", "nil", "nan", "NaN") else name
        case ast.Constant(str() | int() | float() | None as value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
    return "?"
