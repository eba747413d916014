"""Finds the piece of a sample that best fits a place in a collage, and lays it there.

As in scene completion (Hays and Efros, 2007), each piece is the best of many tries. It is cut along the line that
shows least (Kwatra and others, 2003). Costs are sums of whole numbers, so every processor chooses alike.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import default_rng

from painter.base.arrays import Array
from painter.base.fields import blur, resized
from painter.base.seams import cheapest_line, cheapest_totals
from painter.model.scene import MARGIN, Fill, Flow, Outline, Thing, new_shapes
from painter.scenes.own.sources import SMALL, Placement, Source, looks_of, mixed, placements

TRIES = 180  # placements of a piece
RAYS, STEPS = 40, 26  # the places along a seam, and across the strip in which it may run
CALM, SHARP, BEND = 24, 90, 8  # the least and the most contrast that hides a seam; and the cost of a step sideways
UNLIKE, COVERED = 0.3, 0.4  # the costs of differing from what lay there, and of showing a covered hole or sky
AGAIN, RETRACED, NEAR = 40, 250, 0.25  # the costs of a source that shows already, and of one mirrored or near its place
LUCK = 26  # the most by which chance raises the cost of all the tries of one source
HELD = 0.3  # a piece is in the samples' manner already, so it is restyled less
FEATHER, LEVELING, ALIKE = 2.0, 48, 70  # pixels over which a seam blends, and colors meet if this many levels apart


class Slot(NamedTuple):
    """Where a piece may lie: from its anchors at least to the start of each ray, and at most to its end."""

    anchors: Array
    starts: Array
    ends: Array


class Piece(NamedTuple):
    placement: Placement
    outline: Array


@dataclass
class Collage:
    aspect: float
    picture: Array
    laid: list[Placement]

    def best_piece(self, slot: Slot, sources: list[Source], seed: int) -> Piece:
        rays, rng = np.linspace(slot.starts, slot.ends, STEPS, axis=1), default_rng(seed)
        core = np.linspace(slot.anchors.mean(0), slot.starts[::4], 5)
        x, y = np.concatenate([rays.reshape(-1, 2), core.reshape(-1, 2)]).T
        reach = np.concatenate([slot.anchors, slot.starts, rays[:, 3 * STEPS // 4]])
        box = np.array([reach.min(0), reach.max(0)])
        tries = [placements(source, box, TRIES // len(sources), rng) for source in sources]
        seen = np.hstack([each.seen(each.source.looks, each.at(x, 0), each.at(y, 1)) for each in tries])
        covered = np.hstack([each.seen(each.source.unfit, each.at(x[::3], 0), each.at(y[::3], 1)) for each in tries])
        looks = looks_of(self.picture)
        last = np.subtract(looks.shape[1::-1], 1)
        columns, rows = np.moveaxis(np.round(rays / (self.aspect, 1) * last).astype(int), 2, 0)
        over, under = seen[: RAYS * STEPS].reshape(RAYS, STEPS, -1, 4), looks[rows, columns, None]
        gaps = _gaps(over, under)
        # A seam hardly shows along the outline of the piece, if the same lies beyond that in both pictures.
        contrast = CALM + _gaps(over[:, 2:], over[:, :-2]).clip(0, SHARP)
        shows = np.square(16 * (gaps[:, 2:] + gaps[:, 1:-1] // 2 + CALM) // contrast) // 16
        costs = cheapest_totals(shows, BEND)[-1].min(0) / RAYS + UNLIKE * gaps.mean((0, 1)) + COVERED * covered.mean(0)
        costs += np.concatenate([self._cost_of_reuse(each, box.mean(0)) + rng.integers(LUCK) for each in tries])
        source, column = divmod(best := int(costs.argmin()), TRIES // len(sources))
        seam = rays[np.arange(RAYS), cheapest_line(shows[..., best], BEND) + 1]
        return Piece(tries[source].only(column), np.concatenate([seam, slot.anchors]))

    def _cost_of_reuse(self, tries: Placement, middle: Array) -> Array:
        costs = np.zeros(tries.scale.shape[1])
        for other in (each for each in self.laid if each.source is tries.source):
            near = np.abs(tries.at(middle[:1], 0) - other.at(middle[:1], 0))[0] < NEAR
            costs += np.where(near | (tries.scale[0] * other.scale[0] < 0), RETRACED, AGAIN)
        return costs

    def with_piece(self, piece: Piece) -> "Collage":
        """Where the two nearly agree along the seam, the piece's color is eased toward what lies beneath."""
        under, size = self.picture, self.picture.shape[1::-1]
        over = piece.placement.drawn(piece.placement.source.picture, size, self.aspect)
        mask = cv2.fillPoly(np.zeros(size[::-1], "f"), [np.round(piece.outline * len(under)).astype(np.int32)], 1)
        small = max(size[0] // SMALL, 2), max(size[1] // SMALL, 2)
        step, inside = resized(under, *small).astype("f") - resized(over, *small), blur(resized(mask, *small), 1)
        weight = inside * (1 - inside) * (1 - np.abs(step).max(2) / ALIKE).clip(0)
        shift = blur(step * weight[..., None], LEVELING / SMALL) / (blur(weight, LEVELING / SMALL) + 0.004)[..., None]
        over = cv2.add(over, resized(shift.round().astype(np.int16), *size), dtype=cv2.CV_8U)
        return Collage(self.aspect, mixed(under, over, blur(mask, FEATHER)), [*self.laid, piece.placement])


def _gaps(one: Array, other: Array) -> Array:
    one, other = (np.ascontiguousarray(each) for each in np.broadcast_arrays(one, other))
    gaps = cv2.absdiff(one.reshape(1, -1, 4), other.reshape(1, -1, 4)).astype(np.int16)
    return cv2.transform(gaps, np.ones((1, 4))).reshape(one.shape[:-1]).astype(np.int32)


def pictured_thing(name: tuple[str, int], collage: Collage, outline: Array) -> Thing:
    height, size = len(collage.picture), np.array([collage.aspect, 1])
    (left, top), (right, bottom) = (
        np.floor(outline.min(0) * height).astype(int),
        np.ceil(outline.max(0) * height).astype(int),
    )
    picture = collage.picture[top:bottom, left:right]
    box = np.array([left, top, *picture.shape[1::-1]]) / height
    shapes = new_shapes(
        1, fill=Fill.PICTURE, flow=Flow.STREAM, held=HELD, **dict(zip(("x", "y", "dx", "dy"), box, strict=True))
    )
    outline = outline + MARGIN * (np.isclose(outline, size).astype(int) - np.isclose(outline, 0))
    color = tuple(round(level) for level in cv2.mean(picture)[:3])
    return Thing(name[0], name[0].rpartition("-")[0], 1.0, color, name[1], Outline.of([outline]), shapes, picture)
