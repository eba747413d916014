"""A picture split by scale: its masses, and the marks laid over them."""

from dataclasses import dataclass

import cv2

from painter.base.arrays import Array
from painter.base.fields import blur, length, structure

MASS_BLUR = 5.0
STEEP = 0.045  # in OKLab per pixel


@dataclass(frozen=True, eq=False)
class Scales:
    lab: Array
    opaque: Array
    soft: Array  # without the grain of canvas, paper or camera
    masses: Array
    marks: Array  # soft less masses
    strength: Array  # the size of the marks, at half size
    steep: Array  # on an edge, where a color is only a blur of two others
    tensor: Array  # their structure, at half size

    @classmethod
    def of(cls, lab: Array, opaque: Array) -> "Scales":
        soft = blur(lab, 0.7)
        masses = blur(lab, MASS_BLUR)
        marks = soft - masses
        strength = blur(cv2.pyrDown(length(marks)), 1.5)
        tensor = structure(soft, 0.3)
        return cls(
            lab, opaque, soft, masses, marks, strength, tensor[..., 2] > STEEP**2, blur(cv2.pyrDown(tensor), 2.0)
        )
