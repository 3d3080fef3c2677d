"""Puzzles in other people's JSON: rows under some key, a link in some field, or many of either."""

import math
import re
from collections.abc import Iterator
from typing import Any

from lamplighter.engine import Game, PuzzleError
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LABELS
from lamplighter.puzzles import registry
from lamplighter.puzzles.base import (
    Entry,
    ExtraRulesError,
    NoPuzzleError,
    ReadError,
    ReadOptions,
    as_read_error,
)
from lamplighter.puzzles.formats import jsonl, task
from lamplighter.puzzles.formats.puzzlink import other_genre
from lamplighter.puzzles.reading import row_lists
from lamplighter.puzzles.reading.links import links_in

REPLY_NAME = re.compile(
    r"(?i)(?!expected|correct|gold|reference|true|target)(?:.*[ _.-])?"
    r"(?:answer|response|repl(?:y|ie)|completion|output|pred(?:iction)?|generation|guess|message)s?"
    r"(?:[ _.-](?:text|grid|\d+))?|(?:model|llm|predicted|generated)[ _.-]?(?:text|grid|solution)"
)
"""The keys that hold what a model wrote. An empty one is kept, lest the `solution` be judged."""
ANSWER_NAME = re.compile(
    r"(?i)(?<!re)solution|answer|(?<!un)solved|expected|result|output"
    r"|(?<![a-z])marks|moves|bulbs|^(?:sol|ans)$"
)
"""A name for something that is no puzzle, though it has the shape of one."""
BOARD_NAME = re.compile(r"(?i)(?:\w*_)?(?:grid|problem|puzzle|board|cells|map|layout|question)")

_GENRE_KEYS = ("pid", "genre", "puzzle_type")
_AKARI = re.compile(r"(?i)akari|light.?up|bijutsukan|akagram|classic|regional|\d")
_SIZE_KEYS = (("height", "width"), ("rows", "cols"), ("rows", "columns"))
_RESULT = "this is a command's result, written without --keep-record"
_DEEPEST = 20  # keys

Found = list[tuple[tuple[str, ...], Any]]
"""Values that each hold one puzzle, with the keys that lead to them."""


def entries_in(value: object, line: int) -> list[Entry]:
    return [(line, "jsonl", jsonl.encode(part), _place(keys)) for keys, part in _puzzles_in(value)]


def no_puzzle(value: object, line: int) -> NoPuzzleError:
    """The error for a value in which there is none."""
    if not isinstance(value, dict):
        return NoPuzzleError(f"a puzzle record is an object, not {shown(value)}", line)
    cause = (
        _RESULT if {"id", "status"} <= value.keys() else "grid: is missing, and there is no link"
    )
    return NoPuzzleError(cause, line, name if isinstance(name := value.get("id"), str) else None)


def read(value: object, options: ReadOptions) -> Game:
    """The one puzzle in a value that is not a record of ours, or is a faulty one."""
    try:
        found = [part for _, part in _puzzles_in(value)]
        if len(found) > 1:
            cause = "give each a line of its own, or the list a file of its own"
            raise ReadError(f"this line holds {len(found)} puzzles; {cause}")
        if not found:
            raise no_puzzle(value, 0)
        return _game_of(found[0], options)
    except PuzzleError as fault:
        error = as_read_error(fault)
        name = value.get("id") if isinstance(value, dict) else None
        error.offset, error.id = 0, str(name) if type(name) in (str, int) else None
        raise error from None


def _place(keys: tuple[str, ...]) -> str:
    return f"under {shown('/'.join(keys))}" if keys else ""


def _puzzles_in(value: object, keys: tuple[str, ...] = ()) -> Found:
    """Beside a puzzle, whatever is like it is kept too, so that it is reported and never lost."""
    value = _as_records(value) if isinstance(value, dict) else value
    if isinstance(value, dict) and (_board_key(value) or "task" in value):
        return [(keys, value)]
    if not isinstance(value, dict | list) or row_lists.is_board(value) or len(keys) > _DEEPEST:
        return [(keys, value)] if row_lists.is_board(value) or _link(value) else []
    members = [*_fields(value)] if isinstance(value, dict) else [*enumerate(value, 1)]
    inner = [_puzzles_in(member, (*keys, str(key))) for key, member in members]
    holders = [member for (_, member), found in zip(members, inner, strict=True) if found]
    if isinstance(value, dict):
        are_links = all(map(_link, holders)) and 0 < len(holders) < max(2, len(value))
        if are_links or (not holders and _link(value.get("source"))):
            return [(keys, value)]
    elif holders and row_lists.has_rule(value):
        return [(keys, value)]  # a row of a table without its names, which is refused whole
    found = [
        part
        for (key, member), parts in zip(members, inner, strict=True)
        if parts or (holders and (isinstance(value, list) or _is_like(member, holders)))
        for part in parts or [((*keys, str(key)), member)]
    ]
    return [(keys, value)] if isinstance(value, dict) and len(found) == 1 else found


