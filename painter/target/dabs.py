"""Breaks a target picture's color with dabs, where the chain changes color more freely than the picture does.

Each dab bends with the brush's direction, and keeps to the form on which it starts. Lengths are in pixels.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, heading_of, noise, resized
from painter.base.kernel import kernel, step
from painter.brush.style import BrushStyle
from painter.color.oklab import nearest, squared_distances
from painter.model.target import Target

F = np.float32
DAB = np.dtype([("x", "f4"), ("y", "f4"), ("radius", "f4"), ("reach", "f4"), ("taper", "f4"), ("square", "f4")])

FREE_COVER, FAVORED_COVER, MOST_COVER = 4.3, 1.9, 0.82  # the area of dabs for each share of steps gained, and its limit
STRAY = 0.03  # so few dabs would look like blemishes
NEAR, RULED_NEAR = 0.13, 0.5  # dabs within this distance of their ground are preferred, in OKLab
NEAR_SHARE = 0.55  # of the palette's spread, if that is less: the forms of a misty picture are easily lost
GRAYING = 0.05  # dabs that take less than this from their ground's chroma are preferred too
STROKES_PER_DAB = 2.5  # if dabs covered the canvas
MOST_DABS = 16_000  # more would be too small to see
OTHER_FORM = 0.09  # a difference in OKLab at which a dab stops
GLOW = 1.2  # a dab's chroma is raised, since colors side by side mix to gray
BALANCE = 0.8  # how far the colors around the dabs lean the other way, so that the mixture stays true
TILE_BRUSH = (0.3, 3.0)  # a ruled hand lays a tile with a broad stroke, and only tidies the ground around it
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
    _, a, b = palette.T
    chroma = np.sqrt(a * a + b * b)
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
    top = np.full((height, width), len(dabs), np.int32)
    _lay(dabs, cv2.merge(heading_of(target.angle)), blur(target.color, 1.5), top)
    free, mask = dabbing.free[ground], (top < len(dabs)).view(np.uint8)
    tints = palette[state] * (1 + (GLOW - 1) * free[:, None] * (0, 1, 1))
    dabbed = np.vstack([tints, palette[:1]]).astype(F).take(top, 0)
    error = np.ascontiguousarray(cv2.subtract(dabbed, target.color, mask=mask)[::2, ::2])
    shift = resized(F(BALANCE * (1 - style.flat) * free.mean()) * blur(error, 3.5).clip(-0.03, 0.03), width, height)
    color = cv2.copyTo(dabbed, mask, target.color - shift)
    size = target.size * (1 + dabs["square"][0] * (np.array(TILE_BRUSH, F).take(mask) - 1))
    return replace(target, color=color, size=size)


def _scattered(
    target: Target, style: BrushStyle, palette: Array, dabbing: Dabbing, spared: Array, rng: Generator
) -> tuple[Array, Array, Array]:
    """The dabs, from the bottom one up, and for each the color of its ground and its own."""
    height, width = spared.shape
    square, area = style.ruled, STROKES_PER_DAB * spared.size / min(style.strokes, MOST_DABS)
    spacing = float(np.sqrt(area))
    y, x = np.mgrid[: int(height / spacing) + 1, : int(width / spacing) + 1].reshape(2, -1)
    across, down, breadth = 0.5 + (1 - square) * (rng.random((3, len(x))) - 0.5)  # a ruled hand lays tiles in rows
    choice, luck, turn = rng.random((3, len(x)))
    x, y = np.minimum((x + across) * spacing, width - 1), np.minimum((y + down) * spacing, height - 1)
    at = y.astype(int), x.astype(int)
    ground = nearest(target.color[at], palette)

    # Dabs gather in drifts, and each drift favors some colors, as a brush that is loaded once makes several marks.
    drift, taste = ((1 - square) * noise(rng, width, height, *size)[at] for size in ((70, 36), (50, 30)))
    scale = target.size[at].clip(0.6 + 0.4 * square, 1.05) * (0.7 + 0.6 * breadth) * (1 - 0.35 * spared[at])
    density = (1 + 0.3 * drift).clip(0.3, 1.7) * (1 - 0.9 * spared[at]) * (1 - 0.42 * square)
    laid = np.flatnonzero(luck * np.square(np.maximum(scale, 0.8)) < dabbing.cover[ground] * density)
    laid = laid[np.argsort(turn[laid], kind="stable")]
    by_warmth = np.argsort(palette[:, 1] + palette[:, 2], kind="stable")
    odds = dabbing.odds[:, by_warmth].cumsum(1)[ground[laid]]
    picked = ((0.6 + 0.4 * square) * choice + 0.25 * taste)[laid, None] % 1 * odds[:, -1:]

    dabs = np.zeros(len(laid), DAB)
    slender = np.interp(square, (0, 1), (np.clip(0.5 * style.length + 0.5, 2, 4.5), 0.85))
    taper = 0.75 * (1 - square)
    radius = np.sqrt(area / (4 * slender * (1 - taper / 3))) * scale[laid] * (1 - 0.25 * square)
    dabs["x"], dabs["y"], dabs["taper"], dabs["square"] = x[laid], y[laid], taper, square
    ground, state = ground[laid], by_warmth[(odds < picked).sum(1)]
    stark = (1 - square) * np.minimum(np.square((palette[state, 0] - palette[ground, 0]) / STARK), 1)
    dabs["radius"], dabs["reach"] = radius / (1 + stark), slender * radius
    return dabs, ground, state


@kernel(_nrt=False)
def _lay(dabs: Array, heading: Array, form: Array, top: Array) -> None:
    """Writes each dab's number in `top`: a line sweeps from its middle to each end, too slowly to skip a pixel."""
    height, width = top.shape
    for number in range(len(dabs)):
        dab = dabs[number]
        row, column = int(dab.y), int(dab.x)
        steps = int(dab.reach / F(0.6)) + 1
        for side in (F(-1), F(1)):
            x, y, dx, dy = dab.x, dab.y, side * heading[row, column, 0], side * heading[row, column, 1]
            for taken in range(steps):
                along = F(taken) / F(steps)
                across = int(dab.radius * (F(1) - dab.taper * along * along) / F(0.6))
                for offset in range(-across, across + 1):
                    u, v = int(x - F(0.6) * F(offset) * dy), int(y + F(0.6) * F(offset) * dx)
                    if 0 <= u < width and 0 <= v < height and top[v, u] != number and _alike(form, row, column, v, u):
                        top[v, u] = number
                x, y = x + F(0.6) * dx, y + F(0.6) * dy
                if not (0 <= x < width and 0 <= y < height):
                    break
                nx, ny = heading[int(y), int(x), 0], heading[int(y), int(x), 1]
                pull = F(0.15) * (F(1) - dab.square) * (nx * dx + ny * dy)
                dx, dy = dx + pull * nx, dy + pull * ny
                norm = F(1) / np.sqrt(dx * dx + dy * dy)
                dx, dy = dx * norm, dy * norm


@step
def _alike(form: Array, row: int, column: int, v: int, u: int) -> bool:
    lighter, redder, yellower = (
        form[v, u, 0] - form[row, column, 0],
        form[v, u, 1] - form[row, column, 1],
        form[v, u, 2] - form[row, column, 2],
    )
    return bool(lighter * lighter + F(2) * (redder * redder + yellower * yellower) < F(OTHER_FORM**2))
