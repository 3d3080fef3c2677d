"""One attempt at a puzzle: its game and its clock, kept in step with the store."""

from collections import Counter
from enum import StrEnum
from typing import Self

from lamplighter.engine import Game, words
from lamplighter.frontends.desktop.player.store import GameResult, SavedGame, Store
from lamplighter.frontends.desktop.player.wording import grade_of

_CLOCK_SAVE_SECONDS = 2  # between saves of a running clock
_MOST_HELP = 10**9  # a larger count is damage, and would not fit the store


class Origin(StrEnum):
    BUNDLED = "bundled"
    DAILY = "daily"
    GENERATED = "generated"
    IMPORTED = "imported"
    """The only kind that is not known to have one solution."""


class Help(StrEnum):
    """Help other than hints, which the game counts itself. The values are keys in a saved game."""

    NUDGE = "nudges"
    MISTAKE = "mistakes"
    WALKTHROUGH = "walkthroughs"
    EDITOR = "editor"


class Attempt:
    """A game with its time and its help. Without a store, nothing is saved or recorded."""

    def __init__(
        self,
        game: Game,
        store: Store | None = None,
        origin: str = Origin.IMPORTED,
        seconds: float = 0,
    ) -> None:
        self.game = game
        self.store = store
        self.origin = origin
        self.seconds = seconds
        self.help = Counter[Help]()
        self.best_before: float | None = None
        """The best earlier time without help on a puzzle of this kind. It is set at the finish."""
        self.is_recorded = game.is_complete
        self._ticking_since: float | None = None
        self._saved_state: object = None
        self._saved_seconds = seconds

    @classmethod
    def resumed(cls, game: Game, store: Store, saved: SavedGame) -> Self:
        attempt = cls(game, store, saved.origin, saved.seconds)
        counts = saved.game.get("help")
        for kind in Help if isinstance(counts, dict) else ():
            if type(count := counts.get(kind)) is int and 0 < count <= _MOST_HELP:
                attempt.help[kind] = count
        return attempt

    @property
    def help_used(self) -> int:
        """How often the player was helped in any way."""
        return self.game.hints_used + self.help.total()

    @property
    def help_in_words(self) -> str:
        counts = {
            "hint": self.game.hints_used,
            "nudge": self.help[Help.NUDGE],
            "shown mistake": self.help[Help.MISTAKE],
        }
        kinds = [words.quantity(count, noun) for noun, count in counts.items() if count]
        kinds += ["the walkthrough"] if self.help[Help.WALKTHROUGH] else []
        kinds += ["the editor"] if self.help[Help.EDITOR] else []
        return f"{words.listed(kinds) or 'no help'} used".capitalize()

    def tick(self, now: float, *, is_running: bool) -> None:
        if self._ticking_since is not None:
            self.seconds += now - self._ticking_since
        self._ticking_since = now if is_running else None

    def save(self) -> None:
        """Write the game if it has changed, or if the clock has run on or stopped."""
        game = self.game
        state = game.lighting, game.trial_depth, self.help_used
        unsaved = self.seconds - self._saved_seconds
        is_clock_due = unsaved > (0 if self._ticking_since is None else _CLOCK_SAVE_SECONDS)
        if not self.store or (state == self._saved_state and not is_clock_due):
            return
        fingerprint = game.puzzle.fingerprint
        if state == self._saved_state:
            self.store.save_clock(fingerprint, self.seconds)
        else:
            saved = game.to_save()  # first, as it waits for a hint that is landing to be counted
            if self.help:
                saved["help"] = dict(self.help)
            if state[0].is_complete:
                self._record(self.store)
            row = SavedGame(fingerprint, self.seconds, self.is_recorded, self.origin, saved)
            self.store.save_game(row)
        self._saved_state, self._saved_seconds = state, self.seconds

    def _record(self, store: Store) -> None:
        """Store the result once, however often the last move is undone and made again."""
        if self.is_recorded:
            return
        self.is_recorded = True
        puzzle = self.game.puzzle
        kind = puzzle.variant.value, puzzle.rows, puzzle.columns, grade_of(puzzle)
        result = GameResult(puzzle.fingerprint, *kind, self.seconds, self.help_used)
        rivals = (other for other in store.results() if other.kind == kind and not other.hints)
        self.best_before = next((other.seconds for other in rivals), None)
        store.add_result(result)
