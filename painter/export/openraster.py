"""OpenRaster, to finish a painting in Krita or GIMP: the ground, and a layer for each depth of its scene.

Strokes were laid from broad to fine, not from back to front, and wet ones mix. So a layer is not painted on its own: it
takes the finished pixels wherever its strokes are on top, and the stack shows exactly the same picture.
"""

from dataclasses import replace
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZipFile, ZipInfo

import numpy as np
from PIL import Image

from painter.base import cores
from painter.base.arrays import Array
from painter.export.job import WHITE, ExportJob
from painter.model.painting import Painting
from painter.render.replay import topmost
from painter.store.document import write_png

GROUND = 0  # the number of the lowest layer
CLEAR = np.uint8(0)
STRIP_ROWS = 256
THUMBNAIL = 256, 256
NAMED_THINGS = 3


def write(file: BinaryIO, job: ExportJob) -> None:
    page, picture, (names, on_top) = job.page, job.image(), _layers(job)
    (width, height), dpi = map(str, page.size), str(round(page.recorded_dpi))
    stack = SubElement(root := Element("image", w=width, h=height, xres=dpi, yres=dpi, version="0.0.5"), "stack")
    with ZipFile(file, "w") as archive:  # its members are not compressed again, and have no dates

        def add(name: str, pixels: Array, shows: Array | None = None, elsewhere: Any = CLEAR) -> None:
            def strip(top: int) -> Array:
                rows = slice(top, top + STRIP_ROWS)
                opaque = np.insert(pixels[rows], 3, WHITE, 2)
                return opaque if shows is None else np.where(shows[rows, :, None], opaque, elsewhere)

            part = replace(page, size=(pixels.shape[1], len(pixels)), transparent=True)
            with archive.open(ZipInfo(name), "w") as png:
                write_png(png, part, cores.spread(strip, range(0, len(pixels), STRIP_ROWS)))  # type: ignore[arg-type]

        archive.writestr(ZipInfo("mimetype"), "image/openraster")
        for layer in reversed(range(len(names))):
            job.progress(1, "Writing layers")
            shows = (on_top == layer) | (layer == GROUND)
            if shows.any():
                x, y = (np.flatnonzero(shows.any(axis)) for axis in (0, 1))
                box = np.s_[y[0] : y[-1] + 1, x[0] : x[-1] + 1]
                ground = np.append(job.painting.ground, np.uint8(WHITE)) if layer == GROUND else CLEAR
                add(f"data/{layer}.png", picture[box], on_top[box] == layer, ground)
                SubElement(stack, "layer", name=names[layer], src=f"data/{layer}.png", x=str(x[0]), y=str(y[0]))
        archive.writestr(ZipInfo("stack.xml"), tostring(root, "UTF-8", xml_declaration=True))
        add("mergedimage.png", picture)
        (small := Image.fromarray(picture)).thumbnail(THUMBNAIL)
        add("Thumbnails/thumbnail.png", np.asarray(small))


def _layers(job: ExportJob) -> tuple[list[str], Array]:
    """Their names from the ground up, and the one that shows at each pixel of the page."""
    page, (names, layer_of) = job.page, _by_depth(job.painting)
    (x, y), (width, height), (left, top, right, bottom) = page.corner, page.painted, page.view
    on_top = np.full(page.size[::-1], GROUND, np.uint16)
    for first in range(0, height, STRIP_ROWS):
        last = min(first + STRIP_ROWS, height)
        upper, lower = (top + (bottom - top) * row / height for row in (first, last))
        strokes = topmost(job.painting, (width, last - first), view=(left, upper, right, lower))
        on_top[y + first : y + last, x : x + width] = np.append(layer_of + 1, GROUND)[strokes]
    return ["Ground", *names], on_top


def _by_depth(painting: Painting) -> tuple[list[str], Array]:
    """A name for each depth, from the back, and each stroke's place among them."""
    if painting.scene is None or painting.thing is None:
        return ["Strokes"], np.zeros(len(painting.strokes), int)
    things = painting.scene.things
    depths, places = np.unique([-thing.depth for thing in things], return_inverse=True)
    ids = ([things[at].id for at in np.flatnonzero(places == place)] for place in range(len(depths)))
    names = (", ".join(each[:NAMED_THINGS]) + ", …" * (len(each) > NAMED_THINGS) for each in ids)
    return ["".join(filter(str.isprintable, name)) for name in names], places[painting.thing]
