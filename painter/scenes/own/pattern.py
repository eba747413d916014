"""A new pattern: one tile, quilted from a sample (Efros and Freeman, 2001), in a half-drop repeat.

The sample's large motifs are kept out of the ground, where seams would break them. Round ones, such as flowers, are
then laid whole. Long ones may be birds or beasts, and are left out, along with anything like a limb.
"""

from itertools import product

import cv2
import numpy as np
from numpy.random import default_rng

from painter.base.arrays import Array
from painter.base.fields import blur, canvas_size, length, resized
from painter.base.masks import dilated, pieces_of, window_of
from painter.base.seams import cheapest_line
from painter.model.sample import CELL
from painter.model.scene import Scene
from painter.scenes.own.pieces import Collage, pictured_thing
from painter.scenes.own.sources import Source, covered, mixed
from painter.scenes.request import SceneRequest

ENLARGED, STRETCH = (1.7, 2.1), 1.1
STEP, PIECES, SIDE = 120, 3, 216  # pixels between pieces; how many go each way in the tile; and their side
PATCH = 8  # cells on a side of one that covers a motif
TRIES, RAYS, BEND, REUSED = 250, 160, 12, 25
ON_A_MOTIF, LIVELY = 400, 0.9  # the cost of a piece that was all motif; and the gain for each level of contrast
BOLD, STANDS_OUT = 0.82, 62  # the quantile of a motif's distance from the usual color; and the least for the boldest
SMALLEST, LOPSIDED = 12, 0.6  # cells; and how far it may differ from itself turned, beside how far it stands out
LIMBS = 4  # cells by which a large motif's legs or tail may reach past it, too thin to stand out
ODD_HUE, THIN = 48, 0.5  # in 8-bit levels; and the share of its square that a limb fills at most
MOST_COVERED = 0.85  # past this share, such shapes are the pattern itself, and only its boldest are kept out
ROUND, FULL = 1.35, 0.6  # the most that a whole motif is longer than broad, and the least that it fills its box


