"""Exports many paintings: new ones, at the shape of the page and on all cores, or saved ones, such as favorites.

The pipeline is imported only to paint, so that saved paintings are exported without waiting for it.
"""

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from os.path import realpath
from pathlib import Path
from typing import Any

from painter.api.exporting.export import Export
from painter.api.paintings.artwork import Artwork, Saved, open_painting
from painter.base import cores, limits
from painter.base.errors import Canceled, PainterError, require
from painter.base.progress import Progress, part_of, quiet
from painter.export.formats import FORMAT_OPTIONS, format_of
from painter.export.measures import same_shape, shape_of
from painter.model.artist import Artist
from painter.model.page import PRINT_DPI, Point
from painter.model.painting import Painting
from painter.model.recipe import Recipe, Stage
from painter.readers.paths import is_picture
from painter.readers.source import Picture
from painter.store.atomic import check_target, replacing
from painter.store.document import holds_painting, read_chunks, read_page

PHOTO_EDITED = "this photo was edited, and in another frame its edits would land elsewhere; crop the painting instead"
FAVORITE_DIGEST = r"-[0-9a-f]{12}$"


def composed_for(export: Export, artist: Artist, recipe: Recipe, photo: Picture | None) -> Recipe:
    """The recipe at the shape that fills the pages. It is unchanged if it has that, so a print matches its preview."""
    from painter.compose.sources import aspect_of

    if export.suits(aspect := aspect_of(artist, recipe, photo.pixels if photo else None)):
        return recipe
    require(not (photo and recipe.edits), PHOTO_EDITED)
    # The things that were edited must still be there.
    return replace(recipe.holding_composition(aspect) if recipe.edits else recipe, aspect=shape_of(export.area(aspect)))


