"""Finds the color of each mark of a drawing (one shape's fill or its outline), as it showed when the mark was made.

The colors are read from renderings, so gradients, opacity and clips count as they do in a browser. A second rendering,
with each mark in a code color, tells where to look. Marks that were seen are lifted off to show those beneath. That is
done a batch at a time from the bottom up, and on a small page first, so the time grows only with the number of marks.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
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
from painter.readers.svg.renderer import Renderer, Size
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
_LAYERS = (4, 10)  # the next batch is larger after fewer layers than these, and smaller after more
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


def marks_in(lineage: tuple[Element, ...], inherited: Mapping[str, str] = _INHERITED) -> Iterator[SvgMark]:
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
            yield from marks_in((*lineage, child), style)


class Excerpts:
    """Makes drawings of a few marks, at a cost that does not grow with the rest."""

    def __init__(self, root: Element) -> None:
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}

    def of(self, paints: Mapping[SvgMark, str], effects: bool = True) -> Element:
        """The marks in these paints. Without `effects`, each is opaque and unfiltered, and an image is a box."""
        dropped = _NO_MARK if effects else _NO_MARK + _EFFECTS
        copies: dict[Element, Element] = {}

        def copy(lineage: tuple[Element, ...]) -> Element:
            element = lineage[-1]
            if element not in copies:
                copies[element] = made = Element(
                    element.tag, {name: value for name, value in element.items() if name not in dropped}
                )
                made.text, made.tail = element.text, element.tail
                if lineage[1:]:
                    copy(lineage[:-1]).append(made)
                if element.tag in SHAPES:
                    made.attrib |= {"fill": "none", "stroke": "none"}
                    for span in element:  # each takes up room, painted or not
                        copy((*lineage, span))
                if element.tag == "image" and not effects:
                    made.tag, made.attrib["href"] = "rect", ""
            return copies[element]

        for mark, paint in paints.items():
            copy(mark.lineage).set(mark.part, paint)
        root, defined = copy(mark.lineage[:1]), set[Element]()
        new = {root}
        while new := self._referred_to(new) - defined:
            defined |= new
        SubElement(root, "defs").extend(defined)
        return root

    def _referred_to(self, elements: set[Element]) -> set[Element]:
        """The gradients, clips and so on."""
        values = {value[:200] for element in elements for each in element.iter() for value in each.attrib.values()}
        return {self._by_id[name] for value in values for name in _REFERENCE.findall(value) if name in self._by_id}


def colors_in_order(marks: Sequence[SvgMark], size: Size, renderer: Renderer) -> list[Array]:
    """The colors of each mark that shows anywhere."""
    if not marks:
        return []
    page = Image.new("RGB", (max(size[0] // _SHRINK, 1), max(size[1] // _SHRINK, 1)), "white")
    excerpts, found = Excerpts(marks[0].lineage[0]), dict[SvgMark, Array]()
    for least in (_SPOTS_FOR_BLEND, 1):
        for mark, rgb in _seen([mark for mark in marks if mark not in found], page, excerpts, renderer):
            if len(rgb) >= (1 if mark.colors == 1 else least):
                found[mark] = _colors_of(rgb, mark.colors)
        page = page.resize(size, Image.Resampling.NEAREST)
    return [found[mark] for mark in marks if mark in found]


def _seen(
    marks: Sequence[SvgMark], page: Image.Image, excerpts: Excerpts, renderer: Renderer
) -> Iterator[tuple[SvgMark, Array]]:
    """Each mark that shows, with some of its pixels. The marks are left painted on the page."""
    start, count = 0, _FIRST_BATCH
    while batch := list(marks[start : start + count]):
        start, beneath, layers = start + count, page.copy(), 0
        while batch and (spots := _spots(batch, page.size, excerpts, renderer)):
            rgba = renderer.rgba(excerpts.of({mark: mark.paint for mark in batch}), page.size, crisp=True)
            shown, layer = beneath.copy() if layers else page, Image.fromarray(rgba)
            shown.paste(layer, mask=layer)
            rgb, painted = np.asarray(shown).reshape(-1, 3), rgba[..., 3].ravel() > FAINT
            yield from ((mark, rgb[where[painted[where]]]) for mark, where in spots.items())
            batch, layers = [mark for mark in batch if mark not in spots], layers + 1
        count = count * 2 if layers < _LAYERS[0] else max(count // 2, _LEAST_BATCH) if layers > _LAYERS[1] else count


def _spots(marks: Sequence[SvgMark], size: Size, excerpts: Excerpts, renderer: Renderer) -> dict[SvgMark, Array]:
    """Some pixels at which each mark is on top, away from its edges if it has any such."""
    codes = {mark: f"#{number * _SCATTER % _CODES:06x}" for number, mark in enumerate(marks, 1)}
    coded = renderer.rgba(excerpts.of(codes, effects=False), size, crisp=True)
    numbers = packed(coded[..., :3]).astype(np.uint32) * np.uint32(_GATHER) % _CODES
    numbers[(coded[..., 3] < 255) | (numbers > len(marks))] = 0
    inner = cv2.morphologyEx(numbers.astype(np.float32), cv2.MORPH_GRADIENT, np.ones((3, 3))).ravel() == 0
    numbers = numbers.ravel().astype(np.min_scalar_type(len(marks)))  # which is quicker to sort
    groups = np.split(np.argsort(numbers, kind="stable"), np.bincount(numbers).cumsum())[1:]
    best = ((mark, at[inner[at] == inner[at].max()]) for mark, at in zip(marks, groups, strict=False) if len(at))
    return {mark: at[:: 1 + len(at) // _MOST_SPOTS] for mark, at in best}


def _colors_of(rgb: Array, most: int) -> Array:
    """The commonest color of a plain mark; the leading ones of any other, from the top down."""
    if most == 1:
        codes = packed(rgb).tolist()
        return rgb[[codes.index(mode(codes))]]
    colors = leading_colors(rgb, np.ones(len(rgb)), most)
    return colors[list(dict.fromkeys(nearest(to_lab(rgb), to_lab(colors))))]
