"""A picture split by scale: its masses, and the marks laid over them."""

from typing import NamedTuple

import cv2

from painter.base.arrays import Array
from painter.base.fields import blur, length, structure

SHARPENING, MOST_SHARPENING = 2.8, 2.0  # fitted on halved and blurred copies of thirty paintings
MASS_BLUR = 5.0
STEEP = 0.045  # in OKLab per pixel


class Scales(NamedTuple):
    lab: Array
    opaque: Array
    sharp: Array  # with the detail that a soft or small scan has lost
    soft: Array  # without the grain of canvas, paper or camera
    masses: Array
    marks: Array  # soft less masses
    strength: Array  # the size of the marks, at half size
    steep: Array  # on an edge, where a color is only a blur of two others
    tensor: Array  # their structure, at half size

    @classmethod
    def of(cls, lab: Array, opaque: Array) -> "Scales":
        sharp = _restored(lab)
        soft = blur(sharp, 0.7)
        masses = blur(sharp, MASS_BLUR)
        marks = soft - masses
        strength = blur(cv2.pyrDown(length(marks)), 1.5)
        tensor = structure(soft, 0.3)
        steep = tensor[..., 2] > STEEP**2
        return cls(lab, opaque, sharp, soft, masses, marks, strength, steep, blur(cv2.pyrDown(tensor), 2.0))


def halved(image: Array) -> Array:
    """Every second row and column."""
    return image[::2].take(range(0, image.shape[1], 2), 1)


def _restored(lab: Array) -> Array:
    """Sharpens a soft scan until its finest detail is as strong, beside the next finest, as in a good scan."""
    lightness = cv2.extractChannel(lab, 0)
    soft = blur(lightness, 0.7)
    finest, fine = cv2.norm(lightness, soft), cv2.norm(soft, blur(lightness, 1.4))
    amount = round(min(SHARPENING * (fine / (finest + 1e-9) - 1), MOST_SHARPENING), 2)
    return cv2.addWeighted(lab, 1 + amount, blur(lab, 1.15), -amount, 0) if amount > 0 else lab
