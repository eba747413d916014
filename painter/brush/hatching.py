"""Draws a target in lines on bare paper: contours, hatching and cross-hatching. Tone comes from their density.

Lines are evenly spaced streamlines (Jobard and Lefer 1997). The chain's dark colors draw them, and its paper colors
tone the spaces that are left. Places are complex numbers, in pixels of the target.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array, record
from painter.base.fields import angle_of, at, blur, depth_in, direction_of, heading_of, noise, structure
from painter.base.kernel import kernel, step
from painter.brush.marks import Marks, in_canvas, tour
from painter.brush.placing import POINTS, dot, resample, under
from painter.brush.style import BrushStyle
from painter.model.target import Target

INK = 0.07  # a color this much darker than the paper is ink
BLANK, FULL = 0.18, 0.96  # the share of a picture that stays bare paper, and the share that is lighter than solid ink
LINE_DEPTH = 0.035  # how much darker than its surroundings a contour is, as a share of solid ink
CROSSED, CROSSING = 0.55, 1.0  # the tone past which hatching is crossed, and the angle between the two
SHADED, RAGGED = 0.07, 0.035  # the tone at which hatching begins, and how much that varies
WIDEST_GAP, CLOSING = 5.6, 3.4  # between hatched lines, in pens, and how it narrows with the root of the tone
FULL_DRAWING = 2500  # strokes of ink; with fewer, the pen is broader
DEEPENING = 0.1  # how much darker than its palette color a line would like to be
KNOTS = 9  # points kept of each line
MOST_STEPS = 40  # of a pixel each, to each side of a line's start
SHARPEST_TURN = 0.85  # the cosine of the turn at which a line ends
NEAR, TAKEN = 1, 2  # no line starts near another, and a line ends where it meets one
FIELD = record("c8 heading", "f4 spacing", "i4 crowding")  # no line runs where the spacing is 0


class Lines(NamedTuple):
    knots: Array
    width: Array
    weight: Array  # how much it matters, and so how dark an ink it gets


def hatched(target: Target, states: Array, palette: Array, style: BrushStyle, rng: Generator, within: Array) -> Marks:
    colors, height = palette[states], len(within)
    inked = _inked(colors)
    # Fewer strokes draw a coarser picture, and not a part of one.
    pen = float(style.radius / 2 * max(np.sqrt(FULL_DRAWING * within.mean() / max(inked.sum(), 1)), 1))
    ink = _ink_lines(target, pen, style, rng, within)
    points, width = np.empty((len(states), POINTS), complex), np.empty(len(states))
    for own, lines in ((inked, ink), (~inked, _paper_lines(target, ink, rng, within))):
        darkest_first = np.flatnonzero(own)[np.argsort(colors[own, 0], kind="stable")]
        if own.any():
            points[darkest_first], width[darkest_first] = _pieces(lines, own.sum())
    tint = np.where(inked[:, None], colors - (DEEPENING, 0, 0), paper_of(colors))
    middles = in_canvas(points[:, POINTS // 2], 1)
    order = tour(middles, states, middles[0])
    return Marks.of(in_canvas(points[order], height), width[order] / height, tint[order])


def paper_of(colors: Array) -> Array:
    """The paper among these colors."""
    return np.median(colors[~_inked(colors)], axis=0)


def _inked(colors: Array) -> Array:
    """Which of these colors are ink, and not paper."""
    return colors[:, 0] < np.quantile(colors[:, 0], 0.9) - INK


def _ink_lines(target: Target, pen: float, style: BrushStyle, rng: Generator, within: Array) -> Lines:
    height, width = within.shape
    lightness = np.ascontiguousarray(target.color[..., 0])
    solid, paper = np.quantile(blur(lightness, 1.0)[::4, ::4], (1 - FULL, 1 - BLANK)).tolist()
    dark = (paper - lightness) / max(paper - solid, 0.15)
    dark *= 1.35 - 0.35 * dark.clip(0, 1)  # middle tones are drawn darker, or they would look bare

    # A contour runs along the middle of a dark line, or the dark side of an edge.
    fine = blur(dark, 0.7)
    ridge = fine - blur(dark, 1.8)
    along = angle_of(structure(fine, 1.5))
    contour = (ridge > LINE_DEPTH * 0.4) & within
    starts = np.flatnonzero(contour & (ridge > LINE_DEPTH))
    starts = starts[np.argsort(-ridge.ravel()[starts], kind="stable")]
    knots = _streamlines(along, contour * 2.4 * pen, starts, 3, MOST_STEPS // 2)
    depth = _along(ridge, knots).mean(1)
    layers = [
        Lines(knots, pen * np.clip(0.7 + 7 * depth + 0.6 * _along(fine, knots).mean(1), 1.0, 2.6), 0.5 + 3 * depth)
    ]

    tone = blur(dark, 1.2) + RAGGED * noise(rng, width, height, 9, 3)
    flow = angle_of(blur(cv2.merge(heading_of(2 * target.angle)), 5.0))
    for least, turn in ((SHADED, 0.0), (CROSSED, CROSSING)):
        shaded = (tone > least) & within
        spacing = shaded * pen * (WIDEST_GAP - CLOSING * np.sqrt((tone - least).clip(0, 0.5)))
        knots = _streamlines(flow + turn, spacing, np.flatnonzero(shaded), 4, round(4 * style.length))
        shade = _along(tone, knots).mean(1)
        layers.append(Lines(knots, pen * np.clip(0.8 + 1.8 * (shade - least), 0.8, 2.2), shade - least / 2))
    return Lines(*map(np.concatenate, zip(*layers, strict=True)))


def _paper_lines(target: Target, ink: Lines, rng: Generator, within: Array) -> Lines:
    lines = list(in_canvas(ink.knots, 1).astype(np.int32))
    room = depth_in(cv2.polylines(np.ones(within.shape, np.uint8), lines, False, 0), 3) * within
    clear = room >= min(2.5, np.quantile(room[within], 0.9))
    starts = rng.permutation(np.flatnonzero(clear & within))
    knots = _streamlines(target.angle, clear * 2.5, starts, 2, MOST_STEPS // 2)
    space = _along(room, knots)
    return Lines(knots, (2 * space.min(1) - 3).clip(1, 4), -space.mean(1))


def _along(field: Array, knots: Array) -> Array:
    return at(field, in_canvas(knots, len(field)))


def _pieces(lines: Lines, count: int) -> tuple[Array, Array]:
    """The points and widths of exactly `count` strokes, from the one that matters most.

    They are the lines that matter most, or all of them with the longer ones cut up.
    """
    span = np.linalg.norm(in_canvas(np.diff(lines.knots), 1), axis=2).sum(1) + 1e-3
    kept = np.argsort(-(lines.weight - lines.weight.min() + 0.1) * span, kind="stable")[:count]
    kept = kept[np.argsort(-lines.weight[kept], kind="stable")]
    cuts = np.diff(np.round(span[kept].cumsum() / span[kept].sum() * (count - len(kept))), prepend=0).astype(int) + 1
    line, piece = kept.repeat(cuts), np.arange(count) - (cuts.cumsum() - cuts).repeat(cuts)
    along = (piece[:, None] + np.linspace(0, 1, POINTS)) / cuts.repeat(cuts)[:, None] * (KNOTS - 1)
    return np.interp(KNOTS * line[:, None] + along, np.arange(lines.knots.size), lines.knots.ravel()), lines.width[line]


def _streamlines(angle: Array, spacing: Array, starts: Array, shortest: int, steps: int) -> Array:
    """The knots of lines from these pixels, in turn, where there is room. There is always at least one line."""
    field, knots = np.zeros(angle.shape, FIELD), np.empty((angle.size // 6, KNOTS), complex)
    field["heading"], field["spacing"][1:-1, 1:-1] = direction_of(angle), spacing[1:-1, 1:-1]
    y, x = np.divmod(starts if len(starts) else np.zeros(1), angle.shape[1])
    places = x + y * 1j + (0.5 + 0.5j)
    knots[0] = places[0] + np.linspace(-2, 2, KNOTS)
    return knots[: max(_trace(field, places, shortest, np.empty(2 * min(steps, MOST_STEPS) + 1, complex), knots), 1)]


@kernel
def _trace(field: Array, starts: Array, shortest: int, path: Array, knots: Array) -> int:
    count = 0
    for start in starts:
        if under(field, start).crowding or count == len(knots):
            continue
        path[len(path) // 2] = start
        line = path[_follow(field, path, -1) : _follow(field, path, 1) + 1]
        if len(line) > shortest:
            for place in line:
                _crowd(field, place)
            resample(line, knots[count])
            count += 1
    return count


@step
def _follow(field: Array, path: Array, side: int) -> int:
    """Extends a line from the middle of `path` to one side, and gives the index of its end."""
    end = len(path) // 2
    direction = side * under(field, path[end]).heading
    while 0 <= end + side < len(path):
        ahead = under(field, path[end] + direction)
        agreement = dot(ahead.heading, direction)
        if ahead.spacing == 0 or ahead.crowding == TAKEN or abs(agreement) < SHARPEST_TURN:
            break
        path[end + side] = path[end] + direction
        end, direction = end + side, ahead.heading if agreement > 0 else -ahead.heading
    return end


@step
def _crowd(field: Array, place: complex) -> None:
    """Marks the pixels to each side of a point of a line."""
    here = under(field, place)
    reach = int((here.spacing - 0.5) / 0.6)
    for aside in range(-reach, reach + 1):
        pixel = under(field, place + 0.6j * aside * here.heading)
        pixel.crowding = max(pixel.crowding, TAKEN if 0.6 * abs(aside) < 0.55 * here.spacing else NEAR)
