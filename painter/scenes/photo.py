"""A photo as a scene: its forms, in the artist's colors and marks."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, resized
from painter.brush.style import BrushStyle
from painter.brush.traits import ruled
from painter.color.oklab import to_lab, to_rgb
from painter.model.scene import MARGIN, Fill, Flow, Outline, Scene, Thing, new_shapes
from painter.scenes.geometry import box
from painter.scenes.request import SceneRequest
from painter.scenes.transport import ColorTransport
from painter.target.drawing import canvas_size

PHOTO = "photo"
COLOR_MOVE = 0.6  # of the way toward the amounts that the chain drew
OWN_DETAIL = 0.75  # of the photo's fine light and shade, which is what makes a face that face


def style_for_photo(style: BrushStyle) -> BrushStyle:
    """A photo has more detail than a drawn scene, so a flat hand needs more strokes for it."""
    return replace(style, strokes=round(style.strokes * (1 + 0.5 * style.flat + 4 * ruled(style.hand))))


def scene_of_photo(photo: Array, request: SceneRequest) -> Scene:
    aspect, supply, hand = request.aspect, request.supply, request.style.hand
    width, height = canvas_size(aspect)
    seen = to_lab(cv2.bilateralFilter(resized(_cropped(photo, aspect), width, height), 5, 18, 2))
    detail = seen - blur(seen, 3.0)
    leveled = _leveled(seen, supply.canvas_colors)
    moved = ColorTransport.between(leveled, supply.canvas_colors, COLOR_MOVE)(leveled)
    moved[..., 0] += np.float32(OWN_DETAIL) * (detail - (moved - blur(moved, 3.0)))[..., 0]

    areas = supply.color_areas
    typical = np.abs(areas.texture - hand.texture).argsort(kind="stable")[:1]
    shapes = new_shapes(1, fill=Fill.PICTURE, dx=aspect, flow=Flow.STREAM, angle=hand.slant, marks=0.8)
    name, seed = request.thing_seeds().next(PHOTO)
    outline = Outline.of([box(-MARGIN, -MARGIN, aspect + MARGIN, 1 + MARGIN)])
    color = tuple(to_rgb(moved.mean((0, 1))).tolist())
    thing = Thing(name, PHOTO, 1.0, color, seed, outline, shapes, to_rgb(moved))
    return Scene(aspect, request.seed, (thing,), areas.swatch[typical])


def without_photo(scene: Scene) -> Scene:
    """The scene as a painting keeps it. A shared file should show no more of a photo than its strokes do."""
    return replace(scene, things=tuple(replace(thing, picture=None) for thing in scene.things))


def _cropped(photo: Array, aspect: float) -> Array:
    """The middle of the photo, in the canvas's shape. It is never stretched."""
    height, width = photo.shape[:2]
    wide, tall = min(max(round(height * aspect), 1), width), min(max(round(width / aspect), 1), height)
    return photo[(height - tall) // 2 :, (width - wide) // 2 :][:tall, :wide]


def _leveled(lab: Array, wanted: Array) -> Array:
    """Halfway to the mean and spread of the wanted colors, which leaves the transport a shorter and smoother way."""
    some = lab[::8, ::8].reshape(-1, 3)
    gain = np.sqrt(np.clip(wanted.std(0) / (some.std(0) + 1e-3), 0.6, 2))
    return (lab - some.mean(0)) * gain + (some.mean(0) + wanted.mean(0)) / 2
