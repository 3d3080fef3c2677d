"""The editor's screen: the board and its tools, beside the verdict and the properties."""

from functools import partial
from pathlib import Path

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player.attempt import Attempt
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.screens.editor import properties_card
from lamplighter.frontends.desktop.screens.editor.file_actions import FileActions
from lamplighter.frontends.desktop.screens.editor.live_analysis import LiveAnalysis
from lamplighter.frontends.desktop.screens.editor.live_count import LiveCount
from lamplighter.frontends.desktop.screens.editor.numbering import Numbering
from lamplighter.frontends.desktop.screens.editor.solving_path import LivePath, round_text
from lamplighter.frontends.desktop.screens.editor.tools import Tool, Tools
from lamplighter.frontends.desktop.screens.editor.verdict_card import VerdictCard
from lamplighter.frontends.desktop.shell import importing
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.copy_puzzle import copy_link, offer_copies
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widget import Slot
from lamplighter.frontends.desktop.ui.widgets import Action, Choice, Label, Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.geometry import Box

_GAP = 12
_WIDEST_SIDE, _TALLEST_SIDE = 316, 660
_SMALLEST_SIDE_WITH_ZOOM = 20
_TOOL_KEYS = {"w": Tool.WALLS, "n": Tool.NUMBERS, "c": Tool.COURTYARDS}
_TOOL_HINTS = {
    Tool.WALLS: "Click or drag to build and remove walls. Type 0 to 4 for a number.",
    Tool.NUMBERS: "Click a wall, total or courtyard to count up, right-click to count down.",
    Tool.COURTYARDS: "Drag from a bare cell for a new courtyard, or from inside one to extend it.",
}
_PATH_HINT = "Each number is the round in which its cell is decided. A ring means a bulb."


