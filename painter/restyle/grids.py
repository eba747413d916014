"""Resamples pictures, [rows, columns, channels], with arithmetic that is the same on every processor."""

import math

import numpy as np
from PIL import Image

from painter.base.arrays import Array

Size = tuple[int, int]  # rows, columns
BLOCK = 8  # the network's deepest cells have this side, so every size is a multiple of it


def size_at(shape: tuple[int, ...], scale: float, block: int = BLOCK) -> Size:
    rows, columns = (max(round(side * scale / block), 1) * block for side in shape[:2])
    return rows, columns


def scale_for(shape: tuple[int, ...], width: int) -> float:
    """Brings a picture to the area of a 4:3 one of this width."""
    return math.sqrt(width * width * 0.75 / (shape[0] * shape[1]))


def resized(pixels: Array, size: Size, method: Image.Resampling = Image.Resampling.BICUBIC) -> Array:
    """For 8-bit pixels, which Pillow resamples in whole numbers."""
    return np.asarray(Image.fromarray(pixels).resize(size[::-1], method))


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
        values = blurred_along(values.repeat(2, axis), axis)
    return values


def blurred_along(values: Array, axis: int) -> Array:
    lines = values.swapaxes(0, axis)
    pairs, total = lines[1:] + lines[:-1], np.empty_like(lines)
    np.add(pairs[1:], pairs[:-1], out=total[1:-1])
    total[0], total[-1] = (pairs[0] + 2 * lines[0], pairs[-1] + 2 * lines[-1]) if len(pairs) else (4 * lines[0],) * 2
    total *= 0.25
    return total.swapaxes(0, axis)


def blurred(values: Array, times: int = 1) -> Array:
    for axis in (1, 0) * times:
        values = blurred_along(values, axis)
    return values


def resized_map(shares: Array, size: Size) -> Array:
    """For one channel of values from 0 to 1."""
    return resized(to_bytes(shares * 255), size, Image.Resampling.BILINEAR)[..., None] / np.float32(255)


def touched(mask: Array, size: Size) -> Array:
    """The mask at another size, true wherever it overlaps a true pixel."""
    for axis, count in enumerate(size):
        edges = np.arange(count + 1) * mask.shape[axis]
        lasts = mask.take((edges[1:] - 1) // count, axis)
        mask = np.logical_or.reduceat(mask, edges[:-1] // count, axis) | lasts
    return mask


def mean(values: Array) -> Array:
    """Of each channel. The values are rounded first, since whole numbers have one sum in any order."""
    rows = np.rint(values).reshape(-1, values.shape[-1])
    return floats(rows.sum(0, np.float64) / len(rows))


def opponent(rgb: Array) -> Array:
    """Lightness, red against green, and yellow against blue."""
    red, green, blue = np.moveaxis(rgb, -1, 0)
    return np.stack([0.3 * red + 0.59 * green + 0.11 * blue, 0.6 * (red - green), 0.3 * (red + green - 2 * blue)], -1)


def floats(values: Array) -> Array:
    return values.astype(np.float32)
