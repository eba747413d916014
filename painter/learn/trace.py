"""Infers strokes and their order from a picture: coarse to fine, along its structure (Hertzmann 1998)."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur
from painter.base.kernel import kernel, step
from painter.color.oklab import to_lab
from painter.learn.scales import Scales
from painter.model.strokes import Strokes

# Each brush's radius in pixels, and the mean error in OKLab that calls for it.
BRUSHES = ((18.0, 0.0), (9.5, 0.022), (5.3, 0.048), (3.0, 0.088))
EDGE = 0.06  # a stroke ends where the picture differs from it by this much
STEPS = 4  # to each side of the middle, each a radius long
POINT_GRID = 2048
UNPAINTED, BARE_ERROR = 9, 5  # a value far from every color, and the error past which a pixel still has it


def trace(pixels: Array, scales: Scales) -> tuple[Strokes, Array]:
    """The strokes in their inferred order, and the share of the picture in which each shows."""
    rng = np.random.default_rng(0)
    height, width = scales.opaque.shape
    # A median keeps the picture's own colors, where a blur would mix new ones at every edge.
    rgb = cv2.medianBlur(pixels, 3)
    lab = to_lab(rgb)
    canvas = np.full_like(lab, UNPAINTED)
    owner = np.full((height, width), -1, np.int32)
    layers, count = [], 0
    for radius, threshold in BRUSHES:
        cell = max(int(radius * 1.35), 3)
        cells = np.mgrid[0:height:cell, 0:width:cell].reshape(2, -1).T
        angle = angle_of(blur(scales.tensor, radius * 0.4))
        picture = lab, scales.opaque, scales.steep, angle
        paths, seeds = _lay(*picture, rng.permutation(cells), cell, radius, threshold, canvas, owner, count)
        layers.append((paths, rgb[seeds[:, 0], seeds[:, 1]], np.full(len(paths), 2 * radius)))
        count += len(paths)
    paths, colors, widths = (np.concatenate(column) for column in zip(*layers, strict=True))
    shown = owner[scales.opaque]
    areas = np.bincount(shown[shown >= 0], minlength=count) / len(shown)
    order = _inferred_order(paths[:, 1], to_lab(colors), widths, areas)
    points = np.round(paths[order] / height * POINT_GRID) / POINT_GRID
    return Strokes.of(points, widths[order] / height, colors[order]), areas[order]


def _inferred_order(middles: Array, lab: Array, widths: Array, areas: Array) -> Array:
    """Broad to fine and near to near, from the largest mass to the strongest fine accent."""
    parts: list[Array] = []
    brushes = np.unique(widths)[::-1]
    for brush in brushes:
        members = np.flatnonzero(widths == brush)
        if not parts:
            alike = np.linalg.norm(lab[members, None] - lab[:: len(lab) // 400 + 1], axis=2) < EDGE
            start = int((alike @ areas[:: len(lab) // 400 + 1]).argmax())
        elif brush == brushes[-1]:
            start = int(np.linalg.norm((lab[members] - areas @ lab) * (1, 2, 2), axis=1).argmax())
        else:
            start = int(np.linalg.norm(middles[members] - middles[parts[-1][-1]], axis=1).argmin())
        tour = members[_nearest_tour(middles[members, 0].copy(), middles[members, 1].copy(), start)]
        parts.append(tour[::-1] if parts and brush == brushes[-1] else tour)
    return np.concatenate(parts)


@kernel
def _nearest_tour(x: Array, y: Array, start: int) -> Array:
    """Always on to the nearest point not yet visited. Visited points are swapped to the front."""
    tour = np.arange(len(x))
    best = start
    for here in range(len(x)):
        x[here], x[best] = x[best], x[here]
        y[here], y[best] = y[best], y[here]
        tour[here], tour[best] = tour[best], tour[here]
        # Distance in the high bits and place in the low ones, so that the search is a plain minimum.
        least = np.int64(1 << 62)
        for other in range(here + 1, len(x)):
            gap = (x[other] - x[here]) ** 2 + (y[other] - y[here]) ** 2
            least = min(least, np.int64(gap) << 24 | other)
        best = int(least & 0xFFFFFF)
    return tour


@step
def _gap(first: Array, y: int, x: int, second: Array, row: int, column: int) -> float:
    total = np.float32(0)
    for channel in range(3):
        total += (first[y, x, channel] - second[row, column, channel]) ** 2
    return np.sqrt(total)


@kernel
def _lay(
    lab: Array,
    opaque: Array,
    steep: Array,
    angle: Array,
    cells: Array,
    cell: int,
    radius: float,
    threshold: float,
    canvas: Array,
    owner: Array,
    first: int,
) -> tuple[Array, Array]:
    """One brush over every cell that is still wrong. Gives each stroke's ends and middle, and its seed pixel."""
    paths = np.empty((len(cells), 3, 2), np.float32)
    seeds = np.empty((len(cells), 2), np.int64)
    count = 0
    for index in range(len(cells)):
        total, seen, row, column = _survey(lab, opaque, steep, canvas, cells[index, 0], cells[index, 1], cell)
        if total <= threshold * seen:
            continue
        seeds[count, 0], seeds[count, 1] = row, column
        paths[count, 1, 0], paths[count, 1, 1] = column + 0.5, row + 0.5
        for side in (-1, 1):
            x, y = _drag(lab, opaque, angle, row, column, side, radius, canvas, owner, first + count)
            paths[count, 1 + side, 0], paths[count, 1 + side, 1] = x, y
        count += 1
    return paths[:count], seeds[:count]


