"""Paints a target with the colors that the chain drew, in the order in which it drew them.

The first color is a broad lay-in, and the last is an accent at the focus. Those between are brushed, dotted or hatched.
"""

import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, length
from painter.brush import dots, hatching
from painter.brush.marks import Marks
from painter.brush.placing import POINTS
from painter.brush.strokes import brushed
from painter.brush.style import EXACT, PAPER, BrushStyle
from painter.brush.tints import PlacedStrokes
from painter.brush.traits import Technique
from painter.model.strokes import Tip
from painter.model.target import TargetImage

FEWEST_FRAMED = 50  # a painting of fewer strokes has none to spare for a lay-in and an accent
OVERHANG = 0.05  # of the lay-in, past the edges of the canvas
WET_LAY_IN = 0.45  # its height in a watercolor
ACCENT_RADIUS, ACCENT_LENGTH = 1.15, 2.5  # in finishing strokes, and in its own radii
FOCUS_PULL = 0.67  # the misfit of color, in OKLab, that is worth coming a canvas height nearer the focus
SURVEY = 4  # the accent's place is chosen among every fourth pixel


def brush(
    target: TargetImage, states: Array, palette: Array, style: BrushStyle, rng: Generator, within: Array | None = None
) -> PlacedStrokes:
    """One stroke for each of `states`, in their order.

    `within` marks the pixels to paint, on a canvas that is otherwise finished. Every stroke starts on one of them.

    Only the regions that have polygons in `target.regions` are washed, and there may be none.
    """
    height, width = target.label.shape
    opened = closed = within is None and len(states) >= FEWEST_FRAMED
    opening = palette[states[0]]
    if style.technique is Technique.HATCHED:  # ink all over the paper would hide the drawing
        paper = hatching.paper_of(palette[states])
        opened, opening = opened and bool(opening[0] > paper[0] - hatching.INK), paper
    closed &= style.crisp < EXACT  # a flat picture has no loose touches
    within = np.ones((height, width), bool) if within is None else within
    middle = states[int(opened) : len(states) - closed]
    top, bottom = _lay_in_rows(target, opening) if style.bare else (0, height)
    under = np.tile(PAPER, (height, 1))
    under[top:bottom] = opening
    if style.technique is Technique.DOTTED:
        marks = dots.dotted(target, middle, palette, style, rng, within)
    elif style.technique is Technique.HATCHED:
        marks = hatching.hatched(target, middle, palette, style, rng, within)
    else:
        marks = brushed(target, middle, palette, style, rng, under, within)
    if opened:
        marks = Marks.joined(lay_in(width / height, top / height, bottom / height, opening, style), marks)
    if closed:
        marks = Marks.joined(marks, _accent(target, palette[states[-1]], style))
    column, row = (marks.middles * height).T.astype(int)
    thing = target.thing[row.clip(0, height - 1), column.clip(0, width - 1)]
    thing[marks.wash] = target.region_things[marks.region[marks.wash]]
    settings = {name: getattr(marks, name) for name in ("tip", "region", "softness", "dryness")}
    return PlacedStrokes(marks.points, marks.width, marks.tint, settings, thing)


def ground_of(canvas_colors: Array, style: BrushStyle) -> Array:
    """The bare ground under a painting of these colors, in OKLab."""
    if style.technique is Technique.HATCHED:
        return hatching.paper_of(canvas_colors)
    return PAPER if style.bare else np.median(canvas_colors, axis=0)


def _lay_in_rows(target: TargetImage, color: Array) -> tuple[int, int]:
    """The band of a watercolor in which a first wash of this color does most good. The rest stays white."""
    some = target.form[:, :: 2 * SURVEY]
    good = np.append(
        0, (np.linalg.norm(some - PAPER, axis=2) - 2 * np.linalg.norm(some - color, axis=2)).sum(1).cumsum()
    )
    rows = round(WET_LAY_IN * len(some))
    top = int((good[rows:] - good[:-rows]).argmax())
    return top, top + rows


def lay_in(aspect: float, top: float, bottom: float, color: Array, style: BrushStyle) -> Marks:
    """One stroke from side to side of the canvas."""
    points = np.linspace((-OVERHANG, (top + bottom) / 2), (aspect + OVERHANG, (top + bottom) / 2), POINTS)[None]
    return Marks.of(points, bottom - top + 2 * OVERHANG, color[None], tip=Tip.SQUARE, softness=0.3 * bool(style.bare))


def _accent(target: TargetImage, color: Array, style: BrushStyle) -> Marks:
    """A touch near the focus, on a detail that this color suits."""
    height = len(target.form)
    form = np.ascontiguousarray(target.form[SURVEY // 2 :: SURVEY, SURVEY // 2 :: SURVEY])
    detail = blur(length(form - blur(form, 2.0)), 1.0)
    y, x = (np.indices(detail.shape) + 0.5) * SURVEY / height
    strongest = blur(detail, 5.0).argmax()
    across, down = target.focus or (x.flat[strongest], y.flat[strongest])
    misfit = length(form - color.astype(np.float32))
    place = (misfit - detail + FOCUS_PULL * np.hypot(x - across, y - down)).argmin()
    middle = np.array([x.flat[place], y.flat[place]])
    pixel = int(middle[1] * height), int(middle[0] * height)
    angle, radius = (
        float(target.angle[pixel]),
        ACCENT_RADIUS * style.radius / height * min(float(target.size[pixel]), 1),
    )
    reach = radius * min(ACCENT_LENGTH, style.length) / 2 * np.array([np.cos(angle), np.sin(angle)])
    return Marks.of(np.linspace(middle - reach, middle + reach, POINTS)[None], 2 * radius, color[None])
