"""Finds every kind of screen, since the game itself loads each only when it is opened."""

from importlib import import_module
from pkgutil import walk_packages

from lamplighter.frontends.desktop import screens
from lamplighter.frontends.desktop.shell.screen import Screen


def screen_kinds():
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return [kind for kind in kinds if kind.__module__.startswith("lamplighter.")]
