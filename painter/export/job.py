"""What a format's writer is given: a painting and its page, ready to render in bands or as the frames of a replay."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.model.page import Page
from painter.model.painting import Painting

Band = TypeVar("Band")
BORDER_ROWS = 64
WHITE, BLACK = 255, (0, 0, 0, 255)
FRAMES = 90


@dataclass(frozen=True)
class AnimationFrame:
    pixels: Array
    last: bool


@dataclass(frozen=True)
class ExportJob:
    painting: Painting
    page: Page
    plain: bool = False
    progress: Progress = quiet
    threads: int | None = None
    choices: str = ""  # of the export, as JSON, for a format that can be reopened

    def bands(self, finish: Callable[[Array], Band]) -> Iterator[Band]:
        """The whole page from top to bottom, with its border and marks. `finish` runs on other threads."""
        return cores.spread(finish, self._marked(), self.threads) if self.page.slug else self._unmarked(finish)

    def _marked(self) -> Iterator[Array]:
        done = 0
        for band in self._unmarked(np.asarray):
            for left, top, width, height in self.page.marks:
                band[max(top - done, 0) : max(top + height - done, 0), left : left + width] = BLACK[
                    : self.page.channels
                ]
            done += len(band)
            yield band

    def _unmarked(self, finish: Callable[[Array], Band]) -> Iterator[Band]:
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

    def frames(self, most: int = FRAMES) -> Iterator[AnimationFrame]:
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
            yield AnimationFrame(pixels, last=count == total)

    def image(self) -> Array:
        width, height = self.page.size
        image = np.empty((height, width, self.page.channels), np.uint8)
        top = 0
        for band in self.bands(np.asarray):
            image[top : top + len(band)] = band
            top += len(band)
        return image
