"""The figures that matter most, in a few minutes: python -m benchmarks headline

PAINTER_EARLIER may name a checkout of an earlier release, which then runs beside this one.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks import commands, drawing, learning, window
from benchmarks.driving import fresh_window
from benchmarks.timing import Row, Time, middle

ROUNDS = 7
INSTALLED_SHARE = 0.85


@contextmanager
def _release(checkout: Path, home: Path, **environment: str) -> Iterator[None]:
    with chdir(checkout), patch.dict(os.environ, PYTHONPATH=str(checkout), PAINTER_HOME=str(home), **environment):
        yield


def _compared(work: str, times: list[Time], share: float) -> Row:
    ours, *earlier = times
    if not earlier:
        return Row(work, str(ours))
    ratio = ours.wall / earlier[0].wall
    return Row(work, f"{ours}; earlier {earlier[0]}: {ratio:.2f}×", f"{share:g}× at most", ratio <= share)


def _painting(checkouts: list[Path], folder: Path) -> Iterator[Row]:
    def painted(release: int, artist: str, *options: str) -> Time:
        with _release(checkouts[release], folder / f"home{release}", NUMBA_CACHE_DIR=str(folder / f"kernels{release}")):
            output = ("-o", folder / "painting.png", "--force")
            return commands.run(*commands.PAINTER, "paint", artist, "--seed", "1", *output, *options, runs=1).time

    releases = range(len(checkouts))
    yield _compared("First painting ever, compiling included", [painted(each, "mira-solen") for each in releases], 0.5)
    built_in, own = ("mira-solen", "--layout", "hills"), ("ines-duna", "--layout", "own")
    cases = [(0, *built_in), (0, *own), *((each, *built_in) for each in releases[1:])]
    rounds = [[painted(*case) for case in cases] for _ in range(1 + ROUNDS)][1:]  # in turn, so that drift cancels
    with_hills, with_own, *earlier = map(middle, zip(*rounds, strict=True))
    yield _compared("painter paint, hills", [with_hills, *earlier], 1)
    yield _compared("painter paint, own (beside the earlier hills)", [with_own, *earlier], 1)


def _installed_megabytes(checkout: Path) -> float:
    """Painter and all that it needs, at the newest versions allowed."""
    with TemporaryDirectory() as folder:
        install = ["uv", "pip", "install", "--quiet", "--no-config", "--python", sys.executable, "--target", folder]
        subprocess.run([*install, checkout], check=True)
        return sum(
            commands.megabytes(path) for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".pyc"
        )


def _installed(checkouts: list[Path]) -> Row:
    work = "Installed size, without bytecode"
    if not shutil.which("uv"):
        return Row(work, "uv is not installed")
    ours, *earlier = map(_installed_megabytes, checkouts)
    if not earlier:
        return Row(work, f"{ours:.0f} MB")
    ratio = ours / earlier[0]
    result = f"{ours:.0f} MB; earlier {earlier[0]:.0f} MB: {ratio:.2f}×"
    return Row(work, result, f"{INSTALLED_SHARE:g}× at most", ratio <= INSTALLED_SHARE)


def measure() -> Iterator[Row]:
    checkouts = [Path(path).resolve() for path in (learning.ROOT, os.environ.get("PAINTER_EARLIER")) if path]
    with TemporaryDirectory() as scratch:
        yield from _painting(checkouts, Path(scratch))
        yield from commands.repainting(Path(scratch))
        yield learning.twenty_pictures(Path(scratch))
    yield from drawing.beside_peers(["oil"])
    with fresh_window() as opened:
        yield from window.responding(opened)
        yield from window.editing(opened)
    yield _installed(checkouts)
