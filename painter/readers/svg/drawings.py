"""Reads an SVG drawing: its picture, and the color of each mark in document order."""

import base64
import io
import zlib
from copy import deepcopy
from functools import cache, partial
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

import cv2
import numpy as np
from PIL import Image

from painter.base import limits
from painter.base.errors import PainterError
from painter.base.fields import WORKING_PIXELS, fitted
from painter.readers.kinds import DRAWING
from painter.readers.paths import check_file, name_of
from painter.readers.pictures.decoding import decoded, on_white
from painter.readers.source import Picture
from painter.readers.svg.geometry import Box, resolve_transforms, viewport
from painter.readers.svg.marks import colors_in_order, excerpt, marks_in
from painter.readers.svg.renderer import Render, Size, renderer
from painter.readers.svg.tree import plain_tree

_NAMESPACE = "http://www.w3.org/2000/svg"
_MOSTLY = 0.5  # a drawing is traced like any picture if pictures inside it make up this share of it
_GLANCE_PIXELS = 20_000
_UNPLACED_PIXELS = 20_000_000
_MEASURE_SIDE = 256


def read_drawing(path: Path, pixels: int, as_sample: bool) -> Picture:
    check_file(path, limits.SVG_BYTES, "a drawing")
    with renderer() as render:
        root = _prepared(path.read_bytes(), pixels, render)
        marks = list(marks_in(root))
        if len(marks) == 1 and "pixels" in (shape := marks[0].lineage[-1]).attrib:  # enlarging would only blur it
            pixels = min(pixels, int(shape.attrib["pixels"]))
        traced = _is_mostly_pictures(root, render)
        colors = colors_in_order(root, marks, _size(root, pixels), render) if as_sample and not traced else []
        # Shapes are never cropped, so more pixels than learning looks at would only cost time.
        rgb, painted = on_white(render(root, _size(root, min(pixels, WORKING_PIXELS) if colors else pixels)))
    if not painted.any() or (as_sample and not colors and not traced):
        linked = root.findall(".//image") != root.findall(".//image[@href]")
        raise PainterError("the drawing has no visible shapes" + "; embed the pictures that it links to" * linked)
    return Picture(name_of(path), rgb, None if painted.all() else painted, np.concatenate(colors) if colors else None)


def _prepared(source: bytes, pixels: int, render: Render, inner: bool = False) -> Element:
    """The drawing as a plain tree that the renderer draws as a browser would."""
    if source.startswith(b"\x1f\x8b"):
        try:
            source = zlib.decompressobj(wbits=31).decompress(source, limits.SVG_BYTES + 1)
        except zlib.error:
            raise PainterError("the drawing is cut off or damaged") from None
        limits.check(len(source), limits.SVG_BYTES, "bytes of a drawing, unpacked")
    root = plain_tree(source)
    view = viewport(root)
    root.attrib |= {"xmlns": _NAMESPACE, "viewBox": " ".join(map(str, view)), "preserveAspectRatio": "none"}
    if (ground := root.get("background", "")).startswith(("rgba", "current")):
        root.insert(
            0, Element("rect", x=f"{view[0]}", y=f"{view[1]}", width="100%", height="100%", fill=ground, stroke="none")
        )
    embedded = cache(partial(_embedded, render, inner))
    for image in root.iter("image"):
        image.attrib.pop("pixels", None)
        if (link := image.get("href", "")).startswith("data:"):
            placed = "width" in image.attrib or "height" in image.attrib  # if not, its own size places it
            image.attrib |= embedded(link, pixels if placed else _UNPLACED_PIXELS)
    resolve_transforms(root, view, partial(_bounds, view, render))
    return root


def _embedded(render: Render, inner: bool, link: str, pixels: int) -> dict[str, str]:
    """Attributes for an <image>. Its picture is read like any file, so the same limits and color rules hold."""
    heading, _, content = unquote_to_bytes(link).partition(b",")
    try:
        content = base64.b64decode(content + b"==") if b"base64" in heading else content
        if DRAWING.match(content[:4096]) and not inner:
            drawing = _prepared(content, pixels, render, inner=True)
            drawing.attrib.pop("preserveAspectRatio")
            return {"href": _data_link("svg+xml", tostring(drawing))}
        image = Image.fromarray(decoded(io.BytesIO(content), pixels))
    except ValueError as error:
        raise PainterError(f"a picture inside it cannot be read: {error}") from None
    image.save(png := io.BytesIO(), "PNG", compress_level=0)
    return {"href": _data_link("png", png.getvalue()), "pixels": str(image.width * image.height)}


def _data_link(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _size(root: Element, pixels: int) -> Size:
    """About this many pixels, whatever size the drawing claims."""
    *_, width, height = viewport(root)
    return np.minimum(fitted(width / height, pixels), limits.SIDE_PIXELS).tolist()


def _is_mostly_pictures(root: Element, render: Render) -> bool:
    if not root.findall(".//image[@pixels]"):
        return False
    bare, size = deepcopy(root), _size(root, _GLANCE_PIXELS)
    for image in {*bare.findall(".//image[@pixels]")} - {*bare.findall(".//mask//image")}:
        image.set("visibility", "hidden")
    whole = render(root, size)
    return (whole != render(bare, size)).any(-1).sum() > _MOSTLY * np.count_nonzero(whole[..., 3])


def _bounds(view: Box, render: Render, element: Element) -> Box:
    """The box around an element before its own transform, measured on a rendering, and again from closer."""
    bare = deepcopy(element)
    bare.attrib.pop("transform", None)
    inner = Element("svg", width=str(view[2]), height=str(view[3]), overflow="visible")  # for percentages
    if not (marks := list(marks_in(Element("svg", xmlns=_NAMESPACE, preserveAspectRatio="none"), inner, bare))):
        return view
    alone, (corner, size) = excerpt(dict.fromkeys(marks, "black"), {}, effects=False), np.reshape(view, (2, 2))
    for margin in (3, 0.25):
        corner, size = corner - margin * size, (1 + 2 * margin) * size
        alone.set("viewBox", " ".join(map(str, [*corner, *size])))
        found = cv2.boundingRect(render(alone, (_MEASURE_SIDE, _MEASURE_SIDE))[..., 3].copy())
        shift, size = np.reshape(found, (2, 2)) * size / _MEASURE_SIDE
        if not size.all():
            return view
        corner = corner + shift
    return *corner, *size
