"""The report of `bench` as text, made from the same fields as its JSON."""

from collections.abc import Iterator, Sequence

from lamplighter.frontends.cli.commands.race.percentiles import PERCENTILES
from lamplighter.frontends.cli.output.aligned_columns import table
from lamplighter.frontends.cli.output.escaping import printable
from lamplighter.frontends.cli.output.fields import Fields

LONGEST_NAME = 40

_TIME_HEADINGS = [f"{name} ms" for name in PERCENTILES]


def report_text(rows: Sequence[Fields], total: Fields) -> str:
    """Our table, then one for each opponent."""
    shown = [*rows, total] if len(rows) > 1 else rows
    headings = ["source", "puzzles", "puzzles/s", *_TIME_HEADINGS, "conflicts"]
    return (
        _table([headings, *map(_our_row, shown)])
        + f"\nVerdicts: {_listed(total['statuses'])}\nSearch: {_listed(total['counters'])}\n"
        + "".join(_opponent_text(shown, index) for index in range(len(total.get("against", ()))))
    )


def _our_row(row: Fields) -> list[str]:
    rate = row["puzzles_per_second"]
    return [
        _source_name(row),
        f"{row['puzzles']:,}",
        "-" if rate is None else f"{rate:,.{0 if rate >= 100 else 2}f}",
        *_times(row),
        f"{row['counters']['conflicts']:,}",
    ]


def _opponent_text(rows: Sequence[Fields], index: int) -> str:
    total = rows[-1]["against"][index]
    name, command = total["name"], total["command"]
    text = f"\nAgainst {printable(name if name == command else f'{name}: {command}')}\n\n"
    if total["startup_seconds"]:
        headings = ["source", "decided", "disputed", *_TIME_HEADINGS, "ratio", "net ratio"]
        text += _table([headings, *(_opponent_row(row, row["against"][index]) for row in rows)])
        text += f"\nVerdicts: {_listed(total['statuses'])}\n"
        text += "".join(f"{line}\n" for line in _method(total))
    return text + "".join(f"{printable(line)}\n" for line in findings(total))


def _opponent_row(row: Fields, theirs: Fields) -> list[str]:
    return [
        _source_name(row),
        f"{theirs['decided']:,}",
        f"{len(theirs['disagreements']):,}",
        *_times(theirs),
        _ratio(theirs["ratio"]),
        _ratio(theirs["net_ratio"]),
    ]


def _method(theirs: Fields) -> Iterator[str]:
    yield "Timed line by line, from writing a record to reading its answer."
    yield f"Its start-up of {_milliseconds(theirs['startup_seconds'])} ms is left out."
    if overhead := theirs["overhead_seconds"]:
        yield f"A trivial puzzle's round trip takes {_milliseconds(overhead)} ms."
    if theirs["timeout_seconds"] is not None:
        yield f"Both sides had {theirs['timeout_seconds']:g} s for each puzzle."
    if both := theirs["both_decided"]:
        yield f"The ratio is its time over ours, on the {both:,} that both decided."
        if theirs["net_ratio"]:
            yield "The net ratio has that round trip taken off each of them."
        elif overhead:
            yield "Its time is mostly that round trip, so the ratio says little about its search."


def findings(theirs: Fields) -> Iterator[str]:
    if theirs["failure"]:
        yield f"Out of the race: {theirs['failure']}"
    if unchecked := theirs["decided"] - theirs["both_decided"]:
        yield f"Verdicts on puzzles that we left undecided: {unchecked:,}"
    if theirs["ignored_lines"]:
        yield f"Lines ignored, as they held no status: {theirs['ignored_lines']:,}"
    if theirs["disagreements"]:
        yield f"Disagreements: {len(theirs['disagreements']):,}"
        yield from (f"  {entry['id']}: {entry['text']}" for entry in theirs["disagreements"])
    elif theirs["both_decided"]:
        yield "No disagreements."


def _table(lines: Sequence[Sequence[str]]) -> str:
    return table(lines, right_aligned=range(1, len(lines[0])))


def _source_name(row: Fields) -> str:
    name = printable(row["source"])
    return name if len(name) <= LONGEST_NAME else f"...{name[3 - LONGEST_NAME :]}"


def _times(row: Fields) -> list[str]:
    return [_milliseconds(row[f"{name}_seconds"]) for name in PERCENTILES]


def _milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:,.3f}"


def _ratio(ratio: float | None) -> str:
    if ratio is None:
        return "-"
    return f"{ratio:,.0f}x" if ratio >= 100 else f"{ratio:.3g}x"


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items())
