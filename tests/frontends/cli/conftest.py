from contextlib import suppress

import pytest

from lamplighter.frontends.cli.main import main
from tests.support.commands import LAMPLIGHTER, Outcome, start_process


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty working folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def run(capsys):
    """Run a command in this process. A string is split at spaces; later words are kept whole."""

    def run_command(command, *words):
        try:
            status = main([*command.split(), *words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run_command


@pytest.fixture
def start():
    """Start a command as a process with pipes. It is killed if the test leaves it running."""
    started = []

    def start_command(command, prelude="", **options):
        *python, code = LAMPLIGHTER
        started.append(start_process([*python, prelude + code, *command.split()], **options))
        return started[-1]

    yield start_command
    for process in started:
        with suppress(OSError, ValueError), process:
            process.kill()
