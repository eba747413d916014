"""Finds the artist of a saved painting or a recipe. Names repeat, so an artist is known by its content."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from painter.api.artists.library import list_artists, load_artist
from painter.api.history.session import open_artist, recent_artists
from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.store import folders


@dataclass(frozen=True)
class ParsedRecipe:
    """What a recipe's text holds."""

    recipe: Recipe
    artist: str = ""
    artist_fingerprint: str = ""
    photo: bool = False  # whether it was painted from one
    edited_palette: Palette | None = None
    edited_chain: Chain | None = None


Source = Painting | ParsedRecipe


def is_by(source: Source, artist: Artist) -> bool:
    """Whether this artist, as it stands, made it. A recipe with no fingerprint has only a name to go by."""
    if source.artist_fingerprint:
        return source.artist_fingerprint == artist.fingerprint
    if isinstance(source, ParsedRecipe):
        return source.artist in ("", artist.name)
    return with_edits_of(source, artist) is artist and _gives_chain(artist, source)


def as_painted(source: Source, artist: Artist) -> Artist | None:
    """The artist with the edits, order and tokens that it had when it made this; None if it is another artist."""
    if is_by(source, edited := with_edits_of(source, artist)):
        return edited
    readings = product(range(1, limits.ORDER + 1), (True, False))
    versions = (replace(edited, order=order, tokens=tokens) for order, tokens in readings)
    return next((version for version in versions if is_by(source, version)), None)


def find_artist(source: Source, at_hand: Artist | None = None, progress: Progress = quiet) -> Artist | None:
    """Its own artist, if that is at hand, bundled, saved, recent, or in a folder of that name."""
    return next(
        filter(None, (as_painted(source, each) for each in _candidates(source.artist, at_hand, progress))), None
    )


def _candidates(name: str, at_hand: Artist | None, progress: Progress) -> Iterator[Artist]:
    if at_hand:
        yield at_hand
    listed = list_artists()
    named = [each.path for each in listed + recent_artists() if each.name in (name, folders.file_stem(name))]
    for place in dict.fromkeys([*named, name, *(each.path for each in listed if not each.bundled)]):
        with suppress(PainterError):
            yield open_artist(place, progress) if isinstance(place, Path) else load_artist(name, progress)


def with_edits_of(source: Source, artist: Artist) -> Artist:
    """The artist with the palette and matrix that a painting was made with, as far as they still fit."""
    palette, chain = source.edited_palette, source.edited_chain
    if isinstance(source, Painting) and source.hand is None:
        palette, chain = _edits_seen_in(source, artist)
    if palette is not None and palette.names != artist.palette.names:
        palette = None
    if not artist.samples or (chain is not None and not set(chain.names) <= set(artist.palette.names)):
        chain = artist.edited_chain
    edited = replace(artist, edited_palette=palette, edited_chain=chain, order=chain.order if chain else artist.order)
    return artist if edited.fingerprint == artist.fingerprint else edited


def _edits_seen_in(painting: Painting, artist: Artist) -> tuple[Palette | None, Chain | None]:
    """Format version 1 did not store an artist's edits, but they show in the painting's own palette and chain."""
    if not set(painting.palette.names) <= set(artist.palette.names):
        return artist.edited_palette, artist.edited_chain
    rgb = artist.palette.rgb.copy()
    rgb[artist.palette.indices(painting.palette.names)] = painting.palette.rgb
    if painting.recipe.changes_matrix and not painting.chain.fitted:  # that hides any edit
        return Palette(artist.palette.names, rgb), artist.edited_chain
    return Palette(artist.palette.names, rgb), None if painting.chain.fitted else painting.chain


def _gives_chain(artist: Artist, painting: Painting) -> bool:
    """For a painting with no fingerprint: whether its chain's counts are a weighted sum of its mood's samples'."""
    chain, known = painting.chain, len(painting.palette.hex.items() & artist.palette.hex.items())
    if max(painting.mood, default=-1) >= len(artist.samples) or (chain.fitted and chain.order != artist.order):
        return False
    if not artist.samples and not (painting.recipe.changes_matrix or painting.recipe.asks_for_colors):
        return chain.states == artist.chain.states and np.allclose(chain.matrix, artist.chain.matrix)
    if artist.edited_chain or not chain.counts.any():  # it was mixed for one painting, so only its colors can tell
        return 2 * known > len(painting.palette)
    if known < len(painting.palette) or chain.tokens != artist.tokens:
        return False
    samples = [Chain.fit([artist.samples[place].states], artist.palette.names) for place in painting.mood]
    parts = np.column_stack([_counts(each, artist.palette) for each in samples or [artist.learned_chain]])
    counts = _counts(chain, artist.palette)
    return np.allclose(parts @ np.linalg.lstsq(parts, counts)[0], counts, atol=1e-6)


def _counts(chain: Chain, palette: Palette) -> Array:
    counts, places = np.zeros((len(palette), len(palette))), palette.indices(chain.names)
    counts[np.ix_(places, places)] = chain.counts[chain.inner, chain.inner]
    return counts.ravel()
