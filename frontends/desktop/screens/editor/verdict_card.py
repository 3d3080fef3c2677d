"""The verdict card: the findings in words, and what can be shown or done about them."""

from collections.abc import Iterator
from functools import partial

from lamplighter.engine import (
    Analysis,
    Cell,
    Clue,
    ClueKind,
    Game,
    Puzzle,
    Rating,
    SolveStatus,
    Suggestion,
    words,
)
from lamplighter.engine.interface.setting import Draft, sentences
from lamplighter.frontends.desktop.screens.editor import count_display
from lamplighter.frontends.desktop.screens.editor.findings import (
    Finding,
    MarkedBoard,
    mark_board,
    mark_faults,
    mark_path,
)
from lamplighter.frontends.desktop.screens.editor.grade_scales import colour_key, rating_scale
from lamplighter.frontends.desktop.screens.editor.live_analysis import LiveAnalysis
from lamplighter.frontends.desktop.screens.editor.live_count import LiveCount
from lamplighter.frontends.desktop.screens.editor.numbering import Numbering
from lamplighter.frontends.desktop.screens.editor.solving_path import LivePath, path_text
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.ui.command import Command
from lamplighter.frontends.desktop.ui.text import width_of
from lamplighter.frontends.desktop.ui.widgets import Icon, Label, Panel, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import Theme

_MOST_CLUES_NAMED = 3
_MOST_CLUES_IN_CONFLICT = 6
_ROOMY_TEXT_HEIGHT = 150
_LEAST_TEXT_HEIGHT = 18
_GAP = 6
_WELCOME = (
    "The board is empty. Place some walls, and the verdict follows every edit.",
    "The slots beside the board take totals, for an Akagram.",
)


