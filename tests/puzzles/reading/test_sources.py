"""Files, folders, standard input and JSON, and the limits on them."""

import io
import json
import os
import pickle
import re
import sys
import tracemalloc
from itertools import chain, islice, repeat

import pytest

from lamplighter.puzzles.base import LONGEST_TEXT, ReadError, ReadOptions
from lamplighter.puzzles.packs import catalogue
from lamplighter.puzzles.reading.containers import HEAD_BYTES, read_stream
from lamplighter.puzzles.reading.items import DETECT
from lamplighter.puzzles.reading.lines import Lines
from lamplighter.puzzles.reading.sources import open_source
from lamplighter.puzzles.reading.text import read_text
from tests.support.texts import outcomes, read_all, refusal

FIRST = {"id": "a", "title": 'Zoë "}]', "grid": [".#", ".."], "regions": [[0, None], [0, 1]]}
SECOND = {"grid": ["1."]}
ONE, TWO = json.dumps(FIRST), json.dumps(SECOND)


@pytest.fixture
def read_bytes(tmp_path):
    def read(data):
        (tmp_path / "in").write_bytes(data)
        return outcomes(open_source(str(tmp_path / "in")))

    return read


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE}\n{TWO}",
        f"\n// two puzzles\n  {ONE}  \n\n# the second\n{TWO}\n\n",
        f"```json\n{ONE}\n{TWO}\n```",
        f"{ONE},\n{TWO},\n",
        f"[{ONE}]\n[{TWO}]",
        f"[\n{ONE},\n{TWO}\n]",
        *(json.dumps([FIRST, SECOND], indent=indent) for indent in (None, 0, 2, "\t")),
        json.dumps(FIRST, indent=2) + "\n" + json.dumps(SECOND, indent=2),
        json.dumps([FIRST | {"notes": [{"a": {}}, {"b": 1}]}, SECOND], indent=0),
    ],
)
def test_layouts_of_json(text):
    assert read_all(text) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "bad",
    [
        *("not json", "{", "{broken", '{"grid": [".', '{"id": "a",', '{"grid": ["."]} and', "}"),
        *("null", "42", '"text"', "[1, 2]", "{}", '{"grid": ["q"]}', "..#.", "\0\0\0"),
        pytest.param('{"grid": ' + "[" * 5000 + "]" * 5000 + "}", id="deep"),
        pytest.param('{"grid": ["."], "row_totals": [' + "9" * 5000 + "]}", id="digits"),
    ],
)
def test_a_bad_line_costs_only_itself(bad):
    first, second, third, fourth, fifth = read_all(f"{bad}\n{ONE}\n{bad}\n{TWO}\n{bad}")
    assert (second, fourth) == (FIRST, SECOND)
    assert [error[:15] for error in (first, third, fifth)] == [f"in.txt, line {n}:" for n in "135"]


UNCLOSED = [
    *(
        ' {"grid": ["..",',
        '{"grid": [',
        '\t{"a": {"b": [',
        "{not json",
        "{",
        "[",
        '[{"grid": ["."]}',
    ),
    *('{"id": "a",', '{"id":', "junk}", '"grid": ["."]', '{"a": {}', "[[", '{"a": "[', "[1,"),
]


@pytest.mark.parametrize("first", UNCLOSED)
def test_every_bad_line_has_its_own_error_whatever_its_brackets(first):
    for second in (None, *UNCLOSED):
        bad = [first] if second is None else [first, second]
        for after in ([], [TWO], [TWO, TWO]):
            found = read_all("\n".join([ONE, *bad, *after]))
            assert [found[0], *found[1 + len(bad) :]] == [FIRST, *[SECOND] * len(after)], bad
            places = [str(error)[:15] for error in found[1 : 1 + len(bad)]]
            assert places == [f"in.txt, line {2 + at}:" for at in range(len(bad))], bad
    found = read_all(f"{first}\n{ONE}\n{TWO}")
    assert [outcome for outcome in found if isinstance(outcome, dict)] == [FIRST, SECOND]
    assert len(found) == 3


def test_a_broken_record_of_many_lines_is_one_error():
    pretty = json.dumps(FIRST, indent=2)
    for broken in (pretty[:-1], pretty.replace('"a"', "a b"), pretty.replace("],", "", 1)):
        record, error = read_all(f"{pretty}\n{broken}\n{pretty}")
        assert record == FIRST
        assert re.search("not valid JSON.*the rest was not read", error)


def test_prose_round_a_json_document_is_passed_over():
    assert read_all(f"Here is one\n```json\n{ONE}\n```\nHave fun\n") == [FIRST]


