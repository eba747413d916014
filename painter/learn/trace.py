"""Infers strokes and their order from a picture: coarse to fine, along its structure (Hertzmann 1998)."""

from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, heading_of, steepened
from painter.base.kernel import kernel, step
from painter.brush.marks import tour
from painter.color.oklab import squared_distances, to_lab
from painter.learn.scales import Scales
from painter.model.strokes import Strokes

# Each brush's radius in pixels, and the mean error in OKLab that calls for it.
BRUSHES = ((18.0, 0.0), (9.5, 0.022), (5.3, 0.048), (3.0, 0.088))
EDGE = 0.06  # a stroke ends where the picture differs from it by this much
BLURRED_EDGE = 0.1  # across a step in lightness this large, a color between the two sides is blur
STEPS = 3  # to each side of the middle, each a radius long
EDGE_SHYNESS = 0.3  # how much more wrong a pixel on an edge must be, for a stroke to start there
POINT_GRID = 2048
BARE_ERROR = 15.0  # of an unpainted pixel, so that one is enough to call for a stroke

Pixel = tuple[int, int]  # row and column


class TracedPicture(NamedTuple):
    """The picture that is traced. The direction of its marks is at half size."""

    lab: Array
    opaque: Array
    steep: Array
    cosine: Array
    sine: Array


class TracedCanvas(NamedTuple):
    colors: Array  # of each stroke
    owner: Array  # the last stroke over each pixel, or -1


class Pass(NamedTuple):
    """One brush's turn."""

    cells: Array  # the top left corner of each, in the order of visiting
    cell: int  # their side
    radius: float
    threshold: float
    first: int  # the number of its first stroke


