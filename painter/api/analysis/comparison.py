"""Puts several artists' chains on one set of states, and compares two of them there."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from painter.api.analysis.numbers import chance, percent, signed
from painter.api.analysis.report import BarChart, Column, HeatMap, Kind, Section, Table, as_json, by_cell
from painter.api.artists.matrices import ArtistOrMatrix, as_artist
from painter.base import limits
from painter.base.arrays import Array
from painter.base.display import Displayed
from painter.base.errors import PainterError, require
from painter.color.clusters import leading_colors
from painter.color.families import by_family
from painter.color.names import name_colors, parse_color
from painter.color.oklab import nearest, to_lab
from painter.color.swatches import with_swatches
from painter.markov.chain import END, START, Chain, laid_over
from painter.markov.regrouping import regrouped
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.model.sample import GAP

POOLED_STROKES = 20_000  # of each artist; more say nothing new about a palette
UNVISITED = 1e-9  # the weight of a state that has no share in the long run
SHARED_COLORS = 16  # few enough to read two matrices side by side
TELLING, SHOWN = 20, 10  # transitions
NEGLIGIBLE_BITS = 1e-12


def has_pictures(artist: Artist) -> bool:
    return any(sample.features for sample in artist.samples)


@dataclass(frozen=True, eq=False)
class SharedStates:
    palette: Palette
    by_name: bool  # or else by the nearest color

    @classmethod
    def named(cls, artists: Sequence[Artist]) -> "SharedStates":
        """Every state of every artist. Names match in any letter case, and so do two spellings of one color."""
        found: dict[object, tuple[str, tuple]] = {}
        for palette in (artist.palette for artist in artists):
            for (name, key), rgb in zip(_keys(palette).items(), palette.rgb.tolist(), strict=True):
                found.setdefault(key, (name, tuple(rgb)))
        if len(found) > limits.COLORS:
            raise PainterError(f"together these name {len(found):,} states, past the limit of {limits.COLORS}")
        names, colors = zip(*found.values(), strict=True)
        distinct = [None if color in colors[:place] else color for place, color in enumerate(colors)]
        return cls(Palette(names, with_swatches(names, distinct)), by_name=True)

    @classmethod
    def colored(cls, artists: Sequence[Artist], most: int) -> "SharedStates":
        """At most `most` colors, in which each artist has an equal say."""
        colors, weights = map(np.concatenate, zip(*map(_colors_used, artists), strict=True))
        rgb = leading_colors(colors, weights, most)
        rgb = rgb[by_family(rgb)]
        return cls(Palette(name_colors(rgb), rgb), by_name=False)

    def chain_of(self, artist: Artist) -> Chain:
        """The artist's chain at order 1, on those of the shared states that it uses."""
        places = self._places(artist.palette)
        if artist.edited_chain is not None:
            used, groups = np.unique(places[artist.palette.indices(artist.chain.names)], return_inverse=True)
            return regrouped(artist.chain, [self.palette.names[place] for place in used], np.eye(len(used))[groups])
        traced, moved = not self.by_name and artist.edited_palette is None, np.append(places, GAP)
        sequences = [
            nearest(to_lab(each.features.colors), self.palette.lab) if traced and each.features else moved[each.states]
            for each in artist.samples
        ]
        weights = [sample.weight for sample in artist.samples]
        return Chain.fit(sequences, self.palette.names, weights=weights, tokens=artist.tokens)

    def _places(self, palette: Palette) -> Array:
        if not self.by_name:
            return nearest(palette.lab, self.palette.lab)
        place = {key: number for number, keys in enumerate(_keys(self.palette).items()) for key in keys}
        return np.array([place.get(name, place.get(key)) for name, key in _keys(palette).items()])


def _keys(palette: Palette) -> dict[str, object]:
    """What each name is matched by. Two names in one palette stay two states."""
    keys: dict[str, object] = {}
    for name in palette.names:
        key = parse_color(name) or (name.casefold(),)
        keys[name] = name if key in keys.values() else key
    return keys


