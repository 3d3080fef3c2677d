"""The window's words for puzzles, rules and times."""

import datetime

from lamplighter.engine import Difficulty, Puzzle, Symmetry, Variant, words
from lamplighter.frontends.desktop.player.settings import Settings

VARIANTS = {kind: kind.title() for kind in (Variant.CLASSIC, Variant.AKAGRAM, Variant.REGIONAL)}
"""The variants that have packs and can be generated."""
GRADES = {grade: grade.title() for grade in Difficulty}
SYMMETRIES = {
    Symmetry.NONE: "None",
    Symmetry.HALF_TURN: "Half turn",
    Symmetry.QUARTER_TURN: "Quarter turn",
    Symmetry.MIRROR: "Mirror",
    Symmetry.DOUBLE_MIRROR: "Two mirrors",
}
GRADE_MEANINGS = {
    Difficulty.EASY: "Every step can be read straight off the board.",
    Difficulty.MEDIUM: "Some steps need a closer look at one clue or cell.",
    Difficulty.HARD: "Some steps need two facts together, or a few cases.",
    Difficulty.EXPERT: "Some steps need a what-if, but none needs a guess.",
}


def grade_of(puzzle: Puzzle) -> str:
    """The puzzle's label if that is one of our grades, or else nothing."""
    label = (puzzle.difficulty or "").lower()
    return label if label in GRADES else ""


def size_of(puzzle: Puzzle) -> str:
    return f"{puzzle.rows} × {puzzle.columns}"


def title_of(puzzle: Puzzle) -> str:
    return puzzle.title or f"{puzzle.variant.title()} puzzle"


def facts_of(puzzle: Puzzle) -> str:
    author = puzzle.author and f"by {puzzle.author}"
    facts = puzzle.variant.title(), size_of(puzzle), (puzzle.difficulty or "").capitalize(), author
    return "  ·  ".join(filter(None, facts))


def summary_of_rules(puzzle: Puzzle, lesson: str = "") -> str:
    """The rules in three sentences. A lesson takes the place of all but the first."""
    bulb = words.bulb_word(puzzle)
    counts = {
        Variant.CLASSIC: "A number tells how many bulbs touch its wall.",
        Variant.AKAGRAM: "A number on a wall counts the bulbs that touch it, and one beside the "
        "board counts those in its whole line.",
        Variant.REGIONAL: "Each courtyard holds one lantern, unless it shows another number."
        if puzzle.region_totals
        else "Each courtyard holds one lantern.",
        Variant.MIXED: f"Every number, total and courtyard must get the right number of {bulb}s.",
    }
    cell = words.cell_word(puzzle)
    light = f"A {bulb} lights its row and column, up to a wall, and must not light another {bulb}."
    return f"{light} {lesson or f'Light every {cell}. {counts[puzzle.variant]}'}"


def summary_of_clicks(puzzle: Puzzle, settings: Settings) -> str:
    bulb = words.bulb_word(puzzle)
    if settings.click_places_crosses:
        return f"Click for a cross, and right-click or hold for a {bulb}."
    if settings.uses_toggle(puzzle.variant):
        return f"Click to place or remove a {bulb}, and right-click or hold for a cross."
    return f"Click for a {bulb}, again for a cross, and again to clear the cell."


def clock_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def quantity(number: int, noun: str) -> str:
    """A count that may be large, as in "10,000 puzzles"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def moment_of(timestamp: float) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(min(max(timestamp, 1e6), 1e10))  # as Windows allows


def day_in_words(day: datetime.date, today: datetime.date) -> str:
    """A day as short as it can be said: "today", "3 Mar" or "3 Mar 2025"."""
    near = {0: "today", 1: "yesterday"}.get((today - day).days)
    return near or f"{day.day} {day:%b}" + f" {day.year}" * (day.year != today.year)


def moment_in_words(timestamp: float, today: datetime.date) -> str:
    moment = moment_of(timestamp)
    return f"{day_in_words(moment.date(), today)} at {moment:%H:%M}"


def finish_in_words(seconds: float | None, hints: int, *, shows_time: bool) -> str:
    if seconds is None:
        return "Solved from imported marks"
    time_taken = f" in {clock_time(seconds)}" * shows_time
    helped = {0: "without help", 1: "with help once"}.get(hints)
    return f"Solved{time_taken} {helped or f'with help {hints} times'}"
