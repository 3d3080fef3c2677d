"""Puzzles in other people's JSON: rows under some key, a link in some field, or many of either."""

import re
from collections.abc import Iterator
from typing import Any

from lamplighter.engine import Game, PuzzleError
from lamplighter.engine.errors import shown
from lamplighter.engine.interface.basics import LABELS
from lamplighter.puzzles.formats import registry, row_lists, task
from lamplighter.puzzles.formats.base import Loaded, ReadError, ReadOptions
from lamplighter.puzzles.formats.links import links_in
from lamplighter.puzzles.formats.puzzlink import other_genre
from lamplighter.puzzles.formats.strays import LINES_NAME, RULE_NAME

ANSWER_NAME = re.compile(
    r"(?i)(?<!re)solution|answer|(?<!un)solved|expected|result|output"
    r"|(?<![a-z])marks|moves|bulbs|^(?:sol|ans)$"
)
"""A name for something that is no puzzle, though it has the shape of one."""

_BOARD_NAME = re.compile(r"(?i)(?:\w*_)?(?:grid|problem|puzzle|board|cells|map|layout|question)")
_GENRE_KEYS = ("pid", "genre", "puzzle_type")
_AKARI = re.compile(r"(?i)akari|light.?up|bijutsukan|akagram|classic|regional|\d")
_RULE_KEYS = ("row_totals", "column_totals", "regions", "region_totals", "marks")
_SIZE_KEYS = (("height", "width"), ("rows", "cols"), ("rows", "columns"))
_LONGEST_LINK = 200_000


def puzzles_in(value: object) -> Iterator[Any]:
    """Each part of a value that holds one puzzle: a record, a list of rows or a link."""
    if isinstance(value, dict):
        yield from _puzzles_in_object(value)
    elif row_lists.is_board(value) and not task.find(str(value[0])):
        yield value
    elif isinstance(value, list):
        # Beside puzzles, a record with none is kept, to be reported in its place.
        found = [(entry, [*puzzles_in(entry)]) for entry in value]
        if any(parts for _, parts in found):
            for entry, parts in found:
                yield from parts or [entry] * isinstance(entry, dict)
    elif _link(value):
        yield value


def _puzzles_in_object(fields: dict[str, Any]) -> Iterator[Any]:
    if isinstance(fields.get("grid"), list):
        yield fields
        return
    inner = {key: [*puzzles_in(value)] for key, value in _fields(fields)}
    parts = [part for found in inner.values() for part in found]
    links = {part for part in parts if isinstance(part, str)}
    is_many = len(parts) > 1 and not (
        _board_key(fields) or all(isinstance(part, str) for part in parts)
    )
    is_many |= len(links) > 1 and (len(links) == len(fields) or max(map(len, inner.values())) > 1)
    if is_many:
        yield from parts
    elif parts or _board_key(fields) or _link(fields.get("source")) or "task" in fields:
        yield fields


def load(value: object, options: ReadOptions) -> Loaded | None:
    """The one puzzle in a value, or None if it holds nothing like one."""
    parts = [*puzzles_in(value)]
    if len(parts) > 1:
        cause = "give each a line of its own, or the list a file of its own"
        raise ReadError(f"this line holds {len(parts)} puzzles; {cause}")
    if not parts:
        return None
    if isinstance(parts[0], dict):
        return _load_object(parts[0], options)
    if link := _link(parts[0]):
        return registry.reader(link[0])(link[1], options)
    return row_lists.game_of_rows(parts[0], options)


def _load_object(fields: dict[str, Any], options: ReadOptions) -> Loaded | None:
    keys = {key: fields[key] for key in _RULE_KEYS if fields.get(key) is not None}
    keys |= {key: str(fields[key]) for key in LABELS if type(fields.get(key)) in (str, int)}
    if _is_our_grid(fields.get("grid")):
        return Loaded(Game.from_dict(fields))
    loaded = _board_of(fields, options)
    if loaded is None:
        return None
    game, warnings = loaded
    size = game.puzzle.rows, game.puzzle.columns
    for names in _SIZE_KEYS:
        given: list[Any] = [fields.get(name) for name in names]
        if all(type(side) is int for side in given) and sorted(given) != sorted(size):
            cause = f"{' and '.join(names)} are {shown(given[0])} and {shown(given[1])}"
            raise ReadError(f"{cause}, but the board is {size[0]}x{size[1]}")
    for key, value in fields.items():
        if key not in keys and _may_be_rule(key, value):
            warnings += (f"{shown(key)} may be a rule, and was left out",)
    return Loaded(Game.from_dict(game.to_dict() | keys) if keys else game, warnings)


