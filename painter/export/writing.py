"""Hands an export's pages to the writer of its format."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from pkgutil import resolve_name

from painter.export.formats import Format
from painter.export.job import ExportJob
from painter.store.atomic import replacing


def write_files(wanted: Format, path: Path, jobs: Sequence[ExportJob], force: bool) -> list[Path]:
    """No file takes its name until all are written, so a stopped export never leaves part of a triptych."""
    write = resolve_name(f"{__package__}.{wanted.writer}")
    paths = wanted.files(path, len(jobs))
    contents = [jobs] if wanted.multipage else [[job] for job in jobs]
    with ExitStack() as drafts:
        for each, pages in zip(paths, contents, strict=True):
            file = drafts.enter_context(replacing(each, force))
            write(file, *pages)
            file.flush()  # a full disk must show before any file is renamed
    return paths
