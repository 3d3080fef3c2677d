"""What the commands do with a reader's options, and with a picture that has doubts."""

import io
import json

import pygame
import pytest

from lamplighter.puzzles.picture.result import Reading
from lamplighter.puzzles.reading.items import Item
from tests.support.commands import UNIQUE
from tests.support.window import Window

BATCH = ["solve", "check", "verify", "hint", "explain", "analyse"]


@pytest.fixture
def opened(monkeypatch):
    """Makes every source a doubtful picture, and lists the options that it was opened with."""
    seen = []
    pygame.image.save(pygame.Surface((140, 140)), view := io.BytesIO(), "view.png")
    reading = Reading(UNIQUE, ((1, 2),), "r2c3 is unclear", view.getvalue())

    def open_source(name, options, on_wait=None):
        seen.append(options)
        return iter([Item(name, 1, 0, "jsonl", json.dumps(UNIQUE), reading=reading)])

    monkeypatch.setattr("lamplighter.frontends.cli.settings.open_source", open_source)
    monkeypatch.setattr("lamplighter.frontends.desktop.launch.run", lambda start: None)
    return seen


@pytest.mark.parametrize(
    "command",
    [*BATCH, "convert --to text", "print -o a.svg", "bench", "edit", "play", "generate --template"],
)
def test_every_command_that_reads_can_ignore_extra_rules(run, opened, command):
    run(f"{command} link")
    run(f"{command} link --ignore-extra-rules")
    assert [options.ignore_extra_rules for options in opened] == [False, True]


@pytest.mark.parametrize("command", BATCH)
def test_a_doubtful_picture_gets_no_verdict(run, opened, command):
    outcome = run(f"{command} scan.png --format jsonl")
    assert (outcome.status, outcome.field("status")) == (1, ["error"])


@pytest.mark.parametrize("options", ["", "--distinct --sort rating"])
def test_only_json_gets_the_reading_and_its_doubts(run, opened, options):
    outcome = run(f"convert scan.png --to jsonl {options}")
    assert outcome.records == [{**UNIQUE, "doubts": [{"row": 2, "column": 3}]}]
    assert outcome.status == 1
    assert "r2c3 is unclear" in outcome.err
    for format in ("text", "csv"):
        assert run(f"convert scan.png --to {format}")[:2] == (1, "")


@pytest.mark.parametrize("command", ["edit", "play"])
def test_the_window_reviews_a_doubtful_picture(run, opened, monkeypatch, command):
    starts = []
    monkeypatch.setattr("lamplighter.frontends.desktop.launch.run", starts.append)
    assert run(f"{command} scan.png").status == 0
    with Window() as window:
        starts[0](window.app)
        window.step()
        assert ".review." in type(window.screen).__module__
