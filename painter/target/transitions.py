"""Makes a target picture show a matrix: what follows what in the chain lies beside what in the picture.

The picture comes with the neighbors of some usual matrix, and only the difference from that one is painted. Colors that
change less often merge into slabs, those that follow each other more are dabbed into each other, and those that no
longer follow each other part.
"""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import at, blur, depth_in, filled_in, heading_of, label_means, length, resized, square
from painter.base.kernel import kernel, step
from painter.base.sinkhorn import sinkhorn
from painter.brush.strokes import unevenness
from painter.brush.style import BrushStyle
from painter.color.oklab import chroma_of, nearest, nearest_on_grid, squared_distances
from painter.model.painting import Surface
from painter.model.strokes import Regions, Strokes, Tip
from painter.model.target import Target
from painter.render.replay import topmost

FAINT = 1e-9  # added to every flow, so that each has a ratio
UNLIKE = 0.07  # colors this far apart in OKLab plainly differ
FAVORED = 1.25  # a pair is favored if it is this much commoner than both chance and the usual matrix make it
LEAST_HOLD, MOST_HOLD = 0.02, 1.2
RARE_PAIR = 5e-4  # two colors that have lost less than this share of all meetings need no parting
SMALL_THING = 0.02  # a thing with less than this share of the canvas is spared
TILE_LENGTH = 0.35  # of a stroke whose square ends make it a tile, in radii
FOCUS_REACH, UNFOCUSED_REACH = 0.25, 0.45  # how far around the focus, or the middle, detail is spared
PARTED = 0.5  # the share of their usual meetings at which two colors begin to part
GAP = 9  # between colors that never follow each other; less if many pairs part, or all would be outlines
SPARED = 0.7  # pixels that are spared this much are left alone
MINGLED, SORTING = 0.13, 14.0  # colors this near in OKLab are first sorted into areas about this large
MOST_PAIRS = 8  # only those that meet most are parted
SCARCE = 1e-3  # a color with less than this share of the strokes is too scarce to go between


def with_transitions(
    target: Target, style: BrushStyle, palette: Array, flows: Array, usual: Array | None, seed: int
) -> tuple[Target, BrushStyle]:
    """The picture, and a style that will lay its slabs and dabs cleanly.

    `flows` and `usual` give the share of the steps from each color of `palette` to each. None is no change.
    """
    if usual is None or not flows.any():
        return target, style
    flows = flows + FAINT
    usual = sinkhorn(usual + FAINT, flows.sum(1), flows.sum(0))  # the picture has these amounts already
    shares = flows.sum(1) / flows.sum()
    chance = np.outer(shares, flows.sum(0))
    unlike = np.minimum(squared_distances(palette, palette).astype(float) / UNLIKE**2, 1)

    def of_each_color(part: Array) -> Array:
        """The changes of color in this part of the flows, as shares of each color's steps, to it or from it."""
        return (part + part.T).clip(0) * unlike / (flows + flows.T).sum(1, keepdims=True)

    changing = (of_each_color(flows).sum(1) + FAINT) / (of_each_color(usual).sum(1) + FAINT)
    hold = (-np.log10(changing)).clip(0, MOST_HOLD).round(4)  # rounded, since logarithms differ from CPU to CPU
    gained = of_each_color((flows - usual).clip(0))
    favored = of_each_color((flows - FAVORED * np.maximum(usual, chance)).clip(0))
    held = min((shares * hold).sum(), 1)
    calm = max(1 - 2 * held, 0)  # in a picture of slabs, the few colors that change more are not dabbed about
    loosened = calm * (gained - favored).sum(1)
    covers = dab_covers(of_each_color(flows), loosened, calm * favored, palette, shares, style.ruled)
    # A pair has kept its meetings if it has lost no more than its colors have with all others.
    kept = flows / np.minimum(usual, FAVORED * chance) / np.minimum(np.minimum.outer(changing, changing), 1)
    urge = (1 - np.minimum(kept, kept.T) / PARTED).clip(0)
    urgency = np.triu(urge * (usual + usual.T), 1)
    pairs = np.argwhere(urgency > RARE_PAIR)[np.argsort(-urgency[urgency > RARE_PAIR], kind="stable")[:MOST_PAIRS]]

    spared = _spared(target)
    if hold.max() > LEAST_HOLD:
        target = in_slabs(target, style, palette, hold, spared)
    if covers.any():
        target = broken_up(target, style, palette, covers, spared, seed)
    if len(pairs):
        target, style = _parted(target, palette, shares, urge, pairs, spared), replace(style, unevenness=0.0)
    return target, _suited(style, held, min(4 * (shares[:, None] * covers).sum(), 1))


