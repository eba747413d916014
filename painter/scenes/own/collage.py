"""A rough collage: a sky from one sample, the skyline and distance of the leading one, and a foreground from a third.

Samples that are not views lend only if the user says so. They give a backdrop, and pieces at its foot and side.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import default_rng

from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, resized
from painter.model.scene import Scene
from painter.scenes.asking import added
from painter.scenes.own.pieces import RAYS, Collage, Piece, Slot, pictured_thing
from painter.scenes.own.sources import Source, mixed, placements
from painter.scenes.request import SceneRequest
from painter.scenes.supply import supply_of

TRIES = 8  # placements of the leading sample, and of each sky
HORIZON, HEADROOM, DISTANCE = (0.34, 0.52), 0.1, 0.12  # its height; and the least sky above it, and land below it
FRINGE = 0.006  # of the old sky, which is cut off a skyline
SKY_STRETCH, THIN_SKY, OWN_SKY, SKY_LUCK = 1.7, 30, 22, 20  # the most wanted; and costs, beside a gap in color levels
MOST_SKY_STRETCH = 2.2  # a thinner sky is widened too
STUMP, DARKER = 1500, 80  # the cost of a sky that is all treetops, which are this many levels darker
GREEN = BLUE = 122  # in either chroma of a source's looks, where gray is 128
TREE_ODDS, EVEN_SKYLINE = 0.7, 0.2  # of a tree on green ground, under a skyline that rises by less than this
TREE_SIZE, LEAFY = 1.25, 8  # without this much more green than red, a tree would be a smear on its field
Part = TypeVar("Part")


def collage_scene(sources: list[Source], request: SceneRequest) -> Scene:
    """The first source leads."""
    aspect, seeds, lead, rng = request.aspect, request.thing_seeds(), sources[0], default_rng(request.seed)
    whole, is_view = np.array([(0, 0), (aspect, 0), (aspect, 1), (0, 1)]), bool(lead.skyline.any())
    across = np.linspace(0, 1, RAYS)[:, None] * (aspect, 0)

    def part(kind: str, make: Callable[[int], Part]) -> tuple[tuple[str, int], Part, Part]:
        """As it is without a reroll, which the later parts are fitted to so that they stay; and as it is to be."""
        name, usual = seeds.next(kind), make(int(rng.integers(2**32)))
        return name, usual, make(name[1]) if name[0] in request.rerolled else usual

    name, (plan, line), (made, new_line) = part(
        "distance" if is_view else "ground", lambda s: _backdrop(lead, aspect, s)
    )
    things, places = [pictured_thing(name, made, whole)], [lead.place]
    slots = [Slot(whole[2:], across + (0, 0.84), across + (0, np.clip(np.median(line) + DISTANCE, 0.45, 0.7)))]
    if is_view:
        sky_name, _, (sky, place) = part("sky", lambda seed: _sky(sources, aspect, float(line.max()), seed))
        land = (np.arange(len(sky))[:, None] > len(sky) * new_line).astype("f")
        made = Collage(aspect, mixed(sky, made.picture, blur(land, 1.2)), made.laid)
        ridge = np.column_stack([np.linspace(0, aspect, len(new_line)), new_line]).astype("f")
        outline = np.concatenate([cv2.approxPolyDP(ridge, 0.002, False)[:, 0], whole[2:]])
        things = [pictured_thing(sky_name, Collage(aspect, sky, []), whole), pictured_thing(name, made, outline)]
        places.append(place)
    else:
        down = across[:, ::-1] / aspect
        slots.append(Slot(whole[[2, 1]], down + (0.72 * aspect, 0), down + (0.35 * aspect, 0)))
    artists = [request.artist.samples[each.place].source for each in sources]
    pool = [each for each, artist in zip(sources, artists, strict=True) if artist != artists[0]]  # in a blend
    pool = pool or sources[1:] or sources
    for slot in slots:
        usual = plan.best_piece(slot, pool, int(rng.integers(2**32)))
        _, red, yellow, _ = _color_of(usual, aspect)
        name = seeds.next("motif" if not is_view else "water" if yellow < BLUE else "foreground")
        piece = plan.best_piece(slot, pool, name[1]) if name[0] in request.rerolled else usual
        made, plan = made.with_piece(piece), plan.with_piece(usual) if slot is not slots[-1] else plan
        things.append(pictured_thing(name, made, piece.outline))
        places.append(piece.placement.source.place)
    stack = (replace(thing, depth=1 - place / len(things)) for place, thing in enumerate(things))
    scene = Scene(aspect, request.seed, tuple(stack), samples=tuple(dict.fromkeys(places)))
    if is_view and red < GREEN + 4 and yellow > BLUE + 16 and np.ptp(line) < EVEN_SKYLINE and rng.random() < TREE_ODDS:
        return _with_tree(scene, usual.outline[:RAYS], request)
    return scene


def _backdrop(source: Source, aspect: float, seed: int) -> tuple[Collage, Array]:
    """The placement that shows the fewest covered holes, and the height of its skyline in each column."""
    rng, size = default_rng(seed), canvas_size(aspect)
    tries = placements(source, np.array([[0, 0.2 * source.skyline.any()], [aspect, 1]]), TRIES, rng)
    if source.skyline.any():
        level = rng.uniform(*HORIZON)
        level = max(level, HEADROOM + (np.median(source.skyline) - source.skyline.min()) / tries.scale[1].min())
        tries.offset[1] += np.median(source.skyline) - tries.at(np.array([min(level, 0.7)]), 1)[0]
    best = min(map(tries.only, range(TRIES)), key=lambda each: each.drawn(source.covered, (40, 30), aspect).sum())
    heights = best.seen(source.skyline[None], best.at(np.linspace(0, aspect, size[0]), 0).T, np.zeros((1, 1), "f"))[0]
    rows = np.linspace(0, 1, 50)
    line = np.interp(heights, best.at(rows, 1)[:, 0], rows) + FRINGE
    return Collage(aspect, best.drawn(source.picture, size, aspect), [best]), line.clip(0.02, 0.95)


def _sky(sources: list[Source], aspect: float, depth: float, seed: int) -> tuple[Array, int]:
    """A part of a sky that is tall enough, and in a light like that of the leading sample. It reaches to `depth`."""
    rng, (width, height), found = default_rng(seed), canvas_size(aspect), []
    for source in (each for each in sources if each.skyline.any()):
        tall, wide = source.picture.shape[:2]
        cost = np.abs(_sky_color(source) - _sky_color(sources[0])).sum() / 2 + rng.integers(SKY_LUCK)
        cost += OWN_SKY * (source is sources[0])
        for _ in range(TRIES):
            span = rng.uniform(0.5, 0.8)
            left, right = (np.array([0, span]) + rng.uniform(0, 1 - span)) * wide
            ceiling = source.skyline[
                int(left / wide * len(source.skyline)) : int(right / wide * len(source.skyline)) + 1
            ]
            rows = max(int((ceiling.min() - 3 * FRINGE) * tall), 2)
            stretch = depth / aspect * (right - left) / rows
            gray = source.picture[:rows:4, int(left) : int(right) : 4, 1]
            flaws = THIN_SKY * max(stretch - SKY_STRETCH, 0) + STUMP * np.mean(gray < np.median(gray) - DARKER)
            found.append((cost + flaws, source, rows, int(left), int(right)))
    _, source, rows, left, right = min(found, key=lambda each: each[0])
    right = min(right, left + max(round(MOST_SKY_STRETCH * rows * aspect / depth), 2))
    rows = min(rows, round(depth / aspect * (right - left)) + 1)
    sky = resized(source.picture[:rows, left:right][:, :: rng.choice([-1, 1])], width, max(round(depth * height), 1))
    return np.pad(sky, ((0, height - len(sky)), (0, 0), (0, 0)), "edge"), source.place


def _sky_color(source: Source) -> Array:
    return source.looks[: int(np.quantile(source.skyline, 0.3) * len(source.looks)) + 1, :, :3].mean((0, 1))


def _color_of(piece: Piece, aspect: float) -> Array:
    inside = cv2.fillPoly(np.zeros((30, 40), "B"), [(piece.outline * (40 / aspect, 30)).astype(np.int32)], 1)
    return np.array(cv2.mean(piece.placement.drawn(piece.placement.source.looks, (40, 30), aspect), inside))


def _with_tree(scene: Scene, edge: Array, request: SceneRequest) -> Scene:
    """A focal point, well within the foreground's edge, on the side where that is higher."""
    places = scene.aspect * (0.5 + np.array([-1, 1]) * default_rng(request.seed).uniform(0.2, 0.32))
    heights = np.interp(places, *edge.T)
    foot = np.array([places[heights.argmin()], 0.3 * heights.min() + 0.7])
    # Its colors decide whether it stays, so they come from the composition, which may be locked.
    artist, seed = request.artist, request.rerolled.get("tree-1", request.seed)
    used = np.flatnonzero(request.weights)
    chain = artist.chain_of([artist.samples[place] for place in used], request.weights[used].tolist())
    supply = supply_of(artist, request.weights, chain)
    planted = added(scene, "tree", replace(request, seed=seed, color_seed=seed, supply=supply), foot, TREE_SIZE)
    red, green, _ = next(thing.color for thing in planted.things if thing.kind == "tree")
    return planted if red + LEAFY < green or "tree-1" in request.rerolled else scene
