"""Mountains, rocks, fields, roads and grass."""

from itertools import pairwise

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.model.scene import MARGIN
from painter.scenes.built_in import roles
from painter.scenes.built_in.builder import SceneBuilder, thing
from painter.scenes.built_in.motifs.plants import tree_line
from painter.scenes.built_in.roles import Paint
from painter.scenes.geometry import (
    UPRIGHT,
    bearing,
    blades,
    enclosed,
    level_at,
    points,
    roughened,
    steps,
    under,
    wander,
)

FAR, STONE, TURF = roles.DISTANCE(0, 0.2), roles.ROCK(), roles.MEADOW()
CROPS = TURF, roles.FIELD(), roles.EARTH(), roles.MEADOW(variety=1), roles.FIELD(variety=1)


def _relief(scene: SceneBuilder, skyline: Array, foot: float, paint: Paint, mist: float, bottom: float = 1.05) -> None:
    """The rock under a line, with a lit face, a shaded one and gullies. It fades into mist toward `foot`."""
    rng, top, down = scene.rng, skyline[:, 1].argmin(), steps(40)
    summit, height = skyline[top], max(foot - skyline[top, 1], 0.01)
    levels, slope = (foot - 0.8 * height, foot), 0.8 * scene.light
    scene.fill(under(skyline, bottom), paint(0.55 - 0.6 * mist), paint(0.7 * mist - 0.3, mist), levels, angle=-slope)
    spur = summit + height * points(
        down**0.7 * (0.12 * wander(rng, down, 0.6, 3, 0.55) + scene.between(-0.2, 0.2)), down
    )
    shade = under(np.concatenate([spur[::-1], skyline[top :: -scene.light]]), bottom)
    scene.fill(shade, paint(-0.7), paint(1.3 * mist - 1, 0.9 * mist), levels, outline=0, angle=slope)
    heads = rng.choice(skyline[skyline[:, 1] < foot - 0.4 * height], int(height * (16 + 40 * mist)))
    depths, falls = foot - heads[:, 1], bearing(heads - summit + (0, 0.7 * height))
    roots = heads + points(0, depths * rng.uniform(0.06, 0.3, len(heads)))
    gullies = blades(rng, roots, falls, 0.5 * depths, 0.12 - 0.07 * scene.style.flat, 0.1)
    scene.fill(gullies, paint(-0.8), paint(1.3 * mist - 1.1, 0.8 * mist), levels, outline=0, angle=UPRIGHT)


def mountain_range(scene: SceneBuilder, ridge: Array, foot: float, paint: Paint = FAR) -> None:
    """Each peak under a ridge runs on down behind its neighbors, so that it has a lit side and a shaded one."""
    x, y = ridge.T
    smooth = cv2.blur(y[None], (15, 1))
    valleys = [0, *np.flatnonzero(smooth == cv2.dilate(smooth, np.ones((1, 41)))), len(x) - 1]
    for start, stop in sorted(pairwise(valleys), key=lambda ends: y[ends[0] : ends[1] + 1].min()):
        within = np.arange(len(x)).clip(start, stop)
        skyline = points(x, np.minimum(y[within] + 0.6 * np.abs(x - x[within]), 1 + MARGIN))
        _relief(scene, skyline, foot, paint(scene.between(-0.1, 0.2)), 0.5)


@thing("hills")
def far_hills(scene: SceneBuilder, horizon: float, height: float, layers: int = 2) -> None:
    for far in 1 - np.arange(layers) / layers:
        ridge = scene.swell(horizon - 0.55 * height * far, 0.7 * height * far, scene.between(0.9, 1.8), 4)
        mountain_range(scene, ridge, horizon + 0.01, roles.DISTANCE(-0.15, 0.42 * far))


@thing("mountain")
def mountain(scene: SceneBuilder, x: float, foot: float, height: float, paint: Paint = FAR, snow: bool = False) -> None:
    """Hollow flanks under a broken summit."""
    rng, along, rough = scene.rng, np.linspace(-1, 1, 220), scene.between(0.3, 1.0) - 0.3 * snow
    cone = (1 - np.sqrt(along**2 + 0.003)).clip(0) ** scene.between(1.4, 2.1)
    cone += 0.24 * rough * np.abs(wander(rng, along, 1.1, 2)) * (1 - along**2) * np.abs(along) ** 0.5
    cone += 0.035 * rough * wander(rng, along, 0.22, 3, 0.5) * cone**0.5
    across = scene.between(1.6, 2.8) * (along + scene.between(-0.15, 0.15) * cone)
    skyline = height * points(across, -cone / cone.max()) + (x, foot)
    _relief(scene, skyline, foot, paint, 0.8)
    if snow:
        level = foot - height * (scene.between(0.62, 0.76) - 0.1 * wander(rng, across, 0.6, 3, 0.55))
        cap = enclosed(skyline[60:-60], points(skyline[:, 0], np.maximum(skyline[:, 1], level))[60:-60])
        scene.model(cap, roles.SNOW(0.6), roles.SNOW(-0.9), outline=0, angle=1.0)


@thing("rock")
def crag(scene: SceneBuilder, x: float, foot: float, height: float, paint: Paint = STONE, girth: float = 0.45) -> None:
    """A steep rock, which reaches `girth` times its height to each side."""
    rng, along = scene.rng, np.linspace(-1, 1, 120)
    knots = np.sort(np.r_[-1, rng.uniform(-1, 1, 11), 1])
    ledges = (1 - np.abs(knots) ** scene.between(1.3, 2.4)) * rng.uniform(0.75, 1.05, 13)
    rise = np.interp(along, knots, ledges / ledges.max())
    outline = roughened(rng, points(girth * (along + scene.between(-0.25, 0.25) * rise), -rise), 0.012)
    _relief(scene, height * outline + (x, foot), foot, paint(scene.between(-0.25, 0.25)), 0.05, foot)


