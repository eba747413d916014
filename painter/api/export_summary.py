"""What is told of a painting once it is saved."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from painter.api.export import Export, format_of
from painter.base.arrays import Array
from painter.model.page import Size
from painter.model.painting import Painting
from painter.store.document import read_painting, read_size, recipe_of


@dataclass(frozen=True)
class Saved:
    path: Path
    size: Size
    strokes: int
    recipe: dict[str, Any]  # as in the file itself
    thumbnail: Array | None = None

    @classmethod
    def of(cls, painting: Painting, path: Path, export: Export) -> "Saved":
        return cls(path, export.page(painting.aspect, format_of(path)).size, len(painting.strokes), recipe_of(painting))

    @classmethod
    def at(cls, path: Path) -> "Saved":
        painting = read_painting(path)
        return cls(path, read_size(path), len(painting.strokes), recipe_of(painting))
