"""Draws a board as SVG, with the standard library alone."""

import unicodedata
import zlib
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from lamplighter.engine import Game
from lamplighter.frontends.printing import shapes
from lamplighter.frontends.printing.board import MARGIN, board_picture
from lamplighter.frontends.printing.inks import COLOUR, PAPER, Inks
from lamplighter.frontends.printing.plain_text import plain
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.text_fitting import fit_text

USUAL_CELL, SMALL_CELL, USUAL_SIDE = 40, 12, 800  # pixels; cells shrink to keep to the usual side
_UNITS = 100  # to a cell, since viewers draw type of a size near 1 badly
_TITLE_LINES = {1: 1, 0.85: 2, 0.7: 3}  # by share of the full size
_TITLE_SIZE, _TITLE_SHARE = 0.5, 0.04  # in cells; and of a large board's width
_LEADING = 1.25
_LETTER_WIDTH = 0.62  # of its size: on the wide side, since the viewer chooses the font


def board_svg(
    game: Game, *, cell: int | None = None, title: str | None = None, inks: Inks = COLOUR
) -> str:
    """A board with its marks and light, at `cell` pixels to a cell, under its title or this one.

    The result is ASCII, and may stand in a file or within HTML.
    """
    puzzle, picture = game.puzzle, board_picture(game, is_lit=True, inks=inks)
    board = picture.bounds
    title = plain((puzzle.title or "") if title is None else title)
    heading = _heading(title, board, inks.ink)
    top = heading[0].centre[1] - heading[0].size / 2 if heading else board.y
    whole = Box(board.x, top, board.width, board.bottom - top)
    name = title or f"Akari, {puzzle.rows}×{puzzle.columns}"
    view = whole.inset(-MARGIN)
    cell = cell or max(SMALL_CELL, min(USUAL_CELL, int(USUAL_SIDE / max(view[2:]))))

    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img", viewBox=_scaled(*view))
    root.attrib |= {
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
        "width": str(round(view.width * cell)),
        "height": str(round(view.height * cell)),
        "font-family": "Lato, Helvetica, Arial, sans-serif",
        "font-weight": "bold",
        "text-anchor": "middle",
    }
    SubElement(root, "title").text = name
    for shape in (shapes.Boxes([view], PAPER), *picture.shapes, *heading):
        if isinstance(shape, shapes.Boxes):
            _fill_boxes(root, shape)
        elif isinstance(shape, shapes.Stamps):
            _stamp(root, shape)
        else:
            _write(root, shape)
    indent(root, space="")
    return tostring(root, "unicode").encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _heading(title: str, board: Box, colour: shapes.Colour) -> list[shapes.Text]:
    """The lines of a title, above the board."""
    if not title:
        return []
    full = max(_TITLE_SIZE, _TITLE_SHARE * board.width)
    room = {full * share: count for share, count in _TITLE_LINES.items()}
    size, lines, _ = fit_text(title, board.width, room, _likely_width)
    last = board.y - size
    return [
        shapes.Text(line, (board.centre[0], last + index * size * _LEADING), size, colour)
        for index, line in enumerate(lines, 1 - len(lines))
    ]


def _likely_width(size: float, line: str) -> float:
    is_square = (unicodedata.east_asian_width(c) in "WF" or c in "MWmw@%" for c in line)
    return size * sum(1 if square else _LETTER_WIDTH for square in is_square)


def _fill_boxes(root: Element, shape: shapes.Boxes) -> None:
    if shape.boxes:
        outlines = (
            f"M{_scaled(x, y)}h{_scaled(width)}v{_scaled(height)}h{_scaled(-width)}z"
            for x, y, width, height in shape.boxes
        )
        SubElement(root, "path", d="".join(outlines), fill=_hex(shape.colour))


def _stamp(root: Element, shape: shapes.Stamps) -> None:
    """Draw an icon on its cells. Its id is a hash, so several boards can share a web page."""
    if not shape.cells:
        return
    name = f"icon{zlib.crc32(repr(shape.icon).encode()):08x}"
    icon = SubElement(SubElement(root, "defs"), "g", id=name)
    for part in shape.icon:
        if isinstance(part, shapes.Disc):
            x, y = map(_scaled, part.centre)
            element = SubElement(icon, "circle", cx=x, cy=y, r=_scaled(part.radius))
        else:
            points = " ".join(_scaled(*corner) for corner in part.corners)
            element = SubElement(icon, "polygon", points=points)
        element.set("fill", _hex(part.colour))
    for row, column in shape.cells:
        SubElement(root, "use", {"xlink:href": f"#{name}"}, x=_scaled(column), y=_scaled(row))


def _write(root: Element, label: shapes.Text) -> None:
    x, y = label.centre
    baseline = y + label.size * shapes.CAP_HEIGHT / 2
    text = SubElement(root, "text", x=_scaled(x), y=_scaled(baseline), fill=_hex(label.colour))
    text.set("font-size", _scaled(label.size))
    text.text = label.text


def _scaled(*lengths: float) -> str:
    return " ".join(f"{length * _UNITS:.2f}".rstrip("0").rstrip(".") for length in lengths)


def _hex(colour: shapes.Colour) -> str:
    return f"#{bytes(colour).hex()}"
