"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable

import moderngl


def median_ms(work: Callable[[int], object], context: moderngl.Context | None = None, runs: int = 21) -> float:
    """`work` is given the number of the run. One more run before them warms up."""
    times = []
    for run in range(runs + 1):
        started = time.perf_counter()
        work(run)
        if context:
            context.finish()
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:]) * 1000


def report(subject: str, figure: str, holds: bool | None = None) -> None:
    print(f"{subject:<62}{figure:<34}{ {True: 'met', False: 'MISSED', None: ''}[holds] }".rstrip())
