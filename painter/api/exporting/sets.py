"""Exports saved paintings, such as favorites, one at a time or together."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from os.path import realpath
from pathlib import Path
from typing import Any

from painter.api.exporting.export import Export
from painter.api.paintings.artwork import Saved, open_painting
from painter.base.errors import PainterError, require
from painter.base.progress import Progress, part_of, quiet
from painter.export.formats import FORMAT_OPTIONS, format_of
from painter.export.measures import same_shape
from painter.model.page import PRINT_DPI, Point
from painter.store.document import read_chunks, read_page

FAVORITE_DIGEST = r"-[0-9a-f]{12}$"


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
