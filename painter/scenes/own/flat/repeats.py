"""New flat patterns: a sample's stripes, motifs or tiles, in another repeat, spacing and coloring."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, UPRIGHT, points, polar, turned, under
from painter.scenes.own.flat.builder import FlatBuilder, Part, stamped
from painter.scenes.own.flat.edges import level_of, slopes_of, wave

RHYTHMS = (
    (1, 1),
    (2, 0.5, 0.5, 0.5),
    (1.6, 0.4),
    (0.35, 0.7, 1.2, 1.9, 1.2, 0.7),
    (1.8, 0.35, 0.9, 0.35),
    (0.4, 0.8, 1.3, 2),
)
"""The widths of the stripes in one repeat, beside the sample's."""
LEAST_STEP = 0.075  # of the unit, between tiles
HAIRLINE = 0.0012  # by which tiles overlap, so that no ground shows between them
WAVELENGTH = 7  # in steps

Row = tuple[Array, Array | float, Array | float, bool]  # places, sizes, angles, and whether it is of the lesser motif


class Repeat(NamedTuple):
    """Rows of the main motif, each with a row of the lesser one. Lengths are in steps."""

    rise: float  # from row to row
    run: float  # along a row
    lesser: float  # its size
    crowded: int = 1  # how many lesser ones there are for each main one
    wave: float = 0.0  # by how much the rows rise and fall
    swell: float = 0.0  # by how much the sizes do
    half_drop: bool = False  # every second row is shifted, and the lesser motifs lie in the rows of the main one


REPEATS = (
    Repeat(0.62, 1.76, 0.26, half_drop=True),
    Repeat(1.23, 1.1, 0.42),
    Repeat(1.44, 0.95, 0.36, crowded=2, wave=0.4),
    Repeat(1.1, 1.05, 0.46, swell=0.3),
    Repeat(1.5, 0.95, 0.36, crowded=2),
    None,  # rings
)


