"""Merges a picture into slabs of one color, by region fusion (Nguyen and Brown 2015).

Neighbors merge when the error of giving them one color costs less than the border between them. The price of a border
rises round by round, so the weakest go first, and those that are left lie on the picture's own edges.
"""

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel, step

ROUNDS, RISE = 13, 1.9  # and the factor by which the price rises in each
BROAD = 500.0  # two slabs of about this weight resist merging twice as much
SUMS = 6  # of a slab: its weight, and its weighted lightness, a, b, chroma and price


def fused(color: Array, weight: Array, price: Array) -> Array:
    """Each pixel's slab color. A pixel with more `weight` holds on to its own; `price` is that of a unit of border."""
    height, width = weight.shape
    sums = np.empty((weight.size, SUMS), np.float32)
    sums[:, 0], sums[:, 1:4], sums[:, 5] = weight.ravel(), color.reshape(-1, 3), price.ravel()
    sums[:, 4] = np.sqrt(sums[:, 2] * sums[:, 2] + sums[:, 3] * sums[:, 3])
    pixels = np.arange(weight.size, dtype=np.int32).reshape(height, width)
    borders = np.ones((2, height, width, 3), np.int32)
    borders[..., 0] = borders[..., 1] = pixels
    borders[0, :, :-1, 1] += 1
    borders[1, :-1, :, 1] += width
    slab = pixels.ravel()
    _fuse(sums, slab, borders.transpose(1, 2, 0, 3).reshape(-1, 3), np.empty(4 * weight.size, np.int32))
    # A mean of unlike hues is gray, so a slab gets back some of the chroma of its parts.
    roots = np.flatnonzero(slab == np.arange(len(slab)))
    own = np.sqrt(np.square(sums[roots, 2:4]).sum(1))
    sums[roots, 2:4] *= np.minimum(sums[roots, 4] / (own + np.float32(1e-6)), np.float32(1.4))[:, None]
    return np.ascontiguousarray(sums[:, 1:4]).take(slab, 0).reshape(color.shape)


@kernel(_nrt=False)
def _fuse(means: Array, slab: Array, borders: Array, table: Array) -> None:
    """A border is two slabs and a length. Leaves each pixel's slab in `slab`, and the slab's means in its row."""
    count, share = len(borders), np.float32(RISE ** (1 - ROUNDS))
    for _ in range(ROUNDS):
        for border in range(count):
            one, other = _root(slab, borders[border, 0]), _root(slab, borders[border, 1])
            if one != other:
                _merge_if_cheaper(means, slab, min(one, other), max(one, other), share * np.float32(borders[border, 2]))
        count, share = _joined(borders, count, slab, table), share * np.float32(RISE)
    for pixel in range(len(slab)):
        slab[pixel] = slab[slab[pixel]]


@step
def _root(slab: Array, pixel: int) -> int:
    place = np.uint32(pixel)
    while slab[place] != place:
        slab[place] = slab[np.uint32(slab[place])]
        place = np.uint32(slab[place])
    return place  # type: ignore[return-value]


@step
def _merge_if_cheaper(means: Array, slab: Array, one: int, other: int, length: np.float32) -> None:
    lighter, redder, yellower = (
        means[other, 1] - means[one, 1],
        means[other, 2] - means[one, 2],
        means[other, 3] - means[one, 3],
    )
    share = means[other, 0] / (means[one, 0] + means[other, 0])
    error = share * means[one, 0] * (lighter * lighter + np.float32(2.5) * (redder * redder + yellower * yellower))
    error *= np.float32(1) + share * means[one, 0] / np.float32(BROAD)
    if error <= length * min(means[one, 5], means[other, 5]):
        slab[other] = one
        means[one, 0] += means[other, 0]
        for column in range(1, SUMS):
            means[one, column] += share * (means[other, column] - means[one, column])


@step
def _joined(borders: Array, count: int, slab: Array, table: Array) -> int:
    """Drops the borders inside a slab, and adds up those between the same two, through a hash table."""
    size, kept = np.uint64(2 * count), 0
    for place in range(2 * count):
        table[place] = -1
    for border in range(count):
        one, other = _root(slab, borders[border, 0]), _root(slab, borders[border, 1])
        if one == other:
            continue
        one, other, length = min(one, other), max(one, other), borders[border, 2]
        place = int(np.int64(np.uint64(np.uint32(one * 2654435761 + other * 2246822519)) * size >> np.uint64(32)))
        while table[place] >= 0 and (borders[table[place], 0] != one or borders[table[place], 1] != other):
            place = place + 1 if place + 1 < 2 * count else 0
        if table[place] >= 0:
            borders[table[place], 2] += length
        else:
            table[place], borders[kept, 0], borders[kept, 1], borders[kept, 2] = kept, one, other, length
            kept += 1
    return kept
