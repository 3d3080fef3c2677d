"""Shows the findings: in words on a card, and as marks and highlights on the board."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from lamplighter.engine import Game, Puzzle, words
from lamplighter.engine.analysis import sentences
from lamplighter.engine.analysis.clues import Clue, ClueKind
from lamplighter.engine.analysis.findings import Analysis
from lamplighter.engine.editing import Draft
from lamplighter.engine.marks import as_rows
from lamplighter.engine.puzzle import Cell
from lamplighter.engine.solving import SolveStatus
from lamplighter.frontends.desktop.board.looks import TOTAL, Highlight
from lamplighter.frontends.desktop.editor.analyst import Analyst
from lamplighter.frontends.desktop.ui.box import Box
from lamplighter.frontends.desktop.ui.theme import Theme
from lamplighter.frontends.desktop.ui.widget import Widget
from lamplighter.frontends.desktop.ui.widgets import Action, Button, Icon, Label, Panel

_MOST_NAMED = 4
_ICONS = {
    SolveStatus.NONE: "warning",
    SolveStatus.MULTIPLE: "fork",
    SolveStatus.UNIQUE: "check",
    SolveStatus.UNKNOWN: "clock",
}


class Offer(NamedTuple):
    """A button of the card, and its key."""

    key: str
    label: str
    tip: str
    action: Action | None
    is_on: bool = False


class Overlay(NamedTuple):
    game: Game
    highlights: Mapping[Cell, Highlight]


class Verdict:
    def __init__(self, draft: Draft, analyst: Analyst) -> None:
        self._draft = draft
        self._analyst = analyst
        self._shown = {"doubts": True, "forced": True, "solution": False, "spare": False}
        self._added: tuple[Puzzle, tuple[Clue, ...]] | None = None
        self._overlay: tuple[tuple[object, ...], Overlay] | None = None

    @property
    def found(self) -> Analysis:
        return self._analyst.findings(self._draft.board)

    # On the board

    def overlay(self) -> Overlay:
        found = self.found
        inputs = self._draft.board, found, self._analyst.is_working, *self._shown.values()
        if not self._overlay or any(
            a is not b for a, b in zip(inputs, self._overlay[0], strict=True)
        ):
            self._overlay = inputs, Overlay(self._game(found), self._highlights(found))
        return self._overlay[1]

    def _game(self, found: Analysis) -> Game:
        board = self._draft.board
        if found.status is SolveStatus.UNIQUE and self._shown["solution"]:
            return Game(board, found.solution)
        if not (found.forced and self._shown["forced"]):
            return Game(board)
        # Light already says that a cell is empty, so only the dark ones keep their crosses.
        symbols = "".join(found.forced)
        lit = Game(board, found.forced).lighting.flags
        plain = "".join(
            "." if s == "x" and flag else s for s, flag in zip(symbols, lit, strict=True)
        )
        return Game(board, as_rows(plain.encode(), board.columns))

    def _highlights(self, found: Analysis) -> dict[Cell, Highlight]:
        highlights: dict[Cell, Highlight] = {}
        if not self._analyst.is_working:
            highlights |= dict.fromkeys(_places(found.conflict), Highlight.PROBLEM)
        if self._shown["doubts"] and not self._is_blank():
            highlights |= dict.fromkeys(found.differing, Highlight.EVIDENCE)
        if self._shown["spare"]:
            highlights |= dict.fromkeys(_places(found.removable), Highlight.EVIDENCE)
            highlights |= dict.fromkeys(_places(found.removable_together), Highlight.TARGET)
        elif self._added and self._added[0] is self._draft.board:
            highlights |= dict.fromkeys(_places(self._added[1]), Highlight.TARGET)
        return highlights

    def _is_blank(self) -> bool:
        board = self._draft.board
        return not (board.regions or board.row_totals or "".join(board.grid).strip("."))

    # On the card

    def build(self, box: Box, theme: Theme) -> Iterator[Widget]:
        found = self.found
        inks = {
            SolveStatus.NONE: theme.bad,
            SolveStatus.MULTIPLE: theme.warm,
            SolveStatus.UNIQUE: theme.good,
            SolveStatus.UNKNOWN: theme.muted,
        }
        ink, heading = inks[found.status], sentences.VERDICTS[found.status]
        if found.status is SolveStatus.UNKNOWN and self._analyst.is_working:
            heading = "Searching…"
        top, rest = box.inset(16, 14).cut_top(30, 8)
        picture, title = top.cut_left(24, 10)
        yield Panel(box)
        yield Icon(picture, _ICONS[found.status], ink)
        yield Label(title, heading, 21, ink, bold=True, name="Verdict")
        rows = self._offers(found)
        strips, rest = rest.cut_bottom(42 * len(rows) - 8, 8)
        yield Label(rest, "\n".join(self._lines(found)), 15, from_top=True, name="Findings")
        for strip, offers in zip(strips.rows(len(rows), 8), rows, strict=True):
            for place, offer in zip(strip.columns(len(offers), 8), offers, strict=True):
                yield Button(
                    place,
                    offer.label,
                    offer.action or _nothing,
                    primary=offer.is_on,
                    name=f"Offer {offer.key}",
                    enabled=offer.action is not None,
                    tip=f"{offer.tip} ({offer.key.title()})",
                )

    def shortcuts(self) -> dict[str, Action]:
        rows = self._offers(self.found)
        return {offer.key: offer.action for row in rows for offer in row if offer.action}

    def _lines(self, found: Analysis) -> Iterator[str]:
        board, is_working = self._draft.board, self._analyst.is_working
        if found.status is SolveStatus.NONE:
            if is_working or not found.conflict:
                yield "Looking for the clues to blame…" if is_working else ""
            else:
                yield sentences.conflict_text(board, found, 2 * _MOST_NAMED)
        elif found.status is SolveStatus.MULTIPLE:
            if self._is_blank():
                yield "The board is empty. Place some walls, and the verdict follows every edit."
            else:
                yield sentences.ambiguity_text(board, found)
                if found.suggestion:
                    yield sentences.suggestion_text(found.suggestion, _MOST_NAMED - 1)
        elif found.status is SolveStatus.UNIQUE:
            if "difficulty" not in found.unfinished:
                yield sentences.grade_text(found)
            if self._shown["spare"] and is_working:
                yield "Looking for spare clues…"
            elif self._shown["spare"]:
                yield sentences.removable_text(board, found, _MOST_NAMED - 1)
        elif is_working:
            yield "This board takes some thought. You can go on editing."
        if found.unfinished and not is_working:
            yield "The search stopped before its end."

    def _offers(self, found: Analysis) -> list[list[Offer]]:
        rows = []
        if found.status is SolveStatus.MULTIPLE:
            rows = [
                [
                    self._switch("d", "Doubts", "doubts", "Outline the cells that differ"),
                    self._switch("f", "Forced", "forced", "Show what all solutions share"),
                ],
                [self._adding(found)],
            ]
        elif found.status is SolveStatus.UNIQUE:
            rows = [
                [
                    self._switch("s", "Solution", "solution", "Show the solution"),
                    self._switch("r", "Spare clues", "spare", "Show the clues that could go"),
                ]
            ]
            if self._shown["spare"] and (spare := found.removable_together):
                label = f"Remove {words.quantity(len(spare), 'clue')}"
                tip = "Take off those with a heavy outline"
                rows.append(
                    [Offer("shift+r", label, tip, partial(self._draft.remove_clues, spare))]
                )
        if found.unfinished and not self._analyst.is_working:
            longer = Offer("k", "Keep searching", "With no time limit", self._analyst.search)
            rows[1:] = [[longer]]
        return rows

    def _switch(self, key: str, label: str, name: str, tip: str) -> Offer:
        is_on = self._shown[name]
        return Offer(key, label, tip, partial(self._shown.update, {name: not is_on}), is_on)

    def _adding(self, found: Analysis) -> Offer:
        suggestion, tip = found.suggestion, "Add clues until one solution is left"
        if suggestion is None:
            return Offer("a", "Make it unique", tip, None)

        def add() -> None:
            self._draft.set_board(suggestion.puzzle)
            self._added = self._draft.board, suggestion.clues

        return Offer("a", "Make it unique", tip, add)


def _places(clues: Iterable[Clue]) -> Iterator[Cell]:
    for clue in clues:
        if clue.kind is ClueKind.REGION:
            yield from clue.cells
        else:
            yield (
                TOTAL if clue.row is None else clue.row,
                TOTAL if clue.column is None else clue.column,
            )


def _nothing() -> None:
    pass
