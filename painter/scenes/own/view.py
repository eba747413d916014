"""A new view: a sky, a distance and nearer ground, each quilted from side to side and set one before the other."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.fields import resized
from painter.model.forms import NOT_GROUND, Forms
from painter.quilt.quilt import CELL, Source
from painter.quilt.seams import blended, leveled, seam_mask
from painter.quilt.splicing import spliced
from painter.scenes.geometry import wander
from painter.scenes.own.layers import Layer
from painter.scenes.own.sources import Lent, middles
from painter.scenes.seeds import ThingSeeds

HORIZONS, LOW_HORIZON = (0.24, 0.6), 0.36  # above a low horizon there is room for only one nearer ground
LEAST_GROUND = 0.2  # of a sample's height
SKY_MARGIN = 0.06
NARROWEST = 192  # pixels in a copy
CUT_OFF_PRICE, NOT_GROUND_PRICE = 6.0, 6.0  # of land that runs off the top, and of a thing in borrowed ground
SHARED_LIGHT = 0.45  # how far a borrowed ground is tinted toward the leading sample's
DARKER, MARKS = 45, 22  # levels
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
        cut_off = cv2.dilate((skyline[None, ::CELL] < 0.02 * height).view(np.uint8), np.ones((1, 13), np.uint8))
        lent = replace(
            lent, pixels=cv2.merge([*cv2.split(lent.pixels), land]), price=lent.price + CUT_OFF_PRICE * cut_off
        )
        return cls(lent, skyline, float(np.clip(np.quantile(skyline, 0.7), 0.05 * height, 0.8 * height)))

    def sky(self) -> "View":
        """The same view with no land: in its place is the sky's usual color at each height, and the sky's marks."""
        pixels = np.ascontiguousarray(self.lent.pixels[..., :3])
        height, width = pixels.shape[:2]
        clear = cv2.erode(self.skyline[None].astype(np.float32), np.ones((1, 25)))[0] - 8
        rows = np.arange(height, dtype=np.float32)[:, None]
        cells = resized(pixels, width // CELL, height // CELL)
        seen = rows[::CELL] < clear[::CELL] - CELL
        seen[0] = True
        last = max(int((seen.mean(1) > 0.15).sum()), 1)
        light = ((cells * seen[..., None]).sum(1, dtype=int) // seen.sum(1, keepdims=True).clip(1)).astype(np.uint8)
        light = light[np.arange(len(cells)).clip(0, last - 1), None]
        afloat = seen & ((light.astype(int) - cells).sum(2) > 3 * DARKER)
        light = cv2.resize(light, (width, height))
        # The marks of a hidden part come from the most open stretch of sky.
        stretch = width // 3
        first = int(cv2.erode(clear[None], np.ones((1, stretch)), anchor=(0, 0))[0, :-stretch].argmax())
        span = max(float(clear[first : first + stretch].min()), 2.0)
        across, down = np.arange(width, dtype=np.float32) % (2 * stretch), (rows + span) % (2 * span)
        marks = cv2.subtract(pixels, cv2.blur(pixels, (21, 21)), dtype=cv2.CV_16S).clip(-MARKS, MARKS)
        marks = marks[np.abs(down - span)[:, 0].astype(int)][:, first + np.abs(across - stretch).astype(int)]
        afloat = cv2.dilate(afloat.view(np.uint8), np.ones((5, 5), np.uint8)).repeat(CELL, 0).repeat(CELL, 1)
        shown = cv2.blur(((rows < clear - 6) & (afloat == 0)).astype(np.float32), (13, 13))
        pixels = cv2.blendLinear(pixels, cv2.add(marks, light, dtype=cv2.CV_8U), shown, 1 - shown)
        price = self.lent.price + ~seen * (rows[::CELL] < self.horizon)
        return replace(self, lent=replace(self.lent, pixels=pixels, price=price))


@dataclass(frozen=True)
class Frame:
    width: int
    height: int
    horizon: int


def view_layers(lenders: list[Forms], width: int, height: int, seeds: ThingSeeds) -> list[Layer]:
    """The first lender gives the sky and the distance, and the others the nearer ground."""
    rng = np.random.default_rng(seeds.scene)
    lead = View.of(lenders[0], 0)
    level = np.clip(lead.horizon / len(lead.lent.pixels) + rng.uniform(-0.08, 0.1), *HORIZONS)
    frame = Frame(width, height, int(level * height))
    depth, side = height - frame.horizon, rng.choice([-1, 1])
    grounds = [forms for forms in lenders[1:] if forms.ground > LEAST_GROUND] or lenders[:1]
    brinks = [0.42, 0.74] if level < LOW_HORIZON and len(grounds) > 1 else [rng.uniform(0.48, 0.62)]
    slant, room = side * rng.uniform(0.2, 0.55), 0.17 * depth
    rows, across = np.arange(height)[:, None], np.linspace(-0.5, 0.5, width)
    lines = [frame.horizon + depth * brink * (1 + slant * across * (-1) ** step) for step, brink in enumerate(brinks)]

    names = seeds.next("sky"), seeds.next("distance")
    shore = min(frame.horizon + depth // 4, height)
    sky = _band(lead.sky(), frame, 0, shore, names[0][1])
    far = _band(lead, frame, 0, min(int(lines[0].max() + room), height), names[1][1], 0.5 + 0.17 * side)
    land = (far[..., 3] > LAND // 2) | (rows >= shore - 4)
    land = _grounded(land)
    margin = cv2.distanceTransform((~land).view(np.uint8), cv2.DIST_C, 3)
    picture, mask = _over_sky(sky, np.ascontiguousarray(far[..., :3]), margin, shore)
    whole = np.full((height, width), 255, np.uint8)
    layers = [Layer(*names[0], np.where(mask[..., None], sky, picture), whole), Layer(*names[1], picture, mask)]

    for line, forms in zip(lines, grounds, strict=False):
        name = seeds.next("foreground" if line is lines[-1] else "land")
        top = max(int(line.min() - room), frame.horizon) // CELL * CELL
        near = np.ascontiguousarray(
            _band(*_ground(forms, frame, top, forms is lenders[0]), top, height, name[1])[top:, :, :3]
        )
        tint = SHARED_LIGHT * (np.array(cv2.mean(picture[top:])) - cv2.mean(near))
        near, back, known = cv2.add(near, tuple(tint)), picture[top:], np.ones(near.shape[:2], bool)
        keep, take = rows[top:] < np.maximum(line - room, top + 4), rows[top:] > np.minimum(line + room, height - 8)
        mask = np.zeros((height, width), np.uint8)
        mask[top:] = seam_mask(back, near, keep, take & ~keep, cover=2.0)
        near = blended(back, leveled(back, near, mask[top:], known, 30, 14), mask[top:], known)
        picture = np.concatenate([picture[:top], near])
        layers.append(Layer(*name, picture, mask))
    return layers


def _ground(forms: Forms, frame: Frame, top: int, leading: bool) -> tuple[View, Frame]:
    """A view and a frame that put only the view's plain ground below `top`. The leading view needs no such care."""
    view = View.of(forms, 0)
    if leading:
        return view, frame
    share = min(forms.ground, 1.25 * (1 - top / frame.height))
    lent = replace(view.lent, price=view.lent.price + NOT_GROUND_PRICE * (forms.cells == NOT_GROUND))
    return replace(view, lent=lent, horizon=(1 - share) * len(lent.pixels)), replace(frame, horizon=top)


