"""Gives one thing of a scene another color."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import blur, length
from painter.color.names import rgb_of
from painter.color.oklab import to_lab, to_rgb
from painter.model.kinds import STANDING, kind_of
from painter.model.scene import Scene, Thing

KEPT = np.array([0.75, 0.35, 0.35], np.float32)  # of the thing's own changes of lightness and hue
SHADOWS = (-0.26, -0.14)  # this much darker than the rest, a trunk, hull or shadow keeps all or none of its color
HALO = (0.05, 0.11)  # the distances inside a picture's outline over which it is less and less likely to be sky
SKY_LIKE = (0.07, 0.12)  # the same, for its difference from the sky behind it


def recolored(scene: Scene, thing: Thing, color: str) -> Scene:
    """The thing's main color becomes this one. It keeps its light and shade, and its key lines."""
    rgb, shapes = rgb_of(color), thing.shapes.copy()
    for end in ("start", "end"):
        shapes[end] = np.where(
            shapes["key"][:, None] > 0, shapes[end], to_lab(to_rgb(_turned(shapes[end], thing, rgb)))
        )
    picture = None if thing.picture is None else to_rgb(_turned(to_lab(thing.picture), thing, rgb))
    new = replace(thing, color=tuple(rgb.tolist()), table=shapes, picture=picture)
    things = [new if each is thing else each for each in scene.things]
    if thing.kind == "sky" and picture is not None:
        things = [each if each is new else _without_halo(each, thing, rgb) for each in things]
    return replace(scene, things=tuple(things))


def _turned(colors: Array, thing: Thing, rgb: Array) -> Array:
    main = to_lab(np.array(thing.color, np.uint8))
    new = to_lab(rgb) + (colors - main) * KEPT
    if kind_of(thing.kind) not in STANDING:
        return new
    return colors + (new - colors) * np.interp(colors[..., :1] - main[0], SHADOWS, (0, 1))


def _without_halo(land: Thing, sky: Thing, rgb: Array) -> Thing:
    """A picture that is cut out along a skyline brings a rim of its own sky along, which must turn with the rest."""
    if land.picture is None or sky.picture is None or land.kind != "distance":
        return land
    (height, width), own, behind = land.picture.shape[:2], land.shapes[0], sky.shapes[0]
    corner, pixel = np.array([own["x"], own["y"]]), np.array([own["dx"] / width, own["dy"] / height])
    inside = np.zeros((height + 1, width), np.uint8)  # with a row above, which lies outside
    for polygon in land.outline.polygons():
        cv2.fillPoly(inside[1:], [np.round((polygon - corner) / pixel).astype(np.int32)], 1)
    depth = cv2.distanceTransform(inside, cv2.DIST_L2, cv2.DIST_MASK_5)[1:] * pixel[1]

    sky_pixel = np.array([behind["dx"], behind["dy"]]) / sky.picture.shape[1::-1]
    placing = np.column_stack([np.diag(pixel / sky_pixel), (corner - (behind["x"], behind["y"])) / sky_pixel])
    air = cv2.warpAffine(
        sky.picture, placing, (width, height), flags=cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    colors = to_lab(land.picture)
    share = np.interp(depth, HALO, (1, 0)) * np.interp(
        length(blur(colors, 1.0) - blur(to_lab(air), 6.0)), SKY_LIKE, (1, 0)
    )
    picture, rim = land.picture.copy(), share > 0
    picture[rim] = to_rgb(colors[rim] + share[rim, None] * (_turned(colors[rim], sky, rgb) - colors[rim]))
    return replace(land, picture=picture)
