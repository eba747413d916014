"""Parses an SVG into a plain tree: styles resolved, each <use> written out, and nothing from outside the file."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from painter.base import limits
from painter.base.errors import PainterError
from painter.readers.svg.style import apply_styles

TEXT = frozenset(("text", "tspan", "textPath"))
SHAPES = frozenset(("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image")) | TEXT
GROUPS = frozenset(("svg", "g", "a"))
_SVG = "{http://www.w3.org/2000/svg}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_UNDRAWN = frozenset(("style", "script", "metadata", "title", "desc", "foreignObject"))
_USE_PLACES = ("href", "x", "y", "width", "height")
_CHUNK = 1 << 16


def plain_tree(source: bytes) -> Element:
    root = _parsed(source)
    if root.tag != "svg":
        raise PainterError("it is not an SVG drawing")
    apply_styles(root)
    return _Writer(root).copy(root, ())


def _parsed(source: bytes) -> Element:
    """The standard library's parser fetches no entity, and stops those that multiply."""
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end"))
    depth = count = 0
    try:
        for event, element in _events(parser, source.lstrip()):
            depth += 1 if event == "start" else -1
            count += event == "start"
            _check_size(depth, count)
            if event == "end":
                _localize(element)
    except (ParseError, LookupError, ValueError) as error:
        if isinstance(error, PainterError):
            raise
        raise PainterError(f"the drawing is cut off or damaged ({error})") from None
    return element


def _events(parser: "XMLPullParser[Element]", source: bytes) -> Iterator[tuple[str, Element]]:
    for start in range(0, len(source), _CHUNK):
        parser.feed(source[start : start + _CHUNK])
        yield from parser.read_events()  # type: ignore[misc]
    parser.close()
    yield from parser.read_events()  # type: ignore[misc]


def _check_size(depth: int, count: int) -> None:
    if depth > limits.SVG_DEPTH:
        raise PainterError(f"the drawing is nested past the limit of {limits.SVG_DEPTH} levels")
    if count > limits.SVG_ELEMENTS:
        raise PainterError(f"the drawing has more than the limit of {limits.SVG_ELEMENTS:,} elements")


def _localize(element: Element) -> None:
    """Drops namespaces, editors' own attributes, and links to anything outside the file."""
    element.tag = element.tag.removeprefix(_SVG)
    link = element.get("href", element.get(_LINK, "")).strip()
    element.attrib = {name: value for name, value in element.items() if name[0] != "{" and name != "href"}
    if link.startswith("#") or (link.startswith("data:") and element.tag == "image"):
        element.set("href", link)


def _is_chosen(option: Element) -> bool:
    return "requiredExtensions" not in option.attrib and "en" in option.get("systemLanguage", "en")


class _Writer:
    """Copies a tree, with a copy of its target in place of each <use>."""

    def __init__(self, root: Element) -> None:
        self.targets = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
        self.count = self.characters = 0

    def copy(self, element: Element, above: tuple[Element, ...], used: bool = False) -> Element:
        text, tail = (element.text or "" if element.tag in TEXT else ""), ""
        if above and above[-1].tag in TEXT:
            tail = element.tail or ""
        self.count += 1 + len(text) + len(tail)  # each letter is a shape
        self.characters += sum(map(len, element.attrib.values()))
        _check_size(len(above), self.count)
        if self.characters > limits.SVG_BYTES:
            raise PainterError(f"with its copies, the drawing is past the limit of {limits.SVG_BYTES // 10**6} MB")
        above = (*above, element)
        copy = Element(element.tag, {name: value for name, value in element.items() if not (used and name == "id")})
        copy.text, copy.tail = text, tail
        if element.tag == "use":
            return self._used(copy, above)
        children = [child for child in element if child.tag not in _UNDRAWN and child.tag[0] != "{"]
        if element.tag == "switch":
            copy.tag, children = "g", [child for child in children if _is_chosen(child)][:1]
        copy.extend([self.copy(child, above, used) for child in children])
        return copy

    def _used(self, use: Element, above: tuple[Element, ...]) -> Element:
        target = self.targets.get(use.get("href", ""))
        if target is None or target in above or target.tag in _UNDRAWN or target.tag[0] == "{":
            return Element("g")
        copy = self.copy(target, above, used=True)
        if above[-2].tag == "clipPath":  # which may hold no group
            return use
        if copy.tag in ("symbol", "svg"):
            copy.tag = "svg"
            copy.attrib |= {name: use.attrib[name] for name in ("width", "height") if name in use.attrib}
        group = Element("g", {name: value for name, value in use.items() if name not in _USE_PLACES})
        shift = f"{use.get('x', '0')} {use.get('y', '0')}"
        if shift != "0 0":
            group.append(Element("g", {"css-translate": shift}))
        (group[0] if len(group) else group).append(copy)
        return group
