"""A replay as an animated WebP or GIF."""

import io
import struct
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any, BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from painter.base import cores
from painter.base.arrays import Array
from painter.export.job import WHITE, ExportJob
from painter.export.measures import default_size
from painter.model.page import Page
from painter.render.replay import Replay

FRAMES, FRAME_MS = 90, 60
HOLD_MS = 3000  # on the finished painting, before the loop starts again
WEBP_QUALITIES = {FRAME_MS: {"quality": 75, "method": 1}, HOLD_MS: {"quality": 92}}
GIF_COLORS = UNCHANGED = 255  # the last index lets the frame before show through
STAGES, STAGE_PIXELS = 4, 160 * 120  # what a GIF's palette is chosen from
RIFF_HEADER_BYTES, VP8X_BYTES = 12, 18
ANIMATED_WITH_ALPHA, BLENDED = b"\x12\0\0\0", b"\0"
WEBP_BLOCK = 8  # the side of the squares that a frame leaves clear where nothing has changed


def write_webp(file: BinaryIO, job: ExportJob) -> None:
    """Pillow's animation encoder uses one core and holds the GIL, so each frame is a still, and the rest is RIFF."""
    corner = _triples(job.page.size[0] - 1, job.page.size[1] - 1)

    def encoded(pair: tuple[Any, Any]) -> bytes:
        (before, _), (pixels, milliseconds) = pair
        picture, still = Image.fromarray(pixels), io.BytesIO()
        if before is not None and milliseconds != HOLD_MS:
            changed = Image.fromarray((pixels != before).any(axis=2)).convert("L").reduce(WEBP_BLOCK)
            blocks = (np.asarray(changed) > 0).repeat(WEBP_BLOCK, 0).repeat(WEBP_BLOCK, 1)
            picture.putalpha(Image.fromarray(blocks[: picture.height, : picture.width]))
        picture.save(still, "WEBP", **WEBP_QUALITIES[milliseconds])
        chunks, place = still.getvalue()[RIFF_HEADER_BYTES:], _triples(0, 0) + corner + _triples(milliseconds)
        return _riff(b"ANMF", place + BLENDED + chunks[VP8X_BYTES * chunks.startswith(b"VP8X") :])

    file.write(b"RIFF\0\0\0\0WEBP" + _riff(b"VP8X", ANIMATED_WITH_ALPHA + corner))
    file.write(_riff(b"ANIM", b"\xff\xff\xff\xff\0\0"))  # a white background, and loop forever
    file.writelines(cores.spread(encoded, pairwise(chain([(None, 0)], _frames(job)))))
    length = file.tell()
    file.seek(4)
    file.write(struct.pack("<I", length - 8))


def write_gif(file: BinaryIO, job: ExportJob) -> None:
    """One palette, from a few stages of the painting, serves every frame, so that finished paint does not flicker."""
    small = Page.filled(default_size(job.painting.aspect, STAGE_PIXELS))
    stages = [pixels for pixels, _ in _frames(ExportJob(job.painting, small), STAGES)]
    stages += [np.full_like(stages[0], WHITE)] * (job.page.painted != job.page.size)
    palette = Image.fromarray(np.vstack(stages)).quantize(GIF_COLORS, Image.Quantize.MEDIANCUT, kmeans=1)
    colors, before = bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"), None
    for pixels, milliseconds in _frames(job):
        indices = np.asarray(Image.fromarray(pixels).quantize(palette=palette, dither=Image.Dither.NONE))
        picture = Image.fromarray(np.where(indices == before, UNCHANGED, indices))
        picture.putpalette(colors)
        if before is None:
            file.writelines(GifImagePlugin.getheader(picture, info={"loop": 0})[0])
        file.writelines(GifImagePlugin.getdata(picture, duration=milliseconds, transparency=UNCHANGED, disposal=1))
        before = indices
    file.write(b";")


def _frames(job: ExportJob, most: int = FRAMES) -> Iterator[tuple[Array, int]]:
    """Each frame's pixels and milliseconds. Broad strokes come first, so the start is taken slowly."""
    page, total = job.page, len(job.painting.strokes)
    counts = np.unique(np.round(total * np.linspace(0, 1, most) ** 2)) if total >= most else range(total + 1)
    replay, (left, top) = Replay(job.painting, page.painted, view=page.view), page.corner
    for done, count in enumerate(counts):
        job.progress(done / len(counts), "Replaying")
        pixels = np.full(page.shape, WHITE, np.uint8)
        pixels[top : top + page.painted[1], left : left + page.painted[0]] = replay.seek(int(count))
        yield pixels, HOLD_MS if count == total else FRAME_MS


def _riff(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
