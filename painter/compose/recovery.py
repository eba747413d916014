"""Recovers a finished painting's style and scene. No file keeps a scene's pictures, so they come from its pixels."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, dilated
from painter.brush.style import BrushStyle, style_of
from painter.compose import areas
from painter.model.hand import Hand
from painter.model.painting import Painting
from painter.model.scene import PHOTO, Fill, Scene
from painter.model.strokes import FREE
from painter.render.replay import render
from painter.scenes.geometry import canvas_box
from painter.scenes.photo import with_people
from painter.scenes.things import one_shape
from painter.target.shapes import ShapeStack

STRAYING = 7  # pixels by which a restyled thing may reach past its outline
REACHES = (481, 91), (161, 61), (61, 13), (15, 5)  # pixels across and down over which colors spread
FAINT = 0.01  # the share of a reach that must be known
RIM, GRAIN = 16, 9  # pixels around a gap, and 8-bit levels of their grain; with more, a face could be repeated


def style_of_painting(painting: Painting) -> BrushStyle:
    style = style_of(painting.hand or Hand(), painting.recipe)
    if painting.hand is None:  # format 1 kept none, but its strokes tell how crisp it was
        crisp = float((painting.strokes.region[: painting.first_strokes] != FREE).mean())
        style = replace(style, crisp=crisp, flat=crisp**4)
    return style.for_scene(painting.scene) if painting.scene else style


@lru_cache(maxsize=2)  # the window asks for it ahead of the next edit
def scene_of_painting(painting: Painting) -> Scene:
    """Its scene, in which any pictures are the painting's own pixels. With no scene, it is one picture."""
    scene, aspect = painting.scene, painting.aspect
    if scene is None:
        whole = one_shape(f"{PHOTO}-1", 1.0, painting.ground, canvas_box(aspect), fill=Fill.PICTURE)
        scene = Scene(aspect, 0, (whole,))
    if painting.layout == PHOTO:  # no file keeps where its people are
        scene = scene.holding([with_people(scene.things[0], unlit(painting)), *scene.things[1:]])
    return with_pictures(scene, painting)


def with_pictures(scene: Scene, painting: Painting, erased: Array | None = None) -> Scene:
    """Each pictured thing takes the painting's pixels where it shows. They are spread into the rest."""
    seen, things = unlit(painting), list(scene.things)
    if not any(thing.is_pictured for thing in things):
        return scene
    shown = ShapeStack.of(scene).thing_map(*seen.shape[1::-1])
    strays = areas.grown(~np.array([thing.is_pictured for thing in things])[shown], STRAYING)
    for place, thing in enumerate(things):
        own = shown == place
        if thing.is_pictured and own.any() and (erased is None or (own & erased).any()):
            kept = own & ~(strays if erased is None else strays | erased)
            inner, shapes = kept & ~areas.grown(~own, 3), thing.shapes.copy()
            for name, value in {"x": 0, "y": 0, "dx": seen.shape[1] / len(seen), "dy": 1}.items():
                shapes[name][shapes["fill"] == Fill.PICTURE] = value
            spread = _spread_into(seen, inner if inner.any() else own)
            things[place] = replace(thing, table=shapes, picture=np.where(kept[..., None], seen, spread))
    return scene.holding(things, lighting=0.0)


def _spread_into(pixels: Array, known: Array) -> Array:
    """Gaps take the colors around them, mostly from the sides since scenery lies level, and the grain beside them."""
    if not (rim := known & dilated(~known, 2 * RIM)).any():
        return pixels
    weighted = cv2.merge([*cv2.split(pixels), np.ones(rim.shape, np.uint8)]) * rim[..., None].astype(np.float32)
    broad = np.broadcast_to(pixels[rim].mean(0).astype(np.float32), pixels.shape)
    for reach in REACHES:
        near = cv2.blur(cv2.blur(weighted, reach), reach)
        broad = (near[..., :3] + FAINT * broad) / (near[..., 3:] + FAINT)
    columns, rows = np.arange(known.shape[1]), np.arange(len(known))[:, None]
    before = np.maximum.accumulate(np.where(known, columns, -len(columns)), 1)
    after = np.minimum.accumulate(np.where(known, columns, 2 * len(columns))[:, ::-1], 1)[:, ::-1]
    edge = np.where(columns - before <= after - columns, before, after)
    inward = RIM - abs(abs(edge - columns) % (2 * RIM) - RIM)  # to and fro
    source = (edge + np.sign(edge - columns) * inward).clip(0, len(columns) - 1)
    grain = cv2.subtract(pixels, blur(pixels, 3.0), dtype=cv2.CV_16S).clip(-GRAIN, GRAIN) * known[..., None]
    return (broad + grain[rows, source]).clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=2)
def unlit(painting: Painting) -> Array:
    """The painting's colors, without the relief or grain of its medium, at the size of a target."""
    width, height = canvas_size(painting.aspect)
    return render(replace(painting, medium="flat"), (width, height), view=(0, 0, width / height, 1))
