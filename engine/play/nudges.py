"""The player's next step as frames: for Nudge, and for Why? after a hint."""

from typing import NamedTuple, Unpack

from lamplighter.engine import words
from lamplighter.engine.core.allowance import Allowance
from lamplighter.engine.explanation.frames import Frame, Role
from lamplighter.engine.explanation.framing import frames_of, where_to_look
from lamplighter.engine.explanation.phrases import by_number
from lamplighter.engine.explanation.steps import Deductions, Step
from lamplighter.engine.limits import Limits
from lamplighter.engine.marks import SYMBOL_OF, Mark, as_rows
from lamplighter.engine.play.hints import HintResult, find_deduction
from lamplighter.engine.play.lighting import Lighting
from lamplighter.engine.position import Position
from lamplighter.engine.puzzle import Cell, Count, CountKind, Puzzle

# What to ask oneself, for each technique that Nudge can name. None gives a mark away.
_QUESTIONS = {
    "C3": "Compare the {bulb}s that this number needs with the places that it has left.",
    "T2": "Compare the {bulb}s that this total needs with the places that it has left.",
    "R2": "How many places are left for what this courtyard needs?",
    "C4": "It must be lit. Can any other {cell} still do that?",
    "C5": "It must be lit. From how many places can that still be done?",
    "C6": "A {bulb} diagonally beside a number lights two of its places. Can it spare both?",
    "T3": "A stretch between walls holds one {bulb} at most. Count the stretches that are open.",
    "R3": "See how its places line up. What will its {bulb} light, wherever it goes?",
    "R4": "Is there a {cell} outside it from which a {bulb} would light too many of its places?",
    "C7": "Find the places that could light it. Would one {bulb} elsewhere spoil them all?",
    "C8": "A {bulb} must go in one of a few places, all beside one number. What is left for that?",
    "R5": "A {bulb} must go in one of a few places, all in one courtyard. What is left for that?",
    "T4": "Some stretches of this line must each get a {bulb}. What does that leave of its total?",
    "C9": "These numbers share places. How many {bulb}s can go there, and how many must?",
    "T5": "The number and the line share places. How many {bulb}s can go there, and how many must?",
    "R6": "The number and the courtyard overlap. How many {bulb}s can go there, and how many must?",
    "R7": "One {bulb} can spoil some of its places by light, and the rest by filling a courtyard.",
    "C10": "Try each way to meet this number, and drop those that fail. What do the rest share?",
    "R8": "Two courtyards have all their places in two stretches. What else can go in those?",
    "C12": "Count the {bulb}s that they need, and then the stretches in which those can go.",
    "R9": "They need a {bulb} each. How many courtyards can supply those?",
    "T6": "Count the {bulb}s that they need. Which totals must supply those, and what is left?",
    "C13": "Count the {bulb}s needed here. Which stretches and clues hold the places for them?",
    "C14": "Count the {bulb}s that they need together. How many can their places hold?",
    "C15": "Add up the {bulb}s that all these need. How many can their places hold?",
    "C16": "Add up these numbers. How few stretches can cover all the places beside them?",
    "W1": "Try a {bulb} here in your head, or a cross. One of them soon breaks a rule.",
    "W2": "Try a {bulb} here in your head, or a cross, and follow it far. One breaks a rule.",
    "W3": "Try a {bulb} here in a trial, or a cross, and use every technique. One breaks a rule.",
    "search": "No technique applies. Try a {bulb} here in a trial, and then a cross.",
}


class Nudge(NamedTuple):
    """Help in three stages: where to look, which technique, and its frames."""

    where: Frame
    technique: str
    """Its code, or `search`."""
    question: Frame
    frames: tuple[Frame, ...]
    board: Position
    """What the frames are drawn on: the player's marks, and obvious crosses that they rely on."""


def find_nudge(game: Position, **limits: Unpack[Limits]) -> Nudge | HintResult:
    """The easiest step beyond the crosses of met counts; or, as Hint would say it, why not."""
    puzzle, present = game.puzzle, Position(game.puzzle, game.marks)
    obvious = _obvious_crosses(present)
    marks = _crossed(present, list(obvious))
    found = find_deduction(puzzle, marks, Allowance(**limits))
    if isinstance(found, Step):
        technique, where, frames = found.technique, where_to_look(found), frames_of(found)
        if relied_on := [cell for cell in found.cells if cell in obvious]:
            frames = (_passing_over(puzzle, relied_on, obvious), *frames)
            present = Position(puzzle, as_rows(_crossed(present, relied_on), puzzle.columns))
    elif found.technique:
        technique, frames = found.technique, (_searched(puzzle, found),)
        where = look_at(puzzle, found.cells[0])
    else:
        return found
    question = where._replace(text=question_of(puzzle, technique))
    return Nudge(where, technique, question, frames, present)


def question_of(puzzle: Puzzle, technique: str) -> str:
    return _QUESTIONS[technique].format(bulb=words.bulb_word(puzzle), cell=words.cell_word(puzzle))


def look_at(puzzle: Puzzle, cell: Cell) -> Frame:
    return Frame(Role.OBSERVE, f"Look at this {words.cell_word(puzzle)}.", (), (cell,))


def frames_of_hint(
    before: Position, hint: HintResult, **limits: Unpack[Limits]
) -> tuple[Frame, ...]:
    """The reason for a hint that placed a mark, on the board as it was without that mark."""
    placed = hint.row, hint.column, hint.mark
    deductions = Deductions(
        before.puzzle, before.symbols, Allowance(**limits), is_first_enough=True
    )
    step = next((step for step in deductions.steps() if placed in step.marks), None)
    return frames_of(step) if step else (_searched(before.puzzle, hint),)


def _obvious_crosses(game: Position) -> dict[Cell, Count]:
    """The dark, undecided cells of met counts, each with such a count."""
    marks, columns = game.symbols, game.puzzle.columns
    lighting = Lighting(game.puzzle, marks)
    flags = lighting.flags
    return {
        (row, column): count
        for count in lighting.met_counts()
        for row, column in count.cells
        if marks[index := row * columns + column] == SYMBOL_OF[Mark.UNDECIDED] and not flags[index]
    }


def _crossed(game: Position, cells: list[Cell]) -> bytes:
    marks, columns = bytearray(game.symbols), game.puzzle.columns
    for row, column in cells:
        marks[row * columns + column] = SYMBOL_OF[Mark.CROSS]
    return bytes(marks)


def _passing_over(puzzle: Puzzle, cells: list[Cell], obvious: dict[Cell, Count]) -> Frame:
    counts, cell = tuple(dict.fromkeys(obvious[at] for at in cells)), words.cell_word(puzzle)
    noun = {CountKind.WALL: "number", CountKind.REGION: "courtyard"}.get(counts[0].kind, "total")
    subject = by_number(counts, f"this finished {noun} rules", "these finished clues rule")
    text = f"First, {subject} out {by_number(cells, f'this {cell}', f'these {cell}s')}."
    return Frame(Role.OBSERVE, text, (), tuple(cells), counts)


def _searched(puzzle: Puzzle, hint: HintResult) -> Frame:
    assert hint.row is not None
    assert hint.column is not None
    assert hint.mark is not None
    return searched_frame(puzzle, (hint.row, hint.column), hint.mark)


def searched_frame(puzzle: Puzzle, cell: Cell, mark: Mark) -> Frame:
    verdict = f"{'without' if mark is Mark.BULB else 'with'} a {words.bulb_word(puzzle)}"
    text = f"A full search shows that the board cannot be completed {verdict} here."
    return Frame(Role.CONCLUDE, text, ((*cell, mark),), (cell,))
