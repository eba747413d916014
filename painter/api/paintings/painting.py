"""Paints a new picture, and tells what a recipe would give: its chain, its crop and the moods to choose from."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from painter.api.artists.matrices import ArtistOrMatrix, as_artist, new_chain
from painter.api.paintings.artwork import Artwork
from painter.base.arrays import Array
from painter.base.fields import filled_in
from painter.base.progress import Progress, part_of, quiet
from painter.compose.coloring import coloring_for
from painter.compose.compose import compose
from painter.compose.editing import with_edits
from painter.compose.mood import choose_mood
from painter.compose.sources import aspect_of, source_for
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.checks import check_names
from painter.model.recipe import Recipe, new_seed
from painter.readers.source import Picture
from painter.scenes.photo import crop_of

Photo = Picture | str | PathLike[str] | None
MOODS_TRIED = 13  # consecutive seeds give different moods until the artist has no more


def paint(
    artist: ArtistOrMatrix,
    recipe: Recipe | None = None,
    *,
    photo: Photo = None,
    progress: Progress = quiet,
    **settings: Any,
) -> Artwork:
    """A painting in the artist's colors and hand. `settings` are fields of `Recipe`; with no seed, it is a new one."""
    settings = {name: value for name, value in settings.items() if value is not None}
    check_names(Recipe, settings, "setting")
    recipe = replace(recipe or Recipe(seed=new_seed()), **with_files_read(settings))
    artist = as_artist(artist)
    painting = compose(artist, recipe, photo_pixels(photo), progress)
    return Artwork.of(with_edits(painting, recipe.edits, artist, progress))


def chain_for(artist: Artist, recipe: Recipe, photo: Photo = None) -> Chain:
    """The chain that this recipe samples."""
    if photo is None and not recipe.sketch:
        return coloring_for(source_for(artist, recipe).mood, recipe).chain
    return compose(artist, recipe, photo_pixels(photo)).chain  # it follows the picture's colors


def mood_chain(artist: Artist, recipe: Recipe, photo: Photo) -> Chain:
    """The chain of the recipe's mood, before anything is done to it for one painting."""
    return source_for(artist, recipe, photo_pixels(photo)).mood.chain


def list_moods(artist: Artist, photo: Photo) -> dict[str, list[str]]:
    """The moods of the first few seeds, each once, with their samples' names. The one that counts most is first.

    An artist that always paints from all its samples has none.
    """
    pixels = photo_pixels(photo)
    found: dict[str, list[str]] = {}
    for seed in map(str, range(MOODS_TRIED)):
        mood = choose_mood(artist, Recipe(mood=seed), pixels)
        names = [artist.samples[place].name for place in sorted(mood.places, key=lambda place: -mood.weights[place])]
        if names and names not in found.values():
            found[seed] = names
    return found


def with_files_read(settings: dict[str, Any]) -> dict[str, Any]:
    """A sketch may be given as a picture's file, and a palette as a file."""
    if isinstance(sketch := settings.get("sketch"), str | PathLike):
        from painter.readers.pictures.sketches import read_sketch

        settings = settings | {"sketch": read_sketch(Path(sketch))}
    if isinstance(palette := settings.get("palette"), PathLike) or (isinstance(palette, str) and "." in palette):
        from painter.readers.palettes import read_palette

        settings = settings | {"palette": read_palette(Path(palette))}
    return settings


def shown_crop(artist: Artist, recipe: Recipe, photo: Picture) -> tuple[float, ...]:
    """The left, top, right and bottom of the part of the photo that this recipe paints, as shares of it."""
    pixels = photo_pixels(photo)
    assert pixels is not None
    return crop_of(pixels, aspect_of(artist, recipe, pixels), recipe.photo_crop)


def warm_up(progress: Progress = quiet) -> None:
    """Loads the kernels that a painting needs, and compiles them on the first launch."""
    preparing = part_of(progress, 0, 2, "Preparing the brushes")
    painting = paint(new_chain("1/2 1/2; 1/2 1/2"), seed=0, layout="blocks", strokes=50, progress=preparing)
    progress(0.5, "Preparing the paint")
    painting.image((4, 3))


def photo_pixels(photo: Photo) -> Array | None:
    """8-bit sRGB, with an alpha channel if any of the photo is clear."""
    if not (photo := picture_of(photo)):
        return None
    if photo.opaque is None:
        return photo.pixels
    return np.dstack([filled_in(photo.pixels, photo.opaque), np.uint8(255) * photo.opaque])


def picture_of(photo: Photo) -> Picture | None:
    if photo is None or isinstance(photo, Picture):
        return photo
    from painter.readers.pictures.decoding import read_picture

    return read_picture(Path(photo), trim=False)
