"""Draws careless sketches of views, in pen, in color and with named brushes, and says what each place stands for.

Lengths are in canvas units. An object is drawn in a box of its own: x from -0.5 to 0.5, and y from its foot up to 1.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import cv2
import numpy as np

from painter.base.arrays import Array
from painter.color.names import rgb_of
from painter.model.sketch import BRUSHES, SCENERY
from painter.scenes.sketch.parts import OBJECTS, network_input

COLORS = {  # that people choose, the likeliest first
    "sky": "#9cc8ea #9cc8ea #6fa8e0 #3570b0 #f29b54 #f2cb45 #eba6b4 #232a4d",
    "mountain": "#7d7ba3 #7d7ba3 #6b4529 #808080 #604880 #405070",
    "hills": "#7fae4e #275c33 #50a040 #30b030 #a09050",
    "field": "#7fae4e #7fae4e #50a040 #275c33 #f2cb45 #30b030 #a07840",
    "water": "#3570b0 #3570b0 #9cc8ea #2040e0 #2f8f90 #232a4d",
    "road": "#6b4529 #d2b88a #808080 #f3ecdc #f29b54 #f2cb45",
    "sun": "#f2cb45 #f2cb45 #f29b54 #c8402f #ffee20 #f3ecdc",
    "cloud": "#f3ecdc #fbfbf8 #9cc8ea #aaaaaa #7d7ba3 #eba6b4",
    "leaves": "#275c33 #275c33 #7fae4e #7fae4e #20a030 #20a030 #f29b54 #eba6b4",
    "bush": "#275c33 #7fae4e #20a030",
    "wood": "#6b4529 #6b4529 #6b4529 #905820 #232a4d",
    "roof": "#c8402f #c8402f #6b4529 #f29b54 #7d7ba3 #e02020",
    "wall": "#f3ecdc #c8402f #f2cb45 #6b4529 #eba6b4 #f29b54 #e02020 #9cc8ea",
    "sail": "#f3ecdc #fbfbf8 #c8402f #f2cb45 #f29b54",
    "hull": "#6b4529 #6b4529 #c8402f #232a4d",
    "flowers": "#c8402f #eba6b4 #f2cb45 #802080 #f29b54",
    "rock": "#808080 #7d7ba3 #6b4529 #444444",
}
LOOSE = ("leaves", "bush", "flowers", "cloud")  # these are often scribbled in
BLACK = (0, 0, 0, 255)
PEN, COLOR, NAMED = range(3)
Piece = tuple[str, Any, bool]  # what gives its color, its corners, and whether it has an inside


def oval(x: float, y: float, across: float, down: float, bumps: int = 0, turns: tuple = (0, 1)) -> Array:
    angle = 2 * np.pi * np.linspace(*turns, 50)
    reach = 1 - 0.2 * bool(bumps) * (1 - abs(np.sin(angle * bumps / 2)))
    return np.column_stack([x + across * reach * np.cos(angle), y + down * reach * np.sin(angle)])


def box(left: float, top: float, right: float, bottom: float) -> list:
    return [(left, top), (left, bottom), (right, bottom), (right, top), (left, top)]


class Doodle:
    def __init__(self, seed: int, size: tuple[int, int]) -> None:
        self.rng, self.unit, self.width = np.random.default_rng(seed), 2 * size[1], size[0] / size[1]
        self.ink, self.kinds = (np.zeros((2 * size[1], 2 * size[0], channels), np.uint8) for channels in (4, 2))
        self.scenery, self.objects = self.kinds[..., 0].copy(), self.kinds[..., 1].copy()
        self.style, self.careful = self.rng.choice(3, p=(0.42, 0.43, 0.15)), self.chance(0.45)
        self.nib, self.shake = self.one_of(2, 2, 3, 3, 3, 4, 4, 5, 7), self.between(0.001, 0.007)
        self.crayon, self.outlined = self.one_of(3, 5, 8, 11, 11, 11, 15), self.chance(0.15)
        self.markers = self.chance(0.2)  # outlines only, though in color

    def chance(self, share: float) -> bool:
        return bool(self.rng.random() < share)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.rng.random()

    def one_of(self, *options: Any) -> Any:
        return options[self.rng.integers(len(options))]

    def color(self, role: str) -> tuple[int, ...]:
        rgb = rgb_of(self.one_of(*COLORS[role].split())) + self.rng.normal(0, self.one_of(0, 8, 18), 3)
        return (*rgb.clip(0, 255).astype(int).tolist(), 255)

    def pixels(self, line: Any) -> Array:
        return np.int32(np.multiply(line, self.unit))

    def wobbled(self, line: Any) -> Array:
        line = np.array(line, float) + self.rng.normal(0, self.shake, (len(line), 2) if len(line) < 20 else 2)
        run = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
        along = np.linspace(self.between(0, 0.012), run[-1] - self.between(0, 0.012), int(run[-1] * 110) + 4)
        line = np.column_stack([np.interp(along, run, each) for each in line.T])
        drift = cv2.resize(self.rng.normal(0, self.shake, (len(line) // 10 + 2, 2)), (2, len(line)))
        return self.pixels(cv2.blur(line, (1, self.one_of(1, 3, 4)), borderType=cv2.BORDER_REPLICATE) + drift)

    def stroke(self, line: Any, color: tuple[int, ...] = BLACK, width: int = 0) -> None:
        cv2.polylines(self.ink, [self.wobbled(line)], False, color, int(width or self.nib))

    def scribble(self, area: Array, color: tuple[int, ...], slant: float, width: int = 0) -> None:
        left, top, wide, tall = cv2.boundingRect(area)
        rows = np.arange(
            top - wide * slant, top + tall + wide * slant, self.crayon * self.between(0.6, self.one_of(1.5, 3))
        )
        sides = np.resize((left, left + wide), len(rows)) + self.rng.normal(0, 0.04 * wide, len(rows))
        zigzag = np.int32(np.column_stack([sides, rows + slant * (sides - left)]))
        lines = cv2.polylines(np.zeros_like(area), [zigzag], False, 1, width or self.crayon)
        over = cv2.dilate(area, np.ones((self.one_of(1, 5, 11),) * 2))
        cv2.copyTo(np.full_like(self.ink, color), lines & over, self.ink)

    def land(self, kind: str, edges: list, area: Any, drawn: bool = True) -> None:
        """An area of scenery, of which a line drawing shows only the `edges`."""
        style = self.style if self.chance(0.93) or kind == "water" else self.one_of(PEN, COLOR)
        color = self.color(kind) if style != NAMED else (*rgb_of(BRUSHES[kind][0]).tolist(), 255)
        mask = cv2.fillPoly(np.zeros_like(self.scenery), [self.pixels(area)], 1)
        way = self.one_of("line", "fill", "fill", "scribble", "scribble") if not self.markers else "line"
        way = self.one_of("line", "line", way) if style == NAMED and edges else way
        width = 11 if style == NAMED else self.crayon
        if drawn and (self.careful or kind in ("field", "hills") or (style != PEN and way == "scribble")):
            self.ink[cv2.erode(mask, np.ones((5, 5))) > 0] = 0
        if drawn and style != PEN:
            inside = mask.copy()
            if self.chance(0.5):  # it stops short of the paper's edges
                margin = int(self.between(2, 22))
                inside[:, :margin] = inside[:, -margin:] = inside[:margin] = 0
                inside[len(mask) - self.one_of(margin, margin, 60 * (kind in ("field", "water")) + 1) :] = 0
            if way == "fill":
                cv2.copyTo(np.full_like(self.ink, color), inside, self.ink)
            elif way == "scribble" and inside.any():
                self.scribble(inside, color, self.one_of(0, 0, 0, self.between(0, 0.5)))
            for edge in edges if way == "line" or self.chance(0.3 + 0.6 * (kind == "mountain")) else ():
                self.stroke(edge, color, width)
                cv2.polylines(mask, [self.pixels(edge)], False, 1, width)
        for edge in edges if drawn and (style == PEN or (self.outlined and style == COLOR)) else ():
            self.stroke(edge)
        self.scenery[mask > 0] = SCENERY.index(kind)

    def under(self, kind: str, line: Array, drawn: bool = True, foot: float = 1.1) -> None:
        ends = [(-0.1 if x < 0.22 else self.width + 0.1 if x > self.width - 0.22 else x, y) for x, y in line[[0, -1]]]
        self.land(kind, [line], [(ends[0][0], foot), ends[0], *line, ends[1], (ends[1][0], foot)], drawn)

    def mark(self, role: str, line: Any) -> None:
        """A detail that is no thing of its own."""
        if self.style != NAMED:
            self.stroke(line, *(self.color(role), min(self.crayon, 11)) * (self.style == COLOR))

    def thing(self, kind: str, pieces: Sequence[Piece], x: float, y: float, wide: float, tall: float) -> None:
        """Pieces with no role are drawn in pen only; a sun's rays and the like lie outside its label."""
        way, lean = self.one_of(1, -1), self.rng.normal(0, 0.05)
        placed = [
            (role, np.array(line, float) @ [[way * wide, 0], [lean * tall, -tall]] + (x, y), closed)
            for role, line, closed in pieces
        ]
        hull = cv2.convexHull(self.pixels(np.vstack([line for _, line, closed in placed if closed or kind != "sun"])))
        style = self.style if self.chance(0.92) else self.one_of(PEN, COLOR, NAMED)
        cv2.fillPoly(self.objects, [hull], OBJECTS.index(kind) + 1)
        if style == NAMED:
            color, size = (*rgb_of(BRUSHES[kind][0]).tolist(), 255), self.one_of((0.08, 0.08), (wide / 2, tall / 2))
            blob = cv2.fillPoly(np.zeros_like(self.objects), [self.wobbled(oval(x, y - size[1], *size))], 1)
            if self.chance(0.2):
                self.stroke(
                    [(x, y), (x, y - tall)] if tall > wide else [(x - wide / 2, y), (x + wide / 2, y)], color, 11
                )
            elif self.chance(0.25):
                self.scribble(blob, color, 0)
            else:
                self.ink[blob > 0] = color
            return
        colors, one = {role: self.color(role) for role, _, _ in placed if role}, self.chance(0.2)
        for role, line, closed in placed:
            ring = self.wobbled(line)
            if closed and role and self.careful:
                cv2.fillPoly(self.ink, [ring], (0, 0, 0, 0))
            if style == COLOR and role:
                color = [*colors.values()][-1] if one else colors[role]
                if closed and not self.markers and self.chance(0.45 if role in LOOSE else 0.85):
                    cv2.fillPoly(self.ink, [ring], color)
                elif closed and not self.markers:
                    self.scribble(cv2.fillPoly(np.zeros_like(self.objects), [ring], 1), color, self.between(0, 1))
                else:
                    cv2.polylines(self.ink, [ring], False, color, min(self.crayon, 11))
            if style == PEN and role in ("leaves", "roof") and closed and self.chance(0.1):
                self.scribble(cv2.fillPoly(np.zeros_like(self.objects), [ring], 1), BLACK, self.between(0, 1), self.nib)
            if style == PEN or self.outlined:
                cv2.polylines(self.ink, [ring], False, BLACK, self.nib)

    def loop(self, x: float, y: float, across: float, down: float, bumps: int = 0) -> Array:
        start = self.rng.random()
        return oval(x, y, across, down, bumps, (start, start + self.between(0.9, 1.15)))


