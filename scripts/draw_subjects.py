"""Draws the thumbnails by which `auto` tells which layout suits some samples: python -m scripts.draw_subjects"""

import numpy as np
from PIL import Image

import painter
from painter.base.fields import resized
from painter.compose.sources import EXAMPLES, SUBJECTS, source_for
from painter.target.plain import plain

ARTISTS = ("mira-solen", "odile-brume", "tomo-harukaze", "ines-duna", "tomo-harukaze")  # painters and a printmaker
WIDTH, HEIGHT = 100, 80


def main() -> None:
    artists = [painter.load_artist(name) for name in ARTISTS]
    recipes = [[painter.Recipe(seed, name, aspect=WIDTH / HEIGHT) for seed in range(len(artists))] for name in SUBJECTS]
    scenes = [[source_for(*pair).scene for pair in zip(artists, row, strict=True)] for row in recipes]
    sheet = np.vstack([np.hstack([resized(plain(scene).pixels, WIDTH, HEIGHT) for scene in row]) for row in scenes])
    Image.fromarray(sheet).quantize(256, dither=Image.Dither.NONE).save(EXAMPLES, optimize=True)


if __name__ == "__main__":
    main()
