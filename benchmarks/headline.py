"""Whole jobs, each in a process of its own: python -m benchmarks headline

PAINTER_EARLIER may name a checkout of an earlier release, which then runs beside this one.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import commands, learning
from benchmarks.timing import Row, Time, middle

ROUNDS = 7
MOST_MEGABYTES = 500
TIMED = """
import sys, painter
from benchmarks.timing import timed
{}
took = timed(lambda: {}, runs={})
print(took.wall, took.cpu)
"""
LEARNING = TIMED.format("", "painter.learn(sys.argv[1])", 1)
DRAWING = TIMED.format(
    "from benchmarks.drawing import *\n"
    "points, widths, colors = curved_strokes()\n"
    "strokes = Strokes.of(points / SIZE[1], widths / SIZE[1], colors, dryness=0.2)",
    "render(Surface(4 / 3, np.full(3, 255), strokes, Regions.none(), 'oil', 0.7), SIZE)",
    9,
)


def checkouts() -> list[Path]:
    return [Path(path).resolve() for path in (learning.ROOT, os.environ.get("PAINTER_EARLIER")) if path]


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        yield from _jobs(Path(scratch))


def _jobs(folder: Path) -> Iterator[Row]:
    peaks = []

    def compared(work: str, share: float, job: Callable[[bool], Time], rounds: int = ROUNDS) -> Row:
        """The releases take turns, so that drift cancels. The job is told whether it is this release's."""
        times: list[list[Time]] = [[] for _ in checkouts()]
        for place, checkout in [*enumerate(checkouts())] * rounds:
            own = {"PAINTER_HOME": f"{folder}/home{place}", "NUMBA_CACHE_DIR": f"{folder}/kernels{place}"}
            with chdir(checkout), patch.dict(os.environ, own, PYTHONPATH=str(checkout)):
                times[place].append(job(place == 0))
        ours, *earlier = map(middle, times)
        if not earlier:
            return Row(work, str(ours))
        ratio = median(new.wall / old.wall for new, old in zip(*times, strict=True))
        return Row(work, f"{ours}; earlier {earlier[0]}: {ratio:.2f}×", f"{share:g}× at most", ratio <= share)

    def command(*words: str, newer: tuple[str, ...] = ()) -> Callable[[bool], Time]:
        def job(ours: bool) -> Time:
            with chdir(folder):
                done = commands.run(*commands.PAINTER, *words, *newer * ours, "--force", runs=1)
            peaks.extend([done.megabytes] * ours)
            return done.time

        return job

    def program(text: str, *words: Path) -> Callable[[bool], Time]:
        return lambda _: Time(*map(float, subprocess.check_output([sys.executable, "-c", text, *words]).split()))

    hills, own = (
        ("paint", artist, "--seed", "1", "--layout", layout, "-o", f"{layout}.png")
        for artist, layout in (("mira-solen", "hills"), ("ines-duna", "own"))
    )
    yield compared("The first painting ever, compiling included", 1, command(*hills), 1)
    peaks.clear()
    yield compared("painter paint, a built-in scene", 1.7, command(*hills))
    yield compared("painter paint, from the samples' forms", 1.7, command(*own))
    yield compared("painter paint --style 0", 1, command(*hills, newer=("--style", "0")))
    yield Row("The most memory of those", f"{max(peaks):.0f} MB", f"{MOST_MEGABYTES} MB", max(peaks) < MOST_MEGABYTES)

    def exported(ours: bool) -> Time:
        command(*hills)(ours)  # each release renders a file of its own
        return command("render", "hills.png", "--size", "8000x6000", "-o", "large.png")(ours)

    yield compared("A 48-megapixel export", 1, exported)
    yield compared("5,000 strokes in oil", 1, program(DRAWING))
    yield compared("Learn 20 pictures", 0.6, program(LEARNING, learning.folder_of(20, folder)))
