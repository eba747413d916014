"""A JPEG fit to print: high quality, with color at full resolution."""

import io
from collections.abc import Iterable
from typing import BinaryIO

from PIL import Image

from painter.base.arrays import Array
from painter.export.job import ExportJob
from painter.export.srgb import srgb_profile
from painter.model.page import Page

QUALITY = 95


def write(file: BinaryIO, job: ExportJob) -> None:
    write_jpeg(file, job.page, job.bands())


def write_jpeg(file: BinaryIO, page: Page, bands: Iterable[Array]) -> None:
    picture = Image.new("RGB", page.size, None)
    top = 0
    for band in bands:
        picture.paste(Image.fromarray(band), (0, top))
        top += len(band)
    dpi = (page.recorded_dpi,) * 2
    encoded = io.BytesIO()  # given a real file, Pillow misses a disk that fills up during its last write
    picture.save(encoded, "JPEG", quality=QUALITY, subsampling=0, dpi=dpi, icc_profile=srgb_profile())
    file.write(encoded.getbuffer())
