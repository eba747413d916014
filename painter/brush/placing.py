"""Places brush strokes. The chain hands over one color at a time, and it goes where it helps most.

A map of what is still wrong is kept up to date. Each stroke starts in the patch of its color that is most wrong, with
a preference for patches near the last stroke, so the hand finishes one area before it moves to the next. Strokes grow
along the target's direction until its color changes (Hertzmann 1998).

Places and directions are complex numbers, x + yj, in pixels of the target. Multiplying by 1j turns a quarter circle.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from painter.base.arrays import Array, grouped, record, thinned
from painter.base.kernel import clamped, kernel, spanned, step
from painter.color.oklab import nearest_on_grid, squared_distances
from painter.model.strokes import FREE

F = np.float32
POINTS = 5
STEPS = 4  # to each side of the starting point
TRIES, GLANCES = 2, 8  # strokes tried for each color, and pixels glanced at for the start of each
LEAST_RADIUS = 0.6
BLIND_RADIUS = 5.0  # a clipped brush may be this broad where it cannot see what it would cover
REACH, LINGERING = 18.0, 120.0  # a patch within reach of the last stroke is preferred by up to this factor
TIRING, BALKED = 0.88, 0.45  # what is left of a patch's appeal after a stroke there that helps, and one that does not
LEAST_NEED = 1e-3  # so that strokes still spread out where nothing is wrong
MOST_PATCHES = 2**14  # of one color
CELL = 16  # the side of a patch's grid cell, in pixels
GRID_STEP = 0.006  # colors are looked up on a grid this fine, in OKLab
PROBES, BARGAINING = 2500, 12  # pixels and rounds with which the colors' claims are settled

PIXEL = record(
    "3f4 color",  # the first four are the target's
    "c8 heading",
    "f4 size reach",
    "f4 wrong",  # how far the canvas is from that color
    "i4 region patch",
)

STROKE = record(
    f"{POINTS}c8 points",
    "f4 radius",
    "3f4 tint",
    "i4 region state",
    "i4 host",  # the color whose patches it starts in
    "f4 boldness",  # its largest size, in finishing strokes
    "f4 penalty",  # how wrong it leaves a place, for being broader than a finishing stroke
    "b1 ready",  # whether it has its place beforehand, and only needs marking on the canvas
    "b1 wash",  # whether it fills its region
    "b1 harmful",  # whether it has no good place, and so is not marked on the canvas, and must be hidden
)


class Rules(NamedTuple):
    radius: float
    length: float  # in radii
    wobble: float
    crisp: float  # the share of strokes that are clipped to their region
    edge: float  # the change of form at which a stroke ends
    stride: float  # the longest step, in radii
    finest: float  # the least radius
    unfinished: float  # how wrong a place is that only a broad brush has reached
    harm: float  # how much more wrong a stroke may leave a place, times its length
    palette: Array
    borders: Array  # see `marks.borders_of`


class Patches(NamedTuple):
    """A patch is the pixels of one grid cell that want one color."""

    places: Array  # of the pixels, patch by patch, as complex numbers
    starts: Array  # where each patch's pixels begin
    firsts: Array  # each color's first patch
    centers: Array
    need: Array  # the sum of its squared errors
    appeal: Array  # falls with each stroke laid there


def wanted_states(colors: Array, palette: Array, counts: Array, give: float) -> Array:
    """The drawn color that should paint each pixel: the nearest, or one up to `give` away that has strokes to spare."""
    drawn = np.flatnonzero(counts)
    gaps, shares = squared_distances(thinned(colors, PROBES), palette[drawn]), counts[drawn] / counts.sum()
    handicap = np.full(len(drawn), 0.5)  # rises while a color claims more of the picture than its share of the strokes
    for turn in range(BARGAINING):
        claimed = np.bincount((gaps + give**2 * handicap).argmin(1), minlength=len(drawn)) / len(gaps)
        handicap = (handicap + (claimed - shares) / (claimed + shares) / (2 + turn / 2)).clip(0, 1)
    return drawn.take(nearest_on_grid(colors, np.column_stack([palette[drawn], give * np.sqrt(handicap)]), GRID_STEP))


def patches_of(wanted: Array, wrong: Array, colors: int) -> tuple[Patches, Array]:
    """The patches, and each pixel's. In the map `wanted`, the value `colors` means not to paint."""
    y, x = np.arange(len(wanted))[:, None], np.arange(wanted.shape[1])
    shape = colors + 1, len(y) // CELL + 1, x.size // CELL + 1
    key = (wanted * shape[1] + y // CELL) * shape[2] + x // CELL
    used = np.bincount(key.ravel()) > 0
    state, row, column = np.unravel_index(np.flatnonzero(used), shape)
    patch = (used.cumsum() - 1).astype(np.min_scalar_type(len(state))).take(key)  # a short type sorts much faster
    pixels, starts = grouped(patch.ravel())
    places = (x + 0.5 + (y + 0.5) * 1j).take(pixels)
    need = np.bincount(patch.ravel(), np.square(wrong).ravel()).astype(np.float32)
    centers = ((column + 0.5 + (row + 0.5) * 1j) * CELL).astype(np.complex64)
    return Patches(places, starts, np.searchsorted(state, range(colors + 1)), centers, need, np.ones_like(need)), patch


def place(strokes: Array, canvas: Array, patches: Patches, rules: Rules, rng: np.random.Generator) -> None:
    """Gives each STROKE that is not ready its points, radius, tint and region, on a canvas of PIXEL."""
    dice = rng.random((len(strokes), TRIES, 5 + GLANCES), F)
    _place(strokes, canvas, patches, rules, dice, np.empty(1, STROKE), np.empty(2 * STEPS + 1, complex))


@kernel
def _place(
    strokes: Array, canvas: Array, patches: Patches, rules: Rules, dice: Array, spare: Array, path: Array
) -> None:
    hand = complex(canvas.shape[1] / 2, len(canvas) / 2)
    for number in range(len(strokes)):
        stroke = strokes[number]
        if stroke.ready:
            _lean(stroke, stroke.tint, rules)
            _cover(stroke, canvas, patches.need)
            continue
        patch, best = _neediest(patches, stroke.host, np.complex64(hand)), -math.inf
        spare[0], trial = stroke, spare[0]
        for attempt in range(TRIES):
            luck = dice[number, attempt]
            gain = _try(trial, _worst_place(patches, patch, canvas, luck[5:]), attempt, luck, canvas, rules, path)
            if gain > best:
                best, strokes[number] = gain, trial
        before, hand = patches.need[patch], stroke.points[POINTS // 2]
        stroke.harmful |= best < -rules.harm * stroke.radius
        if not stroke.harmful:
            _cover(stroke, canvas, patches.need)
        if stroke.host == stroke.state:
            patches.appeal[patch] *= TIRING if patches.need[patch] < 0.95 * before else BALKED


@step
def under(canvas: Array, place: complex) -> Any:
    """The pixel at a place, or the nearest one."""
    height, width = canvas.shape
    return canvas[np.uint32(clamped(int(place.imag), height - 1)), np.uint32(clamped(int(place.real), width - 1))]


@step
def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


@step
def resample(path: Array, points: Array) -> None:
    """Spreads the points evenly along a path."""
    for point in range(len(points)):
        along = (len(path) - 1) * point / (len(points) - 1)
        before = int(along)
        points[point] = path[before] + (along - before) * (path[min(before + 1, len(path) - 1)] - path[before])


@step
def _gap(first: Array, second: Array) -> F:
    lightness, a, b = first[0] - second[0], first[1] - second[1], first[2] - second[2]
    return np.sqrt(lightness * lightness + F(2) * (a * a + b * b))


@step
def _clipped(stroke: Any, pixel: Any) -> bool:
    return stroke.region != FREE and stroke.region != pixel.region


@step
def _neediest(patches: Patches, state: int, hand: complex) -> int:
    """Finds the highest score. Each has its place in its low bits, so that the search is a plain maximum."""
    first, best = np.uint32(patches.firsts[state]), np.int32(0)
    for place in range(np.uint32(patches.firsts[state + 1] - first)):
        patch = np.uint32(first + place)
        away = patches.centers[patch] - hand
        nearness = F(1) + F(LINGERING * REACH**2) / (F(REACH**2) + dot(away, away))
        score = F((abs(patches.need[patch]) + F(LEAST_NEED)) * patches.appeal[patch] * nearness)
        best = max(best, np.int32(score.view(np.int32) & -MOST_PATCHES | place))
    patch = first + (best & MOST_PATCHES - 1)
    if patches.appeal[patch] < 1e-12:  # before it underflows
        for other in range(first, patches.firsts[state + 1]):
            patches.appeal[other] *= 1e6
    return int(patch)


@step
def _worst_place(patches: Patches, patch: int, canvas: Array, luck: Array) -> complex:
    places, site, worst = patches.places[patches.starts[patch] : patches.starts[patch + 1]], 0j, -1.0
    for glance in range(GLANCES):
        place = places[int(luck[glance] * len(places))]
        wrong = under(canvas, place).wrong
        if wrong > worst:
            site, worst = place, wrong
    return site


@step
def _try(stroke: Any, site: complex, attempt: int, luck: Array, canvas: Array, rules: Rules, path: Array) -> float:
    """Shapes a stroke from this site, broader at each attempt. Gives how much less wrong it would leave the canvas."""
    start = under(canvas, site)
    scale = 0.7 + (stroke.boldness - 0.7) * (attempt + luck[0]) / TRIES
    stroke.region = start.region if luck[1] < rules.crisp else FREE
    stroke.radius = rules.radius * start.size * scale
    stroke.penalty = rules.unfinished * clamped(scale - 1.3, 1)
    pace = stroke.radius * rules.length * start.reach * (0.6 + 0.8 * luck[2]) / (2 * STEPS)
    _lean(stroke, start.color, rules)
    path[STEPS] = _centered(stroke, site, canvas, rules)
    pace, turn = min(pace, rules.stride * stroke.radius), _unit(complex(1, 2.4 * rules.wobble * (luck[3] - luck[4])))
    spine = path[_grown(stroke, start, canvas, pace, turn, rules.edge, path)]
    resample(spine, stroke.points)
    gain, aside = 0.0, 0.6j * stroke.radius * start.heading
    for place in spine:
        for pixel in (under(canvas, place - aside), under(canvas, place + aside)):
            if not _clipped(stroke, pixel):
                gain += pixel.wrong - _gap(pixel.color, stroke.tint) - stroke.penalty
    return gain / (2 * len(spine)) * stroke.radius * (pace * (len(spine) - 1) + stroke.radius)


@step
def _unit(direction: complex) -> complex:
    return direction * (1 / math.sqrt(dot(direction, direction)))


@step
def _lean(stroke: Any, wanted: Array, rules: Rules) -> None:
    """Tints it with the wanted color, or as near to that as its state can lean before another state is nearer."""
    own, borders, over = rules.palette[stroke.state], rules.borders[stroke.state], F(1)
    lightness, a, b = wanted[0] - own[0], wanted[1] - own[1], wanted[2] - own[2]
    for other in range(len(borders)):
        over = max(over, borders[other, 0] * lightness + borders[other, 1] * a + borders[other, 2] * b)
    for channel in range(3):
        stroke.tint[channel] = own[channel] + (wanted[channel] - own[channel]) / over


@step
def _centered(stroke: Any, site: complex, canvas: Array, rules: Rules) -> complex:
    """Slides the brush sideways off any edge, and narrows it to fit between two. Gives its new place."""
    start, stride, enough = under(canvas, site), max(0.5 * stroke.radius, 1.0), 1.5 * stroke.radius
    left = right = 0.0
    for side in (-1j, 1j):
        room, inside = 0.0, -rules.edge
        while room < enough:
            pixel = under(canvas, site + (room + stride) * side * start.heading)
            if _clipped(stroke, pixel):
                room = max(room, min(enough, BLIND_RADIUS))
                break
            excess = _gap(pixel.color, start.color) - rules.edge
            if excess > 0:
                room += stride * (0.3 + 0.5 * inside / (inside - excess))
                break
            room, inside = room + stride, excess - 1e-6
        left, right = right, room
    radius = min(stroke.radius, (left + right) / 2)
    stroke.radius = max(radius, min(stroke.radius, rules.finest), LEAST_RADIUS)
    return site + min(max(0.0, radius - left), right - radius) * 1j * start.heading


@step
def _grown(stroke: Any, start: Any, canvas: Array, pace: float, turn: complex, edge: float, path: Array) -> slice:
    """Extends `path` from its middle both ways along the heading, turned by `turn`, until the form changes."""
    first = last = STEPS
    for side in (-1, 1):
        end, direction = STEPS, side * start.heading * turn
        for _ in range(STEPS):
            place = path[end] + pace * direction
            pixel = under(canvas, place)
            if not _clipped(stroke, pixel) and _gap(pixel.color, start.color) > edge:
                break
            end += side
            path[end], heading = place, pixel.heading * turn
            if _clipped(stroke, pixel):
                break
            direction = _unit(direction + 2 * dot(heading, direction) * heading)
        first, last = last, end
    return slice(first, last + 1)


@step
def _cover(stroke: Any, canvas: Array, need: Array) -> None:
    """Marks the stroke on the map of errors, as two straight pieces with round ends."""
    radius, (height, width) = stroke.radius, canvas.shape
    for point in range(0, POINTS - 1, 2):
        start, end = stroke.points[point], stroke.points[point + 2]
        run = end - start
        inverse = 1 / (dot(run, run) + 1e-6)
        for y in spanned(start.imag, end.imag, radius, height):
            for x in spanned(start.real, end.real, radius, width):
                pixel, offset = canvas[np.uint32(y), np.uint32(x)], complex(x + 0.5, y + 0.5) - start
                offset -= clamped(dot(offset, run) * inverse, 1) * run
                if not _clipped(stroke, pixel) and dot(offset, offset) <= radius * radius:
                    wrong = _gap(pixel.color, stroke.tint) + stroke.penalty
                    need[np.uint32(pixel.patch)] += wrong * wrong - pixel.wrong * pixel.wrong
                    pixel.wrong = wrong