def _spared(target: Target) -> Array:
    """From 0 to 1, how much each pixel matters to reading the picture: small things, and detail near the focus."""
    height, width = target.thing.shape
    shares = np.bincount(target.thing[::2, ::2].ravel(), minlength=target.thing.max() + 1) * 4 / target.thing.size
    small = (1 - np.sqrt(shares / SMALL_THING)).clip(0).astype(np.float32).take(target.thing)
    form = blur(np.ascontiguousarray(target.color[::4, ::4]), 0.7)
    detail = blur(length(form - blur(form, 2.0)), 2.5)
    y, x = np.indices(detail.shape) / len(detail)
    across, down = target.focus or (width / height / 2, 0.35)
    reach = FOCUS_REACH if target.focus else UNFOCUSED_REACH
    near = 1 / (1 + (np.square(x - across) + np.square(y - down)) / reach**2)
    striking = (1.2 * detail / (detail.mean(dtype=float) + 0.003) * near - 0.55).clip(0, 0.8)
    return np.maximum(small, resized(striking.astype(np.float32), width, height))


def _suited(style: BrushStyle, held: float, broken: float) -> BrushStyle:
    """The style for laying slabs and dabs with clean edges. A flat hand gets a square or pointed tip for its dabs."""
    tipped = min(5 * broken, 1) * style.flat  # even a few dabs must have their shape
    tiled, tapered = tipped * style.ruled, tipped * (1 - style.ruled)
    return replace(
        style,
        feathering=1 - 0.9 * max(held, broken),
        unevenness=style.unevenness * max(1 - 3 * held - broken, 0),
        length=style.length - 0.7 * tapered * max(style.length - 1.5, 0) - tiled * (style.length - TILE_LENGTH),
        squared=tiled,
        pointed=style.pointed + tapered * (1 - style.pointed),
    )


def _parted(target: Target, palette: Array, shares: Array, urge: Array, pairs: Array, spared: Array) -> Target:
    """The target with these pairs of colors moved apart, each by its `urge` from 0 to 1."""
    states = states_of(target.color, palette)
    before, gaps = states, squared_distances(palette, palette)
    for pair in pairs:
        rarer, commoner = sorted(pair, key=shares.__getitem__)
        strength = urge[rarer, commoner]
        if gaps[rarer, commoner] < MINGLED**2:
            states = _sorted(states, rarer, commoner, SORTING * strength + 0.5)
        fit = (urge[rarer] == 0) & (urge[commoner] == 0) & (shares > SCARCE)
        fit[[rarer, commoner]] = False
        if fit.any():
            between = np.where(fit, gaps[rarer] + 0.3 * gaps[commoner], np.inf).argmin()
            near = depth_in(states != commoner, 3) < GAP * strength / np.sqrt(len(pairs))
            states = np.where(near & (states == rarer), between, states)
    moved, colors = ((states != before) & (spared < SPARED)).view(np.uint8), palette.take(states, 0)
    return replace(target, color=cv2.copyTo(colors, moved, target.color.copy()))


def _sorted(states: Array, one: int, other: int, reach: float) -> Array:
    """Each place goes to the color that is commoner around it, and both keep about their areas."""
    sides = (states == one).astype(np.float32) - (states == other)
    either, lead = sides != 0, blur(sides, reach)
    if not either.any():
        return states
    even = np.quantile(lead[either], np.mean(sides[either] < 0), method="lower")
    return np.where(either, np.where(lead > even, one, other), states)


# Slabs come from region fusion (Nguyen and Brown 2015). Neighbors merge when the error of giving them one color costs
# less than the border between them. The price of a border rises round by round, so the weakest go first.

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


# Dabs break the color where the chain changes more freely than the picture does. Each lies along the brush's direction,
# and keeps to the form on which it starts. Lengths are in pixels.

FREE_COVER, FAVORED_COVER, MOST_COVER = 4.3, 1.9, 0.82  # the area of dabs for each share of steps gained, and its limit
STRAY = 0.03  # so few dabs would look like blemishes
NEAR, RULED_NEAR = 0.13, 0.5  # dabs within this distance of their ground are preferred, in OKLab
NEAR_SHARE = 0.55  # of the palette's spread, if that is less: the forms of a misty picture are easily lost
GRAYING = 0.05  # dabs that take less than this from their ground's chroma are preferred too
STROKES_PER_DAB = 2.5  # if dabs covered the canvas
MOST_DABS = 16_000  # more would be too small to see
OTHER_FORM, FORM_WEIGHTS = 0.09, np.array([1, 1.4, 1.4], np.float32)  # a difference in OKLab at which a dab stops
GLOW = np.array([1, 1.15, 1.15], np.float32)  # a dab's chroma is raised, since colors side by side mix to gray
TILE_BRUSH = np.array([0.3, 3], np.float32)  # a ruled hand only tidies the ground, and lays a tile with a broad stroke
STARK = 0.35  # a dab this much lighter or darker than its ground is half as wide


