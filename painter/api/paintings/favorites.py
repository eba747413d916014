"""The paintings that the user has kept: ordinary Painter PNG files in one folder, none ever overwritten."""

import io
from contextlib import suppress
from pathlib import Path

from painter.api.exporting.export import Export
from painter.api.paintings.artwork import Saved
from painter.base.arrays import Array
from painter.base.errors import PainterError, require
from painter.export.job import ExportJob
from painter.model.painting import Painting
from painter.store import folders
from painter.store.atomic import explained, overwrite, replacing
from painter.store.document import document_chunks, read_page, read_painting, recipe_of, write_picture

THUMBNAIL_SIDE = 512


def favorites() -> list[Path]:
    """The latest first."""
    return folders.newest_first(folders.favorites(), "*.png")


def named(names: list[str]) -> list[Path]:
    """The favorites with these file names, or whose names start with these whole words, in the order asked for."""
    kept, chosen = favorites(), []
    for name in names:
        start = Path(name).name.casefold().removesuffix(".png") + "-"
        matches = [path for path in kept if f"{path.stem}-".casefold().startswith(start)]
        require(matches, f"no favorite is named {name!r}; `painter favorites` lists them")
        chosen += matches
    return list(dict.fromkeys(chosen))


def summary(path: Path) -> Saved:
    painting = read_painting(path)
    return Saved((path,), read_page(path)["size"], len(painting.strokes), recipe_of(painting))


def keep(artwork: Painting, picture: Array | None = None) -> Path:
    """Keep a painting, with these pixels or at the default size. Keeping it again changes nothing.

    The name ends in a digest of the painting, so two paintings never want one name, even from two windows.
    """
    from painter.export.trimming import trimmed

    job = ExportJob(artwork, Export().pages(artwork.aspect)[0])
    chunks = document_chunks(trimmed(job).painting)
    digest = folders.digest(*chunks, digits=12)
    path = folders.favorites() / f"{folders.file_stem(artwork.artist)}-{artwork.recipe.seed}-{digest}.png"
    try:
        with replacing(path, rescue=False) as file:
            write_picture(file, job.image() if picture is None else picture, chunks)
    except PainterError:
        if path not in favorites():
            raise
    return path


def discard(path: Path) -> None:
    require(path in favorites(), f"{path} is not one of the favorites")
    with explained(path, "remove"):
        _cached_thumbnail(path).unlink(missing_ok=True)
        path.unlink()


def thumbnail(path: Path) -> bytes:
    """A small JPEG of a favorite, made once."""
    with suppress(OSError):
        return _cached_thumbnail(path).read_bytes()
    from PIL import Image

    small = io.BytesIO()
    try:
        cached = _cached_thumbnail(path)
        with Image.open(path, formats=["PNG"]) as picture:
            picture.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
            picture.convert("RGB").save(small, "JPEG", quality=88, subsampling=0)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise PainterError(f"cannot read {path}: {error}") from error
    with suppress(PainterError):
        overwrite(cached, small.getvalue())
    return small.getvalue()


def _cached_thumbnail(path: Path) -> Path:
    status = path.stat()
    return folders.cache() / f"thumbnail-{folders.digest(path.name, status.st_size, status.st_mtime_ns)}.jpg"
