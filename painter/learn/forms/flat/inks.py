"""Separates a picture of flat and graded areas into its inks, and each ink into connected patches."""

from dataclasses import dataclass

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import strongest
from painter.base.masks import dilated, eroded, pieces_of, square, window_of
from painter.color.oklab import to_lab

STEP, NOISY_STEP = 5, 9  # 8-bit levels between neighbors that are no edge; in a clean picture, and a compressed one
EDGE = 4 * NOISY_STEP  # and that surely are one
STILL, LEAST_STILL = 2, 0.8  # nearly all of a flat picture, away from its edges, changes by no more than this
LEAST_CALM = 0.45
LINE = 45  # levels by which a thin line differs from all that lies beside it
SAME, SAME_SMALL, SMALL = 0.022, 0.075, 60  # colors this near in OKLab are one ink; a small patch's color is less sure
MOST_INKS, MOST_SEEDS, LEAST_SEED = 48, 4000, 3
GRADED, GRADED_SHARE = 10, 0.02  # an area of this share whose rows differ by this many levels is graded
MOST_ERROR = 0.04  # the share of the picture that its inks may fail to explain
LUMA = np.array([0.3, 0.59, 0.11], np.float32)


@dataclass(frozen=True, eq=False)
class Inks:
    colors: Array  # of each ink, in 8-bit sRGB
    rows: Array  # each ink's color in each row of pixels
    label: Array  # each pixel's patch
    ink: Array  # of each patch
    boxes: Array  # each patch's left, top, width and height
    areas: Array

    @property
    def pixels(self) -> int:
        return self.label.size

    def by_pixel(self) -> Array:
        """Each pixel's ink."""
        return self.ink.astype(np.uint8).take(self.label)

    def sides(self) -> Array:
        """Whether each patch touches the left, top, right and bottom of the picture."""
        return np.hstack([self.boxes[:, :2] == 0, self.boxes[:, :2] + self.boxes[:, 2:] == self.label.shape[::-1]])


def looks_flat(pixels: Array) -> bool:
    """A quick test that rules out paintings and photos, before the slower search for inks."""
    change = _change(pixels)
    inner = eroded(change <= NOISY_STEP, 5)
    edges = (change > EDGE).sum()
    soft = (change > NOISY_STEP).sum() - edges
    return bool(
        (change <= NOISY_STEP).mean() > LEAST_CALM
        and (change[inner] <= STILL + 1).sum() >= LEAST_STILL * inner.sum()
        and (soft < 3 * edges or (change == 0).mean() > LEAST_STILL)
    )


def find_inks(pixels: Array) -> Inks | None:
    """Calm areas and the cores of thin lines are seeds. A pixel on an edge joins the likest seed nearby."""
    change = _change(pixels)
    noisy = _is_compressed(pixels, change)
    calm: Array = (change <= (NOISY_STEP if noisy else STEP)).view(np.uint8)
    broad = cv2.morphologyEx(calm, cv2.MORPH_OPEN, square(3))
    calm = broad if noisy else calm  # compression leaves calm slivers of false color along edges
    count, seed = cv2.connectedComponents(calm, connectivity=4)
    lines, line = cv2.connectedComponents(_line_cores(pixels, broad, LINE * (1 + 0.7 * noisy)))
    if count + lines > 4 * MOST_SEEDS:
        return None
    np.add(line, count - 1, out=seed, where=line > 0)
    found = _seed_inks(pixels, seed, count, count + lines - 1, noisy)
    if found is None:
        return None
    colors, rows, ink = found
    ink = _grown(pixels, ink, rows, noisy)
    some = np.s_[::3, ::3]
    error = np.abs(rows[ink[some], np.arange(len(ink))[::3, None]] - pixels[some]).max(2)
    soft = cv2.dilate(change, square(7))[some] < EDGE
    if ((error > NOISY_STEP + 3) & soft).mean() > MOST_ERROR:
        return None
    return patches_of(ink, colors, rows)


def patches_of(ink: Array, colors: Array, rows: Array) -> Inks:
    label, inks, boxes, areas = np.zeros(ink.shape, np.int32), list[int](), [], []
    for each in range(len(colors)):
        mask = (ink == each).view(np.uint8)
        bounds = cv2.boundingRect(mask)
        if any(bounds):
            box = window_of(bounds)
            own, found, sizes = pieces_of(mask[box], 4)
            np.add(own, len(inks), out=label[box], where=own >= 0)
            inks += [each] * len(found)
            boxes.append(found + np.array([*bounds[:2], 0, 0]))
            areas.append(sizes)
    return Inks(colors, rows, label, np.array(inks), np.concatenate(boxes), np.concatenate(areas))


def _change(pixels: Array) -> Array:
    return strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, square(3)))


def _is_compressed(pixels: Array, change: Array) -> bool:
    """Whether color ripples beside its edges."""
    sideways = strongest(cv2.absdiff(pixels[::4, 1:], pixels[::4, :-1]))
    edges = (change[::4, 1:] > EDGE).view(np.uint8)
    beside = cv2.dilate(edges, np.ones((1, 13), np.uint8)) > cv2.dilate(edges, np.ones((1, 7), np.uint8))
    return bool(np.count_nonzero(sideways[beside]) > 0.25 * beside.sum())


