"""Outlines for layouts to draw with. A polygon is an (n, 2) array in canvas units."""

from typing import Any

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array, box
from painter.model.scene import MARGIN

TAU, UPRIGHT = 2 * np.pi, np.pi / 2
GOLDEN = 0.618034  # steps of this share of a round spread most evenly


def points(x: Any, y: Any) -> Array:
    result = np.empty((*np.broadcast(x, y).shape, 2))
    result[..., 0], result[..., 1] = x, y
    return result


def polar(reach: Any, angles: Any) -> Array:
    return points(reach * np.cos(angles), reach * np.sin(angles))


def lengths(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def bearing(vectors: Array) -> Any:
    return np.arctan2(vectors[..., 1], vectors[..., 0])


def steps(count: int) -> Array:
    """Evenly from 0 to 1."""
    return np.linspace(0, 1, count)


def level_at(line: Array, x: Any) -> Any:
    """The y of a line that runs from left to right."""
    return np.interp(x, *line.T)


def back_to_front(places: Array) -> Array:
    return places[np.argsort(places[:, 1], kind="stable")]


def canvas_box(aspect: float, top: float = -MARGIN) -> Array:
    """The whole canvas, or all of it below a level."""
    return box(-MARGIN, top, aspect + MARGIN, 1 + MARGIN)


def turned(shape: Array, angle: Any) -> Array:
    """The shape, rotated about the origin."""
    cosine, sine = np.cos(angle, dtype=float), np.sin(angle, dtype=float)
    return points(shape[..., 0] * cosine - shape[..., 1] * sine, shape[..., 0] * sine + shape[..., 1] * cosine)


def arc(x: float, y: float, across: float, down: float, start: float = 0.0, end: float = TAU) -> Array:
    """An ellipse or a part of one, in steps too small to show in a print."""
    angles = np.linspace(start, end, int(12 + 70 * abs(end - start) * min(max(across, down), 1) ** 0.5))
    return points(x + across * np.cos(angles), y + down * np.sin(angles))


def wander(rng: Generator, along: Array, span: float, octaves: int = 3, fall: float = 0.45) -> Array:
    """A smooth random curve, between about -1 and 1, whose broadest swell is `span` long."""
    octave = np.arange(octaves).repeat(2)[:, None]
    speeds = TAU / span * 2.3**octave * rng.uniform(0.6, 1.3, octave.shape)
    return (0.6 * fall**octave * np.sin(speeds * along + rng.uniform(0, TAU, octave.shape))).sum(0)


def blobs(rng: Generator, centers: Any, radii: Any, ragged: float = 0.2, lobes: int = 7, tilt: Any = 0.0) -> Array:
    """One scalloped outline for each center and pair of radii. A negative `ragged` makes spikes."""
    count = len(centers)
    angles = np.arange(lobes * 8) * (TAU / (lobes * 8))
    phase = rng.uniform(0, TAU, (4, count, 1))
    swell = 0.6 * np.sin(2 * angles + phase[0]) + 0.45 * np.sin(3 * angles + phase[1])
    scallop = np.abs(np.sin(lobes / 2 * angles + phase[2] + 0.7 * np.sin(2 * angles + phase[3])))
    reach = 1 + ragged * (0.7 * swell + 1.2 * (scallop - 0.6))
    shape = polar(reach, angles) * np.reshape(radii, (count, 1, 2))
    return turned(shape, np.reshape(tilt, (-1, 1))) + np.reshape(centers, (count, 1, 2))


def blades(rng: Generator, roots: Any, angles: Array, length: Any, girth: float, curl: float = 0.25) -> Array:
    """A pointed leaf along each angle, from one root or from its own. `girth` and `curl` are shares of its length."""
    out, count = steps(9), len(angles)
    shapes = band(points(out, rng.normal(0, curl, (count, 1)) * out**2), girth * spindle(out, 0.7))
    sizes = length * rng.uniform(0.75, 1.2, count)
    return turned(shapes, angles[:, None]) * sizes[:, None, None] + np.reshape(roots, (-1, 1, 2))


def curve(controls: Any, pieces: int = 12) -> Array:
    """A Catmull-Rom spline through the control points."""
    controls = np.asarray(controls, float)
    padded = np.concatenate([2 * controls[:1] - controls[1:2], controls, 2 * controls[-1:] - controls[-2:-1]])
    a, b, c, d = (padded[first : first + len(controls) - 1, None] for first in range(4))
    t = np.linspace(0, 1, pieces, endpoint=False)[:, None]
    spans = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
    return np.concatenate([spans.reshape(-1, controls.shape[1]), controls[-1:]])


def normals(line: Array) -> Array:
    """The unit normal at each point of a line, or of a stack of lines."""
    padded = np.concatenate([line[..., :1, :], line, line[..., -1:, :]], axis=-2)
    step = padded[..., 2:, :] - padded[..., :-2, :]
    return step[..., ::-1] * (1, -1) / (lengths(step)[..., None] + 1e-12)


def band(line: Any, width: Any) -> Array:
    """The outline of a line, or of each of a stack of lines, whose width may change along it."""
    side = normals(np.asarray(line)) * np.asarray(width)[..., None] / 2
    return enclosed(line + side, line - side)


def roughened(rng: Generator, line: Array, depth: float) -> Array:
    """A line of many short steps, with no stretch of it left straight."""
    gone = np.append(0, lengths(np.diff(line, axis=0)).cumsum())
    return line + normals(line) * (depth * wander(rng, gone, 14 * depth, 3, 0.5) * taper(len(line)))[:, None]


def smoothed(ring: Array, reach: int) -> Array:
    """A closed line, with each corner the mean of this many."""
    return np.mean([np.roll(ring, step, 0) for step in range(reach)], 0)


def joined(rings: list[Array]) -> Array:
    """One polygon with holes: it goes out to each ring and back by the same line, which encloses nothing."""
    return np.concatenate([step for ring in rings for step in (ring, ring[:1], rings[0][:1])])


def enclosed(line: Array, other: Array) -> Array:
    """The polygon between two lines that run the same way."""
    return np.concatenate([line, other[..., ::-1, :]], axis=-2)


def symmetric(side: Array) -> Array:
    """A line and its mirror image in x = 0, as the outline of a vase is."""
    return enclosed(side, side * (-1, 1))


def spindle(along: Array, skew: float = 1.0) -> Array:
    """Rises from 0 to 1 and falls back, as `along` runs from 0 to 1. A lower `skew` brings the peak earlier."""
    return np.sin(np.pi * along**skew).clip(0)


def taper(count: int, ends: float = 0.0) -> Array:
    """The widths of a brushed line: full in the middle and thin at its ends."""
    return ends + (1 - ends) * spindle(steps(count)) ** 0.7


def grown(corners: Array, starts: Array, distance: Array) -> Array:
    """Polygons that lie end to end, with each corner moved outward by its distance."""
    after, before = np.arange(1, len(corners) + 1), np.arange(-1, len(corners) - 1)
    after[starts[1:] - 1], before[starts[:-1]] = starts[:-1], starts[1:] - 1
    x, y = corners.T
    dx, dy = x[after] - x, y[after] - y
    outward = np.sign(np.add.reduceat(x * dy - y * dx, starts[:-1])).repeat(np.diff(starts))
    span = np.hypot(dx, dy) + 1e-9
    nx, ny = dy / span, -dx / span
    nx, ny = nx + nx[before], ny + ny[before]
    miter = 2 * outward * distance / np.maximum(nx * nx + ny * ny, 1)
    return points(x + nx * miter, y + ny * miter)


def under(line: Array, bottom: float = 1.05) -> Array:
    """Everything between a line and a level below it."""
    return np.concatenate([line, [(line[-1, 0], bottom), (line[0, 0], bottom)]])


def in_disc(rng: Generator, count: int) -> Array:
    """Points spread evenly, but not regularly, over the unit disc."""
    place = np.arange(count)
    angles = place * GOLDEN * TAU + rng.uniform(0, TAU) + rng.normal(0, 0.25, count)
    reach = np.sqrt((place + rng.uniform(0.1, 0.9, count)) / count)
    return polar(reach, angles)
