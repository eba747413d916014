"""A small convolutional network that sees as VGG-16 does, and its gradient.

Whatever enters a convolution or a matrix product is a whole number within a limit, and the weights are whole multiples
of one power of two. Every sum is then exact, so the answer is the same in whatever order a processor adds.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.restyle.convolution import convolved, tiled
from painter.restyle.grids import floats, halved, repeated

MAX_GRADIENT, MAX_FEATURE = 511, 255
HALVED_BEFORE = (2, 4)
HALVINGS_TO_CELLS = (1, 1, 0, 0, 0, 0)  # the first four layers describe cells of 4x4 pixels, and the others of 8x8
HEAD_GAIN = 16  # keeps gradients well above their rounding


class Layer(NamedTuple):
    kernel: Array
    reverse: Array  # the kernel that carries a gradient back
    bias: Array
    head: Array  # from activations to features, which have the teacher's distances, the most telling first
    offset: Array


@cache
def layers() -> list[Layer]:
    with np.load(Path(__file__).with_name("network.npz")) as stored:
        names = ("kernel", "bias", "head", "offset")
        parts = [[floats(stored[f"{name}{depth}"]) for name in names] for depth in range(len(HALVINGS_TO_CELLS))]
    return [
        Layer(tiled(kernel), tiled(kernel[..., ::-1, ::-1].swapaxes(0, 1)), bias, head.T.copy(), offset)
        for kernel, bias, head, offset in parts
    ]


def whole(values: Array, low: int, high: int) -> Array:
    """Rounds and limits, in place."""
    return np.rint(values.clip(low, high, out=values), out=values)


def activations(picture: Array) -> list[Array]:
    """Of each layer, for a picture with values from 0 to 255."""
    rows, columns = len(picture) // 2, picture.shape[1] // 2
    blocks = picture.reshape(rows, 2, columns, 2, 3).transpose(0, 2, 4, 1, 3).reshape(rows, columns, 12)
    values, found = whole(blocks * np.float32(2) - 255, -255, 255), []
    for index, layer in enumerate(layers()):
        if index in HALVED_BEFORE:
            values = np.rint(halved(values))
        values = convolved(values, layer.kernel, layer.bias)
        found.append(values)
    return found


def features(activations: Sequence[Array]) -> list[Array]:
    """What each layer sees in each of its cells."""
    found = []
    for values, layer, halvings in zip(activations, layers(), HALVINGS_TO_CELLS, strict=True):
        mixed = _mixed(np.rint(halved(values)) if halvings else values, layer.head) + layer.offset
        found.append(whole(mixed, -MAX_FEATURE, MAX_FEATURE))
    return found


def gradient(activations: Sequence[Array], slopes: Sequence[Array]) -> Array:
    """Of a loss with respect to the picture, up to a factor, given its slopes with respect to the features."""
    back = None
    for index in reversed(range(len(activations))):
        layer, slope = layers()[index], whole(slopes[index], -MAX_GRADIENT, MAX_GRADIENT)
        total = repeated(_mixed(slope, layer.head.T * HEAD_GAIN), 1 << HALVINGS_TO_CELLS[index])
        if back is not None:
            total += repeated(back, len(total) // len(back))
        total *= activations[index] > 0
        back = convolved(whole(total, -MAX_GRADIENT, MAX_GRADIENT), layer.reverse)
    assert back is not None
    rows, columns = back.shape[:2]
    return back[..., :12].reshape(rows, columns, 3, 2, 2).transpose(0, 3, 1, 4, 2).reshape(2 * rows, 2 * columns, 3)


def _mixed(values: Array, matrix: Array) -> Array:
    return (values.reshape(-1, len(matrix)) @ matrix).reshape(*values.shape[:2], -1)
