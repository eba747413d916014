"""Simplifies a target picture into broad slabs of color, where the chain keeps to one color for long."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, length, resized
from painter.brush.style import CUT, BrushStyle
from painter.color.oklab import nearest_on_grid
from painter.model.target import TargetImage
from painter.target.drawing import region_means
from painter.target.edges import drawn_out
from painter.target.fusion import fused

BORDER_PRICE, USUAL_CONTRAST = 0.06, 0.06  # at a hold of 1, in a picture with this much local contrast in OKLab
CRISP_PRICE = 3.0  # a picture of flat shapes is simple already, so whole shapes must merge
SPARING = 6  # the further weight of a pixel that is spared
PATCHINESS = 1.0  # how much the artist's marks help to divide an even area into slabs
BOLDNESS = 0.45  # how much further a slab's color is moved from its surroundings, since merging dulls it
PURITY = 0.45  # of the way from a slab's mean color to the nearest in the palette
SLAB_BRUSH = 1.0  # by how much the brush grows in a slab
SLAB_MARKS = 0.25  # what is left there of the artist's marks
SMALL_REGION, EVEN = 0.01, 0.02  # a region this small a share of the canvas, or this even in color, is filled whole
LINE_AREA, RULE_WIDTH = 900, 15  # a region this large, and nearly all narrower than this, is a set of lines


def states_of(color: Array, palette: Array) -> Array:
    """The place in the palette of each pixel's color, nearly."""
    return nearest_on_grid(color.reshape(-1, 3), palette, 0.012).reshape(color.shape[:2])


def in_slabs(target: TargetImage, style: BrushStyle, palette: Array, hold: Array, spared: Array) -> TargetImage:
    """The target with its sticky colors merged into slabs, which are found at half size.

    `hold` is how much longer than usual each color's runs are, in powers of ten.
    """
    height, width = spared.shape
    crisp, marks = style.crisp >= CUT and not target.pictured, target.color - target.form
    form, small_marks, angle, small_spared, label = (
        np.ascontiguousarray(each[::2, ::2]) for each in (target.form, marks, target.angle, spared, target.label)
    )
    if crisp:
        lines = _narrow(target.label, RULE_WIDTH, len(target.washes))
        small = _filled_in(form, lines.take(label))
    else:  # drawn out, so that the borders run with the brush
        small = drawn_out(form, angle, (1 - small_spared) * np.float32(0.4 * (1 - style.crisp)))
        small += np.float32(PATCHINESS) * blur(drawn_out(small_marks, angle, np.full_like(angle, 0.5)), 1.5)
    held = blur(hold.astype(np.float32).take(states_of(small, palette)), 1.5)
    around = blur(small, 16.0)
    contrast = np.clip(length(small - around).mean(dtype=float) / USUAL_CONTRAST, 0.5, 1.2)
    price = np.float32(BORDER_PRICE * contrast**2 * (CRISP_PRICE if crisp else 1)) * held * held
    slabs = fused(small, 1 + SPARING * np.square(small_spared), price)
    if not crisp:
        slabs += np.float32(BOLDNESS) * held[..., None] * (slabs - blur(around, 19.0)).clip(-0.06, 0.06)
    slabs += np.float32(PURITY) * (palette.take(states_of(slabs, palette), 0) - slabs).clip(-0.04, 0.04)
    slabs = _enlarged(slabs, target.form)
    if crisp:
        slabs = _by_region(slabs, target, lines)
    held = resized(held, width, height)
    share = np.minimum(2.5 * held, 1)
    form = cv2.blendLinear(target.form, slabs, 1 - share, share)
    color = form + marks * cv2.merge([1 - np.float32(1 - SLAB_MARKS) * share] * 3)
    size = target.size * (1 + np.float32(SLAB_BRUSH * (1 - style.flat)) * held * (1 - spared))
    return replace(target, color=color, form=form, size=size, washes=region_means(color, target.label, target.washes))


def _narrow(label: Array, width: int, count: int) -> Array:
    """For each region, whether it is large, and yet nearly all narrower than this."""
    block = np.ones((width, width), np.uint8)
    inner = (cv2.erode(label, block) == cv2.dilate(label, block))[::2, ::2].ravel()
    some = label[::2, ::2].ravel()
    areas = np.bincount(some, minlength=count)
    return (np.bincount(some[inner], minlength=count) < 0.02 * areas) & (4 * areas > LINE_AREA)


def _filled_in(form: Array, gaps: Array) -> Array:
    """Each gap takes the color of the nearest pixel outside it, so that shapes can merge across the lines."""
    if gaps.all() or not gaps.any():
        return form
    _, source = cv2.distanceTransformWithLabels(gaps.view(np.uint8), cv2.DIST_L1, 3, labelType=cv2.DIST_LABEL_PIXEL)
    return form[~gaps].take(source.astype(np.intp) - 1, 0)


def _by_region(slabs: Array, target: TargetImage, lines: Array) -> Array:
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
