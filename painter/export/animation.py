"""A replay as an animated WebP or GIF."""

import io
import struct
from itertools import chain, pairwise
from typing import Any, BinaryIO

import numpy as np

from painter.base import cores
from painter.base.arrays import Array
from painter.export.job import WHITE, AnimationFrame, ExportJob
from painter.export.measures import default_size
from painter.model.page import Page

FRAME_MS = 60
HOLD_MS = 3000  # on the finished painting, before the loop starts again
WEBP_QUALITY, WEBP_LAST_QUALITY = 75, 92
GIF_COLORS = UNCHANGED = 255  # the last index lets the frame before show through
STAGES, STAGE_PIXELS = 4, 160 * 120  # what a GIF's palette is chosen from
RIFF_HEADER_BYTES = 12
VP8X_BYTES = 18
ANIMATED, HAS_ALPHA, BLENDED = 0b10, 0b10000, 0
WEBP_BLOCK = 8  # the side of the squares that a frame leaves clear where nothing has changed


def write_webp(file: BinaryIO, job: ExportJob) -> None:
    """Pillow's animation encoder uses one core and holds the GIL, so each frame is a still, and the rest is RIFF."""
    size, frames = job.page.size, job.frames()
    file.write(b"RIFF\0\0\0\0WEBP")
    file.write(_riff(b"VP8X", struct.pack("<I", ANIMATED | HAS_ALPHA) + _triples(size[0] - 1, size[1] - 1)))
    file.write(_riff(b"ANIM", b"\xff\xff\xff\xff\0\0"))  # a white background, and loop forever
    file.writelines(cores.spread(_webp_frame, pairwise(chain([None], frames))))
    length = file.tell()
    file.seek(4)
    file.write(struct.pack("<I", length - 8))


def _webp_frame(pair: tuple[Any, Any]) -> bytes:
    from PIL import Image

    before, frame = pair
    picture, still = Image.fromarray(frame.pixels), io.BytesIO()
    if before is not None and not frame.last:
        changed = Image.fromarray((frame.pixels != before.pixels).any(axis=2)).convert("L").reduce(WEBP_BLOCK)
        blocks = (np.asarray(changed) > 0).repeat(WEBP_BLOCK, 0).repeat(WEBP_BLOCK, 1)
        picture.putalpha(Image.fromarray(blocks[: picture.height, : picture.width]))
    quality, effort = (WEBP_LAST_QUALITY, 4) if frame.last else (WEBP_QUALITY, 1)
    picture.save(still, "WEBP", quality=quality, method=effort)
    chunks = still.getvalue()[RIFF_HEADER_BYTES:]
    place = _triples(0, 0, picture.width - 1, picture.height - 1, _milliseconds(frame))
    return _riff(b"ANMF", place + bytes([BLENDED]) + chunks[VP8X_BYTES * chunks.startswith(b"VP8X") :])


def _milliseconds(frame: AnimationFrame) -> int:
    return HOLD_MS if frame.last else FRAME_MS


def _riff(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def write_gif(file: BinaryIO, job: ExportJob) -> None:
    """One palette, from a few stages of the painting, serves every frame, so that finished paint does not flicker."""
    from PIL import GifImagePlugin, Image

    palette = Image.fromarray(np.concatenate(_stages(job))).quantize(GIF_COLORS, Image.Quantize.MEDIANCUT, kmeans=1)
    colors = (palette.getpalette() or [])[: 3 * GIF_COLORS]

    def indexed(frame: AnimationFrame) -> AnimationFrame:
        return AnimationFrame(
            np.asarray(Image.fromarray(frame.pixels).quantize(palette=palette, dither=Image.Dither.NONE)), frame.last
        )

    before = None
    for frame in map(indexed, job.frames()):
        changes = frame.pixels if before is None else np.where(frame.pixels == before, UNCHANGED, frame.pixels)
        picture = Image.fromarray(changes)
        picture.putpalette(colors + [0] * (3 * 256 - len(colors)))
        if before is None:
            file.writelines(GifImagePlugin.getheader(picture, info={"loop": 0})[0])
        file.writelines(
            GifImagePlugin.getdata(picture, duration=_milliseconds(frame), transparency=UNCHANGED, disposal=1)
        )
        before = frame.pixels
    file.write(b";")


def _stages(job: ExportJob) -> list[Array]:
    small = Page.filled(default_size(job.painting.aspect, STAGE_PIXELS))
    stages = [frame.pixels for frame in ExportJob(job.painting, small).frames(STAGES)]
    return stages if job.page.painted == job.page.size else [*stages, np.full_like(stages[0], WHITE)]
