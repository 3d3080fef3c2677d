"""Kills a game in full play, again and again: `python -m tests.frontends.desktop.kills COUNT`.

For each kill it prints the number of the last move begun, and the moves and seconds then found in
the store. On Linux the victims are forked, since starting Python each time is slow.
"""

import multiprocessing
import random
import sys
import time
from contextlib import closing, suppress

from lamplighter.engine import Game, Puzzle
from lamplighter.frontends.desktop import launch
from lamplighter.frontends.desktop.player.attempt import Origin
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.player.versions import Kind
from lamplighter.frontends.desktop.shell import navigation
from tests.support.window import Window

PUZZLE = Puzzle(["..#.", "#4..", "...."])  # no move can finish it
PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def open_game():
    def start(app):
        launch.open_home(app)
        navigation.play(app, Game(PUZZLE), Origin.DAILY)

    return Window(start, (320, 240))


def play_for_ever(report):
    window = open_game()
    moves = window.screen.game.to_save()["history"]["position"]
    while True:
        moves += 1
        window.now += moves - window.screen.attempt.seconds
        report.send(moves)
        window.keys("space")


def kill_once(chance):
    reading, writing = PROCESSES.Pipe(duplex=False)
    victim = PROCESSES.Process(target=play_for_ever, args=[writing])
    victim.start()
    writing.close()
    begun = [reading.recv() for _ in range(3)]
    time.sleep(chance.uniform(0, 0.01))
    assert victim.is_alive()
    victim.kill()
    victim.join()
    with reading, suppress(EOFError, BrokenPipeError):
        while True:
            begun.append(reading.recv())
    with closing(Store()) as store:
        assert store.take_notice() == ""
        (saved,) = store.versions(Kind.GAME, PUZZLE.fingerprint)
    moves = saved.content["history"]["position"]
    assert Game.from_save(saved.content).marks[0][0] == ".*x"[moves % 3]
    print(begun[-1], moves, round(saved.seconds), flush=True)


if __name__ == "__main__":
    with open_game() as window:  # so that every victim inherits the fonts and icons
        window.keys("space", "space", "space")
    chance = random.Random(1)
    for _ in range(int(sys.argv[1])):
        kill_once(chance)
