"""Steps through the explained solution on a board of its own."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain

from lamplighter.engine import Cancel, ExplainStatus, Explanation, Game, Mark, Step, explain
from lamplighter.engine.interface.explaining import TECHNIQUES, steps_that_matter
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.player import wording
from lamplighter.frontends.desktop.player.attempt import Attempt, Help
from lamplighter.frontends.desktop.reasons import side_panel
from lamplighter.frontends.desktop.reasons.advice import Advice, advice_of
from lamplighter.frontends.desktop.reasons.reason import Reason, with_marks
from lamplighter.frontends.desktop.reasons.side_panel import GAP
from lamplighter.frontends.desktop.screens.play import layout
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widgets import Action, Choice, Label, Meter, Widgets
from lamplighter.frontends.scene.geometry import Box

_STEPS_A_PAGE = 10
_Marks = Sequence[tuple[int, int, Mark]]
Explained = tuple[Sequence[Step], Sequence[_Marks], str]
"""The steps, the marks of each, and how it ends."""


class WalkthroughScreen(Screen):
    def __init__(self, app: App, attempt: Attempt) -> None:
        super().__init__(app)
        self._attempt, played = attempt, attempt.game
        self._is_help_due = not attempt.is_recorded
        self.view = BoardView()
        self.focus = self.view.identity
        self._puzzle = played.puzzle
        self._own_marks = played.marks if played.has_marks and not played.is_complete else None
        self._explaining = self.new_task()
        self._start(from_own_marks=False)

    def _start(self, from_own_marks: bool) -> None:
        self._is_from_own_marks = from_own_marks
        self._first = self.game = Game(self._puzzle, self._own_marks if from_own_marks else None)
        self.steps: Sequence[Step] = ()
        self._placements: Sequence[_Marks] = ()
        self.position = 0
        """The number of the step that is showing, from 1."""
        self._ending = ""
        self._advice = Advice("Thinking…", "Working out the solution.", "clock")
        self._explaining.start(partial(_explained, self._first), self._on_explained)

    def _on_explained(self, answer: Explained) -> None:
        self.steps, self._placements, self._ending = answer
        self._go_to(0)

    def _go_to(self, position: int, *, at_end: bool = True) -> None:
        """Show a step: its conclusion, or else its first frame."""
        if self._explaining.is_running:
            return
        self.position = min(max(position, 0), len(self.steps))
        if self.position:
            earlier = chain.from_iterable(self._placements[: self.position - 1])
            reason = Reason.of_step(self.steps[self.position - 1], with_marks(self._first, earlier))
            self._show(reason.at_end() if at_end else reason)
        else:
            how = (
                "The Right and Left keys go through each reason. Down and Up skip a whole step. "
                "Your own marks stay as they are."
            )
            text = f"{self._ending}\n\n{how}" if self.steps else self._ending
            self.game, self._advice = (
                self._first,
                Advice("The solution, step by step", text, "steps"),
            )

    def _show(self, reason: Reason) -> None:
        if self._is_help_due:
            self._is_help_due = False
            self._attempt.help[Help.WALKTHROUGH] += 1
        is_last = reason.is_at_end and self.position == len(self.steps)
        self.game = reason.board
        self._advice = advice_of(reason, footnote=self._ending if is_last else "")
        self.view.reveal(*reason.places)

    def _turn(self, count: int) -> None:
        """Go one frame on or back, into the next step where this one ends."""
        reason = self._advice.reason
        if reason and 0 <= reason.position + count < len(reason.frames):
            self._show(reason.turned(count))
        elif self.position + count <= len(self.steps):
            self._go_to(self.position + count, at_end=count < 0)

    def _finish_step(self) -> None:
        reason = self._advice.reason
        self._go_to(self.position + (reason is None or reason.is_at_end))

    def _step_commands(self) -> list[Command]:
        onward_keys = "right", "space", "enter"
        return [
            Command("First step", "first", ("home",), partial(self._go_to, 0)),
            Command("Previous", "back", ("left",), partial(self._turn, -1)),
            Command("Next", "forward", onward_keys, partial(self._turn, 1), primary=True),
            Command("Last step", "last", ("end",), partial(self._go_to, len(self.steps))),
        ]

    def shortcuts(self) -> dict[str, Action]:
        return keys_of(self._step_commands(), self.view.zoom_commands()) | {
            "up": partial(self._go_to, self.position - 1),
            "down": self._finish_step,
            "page up": partial(self._go_to, self.position - _STEPS_A_PAGE),
            "page down": partial(self._go_to, self.position + _STEPS_A_PAGE),
            "s": self.go_back,
        }

    def tick(self) -> float:
        """Reading the solution is part of the attempt, so its clock runs on."""
        is_running = self.app.is_in_front and not self._attempt.game.is_complete
        self._attempt.tick(self.app.clock(), is_running=is_running)
        return math.inf

    def save(self) -> None:
        self._attempt.save()

    def on_hide(self) -> None:
        self._attempt.tick(self.app.clock(), is_running=False)

    def update(self, area: Box) -> None:
        if reason := self._advice.reason:
            reason.show_on(self.view)
        else:
            self.view.show(self.game, {})

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 14)
        board, card, tools = side_panel.split(body, 136)
        if not body.is_tall:
            is_zoomed = self.view.camera.has_been_zoomed
            board, column, _ = layout.with_column(body, self._puzzle, is_zoomed)
            card, tools = card._replace(x=column.x), tools._replace(x=column.x)
        progress, tools = tools.cut_top(36, GAP)
        count, meter = progress.cut_top(24, 4)
        steps, zoom = tools.rows(2, GAP)
        here, last = self.position, len(self.steps)
        yield from side_panel.board(board, self.view, self._advice)
        yield from side_panel.advice_card(card, self._advice, self.app)
        yield Label(count, f"Step {here} of {last}", 15, self.theme.muted, align="centre")
        yield Meter(meter.inset(0, 1), here / max(1, last))
        yield from button_row(steps, self._step_commands(), GAP, icon_only=True)
        yield from button_row(zoom, self.view.zoom_commands(), GAP, icon_only=True)
        if self._own_marks:
            choice, header = header.cut_right(276, 14)
            options = {False: "From the start", True: "From my marks"}
            yield Choice(choice, "Start", options, self._is_from_own_marks, self._start)
        yield from self.header(header, "Walkthrough", wording.title_of(self._puzzle))


def _explained(game: Game, cancel: Cancel) -> Explained:
    """The explanation, without the steps that only cross lit cells or that lead nowhere."""
    explanation = explain(game, lit_steps=False, cancel=cancel)
    is_solved = explanation.status is ExplainStatus.SOLVED
    steps = steps_that_matter(explanation.steps) if is_solved else explanation.steps
    return steps, [step.marks for step in steps], _ending(explanation)


def _ending(explanation: Explanation) -> str:
    """How the steps end. The explanation's own text would count those left out here."""
    if explanation.status is ExplainStatus.STUCK:
        return "The steps stop short of the end: there are several solutions, or it takes a search."
    if explanation.status is ExplainStatus.INCONCLUSIVE:
        return "The steps stop short of the end, as the search ran out of time."
    if explanation.status is ExplainStatus.MISTAKE:
        return explanation.text
    hardest = explanation.technique and TECHNIQUES[explanation.technique].name
    because = f", and the hardest step is “{hardest}”" if hardest else ""
    return f"These steps solve it. The grade is {explanation.difficulty}{because}."
