"""A recoloring is a smooth function from colors to colors. Every change of a picture's colors is one."""

from collections.abc import Callable
from functools import reduce

import numpy as np
from PIL import Image
from PIL.ImageFilter import Color3DLUT

from painter.base.arrays import Array
from painter.base.sinkhorn import affinities, sinkhorn
from painter.color.oklab import chroma_of, squared_distances, to_lab, to_rgb

Recoloring = Callable[[Array], Array]
"""From rows of OKLab to rows of OKLab."""

TABLE_SIDE = 22  # fine enough to tell muted hues apart
PROBES, GOLDEN = 256, 0.6180339887
SLACK = 0.05  # the blur of the transport plan, in OKLab
REACH, LOCAL = 0.055, 0.15  # how far a probe's move is felt, and how many probes a color needs to move halfway
RICHNESS = ((0.025, 0.055), (1.3, 1.06))  # by mean chroma: muted colors lose the most to gradients and overlaps
VIVID_CHROMA = 0.12  # a color this vivid has little to make up
HUE_COST = np.array([1, 1.6, 1.6], np.float32)


def in_turn(*changes: Recoloring) -> Recoloring:
    return lambda lab: reduce(lambda colors, change: change(colors), changes, lab)


def recolored(pixels: Array, change: Recoloring) -> Array:
    """A picture in 8-bit sRGB, through a look-up table of the change."""
    levels = np.linspace(0, 255, TABLE_SIDE).round().astype(np.uint8)
    grid = np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], axis=-1).reshape(-1, 3)
    table = Color3DLUT(TABLE_SIDE, to_rgb(change(to_lab(grid))).ravel() / np.float32(255))
    return np.asarray(Image.fromarray(pixels).filter(table))


def transport(colors: Array, wanted: Array, strength: float, enrich: bool = True) -> Recoloring:
    """Moves a picture's `colors` toward the `wanted` ones by optimal transport. Each stands for an equal area.

    The move is smooth, so a surplus color gathers where its neighbors are and is never sprinkled.
    """
    colors = colors.reshape(-1, 3)
    probes = colors[(np.arange(PROBES) * GOLDEN % 1 * len(colors)).astype(int)]
    # Less the move onto itself, which cancels the plan's pull toward gray (Feydy et al. 2019).
    moves = strength * (_destinations(probes, wanted) - _destinations(probes, probes))
    usual, reached = chroma_of(wanted).mean(), chroma_of(probes + 0.7 * moves).mean()
    richer = float(np.clip(np.interp(usual, *RICHNESS) * usual / (reached + 1e-6), 1, 1.5)) if enrich else 1.0

    def change(lab: Array) -> Array:
        felt = np.maximum(1 - squared_distances(lab, probes) / np.float32(8 * REACH**2), 0)
        for _ in range(3):  # nearly a Gaussian, and far quicker
            felt *= felt
        moved = lab + felt.astype(float) @ moves / (felt.sum(1, keepdims=True, dtype=float) + LOCAL)
        moved[:, 1:] *= 1 + (richer - 1) / (1 + (chroma_of(lab)[:, None] / VIVID_CHROMA).astype(float) ** 4)
        return moved.astype(np.float32)

    return change


def _destinations(sources: Array, targets: Array) -> Array:
    cost = squared_distances(sources * HUE_COST, targets * HUE_COST)
    return sinkhorn(affinities(cost, SLACK**2), 1.0, 1.0) @ targets
