"""A tile's first and last steps: priming its layers, and merging them into pixels."""

from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.render.blocks import BLOCK, LANE_X, LANE_Y, centers
from painter.render.grain import mix
from painter.render.simd.records import VectorRecord, record, vectorized
from painter.render.simd.shaders import run_shader
from painter.render.simd.vectors import LANES, Vector, if_any, where
from painter.render.stencil import Stencil

LEVELS = record("16i4 red green blue alpha")
"""A block's pixels, from 0 to 255."""
_RGB = "red", "green", "blue"


@kernel
def prime(shader: int, window: Any, stencil: Stencil, films: Array) -> None:
    """Give each layer the film of the bare ground."""
    run_shader(shader, 0, len(stencil.layers), (stencil.layers, window, window, films, films))


@vectorized
def _add_layer(total: VectorRecord, colors: VectorRecord, layer: VectorRecord, carried: Vector) -> None:
    share = layer.share * (1 / LANES)
    for name in (*_RGB, "cover"):
        setattr(total, name, where(carried > 0, getattr(total, name), 0) + getattr(colors, name) * share)


def _on_canvas(center: Vector, start: Vector, step: Vector, size: Vector | float) -> Vector:
    """Along one axis, the share of a pixel that lies on the canvas."""
    per_unit = 1 / step
    return ((center + 0.5).at_most((size - start) * per_unit) - (center - 0.5).at_least(-start * per_unit)).clip()


@vectorized
def _quantize(
    levels: VectorRecord, total: VectorRecord, window: VectorRecord, column: Vector, row: Vector, transparent: Vector
) -> None:
    """Cut the paint off at the canvas's edges, take the ground out of it if that is to be transparent, and round."""
    within = _on_canvas(centers(column, LANE_X), window.left, window.step_x, window.aspect)
    within *= _on_canvas(centers(row, LANE_Y), window.top, window.step_y, 1)
    within = (within * 1.04 - 0.02).clip()  # an edge on a pixel boundary stays there, despite rounding
    cover = total.cover.clip() * within
    weight = if_any(transparent > 0, lambda: where(cover > 1 / 510, within / cover.at_least(1 / 510), 0), within)
    for name in _RGB:
        setattr(levels, name, mix(getattr(window, name), getattr(total, name), weight).clip() * 255 + 0.5)
    levels.alpha = cover * 255 + 0.5


@kernel
def write_pixels(
    shader: int, window: Any, stencil: Stencil, films: Array, colors: Array, levels: Any, band: Array
) -> None:
    """Dry the paint and write it into its band, which has an alpha channel if the ground is to be transparent.

    `colors` and `levels` are working space: for the layers of one row of blocks, and for one block.
    """
    layers, first_layer, _ = stencil
    red, green, blue, alpha = levels.red, levels.green, levels.blue, levels.alpha
    transparent, columns, left, width, height = band.shape[2] > 3, window.columns, window.x, window.width, window.height
    for row in range(window.rows):
        start = first_layer[row * columns]
        run_shader(shader, start, first_layer[(row + 1) * columns], (layers, window, window, colors, films))
        for column in range(columns):
            first, stop = first_layer[row * columns + column], first_layer[row * columns + column + 1]
            total = colors[first - start]
            if stop - first > 1:
                for layer in range(first, stop):
                    _add_layer(total, colors[layer - start], layers[layer], layer > first)
            _quantize(levels, total, window, column, row, transparent)
            x, y = column * BLOCK, row * BLOCK
            for down in range(min(BLOCK, height - y)):
                line = band[np.uint32(y + down), np.uint32(left + x) :]
                for across in range(BLOCK):
                    if x + across < width:
                        lane = np.uint32(down * BLOCK + across)
                        line[across, 0], line[across, 1], line[across, 2] = red[lane], green[lane], blue[lane]
                        if transparent:
                            line[across, 3] = alpha[lane]
