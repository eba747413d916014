"""Times one piece of work, and holds one line of the report."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Time:
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall * 1000:,.1f} ms ({self.cpu * 1000:,.1f} CPU)"


@dataclass(frozen=True)
class Row:
    work: str
    result: str
    target: str = ""
    met: bool | None = None


def timed(work: Callable[[], object], runs: int = 5, warm: bool = True) -> Time:
    """The median of several runs, after one that is not counted."""
    if warm:
        work()
    walls, cpus = [], []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return Time(median(walls), median(cpus))


def middle(times: Sequence[Time]) -> Time:
    return Time(median(each.wall for each in times), median(each.cpu for each in times))


def within(work: str, took: Time, seconds: float) -> Row:
    return Row(work, str(took), f"{round(seconds * 1000, 1):,g} ms", took.wall <= seconds)


def beside(work: str, ours: Time, peer: str, theirs: Time, times: float) -> Row:
    ratio = theirs.wall / ours.wall
    return Row(work, f"{ours}; {peer} {theirs}: {ratio:.1f}×", f"{times:g}× {peer}", ratio >= times)
