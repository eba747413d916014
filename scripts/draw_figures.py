"""Draws pictures of people and lettering among other things, from which `train_screening` learns to find them."""

from functools import cache
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from painter.base.arrays import Array
from painter.base.fields import blur, noise, slopes

SIDE = 192
FIGURE, HEAD, LETTERING = range(3)
SAMPLES = Path(__file__).parents[1] / "assets" / "sample_paintings"
FONTS = Path("/usr/share/fonts")
SKINS = np.array([[240, 208, 185], [225, 175, 140], [205, 160, 105], [165, 110, 75], [110, 72, 50], [215, 200, 185]])
HAIRS = np.array([[25, 20, 20], [70, 42, 28], [150, 75, 35], [190, 155, 85], [170, 165, 160]])
Y, X = np.mgrid[:SIDE, :SIDE].astype(np.float32)


@cache
def backdrops() -> list[Array]:
    return [np.asarray(Image.open(path).convert("RGB").reduce(2)) for path in sorted(SAMPLES.glob("*/*.*g"))]


@cache
def thicket(seed: int) -> Array:
    """A backdrop so full of things that, seen small, it is as busy as a town or a wood."""
    drawing = Drawing(seed, busy=0)
    for _ in range(40):
        drawing.clutter()
    return drawing.painted()[0]


@cache
def fonts(pattern: str) -> list[Path]:
    return [path for path in sorted(FONTS.rglob(pattern)) if not path.name.startswith(("D05", "Standard", "DroidSans"))]


def toward(angle: float) -> Array:
    """Straight down at 0."""
    return np.array([np.sin(angle), np.cos(angle)])


def oval(center: Array, wide: float, tall: float, start: float = 0, stop: float = 2 * np.pi) -> Array:
    return center + toward(np.linspace(start, stop, 20)).T * (wide, tall)  # type: ignore[arg-type]


def limb(start: Array, end: Array, first: float, last: float) -> Array:
    ends = np.concatenate([oval(start, first, first), oval(end, last, last)])
    return cv2.convexHull(ends.astype(np.float32))[:, 0]


