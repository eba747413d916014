"""A new view: a sky, a distance and nearer ground, each quilted from side to side and set one before the other."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from painter.base.arrays import Array
from painter.base.cores import spread, together
from painter.base.fields import blur, resized
from painter.model.forms import NOT_GROUND, Forms
from painter.quilt.quilt import CELL, Source
from painter.quilt.seams import blended, leveled, seam_mask
from painter.quilt.splicing import spliced
from painter.scenes.geometry import wander
from painter.scenes.own.quilted.layers import Layer
from painter.scenes.own.quilted.sources import Lent, grounded, middles
from painter.scenes.own.quilted.trees import find_tree, stood
from painter.scenes.seeds import ThingSeeds

HORIZONS, LOW_HORIZON = (0.25, 0.64), 0.5  # above a low horizon there is room for only one nearer ground
LEAST_GROUND = 0.2  # of a sample's height
SKY_SEAM = 61  # pixels; a cloud that a seam cuts fades away
SKY_MARGIN = 0.025
SHARED_SKY = 0.45  # how far a borrowed sky is tinted toward the leading sample's
BRINK_ROOM = 0.14  # of the land's depth: how far the edge of nearer ground may stray from its line
ROLL = 0.04  # of the height
TREE_CHANCE = 0.8
NARROWEST = 192  # pixels in a copy
CUT_OFF_PRICE, NOT_GROUND_PRICE = 6.0, 6.0  # of land that runs off the top, and of a thing in borrowed ground
SHARED_LIGHT = 0.35  # how far a borrowed ground is tinted toward the leading sample's
HIDDEN_PRICE = 3.0  # of sky that the land hid, which is only made up
DARKER, MARKS = 45, 22  # levels
LAND = 255


@dataclass(frozen=True, eq=False)
class View:
    forms: Forms
    lent: Lent  # its fourth channel is LAND below the skyline
    skyline: Array  # in pixels, for each column
    horizon: float

    @classmethod
    def of(cls, forms: Forms) -> "View":
        lent = Lent.of(forms, 0)
        height, width = lent.pixels.shape[:2]
        skyline = height * resized(forms.skyline[None], width, 1)[0]
        land = np.uint8(LAND) * (np.arange(height)[:, None] >= skyline)
        cut_off = cv2.dilate((skyline[None, ::CELL] < 0.02 * height).view(np.uint8), np.ones((1, 13), np.uint8))
        lent = replace(
            lent, pixels=cv2.merge([*cv2.split(lent.pixels), land]), price=lent.price + CUT_OFF_PRICE * cut_off
        )
        return cls(forms, lent, skyline, float(np.clip(np.quantile(skyline, 0.7), 0.05 * height, 0.8 * height)))

    @property
    def level(self) -> float:
        """The row of the horizon, as a share of the height."""
        return self.horizon / len(self.lent.pixels)

    def is_over_water(self) -> bool:
        """Whether blue reaches from side to side, just below the horizon."""
        first = int(self.horizon)
        shore = self.lent.pixels[first : first + len(self.lent.pixels) // 4 : CELL, ::CELL].astype(int)
        return bool(((shore[..., 2] > shore[..., 0] + 4).mean(1) > 0.7).mean() > 0.25)

    def cloudiness(self) -> float:
        """How much there is to see in the sky, apart from fine marks."""
        green = self.lent.pixels[::8, ::8, 1]
        seen = np.arange(0, len(self.lent.pixels), 8)[:, None] < self.skyline[::8] - 24
        return float(cv2.absdiff(cv2.blur(green, (3, 3)), cv2.blur(green, (15, 3)))[seen].sum() / (seen.sum() + 50))

    def sky(self) -> "View":
        """The same view with no land: in its place is the sky's usual color at each height, and the sky's marks."""
        pixels = np.ascontiguousarray(self.lent.pixels[..., :3])
        height, width = pixels.shape[:2]
        clear = cv2.erode(self.skyline[None].astype(np.float32), np.ones((1, 53)))[0] - 8
        rows = np.arange(height, dtype=np.float32)[:, None]
        cells = resized(pixels, width // CELL, height // CELL)
        seen = rows[::CELL] < clear[::CELL] - CELL
        light = _sky_light(cells, seen)
        darker = (light.astype(int) - cells).sum(2)
        afloat = seen & (darker > max(3 * DARKER, 4 * np.median(np.abs(darker[seen])) if seen.any() else 0))
        light = cv2.resize(light, (width, height))
        # The marks of a hidden part come from the most open stretch of sky.
        stretch = width // 3
        first = int(cv2.erode(clear[None], np.ones((1, stretch)), anchor=(0, 0))[0, :-stretch].argmax())
        span = max(float(clear[first : first + stretch].min()), 2.0)
        fold, down = np.divmod(np.arange(height)[:, None], int(span))
        marks = cv2.subtract(pixels, cv2.blur(pixels, (21, 21)), dtype=cv2.CV_16S).clip(-MARKS, MARKS)
        marks = marks.reshape(-1, 3).take(down * width + first + (np.arange(width) + 89 * fold) % stretch, axis=0)
        afloat = cv2.dilate(afloat.view(np.uint8), np.ones((5, 5), np.uint8)).repeat(CELL, 0).repeat(CELL, 1)
        shown = cv2.blur(((rows < clear - 6) & (afloat == 0)).astype(np.float32), (41, 13))
        pixels = cv2.blendLinear(pixels, cv2.add(marks, light, dtype=cv2.CV_8U), shown, 1 - shown)
        price = self.lent.price + HIDDEN_PRICE * ~seen * (rows[::CELL] < self.horizon)
        return replace(self, lent=replace(self.lent, pixels=pixels, price=price))


@dataclass(frozen=True)
class ViewFrame:
    width: int
    height: int
    horizon: int

    @property
    def depth(self) -> int:
        return self.height - self.horizon


def view_layers(lenders: list[Forms], width: int, height: int, seeds: ThingSeeds) -> list[Layer]:
    """The first lender gives the distance and the light. The others give clouds, nearer ground and a tree."""
    rng = np.random.default_rng(seeds.scene)
    views = list(spread(View.of, lenders))
    level = np.clip(views[0].level * rng.uniform(1.0, 1.5), *HORIZONS)
    frame = ViewFrame(width, height, int(level * height))
    side = int(rng.choice([-1, 1]))
    skies = [view for view in views[1:] if view.level > 0.55 * level] or views[:1]
    clouded = max(skies, key=lambda view: view.cloudiness() * rng.uniform(0.5, 1.5))
    layers = _distance(views[0], clouded, frame, 0.5 + 0.17 * side, seeds)

    grounds = [view for view in rng.permutation(np.array(views[1:])) if view.forms.ground > LEAST_GROUND] or views[:1]
    # The lead keeps only a thin band, or the picture would be that sample again.
    brinks = [rng.uniform(0.22, 0.32), 0.68] if level < LOW_HORIZON and len(grounds) > 1 else [rng.uniform(0.28, 0.42)]
    slant = side * rng.uniform(0.5, 1.1) * np.linspace(-0.5, 0.5, width)
    for step, (brink, view) in enumerate(zip(brinks, grounds, strict=False)):
        name = seeds.next("foreground" if step == len(brinks) - 1 else "land")
        line = frame.horizon + frame.depth * brink * (1 + slant * (-1) ** (len(brinks) - 1 - step))
        layers.append(Layer(*name, *_nearer(layers[-1].picture, view, view is views[0], frame, line, name[1])))

    wooded = [(view, found) for view in views[1:] if (found := find_tree(view.lent.pixels, view.skyline, view.horizon))]
    if wooded and rng.random() < TREE_CHANCE:
        (view, columns), front, name = wooded[0], layers.pop(), seeds.next("tree")
        brink = (front.mask == 0).sum(0)
        tree, mask = stood(
            view.lent.pixels, view.skyline, view.horizon, columns, brink, height, -side, np.random.default_rng(name[1])
        )
        behind = np.where(mask[..., None], tree, layers[-1].picture)
        layers += [
            Layer(*name, behind, mask),
            front._replace(picture=np.where(front.mask[..., None], front.picture, behind)),
        ]
    return layers


def _distance(lead: View, clouded: View, frame: ViewFrame, focus: float, seeds: ThingSeeds) -> list[Layer]:
    """The layers of sky and far land. The land keeps a thin margin of its old sky, and the new is tinted to match."""
    names = seeds.next("sky"), seeds.next("distance")
    shore = frame.horizon + frame.depth // 4
    sky, far = together(
        lambda: _band(clouded.sky(), frame, 0, shore, names[0][1], soft=SKY_SEAM),
        lambda: _band(lead, frame, 0, frame.horizon + int(0.95 * frame.depth), names[1][1], focus),
    )
    land = grounded((far[..., 3] > LAND // 2) | (np.arange(frame.height)[:, None] >= shore - 4))[:shore]
    picture, mask = np.ascontiguousarray(far[..., :3]), np.full(far.shape[:2], 255, np.uint8)
    far, known = picture[:shore], np.ones(land.shape, bool)
    if clouded is not lead:
        step = _sky_light(far, ~land).astype(np.float32) - _sky_light(sky[:shore], ~land)
        tint = cv2.resize(blur(step, 5.0) * np.float32(SHARED_SKY), (frame.width, shore))
        sky[:shore] = cv2.add(sky[:shore], tint, dtype=cv2.CV_8U)
    margin = cv2.distanceTransform((~land).view(np.uint8), cv2.DIST_C, 3)
    mask[:shore] = seam_mask(sky[:shore], far, margin > SKY_MARGIN * frame.height, margin < 1, cover=1.5)
    sky[:shore] = leveled(far, sky[:shore], mask[:shore], known, 50, 30)
    sky[shore:] = sky[shore - 1]
    picture[:shore] = blended(sky[:shore], far, mask[:shore], known)
    return [Layer(*names[0], sky, np.full_like(mask, 255)), Layer(*names[1], picture, mask)]


def _nearer(behind: Array, view: View, leading: bool, frame: ViewFrame, line: Array, seed: int) -> tuple[Array, Array]:
    """The picture with nearer ground below about this line, and that ground's mask."""
    room = BRINK_ROOM * frame.depth
    top = max(int(line.min() - room), frame.horizon) // CELL * CELL
    band = _band(*((view, frame) if leading else _plain_ground(view, frame, top)), top, frame.height, seed)
    near, back = np.ascontiguousarray(band[top:, :, :3]), behind[top:]
    near = cv2.add(near, SHARED_LIGHT * (np.array(cv2.mean(back)) - cv2.mean(near)))
    rows, known = np.arange(top, frame.height)[:, None], np.ones(near.shape[:2], bool)
    keep, take = rows < np.maximum(line - room, top + 4), rows > np.minimum(line + room, frame.height - 8)
    mask = np.zeros(behind.shape[:2], np.uint8)
    mask[top:] = seam_mask(back, near, keep, take & ~keep, cover=2.0)
    near = blended(back, leveled(back, near, mask[top:], known, 30, 12), mask[top:], known)
    return np.concatenate([behind[:top], near]), mask


