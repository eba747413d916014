"""What a format's writer is given: a painting and its page, ready to render in bands."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from painter.base.arrays import Array
from painter.base.progress import Progress, quiet
from painter.model.page import Page
from painter.model.painting import Painting

BORDER_ROWS = 64
WHITE, BLACK = 255, (0, 0, 0, 255)


@dataclass(frozen=True)
class ExportJob:
    painting: Painting
    page: Page
    plain: bool = False
    progress: Progress = quiet
    threads: int | None = None
    choices: str = ""  # of the export, as JSON, for a format that can be reopened

    def bands(self) -> Iterator[Array]:
        """The whole page from top to bottom, with its border and marks."""
        from painter.render.replay import Renderer

        page, done, paper = self.page, 0, 0 if self.page.transparent else WHITE
        painted = Renderer(self.painting, page.painted, page.view, page.transparent, self.threads).bands()

        def border(rows: int) -> Iterator[Array]:
            for first in range(0, rows, BORDER_ROWS):
                yield np.full((min(BORDER_ROWS, rows - first), *page.shape[1:]), paper, np.uint8)

        self.progress(0.0, "Rendering")
        for band in chain(border(page.corner[1]), painted, border(page.size[1] - page.corner[1] - page.painted[1])):
            if spare := page.size[0] - band.shape[1]:
                band = np.pad(band, [(0, 0), (page.corner[0], spare - page.corner[0]), (0, 0)], constant_values=paper)
            for left, top, width, height in page.marks:
                band[max(top - done, 0) : max(top + height - done, 0), left : left + width] = BLACK[: page.shape[2]]
            yield band
            done += len(band)
            self.progress(done / page.size[1], "Rendering")

    def image(self) -> Array:
        height, *row = self.page.shape
        return np.fromiter(chain.from_iterable(self.bands()), np.dtype((np.uint8, row)), height)
