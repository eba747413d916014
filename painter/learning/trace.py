"""Infers strokes and their order from a picture: coarse to fine, along its structure (Hertzmann 1998).

A saved painting knows its artist by these strokes. If they change, it no longer finds a bundled one.
"""

from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, heading_of, square, steepened
from painter.base.kernel import kernel, step
from painter.brush.marks import tour
from painter.color.oklab import VIVID, squared_distances, to_lab
from painter.learning.measures import Scales
from painter.model.strokes import Strokes

# Each brush's radius in pixels, and the mean error in OKLab that calls for it.
BRUSHES = ((18.0, 0.0), (9.5, 0.022), (5.3, 0.048), (3.0, 0.088))
EDGE = 0.06  # a stroke ends where the picture differs from it by this much
BLURRED_EDGE = 0.1  # across a step in lightness this large, a color between the two sides is blur
STEPS = 3  # to each side of the middle, each a radius long
EDGE_SHYNESS = 0.3  # how much more wrong a pixel on an edge must be, for a stroke to start there
POINT_GRID = 2048
BARE_ERROR = 15.0  # of an unpainted pixel, so that one is enough to call for a stroke


class Canvas(NamedTuple):
    """The picture that is traced, and the strokes that are laid over it."""

    lab: Array
    opaque: Array
    steep: Array
    owner: Array  # the last stroke over each pixel, or -1
    colors: Array  # of each stroke
    paths: Array  # its two ends, with the pixel that it started from between them


def trace(pixels: Array, scales: Scales) -> tuple[Strokes, Array]:
    """The strokes in their inferred order, and the share of the picture in which each shows."""
    rng, (height, width) = np.random.default_rng(0), scales.opaque.shape
    # A median keeps the picture's own colors, where a blur would mix new ones. Lines and dots are too fine even for it.
    fine = cv2.morphologyEx(scales.lightness, cv2.MORPH_GRADIENT, square(3)) > BLURRED_EDGE
    rgb = cv2.copyTo(steepened(pixels, scales.lightness, BLURRED_EDGE), fine.view(np.uint8), cv2.medianBlur(pixels, 3))
    owner, most = np.full((height, width), -1, np.int32), height * width // 4
    colors, paths = np.empty((most, 3), np.float32), np.empty((most, 3, 2), np.float32)
    canvas, widths = Canvas(to_lab(rgb), scales.opaque, scales.steep, owner, colors, paths), list[float]()
    for radius, threshold in BRUSHES:
        side = int(radius * 1.35)
        cells = rng.permutation(np.mgrid[0:height:side, 0:width:side].reshape(2, -1).T)
        heading = heading_of(angle_of(blur(scales.tensor, radius * 0.4)))
        widths += [2 * radius / height] * _lay(canvas, *heading, cells, side, radius, threshold, len(widths))
    areas = np.bincount(owner[scales.opaque] + 1, minlength=len(widths) + 1)[1:] / scales.opaque.sum()
    order = _inferred_order(paths[:, 1], colors[: len(widths)], np.array(widths), areas)
    x, y = paths[order, 1].astype(int).T
    points = np.round(paths[order] / height * POINT_GRID) / POINT_GRID
    return Strokes.of(points, np.take(widths, order), rgb[y, x]), areas[order]


