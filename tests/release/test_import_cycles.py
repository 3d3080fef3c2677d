"""No module imports itself by way of others, and no screen imports another."""

import ast
import re
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DESKTOP = "lamplighter.frontends.desktop"
SCREENS = f"{DESKTOP}.screens."
SUFFIXES = (".py", ".pyi", ".pxd", ".pyx")
CYTHON_IMPORT = re.compile(r"^\s*(from \S+ )?c?import (\([^)]*\)|.*)", re.MULTILINE)


def imported_names(text, suffix, package):
    """All that a file imports, wherever the statement stands."""
    if suffix in (".pxd", ".pyx"):
        text = "\n".join(f"{start}import {names}" for start, names in CYTHON_IMPORT.findall(text))
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def import_graph(sources):
    """For each module, those that it imports. `sources` has the text of each path."""
    names = {}
    for path, text in sources.items():
        package = ".".join(("lamplighter", *path.parent.parts)).removesuffix(".frontends.library")
        module = package if path.stem == "__init__" else f"{package}.{path.stem}"
        names.setdefault(module, set()).update(imported_names(text, path.suffix, package))
    return {
        module: {name if name in names else name.rpartition(".")[0] for name in imported}
        & (names.keys() - {module})
        for module, imported in names.items()
    }


def cycle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


@pytest.fixture(scope="module")
def graph():
    paths = (p for top in ("engine", "puzzles", "frontends") for p in (ROOT / top).rglob("*"))
    return import_graph(
        {p.relative_to(ROOT): p.read_text(encoding="utf-8") for p in paths if p.suffix in SUFFIXES}
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.py", "import lamplighter.top.a"),
        ("b.py", "def f():\n    from lamplighter.top import a"),
        ("b.py", "if TYPE_CHECKING:\n    from .a import A"),
        ("b/__init__.py", "from ..a import A"),
        ("b.pyx", "cdef int x\nfrom . cimport (c,\n a)"),
    ],
)
def test_a_cycle_is_found_wherever_it_hides(name, text):
    sources = {Path("top/a.py"): "from lamplighter.top.b import B", Path("top", name): text}
    assert set(cycle_in(import_graph(sources))) == {"lamplighter.top.a", "lamplighter.top.b"}


def test_the_package_has_no_import_cycle(graph):
    assert cycle_in(graph) == []


def folder_graph(graph, package):
    """The same graph for the folders and modules that lie directly in a package."""

    def part(module):
        return module.removeprefix(f"{package}.").split(".")[0]

    inside = {module for module in graph if module.startswith(f"{package}.")}
    folders = {part(module): set() for module in inside}
    for module in inside:
        folders[part(module)] |= set(map(part, graph[module] & inside)) - {part(module)}
    return folders


def test_a_circle_of_folders_is_found_although_no_module_is_in_one():
    graph = {"top.a.x": {"top.b.x"}, "top.b.x": set(), "top.b.y": {"top.a.x"}}
    assert cycle_in(graph) == []
    assert set(cycle_in(folder_graph(graph, "top"))) == {"a", "b"}


@pytest.mark.parametrize("package", ["", ".core", ".solving", ".setting", ".generation"])
def test_the_folders_of_the_engine_form_no_circle(graph, package):
    folders = folder_graph(graph, f"lamplighter.engine{package}")
    assert len(folders) > 3
    assert cycle_in(folders) == []


def test_only_the_launcher_imports_a_screen(graph):
    from tests.support.screens import screen_kinds

    screens = {kind.__module__ for kind in screen_kinds() if kind.__module__.startswith(SCREENS)}
    assert len(screens) > 10
    assert {module for module in graph if graph[module] & screens} == {f"{DESKTOP}.launch"}


def test_the_folders_of_the_desktop_import_only_those_beneath_them(graph):
    """Those of one rank, such as the folders of screens, take nothing from each other."""
    ranks = {"ui": 0, "player": 0, "board": 1, "shell": 2, "reasons": 3}
    ranks |= {"menus": 4, "library": 4, "play": 4, "editor": 4, "review": 4, "launch": 5}

    def folder(module):
        return module.removeprefix(SCREENS).removeprefix(f"{DESKTOP}.").split(".")[0]

    inside = {module for module in graph if module.startswith(f"{DESKTOP}.")}
    assert set(map(folder, inside)) == {*ranks, "screens"}
    pairs = {
        (folder(module), folder(other)) for module in inside for other in graph[module] & inside
    }
    assert [(a, b) for a, b in pairs if a != b and ranks[a] <= ranks[b]] == []
