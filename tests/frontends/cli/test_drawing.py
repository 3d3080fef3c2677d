import re
from textwrap import dedent

from hypothesis import given

from lamplighter.engine import Game, Puzzle
from lamplighter.engine.interface.drawing import Terminal, draw_board
from tests.support.boards import records


def drawn(*arguments, **options):
    return "\n" + dedent(draw_board(*arguments, **options))


def test_totals_light_and_places():
    game = Game(Puzzle(["..1", ".#."], [1, None], [12, 0, 1]), ["*.1", ".#x"])
    assert drawn(
        game.puzzle, game.marks, lit=game.lighting.flags, highlights=[(1, 2)], has_coordinates=True
    ) == dedent("""
           12  0  1
          ┌─────────┐
        1 │░●░░░░█1█│ r1
          │░░░███[×]│ r2
          └─────────┘
           c1 c2 c3
        """)


def test_courtyards_with_other_totals_pieces_and_gaps():
    regions = [[0, 0, 1, 2], [2, None, 1, None]]
    assert drawn(Puzzle(["....", ".#.."], regions=regions, region_totals=[1, 2, 1])) == dedent("""
        ┌───────┬2──┬A──┐
        │ ·   · │ · │ · │
        ├A──┬───┤   ├?──┤
        │ · │███│ · │ · │
        └───┴───┴───┴───┘
        """)


def test_long_totals_do_not_run_together():
    assert drawn(Puzzle([".."], [10**30], [100, 7])) == dedent("""
               1
               0
               0  7
             ┌──────┐
        999+ │ ·  · │
             └──────┘
        """)


def test_columns_of_a_wide_board_are_named_under_their_cells():
    _, row, _, names = draw_board(Puzzle(["." * 119 + "0"]), has_coordinates=True).splitlines()
    assert names.split()[-2:] == ["115", "120"]
    assert names.index("120") + 1 == row.index("0")


@given(records())
def test_every_style_shows_every_mark_in_the_same_place(record):
    game = Game.from_dict(record)
    plain, simple, coloured = (
        draw_board(game.puzzle, game.marks, style, lit=game.lighting.flags)
        for style in (Terminal(), Terminal("cp1252"), Terminal(has_colour=True))
    )
    assert simple.isascii()
    uncoloured = re.sub("\x1b\\[[0-9;]*m", "", coloured)
    for symbol, glyph in ("*●", "x×"):
        places = [found.start() for found in re.finditer(glyph, plain)]
        assert len(places) == "".join(game.marks).count(symbol)
        assert all((simple[place], uncoloured[place]) == (symbol, glyph) for place in places)


def test_only_a_courtyard_in_pieces_gets_a_letter():
    ring = [[0, 0, 0], [0, None, 0], [0, 0, 0]]
    assert "A" not in draw_board(Puzzle(["...", ".#.", "..."], regions=ring))
    assert draw_board(Puzzle([".#."], regions=[[0, None, 0]])).count("A") == 2
    assert draw_board(Puzzle(["..", ".."], regions=[[0, 1], [2, 0]])).count("A") == 2
    winding = ["." * 9, "#" * 8 + ".", "." * 9, "." + "#" * 8] * 3
    regions = [[0 if cell == "." else None for cell in row] for row in winding]
    assert "A" not in draw_board(Puzzle(winding, regions=regions))
