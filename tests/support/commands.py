"""Runs the command line: in this process where that will do, and else as a process of its own."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.boards import WORKED_EXAMPLE

LAMPLIGHTER = [
    sys.executable,
    "-P",
    "-c",
    # A test run in the background would pass on that Ctrl-C is ignored.
    "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
    "from lamplighter.frontends.cli.main import main; sys.exit(main())",
]
PATIENCE = 60  # seconds, which only a hang uses up

UNIQUE = {"id": "one", **WORKED_EXAMPLE}
MULTIPLE = {"id": "many", "grid": WORKED_EXAMPLE["grid"]}
IMPOSSIBLE = {"id": "no", "grid": ["4.", ".."]}
ENDLESS = {"id": "endless", "grid": ["." * 30] * 30}
"""It has 30! solutions, so counting them never ends."""


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def field(self, key):
        return [record.get(key) for record in self.records]


def lines_of(*records):
    """JSON Lines. A string stands for itself."""
    return "".join(f"{r if isinstance(r, str) else json.dumps(r)}\n" for r in records)


def save(*records, name="in.jsonl"):
    Path(name).write_text(lines_of(*records), encoding="utf-8")
    return name


def finish(process):
    out, err = process.communicate(timeout=PATIENCE)
    return Outcome(process.returncode, out, err)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def start_process(command, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, **{**pipes, "encoding": "utf-8", **options})
