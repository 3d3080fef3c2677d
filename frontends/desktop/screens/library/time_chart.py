"""A chart of one grade's solving times over the weeks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from lamplighter.frontends.desktop.player.statistics import Week
from lamplighter.frontends.desktop.player.wording import clock_time
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.scene.geometry import Box
from lamplighter.frontends.scene.theme import mix

_ROUND_SECONDS = (5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1200, 1800)
_MOST_LINES = 4
_DATE_WIDTH = 64


@dataclass
class TimeChart(Widget):
    """A bar for each week: solid up to its best time, and pale up to its median."""

    weeks: Sequence[Week]

    def draw(self, canvas: Canvas, state: State) -> None:
        theme = canvas.theme
        ink = mix(theme.accent, theme.warm, 0.3)
        scale, rest = self.box.cut_top(8)[1].cut_left(44, 8)
        dates, plot = rest.cut_right(_DATE_WIDTH / 2 - 12)[1].cut_bottom(18, 4)
        longest = max(1, *(week.typical for week in self.weeks if week.times))
        hours = 3600 * math.ceil(longest / _MOST_LINES / 3600)
        step = next((s for s in _ROUND_SECONDS if s * _MOST_LINES >= longest), hours)
        lines = math.ceil(longest / step)

        def level(seconds: float) -> float:
            return plot.bottom - plot.height * max(0, seconds) / (lines * step)

        for seconds in range(0, lines * step + 1, step):
            y = level(seconds)
            canvas.panel(Box(plot.x, y, plot.width, 1 / min(1, canvas.scale)), theme.edge, 0)
            label = scale._replace(y=y - 9, height=18)
            canvas.text(clock_time(seconds), label, 12, theme.muted, align="right")
        columns = plot.columns(len(self.weeks))
        for column, week in zip(columns, self.weeks, strict=True):
            if week.times:
                bar = column.centred(min(26, column.width * 0.72), column.height)
                for time, colour in (
                    (week.typical, mix(theme.panel, ink, 0.42)),
                    (min(week.times), ink),
                ):
                    top = min(level(time), plot.bottom - 2)
                    canvas.panel(bar._replace(y=top, height=plot.bottom - top), colour, 0)
        every = math.ceil(_DATE_WIDTH / columns[0].width)
        for column, week in list(zip(columns, self.weeks, strict=True))[::-every]:
            x = column.centre[0] - _DATE_WIDTH / 2
            day, place = week.monday, dates._replace(x=x, width=_DATE_WIDTH)
            canvas.text(f"{day.day} {day:%b}", place, 12, theme.muted, align="centre")
