"""Finds the samples that a user names. A word that could mean more than one is refused, never guessed at."""

from collections.abc import Iterable

from painter.base.errors import require
from painter.model.artist import Artist
from painter.readers.kinds import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES
from painter.readers.paths import as_typed, path_of

BY_NUMBER, BY_NAME = "number:", "name:"
LISTED = 8  # candidates that one message names


def places_of(artist: Artist, words: Iterable[str]) -> tuple[int, ...]:
    """Each word is a sample's number from 1, its name, or its file. `number:2` and `name:2` say which is meant."""
    return tuple(_place_of(artist, word) for word in words)


def _place_of(artist: Artist, word: str) -> int:
    number, name = word.removeprefix(BY_NUMBER), as_typed(word.removeprefix(BY_NAME))
    places = [place for place, each in enumerate(artist.samples) if str(place + 1) == number or each.name == name]
    places = places or _from_file(artist, word)
    require(places, f"{artist.name} has no sample {word!r}; `painter samples` lists the names and numbers")
    require(len(places) == 1, f"{word!r} could mean {len(places)} samples; give {_choices(artist, places)}")
    return places[0]


def _choices(artist: Artist, places: list[int]) -> str:
    return " or ".join(f"{BY_NUMBER}{place + 1} (named {artist.samples[place].name})" for place in places[:LISTED])


def _from_file(artist: Artist, word: str) -> list[int]:
    """A profile holds no folders or extensions, so a file that is at hand is matched by what it holds."""
    path = path_of(word)
    named = {place: each.features for place, each in enumerate(artist.samples) if each.name == as_typed(path.stem)}
    if not named or path.suffix.lower() not in (*PICTURE_SUFFIXES, *SEQUENCE_SUFFIXES):
        return []
    advice = f"give {_choices(artist, list(named))}"
    if not path.is_file():
        require(path.name == word, f"{word}: there is no such file to compare; {advice}")
        return list(named)
    if path.suffix.lower() in SEQUENCE_SUFFIXES:  # how it was read is not known, so it cannot be compared
        return [place for place in named if not named[place]]
    from painter.api.artists.learning import learn
    from painter.readers.pictures.copies import originals

    given = learn(path).samples[0].features
    same = [place for place, features in named.items() if features and given and originals([features, given])[1] == 0]
    require(same, f"{path} is not the picture that has that name here; {advice}")
    return same
