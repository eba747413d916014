"""Named colors: the states of an artist's chain."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

import numpy as np

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import require
from painter.color.oklab import to_hex, to_lab
from painter.model.arrays import Bytes
from painter.model.checks import Checked


class Palette(Checked):
    names: tuple[str, ...]
    rgb: Annotated[Bytes, "colors 3"]

    def _check(self) -> None:
        require(1 <= len(self) <= limits.COLORS, f"a palette holds 1 to {limits.COLORS} colors, not {len(self)}")
        require(len(set(self.names)) == len(self) == len(self.rgb), "each color of a palette needs a name of its own")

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

    def updated(self, other: "Palette") -> "Palette":
        """With the other's colors in place of those of the same names, and its further ones at the end."""
        rgb = dict(zip(self.names + other.names, [*self.rgb, *other.rgb], strict=True))
        return Palette(tuple(rgb), np.array(list(rgb.values())))
