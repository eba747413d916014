"""Paints a target with a brush: washes first, then strokes from broad to fine."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.cores import together
from painter.base.fields import heading_of, length
from painter.brush import placing
from painter.brush.marks import Marks
from painter.brush.patches import grouped, patches_of, wanted_states
from painter.brush.style import EXACT, PAPER, BrushStyle
from painter.brush.washes import underpainted, wash_colors, wash_shapes, washes_of
from painter.color.oklab import squared_distances
from painter.model.strokes import Tip
from painter.model.target import TargetImage

BROADEST = 3.2  # a color's first strokes, in finishing strokes
BLOCKING_IN = 0.15  # the share of its strokes over which they narrow
LAYERS = 2.6  # how many times the finishing strokes would cover the canvas
BARE = 0.12  # how wrong an unpainted place is, beyond the difference of its color
GIVE = 0.04  # how far from its own color, in OKLab, a color with strokes to spare helps out
ROOM = 3  # the pixels that a color needs for each stroke; its strokes beyond that are surplus
HOST_AREA = 200  # the pixels that a color needs, to take in the surplus strokes of others
SCUMBLED = 0.35  # a hand less crisp than this lets the lay-in show
GLARING = 0.22  # a lay-in this much lighter or darker than a region would show in it as dirt
RESERVED = 0.1  # a region with this share of bare paper is not washed


def brushed(
    target: TargetImage, states: Array, palette: Array, style: BrushStyle, rng: Generator, under: Array, within: Array
) -> Marks:
    """One brush stroke or wash for each of `states`.

    `under` is the color that lies on each row of the canvas already, and `within` marks the pixels to paint.
    """
    height, width = target.label.shape
    style = style.in_pictures() if target.pictured else style
    color, inside, counts = target.color.reshape(-1, 3), within.ravel(), np.bincount(states, minlength=len(palette))
    give = GIVE * (1 - max(style.flat, 0.7 * style.blended)) * (style.crisp < EXACT)
    wanted = np.full(len(color), len(palette), np.int16)
    rules, bare = _rules(style), np.float32(BARE * (1 - 0.5 * style.bare))
    wanted[inside], wrong, heading = together(
        lambda: wanted_states(color.compress(inside, 0), palette, counts, give),
        lambda: np.where(inside, length(target.color - under[:, None]).ravel() + bare, rules.unfinished).astype(
            np.float32
        ),
        lambda: cv2.merge(heading_of(target.angle)).reshape(-1, 2),
    )
    target = replace(target, washes=wash_colors(target, wanted, counts))
    patches = patches_of(wanted.reshape(height, width), wrong, len(palette))
    areas = np.diff(patches.starts[patches.firsts])
    orders = _orders(target, states, palette, areas, style, rng, under[0] if inside.all() else None)

    form, size, label = target.form.reshape(-1, 3), target.size.ravel(), target.label.ravel()
    canvas = placing.TargetMaps(color, form, heading, size, label, wrong, width, height)
    laid = placing.Laid.blank(len(states))
    placing.place(orders, canvas, patches, rules, rng.integers(2**63, size=1, dtype=np.uint64), laid)
    marks = _finished(laid, height, style, rng)
    if (wash := orders.wash >= 0).any():
        marks.points[wash], marks.width[wash] = wash_shapes(target.regions, orders.wash[wash], placing.POINTS)
        marks.tip[wash], marks.softness[wash], marks.dryness[wash], marks.wash[wash] = Tip.SQUARE, 0, 0, True
    return marks


def _orders(
    target: TargetImage,
    states: Array,
    palette: Array,
    areas: Array,
    style: BrushStyle,
    rng: Generator,
    lay_in: Array | None,
) -> placing.Orders:
    """Settles which strokes are washes, which are surplus, and how broad each may be. `areas` are the colors'."""
    counts, label = np.bincount(states, minlength=len(palette)), target.label.ravel()
    by_region, region_starts = grouped(label, len(target.washes))
    region_areas, ranks = np.diff(region_starts), _ranks(states, counts)
    washed = washes_of(target, region_areas, states, palette, style.crisp >= EXACT)
    if style.bare:  # a wash would cover the paper that is to stay white
        white = np.bincount(label, target.color[..., 0].ravel() >= PAPER[0], len(region_areas))
        washed[(white > RESERVED * region_areas)[washed]] = -1
    elif style.crisp < SCUMBLED and lay_in is not None:  # it glows between the strokes, unless it would glare
        washed[np.abs(target.washes[washed, 0] - lay_in[0]) < GLARING] = -1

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
    breadth = np.sqrt(LAYERS * areas / (usual * np.maximum(counts, 1))).clip(0.8, max(1.5 + 2 * style.flat, sparse))
    blocking_in = np.maximum(1 - ranks / counts[states] / BLOCKING_IN, 0)
    return placing.Orders(
        state=states.astype(np.int32),
        host=hosts.astype(np.int32),
        site=sites,
        wash=washed,
        boldness=(breadth[states] * (1.3 + (BROADEST - 1.3) * blocking_in)).astype(np.float32),
        palette=np.array(palette, np.float32),
        wash_colors=target.washes,
        by_region=by_region,
        region_starts=region_starts,
    )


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
        unfinished=single(min(0.012 + 0.6 * texture, 0.04) * (1 - flat) * min(style.marks, 1)),
    )


def _ranks(states: Array, counts: Array) -> Array:
    """How many times each stroke's color has come up before."""
    ranks = np.empty(len(states))
    ranks[np.argsort(states, kind="stable")] = np.arange(len(states)) - np.repeat(np.cumsum(counts) - counts, counts)
    return ranks


def _finished(laid: placing.Laid, height: int, style: BrushStyle, rng: Generator) -> Marks:
    """Gives each stroke its tip, edge and load, in canvas units."""
    count, points, width = len(laid.points), laid.points / height, 2 * laid.radius / height
    chord = points[:, -1] - points[:, 0]
    span = np.linalg.norm(chord, axis=1)
    tip = np.select(
        [span < width, rng.random(count) < 0.85 * style.planes, rng.random(count) < style.pointed],
        [Tip.ROUND, Tip.SQUARE, Tip.POINTED],
        Tip.ROUND,
    )
    if style.squared:
        tip[square := rng.random(count) < style.squared] = Tip.SQUARE
        chord[square & (span == 0), 0] = span[square & (span == 0)] = 1
    # Only a round tip reaches past its ends, so the others are drawn out to cover as much.
    stretch = np.select([tip == Tip.SQUARE, tip == Tip.POINTED], [0.7, 1.8]) * width / (span + 1e-9)
    points += (stretch[:, None] * chord)[:, None] * np.linspace(-0.5, 0.5, placing.POINTS)[:, None]
    # A fine stroke draws a detail, so it is loaded and keeps its edge.
    broad = (laid.radius / style.radius - 0.3).clip(0.1, 1)
    softness = (max(1.15 * style.softness, 0.9 * style.flat, 0.9 * style.blended) + rng.normal(0, 0.1, count)).clip(
        0, 1
    ) * broad
    softness *= style.feathering
    dryness = rng.beta(2, 4, count) * style.roughness * (1 - style.flat) * broad
    width *= 1 + 0.35 * softness
    return Marks(points, width, laid.tint, tip, laid.region, softness, dryness, np.zeros(count, bool))
