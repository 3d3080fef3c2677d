"""Removing a result, once the player has confirmed it."""

from lamplighter.frontends.desktop.player.store import GameResult
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.dialogs import Dialog
from lamplighter.frontends.desktop.ui.widgets import Action


def ask_to_remove(app: App, result: GameResult, then: Action) -> None:
    def remove() -> None:
        app.store.remove_result(result)
        then()

    text = "It will no longer count as a solve, in your best times, or towards a streak."
    Dialog(app, "Remove this result?", text, {"Keep it": None, "Remove": remove}).open()
