"""Puzzles as output, with the keys of their entries that are no part of the puzzle."""

import json

from lamplighter.engine import Game
from lamplighter.frontends.cli.output.fields import Fields, as_json, csv_line, csv_row
from lamplighter.puzzles import writing
from lamplighter.puzzles.base import Written
from lamplighter.puzzles.reading.items import Item

_LABEL_KEYS = ("id", "title", "author", "source", "difficulty")
_BOARD_KEYS = ("grid", "row_totals", "column_totals", "regions", "region_totals", "marks")
RECORD_KEYS = ("id", *_BOARD_KEYS, *_LABEL_KEYS[1:])
_RECORD_KEY_SET = frozenset(RECORD_KEYS)
PUZZLE_FORMATS = (*writing.WRITE_FORMATS, "json", "csv")


class PuzzleWriter:
    """Writes puzzles in one format. JSON holds any further fields, and CSV those in `columns`."""

    def __init__(self, format: str, columns: tuple[str, ...] = ()) -> None:
        self.format = format
        self.holds_fields = format in ("jsonl", "csv")
        self._columns = (*RECORD_KEYS, *columns)
        self.header = csv_line(self._columns) if format == "csv" else ""
        self.between = "" if self.holds_fields else writing.between(format)

    def write(self, game: Game, fields: Fields) -> Written:
        """Raises CannotHoldError for rules that the format cannot hold."""
        if self.format == "jsonl":
            return Written(as_json(game.to_dict() | fields) + "\n")
        if self.format == "csv":
            return Written(csv_row(game.to_dict() | fields, self._columns))
        return writing.write(game, self.format)

    def error(self, name: str, cause: str, **fields: object) -> str:
        """The text in the place of a puzzle that has an error. Only JSON has a place for it."""
        record = {"id": name, "status": "error", "error": cause, **fields}
        return as_json(record) + "\n" if self.format == "jsonl" else ""


def other_keys(item: Item, game: Game, ours: Fields) -> Fields:
    """The keys of an entry that the game's own record does not replace, such as `split`.

    One that `ours` would give another value is renamed, as in `original_status`.
    """
    record = item.record()
    others = {key: value for key, value in record.items() if key not in _RECORD_KEY_SET}
    for key in filter(others.__contains__, ours):
        if (value := others.pop(key)) is not None and as_json(value) != as_json(ours[key]):
            others.setdefault(f"original_{key}", value)
    for key in _LABEL_KEYS:  # a label that is not text would not read back under its own name
        if type(value := record.get(key, "")) is not str and _was_dropped(value, game, key):
            others[f"original_{key}"] = value
    if others and ("NaN" in item.text or "Infinity" in item.text):  # pandas has these; JSON not
        others = json.loads(as_json(others), parse_constant=lambda _: None)
    return others


def _was_dropped(value: object, game: Game, key: str) -> bool:
    is_given = value is not None and value == value  # NaN differs from itself
    return is_given and getattr(game.puzzle, key) is None
