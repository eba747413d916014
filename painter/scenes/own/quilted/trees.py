"""Cuts a tree or a grove out of one view's skyline, to stand near the front of another."""

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.scenes.geometry import wander
from painter.scenes.own.quilted.sources import NO_SECOND_MAP, grounded

TALL, FOOT = 0.12, 0.035  # how far above the horizon a tree's top and its sides are, as shares of the height
WIDEST = 0.4
DARK, UNLIKE_SKY = 85, 55  # levels
ROOTS = 0.2  # how far it goes on below the horizon, hidden by the foreground


def find_tree(pixels: Array, skyline: Array, horizon: float) -> slice | None:
    """The columns of the tallest green or dark mass that stands clear against the sky."""
    height, width = pixels.shape[:2]
    line = skyline[None].astype(np.float32)
    ridge = np.minimum(cv2.morphologyEx(line, cv2.MORPH_CLOSE, np.ones((1, int(WIDEST * width) | 1)))[0], horizon)
    rise = ridge - skyline
    ends = np.flatnonzero(np.diff(np.pad(rise > FOOT * height, 1)))
    for left, right in sorted(ends.reshape(-1, 2).tolist(), key=lambda run: -rise[run[0] : run[1]].max()):
        tall, wide = rise[left:right].max(), right - left
        if tall > max(TALL * height, 0.5 * wide) and wide > 0.06 * width and np.median(skyline[left:right]) > 4:
            inside = np.arange(int(horizon))[:, None] > skyline[left:right]
            red, green, blue = color = np.median(pixels[: int(horizon), left:right, :3][inside], axis=0)
            leafy = green > max(red - 3, blue + 3) or color.max() < DARK
            if leafy and (_sky_color(pixels, skyline) - color).sum() > 2 * UNLIKE_SKY:
                return slice(left, right)
    return None


def _sky_color(pixels: Array, skyline: Array) -> Array:
    return np.median(pixels[::8, ::8, :3][np.arange(0, len(pixels), 8)[:, None] <= skyline[::8]], axis=0)


def stood(
    pixels: Array, skyline: Array, horizon: float, columns: slice, brink: Array, height: int, side: int, rng: Generator
) -> tuple[Array, Array]:
    """The tree and its mask, on a canvas whose foreground begins at the rows `brink`. It stands toward one side."""
    width, wide, top = len(brink), columns.stop - columns.start, float(skyline[columns].min())
    sky = _sky_color(pixels, skyline)
    horizon = min(horizon, float(max(skyline[columns.start], skyline[columns.stop - 1])) + FOOT * len(pixels))
    leaves = (np.arange(len(pixels))[:, None] > skyline[columns] + 1) & (
        (sky - pixels[:, columns, :3]).sum(2) > 2 * UNLIKE_SKY
    )
    if top < 4:  # its picture cut its top off, so it is given a point
        peak = np.flatnonzero(skyline[columns] < 4).mean()
        leaves &= np.abs(np.arange(wide) - peak) < 0.22 * np.arange(len(pixels))[:, None] + 1
    cutout = np.dstack([pixels[:, columns, :3], np.uint8(255) * leaves])
    up = min(rng.uniform(0.7, 0.98) * brink.mean() / (horizon - top), 2.1 * height / len(pixels))
    across = up * rng.uniform(0.95, 1.3)
    # A tree that its picture cut off stands at the edge of the new one, with the cut outside.
    cut = (columns.stop >= pixels.shape[1]) - (columns.start == 0)
    flip = cut * side < 0 if cut else rng.random() < 0.5
    middle = width / 2 + side * (width - wide * across + 12) / 2 * (1 if cut else rng.uniform(0.55, 0.95))
    x = np.arange(width) - middle
    foot = brink[np.abs(x) <= max(wide * across / 2, np.abs(x).min())].mean() + 1.5 * FOOT * len(pixels) * up
    y = horizon + (np.arange(height) - foot) / up
    sway = 0.05 * wide * wander(rng, y / len(pixels), 0.5, 2) * (not cut)
    places = np.broadcast_arrays(wide / 2 + x / across * (-1 if flip else 1) + sway[:, None], y[:, None])
    tree = cv2.remap(cutout, np.dstack(places).astype(np.float32), NO_SECOND_MAP, cv2.INTER_LINEAR)
    shown = cv2.morphologyEx(tree[..., 3], cv2.MORPH_CLOSE, np.ones((7, 3), np.uint8)) > 250
    below = np.arange(height)[:, None] >= np.minimum(brink, height - 1)
    mask = shown & grounded(shown | below) & (y < horizon + ROOTS * len(pixels))[:, None]
    return np.ascontiguousarray(tree[..., :3]), cv2.erode(np.uint8(255) * mask, np.ones((3, 3), np.uint8))
