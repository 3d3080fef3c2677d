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
    "R8": (
        "The courtyard at r1c4 and the courtyard at r2c2 have places left only in the stretches "
        "r2c2 to r2c4 and r3c1 to r3c4, so their two lanterns light both stretches, and r3c1 is "
        "ruled out."
    ),
    "C12": (
        "The 1 at r1c1 and the 1 at r1c5 need two bulbs in all, but their places all lie in the "
        "stretches r1c2 to r1c4 and r2c1 to r2c5, where there is room for just two, so r1c3 and "
        "r2c3 are ruled out."
    ),
    "C10": (
        "The 1 at r2c2 needs one bulb, at r1c2, r2c1, r2c3 or r3c2, but choosing r1c2 would leave "
        "nothing to light r2c1, and choosing r2c3 would leave nothing to light r4c2, so r1c2 and "
        "r2c3 are ruled out."
    ),
    "R9": (
        "The unlit square r2c1 and the unlit square r5c4 need two lanterns in all, but their places"
        " all lie in the courtyard at r1c3 or in the courtyard at r1c5, where there is room for "
        "just two, so r1c3, r3c5 and r4c5 are ruled out."
    ),
    "T6": (
        "The 1 at r2c5 and the unlit cell r4c5 need two bulbs in all, but their places all lie in "
        "column 5 or in column 4, where there is room for just two, so r3c4 is ruled out."
    ),
    "C13": (
        "The 2 at r4c3 and the unlit cell r3c3 need three bulbs in all, but their places all lie in"
        " the stretches r1c2 to r5c2 and r5c3 or beside the 1 at r4c5, where there is room for just"
        " three, so a bulb goes at r5c3, and r1c2 is ruled out."
    ),
    "C14": (
        "The 1 at r1c1, the 1 at r1c5, the 1 at r5c5 and the 1 at r5c1 need four bulbs in all, but "
        "their places all lie in the stretches r1c2 to r1c4, r2c1 to r4c1, r2c5 to r4c5 and r5c2 to"
        " r5c4, where there is room for just four, so r1c3, r3c1, r3c5 and r5c3 are ruled out."
    ),
    "C15": (
        "The 1 at r1c1, the 2 at r2c4, the 2 at r5c6 and the 2 at r3c2 need seven bulbs in all, but"
        " their places all lie in the stretches r1c2 to r1c6, r2c1 to r2c3, r1c5 to r6c5, r3c3 to "
        "r3c6, r4c1 to r4c6, r6c6 and r3c1, where there is room for just seven, so bulbs go at r3c1"
        " and r6c6, and r1c3, r1c5, r1c6, r3c6 and r4c4 are ruled out."
    ),
    "C16": (
        "The 2 at r2c3, the 2 at r2c6, the 1 at r4c7, the 3 at r6c5 and the 1 at r5c3 need nine "
        "bulbs in all, but their places all lie in the stretches r1c1 to r1c7, r2c1 to r2c2, r2c4 "
        "to r2c5, r3c3 to r4c3, r1c7 to r3c7, r3c6 to r7c6, r5c4 to r5c6, r6c3 to r6c4 and r7c5, "
        "where there is room for just nine, so bulbs go at r2c2, r5c5 and r7c5, and r1c1, r1c2 and "
        "r1c4 are ruled out."
    ),
    "W1": (
        "Suppose r4c3 has a bulb, lighting r3c3, r4c2 and r4c4; the 2 at r3c4 then needs a bulb at "
        "r2c4, lighting r2c2; but now the 2 at r3c2 has too few places left, so r4c3 is ruled out."
    ),
    "W2": (
        "Suppose r1c4 has a bulb, lighting r1c1, r1c3 and r3c4; the 1 at r3c5 then needs a bulb at "
        "r4c5, lighting r5c5; r5c4 then needs its own bulb; the 2 at r4c4 is then full, which rules"
        " out r4c3; r4c2 then needs its own bulb; r3c3 can then be lit only by a bulb at r2c3, "
        "lighting r2c1; the 1 at r3c2 is then full, which rules out r3c1; but now nothing can light"
        " r3c1, so r1c4 is ruled out."
    ),
    "W3": (
        "Suppose r3c3 has a bulb, lighting r1c3, r2c3, r4c3, r5c3 and r6c3; row 3 is then full, "
        "which rules out r3c5 and r3c6; row 6 then needs a bulb at r6c4, lighting r4c4 and r5c4; "
        "column 4 is then full, which rules out r1c4 and r2c4; then column 5 needs one bulb, which "
        "must go at r1c5 or r2c5 to light r3c5, so r5c5 is ruled out; row 5 then needs a bulb at "
        "r5c6, lighting r1c6, r2c6 and r4c6; row 4 then needs a bulb at r4c2, lighting r1c2 and "
        "r2c2; row 1 then needs a bulb at r1c5, lighting r2c5; but now nothing can light r2c4, so "
        "r3c3 is ruled out."
    ),
}
_RECORDS = {code: puzzle.to_dict() for code, puzzle in BOARDS.items()}
_RECORDS["W3"] = board("...... ...... ...#.. ....#. .#.... .#..##") | {
    "row_totals": [1, None, 1, 1, 2, 1],
    "column_totals": [None, None, None, 1, 1, None],
}
TECHNIQUE_BOARDS = {code: (_RECORDS[code], text) for code, text in _SENTENCES.items()}
