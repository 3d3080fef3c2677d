"""Akari (Light Up), Akagram and Regional Akari: read, solve, count, explain and generate.

    >>> import lamplighter
    >>> [game] = lamplighter.load("4x3:b2bBe0")
    >>> game.solve().solution
    ['*.2*', '.#*.', '.*.0']

`load` and `loads` give a `Game` for each puzzle, and `dumps` writes them. Every public name of
`lamplighter.engine` is here too. Rows and columns count from 0.
"""

# Every command starts by running this file, so it imports nothing until a name is used.
TYPE_CHECKING = False

# This folder is installed as `lamplighter`. An editable install also finds it inside `frontends`.
if __name__ != "lamplighter":
    raise ModuleNotFoundError(f"No module named {__name__!r}; import lamplighter", name=__name__)

_MODULE_OF = {
    **dict.fromkeys(("PuzzleWarning", "dumps", "load", "loads"), "_files"),
    **dict.fromkeys(("to_pdf", "to_png", "to_rgb", "to_svg"), "_printing"),
    "publish": "_publishing",
    **dict.fromkeys(("score", "verify"), "_answers"),
    **dict.fromkeys(("CannotHoldError", "ReadError"), "puzzles.base"),
}

if TYPE_CHECKING:
    from lamplighter import engine as engine
    from lamplighter._answers import score as score
    from lamplighter._answers import verify as verify
    from lamplighter._files import PuzzleWarning as PuzzleWarning
    from lamplighter._files import dumps as dumps
    from lamplighter._files import load as load
    from lamplighter._files import loads as loads
    from lamplighter._printing import to_pdf as to_pdf
    from lamplighter._printing import to_png as to_png
    from lamplighter._printing import to_rgb as to_rgb
    from lamplighter._printing import to_svg as to_svg
    from lamplighter._publishing import publish as publish
    from lamplighter.engine import *  # type: ignore[assignment]  # noqa: F403
    from lamplighter.puzzles.base import CannotHoldError as CannotHoldError
    from lamplighter.puzzles.base import ReadError as ReadError

    __version__: str
else:

    def __getattr__(name):
        from importlib import import_module

        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        engine = import_module(f"{__name__}.engine")
        if name == "engine":
            return engine
        if name == "__all__":
            return sorted({*_MODULE_OF, *engine.__all__})
        if name not in _MODULE_OF and name not in engine.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_MODULE_OF.get(name, 'engine')}")
        return globals().setdefault(name, getattr(module, name))

    def __dir__():
        dunders = (name for name in globals() if name.startswith("__"))
        return sorted({*dunders, "__version__", "engine", *__getattr__("__all__")})
