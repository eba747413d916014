"""From an artist to pixels, through the Python API, for every layout and medium."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import painter
from benchmarks.timing import Row, timed, within
from painter.model.artist import Artist

SIZE = (1280, 960)


def _painted(artist: Artist, **settings: object) -> None:
    painter.paint(artist, aspect=4 / 3, **settings).image(SIZE)


def measure() -> Iterator[Row]:
    artists = [painter.load_artist(listing.name) for listing in painter.list_artists() if listing.bundled]
    for medium in painter.MEDIA:
        _painted(artists[0], medium=medium)
    times = {}
    for seed, (artist, layout) in enumerate(product(artists[::2], painter.LAYOUTS)):
        if layout == "own" and not artist.lenders:
            continue
        medium = list(painter.MEDIA)[seed % len(painter.MEDIA)]
        work = partial(_painted, artist, layout=layout, medium=medium, seed=seed)
        times[f"{artist.name}, {layout}, {medium}"] = timed(work, runs=1, warm=False)
    ranked = sorted(times, key=lambda case: times[case].wall)
    yield within(f"Compose and render at 1280×960, median of {len(ranked)} cases", times[ranked[len(ranked) // 2]], 1.5)
    yield within(f"The slowest of them ({ranked[-1]})", times[ranked[-1]], 1.5)
    artist = painter.load_artist("mira-solen")
    for strokes in (50_000, 500_000):
        took = timed(partial(painter.paint, artist, seed=1, layout="hills", strokes=strokes), runs=1, warm=False)
        yield Row(f"Compose {strokes:,} strokes", str(took))
    for level in (-1, 0, 1):  # the picture is restyled only once
        took = timed(partial(painter.paint, artist, seed=1, layout="hills", stickiness=level), runs=3)
        yield Row(f"Compose at a stickiness of {level}", str(took))
