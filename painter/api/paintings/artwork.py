"""A painting that can render and save itself, and the way to open one again."""

from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from io import BytesIO
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np

from painter.api.exporting.export import Export
from painter.base.arrays import Array
from painter.base.progress import Progress, part_of, quiet
from painter.export.job import ExportJob
from painter.model.page import Size
from painter.model.painting import Painting
from painter.render.media import load_medium
from painter.store.atomic import replacing
from painter.store.document import read_painting, recipe_of, write_picture

NOTEBOOK_SIDE = 800


@dataclass(frozen=True)
class Saved:
    """What an export wrote."""

    paths: tuple[Path, ...]  # one file, or one for each panel
    size: Size  # of each page
    strokes: int
    recipe: dict[str, Any]  # as in the file itself

    @property
    def path(self) -> Path:
        return self.paths[0]


class Artwork(Painting):
    @classmethod
    def of(cls, painting: Painting) -> "Artwork":
        return cls(**{field.name: getattr(painting, field.name) for field in fields(Painting)})

    def __repr__(self) -> str:
        return f"<Artwork after {self.artist!r}: {self.layout}, {self.medium}, {len(self.state):,} strokes>"

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        write_picture(file := BytesIO(), self.image(NOTEBOOK_SIDE))
        return file.getvalue()

    def in_medium(self, medium: str) -> "Artwork":
        """The same strokes, painted with something else."""
        recipe = replace(self.recipe, medium=medium)
        load_medium(recipe.medium)
        return replace(self, medium=recipe.medium, recipe=recipe)

    def image(self, size: Size | int | str | None = None, **choices: Any) -> Array:
        """The pixels that `save` would write, as rows of 8-bit sRGB. Panels lie as they would hang."""
        export = Export(size, **choices)
        panels, across = [ExportJob(self, page).image() for page in export.pages(self.aspect)], export.grid[0]
        return np.vstack([np.hstack(panels[first : first + across]) for first in range(0, len(panels), across)])

    def save(self, path: str | Path, *, progress: Progress = quiet, **choices: Any) -> Path:
        """Write the format that the extension names, and give the first file. `choices` are the fields of `Export`."""
        return self.export(path, Export(**choices), progress).path

    def export(self, path: str | Path, export: Export, progress: Progress = quiet, threads: int | None = None) -> Saved:
        """No file takes its name until all are written, so a stopped export never leaves part of a triptych."""
        wanted, paths = export.check(path), export.files(path)
        jobs = [
            ExportJob(self, page, export.plain, part_of(progress, panel, page.panels), threads, export.to_json())
            for panel, page in enumerate(export.pages(self.aspect, wanted))
        ]
        with ExitStack() as drafts:
            for panel, each in enumerate(paths):
                file = drafts.enter_context(replacing(each, export.force))
                resolve_name(f"painter.export.{wanted.writer}")(file, *(jobs if wanted.multipage else [jobs[panel]]))
                file.flush()  # a full disk must show before any file is renamed
        return Saved(tuple(paths), jobs[0].page.size, len(self.strokes), recipe_of(self))


def open_painting(path: str | Path) -> Artwork:
    """The painting inside one of Painter's PNG files. It needs no artist, and no pixel is decoded."""
    return Artwork.of(read_painting(path))
