"""Resolves an SVG's CSS into plain attributes, with every color in the one form that any renderer reads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import numpy as np
import tinycss2
from tinycss2 import color4

from painter.color.oklab import to_rgb

Declaration = tuple[str, str, bool]  # name, value, and whether it is !important
_COLORS = ("fill", "stroke", "color", "stop-color", "flood-color")
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font")
_FONTS = "Arial, Helvetica, DejaVu Sans, Liberation Sans, Noto Sans"  # the renderer drops text whose font is missing
_PROPERTY = re.compile(r"(--|[a-z])[\w-]*", re.ASCII)
_NOT_STYLE = ("href", "id", "style", "xmlns")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VARIABLE = 200


def apply_styles(root: Element) -> None:
    root.attrib.setdefault("font-family", "serif")
    matcher = _matcher(root)
    matched: dict[Element, list[Declaration]] = {}
    if matcher:
        for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matched[node.etree_element] = [each for *_, rules in matcher.match(node) for each in rules]
    _cascade(root, matched, {})


def _matcher(root: Element) -> cssselect2.Matcher | None:
    """At-rules are passed over, so @import loads nothing."""
    sheet = "".join(style.text or "" for style in root.iter("style"))
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(sheet):
        if rule.type == "qualified-rule":
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    if selector.pseudo_element is None:
                        matcher.add_selector(selector, tuple(_declarations(rule.content)))
    return matcher if sheet.strip() else None


def _declarations(block: Any) -> Iterator[Declaration]:
    for item in tinycss2.parse_blocks_contents(block):
        if item.type == "declaration" and _PROPERTY.fullmatch(item.lower_name) and item.lower_name not in _NOT_STYLE:
            value = tinycss2.serialize(token for token in item.value if token.type != "comment").strip()
            yield item.name if item.name.startswith("--") else item.lower_name, value, item.important


@lru_cache(maxsize=1024)
def _inline(style: str) -> tuple[Declaration, ...]:
    return tuple(_declarations(style))


def _cascade(element: Element, matched: dict[Element, list[Declaration]], variables: dict[str, str]) -> None:
    declared = [*matched.get(element, ()), *_inline(element.attrib.pop("style", ""))]
    values = element.attrib | {name: value for name, value, _ in sorted(declared, key=lambda each: each[2])}
    for name in [name for name in values if name.startswith("--")]:
        variables = variables | {name: _substituted(values.pop(name), variables)[:_LONGEST_VARIABLE]}
    for name, value in values.items():
        value = _substituted(value, variables) if "var(" in value else value
        values[name] = _plain_paint(value) if name in _COLORS else value
        if name in ("font", "font-family") and value != "inherit":
            values[name] = f"{value}, {_FONTS}"
    if style := ";".join(f"{name}:{values.pop(name)}" for name in _STYLE_ONLY if name in values):
        values["style"] = style
    element.attrib = values
    for child in element:
        _cascade(child, matched, variables)


def _substituted(value: str, variables: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or "inherit").strip(), value)


@lru_cache(maxsize=1024)
def _plain_paint(value: str) -> str:
    color = color4.parse_color(value)
    if not isinstance(color, color4.Color):
        return "currentColor" if color else re.sub(r"""url\(\s*["'](#[^"']*)["']\s*\)""", r"url(\1)", value.strip())
    if not color.alpha:
        return "none"
    if color.space in ("srgb", "hsl", "hwb"):
        red, green, blue = (round(255 * min(max(part or 0, 0), 1)) for part in color.to("srgb").coordinates)
    elif color.space in ("oklab", "oklch"):
        red, green, blue = to_rgb(np.array([part or 0 for part in color.to("oklab").coordinates]))
    else:
        return value
    return f"rgba({red},{green},{blue},{color.alpha:.4f})"
