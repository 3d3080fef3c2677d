"""The plot of puzzles solved against time, as SVG or PNG."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from lamplighter.frontends.files import atomic_write

ENDINGS = (".svg", ".png")


def plot_solved(
    times: Mapping[str, Iterable[float]], path: str, puzzles: int | None = None
) -> None:
    """Draw a curve for each solver, from its seconds for each puzzle that it decided.

    `puzzles` is how many were set. Raises ValueError for an unknown ending, and OSError.
    """
    from lamplighter.frontends.cli.commands.plot.layout import lay_out

    ending = Path(path).suffix.lower()
    if ending == ".svg":
        from lamplighter.frontends.cli.commands.plot.svg import paint
    elif ending == ".png":
        from lamplighter.frontends.cli.commands.plot.png import paint
    else:
        raise ValueError(f"a plot's file must end in .svg or .png, not {path!r}")
    figure = lay_out({name: sorted(seconds) for name, seconds in times.items()}, puzzles)
    with atomic_write(path) as stream:
        stream.write(paint(figure))
