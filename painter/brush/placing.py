"""The kernel that places brush strokes. The chain hands over one color at a time, and it goes where it helps most.

A map of what is still wrong is kept up to date. Each stroke starts in the patch of its color that is most wrong, with
a preference for patches near the last stroke, so the hand finishes one area before it moves to the next. Strokes grow
along the target's direction until its color changes (Hertzmann 1998). Lengths are in pixels of the target.
"""

from typing import NamedTuple

import numpy as np

from painter.base.arrays import Array
from painter.base.kernel import kernel, step

F = np.float32
POINTS = 5
STEPS = 4  # to each side of the starting point
TRIES, GLANCES = 2, 8  # strokes tried for each color, and pixels glanced at for the start of each
LEAST_RADIUS = 0.6
BLIND_RADIUS = 5.0  # a clipped brush may be this broad where it cannot see what it would cover
REACH, LINGERING = 18.0, 120.0  # a patch within reach of the last stroke is preferred by up to this factor
TIRING, BALKED = 0.88, 0.45  # what is left of a patch's appeal after a stroke there that helps, and one that does not
LEAST_NEED = 1e-3  # so that strokes still spread out where nothing is wrong
OVERRUN = 0.12  # a stroke runs on over paint that is more wrong than it would be, up to this error
PATCH_BITS = 14
MOST_PATCHES = 1 << PATCH_BITS  # of one color

Color = tuple[F, F, F]


class PlacingRules(NamedTuple):
    radius: F
    length: F  # in radii
    wobble: F
    crisp: F  # the share of strokes that are clipped to their region
    edge: F  # the change of form at which a stroke ends
    stride: F  # the longest step, in radii
    finest: F  # the least radius
    unfinished: F  # how wrong a place is that only a broad brush has reached
    harm: F  # how much more wrong a stroke may leave a place, times its length


class TargetMaps(NamedTuple):
    """The target's maps and the state of the work, one row a pixel."""

    color: Array
    heading: Array  # the cosine and sine of the brush's direction
    size: Array
    reach: Array
    label: Array
    wrong: Array
    width: int
    height: int


class Patches(NamedTuple):
    """A patch is the pixels of one grid cell that want one color. The last, which is spare, has all other pixels."""

    of_pixel: Array
    pixels: Array  # patch by patch
    starts: Array  # where each patch's pixels begin
    firsts: Array  # each color's first patch
    x: Array
    y: Array
    need: Array  # the sum of its squared errors
    appeal: Array  # falls with each stroke laid there


class Orders(NamedTuple):
    """What is settled about each stroke beforehand."""

    state: Array
    host: Array  # the color whose patches it starts in
    site: Array  # the pixel at which it must start, or -1
    ready: Array  # whether it is in `Laid` already, and only needs marking on the canvas
    wash: Array  # the region that it fills whole, or -1
    boldness: Array  # its largest size, in finishing strokes
    palette: Array
    wash_colors: Array  # by region
    by_region: Array  # the pixels, region by region
    region_starts: Array


class Laid(NamedTuple):
    points: Array
    radius: Array
    tint: Array
    region: Array
    harmful: Array  # whether it would have spoiled the best place that it found, and so was not marked there
    path: Array  # room for the stroke that is being tried

    @classmethod
    def blank(cls, count: int) -> "Laid":
        points, radius, tint = np.zeros((count, POINTS, 2), F), np.zeros(count, F), np.zeros((count, 3), F)
        return cls(
            points, radius, tint, np.full(count, -1, np.int16), np.zeros(count, bool), np.zeros((2 * STEPS + 1, 2), F)
        )


class Trial(NamedTuple):
    """A stroke that is being considered."""

    site: int
    region: int
    radius: F
    tint: Color
    penalty: F  # for being broader than a finishing stroke


