"""Redraws a picture in the manner of a few samples, after Kolkin et al., "Neural Neighbor Style Transfer" (2022).

From coarse to fine, each cell of the picture is matched with a cell of a sample, and the pixels descend until the
network sees in them what it saw there. The matches' own fine detail is blended in, which takes the place of many steps.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.base.fields import window_of
from painter.restyle import grids, matching, network
from painter.restyle.grids import dot, floats
from painter.restyle.matching import OVERVIEW_WIDTH, Index, Sample


class Level(NamedTuple):
    width: int  # of a 4:3 picture with the same area
    steps: int
    strengths: tuple[float, float]  # at which the level starts to act, and acts in full
    liveliness: float  # at full strength; see Index.matches
    pasting: float  # how much of the matches' own fine detail each step takes in


LEVELS = (
    Level(104, 6, (0.35, 0.9), 0.35, 0.06),
    Level(208, 6, (0.2, 0.7), 0.6, 0.18),
    Level(416, 3, (0.0, 0.7), 0.7, 0.42),
)
STEPS_A_MATCH = 3
DRAFT = LEVELS[0]._replace(steps=STEPS_A_MATCH)
FAITHFULNESS = 0.85, 0.05  # at strengths 0 and 1: how far a match goes by the plain picture, and not by what is drawn
DETAIL_LOST_AT = 0.9  # the strength at which a level takes in none of the picture's own finer detail
POOR_MATCH, HOLD = (0.9, 1.6), 0.8  # distances, against the median, over which a cell comes to be held this firmly
LAYER_WEIGHTS = (2, 2.5, 3, 4, 4, 4)
FAINT = 5  # features this near their mean have no direction to speak of
OVERSHOOT = 1.5  # a few steps go only part of the way, so they aim this far past the matches' features
RATE, MOMENTUM = 10.5, 0.45  # the rate is in 8-bit levels
CALM = 0.3  # a gradient below this share of the mean, in energy, moves its pixels less
HUE = 0.6  # the network is less sure of hue than of lightness, so hue moves more slowly
# Each step of descent also pulls toward the matches' colors, and the picture's own broad colors.
MATCHED_COLOR, OWN_COLOR = 0.07, 0.22
LEEWAY = 40  # 8-bit levels by which a spot may stray from its surroundings; more would be a smudge or a halo
DETAIL_BLURS = 4  # detail is what this many blurs remove
DETAIL_GAIN = 1.25  # restores what overlapping patches cancel
BROAD_WIDTH = 64  # of the picture in which one blur of the cells leaves only broad colors
KEPT_HUE_WIDTH, KEPT_TONE_WIDTH = 320, 160  # likewise, for colors that are kept
KEPT_HUE = 0.7  # the share of the marks' own hues that shows on a kept color
GRAY = 20.0  # the chroma below which a kept color takes on less and less of any other hue
# Strokes average what they cover, so chroma and light and shade gain this share, and at most these 8-bit levels.
CHROMA, MODELING = (0.6, 11), (0.3, 6)
MASSES_WIDTH = 12  # of the picture that shows only its broad masses
FADE = 0.1  # the strength below which the result fades into the picture
MARGIN, FEATHER = 0.04, 0.015  # around an edit and inside it, as shares of the picture's width


class Part(NamedTuple):
    """The part of the plain picture that is redrawn, at one level's size."""

    guide: Array
    strength: Array
    heights: tuple[float, float]  # of its top and bottom, as shares of the picture
    share: float  # of the picture's area


