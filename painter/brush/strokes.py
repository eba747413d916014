"""Paints a target with a brush: an underpainting or washes first, then strokes from broad to fine."""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.cores import together
from painter.base.fields import blur, heading_of, length
from painter.brush import placing
from painter.brush.marks import Marks
from painter.brush.patches import grouped, patches_of, wanted_states
from painter.brush.style import CUT, EXACT, PRINT, BrushStyle
from painter.brush.washes import earliest, underpainted, wash_colors, wash_shapes, washes_of
from painter.color.oklab import chroma_of, squared_distances
from painter.model.strokes import Tip
from painter.model.target import Target

BROADEST = 3.2  # a color's first strokes, in finishing strokes
BLOCKING_IN = 0.15  # the share of its strokes over which they narrow
LAYERS = 2.6  # how many times the finishing strokes would cover the canvas
GRADED = 3.0  # and this many times more for a flat hand, where a gap in a graded sky would be a smudge
BARE = 0.12  # how wrong an unpainted place is, beyond the difference of its color
GIVE = 0.04  # how far from its own color, in OKLab, a color with strokes to spare helps out
ROOM = 3  # the pixels that a color needs for each stroke; its strokes beyond that are surplus
HOST_AREA = 200  # the pixels that a color needs, to take in the surplus strokes of others
LATE = 0.02  # the cost of laying a layer's stroke last, in squared OKLab
JITTER = 0.2  # of the space between a layer's strokes
DIVIDED = np.array([0.055, 0.036, 0.045])  # how far a dot's color strays, in OKLab
PLASTIC = 1.324717957244746  # its inverse powers step through a square evenly (Roberts 2018)
UNEVEN = np.array([0.16, 0.042, 0.056])  # the farthest that a broad stroke strays, in OKLab
FREE_TO_STRAY = (0.5, 0.8), (0.3, 1.0)  # by the picture's freedom
GRAY = (0.004, 0.02)  # the chromas over which a hue comes to stray
HARM = 0.02  # see PlacingRules
COVERS, HIDDEN_WIDTH = 48, 0.6  # a harmful stroke goes under one of this many later ones, and is this much narrower


class Layer(NamedTuple):
    """Strokes that lie evenly over the canvas. Sizes are in the spaces between them."""

    share: float  # of all strokes
    radius: float
    length: float
    blur: float
    choosiness: float = np.inf  # no stroke is laid whose color is this much worse than the best, in OKLab
    division: float = 0.0  # how far neighbors stray in color, in different directions, so that they mix in the eye


UNDERPAINTING = Layer(0.08, 0.68, 0.8, 0.25)  # so that no gap between later strokes is a fleck
DOTS, DAB_LENGTH = Layer(0.72, 0.41, 0.5, 0.12, 0.045), 3.5  # the less dotted a hand, the more they are drawn out


def brushed(
    target: Target, states: Array, palette: Array, style: BrushStyle, rng: Generator, under: Array, within: Array
) -> Marks:
    """One brush stroke or wash for each of `states`.

    `under` is the color that lies on the canvas already, and `within` marks the pixels to paint.
    """
    height, width = target.label.shape
    if target.pictured:  # some strokes must cross the regions that were cut from it, to blend its gradients
        style = replace(style, flat=min(style.flat, PRINT), crisp=min(style.crisp, CUT) * style.cuts_out)
    color, inside, counts = target.color.reshape(-1, 3), within.ravel(), np.bincount(states, minlength=len(palette))
    wanted, rules = np.full(len(color), len(palette), np.int16), _rules(style)
    wanted[inside], wrong, heading = together(
        lambda: wanted_states(color.compress(inside, 0), palette, counts, GIVE * (1 - style.flat)),
        lambda: np.where(inside, length(target.color - under).ravel() + np.float32(BARE), rules.unfinished),
        lambda: cv2.merge(heading_of(target.angle)).reshape(-1, 2),
    )
    target = replace(target, washes=wash_colors(target, wanted, counts))
    patches = patches_of(wanted.reshape(height, width), wrong, len(palette))
    orders = _orders(target, states, palette, np.diff(patches.starts[patches.firsts]), style, rng)
    laid = placing.Laid.blank(len(states))
    if not style.cuts_out:
        _lay_evenly(UNDERPAINTING, target, within, orders, laid, rng)
    if style.dotted and not style.cuts_out:
        dots = DOTS._replace(
            length=DOTS.length + DAB_LENGTH * (1 - style.dotted), division=style.dotted * style.unevenness
        )
        _lay_evenly(dots, target, within, orders, laid, rng)

    canvas = placing.TargetMaps(
        color, heading, target.size.ravel(), target.reach.ravel(), target.label.ravel(), wrong, width, height
    )
    placing.place(orders, canvas, patches, rules, rng.integers(2**63, size=1, dtype=np.uint64), laid)
    marks = _finished(laid, orders.ready, target, style, rng)
    if (wash := orders.wash >= 0).any():
        marks.points[wash], marks.width[wash] = wash_shapes(target.unwashed, orders.wash[wash], placing.POINTS)
        marks.tip[wash], marks.softness[wash], marks.dryness[wash], marks.wash[wash] = Tip.SQUARE, 0, 0, True
    _hide(marks, laid.harmful, palette[states])
    return marks


