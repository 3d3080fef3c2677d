"""What the patterns that mark errors mean. The type is in script/data.js."""

from lamplighter.engine import Puzzle, words
from lamplighter.engine.interface.basics import CountKind


def legend_of(puzzle: Puzzle) -> list[dict[str, str]]:
    """Each pattern that this puzzle's board can show."""
    bulb, cell = words.bulb_word(puzzle), words.cell_word(puzzle)
    kinds = {count.kind for count in puzzle.counts}
    many, few = f"has too many {bulb}s.", f"has too few {cell}s left."
    patterns = [
        (".clashing", "cell open lit bulb clashing", "", f"A {bulb} on a burst is lit by another.")
    ]
    if kinds - {CountKind.REGION}:
        holder = "cell wall" if CountKind.WALL in kinds else "total"
        patterns += [
            (f".{state} > .number", f"{holder} {state}", "1", f"A number {text}")
            for state, text in (
                ("over", f"on a burst {many}"),
                ("unreachable", f"in a broken ring {few}"),
            )
        ]
    if CountKind.REGION in kinds:
        patterns += [
            (".open.over", "cell open over", "", f"A striped courtyard {many}"),
            (".open.unreachable", "cell open unreachable", "", f"A dotted courtyard {few}"),
        ]
    keys = "selector", "classes", "sample", "text"
    return [dict(zip(keys, pattern, strict=True)) for pattern in patterns]