class Drawing:
    """All things are shaded and outlined in one way, so that only their forms tell them apart."""

    def __init__(self, seed: int, busy: float = 0.22) -> None:
        self.busy = busy
        self.rng = rng = np.random.default_rng(seed)
        self.between, self.labels = rng.uniform, np.zeros((SIDE, SIDE, 3), np.float32)
        self.light = toward(rng.normal(np.pi, 1.3)) * rng.uniform(0, 2.2)
        self.outline = rng.uniform(0.3, 1) * self.chance(0.3)
        self.placing = np.eye(2, 3)
        self.pixels = self.backdrop()
        for _ in range(self.pick((0, 0, 1, 1, 2))):
            self.pixels += self.region() * (self.backdrop() - self.pixels)
        self.flat = self.chance(0.12)
        if self.flat and self.chance(0.6):
            self.pixels[:] = self.between(0, 255, 3).clip(self.pick((0, 200)))
        self.colors = self.pixels[*rng.integers(SIDE, size=(2, 12))]

    def chance(self, odds: float) -> bool:
        return bool(self.rng.random() < odds)

    def scale(self, least: float, most: float) -> float:
        return float(least * (most / least) ** self.rng.random())

    def pick(self, choices: Any) -> Any:
        return choices[self.rng.integers(len(choices))]

    def color(self) -> Array:
        any_color = self.between(0, 255) + self.rng.normal(0, self.pick((8, 25, 70)), 3)
        return self.pick(
            (any_color, any_color, self.pick(self.colors) + self.rng.normal(0, 35), self.between(10, 55, 3))
        )

    def skin(self) -> Array:
        return self.pick(SKINS) * self.between(0.75, 1.05) + self.rng.normal(0, 7, 3)

    def backdrop(self) -> Array:
        busy = self.chance(self.busy)
        sample = thicket(int(self.rng.integers(300))) if busy else self.pick(backdrops())
        turn = self.rng.normal(0, self.pick((3, 3, 90)))
        placing = cv2.getRotationMatrix2D((0, 0), turn, self.scale(0.3, 1.2 if busy else 2.5))
        placing[:, 2] = SIDE / 2 - placing[:, :2] @ (self.between(0.2, 0.8, 2) * sample.shape[1::-1])
        pixels = cv2.warpAffine(sample, placing, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT).astype(np.float32)
        pixels = pixels[..., self.rng.permutation(3)] if self.chance(0.3) else pixels
        pixels += self.pick((0, 0, 1, 2.5)) * (not busy) * (pixels - blur(pixels, 3))
        return pixels.clip(0, 255) * np.float32(self.pick((1, 1, 1, 1, 0.6, 0.3)))

    def region(self) -> Array:
        """Some patches of the picture, or some level bands."""
        wide, tall = self.pick(((70, 60), (200, 30), (150, 12)))
        return ((noise(self.rng, SIDE, SIDE, wide, tall) - self.between(0, 1)) * self.between(2, 12)).clip(0, 1)[
            ..., None
        ]

    def marks(self) -> None:
        """Grass, leaves, ripples or hatching, which are as fine and as strong as writing."""
        rng, marked, length = self.rng, self.pixels.copy(), self.scale(0.6, 7)
        count, inks = (
            int(self.between(300, 2500) / length**0.7),
            [self.color().tolist() for _ in range(rng.integers(1, 5))],
        )
        angles = rng.normal(self.pick((0, np.pi / 2, self.between(0, 3))), self.pick((0.1, 0.4, 2)), (count, 1))
        angles = angles + rng.normal(0, self.pick((0, 0.3, 0.9)), (count, 1)) * np.arange(4)
        lines = self.between(0, SIDE, (count, 1, 2)) + (
            length * self.between(0.3, 1, (count, 1, 1)) * toward(angles.T).T
        ).cumsum(1)
        for ink, some in zip(inks, np.array_split((4 * lines).astype(np.int32), len(inks)), strict=True):
            cv2.polylines(marked, list(some), False, ink, self.pick((1, 1, 2, 3)), shift=2)
        self.pixels += self.region() * self.between(0.5, 1) * (marked - self.pixels)

    def place(self, size: float, turn: float, middle: float = 0) -> None:
        """What is drawn next has this many pixels to a unit. The point `middle` units down lies on the picture."""
        self.placing = cv2.getRotationMatrix2D((0, 0), turn, size) * (
            self.pick((-1, 1)) * self.between(0.85, 1.2),
            1,
            1,
        )
        self.placing[:, 2] = self.between(0.08, 0.92, 2) * SIDE - self.placing[:, 1] * middle

    def fill(self, corners: Any, color: Array, label: Any = (0, 0, 0), soft: float = 0, folds: float = 0) -> None:
        """A `soft` shape is a shadow or a feature of a face: blurred by that much, and neither shaded nor labelled."""
        points = np.asarray(corners) @ self.placing[:, :2].T + self.placing[:, 2]
        low, high = (points.min(0) - 5).clip(0, SIDE).astype(int), (points.max(0) + 6).clip(0, SIDE).astype(int)
        if (high - low).min() < 4:
            return
        box, (wide, tall) = np.s_[low[1] : high[1], low[0] : high[0]], high - low
        fine = cv2.fillPoly(np.zeros((3 * tall, 3 * wide), np.uint8), [((points - low) * 3).astype(np.int32)], 255)
        mask = cv2.resize(fine, (wide, tall), interpolation=cv2.INTER_AREA) / np.float32(255)
        if soft:
            mask, shade = blur(mask, 0.3 + soft * np.hypot(*self.placing[0, :2])) * self.between(0.55, 1), 1 + 0 * mask
        else:
            radius = 0.5 + np.sqrt(mask.sum()) / 7
            across, down = slopes(blur(mask, radius))
            shade = 1 - radius * (across * self.light[0] + down * self.light[1])
            shade += folds * noise(
                self.rng, wide, tall, radius * self.between(0.6, 2) + 1, radius * self.between(1, 9) + 1
            )
            shade *= 1 - self.outline * (2.2 - 2.2 * blur(mask, 0.9)).clip(0, 1)
            shade = shade ** (not self.flat)
            self.labels[box] += mask[..., None] * (label - self.labels[box])
        self.pixels[box] += mask[..., None] * (shade[..., None] * color - self.pixels[box])

    def clutter(self) -> None:
        """Rocks, fruit, trees, walls with windows, branches and scribbles, some in the colors of skin."""
        rng, color = self.rng, self.skin() if self.chance(0.2) else self.color()
        kind, folds = rng.integers(7), self.between(0, 0.3)
        self.place(self.scale(2, 22), rng.normal(0, 4 if kind < 3 else 60))
        if kind == 0:
            wide, tall = self.between(1, 4, 2)
            square, dark = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]), self.color()
            self.fill(square * (wide, tall), color, folds=folds / 2)
            self.fill([(-wide - 0.2, -tall), (rng.normal(), -tall - self.between(0.5, 3)), (wide, -tall)], self.color())
            for x in np.arange(0.6 - wide, wide - 0.3, self.between(0.7, 1.5)):
                for y in np.arange(0.7 - tall, tall - 0.4, 1.4):
                    self.fill(square * (0.18, 0.35) + (x, y) + rng.normal(0, 0.05, (4, 2)), dark, soft=0.01)
        elif kind == 1:
            self.fill(limb(np.array([rng.normal(0, 0.5), 5]), np.zeros(2), *self.between(0.08, 0.4, 2)), self.color())
            spread = self.between(0.3, 1.6), self.between(0.8, 2)
            for _ in range(rng.integers(14)):
                self.fill(oval(rng.normal(0, spread), *self.between(0.3, 1, 2)) + rng.normal(0, 0.15, (20, 2)), color)
        elif kind == 6:
            for radius in np.sort(self.between(0.3, 3.5, rng.integers(1, 4)))[::-1]:
                self.fill(
                    oval(rng.normal(0, 0.3, 2), radius, radius * self.between(0.8, 1.3)),
                    color,
                    soft=self.pick((0, 0.01)),
                )
                color, petals = self.color(), self.pick((0, 0, 4, 5, 8))
                for way in toward(np.linspace(0, 2 * np.pi, petals, endpoint=False)).T:
                    self.fill(limb(0.2 * radius * way, 0.7 * radius * way, 0.05 * radius, 1.3 * radius / petals), color)
        elif kind < 5:
            for _ in range(rng.integers(1, 7)):
                color = color + rng.normal(0, 18, 3) if self.chance(0.7) else self.color()
                center, radius = rng.normal(0, (1.8, 0.9)), self.between(0.4, 1.5)
                angular, round_ = (
                    center + rng.normal(0, 1.6, (4, 2)),
                    oval(center, radius, radius * self.between(0.5, 1.3)),
                )
                self.fill(
                    self.pick((angular, round_, limb(center, rng.normal(0, 2, 2), radius / 2, 0.2))), color, folds=folds
                )
        else:
            point, angle, width = np.zeros(2), 0.0, self.between(0.03, 0.25)
            for bend in rng.normal(rng.normal(0, 0.4), 0.3, rng.integers(3, 12)):
                start, point, angle = point, point + toward(angle), angle + bend
                self.fill(limb(start, point, width, width), color, soft=0.01)

    def figure(self, size: float) -> None:
        """A head is one unit high. The figure stands, walks, sits, dances or lies, clothed or not."""
        rng, skin, body = self.rng, self.skin() if self.chance(0.85) else self.color(), (1, 0, 0)
        self.place(size, rng.normal(0, self.pick((4, 4, 12, 60))), min(3, 25 / size))
        nude, seated, lively = self.chance(0.2), self.chance(0.3), self.pick((0.12, 0.3, 0.8))
        skin = self.color() if nude and self.flat else skin
        top = skin if nude else self.color()
        bottom, folds = top if nude or self.chance(0.5) else self.color(), self.between(0, 0.05 if nude else 0.3)
        broad, hip = self.between(0.5, 0.95), np.array([rng.normal(0, 0.35), self.between(2.7, 3.3)])
        shod, sleeve, ankles = self.color(), self.pick((top, top, skin)), []
        for side in (-1, 1):
            joint, angle = hip + (0.4 * side * broad, 0), rng.normal(1.3 if seated else 0.06 * side, 0.6 * lively)
            knee = joint + 1.8 * toward(angle)
            ankles.append(knee + 1.7 * toward(rng.normal(0, 0.6 * lively)))
            self.fill(limb(knee, ankles[-1], 0.29, 0.15), bottom if sleeve is top else skin, body, folds=folds)
            self.fill(limb(joint, knee, 0.47, 0.28), bottom, body, folds=folds)
            self.fill(limb(ankles[-1], ankles[-1] + (0.45, 0.2), 0.15, 0.1), skin if nude else shod, body)
        chest, waist = (
            np.array([[0.35, 0.6], [broad, 0.85], [broad, 1.5]]),
            np.array([self.between(0.6, 1) * broad, -0.8]),
        )
        edges = [[*(chest * (side, 1)), hip + waist * (side, 1), hip + (side * broad, 0.2)] for side in (-1, 1)]
        self.fill(edges[0] + edges[1][::-1], top, body, folds=folds)
        if not nude and self.chance(0.6):
            hem = hip + self.between(0.4, 1) * (np.mean(ankles, 0) - hip)
            skirt = oval(hem, self.between(0.9, 1.9), 0.4, -np.pi / 2, np.pi / 2) + rng.normal(0, 0.06, (20, 2))
            self.fill([edges[0][3], edges[0][4], *skirt, edges[1][4], edges[1][3]], bottom, body, folds=folds + 0.08)
        for side in (-1, 1):
            if nude:
                self.fill(oval(np.array([0.45 * side * broad, 1.6]), 0.3, 0.27), skin, body)
            shoulder, angle = np.array([side * (broad - 0.1), 1.0]), side * abs(rng.normal(0.15, 1.5 * lively))
            elbow = shoulder + 1.3 * toward(angle)
            forearm = toward(angle + rng.normal(0, 0.5 + lively))
            self.fill(limb(shoulder, elbow, 0.28, 0.2), self.pick((top, sleeve)), body, folds=folds)
            self.fill(limb(elbow, elbow + 1.1 * forearm, 0.2, 0.13), sleeve, body, folds=folds)
            self.fill(limb(elbow + 1.2 * forearm, elbow + 1.5 * forearm, 0.16, 0.11), skin, body)
        if self.chance(0.6):
            self.fill(oval(np.array([0, 0.85]), *self.between(0.2, 0.55, 2)), self.pick((skin, skin * 0 + 225)), body)
        self.fill(limb(np.array([0, 0.3]), np.array([0, 0.7]), 0.19, 0.21), skin * self.between(0.7, 1), body)
        tilt = cv2.getRotationMatrix2D((0, 0.4), rng.normal(0, 13), self.between(0.95, 1.3))
        self.placing = self.placing @ np.vstack([tilt, (0, 0, 1)])
        self.head(skin)

    def head(self, skin: Array) -> None:
        rng, head, yaw = self.rng, (1, 1, 0), self.pick((0, 0.1, 0.3, 0.5, 0.9)) + self.between(0, 0.15)
        hair, dark = self.pick(HAIRS) + rng.normal(0, 9, 3), skin * self.between(0.05, 0.45)

        def spot(x: float, y: float, wide: float, tall: float, color: Array, soft: float = 0.008) -> None:
            self.fill(oval(np.array([x, y]), wide, tall) + rng.normal(0, 0.004, (20, 2)), color, soft=soft)

        if self.chance(0.3 if self.flat else 0.04):  # a face as a child draws it
            self.fill(oval(np.zeros(2), 0.5, self.between(0.45, 0.6)), self.pick((skin, self.color())), head)
            apart, eye, smile = self.between(0.14, 0.24), self.between(0.03, 0.08), self.between(-0.05, 0.25)
            for x in (-apart, apart):
                spot(x, -0.12, eye, eye, dark)
            mouth = oval(np.array([0, 0.15]), self.between(0.12, 0.3), smile, -1.3, 1.3)
            self.fill([*mouth, *(mouth[::-1] + (0, 0.05))], dark, soft=0.005)
            return
        long = self.pick((0, 0, 0.1, 0.35))
        self.fill(
            oval(np.array([-0.12 * yaw, long - 0.13]), self.between(0.38, 0.52), 0.45 + long), hair, head, folds=0.2
        )
        if self.chance(0.93):  # otherwise it is seen from behind
            face = oval(np.array([0.06 * yaw, 0.04]), self.between(0.32, 0.39), 0.47)
            face[:, 0] += face[:, 1].clip(0) * (0.3 * yaw - 0.35 * face[:, 0])
            self.fill(face, skin, head, folds=0.04)
            spot(self.pick((-0.25, 0.25)), 0.08, self.between(0.08, 0.2), 0.36, skin * self.between(0.35, 1), 0.04)
            middle, level, opening = 0.34 * yaw, rng.normal(0, 0.025), self.between(0.012, 0.045)
            if yaw > 0.7:
                self.fill([(0.35, -0.05), (0.53, 0.18), (0.35, 0.23)], skin, head)
            for x in (middle - 0.155, middle + 0.155 - 0.08 * yaw)[: 1 + (yaw < 0.7)]:
                spot(x, level - 0.02, 0.11, 0.07, skin * self.between(0.55, 0.95), 0.03)
                spot(x, level + 0.19, 0.09, 0.08, skin * (1, 0.8, 0.8), 0.05)
                spot(x, level - self.between(0.08, 0.11), 0.095, 0.016, dark)
                spot(x, level - 0.012, 0.078, opening, dark)
                spot(x, level + 0.004, 0.065, 0.7 * opening, skin * self.between(0.5, 1.15))
                spot(x + 0.02 * yaw, level, 0.034, opening, dark)
            spot(middle + self.pick((-0.05, 0.05)), 0.1, 0.022, 0.11, skin * 0.7, 0.02)
            spot(middle, 0.2, 0.07, 0.022, skin * 0.55, 0.012)
            if self.chance(0.2):
                spot(0.8 * middle, 0.4, self.between(0.15, 0.3), self.between(0.05, 0.2), hair, 0.02)
            spot(0.9 * middle, 0.32, self.between(0.07, 0.13), self.between(0.015, 0.045), skin * (0.75, 0.4, 0.4))
            fringe = oval(np.array([-0.1 * yaw, self.between(-0.32, -0.15)]), 0.4, 0.3, np.pi / 2, 1.5 * np.pi)
            self.fill([*fringe, (rng.normal(0, 0.15), -0.36)], hair, head, folds=0.2)
        if self.chance(0.35):
            felt = self.color()
            self.fill(oval(np.array([0, -0.5]), 0.38, self.between(0.2, 0.45)), felt, head, folds=0.1)
            self.fill(oval(np.array([0, -0.35]), self.between(0.4, 0.85), self.between(0.05, 0.17)), felt, head)

    def lettering(self) -> None:
        """Lines of type, a signature, or columns of Chinese characters, perhaps in a seal."""
        rng, page = self.rng, Image.new("L", (480, 240))
        pen, kind = ImageDraw.Draw(page), self.pick(("type", "type", "type", "script", "script", "columns"))
        letters = list(self.pick((ascii_uppercase, ascii_lowercase + "aeiou", ascii_lowercase + digits)) + "  ")
        for line in range(self.pick((1, 1, 2, 3))):
            words = "".join(rng.choice(letters, rng.integers(3, 13))).strip() or "A"
            words = words.title() if self.chance(0.4) else words
            if kind == "type":
                font = ImageFont.truetype(self.pick(fonts("*.[ot]tf")), 40)
                pen.text((10, 10 + 48 * line), words, 255, font, stroke_width=self.pick((0, 0, 1, 2)))
            elif kind == "script":
                face, weight = self.pick((0, 6, 6, 7)), int(rng.integers(2, 5))
                page.paste(
                    Image.fromarray(cv2.putText(np.array(page), words, (9, 50 + 48 * line), face, 1.5, 255, weight))
                )
            else:
                font = ImageFont.truetype(next(FONTS.rglob("DroidSansFallback*")), 40)
                column = "\n".join(map(chr, rng.integers(0x4E00, 0x9000, rng.integers(2, 6))))
                pen.text((14 + 46 * line, 10), column, 255, font, spacing=0, stroke_width=self.pick((0, 1)))
        left, top, right, bottom = page.getbbox() or (0, 0, 9, 9)
        color, size = self.color(), self.scale(0.14, 2.8 if kind == "type" else 0.45)
        if kind == "columns" and self.chance(0.4):
            pen.rounded_rectangle((left - 8, top - 8, right + 8, bottom + 8), rng.integers(20), None, 255, 4)
            color = rng.normal((190, 60, 50), 20)
        self.place(size, rng.normal(0, self.pick((1, 1, 14))))
        self.placing[:, 0] *= np.sign(np.linalg.det(self.placing[:, :2])) * self.between(0.7, 1.1)
        self.placing[:, 2] -= self.placing[:, :2] @ ((left + right) / 2, (top + bottom) / 2)
        if self.chance(0.15):
            self.fill(
                [(-9, top - 14), (right + 20, top - 14), (right + 20, bottom + 14), (-9, bottom + 14)], self.color()
            )
        ink = cv2.warpAffine(blur(np.asarray(page, np.float32) / 255, 0.35 / size), self.placing, (SIDE, SIDE))
        behind = ink.ravel() @ self.pixels.reshape(-1, 3) / (ink.sum() + 1)
        color = color if np.abs(color - behind).mean() > 45 else (behind + 128) % 256
        self.pixels += (4 * blur(ink, 3 + 8 * size)).clip(0, self.between(0.2, 1))[..., None] * (behind - self.pixels)
        self.pixels += ink[..., None] * (color - self.pixels)
        self.labels[..., LETTERING] += blur(ink, 1 + 6 * size) > 0.06

    def painted(self) -> tuple[Array, Array]:
        """The picture as if made by hand, with wavering edges, dabs and uneven color; and its labels."""
        rng, pixels = self.rng, self.pixels.astype(np.float32)
        labels = cv2.resize(2 * self.labels.clip(0, 1), None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA).clip(
            0, 1
        )
        if self.flat:
            return pixels.clip(0, 255).astype(np.uint8), labels
        x, y = X.copy(), Y.copy()
        for grain, most in ((30, 2.0), (6, 0.8), (2, 0.6)):
            reach = most * self.between(0, 1)
            x, y = (place + reach * noise(rng, SIDE, SIDE, grain, grain) for place in (x, y))
        pixels = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        other = self.backdrop().mean(2)
        pixels *= 1 + self.scale(0.05, 0.6) * ((other - blur(other, 6)) / (other.mean() + 30))[..., None]
        dabs, length, angle = pixels.copy(), self.between(1, 6), self.between(0, np.pi)
        starts, count = rng.integers(SIDE, size=(1500, 2)), self.pick((0, 300, 1500))
        ends = (starts + length * toward(rng.normal(angle, 0.6, 1500)).T).astype(int)
        colors = (
            pixels[starts[:, 1], starts[:, 0]]
            + rng.normal(0, self.between(0, 22), (1500, 1))
            + rng.normal(0, 7, (1500, 3))
        )
        for start, end, color in zip(starts[:count].tolist(), ends.tolist(), colors.tolist(), strict=False):
            cv2.line(dabs, start, end, color, 1 + (length > 4))
        pixels += self.between(0.2, 0.8) * (dabs - pixels)
        for grain in (1.5, 4, 12, 50):
            pixels *= 1 + self.scale(0.01, 0.11) * noise(rng, SIDE, SIDE, grain * self.scale(0.7, 2), grain)[..., None]
        pixels += self.between(0, 12) * np.dstack([noise(rng, SIDE, SIDE, 9, 9) for _ in range(3)])
        pixels = blur(pixels, self.between(0.3, 0.7))
        return pixels.clip(0, 255).astype(np.uint8), labels


