"""The size of Painter and all that it needs, at the newest versions allowed. Needs uv."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import megabytes
from benchmarks.headline import checkouts
from benchmarks.timing import Row


def _installed(checkout: Path) -> float:
    with TemporaryDirectory() as folder:
        install = ["uv", "pip", "install", "--quiet", "--no-config", "--python", sys.executable, "--target", folder]
        subprocess.run([*install, checkout], check=True)
        return sum(megabytes(path) for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".pyc")


def measure() -> Iterator[Row]:
    work, (ours, *earlier) = "Installed size, without bytecode", map(_installed, checkouts())
    if earlier:
        yield Row(work, f"{ours:.1f} MB; earlier {earlier[0]:.1f} MB", "no larger", ours <= earlier[0])
    else:
        yield Row(work, f"{ours:.1f} MB")
