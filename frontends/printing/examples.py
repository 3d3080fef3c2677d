"""The solved board on a booklet's cover."""

from lamplighter.engine import Game, Puzzle, Variant

_WALLS = (".#...", "....#", "..#..", "#....", "...#.")
_CLASSIC = Puzzle((".3...", "....0", "..0..", "1....", "...2."))
_EXAMPLES = {
    Variant.AKAGRAM: Puzzle(_WALLS, row_totals=(2, 1, 0, 1, 1), column_totals=(1, 1, 0, 1, 2)),
    Variant.REGIONAL: Puzzle(
        _WALLS,
        regions=(
            (1, None, 0, 0, 0),
            (1, 1, 0, 0, None),
            (1, 1, None, 2, 2),
            (None, 3, 2, 2, 2),
            (3, 3, 3, None, 2),
        ),
    ),
}


def solved_example(variant: Variant) -> Game:
    puzzle = _EXAMPLES.get(variant, _CLASSIC)
    return Game(puzzle, Game(puzzle).solve().solution)
