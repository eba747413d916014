"""Works out a drawing's size, and writes CSS transforms in the plain form that the renderer reads."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from xml.etree.ElementTree import Element

Box = tuple[float, float, float, float]  # left, top, width and height
CSS_TRANSFORMS = ("translate", "rotate", "scale", "transform")  # in the order in which they nest
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "rem": 16}
_DEGREES_PER = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_QUANTITY = re.compile(r"([-+]?\d*\.?\d+(?:e[-+]?\d\d?)?) ?([a-z%]*)")
_CALL = re.compile(r"\s*(translate|scale|rotate|skew|matrix(?!3d))(x|y|z|3d)?\(([^()]*)\)")
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_WINDOW = (0.0, 0.0, 1280.0, 720.0)  # what a drawing with no size of its own fills


def viewport(svg: Element, outer: Box = _WINDOW) -> Box:
    with suppress(ValueError):
        left, top, width, height = (_length(part, 0) for part in _words(svg.get("viewBox", "")))
        if width > 0 and height > 0:
            return left, top, width, height
    sides = list(outer[2:])
    for place, name in enumerate(("width", "height")):
        with suppress(ValueError):
            sides[place] = abs(_length(svg.get(name, ""), sides[place])) or sides[place]
    return 0, 0, sides[0], sides[1]


def resolve_transforms(element: Element, view: Box, bounds: Callable[[Element], Box]) -> None:
    """Those of the children, and of all below. CSS ones are in attributes that begin with `css-`."""
    for child in element:
        resolve_transforms(child, viewport(child, view) if child.tag == "svg" else view, bounds)
        styled = {name: child.attrib.pop(f"css-{name}") for name in CSS_TRANSFORMS if f"css-{name}" in child.attrib}
        own_box = child.get("transform-box", "view-box") not in ("view-box", "inherit")
        if styled or (own_box and "transform" in child.attrib):
            box = bounds(child) if own_box else (0, 0, view[2], view[3])
            steps = {"transform": child.get("transform", "")} | {
                name: plain_transform(name, value, box) or "" for name, value in styled.items()
            }
            x, y = _origin(child.attrib.pop("transform-origin", "0 0"), box)
            inner = " ".join(steps.get(name, "") for name in CSS_TRANSFORMS)
            child.set("transform", f"translate({x} {y}) {inner} translate({-x} {-y})")


def plain_transform(name: str, value: str, box: Box = _WINDOW) -> str | None:
    """One of the `CSS_TRANSFORMS` without units, or None if it is not valid or not flat."""
    value = value.strip().lower()
    if value == "none":
        return ""
    calls = value if name == "transform" else f"{name}({value})"
    with suppress(ValueError, TypeError):
        if not _CALL.sub("", calls):
            return " ".join(_step(kind, axis, _words(inner), box) for kind, axis, inner in _CALL.findall(calls))
    return None


def _step(kind: str, axis: str, words: list[str], box: Box) -> str:
    if kind in ("rotate", "skew"):
        angles = [_quantity(word, _DEGREES_PER) for word in words]
        if kind == "skew":
            return " ".join(f"skew{way}({angle})" for way, angle in zip(axis.upper() or "XY", angles, strict=False))
        seen = math.cos(math.radians(*angles))  # turning about x or y only shortens
        return {"x": f"scale(1 {seen})", "y": f"scale({seen} 1)"}.get(axis, f"rotate({angles[0]})")
    still = "1" if kind == "scale" else "0"
    words = {"x": [*words, still], "y": [still, *words], "z": [still], "3d": words[:2]}.get(axis, words)
    wholes = box[2:] if kind == "translate" else [1] * 6
    return f"{kind}({' '.join(map(str, map(_length, words, wholes)))})"


def _origin(value: str, box: Box) -> tuple[float, float]:
    across, down = [*_words(value.lower()), "center"][:2]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    with suppress(ValueError):
        return box[0] + _length(_SIDES.get(across, across), box[2]), box[1] + _length(_SIDES.get(down, down), box[3])
    return box[0], box[1]


def _words(text: str) -> list[str]:
    return re.split(r"[\s,]+", text.strip())


def _length(text: str, whole: float) -> float:
    return _quantity(text, _PIXELS_PER | {"%": whole / 100})


def _quantity(text: str, units: dict[str, float]) -> float:
    found = _QUANTITY.fullmatch(text.strip().lower()[:40])
    if not found or found[2] not in units:
        raise ValueError(text)
    return float(found[1]) * units[found[2]]
