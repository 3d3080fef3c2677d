"""A picture's file to pixels, upright, opaque and of a workable size."""

import ctypes
import logging
import math
import re
import struct
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import BinaryIO, NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps, PngImagePlugin, UnidentifiedImageError

from lamplighter.puzzles.picture.network import Array
from lamplighter.puzzles.picture.result import PictureError

MOST_PAGES = 10_000
MOST_PIXELS = 150_000_000
"""An A4 page at 1200 dpi has 139 million."""
MOST_JPEG_PIXELS = 250_000_000
"""The largest phone cameras have 200 million, and a JPEG is decoded straight to a smaller size."""
WORKING_PIXELS = 9_000_000
"""A 4K screen is kept whole, and so is an A4 page at 300 dpi."""
_BAND = 128  # rows of the result that are made at once, which spares a full-size copy
_SAMPLE_SIDE = 500  # pixels, of the copy in which the colour of the ink is measured
_BLACK, _LIGHT, _WHITE = 64, 160, 224  # levels of grey

# Not all that Pillow knows: some formats have no signature, and EPS would start Ghostscript.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_OTHER_FORMATS = {
    "an AVIF": rb"(?s).{4}ftypavi",  # before Pillow 11.3
    "a HEIC": rb"(?s).{4}ftyp(hei|mif1)",
    "a JPEG 2000": rb"\0\0\0\x0cjP  ",
    "a JPEG XL": rb"\xff\n|\0\0\0\x0cJXL ",
}
_DAMAGED = "this picture is damaged or cut short"
_DAMAGE = (
    *(OSError, SyntaxError, ValueError, TypeError, EOFError, LookupError),
    *(RuntimeError, ArithmeticError, struct.error),
)
_ONE_THREAD = threading.Lock()


class Page(NamedTuple):
    """A page of a file. It is decoded only when asked, so that a bad one spoils no other."""

    name: str
    """As in "page 3"; empty if the file is a single picture."""
    pixels: Callable[[], Array]
    """Gives it as BGR, or raises PictureError."""


def pages_of(file: BinaryIO) -> Iterator[Page]:
    """The pages of a TIFF, or else the picture; of an animation, its first frame.

    Raises PictureError if the file as a whole cannot be read.
    """
    with _using_pillow():
        image = _open(file)
        count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    check_pages(count)
    for index in range(count):
        yield Page(f"page {index + 1}" if count > 1 else "", partial(_decode, file, index))


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise PictureError(f"a file may have {MOST_PAGES:,} pages, and this one has {count:,}")


def check_pixels(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _too_large(f"{width:,} by {height:,}")


def _too_large(size: str) -> PictureError:
    return PictureError(
        f"a picture may have {MOST_PIXELS // 10**6} million pixels, or "
        f"{MOST_JPEG_PIXELS // 10**6} million as a JPEG, and this one has {size}"
    )


@contextmanager
def _using_pillow() -> Iterator[None]:
    """Pillow under our limits, which it takes only as globals, and with its errors in our words."""
    with _ONE_THREAD, _silence():
        limits = Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK
        Image.MAX_IMAGE_PIXELS = MOST_JPEG_PIXELS // 2  # it refuses from twice this
        PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY
        try:
            yield
        except PictureError:
            raise
        except Image.DecompressionBombError:
            raise _too_large("more") from None
        except _DAMAGE as error:
            if "MAX_TEXT" in str(error):
                most = PngImagePlugin.MAX_TEXT_MEMORY >> 20
                raise PictureError(f"a PNG may have {most} MB of text or colour profile") from None
            raise PictureError(_DAMAGED) from None
        finally:
            Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK = limits


@contextmanager
def _silence() -> Iterator[None]:
    """Keep off standard error the three ways in which Pillow tells of a damaged file."""
    with ExitStack() as undo, warnings.catch_warnings(action="ignore"):
        log = logging.getLogger("PIL.TiffImagePlugin")
        undo.callback(setattr, log, "disabled", log.disabled)
        log.disabled = True
        with suppress(OSError, AttributeError):  # where libtiff is linked out of reach
            set_handler = ctypes.CDLL(sys.modules["PIL._imaging"].__file__).TIFFSetErrorHandler
            set_handler.argtypes, set_handler.restype = [ctypes.c_void_p], ctypes.c_void_p
            undo.callback(set_handler, set_handler(None))
        yield


def _open(file: BinaryIO) -> Image.Image:
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        return Image.open(file, formats=formats)
    except UnidentifiedImageError:
        file.seek(0)
        head = file.read(16)
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, head):
            raise PictureError(f"{kind} picture cannot be read; save it as PNG or JPEG")
    if any(accepts(head) is True for name in formats if (accepts := Image.OPEN[name][1])):
        raise PictureError(_DAMAGED)
    raise PictureError("this is not text, a picture, or any other kind of file that can be read")


def _decode(file: BinaryIO, index: int) -> Array:
    with _using_pillow():
        image = _open(file)
        image.seek(index)
        image.draft("RGB", (-(-image.width // _excess(image)), -(-image.height // _excess(image))))
        check_pixels(*image.size)
        image = _shrunk(image)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "RGBA":
            ground = Image.new("RGBA", image.size, _ground_for(image))
            image = Image.alpha_composite(ground, image).convert("RGB")
        return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def _excess(image: Image.Image) -> int:
    return math.ceil(math.sqrt(image.width * image.height / WORKING_PIXELS))


def _shrunk(image: Image.Image) -> Image.Image:
    """The picture at a workable size, as RGB or RGBA."""
    image.load()
    excess = _excess(image)
    # Some screenshots leave every alpha at 0.
    is_clear = image.has_transparency_data and (image.mode[-1] != "A" or image.getbbox())
    mode = "RGBA" if is_clear else "RGB"
    result = Image.new(mode, (-(-image.width // excess), -(-image.height // excess)))
    result.info = image.info
    tops = range(0, image.height, _BAND * excess)

    def bands() -> Iterator[Image.Image]:
        for top in tops:
            yield image.crop((0, top, image.width, min(image.height, top + _BAND * excess)))

    is_deep = image.mode[0] in "IF"  # grey of 16 or 32 bits, which `convert` would clip
    white = max(_levels(band).max() for band in bands()) if is_deep else 0
    for top, band in zip(tops, bands(), strict=True):
        plain = Image.fromarray(_levels(band) * (255 / white)) if white else band
        result.paste(plain.convert(mode).reduce(excess), (0, top // excess))
    return result


def _levels(band: Image.Image) -> Array:
    return np.nan_to_num(np.asarray(band, np.float32), posinf=0).clip(0)


def _ground_for(image: Image.Image) -> str:
    """A colour to put behind a transparent picture, on which both its lines and its walls show."""
    sample = image.reduce(math.ceil(max(image.size) / _SAMPLE_SIDE))
    channel = sample.getchannel("A")
    alpha, ink = np.asarray(channel), np.asarray(sample.convert("L"))
    rim = alpha - np.asarray(channel.filter(ImageFilter.MinFilter(3)))  # next to what is clear
    lines = np.average(ink, weights=rim) if rim.any() else 0
    if lines > _LIGHT and alpha[ink > _WHITE].sum() > alpha[ink < _BLACK].sum():
        return "black"
    return "grey" if lines > _WHITE else "white"
