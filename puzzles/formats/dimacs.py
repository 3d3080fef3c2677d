"""DIMACS CNF, for SAT solvers. Its models and the puzzle's solutions match one to one.

Variable (row - 1) * columns + column is a bulb in that cell. Each later variable is defined as
a function of those, so model counters give the number of solutions.
"""

from collections.abc import Callable, Sequence
from io import StringIO
from itertools import combinations

from lamplighter.engine import Game
from lamplighter.puzzles.base import Written

_LONGEST_PAIRWISE = 6


class _Formula:
    """Counts variables and clauses. It keeps none, but hands each to `out` if there is one."""

    def __init__(self, variables: int, out: Callable[[str], object] | None) -> None:
        self.variables = variables
        self.clauses = 0
        self._out = out

    def add(self, *literals: int) -> None:
        self.clauses += 1
        if self._out:
            self._out(" ".join(map(str, literals)) + " 0\n")

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def contradict(self) -> None:
        """Make the formula unsatisfiable, without the empty clause that some solvers reject."""
        self.add(1)
        self.add(-1)

    def any_of(self, literals: Sequence[int]) -> int:
        if len(literals) == 1:
            return literals[0]
        result = self.new_variable()
        self.add(-result, *literals)
        for literal in literals:
            self.add(result, -literal)
        return result

    def at_most_one(self, literals: Sequence[int]) -> int:
        """Allow at most one of the literals, and return a literal that is true when one is."""
        while len(literals) > _LONGEST_PAIRWISE:
            starts = range(0, len(literals), _LONGEST_PAIRWISE)
            literals = [self.at_most_one(literals[s : s + _LONGEST_PAIRWISE]) for s in starts]
        for first, second in combinations(literals, 2):
            self.add(-first, -second)
        return self.any_of(literals)

    def exactly(self, literals: Sequence[int], target: int) -> None:
        if target > len(literals):
            self.contradict()
        elif len(literals) <= _LONGEST_PAIRWISE or target in (0, len(literals)):
            for too_many in combinations(literals, target + 1):
                self.add(*(-literal for literal in too_many))
            for enough in combinations(literals, len(literals) - target + 1):
                self.add(*enough)
        elif target == 1:
            self.add(self.at_most_one(literals))
        else:
            at_least = self._sorted(literals, target + 1)
            self.add(at_least[target - 1])
            self.add(-at_least[target])

    def _sorted(self, literals: Sequence[int], most: int) -> Sequence[int]:
        """The first outputs of a sorting network: number i is true when more than i inputs are."""
        if len(literals) == 1:
            return literals
        half = len(literals) // 2
        left, right = self._sorted(literals[:half], most), self._sorted(literals[half:], most)
        return self._merged(left, right)[:most]

    def _merged(self, left: Sequence[int], right: Sequence[int]) -> list[int]:
        """Batcher's odd-even merge."""
        if not (left and right):
            return [*left, *right]
        if len(left) == len(right) == 1:
            return self._ordered(left[0], right[0])
        even, odd = self._merged(left[::2], right[::2]), self._merged(left[1::2], right[1::2])
        merged = even[:1]
        for first, second in zip(even[1:], odd, strict=False):
            merged += self._ordered(first, second)
        return merged + even[len(odd) + 1 :] + odd[len(even) - 1 :]

    def _ordered(self, a: int, b: int) -> list[int]:
        """The literals "a or b" and "a and b", spelt out: a large region takes millions."""
        either, not_both = self.variables + 1, self.variables + 2
        self.variables += 2
        self.clauses += 6
        if self._out:
            self._out(
                f"-{either} {a} {b} 0\n{either} {-a} 0\n{either} {-b} 0\n"
                f"-{not_both} {-a} {-b} 0\n{not_both} {a} 0\n{not_both} {b} 0\n"
            )
        return [either, -not_both]


def write(game: Game) -> Written:
    text = StringIO()
    stream(game, text.write)
    return Written(text.getvalue())


def stream(game: Game, out: Callable[[str], object], excluded: Sequence[str] | None = None) -> None:
    """Hand the text to `out` a few lines at a time. It can run to hundreds of megabytes.

    The last clause rules out the solution `excluded`, so that no model means no other solution.
    """
    puzzle = game.puzzle
    rows, columns, cells = puzzle.rows, puzzle.columns, puzzle.rows * puzzle.columns
    size = _encode(game, excluded, None)  # a first pass, since the heading has the counts
    out(
        f"c Akari {rows}x{columns}{f' {puzzle.id!a}' if puzzle.id else ''}\n"
        f"c variable (row - 1) * {columns} + column is a bulb, for variables 1 to {cells}\n"
        + "".join(f"c excluded {row}\n" for row in excluded or ())
        + f"p cnf {size.variables} {size.clauses}\n"
    )
    _encode(game, excluded, out)


def _encode(
    game: Game, excluded: Sequence[str] | None, out: Callable[[str], object] | None
) -> _Formula:
    puzzle = game.puzzle
    marks, columns = "".join(game.marks), puzzle.columns
    formula = _Formula(len(marks), out)
    lighters: dict[int, list[int]] = {}
    for cells in puzzle.beams:
        beam = range(cells.start + 1, cells.stop + 1, cells.step)
        is_lit = formula.at_most_one(beam)
        for variable in beam:
            lighters.setdefault(variable, []).append(is_lit)
    for variable, symbol in enumerate(marks, 1):
        if variable in lighters:
            formula.add(*dict.fromkeys(lighters[variable]))
        if symbol != ".":
            formula.add(variable if symbol == "*" else -variable)
    for count in puzzle.counts:
        formula.exactly([row * columns + column + 1 for row, column in count.cells], count.target)
    if excluded:  # no solution has all the bulbs of another
        if bulbs := [-at for at, symbol in enumerate("".join(excluded), 1) if symbol == "*"]:
            formula.add(*bulbs)
        else:
            formula.contradict()
    return formula
