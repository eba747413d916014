"""Finds the people and the lettering in a picture, which no new painting may draw on."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import dilated, eroded, fitted, pieces_of, resized, summed
from painter.base.u_net import COARSEST, log_odds
from painter.color.oklab import VIVID
from painter.model.artist import CELL

WEIGHTS = Path(__file__).with_name("network.npz")  # for a figure, a head and lettering; see scripts/train_screening.py
VIEWS = (108, 1), (40, -1)  # the areas, in the network's coarsest cells, at which it looks; the second time mirrored
LIKELY, POSSIBLE = 0.3, -0.7  # log odds; what is possible counts only where it touches what is likely
STANDING, STANDING_ODDS = 55, 1 / 25  # levels by which a cell stands out; and the log odds that each more level adds
REACHES, USUAL = (2, 4), 0.9  # cells to either side; and the quantile of standing out that is mere brushwork
WARY, PEOPLED = 0.7, -2.0  # log odds added for a head; and for a figure too, in a picture of more than this risk
GAPS = 5, 15  # cells; a narrower gap between suspect parts may hold a face. The second is for such a picture
BODY = 1.0, 7  # how far one reaches beside and below its head, in that head's widths
RIM = 0.025, 0.07  # of each side, and of the foot, where frames and signatures lie


class Screening(NamedTuple):
    """The maps have one cell for each `CELL` pixels."""

    suspect: Array  # people and lettering
    usable: Array
    faceless: Array
    risk: float  # grows with the log odds that a person is the picture's subject
    crowding: float  # the share of it that is small upright things


def screened(pixels: Array, opaque: Array | None) -> Screening:
    height, width = pixels.shape[:2]
    size, views = (width // CELL, height // CELL), []
    for area, way in VIEWS:
        small = resized(pixels, *(COARSEST * side for side in fitted(width / height, area)))
        views.append(cv2.resize(log_odds(small[:, ::way], WEIGHTS)[:, ::way], size))
    agreed, standing = (views[0] + views[1]) / 2, _standing(resized(pixels, *size))
    lone = STANDING_ODDS * (standing - np.quantile(standing, USUAL)).clip(0)
    peopled = np.mean(1 / (1 + np.exp(-agreed[..., 0], dtype=float)))
    risk = float(np.log(peopled) + cv2.blur(agreed[..., 1], (5, 5)).max())
    figure, head, lettering = cv2.split(np.maximum(views[0], agreed))
    heads = dilated(_found(head + WARY))
    figures = _found(np.maximum(figure, head) + lone + WARY * (risk > PEOPLED))
    legible = heads | _found(lettering)
    gap = GAPS[risk > PEOPLED]
    suspect = eroded(dilated(legible | figures | _bodies(agreed[..., 1] > LIKELY), gap), gap)
    bare = opaque is not None and resized(opaque.astype("f"), *size) < 1
    usable, faceless = (_clear_of(parts | bare) for parts in (suspect, legible))
    return Screening(suspect, usable, faceless, risk, float(np.mean(standing > STANDING)))


def _clear_of(parts: Array) -> Array:
    """The cells that are neither beside these nor in the rim."""
    inner, (rows, columns) = np.zeros_like(parts), parts.shape
    top, side, foot = round(RIM[0] * rows), round(RIM[0] * columns), round(RIM[1] * rows)
    inner[top : rows - foot, side : columns - side] = True
    return inner & ~dilated(parts)


def _standing(cells: Array) -> Array:
    """How far each cell differs from a ground that goes on to both sides of it, as a small, far figure does."""
    colors = cv2.blur(cv2.cvtColor(cells, cv2.COLOR_RGB2Lab), (1, 3)) * VIVID
    found = []
    for reach in REACHES:
        padded = np.pad(colors, ((0, 0), (reach, reach), (0, 0)), "edge")
        left, right = padded[:, : -2 * reach], padded[:, 2 * reach :]
        one, other, between = (summed(np.abs(a - b)) for a, b in ((colors, left), (colors, right), (left, right)))
        found.append(np.minimum(one, other) - between / 2)
    return np.max(found, 0)


def _found(odds: Array) -> Array:
    label = pieces_of(odds > POSSIBLE)[0]
    return np.isin(label, label[odds > LIKELY])


def _bodies(heads: Array) -> Array:
    bodies = np.zeros_like(heads)
    for left, top, wide, _ in pieces_of(heads)[1].tolist():
        beside = round(BODY[0] * wide)
        bodies[top : top + BODY[1] * wide, max(left - beside, 0) : left + wide + beside] = True
    return bodies
