"""Breaks a target picture's color with dabs, where the chain changes color more freely than the picture does.

Each dab lies along the brush's direction, and keeps to the form on which it starts. Lengths are in pixels.
"""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import at, blur, heading_of, length
from painter.brush.style import BrushStyle
from painter.color.oklab import chroma_of, nearest, squared_distances
from painter.model.painting import Surface
from painter.model.strokes import Regions, Strokes, Tip
from painter.model.target import Target
from painter.render.replay import topmost

FREE_COVER, FAVORED_COVER, MOST_COVER = 4.3, 1.9, 0.82  # the area of dabs for each share of steps gained, and its limit
STRAY = 0.03  # so few dabs would look like blemishes
NEAR, RULED_NEAR = 0.13, 0.5  # dabs within this distance of their ground are preferred, in OKLab
NEAR_SHARE = 0.55  # of the palette's spread, if that is less: the forms of a misty picture are easily lost
GRAYING = 0.05  # dabs that take less than this from their ground's chroma are preferred too
STROKES_PER_DAB = 2.5  # if dabs covered the canvas
MOST_DABS = 16_000  # more would be too small to see
OTHER_FORM, FORM_WEIGHTS = 0.09, np.array([1, 1.4, 1.4], np.float32)  # a difference in OKLab at which a dab stops
GLOW = np.array([1, 1.15, 1.15], np.float32)  # a dab's chroma is raised, since colors side by side mix to gray
TILE_BRUSH = np.array([0.3, 3], np.float32)  # a ruled hand only tidies the ground, and lays a tile with a broad stroke
STARK = 0.35  # a dab this much lighter or darker than its ground is half as wide


def dab_covers(changes: Array, loosened: Array, favored: Array, palette: Array, shares: Array, ruled: float) -> Array:
    """On each color of ground, the share of its area that dabs of each color cover.

    The first three are parts of each color's steps: its `changes` to each other, and what it has gained of them.
    A gain for a `favored` color is shown by dabs of that color. The rest, `loosened`, may be shown by any that follows.
    """
    spread = np.sqrt((np.outer(shares, shares) * squared_distances(palette, palette)).sum())
    near = np.clip(NEAR_SHARE * spread, 0.55 * NEAR, NEAR)
    harmony = _harmony(palette.astype(float), near + (RULED_NEAR - near) * ruled)
    free = _shared_out(FREE_COVER * loosened * np.sqrt(np.sqrt(loosened.clip(0))), changes * harmony)
    return free + _shared_out(FAVORED_COVER * favored.sum(1), favored * favored)


def _shared_out(cover: Array, weights: Array) -> Array:
    return (cover.clip(STRAY, MOST_COVER) - STRAY)[:, None] * weights / (weights.sum(1, keepdims=True) + 1e-300)


def _harmony(palette: Array, near: float) -> Array:
    """How well each color serves as a dab on each: plainly of another hue, yet near enough to keep the form."""
    hue, far = squared_distances(palette[:, 1:], palette[:, 1:]), squared_distances(palette, palette) / near**2
    (_, a, b), chroma = palette.T, chroma_of(palette)
    lost = (chroma[:, None] - (np.outer(a, a) + np.outer(b, b)) / (chroma[:, None] + 0.005)).clip(0)
    graying = lost / GRAYING * min(NEAR / near, 1)
    vivid = (0.03**2 + hue.clip(max=0.05**2)) * (0.015 + chroma)
    return far * vivid / (1 + np.square(far * far)) / (1 + graying * graying * graying)


def broken_up(target: Target, style: BrushStyle, palette: Array, covers: Array, spared: Array, seed: int) -> Target:
    """A dab depends only on the picture beneath it, so a change to one thing moves no dab elsewhere."""
    (height, width), rng, square = spared.shape, np.random.default_rng(seed), style.ruled
    spacing = np.sqrt(STROKES_PER_DAB * width / height / min(style.strokes, MOST_DABS))
    cells = rng.permutation(np.mgrid[: width / height / spacing, : 1 / spacing].reshape(2, -1).T)
    jitter = 0.5 + (1 - square) * (rng.random((len(cells), 3)) - 0.5)  # a ruled hand lays tiles in rows
    middles, (luck, choice) = (cells + jitter[:, :2]) * spacing, rng.random((2, len(cells)))
    ground, sparing = nearest(at(target.color, middles), palette), at(spared, middles)
    scale = at(target.size, middles).clip(0.6 + 0.4 * square, 1.05) * (0.7 + 0.6 * jitter[:, 2]) * (1 - 0.35 * sparing)
    cover = covers.sum(1)[ground]
    laid = luck * scale.clip(0.8) ** 2 < cover.clip(max=MOST_COVER) * (1 - 0.9 * sparing) * (1 - 0.42 * square)
    if not laid.any():
        return target
    middles, ground = middles[laid], ground[laid]
    colors = palette[(covers.cumsum(1)[ground, :-1] < (choice * cover)[laid, None]).sum(1)]

    slender = np.interp(square, (0, 1), (np.clip(0.5 * style.length + 0.5, 2, 4.5), 0.85))
    radius = spacing / np.sqrt(slender * (2.2 + 1.8 * square)) * scale[laid] * (1 - 0.25 * square)
    stark = (1 - square) * np.square((colors - palette[ground])[:, 0] / STARK).clip(max=1)
    reach = (slender * radius)[:, None] * np.column_stack(heading_of(at(target.angle, middles)))
    ends, tip = np.stack([middles - reach, middles + reach], 1), Tip.SQUARE if square > 0.5 else Tip.POINTED
    dabs = Strokes.of(ends, 2 * radius / (1 + stark), 0, tip=tip)
    top = topmost(Surface(width / height, np.zeros(3, int), dabs, Regions.none(), "flat", 0), (width, height))

    form = blur(target.color, 1.5) * FORM_WEIGHTS
    mask = ((top >= 0) & (length(form - at(form, middles).take(top, 0)) < OTHER_FORM)).view(np.uint8)
    color = cv2.copyTo((colors * GLOW).take(top, 0), mask, target.color.copy())
    return replace(target, color=color, size=target.size * (1 + square * (TILE_BRUSH.take(mask) - 1)))
