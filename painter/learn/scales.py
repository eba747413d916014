"""A picture split by scale: its masses, and the marks laid over them."""

from dataclasses import dataclass

import cv2

from painter.base.arrays import Array
from painter.base.fields import blur, length, structure

MASS_BLUR = 5.0


@dataclass(frozen=True, eq=False)
class Scales:
    lab: Array
    opaque: Array
    soft: Array  # without the grain of canvas, paper or camera
    masses: Array
    marks: Array  # soft less masses
    strength: Array  # the size of the marks, at half size
    tensor: Array  # their structure, at half size

    @classmethod
    def of(cls, lab: Array, opaque: Array) -> "Scales":
        soft = blur(lab, 0.7)
        masses = blur(lab, MASS_BLUR)
        marks = soft - masses
        strength = blur(cv2.pyrDown(length(marks)), 1.5)
        return cls(lab, opaque, soft, masses, marks, strength, blur(cv2.pyrDown(structure(soft, 1.0)), 2.0))
