"""Compressed files and archives."""

import bz2
import gzip
import io
import json
import lzma
import random
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile

import pytest

from lamplighter.puzzles.reading import containers
from lamplighter.puzzles.reading.sources import open_source
from tests.support.random_boards import random_record
from tests.support.texts import items_in, outcomes, read_all, read_bytes

RECORDS = [{"grid": ["1."]}, {"title": "Zoë", "grid": [".#", ".."]}]
DATA = "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in RECORDS).encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:gz") as archive:
        for name, data in members.items():
            (member := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


PACKERS = {
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda data: zipped({"a": data}),
    "stored": lambda data: zipped({"a": data}, zipfile.ZIP_STORED),
    "tar": lambda data: tarred({"a": data}),
    "nested": lambda data: zipped({"a.zip": zipped({"a.gz": gzip.compress(data)})}),
}


@pytest.fixture(params=PACKERS.values(), ids=PACKERS.keys())
def pack(request):
    return request.param


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_packed_file_reads_as_the_plain_one(pack, tmp_path, encoding):
    (tmp_path / "in").write_bytes(pack(DATA.decode().encode(encoding)))
    items = list(open_source(str(tmp_path / "in")))
    assert outcomes(items) == RECORDS
    assert all(item.is_unpacked for item in items)


def test_an_archive_may_come_through_a_pipe():
    command = [sys.executable, "-m", "lamplighter", "convert", "-", "--to", "jsonl"]
    done = subprocess.run(command, input=zipped({"a": DATA}), capture_output=True, check=True)
    assert [*map(json.loads, done.stdout.splitlines())] == RECORDS


@pytest.mark.parametrize("archive", [zipped, tarred])
def test_members_come_in_order_of_name_without_hidden_ones(archive):
    names = ["b.txt", "__MACOSX/a/._z.txt", "a/z.txt", "a/.DS_Store", "../up.txt", "a.txt"]
    items = items_in(archive(dict.fromkeys(names, b"2x1:1a")))
    assert [item.default_id for item in items] == [
        f"in/{name}:1" for name in ("../up.txt", "a/z.txt", "a.txt", "b.txt")
    ]


@pytest.mark.parametrize("archive", [zipped, tarred])
def test_no_entry_of_an_archive_vanishes(archive):
    rng = random.Random(1)
    for _ in range(30):
        entries = [*(json.dumps(random_record(rng, 4)) for _ in range(4)), "2x1:1", '{"grid": 5}']
        texts = {f"{n}": "\n".join(rng.sample(entries, rng.randrange(5))) for n in range(5)}
        found = read_bytes(archive({name: text.encode() for name, text in texts.items()}))
        expected = [outcome for text in texts.values() for outcome in read_all(text)]
        assert len(found) == sum(text.count("\n") + 1 for text in texts.values())
        assert [x for x in found if isinstance(x, dict)] == [
            x for x in expected if isinstance(x, dict)
        ]


def test_damage_gives_an_error_or_the_same_puzzles(pack):
    rng = random.Random(2)
    records = [{"grid": random_record(rng, 9)["grid"]} for _ in range(20)]
    data = pack("\n".join(map(json.dumps, records)).encode())
    for _ in range(150):
        at = rng.randrange(8, len(data))
        flipped = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
        found = read_bytes(rng.choice((flipped, flipped, data[:at])))
        assert found == records or {*map(type, found)} == {str}


def test_a_damaged_member_costs_only_itself():
    data = zipped({"a": b"2x1:1a", "b": b"2x1:a0", "c": b"2x1:1a"}, zipfile.ZIP_STORED)
    first, error, last = read_bytes(data.replace(b"2x1:a0", b"2x1:a1"))
    assert first == last == RECORDS[0]
    assert error.startswith("in/b: this file cannot be unpacked, as it is damaged")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({}), "no files in this archive"),
        (zipped({"a": DATA})[:-9], "damaged or cut short"),
        (zipped({"a": DATA}).replace(b"\x14\0\0\0\x08", b"\x14\0\1\0\x08"), "has a password"),
        (zipped({"word/document.xml": b"<a/>"}), "save it as PDF"),
        (b"7z\xbc\xaf\x27\x1c\0\4", "pack it as zip"),
        (b"PAR1\x15\0\x15", "Parquet"),
        (gzip.compress(gzip.compress(PACKERS["nested"](DATA))), "nested 4 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_unpacked_is_one_error_with_the_cause(data, cause):
    (error,) = read_bytes(data)
    assert cause in error


def test_a_file_that_unpacks_past_the_limit_is_refused_in_little_memory():
    bomb = gzip.compress(b"2x1:1a\n" * 1_000_000) * (containers.MOST_UNPACKED // 7_000_000 + 1)
    read_bytes(gzip.compress(DATA))  # so that imports are not measured
    tracemalloc.start()
    try:
        (error,) = read_bytes(bomb)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
    assert "a file may unpack to 256 MB" in error


def test_the_limits_count_all_members_together(monkeypatch):
    monkeypatch.setattr(containers, "MOST_MEMBERS", 5)
    inner = zipped(dict.fromkeys("abc", b"2x1:1a"))
    *puzzles, error = read_bytes(zipped(dict.fromkeys("ab", inner)))
    assert (puzzles, "may hold 5 files" in error) == ([RECORDS[0]] * 3, True)


def test_a_tar_archive_that_stops_between_files_is_refused():
    whole = gzip.decompress(tarred(dict.fromkeys("abc", b"3x1:aB1")))
    assert len(read_bytes(whole)) == 3
    for data in (whole[:2048], whole[:2100], whole[:2048] + b"x" + whole[2049:], whole * 2):
        (error,) = read_bytes(data)
        assert "damaged or cut short" in error
