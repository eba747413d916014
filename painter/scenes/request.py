"""What every source of a scene is given."""

import zlib
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from painter.base.arrays import Array
from painter.brush.style import BrushStyle
from painter.model.artist import Artist
from painter.scenes.supply import ColorSupply


class ThingSeeds:
    """Names a scene's things, and gives each a seed of its own, so that a change to one redraws no other."""

    def __init__(self, scene: int, changed: dict[str, int] | None = None) -> None:
        """`changed` gives some things, by id, another seed."""
        self.scene, self._changed = scene, changed or {}
        self._counts: Counter[str] = Counter()

    def next(self, kind: str) -> tuple[str, int]:
        """The id and seed of one more thing of this kind."""
        self._counts[kind] += 1
        name = f"{kind}-{self._counts[kind]}"
        return name, self._changed.get(name, zlib.crc32(f"{self.scene} {name}".encode()))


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
