"""Puts a page together: its markup, style, script and data, in one file."""

import base64
import hashlib
import html
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from lamplighter.engine import words
from lamplighter.engine.interface.basics import HINT_WAIT
from lamplighter.frontends.web.board_data import Data
from lamplighter.frontends.web.entries import PageEntry, one_line
from lamplighter.frontends.web.linking import joined_style, linked_script
from lamplighter.frontends.web.theme_style import logo_url, theme_style

_FOLDER = Path(__file__).parent


def page_bytes(entries: Sequence[PageEntry], title: str | None = None) -> bytes:
    """The page that plays these puzzles. It is a contest's if they have no help."""
    listings = [entry.listing for entry in entries]
    title = one_line(title)
    if len(listings) == 1:
        title = title or listings[0]["title"] or f"{listings[0]['variant']} puzzle"
        listings = [listings[0] | {"title": title}]
    title = title or _title_of(listings)
    contents = {"title": title, "hasHelp": bool(entries[0].help), "hintWait": HINT_WAIT}
    blocks = {"contents-data": contents | {"puzzles": listings}}
    blocks |= {f"puzzle-{n}": {"board": e.board, "help": e.help} for n, e in enumerate(entries, 1)}

    courtyards = filter(None, (entry.board["courtyards"] for entry in entries))
    shades = {shade for each in courtyards for shade in each["shades"] if shade is not None}
    style = theme_style(shades) + joined_style(_FOLDER / "style")
    script = linked_script(_FOLDER / "script")
    page = Template((_FOLDER / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        logo=logo_url(),
        style=f"<style>{style}</style>",
        style_hash=_hash(style),
        script=f'<script type="module">{script}</script>',
        script_hash=_hash(script),
        data="\n".join(_data_block(name, data) for name, data in blocks.items()),
    )
    return page.encode()


def _title_of(listings: Sequence[Data]) -> str:
    """Such as "Regional campaign", or "Classic and Akagram puzzles"."""
    variants = dict.fromkeys(listing["variant"] for listing in listings)
    campaigns = "campaigns" if len(variants) > 1 else "campaign"
    noun = campaigns if all(listing["section"] for listing in listings) else "puzzles"
    return f"{words.listed(variants)} {noun}"


def _data_block(name: str, data: object) -> str:
    """JSON that the browser leaves alone until it is asked for. With no `<`, no text can end it."""
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>'


def _hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
