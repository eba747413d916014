"""A photo as the layout: its forms, in the artist's colors and marks."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, length, noise, resized, structure
from painter.color.oklab import nearest, to_lab
from painter.compose.geometry import box
from painter.compose.harmony import Harmony
from painter.compose.manner import Manner
from painter.compose.staging import canvas_size, marked
from painter.compose.stock import Stock
from painter.compose.study import Study
from painter.model.strokes import Regions

PHOTO = "photo"
HARMONY = 0.6
OWN_DETAIL = 0.75  # of the photo's fine light and shade, which is what makes a face that face
FINE = 0.022  # the strength of detail, in OKLab, that halves the brush


def manner_for_photo(manner: Manner) -> Manner:
    """A photo has no regions to fill, so even a flat hand must draw it stroke by stroke."""
    more = 0.85 / (1 - 0.55 * manner.flat) * (2 if manner.hand.ruled > 0.55 else 1)
    return replace(
        manner,
        flat=0.3 * manner.flat,
        crisp=0.0,
        radius=manner.radius * (1 - 0.2 * manner.flat),
        strokes=round(manner.strokes * more),
    )


def study_of_photo(photo: Array, aspect: float, stock: Stock, manner: Manner, rng: Generator) -> Study:
    width, height = canvas_size(aspect)
    seen = to_lab(cv2.bilateralFilter(resized(_cropped(photo, aspect), width, height), 5, 18, 2))
    detail = seen - blur(seen, 3.0)
    leveled = _leveled(seen, stock.atoms)
    moved = Harmony.between(leveled, stock.atoms, HARMONY)(leveled)
    form = moved + np.float32(OWN_DETAIL) * (detail - (moved - blur(moved, 3.0))) * np.array([1, 0, 0], np.float32)
    openness = 1 / (1 + blur(length(detail), 4.0) / FINE)

    drift = manner.hand.slant + (0.25 + 0.5 * manner.swirl) * noise(rng, width, height, 90, 90)
    tensor = structure(form, 2.0)
    tensor += 0.3 * blur(tensor, 9.0)
    tensor[..., :2] += 4e-6 * np.dstack([np.cos(2 * drift), np.sin(2 * drift)])
    angle = angle_of(tensor)
    passage = nearest(form[::4, ::4], stock.color_areas.color)
    passage = passage.repeat(4, 0).repeat(4, 1)[:height, :width].copy()
    tamed = np.minimum(manner.hand.texture / (stock.color_areas.texture + 1e-4), 1)
    color = marked(form, angle, passage, openness**1.5 * tamed[passage], stock.color_areas, manner, rng)
    whole = Regions(box(0, 0, aspect, 1), np.array([0, 4]), np.array([0]))
    label = np.zeros((height, width), np.int16)
    return Study(color, form, angle, 0.25 + 1.5 * openness, label, whole, color.mean((0, 1))[None])


def _cropped(photo: Array, aspect: float) -> Array:
    """The middle of the photo, in the canvas's shape. It is never stretched."""
    height, width = photo.shape[:2]
    wide, tall = min(max(round(height * aspect), 1), width), min(max(round(width / aspect), 1), height)
    return photo[(height - tall) // 2 :, (width - wide) // 2 :][:tall, :wide]


def _leveled(lab: Array, atoms: Array) -> Array:
    """Halfway to the stock's mean and spread, which leaves the transport a shorter and smoother way."""
    some = lab[::8, ::8].reshape(-1, 3)
    gain = np.sqrt(np.clip(atoms.std(0) / (some.std(0) + 1e-3), 0.6, 2))
    return (lab - some.mean(0)) * gain + (some.mean(0) + atoms.mean(0)) / 2
