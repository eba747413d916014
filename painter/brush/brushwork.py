"""Paints a target with the colors that the chain drew, in the order in which it drew them."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.brush import placing
from painter.brush.style import BrushStyle, ramp, ruled
from painter.brush.tints import PlacedStrokes
from painter.color.oklab import squared_distances
from painter.model.strokes import Regions, Tip
from painter.model.target import TargetImage

BROADEST = 3.2  # a color's first strokes, in finishing strokes
BLOCKING_IN = 0.15  # the share of its strokes over which they narrow
LAYERS = 2.6  # how many times the finishing strokes would cover the canvas
LEAST_SITES = 48
TRIAL_ROOM = 6  # pixels
LATE_WASH = 0.004  # the cost, in squared OKLab, of putting a wash off to the very end


def brush(
    target: TargetImage, states: Array, palette: Array, style: BrushStyle, rng: Generator, within: Array | None = None
) -> PlacedStrokes:
    """`within` marks the pixels to paint, on a canvas that is otherwise finished. Every stroke starts on one of them.

    Only the regions that have polygons in `target.regions` are washed, and there may be none.
    """
    height, width = target.label.shape
    within = np.ones((height, width), bool) if within is None else within
    bare = np.flatnonzero(within).astype(np.int32)
    color, label = target.color.reshape(-1, 3), target.label.ravel()
    counts = np.bincount(states, minlength=len(palette))
    drawn = np.flatnonzero(counts).astype(np.int16)
    wanted = np.full(len(color), -1, np.int16)
    wanted[bare] = drawn[placing.nearest_states(color[bare], palette[drawn])]
    sites, site_starts, areas = _sites(color[bare], wanted[bare], palette, counts)
    sites = bare[sites]
    by_region, region_starts = _grouped(label, len(target.washes))
    washed = _washes(target, np.diff(region_starts), states, palette, style)

    # A color with few strokes for its area needs a broad brush; one with many can afford a fine one.
    usual = 2 * style.radius**2 * (style.length + 1.6)
    breadth = np.sqrt(LAYERS * areas / (usual * np.maximum(counts, 1)))
    breadth = np.clip(breadth, 0.8, max(1.5 + 2 * style.flat, np.sqrt(style.strokes * within.mean() / len(states))))
    progress = _ranks(states, counts) / counts[states]
    boldness = breadth[states] * (1.3 + (BROADEST - 1.3) * np.maximum(1 - progress / BLOCKING_IN, 0))
    trial = _trial_place(wanted.reshape(height, width), target.label, np.where(washed < 0, states, -1))
    heading = np.column_stack([np.cos(target.angle).ravel(), np.sin(target.angle).ravel()])
    points, radii, tints, regions = placing.place(
        states.astype(np.int16), washed, boldness.astype(np.float32), np.array(palette), sites, site_starts,
        color, target.form.reshape(-1, 3), heading, target.size.ravel(), label, wanted,
        by_region, region_starts, target.washes, width, trial, _rules(style),
        rng.integers(2**63, size=1, dtype=np.uint64),
    )  # fmt: skip
    column, row = points[:, placing.POINTS // 2].T.astype(int)
    under = target.thing[row.clip(0, height - 1), column.clip(0, width - 1)]
    placed = _finished(points / height, 2 * radii / height, tints, regions, washed >= 0, target.regions, style, rng)
    return replace(placed, thing=np.where(washed >= 0, target.region_things[washed], under))


def _rules(style: BrushStyle) -> placing.PlacingRules:
    flat, texture, single = style.flat, style.hand.texture, np.float32
    return placing.PlacingRules(
        radius=single(style.radius * (1 + 0.6 * flat)),
        length=single(style.length * (1 + 1.5 * flat)),
        wobble=single(style.wobble),
        crisp=single(style.crisp),
        edge=single((0.06 + 0.7 * texture) * (1 - 0.8 * flat) * style.daring),
        stride=single(3 + 50 * flat),
        spoiled=single(0.06 - 0.035 * flat - 0.017 * ruled(style.hand)),
        finest=single(0.42 * style.radius * (1 - style.crisp) * style.daring**0.6),
        unfinished=single((0.012 + 0.7 * texture) * (1 - flat)),
    )


def _trial_place(wanted: Array, label: Array, states: Array) -> tuple[int, int]:
    """A pixel well inside one color and region, whose color comes up latest; and the stroke at which it last does."""
    last_use = np.full(int(max(states.max(), wanted.max())) + 2, -1)
    last_use[states] = np.arange(len(states))  # washes, at -1, land in the spare place
    middle = np.s_[TRIAL_ROOM:-TRIAL_ROOM:TRIAL_ROOM, TRIAL_ROOM:-TRIAL_ROOM:TRIAL_ROOM]
    alike = np.zeros(wanted[middle].shape)
    for shift in ((0, TRIAL_ROOM), (0, -TRIAL_ROOM), (TRIAL_ROOM, 0), (-TRIAL_ROOM, 0)):
        alike += (np.roll(wanted, shift, (0, 1))[middle] == wanted[middle]) & (
            np.roll(label, shift, (0, 1))[middle] == label[middle]
        )
    alike[wanted[middle] < 0] = -1
    score = np.where(alike == alike.max(), last_use[wanted[middle]], -2)
    if alike.max() < 0:
        return int(wanted.argmax()), -1
    row, column = np.unravel_index(score.argmax(), score.shape)
    return int(TRIAL_ROOM * ((row + 1) * wanted.shape[1] + column + 1)), int(score.max())


def _grouped(keys: Array, count: int) -> tuple[Array, Array]:
    """The pixels sorted by key, and where each key's begin."""
    starts = np.cumsum([0, *np.bincount(keys, minlength=count)])
    return np.argsort(keys, kind="stable").astype(np.int32), starts


