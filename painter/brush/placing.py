"""The kernel that places strokes. The chain hands over one color at a time, and it goes where it helps most.

A map of what is still wrong is kept up to date, so a late stroke never spoils finished work.
"""

from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel, step

POINTS = 5
STEPS = 4  # to each side of the site
TRIES, GLANCES = 3, 7  # strokes tried for each color, and pixels glanced at for the site of each
LEAST_RADIUS = 0.75
BARE = 0.5  # how wrong unpainted canvas is
BLIND_RADIUS = 5.0  # a clipped brush may be this broad where it cannot see what it would cover
BATCH = 512
F = np.float32


class PlacingRules(NamedTuple):
    radius: F
    length: F
    wobble: F
    crisp: F
    edge: F  # the change of form at which a stroke ends
    stride: F  # the longest step, in radii
    spoiled: F  # a stroke this far from the target is painted over at the next chance
    finest: F  # the least radius
    unfinished: F  # how wrong a place is that only a broad brush has reached


@step
def _random(seed: Array) -> F:
    """Knuth's 64-bit linear congruential generator. Its seed is drawn outside."""
    seed[0] = seed[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return F(seed[0] >> np.uint64(40)) * F(1 / (1 << 24))


@step
def _gap(image: Array, pixel: int, lightness: F, a: F, b: F) -> F:
    return np.sqrt(
        (image[pixel, 0] - lightness) ** 2 + F(2) * ((image[pixel, 1] - a) ** 2 + (image[pixel, 2] - b) ** 2)
    )


@step
def _pixel(x: F, y: F, width: int, height: int) -> int:
    return min(max(int(y), 0), height - 1) * width + min(max(int(x), 0), width - 1)


@kernel
def nearest_states(color: Array, palette: Array) -> Array:
    """`oklab.nearest` for a whole target, a batch at a time so that the inner loop runs on vectors."""
    states = np.empty(len(color), np.int16)
    planes, least, best = np.zeros((3, BATCH), F), np.empty(BATCH, F), np.zeros(BATCH, np.int32)
    for first in range(0, len(color), BATCH):
        count = min(BATCH, len(color) - first)
        for pixel in range(count):
            least[pixel] = 99
            for channel in range(3):
                planes[channel, pixel] = color[first + pixel, channel]
        for state in range(len(palette)):
            lightness, a, b = palette[state, 0], palette[state, 1], palette[state, 2]
            for pixel in range(BATCH):
                gap = (planes[0, pixel] - lightness) ** 2 + (planes[1, pixel] - a) ** 2 + (planes[2, pixel] - b) ** 2
                best[pixel] = np.int32(state) if gap < least[pixel] else best[pixel]
                least[pixel] = min(gap, least[pixel])
        for pixel in range(count):
            states[first + pixel] = best[pixel]
    return states


@step
def _tint(color: Array, site: int, state: int, own: bool, palette: Array) -> tuple[F, F, F]:
    """What the target wants, or as near to that as this color can lean."""
    share = F(1)
    if not own:
        for other in range(len(palette)):
            apart, toward = F(0), F(0)
            for channel in range(3):
                pace = palette[other, channel] - palette[state, channel]
                apart += pace * pace
                toward += pace * (color[site, channel] - palette[state, channel])
            if F(2) * toward * share > apart:
                share = apart / (F(2) * toward)
    return (
        palette[state, 0] + share * (color[site, 0] - palette[state, 0]),
        palette[state, 1] + share * (color[site, 1] - palette[state, 1]),
        palette[state, 2] + share * (color[site, 2] - palette[state, 2]),
    )


@step
def _fitting(form: Array, label: Array, heading: Array, width: int, site: int, radius: F, region: int, edge: F) -> F:
    """The largest radius, up to this one, at which the brush stays on its side of every edge."""
    x, y, height = F(site % width + 0.5), F(site // width + 0.5), len(label) // width
    while radius > LEAST_RADIUS:
        worst = F(0)
        for side in (-0.8, 0.8):
            pixel = _pixel(x - side * radius * heading[site, 1], y + side * radius * heading[site, 0], width, height)
            if region < 0 or label[pixel] == region:
                worst = max(worst, _gap(form, pixel, form[site, 0], form[site, 1], form[site, 2]))
            elif radius > BLIND_RADIUS:
                worst = edge
        if worst < edge:
            return radius
        radius *= F(0.7)
    return F(LEAST_RADIUS)


@step
def _grow(
    form: Array,
    label: Array,
    heading: Array,
    width: int,
    site: int,
    pace: F,
    turn: F,
    region: int,
    edge: F,
    path: Array,
) -> tuple[int, int]:
    """Both ways from the site, along the heading, until the form changes. Gives the path's first and last places."""
    height = len(label) // width
    first = last = STEPS
    cosine, sine = F(1) / np.sqrt(F(1) + turn * turn), turn / np.sqrt(F(1) + turn * turn)
    path[STEPS, 0], path[STEPS, 1] = site % width + 0.5, site // width + 0.5
    for side in (-1, 1):
        x, y = path[STEPS, 0], path[STEPS, 1]
        dx = F(side) * (heading[site, 0] * cosine - heading[site, 1] * sine)
        dy = F(side) * (heading[site, 0] * sine + heading[site, 1] * cosine)
        for taken in range(1, STEPS + 1):
            x, y = x + dx * pace, y + dy * pace
            pixel = _pixel(x, y, width, height)
            outside = region >= 0 and label[pixel] != region
            if not outside and _gap(form, pixel, form[site, 0], form[site, 1], form[site, 2]) > edge:
                break
            path[STEPS + side * taken, 0], path[STEPS + side * taken, 1] = x, y
            first, last = min(first, STEPS + side * taken), max(last, STEPS + side * taken)
            if outside:
                break
            nx = heading[pixel, 0] * cosine - heading[pixel, 1] * sine
            ny = heading[pixel, 0] * sine + heading[pixel, 1] * cosine
            agreement = F(1.2) * (nx * dx + ny * dy)
            dx, dy = dx + agreement * nx, dy + agreement * ny
            norm = F(1) / np.sqrt(dx * dx + dy * dy)
            dx, dy = dx * norm, dy * norm
    return first, last


@step
def _gain(
    color: Array,
    label: Array,
    heading: Array,
    wrong: Array,
    width: int,
    path: Array,
    first: int,
    last: int,
    radius: F,
    region: int,
    tint: tuple[F, F, F],
    rough: F,
) -> F:
    """How much less wrong the canvas would be, on average under the stroke."""
    height = len(label) // width
    middle = _pixel(path[STEPS, 0], path[STEPS, 1], width, height)
    across, down = F(-0.65) * radius * heading[middle, 1], F(0.65) * radius * heading[middle, 0]
    total = F(0)
    for place in range(first, last + 1):
        for side in (F(-1), F(0), F(1)):
            pixel = _pixel(path[place, 0] + side * across, path[place, 1] + side * down, width, height)
            if region < 0 or label[pixel] == region:
                total += wrong[pixel] - _gap(color, pixel, tint[0], tint[1], tint[2]) - rough
    return total / F(3 * (last - first + 1))


@step
def _cover(
    color: Array,
    label: Array,
    wrong: Array,
    width: int,
    points: Array,
    radius: F,
    region: int,
    tint: tuple[F, F, F],
    rough: F,
) -> None:
    height = len(label) // width
    for place in range(0, POINTS - 1, 2):
        x0, y0, x1, y1 = points[place, 0], points[place, 1], points[place + 2, 0], points[place + 2, 1]
        dx, dy = x1 - x0, y1 - y0
        reach = F(1) / (dx * dx + dy * dy + F(1e-6))
        left, right = max(int(min(x0, x1) - radius), 0), min(int(max(x0, x1) + radius) + 1, width)
        for y in range(max(int(min(y0, y1) - radius), 0), min(int(max(y0, y1) + radius) + 1, height)):
            for x in range(left, right):
                across, down = F(x + 0.5) - x0, F(y + 0.5) - y0
                along = min(max((across * dx + down * dy) * reach, F(0)), F(1))
                pixel = y * width + x
                if (across - along * dx) ** 2 + (down - along * dy) ** 2 <= radius * radius and (
                    region < 0 or label[pixel] == region
                ):
                    wrong[pixel] = _gap(color, pixel, tint[0], tint[1], tint[2]) + rough


@kernel
def place(
    states: Array,
    washed: Array,
    boldness: Array,
    palette: Array,
    sites: Array,
    site_starts: Array,
    color: Array,
    form: Array,
    heading: Array,
    size: Array,
    label: Array,
    wanted: Array,
    by_region: Array,
    region_starts: Array,
    washes: Array,
    width: int,
    trial: tuple[int, int],
    rules: PlacingRules,
    seed: Array,
) -> tuple[Array, Array, Array, Array]:
    """Each stroke's points, radius, tint and region. The target's maps come flat, one row a pixel.

    `washed` is the region that a stroke fills whole, or -1; `boldness` is its largest size, in finishing strokes.
    A color that would spoil any place is tried out at the pixel `trial[0]`, and painted over, up to stroke `trial[1]`.
    """
    count = len(states)
    points, radii = np.zeros((count, POINTS, 2), F), np.zeros(count, F)
    tints, regions = np.zeros((count, 3), F), np.zeros(count, np.int16)
    wrong = np.where(wanted < 0, rules.unfinished, F(BARE))  # a pixel that wants no color is finished already
    path = np.zeros((2 * STEPS + 1, 2), F)
    trial_site, last_cover = trial
    tried = False
    for stroke in range(count):
        state, region = int(states[stroke]), int(washed[stroke])
        if region >= 0:
            tint = _tint(washes, region, state, False, palette)
            for index in range(region_starts[region], region_starts[region + 1]):
                pixel = int(by_region[index])
                wrong[pixel] = _gap(color, pixel, tint[0], tint[1], tint[2]) + rules.unfinished
            regions[stroke], tints[stroke, 0], tints[stroke, 1], tints[stroke, 2] = region, tint[0], tint[1], tint[2]
            continue
        best, best_spoils, best_rough = F(-1e30), False, F(0)
        clipped = _random(seed) < rules.crisp
        choices = site_starts[state + 1] - site_starts[state]
        for _attempt in range(TRIES):
            site, worst = 0, F(-1)
            for _ in range(GLANCES):
                pixel = int(sites[site_starts[state] + min(int(_random(seed) * choices), choices - 1)])
                if wrong[pixel] > worst:
                    site, worst = pixel, wrong[pixel]
            mending = tried and state == wanted[trial_site]
            if mending:
                site, tried = trial_site, False
            region = int(label[site]) if clipped else -1
            tint = _tint(color, site, state, wanted[site] == state, palette)
            spoils = _gap(color, site, tint[0], tint[1], tint[2]) > rules.spoiled
            scale = F(0.7) + (boldness[stroke] - F(0.7)) * _random(seed)
            radius = F(LEAST_RADIUS) if spoils else rules.radius * size[site] * scale
            pace = radius * rules.length * (F(0.6) + F(0.8) * _random(seed)) / F(2 * STEPS)
            radius = max(
                _fitting(form, label, heading, width, site, radius, region, rules.edge), min(radius, rules.finest)
            )
            turn = rules.wobble * F(2.4) * (_random(seed) - _random(seed))
            pace = F(0.1) if spoils else min(pace, rules.stride * radius)
            first, last = _grow(form, label, heading, width, site, pace, turn, region, rules.edge, path)
            rough = rules.unfinished * min(max(scale - F(1.3), F(0)), F(1))
            gain = _gain(color, label, heading, wrong, width, path, first, last, radius, region, tint, rough)
            gain *= radius * (pace * F(last - first) + radius)
            if gain > best or mending:
                best, best_spoils, best_rough = gain, spoils, rough
                radii[stroke], regions[stroke] = radius, region
                tints[stroke, 0], tints[stroke, 1], tints[stroke, 2] = tint
                for point in range(POINTS):
                    along = first + (last - first) * point / (POINTS - 1)
                    before = int(along)
                    for axis in range(2):
                        ahead = path[min(before + 1, last), axis] - path[before, axis]
                        points[stroke, point, axis] = path[before, axis] + (along - before) * ahead
            if mending:
                break
        if best_spoils and stroke < last_cover:
            tried, regions[stroke] = True, label[trial_site] if clipped else -1
            for point in range(POINTS):
                points[stroke, point, 0], points[stroke, point, 1] = trial_site % width + 0.5, trial_site // width + 0.5
        tint = tints[stroke, 0], tints[stroke, 1], tints[stroke, 2]
        _cover(color, label, wrong, width, points[stroke], radii[stroke], int(regions[stroke]), tint, best_rough)
    return points, radii, tints, regions
