"""Operations on pictures as arrays: sizes, blurs, the direction in which marks run, and masks.

A mask is a picture of booleans, or of 0 and 1 in bytes.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

import cv2
import numpy as np

from painter.base import limits
from painter.base.arrays import Array

cv2.setNumThreads(1)  # the cores are shared out by `cores.spread`

WORKING_PIXELS = 640 * 480  # samples are measured, and scenes are drawn, at this size


def resized(image: Array, width: int, height: int) -> Array:
    shrinking = width * height < image.shape[0] * image.shape[1]
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)


def canvas_aspect(image: Array) -> float:
    """Its width over its height, as far as a canvas can have that shape."""
    return min(max(image.shape[1] / len(image), 1 / limits.ASPECT), limits.ASPECT)


def fitted(aspect: float, pixels: int, least: int = 1) -> tuple[int, int]:
    """The width and height of this shape with about this many pixels."""
    return max(round((pixels * aspect) ** 0.5), least), max(round((pixels / aspect) ** 0.5), least)


def canvas_size(aspect: float, pixels: int = WORKING_PIXELS) -> tuple[int, int]:
    """The same, but wide enough to cover the whole canvas with square pixels."""
    height = fitted(aspect, pixels)[1]
    return int(np.ceil(height * aspect - 1e-6)), height


def at(field: Array, points: Array) -> Array:
    """The field's values under points in canvas units. A point off the canvas takes the nearest."""
    pixels = (points * len(field)).astype(int)
    return field[pixels[..., 1].clip(0, len(field) - 1), pixels[..., 0].clip(0, field.shape[1] - 1)]


def label_means(image: Array, label: Array, unseen: Array) -> Array:
    """The mean color of the pixels with each label. A label that has none keeps its row of `unseen`."""
    label, counts = label.ravel(), np.bincount(label.ravel(), minlength=len(unseen))[:, None]
    sums = np.column_stack([np.bincount(label, channel, len(unseen)) for channel in image.reshape(-1, 3).T])
    return np.where(counts, sums / counts.clip(1), unseen).astype(np.float32)


def blur(image: Array, sigma: float) -> Array:
    """A Gaussian blur; a wide one is computed small."""
    height, width = image.shape[:2]
    if sigma < 3.5 or min(height, width) < 16:
        return cv2.GaussianBlur(image, (2 * int(2.5 * sigma + 0.5) + 1,) * 2, sigma)
    return resized(blur(cv2.pyrDown(image), (sigma**2 - 1.7) ** 0.5 / 2), width, height)


def slopes(image: Array) -> tuple[Array, Array]:
    """The change per pixel, across and down."""
    return cv2.Scharr(image, -1, 1, 0, scale=1 / 32), cv2.Scharr(image, -1, 0, 1, scale=1 / 32)


def summed(image: Array) -> Array:
    """The sum of the channels."""
    return image if image.ndim == 2 else cv2.transform(image, np.ones((1, image.shape[2]), np.float32))


def strongest(image: Array) -> Array:
    """The largest of three channels."""
    return np.maximum(np.maximum(image[..., 0], image[..., 1]), image[..., 2])


def length(image: Array) -> Array:
    return np.sqrt(summed(image * image))


def structure(image: Array, reach: float) -> Array:
    """The structure tensor, as (cosine, sine, energy): the first two give twice the angle of the marks."""
    across, down = slopes(image)
    xx, xy, yy = summed(across * across), summed(across * down), summed(down * down)
    return blur(cv2.merge([yy - xx, -2 * xy, xx + yy]), reach)


def steepened(image: Array, lightness: Array, least: float) -> Array:
    """Each pixel that is only a blur across an edge takes the color of the side that it is nearer (Kramer 1975).

    An edge is a step in `lightness` of more than `least` among a pixel's neighbors.
    """
    around = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    high, low = cv2.dilate(lightness, around), cv2.erode(lightness, around)
    side, result = np.where(2 * lightness > high + low, high, low), image.copy()
    blurred = (high - low > least) & (side != lightness)
    for axis, way in product((0, 1), (1, -1)):
        taken = (np.roll(lightness, way, axis) == side) & blurred
        cv2.copyTo(np.roll(image, way, axis), taken.view(np.uint8), result)
    return result


