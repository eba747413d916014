"""Opens a raster file of any format as a Pillow image, which may not be decoded yet.

`Image.open` is not used, since its size limit can be lifted only for the whole program. Beside Pillow's own keys, an
image's `info` may hold `color_space`, `white` (the level of white, in a deep gray) and `negative`.
"""

from importlib import import_module
from typing import IO

from PIL import Image

from painter.base.errors import PainterError
from painter.readers.kinds import Kind
from painter.readers.pictures.heif import open_heif
from painter.readers.pictures.layered import open_archive, open_photoshop
from painter.readers.pictures.png import open_png
from painter.readers.pictures.sizes import check_size, decoding_bytes

_PLUGINS = {"JPEG": "Jpeg", "WEBP": "WebP", "GIF": "Gif", "BMP": "Bmp", "JPEG2000": "Jpeg2K", "PPM": "Ppm"}


def open_image(file: IO[bytes], kind: Kind, page: int) -> Image.Image:
    image = _opened(file, kind, page)
    check_size(*image.size, decoding_bytes(image, file))
    return image


def _opened(file: IO[bytes], kind: Kind, page: int) -> Image.Image:
    head = file.read(16)
    file.seek(0)
    if kind is Kind.LAYERED:
        return open_archive(file)
    if kind is not Kind.OTHER:
        if head.startswith(b"\x89PNG"):
            return open_png(file)
        if head.startswith(b"8BPS"):
            return open_photoshop(file)
        if head[4:8] == b"ftyp":
            return open_heif(file, kind is Kind.HEIC)
        if head.startswith((b"II", b"MM")):
            from painter.readers.pictures.tiff import open_tiff  # tifffile is slow to import

            return open_tiff(file, page)
    for name, plugin in _PLUGINS.items():
        import_module(f"PIL.{plugin}ImagePlugin")
        opener, accepts = Image.OPEN[name]
        if accepts and accepts(head):
            return opener(file, "")
    raise PainterError("it is not a picture")
