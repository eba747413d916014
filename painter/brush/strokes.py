"""Paints a target with a brush: an underpainting or washes first, then strokes from broad to fine."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array, grouped
from painter.base.fields import at, blur, direction_of, heading_of, label_means, length
from painter.base.kernel import kernel
from painter.brush.marks import Marks, borders_of, in_canvas
from painter.brush.placing import PIXEL, POINTS, STROKE, Rules, patches_of, place, wanted_states
from painter.brush.style import CUT, EXACT, PRINT, BrushStyle
from painter.color.oklab import chroma_of, squared_distances
from painter.model.strokes import FREE, Tip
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
UNEVEN = np.array([0.16, 0.042, 0.056])  # the farthest that a broad stroke strays, in OKLab
FREE_TO_STRAY = (0.5, 0.8), (0.3, 1.0)  # by the picture's freedom
GRAY = (0.004, 0.02)  # the chromas over which a hue comes to stray
HARM = 0.02  # see `placing.Rules`
COVERS, HIDDEN_WIDTH = 48, 0.6  # a harmful stroke goes under one of this many later ones, and is this much narrower
LATE_WASH = 0.004  # the cost, in squared OKLab, of putting a wash off to the very end
EVEN = 0.014  # a region whose color varies less than this needs nothing after its wash
UNDERPAINTED_AREA = 120  # the least area of a region that takes underpainting
GRADED_PROBES = 40  # a smaller region is washed in its mean color
WASH_MARGIN = 0.004  # by which a wash overlaps its region, in canvas units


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
    if target.pictured:  # some strokes must cross the regions that were cut from it, to blend its gradients
        style = replace(style, flat=min(style.flat, PRINT), crisp=min(style.crisp, CUT) * style.cuts_out)
    counts, rules = np.bincount(states, minlength=len(palette)), _rules(style, palette)
    wanted = np.full(within.shape, len(palette))
    colors = target.color.reshape(-1, 3).compress(within.ravel(), 0)
    wanted[within] = wanted_states(colors, palette, counts, GIVE * (1 - style.flat))
    wrong = np.where(within, length(target.color - under) + BARE, rules.unfinished)
    patches, patch = patches_of(wanted, wrong, len(palette))

    strokes = np.zeros(len(states), STROKE)
    strokes["state"], strokes["region"], strokes["penalty"] = states, FREE, rules.unfinished
    _share_out(strokes, np.diff(patches.starts[patches.firsts]), within.size, palette, style)
    target = replace(target, washes=_wash_colors(target, wanted, counts))
    _lay_washes(strokes, target, palette, style.crisp >= EXACT)
    if not style.cuts_out:
        _lay_evenly(strokes, UNDERPAINTING, target, within, palette, rng)
        if style.dotted:
            dab = DOTS.length + DAB_LENGTH * (1 - style.dotted)
            dots = DOTS._replace(length=dab, division=style.dotted * style.unevenness)
            _lay_evenly(strokes, dots, target, within, palette, rng)

    canvas = np.empty(within.shape, PIXEL)
    canvas["color"], canvas["size"], canvas["reach"] = target.color, target.size, target.reach
    canvas["heading"], canvas["wrong"] = direction_of(target.angle), wrong
    canvas["region"], canvas["patch"] = target.label, patch
    place(strokes, canvas, patches, rules, rng)
    if style.crisp >= EXACT:
        _wash_over(strokes, target, palette, rng)
    marks = _finished(strokes, target, style, rng)
    _hide(marks, strokes["harmful"], palette[states])
    return marks


def _share_out(strokes: Array, areas: Array, pixels: int, palette: Array, style: BrushStyle) -> None:
    """Settles where each stroke may start, and how broad it may be. `areas` are the colors', out of all `pixels`."""
    states = strokes["state"]
    order, starts = grouped(states, len(palette))
    counts, ranks = np.diff(starts), np.empty(len(states))  # how often each color comes up, and has so far
    ranks[order] = np.arange(len(states)) - starts[states[order]]

    # A color keeps its last strokes for its own places, so that its surplus comes early and is painted over.
    surplus = counts[states] - ranks > np.ceil(areas / ROOM)[states]
    strokes["harmful"] = surplus & (style.crisp >= EXACT)  # in an exact shape, even a near color would be a blotch
    roomy = np.flatnonzero(areas >= min(HOST_AREA, areas.max()))
    strokes["host"] = np.where(surplus, roomy[squared_distances(palette, palette[roomy]).argmin(1)][states], states)

    # A color with few strokes for its area needs a broad brush; one with many can afford a fine one.
    usual = 2 * style.radius**2 * (style.length + 1.6)
    sparse = np.sqrt(style.strokes * areas.sum() / pixels / len(states))
    layers = LAYERS * (1 + GRADED * style.flat)
    breadth = np.sqrt(layers * areas / (usual * counts.clip(1))).clip(0.8, max(1.5 + 5 * style.flat, sparse))
    blocking_in = (1 - ranks / counts[states] / BLOCKING_IN).clip(0)
    strokes["boldness"] = breadth[states] * (1.3 + (BROADEST - 1.3) * blocking_in)


