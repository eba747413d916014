"""A picture as the bytes of a small file, which is how a profile holds one."""

import io

import numpy as np

from painter.base.arrays import Array
from painter.base.errors import PainterError

FLAT = 0.7  # a picture is kept exactly if this share of it is the same as the pixel below
JPEG_QUALITY = 88
MOST_PIXELS = 10_000_000


def encoded(pixels: Array, opaque: Array | None = None) -> Array:
    """A PNG of a flat or partly transparent picture, and a JPEG of any other."""
    from PIL import Image

    image, file = Image.fromarray(pixels), io.BytesIO()
    upper, lower = pixels[:-1:8, ::8], pixels[1::8, ::8]
    if opaque is not None:
        image.putalpha(Image.fromarray(opaque))
    if opaque is not None or (upper == lower).all(-1).sum() >= FLAT * upper[..., 0].size:
        image.save(file, "PNG", compress_level=1)
    else:
        image.save(file, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return np.frombuffer(file.getvalue(), np.uint8)


def decoded(data: Array) -> tuple[Array, Array | None]:
    """The 8-bit sRGB, and where it is opaque; None for everywhere."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(data.tobytes()), formats=("JPEG", "PNG"))
        if image.width * image.height > MOST_PIXELS:
            raise ValueError
        opaque = np.asarray(image.getchannel("A")) > 0 if image.mode == "RGBA" else None
        return np.asarray(image.convert("RGB")), None if opaque is None or opaque.all() else opaque
    except Exception:  # each decoder fails in its own way
        raise PainterError("the profile's copy of a sample is damaged") from None
