"""Finds, for each cell of a picture, the cell of a sample that the network sees as most like it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha1
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.restyle import grids, network

CELL = 4  # pixels
TRIM = 0.03  # of each side of a sample, where frames and mounts show
MIRRORED_BELOW = 200  # a sample narrower than this has few cells, so its mirror image lends some too
SEARCHED = 5000  # cells, from all the samples together
KEY_FEATURES = (6, 8, 12, 14, 14, 10)  # how many of each layer's features a match compares
KEY_LENGTH = 1024
PLAINNESS = 20  # features nearer than this to the mean are mostly noise, and their direction counts for less
COLOR, HEIGHT = 0.6, 0.15  # what a match weighs beside the features, so that sky is matched with sky
COLOR_WIDTH = 32  # of the picture in which broad colors are compared
QUERIES_AT_ONCE = 48


class Cells(NamedTuple):
    """A row for each cell."""

    features: list[Array]  # one array a layer
    keys: Array  # the leading features of all layers
    places: Array  # broad color and height
    colors: Array


@dataclass(frozen=True)
class Sample:
    """Compared by content, so that what was computed for one painting serves the next."""

    digest: bytes
    pixels: Array = field(compare=False)
    usable: Array | None = field(compare=False)


class Index:
    """The samples' cells at one size, ready to be searched."""

    def __init__(self, parts: Sequence[Cells]) -> None:
        layers, *others = zip(*parts, strict=True)
        self.features = [np.concatenate(layer, dtype=np.float32) for layer in zip(*layers, strict=True)]
        keys, places, self.colors = (np.concatenate(column, dtype=np.float32) for column in others)
        self.means, self.center = [np.rint(grids.mean(layer)) for layer in self.features], grids.mean(keys)
        points = points_of(keys, self.center, places)
        self._columns = np.vstack([points.T, np.floor(squares(points).T / -2)])

    def nearest(self, points: Array) -> Array:
        queries = np.pad(points, ((0, 0), (0, 1)), constant_values=1)
        starts = range(0, len(queries), QUERIES_AT_ONCE)
        return np.concatenate([(queries[at : at + QUERIES_AT_ONCE] @ self._columns).argmax(1) for at in starts])


class Manner:
    """The samples that a picture is redrawn from, in 8-bit sRGB.

    Each mask in `usable`, of any size, is false over what must not be drawn from. A sample's weight is its share of the
    cells that are searched.
    """

    def __init__(
        self, pictures: Sequence[Array], usable: Sequence[Array | None], weights: Sequence[float] | None = None
    ) -> None:
        self.samples = [_sample(*pair) for pair in zip(pictures, usable, strict=True)]
        self._weights = [1.0] * len(pictures) if weights is None else [float(weight) for weight in weights]
        self._indexes: dict[tuple[int, int], Index | None] = {}

    def index(self, width: int, depth: int) -> Index | None:
        """None if no cell is usable at this size."""
        if (width, depth) not in self._indexes:
            parts = [
                cells_of(sample, width, depth, round(SEARCHED * weight / sum(self._weights)))
                for sample, weight in zip(self.samples, self._weights, strict=True)
                if weight > 0
            ]
            self._indexes[width, depth] = Index(parts) if any(len(part.keys) for part in parts) else None
        return self._indexes[width, depth]


def squares(values: Array) -> Array:
    """The squared length of each cell's whole numbers."""
    return np.einsum("...i,...i->...", values, values)[..., None]


