"""Everything that is learned from one picture before there is a palette, and what it can lend to the layout `own`."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array, thinned
from painter.base.encoding import encoded
from painter.base.fields import WORKING_PIXELS, blur, filled_in, fitted, resized
from painter.brush.style import style_of
from painter.color.oklab import VIVID, nearest, to_lab
from painter.learning.flat_art.inks import without_blur
from painter.learning.flat_art.kinds import trace_flat_art
from painter.learning.forms.screening import screened
from painter.learning.forms.views import NO_SKYLINE, find_skyline
from painter.learning.measures import Scales, find_color_areas, measure_hand
from painter.learning.trace import trace
from painter.model.artist import PAINTED, PATTERN, PEOPLE, VIEW, Forms, PictureFeatures
from painter.model.recipe import Recipe
from painter.readers.source import Picture

THUMBNAIL_SIDE = 224
LARGE_BLOCK = 31 * 2**20  # bytes
LEAST_SIDE = 64

RISKY, PLAIN = -2.6, -6.0  # the most risk for a sample to lend, and to lend among pictures of people
LEAST_USABLE, CROWDED = 0.45, 0.058
LEAST_CONTRAST = 0.035  # in OKLab
MASS, UNMASSED = 4.5, 0.15  # a pattern has less than this share of its color in masses of this many pixels


def observe(picture: Picture) -> PictureFeatures:
    # Once glibc has seen a block this large freed, it reuses its memory, where it would map each array afresh.
    # This is for programs that import Painter, which `process.tune_memory` leaves alone.
    np.empty(LARGE_BLOCK, np.uint8)
    working, opaque = at_working_size(picture)
    scales = Scales(working, opaque)
    if picture.order is None:
        strokes, areas = trace(working, scales)
        colors = without_blur(strokes.color, picture)
        strokes = replace(strokes, color=colors)
    else:
        strokes, colors, areas = None, picture.order, _areas_of(picture.order, scales)
    hand = measure_hand(scales, picture.pixels.shape[1] / len(picture.pixels))
    features = PictureFeatures(_thumbnail(picture.on_paper()), colors, areas, strokes, find_color_areas(scales), hand)
    return with_forms(features, picture, working, opaque)


def working_size(aspect: float) -> tuple[int, int]:
    """The size at which a sample is measured and kept."""
    return fitted(np.clip(aspect, 1 / 40, 40), WORKING_PIXELS, LEAST_SIDE)


def at_working_size(picture: Picture) -> tuple[Array, Array | None]:
    """Its pixels, and where they are opaque."""
    height, width = picture.pixels.shape[:2]
    size = working_size(width / height)

    def scaled(image: Array) -> Array:
        """Enlarging a tiny picture must not invent blends of its colors."""
        if 9 * width * height > WORKING_PIXELS:
            return resized(image, *size)
        return cv2.resize(image, size, interpolation=cv2.INTER_NEAREST_EXACT)

    if picture.opaque is None:
        return scaled(picture.pixels), None
    cover = scaled(picture.opaque.astype(np.float32))
    return scaled(filled_in(picture.pixels, picture.opaque)), cover >= min(0.5, cover.max())


def _thumbnail(pixels: Array) -> Array:
    scale = min(THUMBNAIL_SIDE / max(pixels.shape), 1)
    return resized(pixels, *(max(round(side * scale), 1) for side in pixels.shape[1::-1]))


def _areas_of(order: Array, scales: Scales) -> Array:
    """The marks of a drawing share the pixels that are nearest their color."""
    colors, which, marks = np.unique(order, axis=0, return_inverse=True, return_counts=True)
    seen = scales.lab[scales.opaque]
    pixels = np.bincount(nearest(thinned(seen, 4000), to_lab(colors)), minlength=len(colors))
    return (pixels / pixels.sum() / marks)[which.ravel()]


def with_forms(features: PictureFeatures, picture: Picture, working: Array, opaque: Array | None) -> PictureFeatures:
    """Adds what it can lend (its traced shapes, pieces of itself, or nothing), the working picture and its maps."""
    screening, hand = screened(working, opaque), features.hand
    features = replace(features, encoded=encoded(working, opaque), usable=screening.usable, faceless=screening.faceless)
    flat = trace_flat_art(picture, screening.suspect)
    if flat.art:
        return replace(features, forms=replace(flat, plain=True))
    colors = to_lab(resized(working, *fitted(working.shape[1] / len(working), 80 * 60, 8)))[2:-2, 2:-2] * VIVID
    whole, masses = (each.var((0, 1), float).sum() for each in (colors, blur(colors, MASS)))
    even = masses < UNMASSED * whole
    skyline = NO_SKYLINE if even else find_skyline(working, screening.usable, hand)
    kind = PATTERN if even else VIEW if len(skyline) else PAINTED
    objections = {
        PEOPLE: screening.risk > RISKY,
        "it is neither an open view nor a pattern": kind == PAINTED,
        "too little of it is safe to use": screening.usable.mean() < LEAST_USABLE,
        "small figures may hide in it": kind == VIEW and screening.crowding > CROWDED,
        "its forms are too faint": whole < LEAST_CONTRAST**2,
    }
    objection = next((reason for reason, holds in objections.items() if holds), flat.objection)
    plain, printed = screening.risk < PLAIN, style_of(hand, Recipe()).keeps_line
    return replace(features, forms=Forms(kind, objection, plain, printed=printed, skyline=skyline))
