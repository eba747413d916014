"""A finished painting: strokes over a plain ground, and the chain that they are a sample of."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, checked, hold
from painter.base.errors import PainterError
from painter.markov.chain import Chain
from painter.model.edit import Edit
from painter.model.hand import Hand
from painter.model.palette import Palette
from painter.model.recipe import Recipe
from painter.model.retouch import Retouch
from painter.model.scene import PHOTO, Scene
from painter.model.strokes import SCRAPED, Regions, Strokes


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
    state: Array  # each stroke's place in `colors`
    walk: Array  # each stroke's walk from START to END: 0, 1, ...
    mood: tuple[int, ...]  # the places of the samples behind the chain; empty when it is the whole artist's
    conditioned: bool  # a single walk held to a length, which tilts its transitions
    scene: Scene | None = None  # None for a path layout, and for a painting of format version 1
    thing: Array | None = None  # each stroke's place among the scene's things
    retouches: tuple[Retouch, ...] = ()  # their strokes follow those that sample `chain`
    hand: Hand | None = None  # what a retouch needs to match the brushwork
    usual_flows: Array | None = None  # between colors, as its scene shows them; None if they are the chain's own
    edited_palette: Palette | None = None  # the artist's, so that the painting can be taken up again
    edited_chain: Chain | None = None
    artist_fingerprint: str = ""  # tells its artist from others of the same name; empty before format version 3
    part_of: Edit | None = None  # set only by `part`, on the strokes of that edit's retouch

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.palette.names != self.chain.names:
            raise PainterError("the painting's palette and chain name different colors")
        hold(self, "state", np.int16, (len(self.strokes),), 0, len(self.colors) - 1)
        checked(self.mood, "the mood's samples", np.int32, (None,), 0, np.iinfo(np.int32).max)
        hold(self, "walk", np.int32, (len(self.strokes),), 0, limits.STROKES)
        if self.scene is not None:
            hold(self, "thing", np.int16, (len(self.strokes),), 0, len(self.scene.things) - 1)
        if self.usual_flows is not None:
            hold(self, "usual_flows", np.float64, (len(self.palette),) * 2, 0, 2)
        stops = [self.first_strokes, *(retouch.stop for retouch in self.retouches)]
        if [*(retouch.start for retouch in self.retouches), len(self.strokes)] != stops:
            raise PainterError("the painting's retouches do not add up to its strokes")
        if self.state[: self.first_strokes].max(initial=0) >= len(self.palette):
            raise PainterError("a stroke has a color that its chain lacks")

    @cached_property
    def colors(self) -> Palette:
        """The palette, and then any colors that retouches have added."""
        rgb: dict[str, Array] = {}
        for palette in (self.palette, *(retouch.palette for retouch in self.retouches)):
            rgb |= dict(zip(palette.names, palette.rgb, strict=True))
        return Palette(tuple(rgb), np.array(list(rgb.values()))) if self.retouches else self.palette

    @property
    def first_strokes(self) -> int:
        """How many it had before any retouch."""
        return self.retouches[0].start if self.retouches else len(self.strokes)

    @property
    def has_things(self) -> bool:
        return self.scene is not None and all(thing.kind != PHOTO for thing in self.scene.things)

    @property
    def scraped(self) -> Array:
        """Which strokes a retouch has taken off. They keep their colors and their places in the list."""
        return self.strokes.points[:, 0, 0] == SCRAPED

    def part(self, retouch: Retouch | None = None) -> "Painting":
        """The strokes of one retouch alone, with their own chain; or with none, those from before any retouch."""
        if not self.retouches:
            return self
        rows = slice(self.first_strokes) if retouch is None else slice(retouch.start, retouch.stop)
        source = retouch or self
        places = np.zeros(len(self.colors), int)
        places[self.colors.indices(source.palette.names)] = range(len(source.palette))
        return replace(
            self,
            strokes=self.strokes[rows],
            chain=source.chain,
            palette=source.palette,
            state=places[self.state[rows]],
            walk=self.walk[rows] - self.walk[rows.start or 0],
            conditioned=self.conditioned and retouch is None,
            thing=None if self.thing is None else self.thing[rows],
            retouches=(),
            part_of=retouch.edit if retouch else None,
            usual_flows=None,
        )
