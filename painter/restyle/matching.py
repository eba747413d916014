"""Finds, for each cell of a picture, a cell of a sample that looks like it and continues its neighbors' matches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.base.fields import dilated
from painter.restyle import grids, network

CELL = 4  # pixels
TRIM = 0.03  # of each side of a sample, where frames and mounts show
SEARCHED = 3000  # cells of all the samples together, drawn at random; the rest are reached from their neighbors
CROWD, LOTS = 0.003, 80  # if this share of the cells have one match, each takes the best of a few random ones instead
QUERIES_AT_ONCE, LOTS_AT_ONCE = 64, 16
DIRECTIONS = ((0, 1), (1, 0), (-1, 0), (0, -1))  # reversed, each becomes its opposite
SWEEPS = 3
RARE, RAREST = 0.12, 0.03  # shares of a sample
RARE_FEATURES, COMPARED, NEAREST = 48, 600, 4

# Cells are compared as points. Each weight below is a length in that space, where the features have a length of 1.
UNIT = 1024  # whole numbers to a length of 1
KEY_FEATURES = ((6, 0.6), (8, 0.6), (12, 1.0), (14, 1.0), (14, 1.3), (10, 1.3))  # how many of a layer's, their weight
MAX_KEY = 511  # keeps a key's squared length exact
PLAINNESS = 20  # features nearer than this to the mean are mostly noise, and their direction counts for less
CELL_COLOR, BROAD_COLOR, HEIGHT = 1.0, 0.8, 0.3  # so that sky is matched with sky
CONTRAST = 0.3  # for the square root of a patch's spread, in 8-bit levels
USUAL_CONTRAST = 5  # is taken off, which keeps a point's length under 4, and so its products exact
BUSIEST = 0.92  # no cell asks for more contrast than this share of the samples' cells have
BROAD_WIDTH = 32  # of the picture in which broad colors are compared
COHERENCE = 0.1  # earned for each neighbor whose match is continued, which keeps a brush mark in one piece

OVERVIEW_WIDTH = 96  # at which whole pictures are compared
OVERVIEW_PLACES = (1.3, 1.3, 1.3, 1, 1, 1, 2.5, 1)  # weights for places_of; a subject shows in what lies how high


class Cells(NamedTuple):
    """The usable cells of a sample, one to a row."""

    keys: Array
    places: Array
    patches: Array  # the pixels of the cell, and of half a cell around it
    features: Array  # of all layers, side by side, and halved to fit in a byte
    neighbors: Array  # the row of the cell in each of DIRECTIONS, or the cell's own where there is none


class Sample:
    """A picture to draw from, in 8-bit sRGB. The mask `usable`, of any size, is false over what must be left out."""

    def __init__(self, pixels: Array, usable: Array | None = None) -> None:
        shape = pixels.shape[:2]
        inside = tuple(slice(int(side * TRIM), side - int(side * TRIM)) for side in shape)
        self._pixels, self._width = pixels[inside][..., :3].copy(), grids.width_of(shape)
        self._cells: dict[int, Cells] = {}
        self._hidden = None if usable is None or usable.all() else grids.touched(usable == 0, shape)[inside]
        if self._hidden is not None:
            self._pixels[self._hidden] = 128

    def cells(self, width: int) -> Cells:
        if width not in self._cells:
            self._cells[width] = self._described(width)
        return self._cells[width]

    def _described(self, width: int) -> Cells:
        pixels, free = self._cleaned(width)
        features = network.features(network.activations(pixels))
        if width != OVERVIEW_WIDTH and free.any():
            free &= _ordinary(grids.repeated(_rarity(features)[..., 0], 2), free)
        chosen = free.ravel()
        keys, places = (column[chosen].astype(np.int16) for column in (keys_of(features), places_of(pixels, width)))
        kept = _side_by_side([np.rint(layer / 2).clip(-127, 127).astype(np.int8) for layer in features])[chosen]
        return Cells(keys, places, _patches(pixels)[free], kept, _neighbors(free))

    def _cleaned(self, width: int) -> tuple[Array, Array]:
        """The trimmed pixels at this width, and the usable cells. The rest is painted out: the network sees far."""
        rows, columns = size = grids.size_at(self._pixels.shape, width / self._width)
        pixels = grids.resized(self._pixels, size)
        if self._hidden is None:
            return pixels, np.ones((rows // CELL, columns // CELL), bool)
        reached = dilated(grids.touched(self._hidden, size))  # by resampling
        free = ~grids.touched(reached, (rows // CELL, columns // CELL))
        broad = grids.doubled(grids.filled(grids.halved(grids.floats(pixels), 2), free[..., None]), 2)
        return np.where(grids.repeated(free, CELL)[..., None], pixels, grids.to_bytes(broad)), free


class Index:
    """The cells of a few weighted samples at one size, ready to be searched."""

    def __init__(self, samples: Sequence[tuple[Cells, float]], rng: np.random.Generator) -> None:
        parts, weights = zip(*samples, strict=True)
        counts = np.array([len(part.keys) for part in parts])
        firsts, shares = counts.cumsum() - counts, np.ceil(np.multiply(weights, SEARCHED / sum(weights))).astype(int)
        self._cells, self._rng = Cells(*map(np.concatenate, zip(*parts, strict=True))), rng
        self._neighbors = self._cells.neighbors.T + firsts.repeat(counts)
        picks = zip(firsts, counts, shares, strict=True)
        self._searched = np.concatenate([first + rng.permutation(count)[:share] for first, count, share in picks])
        self.center = grids.mean(self._cells.keys[self._searched])
        self._contrasts = np.sort(self._cells.places[self._searched, -1])
        points = (points_of(part.keys - self.center, part.places) for part in parts)
        # With this last column, a dot product ranks distances.
        self._table = np.vstack([np.hstack([each, np.floor(grids.dot(each, each) / -2)]) for each in points])

    def matches(self, points: Array, liveliness: Array) -> Array:
        """The row of each cell's match, in the shape of `liveliness`.

        A plain picture would match only the samples' blankest cells. So each cell asks for more contrast than a share
        of them have, and that share is its liveliness.
        """
        shape, queries = liveliness.shape[:2], np.pad(points, ((0, 0), (0, 1)), constant_values=1)
        least, most = (
            self._contrasts[np.intp(share * len(self._contrasts))] for share in (liveliness.ravel(), BUSIEST)
        )
        queries[:, -2] = queries[:, -2].clip(least, most)
        best, searched, columns = np.empty(len(queries), int), self._searched, self._table[self._searched].T.copy()

        def search(first: int) -> None:
            for start in range(first * QUERIES_AT_ONCE, len(queries), cores.count() * QUERIES_AT_ONCE):
                some = slice(start, start + QUERIES_AT_ONCE)
                best[some] = searched[(queries[some] @ columns).argmax(1)]

        cores.together(search, cores.count())
        # All the cells of an even area find one match, which would show as wallpaper. They draw lots for others.
        crowded = self._rng.permutation(np.flatnonzero(np.bincount(best)[best] > CROWD * len(best)))
        for some in np.array_split(crowded, len(crowded) // LOTS_AT_ONCE + 1):
            lots = self._rng.integers(len(searched), size=LOTS)
            best[some] = searched[lots[(queries[some] @ columns[:, lots]).argmax(1)]]
        # As in PatchMatch (Barnes et al. 2009), each cell is offered what follows on from its neighbors' matches.
        behind, checkers = _neighbors(np.ones(shape, bool)).T[::-1], np.indices(shape).sum(0).ravel() % 2
        for cells in [np.flatnonzero(checkers), np.flatnonzero(1 - checkers)] * SWEEPS:
            beside = best[behind[:, cells]]
            offered = np.take_along_axis(self._neighbors, beside, 1)
            options = np.vstack([best[cells], offered])
            scores = grids.dot(self._table.take(options, 0), queries[cells])[..., 0]
            continued, repeated = ((options[:, None] == others).sum(1) for others in (offered, beside))
            scores += (continued - 2 * repeated) * round(COHERENCE * UNIT**2)  # a repeated cell would show as a grid
            best[cells] = options[scores.argmax(0), np.arange(len(cells))]
        return best.reshape(shape)

    def pasted(self, matches: Array, picture: Array) -> tuple[Array, Array]:
        """The matches' pixels, each patch fading into the next, and how far their colors were from the picture's.

        A patch takes the picture's color at its place, or patches of different colors would show as blocks.
        """
        patches = self._cells.patches[np.pad(matches, 1, "edge")]
        own = np.pad(_mean_colors(_patches(grids.to_bytes(picture))), ((1, 1), (1, 1), (0, 0)), "edge")
        shifts = _mean_colors(patches) - own
        patches = patches - np.tile(shifts, (2 * CELL) ** 2).reshape(patches.shape)
        tent = grids.floats(CELL - abs(np.arange(0.5 - CELL, CELL))) / CELL
        patches *= (tent[:, None] * tent)[..., None].repeat(3, 2)
        lines = patches[1:, :, :CELL] + patches[:-1, :, CELL:]
        total = (lines[:, 1:, :, :CELL] + lines[:, :-1, :, CELL:]).swapaxes(1, 2).reshape(len(lines) * CELL, -1, 3)
        return total[CELL // 2 : -CELL // 2, CELL // 2 : -CELL // 2], shifts[1:-1, 1:-1]

    def distances(self, matches: Array, keys: Array) -> Array:
        """From each cell's keys, which have lost their mean, to its match's."""
        apart = network.whole(self._cells.keys[matches.ravel()] - self.center - keys, -MAX_KEY, MAX_KEY)
        return np.sqrt(grids.dot(apart, apart)).reshape(*matches.shape, 1)

    def features(self, matches: Array, like: Sequence[Array]) -> list[Array]:
        layers = np.split(self._cells.features, np.cumsum([layer.shape[2] for layer in like[:-1]]), 1)
        spans = [len(matches) // len(layer) for layer in like]
        return [2 * grids.floats(layer[matches[::span, ::span]]) for layer, span in zip(layers, spans, strict=True)]


def keys_of(features: Sequence[Array]) -> Array:
    """The leading features of all layers. The very first say only how busy a cell is, and count for less."""
    return _side_by_side(
        [
            np.rint(layer[..., :count] * grids.floats(weight * np.sqrt(np.arange(1, count + 1).clip(0, 6) / 3)))
            for layer, (count, weight) in zip(features, KEY_FEATURES, strict=True)
        ]
    )


def places_of(pixels: Array, width: int, top: float = 0.0, bottom: float = 1.0) -> Array:
    """Each cell's color, broad color, height and contrast. The pixels are all or part of a picture of this width."""
    own = grids.halved(grids.floats(pixels), 2)
    rows, columns = own.shape[:2]
    broad = grids.resized(grids.resized(pixels, grids.size_at(pixels.shape, BROAD_WIDTH / width, 1)), (rows, columns))
    colors = np.dstack([grids.opponent(own) * CELL_COLOR, grids.opponent(grids.floats(broad)) * BROAD_COLOR]) / 255
    heights = (top + (bottom - top) * (np.arange(rows) + 0.5) / rows).repeat(columns) * HEIGHT
    patches = grids.floats(_patches(grids.to_bytes(grids.lightness(pixels)))).reshape(rows * columns, -1)
    patches -= np.rint(patches.mean(1, keepdims=True))
    contrasts = (np.sqrt(np.sqrt(grids.dot(patches, patches)) / (2 * CELL) + 1) - USUAL_CONTRAST) * CONTRAST
    return grids.floats(np.rint(np.column_stack([colors.reshape(-1, 6), heights, contrasts]) * UNIT))


