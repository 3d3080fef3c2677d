"""The screen on which a puzzle is played."""

import math
from functools import lru_cache, partial

from lamplighter.engine import Cell, Game, Puzzle, SolveResult, SolveStatus
from lamplighter.frontends.desktop.player import progress, wording
from lamplighter.frontends.desktop.player.attempt import Attempt, Help, Origin
from lamplighter.frontends.desktop.reasons import side_panel
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp
from lamplighter.frontends.desktop.reasons.side_panel import GAP
from lamplighter.frontends.desktop.screens.play import celebration, checks, commands, layout, trials
from lamplighter.frontends.desktop.screens.play.adviser import Adviser
from lamplighter.frontends.desktop.screens.play.board_input import PlayInput
from lamplighter.frontends.desktop.screens.play.board_tools import BoardTools
from lamplighter.frontends.desktop.screens.play.hints import HINT_KEY, page_keys
from lamplighter.frontends.desktop.screens.play.note_overlay import note_overlay
from lamplighter.frontends.desktop.screens.play.note_picker import NOTE_KEY
from lamplighter.frontends.desktop.screens.play.teaching import Teaching
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.copy_puzzle import copy_link, offer_copies
from lamplighter.frontends.desktop.shell.copy_result import copy_result
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.shell.screen import HEADER_HEIGHT, MARGIN, Screen
from lamplighter.frontends.desktop.ui.command import Command, button_row, keys_of
from lamplighter.frontends.desktop.ui.menu import menu_column, menu_strip
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Label, Panel, Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight, Highlights
from lamplighter.frontends.scene.geometry import Box

