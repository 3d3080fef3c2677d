"""`publish`: what `lamplighter publish` makes."""

import os
from collections.abc import Iterable

from lamplighter._files import Writable, as_games
from lamplighter.frontends.files import replace_file
from lamplighter.frontends.web.entries import page_entry
from lamplighter.frontends.web.page import page_bytes


def publish(
    games: Writable | Iterable[Writable],
    file: str | os.PathLike[str],
    *,
    title: str | None = None,
    help: bool = True,
    timeout: float | None = None,
) -> None:
    """Write one web page that plays a Game, Puzzle or record, or several. Marks are left out.

    Without `help` it is for a contest, and holds no solution. `timeout` is in seconds for each
    puzzle. If one is not proved unique, PuzzleError gives its verdict, and nothing is written.
    """
    entries = []
    for number, game in enumerate(as_games(games, "publish"), 1):
        name = game.puzzle.id or f"puzzle {number}"
        entries.append(page_entry(game.puzzle, name, has_help=help, timeout=timeout))
    if not entries:
        raise ValueError("there is no puzzle to publish")
    replace_file(file, page_bytes(entries, title))
