"""One chain, with the samples behind it and a painting made from it: all that the views and `show` explain."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.names import parse_color
from painter.markov.analysis import exact, facts, forecast
from painter.markov.chain import Chain
from painter.markov.fitting.memory import Memory, memory_test
from painter.markov.fitting.orders import Copying, OrderChoice, choose_order, copying
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.sample import Sample

AREA_PIXELS = 120_000
SIMULATED_STEPS = 5_000_000


@dataclass(frozen=True, eq=False)
class Analysis:
    """Shares are arrays over `chain.names`."""

    chain: Chain
    artist: Artist
    places: tuple[int, ...]  # of the artist's samples that lie behind the chain
    painting: Painting | None = None
    of_painting: bool = False  # whether the chain is the painting's own, and not the whole artist's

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
        pictured = any(sample.features for sample in self.samples) or (self.of_painting and not self.samples)
        return pictured or 2 * sum(parse_color(name) is not None for name in names) >= len(names)

    @cached_property
    def fractions(self) -> Array | None:
        return exact.fractions(self.chain)

    @cached_property
    def exact_steady_states(self) -> Array | None:
        return exact.exact_steady_states(self.chain)

    @cached_property
    def intervals(self) -> tuple[Array, Array]:
        """The 95% confidence bounds of each cell."""
        return facts.intervals(self.chain)

    @cached_property
    def mean_runs(self) -> Array:
        return facts.mean_runs(self.chain)

    @cached_property
    def return_times(self) -> Array:
        return facts.return_times(self.chain)

    @cached_property
    def entropy_rate(self) -> float:
        return facts.entropy_rate(self.chain)

    @cached_property
    def mixing_time(self) -> int | None:
        return facts.mixing_time(self.chain)

    @cached_property
    def memory(self) -> Memory:
        """The test of whether the state before the current one helps to predict the next."""
        if not self.samples:
            raise PainterError("a matrix alone cannot be tested for memory; that takes samples")
        return _memory(self.samples, self.artist.palette.names, self.chain.tokens)

    @cached_property
    def orders(self) -> OrderChoice:
        """How well each order predicts the whole artist's held-out steps, and which one `auto` takes."""
        if not self.samples:
            raise PainterError("a matrix alone has order 1; comparing orders takes samples")
        return _orders(self.artist.samples, len(self.artist.palette), self.chain.tokens)

    @cached_property
    def copying(self) -> Copying:
        """How far the chain only replays its samples."""
        sequences = [sample.states for sample in self.samples] if self.chain.fitted else []
        return copying(self.chain, sequences, self.artist.palette.names)

    def forecast(self, start: str | Mapping[str, float], steps: int = 1) -> dict[str, float]:
        """The chance of each state, `steps` after one state or a weighted mix of them."""
        chances = forecast.forecast(self.chain, forecast.mix(self.chain, start), steps)
        return dict(zip(self.chain.states, chances.tolist(), strict=True))

    def running_shares(self, name: str, walks: int = 40, steps: int = 150, seed: int = 0) -> Array:
        """For each simulated run, the share of `name` so far at each step. After END a run starts over."""
        from painter.markov.sampling.walks import free_walks

        if not (walks > 0 and 0 < walks * steps <= SIMULATED_STEPS):
            raise PainterError(f"a simulation takes 1 to {SIMULATED_STEPS:,} steps in all")
        rng, wanted = np.random.default_rng(seed), self.chain.place(name) - self.chain.tokens
        hits = np.array([free_walks(self.chain, rng, steps).states == wanted for _ in range(walks)])
        return hits.cumsum(1) / np.arange(1, steps + 1)

    @cached_property
    def observed_area(self) -> Array | None:
        """How much of the finished samples each color covers. Only pictures tell."""
        names, total = self.artist.palette.names, np.zeros(len(self.artist.palette))
        for sample in self.samples:
            if sample.features:
                total += sample.weight * np.bincount(sample.states, sample.features.areas, len(names))
        return self._shares(names, total)

    @cached_property
    def painted(self) -> Array | None:
        """Each color's share of the painting's strokes."""
        if self.painting is None:
            return None
        names = self.painting.chain.names
        return self._shares(names, np.bincount(self.painting.state, minlength=len(names)))

    @cached_property
    def painted_area(self) -> Array | None:
        """Each color's share of the paint that shows in the painting."""
        if self.painting is None:
            return None
        from painter.render.replay import topmost

        height, names = round((AREA_PIXELS / self.painting.aspect) ** 0.5), self.painting.chain.names
        strokes = topmost(self.painting, (round(height * self.painting.aspect), height))
        return self._shares(names, np.bincount(self.painting.state[strokes[strokes >= 0]], minlength=len(names)))

    def _shares(self, names: tuple[str, ...], amounts: Array) -> Array | None:
        amount = dict(zip(names, amounts.tolist(), strict=True))
        return np.array([amount.get(name, 0) for name in self.chain.names]) / amounts.sum() if amounts.any() else None


def analyze(artist: Artist, painting: Painting | None = None, *, whole: bool = False) -> Analysis:
    """The chain that the painting was sampled from; or with no painting, or with `whole`, the artist's."""
    chain, everything = artist.chain, tuple(range(len(artist.samples)))
    if painting is None:
        return Analysis(chain, artist, everything)
    own = painting.artist == artist.name and max(painting.mood, default=-1) < len(everything)
    same = painting.chain.names == chain.names and np.array_equal(painting.chain.matrix, chain.matrix)
    if whole or (own and same):
        return Analysis(chain, artist, everything, painting if own else None)
    return Analysis(painting.chain, artist, (painting.mood or everything) if own else (), painting, of_painting=True)


@lru_cache(maxsize=2)
def _memory(samples: tuple[Sample, ...], names: tuple[str, ...], tokens: bool) -> Memory:
    return memory_test([sample.states for sample in samples], names, tokens=tokens)


@lru_cache(maxsize=2)
def _orders(samples: tuple[Sample, ...], states: int, tokens: bool) -> OrderChoice:
    return choose_order([sample.states for sample in samples], states, tokens=tokens)
