"""Parses an SVG into a plain tree: CSS resolved into attributes, each <use> written out, and nothing from outside."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, iterparse

import cssselect2
import numpy as np
import tinycss2
from tinycss2 import color5

from painter.base import limits
from painter.base.errors import PainterError, require
from painter.color.oklab import srgb_levels
from painter.readers.pictures.color_spaces import CSS_SPACES
from painter.readers.svg.geometry import CSS_TRANSFORMS, plain_transform

TEXT = {"text", "tspan", "textPath"}
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image", *TEXT}
GROUPS = {"svg", "g", "a"}
_SVG = "{http://www.w3.org/2000/svg}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_UNDRAWN = re.compile(r"\{|(style|script|metadata|title|desc|foreignObject)$")

Declaration = tuple[str, str, bool]  # name, value, and whether it is !important
_COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "background")
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font")
_FONTS = "Arial, Helvetica, DejaVu Sans, Liberation Sans, Noto Sans"  # the renderer drops text whose font is missing
_PROPERTY = re.compile(r"(?!(href|id|style|xmlns)$)(--|[a-z])[\w-]*", re.ASCII)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VARIABLE = 200
_UNCHECKED = re.compile(r"var\(|^(inherit|initial|unset)$")
_SHARE = re.compile(r"[-+]?\d*\.?\d+(e[-+]?\d+)?%?")
_NOT_A_COLOR = re.compile(r"\s*(url\(|none\b|context-)", re.IGNORECASE)
_COMPUTED = re.compile(r"color-mix\(|\w+\(\s*from ", re.IGNORECASE)
_WIDE_GAMUT = re.compile(rf"color\(\s*(?!srgb)|{_COMPUTED.pattern}", re.IGNORECASE)
_AS_KNOWN = {"hsl": "srgb", "hwb": "srgb", "lab": "xyz-d50", "lch": "xyz-d50", "oklab": "xyz", "oklch": "xyz"}
_SCREEN = re.compile(r"(only )?(all|screen)|(screen and )?\(prefers-color-scheme:\s*light\)")


def plain_tree(source: bytes) -> Element:
    """The standard library's parser fetches no entity, and stops those that multiply."""
    depth = 0
    try:
        for events, (event, root) in enumerate(iterparse(io.BytesIO(source.lstrip()), ("start", "end"))):
            depth += 1 if event == "start" else -1
            _check_size(depth, events // 2)
            if event == "end":
                _localize(root)
    except PainterError:
        raise
    except (ParseError, LookupError, ValueError) as error:
        raise PainterError(f"the drawing is cut off or damaged ({error})") from None
    require(root.tag == "svg", "it is not an SVG drawing")
    _apply_styles(root)
    return _written_out(root)


def _check_size(depth: int, count: int) -> None:
    require(depth <= limits.SVG_DEPTH, f"the drawing is nested past the limit of {limits.SVG_DEPTH} levels")
    limits.check(count, limits.SVG_ELEMENTS, "elements")


def _localize(element: Element) -> None:
    """Drops namespaces, editors' own attributes, and links to anything outside the file."""
    element.tag = element.tag.removeprefix(_SVG)
    link = element.get("href", element.get(_LINK, "")).strip()
    element.attrib = {name: value for name, value in element.items() if name[0] != "{" and name != "href"}
    if link.startswith("#") or (link.startswith("data:") and element.tag == "image"):
        element.set("href", link)


def _is_chosen(option: Element) -> bool:
    return "requiredExtensions" not in option.attrib and "en" in option.get("systemLanguage", "en")


def _written_out(root: Element) -> Element:
    """A copy of the tree, with a copy of its target in place of each <use>."""
    targets = {f"#{each.get('id')}": each for each in reversed([*root.iter()]) if not _UNDRAWN.match(each.tag)}
    count = characters = 0

    def copy(*lineage: Element, used: bool = False) -> Element:
        nonlocal count, characters
        *_, parent, element = root, *lineage
        made = Element(element.tag, {name: value for name, value in element.items() if not (used and name == "id")})
        made.text, made.tail = (element.tag in TEXT and element.text) or "", (parent.tag in TEXT and element.tail) or ""
        count += 1 + len(made.text + made.tail)  # each letter is a shape
        characters += sum(map(len, element.attrib.values()))
        _check_size(len(lineage) - 1, count)
        limits.check(characters, limits.SVG_BYTES, "bytes of a drawing, with its copies")
        if element.tag != "use":
            children = [child for child in element if not _UNDRAWN.match(child.tag)]
            if element.tag == "switch":
                made.tag, children = "g", [*filter(_is_chosen, children)][:1]
            made.extend([copy(*lineage, child, used=used) for child in children])
            return made
        if (target := targets.get(made.get("href", ""), root)) in lineage:  # missing, or within itself
            return Element("g")
        shown = copy(*lineage, target, used=True)
        if shown.tag in ("symbol", "svg"):
            shown.tag = "svg"
            shown.attrib |= {name: value for name, value in made.items() if name in ("width", "height")}
        if parent.tag != "clipPath":  # which may hold no group
            made.tag, made.attrib["href"] = "g", ""
            SubElement(made, "g", {"css-translate": f"{made.get('x', 0)} {made.get('y', 0)}"}).append(shown)
        return made

    return copy(root)


def _apply_styles(root: Element) -> None:
    root.attrib.setdefault("font-family", "serif")
    matcher, sheet = cssselect2.Matcher(), "".join(style.text or "" for style in root.iter("style"))
    for rule in _rules(tinycss2.parse_stylesheet(sheet)):
        with suppress(cssselect2.SelectorError):
            for selector in cssselect2.compile_selector_list(rule.prelude):
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))
    nodes = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree() if sheet.strip() else ()
    _cascade(root, {node.etree_element: [d for *_, rules in matcher.match(node) for d in rules] for node in nodes}, {})