@step
def _survey(
    lab: Array, opaque: Array, steep: Array, canvas: Array, top: int, left: int, cell: int
) -> tuple[float, int, int, int]:
    """A cell's total error, its number of painted pixels, and the row and column at which a stroke should start."""
    height, width = opaque.shape
    total, seen, worst, row, column = 0.0, 0, -9.0, 0, 0
    for y in range(top, min(top + cell, height)):
        for x in range(left, min(left + cell, width)):
            if opaque[y, x]:
                error = _gap(lab, y, x, canvas, y, x)
                total, seen, bare = total + error, seen + 1, error > BARE_ERROR
                # On bare canvas, start from the middle; later, from the worst miss. Keep off edges if possible.
                claim = 99.0 - 1e-3 * (abs(2 * (y - top) - cell) + abs(2 * (x - left) - cell)) if bare else error
                if steep[y, x]:
                    claim -= 1 + 50 * bare
                if claim > worst:
                    worst, row, column = claim, y, x
    return total, seen, row, column


@step
def _drag(
    lab: Array,
    opaque: Array,
    angle: Array,
    row: int,
    column: int,
    side: int,
    radius: float,
    canvas: Array,
    owner: Array,
    stroke: int,
) -> tuple[float, float]:
    """Paint from the seed pixel to one side, along the marks, while the color holds. Gives the last dab's place."""
    height, width = opaque.shape
    px, py = column + 0.5, row + 0.5
    heading = angle[row // 2, column // 2]
    dx, dy = side * np.cos(heading), side * np.sin(heading)
    for done in range(1, STEPS + 1):
        _dab(lab, row, column, px, py, radius, canvas, owner, stroke)
        x, y = int(px + dx * radius), int(py + dy * radius)
        inside = 0 <= x < width and 0 <= y < height and opaque[y, x]
        if done == STEPS or not inside or _gap(lab, y, x, lab, row, column) > EDGE:
            break
        px, py = px + dx * radius, py + dy * radius
        nx, ny = np.cos(angle[y // 2, x // 2]), np.sin(angle[y // 2, x // 2])
        dx, dy = (nx, ny) if nx * dx + ny * dy >= 0 else (-nx, -ny)
    return px, py


@step
def _dab(
    lab: Array, row: int, column: int, px: float, py: float, radius: float, canvas: Array, owner: Array, stroke: int
) -> None:
    height, width = owner.shape
    for y in range(max(int(py - radius), 0), min(int(py + radius) + 1, height)):
        half = np.sqrt(max(radius * radius - (y + 0.5 - py) ** 2, 0.0))
        for x in range(max(int(px - half + 0.5), 0), min(int(px + half + 0.5), width)):
            owner[y, x] = stroke
            for channel in range(3):
                canvas[y, x, channel] = lab[row, column, channel]
