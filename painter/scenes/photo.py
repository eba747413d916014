"""A photo as a scene: the part that the canvas shows, in colors between the artist's and its own, with people held."""

import threading
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import (
    blur,
    canvas_aspect,
    canvas_size,
    contours,
    dilated,
    eroded,
    fitted,
    length,
    resized,
    rings_of,
)
from painter.brush.style import PAPER as WHITE
from painter.color.oklab import VIVID, chroma_of, to_lab, to_rgb
from painter.color.recoloring import Recoloring, recolored, transport
from painter.model.artist import Artist
from painter.model.scene import MARGIN, PAPER, PHOTO, Fill, Flow, Outline, Scene, Thing, new_shapes
from painter.scenes.geometry import arc, canvas_box, joined, lengths, points
from painter.scenes.request import SceneRequest
from painter.scenes.things import one_shape

SAME_SHAPE = 0.04  # a crop that loses less than this is taken from the middle
FACE_PIXELS, SURVEY_PIXELS = 480 * 360, 96 * 72
HEAD = (-0.45, -0.55), (1.45, 1.3)  # the corners of the room that a head needs, where its face runs from 0 to 1
BEST_PLACE = 0.5, 0.38  # in the crop, for a face

ONE_INK = 0.012  # the spread of hues below which an artist works in a single color, and so does the photo
COLOR_MOVE = 0.8  # of the way toward the artist's amounts of color
SKIN_HUE = (0.62, 0.78)  # a direction in the a-b plane of OKLab; skin and hair of every shade lie near it
GUARDED = 3.6  # skin, hair and vivid things keep this many times as much of their own color as the rest
SURVEY = 5  # skin is looked for at every fifth pixel
HELD_SKIN, HELD_FACE = 0.35, 0.5  # how far each is kept from being restyled
STRAY = 0.035, 0.011, 0.022  # in OKLab, how far the light of one seed's painting strays
OUTLINE_PIXELS = 1200 * 900  # the size at which the edge of a cut-out is traced
SURE_FACE = 4  # overlapping detections; fewer are as often foliage or cloud
SMALLEST_FACE, GROWTH = 46, 1.25  # pixels; a smaller face is left to the search for lone figures
_loaded = threading.local()  # a cascade cannot serve two threads


def crop_of(photo: Array, aspect: float, chosen: tuple[float, ...] = ()) -> tuple[float, ...]:
    """The largest box of the canvas's shape in the `chosen` one; or with none, the one that best keeps the subject.

    A box is left, top, right and bottom, as shares of the photo.
    """
    low, high = np.reshape(chosen or (0, 0, 1, 1), (2, 2))
    shape = points(aspect * photo.shape[0] / photo.shape[1], 1)
    size = shape * ((high - low) / shape).min()
    free = not chosen and size.min() < 1 - SAME_SHAPE
    start = _best_start(np.ascontiguousarray(photo[..., :3]), size) if free else (low + high - size) / 2
    return tuple(np.append(start, start + size).clip(0, 1).tolist())


def cropped(photo: Array, crop: tuple[float, ...]) -> Array:
    height, width = photo.shape[:2]
    left, top, right, bottom = np.round(np.multiply(crop, (width, height) * 2)).astype(int).tolist()
    left, top = min(left, width - 1), min(top, height - 1)
    return photo[top : max(bottom, top + 1), left : max(right, left + 1)]


def _best_start(photo: Array, size: Array) -> Array:
    """The top left corner of the crop of this size that holds the most interest, and whole heads."""
    aspect = canvas_aspect(photo)
    starts, small = np.linspace(0, 1 - size, 49), resized(photo, *fitted(aspect, FACE_PIXELS))
    interest = _interest(resized(small, *fitted(aspect, SURVEY_PIXELS, 2))).astype(float) + 1e-12
    merit = size.prod() / interest.mean() * np.array([cropped(interest, (*at, *at + size)).mean() for at in starts])
    merit -= 0.1 * lengths(starts + size / 2 - 0.5)
    boxes, sure = find_faces(small)
    faces = np.reshape([face for face in boxes[sure] if _has_skin(small, *face)], (-1, 2, 2)) / small.shape[1::-1]
    for corner, sides in faces:
        low, high = (corner + HEAD * sides).clip(0, 1)
        shown = ((np.minimum(starts + size, high) - np.maximum(starts, low)).clip(0) / (high - low)).prod(1)
        offset = np.abs((corner + sides / 2 - starts) / size - BEST_PLACE).clip(0, 0.5).sum(1)
        merit += sides[0] / faces[:, 1, 0].max() * (4 * shown**3 - 1.2 * offset)
    return starts[merit.argmax()]


