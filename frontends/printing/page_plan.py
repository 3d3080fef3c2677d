"""Decides what goes on each page of a booklet, before any is drawn."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from lamplighter.frontends.printing import layout
from lamplighter.frontends.printing.board import bounds
from lamplighter.frontends.printing.booklet_options import BookletOptions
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
    number: int = 0

    @property
    def boards(self) -> BoardBounds:
        return _boards(self.entries)

    @property
    def numbered(self) -> Iterator[tuple[int, PrintedPuzzle]]:
        return enumerate(self.entries, self.first)


def puzzle_pages(section: Section, first: int, area: Box, options: BookletOptions) -> list[Page]:
    """The pages of a section whose first puzzle has this number."""
    heading, counts = _heading_and_counts(section, area, options)
    return [
        page._replace(places=options.per_page or page.places, section=section)
        for page in _pages(section.entries, counts, first, heading)
    ]


def solution_pages(entries: Sequence[PrintedPuzzle], area: Box, has_heading: bool) -> list[Page]:
    heading = LOW_HEADING * has_heading
    below = area.cut_top(heading)[1]
    counts = layout.boards_per_page(_boards(entries), below, area, layout.SOLUTIONS)
    return _pages(entries, counts, 1, heading)


def numbered(parts: Iterable[list[Page]], number: int, opens_on_the_right: bool) -> list[Page]:
    """The pages of all the parts, numbered from this one. A number that is left out is blank."""
    pages = []
    for part in filter(None, parts):
        number += opens_on_the_right and number % 2 == 0
        pages += [page._replace(number=each) for each, page in enumerate(part, number)]
        number += len(part)
    return pages


def _heading_and_counts(
    section: Section, area: Box, options: BookletOptions
) -> tuple[float, list[int]]:
    """The height of a section's heading, and how many puzzles each of its pages has."""
    boards, low = _boards(section.entries), LOW_HEADING if section.name else 0
    if per_page := options.per_page:
        return low, [per_page] * -(-len(boards) // per_page)
    high = max(low, HIGH_HEADING_SHARE * area.height) if section.name else 0
    choices = [
        (height, layout.boards_per_page(boards, area.cut_top(height)[1], area, layout.PUZZLES))
        for height in dict.fromkeys((high, low))
    ]
    sides = 2 if options.opens_on_the_right else 1  # a page that would be blank costs nothing
    return min(choices, key=lambda choice: (-(-len(choice[1]) // sides), not choice[1][0]))


def _pages(
    entries: Sequence[PrintedPuzzle], counts: Sequence[int], first: int, heading: float
) -> list[Page]:
    pages = [
        Page(first + start, entries[start:end], end - start, None, 0 if index else heading)
        for index, (start, end) in enumerate(pairwise(accumulate(counts, initial=0)))
    ]
    if len(pages) > 1 and {*pages[-1].boards} <= {*pages[-2].boards}:
        # The last few boards stand where those of the page before do.
        pages[-1] = pages[-1]._replace(places=max(counts[-2:]))
    return pages


def _boards(entries: Sequence[PrintedPuzzle]) -> BoardBounds:
    return tuple(bounds(entry.puzzle) for entry in entries)
