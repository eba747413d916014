"""A new pattern: one tile, quilted from a sample (Efros and Freeman, 2001), in a half-drop repeat.

The sample's large motifs are kept out of the ground, where seams would break them. Round ones, such as flowers, are
then laid whole. Long ones may be birds or beasts, and are left out, along with anything like a limb.
"""

from itertools import product

import cv2
import numpy as np
from numpy.random import default_rng

from painter.base.arrays import Array, box
from painter.base.fields import blur, canvas_size, dilated, length, pieces_of, resized, window_of
from painter.base.seams import cheapest_line
from painter.model.artist import CELL
from painter.model.scene import Scene
from painter.scenes.geometry import TAU, polar
from painter.scenes.own.pieces import Piece, Source, covered, mixed
from painter.scenes.request import SceneRequest

ENLARGED, STRETCH = (1.7, 2.1), 1.1
TILE, STEP, SIDE = 360, 120, 216  # pixels on a side of the tile, between its pieces, and on a side of one
PATCH = 8  # cells on a side of one that covers a motif
TRIES, RAYS, BEND, REUSED = 250, 160, 12, 25
ON_A_MOTIF, LIVELY = 400, 0.72  # the cost of a piece that was all motif; and the gain for each level of contrast
BOLD, STANDS_OUT = 0.82, 62  # the quantile of a motif's distance from the usual color; and the least for the boldest
SMALLEST, LOPSIDED = 12, 0.6  # cells; and how far it may differ from itself turned, beside how far it stands out
LIMBS = 4  # cells by which a large motif's legs or tail may reach past it, too thin to stand out
ODD_HUE, THIN = 48, 0.5  # in 8-bit levels; and the share of its square that a limb fills at most
MOST_COVERED = 0.85  # past this share, such shapes are the pattern itself, and only its boldest are kept out
ROUND, FULL = 1.35, 0.6  # the most that a whole motif is longer than broad, and the least that it fills its box


