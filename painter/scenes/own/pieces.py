"""Finds the piece of a sample that best fits a place in a collage, and lays it there.

As in scene completion (Hays and Efros, 2007), each piece is the best of many tries. It is cut along the line that
shows least (Kwatra and others, 2003). Costs are sums of whole numbers, so every processor chooses alike.
"""

from operator import itemgetter
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import at, blur, resized
from painter.base.masks import window_of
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
FEATHER = 2.0  # pixels over which a seam blends
LEVELING, ALIKE = 8, 70  # small pixels over which colors meet, if they are within this many levels


class Piece(NamedTuple):
    picture: Array  # of the whole canvas
    outline: Array
    place: int  # of its sample
    placement: Placement | None = None
    looks: Array = np.zeros(4)  # where its rays start

    def thing(self, name: str, seed: int, depth: float = 0) -> Thing:
        """Every piece reaches the lower right corner of the canvas."""
        height, outline = len(self.picture), self.outline
        box = cv2.boundingRect((outline * height).astype("f"))
        picture = self.picture[window_of(box)]
        x, y, dx, dy = np.divide([*box[:2], *picture.shape[1::-1]], height)
        shapes = new_shapes(1, fill=Fill.PICTURE, flow=Flow.STREAM, held=HELD, x=x, y=y, dx=dx, dy=dy)
        outline = outline + MARGIN * np.isclose(outline, outline.max(0)) - MARGIN * np.isclose(outline, 0)
        color = tuple(map(round, cv2.mean(picture)[:3]))
        return Thing(name, name.rpartition("-")[0], depth, color, seed, Outline.of([outline]), shapes, picture)


def best_piece(under: Piece, sources: list[Source], rays: Array, anchors: Array, rng: Generator) -> Piece:
    """It covers from its anchors, the first of which is the canvas's far corner, to a seam that crosses the rays."""
    beneath, (x, y) = at(looks_of(under.picture), rays)[:, :, None], rays.reshape(-1, 2).T[..., None]
    reach = np.vstack([anchors, *rays[:, : 3 * STEPS // 4]])
    box, found = np.array([reach.min(0), reach.max(0)]), []
    spots = rng.uniform(box[0], box[1], (1, 400, 2)).T
    for source in sources:
        tries = placements(source, box, TRIES // len(sources), rng)
        over = tries.seen(source.looks, x, y).reshape(RAYS, STEPS, -1, 4)
        # A seam hardly shows along the outline of the piece, if the same lies beyond that in both pictures.
        gaps, contrast = _gaps(over, beneath), CALM + _gaps(over[:, 2:], over[:, :-2]).clip(0, SHARP)
        shows = np.square(16 * (gaps[:, 2:] + gaps[:, 1:-1] // 2 + CALM) // contrast) // 16
        costs = cheapest_totals(shows, BEND)[-1].min(0) / RAYS + UNLIKE * gaps.mean((0, 1)) + rng.integers(LUCK)
        costs += COVERED * tries.seen(source.unfit, *spots).mean(0)
        if (laid := under.placement) and laid.source is source:
            near = np.abs(tries.at(x.mean(), 0) - laid.at(x.mean(), 0)) < NEAR
            costs += np.where(near | (tries.scale[0] * laid.scale[0] < 0), RETRACED, AGAIN)
        best = costs.argmin()
        found.append((costs[best], tries.only(best), shows[..., best], over[:, 0, best].mean(0)))
    _, placement, shows, color = min(found, key=itemgetter(0))
    outline = np.vstack([rays[range(RAYS), cheapest_line(shows, BEND) + 1], anchors])
    picture = _laid(under.picture, placement.drawn(anchors[0, 0]), outline)
    return Piece(picture, outline, placement.source.place, placement, color)


def _gaps(one: Array, other: Array) -> Array:
    return np.einsum("...c->...", np.abs(one - other)).astype(np.int32)


def _laid(under: Array, over: Array, outline: Array) -> Array:
    """Where the two nearly agree along the seam, the piece's color is eased toward what lies beneath."""
    mask = cv2.fillPoly(np.zeros(under.shape[:2], "f"), [np.round(outline * len(under)).astype(np.int32)], 1)
    small = np.array(mask.shape[::-1]) // SMALL
    step, inside = resized(under, *small).astype("f") - resized(over, *small), blur(resized(mask, *small), 1)
    weight = inside * (1 - inside) * (1 - np.abs(step).max(2) / ALIKE).clip(0)
    shift = blur(step * weight[..., None], LEVELING) / (blur(weight, LEVELING) + 0.004)[..., None]
    over = cv2.add(over, resized(shift.round().astype(np.int16), *mask.shape[::-1]), dtype=cv2.CV_8U)
    return mixed(under, over, blur(mask, FEATHER))
