"""Calls everything public in the engine, with sound arguments and with absurd ones.

    python -m tests.release.fuzz [--rounds N] [--seed S]

It finds what to call by looking: the names in `__all__`, and the public attributes of whatever
they return. A sound call may only raise one of the engine's own errors. An absurd one may also
raise Python's usual complaints. After every call the game must still be whole.
"""

import argparse
import contextlib
import copy
import faulthandler
import inspect
import itertools
import math
import pickle
import random
import reprlib
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from types import GenericAlias

from lamplighter import engine
from tests.release.fuzz_values import absurd, damaged, sound_argument, sound_record
from tests.support import reference

CALLS = 40
INTERNAL = ("compiled", "deductions", "phrases", "reasoning")  # for the engine's own modules
COMPLAINTS = (TypeError, ValueError, LookupError, AttributeError, OverflowError)
PROTOCOLS = (repr, copy.copy, pickle.dumps, hash, len, list)


class Countdown:
    """Cancels a search after a few slices, so that no limit, however absurd, stalls the run."""

    def __init__(self, slices):
        self.slices = itertools.count(slices, -1)

    def is_set(self):
        return next(self.slices) <= 0


def is_ours(value):
    kind = value if isinstance(value, type) else type(value)
    return kind.__module__.startswith("lamplighter") and not issubclass(kind, Enum | Exception)


def public_names(target):
    names = (name for name in dir(target) if not name.startswith("_"))
    return [name for name in names if not hasattr((), name) and name not in INTERNAL]


class Round:
    """Some calls about one puzzle. `succeeded` counts those that returned, by name."""

    def __init__(self, seed, succeeded):
        self.rng = random.Random(seed)
        self.succeeded = succeeded
        self.play(engine.Game.from_dict(sound_record(self.rng)).to_save())
        self.objects = [self.game.puzzle]

    def run(self):
        rng = self.rng
        for _ in range(CALLS):
            target = rng.choice((engine, self.game, self.game, *rng.choices(self.objects, k=2)))
            if target is engine:
                name = rng.choice(engine.__all__)
                self.use(name, getattr(engine, name))
            elif rng.random() < 0.1 or not public_names(target):
                self.use_protocol(target)
            else:
                name = rng.choice(public_names(target))
                self.use(f"{type(target).__name__}.{name}", getattr(target, name))
            self.check_game()

    def use(self, name, value):
        is_type = isinstance(value, type | GenericAlias)
        if not callable(value) or (is_type and value not in (engine.Game, engine.Puzzle)):
            self.keep(name, value)
            return
        arguments, is_sound = self.arguments_for(value)
        try:
            result = value(**arguments)
            is_lazy = isinstance(result, Iterator) and not is_ours(result)
            self.keep(name, list(itertools.islice(result, 3)) if is_lazy else result)
        except Exception as error:
            is_own = (
                type(error).__module__.startswith("lamplighter")
                and ".core." not in type(error).__module__
            )
            if not (is_own or (isinstance(error, COMPLAINTS) and not is_sound)):
                with contextlib.suppress(ValueError):  # a number too long to show
                    error.add_note(f"in {name}({reprlib.repr(arguments)})")
                raise

    def use_protocol(self, target):
        protocol = self.rng.choice(PROTOCOLS)
        if protocol is list and isinstance(target, Iterator):
            target = itertools.islice(target, 20)
        # Not all support it, and a lazy result meets its absurd arguments only now.
        with contextlib.suppress(*COMPLAINTS, pickle.PicklingError):
            self.keep(protocol.__name__, protocol(target))

    def arguments_for(self, function):
        rng, arguments = self.rng, {}
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                extra = ("timeout", "budget", "cancel") if name == "limits" else ("title",)
                arguments |= {key: self.argument(key, function) for key in extra}
            elif name == "cancel" or parameter.default is parameter.empty or rng.random() < 0.7:
                arguments[name] = self.argument(name, function)
        if not arguments or rng.random() < 0.6:
            return arguments, True
        name = rng.choice(list(arguments))
        value = rng.choice((absurd(rng), damaged(rng, arguments[name])))
        if not (name == "cancel" and value is None):
            arguments[name] = value
        return arguments, False

    def argument(self, name, function):
        if name == "cancel":
            return Countdown(self.rng.choice((0, 1, 2, 8, 8, 8, 30)))
        if name == "timeout":
            return self.rng.choice((None, None, None, 0, math.inf))
        return sound_argument(self.rng, name, self.game, function)

    def keep(self, name, result):
        self.succeeded[name] += 1
        is_many = isinstance(result, Sequence) and len(result) and not isinstance(result, str)
        for value in (result, self.rng.choice(result)) if is_many else (result,):
            if isinstance(value, engine.Game):
                # A damaged record that was accepted is as good a puzzle as any.
                self.play(value.to_save())
            elif is_ours(value) and not isinstance(value, type):
                self.objects.append(value)

    def play(self, saved):
        self.record = saved
        self.game = engine.Game.from_save(saved, clock=itertools.count(0, 3).__next__)

    def check_game(self):
        game = self.game
        assert engine.Game.from_save(game.to_save()).marks == game.marks
        if game.puzzle.rows * game.puzzle.columns < 50 and self.rng.random() < 0.1:
            bulbs = reference.cells_with(game.marks, "*")
            assert game.is_complete == reference.is_complete(self.record, bulbs)


def fuzz(rounds, first_seed):
    succeeded = Counter()
    for seed in range(first_seed, first_seed + rounds):
        try:
            Round(seed, succeeded).run()
        except Exception as error:
            error.add_note(f"to repeat: python -m tests.release.fuzz --rounds 1 --seed {seed}")
            raise
    return succeeded


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    print(f"fuzzing {given.rounds} rounds from seed {given.seed}", flush=True)
    faulthandler.enable()
    calls = fuzz(given.rounds, given.seed)
    print(f"{given.rounds * CALLS:,} calls; {calls.total():,} returned, from {len(calls)} names")
