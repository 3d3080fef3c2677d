"""Starts the game, and wires its screens together. No other module imports a screen."""

import gc
import time
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from lamplighter.engine import Variant
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.screens.editor import (
    drafts,
    editor_screen,
    key_list,
    numbering_form,
)
from lamplighter.frontends.desktop.screens.library import (
    library_screen,
    saved_games,
    statistics_screen,
)
from lamplighter.frontends.desktop.screens.menus import (
    campaign,
    daily_calendar,
    gallery,
    help,
    home,
    new_puzzle,
    settings,
    technique_list,
)
from lamplighter.frontends.desktop.screens.play import (
    first_game,
    lesson,
    play_screen,
    practice,
    walkthrough,
)
from lamplighter.frontends.desktop.screens.review import review_screen
from lamplighter.frontends.desktop.shell import display, importing
from lamplighter.frontends.desktop.shell.app import App
from lamplighter.frontends.desktop.shell.routes import Routes
from lamplighter.frontends.desktop.shell.screen import Screen

_Arguments = ParamSpec("_Arguments")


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
    def route(screen: Callable[Concatenate[App, _Arguments], Screen]) -> Callable[_Arguments, None]:
        return lambda *arguments, **named: screen(app, *arguments, **named).open()

    return Routes(
        calendar=route(daily_calendar.CalendarScreen),
        campaign=route(campaign.CampaignScreen),
        drafts=route(drafts.DraftsScreen),
        editor=route(editor_screen.EditorScreen),
        editor_keys=route(key_list.KeyListScreen),
        first_game=route(first_game.FirstGameScreen),
        gallery=route(gallery.GalleryScreen),
        help=route(help.HelpScreen),
        lesson=route(lesson.LessonScreen),
        library=partial(library_screen.show, app),
        new_puzzle=route(new_puzzle.NewPuzzleScreen),
        numbering=route(numbering_form.NumberingScreen),
        play=route(play_screen.PlayScreen),
        practice=route(practice.PracticeScreen),
        review=route(review_screen.ReviewScreen),
        saved_games=route(saved_games.SavedGamesScreen),
        settings=route(settings.SettingsScreen),
        statistics=route(statistics_screen.StatisticsScreen),
        techniques=route(technique_list.TechniqueListScreen),
        walkthrough=route(walkthrough.WalkthroughScreen),
    )
