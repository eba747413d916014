"""The marks of a drawing, each one shape's fill or its outline, and drawings that hold only some of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from painter.readers.svg.tree import GROUPS, SHAPES

_GRADIENT_COLORS = 3
_IMAGE_COLORS = 24
_INHERITED = {"fill": "black", "stroke": "none", "fill-opacity": "1", "stroke-opacity": "1", "paint-order": "normal"}
_INHERITED |= dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "none")
_MARKERS = tuple(name for name in _INHERITED if name.startswith("marker"))
_NO_MARK = (*_MARKERS, "id", "shape-rendering", "text-rendering")
_EFFECTS = ("opacity", "fill-opacity", "stroke-opacity", "filter", "mask", "style")
_REFERENCE = re.compile(r"""(?:^|url\(\s*["']?)#([^)"']+)""")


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
