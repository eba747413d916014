"""New compositions of the motifs that lie on a flat picture's ground. A spot is an x, a y and a radius."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import Motif
from painter.scenes.geometry import TAU, lengths
from painter.scenes.own.flat.builder import FlatBuilder, stamped
from painter.scenes.own.flat.colors import CLEARLY_APART

TILT = 0.12  # radians, for motifs that stand upright
ACCENTS, ACCENT_SIZE = 0.05, 1.7  # among evenly strewn motifs, this share is enlarged
TRIES = 48
SIZES = (1, 0.68, 0.56, 0.44, 0.38, 0.33, 0.28, 0.24, 0.21, 0.18, 0.16, 0.14, 0.12, 0.11, 0.1, 0.09, 0.08, 0.07, 0.06)
"""The radii in one group, beside that of its dominant."""
LONGEST_GROUP = 1.7  # a longer canvas holds several groups
MOST_STREWN = 420


def draw_shapes(flat: FlatBuilder) -> None:
    art, aspect, rng, inks = flat.art, flat.aspect, flat.rng, flat.inks
    motifs = [motif for each in flat.arts for motif in each.motifs]
    unit = flat.unit / art.aspect**0.5
    reaches = np.array([_reach(motif) for motif in motifs])
    copies = np.array([len(motif.places) for motif in motifs], float)
    if art.even:
        unit *= rng.uniform(1.0, 1.45)
        usual = copies @ [motif.area for motif in motifs] / copies.sum()
        count = int(np.clip(1.1 * art.cover * aspect / (usual * unit**2 + 1e-9), 12, MOST_STREWN))
        unit = max(unit, (art.cover * aspect / (usual * count + 1e-9)) ** 0.5)
        radii = rng.choice(reaches, count, p=copies / copies.sum()) * unit
        radii *= np.where(rng.random(count) < ACCENTS, ACCENT_SIZE, rng.uniform(0.85, 1.1, count))
        spots = _strewn(aspect, radii, rng)
    else:
        dominant = np.clip(1.5 * reaches.max() / art.aspect**0.5, 0.22, 0.29)
        spots = _composed(aspect, dominant, np.clip(3 * art.cover - 0.1, 0, 0.7), rng)
        unit = max(spots[:, 2].max() / reaches.max(), 0.9 * unit)
    ground = inks.ground(art)
    flat.add_ground(ground)
    colors = np.zeros((len(spots), 3))
    for number, (*place, radius) in enumerate(spots):
        own = flat.begin("motif")
        motif = motifs[_chosen_by_size(reaches * unit, radius, own)]
        touched = lengths(spots[:number, :2] - place) < spots[:number, 2] + 1.3 * radius
        beside = np.vstack([ground, colors[:number][touched & (not art.even)]])
        usual = inks.for_motif(motif, ground)
        hidden = np.linalg.norm(beside - usual[0], axis=1).min() < (0.05 if motif in art.motifs else CLEARLY_APART)
        if hidden or (len(motif.colors) == 1 and inks.rng.random() < 0.5):
            usual = inks.for_motif(motif, ground, inks.drawn(beside))
        colors[number] = usual[0]
        angle = own.uniform(0, TAU) if art.tumbled else own.normal(0, TILT) * (len(motif.outline.corners) > 8)
        scale = radius / _reach(motif) * own.choice([-1, 1])
        flat.add(stamped(motif, place, scale, angle, usual))


def _chosen_by_size(radii: Array, wanted: float, rng: Generator) -> int:
    """One of the motifs whose radius is near the wanted one."""
    odds = 1 / (1 + np.maximum(radii / wanted / 2, wanted / radii / 1.35) ** 8)
    return int(rng.choice(len(radii), p=odds / np.sum(odds)))


def _reach(motif: Motif) -> float:
    """The room that a motif needs: less than its radius, if it is slender."""
    return 0.6 * motif.radius + 0.4 * (motif.area / np.pi) ** 0.5


def _composed(aspect: float, dominant: float, fullness: float, rng: Generator) -> Array:
    """One large spot off the center, and smaller ones along a curve from it. One side of the canvas stays empty.

    `dominant` is a share of a group's side, and `fullness` runs from 0 to 1.
    """
    canvas = np.array([aspect, 1.0])
    long = int(canvas.argmax())
    groups = int(np.ceil(canvas.max() / canvas.min() / LONGEST_GROUP))
    size = canvas.copy()
    size[long] /= groups
    side, spots = float(np.sqrt(size.prod())), np.zeros((0, 3))
    for group in range(groups):
        origin, corner = group * size * (np.arange(2) == long), rng.choice([-1, 1], 2)
        start = origin + size * (0.5 + corner * rng.uniform(0.08, 0.2, 2))
        end = origin + size * (0.5 - corner * rng.uniform(0.24, 0.38, 2))
        bend = corner * (1, -1) * rng.choice([-1, 1])
        along = np.linspace(-0.25, 1.1, 24)[:, None]
        curve = start + (end - start) * along + 0.8 * along * (1 - along) * bend * size
        rest = origin + size * (0.5 - 0.3 * bend)
        first = dominant * side * rng.uniform(0.88, 1.1) * (1 if group % 2 == 0 else 0.75)
        spots = np.vstack([spots, (*start, min(first, 0.46 * size.min()))])
        extra = rng.choice(SIZES[3:12], round(16 * fullness))
        for number, share in enumerate(np.sort([*SIZES[1:], *extra])[::-1]):
            radius = first * share * rng.uniform(0.9, 1.1)
            tried = origin + size * rng.uniform(0.02, 0.98, (TRIES, 2))
            gaps = (lengths(tried[:, None] - spots[:, :2]) - spots[:, 2]) / radius - 1
            wanted = rng.choice([-0.45, -0.2, 0.25, 0.9]) if share > 0.15 else rng.choice([-0.8, 0.5, 1.5])
            cost = np.abs(gaps.min(1) - wanted).clip(0, 2) + 3 * (-0.7 - gaps).clip(0).sum(1) + 0.5 * (gaps < 0).sum(1)
            cost += (7 - 4.5 * fullness) * lengths(tried[:, None] - curve).min(1) / side
            cost += 9 * (0.3 - lengths(tried - rest) / side).clip(0)
            cost += 1.5 * (1 - np.minimum(tried, canvas - tried).min(1) / radius).clip(0)
            if number == 0:  # the counterweight
                cost += 8 * lengths(tried - end) / side
            spots = np.vstack([spots, (*tried[cost.argmin()], radius)])
    return spots


def _strewn(aspect: float, radii: Array, rng: Generator) -> Array:
    """Largest first, each where it has just enough room. One that finds none is left out."""
    spots = np.zeros((0, 3))
    for radius in np.sort(radii)[::-1]:
        tried = rng.uniform(-0.01, 1.01, (TRIES, 2)) * (aspect, 1)
        room = (lengths(tried[:, None] - spots[:, :2]) - spots[:, 2]).min(1, initial=9)
        if room.max() > radius:
            spots = np.vstack([spots, (*tried[np.argsort(-room, kind="stable")[(room > radius).sum() // 4]], radius)])
    return spots
