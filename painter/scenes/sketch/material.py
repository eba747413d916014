"""Finds the artist's own material for a part of a sketch: sky for sky, and foliage for foliage."""

from copy import copy
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, length, noise, resized
from painter.color.oklab import to_lab
from painter.model.color_areas import ColorAreas
from painter.model.forms import VIEW, Forms
from painter.quilt.quilt import CELL, Box, Quilt, Rules, Source
from painter.scenes.own.quilted.sources import Lent, middles
from painter.scenes.sketch.parts import SCENERY

AIRY = ("sky", "cloud", "sun")
MATCH = np.array([0.55, 1.9, 1.9], np.float32)  # hue says more about a material than lightness does
UNLIKE = 0.055  # a gap in color that costs as much as a typical seam
OUT_OF_PLACE, OUT_OF_HEIGHT = 11.0, 9.0  # the price of sky for land or the reverse, and of the whole height
PIECES = {"sky": (280, 190), "water": (200, 84), "field": (240, 112)}  # pixels across and down
PIECE, SMALL_PIECE = (136, 104), (84, 84)
STANDS_OUT = 0.06
OBJECT_PRICE = {"water": 22.0, "sky": 6.0, "field": 6.0, "mountain": 6.0, "hills": 3.0}
ENLARGED = 1.12
SKY_MARGIN = 0.04  # of the height; a skyline is not exact


@dataclass(frozen=True, eq=False)
class Lender:
    """A lending sample, and what it shows at each cell."""

    source: Source
    colors: Array  # OKLab
    sky: Array | None  # None unless it is a view
    objects: Array  # from 0 to 1, how near each cell is to something that stands out, such as a house or a bird

    @classmethod
    def of(cls, forms: Forms, place: int, flip: bool) -> "Lender":
        lent = Lent.of(forms, place)
        height, width = lent.pixels.shape[:2]
        x, y = middles(int(width * ENLARGED)) / ENLARGED, middles(int(height * ENLARGED))[:, None] / ENLARGED
        x = width - x if flip else x
        source, sky = lent.warped(x, y), None
        if forms.kind == VIEW:
            sky = y / height + SKY_MARGIN < np.interp(x / width, np.linspace(0, 1, len(forms.skyline)), forms.skyline)
        colors = blur(to_lab(resized(source.pixels, len(x), len(y))), 1.5)
        apart = length(colors - blur(colors, 7.0))
        objects = cv2.dilate((apart / STANDS_OUT - 1).clip(0, 1), np.ones((5, 5), np.uint8))
        return cls(source, colors, sky, objects)

    def price(self, kind: str, color: Array, level: float) -> Array:
        """How badly each cell suits a part of this color, whose middle lies at this share of the height."""
        price = np.minimum(np.square((self.colors - color) * MATCH).sum(2) / UNLIKE**2, 14) + self.source.price
        price += OBJECT_PRICE.get(kind, 1.0) * self.objects
        if self.sky is None:
            return price + OUT_OF_PLACE / 2 * (kind in AIRY)
        price += OUT_OF_PLACE * (self.sky != (kind in AIRY)) * (1 + 5 * (kind in AIRY))
        rows = np.linspace(0, 1, len(price))[:, None]
        return price + OUT_OF_HEIGHT * np.square(rows - level) * (1 if kind in SCENERY else 0.3)


def quilted(
    lenders: list[Lender], luck: Array, kind: str, color: Array, levels: Array, wide: int, rng: Generator
) -> Array:
    """A texture in OKLab, from the sample that has the most material like this part.

    `levels` holds each row's share of the canvas's height. `luck` is added to each sample's price.
    """
    size, level = (wide, len(levels)), float(levels.mean())
    whole = [max(-(-side // CELL), 4) * CELL for side in size]
    room = min(min(lender.source.pixels.shape[:2]) for lender in lenders) * 3 // 4
    usual = PIECES.get(kind, PIECE if kind in SCENERY else SMALL_PIECE)
    wide, tall = (max(min(side, room) // CELL, 4) * CELL for side in usual)
    prices = [lender.price(kind, color, level).astype(np.float32) for lender in lenders]
    window = min(wide, whole[0]) // CELL, min(tall, whole[1]) // CELL
    costs = [np.quantile(cv2.blur(price, window)[::3, ::3], 0.06) for price in prices]
    best = int(np.argmin(costs + luck))
    source = copy(lenders[best].source)
    quilt = Quilt.blank(whole[0], whole[1], [source], Rules(reuse=0.8, leveling=40), rng)
    overlap = min(wide, tall) // 3 // CELL * CELL
    for top in range(0, max(whole[1] - overlap, 1), tall - overlap):  # each band comes from its own height
        bottom = min(top + tall, whole[1])
        source.price = lenders[best].price(kind, color, float(levels[top:bottom].mean())).astype(np.float32)
        quilt.fill(Box(0, top, whole[0], bottom), wide, tall, overlap)
    return to_lab(quilt.pixels[: size[1], : size[0]])


def nearest_areas(areas: ColorAreas, kind: str, color: Array, level: float) -> Array:
    """The places of the color areas, from the one that best suits a part."""
    cost = np.square((areas.color - color) * MATCH).sum(1) / UNLIKE**2 + 2 * np.square(areas.height - level)
    return np.argsort(cost + 30 * areas.texture * (kind in AIRY), kind="stable")


def mottled(colors: Array, kind: str, size: tuple[int, int], flat: float, rng: Generator) -> Array:
    """Patches of the other `colors` on the first, for an artist who lends no forms. They lie level in scenery."""
    across, down = {"sky": (130, 26), "water": (90, 9), "field": (60, 11)}.get(kind, (26, 20))
    result = np.tile(colors[0], (size[1], size[0], 1))
    for place, color in enumerate(colors[1:]):
        field = sum(noise(rng, *size, across / fine, max(down / fine, 2)) / fine**0.7 for fine in (1, 2.5, 6))
        share = np.clip((field - 0.35 - 0.15 * place) * (0.6 if kind in AIRY else 2.5), 0, 1)
        step = color - colors[0]
        result += (1 - 0.5 * flat) * share[..., None] * step * min(0.06 / (np.linalg.norm(step) + 1e-6), 1)
    return result
