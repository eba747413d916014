"""Paints a target with the colors that the chain drew, in the order in which it drew them.

The first color is a broad lay-in, and the last is an accent at the focus. Those between are brushed or hatched.
"""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import at, heading_of
from painter.brush import hatching
from painter.brush.marks import Marks
from painter.brush.placing import POINTS
from painter.brush.strokes import brushed
from painter.brush.style import EXACT, PAPER, BrushStyle
from painter.model.strokes import Tip
from painter.model.target import Target

FEWEST_FRAMED = 50  # a painting of fewer strokes has none to spare for a lay-in and an accent
OVERHANG = 0.05  # of the lay-in, past the edges of the canvas
ACCENT_RADIUS, ACCENT_LENGTH = 1.15, 2.5  # in finishing strokes, and in its own radii
FOCUS_PULL = 0.3  # the misfit of color, in OKLab, that is worth coming a canvas height nearer the focus
PROBES = 4000  # places among which the accent's is chosen


def brush(target: Target, states: Array, palette: Array, style: BrushStyle, rng: Generator, within: Array) -> Marks:
    """One stroke for each of `states`, in their order. Each starts on one of the pixels that `within` marks."""
    aspect = within.shape[1] / len(within)
    whole = bool(within.all()) and len(states) >= FEWEST_FRAMED
    opening = palette[states[0]]
    opened, closed = whole and not style.bare, whole and style.crisp < EXACT  # a flat picture has no loose touches
    if style.hatched:  # ink all over the paper would hide the drawing
        paper = hatching.paper_of(palette[states])
        opened, opening = opened and bool(opening[0] > paper[0] - hatching.INK), paper
    middle = states[int(opened) : len(states) - closed]
    if style.hatched:
        marks = hatching.hatched(target, middle, palette, style, rng, within)
    else:
        marks = brushed(target, middle, palette, style, rng, PAPER if style.bare else opening, within)
    if opened:
        marks = Marks.joined(lay_in(aspect, opening), marks)
    if closed:
        marks = Marks.joined(marks, _accent(target, palette[states[-1]], style, rng.random((PROBES, 2)) * (aspect, 1)))
    return marks


def ground_of(canvas_colors: Array, style: BrushStyle) -> Array:
    """The bare ground under a painting of these colors, in OKLab."""
    if style.hatched:
        return hatching.paper_of(canvas_colors)
    return PAPER if style.bare else np.median(canvas_colors, axis=0)


def lay_in(aspect: float, color: Array) -> Marks:
    """One stroke from side to side of the canvas."""
    points = np.linspace((-OVERHANG, 0.5), (aspect + OVERHANG, 0.5), POINTS)[None]
    return Marks.of(points, 1 + 2 * OVERHANG, color[None], tip=Tip.SQUARE)


def _accent(target: Target, color: Array, style: BrushStyle, places: Array) -> Marks:
    """A touch at the one of these places that is near the focus, and that this color suits."""
    away = np.linalg.norm(places - (target.focus or places.mean(0)), axis=1)
    middle = places[[(np.linalg.norm(at(target.color, places) - color, axis=1) + FOCUS_PULL * away).argmin()]]
    radius = ACCENT_RADIUS * style.radius * at(target.size, middle).clip(max=1) / len(target.size)
    reach = radius * min(ACCENT_LENGTH, style.length) / 2 * np.hstack(heading_of(at(target.angle, middle)))
    return Marks.of(np.linspace(middle - reach, middle + reach, POINTS, axis=1), 2 * radius, at(target.color, middle))
