"""How a picture was painted and arranged, apart from what it shows. The defaults serve for sequences."""

from dataclasses import dataclass
from typing import Any

from painter.model.setting import check_settings, setting


def _share(default: float, label: str, help: str) -> Any:
    return setting(default, label, help, float, 0.0, 1.0)


@dataclass(frozen=True)
class Hand:
    aspect: float = setting(4 / 3, "Canvas", "Width over height.", float, 0.0, 1e6)
    texture: float = _share(0.014, "Texture", "The typical step in color from one mark to the next, in OKLab.")
    flat: float = _share(0.2, "Flat", "The share of the picture in which no marks show.")
    alternation: float = _share(0.7, "Alternation", "How much calmer the calm areas are than the lively ones.")
    grain: float = _share(0.5, "Grain", "The share of the texture that is fine rather than broad.")
    coherence: float = _share(0.62, "Coherence", "From dabs to long parallel strokes.")
    curl: float = _share(0.3, "Curl", "How much those strokes turn.")
    slant: float = setting(0.0, "Slant", "The usual direction of the marks, in radians.", float, -4.0, 4.0)
    hatching: float = _share(0.0, "Hatching", "How strictly the marks keep to that direction.")
    hardness: float = _share(0.6, "Hardness", "How abrupt the main edges are.")
    outline: float = _share(0.0, "Outline", "How far thin dark lines outnumber thin light ones.")
    bar: float = _share(0.015, "Bar", "The width of the broadest dark lines, as a share of the picture's side.")
    light: float = _share(0.6, "Light", "The median lightness.")
    air: float = _share(0.4, "Air", "The share of the picture that could be sky: calm, high, and pale or blue.")
    blue: float = _share(0.25, "Blue", "The share of the picture that is blue or blue-gray.")
    water: float = _share(0.25, "Water", "The share of its foot that is blue or blue-gray.")
    green: float = _share(0.2, "Green", "The share of the picture that is green.")
    busy: float = _share(0.15, "Busy", "The share of the picture that lies near an edge between masses.")
    ruled: float = _share(0.0, "Ruled", "The share of the edges that are both level and upright.")
    layered: float = _share(0.5, "Layered", "The share of the color that height alone explains.")
    motley: float = _share(0.03, "Motley", "The typical step in hue between neighboring masses, in OKLab.")
    # These are 0 in a profile of format version 1.
    mark_width: float = setting(
        0.0, "Mark width", "How far a mark's color holds across it, in pixels.", float, 0.0, 99.0
    )
    mark_length: float = setting(0.0, "Mark length", "How far it holds along the mark.", float, 0.0, 99.0)
    purity: float = _share(0.0, "Purity", "The typical step in hue from one mark to the next, in OKLab.")
    linework: float = _share(0.0, "Linework", "The share of the picture's darkness that comes from thin lines.")
    paper: float = _share(0.0, "Paper", "The share of the picture that is as white as bare paper.")

    def __post_init__(self) -> None:
        check_settings(self)
