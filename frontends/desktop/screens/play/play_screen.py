"""The screen on which a puzzle is played."""

import math
from functools import lru_cache, partial

from lamplighter.engine import Cell, Game, Puzzle, SolveResult, SolveStatus, words
from lamplighter.engine.interface.basics import HINT_WAIT
from lamplighter.frontends.desktop.player import progress, wording
from lamplighter.frontends.desktop.player.attempt import Attempt, Help, Origin
from lamplighter.frontends.desktop.reasons import side_panel
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp
from lamplighter.frontends.desktop.reasons.side_panel import GAP
from lamplighter.frontends.desktop.screens.play import celebration, checks, hints, tool_panel
from lamplighter.frontends.desktop.screens.play.adviser import Adviser
from lamplighter.frontends.desktop.screens.play.board_input import PlayInput
from lamplighter.frontends.desktop.screens.play.note_overlay import note_overlay
from lamplighter.frontends.desktop.screens.play.note_picker import NOTE_KEY
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.copy_puzzle import copy_link, offer_copies
from lamplighter.frontends.desktop.shell.copy_result import copy_result
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Label, Panel, Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight, Highlights
from lamplighter.frontends.scene.geometry import Box

_SECONDS_UNTIL_THINKING_SHOWS = 0.2
_WAIT_BAR_STEPS = 50
_HEIGHT_FOR_LESSON_AND_CONTROLS = 680
_NEXT, _RESUME = "Next puzzle", "Resume"  # names of buttons that are given the focus
_VERDICTS = {
    SolveStatus.NONE: ("No solution", "This puzzle has no solution, so it cannot be finished."),
    SolveStatus.MULTIPLE: (
        "Several solutions",
        "This puzzle has more than one solution. Any of them wins, but at some point you will "
        "have to choose, and Hint cannot choose for you.",
    ),
    SolveStatus.UNIQUE: ("One solution", ""),
    SolveStatus.UNKNOWN: ("Solutions not counted", ""),
}


