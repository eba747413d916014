"""Redraws a scene's picture in the manner of a mood's samples."""

from dataclasses import replace
from zlib import crc32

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
KEPT_COLORS = 0.5  # the least share of the scene's broad colors that stays, so that leaves stay green
KEPT = 4  # restyled pictures

Samples = tuple[tuple[PictureFeatures, float], ...]
_kept: dict[tuple, Array] = {}


def in_manner(
    picture: ScenePicture, scene: Scene, mood: Mood, style: BrushStyle, strength: float, draft: bool
) -> ScenePicture:
    """Prints, engravings and flat art keep their exact line, so in them only a picture from elsewhere is redrawn."""
    pixels, freedom = picture.pixels, picture.freedom * np.float32(strength)
    if style.keeps_line:
        foreign = picture.pictured & (style.is_print and strength > 0 and not scene.samples)
        pixels = np.where(foreign[..., None], as_printed(pixels, style.lined), pixels) if foreign.any() else pixels
        freedom *= foreign * np.float32(PRINTED * (1 - style.lined))
    if freedom.any() and (samples := _samples_for(mood, scene)):
        pixels = _restyled(pixels, freedom, samples, scene, draft)
    return replace(picture, pixels=pixels)


def _samples_for(mood: Mood, scene: Scene) -> Samples:
    """The pictures of the mood and the scene, with weights. If little of them is usable, those like them too."""
    samples, chosen = mood.artist.samples, list[tuple[PictureFeatures, float]]()
    if not any(sample.features for sample in samples):
        return ()
    weights = np.maximum(mood.weights, np.isin(range(len(samples)), scene.samples))
    for place in np.lexsort((-mood.kinship, -weights)):
        enough = sum(features.usable.mean() for features, _ in chosen) >= ENOUGH
        if len(chosen) == MOST_SAMPLES or (enough and not weights[place]):
            break
        if (features := samples[place].features) and features.usable.any():
            chosen.append((features, 1 + float(weights[place] == weights.max())))
    return tuple(chosen)


def _restyled(pixels: Array, strength: Array, samples: Samples, scene: Scene, draft: bool) -> Array:
    """The last few are kept, so a setting that leaves the picture alone does not restyle it again, even in a draft."""
    key = pixels.shape, crc32(pixels.tobytes()), crc32(strength.tobytes()), samples, scene.seed, scene.own_colors
    if (result := _kept.get(key)) is None:
        features, weights = zip(*samples, strict=True)
        manner = Manner([each.picture for each in features], [each.usable for each in features], weights)
        result = restyled(
            pixels, manner, strength, seed=scene.seed, keep_colors=max(scene.own_colors, KEPT_COLORS), draft=draft
        )
    if not draft:
        _kept.pop(key, None)
        _kept[key] = result
        for oldest in list(_kept)[:-KEPT]:
            _kept.pop(oldest, None)
    return result
