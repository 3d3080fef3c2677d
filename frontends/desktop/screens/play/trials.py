"""Trials in a game: their card, the badges on their first guesses, and what follows Reject."""

from dataclasses import dataclass, field
from functools import partial

import pygame

from lamplighter.engine import Cell, Mark, words
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp
from lamplighter.frontends.desktop.screens.play.adviser import APPLY_KEY, Adviser
from lamplighter.frontends.desktop.ui import text
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.desktop.ui.widgets import Widgets
from lamplighter.frontends.scene.cell_appearance import Highlight
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import WHITE, rgb

TRIAL_KEY = "t"
GUESS_COLOUR = rgb(0x0B47B5)  # with a white rim, it shows on every floor of every theme
_SMALLEST_NUMBERED_CELL = 22  # pixels


def trial_card(adviser: Adviser) -> Advice | None:
    game = adviser.game
    if not game.is_in_trial:
        return None
    depth, guess = game.trial_depth, game.trial_guesses[-1]
    advice = "Make your guess. New marks are blue until you accept them."
    if guess:
        noun = words.mark_word(game.puzzle, game.mark_at(*guess))
        advice = f"It began with the {noun} at {words.short_place(guess)}."
    buttons = (
        FollowUp("Deeper", TRIAL_KEY, game.start_trial, enabled=guess is not None),
        FollowUp("Accept", "a", game.accept_trial),
        FollowUp("Reject", "d", partial(_reject, adviser)),
    )
    return Advice(
        "Trial" if depth == 1 else f"Trial, level {depth}", advice, "trial", buttons=buttons
    )


def _reject(adviser: Adviser) -> None:
    """Reject the innermost trial, and offer the opposite of its first guess."""
    game = adviser.game
    if not game.is_in_trial:
        return
    cell = game.trial_guesses[-1]
    guess = cell and game.mark_at(*cell)
    game.reject_trial()
    opposite = Mark.CROSS if guess is Mark.BULB else Mark.BULB
    if cell and guess and game.mark_at(*cell) is not opposite:
        noun = words.mark_word(game.puzzle, opposite)
        advice = (
            f"You tried a {words.mark_word(game.puzzle, guess)} at {words.short_place(cell)}. "
            f"If that broke a rule, a {noun} goes there."
        )
        place = partial(adviser.place, [(*cell, opposite)])
        offer = FollowUp(f"Place the {noun}", APPLY_KEY, place, primary=True)
        adviser.view.cursor = cell
        adviser.view.reveal(cell)
        highlights = {cell: Highlight.TARGET}
        adviser.advise(Advice("Trial rejected", advice, "trial", "plain", highlights, (offer,)))


@dataclass
class GuessOverlay(Widget):
    """Frames each trial's first guess, with the trial's level. It is laid over the view."""

    guesses: list[Cell | None]
    view: BoardView = field(compare=False)

    def draw(self, canvas: Canvas, state: State) -> None:
        surface, camera = canvas.surface, self.view.camera
        clip, line = surface.get_clip(), max(2, camera.size // 16)
        surface.set_clip(camera.visible.clip(clip))
        for level, cell in enumerate(self.guesses, 1):
            if cell is None:
                continue
            rect = camera.rect_of(cell)
            if cell != self.view.drawn_cursor:
                pygame.draw.rect(surface, WHITE, rect, line + 1)
                pygame.draw.rect(surface, GUESS_COLOUR, rect, line)
            if camera.size >= _SMALLEST_NUMBERED_CELL:
                digits = text.rendered(str(level), max(10, camera.size * 3 // 10), WHITE, True)
                inked = digits.get_bounding_rect()
                badge = inked.inflate(2 * line + 2, 2 * line)
                badge.bottomright = rect.bottomright  # where a bulb is narrow
                pygame.draw.rect(surface, GUESS_COLOUR, badge)
                surface.blit(digits, (badge.x + line + 1, badge.y + line), inked)
        surface.set_clip(clip)


def guess_overlay(box: Box, view: BoardView, guesses: list[Cell | None]) -> Widgets:
    return [GuessOverlay(box, guesses, view)] if any(guesses) else []