def test_a_bad_record_in_a_list_is_reported_at_its_line():
    text = json.dumps([SECOND, {"grid": ["?"]}, 7, SECOND, {"grid": 5}], indent=1)
    first, cell, number, last, broken = read_all(text.replace("5\n }", "5 5\n }"))
    assert (first, last) == (SECOND, SECOND)
    assert cell.startswith("in.txt, line 7: grid, row 1, column 1: '?' is not a cell")
    assert number == "in.txt, line 12: a puzzle record is an object, not 7"
    assert broken.startswith("in.txt, line 19: this is not valid JSON: expecting ','")


def test_a_list_that_was_cut_short_is_reported():
    record, error = read_all(f"[\n{TWO},\n")
    assert record == SECOND
    assert "no closing ]" in error


def test_whole_numbers_may_have_a_decimal_point():
    whole = {
        "grid": [".."],
        "row_totals": [1],
        "column_totals": [None, 0],
        "regions": [[1, 0]],
        "region_totals": [0, 1],
    }
    text = json.dumps(whole)
    (found,) = read_all(text.replace("0", "0.0").replace("1", "1.0"))
    assert json.dumps(found) == text
    for total in ("1.5", "-1.0", "1e999"):
        assert "a total is a whole number" in refusal(text.replace("[1]", f"[{total}]"))


def test_an_error_carries_the_id_of_its_record():
    with pytest.raises(ReadError) as caught:
        next(read_text('{"id": "mine", "grid": []}')).load()
    assert caught.value.id == "mine"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(read_bytes, encoding, line_end):
    text = "title: Café\n· × #\n1 · ·\n".replace("\n", line_end)
    expected = {"title": "Café", "grid": ["..#", "1.."], "marks": [".x#", "1.."]}
    assert read_bytes(text.encode(encoding)) == [expected]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text", ["..#\n1..", ",#\n1,\n", "·■1\n■··\n", "title: naïve ×\n■·\n1·\n", "⬛⬜\n⬜💡\n"]
)
def test_short_texts_that_are_mostly_symbols(read_bytes, text, encoding):
    expected = read_all(f"{text}\n")
    assert isinstance(expected[0], dict)
    assert read_bytes(f"{text}\n".encode(encoding)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_may_lie_across_the_end_of_the_first_block(read_bytes, encoding, shift):
    record = {"title": "a" * shift + "💡" * 200_000, **SECOND}
    assert read_bytes(json.dumps(record, ensure_ascii=False).encode(encoding)) == [record]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_after_a_long_plain_start(read_bytes, encoding):
    record = {"title": "Zoë’s ×· café", **SECOND}
    text = f"{TWO}\n" * 2000 + json.dumps(record, ensure_ascii=False)
    assert read_bytes(text.encode(encoding))[-1] == record


def test_shift_jis(read_bytes):
    text = "title: 美術館\nauthor: 山\n□■１\n□□□\n"  # noqa: RUF001
    expected = {"title": "美術館", "author": "山", "grid": [".#1", "..."]}
    assert read_bytes(text.encode("cp932")) == [expected]


@pytest.mark.parametrize(
    "bad", ['{"title": "é", "grid": ["."]}', "title: é\n.#\n..", "lamplighter 1\nid: é\n."]
)
def test_a_byte_that_does_not_decode_is_an_error_that_names_its_line(tmp_path, bad):
    plain = json.dumps({"title": "a" * 1000, **SECOND}) + "\n"
    count = HEAD_BYTES // len(plain) + 1
    (path := tmp_path / "in").write_bytes(f"{plain * count}{bad}\n".encode("cp1252"))
    for in_blocks in (False, True):
        items = [*open_source(str(path), ReadOptions(in_blocks=in_blocks))]
        error = outcomes([next(item for item in items if item.number == count + 1)])[0]
        line = count + 1 + bad[: bad.index("é")].count("\n")
        assert f"line {line}: the byte 0xe9 is not valid in UTF-8" in error


def test_plain_ascii_is_not_put_to_the_detector(read_bytes, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert read_bytes(TWO.encode()) == [SECOND]


def test_a_byte_order_mark_may_arrive_before_its_text():
    stream = io.BufferedReader(io.BytesIO(TWO.encode("utf-16")), buffer_size=2)
    assert outcomes(read_stream(stream, "pipe", DETECT)) == [SECOND]


def test_a_few_zero_bytes_do_not_make_a_file_binary(read_bytes):
    first, _, last = read_bytes(f"{ONE}\n\0\0\n{TWO}\n".encode())
    assert (first, last) == (FIRST, SECOND)


def test_files_joined_with_their_byte_order_marks(read_bytes):
    assert read_bytes(f"{TWO}\n".encode("utf-8-sig") * 2) == [SECOND] * 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no puzzle"),
        (b"\n \n", "no puzzle"),
        (b"[]", "no puzzle"),
        (bytes(range(256)), "not text"),
    ],
)
def test_a_file_without_puzzles_is_one_error(read_bytes, data, cause):
    (error,) = read_bytes(data)
    assert cause in error


