"""Resamples pictures, [rows, columns, channels], with arithmetic that is the same on every processor."""

import math

import numpy as np
from PIL import Image

from painter.base.arrays import Array

Size = tuple[int, int]  # rows, columns


def width_of(shape: tuple[int, ...]) -> float:
    """The width of a 4:3 picture with the same area."""
    return math.sqrt(shape[0] * shape[1] / 0.75)


def size_at(shape: tuple[int, ...], scale: float, block: int = 8) -> Size:
    """In whole blocks. The network's deepest cells have a side of 8."""
    rows, columns = (max(round(side * scale / block), 1) * block for side in shape[:2])
    return rows, columns


def resized(pixels: Array, size: Size, method: Image.Resampling = Image.Resampling.BICUBIC) -> Array:
    """For 8-bit pixels, which Pillow resamples in whole numbers."""
    return np.asarray(Image.fromarray(pixels).resize(size[::-1], method))


def resized_map(shares: Array, size: Size) -> Array:
    """For one channel of values from 0 to 1."""
    return floats(resized(to_bytes(shares * 255), size, Image.Resampling.BILINEAR))[..., None] / 255


def touched(mask: Array, size: Size) -> Array:
    """The mask at another size, true wherever it overlaps a true pixel."""
    for count in size:  # each round resizes the rows, and turns the mask for the next
        edges = np.arange(count + 1) * len(mask)
        first, last = edges[:-1] // count, (edges[1:] - 1) // count
        steps = np.arange((last - first).max() + 1)[:, None]
        mask = mask[np.minimum(first + steps, last)].max(0).T.copy()
    return mask


def floats(values: Array) -> Array:
    return values.astype(np.float32)


def to_bytes(values: Array) -> Array:
    return np.rint(values.clip(0, 255)).astype(np.uint8)


def halved(values: Array, times: int = 1) -> Array:
    for _ in range(times):
        rows = values[::2] + values[1::2]
        values = rows[:, ::2] + rows[:, 1::2]
        values *= 0.25
    return values


def repeated(values: Array, factor: int) -> Array:
    return values.repeat(factor, 1).repeat(factor, 0) if factor > 1 else values


def doubled(values: Array, times: int = 1) -> Array:
    """Bilinear."""
    for axis in (1, 0) * times:
        values = _blurred_along(values.repeat(2, axis), axis)
    return values


def blurred(values: Array, times: int = 1) -> Array:
    for axis in (1, 0) * times:
        values = _blurred_along(values, axis)
    return values


def filled(colors: Array, known: Array) -> Array:
    """Spreads the known colors smoothly over the rest."""
    rows, columns = colors.shape[:2]
    if known.all() or not known.any():
        return colors
    sums = np.pad(np.dstack([colors * known, known]), ((0, rows % 2), (0, columns % 2), (0, 0)), "edge")
    half, shares = np.split(halved(sums), [3], 2)
    return np.where(known, colors, doubled(filled(half / np.maximum(shares, 0.25), shares > 0))[:rows, :columns])


def mean(values: Array) -> Array:
    """Of each channel, as a whole number. The values are rounded first, so that their sum is the same in any order."""
    rows = np.rint(values).reshape(-1, values.shape[-1])
    return floats(np.rint(rows.sum(0, np.float64) / max(len(rows), 1)))


def dot(first: Array, second: Array) -> Array:
    """Over the channels, which must hold whole numbers."""
    return np.einsum("...i,...i->...", first, second)[..., None]


def lightness(rgb: Array) -> Array:
    return 0.3 * rgb[..., :1] + 0.59 * rgb[..., 1:2] + 0.11 * rgb[..., 2:]


def opponent(rgb: Array) -> Array:
    """Lightness, red against green, and yellow against blue."""
    red, green, blue = np.split(rgb, 3, -1)
    return np.concatenate([lightness(rgb), 0.6 * (red - green), 0.3 * (red + green - 2 * blue)], -1)


def _blurred_along(values: Array, axis: int) -> Array:
    lines = values.swapaxes(0, axis)
    if len(lines) < 2:
        return values
    pairs, total = lines[1:] + lines[:-1], np.empty_like(lines)
    np.add(pairs[1:], pairs[:-1], out=total[1:-1])
    total[0], total[-1] = pairs[0] + 2 * lines[0], pairs[-1] + 2 * lines[-1]
    total *= 0.25
    return total.swapaxes(0, axis)
