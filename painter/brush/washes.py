"""Chooses the strokes that fill whole regions, and hides under them the colors that a flat picture does not need."""

import numpy as np

from painter.base.arrays import Array
from painter.brush.patches import grouped
from painter.color.oklab import squared_distances
from painter.model.strokes import Regions
from painter.model.target import Target

LATE_WASH = 0.004  # the cost, in squared OKLab, of putting a wash off to the very end
EVEN = 0.014  # a region whose color varies less than this needs nothing after its wash
UNDERPAINTED_AREA, MOST_UNDERPAINTED = 120, 40  # the least area of a region that takes underpainting, and how many do
GRADED_PROBES = 40  # a smaller region is washed in its mean color
MARGIN = 0.004  # by which a wash overlaps its region, in canvas units


def wash_colors(target: Target, wanted: Array, counts: Array) -> Array:
    """Each region's wash. Of the colors in a graded region, it takes the one with the fewest strokes for its area."""
    label, color, wanted = target.label.ravel()[::7], target.color.reshape(-1, 3)[::7], wanted[::7]
    key = label.astype(int) * (len(counts) + 1) + wanted
    shape = len(target.washes), len(counts) + 1
    pixels = np.bincount(key, minlength=np.prod(shape)).reshape(shape)
    scarcest = (pixels[:, :-1] ** 2 / np.maximum(counts, 1)).argmax(1)
    chosen = wanted == scarcest[label]
    sums = np.column_stack([np.bincount(label[chosen], channel, shape[0]) for channel in color[chosen].T])
    seen = np.bincount(label[chosen], minlength=shape[0])[:, None]
    return np.where(seen >= GRADED_PROBES, sums / np.maximum(seen, 1), target.washes).astype(np.float32)


def earliest(colors: Array, states: Array, palette: Array, patience: float) -> Array:
    """The stroke that lays each of these colors, which in turn take the earliest free one that suits them.

    `patience` is the cost, in squared OKLab, of waiting to the very end. There may be too few strokes for all.
    """
    times, starts = grouped(states, len(palette))
    delays = np.insert(patience * times / len(times), starts[1:], np.inf)  # each color's, and then none
    following, gaps = starts[:-1] + np.arange(len(palette)), squared_distances(colors[: len(states)], palette)
    chosen = np.empty(len(gaps), int)
    for place, gap in enumerate(gaps):
        state = (gap + delays[following]).argmin()
        chosen[place] = times[following[state] - state]
        following[state] += 1
    return chosen


def washes_of(target: Target, areas: Array, states: Array, palette: Array, exact: bool) -> Array:
    """The region that each stroke fills, or -1. The largest regions choose first.

    An `exact` region waits for its own color, however late that comes up, and is washed even if it owns no pixel.
    """
    regions = np.unique(target.unwashed.region)
    regions = regions[np.argsort(-areas[regions], kind="stable")]
    regions, washed = regions[exact | (areas[regions] > 0)], np.full(len(states), -1, np.int16)
    chosen = earliest(target.washes[regions], states, palette, LATE_WASH * (1e-3 if exact else 1))
    washed[chosen] = regions[: len(chosen)]
    return washed


def underpainted(
    target: Target, areas: Array, states: Array, palette: Array, washed: Array, surplus: Array
) -> tuple[Array, Array]:
    """New washes, and the region that each stroke underpaints, or -1. `surplus` marks the strokes with no place.

    Some even regions are washed late, one after another, and until then they take the surplus strokes. A surplus stroke
    that comes after the last such wash has nothing to cover it, so it fills the region that it changes least.
    """
    washed, under, waiting = washed.copy(), np.full(len(states), -1), np.flatnonzero(surplus)
    if not len(waiting) or washed.max() < 0:
        return washed, under
    label, color = target.label[::3, ::3].ravel(), target.color[::3, ::3].reshape(-1, 3)
    spread = np.bincount(label, np.square(color - target.washes[label]).sum(1), len(areas))
    even = spread < EVEN**2 * np.bincount(label, minlength=len(areas))
    first = np.flatnonzero(washed >= 0)
    first = first[(even & (areas >= UNDERPAINTED_AREA))[washed[first]]]
    first = first[np.argsort(-areas[washed[first]], kind="stable")][: min(MOST_UNDERPAINTED, len(waiting) // 8 + 3)]
    free = (washed < 0) & ~surplus
    last_use = np.full(len(palette), -1)
    last_use[states[free]] = np.flatnonzero(free)
    first = first[np.argsort(last_use[states[first]], kind="stable")]
    shares = np.sqrt(areas[washed[first]]).cumsum()
    for time, share in zip(first, shares / shares.max(initial=1), strict=True):
        later = np.flatnonzero(free & (states == states[time]))
        due = waiting[round(share * (len(waiting) - 1))]
        if len(later) and (late := later[min(np.searchsorted(later, due), len(later) - 1)]) > time:
            region, free[late] = washed[time], False
            washed[time], washed[late] = -1, region
            under[waiting[(waiting < late) & (under[waiting] < 0)]] = region
    regions = np.unique(washed[washed >= 0])
    change = squared_distances(palette, target.washes[regions]) * np.sqrt(areas[regions] + UNDERPAINTED_AREA)
    left = waiting[under[waiting] < 0]
    washed[left] = regions[change.argmin(1)][states[left]]
    return washed, under


def wash_shapes(regions: Regions, washed: Array, count: int) -> tuple[Array, Array]:
    """The points and widths of square strokes that cover these regions, each along its longer side."""
    low, high = np.full((2, regions.region.max() + 1, 2), np.inf) * [[[1]], [[-1]]]
    np.minimum.at(low, regions.region, np.minimum.reduceat(regions.points, regions.starts[:-1]))
    np.maximum.at(high, regions.region, np.maximum.reduceat(regions.points, regions.starts[:-1]))
    low, high = low[washed] - MARGIN, high[washed] + MARGIN
    longer = (high - low).argmax(1)[:, None] == (0, 1)
    along = np.linspace(-0.5, 0.5, count)[:, None]
    return ((low + high) / 2)[:, None] + along * ((high - low) * longer)[:, None], (high - low).min(1)
