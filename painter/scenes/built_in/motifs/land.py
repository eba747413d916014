"""Ridges, mountains, headlands and grass."""

from functools import partial

import numpy as np

from painter.base.arrays import Array
from painter.model.scene import MARGIN
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import Paint, SceneBuilder, thing
from painter.scenes.geometry import (
    UPRIGHT,
    band,
    curve,
    enclosed,
    lengths,
    level_at,
    normals,
    points,
    spindle,
    steps,
    taper,
    under,
    wander,
)

WEATHERED = 160  # corners in the outline of a rock
BLADES = 6  # in a tuft


@thing("hills")
def far_hills(scene: SceneBuilder, horizon: float, height: float, layers: int) -> None:
    x = scene.across()
    for layer in range(layers):
        far = 1 - layer / layers
        rise = height * far * np.maximum(0.55 + 0.75 * wander(scene.rng, x, scene.between(0.9, 1.6), 5, 0.42), 0.04)
        paint = scene.pigment(roles.DISTANCE)(-0.1, 0.42 * far)
        line = points(x, horizon - rise)
        scene.fill(
            under(line),
            paint(-0.25),
            paint(0.15, 0.25),
            (horizon - height * far, horizon),
            size=0.8,
            mottle=0.3,
            outline=0.6,
        )
        facets(scene, line, horizon, paint(0.45), scene.several(3, 7))


@thing("mountain")
def mountain(
    scene: SceneBuilder,
    x: float,
    foot: float,
    height: float,
    reach: float,
    paint: Paint | None = None,
    snow: bool = False,
) -> None:
    """Hollow flanks under a broken summit, fading into mist at the foot."""
    rng, along = scene.rng, np.linspace(-1, 1, 220)
    rough = scene.between(0.1, 0.5) if snow else scene.between(0.3, 1.0)
    cone = (1 - np.sqrt(along**2 + 0.003)).clip(0) ** scene.between(1.2, 1.9)
    cone = np.minimum(cone, scene.between(0.8, 1.0))
    cone += 0.3 * rough * np.abs(wander(rng, along, 1.1, 2)) * (1 - along**2) * np.abs(along) ** 0.5
    cone += 0.035 * rough * wander(rng, along, 0.22, 3, 0.5) * cone**0.5
    line = points(x + reach * (along + scene.between(-0.15, 0.15) * cone), foot - height * cone / cone.max())
    peak(scene, line, x, foot, reach, paint or scene.pigment(roles.DISTANCE)(0, 0.2), snow)


def peak(scene: SceneBuilder, line: Array, x: float, foot: float, reach: float, paint: Paint, snow: bool) -> None:
    """The mountain under a skyline, with a lit side and a shaded one."""
    rng, height = scene.rng, foot - line[:, 1].min()
    mist = (foot - 0.75 * height, foot + 0.04 * height)
    scene.fill(under(line), paint(0.1), paint(0.3, 0.8), mist, angle=-0.6 * scene.light, size=0.85, outline=0.8)
    summit, down = line[line[:, 1].argmin()], steps(40)
    spur = summit + points(
        reach * down**0.7 * (0.09 * wander(rng, down, 0.5, 3, 0.55) + scene.between(-0.15, 0.15)), height * down
    )
    scene.fill(
        _shaded_side(scene, line, spur), paint(-0.75), paint(0.1, 0.72), mist, angle=0.8 * -scene.light, size=0.85
    )
    if snow:
        level = summit[1] + height * scene.between(0.22, 0.38)
        cap = line[line[:, 1] < level]
        across = np.linspace(cap[-1, 0], cap[0, 0], 90)
        teeth = (
            height * 0.13 * np.abs(wander(rng, across, 0.22 * (cap[-1, 0] - cap[0, 0]) + 1e-3, 2)) * spindle(steps(90))
        )
        skyline = level_at(line[np.argsort(line[:, 0], kind="stable")], across)
        hem = points(across, np.maximum(level - 0.05 * height + teeth, skyline))
        white = scene.pigment(roles.SNOW)
        shading = (x + 0.1 * scene.light * reach, level, x - 0.3 * scene.light * reach, level)
        scene.fill(np.concatenate([cap, hem]), white(0.5), white(-0.6), shading, angle=1.0, size=0.8)
    facets(scene, line[30:-30], foot, paint(-0.9), int(height * 60), snow * 0.3)


