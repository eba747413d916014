"""What new flat art is drawn with: things with exact outlines, made of bands and motifs. Colors are OKLab."""

from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.color.oklab import to_lab, to_rgb
from painter.model.flat_art import Band, FlatArt, Motif
from painter.model.scene import MARGIN, PAPER, Outline, Thing, new_shapes
from painter.scenes.geometry import box, points, turned
from painter.scenes.own.flat.colors import InkSupply
from painter.scenes.request import SceneRequest

UNCUT = -1  # for `edged`: the shape only shades the one beneath it


class Part(NamedTuple):
    polygons: list[Array]
    color: Array
    fade: tuple[Array, float, float] | None = None  # for a slice of a gradient: its last color, its top and its height


class FlatBuilder:
    """Collects things from back to front. `art` is the leading sample, and `arts` are all that lend."""

    def __init__(self, arts: list[FlatArt], request: SceneRequest) -> None:
        self.arts, self.art, self.request, self.aspect = arts, arts[0], request, request.aspect
        self.seeds, self.rng, self.inks = request.thing_seeds(), np.random.default_rng(request.seed), InkSupply(request)
        self.canvas, self.middle = box(-MARGIN, -MARGIN, self.aspect + MARGIN, 1 + MARGIN), points(self.aspect / 2, 0.5)
        # What stands for a sample's side: that of a square of the canvas's area, unless the canvas is a strip.
        self.unit = min(self.aspect**0.5, 2.2 * min(self.aspect, 1))
        self.scale = self.unit / self.art.aspect**0.5  # from the leading sample's lengths to the canvas's
        self._things: list[Thing] = []

    def begin(self, kind: str) -> Generator:
        """Names the next thing, and gives its own random numbers."""
        self.kind, (self.id, self.seed) = kind, self.seeds.next(kind)
        return np.random.default_rng(self.seed)

    def add(self, parts: list[Part], angle: float = 0.0) -> None:
        """The thing that was begun. `angle` is that of the brush."""
        merged = parts[:1]  # parts of one color that follow each other become one, which one stroke can fill
        for part in parts[1:]:
            if not (part.fade or merged[-1].fade) and (part.color == merged[-1].color).all():
                merged[-1].polygons.extend(part.polygons)
            elif part.polygons:
                merged.append(part)
        polygons, colors, fades = zip(*merged, strict=True)
        end, y, dy = zip(*(part.fade or (part.color, 0, 1) for part in merged), strict=True)
        edged = [UNCUT if fade or self.kind == PAPER else 1 for fade in fades]
        shapes = new_shapes(
            len(merged), polygons=[*map(len, polygons)], start=colors, end=end, y=y, dy=dy, edged=edged, angle=angle
        )
        outline = Outline.of([polygon for some in polygons for polygon in some])
        self._things.append(Thing(self.id, self.kind, 0, tuple(to_rgb(colors[0]).tolist()), self.seed, outline, shapes))

    def add_ground(self, color: Array) -> None:
        self.begin(PAPER if self.art.bare else "ground")
        self.add([Part([self.canvas], color)])

    def recolored(self, color: Array, *beside: Array) -> Array:
        """Another ink, if the thing that was begun is rerolled. No other thing changes color."""
        if self.id not in self.request.rerolled:
            return color
        return self.inks.drawn([color, *beside], rng=np.random.default_rng(self.seed))

    def shows(self, places: Array, radius: Array | float) -> Array:
        """Whether a motif at each place would reach onto the canvas."""
        return (np.abs(places - self.middle) < self.middle + radius).all(1)

    def things(self) -> tuple[Thing, ...]:
        return tuple(replace(each, depth=1 - place / len(self._things)) for place, each in enumerate(self._things))


def filled(polygon: Array, band: Band, shift: float) -> list[Part]:
    """A polygon that reaches down past the canvas, in a band's color or gradient. `shift` lowers the gradient."""
    colors = to_lab(band.colors)
    parts = [Part([polygon], colors[len(colors) // 2])]
    levels = np.linspace(band.top + shift * (band.top > 0), band.bottom + shift, len(colors))
    for place, (top, bottom) in enumerate(pairwise(levels)):
        below = np.maximum(polygon, (-np.inf, top)) if place else polygon
        parts.append(Part([below], colors[place], (colors[place + 1], top, bottom - top)))
    return parts


def stamped(motif: Motif, places: Any, scale: Any, angle: Any = 0.0, colors: Any = None) -> list[Part]:
    """Copies of a motif. A negative scale mirrors it. Like parts of all the copies share one shape."""
    scale = np.reshape(scale, (-1, 1))
    corners = turned(motif.outline.corners * points(scale, np.abs(scale)), np.reshape(angle, (-1, 1)))
    polygons = np.split(corners + np.reshape(places, (-1, 1, 2)), motif.outline.sizes.cumsum()[:-1], axis=1)
    return [*map(Part, map(list, polygons), to_lab(motif.colors) if colors is None else colors)]