def _has_skin(photo: Array, left: int, top: int, wide: int, tall: int) -> bool:
    """Foliage and rock often pass for a face, but they are seldom as red as skin. A gray photo gives no clue."""
    red, green, *_ = cv2.mean(photo[top + tall // 4 :, left + wide // 4 :][: tall // 2, : wide // 2])
    return red >= green - 1


def _interest(photo: Array) -> Array:
    """High where there is sharp detail in a color that the photo's edges lack."""
    lab = to_lab(photo) * VIVID
    rim = np.concatenate([lab[0, ::3], lab[::3, 0], lab[::3, -1], lab[-1, ::9]])
    unusual = np.sqrt(np.sort(np.square(lab[:, :, None] - rim).sum(3), axis=2)[..., : len(rim) // 6 + 1].mean(2))
    return np.square(blur(unusual, 1.5)) * (0.01 + blur(length(lab - blur(lab, 1.0)), 2.0))


def in_one_ink(artist: Artist) -> bool:
    return bool(artist.palette.lab[:, 1:].std(0).max() < ONE_INK)


def scene_of_photo(photo: Array, own_colors: float, request: SceneRequest) -> Scene:
    """`photo` is in the canvas's shape. A fourth channel is 0 where it is clear."""
    aspect, (name, seed) = request.aspect, request.thing_seeds().next(PHOTO)
    small = resized(photo, *canvas_size(aspect))
    seen = cv2.bilateralFilter(np.ascontiguousarray(small[..., :3]), 5, 18, 2)
    some, solid = seen[::6, ::6].reshape(-1, 3), small[::6, ::6, 3:].all(2).ravel()
    light = np.random.default_rng(request.color_seed).uniform(-1, 1, 3) * STRAY * bool(own_colors)
    change = _recoloring(to_lab(some[solid] if solid.any() else some), request.supply.canvas_colors, own_colors, light)
    moved = recolored(seen, change) if own_colors < 1 else seen

    shapes = new_shapes(1, fill=Fill.PICTURE, dx=aspect, flow=Flow.STREAM, angle=request.style.hand.slant)
    outline = Outline.of([canvas_box(aspect)])
    whole = Thing(name, PHOTO, 1.0, tuple(map(round, cv2.mean(moved)[:3])), seed, outline, shapes, moved)
    things = [with_people(whole, seen)]
    if photo.shape[2] > 3 and solid.any():
        things.append(clear_paper(_clear_polygon(photo[..., 3].copy(), aspect)))
    return Scene(aspect, request.seed, tuple(things), own_colors=own_colors)


def with_people(photo: Thing, pixels: Array) -> Thing:
    """With a shape for the skin in these pixels and one for the faces, in place of any that it had."""
    skin, faces, shapes = _skin_outlines(pixels), _face_outlines(pixels), photo.shapes[:1].repeat(3)
    shapes["polygons"] = 1, len(skin), len(faces)
    shapes["held"], shapes["edged"] = (0, HELD_SKIN, HELD_FACE), (1, 0, 0)
    return replace(photo, outline=Outline.of([photo.outline.polygons()[0], *skin, *faces]), table=shapes)


def clear_paper(polygon: Array) -> Thing:
    """The clear part of a photo, which lies over the rest."""
    return one_shape(f"{PAPER}-1", 0.0, to_rgb(WHITE), polygon, start=WHITE, end=WHITE)


def _clear_polygon(alpha: Array, aspect: float) -> Array:
    alpha = resized(alpha, *fitted(aspect, OUTLINE_PIXELS))
    rings = rings_of(np.pad(dilated(alpha < 128, 2), 4, "edge"))
    corners = [(cv2.approxPolyDP(ring, 0.9, True)[:, 0] - 4) / alpha.shape[::-1] * (aspect, 1) for ring in rings]
    return joined([np.full((1, 2), -MARGIN), *corners])


def _skin_likeness(lab: Array) -> Array:
    """From 0 to 1, how near each color's hue is to that of skin and hair."""
    return np.clip(((lab[..., 1:] * SKIN_HUE).sum(-1) / (chroma_of(lab) + 0.004) - 0.35) / 0.3, 0, 1)


def _skin_outlines(photo: Array) -> list[Array]:
    """Around the patches that may be a face or a hand. Sand and walls have that color too, but are larger."""
    height = len(photo) // SURVEY + 1
    lab = to_lab(resized(photo, photo.shape[1] // SURVEY + 1, height))
    skin = (_skin_likeness(lab) > 0.8) & (lab[..., 1] > 0.008) & (lab[..., 0] > 0.3)
    rings = contours(dilated(eroded(dilated(skin)), 2))
    return [ring / height for ring in rings if cv2.contourArea(ring) > 20 and np.ptp(ring[:, 0]) < 0.75 * skin.shape[1]]


def _face_outlines(photo: Array) -> list[Array]:
    boxes = find_faces(photo)[0] / len(photo)
    return [arc(left + wide / 2, top + tall / 2, 0.55 * wide, 0.7 * tall) for left, top, wide, tall in boxes]


def _recoloring(colors: Array, wanted: Array, own: float, light: Array) -> Recoloring:
    """From the photo's `colors` toward the `wanted` ones, and then back by the share `own`."""
    gain = np.sqrt(np.clip(wanted.std(0) / (colors.std(0) + 1e-3), 0.6, 2))

    def leveled(lab: Array) -> Array:
        """Halfway to the wanted mean and spread, which leaves the transport a shorter and smoother way."""
        return (lab - colors.mean(0)) * gain + (colors.mean(0) + wanted.mean(0)) / 2

    toward, guard = transport(leveled(colors), wanted, COLOR_MOVE), min(GUARDED * own, 1)

    def change(lab: Array) -> Array:
        step = toward(leveled(lab)) + light - lab
        chroma, warm = chroma_of(lab), _skin_likeness(lab)
        vivid, dark = np.clip((chroma - 0.08) / 0.06, 0, 1), np.clip((0.45 - lab[:, 0]) / 0.15, 0, 1)
        step[:, 1:] *= 1 - guard * np.maximum(0.9 * warm, 0.5 * vivid)[:, None]
        step[:, 0] *= 1 - guard * np.where(step[:, 0] < 0, 0.4 + 0.55 * warm, 0.2 * warm)
        step[:, 1] *= 1 - guard * dark * (step[:, 1] < 0) * (chroma < 0.03)  # black hair must not go green
        return lab + (1 - own) ** 0.5 * (1 - own**2) * step

    return change


def find_faces(pixels: Array) -> tuple[Array, Array]:
    """The left, top, width and height of all that may be a face, and whether each surely is one.

    They are found by the cascade of Viola and Jones (2001) that ships inside OpenCV.
    """
    if not hasattr(_loaded, "cascade"):
        # Read here, since OpenCV cannot open a path with letters outside ASCII on Windows.
        text = (Path(cv2.__file__).parent / "data" / "haarcascade_frontalface_alt2.xml").read_text("utf-8")
        storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        _loaded.cascade = cv2.CascadeClassifier()
        _loaded.cascade.read(storage.getFirstTopLevelNode())
    gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    boxes, votes = _loaded.cascade.detectMultiScale2(gray, GROWTH, 1, minSize=(SMALLEST_FACE - 2,) * 2)
    return np.reshape(boxes, (-1, 4)).astype(int), np.reshape(votes, -1) >= SURE_FACE
