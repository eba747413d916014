"""A painting that can render and save itself, and the way to open one again."""

from dataclasses import fields, replace
from pathlib import Path

from painter.api.export import Export, Fit, Paper
from painter.api.export_writers import WRITERS, ExportJob
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.model.page import Size
from painter.model.painting import Painting
from painter.render.media import load_medium
from painter.store.atomic import replacing
from painter.store.document import read_painting


class Artwork(Painting):
    @classmethod
    def of(cls, painting: Painting) -> "Artwork":
        return cls(**{field.name: getattr(painting, field.name) for field in fields(Painting)})

    def in_medium(self, medium: str) -> "Artwork":
        """The same strokes, painted with something else."""
        recipe = replace(self.recipe, medium=medium)
        load_medium(recipe.medium)
        return replace(self, medium=recipe.medium, recipe=recipe)

    def image(self, size: Size | str | None = None, *, fit: Fit = "border", transparent: bool = False) -> Array:
        """The pixels that `save` would write: rows of 8-bit sRGB."""
        return ExportJob(self, Export(size, fit=fit, transparent=transparent).page(self.aspect)).image()

    def save(
        self,
        path: str | Path,
        *,
        size: Size | str | None = None,
        paper: Paper | str | None = None,
        dpi: float | None = None,
        fit: Fit = "border",
        transparent: bool = False,
        plain: bool = False,
        force: bool = False,
        progress: Progress = quiet,
    ) -> Path:
        """Write the format that the extension names. On a page of another shape, `fit` adds a border or crops."""
        return self.export(path, Export(size, paper, dpi, fit, transparent, plain, force), progress)

    def export(self, path: str | Path, export: Export, progress: Progress = quiet, threads: int | None = None) -> Path:
        """`save`, with its choices already gathered."""
        wanted = export.check(path)
        page = export.page(self.aspect, wanted)
        with replacing(path, export.force) as file:
            WRITERS[wanted.name](file, ExportJob(self, page, export.plain, progress, threads))
        return Path(path)


def open_painting(path: str | Path) -> Artwork:
    """The painting inside one of Painter's PNG files. It needs no artist, and no pixel is decoded."""
    return Artwork.of(read_painting(path))
