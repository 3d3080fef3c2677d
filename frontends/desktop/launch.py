"""Starts the game, and wires its screens together. No other module imports a screen."""

import gc
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

from lamplighter.engine import Variant
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.screens.menus import home
from lamplighter.frontends.desktop.shell import display, importing
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.routes import Routes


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
    app = App(store, clock, _routes)
    app.on_drop = partial(importing.open_drop, app)
    app.shortcuts["ctrl+v"] = partial(importing.paste, app)
    app.shortcuts["ctrl+o"] = partial(importing.choose_file, app)
    app.shortcuts |= dict.fromkeys(("f1", "?"), partial(app.go_to.help, Variant.CLASSIC))
    return app


def open_home(app: App) -> None:
    home.HomeScreen(app).open()


def _routes(app: App) -> Routes:
    """Each screen is imported when it is first opened, so that the window appears sooner."""

    def route(module: str, name: str) -> Callable[..., None]:
        def open_screen(*arguments: object) -> None:
            screen = getattr(import_module(f"{__package__}.screens.{module}"), name)
            screen(app, *arguments).open()

        return open_screen

    return Routes(
        calendar=route("menus.daily_calendar", "CalendarScreen"),
        campaign=route("menus.campaign", "CampaignScreen"),
        drafts=route("editor.drafts", "DraftsScreen"),
        editor=route("editor.editor_screen", "EditorScreen"),
        editor_keys=route("editor.key_list", "KeyListScreen"),
        first_game=route("play.first_game", "FirstGameScreen"),
        gallery=route("menus.gallery", "GalleryScreen"),
        help=route("menus.help", "HelpScreen"),
        lesson=route("play.lesson", "LessonScreen"),
        library=route("library.library_screen", "LibraryScreen"),
        new_puzzle=route("menus.new_puzzle", "NewPuzzleScreen"),
        numbering=route("editor.numbering_form", "NumberingScreen"),
        play=route("play.play_screen", "PlayScreen"),
        practice=route("play.practice", "PracticeScreen"),
        review=route("review.review_screen", "ReviewScreen"),
        saved_games=route("library.saved_games", "SavedGamesScreen"),
        settings=route("menus.settings", "SettingsScreen"),
        statistics=route("library.statistics_screen", "StatisticsScreen"),
        techniques=route("menus.technique_list", "TechniqueListScreen"),
        walkthrough=route("play.walkthrough", "WalkthroughScreen"),
    )
