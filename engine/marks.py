"""Marks. Inside the engine a board's marks are `bytes`: the grid's cells with * and x on them."""

from enum import StrEnum

from lamplighter.engine.core.runs import cut_rows


class Mark(StrEnum):
    """What a player has put on an open cell."""

    UNDECIDED = "undecided"
    BULB = "bulb"
    CROSS = "cross"

    @property
    def symbol(self) -> str:
        """The character that stands for it in a grid."""
        return chr(SYMBOL_OF[self])


SYMBOL_OF = {Mark.UNDECIDED: ord("."), Mark.BULB: ord("*"), Mark.CROSS: ord("x")}
MARK_OF = {symbol: mark for mark, symbol in SYMBOL_OF.items()}


def as_rows(marks: bytes, columns: int) -> list[str]:
    return cut_rows(marks.decode(), columns)
