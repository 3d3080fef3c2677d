"""Icons, as lines on a square of 24 units. A line of one point is a dot."""

from functools import lru_cache

from pygame import Surface

from lamplighter.frontends.desktop.ui.smooth_drawing import SmoothDrawing, arc, around, star
from lamplighter.frontends.desktop.ui.theme import Colour
from lamplighter.frontends.scene.geometry import Point

Stroke = list[Point]


def _square(x: float, y: float, side: float) -> Stroke:
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)]


def _mirrored(lines: list[Stroke]) -> list[Stroke]:
    return [[(24 - x, y) for x, y in line] for line in lines]


_BACK: list[Stroke] = [[(15, 5), (8, 12), (15, 19)]]
_UNDO: list[Stroke] = [[(8, 4), (4, 9), (8, 13)], [(4, 9), *arc(14, 14.5, 5.5, -90, 90), (9, 20)]]
_FIRST: list[Stroke] = [[(18, 5), (11, 12), (18, 19)], [(6, 5), (6, 19)]]
_LEFT_WING: list[Stroke] = [[(3, 7), (8, 12), (3, 17)]]
_MINUS: Stroke = [(5, 12), (19, 12)]

ICONS: dict[str, list[Stroke]] = {
    "back": _BACK,
    "forward": _mirrored(_BACK),
    "first": _FIRST,
    "last": _mirrored(_FIRST),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "reset": [[*arc(12, 12, 8, 160, -140), (4, 9)], [(4, 4), (4, 9), (9, 9)]],
    "check": [[(4, 13), (9.5, 18), (20, 6)]],
    "close": [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    "plus": [_MINUS, [(12, 5), (12, 19)]],
    "minus": [_MINUS],
    "fit": [
        [(4, 9), (4, 4), (9, 4)],
        [(15, 4), (20, 4), (20, 9)],
        [(20, 15), (20, 20), (15, 20)],
        [(9, 20), (4, 20), (4, 15)],
    ],
    "bulb": [[(9.5, 17), *arc(12, 9, 6.3, 125, 415), (14.5, 17), (9.5, 17)], [(10, 21), (14, 21)]],
    "help": [[*arc(12, 8.5, 4.5, 180, 420), (12, 14), (12, 15.5)], [(12, 20)]],
    "pause": [[(8.5, 5), (8.5, 19)], [(15.5, 5), (15.5, 19)]],
    "play": [[(7, 4.5), (19, 12), (7, 19.5), (7, 4.5)]],
    "clock": [arc(12, 12, 9), [(12, 7), (12, 12), (15.5, 14)]],
    "settings": [
        arc(12, 12, 2.6),
        [
            around(12, 12, radius, 60 * tooth + turn)
            for tooth in range(7)
            for radius, turn in ((7, -19), (9.6, -11), (9.6, 11), (7, 19))
        ],
    ],
    "copy": [_square(9, 9, 11), [(5, 15), (4, 15), (4, 4), (15, 4), (15, 5)]],
    "paste": [[(8, 5), (5, 5), (5, 21), (19, 21), (19, 5), (16, 5)], [(9, 3), (15, 3)],
              [(9, 7), (15, 7)], [(9, 3), (9, 7)], [(15, 3), (15, 7)]],
    "save": [[(12, 4), (12, 15)], [(7, 10), (12, 15), (17, 10)], [(4, 20), (20, 20)]],
    "pencil": [[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19), (4, 20)], [(13.5, 6.5), (17.5, 10.5)]],
    "editor": [_square(3.5, 3.5, 17), [(12, 3.5), (12, 20.5)], [(3.5, 12), (20.5, 12)],
               *([(5.0, y), (11.0, y)] for y in (5.5, 7.2, 8.9, 10.5)),
               *([(13.0, y), (19.0, y)] for y in (13.5, 15.2, 16.9, 18.5))],
    "eraser": [[(9, 20), (3.5, 14.5), (14, 4), (21, 11), (12, 20)], [(8, 10), (15, 17)],
               [(9, 20), (20, 20)]],
    "more": [arc(x, 12, 0.9) for x in (5, 12, 19)],
    "book": [[(12, 6), (12, 20), (3, 18), (3, 4), (12, 6), (21, 4), (21, 18), (12, 20)]],
    "trial": [arc(12, 12, 8.5, start, start + 30) for start in range(15, 360, 60)],
    "tie": [arc(6, 18, 3), arc(18, 6, 3), [(10.5, 13.5)], [(13.5, 10.5)]],
    "nudge": [arc(12, 12, 8.5), arc(12, 12, 3.5)],
    "steps": [[(3, 20), (9, 20), (9, 14), (15, 14), (15, 8), (21, 8), (21, 4)]],
    "flame": [[(12, 2.5), (13.5, 7), (17.3, 11), *arc(12, 15, 6.5, -20, 200), (8, 9), (10, 11),
               (10, 6.5), (12, 2.5)]],
    "calendar": [[(4, 6), (20, 6), (20, 20), (4, 20), (4, 6)], [(4, 11), (20, 11)],
                 [(8.5, 3), (8.5, 7)], [(15.5, 3), (15.5, 7)]],
    "target": [arc(12, 12, 7), [(12, 12)], *([around(12, 12, r, a) for r in (5, 10.5)]
                                              for a in range(0, 360, 90))],
    "flag": [[(6, 21), (6, 4), (19, 4), (15.5, 8.5), (19, 13), (6, 13)]],
    "grid": [_square(x, y, 6) for x in (4, 14) for y in (4, 14)],
    "spark": [[*star(12, 12, 9.5, 3.4, 4), (12, 2.5)]],
    "warning": [[(12, 3), (22, 20.5), (2, 20.5), (12, 3)], [(12, 10), (12, 13.5)], [(12, 17.2)]],
    "search": [arc(10.5, 10.5, 6.5), [(15.5, 15.5), (20.5, 20.5)]],
    "save as": [[(9, 4), (9, 15)], [(4, 10), (9, 15), (14, 10)], [(3, 20), (11, 20)],
                [(15, 18), (22, 18)], [(18.5, 14.5), (18.5, 21.5)]],
    "bin": [[(4, 7), (20, 7)], [(9, 7), (9, 4), (15, 4), (15, 7)],
            [(6, 7), (7, 20), (17, 20), (18, 7)]],
    "ticked": [_square(3.5, 3.5, 17), [(7.5, 12.5), (10.8, 15.8), (16.5, 8.5)]],
    "unticked": [_square(3.5, 3.5, 17)],
    "fork": [[(12, 21), (12, 13), (5, 5)], [(12, 13), (19, 5)], [(4.5, 10), (4.5, 4.5), (10, 4.5)],
             [(14, 4.5), (19.5, 4.5), (19.5, 10)]],
    "top left": [[(6, 15), (6, 6), (15, 6)], [(6, 6), (18, 18)]],
    "bottom right": [[(18, 9), (18, 18), (9, 18)], [(6, 6), (18, 18)]],
    "half-turn": [[(4, 11), (4, 4), (15, 4)], [(20, 13), (20, 20), (9, 20)], [(12, 12)]],
    "quarter-turn": [[around(12, 12, r, a + turn) for r, turn in ((10, 0), (10, 40))]
                     for a in range(0, 360, 90)] + [[(12, 12)]],
    "mirror": [*_LEFT_WING, *_mirrored(_LEFT_WING), [(12, 3), (12, 21)]],
    "double-mirror": [[(12, 3), (12, 21)], [(3, 12), (21, 12)],
                      [(6, 6)], [(18, 6)], [(6, 18)], [(18, 18)]],
}  # fmt: skip


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> Surface:
    drawing = SmoothDrawing(size, 24)
    for line in ICONS[name]:
        drawing.line(colour, 2.1 if len(line) > 1 else 2.8, line)
    return drawing.finish()