def _inferred_order(middles: Array, lab: Array, widths: Array, areas: Array) -> Array:
    """Broad to fine and near to near, from the largest mass to the strongest fine accent."""
    parts: list[Array] = []
    for brush in np.unique(widths)[::-1]:
        members, way = np.flatnonzero(widths == brush), 1
        if not parts:
            some = np.s_[:: len(lab) // 400 + 1]
            merit = (squared_distances(lab[members], lab[some]) < EDGE**2) @ areas[some]
        elif brush == widths[-1]:
            merit, way = np.linalg.norm((lab[members] - areas @ lab) * VIVID, axis=1), -1
        else:
            merit = -np.linalg.norm(middles[members] - middles[parts[-1][-1]], axis=1)
        parts.append(members[tour(middles[members], np.zeros_like(members), middles[members[merit.argmax()]])][::way])
    return np.concatenate(parts)


@kernel
def _lay(
    canvas: Canvas, cosine: Array, sine: Array, cells: Array, side: int, radius: float, threshold: float, first: int
) -> int:
    """Lays a stroke in every cell that is still wrong, and counts them.

    Each runs both ways along the marks, whose direction is given at half size, for as long as its color holds.
    """
    (height, width), stroke = canvas.owner.shape, first
    for cell in range(len(cells)):
        error, row, column = _survey(canvas, cells[cell, 0], cells[cell, 1], side)
        if error <= threshold:
            continue
        for channel in range(3):
            canvas.colors[stroke, channel] = canvas.lab[row, column, channel]
        _dab(canvas, column + 0.5, row + 0.5, radius, stroke, 1)
        for way in (-1, 1):
            px, py = column + 0.5, row + 0.5
            canvas.paths[stroke, 1 + way, 0], canvas.paths[stroke, 1 + way, 1] = px, py
            dx, dy = way * cosine[row // 2, column // 2], way * sine[row // 2, column // 2]
            for _ in range(STEPS):
                px, py = px + dx * radius, py + dy * radius
                x, y = int(px), int(py)
                if (
                    not (0 <= x < width and 0 <= y < height and canvas.opaque[y, x])
                    or _gap(canvas, y, x, stroke) > EDGE
                ):
                    break
                _dab(canvas, px, py, radius, stroke, 1 + way)
                nx, ny = cosine[y // 2, x // 2], sine[y // 2, x // 2]
                dx, dy = (nx, ny) if nx * dx + ny * dy >= 0 else (-nx, -ny)
        stroke += 1
    return stroke - first


@step
def _survey(canvas: Canvas, top: int, left: int, side: int) -> tuple[float, int, int]:
    """A cell's mean error, and the row and column at which a stroke should start."""
    height, width = canvas.owner.shape
    total, seen, worst, row, column = 0.0, 0, -9.0, 0, 0
    for y in range(top, min(top + side, height)):
        for x in range(left, min(left + side, width)):
            pixel = np.uint32(y), np.uint32(x)  # an unsigned index is quicker, as it cannot wrap
            if canvas.opaque[pixel]:
                bare = canvas.owner[pixel] < 0
                error = BARE_ERROR if bare else _gap(canvas, y, x, canvas.owner[pixel])
                total, seen = total + error, seen + 1
                # On bare canvas, start from the middle; later, from the worst miss. Keep off edges if possible.
                claim = 99.0 - 1e-3 * (abs(2 * (y - top) - side) + abs(2 * (x - left) - side)) if bare else error
                claim -= canvas.steep[pixel] * (50 if bare else EDGE_SHYNESS)
                if claim > worst:
                    worst, row, column = claim, y, x
    return total / max(seen, 1), row, column


@step
def _gap(canvas: Canvas, y: int, x: int, stroke: int) -> float:
    total = np.float32(0)
    for channel in range(3):
        total += (canvas.lab[np.uint32(y), np.uint32(x), channel] - canvas.colors[np.uint32(stroke), channel]) ** 2
    return np.sqrt(total)


@step
def _dab(canvas: Canvas, px: float, py: float, radius: float, stroke: int, point: int) -> None:
    """Paints a disc, and moves one point of the stroke's path there."""
    height, width = canvas.owner.shape
    canvas.paths[stroke, point, 0], canvas.paths[stroke, point, 1] = px, py
    for y in range(max(int(py - radius), 0), min(int(py + radius) + 1, height)):
        half = np.sqrt(max(radius * radius - (y + 0.5 - py) ** 2, 0.0))
        for x in range(np.uint32(max(int(px - half + 0.5), 0)), np.uint32(min(int(px + half + 0.5), width))):
            canvas.owner[np.uint32(y), x] = stroke