def _wash_colors(target: Target, wanted: Array, counts: Array) -> Array:
    """Each region's wash. Of the colors in a graded region, it takes the one with the fewest strokes for its area."""
    label, color, wanted = target.label.ravel()[::7], target.color.reshape(-1, 3)[::7], wanted.ravel()[::7]
    pixels = np.zeros((len(target.washes), len(counts) + 1))
    np.add.at(pixels, (label, wanted), 1)
    chosen = wanted == (pixels[:, :-1] ** 2 / np.maximum(counts, 1)).argmax(1)[label]
    chosen &= np.bincount(label, chosen)[label] >= GRADED_PROBES
    return label_means(color[chosen], label[chosen], target.washes)


def _take_earliest(colors: Array, states: Array, palette: Array, patience: float) -> Array:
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
    for turn in range(len(gaps)):
        best, least = 0, np.inf
        for state in range(len(ends)):
            if following[state] < ends[state]:
                cost = gaps[turn, state] + delay * times[following[state]]
                if cost < least:
                    best, least = state, cost
        chosen[turn] = times[following[best]]
        following[best] += 1


def _lay_washes(strokes: Array, target: Target, palette: Array, exact: bool) -> None:
    """One stroke fills each region. The largest regions choose first.

    An `exact` region waits for its own color, however late that comes up, and is washed even if it owns no pixel.
    """
    areas, regions = _areas(target), np.unique(target.unwashed.region)
    regions = regions[np.argsort(-areas[regions], kind="stable")]
    regions = regions[exact | (areas[regions] > 0)]
    chosen = _take_earliest(target.washes[regions], strokes["state"], palette, LATE_WASH * (1e-3 if exact else 1))
    _wash(strokes, chosen, regions[: len(chosen)], target)


def _wash_over(strokes: Array, target: Target, palette: Array, rng: Generator) -> None:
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
    middle, (wide, tall) = (low[regions] + high[regions]) / 2, (high[regions] - low[regions] + 2 * WASH_MARGIN).T
    run = np.where(wide >= tall, wide, tall * 1j)
    _lay(strokes, rows, height * middle, height * run, height * np.minimum(wide, tall) / 2, target.washes[regions])
    strokes["region"][rows], strokes["wash"][rows], strokes["harmful"][rows] = regions, True, False


def _lay(strokes: Array, rows: Array, middles: Array, runs: Array, radius: Array | float, tints: Array) -> None:
    """Makes these strokes ready, as straight ones. Each has the x and y of its middle, and a complex run."""
    strokes["points"][rows] = middles.view(complex) + runs[:, None] * np.linspace(-0.5, 0.5, POINTS)
    strokes["radius"][rows], strokes["tint"][rows], strokes["ready"][rows] = radius, tints, True


