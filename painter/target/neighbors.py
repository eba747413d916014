"""Makes a target picture show a matrix: what follows what in the chain lies beside what in the picture.

The picture comes with the neighbors of some usual matrix, and only the difference from that one is painted. Colors that
change less often merge into slabs, colors that no longer follow each other part, and those that follow each other more
are dabbed into each other. Lengths are in pixels.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, length, noise, resized
from painter.brush.style import CUT, BrushStyle, ruled
from painter.color.oklab import nearest, nearest_on_grid, squared_distances
from painter.model.target import TargetImage
from painter.target.dabs import DAB, dabbed
from painter.target.drawing import region_means
from painter.target.edges import drawn_out
from painter.target.parting import PARTED, parted
from painter.target.slabs import slabs_of

SCALINGS = 30
FAINT = 1e-9
RARE_PAIR = 1e-5
UNLIKE = 0.07  # colors this far apart in OKLab plainly differ
SMALL_THING = 0.02  # a thing with less than this share of the canvas is spared

BORDER_PRICE, USUAL_CONTRAST = 0.055, 0.06  # at a hold of 1, in a picture with this much local contrast
PATCHINESS = 1.0  # how much the artist's marks help to divide an even area into slabs
BOLDNESS = 0.45  # how much further a slab's color is moved from its surroundings, since merging dulls it
SMALL_REGION, KEY_LINE_AREA = 0.01, 900
SLAB_BRUSH = 1.0  # by how much the brush grows in a slab
SLAB_MARKS = 0.25  # what is left there of the artist's marks
PURITY = 0.45  # of the way from a slab's mean color to the nearest in the palette

FAVORED = 1.25  # times what chance gives
FREE_COVER, FAVORED_COVER, MOST_COVER = 3.5, 1.9, 0.75  # the area of dabs for each share of steps gained, and its limit
STRAY = 0.03  # so few dabs would look like blemishes
NEAR = 0.115  # dabs within this distance of their ground are preferred, in OKLab
GRAYING = 0.05  # as are those that take less than this from its chroma
STROKES_PER_DAB = 2.8  # if dabs covered the canvas
GLOW = 1.2  # a dab's chroma is raised, since colors side by side mix to gray
BALANCE = 0.8  # how far the colors around the dabs lean the other way, so that the mixture stays true


def with_neighbors(
    target: TargetImage, style: BrushStyle, palette: Array, flows: Array, usual: Array | None, seed: int
) -> tuple[TargetImage, BrushStyle]:
    """The picture, and a style that will lay its slabs and dabs cleanly.

    `flows` and `usual` give the share of the steps from each color of `palette` to each. None is no change.
    """
    if usual is None or not flows.any():
        return target, style
    flows = flows + FAINT
    usual, shares = _scaled(usual + FAINT, flows), flows.sum(1) / flows.sum()
    unlike = np.minimum(squared_distances(palette, palette).astype(float) / UNLIKE**2, 1)
    changes, usual_changes = (((each + each.T) * unlike).sum(1) + FAINT for each in (flows, usual))
    hold = np.log10(usual_changes / changes).clip(0, 1.2).round(4)
    kept = flows / usual / np.minimum(np.minimum.outer(*[changes / usual_changes] * 2), 1)
    # A pair that passes what chance would give it is favored. Below that, a gain is only a loss of habit.
    chance = FAVORED * np.outer(flows.sum(1), flows.sum(0)) / flows.sum()
    gained, favored = (
        _both_ways((flows - least).clip(0) * unlike, flows) for least in (usual, np.maximum(FAVORED * usual, chance))
    )

    spared = _spared(target)
    if hold.max() > 0.02:
        target = _merged(target, style, palette, hold, spared)
    dabbing = _dabbing(_rows((flows + flows.T) * unlike * _harmony(palette)), (gained - favored).sum(1), favored)
    if dabbing.cover.max() > 0.01:
        target = _broken(target, style, palette, dabbing, spared, np.random.default_rng(seed))
    kept = np.minimum(kept, kept.T) + (unlike == 0)
    if (np.outer(shares, shares) * (kept < PARTED)).max() > RARE_PAIR:
        target = parted(target, _states(target.color, palette), palette, shares, kept)
    held, broken = min(float((shares * hold).sum()), 1), min(4 * float((shares * dabbing.cover).sum()), 1)
    return target, replace(
        style,
        feathering=1 - 0.9 * max(held, broken),
        purity=style.purity * (1 - 0.85 * held),
        length=style.length - 0.7 * broken * style.flat * max(style.length - 1.5, 0),
        squared=broken * style.flat * ruled(style.hand),
        pointed=style.pointed + broken * style.flat * (1 - ruled(style.hand)) * (1 - style.pointed),
    )


def _scaled(usual: Array, flows: Array) -> Array:
    """With the amounts of each color that `flows` has (Sinkhorn 1967), since the scene has seen to those."""
    for _ in range(SCALINGS):
        usual = usual * (flows.sum(0) / usual.sum(0))
        usual *= (flows.sum(1) / usual.sum(1))[:, None]
    return usual


def _spared(target: TargetImage) -> Array:
    """From 0 to 1, how much each pixel matters to reading the picture: small things, and detail near the focus."""
    height, width = target.thing.shape
    shares = np.bincount(target.thing[::2, ::2].ravel(), minlength=target.thing.max() + 1) * 4 / target.thing.size
    small = (1 - np.sqrt(shares / SMALL_THING)).clip(0).astype(np.float32).take(target.thing)
    form = resized(target.form, width // 4 + 1, height // 4 + 1)
    detail = blur(length(form - blur(form, 2.0)), 2.0)
    y, x = np.indices(detail.shape) / len(detail)
    across, down = target.focus or (width / height / 2, 0.45)
    near = 1 / (1 + (np.square(x - across) + np.square(y - down)) / 0.25**2)
    striking = (detail / (detail.mean() + 0.004) * near - 0.5).clip(0, 0.8)
    return np.maximum(small, resized(striking.astype(np.float32), width, height))


def _states(color: Array, palette: Array) -> Array:
    return nearest_on_grid(color.reshape(-1, 3), palette, 0.012).reshape(color.shape[:2])


def _merged(target: TargetImage, style: BrushStyle, palette: Array, hold: Array, spared: Array) -> TargetImage:
    """`hold` is how many powers of ten longer each color keeps on than usual."""
    height, width = spared.shape
    half = width // 2 + 1, height // 2 + 1
    form = drawn_out(target.form, target.angle, (1 - spared) * np.float32(0.8 * (1 - style.crisp)))
    marks = drawn_out(target.color - target.form, target.angle, np.ones_like(spared))
    small = cv2.resize(form + np.float32(PATCHINESS) * blur(marks, 3.0), half, interpolation=cv2.INTER_NEAREST)
    held = blur(hold.astype(np.float32).take(_states(small, palette)), 1.5)
    weight = 1 + 6 * np.square(resized(spared, *half))
    contrast = np.clip(length(small - blur(small, 12.0)).mean(dtype=float) / USUAL_CONTRAST, 0.5, 1.2)
    slabs = slabs_of(small, weight, np.float32(BORDER_PRICE * contrast**2) * held * held)
    slabs += np.float32(BOLDNESS) * held[..., None] * (slabs - blur(small, 25.0)).clip(-0.06, 0.06)
    slabs = _purified(slabs, palette)
    slabs = _enlarged(slabs, form)
    if style.crisp >= CUT and not target.pictured:
        slabs = _by_region(slabs, target)
    share = resized(np.minimum(2.5 * held, 1), width, height)
    form = cv2.blendLinear(target.form, slabs, 1 - share, share)
    marks = (target.color - target.form) * (1 - np.float32(1 - SLAB_MARKS) * share)[..., None]
    size = target.size * (1 + np.float32(SLAB_BRUSH) * resized(held, width, height) * (1 - spared))
    color = form + marks
    return replace(target, color=color, form=form, size=size, washes=region_means(color, target.label, target.washes))


def _purified(slabs: Array, palette: Array) -> Array:
    return slabs + np.float32(PURITY) * (palette.take(_states(slabs, palette), 0) - slabs).clip(-0.04, 0.04)


def _by_region(slabs: Array, target: TargetImage) -> Array:
    """A crisp hand fills a small region whole, with the slab that is in its middle. Key lines stay as they are."""
    height, width = target.label.shape
    label, count = target.label.ravel(), len(target.washes)
    areas = np.bincount(label, minlength=count)
    inner = cv2.erode(target.label, np.ones((3, 3))) == cv2.dilate(target.label, np.ones((3, 3)))
    lines = (np.bincount(label[inner.ravel()], minlength=count) < 0.5 * areas) & (areas > KEY_LINE_AREA)
    whole = np.where(lines[:, None], target.washes, region_means(slabs, target.label, target.washes))
    filled = (lines | (areas < SMALL_REGION * height * width)).take(target.label)
    return cv2.copyTo(whole.take(target.label, 0), filled.view(np.uint8), slabs)


def _enlarged(slabs: Array, form: Array) -> Array:
    """At the size of `form`. Each pixel takes that of the slabs around it whose color is nearest its own."""
    height, width = form.shape[:2]
    large = cv2.resize(slabs, (width + 2, height + 2), interpolation=cv2.INTER_NEAREST)
    best = np.ascontiguousarray(large[:height, :width])
    least = length(best - form)
    for down, across in ((0, 2), (2, 0), (2, 2)):
        other = large[down : down + height, across : across + width]
        gap = length(other - form)
        best, least = cv2.copyTo(other, (gap < least).view(np.uint8), best), np.minimum(least, gap)
    return cv2.medianBlur(best, 3)


def _harmony(palette: Array) -> Array:
    """How well each color serves as a dab on each: plainly of another hue, yet near enough to keep the form."""
    hue = squared_distances(palette[:, 1:], palette[:, 1:]).astype(float)
    far = (squared_distances(palette[:, :1], palette[:, :1]) + hue) / NEAR**2
    a, b = palette[:, 1:].T.astype(float)
    chroma = np.sqrt(a * a + b * b)
    graying = (chroma[:, None] - (np.outer(a, a) + np.outer(b, b)) / (chroma[:, None] + 0.005)).clip(0) / GRAYING
    return far * (0.03**2 + np.minimum(hue, 0.05**2)) * (0.015 + chroma) / (1 + far**4) / (1 + graying**3)


def _rows(weights: Array) -> Array:
    return weights / (weights.sum(1, keepdims=True) + 1e-300)


def _both_ways(part: Array, flows: Array) -> Array:
    """As a share of each color's steps, to it or from it."""
    return (part + part.T) / (flows + flows.T).sum(1, keepdims=True)


