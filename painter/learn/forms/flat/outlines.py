"""Turns the stepped outline of some pixels into the ellipse, or the lines and curves, that was drawn."""

from itertools import pairwise

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, bearing, box, lengths, polar, turned

OFF_ELLIPSE = 0.42  # pixels, as a root mean square
OFF_LINE, BOWED, SHORTEST_LINE = 1.45, 0.3, 9  # pixels
LONG_LINE = 60  # a shorter span is a line only between corners
CORNER = 0.85  # radians
LEAST_HOLE = 12  # pixels

Ellipse = tuple[float, float, float, float, float]  # x, y, two radii and an angle


def rings_of(mask: Array, holes: bool = False) -> list[Array]:
    """The outline of the largest piece along the corners of its pixels, and then those of its holes."""
    # At twice the size, a contour keeps the inner corners and the narrow gaps that it would otherwise cut.
    doubled = cv2.resize(mask.view(np.uint8), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    rings, links = cv2.findContours(doubled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    areas = np.array([cv2.contourArea(ring) for ring in rings])
    outer = int(areas.argmax())
    inner = np.flatnonzero((links[0, :, 3] == outer) & (areas > 4 * LEAST_HOLE) & holes)
    corners = [(rings[place][:, 0] + 1) // 2 for place in (outer, *inner)]
    return [ring[(ring != np.roll(ring, 1, 0)).any(1)].astype(np.float32) for ring in corners]


def polygon_of(mask: Array, holes: bool = False, slack: float = 0.0) -> Array:
    """One polygon. Each hole is joined to the outline by a cut of no width. `slack` favors an ellipse."""
    left, top, wide, tall = cv2.boundingRect(mask.view(np.uint8))
    if np.count_nonzero(mask) >= wide * tall - min(4, 0.08 * wide * tall):
        return box(left, top, left + wide, top + tall).astype(float)
    outer, *inner = (_fitted(ring, slack) for ring in rings_of(mask, holes))
    for hole in inner:
        hole = hole[::-1] if _is_clockwise(hole) == _is_clockwise(outer) else hole
        at = int(np.square(outer - hole[0]).sum(1).argmin())
        outer = np.concatenate([outer[: at + 1], hole, hole[:1], outer[at:]])
    return outer


def _fitted(ring: Array, slack: float) -> Array:
    middles = (ring + np.roll(ring, 1, 0)) / 2
    if len(ring) <= 12:
        return lines_and_curves(ring)
    ellipse = ellipse_through(middles)
    off = _spread(off_ellipse(middles, ellipse))
    if (plain := _triangle_or_quadrilateral(middles, min(off, OFF_ELLIPSE))) is not None:
        return plain
    return ellipse_polygon(ellipse) if off < OFF_ELLIPSE + slack + 0.004 * min(ellipse[2:4]) else lines_and_curves(ring)


def ellipse_through(some: Array) -> Ellipse:
    (x, y), (wide, tall), degrees = cv2.fitEllipseDirect(np.ascontiguousarray(some, np.float32))
    if not (0 < wide < 1e5 and 0 < tall < 1e5):
        return 0.0, 0.0, 1e-3, 1e-3, 0.0
    if abs(wide - tall) < 0.04 * wide:
        wide = tall = (wide + tall) / 2
    return x, y, wide / 2, tall / 2, float(np.radians(degrees))


def off_ellipse(some: Array, ellipse: Ellipse) -> Array:
    """About how far outside it each point lies."""
    x, y, across, down, angle = ellipse
    local = turned(some - (x, y), -angle)
    reach = lengths(local / (across, down)) + 1e-9
    return (reach - 1) * reach / (lengths(local / (across**2, down**2)) + 1e-9)


def ellipse_polygon(ellipse: Ellipse) -> Array:
    x, y, across, down, angle = ellipse
    around = np.linspace(0, TAU, 4 * int(np.clip(4 * max(across, down) ** 0.5, 6, 60)), endpoint=False)
    return turned(polar(1, around) * (across, down), angle) + (x, y)


def lines_and_curves(ring: Array) -> Array:
    """Douglas and Peucker's corners divide the ring. Straight spans become lines, and the rest are smoothed."""
    ring = np.roll(ring, -int(np.square(ring - ring.mean(0)).sum(1).argmax()), 0)
    closed = np.concatenate([ring, ring[:1]]).astype(float)
    far = int(np.square(ring - ring[0]).sum(1).argmax())
    if len(ring) < 8:
        return closed[:-1] if len(ring) > 2 else box(*ring.min(0), *ring.max(0) + 1)
    knots = np.array([*_knots(closed[: far + 1]), *far + _knots(closed[far:]), len(ring)])
    seam = int(_turns(ring, knots[:-1], 6).argmax())  # it starts at its sharpest corner, which needs no smoothing
    closed = np.roll(closed[:-1], -knots[seam], 0)[np.arange(len(closed)) % len(ring)]
    knots = np.append(np.sort((knots[:-1] - knots[seam]) % len(ring)), len(ring))
    wide, narrow = (_turns(closed[:-1], knots, reach) for reach in (12, 6))
    pointed = narrow > 0.78 * wide  # a tight curve turns less over a shorter reach, and a corner does not
    sharp, bent = (wide > CORNER) & (pointed | (narrow > 1.4 * CORNER)), (wide > 0.6 * CORNER) & pointed
    bent |= sharp
    ruled = (lengths(np.diff(closed[knots], axis=0)) > LONG_LINE) | (bent[:-1] & bent[1:])
    lines = [
        _line(closed[start : end + 1]) if may else None
        for (start, end), may in zip(pairwise(knots), ruled, strict=True)
    ]
    spans: list[tuple[Array, bool]] = []
    start = 0
    for place, line in enumerate(lines):
        if line is not None:
            spans.append((line, True))
        elif place + 1 == len(lines) or lines[place + 1] is not None or sharp[place + 1]:
            if knots[place + 1] - start > 5 or len(lines) < 4 or not any(line is not None for line in lines):
                spans.append((_smoothed(closed, start, knots[place + 1], sharp[0]), False))
        else:
            continue
        start = knots[place + 1]
    corners = []
    for (last, was_straight), (span, straight) in pairwise([spans[-1], *spans]):
        if was_straight and straight:
            corners.append(_meeting(last, span))
        else:
            corners += [last[-1:]] if was_straight else []
            corners.append(span[:1] if straight else span[1:-1] if was_straight else span[:-1])
    polygon = np.concatenate(corners)
    return polygon if len(polygon) > 2 else closed[:-1]


def _is_clockwise(polygon: Array) -> bool:
    return cv2.contourArea(polygon.astype(np.float32), oriented=True) > 0


def _spread(gaps: Array) -> float:
    return float(np.sqrt(gaps @ gaps / len(gaps)))


def _turns(ring: Array, places: Array, reach: int) -> Array:
    """The angle by which a ring turns at some places."""
    before, after = (
        ring[(places[:, None] + way * np.array([reach, reach + 1])) % len(ring)].mean(1) - ring[places % len(ring)]
        for way in (-1, 1)
    )
    cosine = -(before * after).sum(1) / (lengths(before) * lengths(after) + 1e-9)
    return np.arccos(cosine.clip(-1, 1))


def _triangle_or_quadrilateral(ring: Array, most: float) -> Array | None:
    """With its tips whole, if the ring lies less than `most` off its sides."""
    hull, area = cv2.convexHull(ring), cv2.contourArea(ring)
    if len(hull) < 4 or area < 0.9 * cv2.contourArea(hull):
        return None
    for count in (3, 4):
        corners = cv2.approxPolyN(hull, count).reshape(-1, 2).astype(float)
        if len(corners) < count or area < 0.8 * cv2.contourArea(corners.astype(np.float32)):
            continue
        ways = np.roll(corners, -1, 0) - corners
        gaps = np.abs(((ring[:, None] - corners) * ways[:, ::-1] * (1, -1)).sum(2)) / (lengths(ways) + 1e-9)
        sides = [ring[gaps.argmin(1) == side] for side in range(count)]
        if min(map(len, sides)) < 4:
            continue
        fits = np.array([cv2.fitLine(side, cv2.DIST_L2, 0, 0.01, 0.01).ravel() for side in sides], float)
        off = [(side - fit[2:]) @ (fit[1], -fit[0]) for side, fit in zip(sides, fits, strict=True)]
        if _spread(np.concatenate(off)) < most:
            normals = fits[:, 1::-1] * (1, -1)
            levels = (normals * fits[:, 2:]).sum(1)
            pairs = np.column_stack([np.arange(count) - 1, np.arange(count)])
            if np.abs(np.linalg.det(normals[pairs])).min() > 0.15:
                return np.linalg.solve(normals[pairs], levels[pairs, None])[..., 0]
    return None


def circle_through(some: Array) -> Ellipse:
    middle = some.mean(0)
    some = (some - middle).astype(float)
    x, y, rest = np.linalg.lstsq(np.column_stack([2 * some, np.ones(len(some))]), np.square(some).sum(1))[0]
    radius = float(np.sqrt(max(rest + x * x + y * y, 1)))
    return x + middle[0], y + middle[1], radius, radius, 0.0


def _knots(line: Array) -> Array:
    """The places of the corners of an open line, without its end."""
    kept = cv2.approxPolyDP(line.astype(np.float32), OFF_LINE, False)[:-1, 0]
    codes, places = (line @ (1, 1e5)).tolist(), [0]
    for code in (kept[1:] @ np.array([1, 1e5])).tolist():
        places.append(codes.index(code, places[-1] + 1))
    return np.array(places)


def _line(span: Array) -> Array | None:
    """The ends of the line through a span, unless it is short or bowed."""
    chord = span[-1] - span[0]
    length = lengths(chord)
    if length < SHORTEST_LINE:
        return None
    trim = 1 + (len(span) > 16)
    inner = (span[trim:-trim] - span[0]) / length
    along, aside = 2 * (inner @ chord) / length - 1, inner @ (-chord[1], chord[0])
    along, middle = along - along.mean(), along.mean()
    bow = along * along - (along * along).mean()
    if abs(bow @ aside) > BOWED * (bow @ bow):
        return None
    slope = along @ aside / (along @ along + 1e-9)
    shift = aside.mean() + slope * (np.array([-1, 1]) - middle)
    ends = span[[0, -1]] + shift[:, None] * (-chord[1], chord[0]) / length
    return np.where(np.abs(ends[1] - ends[0]) < 0.8, np.median(span, 0), ends)  # a rule is exactly level or upright


def _meeting(first: Array, second: Array) -> Array:
    (ax, ay), (bx, by), (gx, gy) = first[1] - first[0], second[1] - second[0], second[0] - first[1]
    crossing = first[1] + np.array([ax, ay]) * (gx * by - gy * bx) / (ax * by - ay * bx + 1e-9)
    if lengths(crossing - first[1]) < 6:
        return crossing[None]
    return np.array([first[1], second[0]]) if np.hypot(gx, gy) > 1.5 else (first[1:] + second[:1]) / 2


def _smoothed(closed: Array, start: int, end: int, sharp_seam: bool) -> Array:
    """An arc, if it is one. Otherwise smoothing twice, and taking the difference back, keeps it from shrinking."""
    span = closed[start : end + 1]
    x, y, radius, _, _ = circle_through(middles := (span[1:] + span[:-1]) / 2)
    if (
        12 < len(span) < len(closed)
        and radius < 4 * len(span)
        and _spread(lengths(middles - (x, y)) - radius) < OFF_ELLIPSE
    ):
        first, last = np.unwrap(bearing(span - (x, y)))[[0, -1]]
        around = np.linspace(first, last, int(4 + 3 * abs(last - first) * radius**0.5))
        return polar(radius, around) + (x, y)
    sigma = float(np.clip(len(span) / 12, 2, 4.5))
    reach = min(int(5 * sigma), len(span) - 1)
    before, after = 2 * span[0] - span[reach:0:-1], 2 * span[-1] - span[-2 : -reach - 2 : -1]
    if len(span) == len(closed) and not sharp_seam:
        before, after = span[-reach - 1 : -1], span[1 : reach + 1]
    once = cv2.GaussianBlur(np.concatenate([before, span, after]), (1, 0), 0.01, sigmaY=sigma)
    curve = (2 * once - cv2.GaussianBlur(once, (1, 0), 0.01, sigmaY=sigma))[reach:-reach]
    return cv2.approxPolyDP(curve.astype(np.float32), 0.04, False)[:, 0].astype(float)
