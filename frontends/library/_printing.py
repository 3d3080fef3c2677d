"""`to_png`, `to_rgb`, `to_svg` and `to_pdf`: what `lamplighter print` makes."""

import operator
import os
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from lamplighter._files import PuzzleWarning, Writable, as_game, as_games
from lamplighter.frontends.printing.board import CELL_SIZES, board_picture
from lamplighter.frontends.printing.booklet_options import BookletOptions
from lamplighter.frontends.printing.entries import solve_and_grade
from lamplighter.frontends.printing.inks import BLACK, COLOUR
from lamplighter.frontends.printing.layout import PUZZLES
from lamplighter.frontends.printing.paper import Paper, read_length, read_size
from lamplighter.frontends.printing.sections import read_keys
from lamplighter.frontends.printing.svg import board_svg

_Value = TypeVar("_Value")


def to_png(game: Writable, cell: int = 32, *, black: bool = False) -> bytes:
    """A PNG of a game with its marks and light, at `cell` pixels to a cell. It needs no display.

    Give `game.puzzle` for the bare board. With `black`, only black ink is used.
    """
    from lamplighter.frontends.printing.png import png_bytes  # loads pygame

    picture = board_picture(as_game(game, "to_png"), is_lit=True, inks=BLACK if black else COLOUR)
    return png_bytes(picture, _within("cell", cell, *CELL_SIZES))


def to_rgb(game: Writable, cell: int = 32, *, black: bool = False) -> memoryview:
    """The pixels of `to_png`. `numpy.asarray` makes them an array of height x width x 3 bytes."""
    from lamplighter.frontends.printing.png import rgb_pixels  # loads pygame

    picture = board_picture(as_game(game, "to_rgb"), is_lit=True, inks=BLACK if black else COLOUR)
    return rgb_pixels(picture, _within("cell", cell, *CELL_SIZES))


def to_svg(
    game: Writable, cell: int | None = None, *, title: str | None = None, black: bool = False
) -> str:
    """The same picture as SVG, under the puzzle's title or this one. It may stand within HTML."""
    size = None if cell is None else _within("cell", cell, *CELL_SIZES)
    return board_svg(
        as_game(game, "to_svg"), cell=size, title=title, inks=BLACK if black else COLOUR
    )


def to_pdf(
    games: Writable | Iterable[Writable],
    *,
    title: str = "",
    author: str = "",
    copyright: str | Iterable[str] = (),
    sections: str | None = None,
    solutions: bool = False,
    marks: bool = True,
    black: bool = False,
    paper: str = "a4",
    margin: str | None = None,
    gutter: str | None = None,
    per_page: int | None = None,
    bookmarks: bool | None = None,
    font: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    timeout: float | None = None,
) -> bytes:
    """A PDF of puzzles. It needs the print extra.

    The options are those of `lamplighter print`, written alike: `paper="6x9in"`, `gutter="3mm"`,
    `sections="variant,grade"`. The command's warnings come as PuzzleWarning.
    """
    from lamplighter.frontends.printing.booklet import Booklet  # loads reportlab

    options = BookletOptions(
        paper=Paper(
            _read("paper", read_size, paper),
            None if margin is None else _read("margin", read_length, margin),
            None if gutter is None else _read("gutter", read_length, gutter),
        ),
        per_page=None if per_page is None else _within("per_page", per_page, 1, PUZZLES.most),
        has_solutions=solutions,
        has_marks=marks,
        has_bookmarks=bookmarks,
        sections=_read("sections", read_keys, sections) if sections else (),
        title=title,
        author=author,
        copyright=[*filter(None, [copyright] if isinstance(copyright, str) else copyright)],
        inks=BLACK if black else COLOUR,
        fonts=[Path(font)] if isinstance(font, str | os.PathLike) else list(map(Path, font)),
    )
    booklet, entries = Booklet(options), []
    for number, game in enumerate(as_games(games, "to_pdf"), 1):
        name = game.puzzle.id or f"puzzle {number}"
        entries.append(solve_and_grade(name, game, timeout, solutions))
    if not entries:
        raise ValueError("there is no puzzle to print")
    content = booklet.pdf_bytes(entries)
    for warning in filter(None, [*(e.warning(solutions) for e in entries), *booklet.warnings]):
        warnings.warn(warning, PuzzleWarning, stacklevel=2)
    return content


def _read(name: str, read: Callable[[str], _Value], text: str) -> _Value:
    if not isinstance(text, str):
        raise TypeError(f"{name} takes a string, as the command does, not {type(text).__name__}")
    try:
        return read(text)
    except ValueError as error:
        raise ValueError(f"{name} {error}") from None


def _within(name: str, number: int, least: int, most: int) -> int:
    if not least <= (number := operator.index(number)) <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number
