"""A finished painting: strokes over a plain ground, and the chain that they are a sample of."""

from dataclasses import replace
from functools import cached_property, reduce
from typing import Annotated

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, hold
from painter.base.errors import require
from painter.markov.chain import Chain
from painter.model.arrays import Bytes, Mask, array_of
from painter.model.checks import Aspect, Checked, Share
from painter.model.edit import Edit
from painter.model.hand import Hand
from painter.model.palette import Palette
from painter.model.recipe import Recipe, SamplePlaces
from painter.model.scene import PHOTO, Scene
from painter.model.strokes import SCRAPED, Regions, Strokes


class Retouch(Checked):
    """The strokes that one edit added to a painting: further walks, from a matrix of their own."""

    edit: Edit
    chain: Chain  # the one that was sampled
    palette: Palette  # its colors, in the order of `chain.names`; a recoloring may bring some that the artist lacks
    start: int  # its strokes are the painting's from `start` up to, but not including, `stop`
    stop: int
    area: Mask  # a coarse grid over the canvas, true wherever a pixel may have changed

    def _check(self) -> None:
        require(self.palette.names == self.chain.names, "a retouch's palette does not match its chain")
        require(0 < self.start < self.stop and self.area.any(), "a retouch has no strokes or no area")

    @property
    def box(self) -> tuple[float, ...]:
        return box_of(self.area)

    def covers(self, x: float, y: float) -> bool:
        height, width = self.area.shape
        return 0 <= x < 1 and 0 <= y < 1 and bool(self.area[int(y * height), int(x * width)])


def box_of(mask: Array) -> tuple[float, ...]:
    """The left, top, right and bottom of what is true, as shares of the whole."""
    cells = np.argwhere(mask.T)
    return tuple((np.array([cells.min(0), cells.max(0) + 1]) / mask.T.shape).ravel().tolist())


class Surface(Checked):
    """All that a renderer needs. Any size of picture is a replay of it."""

    aspect: Aspect
    ground: Annotated[Bytes, "3"]  # 8-bit sRGB
    strokes: Strokes
    regions: Regions
    medium: str
    roughness: Share  # from 0, smooth and thin, to 1, thick and grainy

    def _check(self) -> None:
        clipped = self.strokes.region.max(initial=-1) <= self.regions.region.max(initial=-1)
        require(clipped, "a stroke is clipped to a region that does not exist")


class Painting(Surface):
    artist: str
    recipe: Recipe  # as asked for; `layout`, `medium` and `aspect` here are what `auto` chose
    layout: str
    chain: Chain  # the one that was sampled
    palette: Palette  # its colors, in the order of `chain.names`
    state: Array  # each stroke's place in `colors`
    walk: Annotated[Array, array_of(np.int32, 0, limits.STROKES), "strokes"]  # each one's, from START to END: 0, 1, ...
    mood: SamplePlaces  # of those behind the chain; empty when it is the whole artist's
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

    def _check(self) -> None:
        super()._check()
        require(self.palette.names == self.chain.names, "the painting's palette and chain name different colors")
        hold(self, "state", np.int16, self.walk.shape, 0, len(self.colors) - 1)
        if self.scene:
            hold(self, "thing", np.int16, self.walk.shape, 0, len(self.scene.things) - 1)
        if self.usual_flows is not None:
            hold(self, "usual_flows", np.float64, (len(self.palette),) * 2, 0, 2)
        starts = [*(retouch.start for retouch in self.retouches), len(self.strokes)]
        stops = [starts[0], *(retouch.stop for retouch in self.retouches)]
        require(starts == stops and len(self.walk) == stops[-1], "the painting's walks do not add up to its strokes")
        require((self.state[: starts[0]] < len(self.palette)).all(), "a stroke has a color that its chain lacks")

    @cached_property
    def colors(self) -> Palette:
        """The palette, and then any colors that retouches have added."""
        return reduce(Palette.updated, (retouch.palette for retouch in self.retouches), self.palette)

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
