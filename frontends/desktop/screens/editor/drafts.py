"""The gallery of drafts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lamplighter.engine import Game, PuzzleError, words
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.player.wording import size_of
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.frontends.desktop.ui.pager import Pager
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Card, Icon, Label, Widgets
from lamplighter.frontends.scene.geometry import Box

_CARD_WIDTH, _CARD_HEIGHT = 176, 220


class DraftsScreen(Screen):
    """The list of drafts, over the editor. `switch_to` gives the editor the one chosen."""

    def __init__(self, app: App, present: Document, switch_to: Callable[[Document], None]) -> None:
        super().__init__(app)
        self._present = present
        self._switch_to = switch_to
        self._drafts: dict[str, Any] = {}
        self._games: dict[str, Game | None] = {}
        self._pager = Pager()

    def on_show(self) -> None:
        self._drafts = self.app.store.drafts()

    def update(self, area: Box) -> None:
        self._pager.fit(len(self._drafts), len(_card_boxes(self.page(area)[1])))
        for name in self._names_on_page() - self._games.keys():
            try:
                self._games[name] = Game(Draft.saved_puzzle(self._drafts[name]))
            except PuzzleError:
                self._games[name] = None

    def _names_on_page(self) -> list[str]:
        return list(self._drafts)[self._pager.items.start : self._pager.items.stop]

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        new, header = header.cut_right(140, 14)
        pages, header = header.cut_right(170, 14)
        yield from self.header(header, "Drafts", "Kept as you edit, the latest first")
        for box, name in zip(_card_boxes(body), self._names_on_page(), strict=False):
            yield from self._build_card(box, name)
        if not self._drafts:
            text = "There are no drafts yet. A board becomes one with its first edit."
            yield Label(body, text, 17, self.theme.muted, align="centre")
        yield from self._pager.build(pages)
        yield Button(new, "New draft", self._new, "plus", primary=True, tip="New draft (Ctrl+N)")

    def _build_card(self, box: Box, name: str) -> Widgets:
        game, theme = self._games[name], self.theme
        foot, picture = box.inset(12).cut_bottom(42, 8)
        corner, caption = foot.cut_right(34, 4)
        title, facts = caption.cut_top(23)
        yield Card(box, name, partial(self._open, name), name == self._present.name)
        if game:
            puzzle = game.puzzle
            yield Thumbnail(picture, game)
            yield Label(title, puzzle.title or "Untitled", 15, bold=True)
            yield Label(facts, f"{puzzle.variant.title()}  ·  {size_of(puzzle)}", 13, theme.muted)
        else:
            yield Icon(picture.centred(48, 48), "warning", theme.bad)
            yield Label(title, "Unreadable", 15, bold=True)
        corner, ask = corner.centred(34, 34), partial(self._ask_to_delete, name)
        yield Button(corner, f"Delete {name}", ask, "bin", icon_only=True, tip="Delete")

    def shortcuts(self) -> dict[str, Action]:
        keys = {**self._pager.shortcuts(), "ctrl+n": self._new}
        if self.focus in self._drafts:
            keys["delete"] = partial(self._ask_to_delete, self.focus)
        return keys

    def go_back(self) -> None:
        if self._present.is_stored and self._present.name not in self._drafts:
            self._new()
        else:
            super().go_back()

    def _new(self) -> None:
        self.app.back()
        self._switch_to(Document.blank())

    def _open(self, name: str) -> None:
        if name == self._present.name:
            self.app.back()
            return
        try:
            document = Document.from_store(name, self._drafts[name])
        except PuzzleError as error:
            Dialog(self.app, "This draft cannot be opened", words.sentence(str(error))).open()
        else:
            self.app.back()
            self._switch_to(document)

    def _ask_to_delete(self, name: str) -> None:
        game = self._games[name]
        title = (game and game.puzzle.title) or "this draft"
        text = "That cannot be undone. A file that it was saved to stays."
        answers = {"Keep it": None, "Delete": partial(self._delete, name)}
        Dialog(self.app, f"Delete {title}?", text, answers).open()

    def _delete(self, name: str) -> None:
        self.app.store.delete_draft(name)
        self.on_show()


def _card_boxes(body: Box) -> list[Box]:
    return body.grid(int(body.height // _CARD_HEIGHT), int(body.width // _CARD_WIDTH), 12)
