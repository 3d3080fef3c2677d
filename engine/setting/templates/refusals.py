"""The errors that say why a template could not be filled in."""

from collections.abc import Iterable, Sequence

from lamplighter.engine import words
from lamplighter.engine.errors import TemplateError
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.generation.symmetry import Symmetry
from lamplighter.engine.puzzle import Cell, Difficulty, Puzzle, Variant
from lamplighter.engine.setting.clues import Clue, ClueKind, clue_name
from lamplighter.engine.setting.templates.blanks import ALL_DIGITS, FillOptions, blanks_of
from lamplighter.engine.setting.templates.filling import Filling

_MOST_NAMED = 6
_ADDED = {
    Variant.CLASSIC: "wall numbers",
    Variant.AKAGRAM: "totals",
    Variant.REGIONAL: "courtyards",
}


def conflict(template: Puzzle, clues: Sequence[Clue]) -> TemplateError:
    names = words.listed((clue_name(template, clue) for clue in clues), _MOST_NAMED)
    fault = "be met" if len(clues) == 1 else "both hold" if len(clues) == 2 else "all hold"
    cells = (at for c in clues for at in (c.places if c.kind is ClueKind.WALL else c.cells))
    return _error(f"the clues already written have no solution: {names} cannot {fault}", cells)


def asymmetric(options: FillOptions, walls: Sequence[Cell]) -> TemplateError:
    return _error(
        f"the numbers cannot have {options.symmetry} symmetry: "
        f"there is no wall opposite {_places(walls)}",
        walls,
    )


def already_easier(own: Difficulty, options: FillOptions) -> TemplateError:
    return _error(
        f"the clues already written make this {own}, and more clues cannot make it "
        f"{options.difficulty}; take some off"
    )


def search_ran_out() -> TemplateError:
    return _error("the search could not settle this board in a few seconds; it may have no puzzle")


def not_found(
    template: Puzzle,
    options: FillOptions,
    closest: Filling,
    differing: Sequence[Cell],
    working: Sequence[FillOptions],
) -> TemplateError:
    """The error for a fruitless search. The closest try's solutions differ on `differing`."""
    cells = words.quantity(len(differing) or closest.undecided, "cell")
    if closest.barred:
        cause = "the numbers already written call for other digits opposite them"
    elif differing:
        cause = (
            f"{_all_that_was_tried(template, options)}, the closest try leaves {cells} unsettled"
        )
        cause += f" ({_places(differing)})"
    elif closest.undecided and options.technique:
        cause = f"that and the earlier techniques left {cells} undecided at best"
    elif closest.undecided and options.difficulty:
        cause = f"the {options.difficulty} techniques left {cells} undecided at best"
    elif closest.early_bulbs:
        cause = "earlier techniques place a bulb in every one that was found"
    else:
        cause = "every one that was found is easier"
    advice = [_change(options, other) for other in working]
    if differing and not options.limits_numbers and not closest.barred:
        advice = [f"a wall among them may help{', and ' * bool(advice)}{''.join(advice)}"]
    text = f"found no {_wanted(options)}: {cause}"
    if advice:
        text += f"; {' or '.join(advice)}{' would work' * bool(working)}"
    if options.technique and {other.technique for other in working} == {None}:
        text += " in its place"
    return _error(text, differing)


def _wanted(options: FillOptions) -> str:
    kind = "" if options.variant is Variant.CLASSIC else f" {options.variant}"
    limits = []
    if options.digits != ALL_DIGITS:
        limits += [f"only {words.listed(options.digits)}" if options.digits else "no new digits"]
    if options.symmetry is not Symmetry.NONE:
        limits += [f"numbers in {options.symmetry} symmetry"]
    if options.technique:
        name = f"{TECHNIQUES[options.technique].name} ({options.technique})"
        limits += [f"{name} as its {'opening' if options.opens_with else 'hardest step'}"]
    ending = f" with {', and '.join(limits)}" if limits else ""
    return f"{options.difficulty or 'unique'}{kind} puzzle for these walls{ending}"


def _all_that_was_tried(template: Puzzle, options: FillOptions) -> str:
    if options.variant is Variant.REGIONAL:
        return "with the courtyards already drawn" if template.regions else "with courtyards"
    if not blanks_of(template, options):
        return "with no blank wall to number"
    walls = "every wall" + " that can have one" * options.limits_numbers
    return f"with {'every total and ' * (options.variant is Variant.AKAGRAM)}a number on {walls}"


def _change(options: FillOptions, other: FillOptions) -> str:
    if other.variant is not options.variant:
        return f"adding {_ADDED[other.variant]} ({other.variant})"
    is_regraded = other.difficulty != options.difficulty or other.technique != options.technique
    changes = (
        (is_regraded, other.difficulty or "any grade"),
        (bool(other.technique) and other.opens_with != options.opens_with, "any opening"),
        (other.digits != options.digits, "all digits"),
        (other.symmetry != options.symmetry, "no symmetry"),
    )
    return " with ".join(change for has_changed, change in changes if has_changed)


def _places(cells: Iterable[Cell]) -> str:
    return words.listed(map(words.short_place, cells), _MOST_NAMED)


def _error(text: str, cells: Iterable[Cell] = ()) -> TemplateError:
    error = TemplateError(text)
    error.cells = tuple(sorted(set(cells)))
    return error
