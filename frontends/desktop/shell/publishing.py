"""Publishing puzzles as a web page."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from lamplighter.engine import Puzzle, PuzzleError
from lamplighter.frontends.desktop.player.wording import quantity
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.shell.file_dialog import FileDialog, stem_of
from lamplighter.frontends.files import replace_file

if TYPE_CHECKING:  # the page is imported when it is used, so that the window opens fast
    from lamplighter.frontends.web.entries import PageEntry

Puzzles = Iterable[tuple[str, Puzzle]]
"""Each puzzle with the name by which to refuse it. They are read once, in the background."""
_SUFFIX = ".html"
_DAMAGED = "No puzzle here can be read."
_MOST_VERDICTS = 4


def offer_page(app: App, subject: str, title: str, puzzles: Puzzles) -> None:
    """Ask which kind of page to make of the puzzles, which `subject` speaks of."""
    text = (
        f"One file that plays {subject} in any browser, on a phone too. A page for a contest has "
        "no Check, Nudge or Hint, holds no solution, and hides the board until Start."
    )
    prepare = partial(_prepare, app, title, puzzles)
    answers = {"With help": partial(prepare, True), "For a contest": partial(prepare, False)}
    Dialog(app, "Publish a web page", text, {**answers, "Cancel": None}).open()


def _prepare(app: App, title: str, puzzles: Puzzles, has_help: bool) -> None:
    from lamplighter.frontends.web.entries import page_entry

    entries: list[PageEntry] = []
    verdicts: list[str] = []

    def work(cancel: Event) -> None:
        for name, puzzle in puzzles:
            if cancel.is_set():
                return
            try:
                entries.append(page_entry(puzzle, name, has_help=has_help, cancel=cancel))
            except PuzzleError as error:
                verdicts.append(f"{error}.")

    def go_on(_: None) -> None:
        choose = partial(_choose_file, app, title, entries)
        if len(verdicts) > _MOST_VERDICTS + 1:
            verdicts[_MOST_VERDICTS:] = [f"Nor can {len(verdicts) - _MOST_VERDICTS:,} more."]
        if not entries:
            Dialog(app, "Nothing was published", "\n".join(verdicts) or _DAMAGED).open()
        elif verdicts:
            answers = {"Publish the rest": choose, "Cancel": None}
            Dialog(app, "Leave these out?", "\n".join(verdicts), answers).open()
        else:
            choose()

    WaitDialog(app, "Publishing", "Proving that there is just one solution.", work, go_on).open()


def _choose_file(app: App, title: str, entries: "list[PageEntry]") -> None:
    from lamplighter.frontends.web.page import page_bytes

    def write(path: Path) -> None:
        try:
            replace_file(path, page_bytes(entries, title))
        except OSError as error:
            answers = {"Another place": partial(_choose_file, app, title, entries), "Cancel": None}
            text = f"{path} cannot be written: {error.strerror}."
            Dialog(app, "Nothing was published", text, answers).open()
        else:
            app.notify(f"Published {quantity(len(entries), 'puzzle')} to {path}")

    name = stem_of(title) + _SUFFIX
    text = "Send the file to someone, or put it on any web site."
    FileDialog(app, "Publish a web page", text, "Publish", write, _SUFFIX, new_name=name).open()
