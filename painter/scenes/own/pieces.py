"""Makes samples ready to be cut up, finds the piece that best fits a place in a collage, and lays it there.

As in scene completion (Hays and Efros, 2007), each piece is the best of many tries. It is cut along the line that
shows least (Kwatra and others, 2003). Costs are sums of whole numbers, so every processor chooses alike.
"""

from functools import lru_cache
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.errors import require
from painter.base.fields import at, blur, canvas_size, dilated, resized, window_of
from painter.base.seams import cheapest_line, cheapest_totals
from painter.model.artist import CELL, PictureFeatures
from painter.model.scene import MARGIN, Fill, Flow, Outline, Thing, new_shapes
from painter.scenes.geometry import TAU, steps

SMALL = 6  # pixels to one of the small pictures that are searched
ENLARGED, STRETCH = (1.05, 1.35), (1.14, 1.3)  # so that no shape comes back as it was
WAVER, WAVES = 0.033, 16  # by how much the stretch varies, and in how many radians across the canvas's height
MOST_STRETCH, MOST_MIRRORED = 1.25, 0.6  # to fill a canvas of another shape
RISE = 0.06  # how far a piece strays from the height at which it was painted
GRAY, WEIGHTS = np.array([(0, 128, 128, 0), (1, 2, 2, 5)], np.int16)  # of the four channels of `_looks_of`
PATCH = 6  # cells on a side of one that covers a hole
PATCH_RISE, ON_A_HOLE = 12, 200  # the cost of each cell by which it comes from another height, and that is a hole

TRIES = 180  # placements of a piece
RAYS, STEPS = 40, 26  # the places along a seam, and across the strip in which it may run
CALM, SHARP, BEND = 24, 90, 8  # the least and the most contrast that hides a seam; and the cost of a step sideways
UNLIKE, COVERED = 0.3, 0.4  # the costs of differing from what lay there, and of showing a covered hole or sky
AGAIN, RETRACED, NEAR = 40, 250, 0.25  # the costs of a source that shows already, and of one mirrored or near its place
LUCK = 26  # the most by which chance raises the cost of all the tries of one source
HELD = 0.3  # a piece is in the samples' manner already, so it is restyled less
FEATHER = 2.0  # pixels over which a seam blends
LEVELING, ALIKE = 8, 70  # small pixels over which colors meet, if they are within this many levels


class Source(NamedTuple):
    place: int  # among the artist's samples
    picture: Array  # with all that is not usable covered over
    looks: Array  # see `_looks_of`
    unfit: Array  # small; 255 where it is covered or sky
    skyline: Array  # in each column, as a share of the height; 0 unless it is a view

    @property
    def light(self) -> Array:
        """The color along its top."""
        return self.looks[:6, :, :3].mean((0, 1))


class Placement(NamedTuple):
    """Where in a source each point of the canvas lies. Level and upright lines stay so.

    The offset and the scale have an x and a y, or one of each for several tries.
    """

    source: Source
    offset: Array
    scale: Array
    phase: float

    def at(self, places: Any, axis: int) -> Array:
        """In shares of the source's side."""
        return self.offset[axis] + self.scale[axis] * (places + WAVER * np.sin(WAVES * places + self.phase + axis))

    def seen(self, image: Array, x: Any, y: Any, smoothing: int = cv2.INTER_LINEAR) -> Array:
        """One of the source's images at these places on the canvas. Beyond its sides, it is mirrored."""
        x, y = np.broadcast_arrays(self.at(x, 0) * image.shape[1] - 0.5, self.at(y, 1) * len(image) - 0.5)
        return cv2.remap(image, x.astype("f", "C"), y.astype("f", "C"), smoothing, borderMode=cv2.BORDER_REFLECT)

    def drawn(self, aspect: float) -> Array:
        width, height = canvas_size(aspect)
        return self.seen(self.source.picture, aspect * steps(width), steps(height)[:, None], cv2.INTER_CUBIC)

    def only(self, column: Any) -> "Placement":
        return self._replace(offset=self.offset[:, column], scale=self.scale[:, column])


