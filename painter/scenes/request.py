"""What every source of a scene is given."""

from dataclasses import dataclass, field

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import BrushStyle
from painter.model.artist import Artist
from painter.scenes.seeds import ThingSeeds
from painter.scenes.supply import ColorSupply


@dataclass(frozen=True, eq=False)
class SceneRequest:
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

    def color_rng(self) -> np.random.Generator:
        return np.random.default_rng(self.color_seed)
