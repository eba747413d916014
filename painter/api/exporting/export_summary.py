"""The facts that commands and the window report about a saved painting."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from painter.api.exporting.export import Export
from painter.export.formats import format_of
from painter.model.page import Size
from painter.model.painting import Painting
from painter.store.document import read_page, read_painting, recipe_of


@dataclass(frozen=True)
class Saved:
    paths: tuple[Path, ...]  # one file, or one for each panel
    size: Size  # of each page
    strokes: int
    recipe: dict[str, Any]  # as in the file itself

    @property
    def path(self) -> Path:
        return self.paths[0]

    @classmethod
    def of(cls, painting: Painting, path: Path, export: Export) -> "Saved":
        size = export.pages(painting.aspect, format_of(path))[0].size
        return cls(tuple(export.files(path)), size, len(painting.strokes), recipe_of(painting))

    @classmethod
    def at(cls, path: Path) -> "Saved":
        painting = read_painting(path)
        return cls((path,), read_page(path)["size"], len(painting.strokes), recipe_of(painting))
