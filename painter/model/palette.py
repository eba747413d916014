"""Named colors: the states of an artist's chain."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from painter.base import limits
from painter.base.arrays import Array, hold
from painter.base.errors import PainterError
from painter.color.oklab import to_hex, to_lab


@dataclass(frozen=True, eq=False)
class Palette:
    names: tuple[str, ...]
    rgb: Array

    def __post_init__(self) -> None:
        if not 1 <= len(self.names) <= limits.COLORS:
            raise PainterError(f"a palette holds 1 to {limits.COLORS} colors, not {len(self.names)}")
        if not all(isinstance(name, str) for name in self.names) or len(set(self.names)) < len(self.names):
            raise PainterError("each color of a palette needs a name of its own")
        hold(self, "rgb", np.uint8, (len(self.names), 3), 0, 255)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def lab(self) -> Array:
        return to_lab(self.rgb)

    @cached_property
    def hex(self) -> dict[str, str]:
        """Name to `#rrggbb`."""
        return {name: to_hex(rgb) for name, rgb in zip(self.names, self.rgb, strict=True)}

    def indices(self, names: Iterable[str]) -> list[int]:
        place = {name: index for index, name in enumerate(self.names)}
        return [place[name] for name in names]

    def only(self, names: tuple[str, ...]) -> "Palette":
        return Palette(names, self.rgb[self.indices(names)])
