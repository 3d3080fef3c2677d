"""Numbers the draft's walls as the setter asks, with a different result each time."""

import random
from functools import partial
from threading import Event

from lamplighter.engine import (
    Cell,
    GenerationError,
    Puzzle,
    TemplateError,
    Variant,
    fill_template,
    words,
)
from lamplighter.engine.interface.setting import Draft, bare_walls
from lamplighter.frontends.desktop.player.numbering_request import NumberingRequest
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.ui.command import Command


class Numbering:
    def __init__(self, app: App, draft: Draft) -> None:
        self._app = app
        self._draft = draft
        self._request = NumberingRequest()
        self._template = draft.board
        """The board as the setter left it, before it was numbered."""
        self._results: set[str] = set()
        """The fingerprints of the puzzles that were made of it."""
        self._failure: tuple[Puzzle, tuple[Cell, ...]] | None = None

    @property
    def is_board_a_result(self) -> bool:
        return bool(self._results) and self._draft.board.fingerprint in self._results

    @property
    def cells_at_fault(self) -> tuple[Cell, ...]:
        """The cells that made the last request fail, until the board changes."""
        return self._failure[1] if self._failure and self._failure[0] is self._draft.board else ()

    def ask_command(self) -> Command:
        tip = "Number these walls, to a grade"
        return Command("Number…", "spark", ("shift+n",), self._ask, tip, name="Number the walls")

    def again_command(self) -> Command:
        again = partial(self._start, self._request)
        return Command(
            "Another", "redo", ("shift+a",), again, "Another puzzle for the same request"
        )

    def _ask(self) -> None:
        request, variant = self._request, self._draft.board.variant
        if not self.is_board_a_result and variant in (Variant.AKAGRAM, Variant.REGIONAL):
            request = request._replace(variant=variant)
        self._app.go_to.numbering(request, self._start)

    def _start(self, request: NumberingRequest) -> None:
        if not self.is_board_a_result:
            self._template, self._results = self._draft.board, set()
        # Under a new request, a puzzle that was seen before may be the right answer.
        seen = frozenset(self._results if request == self._request else ())
        self._request, self._failure = request, None
        work = partial(_unseen_puzzle, self._template, request, seen)
        text = "Looking for clues that leave exactly one solution."
        WaitDialog(
            self._app, "Numbering…", text, work, self._use_result, self._explain_failure
        ).open()

    def _use_result(self, puzzle: Puzzle | None) -> None:
        if puzzle is None:
            self._app.notify("No other puzzle was found for this request.")
            return
        if not self._draft.set_board(puzzle):
            self._app.notify(
                "The board already fits this request. To get another, start from bare walls."
            )
        self._results.add(self._draft.board.fingerprint)

    def _explain_failure(self, error: Exception) -> None:
        if not isinstance(error, GenerationError):
            raise error
        cells = error.cells if isinstance(error, TemplateError) else ()
        self._failure = self._draft.board, cells
        answers = {"Show the cells" if cells else "OK": None, "Ask again": self._ask}
        Dialog(
            self._app, "The walls could not be numbered", words.sentence(str(error)), answers
        ).open()


def _unseen_puzzle(
    template: Puzzle, request: NumberingRequest, seen: frozenset[str], cancel: Event
) -> Puzzle | None:
    """A puzzle that has not been seen, or None if new ones have run out."""
    has_numbers = request.variant is not Variant.REGIONAL
    puzzles = fill_template(
        template if request.keeps_clues else bare_walls(template),
        request.difficulty,
        variant=request.variant,
        digits=request.digits if has_numbers else None,
        symmetry=request.symmetry if has_numbers else None,
        technique=request.technique,
        opens_with=request.opens_with and request.technique is not None,
        count=len(seen) + 1,
        seed=random.getrandbits(32),
        cancel=cancel,
    )
    try:
        return next(puzzle for puzzle in puzzles if puzzle.fingerprint not in seen)
    except GenerationError:
        if not seen:
            raise
        return None
