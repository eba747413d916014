"""Samples made ready to be cut up, and the stretched ways in which they are laid on a canvas."""

from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.errors import require
from painter.base.fields import blur, canvas_size, resized
from painter.base.masks import dilated, window_of
from painter.model.sample import CELL, PictureFeatures
from painter.scenes.geometry import TAU, steps

SMALL = 6  # pixels to one of the small pictures that are searched
ENLARGED, STRETCH = (1.05, 1.35), (1.14, 1.3)  # so that no shape comes back as it was
WAVER, WAVES = 0.033, 16  # by how much the stretch varies, and in how many radians across the canvas's height
MOST_STRETCH, MOST_MIRRORED = 1.25, 0.6  # to fill a canvas of another shape
RISE = 0.06  # how far a piece strays from the height at which it was painted
GRAY, WEIGHTS = np.array([(0, 128, 128, 0), (1, 2, 2, 5)], np.int16)  # of the four channels of `looks_of`
PATCH = 6  # cells on a side of one that covers a hole
PATCH_RISE, ON_A_HOLE = 12, 200  # the cost of each cell by which it comes from another height, and that is a hole


class Source(NamedTuple):
    place: int  # among the artist's samples
    picture: Array  # with all that is not usable covered over
    looks: Array  # see `looks_of`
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


def looks_of(picture: Array) -> Array:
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
    line = (np.interp(left + wide * steps(CELL * wide), columns * steps(len(line)), line * rows - top) / tall).clip(
        0, 1
    )
    sky = steps(tall)[:, None] < line[::CELL]
    return Source(place, picture, looks_of(picture), np.uint8(255) * (holes | sky), line)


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
