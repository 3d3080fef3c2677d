"""Renews the manual's pictures of the window: `python -m tests.release.screenshots`."""

import re
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pygame

import lamplighter
from lamplighter import Game, Puzzle
from lamplighter.frontends.desktop import launch
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.shell import importing, navigation
from tests.support.window import Window, solution_of

IMAGES = Path(__file__).resolve().parents[2] / "docs/images"


@contextmanager
def picture(name, theme="dark"):
    """The window of a new player. What it shows at the end is saved under this name."""
    with tempfile.TemporaryDirectory() as folder:
        with closing(Store(Path(folder))) as store:
            store.save_setting("theme", theme)
        with Window(launch.open_home, (1080, 720), Path(folder)) as window:
            yield window
            window.post(pygame.WINDOWLEAVE)
            window.settle()
            for _ in range(4):  # until animations end
                window.wait(2)
            window.screenshot(IMAGES / f"{name}.png")


def bundled(name):
    (game,) = lamplighter.load(name)
    return game.puzzle


def play(window, puzzle, share):
    """Open a puzzle, and place this share of its bulbs."""
    navigation.play(window.app, Game(puzzle))
    if not window.screen.has_saved_game:  # the lesson that opens a round
        window.app.back()
    window.step()
    bulbs = solution_of(puzzle)
    for cell in bulbs[: round(len(bulbs) * share)]:
        window.wait(9)
        window.click(cell)
    window.settle()


def go_home(window):
    while len(window.app.screens) > 1:
        window.app.back()
    window.step()


def main():
    with picture("home") as window:
        for game in lamplighter.load("classic-campaign-1"):
            play(window, game.puzzle, 1)
            go_home(window)
        play(window, bundled("classic-hard-12"), 0.4)
        go_home(window)

    with picture("why") as window:
        play(window, bundled("classic-hard-14"), 0.25)
        window.click(wrong_cell(window.screen.game))
        for key in ("c", "m", "w"):
            window.keys(key)
            window.settle()
        window.keys("right", "right", "right")

    with picture("regional") as window:
        play(window, bundled("regional-hard-14"), 0.45)

    with picture("finish", "light") as window:
        play(window, bundled("akagram-medium-9"), 1)

    with picture("library") as window, tempfile.TemporaryDirectory() as folder:
        names = [
            f"{variant}-{grade}-{number}"
            for number in range(1, 5)
            for grade in ("easy", "medium", "hard")
            for variant in ("classic", "akagram", "regional")
        ]
        for name, share in zip(names, (1, 1, 1, 0.5, 1), strict=False):
            play(window, bundled(name), share)
            go_home(window)
        (file := Path(folder, "Club night")).write_text(lamplighter.dumps(map(bundled, names)))
        importing.open_files(window.app, [file])
        window.settle()

    with picture("editor") as window:
        record = bundled("classic-hard-14").to_dict()
        grid = [*record["grid"][:-2], *(re.sub(r"\d", "#", row) for row in record["grid"][-2:])]
        navigation.edit(window.app, Puzzle.from_dict({"grid": grid, "title": "Harbour Lights"}))

    with picture("path") as window:
        navigation.edit(window.app, bundled("classic-expert-14"))
        window.step()
        window.settle()
        window.keys("o")


def wrong_cell(game):
    """The first dark cell where a bulb is a mistake that breaks no rule yet."""
    bulbs, lighting = solution_of(game.puzzle), game.lighting
    for r, row in enumerate(game.marks):
        for c, symbol in enumerate(row):
            if symbol == "." and (r, c) not in bulbs and not lighting.is_lit(r, c):
                tried = Game.from_dict(game.to_dict())
                tried.toggle_bulb(r, c)
                if set(tried.lighting.count_states) <= set(lighting.count_states):
                    return r, c
    raise LookupError


if __name__ == "__main__":
    main()