def angle_of(tensor: Array) -> Array:
    """From -π/2 to π/2. OpenCV's arctangent is a fixed polynomial, where NumPy's differs from CPU to CPU."""
    return (cv2.phase(-tensor[..., 0], -tensor[..., 1]) - np.float32(np.pi)) / 2


def heading_of(angle: Array) -> tuple[Array, Array]:
    """The cosine and the sine. OpenCV's are the same on every CPU."""
    if not angle.size:  # OpenCV would give None
        return angle, angle
    cosine, sine = cv2.polarToCart(np.ones(angle.shape, np.float32), angle.astype(np.float32))
    return cosine.reshape(angle.shape), sine.reshape(angle.shape)


def direction_of(angle: Array) -> Array:
    """The heading as a complex number."""
    return np.stack(heading_of(angle), -1).view(np.complex64)[..., 0]


def noise(rng: np.random.Generator, width: int, height: int, across: float, down: float) -> Array:
    """Smooth noise of about unit variance, with features of this many pixels."""
    coarse = rng.standard_normal((int(height / down) + 2, int(width / across) + 2), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC) * np.float32(1.15)


def filled_in(pixels: Array, opaque: Array | None) -> Array:
    """Each transparent pixel takes the nearest paint, so that no hidden color leaks into a blur."""
    if opaque is None or opaque.all() or not opaque.any():
        return pixels
    clear = (~opaque).astype(np.uint8)
    closest = cv2.distanceTransformWithLabels(clear, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1]
    return pixels[opaque][closest.astype(np.intp) - 1]


def drawn_out(image: Array, angle: Array, reach: Array) -> Array:
    """Smoothed along the direction at each pixel, over about this many pixels to each side."""
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in angle.shape[::-1]))
    across, down = cv2.polarToCart(reach, angle)
    for step in (0.5, 1.0):
        ends = [
            cv2.remap(image, x + way * across, y + way * down, cv2.INTER_NEAREST, None, cv2.BORDER_REPLICATE)
            for way in (step, -step)
        ]
        image = (image + ends[0] + ends[1]) / 3
    return image


def square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def dilated(mask: Array, side: int = 3) -> Array:
    return cv2.dilate(mask.view(np.uint8), square(side)).view(bool)


def eroded(mask: Array, side: int = 3) -> Array:
    return ~dilated(mask == 0, side)


def contours(mask: Array) -> list[Array]:
    """The x and y of every pixel around each piece, the longest first."""
    rings = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return sorted((ring[:, 0] for ring in rings), key=len, reverse=True)


def rings_of(mask: Array) -> Sequence[Array]:
    """OpenCV's contours around each piece and each hole, which wind opposite ways."""
    return cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]


def without_holes(mask: Array) -> Array:
    return cv2.drawContours(np.zeros(mask.shape, np.uint8), contours(mask), -1, 1, cv2.FILLED).view(bool)


def pieces_of(mask: Array, connectivity: int = 8) -> tuple[Array, Array, Array]:
    """Each pixel's piece, or -1; and each piece's box (left, top, width and height) and area."""
    _, label, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=connectivity)
    return label - 1, stats[1:, :4], stats[1:, 4]


def window_of(box: Any, margin: int = 0) -> Any:
    """The rows and columns of a box."""
    left, top, wide, tall = box
    return np.s_[max(top - margin, 0) : top + tall + margin, max(left - margin, 0) : left + wide + margin]


def depth_in(mask: Array, reach: int = 5) -> Array:
    """How far each pixel is from one that is outside the mask."""
    return cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, reach)