@thing("cliff")
def cliff(scene: SceneBuilder, reach: float, foot: float, height: float, rock: Paint) -> Array:
    """It juts into water from the left, with crags along its face and turf on top. Gives the turf's middle line."""
    rng, turf, out = scene.rng, TURF(0, rock.haze), steps(80)
    x = np.linspace(-MARGIN, reach, 80)
    brow = points(x, foot - height * (1 - scene.between(0.1, 0.5) * out**2 + 0.07 * wander(rng, x, 0.4, 4)))
    shore = points(x, foot + 0.3 * height * (1 - out + 0.12 * wander(rng, x, 0.2)))
    scene.shadow(0.6 * reach, foot + 0.25 * height, 0.6 * reach, roles.WATER(-1.2))
    scene.fill(enclosed(brow, shore), rock(0.3), rock(-0.9), angle=UPRIGHT)
    for across in np.linspace(reach, 0, int(5 + reach * 9)):
        base = level_at(shore, across + 0.25 * height)
        tall = (base - level_at(brow, across)) * scene.between(0.6, 0.98)
        crag(scene, across, base, tall, rock, scene.between(0.25, 0.4))
    hem = brow + points(0, height * (0.32 * (1 - out**2) * (1 + 0.5 * wander(rng, x, 0.25)) + 0.02))
    scene.fill(enclosed(brow, hem), turf(0.4), turf(-0.4), angle=0.2)
    return (brow + hem) / 2


def fields(scene: SceneBuilder, ridge: Array, focus: float | None = None) -> None:
    """Bands of ground below a ridge, which widen as they near. Any plots and furrows run toward the `focus`."""
    rng, rolling, crop = scene.rng, scene.between(0.15, 1.0), 0
    for near, nearer in pairwise(steps(scene.whole(7, 11)) ** 1.9):
        scene.begin("field")
        edge = scene.swell(ridge[:, 1] * (1 - near) + near, 0.1 * rolling * near**0.7, scene.between(1.3, 2.8))
        edge = np.maximum(edge, ridge)
        top, haze = edge[:, 1].mean(), 0.45 * (1 - near) ** 4
        depth = (1 - ridge[:, 1].mean()) * (nearer - near)
        plots, ends = [under(edge)], 3 * edge - 2 * points(focus or 0, ridge[:, 1].min() - 0.12)
        if focus and near < 0.25:
            plots += [
                enclosed(edge[cut:], ends[cut:])
                for cut in np.sort(rng.integers(9, len(edge) - 9, scene.several(0, 3.5)))
            ]
        for plot in plots:
            crop = (crop + scene.whole(1, len(CROPS))) % len(CROPS)
            paint = CROPS[crop](scene.between(-0.2, 0.3), haze)
            to = CROPS[crop - 2](-0.3, haze) if scene.chance(0.3) else paint(-0.4)
            angle = scene.between(-0.15, 0.15) - 1.25 * (near > 0.3 and scene.chance(0.55))  # a near crop stands up
            scene.fill(plot, paint(0.3), to, (top, top + 1.3 * depth), angle=angle, mottle=0.3)
        scene.dapple(
            3, (top, top + depth), (0.08 + 0.25 * near, 0.012 + 0.4 * depth), *(each(0, haze) for each in CROPS)
        )
        if focus and 0.08 < near < 0.5 and scene.chance(0.25):
            scene.line(np.stack([edge, ends], 1)[:: int(6 + 16 * near)], (0.002 + 0.008 * near, 0.02), paint(-0.65))
        if near < 0.55 and scene.chance(0.7):
            tree_line(scene, edge, 0.014 + 0.085 * near, haze, scene.between(0.3, 0.65))
    tufts = rng.choice(edge[::40], scene.several(20, 40)) + (0, 0.6 * depth)
    grass(scene, rng.normal(tufts, (0.07, 0.02)), 0.045, paint)


@thing("grass")
def grass(scene: SceneBuilder, roots: Array, height: float, paint: Paint = TURF) -> None:
    """A tuft of blades at each root."""
    roots = scene.rng.normal(roots.repeat(6, 0), (0.1 * height, 0))
    shapes = blades(scene.rng, roots, scene.rng.normal(-UPRIGHT, 0.2, len(roots)), height, 0.04 + 0.001 / height)
    scene.fill_in_tones(shapes, paint(-0.2), outline=0, angle=UPRIGHT)


@thing("road")
def road(scene: SceneBuilder, x: float, y: float, width: float, role: roles.Role = roles.ROAD) -> Array:
    """It winds from this place to the foot of the picture. Gives its middle line as rows of y and x, for `beside`."""
    depth, turns = steps(70), scene.between(4, 8)
    bends = scene.between(0.1, 0.19) * scene.unit * depth**0.6 * np.sin(turns * (depth + scene.between(0, 2)))
    line, half = points(x + bends, y + (1.06 - y) * depth**1.9), 0.002 + 0.55 * width * scene.unit * depth**1.9
    verges = (line + points(side * half * (1 + 0.1 * wander(scene.rng, depth, 0.2, 2)), 0) for side in (-1, 1))
    scene.fill(enclosed(*verges), role(0.4, 0.35), role(-0.25), mottle=0.35)
    scene.dapple(12, (0.3 + 0.7 * y, 1), (0.2, 0.016), roles.DISTANCE(), role(-0.6))
    return line[:, ::-1]


def beside(path: Array, x: float, y: float, room: float) -> float:
    """The nearest x that leaves this much room to the middle of a road."""
    middle = level_at(path, y)
    return middle + np.copysign(max(abs(x - middle), room), x - middle)
