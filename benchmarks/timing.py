"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable, Sequence

import moderngl


def medians_in_turn(
    works: Sequence[Callable[[int], object]], context: moderngl.Context | None = None, runs: int = 21
) -> list[float]:
    """Milliseconds. They take turns, so that other work on the machine slows all alike.

    Each is given the number of the run. One more run before them warms up.
    """
    times = [[] for _ in works]
    for run in range(runs + 1):
        for work, own in zip(works, times, strict=True):
            started = time.perf_counter()
            work(run)
            if context:
                context.finish()
            own.append(time.perf_counter() - started)
    return [statistics.median(own[1:]) * 1000 for own in times]


def median_ms(work: Callable[[int], object], context: moderngl.Context | None = None, runs: int = 21) -> float:
    return medians_in_turn([work], context, runs)[0]


def report(subject: str, figure: str, holds: bool | None = None) -> None:
    print(f"{subject:<62}{figure:<34}{ {True: 'met', False: 'MISSED', None: ''}[holds] }".rstrip())
