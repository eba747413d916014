"""A PNG that holds the whole painting beside its pixels, unless it is to be plain."""

from typing import BinaryIO

from painter.export.job import ExportJob
from painter.export.trimming import trimmed
from painter.store.document import CHOICES_CHUNK, document_chunks
from painter.store.png import chunk, write_png


def write(file: BinaryIO, job: ExportJob) -> None:
    chunks = [] if job.plain else [chunk(CHOICES_CHUNK, job.choices.encode()), *document_chunks(trimmed(job).painting)]
    write_png(file, job.page, job.deflated(), chunks)
