"""A PDF's pages to pixels."""

import base64
import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium  # type: ignore[import-untyped]

from lamplighter.puzzles.picture.decoding import WORKING_PIXELS, Page, check_pages, check_pixels
from lamplighter.puzzles.picture.network import Array
from lamplighter.puzzles.picture.result import PictureError

MOST_UNPACKED = 256 * 2**20
"""The bytes of any one part of a PDF, pictures aside. PDFium holds a part whole."""
_SCALE, _FEWEST_PIXELS = 200 / 72, 4_000_000  # a page is drawn at 200 dpi, or finer if it is small
_BLOCK = 2**13  # bytes, which unpack to at most a thousand times as many
_DAMAGED = "this PDF is damaged or cut short"
_CAUSES = {
    pdfium.raw.FPDF_ERR_PASSWORD: "this PDF is encrypted; save a copy without its password",
    pdfium.raw.FPDF_ERR_SECURITY: "this PDF is encrypted; save a copy without its protection",
}
_STREAM = re.compile(rb">>\s*stream\r?\n\Z")
_DEFLATED = re.compile(rb"/Filter\s*\[?\s*(/ASCII85Decode\s*)?/FlateDecode")
_ONE_THREAD = threading.Lock()  # PDFium allows no more, even for different documents


def pages_of(file: BinaryIO) -> Iterator[Page]:
    """The pages of a PDF. Raises PictureError if the file as a whole cannot be read."""
    with _opened(file) as document:
        count = len(document)
        is_encrypted = pdfium.raw.FPDF_GetSecurityHandlerRevision(document) >= 0
    check_pages(count)
    if not is_encrypted:
        _check_streams(file)
    for index in range(count):
        yield Page(f"page {index + 1}", partial(_render, file, index))


@contextmanager
def _opened(file: BinaryIO) -> Iterator[pdfium.PdfDocument]:
    """The document. It keeps all that it has parsed, so it is opened afresh for each page."""
    with _ONE_THREAD:
        try:
            document = pdfium.PdfDocument(file)
            try:
                yield document
            finally:
                document.close()
        except pdfium.PdfiumError as error:
            raise PictureError(_CAUSES.get(error.err_code, _DAMAGED)) from None


def _render(file: BinaryIO, index: int) -> Array:
    with _opened(file) as document:
        page = document[index]
        for picture in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
            check_pixels(*picture.get_px_size())
        area = max(1, math.prod(page.get_size()))
        pixels = min(max(_FEWEST_PIXELS, area * _SCALE**2), WORKING_PIXELS)
        bitmap = page.render(math.sqrt(pixels / area))
        try:
            return np.array(bitmap.to_numpy()[..., :3])
        finally:
            bitmap.close()


def _check_streams(file: BinaryIO) -> None:
    """Test the checksums and the sizes of the compressed parts, pictures aside.

    PDFium draws what it can of a damaged page and reports nothing, so boards would vanish.
    """
    file.seek(0)
    lines, head = iter(partial(file.readline, _BLOCK), b""), b""
    for line in lines:
        head = (head + line).rpartition(b"endobj")[2][-_BLOCK:]
        if _STREAM.search(head[-64:]):
            filters = _DEFLATED.search(head)
            if filters and b"/Height" not in head:
                _check_stream(_body(lines), is_ascii85=bool(filters[1]))
            head = b""


def _body(lines: Iterator[bytes]) -> bytes:
    body = bytearray()
    for line in lines:
        body += line
        if b"endstream" in line or len(body) > MOST_UNPACKED:
            break
    return bytes(body.partition(b"endstream")[0])


def _check_stream(body: bytes, *, is_ascii85: bool) -> None:
    unpacker, size = zlib.decompressobj(), 0
    try:
        body = base64.a85decode(body.strip(), adobe=True) if is_ascii85 else body
        for start in range(0, len(body) if body.strip() else 0, _BLOCK):
            size += len(unpacker.decompress(body[start : start + _BLOCK]))
            if size > MOST_UNPACKED:
                break
    except (ValueError, zlib.error):
        raise PictureError(_DAMAGED) from None
    if size > MOST_UNPACKED:
        raise PictureError(f"a part of a PDF may unpack to {MOST_UNPACKED >> 20} MB")
    if body.strip() and not unpacker.eof:
        raise PictureError(_DAMAGED)
