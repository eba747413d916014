"""Cuts a work out of its picture, squared up, and keeps the whole so that the crop can be moved later."""

import io
from dataclasses import replace
from typing import Any

import cv2
import numpy as np
from PIL import Image

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.model.crop import WHOLE, Crop, parsed_corners
from painter.model.sample import Sample
from painter.readers.pictures.color_bars import beside_color_bar
from painter.readers.pictures.frames import within_frame
from painter.readers.pictures.margins import within_margins
from painter.readers.source import Picture

# Each search, and how often it may find more: a frame on a wall; a scanner's bed, a mat and the paper's own margin.
_SEARCHES = ((within_frame, 2), (within_margins, 3), (beside_color_bar, 2))
_FLAT = 0.7  # a picture is kept exactly if this share of it is the same as the pixel below
_JPEG_QUALITY = 85


def find_work(picture: Picture) -> Array:
    """The corners of the work, as a `Crop` holds them."""
    if picture.opaque is not None:
        return WHOLE
    corners, work = WHOLE, picture.pixels
    for find, times in _SEARCHES:
        for _ in range(times):
            if (inner := find(work)) is None:
                break
            transform = cv2.getPerspectiveTransform(WHOLE.astype(np.float32), corners.astype(np.float32))
            corners = cv2.perspectiveTransform(inner[None], transform)[0].clip(0, 1).round(4)
            work = _squared_up(picture.pixels, corners)
    return corners


def area_of(corners: Array) -> float:
    return cv2.contourArea(corners.astype(np.float32))


def cropped(whole: Picture, corners: Array, uncropped: Array | None = None) -> Picture:
    """The part within `corners`, squared up. `uncropped` is the whole picture's file, if a `Crop` holds it already."""
    opaque = None if whole.opaque is None else _squared_up(whole.opaque.astype(np.uint8) * 255, corners) > 127
    if opaque is not None and not opaque.any():
        raise PainterError("there is no paint inside the crop")
    crop = Crop(corners, _encoded(whole) if uncropped is None else uncropped)
    return replace(whole, pixels=_squared_up(whole.pixels, corners), opaque=opaque, crop=crop)


def recropped(sample: Sample, wanted: Any) -> Picture:
    """The sample's picture with another crop. `wanted` is "auto", or whatever `parsed_corners` takes."""
    if sample.crop is None:
        raise PainterError(f"{sample.name} cannot be cropped: it is a drawing or a sequence, or was learned by 0.1.0")
    whole = uncropped_picture(sample.name, sample.crop)
    corners = find_work(whole) if isinstance(wanted, str) and wanted == "auto" else parsed_corners(wanted)
    return cropped(whole, corners, sample.crop.uncropped)


def uncropped_picture(name: str, crop: Crop) -> Picture:
    try:
        rgba = np.asarray(Image.open(io.BytesIO(crop.uncropped.tobytes()), formats=("JPEG", "PNG")).convert("RGBA"))
    except Exception:  # each decoder fails in its own way
        raise PainterError(f"the profile's copy of {name} is damaged") from None
    return Picture(name, np.ascontiguousarray(rgba[..., :3]), None if rgba[..., 3].all() else rgba[..., 3] > 0)


def _squared_up(pixels: Array, corners: Array) -> Array:
    points = corners * pixels.shape[1::-1]
    top, right, bottom, left = np.linalg.norm(points - np.roll(points, -1, 0), axis=1)
    width, height = max(round((top + bottom) / 2), 1), max(round((left + right) / 2), 1)
    upright = WHOLE * (width, height)
    if np.abs(points - points[0] - upright).max() <= 1:  # no pixel needs to be blended
        x, y = np.minimum(points[0].round().astype(int), np.subtract(pixels.shape[1::-1], 1))
        return np.ascontiguousarray(pixels[y : y + height, x : x + width])
    transform = cv2.getPerspectiveTransform((points - 0.5).astype(np.float32), (upright - 0.5).astype(np.float32))
    return cv2.warpPerspective(pixels, transform, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _encoded(picture: Picture) -> Array:
    image, file = Image.fromarray(picture.pixels), io.BytesIO()
    if picture.opaque is not None:
        image.putalpha(Image.fromarray(picture.opaque))
    if picture.opaque is not None or _is_flat(picture.pixels):
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=_JPEG_QUALITY)
    return np.frombuffer(file.getvalue(), np.uint8)


def _is_flat(pixels: Array) -> bool:
    upper, lower = pixels[:-1:8, ::8], pixels[1::8, ::8]
    return bool((upper == lower).all(-1).sum() >= _FLAT * upper[..., 0].size)
