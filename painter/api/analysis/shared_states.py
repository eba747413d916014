"""Puts several artists' chains on one set of states, so that they can be set side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.clusters import leading_colors
from painter.color.families import by_family
from painter.color.names import name_colors, parse_color
from painter.color.oklab import nearest, to_lab
from painter.color.swatches import with_swatches
from painter.markov.chain import Chain
from painter.markov.regrouping import regrouped
from painter.model.artist import Artist
from painter.model.palette import Palette
from painter.model.sample import GAP

POOLED_STROKES = 20_000  # of each artist; more say nothing new about a palette
UNVISITED = 1e-9  # the weight of a state that has no share in the long run


def has_pictures(artist: Artist) -> bool:
    return any(sample.features for sample in artist.samples)


@dataclass(frozen=True, eq=False)
class SharedStates:
    palette: Palette
    by_name: bool  # or else by the nearest color

    @classmethod
    def named(cls, artists: Sequence[Artist]) -> "SharedStates":
        """Every state of every artist. Names match in any letter case, and so do two spellings of one color."""
        found: dict[object, tuple[str, tuple[int, int, int]]] = {}
        for artist in artists:
            for key, name, rgb in zip(_keys(artist.palette), artist.palette.names, artist.palette.rgb, strict=True):
                found.setdefault(key, (name, tuple(rgb.tolist())))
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
        place = {key: number for number, key in enumerate(_keys(self.palette))}
        place |= {name: number for number, name in enumerate(self.palette.names)}
        return np.array(
            [place.get(name, place.get(key)) for name, key in zip(palette.names, _keys(palette), strict=True)]
        )


def laid_over(states: Sequence[str], own: Sequence[str], values: Array) -> Array:
    """A row or a square over some states, as one over `states`, with 0 for those that it lacks."""
    place = {state: number for number, state in enumerate(own)}
    places = [place.get(state, -1) for state in states]
    return np.pad(values, (0, 1))[np.ix_(*[places] * values.ndim)]


def _keys(palette: Palette) -> list[object]:
    """What each name is matched by. Two names in one palette stay two states."""
    keys: list[object] = [parse_color(name) or name.casefold() for name in palette.names]
    return [
        (name,) if key in keys[:place] else key
        for place, (name, key) in enumerate(zip(palette.names, keys, strict=True))
    ]


def _colors_used(artist: Artist) -> tuple[Array, Array]:
    """Colors, and weights that sum to 1."""
    pictures = [sample.features.colors for sample in artist.samples if sample.features]
    if len(pictures) < len(artist.samples) or artist.edited_palette or artist.edited_chain:
        chain = artist.chain
        return artist.palette.only(chain.names).rgb, chain.shares + UNVISITED
    step = 1 + sum(map(len, pictures)) // POOLED_STROKES
    pictures = [colors[::step] for colors in pictures]
    weights = [np.full(len(colors), 1 / len(colors) / len(pictures)) for colors in pictures]
    return np.concatenate(pictures), np.concatenate(weights)