def tree(hand: Doodle) -> tuple[list[Piece], float]:
    """Like each of the next few, it gives its pieces, and its width over its height."""
    shape = hand.one_of("round", "round", "round", "round", "fir", "fir", "fir", "tall", "palm", "bare")
    fork, girth = hand.between(*(0.25, 0.55) if shape == "round" else (0.02, 0.25)), hand.between(0.05, 0.13)
    fork = hand.between(0.4, 0.7) if shape == "bare" else 0.8 if shape == "palm" else fork
    sides = [[(way * girth * hand.between(1, 1.8), 0), (way * girth, fork / 2), (way * girth, fork)] for way in (-1, 1)]
    pieces: list[Piece] = hand.one_of(
        [("wood", [(0, 0), (0, fork + hand.one_of(0, 0, 0.05, 0.25))], False)],
        [("wood", side, False) for side in sides],
        [("wood", sides[0][::-1] + sides[1], True)],
    )
    if shape == "fir":
        rise = np.linspace(fork, 1, hand.one_of(2, 2, 3, 4, 5))
        tiers = [(0.5 * (1 - y) / (1 - fork), y, top) for y, top in pairwise(rise)]
        side = np.array([at for x, y, _ in tiers for at in ((0.4 * x, y), (x, y))][1:] + [(0, 1)])
        boughs = np.linspace((0.5, fork), (0.1, 0.85), 4)
        crown = hand.one_of(
            *[[("leaves", [*side, *side[::-1] * (-1, 1), side[0]], True)]] * 3,
            [("leaves", [(-x, y), (0, min(top + 0.1, 1)), (x, y), (-x, y)], True) for x, y, top in tiers],
            [("leaves", [(-x, y), (0, y + 0.15), (x, y)], False) for x, y in boughs] + [("", [(0, 0), (0, 1)], False)],
        )
        return pieces + crown, hand.between(0.35, 0.7)
    if shape in ("palm", "bare"):
        for x in np.linspace(-0.5, 0.5, hand.one_of(4, 5, 6)):
            top = 1 - 0.3 * abs(x)
            bough = (
                [(0, fork), (x / 2, top), (x, top - 0.15)] if shape == "palm" else [(0, fork - 0.3 * abs(x)), (x, top)]
            )
            pieces.append(("leaves" if shape == "palm" else "wood", bough, False))
        return pieces, hand.between(0.55, 0.85)
    middle = 0, (1 + fork) / 2 + hand.between(-0.04, 0.02)
    for _ in range(hand.one_of(1, 1, 1, 1, 3)):
        pieces.append(("leaves", hand.loop(*middle, 0.5, (1 - fork) / 2, hand.one_of(0, 0, 5, 7, 9, 12)), True))
        middle += hand.rng.normal(0, 0.06, 2)
    return pieces, hand.between(*(0.5, 0.95) if shape == "round" else (0.2, 0.4))


