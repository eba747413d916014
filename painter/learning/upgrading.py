"""Gives the samples of a profile of version 1 or 2 what version 3 added: a picture, and its usable parts."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur
from painter.learning.features import at_working_size, with_forms, working_size
from painter.model.artist import PAINTED, PictureFeatures, Sample
from painter.readers.pictures.cropping import recropped
from painter.readers.source import Picture

STROKE_DETAIL, WIDEST_STROKE = 0.7, 64


def with_picture(sample: Sample) -> Sample:
    if (features := sample.features) is None or len(features.encoded):
        return sample
    if sample.crop:
        picture = recropped(sample, sample.crop.corners)
        working, opaque = at_working_size(picture)
    else:
        paint = features.thumbnail.min(2) < 255 if features.trace is None else None
        picture, working, opaque = Picture(sample.name, features.thumbnail, paint), _repainted(features), None
    found, kept = with_forms(features, picture, working, opaque), features.forms
    if kept and found.forms:
        found = replace(found, forms=replace(found.forms, chosen=kept.chosen) if kept.kind == PAINTED else kept)
    return replace(sample, features=found)


def _repainted(features: PictureFeatures) -> Array:
    """The thumbnail gives the masses, and the traced strokes all that is finer."""
    size, trace = working_size(features.hand.aspect), features.trace
    masses = cv2.resize(features.thumbnail, size, interpolation=cv2.INTER_CUBIC)
    if trace is None:
        return masses
    strokes = masses.copy()
    widths = (trace.width * size[1]).round().clip(1, WIDEST_STROKE).astype(int)
    for line, color, width in zip(trace.points * size[1], trace.color.tolist(), widths, strict=True):
        cv2.polylines(strokes, [line.astype(np.int32)], False, color, width)
    detail = strokes - blur(strokes.astype(np.float32), 1.8)
    return (masses + STROKE_DETAIL * detail).clip(0, 255).astype(np.uint8)
