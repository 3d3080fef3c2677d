"""The card that stands beside a board unasked: a lesson, or the rules for a newcomer."""

from functools import partial

from lamplighter.engine import Puzzle
from lamplighter.frontends.desktop.player import progress, wording
from lamplighter.frontends.desktop.reasons.advice import Advice, FollowUp
from lamplighter.frontends.desktop.shell.app import App

_MOST_CELLS_WITH_RULES = 100


class Teaching:
    def __init__(self, app: App, puzzle: Puzzle, lesson: str, *, is_play_test: bool) -> None:
        self._app, self._puzzle, self._lesson = app, puzzle, lesson
        self._is_closed = False
        is_hard = wording.grade_of(puzzle) in progress.HARD_GRADES
        is_large = puzzle.rows * puzzle.columns > _MOST_CELLS_WITH_RULES
        self._setting = f"closed the rules of {puzzle.variant}"
        self._shows_rules = (
            not (is_play_test or is_hard or is_large)
            and progress.is_beginner(app.store, puzzle.variant)
            and self._setting not in app.store.settings()
        )
        example = FollowUp("Show me how", "m", partial(app.go_to.lesson, puzzle))
        self.buttons = (example,) if lesson and progress.round_of(puzzle) else ()

    def card(self) -> Advice | None:
        text = self._lesson
        if self._shows_rules:
            clicks = wording.summary_of_clicks(self._puzzle, self._app.settings)
            text = f"{wording.summary_of_rules(self._puzzle, self._lesson)}\n\n{clicks}"
        if self._is_closed or not text:
            return None
        title = "This round" if self.buttons else "How to play"
        return Advice(title, text, "book", buttons=self.buttons, on_close=self._close)

    def _close(self) -> None:
        self._is_closed = True
        if self._shows_rules:
            self._app.store.save_setting(self._setting, True)
