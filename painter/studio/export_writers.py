"""Renders a painting onto a page and hands it to each format's encoder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, TypeVar

import numpy as np

from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.files import png
from painter.files.document import document_chunks
from painter.files.page import Page
from painter.model.painting import Painting

Band = TypeVar("Band")
BORDER_ROWS = 64
WHITE = 255


@dataclass(frozen=True)
class Job:
    painting: Painting
    page: Page
    plain: bool = False
    progress: Progress = quiet
    threads: int | None = None

    def bands(self, finish: Callable[[Array], Band]) -> Iterator[Band]:
        """The whole page from top to bottom, border included. `finish` runs on the threads that render."""
        from painter.render.replay import bands

        page = self.page
        (width, height), (left, top) = page.size, page.corner

        def blank(rows: int) -> Array:
            return np.full((rows, width, page.channels), 0 if page.transparent else WHITE, np.uint8)

        def border(rows: int) -> Iterator[Band]:
            return (finish(blank(min(BORDER_ROWS, rows - done))) for done in range(0, rows, BORDER_ROWS))

        def framed(band: Array) -> tuple[int, Band]:
            if band.shape[1] == width:
                return len(band), finish(band)
            whole = blank(len(band))
            whole[:, left : left + band.shape[1]] = band
            return len(band), finish(whole)

        self.progress(0.0, "Rendering")
        yield from border(top)
        done = 0
        for rows, band in bands(
            self.painting,
            page.painted,
            view=page.view,
            transparent=page.transparent,
            threads=self.threads,
            finish=framed,
        ):
            yield band
            done += rows
            self.progress(done / page.painted[1], "Rendering")
        yield from border(height - top - done)

    def image(self) -> Array:
        width, height = self.page.size
        image = np.empty((height, width, self.page.channels), np.uint8)
        top = 0
        for band in self.bands(np.asarray):
            image[top : top + len(band)] = band
            top += len(band)
        return image


def write_png(file: BinaryIO, job: Job) -> None:
    png.write_png(file, job.page, job.bands(png.deflate), [] if job.plain else document_chunks(job.painting))


WRITERS: dict[str, Callable[[BinaryIO, Job], None]] = {"PNG": write_png}
