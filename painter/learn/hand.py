"""Measures how a picture was painted and arranged."""

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, heading_of, length, resized, slopes, structure, summed
from painter.base.masks import square
from painter.color.oklab import VIVID
from painter.learn.scales import Scales, halved
from painter.model.hand import Hand

UNSEEN = 0.008  # marks weaker than this, in OKLab, read as flat color
LINE_DEPTH = 0.13
MASS_EDGE = 0.011  # the change per pixel that parts two masses
ALIKE = 0.3  # the correlation down to which two points count as lying on one mark
ACROSS, ALONG = (0, 1, 2, 3, 4, 6), (0, 2, 4, 6, 9, 13, 18)  # the distances at which it is measured, in pixels
PAPER_LIGHTNESS, PAPER_CHROMA = 0.89, 0.028
TINY = 1e-9


def measure_hand(scales: Scales, aspect: float) -> Hand:
    lightness = np.ascontiguousarray(scales.soft[..., 0])
    shares = _marks(scales) | _edges(lightness) | _lines(lightness) | _ground(scales) | _arrangement(scales)
    others = {"aspect": aspect, "slant": shares.pop("slant")} | _mark_size(scales)
    return Hand(**others, **{name: float(np.clip(value, 0, 1)) for name, value in shares.items()})


def _mark_size(scales: Scales) -> dict[str, float]:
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


def _ground(scales: Scales) -> dict[str, float]:
    """How much paper shows, and how much of the tone would go if the thin dark lines were closed up."""
    lightness, a, b = cv2.split(scales.sharp)
    paper = np.quantile(lightness[::4, ::4], 0.97)
    closed = np.minimum(cv2.morphologyEx(lightness, cv2.MORPH_CLOSE, square(9)), paper)
    white = (lightness > PAPER_LIGHTNESS) & (a * a + b * b < PAPER_CHROMA**2)
    return {
        "linework": float((closed - lightness).clip(0).sum() / ((paper - lightness).clip(0).sum() + 1)),
        "paper": float(white[scales.opaque].mean()) if scales.opaque.any() else 0.0,
    }


def _marks(scales: Scales) -> dict[str, float]:
    cosine, sine, energy = cv2.split(scales.tensor)
    cosine, sine = cosine / (energy + 1e-6), sine / (energy + 1e-6)
    coherence, usual = _magnitude(cosine, sine).mean(), complex(cosine.mean(dtype=float), sine.mean(dtype=float))
    detail = halved(scales.soft) - halved(blur(scales.soft, 1.5))
    fine, strength = blur(length(detail), 1.5)[::2, ::2], scales.strength[::2, ::2]
    calm, lively = np.quantile(fine, (0.25, 0.9))
    return {
        "texture": float(np.median(strength)),
        "flat": float((scales.strength < UNSEEN).mean()),
        "alternation": float(1 - calm / (lively + TINY)),
        "grain": float(np.median(fine / (strength + 1e-4))),
        "purity": float(np.median(_magnitude(detail[::2, ::2, 1], detail[::2, ::2, 2]))),
        "coherence": float(coherence),
        "slant": float(np.angle(usual) / 2),
        "hatching": float(abs(usual) / (coherence + TINY)),
    }


def _edges(lightness: Array) -> dict[str, float]:
    """A hard edge is as steep close up as its whole step allows; a soft one is not."""
    near = _magnitude(*slopes(lightness))
    far = _magnitude(*slopes(blur(lightness, 3.0)))
    main = far >= np.quantile(far[::4, ::4], 0.95)
    across, down = slopes(blur(lightness, 1.5))
    steep = _magnitude(across, down)
    level, upright = ((steep * (np.abs(a) > 8 * np.abs(b))).sum() for a, b in ((down, across), (across, down)))
    steepest = cv2.dilate(near, square(5))
    return {
        "hardness": float(np.median(steepest[main] / (far[main] + 1e-4))) / 5,
        "ruled": float(2 * np.sqrt(level * upright) / (steep.sum() + 1e-3)),
    }


def _magnitude(across: Array, down: Array) -> Array:
    return np.sqrt(across * across + down * down)  # several times quicker than np.hypot


def _lines(lightness: Array) -> dict[str, float]:
    """Dark lines are what a closing removes. Wider ones take a wider closing."""
    levels, depth = (lightness.clip(0, 1) * 255).astype(np.uint8), int(LINE_DEPTH * 255)
    sides = np.array([3, 5, 9, 13, 19, 27])
    dark = [np.count_nonzero(cv2.morphologyEx(levels, cv2.MORPH_BLACKHAT, square(side)) > depth) for side in sides]
    gained = np.diff(np.divide(dark, levels.size), prepend=0).clip(0) + TINY
    return {"bar": gained @ (sides - 2) / gained.sum() / lightness.size**0.5}


def _arrangement(scales: Scales) -> dict[str, float]:
    masses = halved(scales.masses) * VIVID
    edges = np.sqrt(structure(masses, 0.5)[..., 2]) / 2
    small = resized(masses, 32, 32)
    small -= small.mean((0, 1))
    variance = summed(small * small).mean() + 1e-5
    hue = np.ascontiguousarray(scales.masses[::4, ::4, 1:])
    lightness, a, b = cv2.split(np.ascontiguousarray(scales.masses[::4, ::4]))
    blue = (b < 0.005) & (a < 0.03)
    pale = (lightness > np.quantile(lightness, 0.6)) & (a > -0.03)
    calm = scales.strength[::2, ::2] < 1.25 * np.median(scales.strength[::2, ::2]) + 0.002
    return {
        "air": float(((blue | pale) & calm)[: len(blue) * 2 // 3].mean() * 2 / 3),
        "green": float(((a < -0.015) & (b > 0.01)).mean()),
        "blue": float(blue.mean()),
        "water": float((blue & (lightness > 0.3))[len(blue) * 3 // 5 :].mean()),
        "light": float(np.median(scales.masses[::8, ::8, 0])),
        "busy": float((edges > MASS_EDGE).mean()),
        "layered": float(np.square(small.mean(1)).sum(1).mean() / variance),
        "motley": float(length(hue - blur(hue, 6.0)).mean()),
    }
