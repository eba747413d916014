"""A lossless TIFF, streamed in strips that compress on all cores."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np
from isal import isal_zlib

from painter.base import cores
from painter.base.arrays import Array
from painter.export.srgb import srgb_profile
from painter.model.page import Page

STRIP_ROWS = 32


def write_tiff(file: BinaryIO, page: Page, bands: Iterable[Array]) -> None:
    import tifffile

    tifffile.imwrite(
        file,
        cores.spread(_deflate, _strips(bands)),
        shape=(page.size[1], page.size[0], page.channels),
        dtype=np.uint8,
        photometric="rgb",
        planarconfig="contig",
        extrasamples=["unassalpha"] if page.transparent else None,
        compression="adobe_deflate",
        predictor="horizontal",
        rowsperstrip=STRIP_ROWS,
        resolution=(page.recorded_dpi,) * 2,
        resolutionunit="inch",
        iccprofile=srgb_profile(),
        software="Painter",
        metadata=None,
    )


def _strips(bands: Iterable[Array]) -> Iterator[Array]:
    """Bands of any heights, cut again to the one height that TIFF needs."""
    rows: list[Array] = []
    for band in bands:
        rows.extend(band)
        while len(rows) >= STRIP_ROWS:
            yield np.stack(rows[:STRIP_ROWS])
            del rows[:STRIP_ROWS]
    if rows:
        yield np.stack(rows)


def _deflate(strip: Array) -> bytes:
    steps = strip.copy()
    steps[:, 1:] -= strip[:, :-1]
    return isal_zlib.compress(steps.data, 1)
