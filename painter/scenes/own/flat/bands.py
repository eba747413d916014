"""New flat landscapes, skylines and stripes. Their edges are made of the rises, falls and roofs of a sample's."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.color.oklab import to_lab
from painter.model.flat_art import Band, Motif
from painter.model.scene import MARGIN
from painter.scenes.geometry import UPRIGHT, level_at, points, turned, under
from painter.scenes.own.flat.builder import FlatBuilder, Part

SPECK = 0.012  # smaller motifs, such as stars, make one thing together
MOST_COPIES = 300
SUN = 0.03  # the least radius of one
TOWER = 0.045  # by how much a building overtops its row, on average
DOWNTOWN = 0.11  # by how much the buildings rise toward it
WIDTHS = 0.35, 0.45, 0.8, 1.2, 1.6, 2  # of stripes, beside the sample's

WALL = 0.022  # an upright step that is this high parts two buildings
NARROWEST = 0.03  # a narrower roof is a mast, or a glimpse of a hidden one
SUMMIT = 2.0  # how much higher a few peaks are
FOOT = 0.97  # an edge below this level has dropped out of the picture
LEVEL = 0.004  # an edge with less relief is a straight line
PROMINENCE = 0.22  # of the relief; a smaller bump is part of a slope


def draw_layers(flat: FlatBuilder) -> None:
    """The sample's sky, and before it each band with a new edge and its motifs."""
    art, aspect, rng = flat.art, flat.aspect, flat.rng
    scale = np.clip((aspect / art.aspect) ** 0.35, 0.3, 1.5) * rng.uniform(0.9, 1.25)
    # The horizon moves, and the nearer bands keep their shares of what lies below it.
    horizon = np.clip(min(map(_level_of, art.bands[1:])), 0.05, 0.95)
    shift = np.clip(rng.uniform(-0.06, 0.12), 0.2 - horizon, max(0.75 - horizon, 0))
    downtown = aspect * rng.uniform(0.15, 0.85)
    for place, band in enumerate(art.bands):
        lowered = shift * (1 - _level_of(band)) / (1 - horizon)
        motifs = [motif for motif in art.motifs if motif.band == place]
        if not place:
            flat.begin("sky")
            flat.add(_filled(edge := flat.canvas, band, shift))
        elif _roofs_of(band):
            edge = _buildings(flat, place, scale, lowered, downtown)
            motifs = [] if len(art.steps) else motifs  # they were windows
        else:
            edge = _land(flat, band, scale) + (0, _level_of(band) + lowered)
            flat.add(_filled(under(edge, MARGIN + max(edge[:, 1].max(), 1)), band, lowered))
        for motif in sorted(motifs, key=lambda motif: motif.radius):
            _strew(flat, motif, edge, scale, 1 + shift / horizon)


