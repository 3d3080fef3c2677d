"""Plays a campaign round's technique on another board, so that the puzzle is not given away."""

from collections.abc import Sequence
from functools import partial

from lamplighter.engine import Cancel, Puzzle, Variant
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.player import progress
from lamplighter.frontends.desktop.reasons import side_panel
from lamplighter.frontends.desktop.reasons.advice import Advice, advice_of
from lamplighter.frontends.desktop.reasons.reason import (
    Reason,
)
from lamplighter.frontends.desktop.reasons.side_panel import GAP
from lamplighter.frontends.desktop.screens.play import layout
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widgets import Action, Widgets
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs import practice


class LessonScreen(Screen):
    def __init__(self, app: App, puzzle: Puzzle) -> None:
        """Teach the round that a campaign puzzle is in."""
        super().__init__(app)
        self.view = BoardView()
        self.focus = self.view.identity
        stage = progress.round_of(puzzle)
        assert stage is not None
        self._round = stage
        self._frames: Sequence[Reason] = ()
        self._position = 0
        self._advice = Advice("Thinking…", "Finding an example.", "clock")
        self.new_task().start(partial(_examples, puzzle.variant, stage.techniques), self._on_found)

    def _on_found(self, examples: Sequence[Reason]) -> None:
        self._frames = [one.turned(count) for one in examples for count in range(len(one.frames))]
        self._turn(0)

    def _turn(self, count: int) -> None:
        if not self._frames:
            return
        if self._position + count == len(self._frames):
            self.go_back()
            return
        self._position = max(0, self._position + count)
        reason = self._frames[self._position]
        self._advice = advice_of(reason, footnote=self._round.lesson if reason.is_at_end else "")
        self.view.reveal(*reason.places)

    def _commands(self) -> list[Command]:
        label = "Your turn" if self._position == len(self._frames) - 1 else "Next"
        keys = "right", "space", "enter"
        return [
            Command("Previous", "back", ("left",), partial(self._turn, -1), "", self._position > 0),
            Command(label, "forward", keys, partial(self._turn, 1), primary=True, name="Next"),
        ]

    def shortcuts(self) -> dict[str, Action]:
        return keys_of(self._commands()) | {"m": self.go_back}

    def update(self, area: Box) -> None:
        if reason := self._advice.reason:
            reason.show_on(self.view)

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 14)
        body = body.centred(*layout.EXAMPLE_ROOM)
        board, card, tools = side_panel.split(body, 46)
        if self._frames:
            yield from side_panel.board(board, self.view, self._advice)
        yield from side_panel.advice_card(card, self._advice, self.app)
        yield from button_row(tools, self._commands(), GAP)
        yield from self.header(header, self._round.title, "An example, on another board")


def _examples(variant: Variant, codes: Sequence[str], cancel: Cancel) -> list[Reason]:
    examples = (practice.example(variant, code, cancel) for code in codes)
    return [Reason.of_step(step, before) for before, step in examples]
