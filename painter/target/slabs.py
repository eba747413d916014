"""Simplifies a target picture into broad slabs of color, where the chain keeps to one color for long.

The slabs come from region fusion (Nguyen and Brown 2015). Neighbors merge when the error of giving them one color costs
less than the border between them. The price of a border rises round by round, so the weakest go first.
"""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, filled_in, length, resized
from painter.base.kernel import kernel, step
from painter.brush.style import BrushStyle
from painter.color.oklab import nearest_on_grid
from painter.model.target import Target
from painter.target.aiming import region_means

BORDER_PRICE, USUAL_CONTRAST = 0.06, 0.06  # at a hold of 1, in a picture with this much local contrast in OKLab
CRISP_PRICE = 3.0  # a picture of flat shapes is simple already, so whole shapes must merge
SPARING = 6  # the further weight of a pixel that is spared
BOLDNESS = 0.45  # how much further a slab's color is moved from its surroundings, since merging dulls it
PURITY = 0.45  # of the way from a slab's mean color to the nearest in the palette
SLAB_BRUSH = 1.0  # by how much the brush grows in a slab
SMALL_REGION, EVEN = 0.01, 0.02  # a region this small a share of the canvas, or this even in color, is filled whole
LINE_AREA, RULE_WIDTH = 900, 15  # a region this large, and nearly all narrower than this, is a set of lines
ROUNDS, RISE = 13, 1.9  # and the factor by which the price rises in each
BROAD = 500.0  # two slabs of about this weight resist merging twice as much
SUMS = 6  # of a slab: its weight, and its weighted lightness, a, b, chroma and price


def states_of(color: Array, palette: Array) -> Array:
    """The place in the palette of each pixel's color, nearly."""
    return nearest_on_grid(color.reshape(-1, 3), palette, 0.012).reshape(color.shape[:2])


def in_slabs(target: Target, style: BrushStyle, palette: Array, hold: Array, spared: Array) -> Target:
    """The target with its sticky colors merged into slabs, which are found at half size.

    `hold` is how much longer than usual each color's runs are, in powers of ten.
    """
    height, width = spared.shape
    crisp = not target.pictured
    small, small_spared, label = (np.ascontiguousarray(each[::2, ::2]) for each in (target.color, spared, target.label))
    if crisp:  # shapes can merge across the lines between them
        lines = _narrow(target.label, RULE_WIDTH, len(target.washes))
        small = filled_in(small, ~lines.take(label))
    else:
        small = cv2.blendLinear(small, blur(small, 1.2), small_spared, 1 - small_spared)
    held = blur(hold.astype(np.float32).take(states_of(small, palette)), 1.5)
    around = blur(small, 16.0)
    contrast = np.clip(length(small - around).mean(dtype=float) / USUAL_CONTRAST, 0.5, 1.2)
    price = np.float32(BORDER_PRICE * contrast**2 * (CRISP_PRICE if crisp else 1)) * held * held
    slabs = _fused(small, 1 + SPARING * np.square(small_spared), price)
    if not crisp:
        slabs += np.float32(BOLDNESS) * held[..., None] * (slabs - blur(around, 19.0)).clip(-0.06, 0.06)
    slabs += np.float32(PURITY) * (palette.take(states_of(slabs, palette), 0) - slabs).clip(-0.04, 0.04)
    slabs = _enlarged(slabs, target.color)
    if crisp:
        slabs = _by_region(slabs, target, lines)
    held = resized(held, width, height)
    share = np.minimum(2.5 * held, 1)
    color = cv2.blendLinear(target.color, slabs, 1 - share, share)
    size = target.size * (1 + np.float32(SLAB_BRUSH * (1 - style.flat)) * held * (1 - spared))
    return replace(target, color=color, size=size, washes=region_means(color, target.label, target.washes))


def _narrow(label: Array, width: int, count: int) -> Array:
    """For each region, whether it is large, and yet nearly all narrower than this."""
    block = np.ones((width, width), np.uint8)
    inner = (cv2.erode(label, block) == cv2.dilate(label, block))[::2, ::2].ravel()
    some = label[::2, ::2].ravel()
    areas = np.bincount(some, minlength=count)
    return (np.bincount(some[inner], minlength=count) < 0.02 * areas) & (4 * areas > LINE_AREA)


