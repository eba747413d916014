"""A tile's last step: drying its layers, and merging them into pixels."""

from typing import Any

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel
from painter.render.grain import mix
from painter.render.shaders import BLOCK, COLORS, MOST_LAYERS, TILE_HEIGHT, Shaders, places, run_shader
from painter.render.simd import LANES, Number, Vector, VectorRecord, aligned, if_any, record, vectorized, where
from painter.render.stencil import Stencil

_LEVELS = record("16i4 red green blue alpha")  # a block's pixels, from 0 to 255
_RGB = "red", "green", "blue"


def working_space() -> tuple[Array, Any]:
    """For the colors of the layers in one row of blocks, and for the levels of one block."""
    return aligned(MOST_LAYERS * BLOCK // TILE_HEIGHT, COLORS), aligned(1, _LEVELS)[0]


@vectorized
def _add_layer(total: VectorRecord, colors: VectorRecord, layer: VectorRecord, carried: Vector) -> None:
    share = layer.share / LANES
    for name in (*_RGB, "cover"):
        setattr(total, name, where(carried > 0, getattr(total, name), 0) + getattr(colors, name) * share)


def _on_canvas(place: Vector, size: Number, step: Vector) -> Vector:
    """Along one axis, the share of a pixel that lies on the canvas."""
    # A little steeper, so that an edge on a pixel boundary stays there, despite rounding.
    return (place.at_most(size - place) * (1.04 / step) + 0.5).clip()


@vectorized
def _quantize(
    levels: VectorRecord, total: VectorRecord, window: VectorRecord, column: Vector, row: Vector, transparent: Vector
) -> None:
    """Cut the paint off at the canvas's edges, take the ground out of it if that is to be transparent, and round."""
    x, y = places(window, column, row)
    within = _on_canvas(x + window.left, window.aspect, window.step_x) * _on_canvas(y + window.top, 1, window.step_y)
    cover = total.cover.clip() * within
    weight = if_any(transparent > 0, lambda: where(cover > 1 / 510, within / cover.at_least(1 / 510), 0), within)
    for name in _RGB:
        setattr(levels, name, mix(getattr(window, name), getattr(total, name), weight).clip() * 255 + 0.5)
    levels.alpha = cover * 255 + 0.5


@kernel
def write_pixels(
    shaders: Shaders, window: Any, stencil: Stencil, films: Array, colors: Array, levels: Any, band: Array, left: int
) -> None:
    """Writes the tile into its band, which has an alpha channel if the ground is to be transparent."""
    (layers, first_layer, _), (height, width, channels) = stencil, band.shape
    for row in range(window.rows):
        firsts = first_layer[row * window.columns :]
        run_shader(shaders.dry, firsts[0], firsts[window.columns], layers, window, window, colors, films)
        for column in range(window.columns):
            first, stop = firsts[column], firsts[column + 1]
            total, x, y = colors[first - firsts[0]], left + column * BLOCK, row * BLOCK
            if stop - first > 1:
                for layer in range(first, stop):
                    _add_layer(total, colors[layer - firsts[0]], layers[layer], layer > first)
            _quantize(levels, total, window, column, row, channels > 3)
            for lane in range(LANES):
                if y + lane // BLOCK < height and x + lane % BLOCK < width:
                    pixel = band[np.uint32(y + lane // BLOCK), np.uint32(x + lane % BLOCK)]
                    pixel[0], pixel[1], pixel[2] = levels.red[lane], levels.green[lane], levels.blue[lane]
                    if channels > 3:
                        pixel[3] = levels.alpha[lane]
