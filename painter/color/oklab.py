"""OKLab (Ottosson 2020), in which distance follows what the eye sees. "Nearest color" always means nearest here."""

from collections.abc import Callable

import numpy as np

from painter.base.arrays import Array

_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
_OPPONENTS = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
_FROM_CONES, _FROM_OPPONENTS = np.linalg.inv(_CONES), np.linalg.inv(_OPPONENTS)

# A table by square root. It is quicker than a cube root, whose last bit in float32 also differs from CPU to CPU.
_STEPS = 2**16
_CUBE_ROOTS = np.cbrt(np.square(np.arange(_STEPS + 1) / _STEPS)).astype(np.float32)
_SLICE = 4096  # colors

VIVID = np.array([1, 2, 2], np.float32)
"""Weights that count chroma double, so that a small vivid accent is not averaged into the grays."""


def srgb_curve(levels: Array) -> Array:
    """From levels of 0 to 1 to linear light."""
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


def srgb_levels(light: Array) -> Array:
    """From linear light to 8 bits, clipped to the gamut."""
    light = light.clip(0, 1)
    levels = np.where(light <= 0.0031308, light * 12.92, 1.055 * light.astype(float) ** (1 / 2.4) - 0.055)
    return (levels * 255 + 0.5).astype(np.uint8)


_LINEAR = srgb_curve(np.arange(256) / 255).astype(np.float32)


def _in_slices(convert: Callable[[Array], Array], colors: Array) -> Array:
    """A slice of rows stays in the processor's cache, and is too small for BLAS to start its threads."""
    *shape, channels = np.shape(colors)
    rows = np.reshape(colors, (-1, channels))
    result = np.concatenate([convert(rows[start : start + _SLICE]) for start in range(0, len(rows) or 1, _SLICE)])
    return result.reshape((*shape, *result.shape[1:]))


def _mapped(rows: Array, matrix: Array) -> Array:
    return rows @ np.ascontiguousarray(matrix.T, np.float32)


def to_lab(rgb: Array) -> Array:
    """8-bit sRGB, in the last axis, to float32 OKLab."""

    def convert(rows: Array) -> Array:
        steps = np.sqrt(_mapped(_LINEAR.take(rows), _CONES * _STEPS**2)) + 0.5
        return _mapped(_CUBE_ROOTS.take(steps.astype(np.intp), mode="clip"), _OPPONENTS)

    return _in_slices(convert, rgb)


def to_rgb(lab: Array) -> Array:
    """OKLab to 8-bit sRGB, clipped to the gamut."""

    def convert(rows: Array) -> Array:
        cones = _mapped(rows.astype(np.float32), _FROM_OPPONENTS)
        return srgb_levels(_mapped(cones * cones * cones, _FROM_CONES))

    return _in_slices(convert, lab)


def chroma_of(lab: Array) -> Array:
    return np.sqrt(np.square(lab[..., 1:]).sum(-1))


def squared_distances(colors: Array, others: Array) -> Array:
    """From each row of `colors` to each row of `others`."""
    result = np.zeros((len(colors), len(others)), np.float32)
    for axis in range(colors.shape[1]):
        result += (colors[:, axis, None] - others[:, axis]) ** 2
    return result


def nearest(lab: Array, palette: Array) -> Array:
    """For each color, the index of the nearest row of `palette`."""
    return _in_slices(lambda rows: squared_distances(rows, palette).argmin(1).astype(np.int16), lab)


def nearest_on_grid(points: Array, palette: Array, step: float) -> Array:
    """`nearest` for the rows of a whole picture, of which only one is looked up in each cell of a grid this fine.

    The palette may have a fourth column, whose square is added to its distances.
    """
    code = np.zeros(len(points), np.int32)
    for axis in points.T:
        cell = ((axis + np.float32(2)) / np.float32(step)).astype(np.int32)
        cell -= cell.min()
        code = code * (cell.max() + 1) + cell
    example = np.full(code.max() + 1, -1, np.int32)
    example[code] = np.arange(len(points))
    codes = np.flatnonzero(example >= 0)
    example[codes] = nearest(np.pad(points[example[codes]], ((0, 0), (0, palette.shape[1] - 3))), palette)
    return example.take(code).astype(np.int16)


def to_hex(rgb: Array | tuple[int, ...]) -> str:
    return "#{:02x}{:02x}{:02x}".format(*rgb)
