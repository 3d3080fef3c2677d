"""The `lamplighter` command. It imports only the command that is asked for, to start fast."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from lamplighter.frontends.cli.failures import Failure, UsageError, tell
from lamplighter.frontends.cli.memory import prepare_for_blocks
from lamplighter.frontends.cli.signals import Stopped, stopping_on_signals

# Each name is a module in `commands`. Its help shows this summary and these examples.
COMMANDS = {
    "play": (
        "open the game, at its home screen or on a puzzle or collection",
        "play",
        "play daily-akagram",
        "play collection.jsonl",
    ),
    "solve": (
        "solve puzzles, and tell whether each solution is the only one",
        "solve classic-easy-1",
        "solve collection.jsonl --jobs 4 --timeout 10 -o answers.jsonl",
        "solve draft.txt --count",
    ),
    "check": (
        "tell whether marked boards can still be completed",
        "check half-played.txt",
    ),
    "verify": (
        "judge and score a record's `answer` in free text, or its `solution` or marks",
        "verify answers.jsonl -o scores.csv",
    ),
    "hint": (
        "give one forced mark for each board",
        "hint half-played.txt --why",
    ),
    "edit": (
        "open the editor, on a puzzle or on the latest draft",
        "edit",
        "edit draft.txt",
        "edit collection.jsonl --number 12",
    ),
    "analyse": (
        "tell a setter how many solutions a board has, why, and what to change",
        "analyse draft.txt",
        "analyse drafts/ --format jsonl --timeout 5",
    ),
    "explain": (
        "solve puzzles step by step, without guessing, and grade them",
        "explain regional-easy-1 --boards",
        "explain collection.jsonl -o grades.csv",
    ),
    "generate": (
        "make puzzles that have one solution and need no guessing",
        "generate --variant regional --size 8x8 --difficulty hard",
        "generate --size 14x14 --count 1000 --seed 7 --jobs auto -o new.jsonl.gz",
        "generate --template my-walls.txt --difficulty hard --digits 012",
        "generate --variant akagram --size 6x6 | lamplighter explain -",
    ),
    "convert": (
        "write puzzles in another format, sort them by rating, or drop duplicates",
        "convert links.txt --to text",
        "convert classic-hard --to puzzlink -o links.txt",
        "convert collection/ --distinct --sort rating -o sorted.jsonl",
    ),
    "print": (
        "make a PDF booklet, or a PNG or SVG of each board",
        'print classic-easy --title "Winter Lights" --solutions -o book.pdf',
        "print book.jsonl --paper 6x9in --gutter 0.125in --black --sections variant -o book.pdf",
        "print week.jsonl --number 3 -o day.png",
        "print set.jsonl --jobs auto --format jsonl -o 'pictures/{id}.png' > files.jsonl",
    ),
    "publish": (
        "make one web page that plays the puzzles, on a phone too",
        "publish classic-campaign -o campaign.html",
        'publish week.jsonl --title "This week" -o week.html',
        "publish final.txt --no-help -o final.html",
    ),
    "list": (
        "show the bundled packs, or the puzzles in one",
        "list",
        "list akagram-campaign",
    ),
    "bench": (
        "measure the solver's speed on your puzzles, or on the bundled ones",
        "bench",
        "bench collection.jsonl --repeat 5 -o times.csv",
        "bench collection.jsonl --against 'python my_solver.py' --timeout 5 --plot race.svg",
    ),
}

_DEFAULT_COMMAND = "play"
_SIGPIPE = 13  # not in `signal` on Windows


def main(argv: Sequence[str] | None = None, *, first: Sequence[str] = ()) -> int:
    """Run a command, and return its exit status. The words of `first` go before the arguments."""
    words = [*first, *(sys.argv[1:] if argv is None else argv)] or [_DEFAULT_COMMAND]
    if argv is None:  # the process is ours alone
        # NumPy's threads spin while they wait for each other, which slows a busy machine badly.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        prepare_for_blocks()
    try:
        if words[0] == "help":
            words = [*words[1:2], "--help"]
        if words[0].startswith("-"):
            _run_top_level_option(words)
            return 0
        if words[0] not in COMMANDS:
            raise UsageError(_not_a_command(words[0]))
        with stopping_on_signals():
            return _run(words[0], words[1:])
    except KeyboardInterrupt as stop:
        return 128 + (stop.number if isinstance(stop, Stopped) else signal.SIGINT)
    except BrokenPipeError:
        return 128 + _SIGPIPE
    except Failure as failure:
        tell(str(failure))
        return failure.exit_status
    except MemoryError:
        tell("there is not enough memory to go on")
        return 1


def _run(name: str, words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog=f"lamplighter {name}", allow_abbrev=False)
    command = _add_command(parser, name)
    _check_vector_path()
    if hasattr(command, "rewrite_arguments"):
        words = command.rewrite_arguments(words)
    # Intermixed parsing lets options stand between sources, but it mishandles "--".
    parse = parser.parse_args if "--" in words else parser.parse_intermixed_args
    status: int = command.run(parse(words))
    return status


def _add_command(parser: argparse.ArgumentParser, name: str) -> ModuleType:
    """Give the parser a command's options and help, and return the command's module."""
    command = import_module(f"{__package__}.commands.{name}")
    summary, *examples = COMMANDS[name]
    details = (command.__doc__ or "").partition("\n")[2]
    parser.description = f"{summary[0].upper()}{summary[1:]}.\n{details}"
    parser.epilog = "examples:" + "".join(f"\n  lamplighter {example}" for example in examples)
    parser.formatter_class = _HelpFormatter
    command.add_arguments(parser)
    return command


class _HelpFormatter(argparse.HelpFormatter):
    """Wraps each paragraph by itself, and leaves the examples as they are."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        if text.startswith("examples:"):
            return text
        fill = super()._fill_text
        return "\n\n".join(fill(paragraph, width, indent) for paragraph in text.split("\n\n"))


