"""The table through which one screen opens another without importing it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lamplighter.engine import Game, Puzzle, Variant
from lamplighter.frontends.desktop.player.attempt import Attempt
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.player.library import Selection
from lamplighter.frontends.desktop.player.numbering_request import NumberingRequest
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.player.versions import Version
from lamplighter.frontends.desktop.ui.widgets import Action
from lamplighter.puzzles.picture.result import Reading


class Review(NamedTuple):
    """A doubtful reading, and what is to become of it."""

    reading: Reading
    verb: str
    """The label of the button that gives the corrected game to `on_accept`."""
    on_accept: Callable[[Game], object]
    on_give_up: Action = lambda: None
    remark: str = ""


class Routes(NamedTuple):
    """For each screen, a function that opens it over the present one. `launch.py` fills it in."""

    calendar: Action
    campaign: Action
    drafts: Callable[[Document, Callable[[Document], None]], None]
    editor: Callable[[Document], None]
    editor_keys: Action
    first_game: Callable[[Action | None], None]
    gallery: Callable[[str, Sequence[Game], str, Callable[[Game], object]], None]
    help: Callable[[Variant], None]
    lesson: Callable[[Puzzle], None]
    library: Callable[[Selection], None]
    new_puzzle: Action
    numbering: Callable[[NumberingRequest, Callable[[NumberingRequest], None]], None]
    play: Callable[[Attempt, Action | None, str], None]
    practice: Callable[[Variant, str], None]
    review: Callable[[Review], None]
    saved_games: Callable[[Puzzle, Callable[[Version | None], object], Entry | None], None]
    settings: Action
    statistics: Action
    techniques: Action
    walkthrough: Callable[[Attempt], None]