def placements(source: Source, box: Array, tries: int, rng: Generator) -> Placement:
    """Random ones, in which a box of the canvas (its least and greatest x and y) falls within the source if it can."""
    height, width = source.unfit.shape
    stretch = rng.uniform(*STRETCH, tries) ** (rng.choice([-0.5, 0.5], tries) * np.array([[1], [-1]]))
    scale = stretch / rng.uniform(*ENLARGED, tries) * [[height / width], [1]]
    size, middle = np.ptp(box, axis=0)[:, None] + 2 * WAVER, box.mean(0)[:, None]
    fit = np.clip(1 / (size * scale), np.array([[MOST_MIRRORED], [0]]), 1)
    scale *= np.minimum(fit, MOST_STRETCH * fit.min(0))
    reach = np.minimum(size * scale, 1) / 2
    wanted = rng.uniform(reach[0], 1 - reach[0]), rng.normal(middle[1], RISE, tries)
    scale[0] *= rng.choice([-1, 1], tries)
    return Placement(source, np.clip(wanted, reach, 1 - reach) - scale * middle, scale, rng.uniform(0, TAU))


def _looks_of(picture: Array) -> Array:
    """A small picture of lightness, two chromas and the roughness of the marks."""
    gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    size = np.array(gray.shape[::-1]) // SMALL
    rough = blur(resized(cv2.absdiff(gray, cv2.blur(gray, (7, 7))), *size), 1.5)
    looks = np.dstack([cv2.cvtColor(resized(picture, *size), cv2.COLOR_RGB2Lab), rough])
    return (looks - GRAY) * WEIGHTS


@lru_cache(16)
def source_of(features: PictureFeatures, place: int) -> Source:
    require(features.usable.any(), "a sample that was told to lend its forms shows only people or lettering")
    (rows, columns), box = features.usable.shape, np.array(cv2.boundingRect(features.usable.view(np.uint8)))
    (left, top, wide, tall), holes = box, ~features.usable[window_of(box)]
    picture = covered(resized(features.picture, CELL * columns, CELL * rows)[window_of(CELL * box)], holes)
    line = features.forms.skyline if features.forms and len(features.forms.skyline) else np.zeros(1)
    line = np.interp(left + wide * steps(CELL * wide), columns * steps(len(line)), line * rows - top)
    line = np.clip(line / tall, 0, 1)
    sky = steps(tall)[:, None] < line[::CELL]
    return Source(place, picture, _looks_of(picture), np.uint8(255) * (holes | sky), line)


def mixed(under: Array, over: Array, share: Array) -> Array:
    return cv2.blendLinear(under, over, 1 - share, share)


def covered(picture: Array, holes: Array, patch: int = PATCH) -> Array:
    """Each hole is smoothed over, and then patched from the places that are most like it, at about its height."""
    holes, size, side = holes.view(np.uint8), picture.shape[1::-1], min(patch, *holes.shape)
    cells = cv2.inpaint(resized(picture, *holes.shape[::-1]), holes, 2, cv2.INPAINT_NS)
    plain = cv2.copyTo(resized(cells, *size), holes.repeat(CELL, 0).repeat(CELL, 1), picture.copy())
    keys = sliding_window_view(cells, (side, side), (0, 1))[..., ::2, ::2].astype(np.int16, order="C")
    spoiled = sliding_window_view(holes, (side, side)).sum((2, 3), int)
    prices, taper, result = ON_A_HOLE * spoiled, np.hanning(CELL * side).astype("f"), plain.copy()
    share, taper = resized(dilated(holes).astype("f"), *size), (8 * np.outer(taper, taper)).clip(0, 1)
    tops, lefts = (np.linspace(0, each - 1, 3 * each // (2 * side) + 2, dtype=int) for each in spoiled.shape)
    for top, left in product(tops, lefts):
        if spoiled[top, left]:
            rows = np.arange(max(top - side, 0), min(top + side, len(keys)))
            costs = np.abs(keys[rows] - keys[top, left]).sum((2, 3, 4)) + PATCH_RISE * abs(rows - top)[:, None]
            row, column = divmod((costs + prices[rows]).argmin(), costs.shape[1])
            prices[window_of((column, rows[row], 1, 1), 1)] += ON_A_HOLE  # so that it is used once
            here, there = (window_of(CELL * np.array([*at, side, side])) for at in ((left, top), (column, rows[row])))
            result[here] = mixed(result[here], plain[there], share[here] * taper)
    return result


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
    beneath, (x, y) = at(_looks_of(under.picture), rays)[:, :, None], rays.reshape(-1, 2).T[..., None]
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
