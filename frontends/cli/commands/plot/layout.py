"""Lays out the plot: axes, a rising curve for each solver, and a legend beneath."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from lamplighter.frontends.cli.commands.plot import labels
from lamplighter.frontends.cli.commands.plot.pens import Pen
from lamplighter.frontends.cli.commands.plot.shapes import Figure, Point, Polyline, Shape, Text

TITLE = "Puzzles solved against time"
WIDTH, MARGIN = 800, 24
RIGHT, TOP, BOTTOM = WIDTH - 36, 84, 424
LEGEND_TOP, LEGEND_ROW = BOTTOM + 82, 22
TITLE_SIZE, TEXT_SIZE = 18, 13
MARKER_SPACING = 90
INK, SOFT_INK, GRID, FAINT_GRID = "#1c1c1c", "#555555", "#d9d9d9", "#f1f1f1"
SHORTEST_SECONDS = 1e-9
MOST_COUNT_STEPS = 6


class _Axes(NamedTuple):
    """Where a time and a count fall. `powers` are the powers of ten that the time axis shows."""

    left: float
    powers: range
    most: int

    def x(self, seconds: float) -> float:
        share = (_power(seconds) - self.powers[0]) / (len(self.powers) - 1)
        return self.left + share * (RIGHT - self.left)

    def y(self, solved: int) -> float:
        return BOTTOM - solved / self.most * (BOTTOM - TOP)


def lay_out(times: Mapping[str, Sequence[float]], puzzles: int | None) -> Figure:
    """The figure for each solver's times, which are in rising order."""
    most = max(1, puzzles or 0, *map(len, times.values()))
    axes = _Axes(MARGIN + 12 + labels.width(f"{most:,}", TEXT_SIZE), _powers(times), most)
    shapes: list[Shape] = [
        Text((MARGIN, 36), TITLE, TITLE_SIZE, INK, is_bold=True),
        *_time_axis(axes),
        *_count_axis(axes),
    ]
    curves = [(Pen(n), _steps(axes, ts)) for n, ts in enumerate(times.values()) if ts]
    shapes += (pen.line(steps) for pen, steps in curves)
    for pen, steps in curves:
        # Each curve's markers start elsewhere, so that curves which coincide all show.
        for point in _marker_places(steps, (pen.number + 0.5) / len(times)):
            shapes += pen.marker(point)
    if not curves:
        centre = ((axes.left + RIGHT) / 2, (TOP + BOTTOM) / 2 - 12)
        shapes.append(Text(centre, "No puzzle was solved", TITLE_SIZE, SOFT_INK, "middle"))
    shapes += _legend(axes, times, puzzles)
    return Figure(TITLE, WIDTH, LEGEND_TOP + LEGEND_ROW * len(times) + 4, shapes)


def _power(seconds: float) -> float:
    return math.log10(max(seconds, SHORTEST_SECONDS))


def _powers(times: Mapping[str, Sequence[float]]) -> range:
    ends = [_power(ts[end]) for ts in times.values() if ts for end in (0, -1)] or [-2.5, -0.5]
    # A little room at each side keeps a curve's ends off the frame.
    return range(math.floor(min(ends) - 0.02), math.ceil(max(ends) + 0.02) + 1)


def _time_axis(axes: _Axes) -> Iterator[Shape]:
    left, decade = axes.left, (RIGHT - axes.left) / (len(axes.powers) - 1)
    for index, power in enumerate(axes.powers):
        for digit in range(1, 2 if power == axes.powers[-1] else 10):
            x = left + decade * (index + math.log10(digit))
            yield Polyline([(x, TOP), (x, BOTTOM)], GRID if digit == 1 else FAINT_GRID)
            yield Polyline([(x, BOTTOM), (x, BOTTOM + (6 if digit == 1 else 3))], SOFT_INK)
            if digit == 1 or (digit in (2, 5) and decade > 200):
                yield Text((x, BOTTOM + 22), _duration(digit, power), TEXT_SIZE, INK, "middle")
    caption = "Time allowed for each puzzle (log scale)"
    yield Text(((left + RIGHT) / 2, BOTTOM + 46), caption, TEXT_SIZE, SOFT_INK, "middle")


def _duration(digit: int, power: int) -> str:
    unit, scale = ("s", 0) if power >= 0 else ("ms", -3) if power >= -3 else ("µs", -6)
    return f"{digit * 10.0 ** (power - scale):,g} {unit}"


def _count_axis(axes: _Axes) -> Iterator[Shape]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MOST_COUNT_STEPS >= axes.most)
    # The top line is always the whole set, and no round number crowds it.
    ticks = [n for n in range(0, axes.most, step) if axes.y(n) - TOP > 1.4 * TEXT_SIZE]
    for solved in (*ticks, axes.most):
        y = axes.y(solved)
        yield Polyline([(axes.left, y), (RIGHT, y)], GRID if solved else SOFT_INK)
        yield Text((axes.left - 10, y + 4.5), f"{solved:,}", TEXT_SIZE, INK, "end")
    yield Text((MARGIN, TOP - 18), "Puzzles solved", TEXT_SIZE, SOFT_INK)


def _steps(axes: _Axes, times: Sequence[float]) -> list[Point]:
    """The staircase, without the steps that are too small to see."""
    points = [(axes.x(times[0]), axes.y(0))]
    for solved, seconds in enumerate(times, 1):
        x, y = axes.x(seconds), axes.y(solved)
        if math.dist((x, y), points[-1]) >= 1.5 or solved == len(times):
            before = axes.y(solved - 1)
            if x - points[-1][0] > 2 or before - y > 2:
                points.append((x, before))
            points.append((x, y))
    return points


def _marker_places(steps: Sequence[Point], phase: float) -> Iterator[Point]:
    """Points at even distances along the staircase, and its last."""
    ahead = phase * MARKER_SPACING
    for start, end in pairwise(steps):
        length = math.dist(start, end)
        while ahead < length:
            share = ahead / length
            point = (start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1]))
            if math.dist(point, steps[-1]) > MARKER_SPACING / 4:
                yield point
            ahead += MARKER_SPACING
        ahead -= length
    yield steps[-1]


def _legend(
    axes: _Axes, times: Mapping[str, Sequence[float]], puzzles: int | None
) -> Iterator[Shape]:
    suffix = " solved" if puzzles is None else f" of {puzzles:,} solved"
    name_left = axes.left + 72
    room = RIGHT - name_left - labels.width(f"{axes.most:,}{suffix}", TEXT_SIZE) - 16
    names = [labels.fitted(name, TEXT_SIZE, room) for name in times]
    used = max((labels.width(name, TEXT_SIZE) for name in names), default=0)
    for number, (name, seconds) in enumerate(zip(names, times.values(), strict=True)):
        pen, y = Pen(number), LEGEND_TOP + LEGEND_ROW * number
        yield pen.line([(axes.left, y - 4.5), (axes.left + 62, y - 4.5)])
        yield from pen.marker((axes.left + 31, y - 4.5))
        yield Text((name_left, y), name, TEXT_SIZE, INK)
        at = (RIGHT - (room - used), y)
        yield Text(at, f"{len(seconds):,}{suffix}", TEXT_SIZE, SOFT_INK, "end")
