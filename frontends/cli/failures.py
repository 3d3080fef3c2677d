"""Messages to the user, and the errors that end a command with one."""

import sys
from contextlib import suppress

from lamplighter.frontends.cli.output.escaping import printable


class Failure(Exception):
    """The command cannot go on. `main` prints the message and exits with the status."""

    exit_status = 1


class UsageError(Failure):
    """The options cannot be honoured, whatever the puzzles are."""

    exit_status = 2


def tell(message: str) -> None:
    if sys.stderr is not None:  # or else print would mix it into the results
        with suppress(OSError):
            print(f"lamplighter: {printable(message)}", file=sys.stderr, flush=True)
