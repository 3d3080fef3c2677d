"""The card of one entry in the library."""

from typing import NamedTuple

from lamplighter.engine import Game
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player import dailies, entries, progress, wording
from lamplighter.frontends.desktop.player.library import Library
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.import_steps import without_options
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Card, Icon, Label, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import Theme

NAME = "Puzzle "
"""How the name of every card begins."""


class Facts(NamedTuple):
    """What a card shows."""

    game: Game | None
    """The puzzle with the player's marks; None if it cannot be read."""
    title: str
    details: str
    state: str = ""
    ink: str = "muted"
    """The name of the theme's colour for `state`."""


def name_of(index: int) -> str:
    return f"{NAME}{index + 1}"


def facts_of(
    app: App, library: Library, entry: Entry, *, is_among_others: bool, shows_rating: bool
) -> Facts:
    """`is_among_others` is for a list of several collections, where a number alone says little."""
    if not (game := entries.game_of(entry)):
        cause = "its record is damaged" if entry.fingerprint else entry.text.split(": ", 1)[-1]
        gist = cause.split(": ")[0]  # a click shows all of it
        reason = without_options(gist[:1].upper() + gist[1:])
        return Facts(None, f"No. {entry.number} was left out", reason)
    title = f"{entry.number}. {entry.title}" if entry.title else f"No. {entry.number}"
    rating = shows_rating and entries.rating_of(entry)
    grade = f"{entry.grade.title()} {rating:.2f}" if rating else entry.grade.title() or "No grade"
    details = f"{entry.variant.title()} · {entry.rows} × {entry.columns} · {grade}"
    saved = progress.saved_games(app.store, entry.fingerprint)
    return Facts(
        progress.with_saved_marks(app.store, game.puzzle) if saved else game,
        library.title_of(entry) if is_among_others else title,
        details,
        *_state(app, library, entry.fingerprint, len(saved)),
    )


def _state(app: App, library: Library, key: str, versions: int) -> tuple[str, str]:
    def day(timestamp: float) -> str:
        return wording.day_in_words(wording.moment_of(timestamp).date(), dailies.today())

    if versions > 1:
        return f"Saved in {versions} versions", "warm"
    if key in library.begun:
        return f"In progress · {day(library.played_at[key])}", "warm"
    if best := library.best.get(key):
        is_timed = best.seconds is not None and app.settings.shows_clock
        time = f" in {wording.clock_time(best.seconds or 0)}" * is_timed
        return f"Solved{time} · {day(library.solved_at[key])}", "good"
    return "Not begun", "muted"


def build(
    box: Box, index: int, facts: Facts, theme: Theme, play: Action, show_details: Action
) -> Widgets:
    picture, text = box.inset(7).cut_left(box.height - 14, 9)
    title, rest = text.centred(text.width, 60).cut_top(22)
    yield Card(box, name_of(index), play)
    yield Label(title, facts.title, 15, None if facts.game else theme.bad, bold=True)
    if not facts.game:
        yield Icon(picture.centred(30, 30), "warning", theme.bad)
        yield Label(rest.cut_right(6)[1], facts.details, 13, theme.muted, from_top=True)
        return
    details, last_line = rest.rows(2)
    more, state = last_line.cut_right(36, 2)
    yield Thumbnail(picture, facts.game)
    yield Label(details, facts.details, 13, theme.muted)
    yield Label(state, facts.state, 13, getattr(theme, facts.ink))
    name, tip = f"Details {index + 1}", "Saved games and results (I)"
    yield Button(more.inset(0, -2), name, show_details, "more", icon_only=True, quiet=True, tip=tip)
