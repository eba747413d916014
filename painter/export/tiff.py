"""A lossless TIFF, streamed in strips that compress on all cores."""

from itertools import chain, islice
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
    page, rows = job.page, chain.from_iterable(job.bands())
    tifffile.imwrite(
        file,
        cores.spread(_deflate, iter(lambda: list(islice(rows, STRIP_ROWS)), [])),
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


def _deflate(strip: list[Array]) -> bytes:
    steps = np.stack(strip)
    steps[:, 1:] -= steps[:, :-1]
    return isal_zlib.compress(steps.data, 1)