def house(hand: Doodle) -> tuple[list[Piece], float]:
    tower = hand.chance(0.12)
    eaves, over = hand.between(*(0.72, 0.85) if tower else (0.45, 0.7)), hand.one_of(0, 0, 0.06, 0.1)
    half, ridge, door = 0.5 - over, hand.one_of(0, 0, 0, 0.25), hand.between(-0.25, 0.12)
    walls = box(-half * (1 - 0.3 * tower), eaves, half * (1 - 0.3 * tower), 0)
    roof = [(-0.5, eaves - over / 2), (-ridge, 1), (ridge, 1), (0.5, eaves - over / 2)]
    pieces: list[Piece] = hand.one_of(
        [("wall", walls, True), ("roof", roof, True)],
        [("wall", walls[:4], True), ("roof", [*roof, roof[0]], True)],
        [("wall", walls, True), ("roof", [*roof, roof[0]], True)],
        [("wall", [*walls[:4], (0, 1), walls[0]], True)],
        [("wall", walls, True), ("roof", [roof[0], (-0.28, 1), (0.32, 1), roof[3]], True)]
        + [("", [(-0.28, 1), (-0.05, eaves), (-0.05, 0)], False)],
    )
    if hand.style == COLOR and hand.chance(0.1):
        return [("roof", box(-0.5, 1, 0.5, 0), True)], hand.between(0.9, 1.7)
    window = box(door + 0.24, 0.75 * eaves, door + 0.36, 0.45 * eaves)
    for share, line in ((0.75, box(door, 0, door + 0.15, 0.6 * eaves)), (0.5, window), (0.3, box(0.2, 0.75, 0.3, 1))):
        pieces += [(hand.one_of("", "wood"), line, False)] * hand.chance(share)
    return pieces, hand.between(*(0.25, 0.5) if tower else (0.7, 1.6))


