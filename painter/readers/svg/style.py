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
from tinycss2 import color5

from painter.base.errors import PainterError
from painter.readers.pictures.color_spaces import CSS_SPACES, srgb_levels
from painter.readers.svg.geometry import CSS_TRANSFORMS, plain_transform

Declaration = tuple[str, str, bool]  # name, value, and whether it is !important
_COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "background")
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font")
_FONTS = "Arial, Helvetica, DejaVu Sans, Liberation Sans, Noto Sans"  # the renderer drops text whose font is missing
_PROPERTY = re.compile(r"(--|[a-z])[\w-]*", re.ASCII)
_NOT_STYLE = ("href", "id", "style", "xmlns")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VARIABLE = 200
_KEYWORDS = ("inherit", "initial", "unset")
_SHARE = re.compile(r"[-+]?\d*\.?\d+(e[-+]?\d+)?%?")
_NOT_A_COLOR = re.compile(r"\s*(url\(|none\b|context-)", re.IGNORECASE)
_COMPUTED = re.compile(r"color-mix\(|\w+\(\s*from ", re.IGNORECASE)
_WIDE_GAMUT = re.compile(rf"color\(\s*(?!srgb)|{_COMPUTED.pattern}", re.IGNORECASE)
_AS_KNOWN = {"hsl": "srgb", "hwb": "srgb", "lab": "xyz-d50", "lch": "xyz-d50", "oklab": "xyz", "oklch": "xyz"}
_SCREEN = re.compile(r"(only )?(all|screen)|(screen and )?\(prefers-color-scheme:\s*light\)")


def apply_styles(root: Element) -> None:
    root.attrib.setdefault("font-family", "serif")
    matcher = _matcher(root)
    matched: dict[Element, list[Declaration]] = {}
    if matcher:
        for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matched[node.etree_element] = [each for *_, rules in matcher.match(node) for each in rules]
    _cascade(root, matched, {})


def _matcher(root: Element) -> cssselect2.Matcher | None:
    sheet = "".join(style.text or "" for style in root.iter("style"))
    matcher = cssselect2.Matcher()
    for rule in _rules(tinycss2.parse_stylesheet(sheet)):
        with suppress(cssselect2.SelectorError):
            for selector in cssselect2.compile_selector_list(rule.prelude):
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, tuple(_declarations(rule.content)))
    return matcher if sheet.strip() else None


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


def _declarations(block: Any) -> Iterator[Declaration]:
    for item in tinycss2.parse_blocks_contents(block):
        if item.type == "declaration" and _PROPERTY.fullmatch(item.lower_name) and item.lower_name not in _NOT_STYLE:
            value = tinycss2.serialize(token for token in item.value if token.type != "comment").strip()
            name = item.name if item.name.startswith("--") else item.lower_name
            yield name.replace("background-color", "background"), value, item.important


@lru_cache(maxsize=1024)
def _inline(style: str) -> tuple[Declaration, ...]:
    return tuple(_declarations(style))


def _cascade(element: Element, matched: dict[Element, list[Declaration]], variables: dict[str, str]) -> None:
    declared = [*matched.get(element, ()), *_inline(element.attrib.pop("style", ""))]
    styled: set[str] = set()
    values = {name: value for name, value in element.items() if name not in _COLORS or _is_valid(name, value)}
    for name, value, _ in sorted(declared, key=lambda each: each[2]):
        # A wide-gamut color gives way to one declared before it, which is its author's choice for sRGB.
        if _is_valid(name, value) and not (name in styled and _WIDE_GAMUT.match(value)):
            values[f"css-{name}" if name in CSS_TRANSFORMS else name] = value
            styled.add(name)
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


@lru_cache(maxsize=1024)
def _is_valid(name: str, value: str) -> bool:
    """A browser passes over a declaration that it cannot read, so an earlier one stands."""
    if "var(" in value or value in _KEYWORDS or _COMPUTED.match(value):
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


@lru_cache(maxsize=1024)
def _plain_paint(value: str) -> str:
    value = re.sub(r"""url\(\s*["'](#[^"']*)["']\s*\)""", r"url(\1)", value)
    color = None if value.lstrip().startswith("url(#") else _color(value)
    if _COMPUTED.match(value):
        raise PainterError(f"its color {value[:40]!r} is mixed from others; write it as a hex code, or export a PNG")
    if not isinstance(color, color5.color4.Color):
        return "currentColor" if color else value.strip()
    color = color.to(_AS_KNOWN.get(color.space, color.space))
    red, green, blue = srgb_levels(CSS_SPACES[color.space].light(np.clip(color.coordinates, 0, 2)))
    return f"rgba({red},{green},{blue},{color.alpha:.4f})" if color.alpha else "none"
