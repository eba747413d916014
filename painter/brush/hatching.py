"""Draws a target in lines on bare paper: contours, hatching and cross-hatching. Tone comes from their density.

Lines are evenly spaced streamlines (Jobard and Lefer 1997). The chain's dark colors draw them, and its paper colors
tone the spaces that are left. Lengths are in pixels of the target.
"""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import angle_of, blur, heading_of, noise, structure
from painter.base.kernel import kernel, step
from painter.brush.marks import Marks, tour
from painter.brush.placing import POINTS
from painter.brush.style import BrushStyle
from painter.model.strokes import Tip
from painter.model.target import Target

F = np.float32
INK = 0.07  # a color this much darker than the paper is ink
BLANK, FULL = 0.18, 0.96  # the share of a picture that stays bare paper, and the share that is lighter than solid ink
LINE_DEPTH = 0.035  # how much darker than its surroundings a contour is, as a share of solid ink
CROSSED, CROSSING = 0.55, 1.0  # the tone past which hatching is crossed, and the angle between the two
SHADED, RAGGED = 0.07, 0.035  # the tone at which hatching begins, and how much that varies
WIDEST_GAP, CLOSING = 5.6, 3.4  # between hatched lines, in pens, and how it narrows with the root of the tone
LINED = 0.2  # the contrast of a place that is drawn in lines
FULL_DRAWING = 2500  # strokes of ink; with fewer, the pen is broader
DEEPENING = 0.1  # how much darker than its palette color a line would like to be
KNOTS = 9  # points kept of each line
MOST_STEPS = 40  # of a pixel each, to each side of a line's start
SHARPEST_TURN = 0.85  # the cosine of the turn at which a line ends
NEAR, TAKEN = 1, 2  # no line starts near another, and a line ends where it meets one


class Field(NamedTuple):
    """Where lines may run, and how."""

    cosine: Array
    sine: Array
    spacing: Array  # 0 where there are none
    crowding: Array  # 0, NEAR or TAKEN


class Lines(NamedTuple):
    knots: Array
    width: Array
    weight: Array  # how much it matters, and so how dark an ink it gets


def hatched(target: Target, states: Array, palette: Array, style: BrushStyle, rng: Generator, within: Array) -> Marks:
    lightness = palette[states, 0]
    inked = lightness < np.quantile(lightness, 0.9) - INK
    # Fewer strokes draw a coarser picture, and not a part of one.
    pen = style.radius / 2 * max(np.sqrt(FULL_DRAWING * within.mean() / max(inked.sum(), 1)), 1)
    ink = _ink_lines(target, pen, style, rng, within)
    lines = (ink, _paper_lines(target, ink, rng, within))
    height, parts = len(within), []
    for own, drawn in zip((inked, ~inked), lines, strict=True):
        if own.any():
            points, width, weight = _pieces(drawn, int(own.sum()))
            given = np.empty(own.sum(), np.int16)
            given[np.argsort(-weight, kind="stable")] = states[own][np.argsort(lightness[own], kind="stable")]
            tint = palette[given].copy()
            if drawn is ink:
                tint[:, 0] -= DEEPENING
                width = width * np.interp(palette[given, 0], (0.35, 0.75), (1, 1.25))
            else:
                tint[:] = paper_of(palette[states])
            parts.append((Marks.of(points / height, width / height, tint, tip=Tip.ROUND), given))
    marks, given = Marks.joined(*(part for part, _ in parts)), np.concatenate([given for _, given in parts])
    return marks.rows(tour(marks.middles * height, given, states, marks.middles[0] * height))


def paper_of(colors: Array) -> Array:
    """The paper among these colors."""
    return np.median(colors[colors[:, 0] >= np.quantile(colors[:, 0], 0.9) - INK], axis=0)


