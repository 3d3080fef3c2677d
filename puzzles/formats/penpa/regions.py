"""The regions of a drawing, from its borders, its colours and the text on its open cells."""

from collections import defaultdict
from typing import Any

from lamplighter.engine import Cell
from lamplighter.engine.errors import shown
from lamplighter.puzzles import borders
from lamplighter.puzzles.cells import whole_number
from lamplighter.puzzles.formats.penpa.board import ANY_NUMBER, Board
from lamplighter.puzzles.formats.penpa.rules import Rule
from lamplighter.puzzles.formats.penpa.sheet import Spot, cell_at, cells_beside, centre_of


def read_regions(board: Board, stated: set[Rule]) -> tuple[dict[str, Any], list[str]]:
    """The record's keys for regions, if there are any, and what had to be assumed."""
    is_stated = bool(stated & {Rule.ONE_EACH, Rule.COUNTED})
    sides = board.borders or _colour_changes(board)
    if not (is_stated or sides):
        for note in board.notes:
            raise board.beyond_akari(f"{shown(note.text)} on the open cell", note.spot)
        if board.colours.keys() != board.open_cells or len(set(board.colours.values())) > 1:
            for cell in board.colours:
                raise board.beyond_akari("a coloured cell", centre_of(cell))
        return {}, []

    region_of = _pieces(board, sides)
    _check_colours(board, region_of, Rule.NO_REGION in stated)
    if Rule.NO_REGION in stated:
        region_of = {cell: piece for cell, piece in region_of.items() if cell in board.colours}
    region_of = _joined(board, region_of, Rule.PIECES in stated)
    given = _totals(board, region_of)
    is_one_each = Rule.ONE_EACH in stated or not (given or Rule.COUNTED in stated)
    if is_one_each and any(total != 1 for total in given.values()):
        raise board.beyond_akari("both one bulb in each region and other numbers for them", None)

    rows, columns = range(board.view.rows), range(board.view.columns)
    keys: dict[str, Any] = {"regions": [[region_of.get((r, c)) for c in columns] for r in rows]}
    if not is_one_each:
        keys["region_totals"] = [given.get(n) for n in range(len(set(region_of.values())))]
    if is_stated:
        return keys, []
    parted = "borders" if board.borders else "colours"
    held = "one bulb each" if is_one_each else "their number of bulbs, or any if they have none"
    return keys, [f"its {parted} and walls part regions that hold {held}"]


def _colour_changes(board: Board) -> list[Spot]:
    """Borders for a board that is all colours and has none drawn."""
    if board.colours.keys() != board.open_cells:
        return []
    sides = board.open_sides()
    return [side for side in sides if len({board.colours[c] for c in cells_beside(side)}) > 1]


def _pieces(board: Board, sides: list[Spot]) -> dict[Cell, int]:
    """Each open cell's group between borders and walls."""
    columns = board.view.columns
    pairs = [cells_beside(side) for side in sides]
    edges = {(a[0] * columns + a[1], b[0] * columns + b[1]) for a, b in pairs}
    groups = borders.regions_within(board.cells({}), columns, edges)
    piece_of = {divmod(cell, columns): n for n, group in enumerate(groups) for cell in group}
    for side, (first, second) in zip(sides, pairs, strict=True):
        if piece_of[first] == piece_of[second]:  # it may be a thin wall, or a mirror
            raise board.beyond_akari("a border that encloses no region", side)
    return piece_of


def _check_colours(board: Board, piece_of: dict[Cell, int], may_be_white: bool) -> None:
    """Colour is harmless only while it does no more than tell regions apart."""
    colour_of: dict[int, int | str | None] = {}
    for cell, piece in piece_of.items():
        colour = board.colours.get(cell)
        if colour_of.setdefault(piece, colour) != colour:
            raise board.beyond_akari("colour that fills no outlined region", centre_of(cell))
    if None in colour_of.values() and not may_be_white:
        for cell in board.colours:
            raise board.beyond_akari("uncoloured regions and a coloured one", centre_of(cell))


def _joined(board: Board, piece_of: dict[Cell, int], has_letters: bool) -> dict[Cell, int]:
    """Regions numbered in reading order, with the pieces that share a letter made one."""
    letter_of: dict[int, str] = {}
    for spot, text, _, is_small in board.notes:
        piece = piece_of.get(cell_at(spot))
        if piece is None:
            raise board.beyond_akari(f"{shown(text)} in no region", spot)
        if text.isdecimal() or text == ANY_NUMBER:
            continue
        is_letter = has_letters and is_small and text.isalpha()
        if not is_letter or letter_of.setdefault(piece, text) != text:
            raise board.beyond_akari(f"{shown(text)} on the open cell", spot)
    number_of: dict[int | str, int] = defaultdict(lambda: len(number_of))
    return {cell: number_of[letter_of.get(piece, piece)] for cell, piece in piece_of.items()}


def _totals(board: Board, region_of: dict[Cell, int]) -> dict[int, int | None]:
    totals: dict[int, int | None] = {}
    numbers = [note for note in board.notes if not note.text.isalpha()]
    for spot, text, ink, _ in numbers:
        total = None if text == ANY_NUMBER else whole_number(text)
        if ink != numbers[0].ink:
            raise board.beyond_akari("a number in a style of its own", spot)
        if totals.setdefault(region_of[cell_at(spot)], total) != total:
            raise board.beyond_akari("different numbers in the region", spot)
    return totals
