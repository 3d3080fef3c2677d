"""Quick guards for what only a release would otherwise show."""

import re
import runpy
import sys
import tomllib
from pathlib import Path

import pytest

from lamplighter.puzzles.extras import extra_advice

ROOT = Path(__file__).resolve().parents[2]
TABLES = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
WHEELS = TABLES["tool"]["cibuildwheel"]


def names_read_from_the_root(code, file):
    """The first name in each text that a file's code joins to the root of the checkout."""
    depth = len(file.relative_to(ROOT).parts) - 1
    root = rf"\bROOT|__file__\)(?:\.resolve\(\))?\.parents\[{depth}]|HERE\.parents\[{depth - 1}]"
    return set(re.findall(rf'(?:{root}) / f?"([^/"]+)', code))


def test_the_tests_of_a_wheel_read_only_what_cibuildwheel_gives_them():
    sample = 'Path(__file__).parents[2] / "engine/a.py"; ROOT / "README.md"'
    assert names_read_from_the_root(sample, ROOT / "tests/a/b.py") == {"engine", "README.md"}
    tested = [ROOT / word for word in WHEELS["test-command"].split() if word.startswith("tests")]
    for file in (ROOT / "tests").rglob("*.py"):
        if any(map(file.is_relative_to, [*tested, ROOT / "tests/support"])):
            names = names_read_from_the_root(file.read_text(encoding="utf-8"), file)
            assert names <= set(WHEELS["test-sources"]), file


def test_every_requirement_that_runs_has_a_lower_bound():
    project = TABLES["project"]
    extras = [needs for name, needs in project["optional-dependencies"].items() if name != "dev"]
    needs = [need for group in (project["dependencies"], *extras) for need in group]
    assert [need for need in needs if not re.match(r"lamplighter\[|[\w-]+>=", need)] == []


@pytest.mark.parametrize("library", ["libreadline.so.8", "libx264.164.dylib", "libzmq.5.dylib"])
def test_the_download_refuses_a_library_whose_terms_are_unknown(library):
    if not (script := ROOT / ".ci/download/licences.py").exists():
        pytest.skip("needs a checkout")
    folder_of = runpy.run_path(script)["folder_of"]
    assert folder_of("libSDL2-2.0.0.dylib") == "SDL"
    with pytest.raises(SystemExit, match=library):
        folder_of(library)


def test_the_download_never_advises_pip(monkeypatch):
    assert 'pip install ".[bench]"' in extra_advice("bench", "matplotlib")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert "pip" not in extra_advice("bench", "matplotlib")