def _may_be_rule(key: str, value: object) -> bool:
    if not (isinstance(value, list) and value):
        return False
    are_totals = re.fullmatch(LINES_NAME, key) and any(type(entry) is int for entry in value)
    return bool(are_totals or re.fullmatch(RULE_NAME, key))


def _board_of(fields: dict[str, Any], options: ReadOptions) -> Loaded | None:
    """A link is exact and names its kind of puzzle, so it is taken before any rows."""
    links = [link for _, value in _fields(fields) if (link := _link(value))]
    key = _board_key(fields)
    if links and not (key and all(name == "task" for name, _ in links)):
        return _load_links([(name, _sized(name, text, fields)) for name, text in links], options)
    for genre in map(fields.get, _GENRE_KEYS):
        if isinstance(genre, str) and genre.isalpha() and not _AKARI.search(genre):
            raise other_genre("record", genre)
    if key and isinstance(fields[key], str):
        return registry.reader("typed.grid")(fields[key], options)
    if key:
        return row_lists.game_of_rows(fields[key], options)
    if text := task.find(str(fields.get("task")), is_named=True):
        return _load_links([("task", _sized("task", text, fields))], options)
    inner = [part for _, value in _fields(fields) for part in puzzles_in(value)]
    return load(inner[0] if inner else fields.get("source"), options)


def _load_links(links: list[tuple[str, str]], options: ReadOptions) -> Loaded:
    """The puzzle on which they agree. One that cannot be read may be a page about it."""
    found, errors = [], []
    for name, text in dict.fromkeys(links):
        try:
            reader = registry.reader("tatham" if name == "task" and ":" in text else name)
            found.append(reader(text, options))
        except PuzzleError as error:
            errors.append(error)
    if not found:
        raise ReadError(str(errors[0]))
    if len({loaded.game.puzzle.grid for loaded in found}) > 1:
        raise ReadError("the links in this record are to different puzzles")
    return found[0]


def _sized(name: str, text: str, fields: dict[str, Any]) -> str:
    """A task as a game ID, if the record gives its size."""
    height, width = fields.get("height"), fields.get("width")
    has_size = name == "task" and type(height) is int and type(width) is int
    return f"{shown(width)}x{shown(height)}:{text}" if has_size else text


def _fields(fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Those that may hold a puzzle."""
    for key, value in fields.items():
        is_label = key in LABELS or re.fullmatch(RULE_NAME, key)
        if not (is_label or (ANSWER_NAME.search(key) and not _are_records(value))):
            yield key, value


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _board_key(fields: dict[str, Any]) -> str | None:
    """The key whose name and value both say that it is the board."""
    if isinstance(fields.get("grid"), list):
        return "grid"
    keys = [
        key
        for key, value in _fields(fields)
        if _BOARD_NAME.fullmatch(key) and (row_lists.is_board(value) or _is_typed(key, value))
    ]
    return keys[0] if len(keys) == 1 else None


def _is_typed(key: str, value: object) -> bool:
    is_text = isinstance(value, str) and key != "grid" and "\n" in value.strip()
    return is_text and row_lists.is_board(str(value).strip().split("\n")[-2:])


def _is_our_grid(grid: object) -> bool:
    """Whether it is in our notation, if perhaps with a slip, which must then be reported."""
    if not isinstance(grid, list) or row_lists.is_nested(grid):
        return False
    if not row_lists.is_board(grid):
        return True
    text = "".join(grid)
    others = re.sub(r"[.#0-4]", "", text)
    has_own_wall = len(text) > 9 and "#" not in text and re.fullmatch(r"([XxBWw])\1+", others)
    is_spaced = all(re.fullmatch(r"\S(?: \S)+", row) for row in grid)
    return not others or not (has_own_wall or is_spaced or "." not in text)


def _link(value: object) -> tuple[str, str] | None:
    """The format and text of the link, ID or task that is the whole of a string."""
    if not isinstance(value, str) or len(text := value.strip()) > _LONGEST_LINK:
        return None
    links = links_in(text, None)
    if len(links) == 1 and links[0][1] == text:
        return str(links[0][0]), text
    return ("task", found) if (found := task.find(text)) and "B" in found else None
