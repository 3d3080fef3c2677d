"""What the readers and writers of every format share."""

from typing import NamedTuple

from lamplighter.engine import Game, PuzzleError

LONGEST_TEXT = 4 * 1024 * 1024
"""The most characters in a line or a puzzle. A 256x256 board with regions takes about a fifth."""
TOO_LONG = f"a line or a puzzle may have {LONGEST_TEXT:,} characters, and this one has more"

Line = tuple[int, str]
"""A line's number, and its text."""

Piece = tuple[int, str | None, str]
"""One puzzle cut from a source: its first line's number, its format and its text.

Where the format is None, the text says why there is no puzzle.
"""


class ReadOptions(NamedTuple):
    format: str | None = None
    """One of `reading.READ_FORMATS`, in place of detection."""
    symbols: str | None = None
    """What the symbols of a typed grid mean, as in "open=E wall=B"."""
    ignore_extra_rules: bool = False
    """Whether to read the bare board of a link that declares rules beyond ours."""
    in_blocks: bool = False
    """Whether JSON Lines that are at hand may come many to an item."""


class Loaded(NamedTuple):
    """A puzzle that was read."""

    game: Game
    warnings: tuple[str, ...] = ()


class Written(NamedTuple):
    text: str
    """The puzzle as whole lines, the last one ended too."""
    warnings: tuple[str, ...] = ()


class ReadError(PuzzleError):
    """A source, or a part of one, that is no puzzle. The message names the place and the cause.

    `source` is the name of the file or other source, `line` counts from 1, and `id` is the
    record's own. The last two are None where they are not known.
    """

    source: str = ""
    line: int | None = None

    def __init__(self, message: str, offset: int = 0, id: str | None = None) -> None:
        super().__init__(message)
        self.offset = offset  # in lines, from the start of that puzzle's text
        self.id = id


class ExtraRulesError(ReadError):
    """A puzzle declares rules beyond ours. `ReadOptions.ignore_extra_rules` reads its board."""


class CannotHoldError(PuzzleError):
    """A format has no way to write one of the puzzle's rules."""
