"""Steps worked out beforehand, so that a player can be helped where the engine does not run.

Each has the marks that it needs, and holds on any board that has those and no mistake. On every
such board that is not complete, some step holds and has a mark to add: the first on the solving
path that is not yet made, if no other. A lit cell counts as crossed throughout.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain
from typing import NamedTuple, Unpack

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.explanation.frames import Frame
from lamplighter.engine.explanation.framing import frames_of, where_to_look
from lamplighter.engine.explanation.reasoning import Fact, Placement, Reasoning
from lamplighter.engine.explanation.steps import Deductions, Step
from lamplighter.engine.explanation.techniques import RUNG_OF, TECHNIQUES
from lamplighter.engine.limits import Limits
from lamplighter.engine.marks import SYMBOL_OF, Mark
from lamplighter.engine.play.lighting import Lighting
from lamplighter.engine.play.nudges import look_at, question_of, searched_frame
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle

SEARCH = "search"
_SIDE_PATH_CELLS = 2000  # so a 10x10 has up to twenty, and a huge board none
_FULL_AND_TIGHT = {
    CountKind.WALL: ("C2", "C3"),
    CountKind.ROW: ("T1", "T2"),
    CountKind.COLUMN: ("T1", "T2"),
    CountKind.REGION: ("R1", "R2"),
}


class PreparedStep(NamedTuple):
    technique: str
    """Its code, or SEARCH."""
    needs: Sequence[Placement]
    where: Frame
    question: str | None
    """None for the crosses of a met count, which are too obvious for a nudge."""
    tellings: Sequence[Sequence[Frame]]
    """Its frames for one mark left to make, for two, and so on. The last are for all its marks."""
    free: Sequence[Cell] = ()
    """The cells that its frames take to be dark and unmarked."""
    dark: Sequence[Cell] = ()
    """Any others that they take to be dark."""

    @property
    def marks(self) -> tuple[Placement, ...]:
        return self.tellings[-1][-1].marks


def prepared_steps(
    puzzle: Puzzle, solution: Sequence[str], **limits: Unpack[Limits]
) -> list[PreparedStep]:
    """The steps of a puzzle that has only this solution, easiest first.

    Where the techniques or the limits give out, the reason for a bulb is the search.
    """
    allowance = Allowance(**limits)
    bulbs = [(r, c) for r, line in enumerate(solution) for c, at in enumerate(line) if at == "*"]
    first = Deductions(puzzle, puzzle.symbols, allowance)
    steps = [*_count_steps(first, {*bulbs}), *_light_steps(first, bulbs)]
    if first.core.is_solved:
        others, searched = _side_paths(puzzle, bulbs, allowance), []
    else:
        others, searched = (
            _rest_of_path(first, bulbs, allowance),
            [_searched(puzzle, b) for b in bulbs],
        )
    steps += _harder_steps(chain([first], others))
    return sorted(steps, key=lambda step: RUNG_OF[step.technique]) + searched


# The solution gives every use of the easiest techniques, in whatever order a player comes to them.


def _count_steps(deductions: Deductions, solution: Set[Cell]) -> Iterator[PreparedStep]:
    """For each count, the crosses once it is full, and the bulbs once it has no place to spare."""
    for count in deductions.puzzle.counts:
        full, tight = _FULL_AND_TIGHT[count.kind]
        bulbs = tuple(cell for cell in count.cells if cell in solution)
        others = tuple(cell for cell in count.cells if cell not in solution)
        if others:
            facts = [_fact(deductions, count, bulbs, left) for left in (others[:1], others)]
            yield _plain_step(deductions, full, facts, _all(bulbs, Mark.BULB), Mark.CROSS)
        if bulbs:
            lefts = range(1, len(bulbs) + 1)
            facts = [_fact(deductions, count, bulbs[left:], bulbs[:left]) for left in lefts]
            yield _plain_step(deductions, tight, facts, _all(others, Mark.CROSS), Mark.BULB)


def _light_steps(deductions: Deductions, bulbs: Iterable[Cell]) -> Iterator[PreparedStep]:
    """For each cell that only one bulb lights, that bulb, once all its rivals are ruled out."""
    seen_from = deductions.phrases.seen_from
    lighters: dict[Cell, list[Cell]] = {}
    for bulb in bulbs:
        for cell in (bulb, *seen_from(bulb)):
            lighters.setdefault(cell, []).append(bulb)
    for cell, (bulb, *more) in sorted(lighters.items()):
        if not more:
            cells = (cell, *seen_from(cell))
            fact, needs = Fact(cell, None, None, (), (bulb,), cells), sorted({*cells} - {bulb})
            code = "C4" if cell == bulb else "C5"
            yield _plain_step(deductions, code, [fact], _all(needs, Mark.CROSS), Mark.BULB)


def _fact(
    deductions: Deductions, count: Count, bulbs: tuple[Cell, ...], candidates: tuple[Cell, ...]
) -> Fact:
    wall = divmod(count.place, deductions.puzzle.columns) if count.kind is CountKind.WALL else None
    return Fact(wall, count, None, bulbs, candidates, count.cells)


def _plain_step(
    deductions: Deductions, code: str, facts: Sequence[Fact], needs: Sequence[Placement], mark: Mark
) -> PreparedStep:
    """A step that gives this mark to all the candidates of a fact, told for each of the facts."""
    steps = [_GivenStep(deductions, Reasoning(code, _all(f.candidates, mark), (f,))) for f in facts]
    question = question_of(deductions.puzzle, code) if mark is Mark.BULB else None
    return PreparedStep(code, needs, where_to_look(steps[-1]), question, [*map(frames_of, steps)])


class _GivenStep(Step):
    """A step whose reasoning is given, and not read from the core."""

    def __init__(self, deductions: Deductions, reasoning: Reasoning) -> None:
        super().__init__(deductions, 0)
        self._read = reasoning

    @property
    def technique(self) -> str:
        return self.reasoning.technique


def _all(cells: Iterable[Cell], mark: Mark) -> tuple[Placement, ...]:
    return tuple((*cell, mark) for cell in cells)


# The others come from solving paths.


def _rest_of_path(
    part: Deductions, bulbs: Sequence[Cell], allowance: Allowance
) -> Iterator[Deductions]:
    """Wherever the path is stuck, it goes on from the first bulb that it lacks."""
    while part.core.is_stuck:
        marks = part.steps().last_marks()
        boards = (_with_bulb(part.puzzle, marks, bulb) for bulb in bulbs)
        yield (part := Deductions(part.puzzle, next(b for b in boards if b != marks), allowance))


def _side_paths(
    puzzle: Puzzle, bulbs: Sequence[Cell], allowance: Allowance
) -> Iterator[Deductions]:
    """Paths from a lucky first bulb, whose steps suit players who go their own way."""
    count = min(len(bulbs), _SIDE_PATH_CELLS // len(puzzle.symbols))
    for number in range(count):
        marks = _with_bulb(puzzle, puzzle.symbols, bulbs[number * len(bulbs) // count])
        yield Deductions(puzzle, marks, allowance)


def _with_bulb(puzzle: Puzzle, marks: bytes, cell: Cell) -> bytes:
    index = cell[0] * puzzle.columns + cell[1]
    return marks[:index] + Mark.BULB.symbol.encode() + marks[index + 1 :]


def _harder_steps(paths: Iterable[Deductions]) -> Iterable[PreparedStep]:
    """Each different step above level 1."""
    found: dict[Reasoning, PreparedStep] = {}
    for path in paths:
        for index, step in enumerate(path.steps()):
            if TECHNIQUES[step.technique].level > 1 and step.reasoning not in found:
                before = path.core.symbols_before(index)
                found[step.reasoning] = _path_step(path.puzzle, step, before)
    return found.values()


def _path_step(puzzle: Puzzle, step: Step, before: bytes) -> PreparedStep:
    """A step that needs only the marks at which it looks, so that it can come out of its turn."""
    frames, lighting = frames_of(step), Lighting(puzzle, before)
    seen = {*step.cells}.union(*(count.cells for frame in frames for count in frame.counts))

    def mark_at(cell: Cell) -> Mark:
        symbol = before[cell[0] * puzzle.columns + cell[1]]
        if symbol == SYMBOL_OF[Mark.BULB]:
            return Mark.BULB
        is_out = symbol == SYMBOL_OF[Mark.CROSS] or lighting.is_lit(*cell)
        return Mark.CROSS if is_out else Mark.UNDECIDED

    free = sorted(at for at in seen if puzzle.is_open(*at) and mark_at(at) is Mark.UNDECIDED)
    if step.technique == "W3":  # its frames leave out some of what it rests on
        seen = {divmod(cell, puzzle.columns) for cell in range(len(before))}
    known = ((*at, mark_at(at)) for at in sorted(seen) if puzzle.is_open(*at))
    needs = [placement for placement in known if placement[2] is not Mark.UNDECIDED]
    dark = sorted({cell for frame in frames for cell in frame.unlit}.difference(free))
    question = question_of(puzzle, step.technique)
    return PreparedStep(step.technique, needs, where_to_look(step), question, [frames], free, dark)


def _searched(puzzle: Puzzle, bulb: Cell) -> PreparedStep:
    frames = [searched_frame(puzzle, bulb, Mark.BULB)]
    return PreparedStep(SEARCH, (), look_at(puzzle, bulb), question_of(puzzle, SEARCH), [frames])
