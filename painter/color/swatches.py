"""Colors for states that are not colors, such as Sunny. They get painted with, so they must go together."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from painter.base.arrays import Array
from painter.color.names import Rgb, parse_color, rgb_of
from painter.color.oklab import chroma_of, squared_distances, to_lab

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
