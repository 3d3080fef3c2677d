"""Copying a puzzle, without marks, to the clipboard."""

from functools import partial

from lamplighter.engine import Game, Puzzle, Variant, words
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.ui import clipboard
from lamplighter.frontends.desktop.ui.widgets import Action
from lamplighter.puzzles.base import CannotHoldError, Written
from lamplighter.puzzles.writing import write


def copy_link(app: App, puzzle: Puzzle) -> None:
    """Copy the shortest link that opens the puzzle in a browser."""
    (_copy_puzzlink if puzzle.variant is Variant.CLASSIC else _copy_penpa)(app, puzzle)


def offer_copies(app: App, puzzle: Puzzle) -> None:
    """Ask in which form to copy the puzzle."""
    text = "A Penpa+ link opens in a browser, with the rules and an answer check."
    answers: dict[str, Action | None] = {"Penpa+": partial(_copy_penpa, app, puzzle)}
    if puzzle.variant is Variant.CLASSIC:
        text += " A puzz.link link is much shorter."
        answers["puzz.link"] = partial(_copy_puzzlink, app, puzzle)
    answers |= {"Text": partial(_copy_text, app, puzzle), "Cancel": None}
    app.open(Dialog(app, "Copy the puzzle", f"{text} Text is a grid to read or edit.", answers))


def _copy_puzzlink(app: App, puzzle: Puzzle) -> None:
    _copy(app, "a puzz.link link", write(Game(puzzle), "puzzlink"))


def _copy_text(app: App, puzzle: Puzzle) -> None:
    _copy(app, "a text grid", write(Game(puzzle), "text"))


def _copy_penpa(app: App, puzzle: Puzzle) -> None:
    """In the background, since the answer check takes a search."""

    def report(error: Exception) -> None:
        if not isinstance(error, CannotHoldError):
            raise error
        app.notify(f"Nothing was copied: {error}.")

    title, text = "Making the link", "Solving the puzzle for its answer check."
    copy = partial(_copy, app, "a Penpa+ link")
    app.open(WaitDialog(app, title, text, lambda _: write(Game(puzzle), "penpa"), copy, report))


def _copy(app: App, form: str, written: Written) -> None:
    is_one_line = written.text.count("\n") == 1
    if clipboard.copy(written.text.strip() if is_one_line else written.text):
        sentences = map(words.sentence, written.warnings)
        app.notify(" ".join([f"Copied the puzzle as {form}.", *sentences]))
    else:
        app.notify("There is no clipboard to copy to.")
