"""What the symbols of someone's own grid mean."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from lamplighter.engine import Game, words
from lamplighter.engine.errors import shown
from lamplighter.puzzles.base import ReadError, ReadOptions
from lamplighter.puzzles.guesses import Guess, confirmed
from lamplighter.puzzles.notation import Meanings, named_symbols, with_symbols
from lamplighter.puzzles.reading.typed.rows import OPEN_SYMBOLS

_CLUES = {clue: clue for clue in "01234"}
_UNMISTAKABLE = {
    **_CLUES,
    **{wall + clue: clue for wall in "BbXx#" for clue in _CLUES},
    **dict.fromkeys("#■█◼▪⬛", "#"),
    **dict.fromkeys("●○◯💡", "*"),
    **dict.fromkeys("×✕✗", "x"),
}
_LOOK_ALIKES = dict.fromkeys("·•∙⋅・", ".") | dict.fromkeys("–\u2212", "-")
_OPEN_IF_COMMONEST = ("W", "w", "E", "e", "-1", "6", "--")
_OPEN_IF_CONFIRMED = ("-2", "5", "7", "9")
_WALLS = ("x", "X", "B", "b", "5")
_NUMBER = re.compile(r"-?\d+").fullmatch
_IN_WORDS = {"open": "the open cell", "wall": "a wall", "bulb": "a bulb", "cross": "a cross"}
_ONE_SIDE = ' (totals of one kind go on a line after "row totals:" or "column totals:")'
_TINY = 9  # cells; on so small a board, any symbol may be the commonest by chance
_MOST_LISTED = 8


def read(
    table: Sequence[Sequence[str]],
    offsets: Sequence[int],
    options: ReadOptions,
    build: Callable[[str], Game],
) -> Game:
    """What `build` makes of a table's cells and marks. Each row has its line's offset."""
    seen = Counter(cell for row in table for cell in row)
    named = named_symbols(options.symbols)
    meanings = {s: m for s, m in (_UNMISTAKABLE | named).items() if s in seen}
    try:
        rivals = _find_open(seen, meanings) or _find_walls_and_marks(seen, meanings)
    except ReadError as error:
        raise ReadError(str(error), offsets[0]) from None

    def game(reading: Meanings) -> Game:
        return build("".join([reading[cell] for row in table for cell in row]))

    if not rivals:
        for offset, row in zip(offsets, table, strict=True):
            if unknown := [cell for cell in row if cell not in meanings]:
                cell, column = unknown[0], f"column {row.index(unknown[0]) + 1}"
                what = f"{shown(cell)} in {column} is not a known cell"
                cause = what if cell else f"{column} is empty, unlike other open cells"
                raise _unclear(cause + _ONE_SIDE * cell.isdecimal(), seen, offset)
        guessed = {m: s for s, m in meanings.items() if s not in named and s not in _UNMISTAKABLE}
        wall, open_cell = guessed.get("#", ""), guessed.get(".")
        if wall and open_cell and seen[wall] > seen[open_cell] and seen.total() > _TINY:
            rivals = [f"wall={wall} open={open_cell}", f"open={wall} wall={open_cell}"]
        elif wall in ("b", "B") and game(meanings | {wall: "*"}).is_complete:
            rivals = [f"wall={wall}", f"bulb={wall}"]
        else:
            return game(meanings)

    def read_as(naming: ReadOptions) -> list[Game]:
        return [read(table, offsets, naming, build)]

    guesses = []
    for rival in rivals:
        naming = with_symbols(options, rival)
        pairs = (pair.split("=") for pair in rival.split())
        meaning = " and ".join(f"{symbol} is {_IN_WORDS[name]}" for name, symbol in pairs)
        guesses.append(Guess(meaning, naming, partial(read_as, naming)))
    return confirmed("the symbols of this grid are not clear", *guesses, offset=offsets[0])[0]


def _find_open(seen: Counter[str], meanings: Meanings) -> list[str]:
    """Add the open cell to the meanings; or return the guesses at it, as --symbols names them."""
    if "." in meanings.values():
        return []
    left = seen.keys() - meanings.keys()
    is_blank_open = "" in left and seen[""] >= seen["-1"] + seen["6"]
    opens = sorted(left & OPEN_SYMBOLS) or [""] * is_blank_open
    if len({_LOOK_ALIKES.get(symbol, symbol) for symbol in opens}) > 1:
        raise _unclear(f"{words.listed(map(repr, opens))} could each be the open cell", seen)
    commonest, count = seen.most_common(1)[0]
    is_most = 2 * count > seen.total()
    if not opens and left in ({"-1", "5"}, {"6", "5"}, {"-1", "-2"}):
        opens = [
            *left - {"5", "-2"}
        ]  # these pairs are common enough to be known on a crowded board
    elif not opens and is_most and commonest in left and commonest in _OPEN_IF_COMMONEST:
        opens = [commonest]
    elif not opens and is_most and commonest in left and commonest in _OPEN_IF_CONFIRMED:
        return [f"open={commonest}"]
    if not opens or (commonest == "0" and is_most and seen.total() > _TINY):
        raise _unclear("no symbol is clearly the open cell, and spaces are not cells", seen)
    meanings.update(dict.fromkeys(opens, "."))
    return []


def _find_walls_and_marks(seen: Counter[str], meanings: Meanings) -> list[str]:
    """Likewise for the other symbols. Beside walls and bulbs of their own, x is a cross."""
    left = seen.keys() - meanings.keys()
    exes = sorted(left & {"x", "X"})
    has_walls, has_bulbs = "#" in meanings.values(), "*" in (*left, *meanings.values())
    if len(exes) > 1:
        raise _unclear("x and X may each be a wall or a cross", seen)
    if exes and (not has_bulbs if has_walls else "*" in left):
        return [f"{name}={exes[0]}" for name in ("wall", "cross")]
    if "*" in left and not (has_walls or "x" in meanings.values()):
        return ["wall=*", "bulb=*"]
    meanings.update(dict.fromkeys(left & {"*"}, "*"))
    if has_walls:
        meanings.update(dict.fromkeys(exes, "x"))
        return []
    are_numbers = any(_NUMBER(symbol) for symbol, meaning in meanings.items() if meaning == ".")
    others = sorted(filter(_NUMBER, left)) if are_numbers else ["w", "W", "b-"]
    if wall := next((symbol for symbol in (*_WALLS, *others) if symbol in left), None):
        meanings[wall] = "#"
        if wall in "xX" and meanings.get("-") == ".":  # a solution from janko.at
            meanings.update(dict.fromkeys(left & {"o", "O"}, "*"))
    return []


def _unclear(cause: str, seen: Counter[str], offset: int = 0) -> ReadError:
    """A refusal that lists the symbols, and recommends no reading of them."""
    counts = [(s, n) for s, n in seen.most_common() if s not in _CLUES or 2 * n > seen.total()]
    listed = [f"{shown(s[:9]) if s else 'blank'} ({count})" for s, count in counts[:_MOST_LISTED]]
    listed += ["others"] * (len(counts) > _MOST_LISTED)
    listed += ["numbers from 0 to 4"] * (not seen.keys().isdisjoint(_CLUES))
    return ReadError(
        f"{cause}; the grid has {words.listed(listed)}. If there is no slip, name its symbols with "
        "--symbols, as MEANING=SYMBOL for open, wall, bulb or cross",
        offset,
    )