def _orders(
    target: Target, states: Array, palette: Array, areas: Array, style: BrushStyle, rng: Generator
) -> placing.Orders:
    """Settles which strokes are washes, which are surplus, and how broad each may be. `areas` are the colors'."""
    counts, label = np.bincount(states, minlength=len(palette)), target.label.ravel()
    by_region, region_starts = grouped(label, len(target.washes))
    region_areas, ranks = np.diff(region_starts), _ranks(states, counts)
    washed = washes_of(target, region_areas, states, palette, style.crisp >= EXACT)

    # A color keeps its last strokes for its own places, so that its surplus comes early and is painted over.
    surplus = (counts[states] - ranks > np.ceil(areas / ROOM)[states]) & (washed < 0)
    sites = np.full(len(states), -1, np.int32)
    if style.crisp >= EXACT:
        washed, beneath = underpainted(target, region_areas, states, palette, washed, surplus)
        for region in np.unique(beneath[beneath >= 0]):
            own = np.flatnonzero(beneath == region)
            along = (np.arange(len(own)) + rng.random(len(own))) / len(own)
            sites[own] = by_region[region_starts[region] + (along * region_areas[region]).astype(int)]
    roomy = np.flatnonzero(areas >= min(HOST_AREA, areas.max()))
    hosts = roomy[squared_distances(palette, palette[roomy]).argmin(1)]
    hosts = np.where(surplus | (areas[states] == 0), hosts[states], states)

    # A color with few strokes for its area needs a broad brush; one with many can afford a fine one.
    usual = 2 * style.radius**2 * (style.length + 1.6)
    sparse = np.sqrt(style.strokes * areas.sum() / len(label) / len(states))
    layers = LAYERS * (1 + GRADED * style.flat)
    breadth = np.sqrt(layers * areas / (usual * np.maximum(counts, 1))).clip(0.8, max(1.5 + 5 * style.flat, sparse))
    blocking_in = np.maximum(1 - ranks / counts[states] / BLOCKING_IN, 0)
    return placing.Orders(
        state=states.astype(np.int32),
        host=hosts.astype(np.int32),
        site=sites,
        ready=np.zeros(len(states), bool),
        wash=washed,
        boldness=(breadth[states] * (1.3 + (BROADEST - 1.3) * blocking_in)).astype(np.float32),
        palette=np.array(palette, np.float32),
        wash_colors=target.washes,
        by_region=by_region,
        region_starts=region_starts,
    )


def _lay_evenly(
    layer: Layer, target: Target, within: Array, orders: placing.Orders, laid: placing.Laid, rng: Generator
) -> None:
    """Covers the area in staggered rows, with the earliest free strokes that suit its colors."""
    free = np.flatnonzero((orders.wash < 0) & ~orders.ready)
    spacing = max(float(np.sqrt(within.sum() / (layer.share * len(orders.wash) + 1))), 2.0)
    row, column = np.mgrid[: int(len(within) / spacing) + 1, : int(within.shape[1] / spacing) + 1].reshape(2, -1)
    places = np.column_stack([column + 0.25 + row % 2 / 2, row + 0.5]) + rng.uniform(-JITTER, JITTER, (len(row), 2))
    places = np.minimum(places * spacing, np.subtract(within.shape[::-1], 1))
    x, y = places.astype(int).T
    kept = rng.permutation(np.flatnonzero(within[y, x]))[: len(free)]  # or the last rows would get the colors left over
    turns = 2 * np.pi * (column / PLASTIC + row / PLASTIC**2 + rng.normal(0, 0.2, len(row)))[kept]
    colors = blur(target.color, layer.blur * spacing)[y[kept], x[kept]]
    stray = np.column_stack([heading_of(2 * turns)[0], *heading_of(turns)])
    colors += layer.division * DIVIDED * stray * _leeway(target, places[kept], colors)
    chosen = free[earliest(colors, orders.state[free], orders.palette, LATE / (1 + 9 * layer.share))]
    gaps = np.sqrt(squared_distances(colors, orders.palette))
    good = gaps[np.arange(len(kept)), orders.state[chosen]] - gaps.min(1) <= layer.choosiness
    chosen, kept, colors = chosen[good], kept[good], colors[good]
    reach = layer.length * spacing * np.column_stack(heading_of(target.angle[y[kept], x[kept]]))
    laid.points[chosen] = places[kept, None] + np.linspace(-0.5, 0.5, placing.POINTS)[:, None] * reach[:, None]
    laid.radius[chosen], laid.tint[chosen], orders.ready[chosen] = layer.radius * spacing, colors, True