def pattern_scene(source: Source, request: SceneRequest) -> Scene:
    name = request.thing_seeds().next("pattern")
    rng, side = default_rng(name[1]), STEP * PIECES
    scales = rng.uniform(*ENLARGED) * STRETCH ** rng.permutation([-0.5, 0.5])
    columns, rows = np.maximum(scales * source.picture.shape[1::-1], 2 * SIDE).astype(int) // CELL
    picture = source.picture[:, :: rng.choice([-1, 1])]
    picture = cv2.resize(picture, (CELL * columns, CELL * rows), interpolation=cv2.INTER_CUBIC)
    motifs, flowers = _motifs(resized(picture, columns, rows))
    ground = covered(picture, motifs.view(np.uint8), PATCH)
    ground = np.hstack([ground, ground[:, ::-1]])
    tile, known = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), bool)

    def repeated(left: int, top: int, wide: int, tall: int) -> tuple[Array, Array]:
        x, y = np.arange(left, left + wide), np.arange(top, top + tall)[:, None]
        return (y + side // 2 * (x // side)) % side, x % side

    corners = rng.integers((np.array(ground.shape[:2]) - SIDE) // 4, size=(TRIES, 2))
    keys = resized(ground, ground.shape[1] // 4, len(ground) // 4)
    keys = np.array([keys[y : y + SIDE // 4 : 2, x : x + SIDE // 4 : 2] for y, x in corners], np.int16)
    bold = np.hstack([motifs, motifs[:, ::-1]])
    prices = ON_A_MOTIF * np.array([bold[y : y + SIDE // CELL, x : x + SIDE // CELL].mean() for y, x in corners // 2])
    prices -= LIVELY * np.abs(keys - keys.mean((1, 2), keepdims=True)).sum(3).mean((1, 2))
    for top, left in product(range(0, side, STEP), repeat=2):
        window = repeated(left, top, SIDE, SIDE)
        under, seen = resized(tile[window], SIDE // 4, SIDE // 4)[::2, ::2], known[window][2::8, 2::8]
        best = (np.abs(keys[:, seen] - under[seen]).sum((1, 2)) / max(seen.sum(), 1) + prices).argmin()
        prices += REUSED * (np.abs(corners - corners[best]).max(1) < STEP // 4)
        y, x = 4 * corners[best]
        piece = ground[y : y + SIDE, x : x + SIDE]
        tile[window], known[window] = _sewn(tile[window], known[window], piece, STEP * 0.45), True
    for place, (x, y, radius) in enumerate(rng.permutation(flowers)[:2].tolist()):
        reach = radius + 3 * CELL
        window = repeated(place * side // 2 - reach, place * side // 4 - reach, 2 * reach, 2 * reach)
        tile[window] = _sewn(tile[window], known[window], cv2.getRectSubPix(picture, (2 * reach,) * 2, (x, y)), radius)
    aspect, (left, top) = request.aspect, rng.integers(side, size=2)
    made = Collage(aspect, tile[repeated(left, top, *canvas_size(aspect))], [])
    thing = pictured_thing(name, made, np.array([(0, 0), (aspect, 0), (aspect, 1), (0, 1)]))
    return Scene(aspect, request.seed, (thing,), samples=(source.place,))


def _motifs(cells: Array) -> tuple[Array, Array]:
    """A map of the large patches whose colors stand out, and the x, y and radius in pixels of the round, light ones."""
    colors = blur(cells.astype("f"), 1.25)
    apart = length(colors - np.median(colors, (0, 1)))
    bold = (apart > max(np.quantile(apart, BOLD), 2 * np.median(apart))) & (np.quantile(apart, 0.99) > STANDS_OUT)
    motifs = dilated(bold)
    label, boxes, area = pieces_of(motifs)
    left, top, wide, tall = boxes.T
    long, x, y = np.maximum(wide, tall), left + wide // 2, top + tall // 2
    whole = (long <= ROUND * np.minimum(wide, tall)) & (area > FULL * wide * tall) & (long * CELL < 2 * STEP)
    whole &= (np.minimum(left, top) > 2) & (left + wide < cells.shape[1] - 2) & (top + tall < len(cells) - 2)
    whole &= (colors[y, x].sum(1) > np.median(colors.sum(2))) & (long >= SMALLEST)
    for each in np.flatnonzero(whole):  # a head is not the same upside down
        box = window_of(boxes[each])
        whole[each] = length(colors[box] - colors[box][::-1, ::-1]).mean() < LOPSIDED * apart[box].mean()
    risky = dilated(np.append(long >= SMALLEST, False)[label] | _odd_scraps(cells), 2 * LIMBS + 1)
    return risky if risky.mean() < MOST_COVERED else motifs, CELL * np.column_stack([x, y, long // 2])[whole]


def _odd_scraps(cells: Array) -> Array:
    """Long patches of a hue that the ground lacks, such as the legs of a bird that is itself in its colors."""
    hues = cells - cells.mean(2, keepdims=True, dtype="f")
    label, boxes, area = pieces_of(length(hues - np.median(hues, (0, 1))) > ODD_HUE)
    long = boxes[:, 2:].max(1)
    return np.append((long >= LIMBS - 1) & (area < THIN * long * long), False)[label]


def _sewn(under: Array, known: Array, piece: Array, core: float) -> Array:
    """A square piece is cut along the ring, outside its core, where it differs least from what is known beneath."""
    gaps = cv2.blur(cv2.absdiff(under, piece), (3, 3)).sum(2, int) * known
    middle, turns = (len(piece) - 1) / 2, np.arange(-RAYS // 4, RAYS + RAYS // 4) * 2 * np.pi / RAYS
    ways = np.column_stack([np.cos(turns), np.sin(turns)])
    rays = np.linspace(middle + core * ways, middle + middle * ways / np.abs(ways).max(1, keepdims=True), 32, axis=1)
    x, y = np.moveaxis(rays.round().astype(int), 2, 0)
    # Where nothing lies yet, the cut stays far out.
    steps = cheapest_line(gaps[y, x] + ~known[y, x] * BEND * np.arange(32)[::-1], BEND)
    ring = rays[np.arange(len(rays)), steps][RAYS // 4 : -RAYS // 4].round().astype(np.int32)
    return mixed(under, piece, np.maximum(blur(cv2.fillPoly(np.zeros(known.shape, "f"), [ring], 1), 0.8), ~known))
