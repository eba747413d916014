"""Names a scene's things, and gives each a seed of its own, so that a change to one redraws no other."""

import zlib
from collections import Counter
from collections.abc import Mapping


class ThingSeeds:
    def __init__(self, scene: int, changed: Mapping[str, int] | None = None) -> None:
        """`changed` gives some things, by id, another seed."""
        self.scene, self._changed = scene, changed or {}
        self._counts: Counter[str] = Counter()

    def next(self, kind: str) -> tuple[str, int]:
        """The id and seed of one more thing of this kind."""
        self._counts[kind] += 1
        name = f"{kind}-{self._counts[kind]}"
        return name, self._changed.get(name, zlib.crc32(f"{self.scene} {name}".encode()))
