"""A PDF for a print shop: a page for each panel, at true size, with trim and bleed boxes and lossless sRGB pixels.

Each page is one image, since viewers show seams between strips. It is written while it is rendered, so memory stays
level at any size.
"""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

import pydyf

from painter.export.job import ExportJob
from painter.export.raster import srgb_profile
from painter.store.png import zlib_stream

POINTS_PER_INCH = 72
PNG_PREDICTOR = 15  # each row names its own filter, as in a PNG
VERSION = b"1.6"  # the first that can ask a viewer not to scale the print


class _Length(pydyf.Object):
    """The size of a stream that comes before it in the file."""

    count = 0

    @property
    def data(self) -> bytes:
        return str(self.count).encode()


class _StreamedImage(pydyf.Object):
    def __init__(self, job: ExportJob, color_space: pydyf.Array) -> None:
        super().__init__()
        self.job, self.color_space, self.length = job, color_space, _Length()

    @property
    def indirect(self) -> Iterator[bytes]:
        width, height = self.job.page.size
        entries = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": width,
            "Height": height,
            "ColorSpace": self.color_space,
            "BitsPerComponent": 8,
            "Filter": "/FlateDecode",
            "DecodeParms": pydyf.Dictionary({"Predictor": PNG_PREDICTOR, "Colors": 3, "Columns": width}),
            "Length": self.length.reference,
        }
        yield b"%d 0 obj\n%b\nstream\n" % (self.number, pydyf.Dictionary(entries).data)
        for piece in zlib_stream(self.job.bands(), self.job.threads):
            self.length.count += len(piece)
            yield piece
        yield b"\nendstream\nendobj"


class _StreamedPDF(pydyf.PDF):
    """Takes an object in pieces, where pydyf would hold all of its bytes at once."""

    def write_line(self, content: bytes | Iterable[bytes], output: BinaryIO) -> None:
        for piece in [content] if isinstance(content, bytes) else content:
            self.current_position += output.write(piece)
        super().write_line(b"", output)


def write(file: BinaryIO, *jobs: ExportJob) -> None:
    document = _StreamedPDF()
    document.info["Producer"] = pydyf.String("Painter")
    document.catalog["ViewerPreferences"] = pydyf.Dictionary({"PrintScaling": "/None"})
    profile = pydyf.Stream([srgb_profile()], {"N": 3, "Alternate": "/DeviceRGB"})
    document.add_object(profile)
    for job in jobs:
        _add_page(document, _StreamedImage(job, pydyf.Array(["/ICCBased", profile.reference])))
    document.write(file, VERSION)


def _add_page(document: pydyf.PDF, image: _StreamedImage) -> None:
    page = image.job.page
    width, height, bleed, slug = (inches * POINTS_PER_INCH for inches in (*page.inches, page.bleed, page.slug))
    contents = pydyf.Stream()
    contents.set_matrix(width, 0, 0, height, 0, 0)
    contents.draw_x_object("Painting")
    for part in (image, image.length, contents):
        document.add_object(part)
    insets = {"MediaBox": 0, "BleedBox": slug, "TrimBox": slug + bleed}
    entries = {
        "Type": "/Page",
        "Parent": document.pages.reference,
        **{box: pydyf.Array([inset, inset, width - inset, height - inset]) for box, inset in insets.items()},
        "Resources": pydyf.Dictionary({"XObject": pydyf.Dictionary({"Painting": image.reference})}),
        "Contents": contents.reference,
    }
    document.add_page(pydyf.Dictionary(entries))
