"""Measures how a picture was painted and arranged, and its areas of like color and height."""

from typing import Any

import cv2
import numpy as np

from painter.base.arrays import Array, thinned
from painter.base.fields import angle_of, blur, heading_of, length, resized, slopes, square, structure, summed
from painter.color.clusters import centers_of
from painter.color.oklab import VIVID, squared_distances, to_lab
from painter.model.artist import ColorAreas
from painter.model.hand import Hand

SHARPENING, MOST_SHARPENING = 2.8, 2.0  # fitted on halved and blurred copies of thirty paintings
MASS_BLUR = 5.0
STEEP = 0.045  # in OKLab per pixel

UNSEEN = 0.008  # marks weaker than this, in OKLab, read as flat color
LINE_DEPTH, BARS = 33, (1, 3, 7, 11, 17, 25)  # in 8-bit levels; and the widths of line that are tried, in pixels
MASS_EDGE = 0.011  # the change per pixel that parts two masses
ALIKE = 0.3  # the correlation down to which two points count as lying on one mark
ACROSS, ALONG = (0, 1, 2, 3, 4, 6), (0, 2, 4, 6, 9, 13, 18)  # the distances at which it is measured, in pixels
PAPER_LIGHTNESS, PAPER_CHROMA = 0.89, 0.028
TINY = 1e-9
Measures = dict[str, Any]

MASSES, ACCENTS = 10, 5
HEIGHT_WEIGHT = 0.22
ACCENT_GAP = 0.07  # how far from every mass a color lies, to count as an accent
BLEND_AREA, BLEND_SHARE = 0.05, 0.75  # a scarce color that lies only on steep edges is a blur of two others
THINNED = 70  # an area is measured at one in this many pixels, times its share


class Scales:
    """A picture in OKLab, split by scale: its masses, and the marks laid over them."""

    def __init__(self, pixels: Array, opaque: Array | None) -> None:
        self.lab = to_lab(pixels)
        self.lightness = cv2.extractChannel(self.lab, 0)
        self.opaque = np.ones(pixels.shape[:2], bool) if opaque is None else opaque
        self.sharp = _restored(self.lab, self.lightness)  # with the detail that a soft or small scan has lost
        self.soft = blur(self.sharp, 0.7)  # without the grain of canvas, paper or camera
        self.masses = blur(self.sharp, MASS_BLUR)
        self.marks = self.soft - self.masses
        self.strength = blur(cv2.pyrDown(length(self.marks)), 1.5)  # the size of the marks, at half size
        tensor = structure(self.soft, 0.3)
        self.steep = tensor[..., 2] > STEEP**2  # on an edge, where a color is only a blur of two others
        self.tensor = blur(cv2.pyrDown(tensor), 2.0)  # the structure of the marks, at half size


def _halved(image: Array) -> Array:
    """Every second row and column."""
    return image[::2].take(range(0, image.shape[1], 2), 1)


def _restored(lab: Array, lightness: Array) -> Array:
    """Sharpens a soft scan until its finest detail is as strong, beside the next finest, as in a good scan."""
    soft = blur(lightness, 0.7)
    finest, fine = cv2.norm(lightness, soft), cv2.norm(soft, blur(lightness, 1.4))
    amount = round(min(SHARPENING * (fine / (finest + 1e-9) - 1), MOST_SHARPENING), 2)
    return cv2.addWeighted(lab, 1 + amount, blur(lab, 1.15), -amount, 0) if amount > 0 else lab


def measure_hand(scales: Scales, aspect: float) -> Hand:
    shares = _marks(scales) | _edges(cv2.extractChannel(scales.soft, 0)) | _ground(scales) | _arrangement(scales)
    others = {"slant": shares.pop("slant")} | _mark_size(scales)
    return Hand(aspect, **others, **{name: np.clip(share, 0, 1) for name, share in shares.items()})


