"""Prints painter/base/first_kernels.json: the kernels that a first painting needs, in order, with their types."""

import json
import os
import tempfile

import painter
from painter.api.artists.library import DEFAULT_ARTIST
from painter.base import kernel_cache
from painter.base.kernel_types import describe

SEEDS = 3  # layouts differ in the kernels that they use


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAINTER_HOME"] = home  # so that the artist is learned afresh
        artist = painter.load_artist(DEFAULT_ARTIST)
        paintings = [painter.paint(artist, seed=seed, strokes=500) for seed in range(SEEDS)]
        paintings[0].in_medium("oil").image((40, 30))
    lines = (
        f"{json.dumps(name)}: {json.dumps([[describe(kind) for kind in signature] for signature in signatures])}"
        for name, signatures in kernel_cache.used.items()
        if ".shaders:" not in name  # these are made for each medium, and have no name to import
    )
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main()
