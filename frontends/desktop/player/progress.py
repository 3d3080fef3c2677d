"""Where the player stands: saved games, what is solved, and what comes next."""

from collections.abc import Container, Sequence

from lamplighter.engine import Difficulty, Game, Puzzle, PuzzleError, Variant
from lamplighter.engine.interface.generating import Recipe, reliable_sides
from lamplighter.frontends.desktop.player.attempt import Origin
from lamplighter.frontends.desktop.player.store import SavedGame, Store
from lamplighter.frontends.desktop.player.wording import VARIANTS, grade_of
from lamplighter.puzzles.packs import campaign, catalogue
from lamplighter.puzzles.packs.bundled import puzzles_of

_SECONDS_TO_COUNT_AS_BEGUN = 15
_SMALLEST_GRADED_SIDE = 4
_FINISHES_TO_KNOW_THE_RULES = 4


def game_from_save(saved: SavedGame | None) -> Game | None:
    """The game that was saved; None if there is none, or if it is damaged."""
    try:
        return Game.from_save(saved.game) if saved else None
    except PuzzleError:
        return None


def with_saved_marks(store: Store, puzzle: Puzzle) -> Game:
    """The puzzle with the player's marks on it, to look at."""
    saved = game_from_save(store.saved_game(puzzle.fingerprint))
    return Game(puzzle, saved.marks if saved else None)


def best_times(store: Store) -> dict[str, float]:
    """The best time of each solved puzzle, by its fingerprint. Any without help comes first."""
    worst_first = sorted(store.results(), key=lambda result: (not result.hints, -result.seconds))
    return {result.fingerprint: result.seconds for result in worst_first}


def games_in_progress(store: Store) -> list[Game]:
    """The unfinished games, latest first. An import counts only once it has been marked."""
    return [
        game
        for saved in map(store.saved_game, store.unfinished())
        if saved and (game := game_from_save(saved))
        if game.can_undo
        or game.can_redo
        or game.has_marks
        or (saved.seconds > _SECONDS_TO_COUNT_AS_BEGUN and saved.origin != Origin.IMPORTED)
    ]


def is_beginner(store: Store, variant: Variant | None = None) -> bool:
    """Whether the player has finished only a few puzzles: of this variant, or at all."""
    finishes = sum(variant in (None, result.variant) for result in store.results())
    return finishes < _FINISHES_TO_KNOW_THE_RULES


def last_variant(store: Store) -> Variant:
    """The variant that a menu opens on."""
    last = game_from_save(store.latest_game())
    return last.puzzle.variant if last and last.puzzle.variant in VARIANTS else Variant.CLASSIC


def campaign_of(variant: Variant) -> Sequence[Puzzle]:
    return puzzles_of(catalogue.pack_name(variant, catalogue.CAMPAIGN))


def pack_of(puzzle: Puzzle) -> Sequence[Puzzle]:
    """The bundled pack or campaign that a puzzle is in; empty if it is in none."""
    named = (p.puzzles for p in catalogue.all_packs() if (puzzle.id or "").startswith(f"{p.name}-"))
    return next((pack for pack in named if puzzle in pack), ())


def round_of(puzzle: Puzzle) -> campaign.Round | None:
    rounds = campaign.rounds(puzzle.variant) if pack_of(puzzle) else ()
    return next((stage for stage in rounds if puzzle in stage.puzzles), None)


def lesson_of(puzzle: Puzzle) -> str:
    return stage.lesson if (stage := round_of(puzzle)) else ""


def opens_round(store: Store, puzzle: Puzzle) -> bool:
    """Whether it is the first of a campaign round that the player has opened."""
    stage = round_of(puzzle)
    return stage is not None and not any(store.saved_game(p.fingerprint) for p in stage.puzzles)


def next_unsolved(last: Puzzle, series: Sequence[Puzzle], solved: Container[str]) -> Puzzle | None:
    """The first unsolved puzzle after this one in its series, wrapping round."""
    index = series.index(last)
    onward = [*series[index + 1 :], *series[:index]]
    return next((other for other in onward if other.fingerprint not in solved), None)


def suggestion(store: Store) -> Game:
    """What the home screen offers: the last game, or else the one to play after it."""
    last, solved = game_from_save(store.latest_game()), best_times(store)
    if last and not last.is_complete:
        return last
    pack = pack_of(last.puzzle) if last else ()
    puzzle = next_unsolved(last.puzzle, pack, solved) if last and pack else None
    if puzzle is None:
        if unfinished := games_in_progress(store):
            return unfinished[0]
        campaigns = (puzzle for variant in VARIANTS for puzzle in campaign_of(variant))
        puzzle = next((p for p in campaigns if p.fingerprint not in solved), None)
    return with_saved_marks(store, puzzle or campaign_of(Variant.CLASSIC)[0])


def recipe_like(puzzle: Puzzle, style: str | None) -> Recipe:
    """The recipe for the most similar puzzle that can be generated in a style."""
    variant = puzzle.variant if puzzle.variant in VARIANTS else Variant.CLASSIC
    grade = Difficulty(grade_of(puzzle) or Difficulty.MEDIUM)
    sides = reliable_sides(variant)
    is_proven = grade_of(puzzle) and min(puzzle.rows, puzzle.columns) >= _SMALLEST_GRADED_SIDE
    smallest = 1 if is_proven else sides[0]
    rows, columns = (min(max(side, smallest), sides[-1]) for side in (puzzle.rows, puzzle.columns))
    return Recipe(variant, rows, columns, grade, style=style)
