"""Finds the samples that a user names. A word that could mean more than one is refused, never guessed at."""

from collections.abc import Iterable
from pathlib import Path

from painter.base.errors import PainterError
from painter.model.artist import Artist
from painter.readers.kinds import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES
from painter.readers.paths import as_typed, path_of

BY_NUMBER, BY_NAME = "number:", "name:"
LISTED = 8  # candidates that one message names


def places_of(artist: Artist, words: Iterable[str]) -> tuple[int, ...]:
    """Each word is a sample's number from 1, its name, or its file. `number:2` and `name:2` say which is meant."""
    return tuple(_place_of(artist, word) for word in words)


def _place_of(artist: Artist, word: str) -> int:
    places = sorted({*_numbered(artist, word), *_named(artist, word.removeprefix(BY_NAME))})
    places = places or _from_file(artist, word)
    if not places:
        raise PainterError(f"{artist.name} has no sample {word!r}; `painter samples` lists the names and numbers")
    if len(places) > 1:
        raise PainterError(f"{word!r} could mean {len(places)} samples; give {_choices(artist, places)}")
    return places[0]


def _choices(artist: Artist, places: list[int]) -> str:
    return " or ".join(f"{BY_NUMBER}{place + 1} (named {artist.samples[place].name})" for place in places[:LISTED])


def _numbered(artist: Artist, word: str) -> list[int]:
    number = word.removeprefix(BY_NUMBER)
    return [place for place in range(len(artist.samples)) if str(place + 1) == number]


def _named(artist: Artist, name: str) -> list[int]:
    typed = as_typed(name)
    return [place for place, sample in enumerate(artist.samples) if sample.name == typed]


def _from_file(artist: Artist, word: str) -> list[int]:
    """A profile holds no folders or extensions, so a file that is at hand is matched by what it holds."""
    path = path_of(word)
    places = _named(artist, path.stem) if path.suffix.lower() in (*PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES) else []
    if places and path.is_file():
        return _holding_the_same(artist, places, path)
    if places and path.name != word:
        raise PainterError(f"{word}: there is no such file to compare; give {_choices(artist, places)}")
    return places


def _holding_the_same(artist: Artist, places: list[int], path: Path) -> list[int]:
    from painter.api.artists.learning import learn
    from painter.readers.pictures.copies import originals

    if path.suffix.lower() in SEQUENCE_SUFFIXES:  # how it was read is not known, so it cannot be compared
        return [place for place in places if not artist.samples[place].features]
    given = learn(path).samples[0].features
    pictures = {place: features for place in places if (features := artist.samples[place].features)}
    same = [place for place, features in pictures.items() if given and originals([features, given])[1] == 0]
    if not same:
        raise PainterError(f"{path} is not the picture that has that name here; give {_choices(artist, places)}")
    return same
