"""The finish: sparks over the board, and a card with the result."""

import math
import random
from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from pygame import Surface

from lamplighter.frontends.desktop.board.marks import emblem
from lamplighter.frontends.desktop.player.attempt import Attempt
from lamplighter.frontends.desktop.player.wording import clock_time
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.desktop.ui.widgets import Label, Panel, Widgets
from lamplighter.frontends.scene.drawing import around, star
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import WHITE, Colour, Theme

_SPARKS, _SPARKS_SECONDS = 48, 2.2
_SMALLEST_MEDAL = 40
_LINE_LETTERS = 32


@dataclass
class Sparks(Widget):
    """Stars that rise, swell and shrink away. `progress` runs from 0 to 1."""

    progress: float

    @property
    def is_animating(self) -> bool:
        return True

    def draw(self, canvas: Canvas, state: State) -> None:
        rng, box = random.Random(1), self.box.inset(30)
        for _ in range(_SPARKS):
            across, down, delay, size, sway = (rng.random() for _ in range(5))
            age = (self.progress - 0.4 * delay) / 0.6
            if 0 < age < 1:
                x = box.x + box.width * across + 10 * math.sin(6 * (age + sway))
                y = box.y + box.height * (0.3 + 0.7 * down - 0.3 * age)
                # Few sizes, so that each is drawn once and reused.
                if side := 4 * round(math.sin(math.pi * age) * (5 + 6 * size)):
                    canvas.stamp(_spark(canvas.pixels(side) + 1, canvas.theme.wall), (x, y))


@lru_cache(maxsize=16)
def _spark(size: int, rim: Colour) -> Surface:
    """A white star with a dark rim, which shows on light and on walls alike."""
    drawing = SmoothDrawing(size)
    drawing.polygon(rim, star(0.5, 0.5, 0.5, 0.19, 4))
    drawing.polygon(WHITE, star(0.5, 0.5, 0.39, 0.13, 4))
    return drawing.finish()


@dataclass
class Medal(Widget):
    is_lantern: bool

    def draw(self, canvas: Canvas, state: State) -> None:
        theme, side = canvas.theme, min(self.box.width, self.box.height)
        x, y = self.box.centre
        canvas.glow((x, y), side * 0.53, theme.accent, 1)
        for ray in range(12):
            radius = side * (0.035, 0.055)[ray % 2]
            spot = around(x, y, side * 0.43, ray * 30)
            canvas.glow(spot, radius, theme.warm if theme.is_dark else theme.accent, 1)
        canvas.stamp(emblem(canvas.pixels(side * 0.8), is_lantern=self.is_lantern), (x, y))


def sparks(box: Box, seconds: float) -> Widgets:
    return [Sparks(box, seconds / _SPARKS_SECONDS)] if seconds < _SPARKS_SECONDS else []


def result_card(box: Box, attempt: Attempt, theme: Theme, shows_time: bool) -> Widgets:
    game, best = attempt.game, attempt.best_before
    shows_time = shows_time and attempt.is_timed
    lines = [("All lit!", 28, theme.warm, True)]
    if shows_time:
        lines.append((clock_time(attempt.seconds), 44, theme.text, True))
    lines += [(line, 16, theme.muted, False) for line in wrap(attempt.help_in_words, _LINE_LETTERS)]
    if shows_time and best is not None:
        is_best = attempt.seconds < best and not attempt.help_used
        lead = "A new best! It was" if is_best else "Your best of this kind is"
        if attempt.help_used:
            lead = "Your best without help is"
        text = f"{lead} {clock_time(best)}"
        lines.append((text, 16, theme.good if is_best else theme.muted, is_best))
    height = sum(size * 1.45 for _, size, _, _ in lines)
    inner = box.inset(16).centred(box.width, height + 160)
    medal, rest = inner.cut_top(inner.height - height - 6, 6)
    yield Panel(box, edge=theme.accent)
    if medal.height > _SMALLEST_MEDAL:
        yield Medal(medal, bool(game.puzzle.regions))
    for text, size, colour, bold in lines:
        line, rest = rest.cut_top(size * 1.45)
        yield Label(line, text, size, colour, bold=bold, align="centre")
