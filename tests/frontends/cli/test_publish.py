"""`lamplighter publish` and `lamplighter.publish`, as far as the file tells without a browser."""

import base64
import hashlib
import json
import re
import zlib
from pathlib import Path

import pytest

import lamplighter
from tests.support.boards import WORKED_SOLUTION
from tests.support.browser import data_of
from tests.support.commands import IMPOSSIBLE, MULTIPLE, UNIQUE, save


def page():
    return Path("p.html").read_text(encoding="utf-8")


def test_the_command_and_the_library_write_the_same_page_with_the_solution(run):
    outcome = run("publish -o p.html --title Dusk", save(UNIQUE))
    assert outcome == (0, "", "lamplighter: wrote 1 puzzle to p.html\n")
    assert "<title>Dusk</title>" in page()
    help = json.loads(zlib.decompress(base64.b64decode(data_of(page())["puzzle-1"]["help"])))
    assert {divmod(cell, 6) for cell in help["solution"]} == WORKED_SOLUTION
    lamplighter.publish(UNIQUE, "same.html", title="Dusk")
    assert Path("same.html").read_bytes() == Path("p.html").read_bytes()


def test_a_contest_holds_only_the_rules_even_if_the_puzzle_came_solved(run):
    solution = lamplighter.Game.from_dict(UNIQUE).solve().solution
    source = save(UNIQUE | {"marks": solution, "solution": solution})
    assert run("publish --no-help -o p.html", source).status == 0
    data = data_of(page())
    assert set(data) == {"contents-data", "puzzle-1"}
    assert data["puzzle-1"]["help"] == ""
    assert "*" not in json.dumps(data)
    lamplighter.publish(UNIQUE, "bare.html", help=False)
    assert Path("bare.html").read_bytes() == Path("p.html").read_bytes()


def test_every_puzzle_that_is_not_proved_unique_is_named_and_the_old_page_stays(run):
    Path("p.html").write_text("old")
    status, _, err = run("publish -o p.html", save(MULTIPLE, UNIQUE, IMPOSSIBLE, "{broken"))
    assert (status, page()) == (1, "old")
    assert "many cannot be published: it has more than one solution" in err
    assert "no cannot be published: it has no solution" in err
    assert "3 puzzles refused, so nothing was written" in err
    assert "in the time allowed" in run("publish classic-expert-1 -o p.html --timeout 0").err
    with pytest.raises(lamplighter.PuzzleError, match=r"many .* more than one solution"):
        lamplighter.publish([UNIQUE, MULTIPLE], "p.html")
    assert page() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["in.jsonl", "p.html"]


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("publish in.jsonl -o p.pdf", 2, "`lamplighter print"),
        ("publish in.jsonl -o p.html.gz", 2, "leave out the .gz"),
        ("publish in.jsonl -o no/p.html", 1, "cannot write to no/p.html"),
        ("publish empty.jsonl -o p.html", 1, "nothing was written"),
        ("solve in.jsonl -o p.html", 2, "`lamplighter publish"),
    ],
)
def test_a_wrong_call_says_why(run, command, status, message):
    save(UNIQUE)
    save(name="empty.jsonl")
    outcome = run(command)
    assert (outcome.status, message in outcome.err) == (status, True)
    assert not list(Path().glob("p.*"))


def test_the_policy_allows_only_the_pages_own_script_and_style(run):
    run("publish -o p.html --title", "\x1b\ud800<b>\u202e", save(UNIQUE))
    assert "<title>&lt;b&gt;</title>" in page()
    found = (
        re.search(f"<{tag}>(.*?)</{tag[:5]}", page(), re.S)
        for tag in ('script type="module"', "style")
    )
    hashes = [
        base64.b64encode(hashlib.sha256(each[1].encode()).digest()).decode() for each in found
    ]
    assert (
        "default-src 'none'; script-src 'sha256-{}'; style-src 'sha256-{}'; img-src data:; "
        "base-uri 'none'; form-action 'none'".format(*hashes)
    ) in page()


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_an_expert_10x10_is_under_200_kb(variant):
    lamplighter.publish(lamplighter.generate(variant, 10, 10, "expert", seed=1), "p.html")
    assert Path("p.html").stat().st_size < 200_000