def _line_cores(pixels: Array, calm: Array, least: float) -> Array:
    """A line too thin to be calm anywhere has a color that is no blend of the calm colors around it."""
    near = square(13)
    low = cv2.erode(cv2.copyTo(pixels, calm, np.full_like(pixels, 255)), near)
    high = cv2.dilate(cv2.copyTo(pixels, calm), near)
    beyond = strongest(cv2.max(cv2.subtract(low, pixels), cv2.subtract(pixels, high)))
    return ((beyond > least) & (beyond >= cv2.convertScaleAbs(cv2.dilate(beyond, square(3)), alpha=0.8))).view(np.uint8)


def _seed_inks(
    pixels: Array, seed: Array, calm_seeds: int, count: int, noisy: bool
) -> tuple[Array, Array, Array] | None:
    """The inks' colors, their colors in each row, and a map of them that is MOST_INKS where there is no seed."""
    height = len(seed)
    some, seen = seed[:, ::2].ravel(), pixels[:, ::2].reshape(-1, 3)
    areas = np.bincount(some, minlength=count)
    means = np.column_stack([np.bincount(some, channel, count) for channel in seen.T]) / np.maximum(areas, 1)[:, None]
    labs, row = to_lab(means.round().astype(np.uint8)), np.arange(height).repeat(len(some) // height)
    middles = (np.bincount(some, row, count) / np.maximum(areas, 1)).astype(int)
    areas[0] = 0
    sure = (areas >= SMALL * (1 + 2 * noisy)) & (np.arange(count) < calm_seeds)
    ink, waiting = np.full(count, MOST_INKS, np.uint8), 2 * areas >= LEAST_SEED
    colors: list[Array] = []
    rows: list[Array] = []
    gaps = np.full(count, np.inf)
    while waiting.any():
        first = int((waiting * areas).argmax())
        if len(colors) == MOST_INKS:
            return None
        shades = np.broadcast_to(means[first], (height, 3))
        if areas[first] > GRADED_SHARE * len(some):
            own = np.flatnonzero(some == first)[::5]
            counts = np.bincount(row[own], minlength=height)
            held = np.flatnonzero(counts)
            sums = [np.bincount(row[own], channel, height)[held] / counts[held] for channel in seen[own].T]
            if max(np.ptp(np.quantile(channel, (0.03, 0.97))) for channel in sums) > GRADED:
                shades = np.column_stack([np.interp(np.arange(height), held, channel) for channel in sums])
        gap = np.linalg.norm(labs - to_lab(shades.round().astype(np.uint8))[middles], axis=1)
        levels = np.abs(means - shades[middles]).max(1)  # near black, OKLab overstates a step of a few levels
        gap = np.minimum(gap, SAME * levels / NOISY_STEP)
        gap[first] = 0
        if not sure[first] and areas[first] < SMALL and _is_blend(means[first], np.reshape(colors, (-1, 3))):
            waiting &= gap > SAME_SMALL
            continue
        nearer = (gap < np.where(sure, SAME, SAME_SMALL * (1 + noisy))) & (gap < gaps) & (2 * areas >= LEAST_SEED)
        ink[nearer], gaps[nearer] = len(colors), gap[nearer]
        waiting &= ~nearer
        colors.append(means[first])
        rows.append(shades)
    if not colors:
        return None
    return np.round(colors).astype(np.uint8), np.array(rows, np.float32), ink.take(seed)


def _is_blend(color: Array, inks: Array) -> bool:
    toward, away = inks[:, None] - inks, color - inks
    along = ((toward * away).sum(2) / ((toward * toward).sum(2) + 1)).clip(0, 1)
    return bool((np.linalg.norm(away - along[..., None] * toward, axis=2) < 2 * NOISY_STEP).any())


def _grown(pixels: Array, seeds: Array, rows: Array, noisy: bool) -> Array:
    """Gives each pixel the ink of the likest seed nearby. Lightness counts for more if `noisy`, as JPEG blurs hue."""
    ink, width = seeds.copy(), seeds.shape[1]
    open_, least = seeds == MOST_INKS, np.full(seeds.size, np.inf, np.float32)
    for each, shades in enumerate(rows):
        close = dilated(seeds == each, 7 + 6 * noisy)
        places = np.flatnonzero(dilated(close, 9) & open_)  # the thin tip of a shape may be far from its seed
        off = pixels.reshape(-1, 3).take(places, 0) - shades.take(places // width, 0)
        gap = np.einsum("pc,pc->p", off, off) + 6 * noisy * np.square(np.einsum("pc,c->p", off, LUMA))
        gap += np.float32(LINE**2) * ~close.ravel()[places]
        nearer = gap < least[places]
        least[places[nearer]], ink.ravel()[places[nearer]] = gap[nearer], each
    while (lost := ink == MOST_INKS).any():
        ink[lost] = cv2.erode(ink, square(5))[lost]
    return ink
