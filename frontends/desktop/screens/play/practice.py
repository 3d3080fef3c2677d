"""Practice: one position after another, in which to find a technique's mark."""

import math
import random
from functools import partial

from lamplighter.engine import Cell, Game, Mark, Variant, words
from lamplighter.engine.interface.coaching import abridged, candidates, frames_of_mistake
from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.desktop.player.skills import FINDS_TO_LEARN, Outcome, skills_of
from lamplighter.frontends.desktop.reasons import side_panel
from lamplighter.frontends.desktop.reasons.advice import Advice, advice_of
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.reasons.side_panel import GAP
from lamplighter.frontends.desktop.screens.play import layout
from lamplighter.frontends.desktop.screens.play.answer_input import AnswerInput
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widgets import Action, Choice, Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.geometry import Box
from lamplighter.puzzles.packs import practice
from lamplighter.puzzles.packs.lessons import technique_texts

_ROW_HEIGHT = 42
_WAITING = Advice("Thinking…", "Finding a position.", "clock")


class PracticeScreen(Screen):
    def __init__(self, app: App, variant: Variant, code: str) -> None:
        super().__init__(app)
        self.drill: practice.Drill | None = None
        self._variant, self._code = variant, code
        self._name = TECHNIQUES[code].name
        self._skill = skills_of(app.store)[code]
        self._input = AnswerInput(self._answer)
        self.view = self._input.view
        self._making = self.new_task()
        self._upcoming: practice.Drill | None = None
        self._next()

    # Positions

    def _next(self) -> None:
        """Show the position that is ready, if one is, and start on another."""
        self.cancel_press()
        self.drill, self._upcoming = self._upcoming, None
        self._input.game, self._advice = None, _WAITING
        if self.drill:
            self._begin(self.drill)
        if not self._making.is_running:
            seed, is_plain = random.randrange(10**9), not self._skill.is_learnt
            make = partial(practice.drill, self._variant, self._code, seed, is_plain=is_plain)
            self._making.start(make, self._on_made)

    def _on_made(self, drill: practice.Drill) -> None:
        self._upcoming = drill
        if not self.drill:
            self._next()

    def _begin(self, drill: practice.Drill) -> None:
        self.game = self._input.game = Game(drill.puzzle, drill.marks)
        self._has_had_second_try = False
        kinds = {mark for _, _, mark in drill.answers}
        self._input.mark = Mark.CROSS if Mark.CROSS in kinds else Mark.BULB
        self.view.cursor = candidates(self.game)[0]
        self.focus = self.view.identity
        cell, bulb = words.cell_word(drill.puzzle), words.bulb_word(drill.puzzle)
        title = f"Rule out one {cell}" if Mark.CROSS in kinds else f"Place one {bulb}"
        title = "Make one mark" if len(kinds) > 1 else title
        self._advice = Advice(title, technique_texts(self._variant)[self._code], "target")

    # Answers

    def _answer(self, cell: Cell, mark: Mark) -> None:
        drill, game, placement = self.drill, self.game, (*cell, mark)
        assert drill is not None
        noun = words.mark_word(game.puzzle, mark)
        if game.is_in_trial:
            if cell in game.trial_cells:
                game.set_mark(*cell, Mark.UNDECIDED)
            elif game.mark_at(*cell) is Mark.UNDECIDED:
                game.set_mark(*placement)
        elif placement in drill.answers:
            self._accept(cell, mark)
        elif cell not in candidates(game):
            self.app.notify(f"That {words.cell_word(game.puzzle)} is already lit or marked.")
        elif not drill.is_true(*placement):
            self._refute(f"Your {noun} at {words.short_place(cell)} was wrong.", cell, mark)
        elif self._has_had_second_try:
            self._miss(f"Your {noun} was right, but this technique does not give it.", cell)
        else:
            self._has_had_second_try = True
            text = (
                f"That {noun} is right, but this technique does not give it.\n\n{self._advice.text}"
            )
            self._advice = Advice("Try once more", text, "search")

    def _accept(self, cell: Cell, mark: Mark) -> None:
        assert self.drill is not None
        self._reason = Reason.of_step(self.drill.answers[*cell, mark], self._position())
        self.game.set_mark(*cell, mark)
        self._record(Outcome.FOUND)
        run = self._skill.run
        text = f"That makes {run} in a row." if run > 1 else f"“{self._name}” gives that mark."
        text += " You have learnt this one." if run == FINDS_TO_LEARN else ""
        self._advice = Advice("Found it", text, "check", "good", {cell: Highlight.TARGET})

    def _miss(self, verdict: str = "", cell: Cell | None = None) -> None:
        """Play the use that settles the player's cell, or else the nearest of the shortest."""
        assert self.drill is not None
        position = self._position()
        uses = [
            (math.dist(cell or mark[:2], mark[:2]), Reason.of_step(step, position))
            for mark, step in self.drill.answers.items()
        ]
        _, self._reason = min(uses, key=lambda use: (use[0] > 0, len(use[1].frames), use[0]))
        self._record(Outcome.MISSED)
        self._advice = advice_of(self._reason)
        if verdict:
            text = f"{verdict} Here is the step.\n\n{self._advice.text}"
            self._advice = self._advice._replace(title="Not that one", text=text, tone="bad")

    def _refute(self, verdict: str, cell: Cell, mark: Mark) -> None:
        """Play why a mark is wrong, unless the technique's own step settles its cell."""
        assert self.drill is not None
        self._miss(verdict, cell)
        position = self._position()
        if all(answer[:2] != cell for answer in self.drill.answers) and (
            frames := frames_of_mistake(position, (*cell, mark))
        ):
            why = advice_of(Reason("Why it is wrong", abridged(frames), position, position))
            text = f"{verdict} Here is why.\n\n{why.text}"
            self._advice = why._replace(title=self._advice.title, text=text, tone="bad")

    def _show_step(self) -> None:
        self._advice = advice_of(self._reason)

    def _position(self) -> Game:
        assert self.drill is not None
        return Game(self.drill.puzzle, self.drill.marks)

    def _record(self, outcome: Outcome) -> None:
        self.cancel_press()
        self._input.game = None
        self.app.store.add_outcome(self._code, outcome)
        self._skill = skills_of(self.app.store)[self._code]

    def _turn(self, count: int) -> None:
        shown = self._advice.reason
        self._advice = advice_of(shown.turned(count) if shown else self._reason)

    # Commands

    def _rows(self) -> list[list[Command]]:
        reason, onward_keys = self._advice.reason, ("right", "space", "enter")
        another = Command("Next position", "last", ("n",), self._next, name="Onward")
        if not self.drill:
            return []
        if self._input.game:
            trial = Command(
                "Start a trial", "trial", ("t",), self.game.start_trial, "Try out a guess"
            )
            if self.game.is_in_trial:
                trial = Command("End trial", "close", ("t", "d"), self.game.reject_trial)
            show = Command("Show me", "help", ("w",), self._miss, "It counts as a miss")
            return [[trial._replace(name="Trial"), show], [another]]
        is_step_to_come = reason is not None and reason.frames is not self._reason.frames
        if reason is None or (reason.is_at_end and not is_step_to_come):
            another = another._replace(keys=("n", "space", "enter"), primary=True)
        onward, back = partial(self._turn, 1), partial(self._turn, -1)
        if reason is None:
            return [[Command("Why?", "help", ("w",), onward)], [another]]
        turns = [
            Command("Previous", "back", ("left", "shift+w"), back, enabled=reason.position > 0),
            Command("Next", "forward", (*onward_keys, "w"), onward, enabled=not reason.is_at_end),
        ]
        if reason.is_at_end and is_step_to_come:
            turns[1] = turns[1]._replace(label="The step", action=self._show_step, enabled=True)
        return [[turns[0], turns[1]._replace(primary=True)], [another]]

    def _choose_mark(self, mark: Mark) -> None:
        self._input.mark = mark

    def shortcuts(self) -> dict[str, Action]:
        marks = {"1": Mark.BULB, "2": Mark.CROSS}
        keys = {key: partial(self._choose_mark, mark) for key, mark in marks.items()}
        return keys_of(*self._rows()) | keys

    # Layout

    def update(self, area: Box) -> None:
        self.view.hides_cursor = bool(self._advice.reason)
        if self._advice.reason:
            self._advice.reason.show_on(self.view)
        elif self.drill:
            highlights = self._advice.highlights or {}
            self.view.show(self.game, highlights, True, self.app.settings.animates)

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 14)
        rows, advice, asked = self._rows(), self._advice, self._input.game
        count = 3 if asked else 2
        body = body.centred(*layout.EXAMPLE_ROOM)
        board, card, tools = side_panel.split(body, count * (_ROW_HEIGHT + GAP) - GAP)
        lines = tools.rows(count, GAP)
        if asked and asked.is_in_trial:
            text = "These marks are not answers. End the trial to clear them, and then answer."
            advice = Advice("Trial", text, "trial")
        if self.drill:
            yield from side_panel.board(board, self.view, advice)
        yield from side_panel.advice_card(card, advice, self.app)
        if asked:
            marks = {Mark.BULB: words.bulb_word(asked.puzzle).title(), Mark.CROSS: "Cross"}
            tip = "What a click places (1, 2)"
            yield Choice(lines[0], "Mark", marks, self._input.mark, self._choose_mark, tip=tip)
        for line, row in zip(lines[-2:], rows, strict=False):
            yield from button_row(line, row, GAP)
        yield from self.header(header, f"Practice: {self._name}", self._skill.summary())
