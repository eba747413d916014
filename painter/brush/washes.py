"""Chooses the strokes that fill whole regions, and hides under a wash the colors that a flat picture does not need."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array, grouped
from painter.base.fields import label_means
from painter.base.kernel import kernel
from painter.brush.placing import POINTS
from painter.color.oklab import squared_distances
from painter.model.target import Target

LATE_WASH = 0.004  # the cost, in squared OKLab, of putting a wash off to the very end
EVEN = 0.014  # a region whose color varies less than this needs nothing after its wash
UNDERPAINTED_AREA = 120  # the least area of a region that takes underpainting
GRADED_PROBES = 40  # a smaller region is washed in its mean color
MARGIN = 0.004  # by which a wash overlaps its region, in canvas units


def wash_colors(target: Target, wanted: Array, counts: Array) -> Array:
    """Each region's wash. Of the colors in a graded region, it takes the one with the fewest strokes for its area."""
    label, color, wanted = target.label.ravel()[::7], target.color.reshape(-1, 3)[::7], wanted.ravel()[::7]
    pixels = np.zeros((len(target.washes), len(counts) + 1))
    np.add.at(pixels, (label, wanted), 1)
    chosen = wanted == (pixels[:, :-1] ** 2 / np.maximum(counts, 1)).argmax(1)[label]
    chosen &= np.bincount(label, chosen)[label] >= GRADED_PROBES
    return label_means(color[chosen], label[chosen], target.washes)


def earliest(colors: Array, states: Array, palette: Array, patience: float) -> Array:
    """The stroke that lays each of these colors, which in turn take the earliest free one that suits them.

    `patience` is the cost, in squared OKLab, of waiting to the very end. There may be too few strokes for all.
    """
    (times, starts), gaps = grouped(states, len(palette)), squared_distances(colors[: len(states)], palette)
    chosen = np.empty(len(gaps), int)
    _earliest(gaps, times, starts[:-1].copy(), starts[1:], patience / max(len(times), 1), chosen)
    return chosen


@kernel
def _earliest(gaps: Array, times: Array, following: Array, ends: Array, delay: float, chosen: Array) -> None:
    """Each state's free strokes are in `times`, from its place in `following` to that in `ends`."""
    for place in range(len(gaps)):
        best, least = 0, np.inf
        for state in range(len(ends)):
            if following[state] < ends[state]:
                cost = gaps[place, state] + delay * times[following[state]]
                if cost < least:
                    best, least = state, cost
        chosen[place] = times[following[best]]
        following[best] += 1


def lay_washes(strokes: Array, target: Target, palette: Array, exact: bool) -> None:
    """One stroke fills each region. The largest regions choose first.

    An `exact` region waits for its own color, however late that comes up, and is washed even if it owns no pixel.
    """
    areas, regions = _areas(target), np.unique(target.unwashed.region)
    regions = regions[np.argsort(-areas[regions], kind="stable")]
    regions = regions[exact | (areas[regions] > 0)]
    chosen = earliest(target.washes[regions], strokes["state"], palette, LATE_WASH * (1e-3 if exact else 1))
    _wash(strokes, chosen, regions[: len(chosen)], target)


def wash_over(strokes: Array, target: Target, palette: Array, rng: Generator) -> None:
    """Harmful strokes become underpainting in one even region, which the last stroke of its color washes again.

    One that comes later still has nothing to cover it, so it fills the region that it changes least.
    """
    harmful, washes = np.flatnonzero(strokes["harmful"]), strokes[strokes["wash"]]
    if not (len(harmful) and len(washes)):
        return
    free, last = np.flatnonzero(~strokes["harmful"] & ~strokes["wash"]), np.full(len(palette), -1)
    last[strokes["state"][free]] = free
    regions, again = washes["region"], last[washes["state"]]
    areas, spread = _areas(target)[regions], unevenness(target)[regions].clip(EVEN**2)
    # The last key counts most: it must be large enough, then even, then washed late enough, and then the largest.
    best = np.lexsort((-areas, -again.clip(max=harmful[-1]), spread, areas < UNDERPAINTED_AREA))[0]
    hidden, left = np.split(harmful, [np.searchsorted(harmful, again[best]) * (areas[best] > 0)])
    if len(hidden):
        y, x = rng.choice(np.argwhere(target.label == regions[best]), len(hidden)).T
        strokes["points"][hidden] += (x + y * 1j - strokes["points"][hidden, POINTS // 2])[:, None]
        strokes["region"][hidden] = regions[best]
        _wash(strokes, again[[best]], regions[[best]], target)
    change = squared_distances(palette, target.washes[regions]) * np.sqrt(areas + UNDERPAINTED_AREA)
    _wash(strokes, left, regions[change.argmin(1)][strokes["state"][left]], target)
    strokes["harmful"] = False


def unevenness(target: Target) -> Array:
    """The mean squared distance of each region's colors from its wash."""
    label = target.label[::3, ::3]
    return label_means(np.square(target.color[::3, ::3] - target.washes[label]), label, 0 * target.washes).sum(1)


def _areas(target: Target) -> Array:
    return np.bincount(target.label.ravel(), minlength=len(target.washes))


def _wash(strokes: Array, rows: Array, regions: Array, target: Target) -> None:
    """These strokes cover these regions, each along its longer side."""
    outlines, height = target.unwashed, len(target.label)
    low, high = np.full((2, len(target.washes), 2), np.inf) * [[[1]], [[-1]]]
    np.minimum.at(low, outlines.region, np.minimum.reduceat(outlines.points, outlines.starts[:-1]))
    np.maximum.at(high, outlines.region, np.maximum.reduceat(outlines.points, outlines.starts[:-1]))
    middle, (wide, tall) = (low[regions] + high[regions]) / 2, (high[regions] - low[regions] + 2 * MARGIN).T
    run = np.where(wide >= tall, wide, tall * 1j)
    lay(strokes, rows, height * middle, height * run, height * np.minimum(wide, tall) / 2, target.washes[regions])
    strokes["region"][rows], strokes["wash"][rows], strokes["harmful"][rows] = regions, True, False


def lay(strokes: Array, rows: Array, middles: Array, runs: Array, radius: Array | float, tints: Array) -> None:
    """Makes these strokes ready, as straight ones. Each has the x and y of its middle, and a complex run."""
    strokes["points"][rows] = middles.view(complex) + runs[:, None] * np.linspace(-0.5, 0.5, POINTS)
    strokes["radius"][rows], strokes["tint"][rows], strokes["ready"][rows] = radius, tints, True
