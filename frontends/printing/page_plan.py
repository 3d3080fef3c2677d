"""Decides what goes on each page of a booklet, before any is drawn."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lamplighter.frontends.printing import layout
from lamplighter.frontends.printing.board import bounds
from lamplighter.frontends.printing.entries import PrintedPuzzle
from lamplighter.frontends.printing.layout import BoardBounds
from lamplighter.frontends.printing.paper import MM
from lamplighter.frontends.printing.sections import Section
from lamplighter.frontends.scene.geometry import Box

LOW_HEADING = 20 * MM
HIGH_HEADING_SHARE = 0.3  # of the page, where that costs no extra page


class Page(NamedTuple):
    first: int
    """The number of its first puzzle, from 1."""
    entries: Sequence[PrintedPuzzle]
    places: int
    section: Section | None = None
    """None for solutions."""
    heading_height: float = 0
    """The room at the top for the name of a section that opens here."""

    @property
    def boards(self) -> BoardBounds:
        return _boards(self.entries)

    @property
    def numbered(self) -> Iterator[tuple[int, PrintedPuzzle]]:
        return enumerate(self.entries, self.first)


def puzzle_pages(sections: Sequence[Section], area: Box, per_page: int | None) -> list[Page]:
    """Each section opens a page."""
    pages, first = [], 1
    for section in sections:
        heading, counts = _heading_and_counts(section, area, per_page)
        for page in _pages(section.entries, counts, first):
            places = per_page or page.places
            pages.append(page._replace(places=places, section=section, heading_height=heading))
            heading = 0
        first += len(section.entries)
    return pages


def solution_pages(entries: Sequence[PrintedPuzzle], area: Box) -> list[Page]:
    return _pages(entries, layout.boards_per_page(_boards(entries), area, area, layout.SOLUTIONS))


def _heading_and_counts(
    section: Section, area: Box, per_page: int | None
) -> tuple[float, list[int]]:
    """The height of a section's heading, and how many puzzles each of its pages has."""
    boards, low = _boards(section.entries), LOW_HEADING if section.name else 0
    if per_page:
        return low, [per_page] * -(-len(boards) // per_page)
    high = max(low, HIGH_HEADING_SHARE * area.height) if section.name else 0
    choices = [
        (height, layout.boards_per_page(boards, area.cut_top(height)[1], area, layout.PUZZLES))
        for height in dict.fromkeys((high, low))
    ]
    return min(choices, key=lambda choice: len(choice[1]))


def _pages(entries: Sequence[PrintedPuzzle], counts: Sequence[int], first: int = 1) -> list[Page]:
    spans = pairwise(accumulate(counts, initial=0))
    return [Page(first + start, entries[start:end], end - start) for start, end in spans]


def _boards(entries: Sequence[PrintedPuzzle]) -> BoardBounds:
    return tuple(bounds(entry.puzzle) for entry in entries)
