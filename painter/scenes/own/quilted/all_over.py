"""A new pattern, or a new abstract picture that is busy all over."""

from collections.abc import Callable
from functools import partial
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, length, noise
from painter.model.forms import Forms
from painter.quilt.quilt import CELL, Box, Quilt, Rules, Source
from painter.scenes.own.quilted.layers import Layer
from painter.scenes.own.quilted.sources import Lent, middles
from painter.scenes.seeds import ThingSeeds

PIECE, OVERLAP = 216, 64  # pixels
TILE_PIECE, TILE_PIECES = 88, 4  # the step between a tile's pieces, in pixels, and their number each way
COVER_SHIFTS = ((29, 7), (-23, 19), (13, -37), (-41, -11), (53, 31), (-7, 47), (37, -53), (-61, 5))  # cells
STANDS_OUT = 62  # levels from the usual color
ROUND = 1.25  # the most that a motif may be longer than it is broad; a longer one may be a bird or a beast
MOTIF_PRICE, MOTIF_MARGIN = 8.0, 6  # of a piece of ground that holds part of a motif; and cells around a motif
UNREST_PRICE = 0.55
BEND = 5.0  # pixels by which a copy strays from the sample


def pattern_layers(lenders: list[Forms], width: int, height: int, seeds: ThingSeeds) -> list[Layer]:
    """One tile whose edges meet: a ground quilted from the sample's plainer parts, and a few whole motifs over it.

    Most tiles are set in a half-drop repeat, where each column lies half a tile below the last.
    """
    name = seeds.next("pattern")
    rng = np.random.default_rng(name[1])
    lent = Lent.of(lenders[0], 0)
    scale = rng.uniform(1.3, 1.7)
    sources = [_copy(lent, scale, flip, rng.normal(0, turn), rng) for flip, turn in ((False, 0.15), (True, 0.4))]
    motifs = [_motifs(source) for source in sources]
    grounds = [_without(source, found > 0) for source, found in zip(sources, motifs, strict=True)]
    step = min(TILE_PIECE, _side(sources) // (2 * CELL) * CELL)
    side, overlap = TILE_PIECES * step, step // (2 * CELL) * CELL
    drop = side // 2 * int(rng.random() < 0.75)
    tile, known = np.zeros((side, side, 3), np.uint8), np.zeros((side, side), bool)
    quilt = Quilt(tile, known, grounds, Rules(reuse=0.6, leveling=8), rng)

    def repeated(left: int, top: int, across: int, down: int) -> tuple[Array, Array]:
        x, y = np.arange(left, left + across), np.arange(top, top + down)[:, None]
        return (y + drop * (x // side)) % side, x % side

    def cover(left: int, top: int, wide: int, tall: int, lay: Callable[[Box], object]) -> None:
        """The quilt works on a window of the repeat, which is then wrapped back onto the tile."""
        window = repeated(left - CELL, top - CELL, wide + 2 * CELL, tall + 2 * CELL)
        quilt.pixels, quilt.known = tile[window], known[window]
        lay(Box(CELL, CELL, CELL + wide, CELL + tall))
        tile[window], known[window] = quilt.pixels, quilt.known

    for top, left in product(range(0, side, step), repeat=2):
        cover(left, top, step + overlap, step + overlap, quilt.lay)
    for place, (source, found) in enumerate(zip(sources, motifs, strict=True)):
        if cells := _whole_motif(found, source, side // (CELL * 2) + MOTIF_MARGIN, rng):
            take = found[cells] == np.bincount(found[cells].ravel())[1:].argmax() + 1
            take = take.repeat(CELL, 0).repeat(CELL, 1)
            put = partial(quilt.put, source=source, row=cells[0].start, column=cells[1].start, take=take)
            cover(place * side // 2, place * (side // 2 - drop // 2), take.shape[1], len(take), put)
    left, top = rng.integers(side, size=2).tolist()
    picture = tile[repeated(left, top, width, height)]
    return [Layer(*name, picture, np.full((height, width), 255, np.uint8))]


def _motifs(source: Source) -> Array:
    """Numbers each patch whose colors stand out, such as a flower or a bird, which a seam would spoil."""
    colors = blur(source.keys[..., :3].astype(np.float32), 2.5)
    apart = length(colors - np.median(colors, (0, 1)))
    bold = (apart > max(float(np.quantile(apart, 0.82)), 2 * float(np.median(apart)))).view(np.uint8)
    label = cv2.connectedComponents(cv2.dilate(bold, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))))[1]
    return label * (np.quantile(apart, 0.99) > STANDS_OUT)  # an even pattern has none


def _without(source: Source, motifs: Array) -> Source:
    """The source with its motifs covered by other parts of itself, so that no scrap of one gets into the ground."""
    hidden = cv2.dilate(motifs.view(np.uint8), np.ones((5, 5), np.uint8)) > 0
    pixels, left = source.pixels.copy(), hidden.copy()
    for shift in COVER_SHIFTS:
        cells = left & ~np.roll(hidden, shift, (0, 1))
        moved = np.roll(source.pixels, (CELL * shift[0], CELL * shift[1]), (0, 1))
        cv2.copyTo(moved, cells.repeat(CELL, 0).repeat(CELL, 1).view(np.uint8), pixels)
        left &= ~cells
    return Source(pixels, source.origin, source.price + MOTIF_PRICE * (hidden + 9.0 * left))


def _whole_motif(motifs: Array, source: Source, most: int, rng: Generator) -> tuple[slice, slice] | None:
    """The cells around one of the larger round motifs that lie well inside the picture."""
    left, top, wide, tall, area = cv2.connectedComponentsWithStats((motifs > 0).view(np.uint8))[2][1:].T
    inside = (np.minimum(left, top) >= MOTIF_MARGIN) & (np.maximum(wide, tall) <= most)
    inside &= (left + wide + MOTIF_MARGIN <= motifs.shape[1]) & (top + tall + MOTIF_MARGIN <= len(motifs))
    inside &= (np.maximum(wide, tall) <= ROUND * np.minimum(wide, tall)) & (area > 0.7 * wide * tall)
    lightness = source.keys[..., 0]
    inside &= lightness[top + tall // 2, left + wide // 2] > np.median(lightness) - 10  # a dark one is seldom a flower
    if not inside.any():
        return None
    best = (inside * area * rng.uniform(0.6, 1, len(area))).argmax()
    rows = slice(top[best] - MOTIF_MARGIN, top[best] + tall[best] + MOTIF_MARGIN)
    return rows, slice(left[best] - MOTIF_MARGIN, left[best] + wide[best] + MOTIF_MARGIN)


def surface_layers(lenders: list[Forms], width: int, height: int, seeds: ThingSeeds) -> list[Layer]:
    """Water seen from above. It is quilted as an abstract is, but what lies level stays so."""
    return abstract_layers(lenders, width, height, seeds, turn=0.0)


def abstract_layers(lenders: list[Forms], width: int, height: int, seeds: ThingSeeds, turn: float = 0.3) -> list[Layer]:
    """A quilted ground, and a few of the boldest motifs laid over it along a diagonal."""
    rng = np.random.default_rng(seeds.scene)
    lent = [Lent.of(forms, place) for place, forms in enumerate(lenders)]
    scale = rng.uniform(1.15, 1.4)
    sources = [_copy(each, scale, bool(rng.integers(2)), rng.normal(0, turn), rng) for each in (lent[0], *lent)]
    whole = -(-width // CELL) * CELL, -(-height // CELL) * CELL
    piece = min(PIECE, int(_side(sources) / 1.6) // CELL * CELL)
    for source in sources:  # the ground is of the calmer, paler parts, so that the motifs stand out
        light = source.keys[..., 0].astype(np.float32)
        unrest = blur(np.abs(light - blur(light, 4.0)), 3.0) - 0.1 * light
        source.price = source.price + UNREST_PRICE * (unrest - unrest.mean()) / (unrest.std() + 1)
    name = seeds.next("ground")
    quilt = Quilt.blank(*whole, sources, Rules(reuse=1.0, leveling=12, cover=2.0), np.random.default_rng(name[1]))
    quilt.fill(Box(0, 0, *whole), piece, piece, piece // 3 // CELL * CELL)
    layers = [Layer(*name, quilt.pixels[:height, :width].copy(), np.full((height, width), 255, np.uint8))]

    side = min(piece + OVERLAP, _side(sources), *whole)
    take = cv2.circle(np.zeros((side, side), np.uint8), (side // 2,) * 2, side // 4, 1, -1) > 0
    slope = rng.choice([-1, 1])
    for along in (-1.0, 1.0, -0.4, 0.3):
        name = seeds.next("motif")
        rng = np.random.default_rng(name[1])
        shares = (0.5 + 0.4 * along * np.array([1, slope]) + rng.normal(0, 0.14, 2)).clip(0, 1)
        left, top = ((shares * (np.array(whole) - side)).astype(int) // CELL * CELL).tolist()
        box, mask = Box(left, top, left + side, top + side), np.zeros(whole[::-1], np.uint8)
        source = sources[rng.integers(len(sources))]
        mask[box.pixels] = quilt.put(box, source, *_boldest(source, quilt.uses, side // CELL, rng), take)
        layers.append(Layer(*name, quilt.pixels[:height, :width].copy(), mask[:height, :width]))
    return layers


def _side(sources: list[Source]) -> int:
    return min(min(source.pixels.shape[:2]) for source in sources)


def _boldest(source: Source, uses: Array, cells: int, rng: Generator) -> tuple[int, int]:
    """The corner of a little-used window whose middle differs most from its surroundings."""
    colors = source.keys[..., :3].astype(np.int16)
    middle, around = (cv2.blur(colors, (size, size)).astype(int) for size in (cells // 3, cells))
    used = cv2.blur(uses[source.origin].astype(np.int16) * 100, (cells // 2,) * 2)
    lively = cv2.blur(np.abs(colors - middle).sum(2).astype(np.int16), (cells // 2,) * 2)
    bold = (np.abs(middle - around).sum(2) + 2 * lively) * 100 // (100 + 3 * used)
    corners = rng.integers(np.array(bold.shape) - cells + 1, size=(25, 2))
    row, column = corners[bold[*(corners + cells // 2).T].argmax()].tolist()
    return row, column


def _copy(lent: Lent, scale: float, flip: bool, turn: float, rng: Generator) -> Source:
    """The largest copy that lies inside the sample when it is turned by this angle."""
    height, width = lent.pixels.shape[:2]
    stretch = np.exp(rng.choice([-1, 1]) * rng.uniform(0.06, 0.14))
    cosine, sine = np.cos(turn), np.sin(turn)
    inside = 0.96 / (cosine + abs(sine) * max(width / height, height / width))
    wide, tall = (max(int(side * inside), 2 * OVERLAP) for side in (width * scale * stretch, height * scale / stretch))
    x = (middles(wide) - wide / 2) / (scale * stretch) * (-1 if flip else 1)
    y = (middles(tall)[:, None] - tall / 2) * stretch / scale
    bends = [BEND * noise(rng, len(x), len(y), 28, 28) for _ in range(2)]
    return lent.warped(width / 2 + x * cosine - y * sine + bends[0], height / 2 + x * sine + y * cosine + bends[1])
