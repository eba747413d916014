"""A small U-Net (Ronneberger and others, 2015), which says what each cell of a picture shows.

Its weights and activations are small whole numbers, whose sums are exact in any order, and so on every processor.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from painter.base import cores
from painter.base.arrays import Array

COARSEST = 32  # pixels to a cell of the deepest layer
UNIT, MOST = 32, 6  # an activation is a whole number of 32nds, up to 6
Maps = TypeVar("Maps")


def u_net(
    maps: Maps, outputs: int, layer: Callable[[Maps, int, int], Maps], joined: Callable[[Maps, Maps], Maps]
) -> Maps:
    """`layer` convolves to a number of channels, with a stride. `joined` sets coarse maps beside finer ones."""
    fine = layer(layer(layer(layer(layer(maps, 16, 2), 24, 2), 24, 1), 40, 2), 40, 1)
    coarse = layer(layer(fine, 56, 2), 56, 1)
    coarsest = layer(layer(layer(coarse, 64, 2), 64, 1), 64, 1)
    return layer(layer(joined(layer(joined(coarsest, coarse), 48, 1), fine), 24, 1), outputs, 1)


@cores.one_blas_thread()
def log_odds(pixels: Array, stored: Path) -> Array:
    """Of each output, for each cell of 8 by 8 pixels. The sides of the picture are multiples of `COARSEST`."""
    layers = list(_layers(stored))

    def layer(maps: Array, channels: int, stride: int) -> Array:
        weights, gain, bias = layers.pop(0)
        padded = np.atleast_3d(cv2.copyMakeBorder(maps, 1, 1, 1, 1, cv2.BORDER_CONSTANT))
        windows = sliding_window_view(padded, (3, 3, maps.shape[2]))[::stride, ::stride]
        sums = (windows.reshape(-1, len(weights)) @ weights * gain + bias).reshape(*windows.shape[:2], channels)
        return np.rint(sums, out=sums).clip(0, MOST * UNIT, out=sums) if layers else sums / UNIT

    def joined(coarse: Array, fine: Array) -> Array:
        return np.dstack([coarse.repeat(2, 0).repeat(2, 1), fine])

    return u_net(pixels - np.float32(128), len(layers[-1][1]), layer, joined)


@cache
def _layers(path: Path) -> list[list[Array]]:
    with np.load(path) as stored:
        names = "weights", "gain", "bias"
        return [[stored[f"{name}{depth}"].astype(np.float32) for name in names] for depth in range(len(stored) // 3)]
