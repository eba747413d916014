"""Moves a scene's colors toward the amounts that the chain drew, by optimal transport.

The move is a smooth function of color, so a surplus color gathers where its neighbors are and is never sprinkled.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image
from PIL.ImageFilter import Color3DLUT

from painter.base.arrays import Array
from painter.base.kernel import kernel, step
from painter.color.oklab import squared_distances, to_lab, to_rgb

PROBES = 256
TABLE_SIDE = 18
SLACK = 0.05  # the blur of the transport plan, in OKLab
REACH = 0.055  # how far a probe's move is felt
LOW, STEP, STEPS = np.array([0, -0.3, -0.3], np.float32), 0.05, (21, 13, 13)
RICHNESS = ((0.025, 0.055), (1.3, 1.06))  # by mean chroma: muted colors lose the most
VIVID_CHROMA = 0.12
Recoloring = Callable[[Array], Array]
"""A change of colors: from rows of OKLab to rows of OKLab."""
HUE_COST = np.array([1, 1.6, 1.6], np.float32)


@dataclass(frozen=True, eq=False)
class ColorTransport:
    moves: Array  # on a grid over OKLab
    chroma: float  # makes up for what gradients and overlapping strokes lose

    @classmethod
    def between(cls, picture: Array, canvas_colors: Array, strength: float) -> "ColorTransport":
        colors = picture.reshape(-1, 3)
        probes = colors[(np.arange(PROBES) * 0.6180339887 % 1 * len(colors)).astype(int)]
        # Less the move onto itself, which cancels the plan's pull toward gray (Feydy et al. 2019).
        moves = strength * (_destinations(probes, canvas_colors) - _destinations(probes, probes))
        near = [
            np.exp(-np.square((low + STEP * np.arange(steps)[:, None] - axis) / REACH))
            for low, steps, axis in zip(LOW, STEPS, probes.T, strict=True)
        ]
        felt = (near[1][:, None] * near[2]).reshape(-1, PROBES)
        sums = np.array([(felt * level) @ np.column_stack([moves, np.ones(PROBES)]) for level in near[0]])
        wanted, reached = (np.hypot(some[:, 1], some[:, 2]).mean() for some in (canvas_colors, probes + 0.7 * moves))
        chroma = float(np.clip(np.interp(wanted, *RICHNESS) * wanted / (reached + 1e-6), 1, 1.5)) if strength else 1.0
        return cls((sums[..., :3] / (sums[..., 3:] + 0.15)).reshape(*STEPS, 3).astype(np.float32), chroma)

    def __call__(self, colors: Array, share: Array | None = None) -> Array:
        """`share` holds how much of its move each pixel makes."""
        share = np.ones(colors.shape[:2], np.float32) if share is None else share
        moved = np.array(colors, np.float32, order="C")
        _move(moved, self.moves, share, np.float32(self.chroma))
        return moved

    @cached_property
    def _table(self) -> Color3DLUT:
        return table_of(lambda colors: self(colors[None])[0])

    def recolored(self, pixels: Array) -> Array:
        """The same move, for a picture in 8-bit sRGB."""
        return through(self._table, pixels)


def table_of(change: Recoloring, side: int = TABLE_SIDE) -> Color3DLUT:
    """A change of colors as a look-up table, which is far quicker to apply to a picture."""
    levels = np.linspace(0, 255, side).round().astype(np.uint8)
    grid = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], axis=-1).reshape(-1, 3)
    return Color3DLUT(side, to_rgb(change(to_lab(grid))).ravel() / np.float32(255))


def through(table: Color3DLUT, pixels: Array) -> Array:
    return np.asarray(Image.fromarray(pixels).filter(table))


def _destinations(sources: Array, targets: Array) -> Array:
    """Sinkhorn's algorithm, with equal weights."""
    cost = squared_distances(sources * HUE_COST, targets * HUE_COST).astype(float)
    cost -= cost.min(0)
    affinity = np.exp((cost.min(1, keepdims=True) - cost) / SLACK**2) + 1e-60
    price = np.ones(len(targets))
    for _ in range(60):
        price = 1 / ((1 / (affinity @ price)) @ affinity)
    plan = affinity * price
    return plan @ targets / plan.sum(1, keepdims=True)


@kernel(_nrt=False)
def _move(colors: Array, moves: Array, share: Array, chroma: float) -> None:
    for y in range(colors.shape[0]):
        for x in range(colors.shape[1]):
            i, u = _cell(colors[y, x, 0], 0)
            j, v = _cell(colors[y, x, 1], 1)
            k, w = _cell(colors[y, x, 2], 2)
            # A color that is already vivid has nothing to make up.
            vivid = (colors[y, x, 1] ** 2 + colors[y, x, 2] ** 2) * np.float32(VIVID_CHROMA**-2)
            boost = np.float32(1) + (chroma - np.float32(1)) / (np.float32(1) + vivid * vivid)
            for c in range(3):
                low = _mix(
                    _mix(moves[i, j, k, c], moves[i, j, k + 1, c], w),
                    _mix(moves[i, j + 1, k, c], moves[i, j + 1, k + 1, c], w),
                    v,
                )
                high = _mix(
                    _mix(moves[i + 1, j, k, c], moves[i + 1, j, k + 1, c], w),
                    _mix(moves[i + 1, j + 1, k, c], moves[i + 1, j + 1, k + 1, c], w),
                    v,
                )
                colors[y, x, c] = (colors[y, x, c] + share[y, x] * _mix(low, high, u)) * (boost if c else np.float32(1))


@step
def _cell(value: float, axis: int) -> tuple[np.uint32, np.float32]:
    place = min(max((value - LOW[axis]) * np.float32(1 / STEP), np.float32(0)), np.float32(STEPS[axis] - 1.001))
    return np.uint32(place), place - np.float32(np.uint32(place))


@step
def _mix(first: float, second: float, share: float) -> float:
    return first + share * (second - first)
