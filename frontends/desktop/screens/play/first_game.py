"""A first game, which teaches the rules in five clicks on a tiny board."""

from itertools import product
from typing import NamedTuple

from lamplighter.engine import Cell, Game, Mark, Puzzle
from lamplighter.frontends.desktop.reasons import side_panel
from lamplighter.frontends.desktop.reasons.advice import Advice
from lamplighter.frontends.desktop.screens.play import celebration
from lamplighter.frontends.desktop.screens.play.board_input import PlayInput
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, keys_of
from lamplighter.frontends.desktop.ui.widgets import Action, Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.geometry import Box

_ONWARD = "Onward"
_ROOM = {False: (860, 380), True: (600, 680)}  # by whether it is tall: the words stay by the board


class Stage(NamedTuple):
    title: str
    text: str
    cell: Cell | None = None
    """The cell that the player is asked to click."""


_LIGHT = Stage(
    "Light every cell",
    "A bulb lights its row and its column.\n\nClick the outlined cell, or press Space.",
    (0, 0),
)
_WALLS = Stage(
    "Walls stop light", "The cell behind the wall is still dark.\n\nGive it a bulb.", (0, 3)
)
_BREAK_A_RULE = Stage("Now break a rule", "Put a bulb on this cell, which is already lit.", (2, 0))
_CLASH = Stage(
    "A clash", "No bulb may shine on another.\n\nClick the outlined one to take it away."
)
_STRAY = Stage(
    "One step at a time",
    "Another cell comes first.\n\nClick the outlined bulb to take it away.",
)
_NUMBERS = Stage(
    "Numbers count bulbs",
    "This 1 needs exactly one bulb next to it.\n\nLight the last two cells with one bulb.",
)
_CROSSES = "A cross is only your note that no bulb goes there."
_WRONG_SIDE = Stage(
    "Nearly",
    "The 1 still has no bulb. Diagonals do not count.\n\nMove this bulb one cell to the right.",
    (1, 1),
)
_DONE = Stage(
    "All lit!",
    "Every cell is lit, no bulbs clash, and the 1 has its bulb. That is the whole game.",
)


class FirstGameScreen(Screen):
    """The player may click anywhere: the stage follows from the board. `then` comes after."""

    def __init__(self, app: App, then: Action | None) -> None:
        super().__init__(app)
        self.game = Game(Puzzle(["..#.", "....", ".#1."]))
        self._input = PlayInput(app, self.game, is_simple=True)
        self.view = self._input.view
        self.focus = self.view.identity
        self._then = then
        self._has_clashed = False
        self._position = self.game.lighting
        self._stage = _LIGHT
        self._stage_began_at = app.clock()

    def tick(self) -> float:
        return self._input.tick()

    def update(self, area: Box) -> None:
        stage = self._present_stage()
        self._has_clashed |= stage.title == _CLASH.title
        if stage != self._stage:
            self._stage, self._stage_began_at = stage, self.app.clock()
            self.focus = _ONWARD if stage is _DONE else self.focus
        if self.game.lighting is not self._position:  # after any move, Space does what is asked
            self._position, self.view.cursor = self.game.lighting, stage.cell or _WRONG_SIDE.cell
        highlights = {stage.cell: Highlight.TARGET} if stage.cell else {}
        self.view.show(self.game, highlights, True, self.app.settings.animates, named=())

    def _present_stage(self) -> Stage:
        game = self.game
        if game.is_complete:
            return _DONE
        asked_for = _LIGHT.cell, _WALLS.cell
        if clashing := [at for p in game.problems() if p.kind == "clash" for at in p.cells]:
            return _CLASH._replace(cell=min(clashing, key=asked_for.__contains__))
        for stage in (_LIGHT, _WALLS):
            if stage.cell and game.mark_at(*stage.cell) is not Mark.BULB:
                cells = product(range(game.puzzle.rows), range(game.puzzle.columns))
                bulbs = (at for at in cells if game.marks[at[0]][at[1]] == Mark.BULB.symbol)
                stray = next((at for at in bulbs if at not in asked_for), None)
                return _STRAY._replace(cell=stray) if stray else stage
        if not self._has_clashed:
            return _BREAK_A_RULE
        return _NUMBERS if game.lighting.dark_cell_count else _WRONG_SIDE

    def _leave(self) -> None:
        self.app.back()
        if self._then:
            self._then()

    def _onward(self) -> Command:
        is_done = self._stage is _DONE
        label = ("Start the campaign" if self._then else "Done") if is_done else "Skip"
        return Command(label, "forward", ("n", "s"), self._leave, primary=is_done, name=_ONWARD)

    def shortcuts(self) -> dict[str, Action]:
        return keys_of([self._onward()])

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 14)
        board, card, button = side_panel.split(body.centred(*_ROOM[body.is_tall]), 46)
        advice = Advice(self._stage.title, self._stage.text)
        if advice.title == _CLASH.title:
            advice = advice._replace(icon="warning", tone="bad")
        elif self._stage is _NUMBERS and "x" in "".join(self.game.marks):
            advice = advice._replace(text=f"{advice.text}\n\n{_CROSSES}")
        yield from side_panel.board(board, self.view, advice)
        if self._stage is _DONE and self.app.settings.animates:
            yield from celebration.sparks(board, self.app.clock() - self._stage_began_at)
        yield from side_panel.advice_card(card, advice, self.app)
        yield self._onward().button(button)
        yield from self.header(header, "A first game", "The rules, in five clicks")