def _shaded_side(scene: SceneBuilder, line: Array, spur: Array) -> Array:
    """What lies between a spur that runs down from a skyline's summit, and the flank that is away from the light."""
    return enclosed(line[line[:, 1].argmin() :: -scene.light], spur)


def facets(scene: SceneBuilder, line: Array, foot: float, paint: Paint, count: int, start: float = 0.0) -> None:
    """Gullies that run down from a skyline, the way that the slope falls."""
    rng, down = scene.rng, steps(7)
    if count < 1:
        return
    places = rng.integers(8, len(line) - 8, count)
    x, y = np.hsplit(line[places], 2)
    depth = np.maximum(foot - y, 0.002)
    chords = line[places + 8] - line[places - 8]
    fall = np.tanh(3 * chords[:, 1:] / (np.abs(chords[:, :1]) + 1e-6))
    first = depth * rng.uniform(start + 0.03, start + 0.3, (count, 1))
    run = (depth - first) * rng.uniform(0.35, 0.8, (count, 1))
    sway = rng.normal(0, 0.035, (count, len(down))).cumsum(1)
    gullies = points(x + run * (sway + 0.3 * fall * down), y + first + run * down)
    widths = np.minimum(run * rng.uniform(0.05, 0.2, (count, 1)), 0.016) * spindle(down, 0.6)
    scene.fill(
        band(gullies, widths * (1 - 0.5 * scene.style.flat)),
        paint,
        paint(0.3, 0.4),
        (line[:, 1].min(), foot),
        angle=1.2,
        size=0.7,
    )


@thing("rock")
def crag(
    scene: SceneBuilder, x: float, foot: float, height: float, reach: float, paint: Paint, mist: float = 0.0
) -> Array:
    """A steep rock with a lit face and a shaded one. Gives its skyline."""
    rng, along = scene.rng, np.linspace(-1, 1, 61)
    knots = np.sort(np.r_[-1, rng.uniform(-1, 1, 11), 1])
    ledges = (1 - np.abs(knots) ** scene.between(1.3, 2.4)) * rng.uniform(0.75, 1.05, 13)
    rise = np.interp(along, knots, ledges / ledges.max()) + 0.015 * wander(rng, along, 0.3, 2) * (1 - along**2)
    line = points(x + reach * (along + scene.between(-0.25, 0.25) * rise), foot - height * rise)
    hem = points(x + reach * along[::-6], foot + reach * (0.16 + rng.normal(0, 0.04, 11)) * (1 - along[::-6] ** 2))
    span, tone = (foot - height, foot), scene.between(-0.25, 0.25)
    line = _weathered(scene, line, 0.012 * height)
    scene.fill(
        np.concatenate([line, hem]),
        paint(tone + 0.7),
        paint(tone - 0.3, mist),
        span,
        angle=1.3,
        size=0.8,
        mottle=0.3,
        outline=0.9,
    )
    down = steps(7)
    spur = line[line[:, 1].argmin()] + points(reach * rng.normal(0, 0.2, 7) * down**0.5, (height + 0.1 * reach) * down)
    spur = _weathered(scene, spur, 0.012 * height)
    scene.fill(
        _shaded_side(scene, line, spur), paint(tone - 0.6), paint(tone - 1.0 + mist, mist), span, angle=1.8, size=0.8
    )
    facets(scene, line, foot, paint(-1.4), int(height * 14))
    if scene.style.is_print and height > 0.1:
        stipple(scene, line[60:-60], 0.45 * height, int(height * 90))
    return line


