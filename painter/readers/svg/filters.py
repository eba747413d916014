"""Keeps only the SVG filters that can be drawn quickly, since the renderer cannot be stopped once it has begun."""

import math
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from painter.base import limits

# The time of each other step grows with a number in the file: a radius, a kernel or a count of octaves.
_QUICK = frozenset(
    ("feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feDropShadow", "feFlood", "feGaussianBlur")
) | {"feMerge", "feMergeNode", "feOffset", "feFuncR", "feFuncG", "feFuncB", "feFuncA"}
_CALL = re.compile(r"([\w-]+)\(\s*['\"]?#?([^)'\"]*)")


def bound_filters(root: Element, drawn: frozenset[str]) -> None:
    """Filters stay, in document order, up to the limit on their steps. `drawn` names the tags that are drawn once."""
    steps = {each.get("id"): _steps(each) for each in reversed(list(root.iter("filter")))}
    filters = {element: element.attrib.pop("filter") for element in root.iter() if "filter" in element.attrib}
    room = float(limits.SVG_FILTER_STEPS)
    for element in _drawn_once(root, drawn):
        calls = _CALL.findall(filters.get(element, ""))
        cost = sum(steps.get(target.strip(), math.inf) if name == "url" else 1 for name, target in calls)
        if 0 < cost <= room:
            element.set("filter", filters[element])
            room -= cost


def _steps(definition: Element) -> float:
    tags = [step.tag for child in definition for step in child.iter()]
    return len(tags) if tags and _QUICK.issuperset(tags) else math.inf


def _drawn_once(element: Element, drawn: frozenset[str]) -> Iterator[Element]:
    """Not what lies in a marker, pattern or mask, which is drawn again at each use."""
    yield element
    for child in element:
        if child.tag in drawn:
            yield from _drawn_once(child, drawn)
