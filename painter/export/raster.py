"""The formats that hold a page's pixels. Each library is imported when it is needed, since that takes a while."""

import io
import struct
from itertools import chain, islice
from typing import Any, BinaryIO

import numpy as np
from isal import isal_zlib

from painter.base import cores
from painter.base.arrays import Array
from painter.export.job import ExportJob
from painter.export.trimming import trimmed
from painter.store import document

JPEG_QUALITY = 95
STRIP_ROWS = 32  # of a TIFF


def write_png(file: BinaryIO, job: ExportJob) -> None:
    """It holds the whole painting beside its pixels, unless it is to be plain."""
    choices = document.chunk(document.CHOICES_CHUNK, job.choices.encode())
    chunks = [] if job.plain else [choices, *document.document_chunks(trimmed(job).painting)]
    document.write_png(file, job.page, job.bands(), chunks, job.threads)


def write_jpeg(file: BinaryIO, job: ExportJob) -> None:
    from PIL import Image

    picture, top = Image.new("RGB", job.page.size, None), 0
    for band in job.bands():
        picture.paste(Image.fromarray(band), (0, top))
        top += len(band)
    file.write(encoded(picture, "JPEG", job.page.recorded_dpi))


def encoded(picture: Any, format_name: str, dpi: float) -> memoryview:
    """A Pillow image, fit to print. Given a real file, Pillow would miss a disk that fills up during its last write."""
    data, profile = io.BytesIO(), srgb_profile()
    picture.save(
        data, format_name, quality=JPEG_QUALITY, subsampling=0, compress_level=1, dpi=(dpi, dpi), icc_profile=profile
    )
    return data.getbuffer()


def write_tiff(file: BinaryIO, job: ExportJob) -> None:
    """Lossless, and streamed in strips that compress on all cores."""
    import tifffile

    def deflated(strip: list[Array]) -> bytes:
        steps = np.stack(strip)
        steps[:, 1:] -= steps[:, :-1]
        return isal_zlib.compress(steps.data, 1)

    page, rows = job.page, chain.from_iterable(job.bands())
    tifffile.imwrite(
        file,
        cores.spread(deflated, iter(lambda: list(islice(rows, STRIP_ROWS)), [])),
        shape=page.shape,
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


def srgb_profile() -> bytes:
    """With a fixed date, so that one painting always gives one file."""
    from PIL import ImageCms

    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile[:24] + struct.pack(">6H", 2000, 1, 1, 0, 0, 0) + profile[36:]