def _weathered(scene: SceneBuilder, line: Array, depth: float) -> Array:
    """The line in even steps, with no stretch of it left straight."""
    gone = np.append(0, lengths(np.diff(line, axis=0)).cumsum())
    even = np.linspace(0, gone[-1], WEATHERED)
    line = points(np.interp(even, gone, line[:, 0]), np.interp(even, gone, line[:, 1]))
    return line + normals(line) * (depth * wander(scene.rng, even, 14 * depth, 3, 0.5) * taper(WEATHERED, 0))[:, None]


@thing("cliff")
def headland(scene: SceneBuilder, side: int, reach: float, top: float, foot: float, haze: float) -> Array:
    """A cliff that juts from one side into water, with turf on top. Gives the line of the turf, left to right."""
    rng, height = scene.rng, foot - top
    rock = scene.pigment(roles.ROCK)(0, haze)
    turf = scene.pigment(roles.MEADOW)(0, haze)

    placed = partial(scene.from_side, side)
    inland = np.linspace(-MARGIN, reach, 80)
    outward = (inland / reach).clip(0) ** 2
    brow = points(inland, top + height * (0.34 * outward + 0.06 * wander(rng, inland, 0.4, 4)))
    down = steps(40)
    face = points(
        reach + height * (0.28 * down**1.5 + 0.08 * down**0.5 * wander(rng, down, 0.6, 3, 0.55)),
        brow[-1, 1] + (foot - brow[-1, 1]) * down,
    )
    back = np.linspace(face[-1, 0], -MARGIN, 50)
    shore = points(back, foot + 0.3 * height * (1 - back / face[-1, 0]) + 0.04 * height * wander(rng, back, 0.2, 2))
    if not scene.style.is_print:
        middle = scene.inward(side, 0.6 * reach), foot + 0.3 * height
        scene.glow((*middle, 0.9 * reach, 0.5 * height), rock(-0.8), 0.7)
        scene.fill(
            placed(band(shore + (0.01, 0.003), 0.012 * (1 + wander(rng, back, 0.1, 2)).clip(0))),
            scene.pigment(roles.CLOUD),
            size=0.6,
        )
    scene.fill(
        placed(np.concatenate([brow, face, shore])),
        rock(0.6),
        rock(-0.7),
        (top, foot + 0.3 * height),
        angle=UPRIGHT,
        mottle=0.35,
        size=0.85,
        outline=1,
    )
    hem = brow + points(0, height * (0.32 * (1 - outward) * (1 + 0.5 * wander(rng, inland, 0.25, 3)) + 0.02))
    for share in np.linspace(0.95, 0.05, int(4 + reach * 9)):
        x, y = placed(brow)[int(share * 79)]
        base = foot + 0.3 * height * (1 - share) * 0.9
        crag(
            scene,
            x - side * 0.1 * height,
            base,
            (base - y) * scene.between(0.55, 0.95),
            height * scene.between(0.2, 0.32),
            rock,
        )
    scene.fill(
        placed(enclosed(brow, hem)),
        turf(0.4),
        turf(-0.4),
        (top, top + 0.5 * height),
        angle=-0.2 * side,
        mottle=0.35,
        size=0.8,
        outline=0.7,
    )
    for step in range(scene.whole(1, 4)):
        x = scene.inward(side, face[-1, 0]) - side * height * (0.12 + 0.2 * step)
        tall = height * scene.between(0.25, 0.7) / (1 + 1.5 * step)
        crag(scene, x, foot + scene.between(0, 0.12) * height, tall, 0.3 * tall + 0.01, rock)
    return placed((brow + hem) / 2)[::-side]


