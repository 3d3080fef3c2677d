"""The options, results and errors that every reader and writer shares."""

from typing import NamedTuple

from lamplighter.engine import PuzzleError

LONGEST_TEXT = 4 * 1024 * 1024
"""The most characters in a line or a puzzle. A 256x256 board with regions takes about a fifth."""
TOO_LONG = f"a line or a puzzle may have {LONGEST_TEXT:,} characters, and this one has more"

Line = tuple[int, str]
"""A line's number, and its text."""


class ReadOptions(NamedTuple):
    format: str | None = None
    """One of `registry.READ_FORMATS`, in place of detection."""
    symbols: str | None = None
    """What the symbols of a typed grid mean, as in "open=E wall=B"."""
    ignore_extra_rules: bool = False
    """Whether to read the bare board of a link that declares rules beyond ours."""
    in_blocks: bool = False
    """Whether puzzles of one line that have already arrived may come many to an item."""
    in_pages: bool = False
    """Whether a picture comes as its pages, which are left to the caller to search for boards."""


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
    within: str = ""
    choices: tuple[tuple[str, ReadOptions], ...] = ()
    """Where the text can be read in several ways: each in words, with the options that give it."""

    def __init__(self, message: str, offset: int = 0, id: str | None = None) -> None:
        super().__init__(message)
        self.offset = offset  # in lines, from the start of the text that was being read
        self.id = id


class NoPuzzleError(ReadError):
    """Text that is not even a faulty puzzle. A source with nothing else gets only one of these."""


class ExtraRulesError(ReadError):
    """A puzzle declares rules beyond ours. `ReadOptions.ignore_extra_rules` reads its board."""


class CannotHoldError(PuzzleError):
    """A format has no way to write one of the puzzle's rules."""


def as_read_error(fault: PuzzleError, offset: int = 0, within: str = "") -> ReadError:
    """Any fault in a puzzle as a ReadError, at this place unless it knows its line."""
    error = fault if isinstance(fault, ReadError) else ReadError(str(fault))
    error.offset, error.within = error.offset or offset, within
    return error


Entry = tuple[int, str, str, str | int] | ReadError
"""One puzzle of a text, unparsed, or the error in its place.

The tuple has its first line's number, its format, its text, and its keys in a JSON document.
A block of lines has its number of puzzles in the place of those.
"""
