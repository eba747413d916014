"""Redraws a picture in the manner of a few samples, after Kolkin et al., "Neural Neighbor Style Transfer" (2022).

From coarse to fine, each cell of the picture is matched with a cell of a sample, and the pixels descend until the
network sees in them what it saw there.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.restyle import grids, matching, network
from painter.restyle.matching import Index, Manner, squares

__all__ = ["Manner", "misfit", "restyled"]


class Level(NamedTuple):
    width: int  # of a 4:3 picture with this level's area
    depth: int  # layers of the network
    steps: int
    strengths: tuple[float, float]  # at which the level starts to act, and acts in full


LEVELS = (
    Level(64, 6, 10, (0.8, 1.3)),
    Level(128, 6, 10, (0.4, 1.0)),
    Level(256, 6, 9, (0.2, 0.7)),
    Level(512, 4, 6, (0.0, 0.7)),
)
DRAFT_LEVELS = (Level(128, 6, 6, (0.3, 0.8)),)
LAYER_WEIGHTS = (2, 2, 3, 3, 5, 5)
CONTRAST = 0.7  # how far features keep their length where they cannot reach their match, and would fade
DETAIL_LOST = 0.45  # the share of the picture's own detail that each level drops, at full strength
RATE, MOMENTUM, MEMORY, CALM = 5.0, 0.5, 0.8, 0.3
STEPS_A_MATCH = 4
CHROMA = 0.6  # the network is less sure of hue than of lightness, so hue moves more slowly
MATCHED_COLOR, OWN_COLOR = 0.1, 0.3  # pulls, each step, toward the matched cells' colors and the picture's broad ones
BANDS = (1, 1, 1, 1)
GRAY = 12.0  # the chroma below which a kept color takes on no other hue
MARGIN, FEATHER = 0.04, 0.015  # around an edit and inside it, as shares of the picture's width
MISFIT_WIDTH, MISFIT_DEPTH = 96, 6


def restyled(
    picture: Array,
    manner: Manner,
    strength: Array,
    within: Array | None = None,
    *,
    seed: int = 0,
    keep_colors: float = 0.0,
    draft: bool = False,
) -> Array:
    """The picture, in 8-bit sRGB, redrawn in this manner.

    `strength` gives each pixel a value from 0, which leaves it alone, to 1, which redraws it freely. Only the pixels
    `within` the mask change. `keep_colors`, from 0 to 1, holds the broad colors. A `draft` stops at a coarse level.
    """
    result, unit = picture.copy(), 1 / grids.scale_for(picture.shape, 1)
    strength = grids.floats(strength.clip(0, 1) if within is None else strength.clip(0, 1) * _feathered(within, unit))
    left, top, columns, rows = cv2.boundingRect((strength > 0).view(np.uint8))
    if not rows:
        return result
    margin = round(MARGIN * unit)
    box = np.s_[max(top - margin, 0) : top + rows + margin, max(left - margin, 0) : left + columns + margin]
    plain, strength = picture[box], strength[box]
    heights = box[0].start / len(picture), (box[0].start + len(plain)) / len(picture)
    rng, last = np.random.default_rng(seed), None
    for level in DRAFT_LEVELS if draft else LEVELS:
        low, high = level.strengths
        if strength.max() <= low or (index := manner.index(level.width, level.depth)) is None:
            continue
        size = grids.size_at(plain.shape, level.width / unit)
        guide, strengths = grids.resized(plain, size), grids.resized_map(strength, size)
        start = _enlarged(*last, guide, strengths * DETAIL_LOST) if last else grids.floats(guide)
        freedom = ((strengths - low) / (high - low)).clip(0, 1)
        start += grids.blurred(grids.floats(rng.integers(-4, 5, (*size, 1)))) * freedom
        places = matching.places_of(guide, *heights, matching.COLOR_WIDTH / level.width)
        share = plain.size / picture.size
        last = _descended(start, grids.floats(guide), freedom, level, index, places, share, keep_colors), guide
    if last:
        shown = (strength[..., None] * 10).clip(0, 1)
        change = _enlarged(*last, plain, strength[..., None] * (0 if draft else 1)) - plain
        result[box] = grids.to_bytes(plain + change * shown)
    return result


def misfit(pictures: Sequence[Array], manner: Manner) -> Array:
    """How badly each sample suits each picture, [picture, sample]: 0 for a perfect fit, and usually about 1.

    It is the mean squared distance from the cells of each to their matches in the other. One way alone would favor a
    bland picture, which any sample can supply. A sample with nothing usable gets infinity.
    """
    parts = [matching.cells_of(sample, MISFIT_WIDTH, MISFIT_DEPTH, matching.SEARCHED) for sample in manner.samples]
    theirs = {
        place: matching.points_of(grids.floats(part.keys), grids.mean(part.keys), part.places)
        for place, part in enumerate(parts)
        if len(part.keys)
    }
    costs = np.full((len(pictures), len(parts)), np.inf)
    for row, picture in zip(costs, pictures, strict=True):
        small = grids.resized(picture, grids.size_at(picture.shape, grids.scale_for(picture.shape, MISFIT_WIDTH)))
        keys = matching.keys_of(network.features(network.activations(small, MISFIT_DEPTH)))
        ours = matching.points_of(keys, grids.mean(keys), matching.places_of(small))
        for place, points in theirs.items():
            distances = squares(ours) + squares(points).T - 2 * ours @ points.T
            row[place] = sum(distances.min(axis).mean(dtype=np.float64) for axis in (0, 1)) / 2
    return costs / matching.KEY_LENGTH**2


def _feathered(within: Array, unit: float) -> Array:
    """0 outside the mask, rising to 1 a little way inside it."""
    return np.minimum(
        cv2.distanceTransform(within.astype(np.uint8), cv2.DIST_L1, 3, dstType=cv2.CV_8U) / (FEATHER * unit), 1
    )


def _enlarged(drawn: Array, coarse: Array, guide: Array, lost: Array) -> Array:
    """What was drawn from a coarse guide, with the detail that a finer guide adds, less the share that is `lost`."""
    size = guide.shape[:2]
    return grids.resized(drawn, size) + (grids.floats(guide) - grids.resized(coarse, size)) * (1 - lost)


def _descended(
    picture: Array, guide: Array, freedom: Array, level: Level, index: Index, places: Array, share: float, keep: float
) -> Array:
    """Adam on a pyramid of the gradient, which moves broad masses as fast as single pixels."""
    speeds: list[Array] = [np.zeros((), np.float32)] * len(BANDS)
    energies = speeds.copy()
    speed_bias = energy_bias = 0.0
    for step in range(level.steps):
        activations = network.activations(picture, level.depth)
        features = network.features(activations)
        if step % STEPS_A_MATCH == 0:
            keys = matching.keys_of(features)
            # A small part, such as some sky, should not be spread over all that the samples hold.
            center = share * grids.mean(keys) + (1 - share) * index.center
            best = index.nearest(matching.points_of(keys, center, places)).reshape(features[0].shape[:2])
            spans = [len(best) // len(layer) for layer in features]
            wanted = [layer[best[::span, ::span]] for layer, span in zip(index.features, spans, strict=True)]
        bands = [network.gradient(activations, list(map(_slope, features, wanted, index.means, LAYER_WEIGHTS)))]
        bands[0] = grids.blurred(bands[0])
        light = grids.opponent(bands[0])[..., :1]
        bands[0] = light + (bands[0] - light) * CHROMA
        while len(bands) < len(BANDS):
            bands.append(grids.halved(grids.blurred(bands[-1])))
        speed_bias, energy_bias = MOMENTUM * speed_bias + 1, MEMORY * energy_bias + 1
        rate, move = RATE * min(1, 2 * (level.steps - step) / level.steps), None
        for depth, band in reversed(list(enumerate(bands))):
            squared = band * band
            energy = grids.blurred(squared[..., :1] + squared[..., 1:2] + squared[..., 2:])
            speeds[depth] = MOMENTUM * speeds[depth] + band
            energies[depth] = MEMORY * energies[depth] + energy + (CALM * grids.mean(energy) + 1)
            part = speeds[depth] * (rate * BANDS[depth] / speed_bias / np.sqrt(energies[depth] / (3 * energy_bias)))
            if depth == 2:
                part += MATCHED_COLOR * (1 - keep) * (grids.halved(picture, 2) - index.colors[best])
            move = part if move is None else part + grids.doubled(move)
        picture -= move * freedom
        halvings = 2 if level.width < 100 else 3
        broad = grids.blurred(grids.halved(picture - guide, halvings), max(level.width**2 // 128**2, 1))
        picture -= OWN_COLOR * grids.doubled(broad, halvings) * freedom
        if keep:
            picture = _in_own_colors(picture, guide, keep, level)
        picture.clip(0, 255, out=picture)
    return grids.to_bytes(picture)


def _in_own_colors(picture: Array, guide: Array, keep: float, level: Level) -> Array:
    change = picture - guide
    light, own = grids.opponent(change)[..., :1], grids.opponent(guide)
    hue = change - light
    halvings = 1 if level.width < 200 else 2 if level.width < 400 else 3
    hue -= grids.doubled(grids.blurred(grids.halved(hue, halvings)), halvings)
    hue *= np.minimum((abs(own[..., 1:2]) + abs(own[..., 2:])) / GRAY, 1)
    light = light - grids.doubled(grids.blurred(grids.halved(light, 3), max(level.width**2 // 256**2, 1)), 3)
    return picture + keep * (light + hue - change)


def _slope(seen: Array, wanted: Array, mean: Array, weight: float) -> Array:
    ours, theirs = seen - mean, wanted - mean
    own, other = squares(ours) + 25, squares(theirs) + 25
    lacking = (np.sqrt(own * other) - np.einsum("...i,...i->...", ours, theirs)[..., None]) / own
    return (ours * (1 - CONTRAST * lacking) - theirs) * weight
