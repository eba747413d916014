"""A canvas that is filled one piece at a time. Pictures are 8-bit sRGB, with an optional fourth channel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.quilt.kernels import mismatches
from painter.quilt.seams import blended, leveled, seam_mask

CELL = 4  # pieces are matched on cells of this many pixels
GUESSES, ROUNDS = 160, (4, 1)  # random places tried in each source, and the steps by which the best are refined
KEY_MIX = np.array([(0.3, 0.55, 0.15), (-0.35, -0.55, 0.9), (0.9, -0.8, -0.1)], np.float32)  # light, blue and red
ROUGHNESS_GAIN = 3
COLOR_KEYS = 4


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def pixels(self) -> tuple[slice, slice]:
        return np.s_[self.top : self.bottom, self.left : self.right]


@dataclass(frozen=True)
class Rules:
    """How pieces are chosen and joined."""

    rise: int | None = None  # how many pixels above or below its own height a piece may land; None for any
    reuse: float = 1.5  # the price of using a cell again, in typical mismatches
    leveling: float = 30.0  # the largest step in color that is smoothed away at a seam
    soft: int = 3  # pixels over which a seam fades from side to side
    cover: float = 1.0  # how readily a seam follows a piece's own edges


def keys_of(pixels: Array) -> Array:
    """What is compared, for each cell: its color, its roughness and any fourth channel."""
    size = pixels.shape[1] // CELL, pixels.shape[0] // CELL
    pixels = pixels[: CELL * size[1], : CELL * size[0]]
    green = cv2.extractChannel(pixels, 1)
    rough = cv2.resize(cv2.absdiff(green, cv2.blur(green, (5, 5))), size, interpolation=cv2.INTER_AREA)
    cells = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA).astype(np.int32)
    color = cells[..., :3] @ (20 * KEY_MIX.T).round().astype(np.int32) // 20
    return np.dstack([color, ROUGHNESS_GAIN * cv2.blur(rough, (3, 3)).astype(np.int32), cells[..., 3:] // 2])


class Source:
    """A picture that pieces are cut from, and the price of using each of its cells."""

    def __init__(self, pixels: Array, origin: Array | None = None, price: Array | None = None) -> None:
        """`origin` numbers each cell by where it lies in its sample, so that two copies share one record of use."""
        self.pixels, self.keys = pixels, keys_of(pixels)
        cells = self.keys.shape[:2]
        self.origin = np.arange(cells[0] * cells[1]).reshape(cells) if origin is None else origin
        self.column = np.linspace(0, 1, cells[1])  # where in its sample each column lies, as a share of the width
        self.price = np.zeros(cells, np.float32) if price is None else price


class Piece(NamedTuple):
    source: Source
    row: int
    column: int


class Quilt:
    def __init__(self, pixels: Array, known: Array, sources: Sequence[Source], rules: Rules, rng: Generator) -> None:
        self.pixels, self.known, self.sources, self.rules, self.rng = pixels, known, sources, rules, rng
        self.uses = np.zeros(max(source.origin.max() for source in sources) + 1, np.float32)

    @classmethod
    def blank(cls, width: int, height: int, sources: Sequence[Source], rules: Rules, rng: Generator) -> "Quilt":
        pixels = np.zeros((height, width, sources[0].pixels.shape[2]), np.uint8)
        return cls(pixels, np.zeros((height, width), bool), sources, rules, rng)

    def fill(self, area: Box, wide: int, tall: int, overlap: int) -> None:
        """Covers all that is unknown in the area with pieces of about this size."""
        for top, bottom in _spans(area.top, area.bottom, tall, overlap, self.rng):
            for left, right in _spans(area.left, area.right, wide, overlap, self.rng):
                box = Box(left, top, right, bottom)
                if not self.known[box.pixels].all():
                    self.lay(box)

    def lay(self, box: Box) -> None:
        """Lays the piece that best meets what is known in the box."""
        self.put(box, *self._best(box, self.known[box.pixels]))

    def put(self, box: Box, source: Source, row: int, column: int, take: Array | None = None) -> Array:
        """Lays the piece at this cell of a source, over at least `take`. Gives the mask of where it shows."""
        old, known = self.pixels[box.pixels], self.known[box.pixels]
        take = ~known if take is None else take | ~known
        cells = np.s_[row : row + len(old) // CELL, column : column + old.shape[1] // CELL]
        new = source.pixels[CELL * row :, CELL * column :][: len(old), : old.shape[1]]
        mask = seam_mask(old, new, self._rim(box) & ~take, _widened(take, self.rules.soft), self.rules.cover)
        if known.any():
            new = leveled(old, new, mask, known, 0.15 * min(old.shape[:2]) + 10, self.rules.leveling)
        old[:] = blended(old, new, mask, known, self.rules.soft)
        known[:] = True
        self.uses[source.origin[cells][mask[CELL // 2 :: CELL, CELL // 2 :: CELL] > 0]] += 1
        return mask

    def _rim(self, box: Box) -> Array:
        """The edges of the box beyond which something is already laid."""
        rim = np.zeros((box.bottom - box.top, box.right - box.left), bool)
        outside = np.pad(self.known, 1)[box.top : box.bottom + 2, box.left : box.right + 2]
        rim[:3] |= outside[:1, 1:-1]
        rim[-3:] |= outside[-1:, 1:-1]
        rim[:, : 2 + self.rules.soft // 2] |= outside[1:-1, :1]
        rim[:, -2 - self.rules.soft // 2 :] |= outside[1:-1, -1:]
        return rim

    def _best(self, box: Box, counted: Array) -> Piece:
        wanted = keys_of(self.pixels[box.pixels])
        rows, columns, channels = wanted.shape
        weight = cv2.erode(counted.view(np.uint8), np.ones((CELL + 1,) * 2))[CELL // 2 :: CELL, CELL // 2 :: CELL]
        weight = weight[:rows, :columns].repeat(channels, 1).astype(np.int32)
        if channels > COLOR_KEYS:  # a fourth channel says what must lie there, even where the color is unknown
            weight[:, COLOR_KEYS::channels] = 1
        wanted = wanted.reshape(rows, -1)

        def mismatch(source: Source, corners: Array) -> Array:
            totals = np.empty(len(corners), np.int64)
            mismatches(source.keys.reshape(len(source.keys), -1), wanted, weight, corners * (1, channels), totals)
            return totals

        typical, found = 0.0, []
        for source in self.sources:
            high = np.array(source.keys.shape[:2]) - (rows, columns)
            if high.min() < 0:
                continue
            low = np.zeros(2, int)
            if self.rules.rise is not None:
                low[0], high[0] = np.clip((box.top + np.array([-1, 1]) * self.rules.rise) // CELL, 0, high[0])
            sums = cv2.integral(source.price + self.rules.reuse * self.uses[source.origin], sdepth=cv2.CV_64F)
            prices = sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
            corners = self.rng.integers(low, high + 1, (4 * GUESSES, 2))
            corners = corners[np.argsort(prices[*corners.T], kind="stable")[:GUESSES]]
            costs = mismatch(source, corners)
            typical = typical or float(np.sort(costs)[len(costs) // 5]) + 1
            prices *= typical / (rows * columns)
            costs = costs + prices[*corners.T]
            for stride in ROUNDS:
                best = corners[np.argsort(costs, kind="stable")[:3]]
                corners = (best[:, None] + stride * (np.argwhere(np.ones((3, 3))) - 1)).reshape(-1, 2).clip(low, high)
                costs = mismatch(source, corners) + prices[*corners.T]
            found.append((costs.min() + 0.01 * typical * self.rng.random(), Piece(source, *corners[costs.argmin()])))
        return min(found, key=lambda each: each[0])[1]


def _widened(mask: Array, pixels: int) -> Array:
    return cv2.dilate(mask.view(np.uint8), np.ones((1, pixels), np.uint8)) > 0


def _spans(start: int, stop: int, size: int, overlap: int, rng: Generator) -> Iterator[tuple[int, int]]:
    """Overlapping stretches of uneven length, on whole cells, that reach from start to stop."""
    count = max(int(np.ceil((stop - start - overlap) / max(size - overlap, 1) - 0.2)), 1)
    steps = np.append(0, rng.uniform(0.8, 1.2, count).cumsum())
    cuts = start + (steps / steps[-1] * max(stop - start - overlap, 0)).astype(int) // CELL * CELL
    for first, second in zip(cuts[:-1].tolist(), [*cuts[1:-1].tolist(), stop], strict=True):
        yield first, min(second + overlap, stop)
