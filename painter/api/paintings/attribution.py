"""Finds the artist of a saved painting or a recipe. Names repeat, so an artist is known by its content."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from painter.api.artists.library import list_artists, load_artist
from painter.api.history.session import open_artist, recent_artists
from painter.base import limits
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.markov.chain import Chain, laid_over
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.store import folders


class ParsedRecipe(NamedTuple):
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
    edited, readings = with_edits_of(source, artist), product(range(1, limits.ORDER + 1), (True, False))
    others = (replace(edited, order=order, tokens=tokens) for order, tokens in readings)
    return edited if is_by(source, edited) else next((each for each in others if is_by(source, each)), None)


def find_artist(source: Source, at_hand: Artist | None = None, progress: Progress = quiet) -> Artist | None:
    """Its own artist, if that is at hand, bundled, saved, recent, or in a folder of that name."""
    if at_hand and (found := as_painted(source, at_hand)):
        return found
    name, listed = source.artist, list_artists()
    named = [each.path for each in listed + recent_artists() if each.name in (name, folders.file_stem(name))]
    for place in dict.fromkeys([*named, name, *(each.path for each in listed if not each.bundled)]):
        with suppress(PainterError):
            artist = open_artist(place, progress) if isinstance(place, Path) else load_artist(name, progress)
            if found := as_painted(source, artist):
                return found
    return None


def with_edits_of(source: Source, artist: Artist) -> Artist:
    """The artist with the palette and matrix that a painting was made with, as far as they still fit."""
    palette, chain = source.edited_palette, source.edited_chain
    if isinstance(source, Painting) and source.hand is None:
        palette, chain = _edits_seen_in(source, artist)
    if palette and palette.names != artist.palette.names:
        palette = None
    if not artist.samples or (chain and not set(chain.names) <= set(artist.palette.names)):
        chain = artist.edited_chain
    edited = replace(artist, edited_palette=palette, edited_chain=chain, order=chain.order if chain else artist.order)
    return artist if edited.fingerprint == artist.fingerprint else edited


def _edits_seen_in(painting: Painting, artist: Artist) -> tuple[Palette | None, Chain | None]:
    """Format version 1 did not store an artist's edits, but they show in the painting's own palette and chain."""
    if not set(painting.palette.names) <= set(artist.palette.names):
        return artist.edited_palette, artist.edited_chain
    edit = artist.edited_chain if painting.recipe.changes_matrix else painting.chain  # such a setting hides any edit
    return artist.palette.updated(painting.palette), None if painting.chain.fitted else edit


def _gives_chain(artist: Artist, painting: Painting) -> bool:
    """For a painting with no fingerprint: whether its chain's counts are a weighted sum of its mood's samples'."""
    chain, own, recipe, names = painting.chain, artist.chain, painting.recipe, artist.palette.names
    known = len(painting.palette.hex.items() & artist.palette.hex.items()) / len(painting.palette)
    if max(painting.mood, default=-1) >= len(artist.samples) or (chain.fitted and chain.order != own.order):
        return False
    if not (artist.samples or recipe.changes_matrix or recipe.asks_for_colors):
        return chain.states == own.states and np.allclose(chain.matrix, own.matrix)
    if not (artist.samples and chain.counts.any()):  # it was mixed for one painting, so only its colors can tell
        return known > 0.5
    if known < 1 or chain.tokens != artist.tokens:
        return False
    # An edited matrix keeps the counts of whichever mood it was made in.
    places = range(len(artist.samples)) if artist.edited_chain and artist.inferred else painting.mood
    parts = [Chain.fit([artist.samples[place].states], names, tokens=False) for place in places]
    tallies = np.column_stack(
        [laid_over(names, each.states, each.counts).ravel() for each in (chain, artist.learned_chain, *parts)]
    )
    counts, basis = tallies[:, 0], tallies[:, 1:]
    return np.allclose(basis @ np.linalg.lstsq(basis, counts)[0], counts, atol=1e-6)