def _plain_ground(view: View, frame: ViewFrame, top: int) -> tuple[View, ViewFrame]:
    """A view and a frame that put only the view's plain ground below `top`."""
    share = min(view.forms.ground, 1.25 * (1 - top / frame.height))
    lent = replace(view.lent, price=view.lent.price + NOT_GROUND_PRICE * (view.forms.cells == NOT_GROUND))
    return replace(view, lent=lent, horizon=(1 - share) * len(lent.pixels)), replace(frame, horizon=top)


def _sky_light(pixels: Array, seen: Array) -> Array:
    """The usual color of each row, among the pixels seen. Below the last row with enough of them, it stays the same."""
    last = max(int((seen.mean(1) > 0.15).sum()), 1)
    pixels, seen = pixels[:, ::CELL], seen[:, ::CELL] | ~seen[:, ::CELL].any(1, keepdims=True)
    light = ((pixels * seen[..., None]).sum(1, dtype=int) // seen.sum(1, keepdims=True)).astype(np.uint8)
    return light[np.arange(len(pixels)).clip(0, last - 1), None]


def _band(
    view: View, frame: ViewFrame, top: int, bottom: int, seed: int, focus: float | None = None, soft: int = 3
) -> Array:
    """The rows from top to bottom, spliced from one view. The rest of the canvas is padding."""
    rng = np.random.default_rng(seed)
    height = len(view.lent.pixels)
    scale = frame.height / height * rng.uniform(0.98, 1.25)
    if top:  # near ground is enlarged both ways alike
        scale = float(np.clip(0.85 * frame.depth / (height - view.horizon), scale, 1.6 * scale))
    rolls = focus is not None and not view.is_over_water()
    sources = [_copy(view, frame, scale, flip, slice(top, bottom), rolls, rng) for flip in (False, True)]
    band = spliced(sources, frame.width, rng, focus, soft)[: bottom - top]
    return cv2.copyMakeBorder(band, top, frame.height - bottom, 0, 0, cv2.BORDER_REFLECT)


def _copy(view: View, frame: ViewFrame, scale: float, flip: bool, rows: slice, rolls: bool, rng: Generator) -> Source:
    """The view with its horizon on the frame's, stretched unevenly. Level and upright lines stay so."""
    height, width = view.lent.pixels.shape[:2]
    wide = int(np.clip(width * scale, NARROWEST, 3 * frame.width + NARROWEST))
    along = middles(wide) / (width * scale)
    steps = np.exp(0.42 * wander(rng, along, 0.6, 2))
    x = (steps.cumsum() - steps / 2) / steps.sum() * min(wide / scale, width)
    x += rng.uniform(0, 1) * max(width - wide / scale, 0)
    below = middles(rows.stop - rows.start)[:, None] + rows.start - frame.horizon
    if rolls:  # dry land can roll, which gives it a skyline of its own
        below = below + ROLL * frame.height * wander(rng, along, 0.45, 3) * (1 - np.abs(below) / frame.horizon).clip(0)
    up = max(frame.horizon / view.horizon, 0.85 * scale)
    down = max((frame.height - frame.horizon) / (height - view.horizon), 0.85 * scale)
    rise, fall = np.maximum(-below, 0) / up, np.maximum(below, 0) / down
    rise = rise * (
        1 + (np.exp(0.6 * wander(rng, along, 0.5, 3) - 0.25).clip(0.45, 1.5) - 1) * (1 - rise / view.horizon) ** 2
    )
    fall = fall * (1 + 0.2 * wander(rng, along, 0.9, 2) * (1 - fall / (height - view.horizon)))
    return view.lent.warped(width - x if flip else x, view.horizon - rise + fall)
