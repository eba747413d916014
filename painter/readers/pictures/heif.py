"""Opens AVIF and HEIC pictures, with the color space that their container names."""

import struct
from collections.abc import Iterator
from typing import IO

from PIL import Image

from painter.base.errors import PainterError
from painter.readers.pictures.color_spaces import ColorSpace, coded_space

_HEADER_BYTES = 4_000_000


def open_heif(file: IO[bytes], heic: bool) -> Image.Image:
    header = file.read(_HEADER_BYTES)
    file.seek(0)
    image: Image.Image
    if heic and b"av1C" not in header[:4096]:
        try:
            from pillow_heif import HeifImageFile
        except ImportError:
            raise PainterError("it is a HEIC picture; to read these, run: pip install pillow-heif") from None
        image = HeifImageFile(file)
    else:
        from PIL.AvifImagePlugin import AvifImageFile

        image = AvifImageFile(file)
    image.info["color_space"] = image.info.get("icc_profile") or _color_space(header)
    return image


def _color_space(header: bytes) -> ColorSpace | None:
    """That of the main picture. A gain map or a thumbnail beside it may have another."""
    meta = dict(_boxes(dict(_boxes(header)).get(b"meta", b"")[4:]))
    groups = dict(_boxes(meta.get(b"iprp", b"")))
    properties = dict(enumerate(_boxes(groups.get(b"ipco", b"")), 1))
    spaces = {place: body for place, (name, body) in properties.items() if name == b"colr" and body[:4] == b"nclx"}
    if not spaces:
        return None
    own = _properties_of(int.from_bytes(meta[b"pitm"][4:]), groups[b"ipma"])
    place = min(spaces.keys() & own or spaces)  # a picture made of tiles may leave it to them
    return coded_space(*struct.unpack_from(">HH", spaces[place], 4))


def _boxes(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = 0
    while (size := int.from_bytes(content[start : start + 4])) >= 8:
        yield content[start + 4 : start + 8], content[start + 8 : start + size]
        start += size


def _properties_of(item: int, table: bytes) -> set[int]:
    """The places, from 1, that an ipma box gives this item. The top bit of each is a flag."""
    id_size, size, start = 4 if table[0] else 2, 1 + (table[3] & 1), 8
    while start < len(table):
        first = start + id_size + 1
        stop = first + size * table[first - 1]
        if int.from_bytes(table[start : start + id_size]) == item:
            return {int.from_bytes(table[at : at + size]) % 2 ** (8 * size - 1) for at in range(first, stop, size)}
        start = stop
    return set()
