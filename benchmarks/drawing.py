"""Strokes to pixels: 5,000 curved strokes beside Skia and libmypaint, then a real painting at several sizes."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.drawing_peers import MYPAINT_BRUSH, with_mypaint, with_skia
from benchmarks.timing import Row, Time, beside, timed, within
from painter.api.artists.library import DEFAULT_ARTIST, load_artist
from painter.api.paintings.painting import paint
from painter.base.arrays import Array
from painter.model.painting import Surface
from painter.model.strokes import Regions, Strokes
from painter.render.media import MEDIA
from painter.render.replay import Renderer, Replay, render

SIZE, STROKES = (2048, 1536), 5000
PREVIEW, PRINT, FRAMES = (1280, 960), (8000, 6000), 120
SKIA, MYPAINT = "Skia", f"libmypaint's {MYPAINT_BRUSH}"
TARGETS = {"oil": {SKIA: 2, MYPAINT: 20}, "flat": {SKIA: 2}}
OTHER_TARGETS = {MYPAINT: 10}


def curved_strokes() -> tuple[Array, Array, Array]:
    """Points, widths and colors: 7 points, 40 to 200 pixels long and 8 to 40 wide."""
    rng = np.random.default_rng(0)
    heading = rng.uniform(0, 2 * np.pi, (STROKES, 1)) + rng.normal(0, 0.6, (STROKES, 1)) * np.linspace(0, 1, 6)
    steps = rng.uniform(40, 200, (STROKES, 1, 1)) / 6 * np.stack([np.cos(heading), np.sin(heading)], axis=2)
    points = np.concatenate([rng.random((STROKES, 1, 2)) * SIZE, steps], axis=1).cumsum(axis=1)
    return points, rng.uniform(8, 40, STROKES), rng.integers(0, 256, (STROKES, 3))


def beside_peers(media: Iterable[str] = MEDIA) -> Iterator[Row]:
    points, widths, colors = curved_strokes()
    peers: dict[str, Time] = {}
    for name, peer, runs in ((SKIA, with_skia, 5), (MYPAINT, with_mypaint, 1)):
        if draw := peer(SIZE, points, widths, colors):
            if (draw() < 250).any(axis=2).mean() < 0.5:
                raise RuntimeError(f"{name} did not paint")
            peers[name] = timed(draw, runs, warm=False)
    strokes = Strokes.of(points / SIZE[1], widths / SIZE[1], colors, dryness=0.2)
    for medium in media:
        surface = Surface(SIZE[0] / SIZE[1], np.full(3, 255), strokes, Regions.none(), medium, 0.7)
        work, ours = f"{STROKES:,} strokes in {medium}", timed(partial(render, surface, SIZE))
        for name, times in TARGETS.get(medium, OTHER_TARGETS).items():
            yield beside(work, ours, name, peers[name], times) if name in peers else Row(work, f"{ours}; no {name}")


def _a_painting() -> Iterator[Row]:
    painting = paint(load_artist(DEFAULT_ARTIST), seed=1, aspect=PREVIEW[0] / PREVIEW[1], medium="oil")
    count = len(painting.strokes)
    for medium in MEDIA:
        took = timed(partial(render, replace(painting, medium=medium), PREVIEW))
        yield within(f"A painting of {count:,} strokes at 1280×960 in {medium}", took, 0.12)
    printing = timed(lambda: deque(Renderer(painting, PRINT).bands(), 0), 1, warm=False)
    yield within("The same in oil at 8000×6000", printing, 3)
    replay, frames = Replay(painting, PREVIEW), iter(range(FRAMES + 1))
    yield within("One frame of its replay", timed(lambda: replay.seek(count * next(frames) // FRAMES), FRAMES), 1 / 60)


def measure() -> Iterator[Row]:
    yield from beside_peers()
    yield from _a_painting()
