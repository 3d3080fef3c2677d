"""Why a mark is wrong, as frames that argue only from the player's other marks."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Unpack

from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.explanation.frames import Frame, Role
from lamplighter.engine.explanation.framing import frames_of, what_if_frames
from lamplighter.engine.explanation.phrases import Phrases, amount
from lamplighter.engine.explanation.reasoning import Placement, cells_of
from lamplighter.engine.explanation.steps import Deductions, Step
from lamplighter.engine.limits import Limits
from lamplighter.engine.marks import SYMBOL_OF, Mark
from lamplighter.engine.play.refutation import refute
from lamplighter.engine.position import Position
from lamplighter.engine.puzzle import Cell, Puzzle
from lamplighter.engine.solving.checking import can_be_completed

_MOST_FRAMES = 12

_Argument = tuple[list[Frame], set[Cell]]
"""Frames, and the cells whose state they rest on."""


def frames_of_mistake(
    sound: Position, wrong: Placement, **limits: Unpack[Limits]
) -> tuple[Frame, ...] | None:
    """Why a mark cannot be added to a position that can be completed. None if that is not proven.

    The frames are drawn on `sound`, and the marks of each conclusion stay for those after it.
    """
    puzzle, allowance, say = sound.puzzle, Allowance(**limits), Phrases(sound.puzzle)
    if can_be_completed(puzzle, _marked(puzzle, sound.symbols, [wrong]), allowance) is not False:
        return None
    cell, is_bulb = wrong[:2], wrong[2] is Mark.BULB
    noun = say.bulb if is_bulb else "cross"
    verdict = f"so your {noun} cannot stay here"
    frames = _shortest_argument(sound, wrong, allowance)
    if not frames:
        verdict = (
            f"no short argument shows it, but a full search finds no solution with your {noun}"
        )
    elif any(frame.role is Role.CONCLUDE for frame in frames):
        text = f"Leave your {noun} out for a moment, and see what follows without it."
        frames.insert(0, Frame(Role.OBSERVE, text, (), (cell,)))
    right = (*cell, Mark.CROSS if is_bulb else Mark.BULB)
    text = f"{verdict.capitalize()}{'' if is_bulb else f': this {say.cell} needs a {say.bulb}'}."
    return (*frames, Frame(Role.CONCLUDE, text, (right,), (cell,)))


def abridged(frames: Sequence[Frame]) -> tuple[Frame, ...]:
    """A mistake's reason with its last argument alone spelt out, if it is long.

    One frame stands for the steps that lead up to that, and one for the start of a long what-if.
    """
    if len(frames) <= _MOST_FRAMES:
        return tuple(frames)
    ends = [n for n, frame in enumerate(frames[:-2], 1) if frame.role is Role.CONCLUDE]
    start = ends[-1] if len(ends) > 1 else 0
    lead, last = [], list(frames[start:])
    if start:
        steps = f"{amount(len(ends))} other steps"
        warning = f"The reason rests on {steps}, so going on gives away that part of the solution."
        marks = _marks_of(Role.CONCLUDE, frames[:start])
        summary = Frame(Role.CONCLUDE, "Those steps lead to these marks.", marks)
        lead = [frames[0]._replace(text=warning), summary]
    links = [n for n, frame in enumerate(last) if frame.role is Role.FOLLOW]
    if links and (excess := len(lead) + len(last) - _MOST_FRAMES) > 0:
        folded = slice(links[0], links[min(excess, len(links) - 1)] + 1)
        text = "Then these marks follow, each forced by those before it."
        marks = _marks_of(Role.FOLLOW, last[folded])
        last[folded] = [Frame(Role.FOLLOW, text, marks, tuple(sorted(cells_of(marks))))]
    return (*lead, *last)


def _marks_of(role: Role, frames: Iterable[Frame]) -> tuple[Placement, ...]:
    return tuple(mark for frame in frames if frame.role is role for mark in frame.marks)


def _shortest_argument(sound: Position, wrong: Placement, allowance: Allowance) -> list[Frame]:
    """Either the steps that settle the cell, or fewer steps and then a what-if. Or no frames."""
    puzzle, cell = sound.puzzle, wrong[:2]
    if at_once := _refutation(puzzle, sound.symbols, wrong, allowance):
        return at_once[0]
    path: list[Step] = []
    arguments = []
    for step in Deductions(puzzle, sound.symbols, allowance).steps():
        path.append(step)
        if cell in cells_of(step.marks):
            if step.technique != "C1":
                arguments.append(_with_premises(([], {cell}), path))
                path.pop()
            break

    @cache
    def refutation_after(count: int) -> _Argument | None:
        marks = (mark for step in path[:count] for mark in step.marks)
        return _refutation(puzzle, _marked(puzzle, sound.symbols, marks), wrong, allowance)

    # More marks never make a supposition harder to refute, so the first that can is bisected for.
    count = bisect_left(range(len(path)), True, key=lambda n: bool(refutation_after(n)))
    if refutation := refutation_after(count):
        while count < len(path) and path[count].technique == "C1":  # the light of the last bulbs
            count += 1
        arguments.append(_with_premises(refutation, path[:count]))
    return min(arguments, key=len, default=[])


def _refutation(
    puzzle: Puzzle, symbols: bytes, wrong: Placement, allowance: Allowance
) -> _Argument | None:
    """The frames from supposing the mark to the rule that it breaks."""
    say, cell = Phrases(puzzle), wrong[:2]
    for row, column in say.seen_from(cell):
        if symbols[row * puzzle.columns + column] == SYMBOL_OF[Mark.BULB]:
            pair = tuple(sorted((cell, (row, column))))
            supposed = Frame(Role.SUPPOSE, f"Suppose a {say.bulb} stood here.", (wrong,), (cell,))
            clash = Frame(Role.BREAK, f"But now these two {say.bulb}s light each other.", (), pair)
            return [supposed, clash], {(row, column)}
    if reasoning := refute(puzzle, symbols, wrong, allowance):
        *frames, _ = what_if_frames(say, reasoning)
        return frames, set(reasoning.cells)
    return None


def _with_premises(argument: _Argument, path: list[Step]) -> list[Frame]:
    """An argument's frames, after those of the steps that it rests on."""
    frames, needed = argument[0], set(argument[1])
    for step in reversed(path):
        if not needed.isdisjoint(cells_of(step.marks)):
            if step.technique == "C1":  # light is drawn with its bulb, and needs no frames
                needed.update(step.cells)
            else:
                earlier = frames_of(step)
                cited = (at for frame in earlier for count in frame.counts for at in count.cells)
                needed.update(step.cells, cited)
                frames = [*earlier, *frames]
    return frames


def _marked(puzzle: Puzzle, symbols: bytes, marks: Iterable[Placement]) -> bytes:
    marked = bytearray(symbols)
    for row, column, mark in marks:
        marked[row * puzzle.columns + column] = SYMBOL_OF[mark]
    return bytes(marked)
