"""Turns the stepped outline of some pixels into the ellipse, or the lines and curves, that was drawn."""

from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from painter.base.arrays import Array, box
from painter.base.fields import rings_of
from painter.scenes.geometry import TAU, bearing, joined, lengths, polar, turned

OFF_ELLIPSE = 0.42  # pixels, as a root mean square
OFF_LINE, BOWED = 1.45, 0.08  # pixels by which a point of a line may stray, and its middle half on average
BLUNT, SHORT_LINE, LONG_LINE = 5, 9, 60  # pixels; a span between the last two is a line only between corners
BEND, CORNER, SPIKE = 0.5, 0.85, 1.2  # radians
LEAST_HOLE = 12  # pixels


def polygon_of(mask: Array, holes: bool = False, slack: float = 0.0) -> Array:
    """It runs counterclockwise. Each hole is joined to it by a cut of no width. `slack` favors an ellipse."""
    left, top, wide, tall = cv2.boundingRect(mask.view(np.uint8))
    if mask.sum() >= wide * tall - min(4, 0.08 * wide * tall):
        return box(left, top, left + wide, top + tall)[::-1]
    # At twice the size, a contour keeps the inner corners and the narrow gaps that it would otherwise cut.
    rings = rings_of(mask.repeat(2, 0).repeat(2, 1))
    outer = _fitted(max(rings, key=cv2.contourArea), slack)
    inner = [_fitted(ring, slack) for ring in rings if holes and cv2.contourArea(ring, True) > 4 * LEAST_HOLE]
    return joined([outer, *inner]) if inner else outer


def _fitted(contour: Array, slack: float) -> Array:
    corners = (contour[:, 0] + 1) // 2
    before = np.roll(corners, 1, 0)
    ring = ((corners + before) / 2)[(corners != before).any(1)].astype(np.float32)  # the middle of each pixel's side
    if len(ring) <= 2 * BLUNT:
        return ring
    center, axes, degrees = cv2.fitEllipseDirect(ring)
    radii = np.clip(axes, 0.1, len(ring)) / 2
    if np.ptp(radii) < 0.04 * radii[0]:
        radii[:] = radii.mean()
    local = turned(ring - center, -np.radians(degrees)) / radii
    off = (lengths(local) - 1) * lengths(local) / (lengths(local / radii) + 1e-9)
    if off.std() < OFF_ELLIPSE + slack + 0.004 * radii.min():
        way = np.sign(cv2.contourArea(ring, oriented=True))
        around = np.linspace(0, way * TAU, 4 * int(np.clip(4 * radii.max() ** 0.5, 6, 60)), endpoint=False)
        return turned(polar(1, around) * radii, np.radians(degrees)) + center
    pieces = _lines_and_curves(ring)
    if len(pieces) < 2:
        return _smoothed(ring, mode="wrap")
    pairs = pairwise([pieces[-1], *pieces])
    polygon = np.concatenate([part for last, piece in pairs for part in (_meeting(last, piece), piece[1:-1])])
    return polygon if len(polygon) > 2 else ring


def _lines_and_curves(ring: Array) -> list[Array]:
    """Douglas and Peucker's knots divide the ring. It is cut at those that are corners, and around straight spans."""
    kept = cv2.approxPolyDP(ring, OFF_LINE, True)
    knots = np.flatnonzero(np.isin(ring.view(np.complex64), kept.view(np.complex64)))
    wide, narrow = _turns(ring, knots, 12), _turns(ring, knots, 6)
    pointed = narrow > 0.78 * wide  # a tight curve turns less over a shorter reach, and a corner does not
    sharp = (wide > CORNER) & (pointed | (narrow > SPIKE))
    bent = sharp | (wide > BEND) & pointed

    def spans(cuts: Array) -> list[Array]:
        ends = pairwise([*cuts, *cuts[:1] + len(ring)])
        return [ring.take(range(start, end + 1), 0, mode="wrap") for start, end in ends]

    least = np.where(bent & np.roll(bent, -1), SHORT_LINE, LONG_LINE)
    lines = {knot: _line(span, length) for knot, span, length in zip(knots, spans(knots), least, strict=True)}
    straight = np.array([line is not None for line in lines.values()])
    cuts = knots[sharp | straight | np.roll(straight, 1)]
    return [
        _smoothed(span, mode="reflect", reflect_type="odd") if (line := lines[cut]) is None else line
        for cut, span in zip(cuts, spans(cuts), strict=True)
        if len(span) > BLUNT + 1  # a tip that the pixels blunted is left to its sides
    ]


def _turns(ring: Array, places: Array, reach: int) -> Array:
    """The angle by which a ring turns at some places."""
    before, after = (ring.take(places + way * reach, 0, mode="wrap") - ring[places] for way in (-1, 1))
    return np.abs((bearing(after.astype(float)) - bearing(before.astype(float))) % TAU - np.pi)


def _line(span: Array, least: float) -> Array | None:
    """The ends of the line through a span, unless it is short or bowed."""
    if lengths(span[-1] - span[0]) < least:
        return None
    way, middle = cv2.fitLine(span[2:-2], cv2.DIST_L2, 0, 0.01, 0.01).reshape(2, 2).astype(float)
    aside = (span[2:-2] - middle) @ (way[1], -way[0])
    if np.ptp(aside) > 1 and abs(aside[len(aside) // 4 : -len(aside) // 4].mean()) > BOWED:  # steps alone span 1
        return None
    ends = middle + np.outer((span[[0, -1]] - middle) @ way, way)
    return np.where(np.abs(ends[1] - ends[0]) < 0.8, middle, ends)  # a rule is exactly level or upright


def _meeting(first: Array, second: Array) -> Array:
    """Where two pieces would cross if they ran on, if that is near; or else their ends."""
    ways, ends = np.array([first[-1] - first[-2], second[1] - second[0]]), np.array([first[-1], second[0]])
    step = ways[:1] * np.linalg.lstsq(ways.T, ends[1] - ends[0])[0][0]
    return ends[0] + step if lengths(step) < BLUNT + 1 else ends


def _smoothed(span: Array, **padding: Any) -> Array:
    """Smoothing twice, and taking the difference back, keeps a curve from shrinking."""
    sigma, reach = np.clip(len(span) / 12, 2, 4.5), 24
    padded = np.pad(span.astype(float), ((reach, reach), (0, 0)), **padding)
    once = cv2.GaussianBlur(padded, (1, 0), 0.01, sigmaY=sigma)
    curve = (2 * once - cv2.GaussianBlur(once, (1, 0), 0.01, sigmaY=sigma))[reach:-reach]
    return cv2.approxPolyDP(curve.astype(np.float32), 0.04, False)[:, 0].astype(float)
