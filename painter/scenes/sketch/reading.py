"""Asks a network what a drawing stands for. `scripts/train_sketching.py` trains it on sketches that Painter draws."""

from pathlib import Path

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import fitted
from painter.base.u_net import COARSEST, log_odds
from painter.model.sketch import BRUSHES, SCENERY

WEIGHTS = Path(__file__).with_name("network.npz")
OBJECTS = tuple(kind for kind in BRUSHES if kind not in SCENERY)
BLANK = np.array([128, 128, 128, 96], np.uint8)
PIXELS = 192 * 152


def network_input(ink: Array, size: tuple[int, int]) -> Array:
    """The color and opacity of the ink, on middle gray, and each pixel's height."""
    small = cv2.resize(np.where(ink[..., 3:], ink, BLANK), size, interpolation=cv2.INTER_AREA)
    return np.dstack([small, (np.indices(size[::-1])[0] * 255 // size[1]).astype(np.uint8)])


def odds_of(ink: Array) -> list[Array]:
    """At each pixel of an RGBA drawing, the log odds of each kind of scenery; and of no object and of each kind."""
    height, width = ink.shape[:2]
    columns, rows = (max(round(side / COARSEST), 1) * COARSEST for side in fitted(width / height, PIXELS))
    small, both = network_input(ink, (columns, rows)), np.zeros((rows // 4, columns // 4, 1 + len(BRUSHES)), np.int16)
    for way in (1, -1):  # the second time mirrored. Whole numbers are enlarged alike on every processor
        quarters = log_odds(small[:, ::way], WEIGHTS).reshape(rows // 8, columns // 8, -1, 2, 2)
        both += np.rint(128 * quarters.transpose(0, 3, 1, 4, 2)).astype(np.int16).reshape(both.shape)[:, ::way]
    return np.split(cv2.resize(both, (width, height), interpolation=cv2.INTER_LINEAR_EXACT), [len(SCENERY)], 2)
