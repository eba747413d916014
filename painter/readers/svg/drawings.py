"""Reads an SVG drawing: its picture, and the color of each mark in document order."""

import base64
import io
import math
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
from painter.base.fields import WORKING_PIXELS
from painter.readers.kinds import DRAWING
from painter.readers.paths import check_file, name_of
from painter.readers.pictures.decoding import decoded, on_white
from painter.readers.source import Picture
from painter.readers.svg.geometry import Box, resolve_transforms, viewport
from painter.readers.svg.marks import Excerpts, colors_in_order, marks_in
from painter.readers.svg.renderer import Renderer, Size
from painter.readers.svg.tree import plain_tree

_NAMESPACE = "http://www.w3.org/2000/svg"
_MOSTLY = 0.5  # a drawing is traced like any picture if pictures inside it make up this share of it
_GLANCE_PIXELS = 20_000
_UNPLACED_PIXELS = 20_000_000
_MEASURE_SIDE = 256


def read_drawing(path: Path, pixels: int, as_sample: bool) -> Picture:
    check_file(path, limits.SVG_BYTES, "a drawing")
    with Renderer() as renderer:
        root = _prepared(path.read_bytes(), pixels, renderer)
        marks = list(marks_in((root,)))
        if len(marks) == 1 and "pixels" in (shape := marks[0].lineage[-1]).attrib:  # enlarging would only blur it
            pixels = min(pixels, int(shape.attrib["pixels"]))
        traced = _is_mostly_pictures(root, renderer)
        colors = colors_in_order(marks, _size(root, pixels), renderer) if as_sample and not traced else []
        # Shapes are never cropped, so more pixels than learning looks at would only cost time.
        rgb, painted = on_white(renderer.rgba(root, _size(root, min(pixels, WORKING_PIXELS) if colors else pixels)))
    if not painted.any() or (as_sample and not colors and not traced):
        linked = any("href" not in image.attrib for image in root.iter("image"))
        raise PainterError("the drawing has no visible shapes" + "; embed the pictures that it links to" * linked)
    return Picture(name_of(path), rgb, None if painted.all() else painted, np.concatenate(colors) if colors else None)


def _prepared(source: bytes, pixels: int, renderer: Renderer, inner: bool = False) -> Element:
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
        place = {"x": str(view[0]), "y": str(view[1]), "width": "100%", "height": "100%"}
        root.insert(0, Element("rect", place, fill=ground, stroke="none"))
    embedded = cache(partial(_embedded, renderer=renderer, inner=inner))
    for image in root.iter("image"):
        image.attrib.pop("pixels", None)
        if (link := image.get("href", "")).startswith("data:"):
            placed = "width" in image.attrib or "height" in image.attrib  # if not, its own size places it
            image.attrib |= embedded(link, pixels if placed else _UNPLACED_PIXELS)
    resolve_transforms(root, view, partial(_bounds, view=view, renderer=renderer))
    return root


def _embedded(link: str, pixels: int, renderer: Renderer, inner: bool) -> dict[str, str]:
    """Attributes for an <image>. Its picture is read like any file, so the same limits and color rules hold."""
    heading, _, body = link.partition(",")
    try:
        content = base64.b64decode(unquote_to_bytes(body) + b"==") if "base64" in heading else unquote_to_bytes(body)
        if DRAWING.match(content[:4096]) and not inner:
            drawing = _prepared(content, pixels, renderer, inner=True)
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
    wide = min(max(round(math.sqrt(pixels * width / height)), 1), limits.SIDE_PIXELS)
    return wide, min(max(pixels // wide, 1), limits.SIDE_PIXELS)


def _is_mostly_pictures(root: Element, renderer: Renderer) -> bool:
    if not any("pixels" in image.attrib for image in root.iter("image")):
        return False
    bare, size = deepcopy(root), _size(root, _GLANCE_PIXELS)
    masks = {image for mask in bare.iter("mask") for image in mask.iter("image")}
    for image in bare.iter("image"):
        if "pixels" in image.attrib and image not in masks:
            image.set("visibility", "hidden")
    whole, without = (renderer.rgba(each, size) for each in (root, bare))
    return bool((whole != without).any(-1).sum() > _MOSTLY * np.count_nonzero(whole[..., 3]))


def _bounds(element: Element, view: Box, renderer: Renderer) -> Box:
    """The box around an element before its own transform, measured on a rendering, and again from closer."""
    bare = deepcopy(element)
    bare.attrib.pop("transform", None)
    inner = Element("svg", width=str(view[2]), height=str(view[3]), overflow="visible")  # for percentages
    if not (marks := list(marks_in((Element("svg", xmlns=_NAMESPACE, preserveAspectRatio="none"), inner, bare)))):
        return view
    alone, (corner, size) = Excerpts(bare).of(dict.fromkeys(marks, "black"), effects=False), np.reshape(view, (2, 2))
    for margin in (3, 0.25):
        corner, size = corner - margin * size, (1 + 2 * margin) * size
        alone.set("viewBox", " ".join(map(str, [*corner, *size])))
        found = cv2.boundingRect(renderer.rgba(alone, (_MEASURE_SIDE, _MEASURE_SIDE))[..., 3].copy())
        shift, size = np.reshape(found, (2, 2)) * size / _MEASURE_SIDE
        if not size.all():
            return view
        corner = corner + shift
    return *corner, *size
