"""Renders a painting onto a page and hands it to each format's encoder."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, TypeVar

import numpy as np

from painter.api.export import default_size
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.export import animation
from painter.export.jpeg import write_jpeg
from painter.export.strokes_json import write_json
from painter.export.tiff import write_tiff
from painter.model.page import Page
from painter.model.painting import Painting
from painter.store import png
from painter.store.document import document_chunks

Band = TypeVar("Band")
BORDER_ROWS = 64
WHITE = 255
FRAMES = 90
STAGES, STAGE_PIXELS = 4, 160 * 120  # what a GIF's palette is chosen from


@dataclass(frozen=True)
class ExportJob:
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

    def frames(self, most: int = FRAMES) -> Iterator[animation.AnimationFrame]:
        """From the bare ground to the finished painting. Broad strokes come first, so the start is taken slowly."""
        from painter.render.replay import Replay

        total = len(self.painting.strokes)
        counts = np.unique(np.round(total * np.linspace(0, 1, most) ** 2)) if total >= most else range(total + 1)
        replay = Replay(self.painting, self.page.painted, view=self.page.view)
        (width, height), (left, top) = self.page.size, self.page.corner
        for done, count in enumerate(counts):
            self.progress(done / len(counts), "Replaying")
            pixels = np.full((height, width, 3), WHITE, np.uint8)
            pixels[top : top + self.page.painted[1], left : left + self.page.painted[0]] = replay.seek(int(count))
            yield animation.AnimationFrame(pixels, last=count == total)

    def image(self) -> Array:
        width, height = self.page.size
        image = np.empty((height, width, self.page.channels), np.uint8)
        top = 0
        for band in self.bands(np.asarray):
            image[top : top + len(band)] = band
            top += len(band)
        return image


def write_png(file: BinaryIO, job: ExportJob) -> None:
    png.write_png(file, job.page, job.bands(png.deflate), [] if job.plain else document_chunks(job.painting))


def write_svg(file: BinaryIO, job: ExportJob) -> None:
    from painter.export import svg

    svg.write_svg(file, job.painting, job.page, job.progress)


def write_gif(file: BinaryIO, job: ExportJob) -> None:
    small = Page.filled(default_size(job.painting.aspect, STAGE_PIXELS))
    stages = [frame.pixels for frame in ExportJob(job.painting, small).frames(STAGES)]
    if job.page.painted != job.page.size:
        stages.append(np.full_like(stages[0], WHITE))
    animation.write_gif(file, job.frames(), stages)


WRITERS: dict[str, Callable[[BinaryIO, ExportJob], None]] = {
    "PNG": write_png,
    "JPEG": lambda file, job: write_jpeg(file, job.page, job.bands(np.asarray)),
    "TIFF": lambda file, job: write_tiff(file, job.page, job.bands(np.asarray)),
    "SVG": write_svg,
    "JSON": lambda file, job: write_json(file, job.painting, job.page, job.progress),
    "WebP": lambda file, job: animation.write_webp(file, job.page.size, job.frames()),
    "GIF": write_gif,
}
