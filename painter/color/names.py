"""From a word to its color, and from colors to names.

A state that names no color, such as Sunny, gets a swatch. Swatches are painted with, so they must go together.
"""

import difflib
import itertools
import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from PIL import ImageColor

from painter.base.arrays import Array
from painter.base.errors import PainterError
from painter.color.oklab import VIVID, chroma_of, squared_distances, to_lab
from painter.color.paints import NAMING_PIGMENTS, PIGMENTS, SHADES

Rgb = tuple[int, int, int]
_HEX = re.compile(r"(?i)#([0-9a-f]{3}){1,2}")
_TONES = {"": (0, 1), "light ": (0.06, 0.85), "deep ": (-0.06, 1), "vivid ": (0, 1.45), "muted ": (0, 0.65)}
_TONE_COST = 0.036**2  # how much nearer a name with a tone must be than a plain one
_STRETCH = 0.045  # how much worse than the best name a free one may fit

_FIRST = (
    "#2f5d8a", "#e9b44c", "#c8553d", "#5b9279", "#efe3c8", "#2b2d42",
    "#8fb8de", "#8e5572", "#e79c8b", "#a3a847", "#7a5238", "#1f8a99",
)  # fmt: skip
_WEATHER = {
    "#e9b44c": "sun sunny clear dry fair",
    "#2f5d8a": "rain rainy wet",
    "#b4b9c4": "cloud cloudy overcast fog foggy",
    "#5b9279": "wind windy",
    "#f4f1ea": "snow snowy",
    "#6fa3d0": "drizzle showers cold",
    "#2b2d42": "storm stormy",
    "#c8553d": "hot",
}
_SUGGESTED = {name: code for code, names in _WEATHER.items() for name in names.split()}
_APART = 0.08  # in OKLab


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


@cache
def _spare() -> Array:
    """A grid of colors that paint could have: none glaring, none near black or white."""
    levels = np.arange(24, 250, 16, dtype=np.uint8)
    rgb = np.stack(np.meshgrid(levels, levels, levels), axis=-1).reshape(-1, 3)
    lab = to_lab(rgb)
    calm = (chroma_of(lab) < 0.14) & (lab[:, 0] > 0.3) & (lab[:, 0] < 0.93)
    return np.vstack([*map(rgb_of, _FIRST), rgb[calm]])


def is_swatch(name: str, color: Rgb) -> bool:
    """Whether a state's color was only picked for it, and so may be picked again."""
    suggested = color == parse_color(_SUGGESTED.get(name.casefold(), ""))
    return suggested or (parse_color(name) is None and (_spare() == color).all(1).any())


def with_swatches(names: Sequence[str], colors: Sequence[Rgb | None]) -> Array:
    """The colors, with each missing one filled by a swatch that stands apart from the others."""
    filled = list(colors)
    for place, name in enumerate(names):
        if filled[place] is None and (suggested := parse_color(_SUGGESTED.get(name.casefold(), name))) not in filled:
            filled[place] = suggested
    lab = to_lab(rgb := _spare())
    taken = to_lab(np.array([color for color in filled if color], np.uint8).reshape(-1, 3))
    gaps = squared_distances(lab, taken).min(1, initial=np.inf)
    for place, color in enumerate(filled):
        if color is None:
            pick = next(iter(np.flatnonzero(gaps[: len(_FIRST)] > _APART**2)), gaps.argmax())
            filled[place] = rgb[pick]
            gaps = np.minimum(gaps, squared_distances(lab, lab[pick, None])[:, 0])
    return np.array(filled, np.uint8)
