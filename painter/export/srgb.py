"""The color profile of formats that have no shorter way to say sRGB."""

import struct
from functools import cache

DATE = slice(24, 36)


@cache
def srgb_profile() -> bytes:
    """With a fixed date, so that one painting always gives one file."""
    from PIL import ImageCms

    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    profile[DATE] = struct.pack(">6H", 2000, 1, 1, 0, 0, 0)
    return bytes(profile)
