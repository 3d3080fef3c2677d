"""What each campaign teaches, round by round. All assume that a lit cell holds no bulb."""

from typing import NamedTuple

from lamplighter.engine import Variant
from lamplighter.engine.interface.explaining import TECHNIQUES


class Lesson(NamedTuple):
    codes: str
    text: str

    @property
    def title(self) -> str:
        """The name of its first technique, which is the same wherever that is named."""
        return TECHNIQUES[self.techniques[0]].name

    @property
    def techniques(self) -> tuple[str, ...]:
        return tuple(self.codes.split())

    def with_limits(self, limits: str) -> "Lesson":
        """A count's lesson, naming the clues that supply room in a variant."""
        return self._replace(text=self.text.format(limits=limits))

    def with_lanterns(self) -> "Lesson":
        text = self.text.replace("bulb", "lantern").replace("clues", "courtyards")
        return self._replace(text=text.replace("dark cells", "unlit squares"))


_CLUE_TIGHT = Lesson(
    "C3",
    "A number counts the bulbs beside it. If it has only just enough free cells there, each "
    "gets a bulb. A cell is free unless it is lit or crossed out.",
)
_CLUE_FULL = Lesson(
    "C2",
    "Once a number has its bulbs, cross out its other neighbours. A 0 has enough from the start.",
)
_LONELY_CELL = Lesson(
    "C4",
    "Every cell must be lit. If no free cell can shine on a dark one, it needs a bulb of its own.",
)
_ONLY_LIGHTER = Lesson(
    "C5",
    "A crossed cell still needs light. If only one free cell can see it, put a bulb there.",
)
_DIAGONAL = Lesson(
    "C6",
    "A bulb diagonal to a number lights two of its neighbours. If the number can spare only "
    "one, cross that corner out.",
)
_BLACKOUT = Lesson(
    "C7",
    "Find the few cells that could light a dark one. A bulb that would shine on all of them, "
    "but not on the dark cell, cannot be right.",
)
_SPOKEN_FOR = Lesson(
    "C8",
    "If everything that could light a dark cell lies beside a number that needs one more bulb, "
    "that bulb is spoken for. Cross out the number's other neighbours.",
)
_SHARED_CELLS = Lesson(
    "C9",
    "When two numbers share cells, ask how few and how many bulbs one allows there. That may "
    "settle the cells that the other has to itself.",
)
_CLUE_CASES = Lesson(
    "C10",
    "List the ways to finish a number, and drop those that leave a cell dark or another number "
    "short. Whatever the rest agree on is true.",
)
_SHARED_BEAMS = Lesson(
    "C12",
    "A stretch between walls holds one bulb at most. If two clues or dark cells need as many "
    "bulbs as they have stretches, cross out the rest of those stretches.",
)
_PAIR_COUNT = Lesson(
    "C13",
    "Stretches have room for only so many bulbs, and so have {limits}. If one or two needs use up "
    "the room around them, nothing else may take it.",
)
_SHORT_COUNT = Lesson(
    "C14",
    "Add up the bulbs that three or four clues and dark cells need. Stretches give room for them, "
    "and so do {limits}. If no room is spare, nothing else may take it.",
)
_LONG_COUNT = Lesson(
    "C15",
    "Add up the bulbs that five or six clues and dark cells need, along a chain. Stretches give "
    "room for them, and so do {limits}. If no room is spare, nothing else may take it.",
)
_SHORT_WHAT_IF = Lesson(
    "W1",
    "When nothing else helps, imagine a mark and look a step or two ahead. If a rule breaks, "
    "the opposite mark is right.",
)
_LONG_WHAT_IF = Lesson(
    "W2",
    "Some guesses take longer to fail. Start a trial, and follow the simple steps. If a rule "
    "breaks, reject the trial and place the opposite mark.",
)

