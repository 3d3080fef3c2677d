"""The plot of puzzles solved against time, for `bench --plot`. It needs Matplotlib."""

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from lamplighter.frontends.files import atomic_write

ENDINGS = (".svg", ".png")
_LONGEST_NAME = 60
_LINE_STYLES = ("-", "--", "-.", ":")  # so that curves differ in grey too


def plot_solved(times: Mapping[str, Iterable[float]], path: str, puzzles: int) -> None:
    """Draw a curve for each solver, from its seconds on each of the puzzles that it decided."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter, MaxNLocator

    figure = Figure(figsize=(8, 5), dpi=150, layout="constrained")
    axes = figure.add_subplot(xscale="log", xlabel="Time for one puzzle", ylabel="Puzzles solved")
    axes.set_ylim(0, puzzles * 1.03)
    axes.xaxis.set_major_formatter(EngFormatter("s"))
    axes.xaxis.set_minor_formatter("")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    labels = []
    for index, (name, seconds) in enumerate(times.items()):
        steps, style = sorted(seconds), _LINE_STYLES[index % len(_LINE_STYLES)]
        axes.step(steps[:1] + steps, range(len(steps) + bool(steps)), style, where="post")
        shown = name if len(name) <= _LONGEST_NAME else f"…{name[-_LONGEST_NAME:]}"
        shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown)
        labels.append(f"{len(steps):,} of {puzzles:,} solved: {shown}")
    for text in figure.legend(axes.lines, labels, loc="outside lower left").get_texts():
        text.set_parse_math(False)  # or a $ in a command would start a formula
    with (
        matplotlib.rc_context({"svg.fonttype": "none"}),  # text stays text
        warnings.catch_warnings(action="ignore", category=UserWarning),  # glyphs the font lacks
        atomic_write(path) as stream,
    ):
        figure.savefig(stream, format=Path(path).suffix[1:].lower())
