"""Writes one small file of each stored format's current version, and a record of the values that it holds.

Run it once for each new version. Older files stay as they are: every later release must open them.
"""

import hashlib
import json
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent


def values_of(value, place=""):
    """Every value inside, by its place. An array is given by its type, shape and digest."""
    if is_dataclass(value):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, tuple) and value and is_dataclass(value[0]):
        parts = dict(enumerate(value))
    elif isinstance(value, np.ndarray):
        return {place: f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()[:16]}"}
    else:
        return {place: list(value) if isinstance(value, tuple) else value}
    return {key: leaf for name, part in parts.items() for key, leaf in values_of(part, f"{place}/{name}").items()}


def main():
    from dataclasses import replace

    from painter.api.artists.learning import learn
    from painter.api.paintings.painting import paint
    from painter.model.palette import Palette
    from painter.readers.source import Picture, Record
    from painter.store.document import PAINTING
    from painter.store.profile import PROFILE, write_profile

    colors = np.array([[[230, 200, 60], [40, 70, 160]], [[190, 50, 40], [30, 110, 70]]], np.uint8)
    picture = Picture("quarters.png", colors.repeat(24, 0).repeat(32, 1))
    record = Record(Palette(("red", "青"), [[255, 0, 0], [0, 0, 255]]), ("line",), (np.array([0, 1, 1, -1, 0, 1]),))
    artist = learn(picture, record, name="Zoë", order=2, colors=6)
    artwork = paint(artist, seed=7, layout="shapes", medium="flat", strokes=60, mood="all")
    artist = replace(artist, edited_palette=artist.palette, edited_chain=artist.chain)
    profile, painting = HERE / f"profile-{PROFILE.version}.artist", HERE / f"painting-{PAINTING.version}.png"
    for path, value in ((profile, artist), (painting, artwork)):
        if path.exists():
            continue
        write_profile(artist, path) if value is artist else artwork.save(path, size=(160, 120))
        lines = [f"{json.dumps(place)}: {json.dumps(leaf)}" for place, leaf in values_of(value).items()]
        path.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