def pattern_scene(source: Source, request: SceneRequest) -> Scene:
    name, seed = request.thing_seeds().next("pattern")
    rng, aspect = default_rng(seed), request.aspect
    scales = rng.uniform(*ENLARGED) * STRETCH ** rng.permutation([-0.5, 0.5])
    size = np.maximum(scales * source.picture.shape[1::-1], 2 * SIDE).astype(int) // CELL
    picture = cv2.resize(source.picture[:, :: rng.choice([-1, 1])], CELL * size, interpolation=cv2.INTER_CUBIC)
    motifs, flowers = _motifs(resized(picture, *size))
    ground, tile = covered(picture, motifs, PATCH), np.zeros((TILE, TILE, 4), np.uint8)
    boxes = np.column_stack([rng.integers(size - SIDE // CELL, size=(TRIES, 2)), np.full((TRIES, 2), SIDE // CELL)])
    cells = np.dstack([resized(ground, *size), motifs]).astype(np.int16)
    keys, bold = np.split(np.array([cells[window_of(each)] for each in boxes]), [3], 3)
    prices = ON_A_MOTIF * bold.mean((1, 2, 3)) - LIVELY * keys.std((1, 2)).sum(1)
    for corner in product(range(0, TILE, STEP), repeat=2):
        window = _repeated(*corner, SIDE, SIDE)
        under = resized(tile[window], *boxes[0, 2:])
        seen = under[..., 3] == 255
        best = (np.abs(keys[:, seen] - under[seen, :3]).sum((1, 2)) / max(seen.sum(), 1) + prices).argmin()
        prices += REUSED * (np.abs(boxes - boxes[best]).max(1) < STEP // CELL)
        tile[window] = _sewn(tile[window], ground[window_of(CELL * boxes[best])], STEP * 0.45)
    for place, (x, y, radius) in enumerate(rng.permutation(flowers)[:2].tolist()):
        side = 2 * radius + 6 * CELL
        window = _repeated(place * TILE // 2 - radius, place * TILE // 4 - radius, side, side)
        tile[window] = _sewn(tile[window], cv2.getRectSubPix(picture, (side, side), (x, y)), radius)
    repeat = tile[..., :3][_repeated(*rng.integers(TILE, size=2), *canvas_size(aspect))]
    thing = Piece(repeat, box(0, 0, aspect, 1), source.place).thing(name, seed)
    return Scene(aspect, request.seed, (thing,), samples=(source.place,))


def _repeated(*area: int) -> tuple[Array, Array]:
    """The rows and columns of the tile that lie in a box of the repeat."""
    left, top, wide, tall = area
    y, x = np.ogrid[top : top + tall, left : left + wide]
    return (y + TILE // 2 * (x // TILE)) % TILE, x % TILE


def _motifs(cells: Array) -> tuple[Array, list[Array]]:
    """A map of the large patches whose colors stand out, and the x, y and radius in pixels of the round, light ones."""
    colors = blur(cells.astype("f"), 1.25)
    apart = length(colors - (usual := np.median(colors, (0, 1))))
    middle, high, highest = np.quantile(apart, (0.5, BOLD, 0.99))
    bold = dilated((apart > max(high, 2 * middle)) & (highest > STANDS_OUT))
    (label, boxes, areas), large, flowers = pieces_of(bold), _limbs(cells), []
    for place in np.flatnonzero(boxes[:, 2:].max(1) >= SMALLEST):
        large |= label == place
        (corner, size), window = boxes[place].reshape(2, 2), window_of(boxes[place])
        x, y = corner + size // 2
        whole = min(*corner, *bold.shape[::-1] - corner - size) > 2 and size.max() * CELL < 2 * STEP
        rounded = size.max() <= ROUND * size.min() and areas[place] > FULL * size.prod()
        lopsided = length(colors[window] - colors[window][::-1, ::-1]).mean() / apart[window].mean()  # as a head is
        if whole and rounded and lopsided < LOPSIDED and colors[y, x].sum() > usual.sum():
            flowers.append(CELL * np.array([x, y, size.max() // 2]))
    risky = dilated(large, 2 * LIMBS + 1)
    return risky if risky.mean() < MOST_COVERED else bold, flowers


def _limbs(cells: Array) -> Array:
    """Long patches of a hue that the ground lacks, such as the legs of a bird that is itself in its colors."""
    hues = cells - cells.mean(2, keepdims=True, dtype="f")
    label, boxes, areas = pieces_of(length(hues - np.median(hues, (0, 1))) > ODD_HUE)
    long = boxes[:, 2:].max(1)
    return np.isin(label, np.flatnonzero((long >= LIMBS - 1) & (areas < THIN * long**2)))


def _sewn(under: Array, piece: Array, core: float) -> Array:
    """A square piece is cut along the ring, outside its core, where it differs least from what is opaque beneath."""
    piece, bare = cv2.cvtColor(piece, cv2.COLOR_RGB2RGBA), under[..., 3] == 0
    gaps = cv2.blur(cv2.absdiff(under, piece), (3, 3))[..., :3].sum(2, int)
    middle, ways = (len(piece) - 1) / 2, polar(1, np.arange(-RAYS // 4, RAYS + RAYS // 4) * TAU / RAYS)
    rays = middle + np.linspace(core * ways, middle * ways / np.abs(ways).max(1, keepdims=True), 32)
    x, y = rays.round().astype(np.int32).T
    # Where nothing lies yet, the cut stays far out.
    cut = range(len(x)), cheapest_line(np.where(bare[y, x], BEND * np.arange(32)[::-1], gaps[y, x]), BEND)
    ring = np.column_stack([x[cut], y[cut]])[RAYS // 4 : -RAYS // 4]
    return mixed(under, piece, np.maximum(blur(cv2.fillPoly(np.zeros(bare.shape, "f"), [ring], 1), 0.8), bare))
