"""Paints pictures for an outside judge: python -m benchmarks.hands REAL MADE [FIRST_SEED]

REAL holds a folder of paintings for each artist. Painter learns from the 1st, 3rd, ... of each, which leaves the
others to train the judge, and paints eight consecutive seeds with default settings into MADE.
"""

import sys
from pathlib import Path

import painter

SEEDS = 8


def main(real: str, made: str, first_seed: str = "1") -> None:
    for folder in sorted(path for path in Path(real).iterdir() if path.is_dir()):
        artist = painter.learn(*sorted(folder.iterdir())[::2])
        (Path(made) / folder.name).mkdir(parents=True, exist_ok=True)
        for seed in range(int(first_seed), int(first_seed) + SEEDS):
            painter.paint(artist, seed=seed).save(Path(made) / folder.name / f"{seed}.png", plain=True, force=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