def boat(hand: Doodle) -> tuple[list[Piece], float]:
    rig = hand.one_of("one", "one", "one", "two", "two", "two", "cabin", "none")
    deck = {"cabin": 0.45, "none": 1.0}.get(rig, hand.between(0.17, 0.33))
    keel, mast, boom = hand.between(0.25, 0.38), hand.between(-0.12, 0.05), deck + hand.between(0, 0.13)
    hull = hand.one_of([(-0.5, deck), (-keel, 0), (keel, 0), (0.5, deck)], oval(0, deck, 0.5, deck, 0, (0.5, 1)))
    pieces: list[Piece] = [("hull", [*hull, hull[0]], True)]
    if hand.style == COLOR and rig in ("one", "two") and hand.chance(0.4):
        pieces = [("hull", [(-0.5, deck / 2), (0.5, deck / 2)], False)]
    if rig == "cabin":
        pieces += [("sail", box(-0.25, deck, 0.2, 0.75), True), ("", box(-0.1, 0.75, 0, 1), False)]
    elif rig != "none":
        pieces.append((hand.one_of("", "wood"), [(mast, deck), (mast, 1)], False))
        for way in (1, -1)[: 1 + (rig == "two")]:
            clew = mast + way * hand.between(0.28, 0.45), boom + hand.one_of(0, 0, 0, 0.25)
            pieces.append(("sail", [(mast, 1), clew, (mast, boom), (mast, 1)], True))
    return pieces, {"cabin": 1.8, "none": 3.2}.get(rig, 0.95) * hand.between(0.75, 1.3)


