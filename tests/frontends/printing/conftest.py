import json
from typing import NamedTuple

import pytest

from lamplighter.frontends.cli.main import main


class Run(NamedTuple):
    status: int
    messages: str
    path: object


@pytest.fixture
def printed(tmp_path, capsys):
    """Runs `lamplighter print` on some records."""

    def run(records, *options, name="out.pdf"):
        source, path = tmp_path / "in.jsonl", tmp_path / name
        source.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        status = main(["print", str(source), "-o", str(path), *map(str, options)])
        return Run(status, capsys.readouterr().err, path)

    return run
