"""Runs the examples in the README and the manual, and follows their links and paths.

A `pycon` block is a doctest. In a `console` block each `$` line is run by bash, and must print
what follows it, with `...` for anything. It must also succeed, unless it prints an error. A command
that opens the window runs without a display until its screen is up. A block with `title="name"` is
written to that file. The blocks of one page run in order, in one empty folder.
"""

import ast
import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
OPENS_WINDOW = re.compile(r"lamplighter( (play|edit)\b.*)?")
UNTIL_THE_SCREEN_IS_UP = """
import sys, time
from lamplighter.frontends.cli.main import main
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import WaitDialog
from lamplighter.frontends.desktop.shell.screen import Screen

def run(app):
    app.step([])
    while isinstance(app.screen, WaitDialog):
        time.sleep(0.01)
        app.step([])
    assert isinstance(app.screen, Screen), "the window asks a question, or refuses"
    app.close()

App.run = run
sys.exit(main())
"""

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_console(block):
    if os.name == "nt" or not shutil.which("bash"):
        pytest.skip("the shell examples are written for bash")
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        arguments = ["bash", "-c", command]
        if OPENS_WINDOW.fullmatch(command):
            arguments = [sys.executable, "-c", UNTIL_THE_SCREEN_IS_UP, *shlex.split(command)[1:]]
        run = subprocess.run(
            arguments,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path, "PYTHONUTF8": "1", "SDL_VIDEODRIVER": "dummy"},
            timeout=120,
        )
        report = f"$ {command}\nprinted:\n{run.stdout}\nand the page shows:\n{expected}"
        assert doctest.OutputChecker().check_output(expected, run.stdout, FLAGS), report
        assert run.returncode == 0 or re.search(r"error|^lamplighter: ", expected, re.M), report
        assert "Traceback" not in run.stdout


def run_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


def run_examples(page):
    names = {}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            run_python(block, names, page)


@every_page
def test_examples_do_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


@pytest.mark.parametrize(
    ("language", "example"),
    [
        ("console", "$ lamplighter solve 4x3:b2bBe0 -q\n4x3:b2bBe0:1: multiple\n..."),
        ("console", "$ lamplighter solve 4x3:b2bBe0 -q"),
        ("console", "$ lamplighter solve missing.txt\n..."),
        ("console", "$ lamplighter play missing.txt"),
        ("pycon", ">>> 1 + 1\n3"),
    ],
)
def test_a_wrong_example_fails(language, example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("page.md").write_text(f"```{language}\n{example}\n```\n")
    with pytest.raises(AssertionError):
        run_examples(Path("page.md"))


def test_the_commands_of_every_guide_are_run():
    guides = [page for page in PAGES if page.parent.name == "guides"]
    assert guides
    for guide in guides:
        blocks = BLOCK.findall(guide.read_text(encoding="utf-8"))
        assert any(language == "console" for language, _, _ in blocks), guide.name
        unrun = [
            text for kind, title, text in blocks if not title and kind not in ("console", "pycon")
        ]
        assert all(text.startswith("dask ") for text in unrun)  # test_cluster.py starts that one


def test_the_notebook_gives_the_output_that_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names, cells = {}, json.loads((ROOT / "docs/tour.ipynb").read_bytes())["cells"]
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        code = ast.parse("".join(cell["source"]))
        last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else ast.Constant(None)
        exec(compile(code, "cell", "exec"), names)
        value = eval(ast.unparse(last), names)
        printed = "".join(line for output in cell["outputs"] for line in output.get("text", ()))
        shown = next((output["data"] for output in cell["outputs"] if "data" in output), {})
        assert capsys.readouterr() == (printed, "")
        if "image/svg+xml" in shown:
            assert words_of(value._repr_svg_()) == words_of("".join(shown["image/svg+xml"]))
        else:
            assert repr(value) == "".join(shown.get("text/plain", "None"))
    assert Path("graded.jsonl").exists()


def words_of(svg):
    return "".join(fromstring(svg).itertext()).split()


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


@every_page
def test_the_source_files_that_it_names_exist(page):
    paths = re.findall(
        r"`((?:engine|puzzles|frontends|tests|benchmarks|\.ci)/[\w./]*)", prose(page)
    )
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_readme_leads_to_every_page():
    assert [
        page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in prose(PAGES[0])
    ] == []