def sun(hand: Doodle) -> tuple[list[Piece], float]:
    if hand.chance(0.08):
        return [
            ("sun", [*oval(0, 0.5, 0.5, 0.5, 0, (0.2, 0.8)), *oval(0.15, 0.5, 0.3, 0.47, 0, (0.75, 0.25))], True)
        ], 1
    pieces: list[Piece] = [("sun", hand.loop(0, 0.5, 0.5, 0.5), True)]
    near, far = hand.between(0.5, 0.72), hand.between(0.85, 1.2)
    for angle in np.arange(hand.rng.random(), 6.2, hand.between(0.5, 1.1)) if hand.chance(0.6) else ():
        pieces.append(("sun", np.outer((near, far), (np.cos(angle), np.sin(angle))) + (0, 0.5), False))
    return pieces, hand.between(0.85, 1.2)


def cloud(hand: Doodle) -> tuple[list[Piece], float]:
    dome = oval(0, 0, 0.5, 1, hand.one_of(6, 8, 10), (0, 0.5))
    line = hand.one_of([*dome, dome[0]], *[hand.loop(0, 0.5, 0.5, 0.5, hand.one_of(0, 5, 6, 8, 10))] * 3)
    return [("cloud", line, True)], hand.between(1.6, 3.6)


def mound(role: str, bumps: int, hand: Doodle) -> tuple[list[Piece], float]:
    dome = oval(0, 0, 0.5, 1, bumps, (0, 0.5))[:: 1 if bumps else 12]
    line = hand.one_of(dome, [*dome, dome[0]], hand.loop(0, 0.5, 0.5, 0.5, bumps))
    return [(role, line, True)], hand.between(1, 2.2)


def flowers(hand: Doodle) -> tuple[list[Piece], float]:
    if hand.style != PEN and hand.chance(0.6):
        return mound("flowers", 5, hand)[0], hand.between(1.3, 3)
    count, pieces = hand.one_of(1, 2, 3, 4), list[Piece]()
    stems = hand.style != COLOR or hand.chance(0.5)
    for x in (np.arange(count) + 0.5) / count - 0.5:
        y = hand.between(0.6 if stems else 0.2, 0.8)
        pieces += [("bush", [(x, 0), (x, y - 0.15)], False)] * stems
        pieces.append(("flowers", hand.loop(x, y, 0.3 / count, 0.22, hand.one_of(0, 5)), True))
    return pieces, 0.7 * count


