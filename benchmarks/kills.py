"""Kills processes at random moments while they save, and looks for a damaged or lost file.

    python -m benchmarks.kills [--kills 200]

Two children at a time share one home. Each saves, over and over, one library profile, one export, the session and
new favorites, and prints each favorite once it is kept.
"""

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

from benchmarks.timing import Row
from painter.api.artists.library import load_artist, save_artist
from painter.api.history import session
from painter.api.paintings import favorites
from painter.api.paintings.artwork import open_painting
from painter.base.errors import PainterError
from painter.store import folders
from painter.store.atomic import replacing
from painter.store.document import document_chunks, write_picture

KILLS = 200
CHILDREN = 2
LONGEST_LIFE = 0.15  # seconds of saving, which is several rounds
PICTURE = np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8)


def save_forever(home: Path) -> None:
    artist, artwork = load_artist("kept"), open_painting(home / "export.png")
    print("ready", flush=True)
    for turn in itertools.count():
        fresh = replace(artwork, recipe=replace(artwork.recipe, seed=os.getpid() % 100_000 * 1000 + turn))
        print(favorites.keep(fresh, PICTURE).name, flush=True)
        save_artist(artist, force=True)
        with replacing(home / "export.png", force=True) as file:
            write_picture(file, PICTURE, document_chunks(fresh))
        if not session.remember(replace(artist), fresh, PICTURE):
            sys.exit("the session was not saved")


def kill_children(home: Path, count: int, rng: random.Random) -> set[str]:
    """The favorites that they reported as kept."""
    command = [sys.executable, "-m", "benchmarks.kills", "--child", str(home)]
    children = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(count)]
    try:
        for child in children:
            assert child.stdout
            child.stdout.readline()
        for child in children:
            time.sleep(rng.uniform(0, LONGEST_LIFE / count))
            if child.poll() is not None:
                raise RuntimeError("a child failed while saving")
            child.kill()
    finally:
        for child in children:
            child.kill()
    return {name for child in children for name in child.communicate()[0].split() if name.endswith(".png")}


def is_whole(path: Path) -> bool:
    try:
        if path.suffix == ".artist":
            return load_artist(path).name == "kept"
        with Image.open(path) as image:
            return open_painting(path).artist == "kept" and np.array_equal(image, PICTURE)
    except (PainterError, OSError):
        return False


def survey(kills: int) -> Row:
    from painter.api.paintings.painting import paint

    rng, damaged, lost, checked = random.Random(0), 0, 0, 0
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, PAINTER_HOME=folder):
        home = Path(folder)
        artist = replace(load_artist("ada-strip"), name="kept")
        artwork = paint(artist, seed=1, layout="weave")
        with replacing(home / "export.png") as file:
            write_picture(file, PICTURE, document_chunks(artwork))
        session.remember(artist, artwork, PICTURE)
        expected = {save_artist(artist), home / "export.png", *folders.state().glob("*.[ap]*")}
        for done in range(0, kills, CHILDREN):
            kept = kill_children(home, min(CHILDREN, kills - done), rng)
            wanted = expected | {folders.favorites() / name for name in kept}
            found = {path for path in wanted if path.exists()} | set(favorites.favorites())
            recalled = session.recall()
            lost += len(wanted - found) + (recalled is None or recalled.artwork is None)
            damaged += sum(not is_whole(path) for path in found)
            checked += len(found)
            for path in favorites.favorites():
                favorites.discard(path)
        drafts = len(list(home.rglob("*.part")))
    result = f"{damaged} damaged, {lost} lost, of {checked:,} files checked; {drafts} kills fell inside a write"
    return Row(f"{kills} kills during saves", result, "none damaged or lost", not damaged and not lost)


def measure() -> Iterator[Row]:
    yield survey(KILLS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=KILLS)
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        save_forever(arguments.child)
    row = survey(arguments.kills)
    print(f"{row.work}: {row.result}")
    sys.exit(0 if row.met else 1)