def _ranks(states: Array, counts: Array) -> Array:
    """How many times each stroke's color has come up before."""
    ranks = np.empty(len(states))
    ranks[np.argsort(states, kind="stable")] = np.arange(len(states)) - np.repeat(np.cumsum(counts) - counts, counts)
    return ranks


def _sites(color: Array, wanted: Array, palette: Array, counts: Array) -> tuple[Array, Array, Array]:
    """The pixels at which each color may start a stroke: its own, and the nearest others if it has too few."""
    pixels, starts = _grouped(wanted, len(palette))
    probes = np.arange(0, len(color), 53, dtype=np.int32)
    sites = np.split(pixels, starts[1:-1])
    for state in np.flatnonzero(counts):
        lacking = min(max(LEAST_SITES, 2 * counts[state]) - len(sites[state]), len(probes) // 8)
        if lacking > 0:
            gaps = squared_distances(color[probes], palette[state, None])[:, 0]
            sites[state] = np.concatenate([sites[state], probes[np.argsort(gaps, kind="stable")[:lacking]]])
    return np.concatenate(sites), np.cumsum([0, *map(len, sites)]), np.diff(starts)


def _washes(target: TargetImage, areas: Array, states: Array, palette: Array, style: BrushStyle) -> Array:
    """Each region, largest first, is filled by the earliest free stroke of a color that suits it."""
    washed = np.full(len(states), -1, np.int16)
    times, starts = _grouped(states, len(palette))
    following = starts[:-1].copy()
    delay = np.where(
        following < starts[1:], LATE_WASH * times[np.minimum(following, len(times) - 1)] / len(times), np.inf
    )
    gaps = squared_distances(target.washes, palette)
    needed = np.zeros(len(areas), bool)
    needed[target.regions.region] = True
    if style.crisp < 0.9:  # free strokes will cover what is too small to own a pixel
        needed &= areas > 0
    order = np.argsort(-areas, kind="stable")
    for region in order[needed[order]][: len(states)]:
        state = (gaps[region] + delay).argmin()
        washed[times[following[state]]] = region
        following[state] += 1
        spent = following[state] == starts[state + 1]
        delay[state] = np.inf if spent else LATE_WASH * times[following[state]] / len(times)
    return washed


def _finished(
    points: Array,
    width: Array,
    tints: Array,
    region: Array,
    wash: Array,
    regions: Regions,
    style: BrushStyle,
    rng: Generator,
) -> PlacedStrokes:
    """Gives each stroke its tip, edge and load, and each wash its shape."""
    hand, count = style.hand, len(points)
    pointed = 0.6 * ramp(hand.coherence, 0.38, 0.48) * (1 - style.flat)
    square = 0.85 * style.planes
    chord = points[:, -1] - points[:, 0]
    span = np.linalg.norm(chord, axis=1)
    tip = np.select(
        [span < width, rng.random(count) < square, rng.random(count) < pointed],
        [Tip.ROUND, Tip.SQUARE, Tip.POINTED],
        Tip.ROUND,
    )
    # Only a round tip reaches past its ends, so the others are drawn out to cover as much.
    stretch = np.select([tip == Tip.SQUARE, tip == Tip.POINTED], [0.7, 1.8]) * width / (span + 1e-9)
    points += (stretch[:, None] * chord)[:, None] * np.linspace(-0.5, 0.5, placing.POINTS)[:, None]
    softness = np.clip(max(style.softness, 0.9 * style.flat * style.crisp) + rng.normal(0, 0.1, count), 0, 1)
    width *= 1 + 0.35 * softness
    dryness = rng.beta(2, 4, count) * style.roughness * (1 - style.flat)

    low, high = _bounds(regions)
    low, high = low[region[wash]] - 0.004, high[region[wash]] + 0.004
    upright = (high - low).argmax(1)[:, None] == (0, 1)
    along = np.linspace(-0.5, 0.5, placing.POINTS)[:, None]
    points[wash] = ((low + high) / 2)[:, None] + along * ((high - low) * upright)[:, None]
    width[wash] = (high - low).min(1)
    tip[wash], softness[wash], dryness[wash] = Tip.SQUARE, 0, 0
    return PlacedStrokes(points, width, tints, {"tip": tip, "region": region, "softness": softness, "dryness": dryness})


def _bounds(regions: Regions) -> tuple[Array, Array]:
    count = regions.region.max(initial=0) + 1
    low, high = np.full((count, 2), np.inf), np.full((count, 2), -np.inf)
    if not len(regions.region):
        return low, high
    np.minimum.at(low, regions.region, np.minimum.reduceat(regions.points, regions.starts[:-1]))
    np.maximum.at(high, regions.region, np.maximum.reduceat(regions.points, regions.starts[:-1]))
    return low, high
