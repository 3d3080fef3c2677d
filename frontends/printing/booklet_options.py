"""What can be chosen about a PDF."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lamplighter.frontends.printing.inks import COLOUR, Inks
from lamplighter.frontends.printing.paper import Paper


class BookletOptions(NamedTuple):
    paper: Paper = Paper()
    per_page: int | None = None
    has_solutions: bool = False
    has_marks: bool = True
    has_bookmarks: bool | None = None
    """None for only on loose sheets, since print shops ask for a file without them."""
    sections: Sequence[str] = ()
    """The keys to divide it by."""
    title: str = ""
    author: str = ""
    copyright: Sequence[str] = ()
    """The paragraphs of the copyright page."""
    inks: Inks = COLOUR
    fonts: Sequence[Path] = ()

    @property
    def is_book(self) -> bool:
        """Whether it has a book's front pages, in place of rules at the foot of each page."""
        is_long = self.sections or self.paper.is_bound
        return bool(self.author or self.copyright or (self.title and is_long))

    @property
    def opens_on_the_right(self) -> bool:
        """Whether its pages face each other, so that each section opens on a right-hand one."""
        return self.is_book or self.paper.is_bound
