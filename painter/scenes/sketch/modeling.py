"""Gives a part of a sketch the edge, and the light and shade, of the thing that it stands for."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, noise, slopes

RAGGED = {"sky": 9.0, "field": 2.6, "hills": 3.5, "mountain": 4.5, "rock": 2.5, "water": 1.2, "trunk": 1.0}  # pixels
CLUMPED = {"tree": 1.0, "bush": 1.0, "cloud": 0.42}  # and how deep the shade between clumps is
CLUMP, MOST_CLUMPS = 0.2, 260  # the radius of one, as a share of the part's thickness


class Modeled(NamedTuple):
    mask: Array
    light: Array  # from about -1, in deep shade, to 1
    gaps: Array | None = None  # from 0 to 1, how much of what lies behind shows through


def modeled(kind: str, rough: Array, side: float, rng: Generator) -> Modeled:
    """`rough` is from 0 to 1, the blob as drawn. The light comes from the left if `side` is -1, and else the right."""
    height, width = rough.shape
    inside = (blur(rough, 1.5 if kind in ("house", "roof", "window", "boat", "trunk") else 4.0) > 0.45).view(np.uint8)
    inside = inside if inside.sum() > rough.sum() / 2 else (rough > 0).view(np.uint8)
    depth = np.minimum(cv2.distanceTransform(inside, cv2.DIST_L2, 3), height)
    if kind == "sun":
        (x, y), disc = np.argwhere(inside).mean(0)[::-1].tolist(), np.zeros_like(inside)
        cv2.circle(disc, (round(x), round(y)), round((inside.sum() / np.pi) ** 0.5), 1, -1)
        return Modeled(disc > 0, 0.5 + 0 * depth)
    if kind == "flowers" and depth.max() > 5:
        return _blossoms(inside, rng)
    if kind in CLUMPED and depth.max() > 5:
        mask, light = _clumps(depth, side, 1.7 if kind == "cloud" else 1.15, rng)
        if kind == "cloud":
            return Modeled(mask, CLUMPED[kind] * (light + _rounded(depth, side)) + 0.4)
        gaps = (noise(rng, width, height, 9, 7) - 1.15 - depth / depth.max() - light) * 3
        light = np.where(_boughs(inside, rng) & (light < 0.15) & (kind == "tree"), -1.9, 1.25 * light + 0.15)
        return Modeled(mask, light + _rounded(depth, side), gaps.clip(0, 1))
    if kind == "boat":
        inside = _hull(inside)
        depth = cv2.distanceTransform(inside, cv2.DIST_L2, 3).clip(0, height)
    if kind == "trunk":
        inside = _rooted(inside, rng)
        depth = cv2.distanceTransform(inside, cv2.DIST_L2, 3).clip(0, height)
    edge = depth - cv2.distanceTransform(1 - inside, cv2.DIST_L2, 3)
    waver = sum(noise(rng, width, height, size, size) * size**0.8 / 22 for size in (46, 15, 6))
    mask = edge + min(RAGGED.get(kind, 0.5), depth.max() / 4) * waver > 0
    rows = np.flatnonzero(inside.any(1))
    down = ((np.arange(height, dtype=np.float32) - rows[0]) / max(rows[-1] - rows[0], 1))[:, None]
    if kind in ("mountain", "hills", "rock"):
        return Modeled(mask, _ridges(mask, side, rng) * (0.55 if kind == "hills" else 1))
    if kind in ("field", "water"):
        # Bands of light crowd together toward the distance.
        bands = noise(rng, width, height, 190, 26)[(np.sqrt(down[:, 0].clip(0, 1)) * (height - 1)).astype(int)]
        return Modeled(mask, 0.4 - 0.85 * down + 0.24 * bands)
    if kind in ("house", "roof"):
        return Modeled(mask, _walls(inside, side, kind == "house"))
    return Modeled(mask, 0 * edge if kind == "sky" else 1.3 * _rounded(depth, side))


def _blossoms(bed: Array, rng: Generator) -> Modeled:
    """Single flowers, which crowd in the middle of the bed and stray beyond its edge."""
    height, width = bed.shape
    density = blur(bed.astype(np.float32), 9.0)
    heads, light = np.zeros_like(bed), np.full(bed.shape, -0.6, np.float32)
    for y, x in rng.integers(bed.shape, size=(height * width // 42, 2)).tolist():
        size, tone = rng.uniform(4.5, 9), rng.normal(0.25, 0.5)
        if rng.random() < density[y, x] ** 0.7:
            for field, value in ((heads, 1), (light, tone)):
                cv2.ellipse(field, ((x, y), (1.25 * size, 0.85 * size), 0), value, -1)
    mask = cv2.morphologyEx(np.maximum(heads, bed), cv2.MORPH_CLOSE, np.ones((13, 13), np.uint8))
    return Modeled(mask > 0, light, 1 - heads.astype(np.float32))


def _boughs(crown: Array, rng: Generator) -> Array:
    """They fork upward from the middle of the crown's lower edge."""
    left, top, wide, tall = cv2.boundingRect(crown)
    boughs, foot = np.zeros_like(crown), np.array([left + wide / 2, top + tall])
    for lean in np.linspace(-0.3, 0.3, 4):
        line = foot + np.array([(0, 0), (0.3, -0.16), (0.8, -0.34), (1.1, -0.6)]) * (lean * wide, tall)
        line[1:] += rng.normal(0, 0.025 * wide, (3, 2))
        cv2.polylines(boughs, [line.astype(np.int32)], False, 1, max(wide // 45, 1))
    return boughs > 0


def _hull(boat: Array) -> Array:
    """A long, low blob rises at bow and stern and narrows toward its keel. A sail stays as it is."""
    left, top, wide, tall = cv2.boundingRect(boat)
    if wide < 2.2 * tall:
        return boat
    outline = np.array([(-0.05, -0.3), (0.25, 0.12), (0.7, 0.15), (1.08, -0.45), (0.84, 1), (0.12, 1)])
    return cv2.fillPoly(np.zeros_like(boat), [(outline * (wide, tall) + (left, top)).astype(np.int32)], 1)


def _rooted(trunk: Array, rng: Generator) -> Array:
    """Reshapes a trunk so that it sways a little, spreads at its foot, and reaches up into its crown."""
    left, top, wide, tall = cv2.boundingRect(trunk)
    y, x = np.indices(trunk.shape, np.float32)
    down, middle = ((y - top) / tall).clip(0, 1), left + wide / 2
    girth = 0.72 + 0.75 * down * down * down * down + 0.5 * np.square(np.square(1 - down))
    sway = 0.2 * min(wide, 20) * noise(rng, 1, len(trunk), 1, 60)
    return cv2.remap(trunk, middle + (x - middle + sway) / girth, np.where(y < top + 2, top + 2, y), cv2.INTER_NEAREST)


def _walls(house: Array, side: float, windows: bool) -> Array:
    """A lit front and a shaded end, with shade under the eaves and a few dark windows."""
    left, top, wide, tall = cv2.boundingRect(house)
    y, x = np.indices(house.shape, np.float32)
    across, down = 0.5 + side * ((x - left) / wide - 0.5), (y - top) / tall
    light = np.where(across < 0.3, -1.1, 0.35)
    if windows:
        bays, floors = max(round(1.6 * wide / tall), 2), max(round(1.4 * tall / wide), 1)
        bay, floor = (across - 0.3) / 0.7 * bays % 1, down * floors % 1
        light -= 0.9 * (down < 0.12) + 3.2 * (
            (across > 0.3) & (np.abs(bay - 0.5) < 0.17) & (np.abs(floor - 0.5) < 0.16)
        )
    return light.astype(np.float32)


def _rounded(depth: Array, side: float) -> Array:
    reach = max(float(depth.max()), 2.0)
    across, down = slopes(blur(np.minimum(depth, 1), 0.6 * reach))
    return np.clip(reach * (0.75 * down - side * across), -0.9, 0.7)


def _clumps(depth: Array, side: float, wide: float, rng: Generator) -> tuple[Array, Array]:
    """Masses of leaves or cloud, each lit from above. Small ones along the edge break the outline."""
    height, width = depth.shape
    radius = float(np.clip(2 * CLUMP * depth.max() * wide**0.8, 4, 28))
    rows, columns = np.nonzero(depth > 0)
    picks = rng.integers(len(rows), size=min(int(1.7 * len(rows) / radius**2) + 6, MOST_CLUMPS))
    shape, light = (depth > 0.9 * radius).astype(np.uint8), np.full(depth.shape, -0.5, np.float32)
    for y, x in sorted(zip(rows[picks].tolist(), columns[picks].tolist(), strict=True), reverse=True):
        size, tone = min(radius, 0.45 * radius + 0.8 * depth[y, x]) * rng.uniform(0.5, 1.3), rng.normal(0, 0.2)
        cv2.ellipse(shape, ((x, y), (2 * wide * size, 1.7 * size), 0), 1, -1)
        for share, level in ((1.0, -0.45), (0.8, 0.0), (0.5, 0.5)):
            middle = x + 0.6 * side * size * (1 - share), y - 0.75 * size * (1 - share)
            cv2.ellipse(light, (middle, (2 * wide * size * share, 1.7 * size * share), 0), level + tone, -1)
    y, x = np.indices(depth.shape, np.float32)
    x, y = (
        place + 0.1 * radius * noise(rng, width, height, 11, 9) + 1.4 * noise(rng, width, height, 4, 4)
        for place in (x, y)
    )
    ragged, lit = (cv2.remap(each, x, y, cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE) for each in (shape, light))
    return ragged > 0, blur(lit, 0.8)


def _ridges(mask: Array, side: float, rng: Generator) -> Array:
    """Each slope faces the way that the skyline above it falls, and spurs wander down from the peaks."""
    height, width = mask.shape
    skyline = np.where(mask.any(0), mask.argmax(0), height).astype(np.float32)[None]
    fall = np.gradient(cv2.GaussianBlur(skyline, (0, 0), 5, borderType=cv2.BORDER_REPLICATE)[0])
    y, x = np.indices(mask.shape, np.float32)
    below = (y - skyline).clip(0)
    astray = 0.3 * noise(rng, width, height, 50, 34) + 0.13 * noise(rng, width, height, 13, 16)
    facing = np.clip(3 * side * fall, -1, 1)[(x + np.minimum(below, 90) * astray).astype(int).clip(0, width - 1)]
    return (0.6 * facing + 0.16 * noise(rng, width, height, 12, 26)) / (1 + np.square(below / 130))