@cores.one_blas_thread()
def restyled(
    picture: Array,
    samples: Mapping[Sample, float],
    strength: Array,
    within: Array | None = None,
    *,
    seed: int = 0,
    keep_colors: float = 0.0,
    draft: bool = False,
) -> Array:
    """The picture, in 8-bit sRGB, redrawn in the manner of the samples. Each one's weight is its share of the search.

    `strength` gives each pixel a value from 0, which leaves it alone, to 1, which redraws it freely. Only the pixels
    `within` the mask change. `keep_colors`, from 0 to 1, holds the broad colors. A `draft` stops at a coarse level.
    """
    result, width = picture.copy(), grids.width_of(picture.shape)
    strength = floats(strength.clip(0, 1) * (1 if within is None else _feathered(within, FEATHER * width)))
    box = window_of(cv2.boundingRect((strength > 0).astype(np.uint8)), round(MARGIN * width))
    plain, strength = picture[box], strength[box]
    heights = box[0].start / len(picture), (box[0].start + len(plain)) / len(picture)
    levels = [level for level in ([DRAFT] if draft else LEVELS) if (strength > level.strengths[0]).any()]
    last = None

    def index_for(level: Level) -> Index | None:
        described = ((sample.cells(level.width), weight) for sample, weight in samples.items())
        usable = [(cells, weight) for cells, weight in described if len(cells.keys)]
        return Index(usable, np.random.default_rng([seed, level.width])) if usable else None

    # The samples are prepared for the fine levels while the coarse ones are drawn.
    for level, index in zip(levels, cores.spread(index_for, levels, threads=1), strict=True):
        if index is None:
            continue
        size = grids.size_at(plain.shape, level.width / width)
        part = Part(grids.resized(plain, size), grids.resized_map(strength, size), heights, plain.size / picture.size)
        start = _enlarged(*last, part.guide, part.strength) if last else floats(part.guide)
        drawn = _redrawn(start, part, level, index, keep_colors)
        if keep_colors:
            drawn += keep_colors * (_in_own_colors(drawn, floats(part.guide), level.width) - drawn)
        last = grids.to_bytes(drawn), part.guide
    if last:
        drawn = _enlarged(*last, plain, strength[..., None] * (not draft))
        change = drawn + _vividness(drawn, width) * (strength[..., None] * (1 - keep_colors)) - plain
        result[box] = grids.to_bytes(plain + change * np.minimum(strength[..., None] / FADE, 1))
    return result


@cores.one_blas_thread()
def misfit(picture: Array, samples: Sequence[Sample]) -> Array:
    """How badly each sample suits the picture: 0 for a perfect fit, and usually about 1.

    It is the mean squared distance from the cells of each to their matches in the other. One way alone would favor a
    bland picture, which any sample can supply. A sample with nothing usable gets infinity.
    """
    small = grids.resized(picture, grids.size_at(picture.shape, OVERVIEW_WIDTH / grids.width_of(picture.shape)))
    keys = matching.keys_of(network.features(network.activations(small)))
    ours, own_halves = matching.overview(keys, matching.places_of(small, OVERVIEW_WIDTH))

    def cost(sample: Sample) -> float:
        theirs, halves = matching.overview(*sample.cells(OVERVIEW_WIDTH)[:2])
        nearness = ours @ theirs.T - own_halves - halves.T
        return -sum(nearness.max(axis).mean(dtype=np.float64) for axis in (0, 1)) if len(theirs) else np.inf

    return np.array([*cores.spread(cost, samples)]) / matching.UNIT**2


def _feathered(within: Array, distance: float) -> Array:
    """0 outside the mask, rising to 1 this far inside it."""
    inside = cv2.distanceTransform(within.astype(np.uint8), cv2.DIST_L1, 3, dstType=cv2.CV_8U)
    return np.minimum(inside / distance, 1)


def _enlarged(drawn: Array, coarse: Array, guide: Array, strength: Array) -> Array:
    """What was drawn from a coarse guide, with as much of the detail that a finer guide adds as the strength allows."""
    size, lost = guide.shape[:2], np.minimum(strength / DETAIL_LOST_AT, 1)
    return grids.resized(drawn, size) + (floats(guide) - grids.resized(coarse, size)) * (1 - lost * lost)


def _vividness(picture: Array, width: float) -> Array:
    """More of the picture's chroma, and of the light and shade within its broad masses."""
    pixels, size = grids.to_bytes(picture), picture.shape[:2]
    broad = grids.resized(grids.resized(pixels, grids.size_at(size, MASSES_WIDTH / width, 1)), size)
    return _gain(picture - grids.lightness(picture), *CHROMA) + _gain(grids.lightness(picture - broad), *MODELING)


def _gain(part: Array, share: float, most: float) -> Array:
    return part * share / (1 + abs(part).max(2, keepdims=True) * (share / most))


