"""Reads an SVG drawing: its picture, and the color of each mark in document order.

A mark is one shape's fill or its outline. Its color is taken from the rendered drawing, so gradients, opacity and
clips count as they do in a browser. A second rendering, with each mark in a code color, tells where to look.
"""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

import numpy as np
from PIL import Image
from resvg_py import svg_to_bytes

from painter.base import limits
from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.clusters import leading_colors, packed
from painter.color.oklab import nearest, to_lab
from painter.readers.paths import check_file, name_of
from painter.readers.source import Picture
from painter.readers.svg.tree import GROUPS, SHAPES, plain_tree

_LAYERS = 6  # marks that later ones cover are found by lifting those off, this many times
_FAINT = 12  # of 255; anything more transparent is not paint
_GRADIENT_COLORS = 3
_IMAGE_COLORS = 24
_INHERITED = {"fill": "black", "stroke": "none", "fill-opacity": "1", "stroke-opacity": "1", "paint-order": "normal"}
_EFFECTS = ("opacity", "fill-opacity", "stroke-opacity", "filter", "mask", "style")
_MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


@dataclass(frozen=True)
class _Mark:
    shape: Element
    coded: Element  # the same shape in the coded drawing
    part: str  # fill or stroke
    colors: int  # how many it may give: more than one for a gradient or an image


def read_drawing(path: Path, pixels: int) -> Picture:
    check_file(path, limits.SVG_BYTES, "a drawing")
    try:
        root = plain_tree(path.read_bytes())
    except RecursionError:
        raise PainterError("the drawing's styles are nested too deeply") from None
    _fit(root, pixels)
    rgb, painted = _on_white(_rendered(root))
    colors = _colors_in_order(root)
    if not painted.any() or not colors:
        raise PainterError("the drawing has no visible shapes")
    picture = Picture(name_of(path), rgb, order=np.concatenate(colors))
    return picture if painted.all() else replace(picture, opaque=painted)


def _length(text: str) -> float | None:
    found = re.fullmatch(r"(\d*\.?\d+(?:e[-+]?\d\d?)?) ?([a-z]*)", text.strip().lower()[:40])
    return float(found[1]) * _PIXELS_PER[found[2]] or None if found and found[2] in _PIXELS_PER else None


