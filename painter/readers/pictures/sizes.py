"""Holds a picture to Painter's limits before it is decoded. They stand in for Pillow's, which refuses museum scans."""

import struct
from typing import IO

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from painter.base import limits
from painter.base.errors import PainterError

_USUAL_BYTES = 4
_BYTES_BY_FORMAT = {"WEBP": 16, "AVIF": 9, "HEIF": 10}
_CODESTREAM = b"\xff\x4f\xff\x51"
_HEADER_BYTES = 4_000_000


def check_size(width: int, height: int, pixel_bytes: float = _USUAL_BYTES) -> None:
    most = min(limits.PICTURE_PIXELS, int(limits.DECODING_BYTES / pixel_bytes))
    if width * height > most:
        advice = " for its format; save it as a baseline JPEG or a PNG" if most < limits.PICTURE_PIXELS else ""
        raise PainterError(f"it is {width:,}×{height:,}, past the limit of {most // 10**6} megapixels{advice}")


def decoding_bytes(image: Image.Image, file: IO[bytes]) -> float:
    """The memory that one pixel takes to decode."""
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        # However small it is decoded, every sample of every channel is held first, in two bytes.
        samples = [across * down for _, across, down, _ in image.layer]
        return 2 * sum(samples) / max(samples)
    if image.format == "JPEG2000":  # one tile at a time is held, in five bytes a sample
        file.seek(0)
        tile_width, tile_height = struct.unpack_from(">II", file.read(_HEADER_BYTES).partition(_CODESTREAM)[2], 20)
        return _USUAL_BYTES + 5 * len(image.getbands()) * min(tile_width * tile_height / image.width / image.height, 1)
    return _BYTES_BY_FORMAT.get(image.format or "", _USUAL_BYTES)
