"""Reads an SVG drawing: its picture, and the color of each mark (one shape's fill or its outline) in document order.

The colors are read from renderings, so gradients, opacity and clips count as they do in a browser. A second rendering,
with each mark in a code color, tells where to look. Marks that were seen are lifted off to show those beneath. That is
done a batch at a time from the bottom up, and on a small page first, so the time grows only with the number of marks.
"""

import base64
import io
import re
import zlib
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cache, partial
from pathlib import Path
from statistics import mode
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, SubElement, tostring

import cv2
import numpy as np
from PIL import Image

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.base.fields import WORKING_PIXELS, fitted
from painter.color.clusters import leading_colors, packed
from painter.color.oklab import nearest, to_lab
from painter.model.checks import Checked
from painter.readers.paths import DRAWING, check_file, name_of
from painter.readers.pictures.decoding import FAINT, decoded, on_white
from painter.readers.source import Picture
from painter.readers.svg.geometry import Box, resolve_transforms, viewport
from painter.readers.svg.renderer import Render, Size, renderer
from painter.readers.svg.tree import GROUPS, SHAPES, plain_tree

_NAMESPACE = "http://www.w3.org/2000/svg"
_MOSTLY = 0.5  # a drawing is traced like any picture if pictures inside it make up this share of it
_GLANCE_PIXELS = 20_000
_UNPLACED_PIXELS = 20_000_000
_MEASURE_SIDE = 256

_GRADIENT_COLORS = 3
_IMAGE_COLORS = 24
_INHERITED = {"fill": "black", "stroke": "none", "fill-opacity": "1", "stroke-opacity": "1", "paint-order": "normal"}
_NO_MARK = ("marker", "marker-start", "marker-mid", "marker-end", "id", "shape-rendering", "text-rendering")
_EFFECTS = ("opacity", "fill-opacity", "stroke-opacity", "filter", "mask", "style")
_REFERENCE = re.compile(r"""(?:^|url\(\s*["']?)#([^)"']+)""")
_CLEAR = re.compile(r"\s*(-.*|[0.]+%?\s*)")  # an opacity

_SHRINK = 4  # of each side of the small page
_FIRST_BATCH, _LEAST_BATCH = 128, 8
_FEW_LAYERS, _MANY_LAYERS = 4, 10  # the next batch is larger after fewer layers than these, and smaller after more
_SPOTS_FOR_BLEND = 30  # the least pixels on the small page for a mark of several colors
_MOST_SPOTS = 500
_CODES = 2**24
_SCATTER = 0x9E3779  # codes lie far apart, so that a blend of two is no third
_GATHER = pow(_SCATTER, -1, _CODES)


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


class SvgMark(Checked):
    lineage: tuple[Element, ...]  # from the root down to the shape
    part: str  # fill or stroke
    paint: str
    colors: int  # how many it may give: more than one for a gradient or an image


def marks_in(*lineage: Element, inherited: Mapping[str, str] = _INHERITED) -> Iterator[SvgMark]:
    """In the order in which they are painted."""
    element = lineage[-1]
    style = {name: own if (own := element.get(name, "inherit")) != "inherit" else inherited[name] for name in inherited}
    if _CLEAR.fullmatch(element.get("opacity", "")):
        return
    if element.tag == "image":
        if element.get("href"):
            yield SvgMark(lineage, "fill", "black", _IMAGE_COLORS)
    elif element.tag in SHAPES:
        for part in ("stroke", "fill") if style["paint-order"].startswith("stroke") else ("fill", "stroke"):
            paint = style[part]
            if (
                paint != "none"
                and (element.tag, part) != ("line", "fill")
                and not _CLEAR.fullmatch(style[f"{part}-opacity"])
            ):
                yield SvgMark(lineage, part, paint, _GRADIENT_COLORS if paint.startswith("url(") else 1)
    for child in element:
        if child.tag in SHAPES | GROUPS:
            yield from marks_in(*lineage, child, inherited=style)