def dab_covers(changes: Array, loosened: Array, favored: Array, palette: Array, shares: Array, ruled: float) -> Array:
    """On each color of ground, the share of its area that dabs of each color cover.

    The first three are parts of each color's steps: its `changes` to each other, and what it has gained of them.
    A gain for a `favored` color is shown by dabs of that color. The rest, `loosened`, may be shown by any that follows.
    """
    spread = np.sqrt((np.outer(shares, shares) * squared_distances(palette, palette)).sum())
    near = np.clip(NEAR_SHARE * spread, 0.55 * NEAR, NEAR)
    harmony = _harmony(palette.astype(float), near + (RULED_NEAR - near) * ruled)
    free = _shared_out(FREE_COVER * loosened * np.sqrt(np.sqrt(loosened.clip(0))), changes * harmony)
    return free + _shared_out(FAVORED_COVER * favored.sum(1), favored * favored)


def _shared_out(cover: Array, weights: Array) -> Array:
    return (cover.clip(STRAY, MOST_COVER) - STRAY)[:, None] * weights / (weights.sum(1, keepdims=True) + 1e-300)


def _harmony(palette: Array, near: float) -> Array:
    """How well each color serves as a dab on each: plainly of another hue, yet near enough to keep the form."""
    hue, far = squared_distances(palette[:, 1:], palette[:, 1:]), squared_distances(palette, palette) / near**2
    (_, a, b), chroma = palette.T, chroma_of(palette)
    lost = (chroma[:, None] - (np.outer(a, a) + np.outer(b, b)) / (chroma[:, None] + 0.005)).clip(0)
    graying = lost / GRAYING * min(NEAR / near, 1)
    vivid = (0.03**2 + hue.clip(max=0.05**2)) * (0.015 + chroma)
    return far * vivid / (1 + np.square(far * far)) / (1 + graying * graying * graying)


def broken_up(target: Target, style: BrushStyle, palette: Array, covers: Array, spared: Array, seed: int) -> Target:
    """A dab depends only on the picture beneath it, so a change to one thing moves no dab elsewhere."""
    (height, width), rng, square = spared.shape, np.random.default_rng(seed), style.ruled
    spacing = np.sqrt(STROKES_PER_DAB * width / height / min(style.strokes, MOST_DABS))
    cells = rng.permutation(np.mgrid[: width / height / spacing, : 1 / spacing].reshape(2, -1).T)
    jitter = 0.5 + (1 - square) * (rng.random((len(cells), 3)) - 0.5)  # a ruled hand lays tiles in rows
    middles, (luck, choice) = (cells + jitter[:, :2]) * spacing, rng.random((2, len(cells)))
    ground, sparing = nearest(at(target.color, middles), palette), at(spared, middles)
    scale = at(target.size, middles).clip(0.6 + 0.4 * square, 1.05) * (0.7 + 0.6 * jitter[:, 2]) * (1 - 0.35 * sparing)
    cover = covers.sum(1)[ground]
    laid = luck * scale.clip(0.8) ** 2 < cover.clip(max=MOST_COVER) * (1 - 0.9 * sparing) * (1 - 0.42 * square)
    if not laid.any():
        return target
    middles, ground = middles[laid], ground[laid]
    colors = palette[(covers.cumsum(1)[ground, :-1] < (choice * cover)[laid, None]).sum(1)]

    slender = np.interp(square, (0, 1), (np.clip(0.5 * style.length + 0.5, 2, 4.5), 0.85))
    radius = spacing / np.sqrt(slender * (2.2 + 1.8 * square)) * scale[laid] * (1 - 0.25 * square)
    stark = (1 - square) * np.square((colors - palette[ground])[:, 0] / STARK).clip(max=1)
    reach = (slender * radius)[:, None] * np.column_stack(heading_of(at(target.angle, middles)))
    ends, tip = np.stack([middles - reach, middles + reach], 1), Tip.SQUARE if square > 0.5 else Tip.POINTED
    dabs = Strokes.of(ends, 2 * radius / (1 + stark), 0, tip=tip)
    top = topmost(Surface(width / height, np.zeros(3, int), dabs, Regions.none(), "flat", 0), (width, height))

    form = blur(target.color, 1.5) * FORM_WEIGHTS
    mask = ((top >= 0) & (length(form - at(form, middles).take(top, 0)) < OTHER_FORM)).view(np.uint8)
    color = cv2.copyTo((colors * GLOW).take(top, 0), mask, target.color.copy())
    return replace(target, color=color, size=target.size * (1 + square * (TILE_BRUSH.take(mask) - 1)))
