"""For each technique, a tiny board that uses it, to serve as its picture."""

from functools import cache

from lamplighter.engine import Game, Puzzle, Step
from lamplighter.puzzles.packs.practice import steps_using


def _board(grid: str, rows: str = "", columns: str = "", regions: str = "") -> Puzzle:
    """Rows are separated by spaces, and each total or region number is one digit."""
    return Puzzle(
        grid.split(),
        row_totals=list(map(int, rows)) or None,
        column_totals=list(map(int, columns)) or None,
        regions=[[None if c == "#" else int(c) for c in row] for row in regions.split()] or None,
    )


BOARDS = {
    "C1": _board(".3.2 ..#."),
    "C2": _board("... 02."),
    "C3": _board(".3.2 ..#."),
    "T1": _board(".1.. ...#", "21", "1011"),
    "T2": _board(".#. ..#", "21", "111"),
    "R1": _board(".#. #..", regions="0#1 #01"),
    "R2": _board("###. .#..", regions="###0 1#20"),
    "C4": _board("1.. .1."),
    "C5": _board(".... ..0."),
    "C6": _board("1.# ..."),
    "T3": _board(".1.. .1..", "21", "1011"),
    "R3": _board("##. ... ...", regions="##0 110 122"),
    "R4": _board("#.. ... ..#", regions="#10 102 12#"),
    "C7": _board("..0 ..."),
    "C8": _board("..... ..#1. #2..1 #.1.. ...#."),
    "R5": _board(".#.. .##. ..#.", regions="1#00 1##0 11#0"),
    "T4": _board(".... 1... ..1.", "111", "1101"),
    "C9": _board(".#.. ..21 .1.."),
    "T5": _board(".1.. .... ...1", "111", "1011"),
    "R6": _board(".2.. .... ....", regions="0#00 1101 2220"),
    "R7": _board(".... .... #..#", regions="0001 0011 #11#"),
    "C12": _board("1...1 ..... ..#.."),
    "C10": _board(".... .1.. .... 0..1"),
    "R9": _board("##... ..... #.#.. ..... #.#.#", regions="##001 00011 #2#11 22211 #2#1#"),
    "T6": _board("#.... ..#.1 .1..# ..#..", "1112", "11111"),
    "C13": _board("..... ..0.# 1.... ..2.1 ....."),
    "C14": _board("1...1 ..#.. .#.#. ..#.. 1...1"),
    "C15": _board("1..... ...2.. .2.... ...... .....2 ......"),
    "C16": _board("....... ..2..2. #...#.. 1.....1 ..1...# .1..3.. ......."),
    "R8": _board(".... #... .... ..#.", regions="0002 #112 3122 34#4"),
    "W1": _board("..1.. ..... .2.2. ....1"),
    "W2": _board("..... ..... .1..1 ...2. 0...."),
}


@cache
def diagram(code: str) -> tuple[Game, Step]:
    """The first step of a technique on its board, and the position before that step."""
    return next(steps_using(BOARDS[code], code))
