"""Draws the samples of the fictional desert painter: python -m scripts.draw_deserts

Each is a view over made-up terrain, shaded by a low sun and then brushed. No built-in layout has a part in them.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

import painter
from painter.base.arrays import Array
from painter.base.fields import blur, noise
from painter.readers.source import Picture

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "sample_paintings" / "ines-duna"
ABOUT = "Fictional. Mesas, dunes and sagebrush under wide skies, in thick oil."
WIDTH, HEIGHT, MAP = 1000, 750, 1024
BRUSHED_LIKE = "mira-solen"


class Desert(NamedTuple):
    title: str
    seed: int
    horizon: float
    mesas: float  # how tall they are
    scrub: float  # how much of the floor it covers
    colors: str  # zenith, horizon, cloud, cloud shadow, rock, sand, shadow, scrub and blossom


DESERTS = (
    Desert("noon-mesas", 1, 0.50, 1.0, 0.45, "2f6fb8 bfe0e6 fff8e8 9aa6cc d9622e f0c070 54407a 5f8a58 f2d23a"),
    Desert("red-evening", 2, 0.54, 1.1, 0.35, "5f7fc8 ffe8c0 ffe0c8 b0a0d0 c8452a e08a48 4a2c4c 4a6048 e8b040"),
    Desert("after-rain", 3, 0.44, 0.8, 0.70, "3c8fb0 e6f0d0 ffffff 7f93b4 c9784a e2c884 45528a 3f8a5a d8508a"),
    Desert("gold-dunes", 4, 0.40, 0.5, 0.15, "1f5fa8 f4e2b0 fff0d0 b4a4c4 d88a3c f6b648 7a4a6a 6f7f40 f4ead0"),
    Desert("first-light", 5, 0.56, 1.0, 0.50, "7aa4dc fff0dc ffe8e0 b8b0d8 d8643c e8bc94 5c3c68 5c8c80 f0e080"),
    Desert("storm-coming", 6, 0.58, 0.9, 0.55, "4a68a8 f0ecd8 f4f0e8 8894b8 e07a34 e8b850 34305c 587838 f0a028"),
    Desert("sage-flats", 7, 0.42, 0.7, 0.80, "4a9ac0 f0ecd0 fffaf0 a8b0d0 b8604a dcc890 50487c 6c9a7c 8a68c0"),
    Desert("last-sun", 8, 0.48, 1.2, 0.40, "4f9ab8 fff0b0 fff8e0 b8b8c8 b83c24 d87838 2c3050 40583c e86838"),
)


def fractal(rng: np.random.Generator, width: int, height: int, size: float, octaves: int) -> Array:
    return sum(0.52**step * noise(rng, width, height, size / 2**step, size / 2**step) for step in range(octaves))


def mixed(first: Array, second: Array, share: Array) -> Array:
    return first + np.clip(share, 0, 1)[..., None] * (second - first)


def sky_of(desert: Desert, colors: Array, rng: np.random.Generator) -> Array:
    """A level sheet of cloud, seen in perspective."""
    zenith, horizon, cloud, shadow = colors[:4]
    y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
    up = np.clip(1 - y / (desert.horizon * HEIGHT), 0, 1)
    far = 1 / (up + 0.42)
    places = (MAP / 2 + (x / WIDTH - 0.5) * 400 * far, 380 * far)
    sheet = cv2.remap(fractal(rng, MAP, MAP, 120, 5), *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    lit = mixed(shadow, cloud, 0.75 + 1.3 * (sheet - np.roll(blur(sheet, 4.0), 12, 0)) - 0.25 * sheet)
    return mixed(mixed(horizon, zenith, up**0.75 * 1.15), lit, 1.5 * sheet * np.minimum(5 * up, 1))


def terrain_of(desert: Desert, colors: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """A map of heights and of lit colors. The viewer stands at the middle of its first row."""
    rock, sand, shadow, scrub, blossom = colors[4:]
    away = np.linspace(0, 1, MAP, dtype=np.float32)[:, None]
    plateau = blur(fractal(rng, MAP, MAP, 170, 4), 2.0) + np.minimum(7 * (away - 0.62), 0) + 0.05
    cliffs = 0.5 * np.clip(plateau + 0.5, 0, 1.2) ** 1.5 + 0.2 * np.clip(2.5 * (plateau - 0.6), 0, 1)
    dunes = 1 - np.abs(noise(rng, MAP, MAP, 60, 26))
    bushes = np.clip(
        4 * (fractal(rng, MAP, MAP, 4, 2) + 0.6 * noise(rng, MAP, MAP, 50, 16) + 2 * desert.scrub - 1.4), 0, 1
    )
    bushes *= cliffs < 0.08
    heights = 80 * desert.mesas * cliffs + (7 - 6 * desert.scrub) * dunes + 1.6 * blur(bushes, 0.8)
    strata = 0.5 + 0.3 * np.sin(heights * 0.35) + 0.2 * noise(rng, MAP, MAP, 30, 30)
    ground = mixed(
        mixed(sand, rock, 0.25 * noise(rng, MAP, MAP, 80, 22) + 0.1), mixed(rock, sand, 0.6 * strata), 6 * cliffs
    )
    ground = mixed(ground, mixed(scrub, blossom, 2 * noise(rng, MAP, MAP, 14, 7) - 1.3), bushes)
    sun = rng.choice([-1, 1])
    slope = 0.75 * np.arange(MAP, dtype=np.float32)
    tallest = np.maximum.accumulate(heights[:, ::sun] + slope, axis=1) - slope
    shade = np.clip((tallest[:, ::sun] - heights) / 0.8, 0, 0.55) - 0.25 * sun * np.gradient(heights, axis=1).clip(
        -1, 1
    )
    return heights, mixed(ground, shadow, shade)


def view_of(desert: Desert) -> Array:
    rng = np.random.default_rng(desert.seed)
    colors = np.frombuffer(bytes.fromhex(desert.colors), np.uint8).reshape(-1, 3).astype(np.float32)
    picture, (heights, ground) = sky_of(desert, colors, rng), terrain_of(desert, colors, rng)
    distance = np.geomspace(40, MAP - 2, 1500, dtype=np.float32)[:, None]
    x = MAP / 2 + np.linspace(-0.48, 0.48, WIDTH, dtype=np.float32) * distance
    places = x.astype(np.float32), distance.repeat(WIDTH, 1)
    rows = (
        desert.horizon * HEIGHT
        + (34 - cv2.remap(heights.astype(np.float32), *places, cv2.INTER_LINEAR)) / distance * 1000
    )
    seen = cv2.remap(ground.astype(np.float32), *places, cv2.INTER_LINEAR)
    seen = mixed(seen, (colors[0] + colors[1] + colors[3]) / 3, 0.55 * (distance / MAP) ** 2 * np.ones(WIDTH))
    highest = np.minimum.accumulate(rows, axis=0)
    for column in range(WIDTH):
        step = np.searchsorted(-highest[:, column], -np.arange(HEIGHT))
        picture[step < len(rows), column] = seen[step[step < len(rows)], column]
    return picture.clip(0, 255).astype(np.uint8)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "ABOUT.md").write_text(ABOUT + "\n", encoding="utf-8")
    hand = painter.load_artist(BRUSHED_LIKE).samples[0].features.hand
    for desert in DESERTS:
        view = Picture(desert.title, view_of(desert))
        artist = painter.learn(view, colors=48)
        sample = replace(artist.samples[0], features=replace(artist.samples[0].features, hand=hand))
        painting = painter.paint(
            replace(artist, samples=(sample,)), seed=desert.seed, photo=view, brush=0.6, detail=2.0
        )
        Image.fromarray(painting.image((WIDTH, HEIGHT))).save(FOLDER / f"{desert.title}.jpg", quality=84, optimize=True)


if __name__ == "__main__":
    main()
