"""Works out a drawing's size, and writes CSS transforms in the plain form that the renderer reads."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from xml.etree.ElementTree import Element

Box = tuple[float, float, float, float]  # left, top, width and height
CSS_TRANSFORMS = ("translate", "rotate", "scale", "transform")  # in the order in which they nest
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16, "rem": 16}
_UNITS |= {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_PLAIN = {  # the functions that only CSS has
    "translatex": "translate({} 0)",
    "translatey": "translate(0 {})",
    "translatez": "",
    "translate3d": "translate({} {})",
    "scalex": "scale({} 1)",
    "scaley": "scale(1 {})",
    "scalez": "",
    "scale3d": "scale({} {})",
    "rotatex": "scale(1 {cosine})",
    "rotatey": "scale({cosine} 1)",
    "rotatez": "rotate({})",
    "skew": "skewX({}) skewY({})",
    "skewx": "skewX({})",
    "skewy": "skewY({})",
}
_QUANTITY = re.compile(r"([-+]?\d*\.?\d+(?:e[-+]?\d\d?)?) ?([a-z%]*)")
_CALL = re.compile(rf"\s*(translate|scale|rotate|matrix|{'|'.join(_PLAIN)})\(([^()]*)\)")
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_WINDOW = (0.0, 0.0, 1280.0, 720.0)  # what a drawing with no size of its own fills


def viewport(svg: Element, outer: Box = _WINDOW) -> Box:
    with suppress(ValueError):
        left, top, width, height = map(_number, _words(svg.get("viewBox", "")))
        if width > 0 and height > 0:
            return left, top, width, height
    return 0, 0, _side(svg.get("width", ""), outer[2]), _side(svg.get("height", ""), outer[3])


def _side(text: str, whole: float) -> float:
    with suppress(ValueError):
        return abs(_number(text, whole)) or whole
    return whole


def resolve_transforms(element: Element, view: Box, bounds: Callable[[Element], Box]) -> None:
    """Those of the children, and of all below. CSS ones are in attributes that begin with `css-`."""
    for child in element:
        resolve_transforms(child, viewport(child, view) if child.tag == "svg" else view, bounds)
        own_box = child.get("transform-box", "view-box") not in ("view-box", "inherit")
        styled = [name for name in CSS_TRANSFORMS if f"css-{name}" in child.attrib]
        if styled or (own_box and "transform" in child.attrib):
            box = bounds(child) if own_box else (0, 0, *view[2:])
            steps = [plain_transform(name, child.attrib[f"css-{name}"], box) or "" for name in styled]
            steps += [] if "transform" in styled else [child.get("transform", "")]
            x, y = _origin(child.attrib.pop("transform-origin", "0 0"), box)
            child.set("transform", f"translate({x} {y}) {' '.join(steps)} translate({-x} {-y})")


def plain_transform(name: str, value: str, box: Box = _WINDOW) -> str | None:
    """One of the `CSS_TRANSFORMS` without units, or None if it is not valid or not flat."""
    value = value.strip().lower()
    calls = "" if value == "none" else value if name == "transform" else f"{name}({value})"
    with suppress(ValueError):
        if not _CALL.sub("", calls):
            return " ".join(_step(kind, _words(inner), box) for kind, inner in _CALL.findall(calls))
    return None


def _step(kind: str, words: list[str], box: Box) -> str:
    wholes = box[2 + kind.endswith("y") :] if kind.startswith("translate") else [1] * 6
    numbers = list(map(_number, words, wholes))
    plain = _PLAIN.get(kind, f"{kind}({'{} ' * len(numbers)})")
    return plain.format(*numbers, 0, cosine=math.cos(math.radians(numbers[0])))  # turning about x or y only shortens


def _origin(value: str, box: Box) -> tuple[float, float]:
    across, down = [*_words(value.lower()), "center"][:2]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    with suppress(ValueError):
        return box[0] + _number(_SIDES.get(across, across), box[2]), box[1] + _number(_SIDES.get(down, down), box[3])
    return box[:2]


def _words(text: str) -> list[str]:
    return re.split(r"[\s,]+", text.strip())


def _number(text: str, whole: float = 0) -> float:
    """A length in pixels, or an angle in degrees."""
    found, units = _QUANTITY.fullmatch(text.strip().lower()[:40]), _UNITS | {"%": whole / 100}
    if not found or found[2] not in units:
        raise ValueError(text)
    return float(found[1]) * units[found[2]]
