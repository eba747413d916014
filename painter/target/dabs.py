"""Breaks a target picture's color with dabs, where the chain changes color more freely than the picture does.

Each dab lies along the brush's direction, and keeps to the form on which it starts. Lengths are in pixels.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import at, blur, heading_of, length, noise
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
GLOW = 1.2  # a dab's chroma is raised, since colors side by side mix to gray
TILE_BRUSH = np.array([0.3, 3], np.float32)  # a ruled hand only tidies the ground, and lays a tile with a broad stroke
STARK = 0.35  # a dab this much lighter or darker than its ground is half as wide


class Dabbing(NamedTuple):
    """For each color of the ground."""

    cover: Array  # the area of the dabs on it, for each unit of its own
    odds: Array  # of each color of dab
    free: Array  # the share of the dabs that are chosen for harmony, and not because the matrix favors them


def dabbing_of(
    changes: Array, loosened: Array, favored: Array, palette: Array, shares: Array, style: BrushStyle
) -> Dabbing:
    """The first three are parts of each color's steps: its `changes` to each other, and what it has gained of them.

    A gain for a `favored` color is shown by dabs of that color. The rest, `loosened`, may be shown by any that follows.
    """
    free, bound = (
        (np.minimum(cover, MOST_COVER) - STRAY).clip(0)
        for cover in (FREE_COVER * loosened * np.sqrt(np.sqrt(loosened.clip(0))), FAVORED_COVER * favored.sum(1))
    )
    spread = np.sqrt((np.outer(shares, shares) * squared_distances(palette, palette)).sum())
    near = np.clip(NEAR_SHARE * spread, 0.55 * NEAR, NEAR)
    harmony = _harmony(palette.astype(float), near + (RULED_NEAR - near) * style.ruled)
    odds = free[:, None] * _normalized(changes * harmony) + bound[:, None] * _normalized(favored * favored)
    return Dabbing(np.minimum(free + bound, MOST_COVER), odds, _normalized(np.column_stack([free, bound]))[:, 0])


def _normalized(weights: Array) -> Array:
    return weights / (weights.sum(1, keepdims=True) + 1e-300)


def _harmony(palette: Array, near: float) -> Array:
    """How well each color serves as a dab on each: plainly of another hue, yet near enough to keep the form."""
    hue, far = squared_distances(palette[:, 1:], palette[:, 1:]), squared_distances(palette, palette) / near**2
    (_, a, b), chroma = palette.T, chroma_of(palette)
    lost = (chroma[:, None] - (np.outer(a, a) + np.outer(b, b)) / (chroma[:, None] + 0.005)).clip(0)
    graying, too_far = lost / GRAYING * min(NEAR / near, 1), np.square(np.square(far))
    return (
        far
        * (0.03**2 + np.minimum(hue, 0.05**2))
        * (0.015 + chroma)
        / (1 + too_far)
        / (1 + graying * graying * graying)
    )


def broken_up(
    target: Target, style: BrushStyle, palette: Array, dabbing: Dabbing, spared: Array, rng: Generator
) -> Target:
    """A dab depends only on the picture beneath it, so a change to one thing moves no dab elsewhere."""
    height, width = spared.shape
    dabs, ground, state = _scattered(target, style, palette, dabbing, spared, rng)
    if not len(dabs):
        return target
    top = topmost(Surface(width / height, np.zeros(3, int), dabs, Regions.none(), "flat", 0), (width, height))
    form = blur(target.color, 1.5) * FORM_WEIGHTS
    mask = ((top >= 0) & (length(form - at(form, dabs.middles).take(top, 0)) < OTHER_FORM)).view(np.uint8)
    tints = palette[state] * (1 + (GLOW - 1) * dabbing.free[ground, None] * (0, 1, 1))
    color = cv2.copyTo(tints.astype(np.float32).take(top, 0), mask, target.color.copy())
    size = target.size * (1 + style.ruled * (TILE_BRUSH.take(mask) - 1))
    return replace(target, color=color, size=size)


def _scattered(
    target: Target, style: BrushStyle, palette: Array, dabbing: Dabbing, spared: Array, rng: Generator
) -> tuple[Strokes, Array, Array]:
    """The dabs, from the bottom one up, and for each the color of its ground and its own."""
    height, width = spared.shape
    square, area = style.ruled, STROKES_PER_DAB * spared.size / min(style.strokes, MOST_DABS)
    spacing = float(np.sqrt(area))
    y, x = np.mgrid[: int(height / spacing) + 1, : int(width / spacing) + 1].reshape(2, -1)
    across, down, breadth = 0.5 + (1 - square) * (rng.random((3, len(x))) - 0.5)  # a ruled hand lays tiles in rows
    choice, luck, turn = rng.random((3, len(x)))
    x, y = np.minimum((x + across) * spacing, width - 1), np.minimum((y + down) * spacing, height - 1)
    pixel = y.astype(int), x.astype(int)
    ground = nearest(target.color[pixel], palette)

    # Dabs gather in drifts, and each drift favors some colors, as a brush that is loaded once makes several marks.
    drift, taste = ((1 - square) * noise(rng, width, height, *size)[pixel] for size in ((70, 36), (50, 30)))
    scale = target.size[pixel].clip(0.6 + 0.4 * square, 1.05) * (0.7 + 0.6 * breadth) * (1 - 0.35 * spared[pixel])
    density = (1 + 0.3 * drift).clip(0.3, 1.7) * (1 - 0.9 * spared[pixel]) * (1 - 0.42 * square)
    laid = np.flatnonzero(luck * np.square(np.maximum(scale, 0.8)) < dabbing.cover[ground] * density)
    laid = laid[np.argsort(turn[laid], kind="stable")]
    by_warmth = np.argsort(palette[:, 1] + palette[:, 2], kind="stable")
    odds = dabbing.odds[:, by_warmth].cumsum(1)[ground[laid]]
    picked = ((0.6 + 0.4 * square) * choice + 0.25 * taste)[laid, None] % 1 * odds[:, -1:]
    ground, state = ground[laid], by_warmth[(odds < picked).sum(1)]

    slender = np.interp(square, (0, 1), (np.clip(0.5 * style.length + 0.5, 2, 4.5), 0.85))
    radius = np.sqrt(area / (slender * (2.2 + 1.8 * square))) * scale[laid] * (1 - 0.25 * square) / height
    stark = (1 - square) * np.minimum(np.square((palette[state, 0] - palette[ground, 0]) / STARK), 1)
    middles = np.column_stack([x, y])[laid] / height
    reach = (slender * radius)[:, None] * np.column_stack(heading_of(at(target.angle, middles)))
    ends, tip = np.stack([middles - reach, middles + reach], 1), Tip.SQUARE if square > 0.5 else Tip.POINTED
    return Strokes.of(ends, 2 * radius / (1 + stark), np.zeros(3, int), tip=tip), ground, state