def _ink_lines(target: Target, pen: float, style: BrushStyle, rng: Generator, within: Array) -> Lines:
    height, width = within.shape
    lightness = np.ascontiguousarray(target.color[..., 0])
    solid, paper = np.quantile(blur(lightness, 1.0)[::4, ::4], (1 - FULL, 1 - BLANK))
    dark = ((paper - lightness) / max(paper - solid, 0.15)).astype(F)
    dark = (dark * (1.35 - 0.35 * dark.clip(0, 1))).astype(F)  # middle tones are drawn darker, or they would look bare

    # A contour runs along the middle of a dark line, or the dark side of an edge.
    fine = blur(dark, 0.7)
    ridge = fine - blur(dark, 1.8)
    along = angle_of(structure(fine, 1.5))
    contour = (ridge > LINE_DEPTH * 0.4) & within
    starts = np.flatnonzero((ridge > LINE_DEPTH) & within)
    starts = starts[np.argsort(-ridge.ravel()[starts], kind="stable")]
    knots = _streamlines(along, contour * F(2.4 * pen), starts, 3, MOST_STEPS // 2)
    depth = _along(ridge, knots)
    layers = [Lines(knots, pen * np.clip(0.7 + 7 * depth + 0.6 * _along(fine, knots), 1.0, 2.6), 0.5 + 3 * depth)]

    # Where the picture is made of lines already, the contours have given most of its tone.
    lined = blur(dark, 2.0) - cv2.erode(fine, np.ones((5, 5))) > LINED
    tone = blur(dark, 1.2) - F(0.8) * blur(_drawn(layers[0], within.shape).astype(F), 2.0) * lined
    tone += F(RAGGED) * noise(rng, width, height, 9, 3)
    flow = angle_of(blur(cv2.merge(heading_of(2 * target.angle)), 5.0))
    for least, turn in ((SHADED, 0.0), (CROSSED, CROSSING)):
        shaded = (tone > least) & within
        spacing = shaded * (pen * (WIDEST_GAP - CLOSING * np.sqrt((tone - least).clip(0, 0.5)))).astype(F)
        knots = _streamlines(flow + F(turn), spacing, np.flatnonzero(shaded), 4, round(4 * style.length))
        shade = _along(tone, knots)
        layers.append(Lines(knots, pen * np.clip(0.8 + 1.8 * (shade - least), 0.8, 2.2), shade - least / 2))
    return Lines(*map(np.concatenate, zip(*layers, strict=True)))


def _paper_lines(target: Target, ink: Lines, rng: Generator, within: Array) -> Lines:
    room = cv2.distanceTransform(1 - _drawn(ink, within.shape), cv2.DIST_L2, 3) * within
    clear = room >= min(2.5, np.quantile(room[within], 0.9))
    starts = rng.permutation(np.flatnonzero(clear & within))
    knots = _streamlines(target.angle, clear * F(2.5), starts, 2, MOST_STEPS // 2)
    space = _along(room, knots, np.min)
    return Lines(knots, (2 * space - 3).clip(1, 4), -_along(room, knots))


def _drawn(lines: Lines, shape: tuple[int, ...]) -> Array:
    return cv2.polylines(np.zeros(shape, np.uint8), list(lines.knots.astype(np.int32)), False, 1)


def _along(field: Array, knots: Array, summary: Callable[..., Array] = np.mean) -> Array:
    column, row = knots.astype(int).T
    return summary(field[row.clip(0, len(field) - 1), column.clip(0, field.shape[1] - 1)], axis=0)


def _pieces(lines: Lines, count: int) -> tuple[Array, Array, Array]:
    """Exactly `count` strokes: the lines that matter most, or all of them with the longer ones cut up."""
    span = np.linalg.norm(np.diff(lines.knots, axis=1), axis=2).sum(1) + 1e-3
    kept = np.sort(np.argsort(-(lines.weight - lines.weight.min() + 0.1) * span, kind="stable")[:count])
    cuts = np.diff(np.round(span[kept].cumsum() / span[kept].sum() * (count - len(kept))), prepend=0).astype(int) + 1
    line = kept.repeat(cuts)
    piece = np.arange(count) - (cuts.cumsum() - cuts).repeat(cuts)
    along = (piece[:, None] + np.linspace(0, 1, POINTS)) / cuts.repeat(cuts)[:, None] * (KNOTS - 1)
    before = np.minimum(along.astype(int), KNOTS - 2)
    first, second = lines.knots[line[:, None], before], lines.knots[line[:, None], before + 1]
    return first + (along - before)[..., None] * (second - first), lines.width[line], lines.weight[line]


def _streamlines(angle: Array, spacing: Array, starts: Array, shortest: int, steps: int) -> Array:
    """The knots of lines from these pixels, in turn, where there is room. There is always at least one line."""
    field = Field(*heading_of(angle), spacing, np.zeros(angle.shape, np.uint8))
    knots, path = np.empty((angle.size // 6, KNOTS, 2), F), np.empty((2 * MOST_STEPS + 1, 4), F)
    count = _trace(field, starts, shortest, min(steps, MOST_STEPS), path, knots)
    if not count:
        row, column = divmod(int(starts[0]) if len(starts) else 0, angle.shape[1])
        knots[0] = np.linspace((column - 2, row), (column + 2, row), KNOTS)
    return knots[: max(count, 1)]


@kernel(_nrt=False)
def _trace(field: Field, starts: Array, shortest: int, steps: int, path: Array, knots: Array) -> int:
    count = 0
    for start in starts:
        row, column = divmod(start, field.spacing.shape[1])
        if field.crowding[row, column] or count == len(knots):
            continue
        first = MOST_STEPS - _follow(field, row, column, -1, steps, path)
        last = MOST_STEPS + _follow(field, row, column, 1, steps, path)
        if last - first < shortest:
            continue
        for place in range(first, last + 1):
            _crowd(field, path[place, 0], path[place, 1], path[place, 2], path[place, 3])
        for knot in range(KNOTS):
            along = first + (last - first) * knot / (KNOTS - 1)
            before = min(int(along), last - 1)
            for axis in range(2):
                knots[count, knot, axis] = path[before, axis] + (along - before) * (
                    path[before + 1, axis] - path[before, axis]
                )
        count += 1
    return count


@step
def _follow(field: Field, row: int, column: int, side: int, steps: int, path: Array) -> int:
    """Writes the places and directions to one side of the middle of `path`, and gives the number of steps."""
    height, width = field.spacing.shape
    x, y = F(column + 0.5), F(row + 0.5)
    dx, dy = F(side) * field.cosine[row, column], F(side) * field.sine[row, column]
    for taken in range(steps + 1):
        place = MOST_STEPS + side * taken
        path[place, 0], path[place, 1], path[place, 2], path[place, 3] = x, y, dx, dy
        x, y = x + dx, y + dy
        if not (0 <= x < width and 0 <= y < height):
            return taken
        row, column = int(y), int(x)
        agreement = field.cosine[row, column] * dx + field.sine[row, column] * dy
        if field.spacing[row, column] == 0 or field.crowding[row, column] == TAKEN or abs(agreement) < SHARPEST_TURN:
            return taken
        sign = F(1) if agreement > 0 else F(-1)
        dx, dy = sign * field.cosine[row, column], sign * field.sine[row, column]
    return steps


@step
def _crowd(field: Field, x: F, y: F, dx: F, dy: F) -> None:
    """Marks the pixels to each side of a point of a line."""
    height, width = field.spacing.shape
    spacing = field.spacing[int(y), int(x)]
    reach = int((spacing - F(0.5)) / F(0.6))
    for place in range(-reach, reach + 1):
        aside = F(0.6) * F(place)
        row, column = int(y + aside * dx), int(x - aside * dy)
        if 0 <= row < height and 0 <= column < width:
            level = TAKEN if abs(aside) < F(0.55) * spacing else NEAR
            field.crowding[row, column] = max(field.crowding[row, column], level)
