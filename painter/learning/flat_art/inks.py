"""Separates a picture of flat and graded areas into its inks. The blends along its edges are blur, not paint."""

from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import dilated, eroded, fitted, label_means, resized, square, strongest
from painter.color.clusters import distinct, packed
from painter.color.oklab import nearest, to_lab
from painter.readers.source import Picture

MOST_PIXELS = 720_000
STEP, NOISY_STEP = 5, 9  # 8-bit levels between neighbors that are no edge; in a clean picture, and a compressed one
EDGE = 4 * NOISY_STEP  # and that surely are one
STILL, LEAST_STILL = 3, 0.8  # nearly all of a flat picture, away from its edges, changes by no more than this
LEAST_CALM = 0.45
RIPPLED = 0.08  # compression makes more than this share of the pixels beside an edge ripple
LINE = 45  # levels by which a thin line differs from all that lies beside it
SAME, SAME_SMALL, SMALL = 0.022, 0.075, 60  # colors this near in OKLab are one ink; a small patch's color is less sure
MOST_INKS, MOST_SEEDS, LEAST_SEED = 48, 4000, 2
GRADED, GRADED_SHARE = 10, 0.02  # an area of this share whose rows differ by this many levels is graded
MOST_ERROR = 0.04  # the share of the picture that its inks may fail to explain
NEIGHBORS = square(3)
LUMA = np.array([0.3, 0.59, 0.11], np.float32)

FLAT_SHARE = 0.55  # of a flat picture's pixels, at least this many are the same as their neighbors
MOST_FLATS, LEAST_PATCH = 48, 12  # colors, and pixels
OFF_BLEND = 24  # how far, in 8-bit levels, compression takes a blend from the line between two colors
CORNERS = 0.03  # the share of strokes that may blend three colors


class Inks(NamedTuple):
    map: Array  # each pixel's ink, counted from 1
    shades: Array  # each ink's color in each row of pixels, in 8-bit sRGB

    @property
    def aspect(self) -> float:
        return self.map.shape[1] / len(self.map)


def find_inks(pixels: Array) -> Inks | None:
    """Calm areas and the cores of thin lines are seeds. A pixel on an edge joins the likest seed nearby."""
    if not _looks_flat(pixels):
        return None
    if pixels.size > 3 * MOST_PIXELS:
        pixels = resized(pixels, *fitted(pixels.shape[1] / len(pixels), MOST_PIXELS))
    change = _change(pixels)
    edges = change > EDGE
    beside = change[dilated(edges, 9) > dilated(edges, 5)]
    noisy = bool((beside >= STILL).sum() > RIPPLED * len(beside))
    calm: Array = (change <= (NOISY_STEP if noisy else STEP)).view(np.uint8)
    broad = cv2.morphologyEx(calm, cv2.MORPH_OPEN, NEIGHBORS)
    calm = broad if noisy else calm  # compression leaves calm slivers of false color along edges
    count, seed = cv2.connectedComponents(calm, connectivity=4)
    lines, line = cv2.connectedComponents(_line_cores(pixels, broad, LINE * (1 + 0.7 * noisy)))
    if count + lines > 4 * MOST_SEEDS:
        return None
    np.add(line, count - 1, out=seed, where=line > 0)
    if (seeds := _seed_inks(pixels, seed, count, noisy)) is None:
        return None
    inks, some = _grown(pixels, seeds, noisy), np.s_[::3, ::3]
    error = strongest(cv2.absdiff(seeds.shades[inks[some], np.arange(len(inks))[::3, None]], pixels[some]))
    soft = ~dilated(edges, 7)[some]
    return Inks(inks, seeds.shades) if ((error > NOISY_STEP + 3) & soft).mean() <= MOST_ERROR else None


def _looks_flat(pixels: Array) -> bool:
    """A quick test that rules out paintings and photos."""
    change = _change(pixels[np.arange(len(pixels)) % 64 < 16])
    calm = change <= NOISY_STEP
    still = change[eroded(calm, 5)] <= STILL
    cut = (~calm).sum() < 4 * (change > EDGE).sum() or (change == 0).mean() > LEAST_STILL
    return bool(calm.mean() > LEAST_CALM and still.sum() >= LEAST_STILL * len(still) and cut)


def _change(pixels: Array, around: Array = NEIGHBORS) -> Array:
    """The most by which any channel varies around each pixel."""
    return strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, around))


def _line_cores(pixels: Array, calm: Array, least: float) -> Array:
    """A line too thin to be calm anywhere has a color that is no blend of the calm colors around it."""
    near = square(13)
    low = cv2.erode(cv2.copyTo(pixels, calm, np.full_like(pixels, 255)), near)
    high = cv2.dilate(cv2.copyTo(pixels, calm), near)
    beyond = strongest(cv2.max(cv2.subtract(low, pixels), cv2.subtract(pixels, high)))
    return ((beyond > least) & (beyond >= cv2.convertScaleAbs(cv2.dilate(beyond, NEIGHBORS), alpha=0.8))).view(np.uint8)


