"""The ways into a puzzle: its saved game, the next of its series, a new one, or the editor."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

from lamplighter.engine import Game, GenerationError, Mark, Puzzle, PuzzleError
from lamplighter.engine.interface.generating import Recipe
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.player import progress
from lamplighter.frontends.desktop.player.attempt import Attempt, Origin
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.shell.prefetch import random_puzzle
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.puzzles.packs.daily import is_daily


def play(
    app: App, game: Game, origin: Origin = Origin.IMPORTED, series: Sequence[Game] = ()
) -> None:
    """Open a puzzle where it was left, in place of any that is open. `series` has what follows."""
    while any(isinstance(screen, Screen) and screen.has_saved_game for screen in app.screens[1:]):
        app.back()
    while app.screen.is_overlay:
        app.back()
    puzzle = game.puzzle
    attempt = _attempt(app, game, Origin.BUNDLED if progress.pack_of(puzzle) else origin)
    if is_daily(puzzle):
        app.store.add_daily(puzzle.fingerprint, str(puzzle.id))
        attempt.origin = Origin.DAILY
    app.last_game = attempt.game
    if attempt.origin == Origin.GENERATED:
        app.prefetcher.prepare(progress.recipe_like(puzzle, app.settings.style))
    on_next = partial(_play_next, app, puzzle, series)
    opens_round = progress.opens_round(app.store, puzzle)
    app.go_to.play(attempt, on_next, progress.lesson_of(puzzle))
    if opens_round:
        app.go_to.lesson(puzzle)


def play_new(app: App, recipe: Recipe) -> None:
    def start(puzzle: Puzzle) -> None:
        play(app, Game(puzzle), Origin.GENERATED)

    def explain(error: Exception) -> None:
        if not isinstance(error, GenerationError):
            raise error
        Dialog(app, "No such puzzle", f"Lamplighter {error}.").open()

    if ready := app.prefetcher.take(recipe):
        start(ready)
    else:
        work = partial(random_puzzle, recipe)
        text = f"{recipe.variant.title()}, {recipe.rows} × {recipe.columns}, {recipe.difficulty}."
        WaitDialog(app, "Making a puzzle", text, work, start, explain).open()


def resume_editing(app: App) -> None:
    """Open the editor on the latest draft, or on a blank board."""
    for name, saved in app.store.drafts().items():
        with suppress(PuzzleError):
            app.go_to.editor(Document.from_store(name, saved))
            return
    app.go_to.editor(Document.blank())


def edit(app: App, puzzle: Puzzle, path: Path | None = None) -> None:
    """Open the editor on a puzzle. `path` is a file in our text format that holds it alone."""
    if path is None:  # this is a copy, and the id names the original
        document = Document(Draft(puzzle.replace(id=None)))
    else:
        document = Document.of_file(app.store, puzzle, path)
    app.go_to.editor(document)
    if path and document.is_stored and not document.is_file_current:
        app.notify(f"Your draft is back, with the changes that are not yet in {path.name}.")


def _play_next(app: App, puzzle: Puzzle, series: Sequence[Game]) -> None:
    """Open the next unsolved puzzle of its series or pack, or else a new one like it."""
    games = {game.puzzle: game for game in series}
    order = list(games) if puzzle in games else progress.pack_of(puzzle) or [puzzle]
    if following := progress.next_unsolved(puzzle, order, progress.best_times(app.store)):
        play(app, games.get(following) or Game(following), series=series)
    else:
        play_new(app, progress.recipe_like(puzzle, app.settings.style))


def _attempt(app: App, given: Game, origin: str) -> Attempt:
    store, puzzle = app.store, given.puzzle
    if saved := store.saved_game(puzzle.fingerprint):
        try:
            game = Game.from_save({**saved.game, **puzzle.to_dict()}, app.clock)
        except (PuzzleError, TypeError):
            store.set_game_aside(puzzle.fingerprint)
            app.notify("This puzzle’s saved game was damaged. It has been set aside.")
        else:
            last = app.last_game
            if last and last.hint_wait and (last.puzzle, last.marks) == (puzzle, game.marks):
                game = last
            had_marks = game.has_marks and not game.is_complete
            if given.has_marks and _copy_marks(game, given) and had_marks:
                app.notify("You had begun this puzzle. Undo brings back the marks that it had.")
            attempt = Attempt.resumed(game, store, saved)
            attempt.is_recorded |= saved.is_finished and not given.has_marks
            return attempt
    return Attempt(Game(puzzle, given.marks, app.clock), store, origin)


def _copy_marks(game: Game, given: Game) -> bool:
    """Copy the given marks as one move, which Undo takes back, and tell whether any differed."""
    puzzle, has_moved = game.puzzle, False
    cells = [at for at in product(range(puzzle.rows), range(puzzle.columns)) if puzzle.is_open(*at)]
    for mark in Mark:
        marked = [cell for cell in cells if given.mark_at(*cell) is mark]
        has_moved |= game.set_marks(marked, mark, extend=has_moved)
    return has_moved
