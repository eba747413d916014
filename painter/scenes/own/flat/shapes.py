"""New compositions of the motifs that lie on a flat picture's ground."""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.model.flat_art import FlatArt, Motif
from painter.scenes.geometry import TAU
from painter.scenes.own.flat.arrangement import MOST_STREWN, composed, strewn
from painter.scenes.own.flat.colors import CLEARLY_APART, InkSupply
from painter.scenes.own.flat.repeats import ground_thing
from painter.scenes.own.flat.things import FlatThing, stamped, unit_for
from painter.scenes.request import SceneRequest

TILT = 0.12  # radians, for motifs that stand upright
ACCENTS, ACCENT_SIZE = 0.05, 1.7  # among evenly strewn motifs, this share is enlarged


def shape_things(arts: list[FlatArt], request: SceneRequest, inks: InkSupply) -> list[FlatThing]:
    art, aspect, seeds, rng = arts[0], request.aspect, request.thing_seeds(), np.random.default_rng(request.seed)
    motifs = [motif for each in arts for motif in each.motifs]
    unit = unit_for(aspect) / art.aspect**0.5
    reaches = np.array([_reach(motif) for motif in motifs])
    copies = np.array([len(motif.places) for motif in motifs], float)
    if art.even:
        unit *= rng.uniform(1.0, 1.45)
        usual = copies @ [motif.area for motif in motifs] / copies.sum()
        count = int(np.clip(1.1 * art.cover * aspect / (usual * unit**2 + 1e-9), 12, MOST_STREWN))
        unit = max(unit, (art.cover * aspect / (usual * count + 1e-9)) ** 0.5)
        radii = rng.choice(reaches, count, p=copies / copies.sum()) * unit
        spots = strewn(
            aspect, radii * np.where(rng.random(count) < ACCENTS, ACCENT_SIZE, rng.uniform(0.85, 1.1, count)), rng
        )
    else:
        dominant = float(np.clip(1.5 * reaches.max() / art.aspect**0.5, 0.22, 0.29))
        spots = composed(aspect, dominant, float(np.clip(3 * art.cover - 0.1, 0, 0.7)), rng)
        unit = max(spots[:, 2].max() / reaches.max(), 0.9 * unit)
    ground = inks.ground(art)
    things, colors = [ground_thing(request, art, ground)], np.zeros((len(spots), 3))
    for number, (x, y, radius) in enumerate(spots):
        name, seed = seeds.next("motif")
        own = np.random.default_rng(seed)
        motif = motifs[_chosen_by_size(reaches * unit, radius, own)]
        touched = np.hypot(*(spots[:number, :2] - (x, y)).T) < spots[:number, 2] + 1.3 * radius
        beside = np.vstack([ground, colors[:number][touched & (not art.even)]])
        usual = inks.for_motif(motif, ground)
        hidden = np.linalg.norm(beside - usual[0], axis=1).min() < (0.05 if motif in art.motifs else CLEARLY_APART)
        if hidden or (len(motif.colors) == 1 and inks.rng.random() < 0.5):
            usual = inks.for_motif(motif, ground, inks.drawn(beside))
        colors[number] = usual[0]
        angle = own.uniform(0, TAU) if art.tumbled else own.normal(0, TILT) * (len(motif.outline.corners) > 8)
        scale = radius / _reach(motif) * own.choice([-1, 1])
        things.append(FlatThing(name, seed, stamped(motif, np.array([x, y]), scale, angle, usual)))
    return things


def _chosen_by_size(radii: Array, wanted: float, rng: Generator) -> int:
    """One of the motifs whose radius is near the wanted one."""
    odds = 1 / (1 + np.maximum(radii / wanted / 2, wanted / radii / 1.35) ** 8)
    return int(rng.choice(len(radii), p=odds / np.sum(odds)))


def _reach(motif: Motif) -> float:
    """The room that a motif needs: less than its radius, if it is slender."""
    return 0.6 * motif.radius + 0.4 * (motif.area / np.pi) ** 0.5
