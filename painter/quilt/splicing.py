"""Rearranges a wide picture from side to side, cutting only where a cut will not show (after Schödl et al. 2000).

A plan is a few pieces, each a run of columns from one copy of the picture. Many plans are drawn, and the one with the
quietest joins and the least repetition is kept, so that a tree or a house is taken whole or not at all.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.quilt.quilt import CELL, Box, Quilt, Rules, Source

COLUMN = 2 * CELL  # pixels
REACH = 3  # columns to each side of a cut that are compared
PLANS, CHOICES = 500, 4  # plans drawn, and how many of the quietest ways on from a cut are considered
SHORTEST, LONGEST = 0.15, 0.32  # a piece, as a share of the picture
LEAP = 0.2  # the least distance in the picture between the two sides of a cut, which rules out a mirror image
CHANCE = 0.25  # so that plans nearly as good as the best are chosen too
REPETITION = 4.0  # the cost of showing all that is bold twice, in cuts made at random


class Splice(NamedTuple):
    source: int
    first: int  # column
    length: int


def spliced(sources: Sequence[Source], width: int, rng: Generator, focus: float | None = None, soft: int = 3) -> Array:
    """A picture of this width from copies of equal size. Something bold is put at `focus`, a share of the width."""
    height, columns = len(sources[0].pixels), -(-width // COLUMN)
    quilt = Quilt.blank(columns * COLUMN, height, sources, Rules(leveling=40, soft=soft, cover=0.5), rng)
    left = 0
    for source, first, length in _best_plan(sources, columns, rng, focus):
        room = sources[source].pixels.shape[1] // COLUMN - first - length
        before, after = min(2 * REACH, first, left), min(2 * REACH, room, columns - left - length)
        box = Box((left - before) * COLUMN, 0, (left + length + after) * COLUMN, height)
        quilt.put(box, sources[source], 0, (first - before) * COLUMN // CELL)
        left += length
    return quilt.pixels[:, :width]


def _best_plan(sources: Sequence[Source], wanted: int, rng: Generator, focus: float | None) -> list[Splice]:
    span = sources[0].keys.shape[1] // 2
    keys = np.concatenate([_halved(source.keys) for source in sources], axis=1)
    price = np.concatenate([source.price[:, : 2 * span : 2].mean(0, dtype=float) for source in sources]).clip(0, 3)
    place = np.concatenate([source.column[: 2 * span : 2] for source in sources])
    bold = np.square(keys - np.median(keys, axis=1, keepdims=True)).sum((0, 2))
    bold = cv2.blur(bold[None], (5, 1))[0] / (bold.mean() + 1)
    cut = _cut_costs(keys, place, span)
    onward, quietest = np.argsort(cut, axis=1, kind="stable")[:, :CHOICES], cut.min(1)

    plans = np.arange(PLANS)
    shown = np.zeros((PLANS, wanted), int)  # the column that each plan shows at each place
    start = rng.integers(len(sources), size=PLANS) * span + rng.integers(max(int(span * (1 - SHORTEST)), 1), size=PLANS)
    filled, cost = np.zeros(PLANS, int), np.zeros(PLANS)
    while (going := filled < wanted).any():
        room = (span - start % span - REACH).clip(1)[:, None]
        lengths = np.minimum(1 + (span * rng.uniform(SHORTEST, LONGEST, (PLANS, 4))).astype(int), room)
        length = lengths[plans, quietest[start[:, None] + lengths - 1].argmin(1)]
        along = np.arange(wanted) - filled[:, None]
        shown = np.where(along >= 0, start[:, None] + np.minimum(along, length[:, None] - 1), shown)
        end, filled = start + length - 1, filled + length
        following = onward[end, rng.integers(onward.shape[1], size=PLANS)]
        cost += (going & (filled < wanted)) * cut[end, following]
        start = np.minimum(following + 1, following // span * span + span - 1)

    bins = (place[shown] * span).astype(int).clip(0, span - 1) // 2 + span * plans[:, None]
    again = (np.bincount(bins.ravel(), minlength=span * PLANS)[bins] / 2 - 1.5).clip(0)
    cost += REPETITION * (again * (0.3 + bold[shown])).mean(1) * min(span / wanted, 1) ** 2 + price[shown].mean(1)
    if focus is not None:
        near = np.maximum(1 - np.abs(np.arange(wanted) / wanted - focus) / 0.15, 0) + 0.1
        cost -= rng.uniform(0.1, 0.5) * (np.sqrt(bold[shown]) * near).sum(1) / near.sum()
    cost += rng.uniform(0, CHANCE, PLANS)
    runs = np.split(shown[cost.argmin()], np.flatnonzero(np.diff(shown[cost.argmin()]) != 1) + 1)
    runs = [part for run in runs for part in np.split(run, np.flatnonzero(np.diff(run // span)) + 1)]
    return [Splice(int(run[0] // span), int(run[0] % span), len(run)) for run in runs]


def _halved(keys: Array) -> Array:
    keys = np.pad(keys[:, : keys.shape[1] // 2 * 2], ((0, len(keys) % 2), (0, 0), (0, 0)), mode="edge")
    return (keys[::2, ::2] + keys[1::2, ::2] + keys[::2, 1::2] + keys[1::2, 1::2]) // 4


def _cut_costs(keys: Array, place: Array, span: int) -> Array:
    """The cost of a cut from each column to each other, where 1 is that of a cut made at random."""
    columns = keys.swapaxes(0, 1).reshape(keys.shape[1], -1).astype(float)  # whole numbers, so the sums are exact
    products = columns @ columns.T
    apart = np.pad(products.diagonal()[:, None] + products.diagonal() - 2 * products, REACH, mode="edge")
    count = len(columns)
    cost = reduce(np.add, (apart[step : step + count, step : step + count] for step in range(2 * REACH + 1)))
    cost = cost / (cost.mean() + 1)
    column = np.arange(count) % span
    cramped = (column < REACH) | (column > span * (1 - SHORTEST) - REACH)
    return cost + 3 * (np.abs(place[:, None] - place) < LEAP) + 3 * cramped
