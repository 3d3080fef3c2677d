"""The commands of a game that need only its adviser: history, Check, help and marking."""

import math
from functools import partial

from lamplighter.engine import Game
from lamplighter.frontends.desktop.screens.play import checks, hints
from lamplighter.frontends.desktop.screens.play.adviser import Adviser
from lamplighter.frontends.desktop.screens.play.trials import TRIAL_KEY
from lamplighter.frontends.desktop.ui.command import Command


def undo(game: Game) -> Command:
    return Command("Undo", "undo", ("u", "z", "ctrl+z"), game.undo, enabled=game.can_undo)


def redo(game: Game) -> Command:
    return Command("Redo", "redo", ("y", "ctrl+y", "ctrl+shift+z"), game.redo, "", game.can_redo)


def check(adviser: Adviser) -> Command:
    tip = "Are your marks right so far?"
    return Command("Check", "check", ("c",), partial(checks.check, adviser), tip)


def nudge(adviser: Adviser) -> Command:
    action = partial(hints.nudge, adviser)
    return Command("Nudge", "nudge", (hints.NUDGE_KEY,), action, "Where to look next")


def hint(adviser: Adviser) -> Command:
    """Its label counts down while a hint must be waited for."""
    wait, action = math.ceil(adviser.game.hint_wait), partial(hints.place_hint, adviser)
    label = f"Hint in {wait}" if wait else "Hint"
    return Command(label, "bulb", (hints.HINT_KEY,), action, "Place one certain mark", name="Hint")


def whats_left(adviser: Adviser) -> Command:
    action = partial(checks.list_problems, adviser)
    return Command("What’s left?", "search", ("i",), action, "Why it is not solved yet")


def start_trial(adviser: Adviser) -> Command:
    def start() -> None:
        adviser.dismiss()
        adviser.game.start_trial()

    label = "Start a deeper trial" if adviser.game.is_in_trial else "Start a trial"
    return Command(label, "trial", (TRIAL_KEY,), start, "Try out a guess")


def reset(game: Game) -> Command:
    can_reset = game.has_marks or bool(game.notes)
    return Command("Reset", "eraser", ("r",), game.reset, "Clear all your marks", can_reset)
