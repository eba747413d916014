"""Finds or learns the artist and the samples that a command names, and tells the user what was passed over."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from painter.api.artists.library import LISTED, hides_listed, load_artist
from painter.base.errors import PainterError, require
from painter.cli import unused
from painter.cli.terminal import note, progress_bar
from painter.readers.paths import PICTURE_SUFFIXES, SEQUENCE_SUFFIXES, as_typed, path_of

if TYPE_CHECKING:
    from painter.model.artist import Artist
    from painter.model.painting import Painting

BY_NUMBER, BY_NAME = "number:", "name:"  # before a word, these say which is meant
SAVE_IT = "; if it was read with options such as --colors, save it that way with `painter learn`"
CANDIDATES = 8  # that one message names


def artist_from(name: str, reading: dict[str, Any], matrix: Path | None = None) -> Artist:
    artist = loaded(name, reading)
    artist = artist if matrix is None else with_matrix_file(artist, matrix, reading)
    unused.check_reading(reading, artist)
    return artist


def loaded(name: str, reading: dict[str, Any]) -> Artist:
    if hides_listed(name):
        note(f"Reading ./{name}; for the listed artist of that name, write {LISTED}{name}")
    with progress_bar() as progress:
        artist = load_artist(name, progress=progress, **reading)
    report_reading(artist)
    return artist


def own_artist(painting: Painting, name: str | None, purpose: str) -> Artist:
    """The artist who made a saved painting: the one named, or else one that is known. Never just a namesake."""
    from painter.api.paintings.attribution import as_painted, find_artist, with_edits_of

    if name is None:
        if found := find_artist(painting):
            return found
        raise PainterError(
            f"{purpose} needs the {painting.artist} that made this painting, and no bundled, saved or recent artist "
            "has the same samples; give its file with --artist"
        )
    if found := as_painted(painting, given := artist_from(name, {})):
        return found
    differs = f"{name} did not make this painting: its samples or colors differ. Give another --artist{SAVE_IT}"
    require(not painting.artist_fingerprint, differs)
    note(f"{name} does not give this painting's chain, so its part will differ from the rest")
    return with_edits_of(painting, given)


def with_matrix_file(artist: Artist | None, matrix: Path, reading: dict[str, Any]) -> Artist:
    from painter.api.artists.editing import order_notice, with_matrix

    edited = with_matrix(artist, matrix, encoding=reading.get("encoding"))
    note(f"Read {edited.accounts[-1]}")
    if artist and (notice := order_notice(artist, edited)):
        note(notice)
    return edited


def report_chain(artist: Artist) -> None:
    from painter.api.analysis import analyze
    from painter.api.analysis.words import notices

    for notice in notices(analyze(artist)):
        note(notice)


def report_reading(artist: Artist) -> None:
    """What was read from text, and the files that were left out."""
    for account in artist.accounts:
        note(f"Read {account}")
    for each in artist.skipped:
        note(f"Skipped {each.file}: {each.reason}")


def place_of(artist: Artist, word: str) -> int:
    """A sample's number from 1, its name, or its file. A word that could mean two is refused, never guessed at."""
    number, name = word.removeprefix(BY_NUMBER), as_typed(word.removeprefix(BY_NAME))
    places = [place for place, each in enumerate(artist.samples) if str(place + 1) == number or each.name == name]
    places = places or _from_file(artist, word)
    require(places, f"{artist.name} has no sample {word!r}; `painter samples` lists the names and numbers")
    require(len(places) == 1, f"{word!r} could mean {len(places)} samples; give {_choices(artist, places)}")
    return places[0]


def _choices(artist: Artist, places: list[int]) -> str:
    return " or ".join(f"{BY_NUMBER}{place + 1} (named {artist.samples[place].name})" for place in places[:CANDIDATES])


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
