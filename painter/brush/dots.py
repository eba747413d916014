"""Paints a target in separate dots of pure color, which mix in the eye."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, heading_of, length
from painter.brush.marks import Marks, dealt, tour
from painter.brush.placing import POINTS
from painter.brush.style import BrushStyle
from painter.model.target import TargetImage


class DotLayer(NamedTuple):
    share: float  # of the dots
    area: float  # the share of the canvas that it covers, where there is most detail
    width: float  # of a dot, as a share of the space between dots
    stray: float  # how far its colors stray from the picture's
    lighter: float  # than the picture, so that the dots over it stand apart


LAYERS = (DotLayer(0.17, 1.0, 1.55, 0.2, 0.03), DotLayer(0.65, 1.0, 0.8, 1.0, 0.0), DotLayer(0.18, 0.14, 0.7, 0.5, 0.0))
JITTER = 0.2  # of the space between dots
ROW = 0.866  # the distance between rows, in that space
SCATTER = np.array([1.0, 1.1, 1.25])  # how far a dot's lightness and hue stray, as multiples of the style's purity
HALO = 0.45  # how much a form is set off by its opposite beside it, without which dots dissolve it
LEAN = 0.8  # of the way from a dot's palette color to the color wanted
SHRINKING = (0.04, 0.16), (1.08, 0.55)  # how far a dot is from the color wanted, in OKLab, and its size
PLASTIC = 1.324717957244746  # its inverse powers step through a square evenly (Roberts 2018)


def dotted(
    target: TargetImage, states: Array, palette: Array, style: BrushStyle, rng: Generator, within: Array
) -> Marks:
    """Large dots cover the ground, smaller ones lie apart on them, and the smallest draw the details."""
    detail = blur(length(blur(target.form, 1.2) - blur(target.form, 4.0)), 2.0)
    counts = np.diff(np.round(np.cumsum([0, *(layer.share for layer in LAYERS)]) * len(states))).astype(int)
    plans = []
    for number, (layer, count) in enumerate(zip(LAYERS, counts, strict=True)):
        if count:
            area = within if layer.area == 1 else within & (detail >= np.quantile(detail[within][::7], 1 - layer.area))
            places, turns, spacing = _lattice(area, count, rng)
            wanted = _colors(target, places, turns, spacing, layer.stray * style.purity)
            wanted[:, 0] += layer.lighter
            plans.append((places, wanted, np.full(count, layer.width * spacing), np.full(count, number)))
    places, wanted, width, layers = map(np.concatenate, zip(*plans, strict=True))
    given = dealt(wanted, palette, np.bincount(states, minlength=len(palette)))
    # The chain gives the number of dots of each color, so a color that is not wanted so much gets smaller ones.
    shrunk = np.interp(np.linalg.norm(palette[given] - wanted, axis=1), *SHRINKING)
    width *= np.where(layers > 0, shrunk, 1) * rng.uniform(0.88, 1.1, len(states))

    column, row = places.astype(int).T
    angle = target.angle[row, column] + rng.normal(0, 0.25, len(states))
    reach = np.column_stack(heading_of(angle)) * (width * rng.uniform(0.1, 0.6, len(states)))[:, None]
    points = places[:, None] + np.linspace(-0.5, 0.5, POINTS)[:, None] * reach[:, None]
    marks = Marks.of(points / len(within), width / len(within), palette[given] + LEAN * (wanted - palette[given]))
    # Each color lays its dots layer by layer.
    kinds, turns = given * len(LAYERS) + layers, np.empty(len(states), int)
    turns[np.argsort(states, kind="stable")] = np.sort(kinds)
    return marks.rows(tour(places, kinds, turns, places[0]))


def _colors(target: TargetImage, places: Array, turns: Array, spacing: float, purity: float) -> Array:
    """Neighbors stray from the picture in different directions, so that their mean stays true."""
    column, row = places.astype(int).T
    picture = cv2.addWeighted(target.form, 0.6, target.color, 0.4, 0)
    wanted = blur(picture, 0.2 * spacing)[row, column]
    wanted += HALO * (wanted - blur(picture, 12.0)[row, column])
    stray = np.column_stack([heading_of(4 * np.pi * turns)[0], *heading_of(2 * np.pi * turns)])
    return wanted + purity * SCATTER * np.minimum(wanted[:, :1] * 1.5, 1) * stray


def _lattice(within: Array, count: int, rng: Generator) -> tuple[Array, Array, float]:
    """Lays out exactly `count` dots in staggered rows.

    Gives their places, a number from 0 to 1 for each that differs from its neighbors', and the space between them.
    """
    height, width = within.shape
    spacing = float(np.sqrt(within.sum() / count / ROW))
    while True:
        row, column = np.mgrid[: int(height / spacing / ROW) + 1, : int(width / spacing) + 1].reshape(2, -1)
        places = np.column_stack([column + 0.25 + row % 2 / 2, (row + 0.5) * ROW])
        places = (places + rng.normal(0, JITTER, places.shape) * np.array([1, 0.7])) * spacing
        kept = np.flatnonzero((places < (width, height)).all(1))
        places = places.clip(0)
        kept = kept[within[places[kept, 1].astype(int), places[kept, 0].astype(int)]]
        if len(kept) >= count:
            kept = np.sort(rng.permutation(kept)[:count])
            turns = column / PLASTIC + row / PLASTIC**2 + rng.normal(0, 0.25, len(row))
            return places[kept], turns[kept] % 1, spacing
        spacing *= min(np.sqrt((len(kept) + 1) / count), 0.997)
