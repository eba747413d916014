"""One chain, with the samples behind it and a painting made from it: all that the views and `show` explain."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from painter.api.artists.matrices import ArtistOrMatrix, as_artist
from painter.base.arrays import Array
from painter.base.display import Displayed
from painter.base.errors import require
from painter.color.names import parse_color
from painter.markov.chain import Chain, Start, laid_over
from painter.markov.exact import SOLVED_STATES, Eigenvalues, ExactChain, eigenvalues, fractions, in_detailed_balance
from painter.markov.memory import Copying, Memory, OrderChoice, choose_order, copying, memory_test
from painter.markov.solving import Absorption, rescaled
from painter.model.artist import Artist, Sample
from painter.model.painting import Painting

AREA_PIXELS = 120_000
SIMULATED_STEPS = 5_000_000


class Nouns(NamedTuple):
    state: str
    step: str
    walk: str


def has_pictures(owner: "Artist | Analysis") -> bool:
    return any(sample.features for sample in owner.samples)


@dataclass(frozen=True, eq=False)
class Analysis(Displayed):
    """Shares are arrays over `chain.names`."""

    chain: Chain
    artist: Artist
    places: tuple[int, ...]  # of the artist's samples that lie behind the chain
    painting: Painting | None = None
    of_painting: bool = False  # whether the chain is the painting's own, and not the whole artist's
    finished: Painting | None = None  # with all its retouches, where `painting` is only the strokes of one chain
    start: Start | None = None  # where walks begin, if not at the chain's own opening

    def __repr__(self) -> str:
        return f"<Analysis of {self.artist.name!r}: {self.chain.size} states>"

    @cached_property
    def samples(self) -> tuple[Sample, ...]:
        return tuple(self.artist.samples[place] for place in self.places)

    @cached_property
    def colors(self) -> dict[str, str]:
        """Name to `#rrggbb`."""
        return self.artist.palette.hex | (self.painting.palette.hex if self.painting and self.of_painting else {})

    @cached_property
    def colored(self) -> bool:
        """Whether the states are colors, and not the likes of Wet and Dry."""
        names = self.chain.names
        pictured = has_pictures(self) or (self.of_painting and not self.samples)
        return pictured or 2 * sum(parse_color(name) is not None for name in names) >= len(names)

    @property
    def noun(self) -> Nouns:
        return Nouns("color", "stroke", "painting") if self.colored else Nouns("state", "step", "walk")

    @cached_property
    def fractions(self) -> Array | None:
        return fractions(self.chain.matrix, self.chain.counts)

    @cached_property
    def exact(self) -> ExactChain | None:
        """The same figures as Fractions, for a small chain whose probabilities are short ones."""
        rows = self.fractions if self.chain.size <= SOLVED_STATES else None
        return None if rows is None else ExactChain(rows, self.chain)

    @cached_property
    def opening(self) -> Array:
        """Where walks begin, over the chain's states."""
        return self.chain.opening if self.start is None else self.chain.mix(self.start)

    @property
    def start_state(self) -> str | None:
        """The start that was asked for, if it is one state."""
        one = self.start is not None and np.count_nonzero(self.opening) == 1
        return self.chain.states[self.opening.argmax()] if one else None

    @cached_property
    def long_run(self) -> Array:
        """The steady state that walks from `opening` average to, over the chain's states."""
        return self.chain.long_run(self.opening)

    @cached_property
    def shares(self) -> Array:
        """`long_run` without the tokens. If END absorbs, they are those of the steps before it."""
        return self.chain.shares_from(self.opening)

    @property
    def absorption(self) -> Absorption | None:
        """The fundamental matrix, and the times and chances of absorption. None if no state is transient."""
        return self.chain.absorption

    @property
    def passage_times(self) -> Array:
        """The mean steps from each state to each other. Infinite where arrival is not certain."""
        return self.chain.passage_times

    @property
    def has_passage_times(self) -> bool:
        """Whether any state is sure to be reached from another. None is in the gambler's ruin."""
        size = self.chain.size
        return size > 1 and (not self.chain.splits or int(np.isfinite(self.passage_times).sum()) > size)

    def reach(self, state: str, before: str | None = None, exactly: bool = False) -> Array:
        """From each of the chain's states, the chance of ever reaching one, or of doing so `before` another."""
        stops = [self.chain.place(each) for each in (state, before) if each is not None]
        require(len(set(stops)) == len(stops), f"{state} cannot be reached before itself; name two states")
        return ((exactly and self.exact) or self.chain).reach(*stops)

    @cached_property
    def spectrum(self) -> Eigenvalues | None:
        """The eigenvalues, as Fractions where they were found exactly."""
        return eigenvalues(self.chain)

    @property
    def eigenvalues(self) -> Array | None:
        """Complex numbers, the largest modulus first. None where rounding scatters them."""
        return None if self.spectrum is None else np.array(self.spectrum, complex)

    @cached_property
    def reversible(self) -> bool | None:
        """Whether detailed balance holds. None if the chain is reducible."""
        return in_detailed_balance(self.chain.matrix) if self.chain.irreducible else None

    def power(self, steps: int) -> Array:
        """Tⁿ, over the chain's states."""
        return self.chain.power(steps)

    @cached_property
    def entropy_rate(self) -> float:
        """Bits of surprise for each named step, in the long run. The choices of opening and ending count toward it."""
        chain, rows, steady = self.chain, self.chain.rows, self.chain.restarting.long_run(self.opening)
        bits = rows.row_sums(rows.probability * abs(np.log2(rows.probability)))
        return float(steady[rows.current] * chain.row_share @ bits / steady[chain.inner].sum())

    @cached_property
    def memory(self) -> Memory:
        """The test of whether the state before the current one helps to predict the next."""
        require(self.samples, "a matrix alone cannot be tested for memory; that takes samples")
        return memory_test([each.states for each in self.samples], self.artist.palette.names, self.chain.tokens)

    @cached_property
    def orders(self) -> OrderChoice:
        """How well each order predicts the whole artist's held-out steps, and which one `auto` takes."""
        require(self.samples, "a matrix alone has order 1; comparing orders takes samples")
        sequences = [sample.states for sample in self.artist.samples]
        return choose_order(sequences, len(self.artist.palette), self.chain.tokens)

    @cached_property
    def copying(self) -> Copying:
        """How far the chain only replays its samples."""
        sequences = [sample.states for sample in self.samples] if self.chain.fitted else []
        return copying(self.chain, sequences, self.artist.palette.names)

    def forecast(self, start: Start, steps: int = 1) -> dict[str, float]:
        """The chance of each state, `steps` after one state or a weighted mix of them."""
        chances = self.chain.forecast(self.chain.mix(start), steps)
        return dict(zip(self.chain.states, chances.tolist(), strict=True))

    def running_shares(self, name: str, walks: int, steps: int, seed: int = 0) -> Array:
        """For each simulated run, the share of `name` so far at each step. After END a run starts over."""
        from painter.markov.walks import walk_from

        require(
            0 < walks <= walks * steps <= SIMULATED_STEPS, f"a simulation takes 1 to {SIMULATED_STEPS:,} steps in all"
        )
        rng, wanted = np.random.default_rng(seed), self.chain.place(name) - self.chain.tokens
        hits = np.array([walk_from(self.chain, rng, self.opening, steps) == wanted for _ in range(walks)])
        return hits.cumsum(1) / np.arange(1, steps + 1)

    @cached_property
    def observed_area(self) -> Array | None:
        """How much of the finished samples each color covers. Only pictures tell."""
        names = self.artist.palette.names
        areas = [
            each.weight * np.bincount(each.states, each.features.areas, len(names))
            for each in self.samples
            if each.features
        ]
        return self._shares(names, np.sum(areas, 0))

    @cached_property
    def painted(self) -> Array | None:
        """Each color's share of the painting's strokes."""
        painting = self.painting
        return None if painting is None else self._shares(painting.chain.names, np.bincount(painting.state))

    @cached_property
    def painted_area(self) -> Array | None:
        """Each color's share of the paint that shows in the finished picture, retouches and all."""
        if self.painting is None or (picture := self.finished) is None:
            return None
        from painter.render.replay import topmost

        height = round((AREA_PIXELS / picture.aspect) ** 0.5)
        strokes = topmost(picture, (round(height * picture.aspect), height))
        return self._shares(picture.colors.names, np.bincount(picture.state[strokes[strokes >= 0]]))

    def _shares(self, names: tuple[str, ...], amounts: Array) -> Array | None:
        return laid_over(self.chain.names, names[: len(amounts)], rescaled(amounts)) if amounts.any() else None


def analyze(
    artist: ArtistOrMatrix, painting: Painting | None = None, *, whole: bool = False, start: Start | None = None
) -> Analysis:
    """The chain that the painting was sampled from; or with no painting, or with `whole`, the artist's.

    A matrix or a chain may stand for the artist. `start` is the state, or the mix, that the long run is reckoned from.
    """
    artist, part = as_artist(artist), painting and painting.part()
    chain, places, of_painting = artist.chain, tuple(range(len(artist.samples))), False
    if part:
        from painter.api.paintings.attribution import is_by

        own = is_by(part, artist) and max(part.mood, default=-1) < len(places)
        same = part.chain.names == chain.names and np.array_equal(part.chain.matrix, chain.matrix)
        if of_painting := not (whole or (own and same)):
            chain, places = part.chain, (part.mood or places) if own else ()
        elif not own:
            part = None
    if start is not None:
        chain.mix(start)  # a wrong name is refused now, and not when a figure is first read
    return Analysis(chain, artist, places, part, of_painting, painting, start)
