"""What each campaign teaches, round by round. That a lit cell holds no bulb is taken as read."""

from typing import NamedTuple

from lamplighter.engine import Variant


class Lesson(NamedTuple):
    codes: str
    title: str
    text: str

    @property
    def techniques(self) -> tuple[str, ...]:
        return tuple(self.codes.split())


_NO_ROOM_TO_SPARE = Lesson(
    "C3",
    "No Room to Spare",
    "A number counts the bulbs beside it. When it has only just enough free neighbours, fill "
    "them all; a cell that is already lit is never free.",
)
_ENOUGH_IS_ENOUGH = Lesson(
    "C2",
    "Enough Is Enough",
    "Once a number has its bulbs, cross out its other neighbours. A 0 has enough from the start.",
)
_ALL_ALONE = Lesson(
    "C4",
    "All Alone",
    "Every cell must be lit. If no free cell can shine on a dark one, it needs a bulb of its own.",
)
_ONE_WAY_IN = Lesson(
    "C5",
    "One Way In",
    "A crossed cell still needs light. If only one free cell can see it, put a bulb there.",
)
_CUTTING_CORNERS = Lesson(
    "C6",
    "Cutting Corners",
    "A bulb diagonal to a number lights two of its neighbours. If the number can spare only "
    "one, cross that corner out.",
)
_BLACKOUT = Lesson(
    "C7",
    "Blackout",
    "Find the few cells that could light a dark one. A bulb that would shine on all of them, "
    "but not on the dark cell, cannot be right.",
)
_SPOKEN_FOR = Lesson(
    "C8",
    "Spoken For",
    "If everything that could light a dark cell lies beside a number that needs one more bulb, "
    "that bulb is spoken for. Cross out the number's other neighbours.",
)
_GOOD_NEIGHBOURS = Lesson(
    "C9",
    "Good Neighbours",
    "When two numbers share cells, ask how few and how many bulbs one allows there. That may "
    "settle the cells that the other has to itself.",
)
_EVERY_WHICH_WAY = Lesson(
    "C10",
    "Every Which Way",
    "List the ways to finish a number, and drop those that strand a dark cell or starve another "
    "number. Whatever the rest agree on is true.",
)
_WHAT_IF = Lesson(
    "W1",
    "What If?",
    "When nothing else helps, suppose a mark and look a step or two ahead. If a rule breaks, "
    "the opposite mark is right.",
)
_THE_LONG_WAY_ROUND = Lesson(
    "W2",
    "The Long Way Round",
    "Some suppositions take longer to fail. Follow the simple steps as far as they go, then "
    "undo them and place the opposite mark.",
)

LESSONS = {
    Variant.CLASSIC: (
        _NO_ROOM_TO_SPARE,
        _ENOUGH_IS_ENOUGH,
        _ALL_ALONE,
        _ONE_WAY_IN,
        _CUTTING_CORNERS,
        _BLACKOUT,
        _SPOKEN_FOR,
        _GOOD_NEIGHBOURS,
        _EVERY_WHICH_WAY,
        _WHAT_IF,
        _THE_LONG_WAY_ROUND,
    ),
    Variant.AKAGRAM: (
        Lesson(
            "T2",
            "Roll Call",
            "A total counts the bulbs in its whole line, through walls. When a line has only "
            "just enough free cells, fill them all; a cell that is already lit is never free.",
        ),
        Lesson(
            "T1",
            "Full House",
            "Once a line has its total, cross out the rest of it. A 0 is full from the start.",
        ),
        _ENOUGH_IS_ENOUGH._replace(
            text="A number on a wall counts the bulbs beside it. Once it has them, cross out "
            "its other neighbours."
        ),
        _NO_ROOM_TO_SPARE,
        _ALL_ALONE,
        _ONE_WAY_IN,
        _CUTTING_CORNERS,
        Lesson(
            "T3",
            "One Apiece",
            "Walls cut a line into beams, and a beam holds one bulb at most. If a line needs "
            "one in every beam left, a beam with a single free cell has its bulb there.",
        ),
        _BLACKOUT,
        _SPOKEN_FOR,
        Lesson(
            "T4",
            "Debts First",
            "A beam is owed a bulb when nothing else can light one of its cells. If such beams "
            "use up a line's total, cross out its other beams.",
        ),
        _GOOD_NEIGHBOURS,
        Lesson(
            "T5",
            "Double Entry",
            "Set a number against a total. The bulbs that it must put in the line may use the "
            "total up; or the line can give so few that the rest must lie outside it.",
        ),
        _EVERY_WHICH_WAY,
        _WHAT_IF,
        _THE_LONG_WAY_ROUND,
    ),
    Variant.REGIONAL: (
        Lesson(
            "R2",
            "First Light",
            "Every courtyard holds one lantern. Light crosses a courtyard's edge, and only a wall "
            "stops it. When a courtyard has one unlit square left, its lantern goes there.",
        ),
        # These three are never needed apart: R2 leaves nothing to cross out, so the first cross
        # follows a lonely square, and that lantern lights no free square, so only C5 can go on.
        Lesson(
            "C4 R1 C5",
            "All Alone",
            "An unlit square that no free square can see needs its own lantern. Cross out the "
            "rest of its courtyard, and if only one free square can light a cross, use it.",
        ),
        Lesson(
            "R3",
            "Down the Alley",
            "When a courtyard's free squares all lie in one beam, its lantern will light that "
            "beam wherever it goes. Cross out the rest of the beam.",
        ),
        Lesson(
            "R4",
            "Overlooked",
            "A lantern that would shine on every free square of another courtyard leaves it no "
            "place for its own. Cross that square out.",
        ),
        _BLACKOUT._replace(
            text="Find the few squares that could light an unlit one. A lantern that would "
            "shine on all of them, but not on the unlit square, cannot be right."
        ),
        Lesson(
            "R5",
            "Spoken For",
            "If everything that could light some square lies in one courtyard, that "
            "courtyard's lantern is spoken for. Cross out its other squares.",
        ),
        Lesson(
            "R7",
            "Closing Time",
            "A lantern rules out what it lights and the rest of its own courtyard too. If that "
            "leaves some square with no source of light, it cannot go there.",
        ),
        Lesson(
            "R8",
            "Two by Two",
            "When the free squares of two courtyards fit in two parallel beams, their lanterns "
            "take both. Cross out the rest of those beams.",
        ),
        _WHAT_IF,
        _THE_LONG_WAY_ROUND,
    ),
}

# For the techniques that have no round to themselves.
_REGIONAL_TEXTS = {
    "C4": "Every square must be lit. If no free square can shine on an unlit one, it needs a "
    "lantern of its own.",
    "R1": "Once a courtyard has its lantern, cross out the rest of it.",
    "C5": "A crossed square still needs light. If only one free square can see it, put a lantern "
    "there.",
    "R6": "Some puzzles have both numbers and courtyards. If a number must put a lantern in a "
    "courtyard, the rest of that courtyard is ruled out, and the number can put only one there.",
}


def technique_texts(variant: Variant) -> dict[str, str]:
    """How each of a variant's techniques works, by its code, in the order of the campaign."""
    texts = {code: lesson.text for lesson in LESSONS[variant] for code in lesson.techniques}
    return texts | _REGIONAL_TEXTS if variant is Variant.REGIONAL else texts