class Dabbing(NamedTuple):
    """For each color of the ground."""

    cover: Array  # the area of the dabs on it, for each unit of its own
    odds: Array  # of each color of dab
    free: Array  # the share of the dabs that are chosen for harmony, and not because the matrix favors them


def _dabbing(harmonious: Array, loosened: Array, favored: Array) -> Dabbing:
    free = np.minimum(FREE_COVER * loosened * np.sqrt(np.sqrt(loosened.clip(0))), MOST_COVER)
    bound = np.minimum(FAVORED_COVER * favored.sum(1), MOST_COVER)
    free, bound = ((each - STRAY).clip(0) for each in (free, bound))
    odds = free[:, None] * harmonious + bound[:, None] * _rows(favored * favored)
    return Dabbing(np.minimum(free + bound, MOST_COVER), odds, free / (free + bound + FAINT))


def _broken(
    target: TargetImage, style: BrushStyle, palette: Array, dabbing: Dabbing, spared: Array, rng: Generator
) -> TargetImage:
    cover, free = dabbing.cover, dabbing.free
    height, width = spared.shape
    square = ruled(style.hand) * style.flat
    slender = np.interp(square, (0, 1), (np.clip(0.5 * style.length + 0.5, 2, 4.5), 1))
    area = STROKES_PER_DAB * spared.size / style.strokes
    spacing = float(np.sqrt(area))
    y, x = np.mgrid[: int(height / spacing) + 1, : int(width / spacing) + 1].reshape(2, -1)
    dice = rng.random((6, len(x)))
    dice[:3] += square * (0.5 - dice[:3])  # a ruled hand lays tiles
    x, y = np.minimum((x + dice[0]) * spacing, width - 1), np.minimum((y + dice[1]) * spacing, height - 1)
    at = y.astype(int), x.astype(int)
    beneath = target.color[at]
    ground = nearest(beneath, palette)

    # Dabs gather in drifts, and each drift favors some colors, as a brush that is loaded once makes several marks.
    drift, taste = ((1 - square) * noise(rng, width, height, across, down)[at] for across, down in ((70, 36), (50, 30)))
    scale = target.size[at].clip(0.6, 1.05) * (0.7 + 0.6 * dice[2]) * (1 - 0.35 * spared[at])
    chance = (
        cover[ground]
        * (1 + 0.3 * drift).clip(0.3, 1.7)
        * (1 - 0.9 * spared[at])
        * (1 - 0.3 * square)
        / np.maximum(scale, 0.8) ** 2
    )
    order = np.argsort(palette[:, 1] + palette[:, 2], kind="stable")
    odds = dabbing.odds[:, order].cumsum(1)
    picked = ((0.6 + 0.4 * square) * dice[3] + 0.25 * taste) % 1 * odds[ground, -1]
    state = order[(odds[ground] < picked[:, None]).sum(1).clip(max=len(order) - 1)]
    laid = np.flatnonzero(dice[4] < chance)
    laid = laid[np.argsort(dice[5, laid], kind="stable")]

    dabs = np.zeros(len(laid), DAB)
    taper = 0.75 * (1 - square) * (1 - 0.6 * style.planes)
    radius = np.sqrt(area / (4 * slender * (1 - taper / 3))) * scale
    dabs["x"], dabs["y"], dabs["taper"], dabs["square"] = x[laid], y[laid], taper, square
    dabs["radius"], dabs["reach"] = radius[laid], slender * radius[laid]
    top = dabbed(dabs, cv2.merge(cv2.polarToCart(np.ones_like(target.angle), target.angle)), target.form)

    glow = 1 + (GLOW - 1) * free[ground[laid], None] * (0, 1, 1)
    dabbed_on = np.vstack([palette[state[laid]] * glow, palette[:1]]).astype(np.float32).take(top, 0)
    mask = (top >= 0).view(np.uint8)
    balance = np.float32(BALANCE * (1 - style.flat) * free[ground[laid]].sum() / max(len(laid), 1))
    shift = balance * blur(cv2.subtract(dabbed_on, target.color, mask=mask), 7.0).clip(-0.03, 0.03)
    color, form = (cv2.copyTo(dabbed_on, mask, each - shift) for each in (target.color, target.form))
    return replace(target, color=color, form=form)
