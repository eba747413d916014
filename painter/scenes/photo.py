"""A photo as a scene: its forms, in the artist's marks, and in colors between the artist's and its own."""

from dataclasses import replace

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import resized
from painter.brush.style import BrushStyle
from painter.brush.traits import ruled
from painter.color.oklab import to_lab
from painter.model.artist import Artist
from painter.model.recipe import USUAL_PHOTO_COLORS, Recipe
from painter.model.scene import MARGIN, Fill, Flow, Outline, Scene, Thing, new_shapes
from painter.scenes.geometry import box
from painter.scenes.request import SceneRequest
from painter.scenes.transport import ColorTransport, Recoloring, table_of, through
from painter.target.drawing import canvas_size

PHOTO = "photo"
ONE_INK = 0.012  # the spread of hues below which an artist works in a single color, and so does the photo
COLOR_MOVE = 0.8  # of the way toward the artist's amounts of color
OWN_DETAIL = 0.75  # of the photo's fine light and shade, which is what makes a face that face
SKIN_HUE = (0.62, 0.78)  # a direction in the a-b plane of OKLab; skin and hair of every shade lie near it
GUARDED = 3.6  # skin, hair and vivid things keep this many times as much of their own color as the rest
SURVEY = 5  # skin is looked for at every fifth pixel
WARMTH, KEY = 0.022, 0.035  # how far the light of one seed's painting strays, in hue and in lightness


def style_for_photo(style: BrushStyle) -> BrushStyle:
    """A photo has more detail than a drawn scene, so a flat hand needs more strokes for it."""
    return replace(style, strokes=round(style.strokes * (1 + 0.5 * style.flat + 4 * ruled(style.hand))))


def photo_colors(recipe: Recipe, artist: Artist, matrix_edited: bool) -> float:
    """How much of the photo's own color to keep. By default none for an edited matrix or an artist of one ink."""
    if recipe.photo_colors is not None:
        return recipe.photo_colors
    return 0.0 if matrix_edited or in_one_ink(artist) else USUAL_PHOTO_COLORS


def in_one_ink(artist: Artist) -> bool:
    return bool(artist.palette.lab[:, 1:].std(0).max() < ONE_INK)


def scene_of_photo(photo: Array, request: SceneRequest, own_colors: float) -> Scene:
    """`photo` is in the canvas's shape. A fourth channel is 0 where it is clear."""
    aspect, supply, hand, rng = request.aspect, request.supply, request.style.hand, request.color_rng()
    small = resized(photo, *canvas_size(aspect))
    seen = cv2.bilateralFilter(np.ascontiguousarray(small[..., :3]), 5, 18, 2)
    some, solid = seen[::6, ::6].reshape(-1, 3), small[::6, ::6, 3:].all(2).ravel()
    light = np.array([KEY, 0.5 * WARMTH, WARMTH]) * rng.uniform(-1, 1, 3) * bool(own_colors)
    change = _recoloring(to_lab(some[solid] if solid.any() else some), supply.canvas_colors, own_colors, light)
    moved = through(table_of(change), seen)
    before, after = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (seen, moved))
    lost = cv2.subtract(before, after, dtype=cv2.CV_16S)
    lost = (lost - cv2.blur(lost, (11, 11))) * round(16 * OWN_DETAIL) // 16
    moved = cv2.add(moved, cv2.merge([lost] * 3), dtype=cv2.CV_8U)

    areas, (name, seed) = supply.color_areas, request.thing_seeds().next(PHOTO)
    hand_rng = np.random.default_rng(seed)
    typical = hand_rng.permutation(np.abs(areas.texture - hand.texture).argsort(kind="stable")[:4])[:1]
    angle = hand.slant + hand_rng.uniform(-0.5, 0.5) * (1 - ruled(hand))
    skin = _skin_outlines(seen) if own_colors else []
    shapes = new_shapes(1 + bool(skin), fill=Fill.PICTURE, dx=aspect, flow=Flow.STREAM, angle=angle, marks=0.8)
    for field, value in {"polygons": len(skin), "edged": 0, "marks": 0.1}.items():
        shapes[field][1:] = value  # the artist's marks would show on skin as blotches
    outline = Outline.of([box(-MARGIN, -MARGIN, aspect + MARGIN, 1 + MARGIN), *skin])
    color = tuple(round(level) for level in cv2.mean(moved)[:3])
    return Scene(
        aspect, request.seed, (Thing(name, PHOTO, 1.0, color, seed, outline, shapes, moved),), areas.swatch[typical]
    )


def without_photo(scene: Scene) -> Scene:
    """The scene as a painting keeps it. A shared file should show no more of a photo than its strokes do."""
    return replace(scene, things=tuple(replace(thing, picture=None) for thing in scene.things))


def skin_likeness(lab: Array) -> Array:
    """From 0 to 1, how near each color's hue is to that of skin and hair."""
    chroma = np.sqrt(np.square(lab[..., 1:]).sum(-1))
    return np.clip(((lab[..., 1:] * SKIN_HUE).sum(-1) / (chroma + 0.004) - 0.35) / 0.3, 0, 1)


def _skin_outlines(photo: Array) -> list[Array]:
    """Around the patches that may be a face or a hand. Sand and walls have that color too, but are larger."""
    height = len(photo) // SURVEY + 1
    lab = to_lab(resized(photo, photo.shape[1] // SURVEY + 1, height))
    skin: Array = (skin_likeness(lab) > 0.8) & (lab[..., 1] > 0.008) & (lab[..., 0] > 0.3)
    skin = cv2.morphologyEx(skin.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    rings = cv2.findContours(cv2.dilate(skin, np.ones((2, 2), np.uint8)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    kept = [ring for ring in rings if cv2.contourArea(ring) > 20 and cv2.boundingRect(ring)[2] < 0.75 * skin.shape[1]]
    return [ring[:, 0] / height for ring in kept]


def _recoloring(colors: Array, wanted: Array, own: float, light: Array) -> Recoloring:
    """From the photo's `colors` toward the `wanted` ones, and then back by the share `own`."""
    gain = np.sqrt(np.clip(wanted.std(0) / (colors.std(0) + 1e-3), 0.6, 2))

    def leveled(lab: Array) -> Array:
        """Halfway to the wanted mean and spread, which leaves the transport a shorter and smoother way."""
        return (lab - colors.mean(0)) * gain + (colors.mean(0) + wanted.mean(0)) / 2

    transport, guard = ColorTransport.between(leveled(colors), wanted, COLOR_MOVE), min(GUARDED * own, 1)

    def change(lab: Array) -> Array:
        step = transport(leveled(lab)[None])[0] + light - lab
        chroma = np.sqrt(np.square(lab[:, 1:]).sum(1))
        warm = skin_likeness(lab)
        vivid, dark = np.clip((chroma - 0.08) / 0.06, 0, 1), np.clip((0.45 - lab[:, 0]) / 0.15, 0, 1)
        step[:, 1:] *= 1 - guard * np.maximum(0.9 * warm, 0.5 * vivid)[:, None]
        step[:, 0] *= 1 - guard * np.where(step[:, 0] < 0, 0.4 + 0.55 * warm, 0.2 * warm)
        step[:, 1] *= 1 - guard * dark * (step[:, 1] < 0) * (chroma < 0.03)  # black hair must not go green
        return lab + (1 - own) ** 0.5 * (1 - own**2) * step

    return change
