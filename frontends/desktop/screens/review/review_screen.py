"""A doubtful reading beside its picture, to be corrected before it is used."""

from functools import partial

from lamplighter.engine import Cell, Game, SolveResult, SolveStatus
from lamplighter.engine.interface.basics import LARGEST_SIDE
from lamplighter.frontends.desktop.player import wording
from lamplighter.frontends.desktop.screens.review.corrections import Corrections, Edge
from lamplighter.frontends.desktop.screens.review.picture_view import PictureView
from lamplighter.frontends.desktop.screens.review.review_input import ReviewInput, Tool
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.routes import Review
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widget import Slot
from lamplighter.frontends.desktop.ui.widgets import Action, Choice, Label, Stepper, Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.geometry import Box

_SECONDS_TO_SOLVE = 5
_LEGIBLE_CELL = 20  # layout units
_ADVICE = {
    Tool.WALLS: "Click a cell or a total to step it on, or right-click to step back. Or type it.",
    Tool.MARKS: "Click a cell for a bulb, a cross or nothing.",
    Tool.COURTYARDS: "Drag a courtyard over its cells. A bare cell or a right click starts one.",
    Tool.SIZE: "Cut or add a line at:",
}
_VERDICTS = {
    SolveStatus.UNIQUE: "This puzzle has exactly one solution.",
    SolveStatus.MULTIPLE: "This puzzle has more than one solution.",
    SolveStatus.NONE: "This puzzle has no solution.",
    SolveStatus.UNKNOWN: "It is not known how many solutions this puzzle has.",
}
_RESIZING_KEYS = {  # as in the editor: the arrow moves the edge
    **{"alt+down": (Edge.BOTTOM, 1), "alt+up": (Edge.BOTTOM, -1)},
    **{"alt+right": (Edge.RIGHT, 1), "alt+left": (Edge.RIGHT, -1)},
    **{"alt+shift+up": (Edge.TOP, 1), "alt+shift+down": (Edge.TOP, -1)},
    **{"alt+shift+left": (Edge.LEFT, 1), "alt+shift+right": (Edge.LEFT, -1)},
}


