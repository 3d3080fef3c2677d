"""Commands that write a file, on a failing disk."""

import errno
import io
import os
import re
import shutil
import signal
import tempfile
from contextlib import redirect_stderr
from itertools import count
from pathlib import Path

from lamplighter.frontends.cli.main import main
from lamplighter.frontends.desktop.player.document import Document
from tests.release.faults import disk

OLD = b"earlier results"
FAULTS = {
    "once": {"count": 1},
    "lasting": {"count": disk.FOR_GOOD},
    "full": {"count": disk.FOR_GOOD, "error": errno.ENOSPC},
    "hangup": {"count": 2, "signal": signal.SIGHUP},
}


def run(command, file):
    with redirect_stderr(io.StringIO()) as messages:
        status = main([*command.split(), str(file)])
    return status, messages.getvalue()


def comparable(content):
    """Without what differs from run to run: the times that `bench` measures."""
    return len(content.splitlines()) if content.startswith(b'{"source') else content


def fresh_file(folder, name):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / name).write_bytes(OLD)
    return folder / name


def fail_each_step(root, command, name):
    """Print the calls that were made to fail. The command ends in the option that names a file."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    (spare := root / "spare").mkdir()
    tempfile.tempdir = str(spare)
    disk.watch(folder := root / "work")
    file = fresh_file(folder, name)
    assert run(command, file)[0] == 0
    whole = comparable(file.read_bytes())
    for fault, how in FAULTS.items():
        for step in count():
            file = fresh_file(folder, name)
            with disk.failing(step, **how):
                status, messages = run(command, file)
            if not (call := disk.failed_call()):
                break
            print(call)
            case = fault, step, call, status, messages
            places = re.findall(r"(?:is in|are in|followed by) ([^\s,]+)", messages)
            kept = b"".join(Path(place).read_bytes() for place in places)
            if file.read_bytes() != OLD:
                assert comparable(file.read_bytes()) == whole, case
                assert "cannot write" not in messages, case
            elif fault == "hangup":
                assert status == 128 + signal.SIGHUP, case
                assert kept or call not in ("write", "fsync", "rename"), case
            else:
                assert status != 0, case
                assert (
                    f"cannot write to {file}: {os.strerror(how.get('error', errno.EIO))}"
                    in messages
                )
                is_before_the_work = call in ("open64", "close", "chmod") and step < 4
                assert comparable(kept) == whole or is_before_the_work, case
            if fault != "lasting":  # which lets nothing be removed
                assert set(folder.iterdir()) <= {file, *map(Path, places)}, case


def save_in_the_editor(root):
    disk.watch(folder := root / "work")
    Document.blank().write(file := fresh_file(folder, "draft.txt"), None)
    whole = file.read_bytes()
    for fault in ("once", "lasting", "full"):
        for step in count():
            file, document = fresh_file(folder, "draft.txt"), Document.blank()
            with disk.failing(step, **FAULTS[fault]):
                try:
                    document.write(file, None)
                    expected = whole
                except OSError:
                    expected = OLD
            if not (call := disk.failed_call()):
                break
            print(call)
            assert file.read_bytes() == expected
            assert document.is_file_current == (expected == whole)
            assert fault == "lasting" or list(folder.iterdir()) == [file]
