"""The colors that one painting may use: those of its mood's samples, in the amounts that its chain gives."""

from dataclasses import dataclass

import numpy as np

from painter.base.arrays import Array
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.color_areas import ColorAreas
from painter.model.hand import Hand

CANVAS_COLORS = 320
EMPHASIS = 0.5  # the layout resists a change of amounts, so the change is overstated
SAMPLES = 12  # of a larger mood, an evenly spread few lend their color areas
DECIMALS = 6  # of a share, so that a matrix which was written down and read back gives the same colors
UNMATCHED, PLENTY = 0.075, 0.03  # a color this far from every area, with this much area, becomes one itself


@dataclass(frozen=True, eq=False)
class ColorSupply:
    palette: Array  # OKLab, of the chain's colors
    canvas_colors: Array  # OKLab; each stands for an equal share of the canvas
    color_areas: ColorAreas


def supply_of(artist: Artist, weights: Array, chain: Chain) -> ColorSupply:
    """The colors are those that were learned, before any edit of the palette."""
    colors, counts = artist.palette.indices(chain.names), chain.shares.round(DECIMALS)
    palette = artist.learned_palette.lab[colors]
    seen = [place for place in np.flatnonzero(weights) if artist.samples[place].features]
    seen = seen[:: len(seen) // SAMPLES + 1]
    features = [each for place in seen if (each := artist.samples[place].features)]
    shares = np.array([weights[place] * len(artist.samples[place].states) for place in seen])
    shares = shares / shares.sum()
    where = np.full(len(artist.palette), len(colors))  # one past the end, for colors that the chain lacks
    where[colors] = np.arange(len(colors))
    drawn = np.append(counts / counts.sum(), 0)

    # A color's share of the strokes is not its share of the canvas, so each keeps its learned area per stroke.
    states = [where[artist.samples[place].states] for place in seen]
    learned = np.zeros(len(drawn))
    for own, share in zip(states, shares, strict=True):
        learned += share * np.bincount(own, minlength=len(drawn)) / len(own)
    gain = np.where(learned > 0, drawn / np.maximum(learned, 1e-12), 0)
    gain *= np.clip(gain, 0.5, 2) ** EMPHASIS
    unseen = np.where(learned > 0, 0, drawn)[:-1]
    areas = [share * each.areas * gain[own] for each, own, share in zip(features, states, shares, strict=True)]
    area = np.concatenate([*areas, unseen + 1e-9 * drawn[:-1]])
    rgb = np.concatenate([*(each.colors for each in features), artist.learned_palette.rgb[colors]])
    order = np.argsort(np.concatenate([*states, np.arange(len(colors))]), kind="stable")
    picks = np.searchsorted(np.cumsum(area[order]), (np.arange(CANVAS_COLORS) + 0.5) / CANVAS_COLORS * area.sum())
    canvas_colors = to_lab(rgb[order[picks]])

    found = [each.color_areas for each in features]
    return ColorSupply(palette, canvas_colors, _color_areas(found, shares, palette[counts > 0], canvas_colors))


def _color_areas(found: list[ColorAreas], shares: Array, drawn: Array, canvas_colors: Array) -> ColorAreas:
    """The samples' color areas and any drawn color that they lack, each with its share of the canvas."""
    color = np.concatenate([*(areas.color for areas in found), np.zeros((0, 3), np.float32)])
    gaps = squared_distances(drawn, color).min(1, initial=9)
    plenty = np.bincount(nearest(canvas_colors, drawn), minlength=len(drawn)) > PLENTY * len(canvas_colors)
    extra = drawn[(gaps > UNMATCHED**2) & (plenty | (not found))]
    color = np.concatenate([color, extra])
    prior = np.concatenate(
        [*(areas.area * share for areas, share in zip(found, shares, strict=True)), np.full(len(extra), 0.01)]
    )
    distance = squared_distances(canvas_colors, color)
    claim = (prior + 1e-9) * np.exp((distance.min(1, keepdims=True) - distance) / 0.04**2, dtype=float)
    area = (claim / claim.sum(1, keepdims=True)).mean(0)
    # An area whose color the chain never drew cannot be painted.
    keep = squared_distances(color, drawn).min(1) < (2 * UNMATCHED) ** 2
    return ColorAreas(
        color[keep],
        np.minimum(area, 1)[keep],
        np.concatenate([*(areas.height for areas in found), np.full(len(extra), 0.55)])[keep],
        np.concatenate([*(areas.texture for areas in found), np.full(len(extra), Hand().texture)])[keep],
    )
