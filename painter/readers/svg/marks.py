"""Finds the color of each mark of a drawing (one shape's fill or its outline), as it showed when the mark was made.

The colors are read from renderings, so gradients, opacity and clips count as they do in a browser. A second rendering,
with each mark in a code color, tells where to look. Marks that were seen are lifted off to show those beneath. That is
done a batch at a time from the bottom up, and on a small page first, so the time grows only with the number of marks.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import mode
from xml.etree.ElementTree import Element, SubElement

import cv2
import numpy as np
from PIL import Image

from painter.base.arrays import Array
from painter.color.clusters import leading_colors, packed
from painter.color.oklab import nearest, to_lab
from painter.readers.pictures.decoding import FAINT
from painter.readers.svg.renderer import Render, Size
from painter.readers.svg.tree import GROUPS, SHAPES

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


@dataclass(frozen=True, eq=False)
class SvgMark:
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
    waiting, named = [root], set()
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
            rgb, painted = np.reshape(shown, (-1, 3)), rgba[..., 3].ravel() > FAINT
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
