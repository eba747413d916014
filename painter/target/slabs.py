"""Simplifies a target picture into broad slabs of color, where the chain keeps to one color for long.

The slabs come from region fusion (Nguyen and Brown 2015). Neighbors merge when the error of giving them one color costs
less than the border between them. The price of a border rises round by round, so the weakest go first.
"""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, filled_in, label_means, length, resized
from painter.base.kernel import kernel, step
from painter.base.masks import square
from painter.brush.strokes import unevenness
from painter.brush.style import BrushStyle
from painter.color.oklab import nearest_on_grid
from painter.model.target import Target

BORDER_PRICE, USUAL_CONTRAST = 0.06, 0.06  # at a hold of 1, in a picture with this much local contrast in OKLab
CRISP_PRICE = 3.0  # a picture of flat shapes is simple already, so whole shapes must merge
SPARING = 6  # the further weight of a pixel that is spared
BOLDNESS = 0.45  # how much further a slab's color is moved from its surroundings, since merging dulls it
PURITY = 0.45  # of the way from a slab's mean color to the nearest in the palette
SLAB_BRUSH = 1.0  # by how much the brush grows in a slab
SMALL_REGION, EVEN = 0.01, 0.02  # a region this small a share of the canvas, or this even in color, is filled whole
LINE_AREA, RULE_WIDTH = 225, 8  # at half size, a region this large and nearly all this narrow is a set of lines
ROUNDS, RISE = 13, 1.9  # and the factor by which the price rises in each
BROAD = 500.0  # two slabs of about this weight resist merging twice as much
WEIGHT, PRICE = 3, 4  # the columns of a slab's row, after its color; all but the weight are means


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
        lines = _lines(label, len(target.washes))
        small = filled_in(small, ~lines.take(label))
    else:
        small = cv2.blendLinear(small, blur(small, 1.2), small_spared, 1 - small_spared)
    held = blur(hold.astype(np.float32).take(states_of(small, palette)), 1.5)
    around = blur(small, 16.0)
    contrast = np.clip(length(small - around).mean(dtype=float) / USUAL_CONTRAST, 0.5, 1.2)
    price = float(BORDER_PRICE * contrast**2 * (CRISP_PRICE if crisp else 1)) * held * held
    slabs = _fused(small, 1 + SPARING * np.square(small_spared), price)
    if not crisp:
        slabs += BOLDNESS * held[..., None] * (slabs - blur(around, 19.0)).clip(-0.06, 0.06)
    slabs += PURITY * (palette.take(states_of(slabs, palette), 0) - slabs).clip(-0.04, 0.04)
    slabs = cv2.medianBlur(cv2.resize(slabs, (width, height), interpolation=cv2.INTER_NEAREST), 3)
    if crisp:
        slabs = _by_region(slabs, target, lines)
    held = resized(held, width, height)
    share = np.minimum(2.5 * held, 1)
    color = cv2.blendLinear(target.color, slabs, 1 - share, share)
    size = target.size * (1 + SLAB_BRUSH * (1 - style.flat) * held * (1 - spared))
    return replace(target, color=color, size=size, washes=label_means(color[::2, ::2], label, target.washes))


def _lines(label: Array, count: int) -> Array:
    """For each region, whether it is a set of lines."""
    inner = cv2.morphologyEx(label, cv2.MORPH_GRADIENT, square(RULE_WIDTH)) == 0
    areas = np.bincount(label.ravel(), minlength=count)
    return (np.bincount(label[inner], minlength=count) < 0.02 * areas) & (areas > LINE_AREA)


def _by_region(slabs: Array, target: Target, lines: Array) -> Array:
    """A crisp hand fills a small or even region whole, with the slab that covers most of it. Lines stay as they are."""
    label, some = target.label[::2, ::2].ravel(), slabs[::2, ::2].reshape(-1, 3)
    areas = np.bincount(label, minlength=len(lines))
    middles = np.lexsort((some[:, 0], label))[np.minimum(areas.cumsum() - (areas + 1) // 2, len(label) - 1)]
    whole = np.where((lines | (areas == 0))[:, None], target.washes, some[middles])
    filled = (lines | (areas < SMALL_REGION * len(label)) | (unevenness(target) < EVEN**2)).take(target.label)
    return cv2.copyTo(whole.take(target.label, 0), filled.view(np.uint8), slabs)


def _fused(color: Array, weight: Array, price: Array) -> Array:
    """Each pixel's slab color. A pixel with more `weight` holds on to its own; `price` is that of a unit of border."""
    rows = np.dstack([color, weight, price]).reshape(weight.size, -1)
    slab = np.arange(weight.size)
    grid = slab.reshape(weight.shape)
    one, other = np.append(grid[:, :-1], grid[:-1]), np.append(grid[:, 1:], grid[1:])  # the two sides of each border
    for share in np.full(ROUNDS, RISE).cumprod() / RISE**ROUNDS:
        pairs, lengths = np.unique(np.minimum(one, other) << 32 | np.maximum(one, other), return_counts=True)
        _fuse(rows, slab, pairs, share * lengths)
        apart = np.flatnonzero(slab.take(one) != slab.take(other))
        one, other = slab.take(one.take(apart)), slab.take(other.take(apart))
    return rows[:, :3].take(grid, 0)


@kernel
def _fuse(rows: Array, slab: Array, pairs: Array, lengths: Array) -> None:
    """One round. A slab is known by its first pixel, and `pairs` holds two in the halves of each number."""
    for border in range(len(pairs)):
        first, second = _root(slab, pairs[border] >> 32), _root(slab, pairs[border] & 0xFFFFFFFF)
        one, other = rows[min(first, second)], rows[max(first, second)]
        share, hue = other[WEIGHT] / (one[WEIGHT] + other[WEIGHT]), (other[1] - one[1]) ** 2 + (other[2] - one[2]) ** 2
        moved = share * one[WEIGHT]
        error = moved * (1 + moved / BROAD) * ((other[0] - one[0]) ** 2 + 2.5 * hue)
        if first != second and error <= lengths[border] * min(one[PRICE], other[PRICE]):
            slab[max(first, second)] = min(first, second)
            for column in range(len(one)):
                one[column] += other[column] if column == WEIGHT else share * (other[column] - one[column])
    for pixel in range(len(slab)):
        slab[pixel] = slab[slab[pixel]]


@step
def _root(slab: Array, pixel: int) -> int:
    while slab[pixel] != pixel:
        pixel = slab[pixel]
    return pixel