def batch_paths(path: Path, seed: int, count: int | None, export: Export, sheet: str | Path | None) -> list[Path]:
    """The path that `paint_batch` would export each painting to, checked."""
    format_of(path)
    require(count is None or 1 <= count <= limits.BATCH, f"count must be from 1 to {limits.BATCH:,}, not {count}")
    seeds = range(seed, seed + (count or 1))
    require(seeds[-1] <= limits.SEED, f"{count} seeds from {seed:,} up would pass the largest, {limits.SEED:,}")
    paths = [path.with_stem(f"{path.stem}-{each}") for each in seeds] if count else [path]
    for each in paths:
        export.check(each)
    if sheet is not None:
        require(format_of(sheet).name in ("PNG", "JPEG"), f"{sheet}: a contact sheet is a PNG or JPEG file")
        files = (file.absolute() for each in paths for file in export.files(each))
        require(Path(sheet).absolute() not in files, f"{sheet} cannot be both a painting and the contact sheet")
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
    folder: Path | None = None,
    compose: bool = True,
    keep: tuple[Stage, ...] = (),
    made: Painting | None = None,
    sheet: str | Path | None = None,
    skipped: Callable[[str], object] = warnings.warn,
    progress: Progress = quiet,
) -> list[Saved]:
    """Write `count` paintings, with the seeds from the recipe's up in their names, and perhaps a contact sheet.

    With no count, write one, to `path` itself. `compose` paints at the shape of the page; otherwise the export's
    `fit` applies. The stages in `keep` are the first painting's throughout. A painting already `made` is
    written in place of painting its recipe again. If the batch is stopped, its finished files stay.

    Each photo in a `folder` gets such a batch, with its name added. `skipped` hears of each that cannot be read.
    """
    from painter.api.paintings.painting import paint, picture_of
    from painter.export import contact_sheet

    first, asked, path = recipe or Recipe(), export or Export(), Path(path)
    photos = _photos_in(folder, path, skipped) if folder else {path: photo}
    items = [
        (each, first.in_batch(step, keep), photos[named])
        for named in photos
        for step, each in enumerate(batch_paths(named, first.seed, count, asked, sheet))
    ]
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
        try:
            photo = picture_of(photo)
        except PainterError as error:
            skipped(f"Skipped {error}")
            return None
        shaped = composed_for(asked, artist, recipe, photo) if compose else recipe
        if made and made.recipe == shaped:
            artwork = Artwork.of(made)
        else:
            artwork = paint(artist, shaped, photo=photo, progress=part_of(report, 0, 2))
        if sheet:
            cells[step] = artwork.image(contact_sheet.thumbnail_size(artwork.aspect, count)), caption
        return artwork.export(path, fitted, part_of(report, 1, 2), max(1, cores.count() // count))

    def tell() -> None:  # on this thread alone
        progress(sum(shares_done) / count, f"Painting {len(saved) + 1} of {count}" if count > 1 else "Painting")

    for each in cores.spread(paint_one, range(count), waiting=tell):
        tell()
        saved += filter(None, [each])
    require(saved, f"{folder} holds no photo that can be read")
    if sheet:
        with replacing(sheet, asked.force) as file:
            file.write(contact_sheet.sheet_of([cells[step] for step in sorted(cells)], format_of(sheet).name))
    return saved


def paint_photos(
    artist: Artist, path: str | Path, folder: str | Path, *given: Any, count: int | None = None, **choices: Any
) -> list[Saved]:
    """Repaint each photo in a folder, with its name added to `path`. The rest is as in `paint_batch`."""
    return paint_batch(artist, path, count, *given, folder=Path(folder), **choices)


def _photos_in(folder: Path, path: Path, skipped: Callable[[str], object]) -> dict[Path, Any]:
    """Each one's file, by the path of its painting."""
    from painter.readers.finding import sample_files

    photos = []
    for file in sample_files(folder):
        if file.left_out or not is_picture(file.path) or holds_painting(file.path):
            skipped(f"Skipped {file.label}: {file.left_out or 'it is not a photo'}")
        else:
            photos.append(file.path)
    return dict(zip(named_after(photos, path), photos, strict=True))


def set_paths(sources: Sequence[Path], path: Path, export: Export) -> list[Path]:
    """Where each painting goes, checked: `path` itself for one, and `path` with each one's name added for more."""
    format_of(path)
    paths = [path] if len(sources) == 1 else named_after(sources, path)
    originals = set(map(realpath, sources))
    for source, each in zip(sources, paths, strict=True):
        for file in export.files(each):
            require(
                realpath(file) not in originals,
                f"{file} is one of the paintings, and this command reads it; choose another name",
            )
        export.check(each)
        read_chunks(source)  # refuses a file that holds no painting
    return paths


def at_own_size(export: Export, source: Path, aspect: float, path: Path) -> Export:
    """With no size or paper asked for, a painting is as large as its PNG, unless that shows only part of it."""
    own = read_page(source)
    if export.size or export.paper or format_of(path).animated or not same_shape(size := own["size"], aspect):
        return export
    dpi = export.dpi or (None if own["dpi"] == PRINT_DPI else own["dpi"])
    return replace(export, size=max(size) if export.margin or export.panel_count > 1 else size, dpi=dpi)


def as_saved(source: Path, path: Path, choices: dict[str, Any], whole_page: bool = True) -> Export:
    """These choices, and for the rest, those that the PNG was written with: its transparency, or its whole page."""
    own, wanted = read_page(source), format_of(path)
    kept = {"transparent": own["transparent"]}
    if whole_page and not wanted.animated:
        recorded = own.get("chosen", {"size": own["size"], "dpi": own["dpi"]})
        with suppress(PainterError, TypeError):  # a damaged record is passed over
            if Export(**recorded).panel_count == 1:  # one panel tells nothing of the whole
                kept |= recorded
    if {"size", "paper"} & set(choices):
        kept |= {"size": None, "paper": None}
    lacking = {option.name for option in FORMAT_OPTIONS if option not in wanted.options}
    return Export(**{name: value for name, value in kept.items() if name not in lacking} | choices)


def export_set(
    paintings: Sequence[str | Path],
    path: str | Path,
    export: Export | None = None,
    *,
    crops: Mapping[int, Point] | None = None,
    progress: Progress = quiet,
) -> list[Saved]:
    """Export the paintings in these PNG files with the same choices. If it is stopped, finished paintings stay.

    `crops` gives some of them, by their places from 0, a `crop_at` of their own.
    """
    sources, asked, saved = list(map(Path, paintings)), export or Export(), []
    for place, target in enumerate(set_paths(sources, Path(path), asked)):
        artwork = open_painting(sources[place])
        sized = at_own_size(asked, sources[place], artwork.aspect, target)
        if crops and place in crops:
            sized = replace(sized, crop_at=crops[place])
        saved.append(artwork.export(target, sized, part_of(progress, place, len(sources), f"Exporting {target.name}")))
    return saved


def named_after(sources: Sequence[Path], path: Path) -> list[Path]:
    """`path` with each file's name added, numbered where two would be the same on a disk that ignores letter case."""
    paths: dict[str, Path] = {}
    for source in sources:
        name = stem = re.sub(FAVORITE_DIGEST, "", source.stem)
        number = 1
        while name.casefold() in paths:
            number += 1
            name = f"{stem}-{number}"
        paths[name.casefold()] = path.with_stem(f"{path.stem}-{name}")
    return list(paths.values())
