"""Finds the color of each mark of a drawing (one shape's fill or its outline), as it showed when the mark was made.

The colors are read from renderings, so gradients, opacity and clips count as they do in a browser. A second rendering,
with each mark in a code color, tells where to look. Marks that were seen are lifted off to show those beneath. That is
done a batch at a time from the bottom up, and on a small page first, so the time grows only with the number of marks.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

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
_INHERITED |= dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "none")
_MARKERS = tuple(name for name in _INHERITED if name.startswith("marker"))
_NO_MARK = (*_MARKERS, "id", "shape-rendering", "text-rendering")
_EFFECTS = ("opacity", "fill-opacity", "stroke-opacity", "filter", "mask", "style")
_REFERENCE = re.compile(r"""(?:^|url\(\s*["']?)#([^)"']+)""")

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
    """In the order in which they are painted. On the way, a shape with one mark gives its opacity to that mark,
    which spares the renderer a layer."""
    element = lineage[-1]
    style = {name: own if (own := element.get(name, "inherit")) != "inherit" else inherited[name] for name in inherited}
    opacity = _share(element.get("opacity", "1"))
    if not opacity:
        return
    if element.tag == "image":
        if element.get("href"):
            yield SvgMark(lineage, "fill", "black", _IMAGE_COLORS)
    elif element.tag in SHAPES:
        order = ("stroke", "fill") if style["paint-order"].startswith("stroke") else ("fill", "stroke")
        parts = [part for part in order if style[part] != "none" and (element.tag, part) != ("line", "fill")]
        for part in parts:
            strength = _share(style[f"{part}-opacity"])
            if opacity < 1 and len(parts) == 1 and not len(element) and all(style[m] == "none" for m in _MARKERS):
                element.attrib |= {"opacity": "1", f"{part}-opacity": str(opacity * strength)}
            if strength:
                yield SvgMark(lineage, part, style[part], _GRADIENT_COLORS if style[part].startswith("url(") else 1)
    for child in element:
        if child.tag in SHAPES | GROUPS:
            yield from marks_in((*lineage, child), style)


def _share(opacity: str) -> float:
    number = opacity.strip().removesuffix("%")
    try:
        return min(max(float(number) / (100 if "%" in opacity else 1), 0), 1)
    except ValueError:
        return 1


class Excerpts:
    """Makes drawings of a few marks, at a cost that does not grow with the rest."""

    def __init__(self, root: Element) -> None:
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}

    def of(self, paints: Mapping[SvgMark, str], effects: bool = True) -> Element:
        """The marks in these paints. Without `effects`, each is opaque and unfiltered, and an image is a box."""
        dropped = _NO_MARK if effects else _NO_MARK + _EFFECTS
        copies: dict[Element, Element] = {}

        def copy(element: Element, parent: Element | None) -> None:
            kept = {name: value for name, value in element.items() if name not in dropped}
            copies[element] = made = Element(element.tag, kept)
            made.text, made.tail = element.text, element.tail
            if parent is not None:
                copies[parent].append(made)
            if element.tag in SHAPES:
                made.attrib |= {"fill": "none", "stroke": "none"}
                for span in element:  # each takes up room, painted or not
                    copy(span, element)
            if element.tag == "image" and not effects:
                made.tag, made.attrib["href"] = "rect", ""

        for mark, paint in paints.items():
            for parent, element in zip((None, *mark.lineage), mark.lineage, strict=False):
                if element not in copies:
                    copy(element, parent)
            copies[mark.lineage[-1]].set(mark.part, paint)
        root = copies[next(iter(paints)).lineage[0]]
        self._define(root)
        return root

    def _define(self, root: Element) -> None:
        """Adds the gradients, clips and so on that the drawing refers to."""
        waiting, defined = list(root.iter()), set()
        definitions = SubElement(root, "defs")
        while waiting:
            for name, value in waiting.pop().items():
                if "url(" in value[:200] or (name == "href" and value.startswith("#")):
                    for target in map(self._by_id.get, _REFERENCE.findall(value)):
                        if target is not None and target not in defined:
                            defined.add(target)
                            definitions.append(target)
                            waiting.extend(target.iter())


def colors_in_order(marks: Sequence[SvgMark], size: Size, renderer: Renderer) -> list[Array]:
    """The colors of each mark that shows anywhere."""
    if not marks:
        return []
    small = Image.new("RGB", (max(size[0] // _SHRINK, 1), max(size[1] // _SHRINK, 1)), "white")
    excerpts, found = Excerpts(marks[0].lineage[0]), {}
    for mark, rgb in _seen(marks, small, excerpts, renderer):
        if len(rgb) >= (1 if mark.colors == 1 else _SPOTS_FOR_BLEND):
            found[mark] = _colors_of(rgb, mark.colors)
    if fine := [mark for mark in marks if mark not in found]:
        seen = _seen(fine, small.resize(size, Image.Resampling.NEAREST), excerpts, renderer)
        found |= {mark: _colors_of(rgb, mark.colors) for mark, rgb in seen if len(rgb)}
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
    where, inner = np.flatnonzero(numbers), _away_from_edges(numbers).ravel()
    owners = numbers.ravel()[where]
    kept = inner[where] | (np.bincount(owners, inner[where]) == 0)[owners] if len(where) else slice(0)
    where, owners = where[kept], owners[kept]
    by_owner = np.argsort(owners.astype(np.min_scalar_type(len(marks))), kind="stable")
    seen, starts = np.unique(owners[by_owner], return_index=True)
    groups = zip(seen.tolist(), np.split(where[by_owner], starts[1:]), strict=False)
    return {marks[number - 1]: spots[:: 1 + len(spots) // _MOST_SPOTS] for number, spots in groups}


def _away_from_edges(shown: Array) -> Array:
    around = np.pad(shown, 1, "edge")
    return (around[:-2, :-2] == around[2:, 2:]) & (around[:-2, 2:] == around[2:, :-2]) & (around[2:, 2:] == shown)


def _colors_of(rgb: Array, most: int) -> Array:
    """The commonest color of a plain mark; the leading ones of any other, from the top down."""
    if (rgb == rgb[0]).all():
        return rgb[:1]
    if most == 1:
        _, first, counts = np.unique(packed(rgb), return_index=True, return_counts=True)
        return rgb[first[counts.argmax(), None]]
    colors = leading_colors(rgb, np.ones(len(rgb)), most)
    used, first = np.unique(nearest(to_lab(rgb), to_lab(colors)), return_index=True)
    return colors[used[np.argsort(first, kind="stable")]]
