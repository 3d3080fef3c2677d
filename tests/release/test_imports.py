"""Imports go one way: frontends -> puzzles -> engine -> engine/core."""

import ast
import pkgutil
import re
import subprocess
import sys
from collections import Counter
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path

import pytest

import lamplighter
from lamplighter import engine
from lamplighter.engine import interface

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("engine", "puzzles", "frontends")

# What each folder may not import. Lamplighter's own modules are named without the prefix.
FORBIDDEN = {
    "engine/core": r"engine(?!\.core)|puzzles|frontends",
    "engine": r"puzzles|frontends|pathlib|sqlite3",
    "puzzles": r"engine\.core|frontends",
    "frontends": r"engine\.core|tests|benchmarks",
    "frontends/desktop": r"frontends\.(cli|printing)",
    "frontends/library": r"frontends\.desktop|pygame",
    "frontends/scene": r"frontends\.(cli|desktop|printing)|pygame|reportlab",
    "frontends/web": r"frontends\.(cli|desktop)|pygame|reportlab",
    "frontends/printing": r"frontends\.(cli|desktop)",
}


def imports(text, package):
    """Every name that a module imports, inside functions too. Cython is read line by line."""
    try:
        trees = [ast.parse(text)]
    except SyntaxError:
        lines = re.findall(r"^\s*((?:from \S+ )?c?import) \(?([\w.]+)", text, re.MULTILINE)
        trees = [ast.parse(f"{how.replace('cimport', 'import')} {what}") for how, what in lines]
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports_under(folder):
    paths = [
        path for kind in ("py", "pyi", "pyx", "pxd") for path in (ROOT / folder).rglob(f"*.{kind}")
    ]
    assert paths
    for path in paths:
        package = ".".join(("lamplighter", *path.relative_to(ROOT).parent.parts))
        for name in imports(path.read_text(encoding="utf-8"), package):
            yield path.relative_to(ROOT).as_posix(), name


def test_the_reader_finds_every_kind_of_import():
    python = "import a.b\ndef f():\n    from ..c import d, e"
    cython = "cdef int x\ncimport a\nfrom .b cimport (c,\n d)"
    assert list(imports(python, "top.inner")) == ["a.b", "top.c.d", "top.c.e"]
    assert list(imports(cython, "top")) == ["a", "top.b.c"]


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_no_folder_imports_against_the_flow(folder):
    forbidden = re.compile(rf"(lamplighter\.)?({FORBIDDEN[folder]})\b")
    assert [pair for pair in imports_under(folder) if forbidden.match(pair[1])] == []


@pytest.mark.parametrize("folder", ["engine", "puzzles"])
def test_the_lower_layers_need_no_other_package_but_for_encodings_and_fast_json(folder):
    own = {"lamplighter", "cython", "cpython", "libc", *sys.stdlib_module_names}
    own |= {"_typeshed", "typing_extensions"}  # only in stubs
    own |= {"chardet", "msgspec", "openpyxl", "pyarrow"} if folder == "puzzles" else set()
    others = [pair for pair in imports_under(folder) if pair[1].split(".")[0] not in own]
    assert [
        (path, name)
        for path, name in others
        if not (
            path.startswith("puzzles/picture/") and re.match(r"(cv2|numpy|PIL|pypdfium2)\b", name)
        )
    ] == []


def offered_by_the_engine():
    """The full names of the public API and of everything in `engine/interface/`."""
    found = pkgutil.iter_modules(interface.__path__, f"{interface.__name__}.")
    modules = [engine, *(import_module(module.name) for module in found)]
    return {f"{module.__name__}.{name}" for module in modules for name in module.__all__}


@pytest.mark.parametrize("folder", ["puzzles", "frontends"])
def test_other_layers_take_only_what_the_engine_offers(folder):
    allowed = offered_by_the_engine() | {
        "lamplighter.engine.words",
        "lamplighter.engine.errors.shown",
    }
    taken = [pair for pair in imports_under(folder) if pair[1].startswith("lamplighter.engine")]
    taken = [pair for pair in taken if pair[0] != "frontends/library/__init__.py"]  # re-exports
    assert [(path, name) for path, name in taken if name not in allowed] == []


def test_the_interface_offers_nothing_that_is_not_used():
    taken = {name for folder in ("puzzles", "frontends") for _, name in imports_under(folder)}
    assert {name for name in offered_by_the_engine() if ".interface." in name} <= taken


def test_nothing_else_imports_the_front_door():
    layers = ("lamplighter.engine", "lamplighter.puzzles", "lamplighter.frontends")
    for folder in ("engine", "puzzles", "frontends"):
        for path, name in imports_under(folder):
            if name.startswith("lamplighter") and not path.startswith("frontends/library/"):
                assert name.startswith(layers), path
                assert "frontends.library" not in name, path


def test_parsed_arguments_stop_at_the_command():
    parsers = ("frontends/cli/commands/", "frontends/cli/main.py", "frontends/cli/options.py")
    users = {path for path, name in imports_under("frontends") if name.startswith("argparse")}
    assert [path for path in users if not path.startswith(parsers)] == []


def test_solving_loads_nothing_heavy():
    code = (
        "import sys; from lamplighter.frontends.cli.main import main; main(['solve', '-']); "
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input='{"grid": ["."]}', capture_output=True, text=True
    )
    loaded = set(done.stderr.split())
    assert "lamplighter.engine.core.search.solver" in loaded
    assert not loaded & {
        "pygame",
        "rich",
        "reportlab",
        "distributed",
        "sqlite3",
        "chardet",
    }
    assert not loaded & {
        f"lamplighter.engine.{p}" for p in ("setting", "explanation", "generation")
    }


def test_no_file_can_be_loaded_under_two_names():
    """An editable install maps folders to packages, and one of those folders lies in another."""
    origins = Counter([lamplighter.__file__])
    for top in (
        "lamplighter",
        "lamplighter.engine",
        "lamplighter.puzzles",
        "lamplighter.frontends",
    ):
        for module in pkgutil.walk_packages(import_module(top).__path__, f"{top}."):
            # The walk imports each package, and passes over one that refuses.
            is_inner = top == "lamplighter" and module.name.split(".")[1] in LAYERS
            if not is_inner and (not module.ispkg or module.name in sys.modules):
                origins[find_spec(module.name).origin] += 1
    assert len(origins) > 200
    assert [origin for origin, names in origins.items() if names > 1] == []
