"""`load`, `loads` and `dumps`: the formats, with Python's own errors and warnings."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from lamplighter._sources import Source, items_of
from lamplighter.engine import Game, Puzzle
from lamplighter.engine.errors import shown
from lamplighter.puzzles import writing
from lamplighter.puzzles.base import CannotHoldError, ReadError, ReadOptions
from lamplighter.puzzles.notation import check_symbols
from lamplighter.puzzles.reading.items import Item
from lamplighter.puzzles.reading.text import read_text
from lamplighter.puzzles.registry import READ_FORMATS

Writable = Game | Puzzle | Mapping[str, Any]
OnError = Callable[[ReadError], object]


class PuzzleWarning(UserWarning):
    """A puzzle was written, but something other than its rules was left out.

    `warnings.simplefilter("error", PuzzleWarning)` makes that an error.
    """


def load(
    source: Source | Iterable[Source],
    *,
    format: str | None = None,
    symbols: str | None = None,
    ignore_extra_rules: bool = False,
    on_error: OnError | None = None,
) -> Iterator[Game]:
    """The puzzles of a source, or of several, each as a Game, read when it is asked for.

    A source is a file, a folder or a pattern, as a string or a Path; a link, a game ID or the name
    of a bundled pack or puzzle; "-" for standard input; an open file, which is left open; or the
    bytes of a file. Nothing is fetched: a link holds its own puzzle.

    The format is found from the content, unless `format` names it. `symbols` says what those of a
    typed grid mean, as in "open=E wall=B". A link that declares rules beyond ours is refused,
    unless `ignore_extra_rules` asks for its bare board.

    What cannot be read raises ReadError in its turn. With `on_error`, that function is given the
    error instead, and reading goes on. A reading that may be wrong is such an error too.
    """
    return _Games(items_of(source, _options(format, symbols, ignore_extra_rules)), on_error)


def loads(
    text: str | bytes,
    *,
    format: str | None = None,
    symbols: str | None = None,
    ignore_extra_rules: bool = False,
    on_error: OnError | None = None,
) -> Iterator[Game]:
    """The puzzles in a text, which is never taken for the name of a file. Otherwise as `load`."""
    options = _options(format, symbols, ignore_extra_rules)
    if isinstance(text, str):
        return _Games(read_text(text, "the text", options), on_error)
    if not isinstance(text, bytes | bytearray | memoryview):
        raise TypeError(f"loads takes a string or bytes, not {type(text).__name__}; see load")
    return _Games(items_of(text, options), on_error)


def dumps(games: Writable | Iterable[Writable], format: str = "text") -> str:
    """A Game, Puzzle or record, or an iterable of them, as `lamplighter convert` writes it.

    The formats are text, jsonl, line, puzzlink, penpa, pzprv3, tatham and dimacs. One game that
    makes one line, such as a link, comes without a newline.

    Raises CannotHoldError if the format has no way to write one of the rules, and gives a
    PuzzleWarning if it leaves out anything else, such as marks.
    """
    between, texts = writing.between(format), []
    is_one = _is_one(games)
    for number, game in enumerate(as_games(games, "dumps"), 1):
        place = "" if is_one else f"puzzle {number}: "
        try:
            written = writing.write(game, format)
        except CannotHoldError as error:
            raise CannotHoldError(f"{place}{error}") from None
        for warning in written.warnings:
            warnings.warn(f"{place}{warning}", PuzzleWarning, stacklevel=2)
        texts.append(written.text)
    if format == "dimacs" and len(texts) > 1:
        warnings.warn(writing.SEVERAL_FORMULAS, PuzzleWarning, stacklevel=2)
    text = between.join(texts)
    return text.removesuffix("\n") if is_one and text.count("\n") == 1 else text


class _Games(Iterator[Game]):
    """Unlike a generator, this can be read on after an error."""

    def __init__(self, items: Iterator[Item], on_error: OnError | None) -> None:
        if on_error is not None and not callable(on_error):
            raise TypeError(f"on_error takes a function, such as print, not {shown(on_error)}")
        self._items = items
        self._on_error = on_error

    def __next__(self) -> Game:
        for item in self._items:
            try:
                return item.load()
            except ReadError as error:
                if self._on_error is None:
                    raise
                self._on_error(error)
        raise StopIteration

    def __repr__(self) -> str:
        return "<iterator of games: use next(), list() or a loop>"


def _options(format: str | None, symbols: str | None, ignore_extra_rules: bool) -> ReadOptions:
    if format is not None and format not in READ_FORMATS:
        raise ValueError(f"{shown(format)} is not one of {', '.join(READ_FORMATS)}")
    if symbols is not None and not isinstance(symbols, str):
        raise TypeError(f'symbols takes a string, such as "wall=B", not {shown(symbols)}')
    return ReadOptions(format, symbols and check_symbols(symbols), bool(ignore_extra_rules))


def _is_record(value: Any) -> bool:
    """A row of a pandas table is no Mapping, and unlike a column of games it has a `grid`."""
    return isinstance(value, Mapping) or (hasattr(value, "keys") and "grid" in value)


def _is_one(games: Any) -> bool:
    return _is_record(games) or not isinstance(games, Iterable)


def as_games(games: Any, caller: str) -> Iterator[Game]:
    if isinstance(games, str | bytes):
        raise TypeError(f"{caller} takes games, not {type(games).__name__}; see load and loads")
    return (as_game(game, caller) for game in ([games] if _is_one(games) else games))


def as_game(value: Any, caller: str) -> Game:
    if _is_record(value):
        return Game.from_dict(value)
    if not isinstance(value, Game | Puzzle):
        raise TypeError(f"{caller} takes a Game, a Puzzle or a record, not {type(value).__name__}")
    return Game(value)
