"""Other programs' ways to draw the same strokes, each on one thread. Lengths are in pixels."""

import colorsys
import ctypes
import ctypes.util
import math
from collections.abc import Callable
from ctypes import POINTER, byref, c_char_p, c_double, c_float, c_int, c_uint16, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from painter.base.arrays import Array

Draw = Callable[[], Array]
MYPAINT_BRUSH = "oil-03-paint"
_TILE, _WHITE = 64, 32768


def with_skia(size: tuple[int, int], points: Array, widths: Array, colors: Array) -> Draw | None:
    """Antialiased polylines in flat color. The paths are built beforehand, so only the drawing is timed."""
    try:
        import skia
    except ImportError:
        return None
    paths = [skia.Path.Polygon([skia.Point(*point) for point in stroke], False) for stroke in points.tolist()]
    pen = {"Style": skia.Paint.kStroke_Style, "StrokeCap": skia.Paint.kRound_Cap, "StrokeJoin": skia.Paint.kRound_Join}
    paints = [
        skia.Paint(AntiAlias=True, StrokeWidth=width, Color=skia.Color(*color), **pen)
        for width, color in zip(widths.tolist(), colors.tolist(), strict=True)
    ]

    def draw() -> Array:
        image = np.full((size[1], size[0], 4), 255, np.uint8)
        with skia.Surface(image) as canvas:
            for path, paint in zip(paths, paints, strict=True):
                canvas.drawPath(path, paint)
        return image[..., :3]

    return draw


class _TileRequest(ctypes.Structure):
    _fields_ = [
        *((name, c_int) for name in ("x", "y", "readonly")),
        ("buffer", POINTER(c_uint16)),
        ("context", c_void_p),
        *((name, c_int) for name in ("thread", "mipmap")),
    ]


def with_mypaint(size: tuple[int, int], points: Array, widths: Array, colors: Array) -> Draw | None:
    """Needs Debian's libmypaint-1.5-1 and mypaint-brushes, or their like."""
    found = ctypes.util.find_library("mypaint-1.5") or ctypes.util.find_library("mypaint")
    brushes = sorted(Path("/usr/share/mypaint-data").glob(f"*/brushes/tanda/{MYPAINT_BRUSH}.myb"))
    if not (found and brushes):
        return None
    library = ctypes.CDLL(found)

    def call(name: str, *arguments: Any, gives: Any = c_int) -> Any:
        function = getattr(library, f"mypaint_{name}")
        function.restype = gives
        return function(*(c_float(value) if isinstance(value, float) else value for value in arguments))

    surface = c_void_p(call("fixed_tiled_surface_new", *size, gives=c_void_p))
    brush = c_void_p(call("brush_new", gives=c_void_p))
    call("brush_from_string", brush, c_char_p(brushes[-1].read_bytes()))

    def set_up(**settings: float) -> None:
        for name, value in settings.items():
            call("brush_set_base_value", brush, call("brush_setting_from_cname", name.encode()), value)

    def tile(x: int, y: int) -> Array:
        request = _TileRequest()
        call("tile_request_init", byref(request), 0, x, y, 0)
        call("tiled_surface_tile_request_start", surface, byref(request))
        return np.ctypeslib.as_array(request.buffer, (_TILE, _TILE, 4))

    set_up(slow_tracking=0.0, slow_tracking_per_dab=0.0)
    tiles = [[tile(x, y) for x in range(size[0] // _TILE)] for y in range(size[1] // _TILE)]

    def draw() -> Array:
        for row in tiles:
            for paint in row:
                paint[:] = _WHITE
        for stroke, width, color in zip(points.tolist(), widths.tolist(), (colors / 255).tolist(), strict=True):
            hue, saturation, value = colorsys.rgb_to_hsv(*color)
            set_up(color_h=hue, color_s=saturation, color_v=value, radius_logarithmic=math.log(width / 2))
            call("brush_reset", brush)
            call("brush_new_stroke", brush)
            call("surface_begin_atomic", surface)
            for point, pressure in [(stroke[0], 0.0), *((point, 0.8) for point in stroke)]:
                call("brush_stroke_to", brush, surface, *point, pressure, 0.0, 0.0, c_double(0.05))
            call("surface_end_atomic", surface, byref((c_int * 4)()))
        return (np.vstack([np.hstack(row) for row in tiles])[..., :3] >> 7).clip(0, 255).astype(np.uint8)

    return draw
