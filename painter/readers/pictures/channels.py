"""Makes an 8-bit image of channels in any kind of number."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from painter.base.arrays import Array


def eight_bit_channel(levels: Array, white: float | None = None) -> Image.Image:
    """Unless it is given, white is 1 among floats, and the largest value that other numbers can hold."""
    white = white or (np.iinfo(levels.dtype).max if levels.dtype.kind in "iu" else 1)
    result = np.empty(levels.shape, np.uint8)
    for top in range(0, len(levels), 256):  # in bands, so that a huge picture is never held as floats
        band = np.nan_to_num(levels[top : top + 256].astype(np.float32))
        result[top : top + 256] = np.clip(band, 0, white) * (255 / white) + 0.5
    return Image.fromarray(result)


def merged(mode: str, channels: Sequence[Image.Image], alpha: Image.Image | None) -> Image.Image:
    """One image from these channels. Pillow has no transparent CMYK or Lab, so those lose their alpha."""
    if alpha is not None and mode in ("L", "RGB"):
        return Image.merge(f"{mode}A", [*channels, alpha])
    return Image.merge(mode, channels)
