"""A small convolutional network that sees as VGG-16 does, and its gradient.

Whatever enters a matrix product is a whole number within a limit, and the weights are whole multiples of one power of
two. No sum then needs more than the 24 bits of a float32, so BLAS gives the same answer in whatever order it adds.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.restyle.grids import floats, halved, repeated

MAX_ACTIVATION, MAX_GRADIENT, MAX_FEATURE = 1023, 511, 255
HALVED_BEFORE = (2, 4)
HALVINGS_TO_CELLS = (1, 1, 0, 0, 0, 0)  # the first four layers describe cells of 4x4 pixels, and the others of 8x8
HEAD_GAIN = 16  # keeps gradients well above their rounding
BAND_VALUES = 120_000  # a band's inputs stay in the processor's cache
MOST_THREADS, JOBS_A_THREAD = 4, 2


class Layer(NamedTuple):
    kernel: Array  # [column, row and input channel, output channel]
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
        Layer(
            kernel.transpose(3, 2, 1, 0).reshape(-1, len(kernel)),
            kernel[..., ::-1, ::-1].transpose(3, 2, 0, 1).reshape(9 * len(kernel), -1),
            bias,
            head.T.copy(),
            offset,
        )
        for kernel, bias, head, offset in parts
    ]


def in_parallel(work: Callable[[range], None], jobs: range) -> None:
    """Shares out jobs of a fraction of a millisecond each."""
    threads = min(cores.count(), MOST_THREADS, len(jobs) // JOBS_A_THREAD) or 1
    cores.together(*(partial(work, jobs[first::threads]) for first in range(threads)))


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
        values = _convolved(values, layer.kernel, layer.bias)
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
        back = _convolved(whole(total, -MAX_GRADIENT, MAX_GRADIENT), layer.reverse)
    assert back is not None
    rows, columns = back.shape[:2]
    return back.reshape(rows, columns, 3, 2, 2).transpose(0, 3, 1, 4, 2).reshape(2 * rows, 2 * columns, 3)


def _mixed(values: Array, matrix: Array) -> Array:
    return (values.reshape(-1, len(matrix)) @ matrix).reshape(*values.shape[:2], -1)


def _convolved(values: Array, kernel: Array, bias: Array | None = None) -> Array:
    """A 3x3 convolution that repeats the edges. With a bias, it is followed by the activation function.

    Each place is stacked with those above and below it. Three neighboring stacks are then one window, so the windows
    at every third place are the rows of a matrix, with no more copying.
    """
    rows, columns, channels = values.shape
    result = np.empty((rows, columns, kernel.shape[1]), np.float32)
    width = -(-(columns + 2) // 3) * 3
    band = min(max(BAND_VALUES // (3 * width * channels), 1), rows)

    def convolve(tops: range) -> None:
        memory = np.zeros((band * width + 2, 3, channels), np.float32)
        stacks, sums = (
            memory[:-2].reshape(band, width, 3, channels),
            np.empty((band, width, kernel.shape[1]), np.float32),
        )
        for top in tops:
            count = min(band, rows - top)
            for row in range(3):
                first, last = top + row - 1, top + row - 1 + count
                stacks[int(first < 0) : count - (last > rows), 1 : columns + 1, row] = values[max(first, 0) : last]
            if top == 0:
                stacks[0, :, 0] = stacks[0, :, 1]
            if top + count == rows:
                stacks[count - 1, :, 2] = stacks[count - 1, :, 1]
            stacks[:, 0], stacks[:, columns + 1] = stacks[:, 1], stacks[:, columns]
            for phase in range(3):
                windows = memory[phase : phase + count * width].reshape(-1, len(kernel))
                np.matmul(windows, kernel, out=sums[:count].reshape(count * width, -1)[phase::3])
            if bias is not None:
                whole(np.add(sums, bias, out=sums), 0, MAX_ACTIVATION)
            result[top : top + count] = sums[:count, :columns]

    in_parallel(convolve, range(0, rows, band))
    return result
