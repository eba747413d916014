"""Lists the things in a painting, and edits them."""

from dataclasses import dataclass

import numpy as np

from painter.api.paintings.artwork import Artwork
from painter.api.paintings.attribution import as_painted
from painter.base.errors import PainterError
from painter.color.oklab import to_hex
from painter.model.artist import Artist
from painter.model.edit import Edit
from painter.model.painting import Painting, box_of


@dataclass(frozen=True)
class ThingSummary:
    id: str
    kind: str
    box: tuple[float, ...]  # left, top, right and bottom, as shares of the width and height
    color: str
    area: float  # the share of the canvas in which it shows


def things(painting: Painting) -> list[ThingSummary]:
    """Back to front. A painting of a photo or in a path layout has none, nor has one saved by release 0.1.0."""
    if painting.scene is None or not painting.has_things:
        return []
    from painter.scenes.things import thing_map

    shown, listed = thing_map(painting.scene), []
    for place, thing in enumerate(painting.scene.things):
        own = shown == place
        behind = own.any() and thing.is_scenery  # scenery runs on behind what is nearer
        box = box_of(own) if behind else thing.bounds / ((painting.aspect, 1) * 2)
        edges, color = tuple(np.clip(box, 0, 1).round(4).tolist()), to_hex(np.array(thing.color))
        listed.append(ThingSummary(thing.id, thing.kind, edges, color, round(float(own.mean()), 5)))
    return listed


def edit(painting: Painting, *edits: Edit, artist: Artist | None = None) -> Artwork:
    """The painting after these edits, in turn. Only a reroll needs the `artist`."""
    from painter.compose.editing import with_edit

    if artist and (own := as_painted(painting, artist)):
        artist = own
    elif artist and painting.artist_fingerprint:
        raise PainterError(f"this {artist.name} did not make the painting: its samples or colors differ")
    for each in edits:
        painting = with_edit(painting, each, artist)
    return Artwork.of(painting)
