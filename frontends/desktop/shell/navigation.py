"""The ways into a puzzle: its saved game, the next of its series, a new one, or the editor."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from lamplighter.engine import Game, GenerationError, Puzzle, PuzzleError
from lamplighter.engine.interface.generating import Recipe
from lamplighter.engine.interface.setting import Draft
from lamplighter.frontends.desktop.player import dailies, entries, next_puzzle, progress
from lamplighter.frontends.desktop.player.attempt import Attempt, Origin
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.player.store import Entry
from lamplighter.frontends.desktop.player.versions import Kind, Version, Writer, with_work
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.shell.prefetch import random_puzzle
from lamplighter.frontends.desktop.shell.screen import Screen
from lamplighter.puzzles.packs.daily import is_daily


def play(
    app: App,
    game: Game,
    origin: Origin = Origin.IMPORTED,
    series: Sequence[Entry] = (),
    version: Version | None = None,
) -> None:
    """Open a puzzle where it was left, in place of any that is open. `series` has what follows.

    If its game has several versions and none is given, the player is asked which.
    """
    close_game(app)
    if not (version or game.has_marks) and is_daily(game.puzzle):
        game = Game(dailies.as_played(app.store, game.puzzle))
    puzzle = progress.as_bundled(game.puzzle)
    saved = () if version else progress.saved_games(app.store, puzzle.fingerprint)
    if len(saved) > 1 and sum(_resume(app, other, puzzle) is not None for other in saved) > 1:
        app.go_to.saved_games(puzzle, partial(play, app, game, origin, series), None)
        return
    if not progress.pack_of(puzzle):  # any grade that it has may be an older release's
        graded, rating = entries.graded(puzzle)
        puzzle = graded if rating else puzzle
    origin = Origin.BUNDLED if progress.pack_of(puzzle) else origin
    attempt = _attempt(app, Game(puzzle, game.marks, app.clock), origin, version)
    if app.store.dailies().get(puzzle.fingerprint, "") == puzzle.id or is_daily(puzzle):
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


def close_game(app: App) -> None:
    """Close the game that is being played, with all that is open over it, and any dialog."""
    while any(isinstance(screen, Screen) and screen.has_saved_game for screen in app.screens[1:]):
        app.back()
    while app.screen.is_overlay:
        app.back()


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
    for version in (drafts := app.store.drafts()):
        with suppress(PuzzleError):
            app.go_to.editor(Document.from_store(app.store, version))
            if sum(other.key == version.key for other in drafts) > 1:
                app.notify("This draft has another version, which you will find in Drafts.")
            return
    app.go_to.editor(Document.blank())


def edit(app: App, puzzle: Puzzle, path: Path | None = None) -> None:
    """Open the editor on a puzzle. `path` is a file in our text format that holds it alone."""
    if path is None:  # this is a copy, and the id names the original
        document = Document(Draft(puzzle.replace(id=None)))
    else:
        document = Document.of_file(app.store, puzzle, path)
    app.go_to.editor(document)
    if path and document.version and not document.is_file_current:
        app.notify(f"Your draft is back, with the changes that are not yet in {path.name}.")


def _play_next(app: App, puzzle: Puzzle, series: Sequence[Entry]) -> None:
    """Open the next unsolved puzzle of its series, or else a new one like it."""
    if following := next_puzzle.after(app.store, puzzle, series):
        play(app, following, series=series)
    else:
        play_new(app, progress.recipe_like(puzzle, app.settings.style))


def _attempt(app: App, given: Game, origin: str, chosen: Version | None) -> Attempt:
    """The saved attempt at a puzzle, with any marks that it is given now; or else a new one."""
    store, puzzle = app.store, given.puzzle
    stored = store.versions(Kind.GAME, puzzle.fingerprint)
    for version in [chosen] if chosen else (*with_work(stored), *stored):
        if game := _resume(app, version, puzzle):
            break
    else:
        if stored:
            app.notify("This puzzle’s saved game is damaged, so it starts afresh.")
        return Attempt(given, store, origin, Writer(Kind.GAME, puzzle.fingerprint, None, stored))
    last = app.last_game
    if last and last.hint_wait and last.to_save() == game.to_save():
        game = last
    attempt = Attempt.resumed(game, store, version, stored)
    if not given.has_marks or given.marks == game.marks:
        return attempt
    if attempt.is_recorded:
        return attempt.again(given)
    had_marks = game.has_marks
    attempt.import_marks(given)
    if had_marks:
        app.notify("You had begun this puzzle. Undo brings back the marks that it had.")
    return attempt


def _resume(app: App, version: Version, puzzle: Puzzle) -> Game | None:
    """A version's game, under the labels that the puzzle has now; None if it is damaged."""
    try:
        return Game.from_save({**version.content, **puzzle.to_dict()}, app.clock)
    except (PuzzleError, TypeError):
        return None
