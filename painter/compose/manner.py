"""Redraws a scene's picture in the manner of a mood's samples."""

from dataclasses import replace
from functools import lru_cache
from zlib import crc32

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import drawn_out, noise
from painter.brush.style import BrushStyle
from painter.compose.mood import Mood
from painter.model.artist import PictureFeatures
from painter.model.scene import Scene
from painter.model.target import ScenePicture
from painter.restyle.grids import to_bytes
from painter.restyle.matching import Sample
from painter.restyle.restyling import misfit, restyled
from painter.target.regions import as_printed

PRINTED = 0.7  # of the usual strength, for a photo after a printmaker who has no key lines
SMOOTH = (0.0, 0.4), (0.8, 1.0)  # the same, by the hand's unevenness; a smooth finish keeps its drawing
MOST_SAMPLES, CANDIDATES = 4, 8  # that a picture is redrawn from; and those nearest the mood in color, which are tried
IN_MOOD = 0.1  # the misfit that is forgiven in the mood's leading sample, and in the others by their weights
STREAKS, STREAK_WIDTH, STREAK_REACHES = 0.5, 5, (4, 11)  # a share of the light, for the longest marks; and pixels
KEPT, KEPT_SAMPLES = 4, 12  # restyled pictures; and samples, of which the network's view takes up to 9 MB each

Candidates = tuple[tuple[PictureFeatures, float], ...]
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
    else:
        freedom *= np.float32(np.interp(style.unevenness, *SMOOTH))
    if freedom.any() and (candidates := _candidates(mood, scene)):
        pixels = _restyled(replace(picture, pixels=pixels, freedom=freedom), style, candidates, scene, draft)
    return replace(picture, pixels=pixels)


def _streaked(picture: ScenePicture, amount: float, seed: int) -> Array:
    """Faint streaks along each form, or a blank sky would be matched with marks that run any way."""
    pixels, freedom = picture.pixels, picture.freedom
    streaks = noise(np.random.default_rng(seed), freedom.shape[1], len(freedom), STREAK_WIDTH, STREAK_WIDTH)
    for reach in STREAK_REACHES:
        streaks = drawn_out(streaks, picture.angle, np.full_like(freedom, reach))
    streaks *= freedom * ~picture.pictured * np.float32(amount)
    return to_bytes(pixels * (1 + streaks[..., None]))


def _candidates(mood: Mood, scene: Scene) -> Candidates:
    """The pictures of the mood and the scene, with weights of up to 1, and then those most like them in color."""
    samples = mood.artist.samples
    if not any(sample.features for sample in samples):
        return ()
    weights = np.maximum(mood.weights / mood.weights.max(), np.isin(range(len(samples)), scene.samples))
    ranked = ((samples[place].features, float(weights[place])) for place in np.lexsort((-mood.kinship, -weights)))
    found = [(features, weight) for features, weight in ranked if features and features.faceless.any()]
    return tuple(each for each in found if each[1] or not mood.chosen)[:CANDIDATES]


def _best_for(pixels: Array, candidates: Candidates) -> dict[Sample, float]:
    """The samples that could best redraw this picture, with their weights. The very best counts double."""
    samples = [_sample(features) for features, _ in candidates]
    costs = misfit(pixels, samples) - IN_MOOD * np.array([weight for _, weight in candidates])
    best = np.argsort(costs, kind="stable")[:MOST_SAMPLES]
    return {samples[place]: 2 if place == best[0] else 1 for place in sorted(best)}


@lru_cache(KEPT_SAMPLES)
def _sample(features: PictureFeatures) -> Sample:
    return Sample(features.picture, features.faceless)


def _restyled(picture: ScenePicture, style: BrushStyle, candidates: Candidates, scene: Scene, draft: bool) -> Array:
    """The last few are kept, so a setting that leaves the picture alone does not restyle it again, even in a draft."""
    strength, streaks = picture.freedom, STREAKS * style.unevenness * style.hand.coherence
    sums = (crc32(each.tobytes()) for each in (picture.pixels, picture.angle, strength))
    key = strength.shape, *sums, streaks, candidates, scene.seed, scene.own_colors
    if (result := _kept.pop(key, None)) is None:
        # A draft's one coarse level would see neither the streaks nor the full size.
        pixels = picture.pixels[::2, ::2] if draft else _streaked(picture, streaks, scene.seed)
        samples, freedom = _best_for(pixels, candidates), strength[::2, ::2] if draft else strength
        result = restyled(pixels, samples, freedom, seed=scene.seed, keep_colors=scene.own_colors, draft=draft)
        if draft:
            return cv2.resize(result, strength.shape[::-1], interpolation=cv2.INTER_NEAREST)
    _kept[key] = result
    for oldest in list(_kept)[:-KEPT]:
        _kept.pop(oldest, None)
    return result
