import re
import subprocess
import sys

import pytest

from lamplighter.frontends.cli.main import COMMANDS
from tests.support.commands import UNIQUE, save


def test_help_names_every_command(run):
    outcome = run("--help")
    assert outcome.status == 0
    assert all(f"\n  {name} " in outcome.out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_examples_that_use_its_options(run, name):
    usage, examples = run(f"{name} --help").out.split("examples:")
    assert f"lamplighter {name}" in examples
    own = "".join(re.findall(f"lamplighter {name}([^|\n]*)", examples))
    assert set(re.findall(r"--[a-z-]+", own)) <= set(re.findall(r"--[a-z-]+", usage))


def test_help_carries_the_detail_of_a_command(run):
    assert "prints and flushes one line" in " ".join(run("bench --help").out.split())


def test_help_is_also_a_word(run):
    assert run("help") == run("--help")
    assert run("help solve") == run("solve --help")


def test_version(run):
    assert re.fullmatch(r"lamplighter \d+\.\d+\S*\n", run("--version").out)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("slove x", "did you mean solve?"),
        ("analyze x", "did you mean analyse?"),
        ("puzzle.txt", "put play or solve before it"),
        ("solve", "SOURCE"),
        ("solve x --jobs 0", "from 1 to"),
        ("solve x --jobs 2 --scheduler y", "not allowed with"),
        ("solve x --timeout -1", "seconds"),
        ("solve x --timeout nan", "seconds"),
        ("solve x --count 0", "from 1"),
        ("solve x --count -3", "from 1"),
        ("solve x --format xml", "invalid choice"),
        ("solve x --from xml", "invalid choice"),
        ("explain x --boards --format jsonl", "--format text"),
        ("solve x --symbols nonsense", "--symbols"),
        ("generate --size big", "rows and columns"),
        ("generate --size 999x999", "999x999"),
        ("generate --density 101", "from 0 to 100"),
        ("generate --count 0", "from 1"),
        ("convert x", "--to"),
    ],
)
def test_a_wrong_call_exits_with_two(run, call, cause):
    outcome = run(call)
    assert outcome[:2] == (2, "")
    assert cause in outcome.err


def test_a_source_may_look_like_an_option(run):
    assert run("solve --format jsonl --", save(UNIQUE, name="--count")).field("id") == ["one"]


def imported_by(*calls):
    script = f"""if True:
        import atexit, sys
        from lamplighter.frontends.cli.main import main
        atexit.register(lambda: print(*sys.modules, file=sys.stderr))
        for call in {calls!r}:
            assert main(call.split()) == 0
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    return set(done.stderr.decode().split())


def test_help_imports_nothing_heavy():
    assert not imported_by("--help") & {"lamplighter.engine", "pygame", "rich"}


def test_explaining_loads_no_frames_unless_they_are_asked_for():
    imported = imported_by(f"explain {save(UNIQUE)}")
    assert "lamplighter.engine.explanation.sentences" in imported
    assert "lamplighter.engine.explanation.framing" not in imported


def test_drawing_with_pygame_loads_no_numpy_and_leaves_no_module_blanked():
    imported = imported_by(f"print {save(UNIQUE)} -o board.png")
    assert "pygame" in imported
    assert not imported & {"numpy", "pygame.surfarray", "pkg_resources"}


def test_batch_commands_need_no_window_and_no_extras():
    source = save(UNIQUE)
    commands = ("solve", "check", "hint", "explain", "convert --to jsonl")
    calls = [f"{command} {source}" for command in commands]
    imported = imported_by(*calls, "generate --size 5", "list", f"bench {source}")
    assert "lamplighter.engine" in imported
    assert not imported & {"pygame", "rich", "distributed", "reportlab", "sqlite3"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs bash 4")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sol", "solve"),
        ("solve --keep", "--keep-record"),
        ("print --format sv", "svg"),
        ("solve in.", "in.jsonl"),
        ("solve x -o in.", "in.jsonl"),
    ],
)
def test_bash_completes_commands_options_and_files(run, typed, offered):
    save(UNIQUE)
    script = run("--completion bash").out
    function = re.search(r"^complete .*-F (\w+)", script, re.MULTILINE)[1]
    script += f"COMP_WORDS=(lamplighter {typed}); COMP_CWORD={len(typed.split())}; {function}\n"
    done = subprocess.run(
        ["bash"], input=script + "echo $COMPREPLY", capture_output=True, text=True
    )
    assert done.stdout.split() == [offered]


def test_a_command_leaves_the_interpreter_as_it_found_it():
    script = """if True:
        import logging, signal, sys
        from lamplighter.frontends.cli.main import main
        def state():
            blanked = [name for name, module in sys.modules.items() if module is None]
            handler = signal.getsignal(signal.SIGTERM)
            return blanked, sys.get_int_max_str_digits(), logging.root.manager.disable, handler
        before = state()
        assert main() == 0
        assert state() == before
    """
    subprocess.run([sys.executable, "-c", script, "solve", "--count", save(UNIQUE)], check=True)
