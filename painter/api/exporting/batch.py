"""Paints for export: at the shape of the page, and many seeds at once on all cores."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from painter.api.exporting.export import Export
from painter.api.exporting.export_summary import Saved
from painter.api.exporting.sets import distinct_names
from painter.api.paintings.artwork import Artwork
from painter.api.paintings.painting import canvas_aspect, paint
from painter.base import cores, limits
from painter.base.errors import Canceled, PainterError
from painter.base.progress import Progress, part_of, quiet
from painter.export import contact_sheet
from painter.export.formats import format_of
from painter.export.measures import shape_of
from painter.model.artist import Artist
from painter.model.painting import Painting
from painter.model.recipe import Recipe, Stage
from painter.readers.kinds import is_picture
from painter.readers.source import Picture
from painter.store.atomic import check_target, replacing
from painter.store.document import holds_painting


def composed_for(export: Export, artist: Artist, recipe: Recipe, photo: Picture | None = None) -> Recipe:
    """The recipe at the shape that fills the pages. It is unchanged if it has that, so a print matches its preview."""
    if export.size is None and export.paper is None:
        return recipe
    aspect = canvas_aspect(artist, recipe, photo)
    if export.suits(aspect):
        return recipe
    # The things that were edited must still be there.
    return replace(recipe.holding_composition(aspect) if recipe.edits else recipe, aspect=shape_of(export.area(aspect)))


def recipe_in_batch(first: Recipe, step: int, keep: tuple[Stage, ...] = ()) -> Recipe:
    """The painting this many places after the first. Stages that the first already holds stay held."""
    return first.reroll(first.seed + step, held_stages(first, keep)) if step else first


def held_stages(first: Recipe, keep: tuple[Stage, ...]) -> tuple[Stage, ...]:
    """What all the paintings of a batch share."""
    return tuple(stage for stage in get_args(Stage) if stage in keep or getattr(first, f"{stage}_seed") is not None)


def batch_paths(
    path: str | Path, seed: int, count: int | None, export: Export, sheet: str | Path | None = None, check: bool = True
) -> list[Path]:
    """The path that `paint_batch` would export each painting to, checked."""
    path = Path(path)
    format_of(path)
    if count is not None and not 1 <= count <= limits.BATCH:
        raise PainterError(f"count must be from 1 to {limits.BATCH:,}, not {count}")
    if seed + (count or 1) - 1 > limits.SEED:
        raise PainterError(f"{count} seeds from {seed:,} up would pass the largest, {limits.SEED:,}")
    paths = [path] if count is None else [path.with_stem(f"{path.stem}-{seed + step}") for step in range(count)]
    for each in paths if check else ():
        export.check(each)
    if sheet is not None:
        if format_of(sheet).name not in contact_sheet.FORMATS:
            raise PainterError(f"{sheet}: a contact sheet is a {' or '.join(contact_sheet.FORMATS)} file")
        if Path(sheet).absolute() in (file.absolute() for each in paths for file in export.files(each)):
            raise PainterError(f"{sheet} cannot be both a painting and the contact sheet")
        check_target(sheet, export.force)
    return paths


def paint_batch(
    artist: Artist,
    path: str | Path,
    count: int | None,
    recipe: Recipe | None = None,
    export: Export | None = None,
    *,
    photo: Picture | None = None,
    compose: bool = True,
    keep: tuple[Stage, ...] = (),
    made: Painting | None = None,
    sheet: str | Path | None = None,
    progress: Progress = quiet,
) -> list[Saved]:
    """Write `count` paintings, with the seeds from the recipe's up in their names, and perhaps a contact sheet.

    With no count, write one, to `path` itself. `compose` paints at the shape of the page; otherwise the export's
    `fit` applies. The stages in `keep` are the first painting's throughout. A painting already `made` is
    written in place of painting its recipe again. If the batch is stopped, its finished files stay.
    """
    first, asked = recipe or Recipe(), export or Export()
    paths = batch_paths(path, first.seed, count, asked, sheet)
    items = [(each, recipe_in_batch(first, step, keep), photo) for step, each in enumerate(paths)]
    return _paint_all(artist, items, asked, compose, made, sheet, progress)


def paint_photos(
    artist: Artist,
    path: str | Path,
    folder: str | Path,
    recipe: Recipe | None = None,
    export: Export | None = None,
    *,
    count: int | None = None,
    compose: bool = True,
    sheet: str | Path | None = None,
    skipped: Callable[[str], object] = warnings.warn,
    progress: Progress = quiet,
) -> list[Saved]:
    """Repaint each photo in a folder, with its name added to `path`. `skipped` hears of each that cannot be read."""
    from painter.readers.finding import sample_files

    first, asked, path = recipe or Recipe(), export or Export(), Path(path)
    photos = []
    for file in sample_files(Path(folder)):
        if file.left_out or not is_picture(file.path) or holds_painting(file.path):
            skipped(f"Skipped {file.label}: {file.left_out or 'it is not a photo'}")
        else:
            photos.append(file.path)
    items = [
        (each, recipe_in_batch(first, step), photo)
        for photo, name in zip(photos, distinct_names(photos), strict=True)
        for step, each in enumerate(batch_paths(path.with_stem(f"{path.stem}-{name}"), first.seed, count, asked, sheet))
    ]
    if not (saved := _paint_all(artist, items, asked, compose, None, sheet, progress, skipped)):
        raise PainterError(f"{folder} holds no photo that can be read")
    return saved


def _paint_all(
    artist: Artist,
    items: Sequence[tuple[Path, Recipe, Picture | Path | None]],
    asked: Export,
    compose: bool,
    made: Painting | None,
    sheet: str | Path | None,
    progress: Progress,
    skipped: Callable[[str], object] = warnings.warn,
) -> list[Saved]:
    """An item's photo may be a file, which is read when its turn comes. `progress` hears from this thread alone."""
    compose = compose and asked.crop_at is None  # a painting of the page's shape would have no crop to move
    fitted = replace(asked, fit="crop") if compose else asked  # what is left to fit is rounding
    count, saved, cells = len(items), list[Saved](), {}
    shares_done = [0.0] * count

    def paint_one(step: int) -> Saved | None:
        (path, recipe, photo), unwanted = items[step], cores.unwanted()

        def report(share: float, _: str) -> None:
            if unwanted.is_set():
                raise Canceled
            shares_done[step] = share

        caption = photo.stem if isinstance(photo, Path) else str(recipe.seed)
        if isinstance(photo, Path):
            from painter.readers.pictures.decoding import read_picture

            try:
                photo = read_picture(photo, trim=False)
            except PainterError as error:
                skipped(f"Skipped {error}")
                return None
        shaped = composed_for(asked, artist, recipe, photo) if compose else recipe
        if made and made.recipe == shaped:
            artwork = Artwork.of(made)
        else:
            artwork = paint(artist, shaped, photo=photo, progress=part_of(report, 0, 2))
        artwork.export(path, fitted, part_of(report, 1, 2), threads=max(1, cores.count() // count))
        if sheet:
            cells[step] = artwork.image(contact_sheet.thumbnail_size(artwork.aspect, count)), caption
        return Saved.of(artwork, path, fitted)

    def tell() -> None:
        progress(sum(shares_done) / count, f"Painting {len(saved) + 1} of {count}" if count > 1 else "Painting")

    for each in cores.spread(paint_one, range(count), waiting=tell):
        tell()
        saved += filter(None, [each])
    if sheet and saved:
        with replacing(sheet, asked.force) as file:
            contact_sheet.write_sheet(file, [cells[step] for step in sorted(cells)], format_of(sheet).name)
    return saved