def draw_stripes(flat: FlatBuilder) -> None:
    art, rng = flat.art, flat.rng
    band = art.bands[len(art.bands) // 2]
    slopes, usual = slopes_of(band), np.ptp([*map(level_of, art.bands[1:])]) / max(len(art.bands) - 2, 1)
    angle = art.angle + UPRIGHT * rng.choice([0, 0, 1, 0 if slopes else 0.5])
    stretch = flat.scale * rng.uniform(1.4, 3.1) * points(1, rng.uniform(0.8, 1.35))
    rhythm = RHYTHMS[rng.integers(not slopes, len(RHYTHMS))]
    widths = np.multiply(rhythm, np.clip(usual, 0.04, 0.12) * flat.scale * rng.uniform(0.9, 1.3))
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
        color = flat.recolored(*(colors[(place + step) % len(colors)] for step in (0, -1, 1)))
        edge = wave(slopes, -across, across, stretch, phase + drift * level) + (0, level)
        level, place = level + widths[place % len(widths)], place + 1
        flat.add([Part([turned(under(edge, level + 1.5 * relief + 0.01), angle) + flat.middle], color)], angle)


def draw_repeat(flat: FlatBuilder) -> None:
    rng, inks = flat.rng, flat.inks
    main, other = (
        sorted(art.motifs, key=lambda motif: -motif.radius * len(motif.places) ** 0.5)[
            rng.integers(min(len(art.motifs), 4))
        ]
        for art in (flat.art, flat.arts[-1])
    )
    repeat = REPEATS[rng.integers(len(REPEATS))]
    radius = np.clip(main.radius * flat.scale * rng.uniform(1.45, 2.2), 0.045 * flat.unit, 0.115 * flat.unit)
    step = 2 * radius * rng.uniform(1.12, 1.3)
    ground = inks.ground(flat.art, free=True)
    mains = inks.several(last := int(inks.rng.integers(3, 5)), ground)
    last -= 1  # the lesser motif's
    colorings = [inks.for_motif(other if place == last else main, ground, color) for place, color in enumerate(mains)]
    slants = bool(inks.rng.integers(3) and repeat)  # whether the colors change along a row too
    flat.add_ground(ground)
    for number, (places, sizes, angles, lesser) in enumerate(
        _rows(flat, repeat, step) if repeat else _rings(flat, step)
    ):
        along, sizes, angles = np.broadcast_arrays(np.arange(len(places)) * slants, radius * sizes, angles)
        if not (shown := flat.shows(places, sizes[:, None])).any():
            continue
        flat.begin("row")
        motif, which, parts = other if lesser else main, np.where(lesser, last, (number // 2 + along) % last), []
        for place in np.unique(which[shown]):
            own, color = shown & (which == place), flat.recolored(mains[place], ground)
            colors = colorings[place] if color is mains[place] else inks.for_motif(motif, ground, color)
            parts += stamped(motif, places[own], sizes[own] / motif.radius, angles[own], colors)
        flat.add(parts)


def _rings(flat: FlatBuilder, step: float) -> Iterator[Row]:
    center = flat.middle * (1 if flat.rng.random() < 0.5 else flat.rng.choice([0.6, 1.4], 2))
    yield center[None], 1.45, 0, False
    for ring in range(1, int(1.6 * np.hypot(flat.aspect, 1) / step) + 1):
        lesser, reach = ring % 2 == 1, 0.25 + 0.63 * ring
        around = np.linspace(0, TAU, 2 * round(TAU * reach * (1.1 if lesser else 0.6)), endpoint=False)
        yield center + polar(step * reach, around - UPRIGHT), 0.33 if lesser else 0.85, around, lesser


def _rows(flat: FlatBuilder, repeat: Repeat, step: float) -> Iterator[Row]:
    columns, rows = (flat.middle / step / (repeat.run, repeat.rise)).astype(int) + 2
    phase, toward = flat.rng.uniform(0, TAU, 2)
    for row, lesser in product(range(-rows, rows + 1), (False, True)):
        x = np.arange(-columns, columns + 0.1, 1 / repeat.crowded**lesser) + (lesser + row % 2 * repeat.half_drop) / 2
        y = repeat.rise * (row + (lesser and not repeat.half_drop) / 2)
        places = points(repeat.run * x, y + repeat.wave * np.sin(x * TAU / WAVELENGTH + phase))
        swell = repeat.swell * np.cos(turned(places, toward)[:, 0] * TAU / WAVELENGTH + phase)
        sizes = repeat.lesser * (1 - swell) if lesser else (1 + swell) / (1 + 0.8 * repeat.swell)
        yield flat.middle + step * places, sizes, 0, lesser


def draw_tiling(flat: FlatBuilder) -> None:
    """The tiles keep their places in the cell. Their colors run in bands about a center, with some strays."""
    art, rng, inks = flat.art, flat.rng, flat.inks
    steps = art.steps.astype(float) if len(art.steps) and abs(np.linalg.det(art.steps)) > 1e-6 else np.eye(2) / 8
    side = abs(np.linalg.det(steps)) ** 0.5
    scale, angle = (
        max(flat.scale * rng.uniform(0.8, 1.5), LEAST_STEP * flat.unit / side),
        UPRIGHT * rng.choice([0, 1, 0.5]),
    )
    steps, center = turned(steps * scale, angle), flat.middle * rng.choice([0.6, 1, 1.4], 2)
    columns, rows = np.abs((flat.canvas - center) @ np.linalg.inv(steps)).max(0).clip(0, 200).astype(int) + 2
    covered = sum(motif.area for motif in art.motifs) > 0.93 * side**2
    grout = [] if covered else [inks.ground(art)]
    colors = sorted(inks.several(np.clip((inks.shares > 0.03).sum(), 2, 6), grout), key=lambda color: color[0])
    width, power = side * scale * inks.rng.uniform(0.7, 1.3), inks.rng.choice([1, 2])
    flat.add_ground([*grout, *colors][0])
    for row in range(-rows, rows + 1):
        cells = center + points(np.arange(-columns, columns + 1), row) @ steps
        tiles = [cells + turned(motif.places[0] * scale, angle) for motif in art.motifs]
        tiles = [at[flat.shows(at, motif.radius * scale)] for motif, at in zip(art.motifs, tiles, strict=True)]
        if not any(map(len, tiles)):
            continue
        flat.begin("row")
        own, parts = np.random.default_rng([flat.seed, flat.request.color_seed]), []
        for number, (motif, at) in enumerate(zip(art.motifs, tiles, strict=True)):
            ring = np.linalg.norm(at - center, power, axis=1) / width + number * (len(colors) // 2)
            which = (ring + (own.random(len(at)) < 0.15)).astype(int) % len(colors)
            for place in np.unique(which):
                size = scale + HAIRLINE * covered / motif.radius
                parts += stamped(motif, at[which == place], size, angle, [colors[place]])
        flat.add(sorted(parts, key=lambda part: part.color.tobytes()))