def test_a_folder_is_read_in_order_without_hidden_files(tmp_path):
    for name in ("b.txt", "a/z.json", "a/.hidden", ".git/x", "c.txt", "a.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{TWO}\n" * (2 if name == "b.txt" else 1))
    ids = [item.default_id for item in open_source(str(tmp_path))]
    names = ("a/z.json:1", "a.txt:1", "b.txt:1", "b.txt:2", "c.txt:1")
    assert ids == [str(tmp_path / name) for name in names]


def test_a_source_that_is_not_there(tmp_path):
    assert "no files in this folder" in outcomes(open_source(str(tmp_path)))[0]
    for name in ("missing.txt", "", "a\0b", "x" * 5000, "\x1b[31m"):
        (error,) = outcomes(open_source(name))
        assert "no such file or folder" in error
        assert error.isprintable()
        assert len(error) < 200


@pytest.mark.parametrize(
    "source", ["akari/2/1/6", "2x1:1a", "lamplighter1/1x2/1a", TWO, "pzprv3/akari/1/2/1 ."]
)
def test_a_puzzle_typed_in_place(source):
    assert outcomes(open_source(source)) == [SECOND]


def test_a_bundled_pack_unless_a_file_has_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pack = catalogue.all_packs()[0]
    assert outcomes(open_source(pack.name)) == [puzzle.to_dict() for puzzle in pack.puzzles]
    (tmp_path / pack.name).write_text(TWO)
    assert outcomes(open_source(pack.name)) == [SECOND]


@pytest.mark.parametrize("line", [TWO, "akari/2/1/6", "2x1:1a"])
def test_standard_input_is_read_as_it_arrives(monkeypatch, line):
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        items = open_source("-")
        for number in (1, 2, 3):
            pipe.write(f"{line}\n".encode())
            item = pickle.loads(pickle.dumps(next(items)))
            assert (item.default_id, outcomes([item])) == (f"-:{number}", [SECOND])
        items.close()


@pytest.mark.parametrize(
    "text",
    [f"{TWO}\n", "akari/2/1/6\n", "..\n.#\n\n", "2 3\n- - -\n- x -\n", "lamplighter 1\n1 .\n"],
)
def test_memory_stays_flat(tmp_path, text):
    (tmp_path / "many").write_text(text * 100_000)
    items = open_source(str(tmp_path / "many"))
    next(items)
    tracemalloc.start()
    try:
        assert sum(item.format is not None for item in islice(items, 1500)) == 1500
        assert tracemalloc.get_traced_memory()[1] < 1_500_000
    finally:
        tracemalloc.stop()
        items.close()


@pytest.mark.parametrize("text", [TWO, "akari/2/1/6", "2x1:1a", "lamplighter 1\n1 .\n", ""])
def test_the_usual_lines_are_not_offered_to_every_format(monkeypatch, text):
    looks = []
    line = Lines.line
    monkeypatch.setattr(Lines, "line", lambda lines: looks.append(1) or line(lines))
    assert read_all(f"{text}\n" * 1000 + TWO)[-1] == SECOND
    assert len(looks) < 50


def test_a_list_on_one_line_may_be_longer_than_any_line_limit():
    record = {"title": 'é\\"{' * 20_000, "grid": ["1."]}
    count = LONGEST_TEXT // len(json.dumps(record)) + 3
    assert read_all(json.dumps([record] * count)) == [record] * count


@pytest.mark.parametrize(("start", "good"), [('{"grid": "', TWO), ("akari/2/1/", "2x1:1a")])
def test_a_line_past_the_limit_is_refused_and_the_next_is_read(start, good):
    first, error, last = read_all(f"{good}\n{start}{'g' * LONGEST_TEXT * 2}\n{good}")
    assert (first, last) == (SECOND, SECOND)
    assert error.startswith("in.txt, line 2: a line or a puzzle may have 4,194,304 characters")


def test_reading_stops_in_endless_text_with_no_puzzle():
    assert "line 20001: the 20,000 lines up to here" in refusal("Nothing here\n" * 1_000_000)


def test_reading_stops_in_a_record_that_never_ends():
    rows = repeat(f"{json.dumps('.' * 100_000)},\n")
    assert "a JSON object may have 67,108,864 characters" in refusal(chain(['{"grid": [\n'], rows))


@pytest.mark.parametrize("opening", ["%PDF-1.4", "{\\rtf1\\ansi", "%!PS"])
def test_a_document_is_one_error_though_it_has_lines_like_grids(tmp_path, opening):
    (path := tmp_path / "book").write_text(f"{opening}\n1 0 obj\n<<\n..#\n.1.\n>>\nendobj\n")
    [error] = outcomes(open_source(str(path)))
    assert "PDF" in error


def test_a_mistyped_pack_is_suggested():
    (near,), (far,) = (outcomes(open_source(name)) for name in ("Clasic-easy", "mine.txt"))
    assert near.endswith("did you mean classic-easy?")
    assert "did you mean" not in far
