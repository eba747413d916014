"""Features on a small job and on one ten times as large. Time and memory should grow no faster than the job."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

import painter
from benchmarks import answering, commands
from benchmarks.driving import fresh_window, settle
from benchmarks.timing import Row, Time, timed
from painter import Edit
from painter.readers.pictures.sketches import read_sketch

ARTIST, TIMES = "mira-solen", 10
HILLS = {"seed": 1, "layout": "hills"}
PAINT = ("paint", ARTIST, "--seed", "1")
EXPORTS: dict[str, tuple[str, dict[str, Any], tuple[str, ...]]] = {
    "OpenRaster": ("out.ora", {}, ()),
    "A poster grid with crop marks": ("out.pdf", {"panels": "2x2", "marks": True}, ("--panels", "2x2", "--marks")),
}
Job = tuple[Callable[[], object], tuple[str | Path, ...]]  # through the API, and as a command


def _jobs(folder: Path, scale: int) -> dict[str, Job]:
    artist, out = painter.load_artist(ARTIST), ("-o", folder / "out.png")
    painting = painter.paint(artist, strokes=10_000 * scale, **HILLS)
    saved, edits = painting.save(folder / "saved.png"), _edits(painting)
    tree = edits[1].thing
    arranging = ("--add", "tree", "0.5,0.9", "--copy", tree, "0.1,0", "--flip", tree, "--erase", "0.1,0.6,0.3,0.8")
    jobs: dict[str, Job] = {
        "Add, copy, flip and erase, among 10,000 strokes": (
            partial(painter.edit, painting, *edits),
            ("edit", saved, *arranging, *out),
        )
    }
    painting = painter.paint(artist, strokes=10_000, **HILLS)  # so that only the pixels grow
    saved = painting.save(folder / "printed.png")
    for name, (file, choices, options) in EXPORTS.items():
        dpi = round(100 * scale**0.5)
        jobs[f"{name}, A4 at 100 dpi"] = (
            partial(painting.save, folder / file, paper="A4", dpi=dpi, fit="crop", force=True, **choices),
            ("render", saved, "--paper", "A4", "--dpi", str(dpi), "--fit", "crop", *options, "-o", folder / file),
        )
    (photos := folder / "photos").mkdir()
    for path in commands.bundled_pictures()[:scale]:
        shutil.copy(path, photos / f"{path.parent.name}-{path.name}")
    jobs["A folder of 1 photo"] = (
        partial(painter.paint_photos, artist, folder / "api.png", photos, export=painter.Export(force=True)),
        (*PAINT, "--photo", photos, *out),
    )
    paper = ImageDraw.Draw(picture := Image.new("RGB", (800, 600), "white"))
    for x, y in np.random.default_rng(0).uniform((50, 300), (750, 550), (3 * scale, 2)).tolist():
        paper.polygon([(x - 25, y), (x - 25, y - 35), (x, y - 60), (x + 25, y - 35), (x + 25, y)], None, "black", 3)
    picture.save(sketch := folder / "sketch.png")
    jobs["A pen sketch of 3 houses"] = (
        lambda: painter.paint(artist, seed=1, sketch=read_sketch(sketch)),
        (*PAINT, "--sketch", sketch, *out),
    )
    (palette := folder / "colors.hex").write_text("\n".join(f"{at * 0x083F15 % 2**24:06x}" for at in range(3 * scale)))
    jobs["A palette file of 3 colors"] = (
        partial(painter.paint, artist, palette=palette, **HILLS),
        (*PAINT, "--palette", palette, *out),
    )
    return jobs


def _edits(painting: painter.Artwork) -> tuple[Edit, ...]:
    tree = max((thing for thing in painter.things(painting) if thing.kind == "tree"), key=lambda thing: thing.area).id
    return Edit.add("tree", 0.5, 0.9), Edit.copy(tree, 0.1, 0), Edit.flip(tree), Edit.erase(0.1, 0.6, 0.3, 0.8)


def _called(work: Callable[[], object]) -> commands.Run:
    """Once only, since a second run would find its picture restyled. The command's row gives the memory."""
    return commands.Run(timed(work, runs=1, warm=False), 0)


def _row(work: str, small: commands.Run, large: commands.Run) -> Row:
    growth = large.time.wall / small.time.wall, large.megabytes / small.megabytes if small.megabytes else 1
    memory = f"; {small.megabytes:.0f} to {large.megabytes:.0f} MB" * bool(small.megabytes)
    return Row(work, f"{small.time} to {large.time}{memory}", f"{TIMES}× at most", max(growth) <= TIMES)


def _in_window() -> Row:
    took = []
    with fresh_window(ARTIST) as opened:
        for scale in (1, TIMES):
            opened.workspace.adjust(strokes=10_000 * scale, **HILLS)
            settle(opened)
            times = [answering.edited(opened, edit) for edit in _edits(opened.studio.canvas.painting)]
            took.append(commands.Run(Time(sum(each.wall for each in times), sum(each.cpu for each in times)), 0))
    return _row("Add, copy, flip and erase, among 10,000 strokes: window", *took)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        small, large = _jobs(Path(first), 1), _jobs(Path(second), TIMES)
        for work in small:
            calls, words = zip(small[work], large[work], strict=True)
            yield _row(
                f"{work}: command", *(commands.run(*commands.PAINTER, *each, "--force", runs=1) for each in words)
            )
            yield _row(f"{work}: API", *map(_called, calls))
    yield _in_window()