@thing("shore")
def bank(scene: SceneBuilder, side: int, top: float, reach: float) -> Array:
    """Near ground that slopes from one side down to the foot of the picture. Gives its edge, left to right."""
    x = scene.across()
    inland = scene.inward(side, x).clip(0) / reach
    line = points(x, np.minimum(top + (1.04 - top) * inland**1.8 + 0.018 * wander(scene.rng, x, 0.4, 4), 1.05))
    grass, earth = scene.pigment(roles.MEADOW), scene.pigment(roles.EARTH)
    scene.fill(under(line, 1.06), grass(0.2), earth(-0.5), (top, 1.05), angle=-1.1, mottle=0.4, outline=1)
    if scene.style.is_print:
        for drop in (0.07, 0.16):
            fold = line + points(0, drop + 0.025 * wander(scene.rng, x, 0.35, 3))
            scene.fill(under(fold, 1.3), earth(-1.0), grass(0.1), (top + drop, top + drop + 0.2), outline=1)
        stipple(scene, line, 0.2, scene.several(90, 160))
    return line


@thing("grass")
def grass(scene: SceneBuilder, roots: Array, height: float, paint: Paint | None = None) -> None:
    """A tuft of blades at each root, in three tones."""
    rng, up, roots = scene.rng, steps(6), roots.repeat(BLADES, 0)
    tall = height * rng.uniform(0.5, 1.2, (len(roots), 1))
    lean = rng.normal(0.15 * scene.light, 0.35, tall.shape)
    lines = points(roots[:, :1] + tall * (0.25 * lean + lean * up**2), roots[:, 1:] - tall * up * (1 - 0.2 * lean**2))
    shapes = band(lines, (0.0012 + 0.055 * tall) * (1 - 0.4 * scene.style.flat) * (1 - up**2))
    scene.fill_in_tones(shapes, paint or scene.pigment(roles.MEADOW), (-1.0, -0.3, 0.7), angle=UPRIGHT, size=0.6)


def stipple(scene: SceneBuilder, edge: Array, depth: float, count: int) -> None:
    """A printmaker's tufts and dots, thickest just below an edge."""
    rng = scene.rng
    roots = rng.choice(rng.choice(edge, 7), count) + rng.normal(0, (0.05, 0), (count, 2))
    roots[:, 0] = roots[:, 0].clip(edge[:, 0].min(), edge[:, 0].max())
    roots[:, 1] = level_at(edge, roots[:, 0]) + 0.012 + depth * rng.random(count) ** 2
    fan = points([[-0.5], [0], [0.45]], -1)
    ticks = roots[:, None, None] + (fan * [[0.15], [1]]) * rng.uniform(0.005, 0.012, (count, 1, 1, 1))
    scene.ink(band(ticks.reshape(-1, 2, 2), [0.0016, 0.0006]))


def track(
    scene: SceneBuilder, far: tuple[float, float], near: float, width: float, role: roles.Role = roles.ROAD
) -> Array:
    """A road or a stream that winds from afar to the foot of the picture. Gives its middle line."""
    scene.begin("road")
    paint, depth = scene.pigment(role), steps(6)
    bends = scene.side() * scene.rng.uniform(0.05, 0.17, 6) * (-1.0) ** np.arange(6) * spindle(depth, 1.3)
    if scene.chance(0.65):  # one long sweep, or none, rather than a meander
        bends = scene.between(-0.22, 0.22) * spindle(depth, scene.between(0.6, 1.4)) + 0.2 * bends
    line = curve(points(far[0] + (near - far[0]) * depth**1.5 + bends, far[1] + (1.06 - far[1]) * depth**1.9), 14)
    half = points(0.002 + 0.5 * width * (line[:, 1] - far[1]).clip(0) / (1 - far[1]), 0)
    half *= 1 + 0.1 * wander(scene.rng, line[:, 1], 0.12, 2)[:, None]
    shape = enclosed(line - half, line + half)
    scene.fill(shape, paint(0.4, 0.2), paint(-0.25), (far[1], 1), mottle=0.35, outline=0.8)
    return line


def middle_of(track: Array, y: float) -> float:
    """The x of a track's middle line at this level."""
    return level_at(track[:, ::-1], y)
