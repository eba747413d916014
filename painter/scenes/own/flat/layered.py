"""A new flat landscape or skyline: the sample's sky, and before it each band with a new edge and its motifs."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import Band, Motif
from painter.model.scene import MARGIN
from painter.scenes.geometry import level_at, points, under
from painter.scenes.own.flat.builder import FlatBuilder, Part, filled
from painter.scenes.own.flat.edges import FOOT, is_regular, level_of, ridge, roofs_of, slopes_of, wave

SPECK = 0.012  # smaller motifs, such as stars, make one thing together
MOST_COPIES = 300
SUN = 0.03  # the least radius of one
TOWER = 0.045  # by how much a building overtops its row, on average
DOWNTOWN = 0.11  # by how much the buildings rise toward it


def draw_layers(flat: FlatBuilder) -> None:
    art, aspect, rng = flat.art, flat.aspect, flat.rng
    scale = np.clip((aspect / art.aspect) ** 0.35, 0.3, 1.5) * rng.uniform(0.9, 1.25)
    # The horizon moves, and the nearer bands keep their shares of what lies below it.
    horizon = np.clip(min(map(level_of, art.bands[1:])), 0.05, 0.95)
    shift = np.clip(rng.uniform(-0.06, 0.12), 0.2 - horizon, max(0.75 - horizon, 0))
    downtown = aspect * rng.uniform(0.15, 0.85)
    for place, band in enumerate(art.bands):
        lowered = shift * (1 - level_of(band)) / (1 - horizon)
        motifs = [motif for motif in art.motifs if motif.band == place]
        if not place:
            flat.begin("sky")
            flat.add(filled(edge := flat.canvas, band, shift))
        elif roofs_of(band):
            edge = _buildings(flat, place, scale, lowered, downtown)
            motifs = [] if len(art.steps) else motifs  # they were windows
        else:
            edge = _land(flat, band, scale) + (0, level_of(band) + lowered)
            flat.add(filled(under(edge, MARGIN + max(edge[:, 1].max(), 1)), band, lowered))
        for motif in sorted(motifs, key=lambda motif: motif.radius):
            _strew(flat, motif, edge, scale, 1 + shift / horizon)


def _land(flat: FlatBuilder, band: Band, scale: float) -> Array:
    """Begins it, and gives its edge."""
    slopes = slopes_of(band)
    rng = flat.begin("hills" if slopes else "land")
    if not slopes or is_regular(slopes):
        reach = flat.aspect / 2 + MARGIN
        return wave(slopes, reach, scale * rng.uniform(0.85, 1.25), rng.random()) + (reach - MARGIN, 0)
    return ridge(slopes, np.ptp(band.edge[:, 1]) * min(scale, 1.15), flat.aspect, scale, rng)


def _buildings(flat: FlatBuilder, place: int, scale: float, shift: float, downtown: float) -> Array:
    """A row of them; gives its edge. Their plots belong to the scene, and their heights and windows to each."""
    band, roofs = flat.art.bands[place], [roof for each in flat.art.bands for roof in roofs_of(each)]
    widths = scale * np.array([np.ptp(roof[:, 0]) for roof in roofs])
    heights = np.array([roof[:, 1].max() for roof in roofs_of(band)])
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
        flat.add(filled(under(edge[-1], 1 + MARGIN), band, shift) + _windows(flat, edge[-1], scale, rng))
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
    grid = art.aspect * (1 - level_of(art.bands[1])) / step.prod() * rng.uniform(0.7, 1.6)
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