def _redrawn(picture: Array, part: Part, level: Level, index: Index, keep_colors: float) -> Array:
    width, (low, high) = level.width, level.strengths
    freedom = ((part.strength - low) / (high - low)).clip(0, 1).repeat(3, 2)
    strengths = grids.halved(part.strength, 2)
    faithfulness = FAITHFULNESS[0] + (FAITHFULNESS[1] - FAITHFULNESS[0]) * strengths.reshape(-1, 1)
    own = network.features(network.activations(part.guide))
    own_keys = matching.keys_of(own)
    places, speed = matching.places_of(part.guide, width, *part.heights), np.zeros_like(picture)
    for step in range(level.steps):
        activations = network.activations(picture)
        features = network.features(activations)
        if step % STEPS_A_MATCH == 0:
            keys = matching.keys_of(features)
            keys += (own_keys - keys) * faithfulness
            # A small part, such as some sky, should not be spread over all that the samples hold.
            keys -= part.share * grids.mean(keys) + (1 - part.share) * index.center
            matches = index.matches(matching.points_of(keys, places), strengths * level.liveliness)
            (pasted, shifts), wanted = index.pasted(matches, picture), index.features(matches, features)
            wanted = _held(wanted, own, index.distances(matches, own_keys - grids.mean(own_keys)), strengths)
            means = list(map(grids.mean, wanted))
        pace = min(1, 2 * (level.steps - step) / level.steps)  # slowing down settles the last steps' noise
        unlike = picture - DETAIL_GAIN * pasted
        move = level.pasting * pace * (unlike - grids.blurred(unlike, DETAIL_BLURS))
        slopes = list(map(_slope, features, wanted, means, LAYER_WEIGHTS))
        speed += (1 - MOMENTUM) * (_direction(network.gradient(activations, slopes)) - speed)
        drift = _drift(grids.halved(picture - part.guide, 2), LEEWAY * strengths, width)
        drift -= MATCHED_COLOR * (1 - keep_colors) * grids.blurred(shifts, 2)
        move += RATE * pace * speed + grids.doubled(drift, 2)
        picture = (picture - move * freedom).clip(0, 255)
        del activations, features, slopes  # or two steps' worth would be held at once
    return picture


def _held(wanted: Sequence[Array], own: Sequence[Array], distances: Array, strengths: Array) -> list[Array]:
    """Where the samples have nothing like a thing, it keeps some of its own features, or it would melt."""
    low, high = POOR_MATCH
    shares = ((grids.blurred(distances) / (np.median(distances) + 1) - low) / (high - low)).clip(0, 1)
    shares *= HOLD * (1 - strengths)
    return [
        np.rint(theirs + (ours - theirs) * (shares if len(ours) == len(shares) else grids.halved(shares)))
        for theirs, ours in zip(wanted, own, strict=True)
    ]


def _slope(seen: Array, wanted: Array, mean: Array, weight: float) -> Array:
    """Of the squared distance between one layer's features and those wanted.

    Features that cannot point where their match does would shrink toward the mean, and the picture would fade. So they
    are also pushed outward, by as much as they fall short.
    """
    ours, theirs = (network.whole(each - mean, -network.MAX_FEATURE, network.MAX_FEATURE) for each in (seen, wanted))
    own, other = (dot(each, each) + FAINT**2 for each in (ours, theirs))
    lacking = (np.sqrt(own * other) - dot(ours, theirs)) / own
    return (ours * (1 - lacking) - OVERSHOOT * theirs) * weight


def _direction(gradient: Array) -> Array:
    """The gradient at about unit length everywhere. Each pixel is scaled with its neighbors, or the result is sandy."""
    gradient = grids.blurred(gradient)
    gradient = gradient * HUE + grids.lightness(gradient) * (1 - HUE)
    energy = grids.blurred(grids.lightness(gradient * gradient))
    return gradient / np.sqrt(3 * (energy + (CALM * grids.mean(energy) + 1)))


def _drift(change: Array, leeway: Array, width: int) -> Array:
    """The part of the cells' change of color that a step takes back."""
    broad = grids.blurred(change, (width // BROAD_WIDTH) ** 2)
    spots = grids.blurred(change - broad)
    return OWN_COLOR * broad + spots - spots.clip(-leeway, leeway)


def _in_own_colors(drawn: Array, guide: Array, width: int) -> Array:
    """Keeps the marks that were drawn, but not their broad changes of tone and hue, nor any hue on gray."""
    light = grids.lightness(drawn - guide)
    hue, own = drawn - guide - light, abs(grids.opponent(guide))
    hue -= grids.doubled(grids.blurred(grids.halved(hue, 2), width**2 // KEPT_HUE_WIDTH**2), 2)
    light -= grids.doubled(grids.blurred(grids.halved(light, 3), width**2 // KEPT_TONE_WIDTH**2), 3)
    return guide + light + hue * np.minimum((own[..., 1:2] + own[..., 2:]) / GRAY, KEPT_HUE)
