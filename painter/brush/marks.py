"""Plans marks first, and then assigns them the colors that the chain drew. Dots and hatching are made this way."""

from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.brush.patches import grouped
from painter.model.strokes import FREE, Tip

PLACE_BITS = 24


class Marks(NamedTuple):
    """One row a stroke, in canvas units."""

    points: Array
    width: Array
    tint: Array  # OKLab
    tip: Array
    region: Array
    softness: Array
    dryness: Array
    wash: Array  # whether it fills its region

    @classmethod
    def of(cls, points: Array, width: Any, tint: Array, **style: Any) -> "Marks":
        """Round, free, crisp and loaded unless `style` says otherwise. One value serves for every stroke."""
        usual = {"width": width, "tip": Tip.ROUND, "region": FREE, "softness": 0.0, "dryness": 0.0, "wash": False}
        columns = {name: np.array(np.broadcast_to(value, len(points))) for name, value in (usual | style).items()}
        return cls(points=points, tint=tint, **columns)

    @classmethod
    def joined(cls, *parts: "Marks") -> "Marks":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def rows(self, rows: Array) -> "Marks":
        return Marks(*(column[rows] for column in self))

    @property
    def middles(self) -> Array:
        return self.points[:, self.points.shape[1] // 2]


def dealt(colors: Array, palette: Array, counts: Array) -> Array:
    """A state near each color, with each state used exactly `counts` times.

    The states are halved along their widest spread, and the colors are split between the halves in the same direction.
    """
    states = np.empty(len(colors), np.int16)
    groups = [(np.flatnonzero(counts), np.arange(len(colors)))]
    while groups:
        group, members = groups.pop()
        if len(group) < 2:
            states[members] = group
            continue
        own, weights = palette[group].astype(float), counts[group]
        offsets = own - np.average(own, 0, weights)
        axis = offsets[(np.square(offsets).sum(1) * np.sqrt(weights)).argmax()]
        for _ in range(4):  # power iteration
            axis = ((offsets * axis).sum(1) * weights / weights.sum())[:, None] * offsets
            axis = axis.sum(0) / (np.abs(axis).sum() + 1e-30)
        along = (offsets * axis).sum(1)
        half = min(max(int((along < 0).sum()), 1), len(group) - 1)
        group = group[np.argsort(along, kind="stable")]
        members = members[np.argsort((colors[members] * axis).sum(1), kind="stable")]
        cut = counts[group[:half]].sum()
        groups += [(group[:half], members[:cut]), (group[half:], members[cut:])]
    return states


def tour(places: Array, kinds: Array, wanted: Array, start: Array) -> Array:
    """Orders the places so that their kinds follow `wanted`, each time going to the nearest one left of that kind."""
    order, starts = grouped(kinds, int(kinds.max(initial=0)) + 1)
    x, y = np.ascontiguousarray(np.vstack([places[order], start]).T, np.float32)
    visited = np.empty(len(wanted), np.int32)
    _tour(x, y, order, starts[:-1].copy(), starts[1:].copy(), wanted.astype(np.int32), visited)
    return visited


@kernel(_nrt=False)
def _tour(x: Array, y: Array, number: Array, firsts: Array, ends: Array, wanted: Array, visited: Array) -> None:
    """The last of `x` and `y` is the start. A visited place is overwritten by the first that is left of its kind."""
    here_x, here_y = x[-1], y[-1]
    for turn in range(len(wanted)):
        first = firsts[wanted[turn]]
        # Distance in the high bits and place in the low ones, so that the search is a plain minimum.
        least = np.int64(1 << 62)
        for other in range(np.uint32(first), np.uint32(ends[wanted[turn]])):
            across, down = x[other] - here_x, y[other] - here_y
            least = min(least, np.int64(np.int32(across * across + down * down)) << PLACE_BITS | np.int64(other))
        best = least & (1 << PLACE_BITS) - 1
        here_x, here_y, visited[turn] = x[best], y[best], number[best]
        x[best], y[best], number[best] = x[first], y[first], number[first]
        firsts[wanted[turn]] += 1