def _by_region(slabs: Array, target: Target, lines: Array) -> Array:
    """A crisp hand fills a small or even region whole, with the slab that covers most of it. Lines stay as they are."""
    label, count = target.label[::2, ::2].ravel(), len(target.washes)
    some, areas = slabs[::2, ::2].reshape(-1, 3), np.bincount(label, minlength=count)
    spread = np.bincount(label, length(target.color[::2, ::2] - target.washes[target.label[::2, ::2]]).ravel(), count)
    middles = np.lexsort((some[:, 0], label))[np.minimum(areas.cumsum() - (areas + 1) // 2, len(label) - 1)]
    whole = np.where((lines | (areas == 0))[:, None], target.washes, some[middles])
    filled = (lines | (areas < SMALL_REGION * len(label)) | (spread < EVEN * areas)).take(target.label)
    return cv2.copyTo(whole.take(target.label, 0), filled.view(np.uint8), slabs)


def _enlarged(slabs: Array, form: Array) -> Array:
    """At the size of `form`. Each pixel takes that of the slabs around it whose color is nearest its own."""
    height, width = form.shape[:2]
    large = cv2.resize(
        np.pad(slabs, ((0, 1), (0, 1), (0, 0)), "edge"), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST
    )
    best, other = np.ascontiguousarray(large[:height, :width]), large[1 : height + 1, 1 : width + 1]
    nearer = length(cv2.subtract(other, form)) < length(best - form)
    return cv2.medianBlur(cv2.copyTo(other, nearer.view(np.uint8), best), 3)


def _fused(color: Array, weight: Array, price: Array) -> Array:
    """Each pixel's slab color. A pixel with more `weight` holds on to its own; `price` is that of a unit of border."""
    height, width = weight.shape
    sums = np.empty((weight.size, SUMS), np.float32)
    sums[:, 0], sums[:, 1:4], sums[:, 5] = weight.ravel(), color.reshape(-1, 3), price.ravel()
    sums[:, 4] = np.sqrt(sums[:, 2] * sums[:, 2] + sums[:, 3] * sums[:, 3])
    pixels = np.arange(weight.size, dtype=np.int32).reshape(height, width)
    borders = np.ones((2, height, width, 3), np.int32)
    borders[..., 0] = borders[..., 1] = pixels
    borders[0, :, :-1, 1] += 1
    borders[1, :-1, :, 1] += width
    slab = pixels.ravel()
    _fuse(sums, slab, borders.transpose(1, 2, 0, 3).reshape(-1, 3), np.empty(4 * weight.size, np.int32))
    # A mean of unlike hues is gray, so a slab gets back some of the chroma of its parts.
    roots = np.flatnonzero(slab == np.arange(len(slab)))
    own = np.sqrt(np.square(sums[roots, 2:4]).sum(1))
    sums[roots, 2:4] *= np.minimum(sums[roots, 4] / (own + np.float32(1e-6)), np.float32(1.4))[:, None]
    return np.ascontiguousarray(sums[:, 1:4]).take(slab, 0).reshape(color.shape)


@kernel(_nrt=False)
def _fuse(means: Array, slab: Array, borders: Array, table: Array) -> None:
    """A border is two slabs and a length. Leaves each pixel's slab in `slab`, and the slab's means in its row."""
    count, share = len(borders), np.float32(RISE ** (1 - ROUNDS))
    for _ in range(ROUNDS):
        for border in range(count):
            one, other = _root(slab, borders[border, 0]), _root(slab, borders[border, 1])
            if one != other:
                _merge_if_cheaper(means, slab, min(one, other), max(one, other), share * np.float32(borders[border, 2]))
        count, share = _joined(borders, count, slab, table), share * np.float32(RISE)
    for pixel in range(len(slab)):
        slab[pixel] = slab[slab[pixel]]


@step
def _root(slab: Array, pixel: int) -> int:
    place = np.uint32(pixel)
    while slab[place] != place:
        slab[place] = slab[np.uint32(slab[place])]
        place = np.uint32(slab[place])
    return place  # type: ignore[return-value]


@step
def _merge_if_cheaper(means: Array, slab: Array, one: int, other: int, length: np.float32) -> None:
    lighter, redder, yellower = (
        means[other, 1] - means[one, 1],
        means[other, 2] - means[one, 2],
        means[other, 3] - means[one, 3],
    )
    share = means[other, 0] / (means[one, 0] + means[other, 0])
    error = share * means[one, 0] * (lighter * lighter + np.float32(2.5) * (redder * redder + yellower * yellower))
    error *= np.float32(1) + share * means[one, 0] / np.float32(BROAD)
    if error <= length * min(means[one, 5], means[other, 5]):
        slab[other] = one
        means[one, 0] += means[other, 0]
        for column in range(1, SUMS):
            means[one, column] += share * (means[other, column] - means[one, column])


@step
def _joined(borders: Array, count: int, slab: Array, table: Array) -> int:
    """Drops the borders inside a slab, and adds up those between the same two, through a hash table."""
    size, kept = np.uint64(2 * count), 0
    for place in range(2 * count):
        table[place] = -1
    for border in range(count):
        one, other = _root(slab, borders[border, 0]), _root(slab, borders[border, 1])
        if one == other:
            continue
        one, other, length = min(one, other), max(one, other), borders[border, 2]
        place = int(np.int64(np.uint64(np.uint32(one * 2654435761 + other * 2246822519)) * size >> np.uint64(32)))
        while table[place] >= 0 and (borders[table[place], 0] != one or borders[table[place], 1] != other):
            place = place + 1 if place + 1 < 2 * count else 0
        if table[place] >= 0:
            borders[table[place], 2] += length
        else:
            table[place], borders[kept, 0], borders[kept, 1], borders[kept, 2] = kept, one, other, length
            kept += 1
    return kept