def _as_records(value: dict[str, Any]) -> object:
    """The rows of a table that pandas wrote by columns, or split from its names; else the value."""
    names, rows = value.get("columns"), value.get("data")
    if value.keys() <= {"columns", "index", "data"} and isinstance(names, list) and rows:
        if all(isinstance(name, str) for name in names) and isinstance(rows, list):
            return [dict(zip(names, r, strict=False)) if isinstance(r, list) else r for r in rows]
        return rows
    if any(map(BOARD_NAME.fullmatch, value)) and all(isinstance(v, dict) for v in value.values()):
        first, *others = value.values()
        if others and all(column.keys() == first.keys() for column in others):
            return [{name: column[key] for name, column in value.items()} for key in first]
    return value


def _is_like(member: object, holders: list[Any]) -> bool:
    if isinstance(member, dict) and isinstance(holders[0], dict):
        return len(holders) > 1 or not member.keys().isdisjoint(holders[0])
    return len(holders) > 1 and (type(member) is type(holders[0]) or member in (None, ""))


def _game_of(value: Any, options: ReadOptions) -> Game:
    if link := _link(value):
        return registry.reader(link[0])(link[1], options)
    if not isinstance(value, dict):
        return row_lists.read(value, options)
    sizes: list[list[Any]] = [[value.get(name) for name in names] for names in _SIZE_KEYS]
    size = next((pair for pair in sizes if all(type(side) is int for side in pair)), None)
    game = _board_of(value, size, options)
    found = [game.puzzle.rows, game.puzzle.columns]
    if size and sorted(size) != sorted(found):
        cause = f"its size is given as {shown(size[0])} by {shown(size[1])}"
        raise ReadError(f"{cause}, but the board is {found[0]}x{found[1]}")
    others = {key: field for key, field in value.items() if key not in ("grid", *LABELS)}
    labels = {key: str(value[key]) for key in LABELS if type(value.get(key)) in (str, int, float)}
    given = {key: field for key, field in (others | labels).items() if not _is_absent(field)}
    return Game.from_dict(game.to_dict() | given)


def _board_of(fields: dict[str, Any], size: Any, options: ReadOptions) -> Game:
    """A link is exact and names its kind of puzzle, so it is taken before any rows but ours."""
    key = _board_key(fields)
    board = row_lists.unflattened(fields[key], size) if key else None
    if key == "grid" and row_lists.is_our_grid(board):
        return Game.from_dict({"grid": board})
    links = [link for _, value in _fields(fields) if (link := _link(value))]
    if not key and (text := task.find(str(fields.get("task")), is_named=True)):
        links.append(("task", text))
    if size:
        sized = f"{shown(size[1])}x{shown(size[0])}:"
        links = [("tatham", sized + text) if n == "task" else (n, text) for n, text in links]
    if links:
        return _game_of_links(links, options)
    for genre in map(fields.get, _GENRE_KEYS):
        if isinstance(genre, str) and genre.isalpha() and not _AKARI.search(genre):
            raise other_genre("record", genre)
    inner = (part for _, value in _fields(fields) for _, part in _puzzles_in(value))
    board = board if key else next(inner, fields.get("task") or fields.get("source"))
    return _game_of(board, options)


def _game_of_links(links: list[tuple[str, str]], options: ReadOptions) -> Game:
    """The puzzle on which they agree. One that cannot be read may be a page about it."""
    games, errors = [], []
    for name, text in dict.fromkeys(links):
        try:
            games.append(registry.reader(name)(text, options))
        except ExtraRulesError:
            raise
        except PuzzleError as error:
            errors.append(error)
    if not games:
        raise errors[0]
    if len({game.puzzle.grid for game in games}) > 1:
        raise ReadError("the links in this record are to different puzzles")
    return games[0]


def _fields(fields: dict[str, Any]) -> Iterator[tuple[Any, Any]]:
    """Those that may hold a puzzle."""
    for key, value in fields.items():
        are_records = isinstance(value, list) and value and isinstance(value[0], dict)
        is_other = key in LABELS or key.startswith("region") or ANSWER_NAME.search(key)
        if are_records or not is_other:
            yield key, value


def _board_key(fields: dict[str, Any]) -> str | None:
    """The key whose name says that it is the board, if its value is rows, however faulty."""
    keys = [k for k, v in _fields(fields) if BOARD_NAME.fullmatch(k) and row_lists.may_be_rows(v)]
    if "grid" in keys or not (_is_absent(fields.get("grid")) or isinstance(fields["grid"], dict)):
        return None if _link(fields["grid"]) else "grid"
    return keys[0] if len(keys) == 1 else None


def _is_absent(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def _link(value: object) -> tuple[str, str] | None:
    """The format and text of the link, ID or task that is the whole of a string."""
    if not isinstance(value, str):
        return None
    links = links_in(text := value.strip())
    if len(links) == 1 and links[0][1] == text:
        return links[0]
    return ("task", found) if (found := task.find(text)) and "B" in found else None
