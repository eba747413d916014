"""Lists an artist's moods: the small groups of samples, alike in color, from which a painting can take its chain."""

from dataclasses import dataclass

from painter.api.paintings.painting import Photo, photo_pixels
from painter.compose.mood import choose_mood
from painter.model.artist import Artist
from painter.model.recipe import Recipe

SEEDS_TRIED = 13  # consecutive seeds give different moods until the artist has no more


@dataclass(frozen=True)
class MoodListing:
    mood: str  # what `Recipe.mood` takes
    samples: tuple[str, ...]  # their names, the one that counts most first


def list_moods(artist: Artist, photo: Photo = None) -> list[MoodListing]:
    """The moods of the first few seeds, each once. An artist that always paints from all its samples has none."""
    pixels = photo_pixels(photo)
    found: dict[tuple[int, ...], MoodListing] = {}
    for seed in map(str, range(SEEDS_TRIED)):
        mood = choose_mood(artist, Recipe(mood=seed), pixels)
        if places := tuple(sorted(mood.places, key=lambda place: -mood.weights[place])):
            found.setdefault(places, MoodListing(seed, tuple(artist.samples[place].name for place in places)))
    return list(found.values())
