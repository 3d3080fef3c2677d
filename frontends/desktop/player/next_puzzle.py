"""Which puzzle to play next: after a given one, and when the game starts."""

from collections.abc import Iterator, Sequence
from itertools import chain

from lamplighter.engine import Game, Puzzle, Variant
from lamplighter.frontends.desktop.player import dailies, library, progress
from lamplighter.frontends.desktop.player.attempt import Origin
from lamplighter.frontends.desktop.player.store import Entry, Store
from lamplighter.frontends.desktop.player.versions import Stage
from lamplighter.frontends.desktop.player.wording import VARIANTS
from lamplighter.puzzles.packs.daily import daily_puzzle, parse_name


def after(store: Store, puzzle: Puzzle, series: Sequence[Entry] = ()) -> Game | None:
    """The next unsolved puzzle of `series`; or with none, of the puzzle's pack or collection.

    The search wraps round. After a daily puzzle, the others of its day and of today come first.
    """
    solved = {puzzle.fingerprint, *progress.best_results(store)}
    bundled = chain(_dailies_after(store, puzzle), () if series else _pack_after(puzzle))
    if following := next((other for other in bundled if other.fingerprint not in solved), None):
        return Game(following)
    if not series:
        keys = [k for k in store.collections_with(puzzle.fingerprint) if k not in library.GROWING]
        series = store.entries(keys[0]) if keys else ()
    later = (series[n] for n in _onward([entry.fingerprint for entry in series], puzzle))
    games = (library.playable(store, entry) for entry in later if entry.fingerprint not in solved)
    return next(filter(None, games), None)


def _dailies_after(store: Store, puzzle: Puzzle) -> Iterator[Puzzle]:
    if named := parse_name(store.dailies().get(puzzle.fingerprint, "")):
        variants = list(VARIANTS)
        start = variants.index(named[0]) + 1
        for day in (named[1], dailies.today()):
            for variant in variants[start:] + variants[:start]:
                yield dailies.as_played(store, daily_puzzle(variant, day))


def _pack_after(puzzle: Puzzle) -> Iterator[Puzzle]:
    pack = progress.pack_of(progress.as_bundled(puzzle))
    return (pack[n] for n in _onward([other.fingerprint for other in pack], puzzle))


def _onward(fingerprints: list[str], puzzle: Puzzle) -> Iterator[int]:
    """The indexes from a puzzle's place to the end, and on from the start, without repeats."""
    first = {key: index for index, key in reversed(list(enumerate(fingerprints)))}
    start, count = first.get(puzzle.fingerprint, -1) + 1, len(fingerprints)
    indexes = ((start + step) % count for step in range(count))
    return (index for index in indexes if first[fingerprints[index]] == index)


def suggestion(store: Store) -> Game:
    """What the home screen offers: the last game that had a move, or the one to play after it."""
    version = store.latest_game(Stage.BEGUN, Stage.FINISHED)
    if version and (last := progress.game_from_save(version)):
        if not last.is_complete:
            return last
        # The dailies have their own place on the home screen.
        if version.origin != Origin.DAILY and (following := after(store, last.puzzle)):
            return progress.with_saved_marks(store, following.puzzle)
    begun = progress.game_from_save(store.latest_game(Stage.BEGUN))
    if begun and not begun.is_complete:
        return begun
    solved = progress.best_results(store)
    campaigns = (puzzle for variant in VARIANTS for puzzle in progress.campaign_of(variant))
    first = progress.campaign_of(Variant.CLASSIC)[0]
    puzzle = next((puzzle for puzzle in campaigns if puzzle.fingerprint not in solved), first)
    return progress.with_saved_marks(store, puzzle)