def _colors_used(artist: Artist) -> tuple[Array, Array]:
    """Colors, and weights that sum to 1."""
    pictures = [sample.features.colors for sample in artist.samples if sample.features]
    if len(pictures) < len(artist.samples) or artist.edited_palette or artist.edited_chain:
        return artist.palette.only(artist.chain.names).rgb, artist.chain.shares + UNVISITED
    step = 1 + sum(map(len, pictures)) // POOLED_STROKES
    pictures = [colors[::step] for colors in pictures]
    weights = [np.full(len(colors), 1 / len(colors) / len(pictures)) for colors in pictures]
    return np.concatenate(pictures), np.concatenate(weights)


class Transition(NamedTuple):
    source: str
    target: str
    bits: float  # its part of the divergence
    probabilities: tuple[float | None, float | None]  # None for an artist who never uses the source
    shares: tuple[float, float]  # of all of each artist's steps


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Displayed):
    """Pairs hold the first artist's figure, then the second's."""

    artists: tuple[str, str]
    palette: Palette
    chains: tuple[Chain, Chain]
    baselines: tuple[float | None, ...] = (None, None)  # the divergence between two halves of each one's samples

    def __repr__(self) -> str:
        return f"<Comparison of {self.artists[0]!r} and {self.artists[1]!r}: {self.divergence:.2f} bits apart>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name in self.palette.names if any(name in chain.names for chain in self.chains))

    @cached_property
    def states(self) -> tuple[str, ...]:
        return (START, *self.names, END) if any(chain.tokens for chain in self.chains) else self.names

    @cached_property
    def matrices(self) -> Array:
        """Two squares over `states`. The row of a state that an artist never uses is all 0."""
        return np.array([laid_over(self.states, chain.states, chain.matrix) for chain in self.chains])

    @cached_property
    def difference(self) -> Array:
        """The first matrix minus the second. A row is NaN unless both artists use its state."""
        return np.where(self.matrices.sum(2, keepdims=True).min(0) > 0, self.matrices[0] - self.matrices[1], np.nan)

    @cached_property
    def steady_states(self) -> Array:
        """Two rows over `names`, without the tokens."""
        return np.array([laid_over(self.names, chain.names, chain.shares) for chain in self.chains])

    @cached_property
    def _flows(self) -> Array:
        """Each transition's share of all of an artist's steps. END to START is no choice, so it is left out.

        In the long run a reducible chain never uses some rows, so there each row counts alike.
        """
        chains = [chain.restarting for chain in self.chains]
        use = [
            laid_over(self.states, each.states, each.steady_state if each.irreducible else np.ones(len(each.states)))
            for each in chains
        ]
        flows = self.matrices * np.where(np.equal(self.states, END), 0, use)[..., None]
        return flows / flows.sum((1, 2), keepdims=True)

    @cached_property
    def _bits(self) -> Array:
        flows = self._flows
        ratios = np.divide(flows, flows.mean(0), out=np.ones_like(flows), where=flows > 0)
        return (flows * np.log2(ratios)).mean(0).clip(0)

    @property
    def divergence(self) -> float:
        """The Jensen–Shannon divergence between the artists' steps: 0 bits if alike, 1 if they share no step."""
        return min(float(self._bits.sum()), 1.0)

    @cached_property
    def telling(self) -> list[Transition]:
        """The transitions that add most to the divergence, the most first."""
        found = []
        for cell in np.argsort(-self._bits, axis=None, kind="stable")[:TELLING].tolist():
            row, column = divmod(cell, len(self.states))
            if (bits := float(self._bits[row, column])) > NEGLIGIBLE_BITS:
                first, second = (float(matrix[row, column]) if matrix[row].any() else None for matrix in self.matrices)
                shares = tuple(self._flows[:, row, column].tolist())
                found.append(Transition(self.states[row], self.states[column], bits, (first, second), shares))
        return found

    @property
    def summary(self) -> str:
        said = (
            f"On {len(self.names)} shared states, their steps are {self.divergence:.3f} bits apart "
            "(Jensen–Shannon: 0 if alike, 1 if no step is shared)."
        )
        known = {name: bits for name, bits in zip(self.artists, self.baselines, strict=True) if bits is not None}
        if known:
            own = " and ".join(f"{bits:.3f} bits for {name}" for name, bits in known.items())
            said += f" Two halves of one artist's samples lie {own}"
            said += ", so the two differ no more than that." if self.divergence <= max(known.values()) else "."
        if self.telling:
            most = self.telling[0]
            shares = [f"{percent(share)} of {name}'s" for share, name in zip(most.shares, self.artists, strict=True)]
            said += f" The step {most.source} → {most.target} tells them apart best ({shares[0]} steps, {shares[1]})."
        if not all(chain.restarting.irreducible for chain in self.chains):
            said += " In a reducible chain each row counts alike, and the steady state may depend on the start."
        return said

    def section(self) -> Section:
        states, matrices = self.states, dict(zip(self.artists, self.matrices, strict=True))
        top = self.matrices[:, slice(1, -1) if START in states else slice(None)].max() or 1
        maps = [
            HeatMap(name, states, states, np.where(cells.any(1)[:, None], cells, np.nan), chances=cells, top=top)
            for name, cells in matrices.items()
        ]
        maps.append(HeatMap("The first minus the second", states, states, self.difference, signed, top=top))
        shares = map(partial(Column, written=percent), self.artists, self.steady_states)
        lists: list[Table] = [BarChart([Column("", self.names, Kind.STATES), *shares], "Steady states")]
        if self.telling:
            sources, targets, bits, _, steps = zip(*self.telling[:SHOWN], strict=True)
            columns = [
                Column("From", sources, Kind.STATES),
                Column("To", targets, Kind.STATES),
                *map(partial(Column, written=percent), self.artists, np.transpose(steps)),
                Column("Bits", bits, written=chance),
            ]
            lists.append(Table(columns, "The steps that most tell them apart, as shares of all steps", 1.25))
        numbers = partial(by_cell, states, states, matrices | {"difference": self.difference})
        return Section(" and ".join(self.artists), self.summary, [maps, lists], "", numbers, self.palette.hex)

    def report(self) -> dict[str, Any]:
        """All that `painter compare --json` prints."""
        keys = "artists", "states", "matrices", "difference", "divergence", "baselines"
        fields = "from", "to", *Transition._fields[2:]
        return as_json({key: getattr(self, key) for key in keys}) | {
            "colors": self.palette.only(self.names).hex,
            "steady_states": [dict(zip(self.names, row, strict=True)) for row in self.steady_states.tolist()],
            "telling": [dict(zip(fields, as_json(each), strict=True)) for each in self.telling],
        }


