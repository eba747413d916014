"""What the export dialog exports: the Studio's painting with any batch that follows it, or chosen favorites."""

from dataclasses import dataclass, replace
from pathlib import Path

from painter.api.exporting.batch import batch_paths, composed_for, export_set, paint_batch, set_paths
from painter.api.exporting.export import Export
from painter.api.paintings.artwork import Artwork, open_painting
from painter.api.paintings.spec import Painted
from painter.base.progress import Progress, part_of
from painter.base.words import counted
from painter.export.formats import Format
from painter.gui.studio.settings import SETTINGS
from painter.model.page import Point
from painter.model.painting import Painting
from painter.model.recipe import Stage


@dataclass(frozen=True)
class Order:
    format: Format
    export: Export
    compose: bool  # again, at the shape of the page
    count: int  # of paintings
    sheet: bool
    crops: dict[int, Point]  # by place, for each painting whose crop was moved

    def export_of(self, place: int) -> Export:
        return replace(self.export, crop_at=self.crops.get(place))

    def sheet_beside(self, path: Path) -> Path | None:
        return path.with_name(f"{path.stem}-sheet.png") if self.sheet else None


class StudioPainting:
    title, count = "Export", 1
    most_previewed = 4  # each has to be painted first

    def __init__(self, painted: Painted, locks: tuple[Stage, ...]) -> None:
        self.first, self._spec, self._locks = painted.painting, painted.spec, locks
        self.can_paint = not painted.spec.view_only

    def about_set(self, order: Order) -> str:
        recipe = self.first.recipe
        held = [SETTINGS[f"{stage}_seed"].label.lower() for stage in recipe.held(self._locks)]
        shared = f"They share their {' and '.join(held)}." if held else "For a matched set, lock the colors first."
        return f"Seeds {recipe.seed} to {recipe.seed + order.count - 1}. {shared}"

    def painting(self, order: Order, place: int, progress: Progress) -> Painting:
        """The one that is shown or a later one of its batch, composed at the shape of the page if that is asked for."""
        spec = self._spec
        recipe = spec.recipe.in_batch(place, self._locks)
        if order.compose:
            recipe = composed_for(order.export, spec.artist, recipe, spec.photo)
        return self.first if recipe == spec.recipe else replace(spec, recipe=recipe, opened=None).painting(progress)

    def paths(self, order: Order, path: Path) -> list[Path]:
        """Where each painting goes."""
        if order.count == 1:
            return [path]
        return batch_paths(path, self._spec.recipe.seed, order.count, order.export, order.sheet_beside(path))

    def write(self, order: Order, path: Path, progress: Progress) -> None:
        if order.count == 1:
            artwork = Artwork.of(self.painting(order, 0, progress))
            artwork.export(path, order.export_of(0), part_of(progress, 0, 1, f"Exporting {path.name}"))
            return
        spec = self._spec
        paint_batch(
            spec.artist,
            path,
            order.count,
            spec.recipe,
            order.export_of(0),
            photo=spec.photo,
            compose=order.compose,
            keep=self._locks,
            made=self.first,
            sheet=order.sheet_beside(path),
            progress=progress,
        )


class ChosenFavorites:
    can_paint, most_previewed = False, 16

    def __init__(self, sources: list[Path]) -> None:
        self.first, self._sources, self.count = open_painting(sources[0]), sources, len(sources)
        self.title = f"Export {counted(self.count, 'favorite')}"

    def about_set(self, order: Order) -> str:
        return "Each file's name ends with its artist and seed."

    def painting(self, order: Order, place: int, progress: Progress) -> Painting:
        return open_painting(self._sources[place]) if place else self.first

    def paths(self, order: Order, path: Path) -> list[Path]:
        return set_paths(self._sources, path, order.export)

    def write(self, order: Order, path: Path, progress: Progress) -> None:
        export_set(self._sources, path, order.export, crops=order.crops, progress=progress)


Subject = StudioPainting | ChosenFavorites