def trace(pixels: Array, scales: Scales) -> tuple[Strokes, Array]:
    """The strokes in their inferred order, and the share of the picture in which each shows."""
    rng = np.random.default_rng(0)
    height, width = scales.opaque.shape
    # A median keeps the picture's own colors, where a blur would mix new ones. Lines and dots are too fine even for it.
    lightness = np.ascontiguousarray(scales.lab[..., 0])
    fine = cv2.morphologyEx(lightness, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > BLURRED_EDGE
    rgb = cv2.copyTo(steepened(pixels, lightness, BLURRED_EDGE), fine.view(np.uint8), cv2.medianBlur(pixels, 3))
    lab = to_lab(rgb)
    canvas = TracedCanvas(np.empty((height * width // 4, 3), np.float32), np.full((height, width), -1, np.int32))
    layers, count = [], 0
    for radius, threshold in BRUSHES:
        cell = max(int(radius * 1.35), 3)
        cells = np.mgrid[0:height:cell, 0:width:cell].reshape(2, -1).T
        angle = angle_of(blur(scales.tensor, radius * 0.4))
        source = TracedPicture(lab, scales.opaque, scales.steep, *heading_of(angle))
        paths, seeds = np.empty((len(cells), 3, 2), np.float32), np.empty((len(cells), 2), np.int64)
        laid = _lay(source, canvas, Pass(rng.permutation(cells), cell, radius, threshold, count), paths, seeds)
        paths, seeds = paths[:laid], seeds[:laid]
        layers.append((paths, rgb[seeds[:, 0], seeds[:, 1]], np.full(len(paths), 2 * radius)))
        count += len(paths)
    paths, colors, widths = (np.concatenate(column) for column in zip(*layers, strict=True))
    shown = canvas.owner[scales.opaque]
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
            alike = squared_distances(lab[members], lab[:: len(lab) // 400 + 1]) < EDGE**2
            start = int((alike @ areas[:: len(lab) // 400 + 1]).argmax())
        elif brush == brushes[-1]:
            start = int(np.linalg.norm((lab[members] - areas @ lab) * (1, 2, 2), axis=1).argmax())
        else:
            start = int(np.linalg.norm(middles[members] - middles[parts[-1][-1]], axis=1).argmin())
        one_kind = np.zeros(len(members), np.int16)
        order = members[tour(middles[members], one_kind, one_kind, middles[members[start]])]
        parts.append(order[::-1] if parts and brush == brushes[-1] else order)
    return np.concatenate(parts)


@step
def _gap(picture: Array, y: int, x: int, colors: Array, stroke: int) -> float:
    total = np.float32(0)
    for channel in range(3):
        total += (picture[np.uint32(y), np.uint32(x), channel] - colors[np.uint32(stroke), channel]) ** 2
    return np.sqrt(total)


@kernel(_nrt=False)
def _lay(source: TracedPicture, canvas: TracedCanvas, brush: Pass, paths: Array, seeds: Array) -> int:
    """Paints every cell that is still wrong. Fills in each stroke's points and seed pixel, and counts them."""
    count = 0
    for index in range(len(brush.cells)):
        total, seen, row, column = _survey(source, canvas, brush.cells[index, 0], brush.cells[index, 1], brush.cell)
        if total <= brush.threshold * seen:
            continue
        seeds[count, 0], seeds[count, 1] = row, column
        paths[count, 1, 0], paths[count, 1, 1] = column + 0.5, row + 0.5
        for channel in range(3):
            canvas.colors[brush.first + count, channel] = source.lab[row, column, channel]
        _dab(canvas.owner, column + 0.5, row + 0.5, brush.radius, brush.first + count)
        for side in (-1, 1):
            x, y = _drag(source, canvas, (row, column), side, brush.radius, brush.first + count)
            paths[count, 1 + side, 0], paths[count, 1 + side, 1] = x, y
        count += 1
    return count


@step
def _survey(source: TracedPicture, canvas: TracedCanvas, top: int, left: int, cell: int) -> tuple[float, int, int, int]:
    """A cell's total error, its number of painted pixels, and the row and column at which a stroke should start."""
    height, width = source.opaque.shape
    total, seen, worst, row, column = 0.0, 0, -9.0, 0, 0
    for y in range(top, min(top + cell, height)):
        for x in range(left, min(left + cell, width)):
            pixel = np.uint32(y), np.uint32(x)  # an unsigned index is quicker, as it cannot wrap
            if source.opaque[pixel]:
                bare = canvas.owner[pixel] < 0
                error = BARE_ERROR if bare else _gap(source.lab, y, x, canvas.colors, canvas.owner[pixel])
                total, seen = total + error, seen + 1
                # On bare canvas, start from the middle; later, from the worst miss. Keep off edges if possible.
                claim = 99.0 - 1e-3 * (abs(2 * (y - top) - cell) + abs(2 * (x - left) - cell)) if bare else error
                claim -= source.steep[pixel] * (50 if bare else EDGE_SHYNESS)
                if claim > worst:
                    worst, row, column = claim, y, x
    return total, seen, row, column


@step
def _drag(
    source: TracedPicture, canvas: TracedCanvas, seed: Pixel, side: int, radius: float, stroke: int
) -> tuple[float, float]:
    """Paints from the seed to one side, along the marks, while the color holds. Gives the last dab's place."""
    (height, width), (row, column) = source.opaque.shape, seed
    px, py = column + 0.5, row + 0.5
    dx, dy = side * source.cosine[row // 2, column // 2], side * source.sine[row // 2, column // 2]
    for _ in range(STEPS):
        x, y = int(px + dx * radius), int(py + dy * radius)
        inside = 0 <= x < width and 0 <= y < height and source.opaque[y, x]
        if not inside or _gap(source.lab, y, x, canvas.colors, stroke) > EDGE:
            break
        px, py = px + dx * radius, py + dy * radius
        _dab(canvas.owner, px, py, radius, stroke)
        nx, ny = source.cosine[y // 2, x // 2], source.sine[y // 2, x // 2]
        dx, dy = (nx, ny) if nx * dx + ny * dy >= 0 else (-nx, -ny)
    return px, py


@step
def _dab(owner: Array, px: float, py: float, radius: float, stroke: int) -> None:
    height, width = owner.shape
    for y in range(max(int(py - radius), 0), min(int(py + radius) + 1, height)):
        half = np.sqrt(max(radius * radius - (y + 0.5 - py) ** 2, 0.0))
        for x in range(np.uint32(max(int(px - half + 0.5), 0)), np.uint32(min(int(px + half + 0.5), width))):
            owner[np.uint32(y), x] = stroke
