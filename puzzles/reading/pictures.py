"""A picture or a PDF to items, one for each board.

It goes in three steps, so that workers can take the slow one in the middle: `pages_of` decodes the
pages, `search_page` reads one, and `boards_of` numbers what was found.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import BinaryIO

from lamplighter.engine import Cancel, Game
from lamplighter.puzzles.extras import extra_advice
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.picture.result import NoBoardError, PictureError, Reading
from lamplighter.puzzles.reading.items import PAGE, Item

NEEDS_PICTURE_EXTRA = (
    "this is not text; if it is a picture or a PDF, reading it needs "
    + extra_advice("picture", "opencv-python-headless pillow pypdfium2")
)
_NO_BOARD = "no Akari board was found on any page"
_NO_MEMORY = "there is not enough memory for this picture"
_LIBRARIES = ("cv2", "numpy", "PIL", "pypdfium2")


def read_pictures(file: BinaryIO, name: str) -> Iterator[Item]:
    """The boards in a seekable file, each as soon as it is read. There is always an item."""
    return boards_of(map(search_page, pages_of(file, name)))


def pages_of(file: BinaryIO, name: str) -> Iterator[Item]:
    """An item for each page, whose `parsed` has its pixels, or a list with its error."""
    number, fault = 0, _NO_BOARD
    try:
        from lamplighter.puzzles.picture.reader import pages_in

        for number, (within, pixels) in enumerate(pages_in(file), 1):
            parsed = [pixels] if isinstance(pixels, PictureError) else pixels
            yield Item(name, number, 0, PAGE, "", within=within, parsed=parsed)
        if number:
            return
    except ImportError as error:  # OpenCV's other build gives one where there is no desktop
        if str(error.name).partition(".")[0] not in _LIBRARIES:
            raise
        fault = NEEDS_PICTURE_EXTRA
    except MemoryError:
        fault = _NO_MEMORY
    except PictureError as error:
        fault = str(error)
    yield Item(name, number + 1, 0, PAGE, "", parsed=[PictureError(fault)])


def search_page(item: Item, _cancel: Cancel | None = None) -> Item:
    """A page with the outcome of each board in place of its pixels. Any other item passes."""
    if item.format != PAGE or isinstance(item.parsed, list):
        return item
    from lamplighter.puzzles.picture.reader import outcomes_on

    try:
        return item._replace(parsed=outcomes_on(item.parsed))
    except MemoryError:
        return given_up(item, _NO_MEMORY)


def given_up(item: Item, cause: str) -> Item:
    """What stands for the result of `search_page`, if that cannot be had."""
    return item._replace(parsed=[PictureError(cause)]) if item.format == PAGE else item


def boards_of(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with the boards of each searched page in its place."""
    files = 0

    def picture_of(item: Item) -> int:
        nonlocal files
        files += item.number == 1
        return files if item.format == PAGE else 0

    for picture, group in groupby(items, picture_of):
        yield from (_boards_of_file if picture else iter)(group)


def _boards_of_file(pages: Iterable[Item]) -> Iterator[Item]:
    """A board or page that cannot be read is an error in its place, as is a file with no board."""
    number = 0
    for page in pages:
        outcomes = [] if isinstance(page.parsed, NoBoardError) else page.parsed
        for index, outcome in enumerate(outcomes, 1):
            number += 1
            board = f"board {index}" if len(outcomes) > 1 else ""
            within = ", ".join(filter(None, (page.within, board)))
            item = page._replace(number=number, within=within, parsed=None)
            if isinstance(outcome, Reading):
                text = jsonl.write(Game.from_dict(outcome.record)).text
                yield item._replace(format="jsonl", text=text, reading=outcome)
            else:
                yield item._replace(format=None, text=str(outcome))
    if not number:
        cause = _NO_BOARD if page.within else str(page.parsed)
        yield page._replace(number=1, format=None, text=cause, within="", parsed=None)
