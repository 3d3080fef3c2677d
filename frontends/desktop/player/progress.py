"""Where the player stands: saved games, what is solved, and the campaign."""

from collections.abc import Sequence

from lamplighter.engine import Difficulty, Game, Puzzle, PuzzleError, Variant
from lamplighter.engine.interface.generating import Recipe, reliable_sides
from lamplighter.frontends.desktop.player.store import GameResult, Store
from lamplighter.frontends.desktop.player.versions import Kind, Version, with_work
from lamplighter.frontends.desktop.player.wording import VARIANTS, grade_of
from lamplighter.puzzles.packs import campaign, catalogue
from lamplighter.puzzles.packs.bundled import puzzles_of

HARD_GRADES = frozenset((Difficulty.HARD, Difficulty.EXPERT))
_SMALLEST_GRADED_SIDE = 4
_FINISHES_TO_KNOW_THE_RULES = 4


def game_from_save(saved: Version | None) -> Game | None:
    """The game that was saved; None if there is none, or if it is damaged."""
    try:
        return Game.from_save(saved.content) if saved else None
    except PuzzleError:
        return None


def saved_games(store: Store, fingerprint: str) -> list[Version]:
    """The versions of a puzzle's game that have moves or marks, the latest first."""
    return with_work(store.versions(Kind.GAME, fingerprint))


def with_saved_marks(store: Store, puzzle: Puzzle) -> Game:
    """The puzzle with the player's latest marks on it, to look at."""
    games = map(game_from_save, saved_games(store, puzzle.fingerprint))
    return next((Game(puzzle, g.marks) for g in games if g and same_rules(g, puzzle)), Game(puzzle))


def same_rules(game: Game, puzzle: Puzzle) -> bool:
    return game.puzzle.fingerprint == puzzle.fingerprint


def best_results(store: Store) -> dict[str, GameResult]:
    """The best result of each solved puzzle, by its fingerprint. Any without help comes first."""

    def rank(result: GameResult) -> tuple[bool, bool, float]:
        return result.seconds is None, result.hints > 0, result.seconds or 0

    return {r.fingerprint: r for r in sorted(store.results(), key=rank, reverse=True)}


def is_beginner(store: Store, variant: Variant | None = None) -> bool:
    """Whether the player has finished only a few easier puzzles: of this variant, or at all."""
    grades = [result.difficulty for result in store.results() if variant in (None, result.variant)]
    return len(grades) < _FINISHES_TO_KNOW_THE_RULES and HARD_GRADES.isdisjoint(grades)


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


def as_bundled(puzzle: Puzzle) -> Puzzle:
    """A bundled puzzle with today's name and grade, if it was saved under others."""
    packs = catalogue.all_packs()
    if not any((puzzle.id or "").startswith(f"{pack.name}-") for pack in packs):
        return puzzle
    alike = (other for pack in packs for other in pack.puzzles if other.grid == puzzle.grid)
    return next((other for other in alike if other.fingerprint == puzzle.fingerprint), puzzle)


def round_of(puzzle: Puzzle) -> campaign.Round | None:
    rounds = campaign.rounds(puzzle.variant) if pack_of(puzzle) else ()
    return next((stage for stage in rounds if puzzle in stage.puzzles), None)


def lesson_of(puzzle: Puzzle) -> str:
    return stage.lesson if (stage := round_of(puzzle)) else ""


def opens_round(store: Store, puzzle: Puzzle) -> bool:
    """Whether it is the first of a campaign round that the player has opened."""
    stage = round_of(puzzle)
    return stage is not None and not any(
        store.versions(Kind.GAME, other.fingerprint) for other in stage.puzzles
    )


def recipe_like(puzzle: Puzzle, style: str | None) -> Recipe:
    """The recipe for the most similar puzzle that can be generated in a style."""
    variant = puzzle.variant if puzzle.variant in VARIANTS else Variant.CLASSIC
    grade = Difficulty(grade_of(puzzle) or Difficulty.MEDIUM)
    sides = reliable_sides(variant)
    is_proven = grade_of(puzzle) and min(puzzle.rows, puzzle.columns) >= _SMALLEST_GRADED_SIDE
    smallest = 1 if is_proven else sides[0]
    rows, columns = (min(max(side, smallest), sides[-1]) for side in (puzzle.rows, puzzle.columns))
    return Recipe(variant, rows, columns, grade, style=style)
