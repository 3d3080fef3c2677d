"""One attempt at a puzzle: its game and its clock, kept in step with the store."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple, Self

from lamplighter.engine import Game, Lighting, Mark, words
from lamplighter.frontends.desktop.player.store import GameResult, Store
from lamplighter.frontends.desktop.player.versions import Kind, Stage, Version, Writer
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
    IMPORT = "imports"


class _Import(NamedTuple):
    """Marks that the player did not make, and how many moves of the history lead to them."""

    position: int
    marks: list[str]


class Attempt:
    """A game with its time and its help. Without a store, nothing is saved or recorded.

    It replaces no saved game, unless it is given a `writer` that has seen one.
    """

    def __init__(
        self,
        game: Game,
        store: Store | None = None,
        origin: str = Origin.IMPORTED,
        writer: Writer | None = None,
    ) -> None:
        self.game = game
        self.store = store
        self.origin = origin
        self.seconds = 0.0
        self.help = Counter[Help]()
        self.best_before: float | None = None
        """The best earlier time without help on a puzzle of this kind. It is set at the finish."""
        self.is_recorded = False
        self.is_timed = True
        """False while the board rests on imported marks. A finish from those sets no time."""
        self._writer = writer or Writer(Kind.GAME, game.puzzle.fingerprint)
        self._imports: list[_Import] = []
        self._ticking_since: float | None = None
        self._saved_state: object = None
        self._saved_seconds = 0.0
        if store and game.has_marks:
            self._note_import()

    @classmethod
    def resumed(cls, game: Game, store: Store, start: Version, stored: Sequence[Version]) -> Self:
        """The attempt of the version `start`, whose game this is. `stored` is all its versions."""
        writer, saved = Writer(Kind.GAME, start.key, start, stored), start.content
        attempt = cls(game, None, start.origin, writer)
        attempt.store = store
        attempt.seconds = attempt._saved_seconds = max(0, start.seconds)
        counts = saved.get("help")
        for kind in Help if isinstance(counts, dict) else ():
            if type(count := counts.get(kind)) is int and 0 < count <= _MOST_HELP:
                attempt.help[kind] = count
        attempt._imports = _imports_in(saved)
        if attempt._imports:
            attempt.help[Help.IMPORT] = 1
        attempt._follow_imports(_position(saved))
        # Older releases also called a game finished when a solved copy was laid over it.
        attempt.is_recorded = start.stage == Stage.FINISHED and (
            game.is_complete or any(result.fingerprint == start.key for result in store.results())
        )
        attempt._saved_state = attempt._state()
        return attempt

    def again(self, game: Game) -> "Attempt":
        """A new attempt at the same puzzle, with a new clock, which takes this one's place."""
        return Attempt(game, self.store, self.origin, self._writer)

    def import_marks(self, given: Game) -> None:
        """Take the marks of another game, which differ from ours, as one move."""
        game, puzzle, has_moved = self.game, self.game.puzzle, False
        places = product(range(puzzle.rows), range(puzzle.columns))
        cells = [cell for cell in places if puzzle.is_open(*cell)]
        while game.is_in_trial:  # ending it later would fold this move into others
            game.accept_trial()
        for mark in Mark:
            marked = [cell for cell in cells if given.mark_at(*cell) is mark]
            has_moved |= game.set_marks(marked, mark, extend=has_moved)
        self._note_import()

    def _note_import(self) -> None:
        self._imports.append(_Import(_position(self.game.to_save()), self.game.marks))
        self.help[Help.IMPORT], self.is_timed = 1, False

    def _follow_imports(self, position: int) -> None:
        """Forget the imports that were undone and then played over."""
        marks = self.game.marks if self._imports else []

        def stands(imported: _Import) -> bool:
            if position < imported.position:  # to place its last bulb would look just like Redo
                return not self._lacks_one_bulb_of(imported)
            return position > imported.position or marks == imported.marks

        self._imports = list(filter(stands, self._imports))
        self.is_timed = all(position < imported.position for imported in self._imports)

    def _lacks_one_bulb_of(self, imported: _Import) -> bool:
        cells = zip("".join(self.game.marks), "".join(imported.marks), strict=False)
        return [theirs for ours, theirs in cells if ours != theirs] == ["*"]

    @property
    def help_used(self) -> int:
        """How often the player was helped in any way."""
        return self.game.hints_used + self.help.total()

    @property
    def help_in_words(self) -> str:
        hints, nudges = self.game.hints_used, self.help[Help.NUDGE]
        mistakes = self.help[Help.MISTAKE]
        kinds = {
            words.quantity(hints, "hint"): hints,
            words.quantity(nudges, "nudge"): nudges,
            f"{words.quantity(mistakes, 'mistake')} shown": mistakes,
            "the walkthrough": self.help[Help.WALKTHROUGH],
            "the editor": self.help[Help.EDITOR],
            "imported marks": self.help[Help.IMPORT],
        }
        used = words.listed(kind for kind, count in kinds.items() if count)
        return f"Help used: {used}" if used else "No help used"

    def tick(self, now: float, *, is_running: bool) -> None:
        if self._ticking_since is not None:
            self.seconds += now - self._ticking_since
        self._ticking_since = now if is_running else None

    def save(self) -> None:
        """Write the game if it has changed, or if the clock has run on or stopped."""
        state, unsaved = self._state(), self.seconds - self._saved_seconds
        is_clock_due = unsaved > (0 if self._ticking_since is None else _CLOCK_SAVE_SECONDS)
        if not self.store or (state == self._saved_state and not is_clock_due):
            return
        if state == self._saved_state:
            self.store.save_clock(self._writer, self.seconds)
        else:
            self._save_game(self.store, is_complete=state[0].is_complete)
        self._saved_state, self._saved_seconds = state, self.seconds

    def _state(self) -> tuple[Lighting, int, int]:
        return self.game.lighting, self.game.trial_depth, self.help_used

    def _save_game(self, store: Store, *, is_complete: bool) -> None:
        game = self.game
        saved = game.to_save()  # first, as it waits for a hint that is landing to be counted
        position, has_moves = _position(saved), game.can_undo or game.can_redo
        self._follow_imports(position)
        saved["imports"] = self._imports
        if self.help:
            saved["help"] = dict(self.help)
        if is_complete and not has_moves:  # a solved copy, which is only there to look at
            return
        if is_complete and all(position != imported.position for imported in self._imports):
            self._record(store)
        stage = Stage.BEGUN if has_moves or game.has_marks else Stage.OPENED
        stage = Stage.FINISHED if self.is_recorded else stage
        store.save(self._writer, saved, stage, self.seconds, self.origin)

    def _record(self, store: Store) -> None:
        """Store the result once, however often the last move is undone and made again."""
        if self.is_recorded:
            return
        self.is_recorded = True
        puzzle, seconds = self.game.puzzle, self.seconds if self.is_timed else None
        kind = puzzle.variant.value, puzzle.rows, puzzle.columns, grade_of(puzzle)
        times = (
            other.seconds for other in store.results() if other.kind == kind and not other.hints
        )
        self.best_before = min((time for time in times if time is not None), default=None)
        store.add_result(GameResult(puzzle.fingerprint, *kind, seconds, self.help_used))


def _position(saved: Any) -> int:
    """How many moves lead to the board of what `Game.to_save` gave."""
    return int(saved["history"]["position"])


def _imports_in(saved: Any) -> list[_Import]:
    """The imports of a saved game. One that does not list them may still have begun with marks."""
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        return [_Import(int(at), list(map(str, marks))) for at, marks in saved["imports"]]
    start = Game.from_save(saved)
    while start.undo():
        pass
    return [_Import(0, start.marks)] if start.has_marks else []