def _seed_inks(pixels: Array, seed: Array, calm_seeds: int, noisy: bool) -> Inks | None:
    """The largest seed that has no ink starts one, which all that are like it take. The map is 0 between seeds."""
    count, some, seen = seed.max() + 1, seed[:, ::2].astype(int), pixels[:, ::2]
    areas, means = np.bincount(some.ravel(), minlength=count), label_means(seen, some, np.zeros((count, 3)))
    rows = np.bincount(some.ravel(), np.indices(some.shape)[0].ravel(), count).astype(int) // areas.clip(1)
    means = means.round().astype(np.uint8)
    areas[0] = 0
    sure = (areas >= SMALL * (1 + 2 * noisy)) & (np.arange(count) < calm_seeds)
    waiting = areas >= LEAST_SEED
    least = waiting * np.where(sure, SAME, SAME_SMALL * (1 + noisy))  # how near an ink must be, to take each seed
    ink, firsts, shades = np.zeros(count, np.uint8), list[int](), [np.zeros((len(seed), 3), np.uint8)]
    while waiting.any():
        if len(firsts) == MOST_INKS:
            return None
        first = int((waiting * areas).argmax())
        own = np.tile(means[first], (len(seed), 1))
        if sure[first] and areas[first] > GRADED_SHARE * some.size:
            own = _graded(seen, some == first, own)
        levels = cv2.absdiff(means, own[rows]).max(1)  # near black, OKLab overstates a step of a few levels
        gap = np.minimum(np.linalg.norm(to_lab(means) - to_lab(own)[rows], axis=1), SAME / NOISY_STEP * levels)
        gap[first] = 0
        if areas[first] < SMALL and firsts and _off_blends(means[[first]], means[firsts]).min() < 2 * NOISY_STEP:
            waiting &= gap > SAME_SMALL
            continue
        nearer = gap < least
        ink[nearer], least[nearer], waiting[nearer] = len(shades), gap[nearer], False
        firsts.append(first)
        shades.append(own)
    return Inks(ink.take(seed), np.array(shades)) if firsts else None


def _graded(pixels: Array, mask: Array, flat: Array) -> Array:
    """An area's color in each row; or `flat`, if it hardly changes."""
    held = np.flatnonzero(mask.any(1))
    colors = np.einsum("yxc,yx->yc", pixels, mask, dtype=int)[held] / mask[held].sum(1, keepdims=True)
    if np.ptp(np.quantile(colors, (0.03, 0.97), 0), 0).max() <= GRADED:
        return flat
    return np.column_stack([np.interp(range(len(mask)), held, each) for each in colors.T]).round().astype(np.uint8)


def _grown(pixels: Array, seeds: Inks, noisy: bool) -> Array:
    """Gives each pixel the ink of the likest seed nearby. Lightness counts for more if `noisy`, as JPEG blurs hue."""
    inks, open_, least = seeds.map.copy(), seeds.map == 0, np.full(seeds.map.size, np.inf, np.float32)
    for ink, shades in enumerate(seeds.shades[1:].astype(np.float32), 1):
        close = dilated(seeds.map == ink, 7 + 6 * noisy)
        places = np.flatnonzero(dilated(close, 9) & open_)  # the thin tip of a shape may be far from its seed
        off = pixels.reshape(-1, 3).take(places, 0) - shades.take(places // inks.shape[1], 0)
        gap = np.einsum("pc,pc->p", off, off) + 6 * noisy * np.square(np.einsum("pc,c->p", off, LUMA))
        gap += np.float32(LINE**2) * ~close.ravel()[places]
        nearer = gap < least[places]
        least[places[nearer]], inks.ravel()[places[nearer]] = gap[nearer], ink
    while (lost := inks == 0).any():
        inks[lost] = cv2.dilate(inks, square(5))[lost]
    return inks


def without_blur(colors: Array, picture: Picture) -> Array:
    """The colors of its strokes. A picture of a few flat colors, which fill whole patches, keeps exactly those."""
    pixels, around = picture.pixels, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    painted = np.ones(pixels.shape[:2], bool) if picture.opaque is None else picture.opaque
    same = painted & (_change(pixels, around) == 0)
    if np.count_nonzero(same) <= (enough := FLAT_SHARE * np.count_nonzero(painted)):
        return colors
    codes, counts = np.unique(packed(pixels)[same], return_counts=True)
    common = np.argsort(-counts, kind="stable")[: min((counts >= LEAST_PATCH).sum(), 8 * MOST_FLATS)]
    flats = distinct((codes[common, None] >> np.array([16, 8, 0])).astype(np.uint8))
    if len(flats) > MOST_FLATS or counts[np.isin(codes, packed(flats))].sum() <= enough:
        return colors
    off = _off_blends(colors, flats)
    blurred = off.min(0) < OFF_BLEND
    flat = np.where(blurred, off.argmin(0), nearest(to_lab(colors), to_lab(flats)))
    if blurred.mean() > 1 - CORNERS:
        blurred |= (colors == colors.clip(flats.min(0), flats.max(0))).all(1)
    return np.where(blurred[:, None], flats[flat], colors)


def _off_blends(colors: Array, flats: Array) -> Array:
    """For each flat color, how many levels each color is from a blend that has more of it than of one other."""
    misses = []
    for start in flats.astype(int):
        toward, away = flats - start, colors - start
        lengths, reach = np.square(toward).sum(1) + 1e-9, away @ toward.T
        along = np.clip(reach / lengths, 0, 0.5)
        misses.append(np.square(away).sum(1) - (along * (2 * reach - along * lengths)).max(1))
    return np.sqrt(np.abs(misses))