_SECONDS_UNTIL_THINKING_SHOWS = 0.2
_ROW_HEIGHT, _NARROW_HEADER, _TALLEST_COLUMN = 40, 900, 560
_HELP, _MORE = "Help", "More"  # the menus
_HELP_KEY, _MORE_KEY = "/", "."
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
    """An attempt in play. `on_next` opens the next puzzle, and `lesson` stands beside it."""

    def __init__(self, app: App, attempt: Attempt, on_next: Action | None, lesson: str) -> None:
        super().__init__(app)
        self.is_paused = False
        self.has_saved_game = attempt.store is not None
        self._on_next = on_next
        self._is_beginner = self.has_saved_game and progress.is_beginner(app.store)
        puzzle = attempt.game.puzzle
        self._teaching = Teaching(app, puzzle, lesson, is_play_test=not self.has_saved_game)
        self._verdict = ""
        self._begin(attempt)
        if attempt.origin == Origin.IMPORTED:
            blank = Game(attempt.game.puzzle)
            self.new_task().start(lambda cancel: blank.solve(cancel=cancel), self._on_counted)

    def _begin(self, attempt: Attempt) -> None:
        self.attempt, self.game = attempt, attempt.game
        self._input = PlayInput(self.app, self.game)
        self.view, self._picker = self._input.view, self._input.note_picker
        self.adviser = Adviser(self, attempt, self.view)
        self._board_tools = BoardTools(self.app, self.game, self.view)
        self.focus = self.view.identity
        self._was_complete = self.game.is_complete
        self._finished_at = -math.inf
        self._menu = ""
        """The name of the menu that is open, if one is."""
        self._advice: Advice | None = None
        """The answer to what the player last asked."""
        self._unasked: Advice | None = None
        """The last advice that came by itself. Escape closes any other before it leaves."""
        self._cards: list[Advice] = []
        """All the cards on show. A strip has room only for the last."""

    def _on_counted(self, result: SolveResult) -> None:
        self._verdict, warning = _VERDICTS[result.status]
        if warning:
            self.adviser.advise(Advice(self._verdict, warning, "warning", "bad"))
            self._unasked = self.adviser.advice

    # State

    def update(self, area: Box) -> None:
        self._follow_game()
        game, settings = self.game, self.app.settings
        if self.is_paused:
            return
        self._advice = advice = None if game.is_complete else self._current_advice()
        self._cards = [card for card in (trials.trial_card(self.adviser), advice) if card]
        if not (self._cards or game.is_complete) and (teaching := self._teaching.card()):
            self._cards = [teaching]
        if advice and advice.reason:
            advice.reason.show_on(self.view)
        else:
            pointed_at = (advice and advice.highlights) or {}
            highlights = {} if game.is_complete else pointed_at or self._beams()
            named = *pointed_at, *filter(None, game.trial_guesses[-1:])
            style = settings.live_errors, settings.animates
            self.view.show(game, highlights, *style, named=named, framed=self._framed_guesses())

    def tick(self) -> float:
        wait = self._input.tick()
        self._follow_game()
        is_running = self.app.is_in_front and not (self.is_paused or self.game.is_complete)
        self.attempt.tick(self.app.clock(), is_running=is_running)
        if is_running:
            wait = min(wait, 1.001 - self.attempt.seconds % 1)
        if self.game.hint_wait:
            wait = min(wait, self.game.hint_wait % 1 + 0.001)
        if self.adviser.seconds_thinking is not None:
            wait = min(wait, _SECONDS_UNTIL_THINKING_SHOWS / 2)
        return wait

    def save(self) -> None:
        self.attempt.save()

    def on_hide(self) -> None:
        self.attempt.tick(self.app.clock(), is_running=False)

    def _follow_game(self) -> None:
        adviser = self.adviser
        if adviser.follow_game():
            self._close_menu()
            if self._is_beginner and self.app.settings.live_errors:
                checks.explain_any_clash(adviser)
            checks.point_out_if_all_lit(adviser)
            self._unasked = adviser.advice
        if adviser.advice or adviser.seconds_thinking is not None or self.game.is_complete:
            self._picker.cancel()
        if self.game.is_complete == self._was_complete:
            return
        self._was_complete = self.game.is_complete
        self.focus = _NEXT if self._was_complete and self._on_next else self.view.identity
        if self._was_complete:
            self._finished_at = self.app.clock()
            while self.game.is_in_trial:
                self.game.accept_trial()
            self.attempt.tick(self._finished_at, is_running=False)
            self.attempt.save()

    # Commands

    def _toolbar(self) -> list[Command]:
        """The buttons that are always on show."""
        game = self.game
        help_, more = (
            Command(name, icon, (key,), partial(self._toggle_menu, name), tip)
            for name, icon, key, tip in (
                (_HELP, "help", _HELP_KEY, "Nudges, hints and the rules"),
                (_MORE, "more", _MORE_KEY, "Trials, notes, zoom and settings"),
            )
        )
        in_play = [] if game.is_complete else [commands.check(self.adviser), help_]
        buttons = commands.undo(game), commands.redo(game), *in_play, more
        return [button._replace(primary=button.label == self._menu) for button in buttons]

    def _help_menu(self) -> list[Command]:
        helpers = commands.nudge, commands.hint, commands.whats_left
        return [*(make(self.adviser) for make in helpers), self._walkthrough(), self._rules()]

    def _more_menu(self) -> list[Command]:
        if self.game.is_complete:
            return [*self._other_screens(), self._rules()]
        tip = "Note a few cells, of which one must have a bulb"
        return [
            commands.start_trial(self.adviser),
            Command("One of these", "tie", (NOTE_KEY,), self._toggle_note, tip),
            self._board_tools.switch_command(),
            commands.reset(self.game),
            *self.view.zoom_commands(),
            *self._other_screens(),
            *self._next_puzzle(),
        ]

    def _next_puzzle(self) -> list[Command]:
        go_on = self._on_next
        return [Command("Next puzzle", "forward", ("n",), go_on, name=_NEXT)] if go_on else []

    def _other_screens(self) -> list[Command]:
        copy = partial(offer_copies, self.app, self.game.puzzle)
        return [
            Command("Copy", "copy", ("ctrl+shift+c",), copy, "Copy the puzzle as a link or text"),
            Command("Edit", "editor", ("e",), self._edit, "Open the puzzle in the editor"),
            Command("Settings", "settings", (",",), self.app.go_to.settings),
        ]

    def _rules(self) -> Command:
        rules = partial(self.app.go_to.help, self.game.puzzle.variant)
        return Command("How to play", "book", ("?", "f1"), rules, "The rules and controls")

    def _walkthrough(self) -> Command:
        walk = partial(self.app.go_to.walkthrough, self.attempt)
        return Command("Walkthrough", "steps", ("s",), walk, "The whole solution")

    def _finish_rows(self) -> list[list[Command]]:
        """The buttons beneath the result."""
        [onward] = self._next_puzzle() or [Command("Done", "forward", ("n",), self.go_back)]
        again = Command("Play again", "reset", ("r",), self._play_again)
        rows = [[onward._replace(primary=True)], [again, self._walkthrough()]]
        if self.attempt.origin == Origin.DAILY:
            copy = partial(copy_result, self.app, self.game.puzzle)
            rows.append([Command("Copy result", "copy", ("c",), copy, "Share it without spoilers")])
        return rows

    def shortcuts(self) -> dict[str, Action]:
        keys = keys_of(self._other_screens(), [self._rules()]) | {"p": self._toggle_pause}
        keys["ctrl+c"] = partial(copy_link, self.app, self.game.puzzle)
        if self.is_paused:
            return keys
        keys |= {button.key: button.action for button in self._teaching.buttons}
        rows = self._finish_rows() if self.game.is_complete else [self._help_menu()]
        keys |= keys_of(self._toolbar(), self._more_menu(), self.view.zoom_commands(), *rows)
        for card in self._cards:
            keys |= {button.key: button.action for button in card.buttons if button.enabled}
        if self._advice and not self._menu:
            keys |= page_keys(self._advice)
        return self._closing_menu(keys)

    def _closing_menu(self, actions: dict[str, Action]) -> dict[str, Action]:
        """The actions of keys, made to close the menu first, unless they zoom or open one."""

        def close_and_act(action: Action) -> None:
            self._close_menu()
            action()

        exempt = {_HELP_KEY, _MORE_KEY, *keys_of(self.view.zoom_commands())}
        return {
            k: act if k in exempt else partial(close_and_act, act) for k, act in actions.items()
        }

    def _as_buttons(self, row: list[Command]) -> list[Command]:
        """The commands, made to close an open menu as their keys do."""
        if not self._menu:
            return row
        actions = self._closing_menu(keys_of(row))
        return [command._replace(action=actions[command.keys[0]]) for command in row]

    def _toggle_menu(self, name: str) -> None:
        if self._menu == name:
            self._close_menu()
        else:
            self._picker.cancel()
            self._menu = name
            first = self._menu_items()[0]
            self.focus = first.name or first.label

    def _close_menu(self) -> None:
        if self._menu:
            self._menu, self.focus = "", self.view.identity

    def _menu_items(self) -> list[Command]:
        return self._as_buttons(self._help_menu() if self._menu == _HELP else self._more_menu())

    def go_back(self) -> None:
        if self._menu:
            self._close_menu()
        elif self.adviser.seconds_thinking is not None:
            self.adviser.stop()
        elif self.adviser.advice not in (None, self._unasked) and not self.is_paused:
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
        self._close_menu()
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
        self._begin(self.attempt.again(blank))

    # Layout

    def build(self, area: Box) -> Widgets:
        header, body = area.inset(MARGIN).cut_top(HEADER_HEIGHT, 14)
        if self.is_paused:
            yield from self._build_pause(body)
        elif self.game.is_complete:
            yield from self._build_finish(body)
        else:
            yield from self._build_game(body)
        yield from self._build_header(header)

    def _build_header(self, box: Box) -> Widgets:
        """The title, the clock and the toolbar, in which only Undo, Check and Help have boxes."""
        is_narrow, buttons = box.width < _NARROW_HEADER, []
        for command in reversed(self._as_buttons(self._toolbar())):
            is_quiet = command.label in ("Redo", _MORE)
            icon_only = command.label == "Redo" or (is_quiet and is_narrow)
            width = 40 if icon_only else 84 if is_quiet or is_narrow else 100
            place, box = box.cut_right(width, 6)
            buttons.append(command.button(place, icon_only=icon_only, quiet=is_quiet))
        shows_clock = self.app.settings.shows_clock
        clock, box = box.cut_right(92 if shows_clock else 40, 4)
        puzzle, is_unsaved = self.game.puzzle, self.has_saved_game and not self.app.store.can_save
        facts = "Cannot save" * is_unsaved, wording.facts_of(puzzle), self._verdict
        yield from self.header(box, wording.title_of(puzzle), "  ·  ".join(filter(None, facts)))
        if not self.game.is_complete:
            label = wording.clock_time(self.attempt.seconds) if shows_clock else "Pause"
            icon, tip = ("play", "Resume") if self.is_paused else ("pause", "Pause")
            pause = Command(label, icon, ("p",), self._toggle_pause, tip, name="Clock")
            yield pause.button(clock, icon_only=not shows_clock, quiet=True)
        if not self.is_paused:
            yield from reversed(buttons)

    def _build_pause(self, body: Box) -> Widgets:
        card = body.centred(340, 200)
        title, rest = card.inset(28).cut_top(44)
        button, text = rest.cut_bottom(46, 10)
        yield Panel(card, radius=18)
        yield Label(title, "Paused", 30, self.theme.warm, bold=True, align="centre")
        yield Label(text, "The clock has stopped.", 16, self.theme.muted, align="centre")
        yield Button(button, "Resume", self._toggle_pause, "play", primary=True, name=_RESUME)

    def _build_finish(self, body: Box) -> Widgets:
        settings, rows = self.app.settings, self._finish_rows()
        height = len(rows) * (_ROW_HEIGHT + GAP) - GAP
        if body.is_tall:
            board, card, tools = side_panel.split(body, height)
        else:
            is_zoomed = self.view.camera.has_been_zoomed
            board, column, _ = layout.with_column(body, self.game.puzzle, is_zoomed)
            tools, card = column.cut_top(min(column.height, _TALLEST_COLUMN))[0].cut_bottom(
                height, 12
            )
        yield from side_panel.board(board, self.view, None)
        if settings.animates:
            yield from celebration.sparks(board, self.app.clock() - self._finished_at)
        if self._menu:
            yield from menu_column(card, self._menu_items(), has_details=False)
        else:
            yield from celebration.result_card(card, self.attempt, self.theme, settings.shows_clock)
        for line, row in zip(tools.rows(len(rows), GAP), rows, strict=True):
            yield from button_row(line, row, GAP)

    def _build_game(self, body: Box) -> Widgets:
        game, view = self.game, self.view
        board, room, is_strip = layout.lay_out(body, game.puzzle, view.camera.has_been_zoomed)
        notes = note_overlay(board, view, game, self._picker.cells)
        overlays = *notes, *trials.guess_overlay(board, view, self._framed_guesses())
        yield from side_panel.board(board, view, self._advice, overlays)
        if self._menu:
            menu = menu_strip if is_strip else menu_column
            room = room._replace(x=body.right - room.width)  # beneath its button
            yield from menu(room, self._menu_items(), has_details=self._menu == _HELP)
        elif is_strip and self._cards:
            yield from side_panel.advice_strip(room, self._cards[-1], self.app)
        elif is_strip:
            yield from self._board_tools.build_strip(room)
        else:
            yield from self._build_column(room)

    def _build_column(self, room: Box) -> Widgets:
        for card in self._cards:
            place, room = room.cut_top(side_panel.card_height(card, room, self.app), GAP)
            name = side_panel.MAIN_BUTTON if card is self._cards[-1] else card.buttons[-1].label
            yield from side_panel.advice_card(place, card, self.app, name)
        yield from self._board_tools.build_column(room)

    def _framed_guesses(self) -> list[Cell | None]:
        """A guess that the advice points at is left bare, so that its highlight shows."""
        pointed_at = (self._advice and self._advice.highlights) or {}
        return [None if cell in pointed_at else cell for cell in self.game.trial_guesses]

    def _beams(self) -> Highlights:
        cell = self.view.pointed_at
        return _beams_from(self.game.puzzle, cell) if cell and self.app.settings.shows_beams else {}

    def _current_advice(self) -> Advice | None:
        if (self.adviser.seconds_thinking or 0) > _SECONDS_UNTIL_THINKING_SHOWS:
            text = "This one takes some searching. You can go on playing."
            stop = FollowUp("Stop", "escape", self.go_back)
            return Advice("Thinking…", text, "clock", buttons=(stop,))
        if self._picker.is_on:
            return self._picker.advice()
        advice = self.adviser.advice
        if advice and self.game.hint_wait:
            countdown = commands.hint(self.adviser).label
            buttons = (
                button._replace(label=countdown, enabled=False)
                if button.key == HINT_KEY
                else button
                for button in advice.buttons
            )
            return advice._replace(buttons=tuple(buttons))
        return advice


@lru_cache(maxsize=1)
def _beams_from(puzzle: Puzzle, cell: Cell) -> Highlights:
    cells = [cell, *puzzle.cells_seen_from(*cell)] if puzzle.is_open(*cell) else []
    return dict.fromkeys(cells, Highlight.BEAM)
