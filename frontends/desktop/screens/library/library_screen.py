"""The library's screen: the collections, beside the puzzles of the chosen one."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from lamplighter.engine import Variant
from lamplighter.frontends.desktop.player import entries, library
from lamplighter.frontends.desktop.player.library import Library, Order, Selection, State
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.player.versions import Version
from lamplighter.frontends.desktop.player.wording import GRADES, quantity
from lamplighter.frontends.desktop.screens.library import entry_card
from lamplighter.frontends.desktop.shell import import_steps, importing, navigation, transfer
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, TextDialog
from lamplighter.frontends.desktop.shell.drop_down import drop_down
from lamplighter.frontends.desktop.shell.publishing import offer_page
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.list_box import ListBox, ListState, Row
from lamplighter.frontends.desktop.ui.pager import Pager
from lamplighter.frontends.desktop.ui.widgets import (
    Action,
    Button,
    Label,
    Panel,
    TextField,
    Widgets,
)
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs.catalogue import CAMPAIGN

_GAP = 8
_SEARCH, _COLLECTIONS = "Search", "Collections"
_LONGEST_NAME = 100
_GRADED_AT_ONCE = 2000
_ICONS = {library.IN_PROGRESS: "play", library.SOLVED: "check", library.EVERYTHING: "grid"}
_FILTERS: dict[str, Mapping[Any, str]] = {
    "variant": {None: "Any variant"} | {variant: variant.title() for variant in Variant},
    "grade": {None: "Any grade"} | GRADES | {"": "No grade"},
    "state": {None: "Any state"} | {state: state.value for state in State},
    "order": {order: order.value for order in Order},
}
_WHEN_EMPTY = {
    library.IN_PROGRESS: "No game is in progress.\nThose that you begin wait for you here.",
    library.SOLVED: "The puzzles that you solve will be listed here.",
}


class LibraryScreen(Screen):
    def __init__(self, app: App, selection: Selection) -> None:
        super().__init__(app)
        self.selection = selection
        self.entries: list[Entry] = []
        """Those of the selection."""
        self._pager = Pager()
        self._list = ListState()
        self._cards: dict[int, entry_card.Facts] = {}
        self._is_new = self._is_stale = True
        self._last_game = app.last_game
        self._grading = self.new_task()
        self._regraded: set[Entry] = set()  # each once, as a damaged one stays outdated

    def open(self) -> None:
        """Take the place of any library that is on the screen already."""
        (self.app.replace if isinstance(self.app.screen, LibraryScreen) else self.app.open)(self)

    def on_show(self) -> None:
        self._is_stale = True  # it is not read now, as Next shows it only in passing

    def _read_store(self) -> None:
        self._is_stale = False
        self._library = Library(self.app.store)
        self._regrade()
        collections = self._library.collections
        self._rows = [
            Row(
                key,
                each.name,
                _ICONS.get(key, "folder" if each.is_added else "book"),
                f"{sum(bool(entry.fingerprint) for entry in each.entries):,}",
            )
            for key, each in collections.items()
        ]
        if self.selection.collection not in collections:
            self.selection = Selection()
        self._refresh()
        if self._is_new:
            self._is_new = False
            self._list.cursor = list(collections).index(self.selection.collection)
            self._go_to_first_unsolved()
        elif (game := self.app.last_game) and game is not self._last_game:
            self._last_game, keys = game, [entry.fingerprint for entry in self.entries]
            page = [keys[index] for index in self._pager.items if index < len(keys)]
            if (key := game.puzzle.fingerprint) in keys and key not in page:  # Next went on
                self._go_to(keys.index(key))

    def _regrade(self) -> None:
        """Bring outdated grades up to date in the background, a batch at a time."""

        def keep(regraded: list[Entry]) -> None:
            self._regraded.update(batch)
            self.app.store.save_grades(regraded)
            self.on_show()

        batch = [e for e in self._library.outdated if e not in self._regraded][:_GRADED_AT_ONCE]
        if batch and not self._grading.is_running:
            self._grading.start(lambda stop: [entries.regraded(e, stop) for e in batch], keep)

    def _refresh(self) -> None:
        self.entries, self._cards = self._library.select(self.selection), {}
        keys = [entry.fingerprint for entry in self._collection.entries]
        solved, unread = sum(map(self._library.best.__contains__, keys)), keys.count("")
        counts = [quantity(len(keys) - unread, "puzzle")]
        if self.selection.collection not in (library.IN_PROGRESS, library.SOLVED):
            counts.append(f"{solved:,} solved" if solved else "none solved")
        if unread:
            counts.append(f"{unread:,} left out")
        if len(self.entries) < len(keys):
            counts.append(f"{len(self.entries):,} shown")
        self._summary = ", ".join(counts)

    @property
    def _collection(self) -> library.Collection:
        return self._library.collections[self.selection.collection]

    @property
    def _is_mixed(self) -> bool:
        """Whether the list is drawn from all the collections."""
        return self.selection.collection in _ICONS

    def _go_to_first_unsolved(self) -> None:
        is_unsolved = partial(self._library.is_in, State.UNSOLVED)
        first = next((n for n, entry in enumerate(self.entries) if is_unsolved(entry)), 0)
        self._go_to(0 if self._is_mixed else first)

    def _go_to(self, index: int) -> None:
        self._pager, self.focus = Pager(index), entry_card.name_of(index)

    def change(self, field: str, value: Any) -> None:
        """Change one field of the selection."""
        self.selection, self._pager = self.selection._replace(**{field: value}), Pager()
        self._refresh()

    def _choose_collection(self, key: str) -> None:
        self.selection = Selection(key)
        self._refresh()
        self._go_to_first_unsolved()

    # Commands

    def _commands(self) -> list[Command]:
        paste, choose = partial(importing.paste, self.app), partial(importing.choose_file, self.app)
        return [
            Command("Paste", "paste", ("ctrl+v",), paste, "Links, grids or a screenshot"),
            Command("Open", "folder", ("ctrl+o",), choose, "A file or a folder", primary=True),
        ]

    def _transfer_commands(self) -> list[Command]:
        export = partial(transfer.export, self.app)
        merge = partial(transfer.choose_file_to_merge, self.app)
        return [
            Command("Export", "", ("ctrl+e",), export, "Save all your progress to one file"),
            Command("Merge", "", ("ctrl+m",), merge, "Add the progress from another computer"),
        ]

    def _collection_commands(self) -> list[Command]:
        commands = [
            Command("Rename", "pencil", ("f2",), self._ask_for_name, "Rename this collection"),
            Command("Remove collection", "bin", ("shift+delete",), self._ask_to_remove),
        ]
        tip, can_publish = "Publish these as a web page", any(e.fingerprint for e in self.entries)
        publish = Command("Publish", "globe", ("ctrl+p",), self._publish, tip)
        return [publish] * can_publish + commands * self._collection.is_added

    def shortcuts(self) -> dict[str, Action]:
        keys = keys_of(self._commands(), self._transfer_commands(), self._collection_commands())
        keys |= dict.fromkeys(("/", "ctrl+f"), partial(setattr, self, "focus", _SEARCH))
        for index in self._pager.items:
            if self.focus == entry_card.name_of(index):
                keys |= dict.fromkeys(("i", "delete"), partial(self._show_details, index))
        return keys | self._pager.shortcuts()

    def go_back(self) -> None:
        if self.selection.search and self.focus == _SEARCH:
            self.change("search", "")
        else:
            super().go_back()

    def _play(self, index: int, version: Version | None = None) -> None:
        entry, self.focus = self.entries[index], entry_card.name_of(index)
        if game := library.playable(self.app.store, entry):
            # Next goes through the list as shown, but a campaign goes by its rounds.
            series = () if entry.collection == CAMPAIGN else self.entries
            navigation.play(self.app, game, series=series, version=version)
        else:
            reason = "Its record is damaged." if entry.fingerprint else entry.text
            title = f"No. {entry.number} was left out"
            Dialog(self.app, title, import_steps.reason_in_window(reason)).open()

    def _show_details(self, index: int) -> None:
        entry = self.entries[index]
        if game := library.playable(self.app.store, entry):
            self.app.go_to.saved_games(game.puzzle, partial(self._play_entry, entry), entry)
        else:
            self._play(index)

    def _play_entry(self, entry: Entry, version: Version | None) -> None:
        if entry in self.entries:
            self._play(self.entries.index(entry), version)
        elif game := library.playable(self.app.store, entry):  # it has just left the selection
            navigation.play(self.app, game, version=version)

    def _publish(self) -> None:
        shown = [entry for entry in self.entries if entry.fingerprint]
        named = ((entry.title or f"No. {entry.number}", entries.game_of(entry)) for entry in shown)
        puzzles = ((name, game.puzzle) for name, game in named if game)
        title = self._collection.name if len(shown) > 1 else shown[0].title
        offer_page(self.app, f"the {quantity(len(shown), 'puzzle')} shown", title, puzzles)

    def _ask_for_name(self) -> None:
        def rename(name: str) -> None:
            if name := name.strip()[:_LONGEST_NAME]:
                self.app.store.rename_collection(self.selection.collection, name)
                self.on_show()

        text, name = "Ctrl+Backspace clears the name.", self._collection.name
        TextDialog(self.app, "Rename this collection", text, "Rename", rename, name).open()

    def _ask_to_remove(self) -> None:
        def remove() -> None:
            self.app.store.remove_collection(self.selection.collection)
            self._is_new = True
            self.on_show()

        text = (
            "Your results stay, and puzzles that you have begun or solved move to Single puzzles."
        )
        answers = {"Keep it": None, "Remove": remove}
        Dialog(self.app, f"Remove {self._collection.name}?", text, answers).open()

    # Layout

    def update(self, area: Box) -> None:
        if self._is_stale:
            self._read_store()
        self._pager.fit(len(self.entries), len(_card_boxes(_parts(area)[-1])))
        page, is_mixed = self._pager.items, self._is_mixed
        is_by_rating = self.selection.order in (Order.EASIEST, Order.HARDEST)
        for index in page - self._cards.keys():
            entry = self.entries[index]
            self._cards[index] = entry_card.facts_of(
                self.app, self._library, entry, is_among_others=is_mixed, shows_rating=is_by_rating
            )
        names = [entry_card.name_of(index) for index in page]
        if self.focus.startswith(entry_card.NAME) and self.focus not in names:
            self.focus = names[0] if names else _COLLECTIONS

    def build(self, area: Box) -> Widgets:
        header, side, heading, filters, cards = _parts(area)
        buttons, header = header.cut_right(224, _GAP)
        search, header = header.cut_right(min(260, header.width * 0.46), _GAP)
        text, change = self.selection.search, partial(self.change, "search")
        yield from self.header(header, "Library")
        hint = "Find a title or a number"
        yield TextField(search, hint, text, change, self._go_to_first_unsolved, name=_SEARCH)
        yield from button_row(buttons, self._commands(), _GAP)
        yield from self._build_side(side)
        yield from self._build_heading(heading)
        for box, (field, options) in zip(filters.columns(4, _GAP), _FILTERS.items(), strict=True):
            value, change = getattr(self.selection, field), partial(self.change, field)
            yield drop_down(self.app, box, field.title(), options, value, change)
        for box, index in zip(_card_boxes(cards), self._pager.items, strict=False):
            play, details = partial(self._play, index), partial(self._show_details, index)
            yield from entry_card.build(box, index, self._cards[index], self.theme, play, details)
        if not self.entries:
            yield from self._build_empty(cards)

    def _build_side(self, box: Box) -> Widgets:
        buttons, rows = box.inset(_GAP).cut_bottom(36, 2)
        caption, rows = rows.cut_bottom(22, 2)
        chosen, choose = self.selection.collection, self._choose_collection
        yield Panel(box)
        yield ListBox(rows, _COLLECTIONS, self._rows, chosen, self._list, choose)
        yield Label(caption.inset(4, 0), "All your progress", 13, self.theme.muted)
        yield from button_row(buttons, self._transfer_commands(), 6)

    def _build_heading(self, box: Box) -> Widgets:
        commands = self._collection_commands()
        icons, box = box.cut_right(max(0, 42 * len(commands) - 6), 14 * bool(commands))
        pages, words = box.cut_right(164, _GAP)
        name, summary = words.cut_top(25)
        yield Label(name, self._collection.name, 19, bold=True)
        yield Label(summary, self._summary, 13, self.theme.muted)
        yield from self._pager.build(pages.centred(pages.width, 36))
        yield from button_row(icons.centred(icons.width, 36), commands, 6, icon_only=True)

    def _build_empty(self, box: Box) -> Widgets:
        words, button = box.centred(420, 110).cut_top(56, 12)
        key = self.selection.collection
        text = "No puzzle here matches." if self._collection.entries else _WHEN_EMPTY.get(key, "")
        yield Label(words, text, 17, self.theme.muted, align="centre")
        if self._collection.entries:
            yield Button(
                button.centred(170, 42), "Show them all", partial(self._choose_collection, key)
            )


def _parts(area: Box) -> tuple[Box, Box, Box, Box, Box]:
    """Places for the header, the collections, a heading, the filters and the cards."""
    header, body = area.inset(MARGIN).centred(1500, 940).cut_top(HEADER_HEIGHT, 14)
    side, main = body.cut_left(min(270, body.width * 0.26), 14)
    heading, main = main.cut_top(44, 6)
    return header, side, heading, *main.cut_top(36, 10)


def _card_boxes(box: Box) -> list[Box]:
    height = 76 if box.height < 500 else 88
    return box.grid(max(1, int(box.height / height)), max(1, int(box.width / (height * 3.5))), _GAP)
