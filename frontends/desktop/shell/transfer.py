"""Exporting all progress to a file, and merging such a file in."""

from functools import partial
from pathlib import Path

from lamplighter.engine import words
from lamplighter.frontends.desktop.player import dailies, merging, progress_file
from lamplighter.frontends.desktop.player.progress_file import SUFFIX, ProgressFileError
from lamplighter.frontends.desktop.player.versions import Kind, Version, with_work
from lamplighter.frontends.desktop.player.wording import quantity
from lamplighter.frontends.desktop.shell import navigation
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog, WaitDialog
from lamplighter.frontends.desktop.shell.file_dialog import FileDialog

_ONLY_ADDS = (
    "Nothing is lost: a game or a draft that changed on both sides is kept in both versions, and "
    "any game, draft or collection that you have deleted since the export comes back."
)


def export(app: App) -> None:
    text = "One file with your games, results, collections and drafts, to merge in elsewhere."
    name = f"progress-{dailies.today()}{SUFFIX}"
    on_choose = partial(_export_to, app)
    FileDialog(app, "Export progress", text, "Export", on_choose, SUFFIX, new_name=name).open()


def _export_to(app: App, path: Path) -> None:
    def fail(error: Exception) -> None:
        if not isinstance(error, OSError):
            raise error
        Dialog(app, "Nothing was exported", f"{path} cannot be written: {error.strerror}.").open()

    def tell(_: None) -> None:
        app.notify(f"Your progress was exported to {path}")

    tables = app.store.export()
    write = partial(progress_file.write, path, tables)
    WaitDialog(app, "Exporting", path.name, lambda _: write(), tell, fail).open()


def choose_file_to_merge(app: App) -> None:
    text = "Choose a file that Export made. Nothing on this computer is lost."
    FileDialog(app, "Merge progress", text, "Merge", partial(merge, app), SUFFIX).open()


def offer_merge(app: App, path: Path) -> None:
    text = f"{path.name} is exported progress. Merging adds it to yours. {_ONLY_ADDS}"
    Dialog(app, "Merge this in?", text, {"Merge": partial(merge, app, path), "Cancel": None}).open()


def merge(app: App, path: Path) -> None:
    def fail(error: Exception) -> None:
        if not isinstance(error, ProgressFileError):
            raise error
        Dialog(app, "Nothing was merged", f"{path.name}\n{error}").open()

    add = partial(_add, app)
    WaitDialog(app, "Merging", path.name, lambda _: progress_file.read(path), add, fail).open()


def _add(app: App, tables: merging.Tables) -> None:
    navigation.close_game(app)  # it may have gone further on the other computer
    before = app.store.export()
    app.store.merge(tables)
    after = app.store.export()
    new = {table: set(rows).difference(before[table]) for table, rows in after.items()}
    work = with_work(map(Version._make, new["versions"]))
    counts = {
        "game": len({version.key for version in work if version.kind == Kind.GAME}),
        "result": len(new["results"]),
        "collection": len(new["collections"]),
        "draft": len({version.key for version in work if version.kind == Kind.DRAFT}),
    }
    gains = words.listed(quantity(count, noun) for noun, count in counts.items() if count)
    if not any(new.values()):
        text = "You already had everything that is in this file."
    else:
        text = f"The file {f'brought {gains}' if gains else 'was merged in'}.\n\n{_ONLY_ADDS}"
    Dialog(app, "Progress merged", text).open()