class ReviewScreen(Screen):
    is_passing = True

    def __init__(self, app: App, review: Review) -> None:
        super().__init__(app)
        self._review, reading = review, review.reading
        self.corrections = Corrections(Game.from_dict(reading.record))
        self._input = ReviewInput(self.corrections)
        self.view = self._input.view
        self.picture = PictureView(reading.view, self.corrections.shape, self.view)
        self._go_to(reading.doubts[0])
        self._status: SolveStatus | None = None
        self._solved: object = None
        self._solving = self.new_task()

    @property
    def _doubts(self) -> tuple[Cell, ...]:
        return self.corrections.moved(self._review.reading.doubts)

    def update(self, area: Box) -> None:
        self._input.keep_cursor_on_board()
        game, doubts, selected = self.corrections.game, self._doubts, self._input.selected
        highlights = dict.fromkeys(doubts, Highlight.TARGET)
        highlights[selected] = Highlight.PROBLEM if selected in doubts else Highlight.EVIDENCE
        self.view.show(game, highlights, shows_errors=False)
        tool, origin = self._input.tool, self.corrections.origin
        outlined = () if tool is Tool.COURTYARDS else doubts  # which would hide the borders
        self.picture.show(origin, outlined, selected, outlines_board=tool is Tool.SIZE)
        if self._solved != game.puzzle:
            self._solved, self._status = game.puzzle, None
            solve = partial(Game(game.puzzle).solve, timeout=_SECONDS_TO_SOLVE)
            self._solving.start(lambda cancel: solve(cancel=cancel), self._take_verdict)

    def _take_verdict(self, result: SolveResult) -> None:
        self._status = result.status

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 10)
        buttons, body = body.cut_bottom(42, 10)
        advice, body = body.cut_bottom(34, 2)
        verdict, body = body.cut_bottom(24, 8)
        picture, board = body.rows(2, 12) if body.is_tall else body.columns(2, 12)
        zoom, header = header.cut_right(148, 10)
        subtitle = f"The outlined places may have been misread. {self._review.remark}"
        yield from self.header(header, "Compare with the picture", subtitle.strip())
        yield from button_row(zoom, self.view.zoom_commands("f"), 8, icon_only=True)
        yield Slot(board, self.view)
        yield Slot(picture, self.picture)
        size = wording.size_of(self.corrections.game.puzzle)
        words = f"{size}  ·  {_VERDICTS[self._status]}" if self._status else size
        colour = self.theme.good if self._status is SolveStatus.UNIQUE else self.theme.warm
        yield Label(verdict, words, 16, colour, bold=True)
        tools, buttons = buttons.cut_left(min(420, buttons.width / 2), 10)
        names = {tool: tool.value for tool in Tool}
        tip = "What to correct (W, M, C, S)"
        yield Choice(tools, "Correct", names, self._input.tool, self._choose, tip=tip)
        yield from self._build_tool(advice)
        yield from button_row(buttons.cut_right(min(420, buttons.width))[0], self._commands(), 8)

    def _build_tool(self, box: Box) -> Widgets:
        """The advice for the chosen tool, and its own controls."""
        tool = self._input.tool
        if tool is Tool.SIZE:
            box, steppers = box.cut_left(150, 10)
            places = steppers.cut_left(min(620, steppers.width))[0].columns(len(Edge), 8)
            for place, edge in zip(places, Edge, strict=True):
                length, resize = self.corrections.shape[edge.axis], partial(self._resize, edge)
                yield Stepper(place, edge, length, (1, LARGEST_SIDE), resize, text=edge)
        elif (removal := self._removals()[tool]).enabled:
            button, box = box.cut_right(170, 10)
            yield removal.button(button)
        yield Label(box, _ADVICE[tool], 14, self.theme.muted)

    # Commands

    def _commands(self) -> list[Command]:
        undo, can_undo = self.corrections.undo, self.corrections.can_undo
        return [
            Command("Next doubt", "search", ("n",), self._next_doubt, enabled=bool(self._doubts)),
            Command("Undo", "undo", ("ctrl+z",), undo, enabled=can_undo),
            Command(self._review.verb, "check", ("enter",), self._accept, primary=True),
        ]

    def _removals(self) -> dict[Tool, Command]:
        """For each tool, the way to be rid of a whole layer that the picture does not have."""
        corrections, game = self.corrections, self.corrections.game
        has_totals = game.puzzle.row_totals or game.puzzle.column_totals
        layers = {
            Tool.WALLS: ("totals", corrections.remove_totals, has_totals),
            Tool.MARKS: ("marks", corrections.remove_marks, game.has_marks),
            Tool.COURTYARDS: ("courtyards", corrections.remove_courtyards, game.puzzle.regions),
        }
        return {
            tool: Command(f"Remove {name}", "", ("ctrl+delete",), remove, enabled=bool(is_there))
            for tool, (name, remove, is_there) in layers.items()
        }

    def shortcuts(self) -> dict[str, Action]:
        removal = [each for tool, each in self._removals().items() if tool is self._input.tool]
        return {
            **keys_of(self._commands(), self.view.zoom_commands("f"), removal),
            **{tool[0].lower(): partial(self._choose, tool) for tool in Tool},
            **{key: partial(self._grow, *change) for key, change in _RESIZING_KEYS.items()},
        }

    def _choose(self, tool: Tool) -> None:
        self._input.tool = tool

    def _grow(self, edge: Edge, lines: int) -> None:
        self._resize(edge, self.corrections.shape[edge.axis] + lines)

    def _resize(self, edge: Edge, length: int) -> None:
        self.corrections.resize(edge, length)
        line = 0 if edge.is_start else self.corrections.shape[edge.axis] - 1
        self.view.reveal((0, line) if edge.axis else (line, 0))

    def _next_doubt(self) -> None:
        """Go on; but if the cells are too small to compare, first enlarge this doubt."""
        doubts, here = self._doubts, self.view.cursor or (0, 0)
        shortfall = self.app.canvas.pixels(_LEGIBLE_CELL) / self.view.camera.size
        if shortfall > 1:
            self.view.camera.zoom(1.5 * shortfall)
        later = [place for place in doubts if place > here or (place == here and shortfall > 1)]
        self._go_to(next(iter(later or doubts), here))

    def _go_to(self, place: Cell) -> None:
        self.view.move_cursor(place)
        self.view.hover(None)  # so that typing goes there, wherever the pointer rests
        self.focus = self.view.identity

    def _accept(self) -> None:
        self.app.back()
        self._review.on_accept(self.corrections.game)

    def go_back(self) -> None:
        self.leave(self._review.on_give_up)

    def leave(self, then: Action) -> None:
        discard = partial(super().leave, then)
        if self.corrections.can_undo:
            answers: dict[str, Action | None] = {"Keep them": None, "Discard": discard}
            text = "You have corrected this board, and it has not been saved."
            Dialog(self.app, "Discard your corrections?", text, answers).open()
        else:
            discard()
