"""Samples made ready to be cut up, and the stretched ways in which they are laid on a canvas."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import blur, resized
from painter.model.sample import CELL, PictureFeatures

SMALL = 6  # pixels to one of the small pictures that are searched
ENLARGED, STRETCH = (1.05, 1.35), (1.14, 1.3)  # so that no shape comes back as it was
WAVER, WAVES = 0.033, 16  # by how much the stretch varies, and in how many radians across the canvas's height
MOST_STRETCH, MOST_MIRRORED = 1.25, 0.6  # to fill a canvas of another shape
RISE = 0.06  # how far a piece strays from the height at which it was painted
CHROMA, ROUGHNESS = 2, 5  # what they weigh beside lightness
PATCH = 6  # cells on a side of one that covers a hole
PATCH_RISE, ON_A_HOLE = 12, 200  # the cost of each cell by which it comes from another height, and that is a hole


@dataclass(frozen=True, eq=False)
class Source:
    place: int  # among the artist's samples
    picture: Array  # with all that is not usable covered over
    looks: Array  # see `looks_of`
    covered: Array  # small; 255 where it is
    skyline: Array  # from left to right, as shares of the height; 0 unless it is a view

    @cached_property
    def unfit(self) -> Array:
        """Where it is covered, or sky."""
        rows, columns = self.covered.shape
        sky = np.linspace(0, 1, rows)[:, None] < resized(self.skyline[None], columns, 1)
        return np.where(sky, np.uint8(255), self.covered)


class Placement(NamedTuple):
    """Where in a source each point of the canvas lies. Level and upright lines stay so.

    Each array has a row for x and one for y, and a column for each of several tries.
    """

    source: Source
    offset: Array
    scale: Array
    phase: Array

    def at(self, places: Array, axis: int) -> Array:
        """A row for each place and a column for each try, in shares of the source's side."""
        offset, scale, phase = (each[axis] for each in self[1:])
        angles = WAVES * places[:, None]
        terms = places[:, None], WAVER * np.sin(angles), WAVER * np.cos(angles)
        factors = scale, scale * np.cos(phase), scale * np.sin(phase)
        return sum((a.astype("f") * b.astype("f") for a, b in zip(terms, factors, strict=True)), offset.astype("f"))

    def seen(self, image: Array, x: Array, y: Array, smoothing: int = cv2.INTER_LINEAR) -> Array:
        """One of the source's images at these shares of its sides. Beyond them, it is mirrored."""
        x, y = np.broadcast_arrays(x * image.shape[1] - 0.5, y * len(image) - 0.5)
        return cv2.remap(image, x.copy(), y.copy(), smoothing, borderMode=cv2.BORDER_REFLECT)

    def drawn(self, image: Array, size: tuple[int, int], aspect: float) -> Array:
        x, y = ((np.arange(side) + 0.5) / side for side in size)
        return self.seen(image, self.at(x * aspect, 0).T, self.at(y, 1), cv2.INTER_CUBIC)

    def only(self, column: int) -> "Placement":
        return Placement(self.source, *(each[:, column, None] for each in self[1:]))


def placements(source: Source, box: Array, tries: int, rng: Generator) -> Placement:
    """Random ones, in which a box of the canvas (its least and greatest x and y) falls within the source if it can."""
    height, width = source.covered.shape
    stretch = rng.uniform(*STRETCH, tries) ** (rng.choice([-0.5, 0.5], tries) * np.array([[1], [-1]]))
    scale = stretch / rng.uniform(*ENLARGED, tries) * [[height / width], [1]]
    size, middle = np.ptp(box, axis=0)[:, None] + 2 * WAVER, box.mean(0)[:, None]
    fit = np.clip(1 / (size * scale), np.array([[MOST_MIRRORED], [0]]), 1)
    scale *= np.minimum(fit, MOST_STRETCH * fit.min(0))
    reach = np.minimum(size * scale, 1) / 2
    wanted = rng.uniform(reach[0], 1 - reach[0]), rng.normal(middle[1], RISE, tries)
    scale[0] *= rng.choice([-1, 1], tries)
    return Placement(source, np.clip(wanted, reach, 1 - reach) - scale * middle, scale, rng.uniform(0, 7, (2, tries)))