def _rules(sheet: Any) -> Iterator[Any]:
    """Those that hold on any light screen. Other at-rules are passed over, so @import loads nothing."""
    for rule in sheet:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content is not None:
            queries = tinycss2.serialize(rule.prelude).lower().split(",")
            on_screen = rule.lower_at_keyword == "media" and any(_SCREEN.fullmatch(query.strip()) for query in queries)
            if on_screen or rule.lower_at_keyword == "layer":
                yield from _rules(tinycss2.parse_rule_list(rule.content))


@lru_cache(1024)
def _declarations(block: str) -> list[Declaration]:
    return [
        (
            item.name if item.name.startswith("--") else item.lower_name.replace("background-color", "background"),
            tinycss2.serialize(item.value).strip(),
            item.important,
        )
        for item in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if item.type == "declaration" and _PROPERTY.fullmatch(item.lower_name)
    ]


def _cascade(element: Element, matched: dict[Element, list[Declaration]], variables: dict[str, str]) -> None:
    declared = [*matched.get(element, ()), *_declarations(element.attrib.pop("style", ""))]
    styled = set()
    values = {name: value for name, value in element.items() if name not in _COLORS or _is_valid(name, value)}
    for name, value, _ in sorted(declared, key=lambda each: each[2]):
        # A wide-gamut color gives way to one declared before it, which is its author's choice for sRGB.
        if _is_valid(name, value) and not (name in styled and _WIDE_GAMUT.match(value)):
            values[f"css-{name}" if name in CSS_TRANSFORMS else name] = value
            styled.add(name)
    for name in [name for name in values if name.startswith("--")]:
        variables = variables | {name: _substituted(values.pop(name), variables)[:_LONGEST_VARIABLE]}
    for name, value in values.items():
        value = _substituted(value, variables)
        values[name] = _plain_paint(value) if name in _COLORS else value
        if name in ("font", "font-family") and value != "inherit":
            values[name] = f"{value}, {_FONTS}"
    if style := ";".join(f"{name}:{values.pop(name)}" for name in _STYLE_ONLY if name in values):
        values["style"] = style
    element.attrib = values
    for child in element:
        _cascade(child, matched, variables)


@lru_cache(1024)
def _is_valid(name: str, value: str) -> bool:
    """A browser passes over a declaration that it cannot read, so an earlier one stands."""
    if _UNCHECKED.search(value) or _COMPUTED.match(value):
        return True
    if name in _COLORS:
        return _NOT_A_COLOR.match(value) is not None or _color(value) is not None
    if name in CSS_TRANSFORMS:
        return plain_transform(name, value) is not None
    return not name.endswith("opacity") or _SHARE.fullmatch(value) is not None


def _color(value: str) -> Any:
    """The first among its words. A background has other words too, and Inkscape follows a color with its CMYK."""
    return next(filter(None, map(color5.parse_color, tinycss2.parse_component_value_list(value))), None)


def _substituted(value: str, variables: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or "inherit").strip(), value)


@lru_cache(1024)
def _plain_paint(value: str) -> str:
    value = re.sub(r"""url\(\s*["'](#[^"']*)["']\s*\)""", r"url(\1)", value)
    color = None if value.lstrip().startswith("url(#") else _color(value)
    require(not _COMPUTED.match(value), f"its color {value[:40]!r} is mixed; write it as a hex code, or export a PNG")
    if not isinstance(color, color5.color4.Color):
        return "currentColor" if color else value.strip()
    color = color.to(_AS_KNOWN.get(color.space, color.space))
    red, green, blue = srgb_levels(CSS_SPACES[color.space].light(np.clip(color.coordinates, 0, 2)))
    return f"rgba({red},{green},{blue},{color.alpha:.4f})" if color.alpha else "none"
