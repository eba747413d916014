"""A new view: a sky, a distance and nearer ground, each quilted from side to side and set one before the other."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import blur, resized
from painter.model.forms import Forms
from painter.quilt.quilt import CELL, Box, Quilt, Rules, Source
from painter.quilt.seams import blended, leveled, seam_mask
from painter.scenes.geometry import wander
from painter.scenes.own.layers import Layer
from painter.scenes.own.sources import Lent, middles
from painter.scenes.seeds import ThingSeeds

PIECE, OVERLAP = 0.42, 0.13  # of a sample's width
HORIZONS = 0.22, 0.6
SHARED_LIGHT = 0.45  # how far a borrowed ground is tinted toward the leading sample's
LAND = 255


@dataclass(frozen=True, eq=False)
class View:
    lent: Lent  # its fourth channel is LAND below the skyline
    skyline: Array  # in pixels, for each column
    horizon: float

    @classmethod
    def of(cls, forms: Forms, place: int) -> "View":
        lent = Lent.of(forms, place)
        height, width = lent.pixels.shape[:2]
        skyline = height * resized(forms.skyline[None], width, 1)[0]
        land = np.uint8(LAND) * (np.arange(height)[:, None] >= skyline)
        lent = replace(lent, pixels=cv2.merge([*cv2.split(lent.pixels), land]))
        return cls(lent, skyline, float(np.clip(np.quantile(skyline, 0.7), 0.05 * height, 0.8 * height)))

    def sky(self) -> "View":
        """The same view with no land: the sky is folded down over it, in the light of the sky at each height."""
        pixels = self.lent.pixels[..., :3]
        height, width = pixels.shape[:2]
        clear = cv2.erode(self.skyline[None].astype(np.float32), np.ones((1, 15)))[0].clip(12) - 6
        rows = np.arange(height, dtype=np.float32)[:, None]
        cells = resized(pixels, width // CELL, height // CELL).astype(np.float32)
        seen = (rows[::CELL] < clear[::CELL] - CELL).astype(np.float32)[..., None]
        last = max(int((seen.mean(1) > 0.15).sum()), 1)
        light = ((cells * seen).sum(1) / (seen.sum(1) + 1e-6))[np.arange(len(cells)).clip(0, last - 1)]
        light = cv2.resize(light[:, None], (1, height)).repeat(width, 1)
        span = np.minimum(clear, 0.3 * height)
        folded = np.where(rows < clear, rows, clear - span + np.abs((rows - clear) % (2 * span) - span))
        columns = np.tile(np.arange(width, dtype=np.float32), (height, 1))
        marks = cv2.remap(pixels - light.astype(np.float32), columns, folded.astype(np.float32), cv2.INTER_NEAREST)
        price = self.lent.price + (1 - seen[..., 0]) * (rows[::CELL] < self.horizon)
        pixels = cv2.add(marks, light.astype(np.float32), dtype=cv2.CV_8U)
        return replace(self, lent=replace(self.lent, pixels=pixels, price=price))


@dataclass(frozen=True)
class Frame:
    width: int
    height: int
    horizon: int


def view_layers(lenders: list[Forms], width: int, height: int, seeds: ThingSeeds) -> list[Layer]:
    """The first lender gives the sky and the distance, and the others the nearer ground."""
    rng = np.random.default_rng(seeds.scene)
    lead, *others = (View.of(forms, place) for place, forms in enumerate(lenders))
    level = np.clip(lead.horizon / len(lead.lent.pixels) + rng.uniform(-0.06, 0.12), *HORIZONS)
    frame = Frame(width, height, int(level * height))
    depth = height - frame.horizon
    brinks = [0.3, 0.66] if level < 0.42 and len(others) > 1 else [rng.uniform(0.35, 0.55)]

    sky_id, hills_id = seeds.next("sky"), seeds.next("distance")
    sky = _band(lead.sky(), frame, 0, height, np.random.default_rng(sky_id[1]))
    far = _band(lead, frame, 0, height, np.random.default_rng(hills_id[1]), focal=True)
    land = far[..., 3] > LAND // 2
    land[frame.horizon + depth // 4 :] = True
    margin = cv2.distanceTransform((~land).view(np.uint8), cv2.DIST_C, 3)
    layers = [Layer(*sky_id, sky, np.full((height, width), 255, np.uint8))]
    picture, mask = _set_before(sky, far[..., :3], margin > 0.07 * height, margin < 2, level_old=True)
    layers[0] = layers[0]._replace(picture=np.where(mask[..., None], sky, picture))
    layers.append(Layer(*hills_id, picture, mask))

    slant = rng.choice([-1, 1]) * rng.uniform(0.1, 0.4)
    rows, across = np.arange(height)[:, None], np.linspace(-0.5, 0.5, width)
    for step, brink in enumerate(brinks):
        name = seeds.next("foreground" if step == len(brinks) - 1 else "land")
        line = frame.horizon + depth * (brink + slant * brink * 1.6 * across * (-1) ** step)
        room = 0.2 * depth
        top = max(int(line.min() - room), frame.horizon) // CELL * CELL
        view = others[step] if step < len(others) else lead
        near = _band(view, frame, top, height, np.random.default_rng(name[1]))[..., :3]
        tint = SHARED_LIGHT * (np.array(cv2.mean(picture[top:])) - cv2.mean(near[top:]))
        keep, take = rows < np.maximum(line - room, top + 4), rows > np.minimum(line + room, height - 8)
        picture, mask = _set_before(picture, cv2.add(near, tuple(tint)), keep, take & ~keep)
        layers.append(Layer(*name, picture, mask))
    return layers


def _set_before(back: Array, front: Array, keep: Array, take: Array, level_old: bool = False) -> tuple[Array, Array]:
    front, known = np.ascontiguousarray(front), np.ones(keep.shape, bool)
    mask = seam_mask(back, front, keep, take, cover=0.0 if level_old else 2.0)
    if level_old:
        back = leveled(front, back, mask, known, 50, 40)
    else:
        front = leveled(back, front, mask, known, 30, 14)
    return blended(back, front, mask, known), mask


def _band(view: View, frame: Frame, top: int, bottom: int, rng: Generator, focal: bool = False) -> Array:
    """The rows from top to bottom, quilted from one view. A focal band is built out from the view's tallest mass."""
    sources = [_copy(view, frame, flip, top, rng) for flip in rng.permutation([False, True])]
    span = min(source.pixels.shape[1] for source in sources)
    wide, overlap = (max(int(share * span) // CELL, 2) * CELL for share in (PIECE, OVERLAP))
    width, height = -(-frame.width // CELL) * CELL, len(sources[0].pixels)
    quilt = Quilt.blank(width, height, sources, Rules(rise=0, reuse=2.5, leveling=35), rng)
    start = 0
    if focal and wide < width:
        start = int((0.5 + rng.choice([-1, 1]) * rng.uniform(0.1, 0.22)) * width - wide / 2)
        start = int(np.clip(start, 0, width - wide)) // CELL * CELL
        heights = blur(sources[0].keys[..., 4].sum(0, dtype=np.float32)[None], 3.0)[0]
        column = int(np.clip(heights.argmax() - wide // (2 * CELL), 0, len(heights) - wide // CELL))
        quilt.put(Box(start, 0, start + wide, height), sources[0], 0, column)
        quilt.fill(Box(start + wide - overlap, 0, width, height), wide, 2 * height, overlap)
        quilt.fill(Box(0, 0, start + overlap, height), wide, 2 * height, overlap, leftward=True)
    else:
        quilt.fill(Box(0, 0, width, height), wide, 2 * height, overlap)
    return cv2.copyMakeBorder(quilt.pixels[: bottom - top, : frame.width], top, 0, 0, 0, cv2.BORDER_REPLICATE)


def _copy(view: View, frame: Frame, flip: bool, top: int, rng: Generator) -> Source:
    """The view with its horizon on the frame's, stretched unevenly. Level and upright lines stay so."""
    height, width = view.lent.pixels.shape[:2]
    scale = frame.height / height * rng.uniform(0.95, 1.15)
    wide = int(min(width * scale, 3 * frame.width + 8 * CELL))
    along = middles(wide) / (width * scale)
    steps = np.exp(0.3 * wander(rng, along, 0.6, 2))
    x = (steps.cumsum() - steps / 2) / steps.sum() * min(wide / scale, width)
    x += rng.uniform(0, 1) * max(width - wide / scale, 0)
    below = middles(frame.height - top)[:, None] + top - frame.horizon
    up = max(frame.horizon / view.horizon, 0.9 * scale)
    down = max((frame.height - frame.horizon) / (height - view.horizon), 0.9 * scale)
    rise = np.maximum(-below, 0) / up
    rise = rise * (1 + (np.exp(0.35 * wander(rng, along, 0.7, 2) - 0.1) - 1) * (1 - rise / view.horizon) ** 2)
    fall = np.maximum(below, 0) / down
    fall = fall * (1 + 0.22 * wander(rng, along, 0.9, 2) * (1 - fall / (height - view.horizon)))
    return view.lent.warped(width - x if flip else x, view.horizon - rise + fall)
