"""From what was read to a puzzle on the screen: the questions, the reviews, and the library."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from textwrap import shorten

from lamplighter.engine import Cancel, Game
from lamplighter.frontends.desktop.player import entries, imported, library, progress
from lamplighter.frontends.desktop.player.imported import Choices, Contents, Found, Reader
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.player.wording import quantity
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.background import Result
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.shell.routes import Review
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.widgets import Action
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.base import NoPuzzleError, ReadOptions
from lamplighter.puzzles.packs.daily import is_daily

_OPTION_ADVICE = r'(?:: if|;) [^;]* --[a-z](?:"[^"]*"|[^;])*'
_LONGEST_REASON = 400

Taker = Callable[[Game], object]
"""Takes a puzzle in place of the library, as the editor does."""


class _Wait(WaitDialog):
    """Shown while something is read, with a count of what has been found."""

    _reader: Reader | None = None

    def __init__(
        self,
        app: App,
        name: str,
        read: Callable[[Reader], Result],
        then: Callable[[Result], object],
    ) -> None:
        def work(cancel: Cancel) -> Result:
            self._reader = Reader(cancel)
            return read(self._reader)

        self._name = name
        super().__init__(app, "Reading", name, work, then)

    def update(self, area: Box) -> None:
        if self._reader and self._reader.count:
            self.text = f"{self._name}: {quantity(self._reader.count, 'puzzle')} so far"


class _Refusal(Dialog):
    """Tells why nothing could be read."""


def read_in_background(
    app: App, name: str, read: Callable[[Reader], Result], then: Callable[[Result], object]
) -> None:
    """Read behind a dialog, which takes the place of any earlier try."""
    if isinstance(app.screen, _Wait | _Refusal):
        app.back()
    _Wait(app, name, read, then).open()


class Import:
    """Asks what only the player can settle about some sources, and then opens their puzzles.

    One puzzle is played at once. Several are kept as a collection called `name`, in which each
    entry that gave no puzzle keeps its place and its reason.
    """

    def __init__(
        self, app: App, name: str, contents: Sequence[Contents], take: Taker | None = None
    ) -> None:
        self._app, self._name, self._take = app, name, take
        self._contents = list(contents)
        self._asked: set[tuple[int, tuple[str, ...]]] = set()
        """The ambiguities that were put to the player: each one's source, and its choices."""
        self._has_asked_about_rules = False

    @property
    def _found(self) -> list[Found]:
        return [found for contents in self._contents for found in contents.found]

    def start(self) -> None:
        screen = self._app.screen
        if not any(map(imported.has_something, self._contents)):
            self._refuse()
        elif isinstance(screen, Screen) and screen.is_passing:
            screen.leave(self.start)
        else:
            if isinstance(screen, Screen) and any(found.item.reading for found in self._found):
                self._take = self._take or screen.take_picture
            self._ask()

    def _refuse(self) -> None:
        text = reason_in_window(self._found[0].entry.text)
        if isinstance(self._found[0].error, NoPuzzleError):
            text += "\n\nLamplighter opens links, game IDs, typed grids, and pictures of boards."
        _Refusal(self._app, "That could not be read", text).open()

    # Questions

    def _ask(self) -> None:
        for index, contents in enumerate(self._contents):
            for found in contents.found:
                question = index, tuple(description for description, _ in found.choices)
                if found.choices and question not in self._asked:
                    self._asked.add(question)
                    self._ask_how_to_read(index, found.entry.text, found.choices)
                    return
        links = [found for found in self._found if found.has_extra_rules]
        if links and not self._has_asked_about_rules:
            self._has_asked_about_rules = True
            self._ask_about_rules(links)
        elif all(found.error for found in self._found):
            self._refuse()
        else:
            self._review(list(map(_entry_to_keep, self._found)), 0)

    def _ask_how_to_read(self, index: int, reason: str, choices: Choices) -> None:
        def read_again(options: ReadOptions, reader: Reader) -> list[Contents]:
            again = reader.read(self._contents[index].source, options)
            return [*self._contents[:index], again, *self._contents[index + 1 :]]

        answers = {
            _as_label(description): partial(self._reread, partial(read_again, options))
            for description, options in choices
        }
        self._put("How should this be read?", without_options(reason), answers, "Leave it out")

    def _ask_about_rules(self, links: Sequence[Found]) -> None:
        def read_again(reader: Reader) -> list[Contents]:
            return [imported.without_extra_rules(each, reader.cancel) for each in self._contents]

        it = "it" if len(links) == 1 else "them"
        total = len(self._found)
        which = "This puzzle" if total == 1 else f"{len(links):,} of these {total:,} puzzles"
        quotes = [without_options(link.entry.text) for link in links[:2]]
        quotes += [f"And {len(links) - 2:,} more."] * (len(links) > 2)
        advice = (
            "Lamplighter can open a board without its extra rules, but it may then have several "
            "solutions, or none."
        )
        answers = {f"Open {it} without the rules": partial(self._reread, read_again)}
        self._put(
            f"{which} may have extra rules",
            "\n\n".join((*quotes, advice)),
            answers,
            f"Leave {it} out",
        )

    def _put(self, title: str, text: str, answers: Mapping[str, Action], skip: str) -> None:
        """Put a question. If it is not about everything, `skip` goes on with the rest."""
        rest: dict[str, Action | None] = {"Cancel": None}
        if not all(found.error for found in self._found):
            rest = {skip: self._ask}
        Dialog(self._app, title, text, {**answers, **rest}).open()

    def _reread(self, read: Callable[[Reader], list[Contents]]) -> None:
        def go_on(contents: list[Contents]) -> None:
            self._contents = contents
            self._ask()

        read_in_background(self._app, self._name, read, go_on)

    # Reviews

    def _review(self, kept: list[Entry], start: int) -> None:
        """Let the player correct each doubtful board from this index on, and then open them all."""
        found = self._found
        index = next((n for n in range(start, len(found)) if found[n].is_doubtful), None)
        if index is None or not (reading := found[index].item.reading):
            self._open(kept)
            return

        def go_on(entry: Entry) -> None:
            kept[index] = entry
            self._review(kept, index + 1)

        is_alone = len(found) == 1
        reason = f"{found[index].item.place()}: you left this board out in the review"
        review = Review(
            reading,
            "Play" if is_alone and not self._take else "Accept",
            lambda game: go_on(entries.graded_entry(game)),
            partial(go_on, entries.unreadable_entry(reason)),
            "" if is_alone else f"Board {index + 1} of {len(found)}; Esc leaves it out.",
        )
        self._app.go_to.review(review)

    # Opening

    def _open(self, kept: list[Entry]) -> None:
        app, unread = self._app, [entry for entry in kept if not entry.fingerprint]
        if len(unread) == len(kept):  # the player left every board out
            return
        if self._take:
            self._offer(self._take, [game for game in map(entries.game_of, kept) if game])
        elif len(kept) > 1:
            navigation.close_game(app)
            app.go_to.library(
                library.Selection(library.add_collection(app.store, self._name, kept))
            )
        elif game := entries.game_of(kept[0]):
            if not (progress.pack_of(game.puzzle) or is_daily(game.puzzle)):
                game = library.titled(app.store, library.add_single(app.store, kept[0]), game)
            navigation.play(app, game)
        if unread:
            # In the library, each one's card has its reason.
            reason = without_options(unread[0].text) if self._take else "The list says why."
            were = "was" if len(unread) == 1 else "were"
            app.notify(f"{len(unread):,} of {len(kept):,} {were} left out. {reason}")

    def _offer(self, take: Taker, games: list[Game]) -> None:
        def choose(game: Game) -> None:
            self._app.back()
            take(game)

        if len(games) == 1:
            take(games[0])
        else:
            self._app.go_to.gallery(
                f"Choose one of {quantity(len(games), 'puzzle')}", games, "", choose
            )


def _as_label(clause: str) -> str:
    """The clause with a capital, unless it begins with a symbol, as in "x is a wall"."""
    return clause[0].upper() + clause[1:] if re.match("[a-z]{2}", clause) else clause


def _entry_to_keep(found: Found) -> Entry:
    if not (found.has_extra_rules or found.choices):
        return found.entry
    reason = without_options(found.entry.text)
    return entries.unreadable_entry(f"{reason} Paste or open it again to change your answer.")


def without_options(reason: str) -> str:
    """A reader's reason as a sentence, less any advice that names an option of the command line."""
    text = shorten(re.sub(_OPTION_ADVICE, "", reason), _LONGEST_REASON, placeholder="…")
    text = re.sub("^pasted text", "Pasted text", text)
    return text if re.search("[.…]['’]?$", text) else f"{text}."


def reason_in_window(reason: str) -> str:
    """A reader's reason in full, and where to give any option that it names."""
    if " --" not in reason:
        return re.sub("^pasted text", "Pasted text", reason)
    advice = "To give an option, save the text as a file and run “lamplighter play” on it."
    return f"{reason}\n\n{advice}"
