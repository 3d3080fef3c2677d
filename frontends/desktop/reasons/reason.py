"""A reason that is being played, one frame at a time."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from lamplighter.engine import Cell, Game, Mark, Step
from lamplighter.engine.interface.explaining import (
    TECHNIQUES,
    Frame,
    Role,
    frames_of,
    imagined_marks,
)
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.scene.frame_signs import cited_by, spotlit_by, subjects_of
from lamplighter.frontends.scene.spotlight import Spotlight

Placements = Iterable[tuple[int, int, Mark]]
ONLY_CROSSES_LIT_CELLS = "C1"


class Reason(NamedTuple):
    """Frames, the boards that they are drawn on, and which of them is showing."""

    title: str
    frames: Sequence[Frame]
    before: Game
    after: Game
    """The board beneath the conclusion. If it is `before`, the conclusion is drawn as unplaced."""
    position: int = 0

    @classmethod
    def of_step(cls, step: Step, before: Game) -> Self:
        name = TECHNIQUES[step.technique].name
        return cls(name, frames_of(step), before, with_marks(before, step.marks))

    @property
    def frame(self) -> Frame:
        return self.frames[self.position]

    @property
    def played(self) -> Sequence[Frame]:
        return self.frames[: self.position + 1]

    @property
    def imagined(self) -> tuple[tuple[int, int, Mark], ...]:
        return tuple(imagined_marks(self.played))

    @property
    def board(self) -> Game:
        """What lies beneath the frame. Imagined marks are on trial there, and so cast its light."""
        if imagined := self.imagined:
            return _with_trial(self.so_far, imagined)
        is_placed = self.frame.role is Role.CONCLUDE and self.after is not self.before
        return self.after if is_placed else self.so_far

    @property
    def so_far(self) -> Game:
        """The first board with the conclusions of earlier frames, in a reason of several steps."""
        earlier = (frame for frame in self.frames[: self.position] if frame.role is Role.CONCLUDE)
        marks = tuple(mark for frame in earlier for mark in frame.marks)
        return _with_conclusions(self.before, marks) if marks else self.before

    def show_on(self, view: BoardView) -> None:
        """The view flags no errors, so that the only broken rule is the one that a frame shows."""
        view.show(self.board, {}, shows_errors=False, spotlight=self._spotlight())

    def _spotlight(self) -> Spotlight:
        """What the frame cites, its new and imagined marks, and the cells that they light."""
        frame, before = self.frame, self.so_far
        cells, subjects = spotlit_by(before.puzzle, frame), subjects_of(before.puzzle, frame)
        is_placed = frame.role is Role.CONCLUDE and self.after is not self.before
        placed = frame.marks if is_placed else ()
        for row, column, mark in (*self.imagined, *placed):
            cells.add((row, column))
            if mark is Mark.BULB:
                seen = before.puzzle.cells_seen_from(row, column)
                cells.update(cell for cell in seen if not before.lighting.is_lit(*cell))
        return Spotlight(frozenset(cells), frozenset(subjects), self._span())

    @property
    def places(self) -> list[Cell]:
        """What to keep in view, the most needed last."""
        return [*(mark[:2] for mark in self.imagined), *cited_by(self.frame)]

    def _span(self) -> tuple[range, range] | None:
        """The rows and columns of the step that is showing, so that the view can stay still."""
        ends = [n for n, frame in enumerate(self.frames, 1) if frame.role is Role.CONCLUDE]
        start = max((end for end in ends if end <= self.position), default=0)
        stop = min((end for end in ends if end > self.position), default=None)
        cells = [cell for frame in self.frames[start:stop] for cell in cited_by(frame)]
        if not cells:
            return None
        rows, columns = (range(min(line), max(line) + 1) for line in zip(*cells, strict=True))
        return rows, columns

    @property
    def is_at_end(self) -> bool:
        return self.position == len(self.frames) - 1

    def at_end(self) -> Self:
        return self.turned(len(self.frames))

    def turned(self, count: int) -> Self:
        """The same reason so many frames on, or back, stopping at either end."""
        return self._replace(position=min(max(self.position + count, 0), len(self.frames) - 1))


def with_marks(game: Game, placements: Placements) -> Game:
    """A copy of a game's board, with these marks put on it."""
    rows = list(map(list, game.marks))
    for row, column, mark in placements:
        rows[row][column] = mark.symbol
    return Game(game.puzzle, list(map("".join, rows)))


# A frame asks for its board at every repaint.
_with_conclusions = lru_cache(maxsize=1)(with_marks)


@lru_cache(maxsize=1)
def _with_trial(game: Game, placements: Placements) -> Game:
    board = Game(game.puzzle, game.marks)
    board.start_trial()
    for placement in placements:
        board.set_mark(*placement)
    return board
