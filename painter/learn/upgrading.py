"""Gives the samples of a profile of version 1 or 2 what version 3 added: a picture, and its usable parts."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.encoding import encoded
from painter.base.fields import blur
from painter.learn.features import at_working_size, working_size
from painter.learn.forms.finding import forms_of
from painter.learn.forms.screening import screened
from painter.model.forms import PAINTED
from painter.model.sample import PictureFeatures, Sample
from painter.readers.pictures.cropping import recropped
from painter.readers.source import Picture

STROKE_DETAIL, WIDEST_STROKE = 0.7, 64
SHIFT = 4  # OpenCV draws at fractions of a pixel, in this many bits


def with_picture(sample: Sample) -> Sample:
    if (features := sample.features) is None or len(features.encoded):
        return sample
    if sample.crop:
        picture = recropped(sample, sample.crop.corners)
        working, opaque = at_working_size(picture)
    else:
        paint = features.thumbnail.min(2) < 255 if features.trace is None else None
        picture, working, opaque = Picture(sample.name, features.thumbnail, paint), _repainted(features), None
    screening, forms = screened(working, opaque), features.forms
    if forms is None or forms.kind == PAINTED:
        forms = replace(forms_of(picture, working, screening, features.hand), chosen=forms.chosen if forms else None)
    features = replace(
        features, forms=forms, encoded=encoded(working, opaque), usable=screening.usable, faceless=screening.faceless
    )
    return replace(sample, features=features)


def _repainted(features: PictureFeatures) -> Array:
    """The thumbnail gives the masses, and the traced strokes all that is finer."""
    size, trace = working_size(features.hand.aspect), features.trace
    masses = cv2.resize(features.thumbnail, size, interpolation=cv2.INTER_CUBIC)
    if trace is None:
        return masses
    strokes = masses.copy()
    points = np.round(trace.points * size[1] * 2**SHIFT).astype(np.int32)
    for line, width, color in zip(points, (trace.width * size[1]).tolist(), trace.color.tolist(), strict=True):
        cv2.polylines(strokes, [line], False, color, min(max(round(width), 1), WIDEST_STROKE), cv2.LINE_8, SHIFT)
    detail = strokes - blur(strokes.astype(np.float32), 1.8)
    return (masses + STROKE_DETAIL * detail).clip(0, 255).astype(np.uint8)
