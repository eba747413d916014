"""What every source of a scene is given: the artist, the seeds, and the colors that the painting may use."""

import zlib
from collections import Counter
from dataclasses import field

import numpy as np

from painter.base.arrays import Array, row_shares, thinned
from painter.brush.style import BrushStyle
from painter.color.oklab import nearest, squared_distances, to_lab
from painter.markov.chain import Chain
from painter.model.artist import Artist, ColorAreas
from painter.model.checks import Checked
from painter.model.hand import Hand

CANVAS_COLORS = 320
EMPHASIS = 0.5  # the layout resists a change of amounts, so the change is overstated
SAMPLES = 12  # of a larger mood, an evenly spread few lend their color areas
DECIMALS = 6  # of a share, so that a matrix which was written down and read back gives the same colors
UNMATCHED, PLENTY = 0.075, 0.03  # a color this far from every area, with this much area, becomes one itself
UNSEEN_AREA = 0.01, 0.55, Hand().texture  # the share, height and texture of such an area


class ColorSupply(Checked):
    """The colors of a mood's samples, in the amounts that its chain gives."""

    palette: Array  # OKLab, of the chain's colors
    canvas_colors: Array  # OKLab; each stands for an equal share of the canvas
    color_areas: ColorAreas


def supply_of(artist: Artist, weights: Array, chain: Chain) -> ColorSupply:
    """The colors are those that were learned, before any edit of the palette."""
    colors, palette = artist.palette.indices(chain.names), artist.learned_palette
    drawn = np.bincount(colors, chain.shares.round(DECIMALS), len(palette))
    weighted = zip(artist.samples, weights, strict=False)
    mood = [(each.features, each.states, weight) for each, weight in weighted if weight and each.features]
    mood = thinned(mood, SAMPLES)
    total = sum(weight * len(states) for _, states, weight in mood)
    learned = np.zeros(len(palette))
    for _, states, weight in mood:
        learned += weight / total * np.bincount(states, minlength=len(palette))

    # A color's share of the strokes is not its share of the canvas, so each keeps its learned area per stroke.
    gain = drawn / np.maximum(learned, 1e-12)
    gain *= np.clip(gain, 0.5, 2) ** EMPHASIS
    parts, found = [(np.arange(len(palette)), palette.rgb, drawn * np.where(learned, 1e-9, 1))], []
    for seen, states, weight in mood:
        share, areas = weight * len(states) / total, seen.color_areas
        parts.append((states, seen.colors, share * seen.areas * gain[states]))
        found.append(np.column_stack([areas.color, share * areas.area, areas.height, areas.texture]))
    states, rgb, area = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(states, kind="stable")
    picks = np.searchsorted(np.cumsum(area[order]), (np.arange(CANVAS_COLORS) + 0.5) / CANVAS_COLORS * area.sum())
    canvas_colors = to_lab(rgb[order[picks]])
    table = np.concatenate([np.zeros((0, 6)), *found])
    return ColorSupply(palette.lab[colors], canvas_colors, _color_areas(table, palette.lab[drawn > 0], canvas_colors))


def _color_areas(table: Array, drawn: Array, canvas_colors: Array) -> ColorAreas:
    """The samples' color areas and any drawn color that they lack, each with its share of the canvas.

    The table has a row for each of theirs, with the fields of `ColorAreas`.
    """
    gaps = squared_distances(drawn, table[:, :3]).min(1, initial=9)
    plenty = np.bincount(nearest(canvas_colors, drawn), minlength=len(drawn)) > PLENTY * len(canvas_colors)
    extra = drawn[(gaps > UNMATCHED**2) & (plenty | (not len(table)))]
    table = np.vstack([table, *(np.append(color, UNSEEN_AREA) for color in extra)])
    distance = squared_distances(canvas_colors, table[:, :3])
    claim = (table[:, 3] + 1e-9) * np.exp((distance.min(1, keepdims=True) - distance) / 0.04**2, dtype=float)
    table[:, 3] = row_shares(claim).mean(0).clip(0, 1)
    # An area whose color the chain never drew cannot be painted.
    table = table[squared_distances(table[:, :3], drawn).min(1) < (2 * UNMATCHED) ** 2]
    return ColorAreas(table[:, :3], *table[:, 3:].T)


class ThingSeeds:
    """Names a scene's things, and gives each a seed of its own, so that a change to one redraws no other."""

    def __init__(self, scene: int, changed: dict[str, int]) -> None:
        """`changed` gives some things, by id, another seed."""
        self.scene, self._changed = scene, changed
        self._counts: Counter[str] = Counter()

    def next(self, kind: str) -> tuple[str, int]:
        """The id and seed of one more thing of this kind."""
        self._counts[kind] += 1
        name = f"{kind}-{self._counts[kind]}"
        return name, self._changed.get(name, zlib.crc32(f"{self.scene} {name}".encode()))


class SceneRequest(Checked):
    artist: Artist
    weights: Array  # of each sample, in the mood that gives the composition
    aspect: float
    style: BrushStyle
    supply: ColorSupply  # like `style`, it is the same whatever the number, size and order of the strokes
    seed: int  # of the composition
    color_seed: int
    rerolled: dict[str, int] = field(default_factory=dict)  # other seeds for some things, by id

    def thing_seeds(self) -> ThingSeeds:
        return ThingSeeds(self.seed, self.rerolled)