@kernel(_nrt=False)
def place(orders: Orders, canvas: TargetMaps, patches: Patches, rules: PlacingRules, dice: Array, laid: Laid) -> None:
    """Places every stroke in turn, and writes it in `laid`. `dice` holds the seed of the random numbers."""
    path = laid.path
    x, y = F(canvas.width / 2), F(canvas.height / 2)
    for stroke in range(len(orders.state)):
        if orders.wash[stroke] >= 0:
            _wash(stroke, orders, canvas, patches, rules, laid)
            continue
        if orders.ready[stroke]:
            ready = Trial(0, -1, laid.radius[stroke], _at(laid.tint, stroke), rules.unfinished)
            _cover(ready, laid.points[stroke], canvas, patches)
            continue
        fixed, patch = orders.site[stroke] >= 0, len(patches.need) - 1
        if not fixed:
            patch = _neediest(patches, orders.host[stroke], x, y)
        best, chosen = F(-1e30), Trial(0, 0, F(0), (F(0), F(0), F(0)), F(0))
        for attempt in range(TRIES):
            site = int(orders.site[stroke]) if fixed else _worst_pixel(patches, patch, canvas.wrong, dice)
            region = int(canvas.label[site]) if _random(dice) < rules.crisp else -1
            scale = F(0.7) + (orders.boldness[stroke] - F(0.7)) * (F(attempt) + _random(dice)) / F(TRIES)
            radius = rules.radius * canvas.size[site] * scale
            pace = radius * rules.length * canvas.reach[site] * (F(0.6) + F(0.8) * _random(dice)) / F(2 * STEPS)
            penalty = rules.unfinished * min(max(scale - F(1.3), F(0)), F(1))
            tint = _tint(canvas.color, site, orders.state[stroke], orders.palette)
            trial = _centered(Trial(site, region, radius, tint, penalty), canvas, rules, path)
            turn = rules.wobble * F(2.4) * (_random(dice) - _random(dice))
            pace = min(pace, rules.stride * trial.radius)
            first, last = _grow(trial, canvas, pace, turn, rules.edge, path)
            gain = _gain(trial, canvas, path, first, last) * trial.radius * (pace * F(last - first) + trial.radius)
            if gain > best:
                best, chosen = gain, trial
                _resample(path, first, last, laid.points[stroke])
        _record(laid, stroke, chosen.radius, chosen.region, chosen.tint)
        before = patches.need[patch]
        laid.harmful[stroke] = best < -rules.harm * chosen.radius
        if not laid.harmful[stroke]:
            _cover(chosen, laid.points[stroke], canvas, patches)
        if orders.host[stroke] == orders.state[stroke]:
            patches.appeal[patch] *= F(TIRING) if patches.need[patch] < F(0.95) * before else F(BALKED)
        x, y = laid.points[stroke, POINTS // 2, 0], laid.points[stroke, POINTS // 2, 1]


@step
def _random(dice: Array) -> F:
    """Knuth's 64-bit linear congruential generator."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return F(np.int32(dice[0] >> np.uint64(40))) * F(1 / (1 << 24))


@step
def _at(image: Array, pixel: int) -> Color:
    row = np.uint32(pixel)
    return image[row, 0], image[row, 1], image[row, 2]


@step
def _gap(first: Color, second: Color) -> F:
    lightness, a, b = first[0] - second[0], first[1] - second[1], first[2] - second[2]
    return np.sqrt(lightness * lightness + F(2) * (a * a + b * b))


@step
def _pixel(x: F, y: F, width: int, height: int) -> np.uint32:
    return np.uint32(min(max(int(y), 0), height - 1) * width + min(max(int(x), 0), width - 1))


@step
def _neediest(patches: Patches, state: int, x: F, y: F) -> int:
    """Finds the highest score. Each has its place in its low bits, so that the search is a plain maximum."""
    first, best = np.uint32(patches.firsts[state]), np.int32(0)
    for place in range(np.uint32(patches.firsts[state + 1] - first)):
        patch = np.uint32(first + place)
        across, down = patches.x[patch] - x, patches.y[patch] - y
        nearness = F(1) + F(LINGERING * REACH**2) / (F(REACH**2) + across * across + down * down)
        score = F((abs(patches.need[patch]) + F(LEAST_NEED)) * patches.appeal[patch] * nearness)
        best = max(best, np.int32(score.view(np.int32) & -MOST_PATCHES | place))
    patch = first + (best & MOST_PATCHES - 1)
    if patches.appeal[patch] < 1e-12:  # before it underflows
        for other in range(first, patches.firsts[state + 1]):
            patches.appeal[other] *= F(1e6)
    return int(patch)


@step
def _worst_pixel(patches: Patches, patch: int, wrong: Array, dice: Array) -> int:
    first, count = patches.starts[patch], patches.starts[patch + 1] - patches.starts[patch]
    site, worst = 0, F(-1)
    for _ in range(min(GLANCES, count)):
        pixel = int(patches.pixels[first + int(_random(dice) * F(count))])
        if wrong[pixel] > worst:
            site, worst = pixel, wrong[pixel]
    return site


@step
def _tint(colors: Array, place: int, state: int, palette: Array) -> Color:
    """The color wanted there, or as near to it as this state can lean before another state is nearer."""
    own, wanted, share = _at(palette, state), _at(colors, place), F(1)
    lightness, a, b = wanted[0] - own[0], wanted[1] - own[1], wanted[2] - own[2]
    if lightness * lightness + a * a + b * b > F(0.011**2):
        for other in range(len(palette)):
            lighter, redder, yellower = (
                palette[other, 0] - own[0],
                palette[other, 1] - own[1],
                palette[other, 2] - own[2],
            )
            apart = lighter * lighter + redder * redder + yellower * yellower
            toward = F(2) * (lighter * lightness + redder * a + yellower * b)
            if toward * share > apart:
                share = apart / toward
    return own[0] + share * lightness, own[1] + share * a, own[2] + share * b


@step
def _excess(trial: Trial, canvas: TargetMaps, pixel: int, edge: F) -> F:
    """Above 0 where the stroke should not go, because the form has changed there."""
    allowed = max(edge, min(canvas.wrong[pixel], F(OVERRUN)))
    return _gap(_at(canvas.color, pixel), _at(canvas.color, trial.site)) - allowed


@step
def _centered(trial: Trial, canvas: TargetMaps, rules: PlacingRules, path: Array) -> Trial:
    """Slides the brush sideways off any edge, and narrows it to fit between two. Starts the path there."""
    x, y = F(trial.site % canvas.width + 0.5), F(trial.site // canvas.width + 0.5)
    across, down = -canvas.heading[trial.site, 1], canvas.heading[trial.site, 0]
    stride = max(trial.radius * F(0.5), F(1))
    left = right = F(0)
    for side in (F(-1), F(1)):
        room, inside = F(0), -rules.edge
        while room < trial.radius * F(1.5):
            ahead = room + stride
            pixel = _pixel(x + side * ahead * across, y + side * ahead * down, canvas.width, canvas.height)
            if trial.region >= 0 and canvas.label[pixel] != trial.region:
                room = max(room, min(trial.radius * F(1.5), F(BLIND_RADIUS)))
                break
            excess = _excess(trial, canvas, pixel, rules.edge)
            if excess > 0:
                room += stride * (F(0.3) + F(0.5) * inside / (inside - excess))
                break
            room, inside = ahead, excess - F(1e-6)
        left, right = right, room
    radius = min(trial.radius, (left + right) / F(2))
    shift = min(max(F(0), radius - left), right - radius)
    path[STEPS, 0], path[STEPS, 1] = x + shift * across, y + shift * down
    radius = max(radius, min(trial.radius, rules.finest), F(LEAST_RADIUS))
    return Trial(trial.site, trial.region, radius, trial.tint, trial.penalty)


@step
def _grow(trial: Trial, canvas: TargetMaps, pace: F, turn: F, edge: F, path: Array) -> tuple[int, int]:
    """Extends a stroke both ways along the heading, turned by `turn`, until the form changes.

    Gives the first and last places of its path.
    """
    heading, first, last = canvas.heading, STEPS, STEPS
    cosine = F(1) / np.sqrt(F(1) + turn * turn)
    sine = turn * cosine
    for side in (-1, 1):
        x, y = path[STEPS, 0], path[STEPS, 1]
        dx = F(side) * (heading[trial.site, 0] * cosine - heading[trial.site, 1] * sine)
        dy = F(side) * (heading[trial.site, 0] * sine + heading[trial.site, 1] * cosine)
        for taken in range(1, STEPS + 1):
            x, y = x + dx * pace, y + dy * pace
            pixel = _pixel(x, y, canvas.width, canvas.height)
            outside = trial.region >= 0 and canvas.label[pixel] != trial.region
            if not outside and _excess(trial, canvas, pixel, edge) > 0:
                break
            path[STEPS + side * taken, 0], path[STEPS + side * taken, 1] = x, y
            first, last = min(first, STEPS + side * taken), max(last, STEPS + side * taken)
            if outside:
                break
            nx = heading[pixel, 0] * cosine - heading[pixel, 1] * sine
            ny = heading[pixel, 0] * sine + heading[pixel, 1] * cosine
            agreement = F(2) * (nx * dx + ny * dy)
            dx, dy = dx + agreement * nx, dy + agreement * ny
            norm = F(1) / np.sqrt(dx * dx + dy * dy)
            dx, dy = dx * norm, dy * norm
    return first, last


@step
def _gain(trial: Trial, canvas: TargetMaps, path: Array, first: int, last: int) -> F:
    """How much less wrong the canvas would be, on average under the stroke."""
    reach = F(0.6) * trial.radius
    across, down = -reach * canvas.heading[trial.site, 1], reach * canvas.heading[trial.site, 0]
    total = F(0)
    for place in range(first, last + 1):
        for side in (F(-1), F(1)):
            pixel = _pixel(path[place, 0] + side * across, path[place, 1] + side * down, canvas.width, canvas.height)
            if trial.region < 0 or canvas.label[pixel] == trial.region:
                total += canvas.wrong[pixel] - _gap(_at(canvas.color, pixel), trial.tint) - trial.penalty
    return total / F(2 * (last - first + 1))


@step
def _resample(path: Array, first: int, last: int, points: Array) -> None:
    for point in range(POINTS):
        along = F(first) + F((last - first) * point) / F(POINTS - 1)
        before = int(along)
        for axis in range(2):
            ahead = path[min(before + 1, last), axis] - path[before, axis]
            points[point, axis] = path[before, axis] + (along - F(before)) * ahead


@step
def _record(laid: Laid, stroke: int, radius: F, region: int, tint: Color) -> None:
    laid.radius[stroke], laid.region[stroke] = radius, region
    laid.tint[stroke, 0], laid.tint[stroke, 1], laid.tint[stroke, 2] = tint


@step
def _paint(canvas: TargetMaps, patches: Patches, pixel: int, tint: Color, penalty: F) -> None:
    before, after = canvas.wrong[pixel], _gap(_at(canvas.color, pixel), tint) + penalty
    canvas.wrong[pixel] = after
    patches.need[np.uint32(patches.of_pixel[pixel])] += after * after - before * before


@step
def _wash(stroke: int, orders: Orders, canvas: TargetMaps, patches: Patches, rules: PlacingRules, laid: Laid) -> None:
    region = int(orders.wash[stroke])
    tint = _tint(orders.wash_colors, region, orders.state[stroke], orders.palette)
    for index in range(orders.region_starts[region], orders.region_starts[region + 1]):
        _paint(canvas, patches, np.uint32(orders.by_region[index]), tint, rules.unfinished)
    _record(laid, stroke, F(0), region, tint)


@step
def _cover(trial: Trial, points: Array, canvas: TargetMaps, patches: Patches) -> None:
    """Marks the stroke on the map of errors, as two straight pieces with round ends."""
    radius, width = trial.radius, canvas.width
    for place in range(0, POINTS - 1, 2):
        x0, y0, x1, y1 = points[place, 0], points[place, 1], points[place + 2, 0], points[place + 2, 1]
        dx, dy = x1 - x0, y1 - y0
        inverse = F(1) / (dx * dx + dy * dy + F(1e-6))
        slope = dx / dy if abs(dy) > F(0.5) else F(0)
        half = radius * np.sqrt(F(1) + slope * slope) if abs(dy) > F(0.5) else F(width)
        left, right = max(min(x0, x1) - radius, F(0)), min(max(x0, x1) + radius, F(width))
        top, bottom = int(min(y0, y1) - radius + F(0.5)), int(max(y0, y1) + radius + F(0.5))
        for y in range(max(top, 0), min(bottom, canvas.height)):
            down = F(y) + F(0.5) - y0
            middle = x0 + slope * down
            for x in range(int(max(left, middle - half) + F(0.5)), int(min(right, middle + half) + F(0.5))):
                across = F(x) + F(0.5) - x0
                along = min(max((across * dx + down * dy) * inverse, F(0)), F(1))
                pixel = np.uint32(y * width + x)
                if (across - along * dx) ** 2 + (down - along * dy) ** 2 <= radius * radius and (
                    trial.region < 0 or canvas.label[pixel] == trial.region
                ):
                    _paint(canvas, patches, pixel, trial.tint, trial.penalty)
