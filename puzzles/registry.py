"""Every format: its names, how it is recognised, and its module, imported when first needed."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from lamplighter.engine import Game
from lamplighter.puzzles.base import ReadOptions, Written


class Format(NamedTuple):
    """An entry for the module of the same name in `formats`, which has `read`, `write` or both."""

    names: tuple[str, ...] = ()
    """What `--from` calls it."""
    link: str | None = None
    """A pattern for the whole of a link, wherever on a line it stands."""
    opening: str | None = None
    """A pattern for the start of the first line of a file."""
    between: str | None = None
    """What goes between two written puzzles; None if it cannot be written."""
    closing: str | None = None
    """A pattern for the last line of a file together with the line after it."""


TYPED = "typed"
"""In place of a format's name: a typed grid, which has been read and is now a JSON record."""
SHAPES = ("grid", "grids", "akagram")
"""Names for `--from` that settle the shape of a typed grid, in whatever format it comes."""

# The patterns also take in damaged links and other kinds of puzzle, for the reader to name.
_SITE = r"(?!\d+x\d\w*:|lamplighter\d+/)[\w.:/~%+-]{0,300}"
_QUERY = r"\?(?:\w+=[^&\s]{0,99}&){0,9}"
_MARKUP = r"\[\]{}\u2018-\u201d\u3000-\u9fff\uff00-\uffef"  # also curly quotes, and Japanese
_REST = rf"""[^\s<>"'|,;{_MARKUP}]*"""
_VARIANT = r"(?:v(?::|%3A)[^/\s]{0,99}/)?"
_PUZZLINK_STARTS = (
    rf"{_SITE}/p(?:\.html)?{_QUERY}(?!{_VARIANT}pzprv3|\w+=)",
    rf"(?:{_SITE}{_QUERY})?(?:akari|lightup|bijutsukan)[\w-]*/(?:[^/\s]*/){{0,2}}\d",
)
_TATHAM_LINKS = (
    rf"{_SITE}/(?:(?:js|java)/\w+|lightup)\.html#[\w:#%]*(?:[.*]+\w+)*",
    r"[1-9]\d*x\d[a-z\d]*+(?:%3A|%23|[:#.*]*[:#][.*]*)\w+(?:[.*#:]+\w+)*",
    r"\d+(?:[bsrd]\d*)*(?::\d*[a-z]\w*|#\d{9,})(?!\S)",  # one number for a square; not 12:30
)

FORMATS = {
    "jsonl": Format(("jsonl", "json", "rows", "csv", "tsv"), between=""),
    "text": Format(("text",), opening=r"[\s>]*lamplighter +\d+[\s,;]*$", between="\n"),
    TYPED: Format(("text", "csv", "tsv", "janko", "rows")),
    "coordinates": Format(("coordinates",)),
    "task": Format(("task",)),
    "legup": Format(
        ("legup",), opening=r"(?:<[?!].{0,9999}?)?<Legup\b", closing=r"</Legup>.*\n.*\n"
    ),
    "line": Format(("line",), link=r"lamplighter\d+/[\w%=/:-]*", between=""),
    "puzzlink": Format(("puzzlink",), link=rf"(?:{'|'.join(_PUZZLINK_STARTS)}){_REST}", between=""),
    "pzprv3": Format(
        ("pzprv3",),
        link=rf"""{_SITE}{_QUERY}{_VARIANT}pzprv3[^<>"\n]*""",
        opening=r"pzprv3(?:\.\d+)?\s*(?:/|%2F|$)|v:.*\npzprv3",
        between="\n",
    ),
    "kanpen": Format(("kanpen",), link=rf"{_SITE}\.html\?problem=\d+/{_REST}"),
    "tatham": Format(("tatham",), link="|".join(_TATHAM_LINKS), between=""),
    "tatham_save": Format(("tatham",), opening="SAVEFILE:", closing=r"\n(?!\w+ *:\d+:|\n|\Z)"),
    "kudamono": Format(
        ("kudamono",), link=rf"""{_SITE}(?:pedros\.works|kudamono){_SITE}\?[^\s<>"]*"""
    ),
    "janko": Format(
        ("janko",),
        opening=r"(?-i:\[setup\]|\[?problem\]?|begin(?=\npuzzle ))\s*$",
        closing=r"^\[?end\]?\s*\n",
    ),
    "penpa": Format(
        ("penpa",),
        link=rf"""{_SITE}(?:penpa{_SITE}[#?]|[#?]m=(?:edit|solve)\b)(?:&amp;|[^\s<>"'|,;)\]])*+""",
        between="",
    ),
    "dimacs": Format(between=""),
}
READ_FORMATS = (*dict.fromkeys(name for entry in FORMATS.values() for name in entry.names), *SHAPES)


@cache
def reader(name: str) -> Callable[[str, ReadOptions], Game]:
    module = "jsonl" if name == TYPED else name
    return import_module(f"{__package__}.formats.{module}").read  # type: ignore[no-any-return]


@cache
def record_reader(name: str) -> Callable[[str, ReadOptions], dict[str, Any]]:
    """For the links that come in blocks: the record of which `reader` would make a game."""
    return import_module(f"{__package__}.formats.{name}").read_record  # type: ignore[no-any-return]


@cache
def writer(name: str) -> Callable[[Game], Written]:
    return import_module(f"{__package__}.formats.{name}").write  # type: ignore[no-any-return]
