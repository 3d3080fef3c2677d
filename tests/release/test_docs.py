"""Runs the examples in the README and the manual, and follows their links.

A `pycon` block is a doctest. In a `console` block each `$` line is run by bash, and must print
what follows it, with `...` for anything. A block with `title="name"` is written to that file.
The blocks of one page run in order, in one empty folder.
"""

import ast
import doctest
import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_console(block):
    if os.name == "nt" or not shutil.which("bash"):
        pytest.skip("the shell examples are written for bash")
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        printed = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PATH": path, "PYTHONUTF8": "1"},
            timeout=120,
        ).stdout
        is_as_shown = doctest.OutputChecker().check_output(expected, printed, FLAGS)
        assert is_as_shown, f"$ {command}\nprinted:\n{printed}\nbut the page shows:\n{expected}"
        assert "Traceback" not in printed


def run_python(block, names, page):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


@every_page
def test_examples_do_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            run_python(block, names, page)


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