class EditorScreen(Screen):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self.draft = draft = document.draft
        self.tools = Tools(draft, app.clock)
        self._analysis = LiveAnalysis(self.new_task())
        self._numbering = Numbering(app, draft)
        path = LivePath(self.new_task())
        self._count = LiveCount(self.new_task(), app.clock)
        self.verdict = VerdictCard(app, draft, self._analysis, path, self._count, self._numbering)
        self._properties = properties_card.PropertiesCard(draft, self._focus_board)
        self._files = FileActions(app, document, lambda: self.verdict.found.difficulty)
        self.take_picture = self._files.take
        self._focus_board()

    def update(self, area: Box) -> None:
        self.tools.keep_cursor_on_board()
        self.verdict.update(self.tools.view.pointed_at)
        game, highlights, path = self.verdict.marked_board
        beams = dict.fromkeys(self.tools.affected_cells(), Highlight.BEAM)
        self.tools.view.show(
            game, {**beams, **highlights}, shows_errors=False, path=path, shares=self.verdict.shares
        )

    def build(self, area: Box) -> Widgets:
        top, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, _GAP)
        main, verdict, card = _split(body)
        tools, board = main.cut_bottom(62, 6)
        yield from self._build_header(top)
        yield Slot(board, self.tools.view)
        yield from self._build_tools(tools)
        yield from self.verdict.build(verdict, self.theme)
        yield from self._properties.build(card, self.theme)

    def _build_header(self, box: Box) -> Widgets:
        *commands, play_test = self._header_commands()
        test, rest = box.cut_right(116, _GAP)
        icons, words = rest.cut_right(46 * len(commands) - 6, _GAP)
        yield from self.header(words, self.draft.label("title") or "Untitled", self._subtitle())
        yield from button_row(icons.inset(0, 2), commands, 6, icon_only=True)
        yield play_test.button(test.inset(0, 2))

    def _subtitle(self) -> str:
        document, variant = self.document, self.draft.board.variant.title()
        if document.file:
            place = Path(document.file.path).name + ", changed" * (not document.is_file_current)
        else:
            place = "Draft kept" if document.version else "New draft"
        place = place if self.app.store.can_save else "Drafts cannot be kept"
        return "  ·  ".join(filter(None, (variant, place, self.tools.pointed_place_name())))

    def _build_tools(self, box: Box) -> Widgets:
        tools, board = self.tools, self.draft.board
        hint, row = box.cut_bottom(20, 4)
        is_large = max(board.rows, board.columns) >= _SMALLEST_SIDE_WITH_ZOOM
        views = self._view_commands() if is_large else []
        row = row.centred(480 + 46 * len(views), row.height)
        zoom, row = row.cut_right(row.width * 0.065 * len(views), 8 * bool(views))
        extra, choice = row.cut_right(row.width * 0.26, 8)
        options = {tool: tool.value for tool in Tool}
        yield Choice(choice, "Tool", options, tools.tool, tools.choose, tip="Tools (W, N, C)")
        yield self._tool_commands()[tools.tool]._replace(name="Tool action").button(extra)
        yield from button_row(zoom, views, 3, icon_only=True)
        yield Label(hint, self._hint(), 13, self.theme.muted, align="centre")

    def _hint(self) -> str:
        if rating := self.verdict.rating:
            return round_text(rating, self.tools.view.pointed_at) or _PATH_HINT
        return _TOOL_HINTS[self.tools.tool]

    # Commands

    def _header_commands(self) -> list[Command]:
        draft, files = self.draft, self._files
        undo, redo, copy = draft.undo, draft.redo, lambda: offer_copies(self.app, draft.puzzle)
        drafts = partial(self.app.go_to.drafts, self.document, self._switch_to)
        return [
            Command("Undo", "undo", ("ctrl+z", "u", "z"), undo, enabled=draft.can_undo),
            Command("Redo", "redo", ("ctrl+y", "ctrl+shift+z", "y"), redo, enabled=draft.can_redo),
            self._numbering.ask_command(),
            Command("Drafts", "grid", ("ctrl+o",), drafts),
            Command("Copy", "copy", ("ctrl+shift+c",), copy, "Copy as a link or as text"),
            Command("Save", "save", ("ctrl+s",), files.save, "Save to a text file"),
            Command("Save as", "save as", ("ctrl+shift+s",), files.save_as),
            Command("Publish", "globe", ("ctrl+p",), files.publish, "Publish as a web page"),
            Command("Keys", "help", ("f1", "?"), self.app.go_to.editor_keys),
            Command("Play-test", "play", ("p",), self._play_test, "Esc comes back", primary=True),
        ]

    def _tool_commands(self) -> dict[Tool, Command]:
        """The command of the button beside the tools, for each tool."""
        tools = self.tools
        totals, tip = "Fill totals", "Every total, from a solution"
        if self._has_all_totals():
            totals, tip = "Hide totals", "Hide every total"
        start_tip = "The next stroke starts a new courtyard"
        start = Command("Start new", "", ("shift+c",), tools.new_courtyard, start_tip)
        return {
            Tool.WALLS: Command("Clear all", "", ("ctrl+delete",), self.draft.clear),
            Tool.NUMBERS: Command(totals, "", ("t",), self._switch_totals, tip),
            Tool.COURTYARDS: start._replace(primary=tools.starts_courtyard),
        }

    def _view_commands(self) -> list[Command]:
        go_on = Command("Go to the next highlight", "search", ("g",), self._go_to_highlight)
        return [*self.tools.view.zoom_commands("ctrl+0"), go_on]

    def shortcuts(self) -> dict[str, Action]:
        rows = self._header_commands(), self._tool_commands().values(), self._view_commands()
        keys: dict[str, Action] = {
            **keys_of(*rows, *self.verdict.commands()),
            **{key: partial(self._choose, tool) for key, tool in _TOOL_KEYS.items()},
            **self._properties.shortcuts(),
            "b": self._focus_board,
            "f2": partial(setattr, self, "focus", properties_card.TITLE_FIELD),
            "ctrl+c": lambda: copy_link(self.app, self.draft.puzzle),
            "ctrl+v": partial(importing.paste, self.app, self._files.take),
            "ctrl+n": lambda: self._switch_to(Document.blank()),
        }
        if self.focused and self.focused.takes_text:
            del keys["ctrl+delete"]  # in a text field it must not clear the board
        elif self.tools.view.hovered:
            keys |= {key: partial(self.tools.type, key) for key in (*"0123456789#x.", "delete")}
        return keys

    def tick(self) -> float:
        self.verdict.add_clues_if_asked()
        return min(super().tick(), self._count.seconds_of_old_shading)

    def save(self) -> None:
        self.document.autosave(self.app.store)
        self._analysis.start_search_if_due()
        self._count.start_search_if_due()

    def go_back(self) -> None:
        if self.focused and self.focused.takes_text:
            self._focus_board()
        else:
            super().go_back()

    def _focus_board(self) -> None:
        self.focus = self.tools.view.identity

    def _choose(self, tool: Tool) -> None:
        self.tools.choose(tool)
        self._focus_board()

    def _go_to_highlight(self) -> None:
        """Move to the next finding, which on a large board may be out of sight."""
        view, places = self.tools.view, sorted(self.verdict.marked_board.highlights)
        if places:
            view.move_cursor(next((p for p in places if p > (view.cursor or p)), places[0]))
            self._focus_board()

    def _has_all_totals(self) -> bool:
        board = self.draft.board
        return None not in (*(board.row_totals or [None]), *(board.column_totals or [None]))

    def _switch_totals(self) -> None:
        if self._has_all_totals():
            self.draft.set_totals_from(None)
        elif solution := self.verdict.found.solution:
            self.draft.set_totals_from(solution)
        else:
            self.app.notify("The totals are taken from a solution, and none has been found.")

    def _play_test(self) -> None:
        attempt = Attempt(Game(self.draft.puzzle, clock=self.app.clock))
        lesson = "This is a play-test, and nothing is recorded. Esc goes back to the editor."
        self.app.go_to.play(attempt, None, lesson)

    def _switch_to(self, document: Document) -> None:
        self.app.replace(EditorScreen(self.app, document))


def _split(body: Box) -> tuple[Box, Box, Box]:
    """Places for the board, the verdict and the properties: beside it, or if tall, below it."""
    if body.is_tall:
        below, main = body.cut_bottom(properties_card.HEIGHT, _GAP)
        card, verdict = below.cut_right(_WIDEST_SIDE, _GAP)
    else:
        side, main = body.cut_right(min(_WIDEST_SIDE, body.width * 0.365), 16)
        side = side.centred(side.width, _TALLEST_SIDE)
        card, verdict = side.cut_bottom(properties_card.HEIGHT, _GAP)
    return main, verdict, card
