"""A picture or a PDF to readings, a page at a time."""

from collections.abc import Iterator
from typing import BinaryIO

from lamplighter.puzzles.picture import decoding
from lamplighter.puzzles.picture.network import Array
from lamplighter.puzzles.picture.page_search import read_page
from lamplighter.puzzles.picture.result import NoBoardError, Outcome, PictureError

_PDF_HEAD = 1024  # bytes, anywhere in which a PDF may begin


def pages_in(file: BinaryIO) -> Iterator[tuple[str, Array | PictureError]]:
    """The name of each page of a seekable file, and its pixels or the error in their place.

    Raises PictureError if the file as a whole cannot be read.
    """
    file.seek(0)
    is_pdf = b"%PDF" in file.read(_PDF_HEAD)
    for page in _pdf_pages(file) if is_pdf else decoding.pages_of(file):
        try:
            yield page.name, page.pixels()
        except PictureError as error:
            yield page.name, error


def outcomes_on(pixels: Array) -> list[Outcome] | NoBoardError:
    """What comes of each board on a page, in reading order; or why there is none."""
    try:
        return read_page(pixels)
    except NoBoardError as error:
        return error
    except PictureError as error:
        return [error]


def _pdf_pages(file: BinaryIO) -> Iterator[decoding.Page]:
    from lamplighter.puzzles.picture import pdf  # a picture need not wait for PDFium to load

    return pdf.pages_of(file)
