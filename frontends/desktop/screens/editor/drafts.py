"""The gallery of drafts."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from lamplighter.engine import Game, PuzzleError, words
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.board.thumbnail import Thumbnail
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.player.versions import Version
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
        self._drafts: list[Version] = []
        self._games: dict[Version, Game | None] = {}
        self._pager = Pager()
        self._is_present_deleted = False

    def on_show(self) -> None:
        self._drafts = self.app.store.drafts()
        self._version_counts = Counter(draft.key for draft in self._drafts)

    def update(self, area: Box) -> None:
        self._pager.fit(len(self._drafts), len(_card_boxes(self.page(area)[1])))
        for draft in {self._drafts[index] for index in self._pager.items} - self._games.keys():
            try:
                self._games[draft] = Game(Draft.saved_puzzle(draft.content))
            except PuzzleError:
                self._games[draft] = None

    def _is_present(self, draft: Version) -> bool:
        present = self._present.version
        return present is not None and (present.key, present.text) == (draft.key, draft.text)

    def build(self, area: Box) -> Widgets:
        header, body = self.page(area)
        new, header = header.cut_right(140, 14)
        pages, header = header.cut_right(170, 14)
        yield from self.header(header, "Drafts", "Kept as you edit, the latest first")
        for box, index in zip(_card_boxes(body), self._pager.items, strict=False):
            yield from self._build_card(box, index)
        if not self._drafts:
            text = "There are no drafts yet. A board becomes one with its first edit."
            yield Label(body, text, 17, self.theme.muted, align="centre")
        yield from self._pager.build(pages)
        yield Button(new, "New draft", self._new, "plus", primary=True, tip="New draft (Ctrl+N)")

    def _build_card(self, box: Box, index: int) -> Widgets:
        draft, name = self._drafts[index], _card_name(index)
        game, theme, count = self._games[draft], self.theme, self._version_counts[draft.key]
        foot, picture = box.inset(12).cut_bottom(42, 8)
        corner, caption = foot.cut_right(34, 4)
        title, facts = caption.cut_top(23)
        yield Card(box, name, partial(self._open, draft), self._is_present(draft))
        if game:
            puzzle = game.puzzle
            yield Thumbnail(picture, game)
            yield Label(title, puzzle.title or "Untitled", 15, bold=True)
            if count > 1:
                number = 1 + sum(other.key == draft.key for other in self._drafts[:index])
                yield Label(facts, f"Version {number} of {count}", 13, theme.warm)
            else:
                yield Label(
                    facts, f"{puzzle.variant.title()}  ·  {size_of(puzzle)}", 13, theme.muted
                )
        else:
            yield Icon(picture.centred(48, 48), "warning", theme.bad)
            yield Label(title, "Unreadable", 15, bold=True)
        corner, ask = corner.centred(34, 34), partial(self._ask_to_delete, draft)
        yield Button(corner, f"Delete {name}", ask, "bin", icon_only=True, tip="Delete")

    def shortcuts(self) -> dict[str, Action]:
        keys = {**self._pager.shortcuts(), "ctrl+n": self._new}
        for index in self._pager.items:
            if self.focus == _card_name(index):
                keys["delete"] = partial(self._ask_to_delete, self._drafts[index])
        return keys

    def go_back(self) -> None:
        if self._is_present_deleted:
            self._new()
        else:
            super().go_back()

    def _new(self) -> None:
        self.app.back()
        self._switch_to(Document.blank())

    def _open(self, draft: Version) -> None:
        if self._is_present(draft):
            self.app.back()
            return
        try:
            document = Document.from_store(self.app.store, draft)
        except PuzzleError as error:
            Dialog(self.app, "This draft cannot be opened", words.sentence(str(error))).open()
        else:
            self.app.back()
            self._switch_to(document)

    def _ask_to_delete(self, draft: Version) -> None:
        game = self._games[draft]
        title = (game and game.puzzle.title) or "this draft"
        text = "That cannot be undone. A file that it was saved to stays."
        answers = {"Keep it": None, "Delete": partial(self._delete, draft)}
        Dialog(self.app, f"Delete {title}?", text, answers).open()

    def _delete(self, draft: Version) -> None:
        self._is_present_deleted |= self._is_present(draft)
        self.app.store.delete_version(draft)
        self.on_show()


def _card_name(index: int) -> str:
    return f"Draft {index + 1}"


def _card_boxes(body: Box) -> list[Box]:
    return body.grid(int(body.height // _CARD_HEIGHT), int(body.width // _CARD_WIDTH), 12)