def _fit(root: Element, pixels: int) -> None:
    """Gives the drawing a size of about this many pixels, whatever size it claims."""
    box = [_length(part) for part in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]]
    if len(box) == 2 and box[0] and box[1]:
        width, height = box[0], box[1]
    else:
        width, height = _length(root.get("width", "")) or 1280, _length(root.get("height", "")) or 720
        root.set("viewBox", f"0 0 {width} {height}")
    wide = min(max(round(math.sqrt(pixels * width / height)), 1), limits.SIDE_PIXELS)
    root.attrib |= {"width": str(wide), "height": str(min(max(pixels // wide, 1), limits.SIDE_PIXELS))}
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "preserveAspectRatio": "none"}
    if ground := root.get("background-color", root.get("background")):
        left, top = re.split(r"[\s,]+", root.attrib["viewBox"].strip())[:2]
        root.insert(0, Element("rect", x=left, y=top, width="100%", height="100%", fill=ground, stroke="none"))


def _rendered(root: Element, crisp: bool = False) -> Array:
    try:
        png = svg_to_bytes(
            tostring(root, "unicode"),
            skip_system_fonts=root.find(".//text") is None,
            dpi=96,
            shape_rendering="crisp_edges" if crisp else "geometric_precision",
            text_rendering="optimize_speed" if crisp else "optimize_legibility",
        )
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the renderer is no Exception
        raise PainterError(f"the drawing cannot be rendered ({error})") from None
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


def _on_white(rgba: Array) -> tuple[Array, Array]:
    """The colors as a browser's white page shows them, and where there is paint."""
    page = Image.new("RGB", rgba.shape[1::-1], "white")
    drawing = Image.fromarray(rgba)
    page.paste(drawing, mask=drawing)
    return np.asarray(page), rgba[..., 3] > _FAINT


def _colors_in_order(root: Element) -> list[Array]:
    coded = Element(root.tag)
    marks = list(_marks(root, coded, _INHERITED))
    for code, mark in enumerate(marks, 1):
        mark.coded.set(mark.part, f"#{code:06x}")
    found: dict[int, Array] = {}
    for _ in range(_LAYERS):
        codes = _rendered(coded, crisp=True)
        shown = np.where(codes[..., 3] == 255, packed(codes[..., :3]), 0)
        where = np.flatnonzero(shown)
        if not len(where):
            break
        rgb, painted = _on_white(_rendered(root, crisp=True))
        owners, inner = shown.ravel()[where] - 1, _away_from_edges(shown).ravel()
        by_owner = np.argsort(owners, kind="stable")
        seen, starts = np.unique(owners[by_owner], return_index=True)
        for place, spots in zip(seen.tolist(), np.split(where[by_owner], starts[1:]), strict=True):
            if 0 <= place < len(marks) and place not in found:
                spots = spots[inner[spots]] if inner[spots].any() else spots
                spots = spots[:: 1 + len(spots) // 500]
                found[place] = _colors_of(rgb.reshape(-1, 3)[spots[painted.ravel()[spots]]], marks[place].colors)
                _lift(marks[place])
        if len(found) == len(marks):
            break
        for element in root.iter():  # filters are too slow to draw again for what lies under
            element.attrib.pop("filter", None)
    return [found[place] for place in sorted(found) if len(found[place])]


def _away_from_edges(shown: Array) -> Array:
    around = np.pad(shown, 1, "edge")
    return (around[:-2, :-2] == around[2:, 2:]) & (around[:-2, 2:] == around[2:, :-2]) & (around[2:, 2:] == shown)


def _marks(element: Element, coded: Element, inherited: dict[str, str]) -> Iterator[_Mark]:
    """The marks in the order in which they are painted. On the way, `coded` becomes a copy with no paint."""
    own = {name: value for name in inherited if (value := element.get(name, "inherit")) != "inherit"}
    style = inherited | own
    for smoothing in ("shape-rendering", "text-rendering"):
        element.attrib.pop(smoothing, None)
    coded.text, coded.tail = element.text, element.tail
    coded.attrib = {name: value for name, value in element.items() if name not in _EFFECTS + _MARKERS}
    coded.attrib |= {"fill": "none", "stroke": "none"}
    if _is_clear(element.get("opacity", "1")):
        return
    if element.tag == "image":
        coded.tag = "rect"
        if coded.attrib.pop("href", None):
            yield _Mark(element, coded, "fill", _IMAGE_COLORS)
    elif element.tag in SHAPES:
        for part in ("stroke", "fill") if style["paint-order"].startswith("stroke") else ("fill", "stroke"):
            if (
                style[part] != "none"
                and not _is_clear(style[f"{part}-opacity"])
                and (element.tag, part) != ("line", "fill")
            ):
                element.set(part, style[part])  # a span keeps its paint when the text around it is lifted
                yield _Mark(element, coded, part, _GRADIENT_COLORS if style[part].startswith("url(") else 1)
    for child in element:
        if child.tag in SHAPES | GROUPS:
            coded.append(Element(child.tag))
            yield from _marks(child, coded[-1], style)
        else:
            coded.append(child)


def _is_clear(opacity: str) -> bool:
    return re.fullmatch(r"0*(\.(0[0-2]\d*|0)?)?%?", opacity.strip() or "1") is not None


def _lift(mark: _Mark) -> None:
    mark.coded.set(mark.part, "none")
    mark.shape.set(*(("visibility", "hidden") if mark.shape.tag == "image" else (mark.part, "none")))


def _colors_of(rgb: Array, most: int) -> Array:
    """The commonest color of a plain mark; the leading ones of any other, from the top down."""
    if not len(rgb) or (rgb == rgb[0]).all():
        return rgb[:1]
    if most == 1:
        _, first, counts = np.unique(packed(rgb), return_index=True, return_counts=True)
        return rgb[first[counts.argmax(), None]]
    colors = leading_colors(rgb, np.ones(len(rgb)), most)
    used, first = np.unique(nearest(to_lab(rgb), to_lab(colors)), return_index=True)
    return colors[used[np.argsort(first)]]
