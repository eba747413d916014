"""A finished painting: strokes over a plain ground, and the chain that they are a sample of."""

from dataclasses import dataclass

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked, hold
from painter.base.errors import PainterError
from painter.markov.chain import Chain
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.model.scene import Scene
from painter.model.strokes import Regions, Strokes


@dataclass(frozen=True, eq=False)
class Surface:
    """All that a renderer needs. Any size of picture is a replay of it."""

    aspect: float
    ground: Array  # 8-bit sRGB
    strokes: Strokes
    regions: Regions
    medium: str
    roughness: float  # from 0, smooth and thin, to 1, thick and grainy

    def __post_init__(self) -> None:
        checked([self.aspect], "the canvas shape", float, (1,), 1 / limits.ASPECT, limits.ASPECT)
        checked([self.roughness], "roughness", float, (1,), 0, 1)
        hold(self, "ground", np.uint8, (3,), 0, 255)
        if self.strokes.region.max(initial=-1) > self.regions.region.max(initial=-1):
            raise PainterError("a stroke is clipped to a region that does not exist")


@dataclass(frozen=True, eq=False)
class Painting(Surface):
    artist: str
    recipe: Recipe  # as asked for; `layout`, `medium` and `aspect` here are what `auto` chose
    layout: str
    chain: Chain  # the one that was sampled
    palette: Palette  # its colors, in the order of `chain.names`
    state: Array  # each stroke's place in the palette
    walk: Array  # each stroke's walk from START to END: 0, 1, ...
    mood: tuple[int, ...]  # the places of the samples behind the chain; empty when it is the whole artist's
    conditioned: bool  # a single walk held to a length, which tilts its transitions
    scene: Scene | None = None  # None for a path layout, and for a painting of format version 1
    thing: Array | None = None  # each stroke's place among the scene's things

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.palette.names != self.chain.names:
            raise PainterError("the painting's palette and chain name different colors")
        hold(self, "state", np.int16, (len(self.strokes),), 0, len(self.palette) - 1)
        checked(self.mood, "the mood's samples", np.int32, (None,), 0, np.iinfo(np.int32).max)
        hold(self, "walk", np.int32, (len(self.strokes),), 0, limits.STROKES)
        if self.scene is not None:
            hold(self, "thing", np.int16, (len(self.strokes),), 0, len(self.scene.things) - 1)
