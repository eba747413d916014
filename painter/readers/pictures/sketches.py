"""Traces a picture of colored blobs as a sketch."""

from pathlib import Path

import cv2
import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import fitted, resized
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, nearest, to_hex, to_lab, to_rgb
from painter.model.sketch import MOST_CORNERS, PAPER, Blob, Sketch
from painter.readers.paths import naming
from painter.readers.pictures.decoding import read_picture
from painter.readers.source import Picture

PIXELS = 400 * 300
MOST_COLORS, SAME_COLOR = 16, 0.07
MOST_TRACED, SMALLEST = 80, 24  # blobs, and the fewest pixels in one
WHITE = "#fbfbf8"  # of a white blob, as against bare paper


def read_sketch(path: Path) -> Sketch:
    picture = read_picture(path, trim=False)
    with naming(path):
        return traced_sketch(picture)


def traced_sketch(picture: Picture) -> Sketch:
    """White or clear areas are bare paper, unless one lies like a cloud within a larger blob."""
    pixels = picture.pixels if picture.opaque is None else np.where(picture.opaque[..., None], picture.pixels, 255)
    aspect = float(np.clip(pixels.shape[1] / pixels.shape[0], 1 / limits.ASPECT, limits.ASPECT))
    width, height = fitted(aspect, PIXELS)
    lab = to_lab(cv2.medianBlur(resized(pixels.astype(np.uint8), width, height), 3)) * VIVID
    colors = _colors(lab)
    label, pieces = nearest(lab, colors), []
    for place, color in enumerate(colors):
        mask = cv2.morphologyEx((label == place).view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        blank = color[0] > 0.92 and np.hypot(*color[1:]) < 0.05
        for ring in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if (area := -cv2.contourArea(ring, oriented=True)) >= SMALLEST:
                pieces.append((area, ring, PAPER if blank else to_hex(to_rgb(color / VIVID))))
    pieces.sort(key=lambda piece: -piece[0])  # whatever lies in a blob's hole is smaller, and so is drawn over it
    blobs, drawn = [], np.zeros((height, width), np.float32)
    for area, ring, color in pieces[:MOST_TRACED]:
        if color == PAPER:
            compact = area > 0.75 * cv2.contourArea(cv2.convexHull(ring)) and min(cv2.minAreaRect(ring)[1]) > 12
            if not (compact and drawn[ring[0, 0, 1], ring[0, 0, 0]] > 3 * area):
                continue  # a gap in a scribble, the inside of an outline, or the paper around them
            color = WHITE
        cv2.fillPoly(drawn, [ring], area)
        corners = cv2.approxPolyDP(ring, 1.0, True)[:, 0]
        corners = corners[:: len(corners) // MOST_CORNERS + 1] / (width - 1, height - 1)
        blobs.append(Blob(color, tuple(corners.round(3).ravel().tolist()), 0.003))
    if not blobs:
        raise PainterError("the sketch is blank; draw a few blobs of color")
    return Sketch(aspect, tuple(blobs))


def _colors(lab: Array) -> Array:
    """Those of its even areas, the commonest first. The blends along edges are no colors of their own."""
    even = cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).sum(2) < 0.06
    some = lab[even] if even.mean() > 0.2 else lab.reshape(-1, 3)
    some = some[:: len(some) // 12000 + 1]
    centers = centers_of(some, np.ones(len(some)), MOST_COLORS, rounds=6)
    kept: list[Array] = []
    for place in np.argsort(-np.bincount(nearest(some, centers), minlength=len(centers)), kind="stable"):
        if all(np.linalg.norm(centers[place] - other) > SAME_COLOR for other in kept):
            kept.append(centers[place])
    return np.array(kept)
