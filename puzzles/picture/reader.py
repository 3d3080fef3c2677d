"""A picture or a PDF to readings, a page at a time."""

from collections.abc import Iterator
from typing import BinaryIO

from lamplighter.puzzles.picture import decoding
from lamplighter.puzzles.picture.page_search import read_page
from lamplighter.puzzles.picture.result import NoBoardError, Outcome, PictureError

_PDF_HEAD = 1024  # bytes, anywhere in which a PDF may begin


def read_boards(file: BinaryIO) -> Iterator[tuple[str, Outcome]]:
    """Each board of a seekable file in reading order, with its place, as in "page 3, board 2".

    A board or a page that cannot be read gives an error in its place. A file with no board gives
    one error.
    """
    file.seek(0)
    is_pdf = b"%PDF" in file.read(_PDF_HEAD)
    has_outcomes, absence = False, "no Akari board was found on any page"
    try:
        for page in _pdf_pages(file) if is_pdf else decoding.pages_of(file):
            try:
                outcomes = read_page(page.pixels())
            except NoBoardError as error:
                outcomes, absence = [], absence if page.name else str(error)
            except PictureError as error:
                outcomes = [error]
            for number, outcome in enumerate(outcomes, 1):
                board = f"board {number}" if len(outcomes) > 1 else ""
                yield ", ".join(filter(None, (page.name, board))), outcome
                has_outcomes = True
    except PictureError as error:
        yield "", error
    else:
        if not has_outcomes:
            yield "", NoBoardError(absence)


def _pdf_pages(file: BinaryIO) -> Iterator[decoding.Page]:
    from lamplighter.puzzles.picture import pdf  # a picture need not wait for PDFium to load

    return pdf.pages_of(file)