def _mark_size(scales: Scales) -> Measures:
    """How far the marks stay correlated with themselves, across their own direction and along it."""
    angle = angle_of(scales.tensor[1::3, 1::3])
    cosine, sine = heading_of(angle)
    y, x = np.indices(angle.shape, np.float32) * 6 + 2
    weight = 1 / np.square(scales.strength[1::3, 1::3, None] + UNSEEN / 2)  # faint marks count as much as strong ones

    def reach(distances: tuple[int, ...], across: Array, down: Array) -> float:
        seen = [
            cv2.remap(scales.marks, x + step * across, y + step * down, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
            for step in distances
        ]
        alike = np.array([(weight * seen[0] * other).sum(dtype=float) + TINY for other in seen])
        return float(np.interp(-ALIKE, -np.minimum.accumulate(alike / alike[0]), distances))

    return {"mark_width": reach(ACROSS, -sine, cosine), "mark_length": reach(ALONG, cosine, sine)}


def _ground(scales: Scales) -> Measures:
    """How much paper shows, and how much of the tone would go if the thin dark lines were closed up."""
    lightness, a, b = cv2.split(scales.sharp)
    paper = np.quantile(lightness[::4, ::4], 0.97)
    closed = np.minimum(cv2.morphologyEx(lightness, cv2.MORPH_CLOSE, square(9)), paper)
    white = (lightness > PAPER_LIGHTNESS) & (a * a + b * b < PAPER_CHROMA**2)
    return {
        "linework": (closed - lightness).clip(0).sum() / ((paper - lightness).clip(0).sum() + 1),
        "paper": cv2.mean(white.view(np.uint8), scales.opaque.view(np.uint8))[0],
    }


def _marks(scales: Scales) -> Measures:
    cosine, sine, energy = cv2.split(scales.tensor)
    cosine, sine = cosine / (energy + 1e-6), sine / (energy + 1e-6)
    coherence, usual = _magnitude(cosine, sine).mean(), complex(cosine.mean(dtype=float), sine.mean(dtype=float))
    detail = _halved(scales.soft - blur(scales.soft, 1.5))
    fine, strength = blur(length(detail), 1.5)[::2, ::2], scales.strength[::2, ::2]
    calm, lively = np.quantile(fine, (0.25, 0.9))
    return {
        "texture": np.median(strength),
        "flat": (scales.strength < UNSEEN).mean(),
        "alternation": 1 - calm / (lively + TINY),
        "grain": np.median(fine / (strength + 1e-4)),
        "purity": np.median(_magnitude(detail[::2, ::2, 1], detail[::2, ::2, 2])),
        "coherence": coherence,
        "slant": np.angle(usual) / 2,
        "hatching": abs(usual) / (coherence + TINY),
    }


def _edges(lightness: Array) -> Measures:
    """A hard edge is as steep close up as its whole step allows; a soft one is not."""
    near = _magnitude(*slopes(lightness))
    far = _magnitude(*slopes(blur(lightness, 3.0)))
    main = far >= np.quantile(far[::4, ::4], 0.95)
    across, down = slopes(blur(lightness, 1.5))
    steep = _magnitude(across, down)
    level, upright = ((steep * (np.abs(a) > 8 * np.abs(b))).sum() for a, b in ((down, across), (across, down)))
    # Dark lines are what a closing removes. Wider ones take a wider closing.
    levels = (lightness.clip(0, 1) * 255).astype(np.uint8)
    dark = [
        np.count_nonzero(cv2.morphologyEx(levels, cv2.MORPH_BLACKHAT, square(bar + 2)) > LINE_DEPTH) for bar in BARS
    ]
    gained = np.diff(np.divide(dark, levels.size), prepend=0).clip(0) + TINY
    return {
        "hardness": np.median(cv2.dilate(near, square(5))[main] / (far[main] + 1e-4)) / 5,
        "ruled": 2 * np.sqrt(level * upright) / (steep.sum() + 1e-3),
        "bar": np.average(BARS, weights=gained) / levels.size**0.5,
    }


def _magnitude(across: Array, down: Array) -> Array:
    return np.sqrt(across * across + down * down)  # several times quicker than np.hypot


def _arrangement(scales: Scales) -> Measures:
    masses = _halved(scales.masses) * VIVID
    edges = np.sqrt(structure(masses, 0.5)[..., 2]) / 2
    small = resized(masses, 32, 32)
    small -= small.mean((0, 1))
    variance = summed(small * small).mean() + 1e-5
    lightness, a, b = cv2.split(scales.masses[::4, ::4])
    hue, strength = cv2.merge([a, b]), scales.strength[::2, ::2]
    blue = (b < 0.005) & (a < 0.03)
    pale = (lightness > np.quantile(lightness, 0.6)) & (a > -0.03)
    calm = strength < 1.25 * np.median(strength) + 0.002
    return {
        "air": ((blue | pale) & calm)[: len(blue) * 2 // 3].mean() * 2 / 3,
        "green": ((a < -0.015) & (b > 0.01)).mean(),
        "blue": blue.mean(),
        "water": (blue & (lightness > 0.3))[len(blue) * 3 // 5 :].mean(),
        "light": np.median(lightness[::2, ::2]),
        "busy": (edges > MASS_EDGE).mean(),
        "layered": np.square(small.mean(1)).sum(1).mean() / variance,
        "motley": length(hue - blur(hue, 6.0)).mean(),
    }


def find_color_areas(scales: Scales) -> ColorAreas:
    """The picture is sampled at every fourth pixel, and `strength` is at half size already."""
    opaque = scales.opaque[::4, ::4]
    opaque = opaque | ~opaque.any()  # the sampling may miss all of a thin drawing
    colors = _halved(cv2.medianBlur(_halved(scales.soft), 3))[opaque]
    heights = (opaque.nonzero()[0] + 0.5) / len(opaque)
    features = np.vstack([(colors * VIVID).T, heights * HEIGHT_WEIGHT], dtype=np.float32).T
    label = squared_distances(_centers(thinned(features, 1500)), features).argmin(0)
    strength, steep = scales.strength[::2, ::2][opaque], scales.steep[::4, ::4][opaque]
    found = [
        (np.median(colors[some], 0), share, heights[some].mean(), np.quantile(strength[some], 0.35))
        for area, share in enumerate(np.bincount(label) / len(label))
        if len(some := np.flatnonzero(label == area)[:: 1 + int(THINNED * share)])
        if share >= BLEND_AREA or steep[some].mean() <= BLEND_SHARE
    ]
    return ColorAreas(*map(np.array, zip(*found, strict=True)))


def _centers(features: Array) -> Array:
    """The main masses by k-means, then the small accents that it passed over."""
    centers = centers_of(features, np.ones(len(features)), MASSES, rounds=6)
    for _ in range(ACCENTS):
        gaps = squared_distances(features[:, :3], centers[:, :3]).min(1)
        far = np.argsort(gaps, kind="stable")[int(0.997 * (len(gaps) - 1))]
        if gaps[far] > ACCENT_GAP**2:
            centers = np.vstack([centers, features[far]])
    return centers
