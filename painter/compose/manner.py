"""Redraws a scene's picture in the manner of a mood's samples."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import BrushStyle
from painter.compose.mood import Mood
from painter.model.sample import PictureFeatures
from painter.model.scene import Scene
from painter.model.target import ScenePicture
from painter.restyle.restyling import Manner, restyled
from painter.target.regions import as_printed

PRINTED = 0.7  # of the usual strength, for a photo after a printmaker who has no key lines
MOST_SAMPLES = 4
ENOUGH = 1.2  # whole samples' worth of usable parts; with less, others of the artist's help


def in_manner(
    picture: ScenePicture, scene: Scene, mood: Mood, style: BrushStyle, strength: float, draft: bool
) -> ScenePicture:
    """Prints, engravings and flat art keep their exact line, so in them only a picture from elsewhere is redrawn."""
    pixels, freedom = picture.pixels, picture.freedom * np.float32(strength)
    if style.keeps_line:
        foreign = picture.pictured & (style.is_print and strength > 0 and not scene.samples)
        pixels = np.where(foreign[..., None], as_printed(pixels, style.lined), pixels) if foreign.any() else pixels
        freedom *= foreign * np.float32(PRINTED * (1 - style.lined))
    if freedom.any() and (samples := _samples_for(mood)):
        pixels = _restyled(
            pixels.tobytes(), freedom.tobytes(), len(pixels), samples, scene.seed, scene.own_colors, draft
        )
    return replace(picture, pixels=pixels)


def _samples_for(mood: Mood) -> tuple[tuple[PictureFeatures, float], ...]:
    """The mood's weightiest pictures, with their weights. If little of them is usable, those nearest in color too."""
    samples, chosen = mood.artist.samples, list[tuple[PictureFeatures, float]]()
    pictured = any(sample.features for sample in samples)
    for place in np.lexsort((-mood.kinship, -mood.weights)) if pictured else ():
        enough = sum(features.usable.mean() for features, _ in chosen) >= ENOUGH
        if len(chosen) == MOST_SAMPLES or (enough and not mood.weights[place]):
            break
        if (features := samples[place].features) and features.usable.any():
            chosen.append((features, 1 + float(mood.weights[place] == mood.weights.max())))
    return tuple(chosen)


@lru_cache(maxsize=4)  # so that a setting which leaves the picture alone does not restyle it again
def _restyled(
    pixels: bytes,
    strengths: bytes,
    height: int,
    samples: tuple[tuple[PictureFeatures, float], ...],
    seed: int,
    keep_colors: float,
    draft: bool,
) -> Array:
    features, weights = zip(*samples, strict=True)
    manner = Manner([each.picture for each in features], [each.usable for each in features], weights)
    picture, strength = np.frombuffer(pixels, np.uint8), np.frombuffer(strengths, np.float32).reshape(height, -1)
    return restyled(picture.reshape(height, -1, 3), manner, strength, seed=seed, keep_colors=keep_colors, draft=draft)