def _check_vector_path() -> None:
    from lamplighter.engine import vector_path  # --help needs no engine

    try:
        vector_path()
    except ValueError as error:
        raise UsageError(str(error)) from None


def _not_a_command(word: str) -> str:
    from difflib import get_close_matches

    if close := get_close_matches(word[:99].lower(), COMMANDS, n=1, cutoff=0.7):
        return f"{word!r} is not a command; did you mean {close[0]}?"
    return (
        f"{word!r} is not a command; if it is a puzzle, put play or solve before it. "
        "`lamplighter --help` lists the commands"
    )


def _run_top_level_option(words: list[str]) -> None:
    """Print what --help, --version or --completion asks for."""
    table = "".join(f"\n  {name:10}{summary}" for name, (summary, *_) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="lamplighter",
        usage="lamplighter [COMMAND] ...",
        description="Akari (Light Up), Akagram and Regional Akari. "
        f"With no command, the game opens.\n\ncommands:{table}",
        epilog="exit status:\n  0 if all puzzles were decided, 1 if not, 2 for a wrong call"
        "\n\nexample:\n  lamplighter solve classic-easy-1\n\n"
        "`lamplighter COMMAND --help` describes a command, with examples.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--version", action="store_true", help="show the version")
    choice.add_argument(
        "--completion",
        choices=("bash", "zsh", "tcsh"),
        help="print a script that makes this shell complete commands and options",
    )
    if shell := parser.parse_args(words).completion:
        print(_completion_script(shell))
    else:
        from importlib.metadata import version  # slower to import than all the rest

        print(f"lamplighter {version('lamplighter')}")


def _completion_script(shell: str) -> str:
    import shtab

    whole = argparse.ArgumentParser(prog="lamplighter")
    commands = whole.add_subparsers()
    for name, (summary, *_) in COMMANDS.items():
        _add_command(parser := commands.add_parser(name, help=summary), name)
        for action in parser._actions:
            if action.metavar in ("SOURCE", "FILE"):
                action.complete = shtab.FILE  # type: ignore[attr-defined]
    return shtab.complete(whole, shell)