THINGS: dict[str, tuple[Callable, tuple[float, float]]] = {  # how each is drawn, and its size
    "tree": (tree, (0.14, 0.5)),
    "house": (house, (0.12, 0.34)),
    "boat": (boat, (0.12, 0.36)),
    "bush": (partial(mound, "bush", 10), (0.07, 0.15)),
    "rock": (partial(mound, "rock", 0), (0.06, 0.13)),
    "flowers": (flowers, (0.08, 0.22)),
    "sun": (sun, (0.08, 0.22)),
    "cloud": (cloud, (0.1, 0.22)),
}


def _across(hand: Doodle, level: float, relief: float, left: float = 0, right: float = 0) -> Array:
    x = np.linspace(left or hand.between(0, 0.1), right or hand.width - hand.between(0, 0.1), 60)
    swell = np.sin(x * hand.between(2.5, 9) + hand.between(0, 6))
    swell = swell if hand.chance(0.6) else 1 - 2 * abs(swell)
    return np.column_stack([x, level + relief * swell + hand.rng.normal(0, 0.02 + relief / 2) * (x - x.mean())])


def _heights(hand: Doodle, horizon: float) -> None:
    """Mountains or hills, beyond the horizon."""
    left, right = hand.between(-0.3, 0.6 * hand.width), hand.between(0.4 * hand.width, hand.width + 0.3)
    left, right = (-0.05, hand.width + 0.05) if right - left < 0.4 or hand.chance(0.3) else (left, right)
    tall = hand.between(0.15, min(0.45, horizon - 0.05))
    if hand.chance(0.25):
        hand.under(
            "hills", oval((left + right) / 2, horizon + 0.1, (right - left) / 1.8, 0.1 + tall / 2, 0, (0.56, 0.94))
        )
        return
    peaks = max(round((right - left) / hand.between(0.25, 0.7)), 1)
    x = np.linspace(left, right, 2 * peaks + 1) + hand.rng.normal(0, 0.02, 2 * peaks + 1)
    rise = [
        hand.between(0.6, 1) if at % 2 else hand.between(0, 0.5) * (0 < each < hand.width) for at, each in enumerate(x)
    ]
    ridge = np.column_stack([x, horizon - tall * np.array(rise)])
    ridge[[0, -1], 1] = np.where((x[[0, -1]] > 0.1) & (x[[0, -1]] < hand.width - 0.1), horizon, ridge[[0, -1], 1])
    if hand.chance(0.25):  # one peak before another
        for top in hand.rng.permutation(ridge[1::2]):
            half = 1.4 * (right - left) / peaks / 2
            hand.under("mountain", np.array([(top[0] - half, horizon), top, (top[0] + half, horizon)]))
    else:
        rounded = cv2.blur(cv2.resize(ridge, (2, 12 * len(ridge))), (1, 9), borderType=cv2.BORDER_REPLICATE)
        hand.under("mountain", rounded if hand.chance(0.25) else ridge)
    for at in range(1, len(ridge), 2) if hand.chance(0.4) else ():
        before, top, after = ridge[at - 1 : at + 2]
        ends = [top + (side - top) * min(0.08 / (side[1] - top[1] + 1e-3), 0.6) for side in (before, after)]
        line = np.linspace(*ends, 5) + np.outer((0, 1, 0, 1, 0), (0, 0.025))
        if hand.style == COLOR:
            cv2.fillPoly(hand.ink, [hand.pixels([*line, top])], (243, 236, 220, 255))
        elif hand.style == PEN:
            hand.stroke(line)


