"""The core's routines for text, against plain Python, on input of any kind."""

import random

import pytest

from lamplighter.engine.core.drawing.faces import HIGHLIGHTED, Faces
from lamplighter.engine.core.runs import Runs, cut_rows
from lamplighter.engine.core.table import count_lines
from lamplighter.engine.core.wording import listed, places

CELLS_OF = {"a": ".", "z": "." * 32, "B": "#", "7": "2.", "\0": "0", "\x7f": "1"}
STRANGERS = "b /\x80áš\ud800光🕯"  # some end in the same byte as a symbol of the code
ROUNDS = 2000


def test_runs_are_expanded_up_to_a_size_or_an_unknown_symbol():
    rng, code = random.Random(0), Runs(CELLS_OF)
    for _ in range(ROUNDS):
        text = rng.choices([*CELLS_OF], k=rng.choice((0, 1, 5, 40)))
        text.insert(rng.randint(0, len(text)), rng.choice(["", *STRANGERS]))
        text, size = "".join(text), rng.choice((0, 1, 2, 33, 100, 65536))
        cells, used = "", 0
        while len(cells) < size and text[used : used + 1] in CELLS_OF:
            cells, used = cells + CELLS_OF[text[used]], used + 1
        assert code.expand(text, size) == (cells, used)
    assert code.expand("B" + "z" * 9999, 65536) == ("#" + "." * 65536, 2049)


def test_cells_are_cut_into_rows():
    rng = random.Random(1)
    for _ in range(ROUNDS):
        cells = "".join(rng.choices(STRANGERS, k=rng.randrange(12)))
        width = rng.choice((1, 2, 5, 2**62))
        assert cut_rows(cells, width) == [cells[n : n + width] for n in range(0, len(cells), width)]


def test_lines_are_counted():
    rng = random.Random(3)
    for _ in range(ROUNDS):
        text = "".join(rng.choices([*STRANGERS, *"\n\n\r\u010a\u0a00"], k=rng.randrange(60)))
        assert count_lines(text) == text.count("\n")


def test_faces_fill_the_places_of_a_frame():
    rng = random.Random(2)
    dark, lit, highlighted = {".": " · ", "#": ""}, {".": "░" * 32}, {".": "[.]", "#": "[[#]]"}
    faces, table_of = Faces(dark, lit, highlighted), {0: dark, HIGHLIGHTED: highlighted}
    for _ in range(ROUNDS):
        frame = "".join(rng.choices("\0\0 │\n", k=rng.randrange(20)))
        symbols = bytes(rng.choices(b".#?", k=rng.randrange(12)))
        states = bytes(rng.choices((0, 1, 3, HIGHLIGHTED), k=rng.choice((0, len(symbols)))))
        pairs = zip(symbols.decode(), states or bytes(len(symbols)), strict=True)
        cells = (table_of.get(state, lit).get(symbol, "") for symbol, state in pairs)
        expected = "".join(next(cells, sign) if sign == "\0" else sign for sign in frame)
        assert faces.fill(frame, symbols, states) == expected


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, ""),
        (1, "r1c256"),
        (2, "r1c256 or r2c256"),
        (3, "r1c256, r2c256 or r3c256"),
        (4, "r1c256, r2c256 or 2 more"),
    ],
)
def test_a_list_counts_its_tail(count, text):
    assert places([(row, 255) for row in range(count)], 3, "or") == text
    assert listed((f"r{row + 1}c256" for row in range(count)), 3, "or") == text


def test_the_tail_of_a_list_of_places_is_not_named():
    assert places([(0, 0), (0, 1), None], 2) == "r1c1 and 2 more"


@pytest.mark.parametrize(
    "call",
    [
        lambda: Runs({"é": "."}),
        lambda: Runs({"a": "." * 33}),
        lambda: Runs({}).expand("", -1),
        lambda: Runs({}).expand("", 65537),
        lambda: cut_rows("..", 0),
        lambda: Faces({}, {}, {}).fill("\0\0", b"..", b"\1"),
    ],
)
def test_what_would_not_fit_is_refused(call):
    with pytest.raises(ValueError, match=r"symbol|board|row"):
        call()
