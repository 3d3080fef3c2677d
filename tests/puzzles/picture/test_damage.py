"""A damaged picture or PDF gives errors or the same puzzles, and says nothing else."""

import io
import random
from contextlib import suppress

import pytest
from PIL import Image, ImageOps

import lamplighter
from lamplighter.puzzles.picture import decoding, pdf
from lamplighter.puzzles.picture.result import PictureError
from lamplighter.puzzles.reading.pictures import read_pictures
from tests.support.pictures import book_of, same_rules, trimmed

[GAME] = lamplighter.load("classic-easy-1")
PAGE = ImageOps.expand(Image.fromarray(trimmed(GAME, 20)), 10, "white")
FILES = {
    **{format: (format, {}) for format in ("PNG", "JPEG", "WEBP", "GIF", "BMP")},
    "raw TIFF": ("TIFF", {"save_all": True, "append_images": [PAGE]}),
    **{name: ("TIFF", {"compression": name}) for name in ("tiff_lzw", "tiff_deflate", "jpeg")},
}


def file_of(kind):
    if kind == "PDF":
        return book_of([GAME], ["--paper", "a5"])[0]
    PAGE.save(file := io.BytesIO(), FILES[kind][0], **FILES[kind][1])
    return file.getvalue()


def damaged(rng, data):
    """With some bytes cut off, lost, added or changed; often at an end, where headers are."""
    near = rng.randrange(200)
    at = rng.choice([near, len(data) - near, rng.randrange(len(data))])
    count = rng.choice([1, 1, 4, 60])
    noise = rng.choice([rng.randbytes(count), bytes(count)])
    rests = b"", data[at + count :], noise + data[at:], *[noise + data[at + count :]] * 3
    return data[:at] + rng.choice(rests)


@pytest.mark.parametrize("kind", [*FILES, "PDF"])
def test_damage_gives_an_error_or_the_same_puzzle(kind, capfd):
    data, rng = file_of(kind), random.Random(kind)
    for _ in range(6):
        items = list(read_pictures(io.BytesIO(damaged(rng, data)), "file"))
        assert items
        for item in items:
            with suppress(lamplighter.ReadError):
                assert same_rules(item.load(), GAME)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", [*FILES, "PDF"])
def test_damage_never_troubles_the_decoder(kind, capfd, caplog):
    """The same without the search for boards, which leaves time for many more."""
    data, rng = file_of(kind), random.Random(f"decode {kind}")
    for _ in range(25 if kind == "PDF" else 100):
        with suppress(PictureError):
            for page in (pdf if kind == "PDF" else decoding).pages_of(
                io.BytesIO(damaged(rng, data))
            ):
                assert page.pixels().shape[2] == 3
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")
