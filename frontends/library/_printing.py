"""`to_png`, `to_rgb` and `to_svg`: what `lamplighter print` makes."""

import operator

from lamplighter._files import Writable, as_game
from lamplighter.frontends.printing.board import CELL_SIZES, board_picture
from lamplighter.frontends.printing.inks import BLACK, COLOUR
from lamplighter.frontends.printing.svg import board_svg


def to_png(game: Writable, cell: int = 32, *, black: bool = False) -> bytes:
    """A PNG of a game with its marks and light, at `cell` pixels to a cell. It needs no display.

    Give `game.puzzle` for the bare board. With `black`, only black ink is used.
    """
    from lamplighter.frontends.printing.png import png_bytes  # loads pygame

    picture = board_picture(as_game(game, "to_png"), is_lit=True, inks=BLACK if black else COLOUR)
    return png_bytes(picture, _checked(cell))


def to_rgb(game: Writable, cell: int = 32, *, black: bool = False) -> memoryview:
    """The pixels of `to_png`. `numpy.asarray` makes them an array of height x width x 3 bytes."""
    from lamplighter.frontends.printing.png import rgb_pixels  # loads pygame

    picture = board_picture(as_game(game, "to_rgb"), is_lit=True, inks=BLACK if black else COLOUR)
    return rgb_pixels(picture, _checked(cell))


def to_svg(
    game: Writable, cell: int | None = None, *, title: str | None = None, black: bool = False
) -> str:
    """The same picture as SVG, under the puzzle's title or this one. It may stand within HTML."""
    size = None if cell is None else _checked(cell)
    return board_svg(
        as_game(game, "to_svg"), cell=size, title=title, inks=BLACK if black else COLOUR
    )


def _checked(cell: int) -> int:
    least, most = CELL_SIZES
    if not least <= (cell := operator.index(cell)) <= most:
        raise ValueError(f"cell must be from {least} to {most} pixels, not {cell}")
    return cell