def _lay_evenly(strokes: Array, layer: Layer, target: Target, within: Array, palette: Array, rng: Generator) -> None:
    """Covers the area in staggered rows, with the earliest free strokes that suit its colors."""
    free, (height, width) = np.flatnonzero(~strokes["ready"]), within.shape
    spacing = max(np.sqrt(within.sum() / (layer.share * len(strokes) + 1)), 2)
    row, column = np.mgrid[: int(height / spacing) + 1, : int(width / spacing) + 1].reshape(2, -1)
    places = np.column_stack([column + 0.25 + row % 2 / 2, row + 0.5]) + rng.uniform(-JITTER, JITTER, (len(row), 2))
    places = np.minimum(places * spacing, (width - 1, height - 1)) / height
    # In any order, or the last rows would get the colors left over.
    kept = rng.permutation(np.flatnonzero(at(within, places)))[: len(free)]
    places, turns = places[kept], rng.uniform(0, 2 * np.pi, len(kept))
    stray = np.column_stack([heading_of(2 * turns)[0], *heading_of(turns)])
    colors = at(blur(target.color, layer.blur * spacing), places)
    colors += layer.division * DIVIDED * stray * _leeway(target, places, colors)
    chosen = free[_take_earliest(colors, strokes["state"][free], palette, LATE / (1 + 9 * layer.share))]
    gaps = np.sqrt(squared_distances(colors, palette))
    good = gaps[np.arange(len(kept)), strokes["state"][chosen]] - gaps.min(1) <= layer.choosiness
    runs = layer.length * spacing * direction_of(at(target.angle, places[good]))
    _lay(strokes, chosen[good], height * places[good], runs, layer.radius * spacing, colors[good])


def _leeway(target: Target, places: Array, colors: Array) -> Array:
    """How freely a stroke's color may stray at each place: less in the dark, and least on what must stay legible."""
    hue = np.interp(chroma_of(colors), GRAY, (0, 1))  # gray stays gray
    leeway = colors[:, 0] * np.interp(at(target.freedom, places), *FREE_TO_STRAY)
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


def _rules(style: BrushStyle, palette: Array) -> Rules:
    flat, texture, palette = style.flat, style.hand.texture, palette.astype(np.float32)
    return Rules(
        radius=style.radius * (1 + 0.6 * flat),
        length=style.length * (1 + 0.8 * flat),
        wobble=style.wobble,
        crisp=style.crisp,
        edge=min(0.045 + 0.7 * texture, 0.085) * (1 - 0.7 * flat) * style.daring,
        stride=3.5 + 50 * flat * style.crisp,
        finest=0.33 * style.radius * (1 - style.crisp) * style.daring**0.6,
        unfinished=float(min(0.012 + 0.6 * texture, 0.04) * (1 - flat)),
        harm=np.inf if style.crisp >= EXACT else HARM * style.daring**2,
        palette=palette,
        borders=borders_of(palette),
    )


def _finished(strokes: Array, target: Target, style: BrushStyle, rng: Generator) -> Marks:
    """Gives each stroke its tip, edge and load, in canvas units. Those that lie beneath the rest are loaded."""
    count, height, wash = len(strokes), len(target.label), strokes["wash"]
    points, width = in_canvas(strokes["points"], height), 2 * strokes["radius"] / height
    chord = points[:, -1] - points[:, 0]
    span = np.linalg.norm(chord, axis=1)
    tip = np.where((span > width) & (rng.random(count) < style.pointed), Tip.POINTED, Tip.ROUND)
    tip[rng.random(count) < style.squared] = Tip.SQUARE
    chord[span == 0, 0] = span[span == 0] = 1  # a dot has no direction of its own
    # Only a round tip reaches past its ends, so the others are drawn out to cover as much.
    stretch = np.select([tip == Tip.SQUARE, tip == Tip.POINTED], [0.7, 1.8]) * width / (span + 1e-9)
    tip[wash], stretch[wash] = Tip.SQUARE, 0
    points += (stretch[:, None] * chord)[:, None] * np.linspace(-0.5, 0.5, POINTS)[:, None]
    # A fine stroke draws a detail, so it is loaded and keeps its edge.
    broad = (strokes["radius"] / style.radius - 0.3).clip(0.1, 1) * ~strokes["ready"]
    smooth = max(1.15 * style.softness, 0.9 * style.flat, 0.9 - 2 * style.roughness)
    softness = (smooth + rng.normal(0, 0.1, count)).clip(0, 1) * broad * style.feathering
    dryness = rng.beta(2, 4, count) * style.roughness * (1 - style.flat) * broad
    width *= 1 + 0.35 * softness
    # No two loads of a brush are alike, which is what lets a stroke be seen on a calm ground.
    stray = rng.triangular(-1, 0, 1, (count, 3)) * UNEVEN * style.unevenness * (not style.cuts_out)
    tint = strokes["tint"] + stray * broad[:, None] * _leeway(target, points[:, POINTS // 2], strokes["tint"])
    return Marks(points, width, tint, tip, strokes["region"], softness, dryness, wash)
