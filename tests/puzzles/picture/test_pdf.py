"""Every page of a PDF is read, or the file gets its true cause."""

import io
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import lamplighter
from lamplighter.puzzles.picture import decoding, pdf
from lamplighter.puzzles.reading.pictures import read_pictures
from tests.support.pictures import book_of, encoded, same_rules, trimmed

[GAME] = lamplighter.load("classic-easy-1")
MISPRINT = lamplighter.Game.from_dict({"grid": ["4....", "..1..", ".#...", "...2.", "....."]})


def document(*pages, **options):
    """A PDF with a heading on each page, and these games side by side under it."""
    canvas = Canvas(file := io.BytesIO(), (420, 200), **options)
    for games in pages:
        canvas.drawString(20, 175, "Light every cell, in 10 or 20 minutes.")
        for index, game in enumerate(games):
            picture = ImageReader(io.BytesIO(encoded(trimmed(game, 30))))
            canvas.drawImage(picture, 20 + 140 * index, 20, 120, 120)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def items(data):
    return read_pictures(io.BytesIO(data), "book")


def only_error(data):
    [item] = items(data)
    with pytest.raises(lamplighter.ReadError) as raised:
        item.load()
    return str(raised.value)


def test_a_message_names_the_page_and_the_board():
    found = list(items(document([], [GAME], [GAME, MISPRINT])))
    places = [(1, "page 2"), (2, "page 3, board 1"), (3, "page 3, board 2")]
    assert [(item.number, item.within) for item in found] == places
    assert all(same_rules(item.load(), GAME) for item in found[:2])
    with pytest.raises(lamplighter.ReadError, match=r"^book, page 3, board 2: .*r1c1"):
        found[2].load()


def test_a_file_with_no_board_gets_one_error():
    assert only_error(document([], [], [])) == "book: no Akari board was found on any page"


def test_a_page_is_drawn_only_when_its_turn_comes(monkeypatch):
    drawn, render = [], pdf._render
    monkeypatch.setattr(pdf, "_render", lambda file, n: drawn.append(n) or render(file, n))
    assert next(items(document([GAME], [GAME], [GAME]))).within == "page 1"
    assert drawn == [0]


def test_threads_may_read_at_once():
    data = document([GAME], [GAME])

    def shapes(_):
        return [page.pixels().shape for page in pdf.pages_of(io.BytesIO(data))]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shapes, range(6))) == [shapes(0)] * 6


def test_a_password_is_named():
    assert "encrypted" in only_error(document([GAME], encrypt="secret"))


def test_a_file_that_is_only_locked_against_changes_is_read():
    from reportlab.lib.pdfencrypt import StandardEncryption

    [item] = items(document([GAME], encrypt=StandardEncryption("", "owner", canModify=0)))
    assert same_rules(item.load(), GAME)


def test_damage_to_a_later_page_does_not_just_lose_its_boards():
    data = book_of([GAME] * 2, ["--per-page", "1"])[0]
    at = data.rindex(b"endstream") - 200
    for damaged in (data[:at] + b"Damage" + data[at + 6 :], data[:at], data[:9]):
        assert only_error(damaged) == "book: this PDF is damaged or cut short"


def test_too_many_pages_are_refused_before_any_is_read():
    canvas = Canvas(file := io.BytesIO(), pageCompression=0)
    for _ in range(decoding.MOST_PAGES + 1):
        canvas.showPage()
    canvas.save()
    assert "may have 10,000 pages, and this one has 10,001" in only_error(file.getvalue())


def test_a_huge_picture_on_a_page_is_an_error_in_its_place():
    data = document([MISPRINT], [GAME])
    for key in (b"/Height", b"/Width"):
        data = data.replace(b"%s %d" % (key, len(trimmed(MISPRINT, 30))), key + b" 15000")
    first, second = items(data)
    assert (first.within, "150 million pixels" in first.text) == ("page 1", True)
    assert same_rules(second.load(), GAME)


def test_a_part_that_unpacks_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_UNPACKED", 2**20)
    part = b"99 0 obj\n<</Filter/FlateDecode>>stream\n%s\nendstream\n" % zlib.compress(bytes(2**21))
    assert "may unpack to 1 MB" in only_error(document([GAME]) + part)


def test_a_huge_page_is_drawn_at_a_workable_size():
    canvas = Canvas(file := io.BytesIO(), (14_400, 14_400))
    canvas.showPage()
    canvas.save()
    assert next(pdf.pages_of(file)).pixels().shape == (3000, 3000, 3)