def excerpt(paints: Mapping[SvgMark, str], by_id: Mapping, effects: bool) -> Element:
    """A drawing of these marks alone. Without `effects`, each is opaque and unfiltered, and an image is a box."""
    dropped, copies = _NO_MARK if effects else _NO_MARK + _EFFECTS, {}

    def copy(*lineage: Element) -> Element:
        *above, element = lineage
        if element not in copies:
            made = Element(element.tag, {name: value for name, value in element.items() if name not in dropped})
            copies[element], made.text, made.tail = made, element.text, element.tail
            if above:
                copy(*above).append(made)
            if element.tag in SHAPES:
                made.attrib |= {"fill": "none", "stroke": "none"}
                for span in element:  # each takes up room, painted or not
                    copy(*lineage, span)
            if element.tag == "image" and not effects:
                made.tag, made.attrib["href"] = "rect", ""
        return copies[element]

    for mark, paint in paints.items():
        copy(*mark.lineage).set(mark.part, paint)
    root = copy(mark.lineage[0])
    waiting, named = [root], set[str]()
    for part in waiting:  # only the gradients, clips and so on that it refers to, so the rest costs no time
        values = {value[:200] for each in part.iter() for value in each.attrib.values()}
        new = {name for value in values for name in _REFERENCE.findall(value) if name in by_id} - named
        waiting += [by_id[name] for name in new]
        named |= new
    SubElement(root, "defs").extend(waiting[1:])
    return root


def colors_in_order(root: Element, marks: list[SvgMark], size: Size, render: Render) -> list[Array]:
    """The colors of each mark that shows anywhere."""
    page = Image.new("RGB", [max(side // _SHRINK, 1) for side in size], "white")
    by_id, found = {element.get("id"): element for element in reversed([*root.iter()])}, {}

    def draw(paints: Mapping[SvgMark, str], effects: bool) -> Array:
        return render(excerpt(paints, by_id, effects), page.size, crisp=True)

    for least in (_SPOTS_FOR_BLEND, 1):
        for mark, rgb in _seen([mark for mark in marks if mark not in found], page, draw):
            if len(rgb) >= (1 if mark.colors == 1 else least):
                found[mark] = _colors_of(rgb, mark.colors)
        page = page.resize(size, Image.Resampling.NEAREST)
    return [found[mark] for mark in marks if mark in found]


def _seen(marks: list[SvgMark], page: Image.Image, draw: Render) -> Iterator[tuple[SvgMark, Array]]:
    """Each mark that shows, with some of its pixels. The marks are left painted on the page."""
    start, count = 0, _FIRST_BATCH
    while batch := marks[start : start + count]:
        start, beneath, layers = start + count, page.copy(), 0
        while batch and (spots := _spots(batch, draw)):
            rgba = draw({mark: mark.paint for mark in batch}, effects=True)
            shown, layer = beneath.copy() if layers else page, Image.fromarray(rgba)
            shown.paste(layer, mask=layer)
            rgb, painted = np.asarray(shown).reshape(-1, 3), rgba[..., 3].ravel() > FAINT
            yield from ((mark, rgb[where[painted[where]]]) for mark, where in spots.items())
            batch, layers = [mark for mark in batch if mark not in spots], layers + 1
        count = count * 2 if layers < _FEW_LAYERS else max(count // 2, _LEAST_BATCH) if layers > _MANY_LAYERS else count


def _spots(marks: list[SvgMark], draw: Render) -> dict[SvgMark, Array]:
    """Some pixels at which each mark is on top, away from its edges if it has any such."""
    coded = draw({mark: f"#{number * _SCATTER % _CODES:06x}" for number, mark in enumerate(marks, 1)}, effects=False)
    numbers = packed(coded[..., :3]) * _GATHER % _CODES  # any overflow is a multiple of the codes
    numbers[(coded[..., 3] < 255) | (numbers > len(marks))] = 0
    inner = cv2.morphologyEx(numbers.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((3, 3))).ravel() == 0
    numbers = numbers.ravel().astype(np.min_scalar_type(len(marks)))  # which is quicker to sort
    groups = np.split(numbers.argsort(kind="stable"), np.bincount(numbers).cumsum())[1:]
    best = ((mark, at[inner[at] == inner[at].max()]) for mark, at in zip(marks, groups, strict=False) if len(at))
    return {mark: at[:: 1 + len(at) // _MOST_SPOTS] for mark, at in best}


def _colors_of(rgb: Array, most: int) -> Array:
    """The commonest color of a plain mark; the leading ones of any other, from the top down."""
    if most == 1:
        codes = packed(rgb).tolist()
        return rgb[[codes.index(mode(codes))]]
    colors = leading_colors(rgb, np.ones(len(rgb)), most)
    return colors[list(dict.fromkeys(nearest(to_lab(rgb), to_lab(colors))))]