def _baseline(artist: Artist, shared: SharedStates) -> float | None:
    """Every other sample against the rest, or the two halves of one long record."""
    samples = artist.samples
    if len(samples) == 1 and not artist.tokens and not samples[0].features:
        samples = tuple(replace(samples[0], states=half) for half in np.array_split(samples[0].states, 2) if len(half))
    with suppress(PainterError):  # there is too little to halve
        if artist.edited_chain is None:
            first, second = (shared.chain_of(replace(artist, samples=samples[half::2])) for half in (0, 1))
            return Comparison(("", ""), shared.palette, (first, second)).divergence
    return None


def compare(first: ArtistOrMatrix, second: ArtistOrMatrix, *, colors: int = SHARED_COLORS) -> Comparison:
    """If either was learned from pictures, both are counted again on `colors` shared colors. Else names are matched."""
    require(1 <= colors <= limits.COLORS, f"a shared palette holds 1 to {limits.COLORS} colors, not {colors}")
    one, other = pair = as_artist(first), as_artist(second)
    shared = SharedStates.colored(pair, colors) if any(map(has_pictures, pair)) else SharedStates.named(pair)
    names = (one.name, other.name) if one.name != other.name else (f"{one.name} (1)", f"{other.name} (2)")
    baselines = tuple(_baseline(artist, shared) for artist in pair)
    return Comparison(names, shared.palette, (shared.chain_of(one), shared.chain_of(other)), baselines)
