"""A race's results as the fields of the report."""

import math
from collections import Counter
from collections.abc import Sequence

from lamplighter.frontends.cli.commands.race.percentiles import percentile_fields
from lamplighter.frontends.cli.commands.race.running import Heat, Race
from lamplighter.frontends.cli.output.fields import Fields

OVERHEAD_NOISE_SHARE = (
    0.5  # the share by which an overhead may vary; a smaller remainder means nothing
)


def race_fields(race: Race, heats: Sequence[Heat]) -> Fields:
    """The opponent's entry under `against`, for one source's heat or for all."""
    pairs = [pair for heat in heats for pair in zip(heat.references, heat.outcomes, strict=True)]
    times = [outcome.seconds for _, outcome in pairs if outcome.is_decided]
    profile = race.profile
    return {
        "name": race.entrant.name,
        "command": race.entrant.command,
        "failure": race.failure,
        "timing": profile and profile.timing.value,
        "timeout_seconds": race.timeout if math.isfinite(race.timeout) else None,
        "startup_seconds": profile and profile.startup_seconds,
        "overhead_seconds": profile and profile.overhead_seconds,
        "decided": len(times),
        "seconds": math.fsum(times),
        **percentile_fields(times),
        "statuses": dict(Counter(outcome.status for _, outcome in pairs)),
        **_comparison(race, heats),
        "disagreements": [
            {"id": ours.question.id, "ours": ours.status, "theirs": its.status, "text": its.text}
            for ours, its in pairs
            if its.is_disputed
        ],
        "undecided": [
            {"id": ours.question.id, "status": its.status, "text": its.text}
            for ours, its in pairs
            if its.text and not its.is_disputed
        ],
        "ignored_lines": race.ignored_lines,
        "extra_answers": race.extra_answers,
    }


def _comparison(race: Race, heats: Sequence[Heat]) -> Fields:
    shared = [pair for heat in heats for pair in heat.shared()]
    ours = math.fsum(reference.seconds for reference, _ in shared)
    theirs = math.fsum(outcome.seconds for _, outcome in shared)
    net = _net_seconds(race, heats, theirs, len(shared))
    return {
        "both_decided": len(shared),
        "ratio": theirs / ours if ours else None,
        "net_ratio": net / ours if net and ours else None,
        "net_timing": "batch" if race.is_batched else "subtraction",
    }


def _net_seconds(race: Race, heats: Sequence[Heat], seconds: float, count: int) -> float | None:
    """Its time without the cost of being asked, or None if that cannot be told."""
    if race.profile is None or race.profile.overhead_seconds is None:
        return None
    if race.is_batched:
        batches = [heat.batch_seconds for heat in heats if heat.batch_seconds is not None]
        seconds, count = sum(batches), len(batches)
    overhead = count * race.profile.overhead_seconds
    return seconds - overhead if seconds - overhead > OVERHEAD_NOISE_SHARE * overhead else None
