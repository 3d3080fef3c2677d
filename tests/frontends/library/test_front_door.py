"""What `import lamplighter` gives, and what it costs."""

import doctest
import enum
import inspect
import os
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest

import lamplighter
from lamplighter import engine

ROOT = Path(__file__).resolve().parents[3]


def printed_by(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, encoding="utf-8")


def test_it_has_the_engines_names_and_its_own():
    names = {}
    exec("from lamplighter import *", names)
    own = {"load", "loads", "dumps", "ReadError", "CannotHoldError", "PuzzleWarning", "score"}
    own |= {"to_pdf", "publish", "to_png", "to_rgb", "to_svg"}
    assert names.keys() - {"__builtins__"} == {*engine.__all__, *own} <= set(dir(lamplighter))
    assert all(names[name] is getattr(engine, name) for name in {*engine.__all__} - {"verify"})
    with pytest.raises(AttributeError, match="'lamplighter' has no attribute 'solve_all'"):
        lamplighter.solve_all  # noqa: B018


def test_importing_it_loads_nothing_else():
    code = "import sys; old = {*sys.modules}; import lamplighter; print(*{*sys.modules} - old)"
    assert printed_by(code).split() == ["lamplighter"]


def test_using_it_loads_no_pygame():
    code = (
        "import sys; from lamplighter import *; [game] = load('regional-easy-1'); "
        "str(game), explain(game).steps[0]._repr_svg_(), dumps(game), to_svg(game); "
        "print(*sys.modules)"
    )
    assert not {"pygame", "rich", "reportlab"} & set(printed_by(code).split())


@pytest.mark.parametrize(("encoding", "row"), [("utf-8", "│ ● █1█│"), ("cp1252", "| * #1#|")])
def test_the_engine_alone_prints_a_board_in_what_the_output_can_hold(encoding, row):
    code = "from lamplighter.engine import *; print(Game(Puzzle(['.1']), ['*1']))"
    assert printed_by(code, PYTHONIOENCODING=encoding).splitlines()[1].strip() == row


def test_its_example_runs():
    example = doctest.DocTestParser().get_doctest(lamplighter.__doc__, {}, "lamplighter", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 3)


def test_the_manual_names_all_of_it():
    page = (ROOT / "docs/reference/python.md").read_text(encoding="utf-8")
    assert [name for name in lamplighter.__all__ if not re.search(f"`{name}[`(]", page)] == []


def undocumented(name, value):
    if not value.__doc__ or value.__doc__.startswith(f"{name}("):  # a named tuple's default
        yield name
    if inspect.isclass(value) and not issubclass(value, enum.Enum | Exception):
        for member, inner in vars(value).items():
            is_field = member in getattr(value, "_fields", ())
            is_told = (
                re.search(rf"\b{member}\b", value.__doc__ or "") if is_field else inner.__doc__
            )
            if not member.startswith("_") and not is_told:
                yield f"{name}.{member}"


def test_help_describes_every_name_member_and_field():
    values = {name: getattr(lamplighter, name) for name in lamplighter.__all__}
    assert [gap for pair in values.items() for gap in undocumented(*pair)] == []
    page = pydoc.render_doc(lamplighter, renderer=pydoc.plaintext)
    assert "The puzzles of a source" in page
    assert "so that `count` is exact" in page


@pytest.mark.parametrize("variant", ["classic", "akagram", "regional"])
def test_our_own_svg_is_refused_as_an_svg(variant):
    [game] = lamplighter.load(f"{variant}-hard-1")
    solved = lamplighter.Game(game.puzzle, game.solve().solution)
    with pytest.raises(lamplighter.ReadError, match="an SVG picture cannot be read"):
        list(lamplighter.loads(lamplighter.to_svg(solved)))