def _way(hand: Doodle, kind: str, top: float) -> None:
    """A road or a river, which winds toward us."""
    near = np.linspace(0, 1, 25)
    x = hand.width * (hand.between(0.25, 0.75) + hand.between(-0.25, 0.25) * near)
    x += hand.between(0, 0.14) * np.sin(near * hand.between(3, 12)) * (0.4 + near)
    y, half = top + (hand.between(0.96, 1.03) - top) * near, hand.between(0.005, 0.03) + hand.between(0.04, 0.2) * near
    single = hand.style == NAMED or (hand.style == COLOR and hand.chance(0.6))
    x = np.interp(near, near[::6], x[::6]) if hand.chance(0.3) else x
    sides = [np.column_stack([x + way * (0.018 if single else half), y]) for way in (-1, 1)]
    hand.land(kind, [np.column_stack([x, y])] if single else sides, [*sides[0], *sides[1][::-1]])
    for at in (10, 16, 21) if hand.style == PEN else ():
        if kind == "water":
            hand.stroke(_ripple(hand, x[at], y[at], half[at] / 2))
        elif hand.outlined:
            hand.stroke(np.column_stack([x, y])[at : at + 3])


def _ripple(hand: Doodle, x: float, y: float, half: float) -> Array:
    along = np.linspace(x - half, x + half, 60)
    wave = np.sin(along * hand.between(40, 130))
    return np.column_stack([along, y + hand.one_of(0, 0.007, 0.01, 0.016) * hand.one_of(wave, 1 - 2 * abs(wave))])


def _scenery(hand: Doodle) -> None:
    horizon, width, sea = hand.between(0.3, hand.one_of(0.7, 0.8, 0.9)), hand.width, hand.chance(0.38)
    if hand.style != PEN and not hand.markers and hand.chance(0.6 if hand.style == COLOR else 0.15):
        bands = hand.one_of(
            [0, horizon], [0, hand.between(0.1, horizon)], [0, horizon / 2, horizon], [horizon / 2, horizon]
        )
        for top, bottom in pairwise(bands):
            hand.land("sky", [], box(-0.1, top, width + 0.1, bottom))
    if hand.chance(0.15):
        _place(
            hand, "sun", hand.between(0.2, width - 0.2), horizon + hand.between(-0.03, 0.1), hand.between(0.12, 0.28)
        )
    if heights := hand.chance(0.5):
        _heights(hand, horizon)
    relief = 0.0 if sea or hand.chance(0.5) else hand.between(0.01, 0.08)
    line = _across(hand, horizon, relief)
    line = line[hand.one_of(0, 0, 0, 0, 5) :]
    if sea and hand.chance(0.3):
        line[:, 1] += 0.01 * np.sin(line[:, 0] * hand.between(25, 60))
    drawn = hand.chance(0.75 if heights or hand.style == NAMED else 0.9) or (sea and hand.style != PEN)
    hand.under("water" if sea else "hills" if relief > 0.035 else "field", line, drawn)
    hand.objects[hand.scenery > 0] = 0  # a setting sun
    if not drawn:
        hand.ink[round(horizon * hand.unit) + 5 :] = 0
    level = horizon + (1 - horizon) * hand.between(0.3, 0.75)
    if sea and hand.chance(0.5):  # a bank, a beach or a headland
        reach, side = hand.between(0.4, 0.95), hand.one_of(-0.05, width + 0.05)
        bank = oval(side, 1.05, reach, 1.05 - hand.one_of(level, level, horizon - 0.05), 0, (0.5, 1))
        spit = oval(side, horizon + 0.05, 0.7 * reach, hand.between(0.06, 0.15))
        hand.one_of(
            *[partial(hand.land, "field", [bank], bank)] * 2,
            partial(hand.land, "hills", [spit], spit),
            partial(hand.under, "field", _across(hand, level, hand.between(0, 0.04))),
        )()
    elif not sea:
        if hand.chance(0.25):
            hand.under(hand.one_of("field", "field", "water"), _across(hand, level, relief))
        if hand.chance(0.16):
            pond = hand.loop(width * hand.between(0.25, 0.75), level, hand.between(0.18, 0.45), (1 - horizon) / 4.5)
            hand.land("water", [pond], pond)
        elif hand.chance(0.45):
            _way(
                hand,
                hand.one_of("road", "road", "road", "water", "water"),
                hand.one_of(horizon, horizon, level - 0.1) + relief,
            )


