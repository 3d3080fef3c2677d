"""Picture files as people save them are read, or refused by name."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import lamplighter
from benchmarks.training.own_boards import printed
from lamplighter.puzzles.picture.decoding import decode

[GAME] = lamplighter.load("classic-easy-1")
PAGE = Image.fromarray(printed(GAME, 32)[0]).convert("L")
UPSIDE_DOWN = {"save_all": True, "append_images": [ImageOps.flip(PAGE)]}
XML = b'<?xml version="1.0"?>\n<!DOCTYPE svg>\n'


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def in_ink(level):
    return Image.merge("LA", (Image.new("L", PAGE.size, level), ImageOps.invert(PAGE)))


def on_its_side(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(PAGE.transpose(Image.Transpose.ROTATE_90), format, exif=exif)


FILES = {
    "GIF": lambda: saved(PAGE, "GIF"),
    "BMP": lambda: saved(PAGE.convert("RGB"), "BMP"),
    "TIFF": lambda: saved(PAGE, "TIFF", compression="tiff_lzw"),
    "TIFF on its side": lambda: on_its_side("TIFF"),
    "16-bit TIFF": lambda: saved(
        Image.fromarray((np.array(PAGE, int) * 257).astype(">u2")), "TIFF"
    ),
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
    ground = int(decode(saved(image, "PNG"))[20, 100, 0])
    assert min(abs(ground - lines), abs(ground - walls)) > 50


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC picture"),
        (b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf", "an AVIF picture"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf", "an AVIF picture"),
        (b"\xff\n\xfa\x7fA\x88", "a JPEG XL picture"),
        (b"\0\0\0\x0cjP  \r\n\x87\n", "a JPEG 2000 picture"),
        (b"%PDF-1.4\n", "a PDF document"),
        (b'<svg xmlns="http://www.w3.org/2000/svg">\n</svg>\n', "an SVG picture"),
        (XML + b'<svg xmlns="http://www.w3.org/2000/svg">\n</svg>\n', "an SVG picture"),
        (saved(PAGE, "TIFF", **UPSIDE_DOWN), "several pages"),
        *((FILES[kind]()[:300], "damaged") for kind in ("GIF", "BMP", "TIFF")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_by_name(data, cause):
    with pytest.raises(lamplighter.ReadError, match=cause):
        list(lamplighter.load(data))


def test_a_doubtful_reading_is_a_warning(tmp_path):
    draft = lamplighter.Game.from_dict({"grid": ["4....", "..1..", ".#...", "...2.", "....."]})
    Image.fromarray(printed(draft, 40)[0]).save(path := tmp_path / "draft.png")
    with path.open("rb") as file:
        for source in (path, file):
            with pytest.warns(lamplighter.PuzzleWarning, match="misread.*r1c1"):
                assert next(lamplighter.load(source)).puzzle.grid == draft.puzzle.grid
