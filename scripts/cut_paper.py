"""Draws the samples of a fictional artist who cuts fronds, leaves and flowers out of colored paper."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from painter.base.arrays import Array
from painter.scenes.geometry import TAU, band, normals, points, turned

NAME, ABOUT = "ilka-papir", "Fictional. Fronds, leaves and flowers, cut from colored paper."
WIDTH, HEIGHT, OVERSAMPLING = 760, 950, 3
GROUNDS_AND_PAPERS = {
    "night-garden": "14284b f4ead2 f2b632 e8603c 4fa78f 7fb2dd",
    "noon": "f6eedb 1f4fa3 e4512e f2b632 1f7a5c 14284b",
    "deep-water": "0f4c4f f4ead2 f2a08a f2b632 7cc4a4 e8603c",
    "blue-and-coral": "f6eedb 1f4fa3 7fb2dd e8603c 14284b f2a08a",
    "ember": "d9532f f6eedb 14284b f2b632 f2a08a 0f4c4f",
    "ultramarine": "1f4fa3 f6eedb f2b632 f2a08a 14284b 7cc4a4",
    "saffron": "f2b632 14284b f6eedb d9532f 1f7a5c 1f4fa3",
    "rose": "f5cdbd 0f4c4f e4512e f6eedb 1f7a5c 14284b",
}
RADII = (0.3, 0.25, 0.2, 0.17, 0.15, 0.13, 0.12, 0.11, 0.1, 0.09, 0.085, 0.06, 0.055, 0.05, 0.045, 0.04, 0.035)

Cutting = list[tuple[Array, int]]  # polygons within the unit disc, each with the number of its paper


def disc(radius: float) -> Array:
    around = np.linspace(0, TAU, 120)
    return radius * points(np.cos(around), np.sin(around))


def blade(length: float, width: float, fullest: float = 1.0) -> Array:
    """Pointed at both ends, from the origin to the right. A higher `fullest` moves its belly toward the tip."""
    along = np.linspace(0, 1, 60)
    return band(points(along * length, 0), width * np.sin(np.pi * along**fullest).clip(0) ** 0.8)


def frond(rng: Generator) -> Cutting:
    along, pairs = np.linspace(-1, 0.62, 100), int(rng.integers(5, 8))
    stem = points(along, rng.uniform(-0.22, 0.22) * along**2)
    ways = np.arctan2(*normals(stem).T[::-1]) + np.pi / 2
    pieces = [band(stem, np.linspace(0.045, 0.03, 100)), turned(blade(0.44, 0.15, 1.3), ways[-1]) + stem[-4]]
    for pair, place in enumerate(np.linspace(16, 90, pairs).astype(int)):
        length = 0.4 + 0.24 * np.sin(np.pi * (pair + 0.8) / (pairs + 0.6))
        leaflet = blade(length, 0.86 / pairs, 1.45)
        pieces += [turned(leaflet, ways[place] + side * (0.95 - 0.03 * pair)) + stem[place] for side in (-1, 1)]
    return [(piece, 0) for piece in pieces]


def leaf(rng: Generator) -> Cutting:
    return [(blade(2, rng.uniform(0.7, 0.95), 0.85) - (1, 0), 0), (blade(1.45, 0.14) - (0.78, 0), 1)]


def daisy(rng: Generator) -> Cutting:
    count = int(rng.choice([8, 10, 12, 14]))
    petals = [(turned(blade(1, 3.1 / count, 1.7), TAU * petal / count), 0) for petal in range(count)]
    return [*petals, (disc(0.42), 0), (disc(0.28), 1), (disc(0.12), 2)]


def poppy(rng: Generator) -> Cutting:
    around, lobes = np.linspace(0, TAU, 400), int(rng.integers(5, 7))
    ring = points(np.cos(around), np.sin(around))
    outer = ring * (0.7 + 0.3 * np.abs(np.sin(lobes * around / 2)) ** 0.6)[:, None]
    return [(outer, 0), (ring * (0.42 + 0.09 * np.cos(2 * lobes * around))[:, None], 1), (disc(0.17), 2)]


def berry(rng: Generator) -> Cutting:
    return [(disc(1), 0), (disc(0.42), 1)][: rng.integers(1, 3)]


def draw(colors: str, seed: int) -> Image.Image:
    rng, (ground, *papers) = np.random.default_rng(seed), [f"#{code}" for code in colors.split()]
    side = WIDTH * OVERSAMPLING
    sheet = Image.new("RGB", (side, HEIGHT * OVERSAMPLING), ground)
    taken = Image.new("1", (WIDTH // 4, HEIGHT // 4))
    kinds: list[Callable[[Generator], Cutting]] = [frond, frond, daisy, frond, poppy, leaf, leaf, daisy, leaf, poppy]
    for number, radius in enumerate(RADII):
        cutting = (kinds[number] if number < len(kinds) else leaf if radius > 0.065 else berry)(rng)
        inks = [papers[number % len(papers)], *rng.permutation(np.delete(papers, number % len(papers))).tolist()]
        for _ in range(300):
            center, angle = (
                rng.uniform(radius + 0.02, np.array([1, HEIGHT / WIDTH]) - radius - 0.02),
                rng.uniform(0, TAU),
            )
            placed = [(turned(polygon, angle) * radius + center, paper) for polygon, paper in cutting]
            room = Image.new("1", taken.size)
            for polygon, _ in placed:
                ImageDraw.Draw(room).line((polygon * taken.width).ravel().tolist(), 1, 3)
                ImageDraw.Draw(room).polygon((polygon * taken.width).ravel().tolist(), 1)
            if not (np.array(room) & np.array(taken)).any():
                taken.paste(1, mask=room)
                for polygon, paper in placed:
                    ImageDraw.Draw(sheet).polygon((polygon * side).ravel().tolist(), inks[paper])
                break
    return sheet.reduce(OVERSAMPLING).quantize(96, Image.Quantize.MAXCOVERAGE)


def draw_all(folder: Path) -> None:
    (folder / "ABOUT.md").write_text(ABOUT + "\n", encoding="utf-8")
    for seed, (title, colors) in enumerate(GROUNDS_AND_PAPERS.items()):
        draw(colors, seed).save(folder / f"{title}.png", optimize=True)
