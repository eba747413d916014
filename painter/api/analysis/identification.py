"""Who painted this? Ranks artists by how likely their chains make the steps of a picture or a sequence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from painter.api.analysis import analyze
from painter.api.analysis.comparison import SharedStates, has_pictures
from painter.api.analysis.numbers import several
from painter.api.analysis.report import Column, Kind, Section, Table, as_json
from painter.api.analysis.words import joined
from painter.api.artists.matrices import ArtistOrMatrix, as_artist
from painter.base.arrays import Array
from painter.base.display import Displayed
from painter.base.errors import PainterError, require
from painter.base.progress import Progress, quiet
from painter.markov.chain import laid_over
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.sample import GAP, Sample
from painter.readers.kinds import is_picture
from painter.readers.paths import name_of, path_of

SHARED_COLORS = 64
GIVEN_STEPS = 1_000  # what each row of an edited matrix counts as
CLEAR_ODDS = 19  # to 1, by which a chain must beat the rest at a sequence
CLEAR_BITS = 0.25  # a step, by which it must at a picture, whose steps are far from independent. Right 9 times in 10
LIKELIEST, TOO_CLOSE, NONE = "likeliest", "too close to call", "none of these"


class Candidate(NamedTuple):
    artist: str
    bits: float  # of surprise for each step, by the artist's chain: the fewer, the likelier. Infinite if ruled out
    share_bits: float  # the same by the artist's color shares alone, with no regard to order


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Displayed, Sequence[Candidate]):
    """The candidates, the likeliest first."""

    work: str
    steps: int
    states: int
    candidates: tuple[Candidate, ...]
    pictured: bool  # or else its states were matched by name
    unseen: int  # of the steps of a sequence, how many have probability 0 in the first candidate's matrix

    def __getitem__(self, place: Any) -> Any:
        return self.candidates[place]

    def __len__(self) -> int:
        return len(self.candidates)

    def __repr__(self) -> str:
        return f"<Ranking: {', '.join(f'{each.artist} {each.bits:.2f} bits' for each in self)}>"

    @property
    def verdict(self) -> str:
        return self._judged()[0]

    @property
    def summary(self) -> str:
        return self._judged()[1]

    def _judged(self) -> tuple[str, str]:
        best, clear = self[0], max(np.log2(CLEAR_ODDS) / self.steps, CLEAR_BITS * self.pictured)
        score = f"{self.work}, at {best.bits:.2f} bits of surprise a step over {several(self.steps, 'step')}"
        if np.isinf(best.bits):
            return NONE, f"None of these could have made {self.work}."
        if self.unseen:
            zeros = f"its matrix gives {self.unseen:,} of those steps probability 0"
            return NONE, f"None of these fits as it stands. {best.artist} is nearest to {score}, but {zeros}."
        if best.bits > np.log2(self.states) + (-clear if self.pictured else clear):
            return NONE, f"None of these fits. {best.artist} is nearest to {score}; a blind guess does about as well."
        if rivals := [each.artist for each in self[1:] if each.bits - best.bits < clear]:
            near = f"{joined(rivals)} {'is' if len(rivals) == 1 else 'are'} within {clear:.2g} bits of that"
            return TOO_CLOSE, f"Too close to call. {best.artist} is first for {score}, but {near}."
        lead = f" It leads by {self[1].bits - best.bits:.2g} bits." if self[1:] and self[1].bits < np.inf else ""
        return LIKELIEST, f"Of these, {best.artist} is likeliest for {score}.{lead} It may still be by someone else."

    def section(self) -> Section:
        def written(bits: float) -> str:
            return "ruled out" if np.isinf(bits) else f"{bits:.3f}"

        artists, bits, share_bits = zip(*self, strict=True)
        columns = [
            Column("Artist", artists, Kind.WORDS),
            Column("Surprise", bits, Kind.BARS, written, "in bits a step"),
            Column("By shares alone", share_bits, written=written),
        ]
        foot = (
            f"Each count among the {self.states} shared states has 1 added, but a typed matrix is taken as it is. A "
            "chain is ruled out if it cannot take some step, or if its samples are of another kind than the work."
        )
        return Section("Who painted this?", self.summary, [[Table(columns)]], foot)

    def report(self) -> list[dict[str, Any]]:
        """All that `painter identify --json` prints."""
        return as_json([each._asdict() | {"verdict": None if at else self.verdict} for at, each in enumerate(self)])


def identify(work: Any, artists: Sequence[ArtistOrMatrix], progress: Progress = quiet, **reading: Any) -> Ranking:
    """`work` is a painting, or anything that `learn` takes: a picture, a sequence file or a list of states."""
    require(len(artists), "name at least one artist to choose from")
    require(reading.get("order", 1) == 1, "artists are ranked by single steps, so there is no order to choose")
    known, (unknown, painted) = tuple(map(as_artist, artists)), _as_samples(work, progress, reading)
    traced = has_pictures(unknown)
    named = any(set(unknown.chain.names) <= set(each.palette.names) for each in known if not has_pictures(each))
    if pictured := painted or traced or (any(map(has_pictures, known)) and analyze(unknown).colored and not named):
        able = tuple(artist for artist in known if not traced or (artist.samples and analyze(artist).colored))
        shared = _shared_colors(able or known, reading.get("colors") or SHARED_COLORS)
    else:  # an artist learned from pictures has none of a record's named states
        able = tuple(artist for artist in known if not has_pictures(artist))
        shared = SharedStates.named([*able, unknown])
    steps = _counts(unknown, shared)[0]
    require(steps.any(), f"{unknown.name} has no two states in a row, so there is no step to judge it by")

    def judged(artist: Artist) -> tuple[Candidate, int]:
        if artist not in able:
            return Candidate(artist.name, np.inf, np.inf), 0
        (counts, amounts), added = _counts(artist, shared), bool(artist.samples)
        candidate = Candidate(artist.name, _bits(steps, counts + added), _bits(steps, amounts[None] + 1))
        return candidate, 0 if pictured else round(steps[counts == 0].sum())

    ranked, unseen = zip(*sorted(map(judged, known), key=lambda pair: pair[0].bits), strict=True)
    return Ranking(unknown.name, round(steps.sum()), len(steps), ranked, pictured, unseen[0])


_shared_colors = lru_cache(maxsize=1)(SharedStates.colored)  # the work has no say, so they serve for the next work


def _as_samples(work: Any, progress: Progress, reading: dict[str, Any]) -> tuple[Artist, bool]:
    """Also whether it is Painter's own, which holds its strokes in order and so needs no tracing."""
    from painter.api.artists.learning import learn
    from painter.store.document import holds_painting, read_painting

    name, filed = "this painting", isinstance(work, str | Path)
    if filed and is_picture(path := path_of(work)) and holds_painting(path):
        work, name = read_painting(path), name_of(path)
    if not isinstance(work, Painting):
        return learn(work, name=None if filed else "this sequence", progress=progress, **reading), False
    if unused := sorted(reading.keys() - {"colors", "order"}):
        raise PainterError(f"{name} is judged by the strokes stored in it, so {unused[0]} would change nothing")
    painting = work.part()  # its retouches sample other matrices
    states = np.insert(painting.state.astype(np.int16), np.flatnonzero(np.diff(painting.walk)) + 1, GAP)
    return Artist(name, painting.palette, (Sample(name, states),)), True


@lru_cache(maxsize=32)
def _counts(artist: Artist, shared: SharedStates) -> tuple[Array, Array]:
    """Of the steps between shared states, and of the states. START and END are left out, as some chains lack them."""
    chain, names = shared.chain_of(artist), shared.palette.names
    counts, visits = (
        (chain.counts, chain.visits) if chain.fitted else (GIVEN_STEPS * chain.matrix, GIVEN_STEPS * chain.shares)
    )
    return laid_over(names, chain.states, counts), laid_over(names, chain.names, visits)


@np.errstate(all="ignore")
def _bits(steps: Array, counts: Array) -> float:
    surprise = np.where(counts > 0, np.log2(counts.sum(1, keepdims=True) / counts), np.inf)
    return float((steps * surprise)[steps > 0].sum() / steps.sum())