def looks_of(picture: Array) -> Array:
    """A small picture of lightness, two chromas and the roughness of the marks, each in 8 bits."""
    size = max(picture.shape[1] // SMALL, 2), max(len(picture) // SMALL, 2)
    gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    rough = blur(resized(cv2.absdiff(gray, cv2.blur(gray, (7, 7))), *size), 1.5)
    looks = np.dstack([cv2.cvtColor(resized(picture, *size), cv2.COLOR_RGB2Lab), rough]).astype(np.int16)
    return ((looks - [0, 128, 128, 0]) * [1, CHROMA, CHROMA, ROUGHNESS] + [0, 128, 128, 0]).clip(0, 255).astype("B")


@lru_cache(16)
def source_of(features: PictureFeatures, place: int) -> Source:
    if not features.usable.any():
        raise PainterError("a sample that was told to lend its forms shows only people or lettering")
    left, top, wide, tall = cv2.boundingRect(features.usable.view(np.uint8))
    picture = resized(features.picture, *(CELL * side for side in features.usable.shape[::-1]))
    holes = (~features.usable[top : top + tall, left : left + wide]).view(np.uint8)
    picture = covered(picture[CELL * top : CELL * (top + tall), CELL * left : CELL * (left + wide)], holes)
    looks = looks_of(picture)
    rows, columns = features.usable.shape
    line = features.forms.skyline if features.forms and len(features.forms.skyline) else np.zeros(1)
    line = np.interp(np.linspace(left, left + wide, 2 * wide), np.linspace(0, columns, len(line)), line * rows - top)
    size = looks.shape[1::-1]
    return Source(place, picture, looks, resized(255 * holes, *size), (line / tall).clip(0, 1).astype("f"))


def mixed(under: Array, over: Array, share: Array) -> Array:
    return cv2.blendLinear(under, over, 1 - share, share)


def covered(picture: Array, holes: Array, patch: int = PATCH) -> Array:
    """Each hole is smoothed over, and then patched from the places that are most like it, at about its height."""
    cells = cv2.inpaint(resized(picture, *holes.shape[::-1]), holes, 2, cv2.INPAINT_NS)
    plain = cv2.copyTo(resized(cells, *picture.shape[1::-1]), holes.repeat(CELL, 0).repeat(CELL, 1), picture.copy())
    side, result = min(patch, *holes.shape), plain.copy()
    windows, spoiled = sliding_window_view(cells, (side, side, 3)), sliding_window_view(holes, (side, side)).sum((2, 3))
    keys = windows[:, :, 0, :: side // 3 or 1, :: side // 3 or 1].reshape(*spoiled.shape, -1).astype(np.int16)
    prices, taper = ON_A_HOLE * spoiled.astype(int), np.hanning(CELL * side).astype("f")
    share = resized(cv2.dilate(holes, np.ones((3, 3), "B")).astype("f"), *picture.shape[1::-1])
    for top, left in product(
        *(np.linspace(0, each - 1, 3 * each // (2 * side) + 2).astype(int) for each in spoiled.shape)
    ):
        if spoiled[top, left]:
            rows = np.arange(max(top - side, 0), min(top + side, len(keys)))
            costs = np.abs(keys[rows] - keys[top, left]).sum(2) + prices[rows] + PATCH_RISE * abs(rows - top)[:, None]
            row, column = np.unravel_index(costs.argmin(), costs.shape)
            prices[max(rows[row] - 1, 0) : rows[row] + 2, max(column - 1, 0) : column + 2] += ON_A_HOLE  # used once
            here, there = (
                np.s_[CELL * y : CELL * (y + side), CELL * x : CELL * (x + side)]
                for y, x in ((top, left), (rows[row], column))
            )
            result[here] = mixed(result[here], plain[there], share[here] * (8 * np.outer(taper, taper)).clip(0, 1))
    return result
