"""Turns quilted layers into the things of a scene."""

from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.model.scene import MARGIN, Fill, Flow, Outline, Thing, new_shapes

SMALLEST = 40  # pixels in an island worth keeping


class Layer(NamedTuple):
    id: str
    seed: int
    picture: Array  # 8-bit sRGB, the size of the canvas
    mask: Array  # 255 where the layer lies


def thing_of(layer: Layer, depth: float) -> Thing | None:
    height, width = layer.mask.shape
    mask = cv2.dilate(layer.mask, np.ones((3, 3), np.uint8))  # takes in the soft edge
    rings = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    polygons = []
    for ring in (ring for ring in rings if cv2.contourArea(ring) > SMALLEST):
        corners = cv2.approxPolyDP(ring, 0.8, True)[:, 0]
        past_edge = (corners >= (width - 1, height - 1)).astype(int) - (corners <= 0)
        polygons += [(corners + 0.5) / height + MARGIN * past_edge] * (len(corners) > 2)
    if not polygons:
        return None
    left, top, wide, tall = cv2.boundingRect(mask)
    box = dict(zip(("x", "y", "dx", "dy"), np.array([left, top, wide, tall]) / height, strict=True))
    shapes = new_shapes(1, polygons=len(polygons), fill=Fill.PICTURE, flow=Flow.STREAM, **box)
    rows = np.s_[top : top + tall, left : left + wide]
    picture = layer.picture[rows]
    color = tuple(round(level) for level in cv2.mean(picture, mask[rows])[:3])
    return Thing(layer.id, layer.id.rpartition("-")[0], depth, color, layer.seed, Outline.of(polygons), shapes, picture)