def _grounded(mask: Array) -> Array:
    """Without the parts that do not reach the bottom, and so would be afloat."""
    label = cv2.connectedComponents(
        cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 7))), connectivity=4
    )[1]
    return label == label[-1, 0]


def _over_sky(sky: Array, far: Array, margin: Array, shore: int) -> tuple[Array, Array]:
    """The land keeps a margin of its own sky, which the new sky is tinted to meet. Also gives the land's mask."""
    picture, mask = far.copy(), np.full(margin.shape, 255, np.uint8)
    sky, far, margin, known = sky[:shore], far[:shore], margin[:shore], np.ones(margin[:shore].shape, bool)
    mask[:shore] = seam_mask(sky, far, margin > SKY_MARGIN * len(mask), margin < 2, cover=0)
    picture[:shore] = blended(leveled(far, sky, mask[:shore], known, 50, 45), far, mask[:shore], known)
    return picture, mask


def _band(view: View, frame: Frame, top: int, bottom: int, seed: int, focus: float | None = None) -> Array:
    """The rows from top to bottom, spliced from one view. The rest of the canvas is padding."""
    rng = np.random.default_rng(seed)
    scale = frame.height / len(view.lent.pixels) * rng.uniform(0.98, 1.14)
    sources = [_copy(view, frame, scale, flip, slice(top, bottom), rng) for flip in (False, True)]
    band = spliced(sources, frame.width, rng, focus)[: bottom - top]
    return cv2.copyMakeBorder(band, top, frame.height - bottom, 0, 0, cv2.BORDER_REPLICATE)


def _copy(view: View, frame: Frame, scale: float, flip: bool, rows: slice, rng: Generator) -> Source:
    """The view with its horizon on the frame's, stretched unevenly. Level and upright lines stay so."""
    height, width = view.lent.pixels.shape[:2]
    wide = int(np.clip(width * scale, NARROWEST, 3 * frame.width + NARROWEST))
    along = middles(wide) / (width * scale)
    steps = np.exp(0.3 * wander(rng, along, 0.6, 2))
    x = (steps.cumsum() - steps / 2) / steps.sum() * min(wide / scale, width)
    x += rng.uniform(0, 1) * max(width - wide / scale, 0)
    below = middles(rows.stop - rows.start)[:, None] + rows.start - frame.horizon
    up = max(frame.horizon / view.horizon, 0.85 * scale)
    down = max((frame.height - frame.horizon) / (height - view.horizon), 0.85 * scale)
    rise, fall = np.maximum(-below, 0) / up, np.maximum(below, 0) / down
    rise = rise * (1 + (np.exp(0.3 * wander(rng, along, 0.7, 2) - 0.05) - 1) * (1 - rise / view.horizon) ** 2)
    fall = fall * (1 + 0.2 * wander(rng, along, 0.9, 2) * (1 - fall / (height - view.horizon)))
    return view.lent.warped(width - x if flip else x, view.horizon - rise + fall)
