"""The engine's errors, and the sentences for a malformed record."""

import reprlib

from lamplighter.engine.core.compiled import Malformed


class PuzzleError(ValueError):
    """A record or file is not a well-formed puzzle. The message names the place and the cause."""


class MoveError(ValueError):
    """A move names a wall, or a cell that is not on the board."""


class GenerationError(ValueError):
    """The puzzles asked for cannot be made. The message says what would work."""


class TemplateError(GenerationError):
    """A template cannot be filled in as asked. The message says what stood in the way."""

    cells: tuple[tuple[int, int], ...] = ()
    """The cells that no number settled, or the clues of the template that are at fault."""


class GenerationCancelled(GenerationError):
    """Generating was told to stop."""


_CAUSES = {
    "no_grid": "is missing; it is a list with one string for each row",
    "list": "must be a list, not {found}",
    "text": "must be a string, not {found}",
    "length": "has length {found}, but the grid calls for {expected}",
    "ragged": "has length {found}, but the first row of the grid has {expected} cells",
    "cell": "{found} is not a cell; use . for open, # for a wall, or 0 to 4",
    "mark": "{found} is not a mark for an open cell; use * for a bulb, x for a cross, or .",
    "marked_wall": "{found} stands where the grid has the wall {expected}",
    "total": "a total is a whole number from 0, or null, not {found}",
    "region": "a region number is a whole number from 0, or null, not {found}",
    "region_on_wall": "a wall is in no region, so this must be null, not {found}",
    "missing_total": "has length {found}, so region {expected} has no entry",
    "misspelt": "looks like a rule, which would be lost; give it as {expected}, or remove it",
    "flat": "is {found}, but each row of the grid has one cell",
    "no_regions": "is given, but there are no regions",
}
_ENTRY_NAMES = {"column_totals": "column", "region_totals": "entry"}


def shown(value: object) -> str:
    """A user's value, short and printable, for use in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return "null" if value is None else reprlib.repr(value)


def puzzle_error(fault: Malformed) -> PuzzleError:
    """The error for a fault that the core found, with its place and cause in words."""
    if fault.fault == "record":
        return PuzzleError(f"a puzzle record is an object, not {shown(fault.found)}")
    if fault.fault == "size":
        rows, columns = fault.found
        side = fault.expected
        return PuzzleError(
            f"grid: the board is {rows}x{columns}, but boards go from 1x1 to {side}x{side}"
        )
    place = fault.key
    if fault.row is not None:
        place += f", {_ENTRY_NAMES.get(fault.key, 'row')} {fault.row + 1}"
    if fault.column is not None:
        place += f", column {fault.column + 1}"
    cause = _CAUSES[fault.fault].format(found=shown(fault.found), expected=shown(fault.expected))
    return PuzzleError(f"{place}: {cause}")
