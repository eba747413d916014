"""A new flat landscape or skyline: the sample's sky, and before it each band with a new edge and its motifs."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import Band, FlatArt, Motif
from painter.model.scene import MARGIN
from painter.scenes.geometry import level_at, points, under, wander
from painter.scenes.own.flat.builder import FlatBuilder, Part, by_color, filled, merged, stamped
from painter.scenes.own.flat.edges import FOOT, is_built, is_regular, level_of, ridge, roofs_of, slopes_of, wave

SPECK = 0.012  # smaller motifs, such as stars, make one thing together
MOST_COPIES = 300
SUN = 0.03  # the least radius of one
TOWER = 0.13  # by how much a few buildings overtop their row
DOWNTOWN = 0.11  # by how much the buildings rise toward it


def draw_layers(flat: FlatBuilder) -> None:
    art, aspect, rng = flat.art, flat.aspect, flat.rng
    scale = np.clip((aspect / art.aspect) ** 0.35, 0.3, 1.5) * rng.uniform(0.9, 1.25)
    levels = np.array([level_of(band) for band in art.bands[1:]])
    # The horizon moves, and the nearer bands keep their shares of what lies below it.
    shift = np.clip(rng.uniform(-0.06, 0.12), 0.2 - levels.min(), max(0.75 - levels.min(), 0))
    horizon = 1 + shift / max(levels.min(), 0.05)
    swell = wander(rng, np.linspace(0, aspect, 200), 1.4 * max(aspect**0.5, 1), 1)
    swell = DOWNTOWN * (2 * (swell - swell.min()) / (np.ptp(swell) + 1e-9) - 1)
    for place, band in enumerate(art.bands):
        built, lowered = (
            place and is_built(band) and roofs_of(band),
            shift * (1 - level_of(band)) / max(1 - levels.min(), 0.05),
        )
        if not place:
            flat.begin("sky")
            flat.add(filled(edge := flat.canvas, band, shift))
        elif built:
            edge = _buildings(flat, place, scale, lowered, swell)
        else:
            edge = _edge(art, band, aspect, scale, flat.begin("hills" if slopes_of(band) else "land"))
            edge[:, 1] += level_of(band) + lowered
            flat.add(filled(under(edge, MARGIN + max(edge[:, 1].max(), 1)), band, lowered))
        if not (built and len(art.steps)):  # or its motifs were windows
            for motif in sorted((motif for motif in art.motifs if motif.band == place), key=lambda motif: motif.radius):
                _strew(flat, motif, edge, scale, horizon)


def _edge(art: FlatArt, band: Band, aspect: float, scale: float, rng: Generator) -> Array:
    slopes = slopes_of(band)
    if not slopes or is_regular(slopes):
        size = scale * rng.uniform(0.85, 1.25)
        return wave(slopes, -MARGIN, aspect + MARGIN, (size, size), rng.random())
    if len(slopes) < 3:
        slopes += [slope for other in art.bands[1:] if not is_built(other) for slope in slopes_of(other)[:2]]
    return ridge(slopes, float(np.ptp(band.edge[:, 1])) * min(scale, 1.15), aspect, scale, rng)


def _buildings(flat: FlatBuilder, place: int, scale: float, shift: float, swell: Array) -> Array:
    """A row of them; gives its edge. Their plots belong to the scene, and their heights and windows to each."""
    art, aspect, band = flat.art, flat.aspect, flat.art.bands[place]
    roofs = [roof for each in art.bands[1:] if is_built(each) for roof in roofs_of(each)]
    widths = np.array([np.ptp(roof[:, 0]) for roof in roofs])
    usual = np.clip(widths, *np.quantile(widths, (0.35, 0.9)))
    heights = np.array([roof[:, 1].max() for roof in roofs_of(band)])
    heights = heights.clip(*np.quantile(heights, (0.08, 0.75)))
    gaps = np.diff(band.edge[:, 0])[band.edge[1:, 1] > FOOT].sum() > 0.01
    windows = [motif for motif in art.motifs if motif.band and len(art.steps) and (motif.size < art.steps.max(0)).all()]
    windows = [
        motif for motif in windows if motif.size.prod() > 0.7 * max(windows, key=lambda m: len(m.places)).size.prod()
    ]
    lit = sum(len(motif.places) for motif in windows) * art.steps.max(0, initial=0).prod()
    lit /= art.aspect * max(1 - min(map(level_of, art.bands[1:])), 0.05) * 0.95
    plots = np.random.default_rng([flat.seeds.scene, place])
    edge, x = [], -plots.uniform(0.01, 0.06) * scale
    while x < aspect:
        width = plots.choice(usual) * scale * plots.uniform(0.9, 1.15)
        rng = flat.begin("building")
        roof = roofs[rng.choice(np.argsort(np.abs(widths * scale - width), kind="stable")[: len(roofs) // 2 + 1])]
        rise = np.interp(x + width / 2, np.linspace(0, aspect, len(swell)), swell) / place**0.7
        tower = TOWER * rng.uniform(0.6, 1.3) * (rng.random() < 0.22 * (rise > 0)) / place
        top = np.clip(rng.choice(heights) + shift - rise - tower + rng.normal(0, 0.025), 0.14, 0.95)
        roof = (roof - (roof[0, 0], roof[:, 1].max())) * (width / np.ptp(roof[:, 0]), scale) + (x, top)
        parts = filled(under(roof, 1 + MARGIN), band, shift)
        if windows:
            parts += _windows(windows, art.steps.max(0) * scale, (x, top, width), scale, lit, rng)
        flat.add(parts)
        edge.append(roof)
        x += width + (plots.uniform(0.006, 0.022) * scale if plots.random() < 0.7 * gaps else -0.0015)
    corners = np.concatenate(edge)
    return points(np.maximum.accumulate(corners[:, 0]), corners[:, 1])


def _windows(
    kinds: list[Motif], step: Array, plot: tuple[float, float, float], scale: float, lit: float, rng: Generator
) -> list[Part]:
    left, top, width = plot
    columns = int(width / step[0] - 0.35)
    x = left + width / 2 + step[0] * (np.arange(columns) - (columns - 1) / 2)
    places = points(x, np.arange(top + 0.95 * step[1], 1, max(step[1], 0.008))[:, None]).reshape(-1, 2)
    places = places[rng.random(len(places)) < lit * rng.uniform(0.55, 1.35)]
    counts = np.array([len(motif.places) for motif in kinds])
    which = rng.choice(len(kinds), len(places), p=counts / counts.sum())
    parts = [part for kind, motif in enumerate(kinds) for part in stamped(motif, places[which == kind], scale)]
    return by_color(parts) if all(len(motif.colors) == 1 for motif in kinds) else merged(parts)


def _strew(flat: FlatBuilder, motif: Motif, edge: Array, scale: float, horizon: float) -> None:
    """Copies of a motif, as far below their band's edge as they were. In the sky, they move with the `horizon`."""
    art, aspect = flat.art, flat.aspect
    sky, round_ = motif.band == 0, motif.radius < 0.53 * motif.size.min()
    sun = sky and round_ and motif.radius > SUN and len(motif.places) == 1
    count = (
        1 if sun else int(np.clip(round(len(motif.places) * aspect / art.aspect / scale), aspect > 0.4, MOST_COPIES))
    )
    speck = motif.radius < SPECK or count > 24
    x, y = motif.places.T
    above = level_at(art.bands[motif.band].edge, x)
    for copies in [count] if speck and count else [1] * count:
        rng = flat.begin("sun" if sun else "stars" if speck and sky else "motif")
        which, across = rng.integers(len(x), size=copies), rng.uniform(0.03, 0.97, copies) * aspect
        size = scale * (rng.uniform(0.9, 1.3) if sun else rng.uniform(0.85, 1.15, copies))
        if sun:
            across = aspect * rng.choice([0.3, 0.7], 1) + rng.uniform(-0.1, 0.1) * aspect
        if sky:
            down = y[which] * horizon * rng.uniform(0.75, 1.05, copies)
            down = np.maximum(down, 1.3 * size * motif.size[1] / 2)
        else:
            foot = motif.size[1] / 2
            down = level_at(edge, across) + np.maximum((y + foot - above)[which], 0.1 * foot) - foot * size
        flat.add(stamped(motif, points(across, down), size))
