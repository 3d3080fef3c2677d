"""Picture files as people save them are read, or refused by name."""

import gc
import io
import struct
import warnings
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps, PngImagePlugin

import lamplighter
from benchmarks.training.own_boards import printed
from lamplighter.puzzles.reading.pictures import read_pictures
from tests.support.pictures import decoded

[GAME] = lamplighter.load("classic-easy-1")
PAGE = Image.fromarray(printed(GAME, 32)[0]).convert("L")
UPSIDE_DOWN = {"save_all": True, "append_images": [ImageOps.flip(PAGE)]}


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def in_ink(level):
    return Image.merge("LA", (Image.new("L", PAGE.size, level), ImageOps.invert(PAGE)))


def on_its_side(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PAGE.transpose(Image.Transpose.ROTATE_90), format, exif=exif)


def with_text(length):
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "a" * length, zip=True)
    return saved(PAGE, "PNG", pnginfo=text)


def items(data):
    return list(read_pictures(io.BytesIO(data), "file"))


def only_error(data):
    [item] = items(data)
    with pytest.raises(lamplighter.ReadError) as raised:
        item.load()
    return str(raised.value)


FILES = {
    "GIF": lambda: saved(PAGE, "GIF"),
    "BMP": lambda: saved(PAGE.convert("RGB"), "BMP"),
    "TIFF": lambda: saved(PAGE, "TIFF", compression="tiff_lzw"),
    "TIFF on its side": lambda: on_its_side("TIFF"),
    "16-bit TIFF": lambda: saved(
        Image.fromarray((np.array(PAGE, int) * 257).astype(">u2")), "TIFF"
    ),
    "float TIFF": lambda: saved(Image.fromarray(np.array(PAGE, np.float32) / 255), "TIFF"),
    "32-bit TIFF": lambda: saved(Image.fromarray(np.array(PAGE, np.int32) << 20), "TIFF"),
    "fax": lambda: saved(PAGE.point(lambda x: 255 * (x > 230), "1"), "TIFF", compression="group4"),
    "long text": lambda: with_text(3 << 20),
    "large profile": lambda: saved(PAGE, "PNG", icc_profile=bytes(3 << 20)),
    "CMYK": lambda: saved(PAGE.convert("CMYK"), "JPEG", quality=90),
    "palette": lambda: saved(PAGE.convert("RGB").convert("P"), "PNG"),
    "animated PNG": lambda: saved(PAGE, "PNG", **UPSIDE_DOWN),
    "animated GIF": lambda: saved(PAGE, "GIF", **UPSIDE_DOWN),
    "dark ink": lambda: saved(in_ink(0), "PNG"),
    "light ink": lambda: saved(in_ink(255), "PNG"),
    "no alpha at all": lambda: saved(Image.merge("LA", (PAGE, Image.new("L", PAGE.size))), "PNG"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_read_however_it_was_saved(kind):
    [game] = lamplighter.load(FILES[kind]())
    assert game.puzzle.grid == GAME.puzzle.grid


@pytest.mark.parametrize(("lines", "walls"), [(0, 0), (204, 0), (255, 0), (204, 255), (255, 255)])
def test_lines_and_walls_both_show_on_what_was_transparent(lines, walls):
    image = Image.new("LA", (201, 201))
    draw = ImageDraw.Draw(image)
    for at in range(0, 200, 40):
        draw.rectangle((at, at, at + 40, at + 40), (walls, 255))
    for at in range(0, 201, 40):
        draw.rectangle((at, 0, at, 200), (lines, 255))
        draw.rectangle((0, at, 200, at), (lines, 255))
    ground = int(decoded(saved(image, "PNG"))[20, 100, 0])
    assert min(abs(ground - lines), abs(ground - walls)) > 50


def test_transparency_depth_and_orientation_are_undone():
    grey = np.array(PAGE)
    deep = saved(Image.fromarray(grey.astype(np.uint16) * 257), "PNG")
    for data in (saved(in_ink(0), "PNG"), deep, on_its_side("JPEG"), on_its_side("PNG")):
        assert np.abs(decoded(data)[..., 0].astype(int) - grey).mean() < 3


def test_a_large_picture_is_shrunk_whole():
    large = PAGE.resize((12 * PAGE.width + 5, 13 * PAGE.height + 3))
    assert np.array_equal(decoded(saved(large, "BMP"))[..., 0], large.reduce(2))


def test_each_page_of_a_tiff_is_read():
    [other] = lamplighter.load("akagram-easy-1")
    rest = [Image.new("L", (300, 200), 255), Image.fromarray(printed(other, 30)[0])]
    found = items(saved(PAGE, "TIFF", save_all=True, append_images=rest))
    assert [(x.number, x.within) for x in found] == [(1, "page 1"), (2, "page 3")]
    assert [x.load().puzzle.fingerprint for x in found] == [
        game.puzzle.fingerprint for game in (GAME, other)
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC picture"),
        (b"\xff\n\xfa\x7fA\x88", "a JPEG XL picture"),
        (b"\0\0\0\x0cJXL \r\n\x87\n", "a JPEG XL picture"),
        (b"\0\0\0\x0cjP  \r\n\x87\n", "a JPEG 2000 picture"),
        (b"\x7fELF\2\1\1" + bytes(99), "not text, a picture, or any other kind"),
        (b"", "not text, a picture, or any other kind"),
        *((FILES[kind]()[:300], "damaged") for kind in ("GIF", "BMP", "TIFF")),
        *(
            (saved(PAGE, kind)[:n], "damaged")
            for kind in ("PNG", "JPEG", "WEBP")
            for n in (20, 900)
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_gets_its_cause(data, cause):
    assert cause in only_error(data)


def test_endless_text_in_a_png_is_refused_as_such():
    assert "64 MB of text" in only_error(with_text(65 << 20))


def claiming(format, width, height):
    """A small file whose header gives this size."""
    data = bytearray(saved(PAGE, format))
    if format == "PNG":
        data[16:24] = struct.pack(">II", width, height)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif format == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    else:
        struct.pack_into("<HH", data, 26, width, height)
    return bytes(data)


@pytest.mark.parametrize(
    ("format", "side"), [("PNG", 12_300), ("PNG", 99_000), ("JPEG", 16_000), ("WEBP", 16_000)]
)
def test_too_many_pixels_are_refused_from_the_header(format, side):
    assert "may have 150 million pixels" in only_error(claiming(format, side, side))


def test_a_jpeg_may_be_as_large_as_a_phone_takes():
    assert decoded(claiming("JPEG", 16_320, 12_240)).shape == (1530, 2040, 3)


def test_pillows_own_limits_are_left_as_they_were():
    before = Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK
    only_error(claiming("PNG", 99_000, 99_000))
    assert before == (Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK)


def test_a_doubtful_reading_is_an_error(tmp_path):
    draft = lamplighter.Game.from_dict({"grid": ["4....", "..1..", ".#...", "...2.", "....."]})
    Image.fromarray(printed(draft, 40)[0]).save(path := tmp_path / "draft.png")
    with path.open("rb") as file:
        for source in (path, file):
            with pytest.raises(lamplighter.ReadError, match=r"misread.*r1c1"):
                next(lamplighter.load(source))


def test_loading_leaves_no_file_open(tmp_path):
    psutil = pytest.importorskip("psutil")
    PAGE.save(path := tmp_path / "board.png")
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert len(list(lamplighter.load(path))) == 1
        next(lamplighter.load(path))
        gc.collect()
    assert [each.message for each in caught] == []
    assert str(path) not in [file.path for file in psutil.Process().open_files()]
