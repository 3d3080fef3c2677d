"""An opponent's results as the fields of the report."""

import math
from collections import Counter
from collections.abc import Sequence

from lamplighter.frontends.cli.commands.race.opponent import Opponent, Outcome
from lamplighter.frontends.cli.commands.race.percentiles import percentile_fields
from lamplighter.frontends.cli.commands.race.protocol import VERDICTS, Question
from lamplighter.frontends.cli.output.fields import Fields


def opponent_fields(opponent: Opponent, pairs: Sequence[tuple[Question, Outcome]]) -> Fields:
    """Its entry under `against`, for the puzzles of one source or of all."""
    times = [its.seconds or 0.0 for _, its in pairs if its.is_decided]
    shared = [(ours, its) for ours, its in pairs if ours.status in VERDICTS and its.is_decided]
    our_seconds = sum(ours.seconds for ours, _ in shared)
    its_seconds = sum(its.seconds or 0.0 for _, its in shared)
    overhead = len(shared) * (opponent.overhead_seconds or 0.0)
    is_measurable = 0 < 2 * overhead < its_seconds  # a smaller remainder is lost in the noise
    return {
        "name": opponent.name,
        "command": opponent.command,
        "failure": opponent.failure,
        "timing": "pipe",
        "timeout_seconds": opponent.timeout if math.isfinite(opponent.timeout) else None,
        "startup_seconds": opponent.startup_seconds,
        "overhead_seconds": opponent.overhead_seconds,
        "decided": len(times),
        "seconds": sum(times),
        **percentile_fields(times),
        "statuses": dict(Counter(its.status for _, its in pairs)),
        "both_decided": len(shared),
        "ratio": its_seconds / our_seconds if our_seconds else None,
        "net_ratio": (its_seconds - overhead) / our_seconds if is_measurable else None,
        "net_timing": "subtraction",
        "disagreements": [
            {"id": ours.id, "ours": ours.status, "theirs": its.status, "text": its.text}
            for ours, its in pairs
            if its.is_disputed
        ],
        "undecided": [
            {"id": ours.id, "status": its.status, "text": its.text}
            for ours, its in pairs
            if its.text and not its.is_disputed
        ],
        "times": [
            {
                "id": ours.id,
                "status": its.status,
                "seconds": its.seconds,
                "our_seconds": ours.seconds,
            }
            for ours, its in pairs
        ],
        "ignored_lines": opponent.ignored_lines,
        "extra_answers": opponent.extra_answers,
    }