def example(seed: int) -> tuple[Array, Array]:
    """A picture, and for each cell of 8 by 8 pixels whether it shows a figure, a head and lettering."""
    drawing = Drawing(seed)
    for _ in range(drawing.pick((0, 3, 8, 16))):
        drawing.clutter()
    for _ in range(drawing.pick((0, 0, 1, 2))):
        drawing.marks()
    size, behind = drawing.scale(*drawing.pick(((2, 30), (7, 90)))), drawing.pixels.copy()
    for _ in range(drawing.pick((0, 1, 1, 2, 2)) * (1 + int(12 / size))):
        drawing.figure(size * drawing.between(0.8, 1.3))
    if drawing.chance(0.08):
        drawing.place(drawing.scale(20, 130), drawing.rng.normal(0, 15))
        drawing.head(drawing.skin())
    # Painters lose some of a figure's edges, in the light that it shares with what is around it.
    lost = (not drawing.flat) * (noise(drawing.rng, SIDE, SIDE, 30, 30).clip(0) * drawing.between(0, 0.5)).clip(0, 0.7)[
        ..., None
    ]
    softer = blur(drawing.pixels, 0.3 + size * drawing.between(0, 0.03))
    drawing.pixels = softer if drawing.chance(0.3) else drawing.pixels
    drawing.pixels += lost * (behind - drawing.pixels)
    for _ in range(drawing.pick((0, 0, 1, 2))):
        drawing.clutter()
    for _ in range(drawing.pick((0, 0, 1, 2))):
        drawing.lettering()
    return drawing.painted()