def keys_of(features: Sequence[Array]) -> Array:
    leading = [layer[..., :count] for layer, count in zip(features, KEY_FEATURES, strict=False)]
    keys = np.concatenate([grids.repeated(layer, len(features[0]) // len(layer)) for layer in leading], 2)
    return keys.reshape(-1, keys.shape[2])


def places_of(pixels: Array, top: float = 0.0, bottom: float = 1.0, shrink: float | None = None) -> Array:
    rows, columns = len(pixels) // CELL, pixels.shape[1] // CELL
    broad = grids.resized(pixels, grids.size_at(pixels.shape, shrink or grids.scale_for(pixels.shape, COLOR_WIDTH), 1))
    colors = grids.opponent(grids.floats(grids.resized(broad, (rows, columns)))).reshape(-1, 3) * (COLOR / 255)
    heights = (top + (bottom - top) * (np.arange(rows) + 0.5) / rows).repeat(columns) * HEIGHT
    return np.rint(np.column_stack([colors, heights]) * KEY_LENGTH).astype(np.float32)


def points_of(keys: Array, center: Array, places: Array) -> Array:
    """Where cells lie in the space that is searched. Without the centering, a few dull cells would win everywhere."""
    offsets = keys - np.rint(center)
    return np.hstack([np.rint(offsets * (KEY_LENGTH / np.sqrt(squares(offsets) + PLAINNESS**2))), places])


def cells_of(sample: Sample, width: int, depth: int, most: int) -> Cells:
    features, *others = _all_cells(sample, width, depth)
    return Cells([layer[:most] for layer in features], *(column[:most] for column in others))


def _sample(pixels: Array, usable: Array | None) -> Sample:
    pixels = np.array(pixels[..., :3], order="C")
    usable = None if usable is None or usable.all() else np.array(usable, bool, order="C")
    digest = sha1(pixels.data, usedforsecurity=False)
    digest.update(repr(pixels.shape).encode() + (b"" if usable is None else repr(usable.shape).encode() + usable.data))
    return Sample(digest.digest(), pixels, usable)


@lru_cache(maxsize=48)
def _all_cells(sample: Sample, width: int, depth: int) -> Cells:
    """As many as are ever searched, in random order."""
    pixels, hidden = _cleaned(sample)
    pixels = grids.resized(pixels, grids.size_at(pixels.shape, grids.scale_for(pixels.shape, width)))
    hidden = grids.touched(hidden, (len(pixels) // CELL, pixels.shape[1] // CELL))
    sides = [slice(None), slice(None, None, -1)][: 1 + (width < MIRRORED_BELOW)]
    views = [pixels[:, side] for side in sides]
    seen = [network.features(network.activations(view, depth)) for view in views]
    free = np.flatnonzero([~hidden[:, side] for side in sides])
    kept = np.random.default_rng(0).permutation(free)[:SEARCHED]
    view, row, column = np.unravel_index(kept, (len(views), *hidden.shape))
    layers = [(np.array(layer, np.int16), len(hidden) // len(layer[0])) for layer in zip(*seen, strict=True)]
    return Cells(
        [layer[view, row // span, column // span] for layer, span in layers],
        np.concatenate([keys_of(features) for features in seen])[kept].astype(np.int16),
        np.concatenate([places_of(each) for each in views])[kept],
        np.array([grids.halved(grids.floats(each), 2) for each in views])[view, row, column],
    )


@lru_cache(maxsize=8)
def _cleaned(sample: Sample) -> tuple[Array, Array]:
    """The trimmed pixels, and where they are unusable. Those are painted out, since deep cells see far."""
    pixels, shape = sample.pixels, sample.pixels.shape[:2]
    hidden = np.zeros(shape, bool) if sample.usable is None else grids.touched(~sample.usable, shape)
    inside = tuple(slice(int(side * TRIM), side - int(side * TRIM)) for side in shape)
    pixels, hidden = pixels[inside], hidden[inside]
    if hidden.any():
        pixels = np.where(hidden[..., None], grids.to_bytes(_filled(grids.floats(pixels), ~hidden[..., None])), pixels)
    return pixels, hidden


def _filled(colors: Array, known: Array) -> Array:
    """Spreads the known colors smoothly over the rest."""
    rows, columns = colors.shape[:2]
    if known.all() or not known.any():
        return colors * known
    sums = np.pad(np.dstack([colors * known, known]), ((0, rows % 2), (0, columns % 2), (0, 0)), "edge")
    half, shares = np.split(grids.halved(sums), [3], 2)
    broad = grids.doubled(_filled(half / np.maximum(shares, 0.25), shares > 0))
    return np.where(known, colors, broad[:rows, :columns])
