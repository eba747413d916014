"""A small U-Net that sees people and lettering. `scripts/train_screening.py` trains it on pictures that Painter draws.

Its weights and activations are small whole numbers, whose sums are exact in any order, and so on every processor.
"""

from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from painter.base import cores
from painter.base.arrays import Array

WEIGHTS = Path(__file__).with_name("network.npz")
COARSEST = 32  # pixels to a cell of the deepest layer
UNIT, MOST = 32, 6  # an activation is a whole number of 32nds, up to 6
Maps = TypeVar("Maps")


def u_net(maps: Maps, layer: Callable[[Maps, int, int], Maps], joined: Callable[[Maps, Maps], Maps]) -> Maps:
    """`layer` convolves to a number of channels, with a stride. `joined` sets coarse maps beside finer ones."""
    fine = layer(layer(layer(layer(layer(maps, 16, 2), 24, 2), 24, 1), 40, 2), 40, 1)
    coarse = layer(layer(fine, 56, 2), 56, 1)
    coarsest = layer(layer(layer(coarse, 64, 2), 64, 1), 64, 1)
    return layer(layer(joined(layer(joined(coarsest, coarse), 48, 1), fine), 24, 1), 3, 1)


@cores.one_blas_thread()
def screen(pixels: Array) -> Array:
    """For each cell of 8 by 8 pixels, the log odds that it shows a figure, a head and lettering.

    The sides of the picture are multiples of `COARSEST`.
    """
    depths = count()

    def layer(maps: Array, channels: int, stride: int) -> Array:
        weights, gain, bias = _layer(next(depths))
        windows = sliding_window_view(np.pad(maps, ((1, 1), (1, 1), (0, 0))), (3, 3, maps.shape[2]))[::stride, ::stride]
        sums = (windows.reshape(-1, len(weights)) @ weights * gain + bias).reshape(*windows.shape[:2], channels)
        return sums / UNIT if channels == 3 else np.rint(sums, out=sums).clip(0, MOST * UNIT, out=sums)

    def joined(coarse: Array, fine: Array) -> Array:
        return np.dstack([coarse.repeat(2, 0).repeat(2, 1), fine])

    return u_net(pixels - np.float32(128), layer, joined)


@cache
def _layer(depth: int) -> list[Array]:
    with np.load(WEIGHTS) as stored:
        return [stored[f"{name}{depth}"].astype(np.float32) for name in ("weights", "gain", "bias")]
