"""Whole commands, start-up included, beside their peers; then each export format, and opening what was saved."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import Row, Time, beside, timed, within
from painter.api.artists.learning import learn
from painter.api.artists.library import DEFAULT_ARTIST, list_artists, load_artist
from painter.api.paintings.artwork import open_painting
from painter.api.paintings.painting import paint
from painter.export.formats import FORMATS
from painter.store.profile import read_profile, write_profile

PAINTER = (sys.executable, "-m", "painter")
OIL = (*PAINTER, "paint", DEFAULT_ARTIST, "--seed", "1", "--medium", "oil", "--force")
GMIC_PAINTING = ("fx_painting", "5,2.5,1.5,50,1,0")  # the filter's own defaults
# A child's peak memory starts from its parent's, so a small process in between starts it and reports.
WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


@dataclass(frozen=True)
class Run:
    time: Time
    megabytes: float


def run(*command: str | Path, runs: int = 3) -> Run:
    """The run of median length."""
    installed = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed program has its bytecode
    results = [
        subprocess.check_output([sys.executable, "-c", WATCHER, *command], env=installed).split() for _ in range(runs)
    ]
    wall, cpu, peak = sorted(tuple(map(float, result)) for result in results)[runs // 2]
    return Run(Time(wall, cpu), peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


def megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


def bundled_pictures() -> list[Path]:
    folders = [listing.path for listing in list_artists() if listing.bundled]
    return [path for folder in folders for path in sorted(folder.iterdir()) if path.suffix in (".jpg", ".png", ".webp")]


def starting(folder: Path) -> Iterator[Row]:
    yield within("painter --help", run(*PAINTER, "--help", runs=7).time, 0.2)
    write_profile(load_artist(DEFAULT_ARTIST), folder / "saved.artist")
    yield within("painter show of a saved profile", run(*PAINTER, "show", folder / "saved.artist", runs=5).time, 0.6)
    yield Row("painter paint at the default size", str(run(*OIL, "-o", folder / "usual.png").time))


def printing(folder: Path) -> Iterator[Row]:
    path, peers = folder / "large.png", folder / "pillow.png"
    large = run(*OIL, "-o", path, "--size", "8000x6000")
    with Image.open(path) as picture:
        picture.load()
        pillow = timed(lambda: picture.save(peers), runs=1, warm=False)
    yield beside("painter paint at 8000×6000", large.time, "Pillow's save alone", pillow, 3)
    yield Row("  its memory", f"{large.megabytes:.0f} MB", "600 MB", large.megabytes < 600)
    ratio = megabytes(path) / megabytes(peers)
    yield Row("  its file", f"{megabytes(path):.1f} MB, {ratio:.2f}× Pillow's", "1.15× Pillow's", ratio <= 1.15)
    huge = run(*OIL, "-o", path, "--size", "16000x12000", runs=1)
    ratio = huge.time.wall / large.time.wall
    yield Row("painter paint at 16000×12000", f"{huge.time}: {ratio:.1f}× 8000×6000", "4× at most", ratio <= 4)
    yield Row("  its memory", f"{huge.megabytes:.0f} MB", "700 MB", huge.megabytes < 700)


def triptych(folder: Path) -> Iterator[Row]:
    for paper in ("A5", "A2"):
        path = folder / "triptych.pdf"
        took = run(*OIL, "-o", path, "--paper", paper, "--panels", "3", "--bleed", "3mm", runs=1)
        yield Row(f"painter paint, an {paper} triptych as PDF", f"{took.time}; {megabytes(path):.0f} MB")
        yield Row("  its memory", f"{took.megabytes:.0f} MB", "600 MB", took.megabytes < 600)


def repainting(folder: Path) -> Iterator[Row]:
    work, photo = "painter paint --photo, 1024×768", folder / "photo.png"
    with Image.open(bundled_pictures()[0]) as picture:
        picture.convert("RGB").resize((1024, 768)).save(photo)
    ours = run(*OIL, "--photo", photo, "-o", folder / "repainted.png", "--size", "1024x768", runs=5).time
    if shutil.which("gmic"):
        theirs = run("gmic", "-v", "-1", photo, *GMIC_PAINTING, "-o", folder / "gmic.png", runs=1).time
        yield beside(work, ours, "G'MIC's Painting", theirs, 4)
    else:
        yield Row(work, f"{ours}; G'MIC is not installed", "4× G'MIC's Painting")


def exporting(folder: Path) -> Iterator[Row]:
    artwork = paint(load_artist(DEFAULT_ARTIST), seed=1, medium="oil")
    for known in FORMATS:
        path = folder / f"export{known.suffixes[0]}"
        took = timed(partial(artwork.save, path, force=True), runs=1 if known.animated else 3)
        yield Row(f"Export {len(artwork.strokes):,} strokes as {known.name}", f"{took}; {megabytes(path):.1f} MB")
    yield Row("Open a painting", str(timed(lambda: open_painting(folder / "export.png"))))


def storing(folder: Path) -> Iterator[Row]:
    lines = np.random.default_rng(0).choice(["red", "gold", "blue", "white"], (100_000, 6))
    (folder / "short.txt").write_text("\n".join(map(" ".join, lines)))
    for what, sources in (("20 pictures", bundled_pictures()[:20]), ("100,000 sequences", [folder / "short.txt"])):
        path = folder / "stored.artist"
        saving = timed(partial(write_profile, learn(*sources), path, force=True), runs=3)
        yield Row(f"Save a profile of {what}", f"{saving}; {megabytes(path):.1f} MB")
        yield Row(f"Open a profile of {what}", str(timed(partial(read_profile, path), runs=3)))


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for part in (starting, printing, triptych, repainting, exporting, storing):
            yield from part(Path(folder))