class VerdictCard:
    def __init__(
        self,
        app: App,
        draft: Draft,
        analysis: LiveAnalysis,
        path: LivePath,
        count: LiveCount,
        numbering: Numbering,
    ) -> None:
        self._app = app
        self._draft = draft
        self._analysis = analysis
        self._path = path
        self._count = count
        self._numbering = numbering
        self._shown = {Finding.CONFLICT, Finding.DIFFERING, Finding.FORCED, Finding.SHARES}
        self._added: tuple[Puzzle, tuple[Clue, ...]] | None = None
        self._add_clues_to: Puzzle | None = None
        self._hidden_faults: tuple[Cell, ...] = ()
        self.found = analysis.follow(draft.board)
        self.rating: Rating | None = None
        """The rating with its rounds, while the path is on show."""
        self.marked_board = MarkedBoard(Game(draft.board), {})
        self._marked_with: tuple[set[Finding], tuple[Cell, ...]] | None = None

    def update(self, pointed_at: Cell | None) -> None:
        """Catch up with the draft and its analysis, and mark the board anew if need be."""
        board, shown, faults = self._draft.board, set(self._shown), self._faults()
        found = self._analysis.follow(board)
        rating = self._path.follow(board if Finding.PATH in shown and found.difficulty else None)
        if self._analysis.is_working:  # a smaller conflict may yet be found
            shown.discard(Finding.CONFLICT)
        if self._is_blank():
            shown.discard(Finding.DIFFERING)
        is_counted = found.status is SolveStatus.MULTIPLE and not self._is_blank()
        wants_shares = Finding.SHARES in shown
        self._count.follow(board if is_counted else None, pointed_at, wants_shares=wants_shares)
        is_same = found is self.found and rating is self.rating
        if (
            is_same
            and board is self.marked_board.game.puzzle
            and (shown, faults) == self._marked_with
        ):
            return
        if faults:
            self.marked_board = mark_faults(board, faults)
        elif rating:
            self.marked_board = mark_path(board, found, rating)
        else:
            added = self._added[1] if self._added and self._added[0] is board else ()
            self.marked_board = mark_board(board, found, shown, added)
        self.found, self.rating, self._marked_with = found, rating, (shown, faults)

    @property
    def shares(self) -> dict[Cell, int] | None:
        """The percentages to shade the cells by."""
        return (
            self._count.percents if Finding.SHARES in self._shown and not self._faults() else None
        )

    def _faults(self) -> tuple[Cell, ...]:
        """The cells that made numbering fail, until the setter switches on another finding."""
        cells = self._numbering.cells_at_fault
        return () if cells is self._hidden_faults else cells

    def build(self, box: Box, theme: Theme) -> Widgets:
        found, rows = self.found, self.commands()
        icon, ink = {
            SolveStatus.NONE: ("warning", theme.bad),
            SolveStatus.MULTIPLE: ("fork", theme.warm),
            SolveStatus.UNIQUE: ("check", theme.good),
            SolveStatus.UNKNOWN: ("clock", theme.muted),
        }[found.status]
        heading = sentences.VERDICTS[found.status]
        if found.status is SolveStatus.UNKNOWN and self._analysis.is_working:
            heading = "Searching…"
        if (count := self._count.total) and count.solutions > 1:
            heading = count_display.heading_of(count)
        top, rest = box.inset(16, 14).cut_top(30, 8)
        picture, title = top.cut_left(24, 10)
        strips, rest = rest.cut_bottom(42 * len(rows) - 8, 8)
        wall = self._count.wall
        table, rest = rest.cut_bottom(count_display.TABLE_HEIGHT, 6) if wall else (rest, rest)
        is_roomy = rest.height > _ROOMY_TEXT_HEIGHT
        yield Panel(box)
        yield Icon(picture, icon, ink)
        if found.rating:
            rating, title = title.cut_right(88)
            yield Label(
                rating, f"Rating {found.rating:.2f}", 15, theme.warm, bold=True, align="right"
            )
        yield Label(title, heading, 21, ink, bold=True)
        if self.rating:
            key, rest = rest.cut_top(24, 6)
            yield from colour_key(key)
        elif found.rating and is_roomy:
            scale, rest = rest.cut_top(30, 8)
            yield from rating_scale(scale, found.rating, theme)
        text = ("\n\n" if is_roomy else "\n").join(self._lines(found))
        if rest.height >= _LEAST_TEXT_HEIGHT:
            yield Label(rest, text, 15 + is_roomy, from_top=True)
        if wall:
            yield from count_display.numbers_table(table, wall, self._count.by_number, theme)
        for strip, commands in zip(strips.rows(len(rows), 8), rows, strict=True):
            named = [command._replace(name=f"Offer {command.keys[0]}") for command in commands]
            yield from _fitted_row(strip, named)

    def _lines(self, found: Analysis) -> Iterator[str]:
        board, is_working = self._draft.board, self._analysis.is_working
        if self._faults() and found.status is not SolveStatus.NONE:
            yield "The cells with red corners stood in the way of the numbering."
            yield "Change the walls there, or the request."
        elif self.rating:
            yield path_text(self.rating)
            yield sentences.grade_text(found)
        elif found.status is SolveStatus.NONE:
            if is_working:
                yield "Looking for the clues that conflict…"
            elif found.conflict:
                yield sentences.conflict_text(board, found, _MOST_CLUES_IN_CONFLICT)
                subject = "it" if len(found.conflict) == 1 else "one of them"
                yield f"Change {subject}, or the walls nearby."
        elif found.status is SolveStatus.MULTIPLE:
            if self._is_blank() and self._add_clues_to is not board:
                yield from _WELCOME
            else:
                yield sentences.ambiguity_text(board, found)
                if found.suggestion:
                    yield sentences.suggestion_text(found.suggestion, _MOST_CLUES_NAMED)
                elif is_working and self._add_clues_to is board:
                    yield "Looking for clues to add…"
        elif found.status is SolveStatus.UNIQUE:
            if "difficulty" not in found.unfinished:
                yield sentences.grade_text(found)
            if Finding.REMOVABLE in self._shown:
                removable = sentences.removable_text(board, found, _MOST_CLUES_NAMED)
                yield "Looking for spare clues…" if is_working else removable
        elif is_working:
            yield "This board takes longer to solve. You can go on editing."
        if found.unfinished and not is_working:
            yield "The search stopped before its end."

    def _is_blank(self) -> bool:
        board = self._draft.board
        return not (board.regions or board.row_totals or "".join(board.grid).strip("."))

    def commands(self) -> list[list[Command]]:
        """The card's buttons, row by row."""
        found, switch, numbering = self.found, self._switch, self._numbering
        switches, actions = [], []
        if found.status is SolveStatus.MULTIPLE:
            tip = "Outline the cells where solutions differ"
            switches = [
                switch("Doubts", "d", Finding.DIFFERING, tip),
                switch("Forced", "f", Finding.FORCED, "Show what all solutions agree on"),
                switch("Shares", "h", Finding.SHARES, "Shade each cell by how often it has a bulb"),
            ]
            tip = "Add clues until one solution is left"
            unique = Command("Make it unique", "", ("a",), self._ask_for_clues, tip, primary=True)
            actions = [unique, numbering.ask_command()]
        elif found.status is SolveStatus.UNIQUE:
            switches = [
                switch("Solution", "s", Finding.SOLUTION, "Show the solution"),
                switch("Spares", "r", Finding.REMOVABLE, "Outline the clues that could go"),
                switch(
                    "Path", "o", Finding.PATH, "Colour by the order and difficulty of the solve"
                ),
            ]
            if Finding.REMOVABLE in self._shown and (clues := found.removable_together):
                label = f"Remove {words.quantity(len(clues), 'clue')}"
                remove = partial(self._draft.remove_clues, clues)
                actions = [
                    Command(
                        label, "bin", ("shift+r",), remove, "Remove the clues with a heavy outline"
                    )
                ]
            elif numbering.is_board_a_result:
                actions = [numbering.again_command(), numbering.ask_command()]
        if found.unfinished and not self._analysis.is_working:
            search = self._analysis.search
            actions = [Command("Keep searching", "search", ("k",), search, "With no time limit")]
        # The switches come last, so that they stay under the pointer when a row is added.
        return [row for row in (actions, switches) if row]

    def _switch(self, label: str, key: str, finding: Finding, tip: str) -> Command:
        icon = "ticked" if finding in self._shown else "unticked"
        return Command(label, icon, (key,), partial(self._flip, finding), tip)

    def _flip(self, finding: Finding) -> None:
        """Show or hide a finding. The path covers the board, so it hides the others."""
        self._hidden_faults = self._numbering.cells_at_fault
        self._shown ^= {finding}
        if finding is Finding.PATH:
            self._shown -= {Finding.SOLUTION, Finding.REMOVABLE}
        elif finding in (Finding.SOLUTION, Finding.REMOVABLE):
            self._shown.discard(Finding.PATH)

    def _ask_for_clues(self) -> None:
        self._add_clues_to = self._draft.board

    def add_clues_if_asked(self) -> None:
        """Apply the suggestion once it comes, if it was asked for and the board is the same."""
        board = self._draft.board
        if self._add_clues_to is board and (suggestion := self._analysis.follow(board).suggestion):
            self._add_clues_to = None
            walls = [clue for clue in suggestion.clues if clue.kind is ClueKind.NEW_WALL]
            if not walls:
                self._add(suggestion)
                return
            places = (words.short_place((wall.row or 0, wall.column or 0)) for wall in walls)
            text = (
                "No way was found to make it unique on the walls as they are. "
                f"It can be done with {words.quantity(len(walls), 'new wall')}, "
                f"at {words.listed(places)}."
            )
            answers = {"Add walls": partial(self._add, suggestion), "Cancel": None}
            Dialog(self._app, "Change the walls?", text, answers).open()

    def _add(self, suggestion: Suggestion) -> None:
        self._draft.set_board(suggestion.puzzle)
        self._added = self._draft.board, suggestion.clues


def _fitted_row(box: Box, commands: list[Command]) -> Widgets:
    """Buttons in a row, each as wide as its label calls for."""
    needs = [width_of(each.label, 15, bold=True) + (42 if each.icon else 18) for each in commands]
    scale = (box.width - _GAP * (len(commands) - 1)) / sum(needs)
    for command, need in zip(commands, needs, strict=True):
        place, box = box.cut_left(need * scale, _GAP)
        yield command.button(place)
