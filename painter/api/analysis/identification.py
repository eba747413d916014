"""Who painted this? Ranks artists by how likely their chains make the steps of a picture or a sequence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, overload

import numpy as np

from painter.api.analysis import analyze
from painter.api.analysis.shared_states import SharedStates, has_pictures, laid_over
from painter.api.artists.matrices import ArtistOrMatrix, as_artist
from painter.base.arrays import Array
from painter.base.display import Displayed
from painter.base.errors import PainterError
from painter.base.progress import Progress, quiet
from painter.markov.chain import Chain
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.sample import GAP, Sample
from painter.readers.kinds import is_picture
from painter.readers.paths import name_of, path_of

SHARED_COLORS = 64
ADDED = 1  # to every count (Laplace), so that no step is impossible
GIVEN_STEPS = 1_000  # what each row of a typed or edited matrix counts as
TIED_BITS = 1e-9


class Candidate(NamedTuple):
    artist: str
    bits: float  # of surprise for each step, by the artist's chain: the fewer, the likelier
    share_bits: float  # the same by the artist's color shares alone, with no regard to order


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Displayed, Sequence[Candidate]):
    """The candidates, the likeliest first."""

    work: str
    steps: int
    states: int
    candidates: tuple[Candidate, ...]

    @overload
    def __getitem__(self, place: int) -> Candidate: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Candidate]: ...
    def __getitem__(self, place: int | slice) -> Candidate | Sequence[Candidate]:
        return self.candidates[place]

    def __len__(self) -> int:
        return len(self.candidates)

    def __repr__(self) -> str:
        return f"<Ranking: {', '.join(f'{each.artist} {each.bits:.2f} bits' for each in self)}>"

    @property
    def summary(self) -> str:
        best = self[0]
        tied = [each.artist for each in self if each.bits - best.bits < TIED_BITS]
        said = f"{' and '.join(tied)} tie" if len(tied) > 1 else f"Of these, {best.artist} is likeliest"
        said += f" for {self.work}, at {best.bits:.2f} bits of surprise a step over {self.steps:,} steps."
        if best.bits > np.log2(self.states) - TIED_BITS:
            said += " That is no better than blind guessing, so it is probably by none of them."
        return said

    @property
    def smoothing(self) -> str:
        return (
            f"Every count among the {self.states} shared states has {ADDED} added, so an unseen step is unlikely but "
            f"not impossible. Each row of a typed or edited matrix counts as {GIVEN_STEPS:,} steps."
        )


def identify(work: Any, artists: Sequence[ArtistOrMatrix], progress: Progress = quiet, **reading: Any) -> Ranking:
    """`work` is a painting, or anything that `learn` takes: a picture, a sequence file or a list of states."""
    if not len(artists):
        raise PainterError("name at least one artist to choose from")
    known, unknown = tuple(map(as_artist, artists)), _as_samples(work, progress, reading)
    painted = isinstance(work, Painting) or (isinstance(work, str | Path) and is_picture(path_of(work)))
    if painted or has_pictures(unknown) or (any(map(has_pictures, known)) and analyze(unknown).colored):
        shared, tallies = _by_color(known)
    else:
        shared, tallies = _by_name(known, unknown)
    names = shared.palette.names
    steps = _counts(shared.chain_of(unknown), names)
    if not steps.any():
        raise PainterError(f"{unknown.name} has no two states in a row, so there is no step to judge it by")
    candidates = [
        Candidate(artist.name, _bits(steps, counts), _bits(steps, counts.sum(0, keepdims=True)))
        for artist, counts in zip(known, tallies, strict=True)
    ]
    ranked = tuple(sorted(candidates, key=lambda candidate: candidate.bits))
    return Ranking(unknown.name, round(steps.sum()), len(names), ranked)


@lru_cache(maxsize=1)
def _by_color(artists: tuple[Artist, ...]) -> tuple[SharedStates, list[Array]]:
    """The work has no say in the palette, so the same counts serve for the next work."""
    shared = SharedStates.colored(artists, SHARED_COLORS)
    return shared, [_counts(shared.chain_of(artist), shared.palette.names) for artist in artists]


def _by_name(artists: tuple[Artist, ...], work: Artist) -> tuple[SharedStates, list[Array]]:
    """An artist learned from pictures has counted none of a record's named states."""
    shared = SharedStates.named([*(artist for artist in artists if not has_pictures(artist)), work])
    names = shared.palette.names
    return shared, [
        np.zeros((len(names),) * 2) if has_pictures(a) else _counts(shared.chain_of(a), names) for a in artists
    ]


def _as_samples(work: Any, progress: Progress, reading: dict[str, Any]) -> Artist:
    """One of Painter's own files holds its strokes in order, so it needs no tracing."""
    from painter.api.artists.learning import learn
    from painter.store.document import holds_painting, read_painting

    if isinstance(work, str | Path) and is_picture(path := path_of(work)) and holds_painting(path):
        return _strokes_of(read_painting(path), name_of(path))
    if isinstance(work, Painting):
        return _strokes_of(work, "this painting")
    return learn(work, name=None if isinstance(work, str | Path) else "this sequence", progress=progress, **reading)


def _strokes_of(painting: Painting, name: str) -> Artist:
    painting = painting.part()  # its retouches sample other matrices
    states = np.insert(painting.state.astype(np.int16), np.flatnonzero(np.diff(painting.walk)) + 1, GAP)
    return Artist(name, painting.palette, (Sample(name, states),))


def _counts(chain: Chain, names: Sequence[str]) -> Array:
    """Of the steps from one shared state to another. START and END are left out, as not every chain has them."""
    return laid_over(names, chain.states, chain.counts if chain.fitted else GIVEN_STEPS * chain.matrix)


def _bits(steps: Array, counts: Array) -> float:
    chances = (counts + ADDED) / (counts + ADDED).sum(1, keepdims=True)
    return float((steps * np.log2(1 / chances)).sum() / steps.sum())
