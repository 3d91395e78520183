"""What the benchmarks share."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import moderngl


def times_in_turn(
    works: Sequence[Callable[[int], object]], context: moderngl.Context | None = None, runs: int = 21
) -> list[list[float]]:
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
    return [[seconds * 1000 for seconds in own[1:]] for own in times]


def medians_in_turn(
    works: Sequence[Callable[[int], object]], context: moderngl.Context | None = None, runs: int = 21
) -> list[float]:
    return [statistics.median(own) for own in times_in_turn(works, context, runs)]


def median_ms(work: Callable[[int], object], context: moderngl.Context | None = None, runs: int = 21) -> float:
    return medians_in_turn([work], context, runs)[0]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def command_cost(command: Sequence[object]) -> Cost:
    """GNU time finds the peak, since a child of this process would start from this process's own."""
    with tempfile.NamedTemporaryFile("r") as peak:
        started = time.perf_counter()
        subprocess.run(["time", "--format=%M", f"--output={peak.name}", *map(str, command)], check=True)
        return Cost(time.perf_counter() - started, int(peak.read()) / 1024)


def commands_in_turn(commands: Sequence[Sequence[object]], runs: int = 5) -> list[Cost]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command_cost(commands[0])  # compiles the Python, as an install would
    rounds = [[command_cost(command) for command in commands] for _ in range(runs)]
    return [
        Cost(statistics.median(each.seconds for each in own), max(each.megabytes for each in own))
        for own in zip(*rounds, strict=True)
    ]


def report(subject: str, figure: str, holds: bool | None = None) -> None:
    print(f"{subject:<61} {figure:<33} { {True: 'met', False: 'MISSED', None: ''}[holds] }".rstrip())
