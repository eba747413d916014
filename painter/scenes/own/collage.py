"""A rough collage: a stretched part of the leading sample, under a few large pieces of any sample that fits.

As in scene completion (Hays and Efros, 2007), each piece is the best of many tries. It is cut along the line that
shows least (Kwatra and others, 2003). Costs are sums of whole numbers, so every processor chooses alike.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, resized
from painter.model.scene import MARGIN, Fill, Flow, Outline, Thing, new_shapes
from painter.scenes.own.sources import SMALL, Placement, Source, looks_of, mixed, placements
from painter.scenes.request import SceneRequest

BACKDROPS, TRIES = 4, 180  # placements that are tried of the leading sample, and of each piece
RAYS, STEPS = 40, 26  # the places along a seam, and across the strip in which it may run
CALM, SHARP, BEND = 24, 120, 6  # the least and the most contrast that hides a seam; and the cost of a step sideways
UNLIKE, COVERED = 0.3, 0.4  # the costs of differing from what lay there, and of showing a covered hole
AGAIN, RETRACED, NEAR = 40, 250, 0.25  # the costs of a source that shows already, and of one mirrored or near its place
LUCK = 14  # the most by which chance raises the cost of all the tries of one source
FITS = 72  # the greatest cost of a piece that the collage could do without
FEATHER, LEVELING, ALIKE = 2.0, 48, 70  # pixels over which a seam blends, and colors meet if this many levels apart
LAYERED = 0.2  # in a view, height alone explains this share of the color


class Slot(NamedTuple):
    """Where a piece may lie: from its anchors at least to the start of each ray, and at most to its end."""

    kind: str
    anchors: Array
    starts: Array
    ends: Array


class Piece(NamedTuple):
    cost: float
    slot: Slot
    placement: Placement
    outline: Array


@dataclass
class Collage:
    aspect: float
    picture: Array
    laid: list[Placement]

    def best_piece(self, slot: Slot, sources: list[Source], seed: int) -> Piece:
        rays, rng = np.linspace(slot.starts, slot.ends, STEPS, axis=1), default_rng(seed)
        core = np.linspace(slot.anchors.mean(0), slot.starts[::4], 5)
        x, y = np.concatenate([rays.reshape(-1, 2), core.reshape(-1, 2)]).T
        reach = np.concatenate([slot.anchors, slot.starts, rays[:, 3 * STEPS // 4]])
        box = np.array([reach.min(0), reach.max(0)])
        tries = [placements(source, box, TRIES // len(sources), rng) for source in sources]
        seen = np.hstack([each.seen(each.source.looks, each.at(x, 0), each.at(y, 1)) for each in tries])
        covered = np.hstack([each.seen(each.source.covered, each.at(x[::3], 0), each.at(y[::3], 1)) for each in tries])
        looks = looks_of(self.picture)
        row, column = np.round(rays.T[::-1] * (np.subtract(looks.shape[:2], 1) / (1, self.aspect))[:, None, None])
        over, under = (
            seen[: RAYS * STEPS].reshape(RAYS, STEPS, -1, 4),
            looks[row.T.astype(int), column.T.astype(int), None],
        )
        gaps = _gaps(over, under)
        # A seam hardly shows along the outline of what is in front, if the same lies beyond that in both pictures.
        front, beyond = (under, gaps[:, :-2]) if slot.kind == "sky" else (over, gaps[:, 2:])
        shows = 16 * (beyond + gaps[:, 1:-1] // 2 + CALM) // (CALM + _gaps(front[:, 2:], front[:, :-2]).clip(0, SHARP))
        totals = _cheapest_totals(shows * shows // 16)
        costs = totals[-1].min(0) / RAYS + UNLIKE * gaps.mean((0, 1)) + COVERED * covered.mean(0)
        costs += np.concatenate([self._cost_of_reuse(each, box.mean(0)) + rng.integers(LUCK) for each in tries])
        source, column = divmod(best := int(costs.argmin()), TRIES // len(sources))
        seam = rays[np.arange(RAYS), _cheapest_steps(totals[..., best]) + 1]
        return Piece(costs[best], slot, tries[source].only(column), np.concatenate([seam, slot.anchors]))

    def _cost_of_reuse(self, tries: Placement, middle: Array) -> Array:
        costs = np.zeros(tries.scale.shape[1])
        for other in (each for each in self.laid if each.source is tries.source):
            near = np.abs(tries.at(middle[:1], 0) - other.at(middle[:1], 0))[0] < NEAR
            costs += np.where(near | (tries.scale[0] * other.scale[0] < 0), RETRACED, AGAIN)
        return costs

    def with_piece(self, piece: Piece) -> "Collage":
        """Where the two nearly agree along the seam, the piece's color is eased toward what lies beneath."""
        under, size = self.picture, self.picture.shape[1::-1]
        over = piece.placement.drawn(piece.placement.source.picture, size, self.aspect)
        mask = cv2.fillPoly(np.zeros(size[::-1], "f"), [np.round(piece.outline * len(under)).astype(np.int32)], 1)
        small = max(size[0] // SMALL, 2), max(size[1] // SMALL, 2)
        step, inside = resized(under, *small).astype("f") - resized(over, *small), blur(resized(mask, *small), 1)
        weight = inside * (1 - inside) * (1 - np.abs(step).max(2) / ALIKE).clip(0)
        shift = blur(step * weight[..., None], LEVELING / SMALL) / (blur(weight, LEVELING / SMALL) + 0.004)[..., None]
        over = cv2.add(over, resized(shift.round().astype(np.int16), *size), dtype=cv2.CV_8U)
        return Collage(self.aspect, mixed(under, over, blur(mask, FEATHER)), [*self.laid, piece.placement])


def collage_things(sources: list[Source], request: SceneRequest) -> tuple[list[Thing], list[int]]:
    """The things, back to front, and the places of the samples in them. The first source leads."""
    aspect, seeds, usual = request.aspect, request.thing_seeds(), default_rng(request.seed)
    looks = sources[0].looks[..., :3]
    is_view = looks.mean(1).var(0).sum() > LAYERED * looks.var((0, 1)).sum()
    # The plan is made without the rerolls, so that one of them changes no other thing.
    plan = _backdrop(sources[0], aspect, int(usual.integers(2**32)))
    name, seed = seeds.next("distance" if is_view else "ground")
    made = _backdrop(sources[0], aspect, seed) if name in request.rerolled else plan
    things = [_thing(name, seed, made, np.array([(0, 0), (aspect, 0), (aspect, 1), (0, 1)]))]

    artists = [request.artist.samples[each.place].source for each in sources]
    guests = [each for each, artist in zip(sources, artists, strict=True) if artist != artists[0]]  # in a blend
    sky, *others = _slots(aspect, usual)
    slots = [sky]
    for needed in (False, True, False):  # a sky, the best of the others, and the next best
        pool = guests if needed and guests else sources
        tried = [plan.best_piece(slot, pool, int(usual.integers(2**32))) for slot in slots]
        piece, *rest = sorted(tried, key=lambda each: each.cost)
        slots = [rest[0].slot] if rest else others
        if needed or len(sources) == 1 or piece.cost < FITS:
            name, seed = seeds.next(_kind_of(piece, aspect) if is_view else "motif")
            own = plan.best_piece(piece.slot, pool, seed) if name in request.rerolled else piece
            made, plan = (new := made.with_piece(own)), new if made is plan and own is piece else plan.with_piece(piece)
            things.append(_thing(name, seed, made, own.outline))
    return things, list(dict.fromkeys(each.source.place for each in made.laid))


def _backdrop(source: Source, aspect: float, seed: int) -> Collage:
    tries = placements(source, np.array([[0, 0], [aspect, 1]]), BACKDROPS, default_rng(seed))
    best = min(map(tries.only, range(BACKDROPS)), key=lambda each: each.drawn(source.covered, (40, 30), aspect).sum())
    return Collage(aspect, best.drawn(source.picture, canvas_size(aspect), aspect), [best])


def _slots(aspect: float, rng: Generator) -> list[Slot]:
    """The top, the bottom, one side, and the lower corner of the other."""
    along, turn = np.linspace(0, 1, RAYS)[:, None], np.linspace(0, np.pi / 2, RAYS)
    across, down, arc = along * (1, 0), along * (0, 1), np.column_stack([np.sin(turn), -np.cos(turn)]) * (0.7, 0.95)
    shares = [
        ("sky", [(1, 0), (0, 0)], across + (0, 0.1), across + (0, 0.55)),
        ("foreground", [(1, 1), (0, 1)], across + (0, 0.8), across + (0, 0.45)),
        ("land", [(1, 1), (1, 0)], down + (0.72, 0), down + (0.35, 0)),
        ("land", [(0, 1)], 0.5 * arc + (0, 1), arc + (0, 1)),
    ]
    flip = int(rng.integers(2)), 0
    return [Slot(kind, *(np.abs(np.subtract(each, flip)) * (aspect, 1) for each in rest)) for kind, *rest in shares]


def _gaps(one: Array, other: Array) -> Array:
    one, other = (np.ascontiguousarray(each) for each in np.broadcast_arrays(one, other))
    gaps = cv2.absdiff(one.reshape(1, -1, 4), other.reshape(1, -1, 4)).astype(np.int16)
    return cv2.transform(gaps, np.ones((1, 4))).reshape(one.shape[:-1]).astype(np.int32)


def _cheapest_totals(costs: Array) -> Array:
    """Of a seam from the first ray to each step of each ray, for every try. It moves at most two steps a ray."""
    for ray in range(1, RAYS):
        best = costs[ray - 1].copy()
        for _ in range(2):
            best[1:], best[:-1] = np.minimum(best[1:], best[:-1] + BEND), np.minimum(best[:-1], best[1:] + BEND)
        costs[ray] += best
    return costs


def _cheapest_steps(totals: Array) -> Array:
    steps = [totals[-1].argmin()]
    for total in totals[-2::-1]:
        away = np.abs(np.arange(len(total)) - steps[-1])
        steps.append(np.where(away > 2, np.inf, total + BEND * away).argmin())
    return np.array(steps[::-1])


def _kind_of(piece: Piece, aspect: float) -> str:
    """In a view, a blue foreground is water, and what is green at the side is a tree."""
    inside = cv2.fillPoly(np.zeros((30, 40), "B"), [(piece.outline * (40 / aspect, 30)).astype(np.int32)], 1)
    _, red, yellow, _ = np.subtract(
        cv2.mean(piece.placement.drawn(piece.placement.source.looks, (40, 30), aspect), inside), 128
    )
    kind = piece.slot.kind
    return "water" if kind == "foreground" and yellow < -8 else "tree" if kind == "land" and red < -8 < yellow else kind


def _thing(name: str, seed: int, collage: Collage, outline: Array) -> Thing:
    height, size = len(collage.picture), np.array([collage.aspect, 1])
    (left, top), (right, bottom) = (
        np.floor(outline.min(0) * height).astype(int),
        np.ceil(outline.max(0) * height).astype(int),
    )
    picture = collage.picture[top:bottom, left:right]
    box = np.array([left, top, *picture.shape[1::-1]]) / height
    shapes = new_shapes(1, fill=Fill.PICTURE, flow=Flow.STREAM, **dict(zip(("x", "y", "dx", "dy"), box, strict=True)))
    outline = outline + MARGIN * (np.isclose(outline, size).astype(int) - np.isclose(outline, 0))
    color = tuple(round(level) for level in cv2.mean(picture)[:3])
    return Thing(
        name, name.rpartition("-")[0], 1 / len(collage.laid), color, seed, Outline.of([outline]), shapes, picture
    )
