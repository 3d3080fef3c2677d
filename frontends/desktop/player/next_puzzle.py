"""Which puzzle to play next: after a given one, and when the game starts."""

from collections.abc import Iterator, Sequence

from lamplighter.engine import Game, Puzzle, Variant
from lamplighter.frontends.desktop.player import dailies, library, progress
from lamplighter.frontends.desktop.player.attempt import Origin
from lamplighter.frontends.desktop.player.store import Entry, Store
from lamplighter.frontends.desktop.player.versions import Stage
from lamplighter.frontends.desktop.player.wording import VARIANTS
from lamplighter.puzzles.packs.daily import daily_puzzle, parse_name


def after(store: Store, puzzle: Puzzle, series: Sequence[Entry] = ()) -> Game | None:
    """The next unsolved puzzle of `series`; or with none, of the puzzle's day, pack or collection.

    The search wraps round. None if all the others are solved.
    """
    solved = {puzzle.fingerprint, *progress.best_results(store)}
    if named := parse_name(store.dailies().get(puzzle.fingerprint, "")):
        variants = [*VARIANTS, *VARIANTS][list(VARIANTS).index(named[0]) + 1 :]
        same_day = (daily_puzzle(v, day) for day in (named[1], dailies.today()) for v in variants)
        if not series or series[0].collection == Origin.DAILY:
            return next(
                (Game(other) for other in same_day if other.fingerprint not in solved), None
            )
    if not series and (pack := progress.pack_of(puzzle)):
        onward = (pack[n] for n in _onward([other.fingerprint for other in pack], puzzle))
        return next((Game(other) for other in onward if other.fingerprint not in solved), None)
    if not series:
        keys = [k for k in store.collections_with(puzzle.fingerprint) if k not in library.GROWING]
        series = store.entries(keys[0]) if keys else ()
    later = (series[n] for n in _onward([entry.fingerprint for entry in series], puzzle))
    games = (library.playable(store, entry) for entry in later if entry.fingerprint not in solved)
    return next(filter(None, games), None)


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