def points_of(keys: Array, places: Array) -> Array:
    """The keys must have lost their mean, or a few dull cells would win everywhere."""
    keys = network.whole(keys, -MAX_KEY, MAX_KEY)
    return np.hstack([np.rint(keys * (UNIT / np.sqrt(grids.dot(keys, keys) + PLAINNESS**2))), places])


def overview(keys: Array, places: Array) -> tuple[Array, Array]:
    """A whole picture's points, and half of each one's squared length."""
    points = points_of(keys - grids.mean(keys), grids.floats(np.rint(places * OVERVIEW_PLACES)))
    return points, grids.dot(points, points) / 2


def _rarity(features: Sequence[Array]) -> Array:
    """How far each deep cell is from the nearest few of the others. A manner recurs; a face or a word does not."""
    cells = np.dstack([layer[..., :RARE_FEATURES] for layer in features[-2:]])
    rows = cells.reshape(-1, cells.shape[2])
    others = np.random.default_rng(0).permutation(rows)[:COMPARED]
    distances, rank = grids.dot(others, others).T - 2 * rows @ others.T, min(NEAREST, len(others) - 1)
    return grids.blurred(np.partition(distances, rank)[:, rank].reshape(*cells.shape[:2], 1) + grids.dot(cells, cells))


def _ordinary(rarity: Array, free: Array) -> Array:
    """Guards against a face or a word that the mask missed. Rare cells are kept only apart, so they cannot join up."""
    rare, rarest = np.quantile(rarity[free], [1 - RARE, 1 - RAREST], method="higher")
    kept = rarity <= rare
    kept[::2, ::2] = rarity[::2, ::2] <= rarest
    return kept


def _side_by_side(layers: Sequence[Array]) -> Array:
    joined = np.dstack([grids.repeated(layer, len(layers[0]) // len(layer)) for layer in layers])
    return joined.reshape(-1, joined.shape[2])


def _patches(pixels: Array) -> Array:
    padded = np.pad(pixels, ((CELL // 2,) * 2, (CELL // 2,) * 2, (0, 0)), "edge")
    return np.lib.stride_tricks.sliding_window_view(padded, (2 * CELL, 2 * CELL, pixels.shape[2]))[::CELL, ::CELL, 0]


def _mean_colors(patches: Array) -> Array:
    return grids.floats(np.einsum("rcxk->rck", patches.sum(2, np.uint16))) / (2 * CELL) ** 2


def _neighbors(free: Array) -> Array:
    numbers = np.full(np.add(free.shape, 2), -1, np.int32)
    numbers[1:-1, 1:-1][free] = own = np.arange(free.sum(), dtype=np.int32)
    found = np.array([np.roll(numbers, (-down, -right), (0, 1))[1:-1, 1:-1][free] for down, right in DIRECTIONS])
    return np.where(found < 0, own, found).T
