"""Cuts a work out of its picture, squared up, and keeps the whole so that the crop can be moved later."""

from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.encoding import decoded, encoded
from painter.base.errors import PainterError, require
from painter.model.artist import WHOLE, Crop, Sample, parsed_corners
from painter.readers.pictures.frames import within_frame
from painter.readers.pictures.margins import beside_color_bar, within_margins
from painter.readers.source import Picture

_SURROUNDS = 4  # one inside another, such as a scanner's bed, a mat and the paper's own margin
_SLACK = 0.003  # of the picture, by which a corner may miss the edge of what was kept
_MOST_RESTORED = 2000  # pixels on a side


def find_work(picture: Picture) -> Array:
    """The corners of the work, as a `Crop` holds them."""
    corners = WHOLE
    for _ in range(_SURROUNDS if picture.opaque is None else 0):
        work = _squared_up(picture.pixels, corners)
        found = (find(work) for find in (within_frame, within_margins, beside_color_bar))
        if (inner := next((each for each in found if each is not None), None)) is None:
            break
        corners = cv2.perspectiveTransform(inner[None], _transform(WHOLE, corners))[0].clip(0, 1).round(4)
    return corners


def area_of(corners: Array) -> float:
    return cv2.contourArea(corners.astype(np.float32))


def cropped(whole: Picture, corners: Array, uncropped: Array | None = None) -> Picture:
    """The part within `corners`, squared up. `uncropped` is the whole picture's file, if a `Crop` holds it already."""
    opaque = None if whole.opaque is None else _squared_up(whole.opaque.view(np.uint8), corners) > 0
    require(opaque is None or opaque.any(), "there is no paint inside the crop")
    if uncropped is None:
        uncropped = np.zeros(0, np.uint8) if np.array_equal(corners, WHOLE) else encoded(whole.pixels, whole.opaque)
    return replace(whole, pixels=_squared_up(whole.pixels, corners), opaque=opaque, crop=Crop(corners, uncropped))


def recropped(sample: Sample, wanted: Any) -> Picture:
    """The sample's picture with another crop. `wanted` is "auto", or whatever `parsed_corners` takes."""
    if sample.crop is None:
        raise PainterError(f"{sample.name} cannot be cropped: it is a drawing or a sequence, or was learned by 0.1.0")
    whole, old = uncropped_picture(sample), sample.crop
    lost = old.cuts and not len(old.uncropped)
    corners = find_work(whole) if isinstance(wanted, str) and wanted == "auto" else parsed_corners(wanted)
    outline = old.corners.astype(np.float32)
    if lost and min(cv2.pointPolygonTest(outline, corner, True) for corner in corners.tolist()) < -_SLACK:
        raise PainterError(
            f"the profile holds only the cropped part of {sample.name}, and the rest is not on this computer. "
            "To widen the crop, remove the sample and add its file again"
        )
    return cropped(whole, corners, old.uncropped if lost or len(old.uncropped) else None)


def uncropped_picture(sample: Sample) -> Picture:
    """The whole picture of a sample that has a crop. Any part of it that is not at hand is black."""
    assert sample.crop and sample.features
    if len(sample.crop.uncropped):
        return Picture(sample.name, *decoded(sample.crop.uncropped))
    (pixels, opaque), corners = decoded(sample.features.encoded), sample.crop.corners
    kept = np.array(pixels.shape[1::-1])
    size = kept / np.ptp(corners, 0).clip(_SLACK)
    size = (size * min(_MOST_RESTORED / size.max(), 1)).round().astype(int).clip(1)
    back = _transform(WHOLE * kept - 0.5, corners * size - 0.5)
    if opaque is not None:
        opaque = cv2.warpPerspective(opaque.view(np.uint8), back, size) > 0
    return Picture(sample.name, cv2.warpPerspective(pixels, back, size), opaque)


def _squared_up(pixels: Array, corners: Array) -> Array:
    points = corners * pixels.shape[1::-1]
    top, right, bottom, left = np.linalg.norm(points - np.roll(points, -1, 0), axis=1)
    width, height = max(round((top + bottom) / 2), 1), max(round((left + right) / 2), 1)
    upright = WHOLE * (width, height)
    if np.abs(points - points[0] - upright).max() <= 1:  # no pixel needs to be blended
        x, y = np.minimum(points[0].round().astype(int), np.subtract(pixels.shape[1::-1], 1))
        return np.ascontiguousarray(pixels[y : y + height, x : x + width])
    transform = _transform(points - 0.5, upright - 0.5)
    return cv2.warpPerspective(pixels, transform, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _transform(corners: Array, onto: Array) -> Array:
    return cv2.getPerspectiveTransform(*np.array([corners, onto], np.float32))
