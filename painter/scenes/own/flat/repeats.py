"""New flat patterns: a sample's stripes, motifs or tiles, in another repeat, spacing and coloring."""

from collections.abc import Iterator

import numpy as np

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, UPRIGHT, bearing, points, polar, turned, under
from painter.scenes.own.flat.builder import FlatBuilder, Part
from painter.scenes.own.flat.edges import level_of, slopes_of, wave

WIDTHS = 0.35, 0.45, 0.8, 1.2, 1.6, 2  # of stripes, beside the sample's
REPEATS = (
    (0.62, 1.76, 0.5, 0, 1, 0),  # half-drop
    (1.23, 1.1, 0, 0.5, 1, 0),  # grid
    (1.5, 0.95, 0, 0.5, 2, 0),  # borders
    (1.44, 0.95, 0, 0.5, 2, 0.4),  # waves
)
"""In steps: from row to row and along a row, every second row's shift, how far below a row its lesser motifs lie, how
many there are for each main one, and by how much the rows rise and fall."""
NEW_GROUND = 0.3  # how often a repeat takes another of its inks for a ground
LESSER = 0.38  # the size of the lesser motif in a repeat
WAVELENGTH = 7  # in steps
LEAST_STEP = 0.075  # of the unit, between tiles
HAIRLINE = 0.0012  # by which tiles overlap, so that no ground shows between them
STRAYS = 0.15  # the share of tiles that take the next band's color


def draw_stripes(flat: FlatBuilder) -> None:
    art, rng = flat.art, flat.rng
    band = art.bands[len(art.bands) // 2]
    slopes, usual = slopes_of(band), np.median(np.diff([*map(level_of, art.bands)]))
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
        edge = wave(slopes, across, stretch, phase + drift * level) + (0, level)
        level, place = level + widths[place % len(widths)], place + 1
        flat.add([Part([turned(under(edge, level + 1.5 * relief + 0.01), angle) + flat.middle], color)], angle)


def draw_repeat(flat: FlatBuilder) -> None:
    """Rows or rings, of the main motif and of a lesser one in turn."""
    rng, inks = flat.rng, flat.inks
    ranked = (
        sorted(art.motifs, key=lambda each: -(each.radius**2) * len(each.places)) for art in (flat.art, flat.arts[-1])
    )
    motifs = [some[rng.integers(min(len(some), 4))] for some in ranked]
    radius = np.clip(motifs[0].radius * flat.scale * rng.uniform(1.45, 2.2), 0.045 * flat.unit, 0.115 * flat.unit)
    step, rings = 2 * radius * rng.uniform(1.12, 1.3), rng.random() < 0.2
    ground = flat.ground if flat.art.bare or inks.rng.random() > NEW_GROUND else inks.drawn(flat.ground)
    flat.add_ground(ground)
    mains = inks.several(count := int(inks.rng.integers(3, 5)), ground)
    colorings = [[inks.for_motif(motif, ground, color) for color in mains] for motif in motifs]
    slant = inks.rng.random() < 0.6 and not rings  # whether the colors change along a row too
    center = flat.middle * (rng.choice([0.6, 1.4], 2) if rng.random() < 0.5 else 1)
    for number, places in enumerate((_rings if rings else _rows)(flat, step)):
        flat.begin("row")
        lesser = number % 2
        scale = radius / motifs[lesser].radius * (LESSER if lesser else 1)
        which = np.where(lesser, count - 1, (number // 2 + slant * np.arange(len(places))) % (count - 1))
        parts = []
        for place, colors in enumerate(colorings[lesser]):
            own = places[which == place]
            parts += flat.stamped(motifs[lesser], center + step * own, scale, rings * (bearing(own) + UPRIGHT), colors)
        flat.add(parts)


def _rings(flat: FlatBuilder, step: float) -> Iterator[Array]:
    for ring in range(int(1.4 * np.hypot(flat.aspect, 1) / step)):
        count = 2 * round(ring * (4.5 if ring % 2 else 2.2)) or 1
        yield polar(0.7 * ring, np.arange(count) * TAU / count - UPRIGHT)


def _rows(flat: FlatBuilder, step: float) -> Iterator[Array]:
    rise, run, drop, lesser_rise, crowded, swing = REPEATS[flat.rng.integers(len(REPEATS))]
    columns, rows = (1.4 * flat.middle / step / (run, rise)).astype(int) + 2
    for row in range(-rows, rows + 1):
        for lesser in (0, 1):
            x = np.arange(-columns, columns, 1 / crowded**lesser) + lesser / 2 + row % 2 * drop
            yield points(run * x, rise * (row + lesser * lesser_rise) + swing * np.sin(x * TAU / WAVELENGTH))


def draw_tiling(flat: FlatBuilder) -> None:
    """The tiles keep their places in the cell. Their colors run in bands about a center, with some strays."""
    art, rng, inks = flat.art, flat.rng, flat.inks
    steps = art.steps.astype(float) if len(art.steps) and abs(np.linalg.det(art.steps)) > 1e-6 else np.eye(2) / 8
    side, angle = abs(np.linalg.det(steps)) ** 0.5, UPRIGHT * rng.choice([0, 1, 0.5])
    scale = max(flat.scale * rng.uniform(0.8, 1.5), LEAST_STEP * flat.unit / side)
    steps, center = turned(steps * scale, angle), flat.middle * rng.choice([0.6, 1, 1.4], 2)
    columns, rows = np.abs((flat.canvas - center) @ np.linalg.inv(steps)).max(0).clip(0, 200).astype(int) + 2
    covered = sum(motif.area for motif in art.motifs) > 0.93 * side**2
    grout = [] if covered else [flat.ground]
    colors = sorted(inks.several(np.clip((inks.shares > 0.03).sum(), 2, 6), grout), key=lambda color: color[0])
    width, power = side * scale * inks.rng.uniform(0.7, 1.3), inks.rng.choice([1, 2])
    flat.add_ground([*grout, *colors][0])
    for row in range(-rows, rows + 1):
        own, cells = flat.begin("row"), points(np.arange(-columns, columns + 1), row) @ steps
        parts = []
        for number, motif in enumerate(art.motifs):
            at, size = cells + turned(motif.places[0] * scale, angle), scale + HAIRLINE * covered / motif.radius
            bands = np.linalg.norm(at, power, axis=1) // width + number * (len(colors) // 2)
            which = (bands + (own.random(len(at)) < STRAYS)) % len(colors)
            for place, color in enumerate(colors):
                parts += flat.stamped(motif, center + at[which == place], size, angle, [color])
        flat.add(sorted(parts, key=lambda part: part.color[0]))