def draw_stripes(flat: FlatBuilder) -> None:
    art, rng = flat.art, flat.rng
    band = art.bands[len(art.bands) // 2]
    slopes, usual = _slopes_of(band), np.median(np.diff([*map(_level_of, art.bands)]))
    angle = art.angle + UPRIGHT * rng.choice([0, 0, 1, 0 if slopes else 0.5])
    stretch = flat.scale * rng.uniform(1.4, 3.1) * points(1, rng.uniform(0.8, 1.35))
    widths = rng.permutation(WIDTHS)[: rng.integers(2, 6)] * np.clip(usual, 0.04, 0.12) * flat.scale
    phase, drift = rng.random(), rng.choice([0, 0, 0.035, -0.035]) / widths.mean()
    across, down = np.abs(turned(flat.canvas - flat.middle, -angle)).max(0)
    relief = np.ptp(band.edge[:, 1]) * stretch[1]
    colors: list[Array] = []
    for _ in range(max(2 * len(widths), 6)):
        colors.append(flat.inks.drawn(colors[-1:] + colors[:1] * (len(colors) >= 5), colors[-3:]))
    flat.add_ground(colors[-1])
    level, place = -down - relief - rng.random() * widths.sum(), 0
    while level < down + relief:
        flat.begin("stripe")
        color = colors[place % len(colors)]
        edge = _wave(slopes, across, stretch, phase + drift * level) + (0, level)
        level, place = level + widths[place % len(widths)], place + 1
        flat.add([Part([turned(under(edge, level + 1.5 * relief + 0.01), angle) + flat.middle], color)], angle)


def _filled(polygon: Array, band: Band, shift: float) -> list[Part]:
    """A polygon that reaches down past the canvas, in a band's color or gradient. `shift` lowers the gradient."""
    colors = to_lab(band.colors)
    parts = [Part([polygon], colors[len(colors) // 2])]
    levels = np.linspace(band.top + shift * (band.top > 0), band.bottom + shift, len(colors))
    for place, (top, bottom) in enumerate(pairwise(levels)):
        below = np.maximum(polygon, (-np.inf, top)) if place else polygon
        parts.append(Part([below], colors[place], (colors[place + 1], top, bottom - top)))
    return parts


def _land(flat: FlatBuilder, band: Band, scale: float) -> Array:
    """Begins it, and gives its edge."""
    slopes = _slopes_of(band)
    rng = flat.begin("hills" if slopes else "land")
    if not slopes or _is_regular(slopes):
        reach = flat.aspect / 2 + MARGIN
        return _wave(slopes, reach, scale * rng.uniform(0.85, 1.25), rng.random()) + (reach - MARGIN, 0)
    return _ridge(slopes, np.ptp(band.edge[:, 1]) * min(scale, 1.15), flat.aspect, scale, rng)


def _buildings(flat: FlatBuilder, place: int, scale: float, shift: float, downtown: float) -> Array:
    """A row of them; gives its edge. Their plots belong to the scene, and their heights and windows to each."""
    band, roofs = flat.art.bands[place], [roof for each in flat.art.bands for roof in _roofs_of(each)]
    widths = scale * np.array([np.ptp(roof[:, 0]) for roof in roofs])
    heights = np.array([roof[:, 1].max() for roof in _roofs_of(band)])
    usual, heights = widths.clip(*np.quantile(widths, (0.35, 0.9))), heights.clip(*np.quantile(heights, (0.08, 0.75)))
    gaps = np.diff(band.edge[:, 0])[band.edge[1:, 1] > FOOT].sum() > 0.01
    plots = np.random.default_rng([flat.seeds.scene, place])
    edge, x = [], -plots.uniform(0.01, 0.06) * scale
    while x < flat.aspect:
        width, rng = plots.choice(usual) * plots.uniform(0.9, 1.15), flat.begin("building")
        roof = roofs[rng.choice(np.argsort(np.abs(widths - width), kind="stable")[: len(roofs) // 2 + 1])]
        rise = DOWNTOWN * np.cos(4 * (x - downtown) / flat.unit) / place**0.7
        top = np.clip(rng.choice(heights) + shift - rise + 0.03 - rng.exponential(TOWER / place**0.7), 0.14, 0.95)
        edge.append((roof - (roof[0, 0], roof[:, 1].max())) * (width / np.ptp(roof[:, 0]), scale) + (x, top))
        flat.add(_filled(under(edge[-1], 1 + MARGIN), band, shift) + _windows(flat, edge[-1], scale, rng))
        x += width + (plots.uniform(0.006, 0.022) * scale if plots.random() < 0.7 * gaps else -0.0015)
    x, y = np.concatenate(edge).T
    return points(np.maximum.accumulate(x), y)


def _windows(flat: FlatBuilder, roof: Array, scale: float, rng: Generator) -> list[Part]:
    """Those of the wall under a roof. Each kind fills about as much of the grid as it does in the sample."""
    art, step = flat.art, flat.art.steps.max(0, initial=0)
    if not (kinds := [motif for motif in art.motifs if motif.band and (motif.size < step).all()]):
        return []
    usual = max(kinds, key=lambda motif: len(motif.places))
    kinds = [motif for motif in kinds if motif.area > 0.9 * usual.area]  # the others are cut
    (left, _), (right, top), (across, down) = roof.min(0), roof.max(0), np.maximum(step * scale, 0.008)
    columns = np.arange(int((right - left) / across - 0.35))
    x = (left + right) / 2 + across * (columns - (len(columns) - 1) / 2)
    places = points(x, np.arange(top + 0.95 * down, 1, down)[:, None]).reshape(-1, 2)
    grid = art.aspect * (1 - _level_of(art.bands[1])) / step.prod() * rng.uniform(0.7, 1.6)
    which = np.cumsum([len(motif.places) for motif in kinds]).searchsorted(grid * rng.random(len(places)))
    return [part for kind, motif in enumerate(kinds) for part in flat.stamped(motif, places[which == kind], scale)]


def _strew(flat: FlatBuilder, motif: Motif, edge: Array, scale: float, sky_height: float) -> None:
    """Copies of a motif, as far below their band's edge as they were. In the sky, they move with its height."""
    aspect, sky, (x, y), foot = flat.aspect, motif.band == 0, motif.places.T, motif.size[1] / 2
    sun = sky and SUN < motif.radius < 0.53 * motif.size.min() and len(x) == 1
    count = 1 if sun else int(np.clip(round(len(x) * aspect / flat.art.aspect / scale), aspect > 0.4, MOST_COPIES))
    speck = motif.radius < SPECK or count > 24
    below = np.maximum(y + foot - level_at(flat.art.bands[motif.band].edge, x), 0.1 * foot)
    for copies in [count] if speck and count else [1] * count:
        rng = flat.begin("sun" if sun else "stars" if speck and sky else "motif")
        across = aspect * (rng.choice([0.2, 0.6]) + 0.2 * rng.random() if sun else rng.uniform(0.03, 0.97, copies))
        size = scale * rng.uniform(0.85, 1.2, copies)
        if sky:
            down = np.maximum(rng.choice(y, copies) * sky_height * rng.uniform(0.75, 1.05, copies), 1.3 * size * foot)
        else:
            down = level_at(edge, across) + rng.choice(below, copies) - foot * size
        flat.add(flat.stamped(motif, points(across, down.clip(0, 1)), size))


def _level_of(band: Band) -> float:
    """The mean height of its edge."""
    return level_at(band.edge, np.linspace(band.edge[0, 0], band.edge[-1, 0], 64)).mean()


def _roofs_of(band: Band) -> list[Array]:
    """The edge between its walls, if it is a row of buildings: one that goes up and down by upright walls."""
    across, down = np.abs(np.diff(band.edge, axis=0)).T
    walls, level = (down > WALL / 2) & (across < 0.06 * down), down < 0.1 * across
    if walls.sum() < 3 or down[walls].sum() < 0.7 * down.sum() or across[level].sum() < 0.5 * across.sum():
        return []
    # A low block between two walls of one height stands on a roof, and stays with it.
    places = np.flatnonzero(walls)
    rises = np.diff(band.edge[:, 1])[places]
    blocks = (np.abs(rises[1:] + rises[:-1]) < LEVEL) & (rises[1:] > 0) & (rises[1:] < 3 * WALL)
    roofs = np.split(band.edge.astype(float), places[np.convolve(blocks, (1, 1)) == 0] + 1)
    return [roof for roof in roofs if np.ptp(roof[:, 0]) > NARROWEST and roof[:, 1].max() < FOOT]


def _slopes_of(band: Band) -> list[Array]:
    """The edge, cut at its peaks and valleys."""
    heights = band.edge[:, 1]
    if np.ptp(heights) < LEVEL:
        return []
    least = PROMINENCE * np.ptp(heights)
    turns = np.flatnonzero(np.diff(np.diff(heights) > 0, prepend=-1, append=-1))
    while len(turns) > 3 and (rises := np.abs(np.diff(heights[turns]))).min() < least:
        turns = np.delete(turns, rises.argmin() + np.arange(2))
    slopes = [band.edge[start : end + 1].astype(float) for start, end in pairwise(turns)]
    slopes = [slope for slope in slopes if (np.abs(slope[-1] - slope[0]) > (0, least / 2)).all()]
    return slopes[1:-1] if len(slopes) > 3 else slopes  # the picture cuts the first and the last short


def _is_regular(slopes: list[Array]) -> bool:
    """Whether every second one is alike."""
    spans = np.array([np.abs(slope[-1] - slope[0]) for slope in slopes])
    return len(slopes) >= 3 and bool((np.abs(spans[2:] - spans[:-2]).mean(0) < 0.15 * spans.mean(0)).all())


def _wave(slopes: list[Array], reach: float, scale: Array | float, phase: float) -> Array:
    """One fall and rise of a regular edge, repeated about the level 0, from `-reach` to `reach`."""
    middle = len(slopes) // 2
    moves = scale * np.vstack([np.diff(slope, axis=0) for slope in slopes[middle - 1 : middle + 1]] or [points(1, 0)])
    moves *= max(reach / 200 / moves[:, 0].sum(), 1)
    length, drift = moves.sum(0)
    moves[:, 1] -= drift * moves[:, 0] / length
    x, y = np.tile(moves, (int(2 * reach / length) + 4, 1)).cumsum(0).T
    return _within(points(x - reach - (1 + phase % 1) * length, y - y.min() - np.ptp(y) / 2), -reach, reach)


def _ridge(slopes: list[Array], relief: float, aspect: float, scale: float, rng: Generator) -> Array:
    """Slopes end to end, each stretched to reach a new peak or valley, about the level 0."""
    way = rng.choice([-1, 1])
    edge = points([-MARGIN - rng.random() * scale * np.ptp(slopes[0][:, 0])], -way * relief * rng.uniform(0.1, 0.5))
    while edge[-1, 0] < aspect + MARGIN:
        moves = np.diff(slopes[rng.integers(len(slopes))], axis=0)
        across, down = moves.sum(0)
        rise = way * relief * rng.uniform(0.1, 0.55) * (SUMMIT if way < 0 and rng.random() < 0.25 else 1) - edge[-1, 1]
        run = max(across * (abs(rise / down) / scale) ** 0.6 * scale * rng.uniform(0.85, 1.25), aspect / 400)
        moves = moves[:: 1 if down * way > 0 else -1] * (run / across, rise / down)
        edge, way = np.vstack([edge, edge[-1] + moves.cumsum(0)]), -way
    return _within(edge, -MARGIN, aspect + MARGIN)


def _within(edge: Array, left: float, right: float) -> Array:
    start, end = points([left, right], level_at(edge, [left, right]))
    return np.vstack([start, edge[(edge[:, 0] > left) & (edge[:, 0] < right)], end])
