"""The percentiles that `bench` reports."""

import math
from collections.abc import Collection

PERCENTILES = {"median": 50, "p90": 90, "p99": 99, "worst": 100}


def percentile(values: Collection[float], percent: float) -> float:
    """The percentile by nearest rank, so it is always one of the values."""
    return sorted(values)[max(0, math.ceil(len(values) * percent / 100) - 1)]


def percentile_fields(times: Collection[float]) -> dict[str, float | None]:
    return {
        f"{name}_seconds": percentile(times, rank) if times else None
        for name, rank in PERCENTILES.items()
    }
