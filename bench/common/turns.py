"""The contenders take turns, since a machine's speed drifts. A ratio is the median over the rounds."""

import statistics
import time
from collections.abc import Callable


def time_in_turns(contenders: list[Callable[[], object]], rounds: int) -> list[list[float]]:
    """The seconds of each contender in each round, after one round to warm up."""
    seconds: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for times, contender in zip(seconds, contenders, strict=True):
            start = time.perf_counter()
            contender()
            times.append(time.perf_counter() - start)
    return [times[1:] for times in seconds]


def speedup(ours: list[float], theirs: list[float]) -> float:
    return statistics.median(other / own for own, other in zip(ours, theirs, strict=True))
