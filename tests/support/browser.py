"""Plays a published page in a real browser, by what its roles and names say."""

import json
import re
from itertools import product

from lamplighter import Game

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_NAMES = "() => [...document.querySelectorAll('[role=gridcell]')].map((cell) => cell.ariaLabel)"
# What the page would find if another tab had made this one move.
_STORE = """([key, moves]) => {
    localStorage.setItem(key, JSON.stringify({ moves, made: moves.length }));
    dispatchEvent(new StorageEvent("storage", { key }));
}"""
# Much quicker than a real click. It resolves once the page's own promises have.
_PRESS = """async (name) => {
    const buttons = [...document.querySelectorAll("main button")];
    buttons.find((each) => each.textContent.endsWith(name)).click();
    await new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(0);
    });
    return document.querySelector("[role=status]").textContent;
}"""


class Tab:
    """One tab, on the screen of `puzzle`."""

    def __init__(self, page, puzzle):
        self.page = page
        self.puzzle = puzzle
        self.status = page.get_by_role("status")
        self._devtools = page.context.new_cdp_session(page)

    def go_to(self, number, puzzle):
        self.page.evaluate(
            "(hash) => new Promise((done) => { onhashchange = done; location.hash = hash; })",
            f"#{number}",
        )
        self.puzzle = puzzle

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def press(self, name):
        """Press a button without waiting for it to keep still, and give the answer."""
        return self.page.evaluate(_PRESS, name)

    def wait_for_help(self):
        self.press("Check")
        self.page.locator("[role=status] h2").wait_for()

    def cell(self, row, column):
        return self.page.locator("[role=gridcell]").nth(row * self.puzzle.columns + column)

    def click(self, row, column):
        """Click a cell as a screen reader does, with no pointer."""
        click = "(index) => document.querySelectorAll('[role=gridcell]')[index].click()"
        self.page.evaluate(click, row * self.puzzle.columns + column)

    def centre(self, row, column):
        box = self.cell(row, column).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(self, kind, *points):
        """A real touch event: Start, Move or End."""
        fingers = [{**point, "id": number} for number, point in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self._devtools.send("Input.dispatchTouchEvent", event)

    @property
    def names(self):
        places = product(range(self.puzzle.rows), range(self.puzzle.columns))
        return dict(zip(places, self.page.evaluate(_NAMES), strict=True))

    @property
    def marks(self):
        rows = [list(row) for row in self.puzzle.grid]
        for (row, column), name in self.names.items():
            if found := re.search("bulb|lantern|cross", name):
                rows[row][column] = "x" if found[0] == "cross" else "*"
        return list(map("".join, rows))

    @marks.setter
    def marks(self, rows):
        move = [[cell, mark] for cell, mark in enumerate("".join(rows)) if mark in "*x"]
        self.page.evaluate(_STORE, [f"lamplighter:1:game:{self.puzzle.fingerprint}", [move]])

    @property
    def game(self):
        return Game(self.puzzle, self.marks)


def data_of(page):
    """The blocks of data in a page's text, by their names."""
    blocks = re.findall(r'<script type="application/json" id="([^"]+)">(.*?)</script>', page)
    return {name: json.loads(text) for name, text in blocks}
