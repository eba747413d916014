"""A new flat landscape or skyline: the sample's sky, and before it each band with a new edge and its motifs."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import Band, FlatArt, Motif
from painter.model.scene import MARGIN
from painter.scenes.geometry import points, under, wander
from painter.scenes.own.flat.colors import InkSupply
from painter.scenes.own.flat.edges import is_built, is_regular, level_of, ridge, roofs_of, slopes_of, wave
from painter.scenes.own.flat.things import FlatThing, Part, filled, merged, stamped, whole_canvas
from painter.scenes.request import SceneRequest
from painter.scenes.seeds import ThingSeeds

SPECK = 0.012  # smaller motifs, such as stars, make one thing together
MOST_COPIES = 300
SUN = 0.03  # the least radius of one
TOWER = 0.13  # by how much a few buildings overtop their row
DOWNTOWN = 0.11  # by how much the buildings rise toward it


def layered_things(arts: list[FlatArt], request: SceneRequest, inks: InkSupply) -> list[FlatThing]:
    art, aspect, seeds, rng = arts[0], request.aspect, request.thing_seeds(), np.random.default_rng(request.seed)
    scale = float(np.clip((aspect / art.aspect) ** 0.35, 0.3, 1.5) * rng.uniform(0.9, 1.25))
    levels = np.array([level_of(band) for band in art.bands[1:]])
    # The horizon moves, and the nearer bands keep their shares of what lies below it.
    shift = float(np.clip(rng.uniform(-0.06, 0.12), 0.2 - levels.min(), max(0.75 - levels.min(), 0)))
    shifts = shift * (1 - levels) / max(1 - levels.min(), 0.05)
    horizon = 1 + shift / max(float(levels.min()), 0.05)
    swell = wander(rng, np.linspace(0, aspect, 200), 1.4 * max(aspect**0.5, 1), 1)
    swell = DOWNTOWN * (2 * (swell - swell.min()) / (np.ptp(swell) + 1e-9) - 1)
    rows, edges = [], [points([0, aspect], 0.0)]
    for place, band in enumerate(art.bands[1:], 1):
        if is_built(band) and roofs_of(band):
            things, edge = _buildings(art, place, aspect, scale, shifts[place - 1], swell, seeds)
        else:
            name, seed = seeds.next("hills" if slopes_of(band) else "land")
            edge = _edge(art, band, aspect, scale, np.random.default_rng(seed)) + (
                0,
                levels[place - 1] + shifts[place - 1],
            )
            things = [
                FlatThing(
                    name, seed, filled(under(edge, 1 + MARGIN + max(edge[:, 1].max() - 1, 0)), band, shifts[place - 1])
                )
            ]
        rows.append(things)
        edges.append(edge)
    things = [FlatThing(*seeds.next("sky"), filled(whole_canvas(aspect), art.bands[0], shift))]
    for place, row in enumerate([[], *rows]):
        things += row
        if not (row and row[0].id.startswith("building") and len(art.steps)):
            for motif in sorted((motif for motif in art.motifs if motif.band == place), key=lambda motif: motif.radius):
                things += _strewn(motif, art, edges[place], aspect, scale, horizon, seeds)
    return things


def _edge(art: FlatArt, band: Band, aspect: float, scale: float, rng: Generator) -> Array:
    slopes = slopes_of(band)
    if not slopes or is_regular(slopes):
        size = scale * rng.uniform(0.85, 1.25)
        return wave(slopes, -MARGIN, aspect + MARGIN, (size, size), rng.random())
    if len(slopes) < 3:
        slopes += [slope for other in art.bands[1:] if not is_built(other) for slope in slopes_of(other)[:2]]
    return ridge(slopes, float(np.ptp(band.edge[:, 1])) * min(scale, 1.15), aspect, scale, rng)


def _buildings(
    art: FlatArt, place: int, aspect: float, scale: float, shift: float, swell: Array, seeds: ThingSeeds
) -> tuple[list[FlatThing], Array]:
    """A row of them, and its edge. Their plots belong to the scene, and their heights and windows to each."""
    band = art.bands[place]
    roofs = [roof for each in art.bands[1:] if is_built(each) for roof in roofs_of(each)]
    widths = np.array([np.ptp(roof[:, 0]) for roof in roofs])
    usual = np.clip(widths, *np.quantile(widths, (0.35, 0.9)))
    heights = np.array([roof[:, 1].max() for roof in roofs_of(band)])
    heights = heights.clip(*np.quantile(heights, (0.08, 0.75)))
    gaps = float(np.diff(band.edge[:, 0])[band.edge[1:, 1] > 0.97].sum() > 0.01)
    windows = [motif for motif in art.motifs if motif.band and len(art.steps) and (motif.size < art.steps.max(0)).all()]
    windows = [
        motif for motif in windows if motif.size.prod() > 0.7 * max(windows, key=lambda m: len(m.places)).size.prod()
    ]
    lit = sum(len(motif.places) for motif in windows) * art.steps.max(0, initial=0).prod()
    lit /= art.aspect * max(1 - min(map(level_of, art.bands[1:])), 0.05) * 0.95
    plots = np.random.default_rng([seeds.scene, place])
    things, edge, x = [], [], -plots.uniform(0.01, 0.06) * scale
    while x < aspect:
        width = float(plots.choice(usual)) * scale * plots.uniform(0.9, 1.15)
        name, seed = seeds.next("building")
        rng = np.random.default_rng(seed)
        roof = roofs[rng.choice(np.argsort(np.abs(widths * scale - width), kind="stable")[: len(roofs) // 2 + 1])]
        rise = np.interp(x + width / 2, np.linspace(0, aspect, len(swell)), swell) / place**0.7
        tower = TOWER * rng.uniform(0.6, 1.3) * (rng.random() < 0.22 * (rise > 0)) / place
        top = float(np.clip(rng.choice(heights) + shift - rise - tower + rng.normal(0, 0.025), 0.14, 0.95))
        roof = (roof - (roof[0, 0], roof[:, 1].max())) * (width / np.ptp(roof[:, 0]), scale) + (x, top)
        parts = filled(under(roof, 1 + MARGIN), band, shift)
        if windows:
            parts += _windows(windows, art.steps.max(0) * scale, (x, top, width), scale, lit, rng)
        things.append(FlatThing(name, seed, parts))
        edge.append(roof)
        x += width + (plots.uniform(0.006, 0.022) * scale if plots.random() < 0.7 * gaps else -0.0015)
    corners = np.concatenate(edge)
    return things, points(np.maximum.accumulate(corners[:, 0]), corners[:, 1])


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
    return merged(
        sorted(parts, key=lambda part: part.start.tobytes()) if all(len(m.colors) == 1 for m in kinds) else parts
    )


def _strewn(
    motif: Motif, art: FlatArt, edge: Array, aspect: float, scale: float, horizon: float, seeds: ThingSeeds
) -> list[FlatThing]:
    """Copies of a motif, as far below their band's edge as they were. In the sky, they move with the `horizon`."""
    sky, round_ = motif.band == 0, motif.radius < 0.53 * motif.size.min()
    sun = sky and round_ and motif.radius > SUN and len(motif.places) == 1
    count = (
        1 if sun else int(np.clip(round(len(motif.places) * aspect / art.aspect / scale), aspect > 0.4, MOST_COPIES))
    )
    speck = motif.radius < SPECK or count > 24
    x, y = motif.places.T
    above = np.interp(x, *art.bands[motif.band].edge.T)
    things = []
    for copies in [count] if speck and count else [1] * count:
        name, seed = seeds.next("sun" if sun else "stars" if speck and sky else "motif")
        rng = np.random.default_rng(seed)
        which, across = rng.integers(len(x), size=copies), rng.uniform(0.03, 0.97, copies) * aspect
        size = scale * (rng.uniform(0.9, 1.3) if sun else rng.uniform(0.85, 1.15, copies))
        if sun:
            across = aspect * rng.choice([0.3, 0.7], 1) + rng.uniform(-0.1, 0.1) * aspect
        if sky:
            down = y[which] * horizon * rng.uniform(0.75, 1.05, copies)
            down = np.maximum(down, 1.3 * size * motif.size[1] / 2)
        else:
            foot = motif.size[1] / 2
            down = np.interp(across, *edge.T) + np.maximum((y + foot - above)[which], 0.1 * foot) - foot * size
        things.append(FlatThing(name, seed, stamped(motif, points(across, down), size)))
    return things
