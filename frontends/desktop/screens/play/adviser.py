"""Puts the player's questions to the engine in the background, and keeps the answer on show."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from lamplighter.engine.interface.explaining import TECHNIQUES
from lamplighter.frontends.desktop.board.view import BoardView
from lamplighter.frontends.desktop.player.attempt import Attempt, Help
from lamplighter.frontends.desktop.player.skills import Outcome
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp, advice_of
from lamplighter.frontends.desktop.reasons.reason import Placements, Reason
from lamplighter.frontends.desktop.shell.screen import Screen

Answer = TypeVar("Answer")
APPLY_KEY = "k"
"""The key of the button with which a card changes the board."""
WHY_KEY = "w"


class Adviser:
    """Keeps the advice on the present position, which goes when a move is made."""

    def __init__(self, screen: Screen, attempt: Attempt, view: BoardView) -> None:
        self.advice: Advice | None = None
        self.app, self.attempt, self.game, self.view = screen.app, attempt, attempt.game, view
        self._asking = screen.new_task()
        self._outlasts_moves = False
        self._asked_at = 0.0
        self._position: object = None
        self._counted: set[Help] = set()

    @property
    def seconds_thinking(self) -> float | None:
        return self.app.clock() - self._asked_at if self._asking.is_running else None

    @property
    def is_hinting(self) -> bool:
        return self._outlasts_moves and self._asking.is_running

    def follow_game(self) -> bool:
        """Tell whether a move has been made, and if so drop the advice on the old position."""
        if self.game.lighting is self._position:
            return False
        self._position, self._counted = self.game.lighting, set()
        self.dismiss()
        if not self._outlasts_moves:
            self._asking.cancel()
        return True

    def ask(
        self,
        work: Callable[[Event], Answer],
        on_answer: Callable[[Answer], object],
        *,
        outlasts_moves: bool = False,
    ) -> None:
        """Start a search, which a move cancels. Hint outlasts moves, as it then starts again."""

        def deliver(answer: Answer) -> None:
            if outlasts_moves or self.game.lighting is position:
                on_answer(answer)

        self.follow_game()
        position = self._position
        self._outlasts_moves, self._asked_at = outlasts_moves, self.app.clock()
        self._asking.start(work, deliver)

    def stop(self) -> None:
        self._asking.cancel()

    def advise(self, advice: Advice) -> None:
        self.follow_game()
        self.advice = advice._replace(on_close=self.dismiss)
        self.view.hides_cursor = bool(advice.reason)
        if advice.reason:
            self.view.reveal(*advice.reason.places)

    def dismiss(self) -> None:
        self.advice, self.view.hides_cursor = None, False

    def count_help(self, kind: Help, technique: str | None = None) -> None:
        """Count help against the attempt, once however often it is read on one position."""
        self.follow_game()
        if kind not in self._counted:
            self._counted.add(kind)
            self.attempt.help[kind] += 1
            self.record_technique(technique)

    def record_technique(self, technique: str | None) -> None:
        """Put help on the record of the technique that it rested on, if it had one."""
        if self.attempt.store and technique in TECHNIQUES:
            self.attempt.store.add_outcome(technique, Outcome.HELPED)

    def place(self, marks: Placements) -> None:
        """Put marks on the board, as one move."""
        has_moved = False
        for row, column, mark in marks:
            has_moved |= self.game.set_marks([(row, column)], mark, extend=has_moved)

    def play(
        self, reason: Reason, key: str, then: Advice | None = None, first: FollowUp | None = None
    ) -> None:
        """Show a frame, from which `key` goes on, and with Shift goes back.

        `then` is what to show afterwards. The last frame has its primary button too.
        `first` takes the place of Previous on the first frame.
        """
        back, onward = (partial(self.play, reason.turned(n), key, then, first) for n in (-1, 1))
        buttons = [FollowUp("Previous", f"shift+{key}", back, reason.position > 0)]
        if first and not reason.position:
            buttons = [first]
        if not reason.is_at_end:
            buttons.append(FollowUp("Next", key, onward))
        elif then:
            buttons.append(FollowUp("Done", key, partial(self.advise, then)))
            buttons += [b for b in then.buttons if b.primary]
        else:
            buttons.append(FollowUp("Done", key, self.dismiss))
        self.advise(advice_of(reason, *buttons))
