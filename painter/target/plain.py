"""Draws a scene as a plain picture.

Each pixel depends only on the shapes near it, and on noise that belongs to the canvas. So a change to one thing leaves
the rest of the picture as it was, apart from that thing's shadow and reflection.
"""

from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, noise, resized, square, window_of
from painter.color.oklab import to_lab, to_rgb
from painter.model.kinds import HELD
from painter.model.scene import Fill, Scene, stream_level
from painter.model.target import ScenePicture
from painter.target.shapes import Drawing, ShapeStack

MOTTLES = ((0.75, 70, 34), (0.6, 20, 12))  # the strength, width and height of the noise that mottles a shape
RIPPLE, MEANDER, STREAKS = (1.0, 36, 3), (0.01, 40, 30), (0.7, 80, 24)  # the same, for water and for the current
BANDS = ((0.9, 75), (0.7, 31))  # the strength and frequency of the light and dark bands along the current
HELD_AROUND = 5  # pixels around a thing that are held with it, so that its outline stays


@lru_cache(maxsize=3)  # drafts and edits start from the scene of the painting shown
def plain(scene: Scene, size: tuple[int, int] | None = None) -> ScenePicture:
    (width, height), stack = size or canvas_size(scene.aspect), ShapeStack.of(scene)
    drawing, rng = stack.outlined(width, height), np.random.default_rng(scene.seed)
    owner = drawing.owner.clip(0, out=drawing.owner)
    _lay_pictures(scene, stack.in_pixels(height), drawing)
    stream, bands = _current(scene, width, height, rng)
    mottle, ripple = np.add(*(_noise(rng, owner, *each) for each in MOTTLES)), _noise(rng, owner, *RIPPLE)
    color = stack.shaded(drawing._replace(stream=stream, bands=bands, mottle=mottle, ripple=ripple)).color
    if scene.focus and scene.lighting:
        color[..., 0] += _lighting(scene, width, height)

    by_kind = np.array([HELD.get(thing.category, 0) for thing in scene.things], np.float32)
    held = cv2.dilate(np.maximum(stack.shapes["held"], by_kind[stack.thing]).take(owner), square(HELD_AROUND))
    pictured, brush = (stack.shapes["fill"] == Fill.PICTURE).take(owner), stack.shapes["brush"].take(owner)
    return ScenePicture(to_rgb(color), stack.thing.take(owner), 1 - blur(held, 2.0), pictured, drawing.angle, brush)


def _noise(rng: Generator, like: Array, strength: float, across: float, down: float) -> Array:
    return strength * noise(rng, like.shape[1], len(like), across, down)


def _lay_pictures(scene: Scene, stack: ShapeStack, drawing: Drawing) -> None:
    pixels = np.zeros(drawing.pictures.shape, np.uint8)
    places = np.flatnonzero(stack.shapes["fill"] == Fill.PICTURE)
    for place in places:
        shape, thing = stack.shapes[place], scene.things[stack.thing[place]]
        picture = np.array([[thing.color]], np.uint8) if thing.picture is None else thing.picture
        shown = (drawing.owner == place).view(np.uint8)
        left, top, wide, tall = box = cv2.boundingRect(shown)
        if wide and shape["dx"] and shape["dy"]:
            across, down = shape["dx"] / picture.shape[1], shape["dy"] / picture.shape[0]
            placing = [[across, 0, shape["x"] - left + (across - 1) / 2], [0, down, shape["y"] - top + (down - 1) / 2]]
            laid = cv2.warpAffine(picture, np.array(placing, float), (wide, tall), borderMode=cv2.BORDER_REFLECT)
            cv2.copyTo(laid, shown[window_of(box)], pixels[window_of(box)])
    if len(places):
        drawing.pictures[:] = to_lab(pixels)


def _lighting(scene: Scene, width: int, height: int) -> Array:
    """A pool of light at the focus, and shade toward the foot of the picture."""
    y, x = np.mgrid[0:1:24j, 0 : scene.aspect : 32j]
    across, down = scene.focus
    pool = np.exp(-np.square((x - across) / (0.45 * scene.aspect)) - np.square((y - down) / 0.3))
    light = 0.5 * pool - 0.55 * y**4 * (0.4 + np.abs(x - across) / scene.aspect)
    return resized((scene.lighting * (light - light.mean())).astype(np.float32), width, height)


def _current(scene: Scene, width: int, height: int, rng: Generator) -> tuple[Array, Array]:
    """The direction of the scene's current, and bands of light and dark that run with it."""
    y, x = np.mgrid[: height // 3 + 2, : width // 3 + 2].astype(np.float32) / (height // 3 + 2)
    level = blur(stream_level(scene.eddies, scene.drift, x, y) + _noise(rng, x, *MEANDER), 1.0)
    down, across = (resized(np.gradient(level, axis=axis), width, height) for axis in (0, 1))
    waves = sum(strength * np.sin(frequency * level.astype(float)) for strength, frequency in BANDS)
    bands = resized(np.asarray(waves * (0.8 if len(scene.eddies) else 0.25), np.float32), width, height)
    return cv2.phase(down, -across), bands + _noise(rng, bands, *STREAKS)