class PlayScreen(Screen):
    """An attempt in play. `on_next` opens the next puzzle, and `lesson` replaces the rules."""

    def __init__(self, app: App, attempt: Attempt, on_next: Action | None, lesson: str) -> None:
        super().__init__(app)
        self.is_paused = False
        self.has_saved_game = attempt.store is not None
        self._on_next = on_next
        self._lesson = lesson
        self._has_example = bool(lesson and progress.round_of(attempt.game.puzzle))
        self._is_beginner = self.has_saved_game and progress.is_beginner(app.store)
        self._verdict = ""
        self._begin(attempt)
        if attempt.origin == Origin.IMPORTED:
            blank = Game(attempt.game.puzzle)
            self.new_task().start(lambda cancel: blank.solve(cancel=cancel), self._on_counted)

    def _on_counted(self, result: SolveResult) -> None:
        self._verdict, warning = _VERDICTS[result.status]
        if warning:
            self.adviser.advise(Advice(self._verdict, warning, "warning", "bad"))

    def _begin(self, attempt: Attempt) -> None:
        self.attempt, self.game = attempt, attempt.game
        self._input = PlayInput(self.app, self.game)
        self.view, self._picker = self._input.view, self._input.note_picker
        self.adviser = Adviser(self, attempt, self.view)
        self.focus = self.view.identity
        self._was_complete = self.game.is_complete
        self._finished_at = -math.inf

    # State

    def update(self, area: Box) -> None:
        self._follow_game()
        game, settings = self.game, self.app.settings
        if not self.is_paused:
            self._advice = self._news() or self._standing_advice(area)
            if reason := self._advice.reason:
                reason.show_on(self.view)
            else:
                highlights = {} if game.is_complete else self._advice.highlights or self._beams()
                self.view.show(game, highlights, settings.live_errors, settings.animates)

    def tick(self) -> float:
        wait = self._input.tick()
        self._follow_game()
        is_running = self.app.is_in_front and not (self.is_paused or self.game.is_complete)
        self.attempt.tick(self.app.clock(), is_running=is_running)
        if is_running:
            wait = min(wait, 1.001 - self.attempt.seconds % 1)
        if self.game.hint_wait or self.adviser.seconds_thinking is not None:
            wait = min(wait, HINT_WAIT / _WAIT_BAR_STEPS)
        return wait

    def save(self) -> None:
        self.attempt.save()

    def on_hide(self) -> None:
        self.attempt.tick(self.app.clock(), is_running=False)

    def _follow_game(self) -> None:
        adviser = self.adviser
        if adviser.follow_game():
            if self._is_beginner and self.app.settings.live_errors:
                checks.explain_any_clash(adviser)
            checks.point_out_if_all_lit(adviser)
        if adviser.advice or adviser.seconds_thinking is not None or self.game.is_complete:
            self._picker.cancel()
        if self.game.is_complete == self._was_complete:
            return
        self._was_complete = self.game.is_complete
        self.focus = _NEXT if self._was_complete and self._on_next else self.view.identity
        if self._was_complete:
            self._finished_at = self.app.clock()
            self.game.accept_trial()
            self.attempt.tick(self._finished_at, is_running=False)
            self.attempt.save()

    # Commands

    def _tools(self) -> list[Command]:
        """The small buttons at the top right."""
        app, puzzle = self.app, self.game.puzzle
        rules, copy = partial(app.go_to.help, puzzle.variant), partial(offer_copies, app, puzzle)
        return [
            Command("Edit", "pencil", ("e",), self._edit, "Open it in the editor, which solves it"),
            Command("Copy", "copy", ("ctrl+shift+c",), copy, "Copy as a link or as text"),
            Command("Rules and controls", "help", ("f1", "?"), rules),
            Command("Settings", "settings", (",",), app.go_to.settings),
        ]

    def _rows(self) -> list[list[Command]]:
        """The large buttons, row by row."""
        game, adviser = self.game, self.adviser
        walk = partial(self.app.go_to.walkthrough, self.attempt)
        steps = Command("Walkthrough", "steps", ("s",), walk, "Step through the solution")
        if game.is_complete:
            again = Command("Play again", "reset", ("r",), self._play_again)
            onward = Command("Done", "forward", ("n",), self.go_back)
            if self._on_next:
                onward = Command("Next puzzle", "forward", ("n",), self._on_next, name=_NEXT)
            last_row = [steps]
            if self.attempt.origin == Origin.DAILY:
                copy = partial(copy_result, self.app, game.puzzle)
                last_row.append(Command("Copy result", "copy", ("c",), copy, "It spoils nothing"))
            return [[onward._replace(primary=True)], [again, self._history_commands()[0]], last_row]
        nudge, check = partial(hints.nudge, adviser), partial(checks.check, adviser)
        problems = partial(checks.list_problems, adviser)
        trial = [Command("Trial marks", "trial", ("t",), game.start_trial, "Try out an idea")]
        note = Command("One of these", "tie", (NOTE_KEY,), self._toggle_note, "Tie cells in a note")
        if game.is_in_trial:
            note = note._replace(label="Note", name=note.label)
            trial = [
                Command("Accept", "ticked", ("a",), game.accept_trial, "Keep the trial marks"),
                Command("Reject", "close", ("d",), game.reject_trial, "Drop the trial marks"),
            ]
        can_reset = game.has_marks or bool(game.notes)
        return [
            [
                Command("Nudge", "nudge", (hints.NUDGE_KEY,), nudge, "Where to look next"),
                self._hint_command(),
            ],
            [
                Command("Check", "check", ("c",), check, "Can it still be completed?"),
                Command("What’s left?", "search", ("i",), problems, "Why it is not complete"),
            ],
            [*trial, note],
            [steps, Command("Reset", "reset", ("r",), game.reset, "Clear all marks", can_reset)],
        ]

    def _icons(self) -> list[Command]:
        """The row of small buttons beneath them."""
        if self.game.is_complete:
            return []
        return [*self._history_commands(), *self.view.zoom_commands()]

    def _history_commands(self) -> list[Command]:
        game = self.game
        return [
            Command("Undo", "undo", ("u", "z", "ctrl+z"), game.undo, enabled=game.can_undo),
            Command("Redo", "redo", ("y", "ctrl+y", "ctrl+shift+z"), game.redo, "", game.can_redo),
        ]

    def _hint_command(self) -> Command:
        """The Hint command, whose button counts down while a hint must be waited for."""
        wait, tip = self.game.hint_wait, "Place one forced mark"
        label = f"Hint in {math.ceil(wait)}" if wait else "Hint"
        share = math.ceil(wait / HINT_WAIT * _WAIT_BAR_STEPS) / _WAIT_BAR_STEPS
        hint = partial(hints.hint, self.adviser)
        return Command(label, "bulb", ("h",), hint, tip, name="Hint", waiting=share)

    def shortcuts(self) -> dict[str, Action]:
        keys = keys_of(self._tools()) | {"p": self._toggle_pause}
        keys["ctrl+c"] = partial(copy_link, self.app, self.game.puzzle)
        if not self.is_paused:
            # These two act even while their buttons are not shown.
            keys |= {"r": self.game.reset} | ({"n": self._on_next} if self._on_next else {})
            keys |= keys_of(self.view.zoom_commands(), self._icons(), *self._rows())
            keys |= {button.key: button.action for button in self._advice.buttons if button.enabled}
        return keys

    def go_back(self) -> None:
        if self.adviser.seconds_thinking is not None:
            self.adviser.stop()
        elif self._advice.reason and not self.is_paused:
            self.adviser.dismiss()
        else:
            super().go_back()

    def _toggle_note(self) -> None:
        if self._picker.is_on:
            self._picker.finish()
        else:
            self.cancel_press()
            self.adviser.stop()
            self.adviser.dismiss()
            self._picker.is_on, self.focus = True, self.view.identity

    def _toggle_pause(self) -> None:
        self.cancel_press()
        self.is_paused = not (self.is_paused or self.game.is_complete)
        self.focus = _RESUME if self.is_paused else self.view.identity

    def _edit(self) -> None:
        attempt = self.attempt
        if not self.has_saved_game:  # a play-test, with the editor beneath it
            self.app.back()
        elif self.game.has_marks and not (attempt.is_recorded or attempt.help_used):
            text = "The editor can show the solution, so this attempt will count as helped."
            answers = {"Open it": self._open_editor, "Keep playing": None}
            Dialog(self.app, "Open the editor?", text, answers).open()
        else:
            self._open_editor()

    def _open_editor(self) -> None:
        if not self.attempt.is_recorded:
            self.attempt.help[Help.EDITOR] = 1
            self.attempt.save()
        navigation.edit(self.app, self.game.puzzle)

    def _play_again(self) -> None:
        self.cancel_press()
        self.close()
        blank = Game(self.game.puzzle, clock=self.app.clock)
        self._begin(Attempt(blank, self.attempt.store, self.attempt.origin))

    # Layout

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 14)
        yield from self._build_pause(body) if self.is_paused else self._build_body(body)
        yield from self._build_header(header)

    def _build_header(self, box: Box) -> Widgets:
        puzzle, tools = self.game.puzzle, self._tools()
        icons, box = box.cut_right(len(tools) * (box.height + GAP) - GAP, GAP)
        clock, box = box.cut_right(104 if self.app.settings.shows_clock else box.height, 14)
        is_unsaved = self.has_saved_game and not self.app.store.can_save
        facts = wording.facts_of(puzzle), self._verdict, "Cannot save" * is_unsaved
        yield from self.header(box, wording.title_of(puzzle), "  ·  ".join(filter(None, facts)))
        if not self.game.is_complete:
            is_shown = self.app.settings.shows_clock
            label = wording.clock_time(self.attempt.seconds) if is_shown else "Pause"
            icon, tip = ("play", "Resume") if self.is_paused else ("pause", "Pause")
            pause = Command(label, icon, ("p",), self._toggle_pause, tip, name="Clock")
            yield pause.button(clock, icon_only=not is_shown)
        yield from button_row(icons, tools, GAP, icon_only=True)

    def _build_pause(self, body: Box) -> Widgets:
        card = body.centred(340, 200)
        title, rest = card.inset(28).cut_top(44)
        button, text = rest.cut_bottom(46, 10)
        yield Panel(card, radius=18)
        yield Label(title, "Paused", 30, self.theme.warm, bold=True, align="centre")
        yield Label(text, "The clock has stopped.", 16, self.theme.muted, align="centre")
        yield Button(button, "Resume", self._toggle_pause, "play", primary=True, name=_RESUME)

    def _build_body(self, body: Box) -> Widgets:
        game, settings, commands = self.game, self.app.settings, (self._rows(), self._icons())
        needs_panel = game.is_complete or self._lesson
        has_rail = not needs_panel and tool_panel.is_rail_better(body, game.puzzle)
        lay_out = tool_panel.as_rail if has_rail else tool_panel.as_panel
        board, card, buttons = lay_out(body, *commands)
        notes = () if game.is_complete else note_overlay(board, self.view, game, self._picker.cells)
        yield from side_panel.board(board, self.view, self._advice, notes)
        if game.is_complete:
            if settings.animates:
                yield from celebration.sparks(board, self.app.clock() - self._finished_at)
            yield from celebration.result_card(card, self.attempt, self.theme, settings.shows_clock)
        elif has_rail:
            yield from side_panel.advice_strip(card, self._advice, self.app)
        else:
            yield from side_panel.advice_card(card, self._advice, self.app)
        yield from buttons

    def _beams(self) -> Highlights:
        cell = self.view.pointed_at
        return _beams_from(self.game.puzzle, cell) if cell and self.app.settings.shows_beams else {}

    def _news(self) -> Advice | None:
        if (self.adviser.seconds_thinking or 0) > _SECONDS_UNTIL_THINKING_SHOWS:
            text = "This one takes some searching. You can go on playing."
            stop = FollowUp("Stop", "escape", self.go_back)
            return Advice("Thinking…", text, "clock", buttons=(stop,))
        return self._picker.advice() if self._picker.is_on else self.adviser.advice

    def _standing_advice(self, area: Box) -> Advice:
        game, puzzle = self.game, self.game.puzzle
        if game.is_in_trial:
            text = "New marks are blue and ringed. Accept or reject them all in one step."
            return Advice("Trying it out", text, "trial")
        dark = words.quantity(game.lighting.dark_cell_count, words.cell_word(puzzle))
        bulb = words.bulb_word(puzzle)
        if self.app.settings.uses_toggle(puzzle.variant):
            how = f"Click to place or remove a {bulb}. Right-click or hold for a cross."
        else:
            how = f"Click for a {bulb}, again for a cross. Drag to cross out many."
        rules = wording.summary_of_rules(puzzle, self._lesson)
        example = FollowUp("Show me how", "m", partial(self.app.go_to.lesson, puzzle))
        buttons = (example,) if self._has_example and not game.is_complete else ()
        has_room = area.height > _HEIGHT_FOR_LESSON_AND_CONTROLS and not area.is_tall
        text = f"{rules}\n\n{how}" if has_room or not self._lesson else rules
        return Advice(f"{dark} to light", text, buttons=buttons)


@lru_cache(maxsize=1)
def _beams_from(puzzle: Puzzle, cell: Cell) -> Highlights:
    cells = [cell, *puzzle.cells_seen_from(*cell)] if puzzle.is_open(*cell) else []
    return dict.fromkeys(cells, Highlight.BEAM)
