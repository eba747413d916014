"""A lossless TIFF, streamed in strips that compress on all cores."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np
import tifffile
from isal import isal_zlib

from painter.base import cores
from painter.base.arrays import Array
from painter.export.job import ExportJob
from painter.export.srgb import srgb_profile

STRIP_ROWS = 32


def write(file: BinaryIO, job: ExportJob) -> None:
    page = job.page
    tifffile.imwrite(
        file,
        cores.spread(_deflate, _strips(job.bands(np.asarray))),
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
