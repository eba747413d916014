"""Exports saved paintings, such as favorites, one at a time or together."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from os.path import realpath
from pathlib import Path
from typing import Any

from painter.api.exporting.export import Export
from painter.api.exporting.export_summary import Saved
from painter.api.paintings.artwork import open_painting
from painter.base.errors import PainterError
from painter.base.progress import Progress, part_of, quiet
from painter.export.formats import FORMAT_OPTIONS, format_of
from painter.export.measures import same_shape
from painter.model.page import PRINT_DPI, Point
from painter.store.document import read_chunks, read_page

FAVORITE_DIGEST = re.compile(r"-[0-9a-f]{12}$")


def set_paths(sources: Sequence[Path], path: Path, export: Export) -> list[Path]:
    """Where each painting goes, checked: `path` itself for one, and `path` with each one's name added for more."""
    format_of(path)
    paths = [path] if len(sources) == 1 else [path.with_stem(f"{path.stem}-{name}") for name in distinct_names(sources)]
    originals = set(map(realpath, sources))
    for source, each in zip(sources, paths, strict=True):
        if clashes := [file for file in export.files(each) if realpath(file) in originals]:
            raise PainterError(f"{clashes[0]} is one of the paintings, and this command reads it; choose another name")
        export.check(each)
        read_chunks(source)  # refuses a file that holds no painting
    return paths


def at_own_size(export: Export, source: Path, aspect: float, path: Path) -> Export:
    """With no size or paper asked for, a painting is as large as its PNG, unless that shows only part of it."""
    if export.size is not None or export.paper is not None or format_of(path).animated:
        return export
    own = read_page(source)
    if not same_shape(size := own["size"], aspect):
        return export
    dpi = export.dpi or (None if own.get("dpi") == PRINT_DPI else own.get("dpi"))
    return replace(export, size=max(size) if export.margin or export.panels != 1 else size, dpi=dpi)


def as_saved(source: Path, path: Path, choices: dict[str, Any], whole_page: bool = True) -> Export:
    """These choices, and for the rest, those that the PNG was written with: its transparency, or its whole page."""
    own, wanted = read_page(source), format_of(path)
    kept = {"transparent": own["transparent"]}
    if whole_page and not wanted.animated:
        recorded = own.get("chosen", {"size": own["size"], "dpi": own.get("dpi")})
        with suppress(PainterError, TypeError):  # a damaged record is passed over
            if Export(**recorded).panels == 1:  # one panel tells nothing of the whole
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
    sources, asked = [Path(each) for each in paintings], export or Export()
    saved = []
    for place, (source, target) in enumerate(zip(sources, set_paths(sources, Path(path), asked), strict=True)):
        artwork = open_painting(source)
        sized = at_own_size(asked, source, artwork.aspect, target)
        if crops and place in crops:
            sized = replace(sized, crop_at=crops[place])
        artwork.export(target, sized, part_of(progress, place, len(sources), f"Exporting {target.name}"))
        saved.append(Saved.of(artwork, target, sized))
    return saved


def distinct_names(sources: Sequence[Path]) -> list[str]:
    """Each file's name, numbered where two would be the same on a disk that ignores letter case."""
    names: dict[str, str] = {}
    for source in sources:
        stem = FAVORITE_DIGEST.sub("", source.stem)
        numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(name for name in numbered if name.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())
