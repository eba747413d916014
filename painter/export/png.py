"""A PNG that holds the whole painting beside its pixels, unless it is to be plain."""

from typing import BinaryIO

from painter.export.job import ExportJob
from painter.store.document import document_chunks
from painter.store.png import deflate, write_png


def write(file: BinaryIO, job: ExportJob) -> None:
    write_png(file, job.page, job.bands(deflate), [] if job.plain else document_chunks(job.painting))
