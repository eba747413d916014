"""What the export dialog exports: the Studio's painting with any batch that follows it, or chosen favorites."""

from dataclasses import dataclass, replace
from pathlib import Path

from painter.base.progress import Progress, part_of
from painter.base.words import counted
from painter.gui.export.choices import Order
from painter.gui.session.workspace import Painted
from painter.gui.widgets.controls import SETTINGS
from painter.model.painting import Painting
from painter.model.recipe import Stage
from painter.store import folders


def _stem(painting: Painting) -> str:
    return f"{folders.file_stem(painting.artist)}-{painting.recipe.seed}"


@dataclass(frozen=True)
class StudioPainting:
    painted: Painted
    locks: tuple[Stage, ...]  # they hold through a batch
    title = "Export"
    several = False
    most_previewed = 4  # each has to be painted first

    @property
    def first(self) -> Painting:
        return self.painted.painting

    @property
    def can_paint(self) -> bool:
        return not self.painted.spec.view_only

    def count(self, order: Order) -> int:
        return order.count

    def stem(self, order: Order) -> str:
        return _stem(self.first) if order.count == 1 else folders.file_stem(self.first.artist)

    def notes(self, order: Order) -> list[str]:
        from painter.api.exporting.batch import held_stages

        if order.count == 1:
            return []
        recipe = self.first.recipe
        held = [SETTINGS[f"{stage}_seed"].label.lower() for stage in held_stages(recipe, self.locks)]
        shared = f"They share their {' and '.join(held)}." if held else "For a matched set, lock the colors first."
        return [f"Seeds {recipe.seed} to {recipe.seed + order.count - 1}. {shared}"]

    def painting(self, order: Order, place: int, progress: Progress) -> Painting:
        """The one that is shown or a later one of its batch, composed at the shape of the page if that is asked for."""
        from painter.api.exporting.batch import composed_for, recipe_in_batch

        spec = self.painted.spec
        recipe = recipe_in_batch(spec.recipe, place, self.locks)
        if order.compose:
            recipe = composed_for(order.export, spec.artist, recipe, spec.photo)
        return self.first if recipe == spec.recipe else replace(spec, recipe=recipe, opened=None).painting(progress)

    def files(self, order: Order, path: Path) -> list[Path]:
        from painter.api.exporting.batch import batch_paths

        if order.count == 1:
            return order.export.files(path)
        sheet = _sheet(order, path)
        paths = batch_paths(path, self.painted.spec.recipe.seed, order.count, order.export, sheet)
        return [file for each in paths for file in order.export.files(each)] + ([sheet] if sheet else [])

    def write(self, order: Order, path: Path, progress: Progress) -> None:
        from painter.api.exporting.batch import paint_batch
        from painter.api.paintings.artwork import Artwork

        if order.count == 1:
            artwork = Artwork.of(self.painting(order, 0, progress))
            artwork.export(path, order.export, part_of(progress, 0, 1, f"Exporting {path.name}"))
            return
        spec = self.painted.spec
        paint_batch(
            spec.artist,
            path,
            order.count,
            spec.recipe,
            order.export,
            photo=spec.photo,
            compose=order.compose,
            keep=self.locks,
            made=self.first,
            sheet=_sheet(order, path),
            progress=progress,
        )


def _sheet(order: Order, path: Path) -> Path | None:
    return path.with_name(f"{path.stem}-sheet.png") if order.sheet else None


@dataclass(frozen=True)
class ChosenFavorites:
    paths: list[Path]
    first: Painting
    can_paint = False
    most_previewed = 16

    @classmethod
    def opened(cls, paths: list[Path]) -> "ChosenFavorites":
        from painter.api.paintings.artwork import open_painting

        return cls(paths, open_painting(paths[0]))

    @property
    def title(self) -> str:
        return f"Export {counted(len(self.paths), 'favorite')}"

    @property
    def several(self) -> bool:
        return len(self.paths) > 1

    def count(self, order: Order) -> int:
        return len(self.paths)

    def stem(self, order: Order) -> str:
        return "favorites" if self.several else _stem(self.first)

    def notes(self, order: Order) -> list[str]:
        return ["Each file's name ends with its artist and seed."] if self.several else []

    def painting(self, order: Order, place: int, progress: Progress) -> Painting:
        from painter.api.paintings.artwork import open_painting

        return open_painting(self.paths[place]) if place else self.first

    def files(self, order: Order, path: Path) -> list[Path]:
        from painter.api.exporting.sets import set_paths

        return [file for each in set_paths(self.paths, path, order.export) for file in order.export.files(each)]

    def write(self, order: Order, path: Path, progress: Progress) -> None:
        from painter.api.exporting.sets import export_set

        export_set(self.paths, path, order.export, crops=order.crops, progress=progress)


Subject = StudioPainting | ChosenFavorites
