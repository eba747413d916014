"""Changes to an artist's matrix, its colors, and which samples lend their forms. Each gives a new artist."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from painter.api.analysis import analyze
from painter.api.analysis.report import HeatMap, readable
from painter.api.artists.matrices import chain_of, new_chain
from painter.base.errors import require
from painter.color.names import parse_color
from painter.export.tables import TABLE_SUFFIXES, write_table
from painter.markov import edits
from painter.markov.chain import Chain
from painter.model.artist import Artist, Sample
from painter.model.palette import Palette
from painter.readers.paths import SEQUENCE_SUFFIXES, as_typed, name_of, naming
from painter.readers.reading import Reading


def with_probability(
    artist: Artist,
    source: str,
    target: str,
    probability: float,
    *,
    chain: Chain | None = None,
    keep: Iterable[str] = (),
) -> Artist:
    """Set the chance that `target` follows `source`, and rescale the rest of that row. The order returns to 1.

    `chain` is the one to start from, such as a painting's mood chain, if it is not the whole artist's.
    The cells of the states in `keep` are not rescaled.
    """
    chain = chain or artist.chain
    edited = edits.with_cell(chain, chain.place(source), chain.place(target), probability, [*map(chain.place, keep)])
    return replace(artist, order=1, edited_chain=edited)


def with_row(artist: Artist, source: str, probabilities: Sequence[float], *, chain: Chain | None = None) -> Artist:
    """Set a whole row, which must sum to 1. START's column may be left out. The order returns to 1."""
    chain = chain or artist.chain
    return replace(artist, order=1, edited_chain=edits.with_row(chain, chain.place(source), probabilities))


def with_color(artist: Artist, name: str, color: str) -> Artist:
    """Paint one state in another color: a name or a hex code."""
    palette, rgb = artist.palette, parse_color(color)
    require(rgb is not None, f"{color!r} is not a color; give a name, or a hex code such as #ffaa00")
    names = [each for each in (name, *palette.names) if each in palette.names and each.casefold() == name.casefold()]
    require(names, f"{artist.name} has no color named {name!r}; there are {', '.join(palette.names)}")
    return replace(artist, edited_palette=palette.updated(Palette((names[0],), np.array([rgb]))))


def with_forms(artist: Artist, places: Iterable[int], lend: bool | None) -> Artist:
    """The artist with these samples lending their forms, or not. None leaves it to Painter again."""
    require(lend in (True, False, None), f"lend is True, False or None, not {lend!r}")
    samples = list(artist.samples)
    for place in places:
        sample = artist.sample_at(place)
        able = sample.features and sample.forms and (sample.forms.art or sample.features.usable.any())
        require(able or not lend, f"{sample.name} has no forms to lend")
        samples[place] = with_choice(sample, lend)
    return replace(artist, samples=tuple(samples))


def with_choice(sample: Sample, lend: bool | None) -> Sample:
    if not (sample.features and sample.forms):
        return sample
    return replace(sample, features=replace(sample.features, forms=replace(sample.forms, chosen=lend)))


def with_matrix(
    artist: Artist | None,
    matrix: Any,
    *,
    states: Sequence[str] | None = None,
    chain: Chain | None = None,
    encoding: str | None = None,
) -> Artist:
    """Use a matrix: a CSV file, an array or a chain. With no artist, it makes one that has no samples.

    The matrix has the artist's states, or those of some of its samples, as a painting's matrix does, or of `chain`.
    An array has them in the order of `artist.chain.states`, unless `states` names its rows.
    The order returns to 1.
    """
    if isinstance(matrix, str | Path):
        from painter.readers.text.matrix import read_matrix

        names, rows, account = read_matrix(path := Path(matrix), Reading(encoding=encoding).encoding)
        with naming(path):
            edited = with_matrix(artist, Chain.from_matrix(rows, states or names), chain=chain)
        name = artist.name if artist else name_of(path)
        return replace(edited, name=name, accounts=(f"{as_typed(path.name)}: {account}",))
    if artist is None:
        return new_chain(matrix, states)
    given = chain_of(matrix, states, (chain or artist.chain).states)
    base = chain if chain and set(chain.states) == set(given.states) else _counted_over(artist, given.names)
    return replace(artist, order=1, edited_chain=edits.with_rows(base, given))


def is_matrix_file(path: Path) -> bool:
    from painter.readers.sources import holds_matrix

    return path.suffix.lower() in SEQUENCE_SUFFIXES and path.is_file() and holds_matrix(path)


def _counted_over(artist: Artist, names: tuple[str, ...]) -> Chain:
    """The chain of the samples that use just these colors, if there are such; otherwise the whole artist's."""
    wanted = {name.casefold() for name in names}
    named = np.array([*(name.casefold() in wanted for name in artist.palette.names), True])  # the last is for a gap
    weights = [] if named.all() else [sample.weight * named[sample.states].all() for sample in artist.samples]
    if any(weights) and len((some := artist.chain_of(weights)).names) == len(names):
        return some
    return artist.learned_chain if artist.samples else artist.chain


def without_edits(artist: Artist) -> Artist:
    """The artist as learned. One that is only a matrix keeps it."""
    return replace(artist, edited_palette=None, edited_chain=None if artist.samples else artist.edited_chain)


def is_edited(artist: Artist) -> bool:
    return artist.edited_palette is not None or (bool(artist.samples) and artist.edited_chain is not None)


def order_notice(before: Artist, after: Artist) -> str | None:
    """What to tell a user whose edit has dropped the chain's longer memory, or whose new order has dropped an edit."""
    if before.order == after.order or before.edited_chain is after.edited_chain:
        return None
    if after.edited_chain is None:
        return f"Order {after.order} is counted afresh from the samples, so the edited matrix is no longer used."
    return f"A square matrix remembers only one step, so the chain has gone from order {before.order} to order 1."


def save_matrix(chain: Chain, path: str | Path, force: bool = False) -> None:
    """As CSV that `with_matrix` reads back unchanged, or as LaTeX. At order 2 and up, it is the pairwise summary."""
    suffix = Path(path).suffix.lower()
    require(suffix in TABLE_SUFFIXES, f"cannot write {path}: a matrix is saved as .csv, or as .tex for LaTeX")
    cells = readable(analyze(chain).fractions, chain.matrix) if suffix == ".tex" else chain.matrix
    write_table(HeatMap("", chain.states, chain.states, cells).numbers(), path, force)
