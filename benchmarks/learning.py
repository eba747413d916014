"""Learning from pictures, each reader, and blending."""

import itertools
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import Row, Time, timed, within
from painter.api.artists.blending import blend
from painter.api.artists.learning import add_samples, crop_samples, learn, remove_samples
from painter.readers.finding import files_in
from painter.readers.paths import is_picture
from painter.readers.pictures.decoding import read_picture
from painter.readers.text.matrix import read_matrix

ROOT = Path(__file__).resolve().parents[1]
COLORS = np.array(["red", "blue", "green", "gold", "navy", "teal", "#ffaa00", "plum"])
ALONE = """
import resource, sys, time
from painter.api.artists.learning import learn
wall, cpu = time.perf_counter(), time.process_time()
learn(sys.argv[1])
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - wall, time.process_time() - cpu, peak)
"""


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        # First, because a new process inherits this one's peak memory.
        yield _many_pictures(Path(scratch))
        yield from _pictures(Path(scratch))
        yield from _readers(Path(scratch))


def folder_of(count: int, scratch: Path) -> Path:
    """Real paintings if they are beside the checkout, else the bundled ones, repeated as needed."""
    outside = ROOT.parent / "shared" / "paintings"
    paths = [*filter(is_picture, files_in(outside if outside.is_dir() else ROOT / "assets" / "sample_paintings"))]
    folder = scratch / str(count)
    folder.mkdir()
    for number, path in zip(range(count), itertools.cycle(paths[:: max(1, len(paths) // count)]), strict=False):
        shutil.copyfile(path, folder / f"{number}{path.suffix}")
    return folder


def _many_pictures(scratch: Path) -> Row:
    for count in (1, 200):  # the first compiles the kernels
        command = [sys.executable, "-c", ALONE, folder_of(count, scratch)]
        wall, cpu, peak = map(float, subprocess.check_output(command, text=True).split())
    result = f"{Time(wall, cpu)}, {peak:,.0f} MB"
    return Row("Learn 200 pictures", result, "30,000 ms, 1,000 MB", wall <= 30 and peak <= 1000)


def _pictures(scratch: Path) -> Iterator[Row]:
    folder = folder_of(20, scratch)
    yield Row("Learn 20 pictures", str(timed(lambda: learn(folder), runs=3, warm=False)))
    paths = files_in(folder)
    one, other = learn(*paths[:10]), learn(*paths[10:])
    yield Row("Add a picture to 10", str(timed(lambda: add_samples(one, paths[-1]), runs=3)))
    yield Row("Crop a picture among 10", str(timed(lambda: crop_samples(one, {0: (0.1, 0.1, 0.9, 0.9)}), runs=3)))
    yield Row("Remove a picture from 10", str(timed(lambda: remove_samples(one, [0]), runs=3)))
    pairs = itertools.cycle([(one, other), (other, one)])
    yield Row("Blend two artists of 10 pictures", str(timed(lambda: blend(next(pairs)).chain)))
    yield within("Move that blend's slider", timed(lambda: blend((one, other), [0.3, 0.7]).chain), 0.05)


def _readers(scratch: Path) -> Iterator[Row]:
    rng = np.random.default_rng(0)
    photo = Image.open(files_in(scratch / "1")[0]).convert("RGB").resize((4000, 3000))
    for suffix in ("jpg", "png", "webp", "tif"):
        path = scratch / f"photo.{suffix}"
        photo.save(path, compress_level=1, method=0)
        yield Row(f"Read a 12-megapixel {suffix.upper()}", str(timed(lambda path=path: read_picture(path), runs=3)))

    def reading(work: str, name: str, text: str, read: Callable[..., object] = learn, **options: str) -> Row:
        (scratch / name).write_text(text)
        return Row(work, str(timed(lambda: read(scratch / name, **options), runs=3, warm=False)))

    discs = (f'<circle cx="{x}" cy="{y}" r="20" fill="#{c:03x}"/>' for x, y, c in rng.integers(0, 1000, (2000, 3)))
    drawing = f'<svg viewBox="0 0 1000 1000">{"".join(discs)}</svg>'
    yield reading("Read an SVG of 2,000 shapes", "discs.svg", drawing, read_picture)
    veils = drawing.replace("/>", ' opacity=".5"/>')
    yield reading("Read an SVG of 2,000 translucent shapes", "veils.svg", veils, read_picture)
    words = rng.choice(COLORS, (1000, 1000)).tolist()
    yield reading("Read 1M steps of sequences", "lines.txt", "\n".join(map(" ".join, words)))
    rows = "\n".join(f"{step},{word}" for step, word in enumerate(itertools.chain(*words)))
    yield reading("Read a table of 1M rows", "table.csv", f"step,color\n{rows}", column="color")
    names = [f"s{number}" for number in range(256)]
    lines = [",".join([name, *map(str, row)]) for name, row in zip(names, rng.dirichlet([1] * 256, 256), strict=True)]
    yield reading("Read a matrix of 256 states", "matrix.csv", "\n".join([",".join(["", *names]), *lines]), read_matrix)
