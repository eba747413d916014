"""A rough collage: a sky from one sample, the skyline and distance of the leading one, and a foreground from a third.

Samples that are not views lend only if the user says so. They give a backdrop, and pieces at its foot and side.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import itemgetter

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from painter.base.arrays import Array, box
from painter.base.fields import canvas_size, resized
from painter.model.scene import Scene, Thing
from painter.scenes.asking import added
from painter.scenes.geometry import level_at, points, steps, wander
from painter.scenes.own.pieces import RAYS, STEPS, Piece, Source, best_piece, placements
from painter.scenes.request import SceneRequest, supply_of

TRIES = 8  # placements of the leading sample, and of each sky
HORIZON, HEADROOM, DISTANCE = (0.34, 0.52), 0.1, 0.12  # its height; and the least sky above it, and land below it
FRINGE = 0.006  # of the old sky, which is cut off a skyline
RECUT = 0.012  # about how much more is cut off an uneven one, by chance, so that it is not retraced
SKY_STRETCH, THIN_SKY, OWN_SKY, SKY_LUCK = 1.7, 30, 22, 20  # the most wanted; and costs, beside a gap in color levels
MOST_SKY_STRETCH = 2.2  # a thinner sky is widened too
STUMP, DARKER = 1500, 80  # the cost of a sky that is all treetops, which are this many levels darker
BLUE, GREEN, YELLOW = -6, -5, 20  # in the chromas of a piece's looks
TREE_ODDS, EVEN_SKYLINE = 0.7, 0.2  # of a tree on green ground, under a skyline that rises by less than this
TREE_SIZE, LEAFY = 1.25, 8  # without this much more green than red, a tree would be a smear on its field


def collage_scene(sources: list[Source], request: SceneRequest) -> Scene:
    """The first source leads."""
    aspect, seeds, lead, rng = request.aspect, request.thing_seeds(), sources[0], default_rng(request.seed)
    things, places, is_view = list[Thing](), [], lead.skyline.any()

    def add(make: Callable[[Generator], Piece], kind: str) -> Piece:
        """Gives the piece as it is without a reroll. Later ones are fitted to that, so that they stay."""
        usual = make(*rng.spawn(1))
        name, seed = seeds.next("water" if kind == "foreground" and usual.looks[2] < BLUE else kind)
        piece = make(default_rng(seed)) if name in request.rerolled else usual
        things.append(piece.thing(name, seed, 1 if kind == "sky" else -len(things)))
        places.append(piece.place)
        return usual

    ground = add(partial(_backdrop, lead, aspect), "distance" if is_view else "ground")
    skyline, along = ground.outline[:-2], steps(RAYS)[:, None]
    if is_view:
        add(partial(_sky, sources, aspect, skyline[:, 1].max()), "sky")
    samples = request.artist.samples
    others = [each for each in sources if samples[each.place].source != samples[lead.place].source]  # in a blend
    pool = others or sources[1:] or sources
    farthest = np.clip(np.median(level_at(skyline, aspect * along)) + DISTANCE, 0.45, 0.7)
    rays = points(aspect * along, np.linspace(0.84, farthest, STEPS))
    front = add(partial(best_piece, ground, pool, rays, ground.outline[-2:]), "foreground" if is_view else "motif")
    if not is_view:
        rays = points(aspect * np.linspace(0.72, 0.35, STEPS), along)
        add(partial(best_piece, front, pool, rays, points(aspect, [1, 0])), "motif")
    scene = Scene(aspect, request.seed, tuple(things), samples=tuple(dict.fromkeys(places)))
    green = front.looks[1] < GREEN and front.looks[2] > YELLOW
    if is_view and green and np.ptp(skyline[:, 1]) < EVEN_SKYLINE and rng.random() < TREE_ODDS:
        return _with_tree(scene, front.outline[:RAYS], request, rng)
    return scene


def _backdrop(source: Source, aspect: float, rng: Generator) -> Piece:
    """The placement that shows the fewest covered holes, cut off at its skyline."""
    skyline, outline = source.skyline, box(0, 0, aspect, 1)
    tries = placements(source, np.array([[0, 0.2 * skyline.any()], [aspect, 1]]), TRIES, rng)
    if skyline.any():
        level = max(rng.uniform(*HORIZON), HEADROOM + (np.median(skyline) - skyline.min()) / tries.scale[1].min())
        tries.offset[1] += np.median(skyline) - tries.at(min(level, 0.7), 1)
    x, y = rng.random((2, 1200, 1))
    best = tries.only(tries.seen(source.unfit, aspect * x, y).sum(0).argmin())
    if skyline.any():
        x, y = aspect * steps(600), steps(50)
        line = np.interp(best.seen(skyline[None], x[None], 0)[0], best.at(y, 1), y)
        line += FRINGE + min(np.median(abs(line - np.median(line))), RECUT) * np.abs(wander(rng, x, 0.12))
        ridge = cv2.approxPolyDP(points(x, line.clip(0.02, 0.95)).astype("f"), 0.002, False)
        outline = np.vstack([ridge[:, 0], outline[2:]])
    return Piece(best.drawn(aspect), outline, source.place, best)


def _sky(sources: list[Source], aspect: float, depth: float, rng: Generator) -> Piece:
    """A part of a sky that is tall enough, and in a light like that of the leading sample. It reaches to `depth`."""
    found = []
    for source in (each for each in sources if each.skyline.any()):
        tall, wide = source.picture.shape[:2]
        cost = np.abs(source.light - sources[0].light).sum() / 2 + rng.integers(SKY_LUCK)
        cost += OWN_SKY * (source is sources[0])
        for span in rng.integers(wide // 2, 0.8 * wide, TRIES):
            left = rng.integers(wide - span)
            rows = max((source.skyline[left : left + span].min() - 3 * FRINGE) * tall, 2)
            stretch = depth / aspect * span / rows
            rows, span = rows * min(stretch, 1), span * min(MOST_SKY_STRETCH / stretch, 1)
            sky = source.picture[: int(rows) + 1, left : left + int(span) + 1]
            stumps = np.mean(sky[::4, ::4, 1] < np.median(sky[::4, ::4, 1]) - DARKER)
            found.append((cost + THIN_SKY * max(stretch - SKY_STRETCH, 0) + STUMP * stumps, sky, source.place))
    (_, sky, place), (width, height) = min(found, key=itemgetter(0)), canvas_size(aspect)
    sky = resized(sky[:, :: rng.choice([-1, 1])], width, int(depth * height) + 1)
    return Piece(cv2.copyMakeBorder(sky, 0, height - len(sky), 0, 0, cv2.BORDER_REFLECT), box(0, 0, aspect, 1), place)


def _with_tree(scene: Scene, edge: Array, request: SceneRequest, rng: Generator) -> Scene:
    """A focal point to one side, well within the foreground's edge."""
    x = scene.aspect * (rng.choice([0.18, 0.68]) + 0.14 * rng.random())
    foot = points(x, 0.3 * level_at(edge, x) + 0.7)
    # Its colors decide whether it stays, so they come from the composition, which may be locked.
    artist, seed = request.artist, request.rerolled.get("tree-1", request.seed)
    supply = supply_of(artist, request.weights, artist.chain_of(request.weights))
    planted = added(scene, "tree", replace(request, seed=seed, color_seed=seed, supply=supply), foot, TREE_SIZE)
    red, green, _ = next(thing.color for thing in planted.things if thing.kind == "tree")
    return planted if red + LEAFY < green or "tree-1" in request.rerolled else scene
