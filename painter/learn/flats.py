"""A picture of a few flat colors keeps exactly those. The blends along its edges are blur, not paint."""

from dataclasses import replace

import numpy as np

from painter.base.arrays import Array
from painter.color.clusters import distinct, packed
from painter.color.oklab import nearest, to_lab
from painter.model.sample import PictureFeatures
from painter.readers.source import Picture

_FLAT_SHARE = 0.55  # of a flat picture's pixels, at least this many are the same as their neighbors
_MOST_FLATS = 48
_LEAST_PATCH = 12  # pixels
_OFF_BLEND = 24  # how far, in 8-bit levels, compression takes a blend from the line between two colors
_CORNERS = 0.03  # the share of strokes that may blend three colors


def without_blur(features: PictureFeatures, picture: Picture) -> PictureFeatures:
    if features.trace is None or (flats := _flat_colors(picture)) is None:
        return features
    misses, main = blends(features.colors, flats)
    blurred = misses < _OFF_BLEND
    flat = np.where(blurred, main, nearest(to_lab(features.colors), to_lab(flats)))
    between = ((features.colors >= flats.min(0)) & (features.colors <= flats.max(0))).all(1)
    if 1 - blurred.mean() < _CORNERS:
        blurred |= between
    colors = np.where(blurred[:, None], flats[flat], features.colors)
    return replace(features, colors=colors, trace=replace(features.trace, color=colors))


def _flat_colors(picture: Picture) -> Array | None:
    """The colors that fill whole patches, commonest first, if the picture is made of them."""
    upper, lower = picture.pixels[:-1:7, ::7], picture.pixels[1::7, ::7]
    if picture.opaque is None and (upper == lower).all(2).sum() < _FLAT_SHARE / 2 * upper[..., 0].size:
        return None  # a glance rules out most paintings
    code = packed(picture.pixels)
    middle = code[1:-1, 1:-1]
    same = (middle == code[:-2, 1:-1]) & (middle == code[2:, 1:-1])
    same &= (middle == code[1:-1, :-2]) & (middle == code[1:-1, 2:])
    painted = np.ones_like(same) if picture.opaque is None else picture.opaque[1:-1, 1:-1]
    same &= painted
    enough = _FLAT_SHARE * painted.sum()
    if same.sum() <= enough:
        return None
    codes, counts = np.unique(middle[same], return_counts=True)
    common = np.argsort(-counts, kind="stable")[: min((counts >= _LEAST_PATCH).sum(), 8 * _MOST_FLATS)]
    flats = distinct((codes[common, None] >> np.array([16, 8, 0])).astype(np.uint8))
    return flats if len(flats) <= _MOST_FLATS and counts[np.isin(codes, packed(flats))].sum() > enough else None


def blends(colors: Array, flats: Array) -> tuple[Array, Array]:
    """How many levels each color is from a blend of two flat ones, and the one that this has more of."""
    least, main = np.full(len(colors), np.inf), np.zeros(len(colors), int)
    for place, start in enumerate(flats.astype(np.float32)):
        toward, away = flats - start, colors - start
        lengths, reach = np.maximum((toward**2).sum(1), 1), np.einsum("ck,fk->cf", away, toward)
        along = np.clip(reach / lengths, 0, 0.5)  # the other half is looked at from the other end
        misses = ((away**2).sum(1, keepdims=True) - along * (2 * reach - along * lengths)).min(1).clip(0)
        main[misses < least], least = place, np.minimum(least, misses)
    return np.sqrt(least), main
