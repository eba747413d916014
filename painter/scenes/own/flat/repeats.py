"""New flat patterns: a sample's stripes, motifs or tiles, in another repeat, spacing and coloring."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, points, turned, under
from painter.scenes.own.flat.builder import FlatBuilder, Part, by_color, stamped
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
LEAST_STEP = 0.075  # of the unit, between motifs or tiles
NO_INK = np.full(3, 9.0)  # a color so far off that every ink shows against it
HAIRLINE = 0.0012  # by which tiles overlap, so that no ground shows between them
# The distance between rows and along a row, in steps. Rings have no rows.
SPACINGS = {
    "half-drop": (0.62, 1.0),
    "alternate": (0.56, 1.1),
    "rings": (0, 0),
    "waves": (0.72, 0.95),
    "swelling": (0.55, 1.05),
    "bands": (0.75, 0.95),
}
WAVELENGTH = 7  # in steps


class Row(NamedTuple):
    places: Array
    sizes: Array | float
    minor: bool  # whether it is of the lesser motif
    angles: Array | float = 0.0


def draw_stripes(flat: FlatBuilder) -> None:
    art, rng, inks = flat.art, flat.rng, flat.inks
    scale = flat.unit / art.aspect**0.5
    band = art.bands[len(art.bands) // 2]
    usual = np.ptp([level_of(each) for each in art.bands[1:]]) / max(len(art.bands) - 2, 1)
    slopes = slopes_of(band)
    straight = not slopes
    angle = art.angle + rng.choice([0, 0, np.pi / 2, np.pi / 4 * straight])
    stretch = scale * rng.choice([1.5, 2.1, 3.0]) * rng.uniform(0.9, 1.1)
    shape = stretch, stretch * rng.uniform(0.8, 1.35)
    rhythm = np.array(RHYTHMS[rng.integers(straight, len(RHYTHMS))])
    widths = rhythm * np.clip(usual, 0.04, 0.12) * scale * rng.uniform(0.9, 1.3)
    drift = rng.choice([0, 0, 0.035, -0.035])  # of each stripe's phase
    across, down = np.abs(turned(flat.canvas - flat.middle, -angle)).max(0)
    relief = np.ptp(band.edge[:, 1]) * shape[1]
    colors: list[Array] = []
    for _ in range(len(widths) * (3 if len(widths) < 3 else 2)):
        colors.append(inks.drawn(colors[-1:] + colors[:1] * (len(colors) >= 5) or NO_INK, colors[-3:]))
    flat.add_ground(colors[-1])
    level, phase, place = -down - relief - rng.random() * widths.sum(), rng.random(), 0
    while level < down + relief:
        flat.begin("stripe")
        before, color, after = (colors[(place + step) % len(colors)] for step in (-1, 0, 1))
        if flat.id in flat.request.rerolled:
            color = inks.another(flat.seed, [before, color, after])
        edge = wave(slopes, -across, across, shape, phase + drift * level / widths.mean()) + (0, level)
        level, place = level + widths[place % len(widths)], place + 1
        flat.add([Part([turned(under(edge, level + 1.5 * relief + 0.01), angle) + flat.middle], color)], angle)


def draw_repeat(flat: FlatBuilder) -> None:
    rng, inks = flat.rng, flat.inks
    leading = (
        sorted(art.motifs, key=lambda motif: -motif.radius * len(motif.places) ** 0.5)[:4]
        for art in (flat.art, flat.arts[-1])
    )
    main, other = (some[rng.integers(len(some))] for some in leading)
    arrangement = rng.choice([*SPACINGS])
    radius = np.clip(main.radius / flat.art.aspect**0.5 * rng.uniform(1.45, 2.2), 0.045, 0.115) * flat.unit
    step = 2 * radius * rng.uniform(1.12, 1.3)
    ground = inks.ground(flat.art, free=True)
    mains = inks.several(int(inks.rng.integers(3, 5)), ground)
    colorings = {motif: [inks.for_motif(motif, ground, color) for color in mains] for motif in (main, other)}
    slants = inks.rng.integers(3) > 0 and arrangement != "rings"  # whether the colors change along a row too
    flat.add_ground(ground)
    for number, row in enumerate(_rings(flat, step) if arrangement == "rings" else _rows(flat, arrangement, step)):
        along, sizes, angles = np.broadcast_arrays(np.arange(len(row.places)) * slants, row.sizes, row.angles)
        if not (shown := flat.shows(row.places, radius * sizes[:, None])).any():
            continue
        flat.begin("row")
        motif, last = other if row.minor else main, len(mains) - 1
        which, parts = np.where(row.minor, last, (number // 2 + along) % last), []
        for place in np.unique(which[shown]):
            own, colors = shown & (which == place), colorings[motif][place]
            if flat.id in flat.request.rerolled:
                colors = inks.for_motif(motif, ground, inks.another(flat.seed + place, [ground, colors[0]]))
            parts += stamped(motif, row.places[own], sizes[own] * radius / motif.radius, angles[own], colors)
        flat.add(parts)


def _rings(flat: FlatBuilder, step: float) -> Iterator[Row]:
    center = 2 * flat.middle * (0.5 if flat.rng.random() < 0.5 else flat.rng.choice([0.3, 0.7], 2))
    yield Row(center[None], 1.45, False)
    for ring in range(1, int(2 * np.hypot(flat.aspect, 1) / step / 1.25) + 1):
        minor, reach = ring % 2 == 1, step * (0.25 + 0.63 * ring)
        count = round(TAU * reach / step * (2.2 if minor else 1.2) / 2) * 2
        around = TAU * np.arange(count) / count
        yield Row(center + reach * points(np.sin(around), -np.cos(around)), 0.33 if minor else 0.85, minor, around)


def _rows(flat: FlatBuilder, arrangement: str, step: float) -> Iterator[Row]:
    """The two motifs take turns."""
    rise, step = (share * step for share in SPACINGS[arrangement])
    columns, count = int(flat.aspect / step / 2) + 2, int(0.5 / rise) + 3
    phase, toward = flat.rng.uniform(0, TAU, 2)
    for row in range(-count - count % 2, count + 1):
        minor, down = row % 2 == 1, row * rise
        across, size = np.arange(-columns, columns + 1) + 0.5 * minor, 0.42 if minor else 1.0
        if arrangement == "half-drop":
            for shift, size in enumerate((1.0, 0.26)):
                yield Row(flat.middle + points((2 * across + shift) * 0.98 * 0.9 * step, down), size, shift > 0)
            continue
        if arrangement in ("waves", "bands") and minor:
            across, size = np.arange(-2 * columns, 2 * columns + 1) / 2, 0.36
        if arrangement == "waves":
            down = down + 0.42 * step * np.sin(across * TAU / WAVELENGTH + phase)
        if arrangement == "swelling":
            swell = np.cos((across * np.cos(toward) + down / step * np.sin(toward)) * TAU / WAVELENGTH + phase)
            size = 0.46 - 0.16 * swell if minor else 0.8 + 0.27 * swell
        yield Row(flat.middle + points(across * step, down), size, minor)


def draw_tiling(flat: FlatBuilder) -> None:
    """The tiles keep their places in the cell. Their colors run in bands about a center, with some strays."""
    art, rng, inks = flat.art, flat.rng, flat.inks
    steps = art.steps.astype(float) if len(art.steps) and abs(np.linalg.det(art.steps)) > 1e-6 else np.eye(2) / 8
    side = abs(np.linalg.det(steps)) ** 0.5
    scale = max(side * rng.uniform(0.8, 1.5) / art.aspect**0.5, LEAST_STEP) * flat.unit / side
    angle = rng.choice([0, np.pi / 2, np.pi / 4])
    steps, center = turned(steps * scale, angle), 2 * flat.middle * rng.choice([0.3, 0.5, 0.7], 2)
    columns, rows = np.ceil(np.abs((flat.canvas - center) @ np.linalg.inv(steps)).max(0)).clip(0, 200).astype(int) + 1
    colors = sorted(inks.several(np.clip((inks.shares > 0.03).sum(), 2, 6), NO_INK), key=lambda color: color[0])
    width, power = side * scale * inks.rng.uniform(0.7, 1.3), inks.rng.choice([1, 2])
    covered = sum(motif.area for motif in art.motifs) > 0.93 * side**2
    flat.add_ground(ground := colors[0] if covered else inks.ground(art))
    colors = [color for color in colors if covered or np.linalg.norm(color - ground) > 0.05] or colors
    for row in range(-rows, rows + 1):
        cells = points(np.arange(-columns, columns + 1), row) @ steps
        tiles = {motif: cells + turned(motif.places[0] * scale, angle) for motif in art.motifs}
        tiles = {motif: at[flat.shows(at + center, motif.radius * scale)] for motif, at in tiles.items()}
        if not any(map(len, tiles.values())):
            continue
        flat.begin("row")
        own, parts = np.random.default_rng([flat.seed, flat.request.color_seed]), []
        for number, (motif, at) in enumerate(tiles.items()):
            ring = np.linalg.norm(at, power, axis=1) / width + number * (len(colors) // 2)
            which = (ring + (own.random(len(at)) < 0.15)).astype(int) % len(colors)
            size = scale + HAIRLINE * covered / motif.radius
            for place in np.unique(which):
                plain = np.tile(colors[place], (len(motif.colors), 1))
                parts += stamped(motif, at[which == place] + center, size, angle, plain)
        flat.add(by_color(parts))
