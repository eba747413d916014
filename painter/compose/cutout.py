"""Keeps paint off the parts of a photo that are clear."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import fitted, resized
from painter.brush.brushwork import brush
from painter.brush.style import BrushStyle
from painter.brush.tints import PlacedStrokes
from painter.compose import areas
from painter.model.scene import MARGIN
from painter.model.strokes import FREE, Regions
from painter.model.target import TargetImage
from painter.scenes.geometry import box

OUTLINE_PIXELS = 1200 * 900


def brushed_cutout(
    target: TargetImage, states: Array, palette: Array, style: BrushStyle, rng: Generator, alpha: Array
) -> tuple[PlacedStrokes, Regions]:
    """Every stroke is clipped to a region, and over those lies one more, in the shape of what is clear."""
    height, width = target.label.shape
    within = resized(alpha, width, height) > 0
    placed = brush(target, states, palette, style, rng, within if within.any() else None)
    clips = placed.style["region"]
    clips = np.where(clips == FREE, areas.at(target.label, areas.middles(placed.points)), clips)
    old, clear = target.regions, _clear_polygon(alpha, width / height)
    regions = Regions(
        np.concatenate([old.points, clear]),
        np.append(old.starts, len(old.points) + len(clear)),
        np.append(old.region, len(target.washes)),
    )
    return replace(placed, style=placed.style | {"region": clips}), regions


def _clear_polygon(alpha: Array, aspect: float) -> Array:
    """One polygon with holes: it goes out to each ring and back by the same line, which encloses nothing."""
    alpha = resized(alpha, *fitted(aspect, OUTLINE_PIXELS))
    clear = np.pad(cv2.dilate((alpha < 128).view(np.uint8), np.ones((2, 2), np.uint8)), 4, "edge")
    home = box(-MARGIN, -MARGIN, 0, 0)[:1]
    parts = [home.repeat(3, 0)]
    for ring in cv2.findContours(clear, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        corners = (cv2.approxPolyDP(ring, 0.9, True)[:, 0] - 4) / alpha.shape[::-1] * (aspect, 1)
        parts += [corners, corners[:1], home]
    return np.concatenate(parts)
