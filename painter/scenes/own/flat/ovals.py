"""A new composition of an artist's painted discs and ovals, on the ground of one of the samples."""

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import canvas_size, fitted, resized
from painter.color.oklab import to_lab
from painter.model.flat_art import FlatArt, Motif
from painter.model.scene import Fill, Flow, Outline, Scene, Thing, new_shapes
from painter.scenes.geometry import TAU, arc, points, turned
from painter.scenes.own.flat.arrangement import composed
from painter.scenes.own.flat.shapes import chosen_by_size
from painter.scenes.own.flat.things import whole_canvas
from painter.scenes.request import SceneRequest

CRISP = 0.85  # edges are kept, and the marks inside them are still a painter's
LEAST_SPOT = 0.018
PETALED, PETALS = 0.45, (5, 9)  # how often a spot of middle size is a flower of ovals, and of how many
USED = 0.02  # the odds of a motif, each time that it has been used
SLENDER = 1.25  # flowers are made only for an artist who paints ovals this long
APART = 0.11  # in OKLab, from the ground


def oval_scene(arts: list[FlatArt], request: SceneRequest, move: float) -> Scene:
    aspect, seeds, rng = request.aspect, request.thing_seeds(), np.random.default_rng(request.seed)
    height = canvas_size(aspect)[1]
    motifs = [motif for art in arts for motif in art.motifs]
    pictures = [_picture_of(motif) for motif in motifs]
    colors = to_lab(np.array([motif.colors[0] for motif in motifs]))
    figured = np.array([picture[len(picture) // 5 : -len(picture) // 5].std((0, 1)).max() for picture in pictures])
    shows = (
        np.maximum(np.linalg.norm(colors - to_lab(arts[0].bands[0].colors[0]), axis=1) / APART, figured / 30).clip(0, 1)
        ** 4
        + 1e-3
    )
    spots = composed(aspect, 0.25, float(np.clip(1.5 * arts[0].cover, 0, 0.6)), rng)
    spots = spots[spots[:, 2] > LEAST_SPOT * min(aspect, 1)]
    radii = np.array([motif.radius / art.aspect**0.5 for art in arts for motif in art.motifs]) * min(aspect, 2) ** 0.5
    radii *= max(1, 0.75 * spots[0, 2] / radii.max())
    petaled = PETALED * (np.mean([motif.size.max() > SLENDER * motif.size.min() for motif in motifs]) > 0.2)
    name, seed = seeds.next("ground")
    wash = arts[0].wash if arts[0].wash.size else arts[0].bands[0].colors[None]
    wash = cv2.resize(
        wash[:: rng.choice([-1, 1]), :: rng.choice([-1, 1])], fitted(aspect, 160 * 120), interpolation=cv2.INTER_CUBIC
    )
    shapes = new_shapes(1, fill=Fill.PICTURE, dx=aspect, flow=Flow.STREAM)
    uncolored, uses = [(name, seed, [whole_canvas(aspect)], shapes, wash)], np.zeros(len(motifs))
    for x, y, radius in spots:
        name, seed = seeds.next("disc")
        # Each spot's usual motif is drawn from the scene's numbers, so that rerolling one changes no other.
        odds = shows * USED**uses * (1 + np.minimum(figured, 40) ** 2 * radius / 12)
        which = chosen_by_size(radii, radius, rng, odds + 1e-12)
        uses[which] += 1
        own = np.random.default_rng(seed)
        if name in request.rerolled:
            which = chosen_by_size(radii, radius, own, shows * np.where(np.arange(len(motifs)) == which, 1e-6, 1))
        ovals = [(which, np.array([x, y]), motifs[which].size / 2 * radius / motifs[which].radius, own.uniform(0, TAU))]
        if 0.09 < radius / min(aspect, 1) ** 0.5 < 0.2 and figured[which] < 14 and own.random() < petaled:
            ovals = _flower(np.array([x, y]), radius * 1.15, shows / (1 + figured) ** 2, own)
        uncolored.append((name, seed, *_laid([(pictures[oval[0]], *oval[1:]) for oval in ovals], height)))
    things = []
    for place, (name, seed, polygons, shapes, picture) in enumerate(uncolored):
        color = tuple(np.median(picture[::4, ::4].reshape(-1, 3), 0).astype(int).tolist())
        things.append(
            Thing(
                name,
                name.rpartition("-")[0],
                1 - place / len(uncolored),
                color,
                seed,
                Outline.of(polygons),
                shapes,
                picture,
            )
        )
    return Scene(aspect, request.seed, tuple(things), crisp=CRISP)


def _picture_of(motif: Motif) -> Array:
    """Its own, or else its plain color."""
    kept = motif.jpeg is not None and len(motif.jpeg)
    picture = cv2.imdecode(np.asarray(motif.jpeg), cv2.IMREAD_COLOR_RGB) if kept else None
    return np.tile(motif.colors[0], (8, 8, 1)) if picture is None else picture


def _flower(center: Array, radius: float, odds: Array, rng: Generator) -> list[tuple[int, Array, Array, float]]:
    """Ovals of two kinds in turn, around a third."""
    count = int(rng.integers(*PETALS))
    first, second, heart = rng.choice(len(odds), 3, replace=len(odds) < 3, p=odds / odds.sum())
    around = rng.uniform(0, TAU) + TAU * np.arange(count) / count
    size = radius * np.array([0.43, 1.5 / count])
    petals = [
        (
            second if place % 2 and count % 2 == 0 else first,
            center + 0.57 * radius * points(np.cos(angle), np.sin(angle)),
            size,
            angle,
        )
        for place, angle in enumerate(around)
    ]
    return [*petals, (heart, center, np.full(2, 0.21 * radius), 0.0)]


def _laid(ovals: list[tuple[Array, Array, Array, float]], height: int) -> tuple[list[Array], Array, Array]:
    """The polygons, shapes and picture of a thing. Each oval is a disc's picture, a center, two radii and an angle."""
    polygons = [turned(arc(0, 0, *radii)[:-1], angle) + center for _, center, radii, angle in ovals]
    low = np.floor(np.concatenate(polygons).min(0) * height) - 2
    size = (np.ceil(np.concatenate(polygons).max(0) * height) + 2 - low).astype(int)
    whole = None
    for (disc, center, radii, angle), polygon in zip(ovals, polygons, strict=True):
        side = min(len(disc), 2 * int(radii.max() * height) + 3)
        axes = turned(np.diag(2 * radii * height / side), angle).T
        placing = np.column_stack([axes, center * height - 0.5 - low - axes @ np.full(2, (side - 1) / 2)])
        laid = cv2.warpAffine(
            resized(disc, side, side), placing, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        inside = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), (polygon * height - low).astype(np.int32), 1)
        whole = laid if whole is None else cv2.copyTo(laid, cv2.dilate(inside, np.ones((2, 2), np.uint8)), whole)
    assert whole is not None
    box = dict(zip(("x", "y", "dx", "dy"), np.concatenate([low, size]) / height, strict=True))
    return polygons, new_shapes(len(polygons), fill=Fill.PICTURE, flow=Flow.STREAM, edged=10, **box), whole
