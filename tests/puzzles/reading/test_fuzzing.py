"""Any input gives puzzles or ReadError. `outcomes` lets every other exception through."""

import io
import random
import re

from hypothesis import given, settings, strategies

from lamplighter.engine import Game
from lamplighter.puzzles.base import CannotHoldError, ReadOptions
from lamplighter.puzzles.reading.containers import read_stream
from lamplighter.puzzles.registry import READ_FORMATS
from lamplighter.puzzles.writing import WRITE_FORMATS, write
from tests.support.penpa_links import packed, unpacked
from tests.support.random_boards import random_record
from tests.support.texts import outcomes, read_all

FRAGMENTS = [
    *'\n\n\n  \t,;|:/=?&#%.-_*+"\\[]{}()xXBLz0123459·×■²٣\0\x1b\x85\u2028',
    *(
        "\n\n",
        "---",
        "+-+",
        "|--|",
        "-1",
        "999",
        "9" * 30,
        "regions:\n",
        "region totals: A=",
        "7x7",
    ),
    *(
        "title:",
        "symbols: wall=",
        "lamplighter 1\n",
        "rows: 1 ",
        "pzprv3",
        "info:{",
        "v:",
        "akari/",
        "<Legup>",
        "&a;",
        "https://",
        "'",
        "null",
    ),
]
TYPED = [
    "Title\n3 3\n- x -\n1 - -\n- - -\n\n# next\n..#\n.2.\n...\n",
    "| Sum | 1 | 0 |\n|---|---|---|\n| 1 | ● | × |\n| ? | ■ | · |\n",
    ",1,0,2\n1,,#,\n2,,,0\n",
    ". . 1\n# . 0\n1 0\n",
    "regions:\nA A #\nB . C\nregion totals: A=2 B=?\n",
    "+-+-+\n|L|x|\n+-+-+\n|1| |\n+-+-+\n",
    "[setup]\npuzzle akari\n[problem]\n- x\n1 -\n[end]\n",
    "SAVEFILE:1:S\nVERSION :1:1\nGAME    :8:Light Up\nCPARAMS :3:2x2\nDESC    :3:a1b\n"
    "STATEPOS:1:2\nMOVE    :9:L0,0;I1,1\n",
    "https://pedros.works/kudamono/player?W=3x2&L=z5&L-N=(1)1&LF=g1&SIE=3UU1R&G=akari-regional",
    "grid = [\n  [' ', 'W', '1'],  # top\n  [' ', ' ', ' '],\n]\n",
    "int[][] b = new int[][] {\n  {6, 5, 6},\n  {6, 6, 1},\n};\n",
    "{'id': 3, 'grid': ('..#', '1..'), 'row_totals': [1, None]}\n",
    '{"a": {"problem": "2 3\\n- x -\\n1 - -"}, "b": {"board": [[-1, 5, -1], [-1, -1, 0]]}}',
    '{"pid": "lightup", "width": 3, "height": 2, "url": "akari/3/2/g.ba"}\n{"task": "a1gB"}\n',
    '<?xml version="1.0"?>\n<Legup><puzzle name="LightUp"><board size="2">\n<cells>'
    '<cell value="-1" x="0" y="1"/></cells></board></puzzle></Legup>\n',
    "4\n3\n1 2 5\n4 3 1\n",
    "c1dBf0\n",
    ",id,grid,row_totals\n0,a,\"['.#', '1.']\",\"[1, None]\"\n1,b,../#.,1 1\n",
    "name\turl\tstars\nA\takari/3/2/g.ba\t3\nB\t3x2:aB1b0\t4\n",
    '{"width": 3, "height": 2, "grid": [".", "#", "#1", ".", ".", "0"]}',
    "http://www.kanpen.net/bijutsukan.html?problem=2/3/._5_1_/._._0_/",
    ",,,,1\n,#,,,\n,,,,\n2,,,#,\n",
    '[\n {"grid": ["."]},\n {\n  "grid": [".#"]\n }\n]',
]


def samples(rng):
    yield from TYPED
    for _ in range(12):
        game = Game.from_dict(random_record(rng, 4) | {"author": "A é"})
        for format in WRITE_FORMATS:
            try:
                yield write(game, format).text
            except CannotHoldError:
                continue


def damaged(rng, text, others):
    for _ in range(rng.choice((1, 1, 2, 5))):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 0, 1, 1, 3, 20))
        text = (
            text[:start]
            + rng.choice(("", rng.choice(FRAGMENTS), rng.choice(others)[:30]))
            + text[end:]
        )
    return text


def read(data, format=None):
    stream = io.BufferedReader(io.BytesIO(data))
    found = outcomes(read_stream(stream, "in", ReadOptions(format)))
    assert found
    for outcome in found:
        assert isinstance(outcome, dict) or (outcome.isprintable() and len(outcome) < 500), data
    return found


@settings(max_examples=200)
@given(strategies.binary(max_size=200), strategies.sampled_from((None, *READ_FORMATS)))
def test_any_bytes(data, format):
    read(data, format)


@settings(max_examples=200)
@given(strategies.lists(strategies.sampled_from(FRAGMENTS), max_size=40))
def test_any_fragments(fragments):
    read("".join(fragments).encode())


def test_damaged_files_of_every_format():
    rng = random.Random(1)
    texts = list(samples(rng))
    kinds = set()
    for _ in range(4000):
        text = damaged(rng, rng.choice(rng.choice((texts, TYPED))), texts)
        format = rng.choice(READ_FORMATS) if rng.random() < 0.15 else None
        kinds.update(map(type, read(text.encode(), format)))
    assert kinds == {dict, str}


def test_damage_beneath_the_packing_of_a_penpa_link():
    rng = random.Random(2)
    values = ("zO", "[]", "{}", "[[]]", '""', '"²"', "-1", "0", "98", "1.5", "true", "9" * 5000)
    kinds = set()
    for _ in range(150):
        link = write(Game.from_dict(random_record(rng, 4)), "penpa").text
        for key in re.findall("&([pa])=", link) * 5:
            text = unpacked(link, key)
            token = rng.choice([*re.finditer(r'\d+|"[^"]*"|\[[^][]*\]|\{[^{}]*\}', text)])
            swapped = text[: token.start()] + rng.choice(values) + text[token.end() :]
            text = rng.choice((swapped, swapped, damaged(rng, text, values)))
            changed = re.sub(f"&{key}=[^&]*", f"&{key}={packed(text)}", link)
            kinds.update(map(type, read(changed.encode())))
    assert kinds == {dict, str}


def test_our_text_is_cut_alike_whether_or_not_it_has_all_arrived():
    rng = random.Random(4)
    for _ in range(600):
        text = write(Game.from_dict(random_record(rng, 4) | {"id": "a b"}), "text").text
        at = rng.randrange(len("lamplighter 1\n"), len(text))
        slip = rng.choice(("", "id: c\n", *" \n.#*x019?AZ"))
        text = rng.choice((text, text[:at] + slip + text[at + rng.randrange(2) :]))
        text += "lamplighter 1\n.\n"
        slowly = io.BufferedReader(io.BytesIO(text.encode()), buffer_size=1)
        slowly.read1 = lambda _, stream=slowly: stream.read(3)
        assert read_all(text) == outcomes(read_stream(slowly, "in.txt", ReadOptions())), text
