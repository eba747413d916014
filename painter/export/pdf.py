"""A PDF for a print shop: a page for each panel, at true size, with trim and bleed boxes and lossless sRGB pixels.

Each page is one image, since viewers show seams between strips. It is written while it is rendered, so memory stays
level at any size, whereas PDF libraries hold a whole stream at once. Version 1.6 can ask a viewer not to scale a print.
"""

from collections.abc import Iterable
from typing import BinaryIO

from painter.export.job import ExportJob
from painter.export.raster import srgb_profile
from painter.store.document import zlib_stream

POINTS_PER_INCH = 72
PAGE_TREE = 1  # the number of the object that lists the pages, which each of them names


def write(file: BinaryIO, *jobs: ExportJob) -> None:
    offsets = {PAGE_TREE: 0}

    def add(text: str, number: int = 0, stream: Iterable[bytes] = ()) -> str:
        """Writes an object, and gives a reference to it. A stream's length is not yet known, so it is the next one."""
        number = number or len(offsets) + 1
        offsets[number] = file.tell()
        if stream:
            file.write(f"{number} 0 obj\n<<{text} /Length {number + 1} 0 R>>\nstream\n".encode())
            length = sum(map(file.write, stream))
            file.write(b"\nendstream\nendobj\n")
            add(str(length))
        else:
            file.write(f"{number} 0 obj\n{text}\nendobj\n".encode())
        return f"{number} 0 R"

    file.write(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n")
    profile, pages = add("/N 3 /Alternate /DeviceRGB", stream=[srgb_profile()]), []
    for job in jobs:
        page, (columns, rows) = job.page, job.page.size
        image = add(
            f"/Type /XObject /Subtype /Image /Width {columns} /Height {rows} /ColorSpace [/ICCBased {profile}] "
            f"/BitsPerComponent 8 /Filter /FlateDecode /DecodeParms <</Predictor 15 /Colors 3 /Columns {columns}>>",
            stream=zlib_stream(job.bands(), job.threads),
        )
        width, height, bleed, slug = (inches * POINTS_PER_INCH for inches in (*page.inches, page.bleed, page.slug))
        contents = add("", stream=[f"{width:f} 0 0 {height:f} 0 0 cm /Painting Do".encode()])
        insets = {"MediaBox": 0, "BleedBox": slug, "TrimBox": slug + bleed}
        boxes = " ".join(f"/{box} [{at:f} {at:f} {width - at:f} {height - at:f}]" for box, at in insets.items())
        parts = f"/Resources <</XObject <</Painting {image}>>>> /Contents {contents}"
        pages.append(add(f"<</Type /Page /Parent {PAGE_TREE} 0 R {boxes} {parts}>>"))
    kids = " ".join(pages)
    tree = add(f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>", PAGE_TREE)
    catalog = add(f"<</Type /Catalog /Pages {tree} /ViewerPreferences <</PrintScaling /None>>>>")
    about, size, start = add("<</Producer (Painter)>>"), len(offsets) + 1, file.tell()
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets.values())
    trailer = f"trailer\n<</Size {size} /Root {catalog} /Info {about}>>\nstartxref\n{start}\n%%EOF\n"
    file.write(f"xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}".encode())
