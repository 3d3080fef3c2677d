"""What a frame of a reason points at, and with which signs, for the window and the page alike."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from itertools import chain

from lamplighter.engine import Cell, Puzzle
from lamplighter.engine.interface.basics import Count, CountKind
from lamplighter.engine.interface.explaining import Frame, Role, imagined_marks
from lamplighter.frontends.scene.places import SIDES, places_of


class Sign(StrEnum):
    """The signs are each one cell large. They differ in shape, not only in colour."""

    EVIDENCE = "evidence"
    BROKEN_EVIDENCE = "broken-evidence"
    FOLLOWS = "follows"
    CONCLUDES = "concludes"
    SUBJECT = "subject"
    BROKEN_SUBJECT = "broken-subject"
    PLACE = "place"
    DOUBLE_PLACE = "double-place"
    QUESTION = "question"
    EXCLAMATION = "exclamation"
    TICK = "tick"


def signs_of(puzzle: Puzzle, played: Sequence[Frame]) -> Iterator[tuple[Sign, Cell]]:
    """The signs of the last of these frames, each with its place, from the lowest up."""
    frame = played[-1]
    is_conclusion, is_break = frame.role is Role.CONCLUDE, frame.role is Role.BREAK
    marked, subjects = {mark[:2] for mark in frame.marks}, subjects_of(puzzle, frame)
    courtyards = (count for count in frame.counts if count.kind is CountKind.REGION)
    has_boundary = any(set(count.cells) == set(frame.cells) for count in courtyards)
    for cell, times in Counter(frame.places).items():
        if cell not in marked:
            yield Sign.DOUBLE_PLACE if times > 1 else Sign.PLACE, cell
    for cell in frame.cells:
        if is_conclusion:
            yield from ((Sign.CONCLUDES, cell), (Sign.TICK, cell))
        elif frame.role is Role.FOLLOW and cell in marked:
            yield Sign.FOLLOWS, cell
        elif not (has_boundary or cell in frame.unlit or frame.role is Role.SUPPOSE):
            yield Sign.BROKEN_EVIDENCE if is_break else Sign.EVIDENCE, cell
    if imagined_marks(played):
        supposed = next((each.cells for each in reversed(played) if each.role is Role.SUPPOSE), ())
        yield from ((Sign.QUESTION, cell) for cell in supposed)
    if is_break and not subjects:  # a broken courtyard has no number to put the burst on
        yield from ((Sign.EXCLAMATION, cell) for cell in frame.cells)
    yield from ((Sign.BROKEN_SUBJECT if is_break else Sign.SUBJECT, at) for at in subjects)


def subjects_of(puzzle: Puzzle, frame: Frame) -> list[Cell]:
    """The places of the numbers, totals and unlit cells that a frame cites."""
    counts = (count for count in frame.counts if count.kind is not CountKind.REGION)
    return [*(place for count in counts for place in places_of(puzzle, count)), *frame.unlit]


def spotlit_by(puzzle: Puzzle, frame: Frame) -> set[Cell]:
    """The places that stand out because a frame cites them."""
    places = {*frame.cells, *frame.places, *subjects_of(puzzle, frame)}
    places.update(*frame.stretches, *(_extent_of(puzzle, count) for count in frame.counts))
    if not frame.places:
        places.update(*(puzzle.cells_seen_from(*cell) for cell in frame.unlit))
    return places


def cited_by(frame: Frame) -> list[Cell]:
    """The cells to keep in view, the most needed last."""
    around = chain(*frame.stretches, *(count.cells for count in frame.counts))
    return [*around, *frame.places, *frame.cells, *frame.unlit]


def bounded_by(frame: Frame) -> list[Count]:
    """The lines and courtyards to draw round. Several courtyards would tangle with rods."""
    counts = [count for count in frame.counts if count.kind is not CountKind.WALL]
    lines = [count for count in counts if count.kind is not CountKind.REGION]
    return lines if frame.stretches and frame.places else counts


def boundary_of(puzzle: Puzzle, count: Count, size: int) -> Iterator[tuple[int, int, int, int]]:
    """A line round a count, as (x, y, width, height) of its strips, where a cell measures `size`.

    That of a courtyard is inset, to leave its border showing.
    """
    cells, line = _extent_of(puzzle, count), max(1, round(size * 0.045))
    inset = max(2, round(size * 0.11)) * (count.kind is CountKind.REGION)
    for row, column in sorted(cells):
        x, y = column * size, row * size
        for down, right in SIDES:
            if (row + down, column + right) in cells:
                continue
            ends = []
            for way in (-1, 1):
                beside = row + way * abs(right), column + way * abs(down)
                turns_out = (beside[0] + down, beside[1] + right) in cells
                ends.append(inset if beside not in cells else -(inset + line) * turns_out)
            offset, length = (inset if down + right < 0 else size - inset - line), size - sum(ends)
            if down:
                yield x + ends[0], y + offset, length, line
            else:
                yield x + offset, y + ends[0], line, length


def _extent_of(puzzle: Puzzle, count: Count) -> Collection[Cell]:
    """A count's cells; for a total, the whole line with its walls."""
    if count.kind is CountKind.ROW:
        return {(count.place, column) for column in range(puzzle.columns)}
    if count.kind is CountKind.COLUMN:
        return {(row, count.place) for row in range(puzzle.rows)}
    return set(count.cells)
