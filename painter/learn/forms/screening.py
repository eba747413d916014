"""Finds the people and the lettering in a picture, which no new painting may draw on."""

from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import fitted, resized
from painter.learn.forms.network import COARSEST, screen
from painter.model.sample import CELL

VIEWS = (108, 1), (40, -1)  # the areas, in the network's coarsest cells, at which it looks; the second time mirrored
LIKELY, POSSIBLE = 0.3, -0.7  # log odds; what is possible counts only where it touches what is likely
LONE, LONE_ODDS = (20, 160), 6.0  # over these levels from nearly all else at its height, the odds of a person rise
NARROW, USUAL = 11, 2  # a lone thing is at most this many cells wide, and differs this many times as much as most do
BODY = 1.0, 7  # how far one reaches beside and below its head, in that head's widths
RIM = 0.025, 0.07  # of each side, and of the foot, where frames and signatures lie


class Screening(NamedTuple):
    """The maps have one cell for each `CELL` pixels."""

    suspect: Array  # people and lettering
    usable: Array
    risk: float  # grows with the log odds that a person is the picture's subject


def screened(pixels: Array, opaque: Array | None) -> Screening:
    height, width = pixels.shape[:2]
    size, views = (width // CELL, height // CELL), []
    for area, way in VIEWS:
        small = resized(pixels, *(COARSEST * side for side in fitted(width / height, area)))
        views.append(cv2.resize(screen(small[:, ::way])[:, ::way], size))
    agreed, lone = (views[0] + views[1]) / 2, np.interp(_loneness(resized(pixels, *size)), LONE, (0, LONE_ODDS))
    figure, head, lettering = np.moveaxis(np.maximum(views[0], agreed), 2, 0)
    suspect = _found(np.maximum(figure, head) + lone) | _bodies(agreed[..., 1] > LIKELY) | _found(lettering)
    unusable = suspect if opaque is None else suspect | (resized(opaque.astype("f"), *size) < 1)
    usable = cv2.dilate(unusable.view(np.uint8), np.ones((3, 3), np.uint8)) == 0
    (top, side), foot = np.round(RIM[0] * np.array(usable.shape)).astype(int), round(RIM[1] * len(usable))
    usable &= np.pad(np.ones((size[1] - top - foot, size[0] - 2 * side), bool), ((top, foot), (side, side)))
    peopled = np.mean(1 / (1 + np.exp(-agreed[..., 0], dtype=float)))
    return Screening(suspect, usable, float(np.log(peopled) + cv2.blur(agreed[..., 1], (5, 5)).max()))


def _loneness(cells: Array) -> Array:
    """Land, water and sky go on from side to side, so a small thing unlike all else at its height is suspect."""
    shifts = (np.linspace(0.16, 0.84, 12) * cells.shape[1]).astype(int)
    others = np.array([[np.roll(cells, (rise, shift), (0, 1)) for rise in (-2, 0, 2)] for shift in shifts], np.int16)
    gaps = np.sort(np.einsum("srxyc->srxy", np.abs(others - cells)).min(1), 0)[2]
    return cv2.morphologyEx(gaps, cv2.MORPH_TOPHAT, np.ones((1, NARROW), np.uint8)) - USUAL * np.quantile(gaps, 0.75)


def _found(odds: Array) -> Array:
    label = cv2.connectedComponents((odds > POSSIBLE).view(np.uint8))[1]
    return np.isin(label, label[odds > LIKELY])


def _bodies(heads: Array) -> Array:
    bodies = np.zeros_like(heads)
    for left, top, wide, _, _ in cv2.connectedComponentsWithStats(heads.view(np.uint8))[2][1:].tolist():
        beside = round(BODY[0] * wide)
        bodies[top : top + BODY[1] * wide, max(left - beside, 0) : left + wide + beside] = True
    return bodies
