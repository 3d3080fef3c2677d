"""A picture or a PDF to items, one for each board."""

from collections.abc import Iterator
from typing import BinaryIO

from lamplighter.engine import Game
from lamplighter.puzzles.formats import jsonl
from lamplighter.puzzles.picture.result import Outcome, PictureError, Reading
from lamplighter.puzzles.reading.items import Item

NEEDS_PICTURE_EXTRA = (
    "this is not text; if it is a picture or a PDF, reading it needs the picture extra: "
    'run pip install ".[picture]" in Lamplighter\'s folder, '
    "or pip install opencv-python-headless pillow pypdfium2"
)
_LIBRARIES = ("cv2", "numpy", "PIL", "pypdfium2")


def read_pictures(file: BinaryIO, name: str) -> Iterator[Item]:
    """The boards in a seekable file, each as soon as it is read. There is always an item."""
    for number, (within, outcome) in enumerate(_outcomes(file), 1):
        if isinstance(outcome, Reading):
            text = jsonl.write(Game.from_dict(outcome.record)).text
            yield Item(name, number, 0, "jsonl", text, reading=outcome, within=within)
        else:
            yield Item(name, number, 0, None, str(outcome), within=within)


def _outcomes(file: BinaryIO) -> Iterator[tuple[str, Outcome]]:
    try:
        from lamplighter.puzzles.picture.reader import read_boards

        yield from read_boards(file)
    except ImportError as error:  # OpenCV's other build gives one where there is no desktop
        if str(error.name).partition(".")[0] not in _LIBRARIES:
            raise
        yield "", PictureError(NEEDS_PICTURE_EXTRA)
    except MemoryError:
        yield "", PictureError("there is not enough memory for this picture")