LESSONS = {
    Variant.CLASSIC: (
        _CLUE_TIGHT,
        _CLUE_FULL,
        _LONELY_CELL,
        _ONLY_LIGHTER,
        _DIAGONAL,
        _BLACKOUT,
        _SPOKEN_FOR,
        _SHARED_CELLS,
        _SHARED_BEAMS,
        _CLUE_CASES,
        _PAIR_COUNT.with_limits("numbers"),
        _SHORT_COUNT.with_limits("other numbers"),
        _LONG_COUNT.with_limits("other numbers"),
        Lesson(
            "C16",
            "Add up many numbers at once, and count the stretches beside them. A bulb between "
            "two numbers counts twice.",
        ),
        _SHORT_WHAT_IF,
        _LONG_WHAT_IF,
    ),
    Variant.AKAGRAM: (
        Lesson(
            "T2",
            "A total counts the bulbs in its whole line, through walls. If it has only just "
            "enough free cells, each gets a bulb. A cell is free unless it is lit or crossed out.",
        ),
        Lesson(
            "T1",
            "Once a line has its total, cross out the rest of it. A 0 is full from the start.",
        ),
        _CLUE_FULL._replace(
            text="A number on a wall counts the bulbs beside it. Once it has them, cross out "
            "its other neighbours."
        ),
        _CLUE_TIGHT,
        _LONELY_CELL,
        _ONLY_LIGHTER,
        _DIAGONAL,
        Lesson(
            "T3",
            "Walls cut a line into stretches, which hold one bulb at most. If the line needs one "
            "in every stretch left, a stretch with a single free cell has its bulb there.",
        ),
        _BLACKOUT,
        _SPOKEN_FOR,
        Lesson(
            "T4",
            "A stretch between walls must get a bulb if nothing else can light one of its cells. "
            "If such stretches use up a line's total, cross out the rest of the line.",
        ),
        _SHARED_CELLS,
        Lesson(
            "T5",
            "Compare a number with a total. The bulbs that it must put in the line may use up "
            "the total. Or the line allows so few that its other bulbs must go outside it.",
        ),
        _SHARED_BEAMS,
        _CLUE_CASES,
        Lesson(
            "T6",
            "Take two lines together. If clues and dark cells need all the bulbs that their "
            "totals allow, cross out the rest of both lines.",
        ),
        _PAIR_COUNT.with_limits("numbers and totals"),
        _SHORT_COUNT.with_limits("other numbers and totals"),
        _SHORT_WHAT_IF,
        _LONG_WHAT_IF,
    ),
    Variant.REGIONAL: (
        Lesson(
            "R2",
            "Every courtyard holds one lantern. Light crosses a courtyard's edge, and only a wall "
            "stops it. When a courtyard has one unlit square left, its lantern goes there.",
        ),
        # These three are never needed apart: R2 leaves nothing to cross out, so the first cross
        # follows a lonely square, and that lantern lights no free square, so only C5 can go on.
        Lesson(
            "C4 R1 C5",
            "An unlit square that no free square can see needs its own lantern. Cross out the "
            "rest of its courtyard. If only one free square can light a cross, it gets a lantern.",
        ),
        Lesson(
            "R3",
            "When a courtyard's free squares all lie in one straight stretch, its lantern will "
            "light that stretch wherever it goes. Cross out the rest of the stretch.",
        ),
        Lesson(
            "R4",
            "A lantern that would shine on every free square of another courtyard leaves it no "
            "place for its own. Cross that square out.",
        ),
        _BLACKOUT._replace(
            text="Find the few squares that could light an unlit one. A lantern that would "
            "shine on all of them, but not on the unlit square, cannot be right."
        ),
        Lesson(
            "R5",
            "If everything that could light some square lies in one courtyard, that "
            "courtyard's lantern is spoken for. Cross out its other squares.",
        ),
        Lesson(
            "R7",
            "A lantern rules out what it lights and the rest of its own courtyard too. If that "
            "leaves some square with no source of light, it cannot go there.",
        ),
        Lesson(
            "R8",
            "When the free squares of two courtyards fit in two parallel stretches, their "
            "lanterns take both. Cross out the rest of those stretches.",
        ),
        _SHARED_BEAMS.with_lanterns(),
        Lesson(
            "R9",
            "When two unlit squares need a lantern each, and only two courtyards can light "
            "them, cross out the rest of both courtyards.",
        ),
        _SHORT_COUNT.with_limits("other courtyards").with_lanterns(),
        _SHORT_WHAT_IF,
        _LONG_WHAT_IF,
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
