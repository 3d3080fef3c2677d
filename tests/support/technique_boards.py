"""For each technique, a small board whose explanation uses it, and the first such sentence."""

from lamplighter.puzzles.packs.diagrams import BOARDS


def board(grid, rows=None, columns=None, regions=None):
    """Rows are separated by spaces, and each total or region number is one digit."""
    record = {"grid": grid.split()}
    if rows:
        record["row_totals"] = list(map(int, rows))
        record["column_totals"] = list(map(int, columns))
    if regions:
        record["regions"] = [[None if c == "#" else int(c) for c in row] for row in regions.split()]
    return record


_SENTENCES = {
    "C1": ("The bulb at row 1, column 1 already lights r2c1, so no bulb can go there."),
    "C2": ("The 0 at r2c1 allows no bulbs beside it, so r1c1 is ruled out."),
    "C3": (
        "The 3 at r1c2 needs three bulbs and has only three places left, so bulbs go at r1c1, "
        "r1c3 and r2c2."
    ),
    "T1": ("Column 2 allows no bulbs, so r2c2 is ruled out."),
    "T2": ("Row 1 needs two bulbs and has only two places left, so bulbs go at r1c1 and r1c3."),
    "R1": ("The courtyard at r1c1 already has its lantern, at r1c1, so r2c2 is ruled out."),
    "R2": (
        "The courtyard at r2c1 has one place left for its lantern, so it goes at row 2, column 1."
    ),
    "C4": (
        "The cell at row 2, column 1 is unlit and nothing else can reach it, so it needs its own "
        "bulb."
    ),
    "C5": (
        "The unlit cell at row 2, column 4 is crossed out and can be lit only from row 1, column "
        "4, so a bulb goes there."
    ),
    "C6": (
        "The 1 at r1c1 needs one bulb, at r1c2 or r2c1, but a bulb at r2c2 would light both, so "
        "r2c2 is ruled out."
    ),
    "T3": (
        "Row 1 needs two bulbs and has just two open stretches between walls, which hold one "
        "each; r1c1 is the only place in its stretch, so a bulb goes there."
    ),
    "R3": (
        "The courtyard at r1c3 must have its lantern at r1c3 or r2c3, and from either it shines "
        "along column 3, so r3c3 is ruled out."
    ),
    "R4": (
        "The courtyard at r1c3 must have its lantern at r1c3 or r2c2, but a lantern at r1c2 or "
        "r2c3 would light both and leave the courtyard with no place, so r1c2 and r2c3 are ruled "
        "out."
    ),
    "C7": (
        "The unlit cell r1c2 needs a bulb at r1c1 or r2c2, but a bulb at r2c1 would light both "
        "and leave nothing to light r1c2, so r2c1 is ruled out."
    ),
    "C8": (
        "The unlit cell r4c4 needs a bulb at r3c4 or r4c5, both beside the 1 at r3c5, which has "
        "room for just one bulb, so r2c5 is ruled out."
    ),
    "R5": (
        "The unlit square r1c1 needs a lantern at r1c1, r2c1 or r3c1, all in the courtyard at "
        "r1c1, which has room for just one lantern, so r3c2 is ruled out."
    ),
    "T4": (
        "Row 3 needs one bulb, which must go at r3c1 or r3c2 to light r3c1, so r3c4 is ruled out."
    ),
    "C9": (
        "The 2 at r2c3 needs two bulbs and can get only one from r1c3, which leaves one at r2c2 "
        "or r3c3; that is all that the 1 at r3c2 has room for, so a bulb goes at r1c3, and r3c1 "
        "is ruled out."
    ),
    "T5": (
        "The 1 at r1c2 needs one bulb, at r1c1 or r1c3; that is all that row 1 has room for, so "
        "r1c4 is ruled out."
    ),
    "R6": (
        "The 2 at r1c2 needs two lanterns and can get only one from r2c2, which leaves one at "
        "r1c1 or r1c3; that is all that the courtyard at r1c1 has room for, so a lantern goes at "
        "r2c2, and r1c4 is ruled out."
    ),
    "R7": (
        "The unlit square r3c3 needs a lantern at r1c3, r2c3, r3c2 or r3c3, but a lantern at r1c4"
        " would light r1c3 and fill the courtyard at r1c4, which holds the others, so r1c4 is "
        "ruled out."
    ),
    "C10": (
        "The 1 at r2c3 needs one bulb, at r1c3, r2c2 or r2c4, but choosing r1c3 would leave "
        "nothing to light r2c4, and choosing r2c4 would leave nothing to light r1c3, so a bulb "
        "goes at r2c2, and r1c3 and r2c4 are ruled out."
    ),
    "R8": (
        "The courtyard at r1c4 and the courtyard at r2c2 have places left only in the stretches "
        "r2c2 to r2c4 and r3c1 to r3c4, so their two lanterns light both stretches, and r3c1 is "
        "ruled out."
    ),
    "W1": (
        "Suppose r1c3 has a bulb, lighting r1c2, r1c4 and r2c3; the 1 at r2c4 then needs a bulb "
        "at r3c4, lighting r3c2; but now the 2 at r2c2 has too few places left, so r1c3 is ruled "
        "out."
    ),
    "W2": (
        "Suppose r3c4 has a bulb, lighting r1c4 and r2c4; r2c3 then needs its own bulb; the 1 at "
        "r2c2 is then full, which rules out r1c2 and r3c2; r1c1 then needs its own bulb; r3c1 "
        "then needs its own bulb; but now the 1 at r2c1 has too many bulbs, so r3c4 is ruled out."
    ),
}
TECHNIQUE_BOARDS = {code: (BOARDS[code].to_dict(), text) for code, text in _SENTENCES.items()}