def _place(hand: Doodle, kind: str, x: float, y: float, size: float) -> bool:
    """Unless other things are in the way."""
    pieces, proportion = THINGS[kind][0](hand)
    tall = min(size / proportion**0.5, y - 0.02)
    left, top, right, bottom = hand.pixels([x - tall * proportion / 2, y - tall, x + tall * proportion / 2, y]).clip(0)
    if free := 0 < left < right < hand.objects.shape[1] + 10 and bottom > top + 8:
        free = (hand.objects[top:bottom, left:right] > 0).mean() < 0.06
    if free:
        hand.thing(kind, pieces, x, y, tall * proportion, tall)
    return bool(free)


def example(seed: int, size: tuple[int, int]) -> tuple[Array, Array]:
    """The network's input at this size, and at half of it, the kind of scenery and of object at each pixel."""
    hand = Doodle(seed, size)
    _scenery(hand)

    def spots(*kinds: str, count: int, margin: int = 9) -> Array:
        inside = np.isin(hand.scenery[:-12:4, ::4], [SCENERY.index(kind) for kind in kinds]).view(np.uint8)
        found = np.argwhere(cv2.erode(inside, np.ones((margin // 4 + 1, margin))))[:, ::-1] * 4 / hand.unit
        return found[hand.rng.integers(len(found), size=count)] if len(found) else found

    wanted = [(hand.one_of("cloud", "cloud", "sun"), spot) for spot in spots("sky", count=hand.one_of(0, 2, 3, 5, 7))]
    boats = spots("water", count=hand.one_of(0, 1, 1, 2, 3))
    standing = [("boat", spot) for spot in boats]
    for spot in spots("field", "hills", count=hand.one_of(0, 3, 4, 5, 6, 9), margin=3):
        standing.append((hand.one_of(*["tree"] * 7, *["house"] * 5, "bush", "rock", "flowers"), spot))
    for x, y in spots("water", count=hand.one_of(*(0, 2, 4) if len(boats) or hand.style else (2, 3, 5, 8)), margin=15):
        hand.mark("water", _ripple(hand, x, y, hand.one_of(0.04, 0.07, 0.1, 0.14)))
    for x, y in spots("field", "hills", count=hand.one_of(0, 0, 0, 3, 6)):  # grass, or a fence
        tuft = np.array([(-2, -3), (-1, 0), (0, -4), (1, 0), (2, -3)]) * hand.between(0.006, 0.012) + (x, y)
        fence = [
            at for post in x + np.arange(5) / 25 for at in ((post, y), (post, y - 0.03), (post, y + 0.03), (post, y))
        ]
        hand.mark("bush", tuft) if hand.chance(0.9) else hand.mark("wood", fence)
    for x, y in spots("mountain", count=hand.one_of(0, 0, 0, 5), margin=21):  # shading
        hand.mark("rock", [(x, y), (x + hand.between(-0.03, 0.03), y + 0.05)])
    for x, y in spots("field", "hills", count=hand.one_of(*[0] * 7, 1)):  # a stick figure
        limbs = [(0, -6), (0, -5), (-2, -4), (0, -5), (2, -4), (0, -5), (0, -3), (-1.5, 0), (0, -3), (1.5, 0)]
        hand.mark("wood", np.vstack([oval(0, -7, 1, 1, 0, (0.25, 1.25)), limbs]) * hand.between(0.01, 0.02) + (x, y))
    for x, y in spots("sky", count=hand.one_of(0, 0, 1, 3)) if hand.style == PEN else ():  # birds
        hand.stroke(np.array([(-2, -0.7), (-1, -1), (0, 0), (1, -1), (2, -0.7)]) * hand.between(0.01, 0.025) + (x, y))
    for kind, (x, y) in wanted + sorted(standing, key=lambda each: each[1][1]):
        if kind != "sun" or not (hand.objects == OBJECTS.index("sun") + 1).any():
            _place(hand, kind, x, y, hand.between(*THINGS[kind][1]))
    return network_input(hand.ink, size), np.dstack([hand.scenery, hand.objects])[2::4, 2::4]
