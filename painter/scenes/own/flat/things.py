"""Makes things with exact outlines out of bands and motifs. Colors are OKLab."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import to_lab, to_rgb
from painter.model.flat_art import Band, Motif
from painter.model.scene import MARGIN, PAPER, Outline, Thing, new_shapes
from painter.scenes.geometry import box, turned

SLICES = 16  # of a graded fill
UNCUT = -1  # for `edged`: the shape only shades the one beneath it


class Part(NamedTuple):
    polygons: list[Array]
    start: Array
    end: Array | None = None  # for a slice of a graded fill, which runs from `top` to `bottom`
    top: float = 0.0
    bottom: float = 1.0


class FlatThing(NamedTuple):
    """A thing whose colors may still change."""

    id: str
    seed: int
    parts: list[Part]
    angle: float = 0.0  # of the brush

    def at_depth(self, depth: float) -> Thing:
        parts = self.parts
        shapes = new_shapes(
            len(parts),
            polygons=[len(part.polygons) for part in parts],
            start=[part.start for part in parts],
            end=[part.start if part.end is None else part.end for part in parts],
            y=[part.top for part in parts],
            dy=[part.bottom - part.top for part in parts],
            edged=[1 if part.end is None and not self.id.startswith(PAPER) else UNCUT for part in parts],
            angle=self.angle,
        )
        outline = Outline.of([polygon for part in parts for polygon in part.polygons])
        color = tuple(to_rgb(parts[0].start).tolist())
        return Thing(self.id, self.id.rpartition("-")[0], depth, color, self.seed, outline, shapes)


def unit_for(aspect: float) -> float:
    """The length that stands for a sample's side: that of a square of the same area, unless the canvas is a strip."""
    return min(aspect**0.5, 2.2 * min(aspect, 1))


def whole_canvas(aspect: float) -> Array:
    return box(-MARGIN, -MARGIN, aspect + MARGIN, 1 + MARGIN)


def filled(polygon: Array, band: Band, shift: float = 0.0) -> list[Part]:
    """A polygon that reaches down past the canvas, in a band's color or gradient. `shift` lowers the gradient."""
    colors = to_lab(band.colors)
    parts = [Part([polygon], colors[len(colors) // 2])]
    if len(colors) > 1:
        levels = np.linspace(band.top + shift * (band.top > 0), band.bottom + shift, SLICES + 1)
        shades = np.column_stack(
            [np.interp(np.linspace(0, 1, SLICES + 1), np.linspace(0, 1, len(colors)), each) for each in colors.T]
        )
        for place in range(SLICES):
            below = np.maximum(polygon, (-np.inf, levels[place])) if place else polygon
            parts.append(Part([below], shades[place], shades[place + 1], *levels[place : place + 2]))
    return parts


def stamped(
    motif: Motif, places: Array, scale: float | Array, angle: float | Array = 0.0, colors: Array | None = None
) -> list[Part]:
    """Copies of a motif. A negative scale mirrors it. Like parts of all the copies share one shape."""
    places = np.reshape(places, (-1, 1, 2))
    scale, angle = np.reshape(scale, (-1, 1, 1)), np.reshape(angle, (-1, 1))
    corners = turned(motif.outline.corners * np.concatenate([scale, np.abs(scale)], 2), angle) + places
    polygons = np.split(corners, motif.outline.sizes.cumsum()[:-1], axis=1)
    colors = to_lab(motif.colors) if colors is None else colors
    return merged([Part(list(copies), color) for copies, color in zip(polygons, colors, strict=True)])


def merged(parts: Sequence[Part]) -> list[Part]:
    """Parts of one color that follow each other become one, which one stroke can fill."""
    joined: list[Part] = []
    for part in parts:
        if joined and part.end is None and joined[-1].end is None and (joined[-1].start == part.start).all():
            joined[-1] = joined[-1]._replace(polygons=joined[-1].polygons + part.polygons)
        elif part.polygons:
            joined.append(part)
    return joined
