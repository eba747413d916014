"""OKLab (Ottosson 2020), in which distance follows what the eye sees. "Nearest color" always means nearest here."""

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
_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4).astype(np.float32)

# A table by square root. It is quicker than a cube root, whose last bit in float32 also differs from CPU to CPU.
_STEPS = 2**16
_CUBE_ROOTS = np.cbrt(np.square(np.arange(_STEPS + 1) / _STEPS)).astype(np.float32)
_SLICE = 8192  # colors

VIVID = np.array([1, 2, 2], np.float32)
"""Weights that count chroma double, so that a small vivid accent is not averaged into the grays."""


def _mapped(colors: Array, matrix: Array) -> Array:
    # In slices small enough that BLAS stays on the calling thread.
    rows, matrix = colors.reshape(-1, 3), np.ascontiguousarray(matrix.T, np.float32)
    result = np.empty(rows.shape, np.float32)
    for start in range(0, len(rows), _SLICE):
        np.matmul(rows[start : start + _SLICE], matrix, out=result[start : start + _SLICE])
    return result.reshape(colors.shape)


def to_lab(rgb: Array) -> Array:
    """8-bit sRGB, in the last axis, to float32 OKLab."""
    rows = np.reshape(rgb, (-1, 3))
    lab = np.empty(rows.shape, np.float32)
    for start in range(0, len(rows), _SLICE):  # each slice stays in the processor's cache through every step
        steps = np.sqrt(_mapped(_LINEAR.take(rows[start : start + _SLICE]), _CONES * _STEPS**2)) + np.float32(0.5)
        lab[start : start + _SLICE] = _mapped(_CUBE_ROOTS.take(steps.astype(np.intp), mode="clip"), _OPPONENTS)
    return lab.reshape(np.shape(rgb))


def to_rgb(lab: Array) -> Array:
    """OKLab to 8-bit sRGB, clipped to the gamut."""
    cones = _mapped(np.asarray(lab, np.float32), np.linalg.inv(_OPPONENTS))
    linear = np.clip(_mapped(cones * cones * cones, np.linalg.inv(_CONES)), 0, 1)
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear.astype(float) ** (1 / 2.4) - 0.055)
    return (encoded * 255 + 0.5).astype(np.uint8)


def chroma_of(lab: Array) -> Array:
    return np.sqrt(np.square(lab[..., 1:]).sum(-1))


def squared_distances(colors: Array, others: Array) -> Array:
    """From each row of `colors` to each row of `others`."""
    result = np.zeros((len(colors), len(others)), np.float32)
    for axis in range(colors.shape[1]):
        step = colors[:, axis, None] - others[:, axis]
        result += step * step
    return result


def nearest(lab: Array, palette: Array) -> Array:
    """For each color, the index of the nearest row of `palette`."""
    rows = lab.reshape(-1, lab.shape[-1])
    result = np.empty(len(rows), np.int16)
    for start in range(0, len(rows), 2048):
        result[start : start + 2048] = squared_distances(rows[start : start + 2048], palette).argmin(1)
    return result.reshape(lab.shape[:-1])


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
    example[code] = np.arange(len(points), dtype=np.int32)
    codes = np.flatnonzero(example >= 0)
    example[codes] = nearest(np.pad(points[example[codes]], ((0, 0), (0, palette.shape[1] - 3))), palette)
    return example.take(code).astype(np.int16)


def to_hex(rgb: Array | tuple[int, int, int]) -> str:
    return "#{:02x}{:02x}{:02x}".format(*rgb)
