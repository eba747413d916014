"""A flat sample's motifs or tiles, in a new repeat or composition, and in other colors."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, UPRIGHT, bearing, lengths, points, polar, turned
from painter.scenes.own.flat.builder import CLEARLY_APART, FlatBuilder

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

TILT = 0.16, 0.28  # radians, for curved motifs that stand upright, so that none lies as it does in its sample
ACCENTS, ACCENT_SIZE = 0.05, 1.7  # among evenly strewn motifs, this share is enlarged
TRIES = 48
SIZES = (1 + 0.3 * np.arange(1, 19)) ** -1.4  # the radii in one group, beside that of its dominant
LONGEST_GROUP = 1.7  # a longer canvas holds several groups
MOST_STREWN = 420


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


def draw_shapes(flat: FlatBuilder) -> None:
    """Each motif takes a spot, which is an x, a y and a radius."""
    art, aspect, rng, inks = flat.art, flat.aspect, flat.rng, flat.inks
    motifs = [motif for each in flat.arts for motif in each.motifs]
    radii, areas, copies = np.array([(motif.radius, motif.area, len(motif.places)) for motif in motifs]).T
    reaches = 0.6 * radii + 0.4 * np.sqrt(areas / np.pi)  # a slender motif needs less room than its radius
    if art.even:
        filling = art.cover * aspect / np.average(areas, weights=copies)  # so many would, at their own size
        scale = max(flat.scale * rng.uniform(1.0, 1.45), (filling / MOST_STREWN) ** 0.5)
        count = max(int(1.1 * filling / scale**2), 12)
        sizes = np.where(rng.random(count) < ACCENTS, ACCENT_SIZE, rng.uniform(0.85, 1.1, count))
        spots = _strewn(aspect, scale * sizes * rng.choice(reaches, count, p=copies / copies.sum()), rng)
    else:
        dominant = np.clip(1.5 * reaches.max() / art.aspect**0.5, 0.22, 0.29)
        spots = _composed(aspect, dominant, np.clip(3 * art.cover - 0.1, 0, 0.7), rng)
        scale = max(spots[:, 2].max() / reaches.max(), 0.9 * flat.scale)
    flat.add_ground(ground := flat.ground)
    mains = np.zeros((len(spots), 3))
    for number, (*place, radius) in enumerate(spots):
        own, enlarged = flat.begin("motif"), radius / (reaches * scale)
        odds = 1 / (1 + np.maximum(0.5 / enlarged, enlarged / 1.35) ** 8)  # a motif keeps near its own size
        motif = motifs[chosen := own.choice(len(motifs), p=odds / odds.sum())]
        touched = lengths(spots[:number, :2] - place) < spots[:number, 2] + 1.3 * radius
        beside = np.vstack([ground, mains[:number][touched & (not art.even)]])
        colors = inks.for_motif(motif, ground)
        hidden = np.linalg.norm(beside - colors[0], axis=1).min() < (0.05 if motif in art.motifs else CLEARLY_APART)
        if hidden or (len(colors) == 1 and inks.rng.random() < 0.5):
            colors = inks.for_motif(motif, ground, inks.drawn(beside))
        mains[number] = colors[0]
        tilt = own.uniform(*TILT) * own.choice([-1, 1]) * (len(motif.outline.corners) > 8)
        angle = own.uniform(TILT[0], TAU - TILT[0]) if art.tumbled else tilt
        flat.add(flat.stamped(motif, np.array([place]), radius / reaches[chosen] * own.choice([-1, 1]), angle, colors))


def _composed(aspect: float, dominant: float, fullness: float, rng: Generator) -> Array:
    """One large spot off the center, and smaller ones along a curve from it, which ends in a counterweight.

    `dominant` is a share of a group's side, and `fullness` runs from 0 to 1.
    """
    canvas = points(aspect, 1)
    groups = np.ceil(canvas / canvas.min() / LONGEST_GROUP).astype(int)
    size, spots, along = canvas / groups, np.zeros((0, 3)), np.linspace(-0.25, 1.1, 24)[:, None]
    side = size.prod() ** 0.5
    for cell in np.ndindex(*groups):
        middle, corner = size * np.add(cell, 0.5), size * rng.choice([-1, 1], 2)
        start, end = middle + corner * rng.uniform((0.08, -0.38), (0.2, -0.24), (2, 2)).T
        bend = corner * rng.permutation([-1, 1])
        curve = start + along * (end - start + 0.8 * (1 - along) * bend)
        first = min(dominant * side * rng.uniform(0.88, 1.1) * 0.75 ** (sum(cell) % 2), 0.46 * size.min())
        spots = np.vstack([spots, (*start, first)])
        for share in sorted([*SIZES, *rng.choice(SIZES[2:11], round(16 * fullness))], reverse=True):
            radius, tried = first * share, middle + size * rng.uniform(-0.48, 0.48, (TRIES, 2))
            gaps = _room(tried, spots) / radius - 1
            wanted = rng.choice([-0.45, -0.2, 0.25, 0.9] if share > 0.15 else [-0.8, 0.5, 1.5])
            crowding = np.abs(gaps.min(1) - wanted).clip(0, 2) + (3 * (-0.7 - gaps).clip(0) + 0.5 * (gaps < 0)).sum(1)
            straying = lengths(tried[:, None] - (end if share == SIZES[0] else curve)).min(1) * (9 - 6 * fullness)
            cut_off = 1.5 * (1 - np.minimum(tried, canvas - tried).min(1) / radius).clip(0)
            spots = np.vstack([spots, (*tried[(crowding + straying / side + cut_off).argmin()], radius)])
    return spots


def _strewn(aspect: float, radii: Array, rng: Generator) -> Array:
    """Largest first, each where it has just enough room. One that finds none is left out."""
    spots = np.zeros((0, 3))
    for radius in np.sort(radii)[::-1]:
        tried = rng.random((TRIES, 2)) * (aspect, 1)
        room = _room(tried, spots).min(1, initial=9)
        if fitting := (room > radius).sum():
            spots = np.vstack([spots, (*tried[np.argsort(-room, kind="stable")[fitting // 4]], radius)])
    return spots


def _room(places: Array, spots: Array) -> Array:
    """From each place to the rim of each spot."""
    return lengths(places[:, None] - spots[:, :2]) - spots[:, 2]
