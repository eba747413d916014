"""What new flat art is drawn with: things with exact outlines, made of bands and motifs. Colors are OKLab."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.color.oklab import to_lab, to_rgb
from painter.model.flat_art import Band, FlatArt, Motif
from painter.model.scene import MARGIN, PAPER, Outline, Thing, new_shapes
from painter.scenes.geometry import box, points, steps, turned
from painter.scenes.own.flat.colors import InkSupply
from painter.scenes.request import SceneRequest

SLICES = 16  # of a graded fill
UNCUT = -1  # for `edged`: the shape only shades the one beneath it


class Part(NamedTuple):
    polygons: list[Array]
    start: Array
    end: Array | None = None  # for a slice of a graded fill, which runs from `top` to `bottom`
    top: float = 0.0
    bottom: float = 1.0


class FlatBuilder:
    """Collects things from back to front. `art` is the leading sample, and `arts` are all that lend."""

    def __init__(self, arts: list[FlatArt], request: SceneRequest) -> None:
        self.arts, self.art, self.request, self.aspect = arts, arts[0], request, request.aspect
        self.seeds, self.rng, self.inks = request.thing_seeds(), np.random.default_rng(request.seed), InkSupply(request)
        self.canvas, self.middle = box(-MARGIN, -MARGIN, self.aspect + MARGIN, 1 + MARGIN), points(self.aspect / 2, 0.5)
        # What stands for a sample's side: that of a square of the canvas's area, unless the canvas is a strip.
        self.unit = min(self.aspect**0.5, 2.2 * min(self.aspect, 1))
        self._things: list[Thing] = []

    def begin(self, kind: str) -> Generator:
        """Names the next thing, and gives its own random numbers."""
        self.kind, (self.id, self.seed) = kind, self.seeds.next(kind)
        return np.random.default_rng(self.seed)

    def add(self, parts: list[Part], angle: float = 0.0) -> None:
        """The thing that was begun. `angle` is that of the brush."""
        polygons, start, end, top, bottom = zip(*parts, strict=True)
        shapes = new_shapes(
            len(parts),
            polygons=[*map(len, polygons)],
            start=start,
            end=[part.start if part.end is None else part.end for part in parts],
            y=top,
            dy=np.subtract(bottom, top),
            edged=[1 if color is None and self.kind != PAPER else UNCUT for color in end],
            angle=angle,
        )
        outline = Outline.of([polygon for some in polygons for polygon in some])
        self._things.append(Thing(self.id, self.kind, 0, tuple(to_rgb(start[0]).tolist()), self.seed, outline, shapes))

    def add_ground(self, color: Array) -> None:
        self.begin(PAPER if self.art.bare else "ground")
        self.add([Part([self.canvas], color)])

    def shows(self, places: Array, radius: Array | float) -> Array:
        """Whether a motif at each place would reach onto the canvas."""
        return (np.abs(places - self.middle) < self.middle + radius).all(1)

    def things(self) -> tuple[Thing, ...]:
        return tuple(replace(each, depth=1 - place / len(self._things)) for place, each in enumerate(self._things))


def filled(polygon: Array, band: Band, shift: float = 0.0) -> list[Part]:
    """A polygon that reaches down past the canvas, in a band's color or gradient. `shift` lowers the gradient."""
    colors = to_lab(band.colors)
    parts = [Part([polygon], colors[len(colors) // 2])]
    if len(colors) > 1:
        levels = np.linspace(band.top + shift * (band.top > 0), band.bottom + shift, SLICES + 1)
        shades = np.column_stack([np.interp(steps(SLICES + 1), steps(len(colors)), each) for each in colors.T])
        for place in range(SLICES):
            below = np.maximum(polygon, (-np.inf, levels[place])) if place else polygon
            parts.append(Part([below], shades[place], shades[place + 1], *levels[place : place + 2]))
    return parts


def stamped(
    motif: Motif, places: Any, scale: float | Array, angle: float | Array = 0.0, colors: Array | None = None
) -> list[Part]:
    """Copies of a motif. A negative scale mirrors it. Like parts of all the copies share one shape."""
    places = np.reshape(places, (-1, 1, 2))
    scale, angle = np.reshape(scale, (-1, 1, 1)), np.reshape(angle, (-1, 1))
    corners = turned(motif.outline.corners * np.concatenate([scale, np.abs(scale)], 2), angle) + places
    polygons = np.split(corners, motif.outline.sizes.cumsum()[:-1], axis=1)
    colors = to_lab(motif.colors) if colors is None else colors
    return merged([Part(list(copies), color) for copies, color in zip(polygons, colors, strict=True)])


def by_color(parts: list[Part]) -> list[Part]:
    """Parts that do not overlap, with all of each color as one."""
    return merged(sorted(parts, key=lambda part: part.start.tobytes()))


def merged(parts: list[Part]) -> list[Part]:
    """Parts of one color that follow each other become one, which one stroke can fill."""
    joined: list[Part] = []
    for part in parts:
        if joined and part.end is None and joined[-1].end is None and (joined[-1].start == part.start).all():
            joined[-1] = joined[-1]._replace(polygons=joined[-1].polygons + part.polygons)
        elif part.polygons:
            joined.append(part)
    return joined