def _leeway(target: Target, places: Array, colors: Array) -> Array:
    """How freely a stroke's color may stray at each place: less in the dark, and least on what must stay legible."""
    x, y = np.minimum(places.clip(0), np.subtract(target.label.shape[::-1], 1)).astype(int).T
    hue = np.interp(chroma_of(colors), GRAY, (0, 1))  # gray stays gray
    leeway = colors[:, 0] * np.interp(target.freedom[y, x], *FREE_TO_STRAY)
    return np.column_stack([leeway, leeway * hue, leeway * hue])


def _hide(marks: Marks, harmful: Array, colors: Array) -> None:
    """A color that has no good place becomes underpainting: it is laid just where a later one, like it, will go."""
    covers = np.flatnonzero(~harmful & ~marks.wash)
    hidden = np.flatnonzero(harmful[: covers.max(initial=0)])
    later = covers[np.minimum(np.searchsorted(covers, hidden)[:, None] + np.arange(COVERS), len(covers) - 1)]
    gaps = np.square(marks.tint[later] - colors[hidden, None]).sum(2) / (marks.width[later] + 1e-6)
    cover = later[np.arange(len(hidden)), gaps.argmin(1)]
    for column in (marks.points, marks.width, marks.tint, marks.tip, marks.region):
        column[hidden] = column[cover]
    marks.width[hidden] *= HIDDEN_WIDTH
    marks.dryness[cover] = 0


def _rules(style: BrushStyle) -> placing.PlacingRules:
    flat, texture, single = style.flat, style.hand.texture, np.float32
    return placing.PlacingRules(
        radius=single(style.radius * (1 + 0.6 * flat)),
        length=single(style.length * (1 + 0.8 * flat)),
        wobble=single(style.wobble),
        crisp=single(style.crisp),
        edge=single(min(0.045 + 0.7 * texture, 0.085) * (1 - 0.7 * flat) * style.daring),
        stride=single(3.5 + 50 * flat * style.crisp),
        finest=single(0.33 * style.radius * (1 - style.crisp) * style.daring**0.6),
        unfinished=single(min(0.012 + 0.6 * texture, 0.04) * (1 - flat)),
        harm=single(np.inf if style.crisp >= EXACT else HARM * style.daring**2),  # exact shapes hide theirs in washes
    )


def _ranks(states: Array, counts: Array) -> Array:
    """How many times each stroke's color has come up before."""
    ranks = np.empty(len(states))
    ranks[np.argsort(states, kind="stable")] = np.arange(len(states)) - np.repeat(np.cumsum(counts) - counts, counts)
    return ranks


def _finished(laid: placing.Laid, beneath: Array, target: Target, style: BrushStyle, rng: Generator) -> Marks:
    """Gives each stroke its tip, edge and load, in canvas units. Those `beneath` the rest are round and loaded."""
    height = len(target.label)
    count, points, width = len(laid.points), laid.points / height, 2 * laid.radius / height
    chord = points[:, -1] - points[:, 0]
    span = np.linalg.norm(chord, axis=1)
    tip = np.where((span > width) & (rng.random(count) < style.pointed), Tip.POINTED, Tip.ROUND)
    if style.squared:
        tip[square := rng.random(count) < style.squared] = Tip.SQUARE
        chord[square & (span == 0), 0] = span[square & (span == 0)] = 1
    # Only a round tip reaches past its ends, so the others are drawn out to cover as much.
    stretch = np.select([tip == Tip.SQUARE, tip == Tip.POINTED], [0.7, 1.8]) * width / (span + 1e-9)
    points += (stretch[:, None] * chord)[:, None] * np.linspace(-0.5, 0.5, placing.POINTS)[:, None]
    # A fine stroke draws a detail, so it is loaded and keeps its edge.
    broad = (laid.radius / style.radius - 0.3).clip(0.1, 1) * ~beneath
    smooth = max(1.15 * style.softness, 0.9 * style.flat, 0.9 - 2 * style.roughness)
    softness = (smooth + rng.normal(0, 0.1, count)).clip(0, 1) * broad * style.feathering
    dryness = rng.beta(2, 4, count) * style.roughness * (1 - style.flat) * broad
    width *= 1 + 0.35 * softness
    # No two loads of a brush are alike, which is what lets a stroke be seen on a calm ground.
    stray = rng.triangular(-1, 0, 1, (count, 3)) * UNEVEN * style.unevenness * (not style.cuts_out)
    tint = laid.tint + stray * broad[:, None] * _leeway(target, laid.points[:, placing.POINTS // 2], laid.tint)
    return Marks(points, width, tint, tip, laid.region, softness, dryness, np.zeros(count, bool))
