"""Starts the game, and wires its screens together. No other module imports a screen."""

import gc
import time
from collections.abc import Callable, Sequence
from functools import partial

from lamplighter.engine import Game, Puzzle, Variant
from lamplighter.frontends.desktop.player.attempt import Attempt
from lamplighter.frontends.desktop.player.document import Document
from lamplighter.frontends.desktop.player.library import Selection
from lamplighter.frontends.desktop.player.numbering_request import NumberingRequest
from lamplighter.frontends.desktop.player.store import Entry, Store
from lamplighter.frontends.desktop.player.versions import Version
from lamplighter.frontends.desktop.screens.menus import home
from lamplighter.frontends.desktop.shell import display, importing
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.routes import Review
from lamplighter.frontends.desktop.ui.widgets import Action


def run(start: Callable[[App], object] | None = None) -> None:
    """Run until the window is closed. `start` may open a screen over the home screen.

    Raises DisplayError if there can be no window.
    """
    display.connect()
    app = create_app(Store())
    open_home(app)
    if start:
        start(app)
    gc.freeze()  # a collection that walks all the loaded modules would cost a frame
    app.run()


def create_app(store: Store, clock: Callable[[], float] = time.monotonic) -> App:
    """An app with its window open, and no screen yet."""
    app = App(store, clock, _Routes)
    app.on_drop = partial(importing.open_drop, app)
    app.shortcuts["ctrl+v"] = partial(importing.paste, app)
    app.shortcuts["ctrl+o"] = partial(importing.choose_file, app)
    app.shortcuts["ctrl+q"] = partial(setattr, app, "is_running", False)
    app.shortcuts |= dict.fromkeys(("f1", "?"), partial(app.go_to.help, Variant.CLASSIC))
    return app


def open_home(app: App) -> None:
    home.HomeScreen(app).open()


class _Routes:
    """Each screen is imported when it is first opened, so that the window appears sooner."""

    def __init__(self, app: App) -> None:
        self._app = app

    def calendar(self) -> None:
        from lamplighter.frontends.desktop.screens.menus.daily_calendar import CalendarScreen

        CalendarScreen(self._app).open()

    def campaign(self) -> None:
        from lamplighter.frontends.desktop.screens.menus.campaign import CampaignScreen

        CampaignScreen(self._app).open()

    def drafts(self, current: Document, on_choose: Callable[[Document], None]) -> None:
        from lamplighter.frontends.desktop.screens.editor.drafts import DraftsScreen

        DraftsScreen(self._app, current, on_choose).open()

    def editor(self, document: Document) -> None:
        from lamplighter.frontends.desktop.screens.editor.editor_screen import EditorScreen

        EditorScreen(self._app, document).open()

    def editor_keys(self) -> None:
        from lamplighter.frontends.desktop.screens.editor.key_list import KeyListScreen

        KeyListScreen(self._app).open()

    def first_game(self, on_finish: Action | None) -> None:
        from lamplighter.frontends.desktop.screens.play.first_game import FirstGameScreen

        FirstGameScreen(self._app, on_finish).open()

    def gallery(
        self, title: str, games: Sequence[Game], lesson: str, on_choose: Callable[[Game], object]
    ) -> None:
        from lamplighter.frontends.desktop.screens.menus.gallery import GalleryScreen

        GalleryScreen(self._app, title, games, lesson, on_choose).open()

    def help(self, variant: Variant) -> None:
        from lamplighter.frontends.desktop.screens.menus.help import HelpScreen

        HelpScreen(self._app, variant).open()

    def lesson(self, puzzle: Puzzle) -> None:
        from lamplighter.frontends.desktop.screens.play.lesson import LessonScreen

        LessonScreen(self._app, puzzle).open()

    def library(self, selection: Selection) -> None:
        from lamplighter.frontends.desktop.screens.library.library_screen import LibraryScreen

        LibraryScreen(self._app, selection).open()

    def new_puzzle(self) -> None:
        from lamplighter.frontends.desktop.screens.menus.new_puzzle import NewPuzzleScreen

        NewPuzzleScreen(self._app).open()

    def numbering(
        self, request: NumberingRequest, on_start: Callable[[NumberingRequest], None]
    ) -> None:
        from lamplighter.frontends.desktop.screens.editor.numbering_form import NumberingScreen

        NumberingScreen(self._app, request, on_start).open()

    def play(self, attempt: Attempt, on_next: Action | None, lesson: str) -> None:
        from lamplighter.frontends.desktop.screens.play.play_screen import PlayScreen

        PlayScreen(self._app, attempt, on_next, lesson).open()

    def practice(self, variant: Variant, technique: str) -> None:
        from lamplighter.frontends.desktop.screens.play.practice import PracticeScreen

        PracticeScreen(self._app, variant, technique).open()

    def review(self, review: Review) -> None:
        from lamplighter.frontends.desktop.screens.review.review_screen import ReviewScreen

        ReviewScreen(self._app, review).open()

    def saved_games(
        self, puzzle: Puzzle, play: Callable[[Version | None], object], entry: Entry | None
    ) -> None:
        from lamplighter.frontends.desktop.screens.library.saved_games import SavedGamesScreen

        SavedGamesScreen(self._app, puzzle, play, entry).open()

    def settings(self) -> None:
        from lamplighter.frontends.desktop.screens.menus.settings import SettingsScreen

        SettingsScreen(self._app).open()

    def statistics(self) -> None:
        from lamplighter.frontends.desktop.screens.library.statistics_screen import StatisticsScreen

        StatisticsScreen(self._app).open()

    def techniques(self) -> None:
        from lamplighter.frontends.desktop.screens.menus.technique_list import TechniqueListScreen

        TechniqueListScreen(self._app).open()

    def walkthrough(self, attempt: Attempt) -> None:
        from lamplighter.frontends.desktop.screens.play.walkthrough import WalkthroughScreen

        WalkthroughScreen(self._app, attempt).open()
