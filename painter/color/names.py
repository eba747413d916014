"""From a word to its color, and from colors to names."""

import difflib
import itertools
import re
from collections.abc import Iterable
from functools import cache

import numpy as np
from PIL import ImageColor

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.oklab import VIVID, squared_distances, to_lab
from painter.color.paints import NAMING_PIGMENTS, PIGMENTS, SHADES

Rgb = tuple[int, int, int]
_HEX = re.compile(r"(?i)#([0-9a-f]{3}){1,2}")
_TONES = {"": (0, 1), "light ": (0.06, 0.85), "deep ": (-0.06, 1), "vivid ": (0, 1.45), "muted ": (0, 0.65)}
_TONE_COST = 0.036**2  # how much nearer a name with a tone must be than a plain one
_STRETCH = 0.045  # how much worse than the best name a free one may fit


def spelled(word: str) -> str:
    """A name without what people spell differently."""
    word = re.sub(r"[\s_'’-]", "", word.lower())
    return word.replace("grey", "gray").replace("ocher", "ochre").replace("vermillion", "vermilion")


_NAMES = {spelled(name): name for name in [*PIGMENTS, *ImageColor.colormap]}


def parse_color(word: str) -> Rgb | None:
    """The color of a CSS name, a pigment name or a hex code; None for any other word."""
    name = word.strip() if _HEX.fullmatch(word.strip()) else _NAMES.get(spelled(word))
    return ImageColor.getrgb(PIGMENTS.get(name, name))[:3] if name else None


def rgb_of(color: str) -> Array:
    if (rgb := parse_color(color)) is None:
        hint = f"did you mean {near}?" if (near := nearest_name(color)) else "give a name, or a code such as #ffaa00"
        raise PainterError(f"{color!r} is not a color; {hint}")
    return np.array(rgb, np.uint8)


def function_hex(text: str) -> str | None:
    """The hex code of a CSS function such as `rgb(255, 0, 0)` or `hsla(0, 100%, 50%, 0.5)`, as seen on white."""
    from tinycss2 import color4

    color = color4.parse_color(text)
    if not isinstance(color, color4.Color) or color.space not in ("srgb", "hsl", "hwb"):
        return None
    levels = np.nan_to_num(np.array(color.to("srgb").coordinates, float)).clip(0, 1)
    return "#" + bytes(round(255 * (1 - color.alpha * (1 - level))) for level in levels).hex()


def nearest_name(word: str, likeness: float = 0.3) -> str | None:
    """The color name that is spelled most like a word, if it is this much like it."""
    near = difflib.get_close_matches(spelled(word)[:40], _NAMES, 1, likeness)
    return _NAMES[near[0]] if near else None


@cache
def _vocabulary() -> tuple:
    """Every name, where it lies, and what using it costs."""
    plain = SHADES | {name: PIGMENTS[name] for name in NAMING_PIGMENTS}
    lab = to_lab(np.array([parse_color(code) for code in plain.values()]))
    toned = [
        (tone + name, (lightness + lighter, a * chroma, b * chroma), _TONE_COST * bool(tone))
        for tone, (lighter, chroma) in _TONES.items()
        for name, (lightness, a, b) in zip(plain, lab, strict=True)
        if not tone or (" " not in name and 0.3 < lightness < 0.93 and (lighter or np.hypot(a, b) >= 0.05))
    ]
    return tuple(zip(*toned, strict=True))


def name_colors(rgb: Array, taken: Iterable[str] = ()) -> tuple[str, ...]:
    """A different name for each color, none of them taken. The best matches choose first."""
    names, places, costs = _vocabulary()
    misfit = squared_distances(to_lab(rgb) * VIVID, np.array(places, np.float32) * VIVID) + costs
    used = {name.casefold() for name in taken}
    chosen = [""] * len(rgb)
    for color in misfit.min(1).argsort(kind="stable"):
        chosen[color] = next(name for name in _fitting(names, misfit[color] ** 0.5) if name not in used)
        used.add(chosen[color])
    return tuple(chosen)


def _fitting(names: list[str], misfit: Array) -> Iterable[str]:
    """Names from the best down. When the near ones run out, a number is better than a wrong name."""
    ranked = misfit.argsort(kind="stable")
    yield from (names[index] for index in ranked[misfit[ranked] < misfit.min() + _STRETCH])
    yield from (f"{names[ranked[0]]} {number}" for number in itertools.count(2))
