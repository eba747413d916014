"""Puts artists' chains on one set of states: to compare two, or to rank several by how likely they make a work."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from painter.api.analysis.core import analyze, has_pictures
from painter.api.analysis.report import (
    BarChart,
    Column,
    HeatMap,
    Kind,
    Section,
    Table,
    as_json,
    by_cell,
    chance,
    fields,
    percent,
    records,
    several,
    signed,
)
from painter.api.analysis.words import joined
from painter.api.artists.matrices import ArtistOrMatrix, as_artist
from painter.base import limits
from painter.base.arrays import Array
from painter.base.display import Displayed
from painter.base.errors import PainterError, require
from painter.base.progress import Progress, quiet
from painter.color.clusters import by_family, leading_colors
from painter.color.names import name_colors, parse_color, with_swatches
from painter.color.oklab import nearest, to_lab
from painter.markov.chain import END, START, Chain, laid_over
from painter.markov.edits import regrouped
from painter.model.artist import GAP, Artist, Sample
from painter.model.painting import Painting
from painter.model.palette import Palette
from painter.readers.paths import is_picture, name_of, path_of

POOLED_STROKES = 20_000  # of each artist; more say nothing new about a palette
UNVISITED = 1e-9  # the weight of a state that has no share in the long run
SHARED_COLORS = 16  # few enough to read two matrices side by side
TELLING, SHOWN = 20, 10  # transitions
NEGLIGIBLE_BITS = 1e-12
RANKING_COLORS = 64
GIVEN_STEPS = 1_000  # what each row of an edited matrix counts as
CLEAR_ODDS = 19  # to 1, by which a chain must beat the rest at a sequence
CLEAR_BITS = 0.25  # a step, by which it must at a picture, whose steps are far from independent. Right 9 times in 10
LIKELIEST, TOO_CLOSE, NONE = "likeliest", "too close to call", "none of these"


class SharedStates(NamedTuple):
    palette: Palette
    by_name: bool  # or else by the nearest color

    @classmethod
    def named(cls, artists: Sequence[Artist]) -> "SharedStates":
        """Every state of every artist. Names match in any letter case, and so do two spellings of one color."""
        found: dict[object, tuple[str, tuple]] = {}
        for palette in (artist.palette for artist in artists):
            for (name, key), rgb in zip(_keys(palette).items(), palette.rgb.tolist(), strict=True):
                found.setdefault(key, (name, tuple(rgb)))
        require(
            len(found) <= limits.COLORS, f"together these name {len(found):,} states, past the limit of {limits.COLORS}"
        )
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
    probabilities: tuple[float | None, ...]  # None for an artist who never uses the source
    shares: tuple[float, ...]  # of all of each artist's steps


@dataclass(frozen=True, eq=False)
class Comparison(Displayed):
    """Pairs hold the first artist's figure, then the second's."""

    artists: tuple[str, str]
    palette: Palette
    chains: Sequence[Chain]
    baselines: Sequence[float | None] = (None, None)  # the divergence between two halves of each one's samples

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
        return np.where(self.matrices.any(2, keepdims=True).all(0), np.subtract(*self.matrices), np.nan)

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
            laid_over(self.states, each.states, each.steady_state if each.irreducible else np.ones(each.size))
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
        for cell in np.argsort(-self._bits, axis=None, kind="stable")[:TELLING]:
            row, column = divmod(cell, len(self.states))
            if (bits := self._bits.item(cell)) > NEGLIGIBLE_BITS:
                chances = tuple(matrix.item(cell) if matrix[row].any() else None for matrix in self.matrices)
                shares = tuple(flows.item(cell) for flows in self._flows)
                found.append(Transition(self.states[row], self.states[column], bits, chances, shares))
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
        top = self.matrices[:, np.isin(states, self.names)].max() or 1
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
        return as_json(
            fields(self, "artists", "states", "matrices", "difference", "divergence", "baselines")
            | {
                "colors": self.palette.only(self.names).hex,
                "steady_states": records(self.names, *self.steady_states),
                "telling": records(("from", "to", *Transition._fields[2:]), *self.telling),
            }
        )


def _baseline(artist: Artist, shared: SharedStates) -> float | None:
    """Every other sample against the rest, or the two halves of one long record."""
    samples = artist.samples
    if len(samples) == 1 and not artist.tokens and not samples[0].features:
        samples = tuple(replace(samples[0], states=half) for half in np.array_split(samples[0].states, 2) if len(half))
    with suppress(PainterError):  # there is too little to halve
        if artist.edited_chain is None:
            halves = [shared.chain_of(replace(artist, samples=samples[half::2])) for half in (0, 1)]
            return Comparison(("", ""), shared.palette, halves).divergence
    return None


def compare(first: ArtistOrMatrix, second: ArtistOrMatrix, *, colors: int = SHARED_COLORS) -> Comparison:
    """If either was learned from pictures, both are counted again on `colors` shared colors. Else names are matched."""
    require(1 <= colors <= limits.COLORS, f"a shared palette holds 1 to {limits.COLORS} colors, not {colors}")
    one, other = pair = as_artist(first), as_artist(second)
    shared = SharedStates.colored(pair, colors) if any(map(has_pictures, pair)) else SharedStates.named(pair)
    names = (one.name, other.name) if one.name != other.name else (f"{one.name} (1)", f"{other.name} (2)")
    baselines = tuple(_baseline(artist, shared) for artist in pair)
    return Comparison(names, shared.palette, tuple(map(shared.chain_of, pair)), baselines)


class Candidate(NamedTuple):
    artist: str
    bits: float  # of surprise for each step, by the artist's chain: the fewer, the likelier. Infinite if ruled out
    share_bits: float  # the same by the artist's color shares alone, with no regard to order


@dataclass(frozen=True, eq=False)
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
        shared = _shared_colors(able or known, reading.get("colors") or RANKING_COLORS)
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
