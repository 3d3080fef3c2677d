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
from lamplighter.frontends.desktop.reasons.reason import Reason
from lamplighter.frontends.desktop.shell.screen import Screen

Answer = TypeVar("Answer")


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
        """Drop what a move has made stale, and tell whether there was one."""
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
        """Start a search. Only Hint, which follows the board by itself, outlasts a move."""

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
        self.advice = advice
        self.view.hides_cursor = bool(advice.reason)
        if advice.reason:
            self.view.reveal(*advice.reason.places)

    def dismiss(self) -> None:
        self.advice, self.view.hides_cursor = None, False

    def count(self, kind: Help, technique: str | None = None) -> None:
        """Count help against the attempt, once however often it is read on one position."""
        self.follow_game()
        if kind not in self._counted:
            self._counted.add(kind)
            self.attempt.help[kind] += 1
            self.record(technique)

    def record(self, technique: str | None) -> None:
        """Put help on the record of the technique that it rested on, if it had one."""
        if self.attempt.store and technique in TECHNIQUES:
            self.attempt.store.add_outcome(technique, Outcome.HELPED)

    def play(self, reason: Reason, key: str) -> None:
        """Show a frame, from which `key` goes on, and with Shift goes back."""
        back, onward = (partial(self.play, reason.turned(count), key) for count in (-1, 1))
        previous = FollowUp("Previous", f"shift+{key}", back, reason.position > 0)
        label, action = ("Done", self.dismiss) if reason.is_at_end else ("Next", onward)
        self.advise(advice_of(reason, previous, FollowUp(label, key, action)))
